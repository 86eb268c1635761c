//! A board that is grown by plain lines, for when the validator rejects every copy of its own rows and columns.
//!
//! That happens where a cell tells something of its neighbours, such as how many of them are lower. A line that the
//! validator accepts once beside the board can then often be repeated to any size.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use anyhow::Result;

use super::resize::{Growth, resize};
use crate::core::base::rng::StableRng;
use crate::core::model::grid::Cell;
use crate::core::model::input::{Case, Cells, InputSpec, Symbol, Var};

/// Lines are made of so many symbols, which gives 56 paddings to ask the validator about.
const MOST_SYMBOLS: usize = 4;

/// So many lines that are legal once are tried at the full size.
const MOST_REPEATED: usize = 4;

/// A board with more cells than this is too slow to ask about so often.
const LARGEST_START: usize = 2_000;

pub type IsLegal<'a> = &'a dyn Fn(&Case) -> Result<bool>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    First,
    Last,
}

/// What each new row or column holds, and where those go.
#[derive(Clone, Copy)]
struct Padding {
    /// The end of the board at which they are added.
    at: End,
    body: Symbol,
    /// Another symbol at one end of each line.
    tip: Option<(End, Symbol)>,
}

/// A legal case that holds the board of `old`, and whose sides have these `values`. Other values are left out.
pub fn pad(
    spec: &InputSpec,
    old: &Case,
    values: &[(Var, i64)],
    rng: &mut StableRng,
    is_legal: IsLegal,
) -> Result<Option<Case>> {
    if !spec.prints_board() || old.shape.layers > 1 || old.shape.volume() > LARGEST_START {
        return Ok(None);
    }
    let mut paddings = Padding::all(&symbols_for(spec, old));
    let mut case = old.clone();
    for &(side, length) in values.iter().filter(|&&(var, _)| spec.is_side(var)) {
        rng.shuffle(&mut paddings);
        let longer = match length.cmp(&case.get(side, 0)) {
            Ordering::Less => None,
            Ordering::Equal => continue,
            Ordering::Greater => lengthen(spec, &case, (side, length), &paddings, is_legal)?,
        };
        let Some(longer) = longer else { return Ok(None) };
        case = longer;
    }
    Ok(Some(case))
}

/// `old` with one side at this length, by the first of `paddings` that is legal both once and that far.
fn lengthen(
    spec: &InputSpec,
    old: &Case,
    (side, length): (Var, i64),
    paddings: &[Padding],
    is_legal: IsLegal,
) -> Result<Option<Case>> {
    let if_legal = |padding: &Padding, length: i64| -> Result<Option<Case>> {
        let Some(case) = padding.apply(spec, old, side, length) else { return Ok(None) };
        Ok(if is_legal(&case)? { Some(case) } else { None })
    };
    let mut repeated = 0;
    for padding in paddings {
        if if_legal(padding, old.get(side, 0) + 1)?.is_none() {
            continue;
        }
        let whole = if_legal(padding, length)?;
        repeated += 1;
        if whole.is_some() || repeated == MOST_REPEATED {
            return Ok(whole);
        }
    }
    Ok(None)
}

/// The commonest symbols on the board of `case`, and then one of each kind that it lacks.
fn symbols_for(spec: &InputSpec, case: &Case) -> Vec<Symbol> {
    let kinds = spec.grids[0].alphabet.classes().iter();
    let mut counts: BTreeMap<Symbol, usize> = kinds.map(|class| (class.first, 0)).collect();
    for symbol in case.grids[0].symbols() {
        *counts.entry(symbol).or_default() += 1;
    }
    let mut symbols: Vec<Symbol> = counts.keys().copied().collect();
    symbols.sort_by_key(|symbol| Reverse(counts[symbol]));
    symbols.truncate(MOST_SYMBOLS);
    symbols
}

impl Padding {
    fn all(symbols: &[Symbol]) -> Vec<Self> {
        let mut all = Vec::new();
        for at in [End::First, End::Last] {
            for &body in symbols {
                all.push(Self { at, body, tip: None });
                for &other in symbols.iter().filter(|&&other| other != body) {
                    all.extend([End::First, End::Last].map(|end| Self { at, body, tip: Some((end, other)) }));
                }
            }
        }
        all
    }

    /// The symbol at this `place` in a new line of so many `cells`.
    fn symbol(&self, place: usize, cells: usize) -> Symbol {
        match self.tip {
            Some((End::First, tip)) if place == 0 => tip,
            Some((End::Last, tip)) if place + 1 == cells => tip,
            _ => self.body,
        }
    }

    /// `old` with as many new lines as give `side` this `length`. A square board gets columns, and then rows.
    fn apply(&self, spec: &InputSpec, old: &Case, side: Var, length: i64) -> Option<Case> {
        let mut case = resize(spec, old, &[(side, length)], Growth::Spread, &mut StableRng::new(0, "padding"))?;
        let board = &old.grids[0];
        let shape = case.grids[0].shape();
        let (before, after) = (board.shape().stacked(), shape.stacked());
        let old_place = |place: usize, old: usize, new: usize| match self.at {
            End::First => (place + old).checked_sub(new),
            End::Last => Some(place).filter(|&place| place < old),
        };
        case.grids[0] = Cells::from_fn(&spec.grids[0].alphabet, shape, |cell| {
            match (old_place(cell.row, before.rows, after.rows), old_place(cell.col, before.cols, after.cols)) {
                (Some(row), Some(col)) => board.get(Cell::new(row, col)),
                (Some(row), None) => self.symbol(row, before.rows),
                (None, _) => self.symbol(cell.col, after.cols),
            }
        });
        Some(case)
    }
}
