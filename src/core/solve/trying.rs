//! The boards that a `try` rule makes of the given one.

use std::collections::BTreeSet;

use super::survey::{Asked, Survey, TOO_MUCH_WORK};
use crate::core::model::grid::{Cell, Grid};
use crate::core::model::input::Cells;
use crate::core::model::rules::{Choice, Outcome, Try, value_of};

/// Gives `visit` a survey of each board. They share the work that `survey` may do for one query.
pub fn each_board(survey: &Survey, mut visit: impl FnMut(&mut Survey) -> Asked<()>) -> Asked<()> {
    let inquiry = survey.inquiry;
    let cells = survey.cells;
    let Some(Try { kinds, choice, becomes }) = &inquiry.rules.trying else { return Ok(()) };
    let candidates: Vec<Cell> = cells.select(inquiry.spec.alphabet(), *kinds).cells().collect();
    let mut try_board = |changed: &mut dyn Iterator<Item = Cell>, level: i64, boards: u64| {
        let work = Some(survey.work_for_one() / boards).filter(|&work| work >= cells.shape().volume() as u64);
        let mut board: Cells = cells.clone();
        let mut starts = None;
        match *becomes {
            Outcome::Symbol(symbol) => {
                for cell in changed {
                    board.set(cell, symbol);
                }
            }
            Outcome::Start => starts = Some(Grid::from_cells(cells.shape().stacked(), changed)),
        }
        let mut tried = Survey::new(inquiry, &board, work.ok_or(TOO_MUCH_WORK)?, 1);
        tried.line = survey.line;
        tried.level = level;
        tried.starts = starts;
        visit(&mut tried)
    };
    if let Choice::Any(number) = choice {
        let number = inquiry.case.value(number, 0).clamp(0, candidates.len() as i128 + 1) as usize;
        let boards = combinations(candidates.len(), number).ok_or(TOO_MUCH_WORK)?;
        let mut chosen: Vec<usize> = (0..number).collect();
        for _ in 0..boards {
            try_board(&mut chosen.iter().map(|&index| candidates[index]), 0, boards)?;
            next_combination(&mut chosen, candidates.len());
        }
        return Ok(());
    }
    let value = |cell: Cell| value_of(inquiry.spec.alphabet(), cells.get(cell));
    let values: Vec<i64> = candidates.iter().copied().map(value).collect();
    let levels: BTreeSet<i64> = values.iter().copied().collect();
    levels.iter().try_for_each(|&level| {
        let is_changed = |value: i64| if *choice == Choice::Below { value < level } else { value > level };
        let changed = candidates.iter().zip(&values).filter(|(_, value)| is_changed(**value));
        try_board(&mut changed.map(|(cell, _)| *cell), level, levels.len() as u64)
    })
}

/// The ways to choose `number` of `items`, unless that overflows.
fn combinations(items: usize, number: usize) -> Option<u64> {
    let Some(others) = items.checked_sub(number) else { return Some(0) };
    (0..number.min(others) as u64)
        .try_fold(1_u64, |ways, taken| Some(ways.checked_mul(items as u64 - taken)? / (taken + 1)))
}

/// Makes `chosen`, which rises, the next choice from `items`, if there is one.
fn next_combination(chosen: &mut [usize], items: usize) {
    let number = chosen.len();
    if let Some(place) = (0..number).rfind(|&place| chosen[place] + number - place < items) {
        let rising = chosen[place] + 1..;
        for (slot, index) in chosen[place..].iter_mut().zip(rising) {
            *slot = index;
        }
    }
}
