//! The stated bounds on cells, on sides and on a word's length, as far as every sample keeps them.

use super::comparison::Comparison;
use super::evidence::Evidence;
use super::names::{LENGTH, SIDE, grid_of};
use super::sheet::integer;
use crate::core::model::input::{Expr, InputSpec, MAX_INTEGER, Spacing, Use, Var};

/// The greatest cell of a grid with no blanks between its cells.
const GREATEST_DIGIT: i64 = 9;

/// What the statement says that the cells of one grid may be.
#[derive(Clone, Default)]
pub struct CellRange {
    pub floor: Option<i64>,
    /// It may depend on the integers of the case.
    pub ceiling: Option<Expr>,
}

pub struct Topics<'a> {
    pub evidence: &'a Evidence<'a>,
    /// With its names.
    pub layout: &'a InputSpec,
    /// Each has its lesser side first.
    pub comparisons: &'a [Comparison],
}

impl Topics<'_> {
    /// The range of the cells of the grid at this index.
    pub fn cells(&self, grid: usize) -> CellRange {
        let mut range = CellRange::default();
        for comparison in self.comparisons.iter().filter(|comparison| comparison.is_rising()) {
            let strictness = i64::from(comparison.relation == "<");
            if self.is_cell_of(&comparison.right, grid)
                && let Some(floor) = self.bound(&comparison.left, strictness)
                && self.all_cells(grid, &floor, |cell, floor| cell >= floor)
            {
                range.floor = range.floor.max(floor.constant().map(|floor| floor as i64));
            }
            if self.is_cell_of(&comparison.left, grid)
                && let Some(ceiling) = self.bound(&comparison.right, -strictness)
                && self.all_cells(grid, &ceiling, |cell, ceiling| cell <= ceiling)
            {
                range.ceiling.get_or_insert(ceiling);
            }
        }
        let is_packed = self.layout.grids[grid].spacing == Spacing::Packed;
        let fits_a_digit = |ceiling: &Expr| ceiling.constant().is_some_and(|most| most <= GREATEST_DIGIT.into());
        range.ceiling = range.ceiling.filter(|ceiling| !is_packed || fits_a_digit(ceiling));
        range
    }

    /// Whether `name` stands for the cells of the grid at this index. A grid that the statement has not named takes the
    /// name that is mentioned in its place.
    fn is_cell_of(&self, name: &str, grid: usize) -> bool {
        let Some(stem) = grid_of(name) else { return false };
        let stem_of = |grid: usize| self.layout.grids[grid].name.split('_').next().unwrap_or_default();
        if (0..self.layout.grids.len()).any(|other| stem_of(other) == stem) {
            return stem_of(grid) == stem;
        }
        let mut stems: Vec<&str> = Vec::new();
        for other in self.comparisons.iter().flat_map(Comparison::names).filter_map(grid_of) {
            if !other.is_empty() && !stems.contains(&other) {
                stems.push(other);
            }
        }
        if stems.len() == self.layout.grids.len() && !stem.is_empty() { stems[grid] == stem } else { grid == 0 }
    }

    /// The arithmetic in `text` plus `offset`, if it is on single integers and within their limit.
    fn bound(&self, text: &str, offset: i64) -> Option<Expr> {
        let bound = self.layout.parse_expr(text).ok()?.plus(offset);
        let is_on_scalars =
            bound.terms().iter().all(|term| term.var().is_some_and(|var| self.layout.usage(var) == Use::Scalar));
        match bound.constant() {
            Some(value) if value.abs() <= MAX_INTEGER.into() => Some(Expr::Number(value as i64)),
            None if is_on_scalars => Some(bound),
            _ => None,
        }
    }

    /// Whether each cell of the grid at this index is a number that `keeps` the `bound`.
    fn all_cells(&self, grid: usize, bound: &Expr, keeps: fn(i128, i128) -> bool) -> bool {
        self.evidence.cases.iter().all(|seen| {
            let bound = seen.case.value(bound, 0);
            seen.grids[grid].cells.iter().all(|cell| integer(cell).is_some_and(|cell| keeps(cell.into(), bound)))
        })
    }

    /// The constant bounds on each of `sides`.
    pub fn of_sides(&self, sides: &[Var]) -> Vec<Comparison> {
        let (least, greatest) = self.evidence.range(sides);
        let constant = |text: &str| self.bound(text, 0)?.constant();
        let mut bounds = Vec::new();
        for (comparison, &side) in self.comparisons.iter().flat_map(|found| sides.iter().map(move |side| (found, side)))
        {
            let name = self.layout.name(side).to_owned();
            if comparison.right == SIDE && constant(&comparison.left).is_some_and(|low| low <= least.into()) {
                bounds.push(Comparison { right: name, ..comparison.clone() });
            } else if comparison.left == SIDE && constant(&comparison.right).is_some_and(|high| high >= greatest.into())
            {
                bounds.push(Comparison { left: name, ..comparison.clone() });
            }
        }
        bounds
    }

    /// The bounds on the length of the only word, in the notation.
    pub fn of_the_word(&self) -> Vec<String> {
        let [word] = Vec::from_iter(self.layout.words())[..] else { return Vec::new() };
        let length = format!("len({})", self.layout.name(word));
        let about_it = self.comparisons.iter().filter(|comparison| comparison.names().any(|name| name == LENGTH));
        about_it.map(|comparison| comparison.to_string().replace(LENGTH, &length)).collect()
    }
}
