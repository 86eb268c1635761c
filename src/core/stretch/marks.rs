//! The cells that mark places, as a start or an exit does. There are as few of them on a board of any size.

use std::collections::BTreeMap;

use crate::core::model::grid::Cell;
use crate::core::model::input::{Cells, Expr, InputSpec, Interval, Kinds, Measure, Standard, Symbol, Term};

/// A kind of which the constraints allow more cells than this is terrain.
const MOST_MARKS: i128 = 1000;

/// Where no constraint tells, a symbol with at most this many cells may be a mark.
const MOST_RARE: usize = 2;

/// Which symbols are taken for marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marked {
    /// Those whose number the constraints limit.
    Limited,
    /// Those, and any that the case has only once or twice.
    LimitedOrRare,
}

pub struct Marks {
    pub cells: Vec<(Cell, Symbol)>,
    /// What is taken to lie under them: the commonest other symbol.
    pub ground: Symbol,
}

/// Whether the constraints allow the board only a few cells of the class at this index.
pub fn is_limited(spec: &InputSpec, class: usize) -> bool {
    let count = Expr::Term(Term::Measure(Measure::Count(Kinds::only(class))));
    let ranges = spec.rules(Standard::Legal).filter_map(|rule| rule.constant_range(|expr| *expr == count));
    let most = ranges.fold(Interval::ALL, Interval::meet).high;
    most <= MOST_MARKS
}

impl Marks {
    /// The marks among the `cells` of the grid at index `grid`. Only the board has any.
    pub fn of(spec: &InputSpec, grid: usize, cells: &Cells, marked: Marked) -> Self {
        let alphabet = &spec.grids[grid].alphabet;
        let background = spec.grids[grid].background();
        if grid > 0 || alphabet.is_wide() {
            return Self { cells: Vec::new(), ground: background };
        }
        let limited: Vec<bool> = (0..alphabet.classes().len()).map(|class| is_limited(spec, class)).collect();
        let mut counts: BTreeMap<Symbol, usize> = BTreeMap::new();
        for symbol in cells.symbols() {
            *counts.entry(symbol).or_default() += 1;
        }
        let free = counts.iter().filter(|&(&symbol, _)| !limited[alphabet.class_of(symbol)]);
        let ground = match free.max_by_key(|&(symbol, count)| (count, symbol.kind)) {
            Some((&commonest, _)) => commonest,
            None => {
                let free_classes = alphabet.classes().iter().zip(&limited).filter(|&(_, &is_limited)| !is_limited);
                free_classes.map(|(class, _)| class.first).max().unwrap_or(background)
            }
        };
        let is_mark = |symbol: Symbol| {
            let is_rare = marked == Marked::LimitedOrRare && counts[&symbol] <= MOST_RARE;
            symbol != ground && (is_rare || limited[alphabet.class_of(symbol)])
        };
        let all = cells.shape().stacked().cells().map(|cell| (cell, cells.get(cell)));
        Self { cells: all.filter(|&(_, symbol)| is_mark(symbol)).collect(), ground }
    }

    /// `cells` with ground in place of the marks.
    pub fn lifted_from(&self, cells: &Cells) -> Cells {
        let mut terrain = cells.clone();
        for &(cell, _) in &self.cells {
            terrain.set(cell, self.ground);
        }
        terrain
    }
}
