//! The sizes at the corners of a problem's bounds: the largest, the longest each way, and the thinnest.

use super::resize::word_lengths;
use crate::core::model::input::{Case, Expr, InputSpec, Standard, Use, Var};
use crate::core::model::problem::Problem;

/// A size within this percentage of an extreme counts as that.
const NEAR_PERCENT: i64 = 90;

/// The values of the integers that give sizes, the two sides first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extreme {
    /// A word for the names of tests.
    pub name: &'static str,
    pub values: Vec<(Var, i64)>,
    /// How many of those are sides.
    sides: usize,
    /// The side that is as short as it can be, if one is.
    thin: Option<Var>,
}

/// The plain integers that give the size of a grid, a list or a word. Those of the board's rows and columns are first.
pub fn size_vars(spec: &InputSpec) -> Vec<Var> {
    let board = spec.board();
    let grids = spec.grids.iter().flat_map(|grid| &grid.sides);
    let lists = spec.lists.iter().map(|list| &list.length);
    let words = word_lengths(spec).map(|(_, length)| length);
    let mut vars = Vec::new();
    for var in [board.rows(), board.cols()].into_iter().chain(grids).chain(words).chain(lists).flat_map(Expr::vars) {
        if spec.usage(var) == Use::Scalar && !vars.contains(&var) {
            vars.push(var);
        }
    }
    vars
}

/// The different extremes of `problem`. There are none if nothing in it has a size.
pub fn extremes(problem: &Problem) -> Vec<Extreme> {
    let spec = &problem.spec;
    let vars = size_vars(spec);
    let Ok(domains) = spec.domains(Standard::Defined) else { return Vec::new() };
    let has_one_side = spec.has_board() && spec.board().rows().vars() == spec.board().cols().vars();
    let sides = vars.len().min(if has_one_side { 1 } else { 2 });

    // Each wish is met as nearly as the earlier ones allow, and all other sizes are then as large as they can be.
    let settle = |name, wishes: &[(Var, i128)], thin| {
        let mut domains = domains.clone();
        for &(var, wanted) in wishes {
            domains.fix_near(var, wanted)?;
        }
        let mut values = Vec::new();
        for &var in &vars {
            let most = domains.get(var).high;
            values.push((var, i64::try_from(domains.fix_near(var, most)?).ok()?));
        }
        Some(Extreme { name, values, sides, thin })
    };
    let candidates = match vars[..sides] {
        [rows, cols] => {
            let [down, across] = [rows, cols].map(|var| domains.get(var));
            let balanced = spec.board().rows().solve(problem.largest().rows as i128);
            let balanced = balanced.map_or(down.high, |(_, value)| value.into());
            vec![
                settle("largest", &[(rows, balanced)], None),
                settle("tall", &[(rows, down.high)], None),
                settle("wide", &[(cols, across.high)], None),
                settle("column", &[(cols, across.low)], Some(cols)),
                settle("row", &[(rows, down.low)], Some(rows)),
            ]
        }
        [_] => vec![settle("largest", &[], None)],
        _ => Vec::new(),
    };
    let mut different: Vec<Extreme> = Vec::new();
    for extreme in candidates.into_iter().flatten() {
        if different.iter().all(|known| known.values != extreme.values) {
            different.push(extreme);
        }
    }
    different
}

impl Extreme {
    /// Whether the sides of `case` are these, or nearly.
    pub fn is_reached_by(&self, case: &Case) -> bool {
        self.values[..self.sides].iter().all(|&(var, value)| match case.get(var, 0) {
            found if self.thin == Some(var) => found <= value,
            found => found.saturating_mul(100) >= value.saturating_mul(NEAR_PERCENT),
        })
    }

    /// How far the thin side of `case` is from this one's. A case with a thinner one loses least by being resized.
    pub fn excess_of(&self, case: &Case) -> i64 {
        let excess = |&(var, value): &(Var, i64)| (case.get(var, 0) - value).max(0);
        self.values.iter().map(excess).sum()
    }

    /// Its sides, as in `40000x1`.
    pub fn describe(&self) -> String {
        let sides: Vec<String> = self.values[..self.sides].iter().map(|(_, value)| value.to_string()).collect();
        if sides.len() == 1 { format!("size {}", sides[0]) } else { sides.join("x") }
    }
}
