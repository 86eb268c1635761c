//! The cells of a counterexample that make no difference: whatever one of them is changed to, the program still fails.

use rayon::prelude::*;

use super::clock::Timer;
use super::pool::Pool;
use crate::core::model::grid::Cell;
use crate::core::model::input::{Class, Symbol};

/// A larger board is not examined.
const MOST_CELLS: usize = 150;

/// The most symbols that are tried in one cell.
const MOST_SYMBOLS: usize = 6;

/// Those of the counterexample's last case. There are none if the `timer` does not leave time for every cell.
pub fn cells(pool: &Pool, timer: Timer) -> Vec<Cell> {
    let spec = &pool.judge.problem.spec;
    let input = &pool.counterexample().input;
    let last = input.cases.len() - 1;
    let case = &input.cases[last];
    if !spec.prints_board() || case.shape.volume() > MOST_CELLS {
        return Vec::new();
    }
    pool.judge.progress().begin("finding the cells that make no difference", 0);
    let ends = |class: &Class| [class.symbol(0), class.symbol(class.symbols - 1)];
    let mut symbols: Vec<Symbol> = spec.alphabet().classes().iter().flat_map(ends).collect();
    symbols.dedup();
    symbols.truncate(MOST_SYMBOLS);
    let is_idle = |cell: Cell| {
        let still_fails = |&symbol: &Symbol| {
            let mut changed = case.clone();
            changed.grids[0].set(cell, symbol);
            Some(!pool.examine(&input.with_case(last, changed))?.passes)
        };
        let others = symbols.iter().filter(|&&symbol| symbol != case.grids[0].get(cell) && !timer.is_over());
        let mut verdicts = others.filter_map(still_fails).peekable();
        verdicts.peek().is_some() && verdicts.all(|fails| fails)
    };
    let all: Vec<Cell> = case.shape.stacked().cells().collect();
    let idle = all.into_par_iter().filter(|&cell| is_idle(cell)).collect();
    if timer.is_over() { Vec::new() } else { idle }
}
