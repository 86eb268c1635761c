//! From a name as a statement writes it to the name that a layout has.

use crate::core::model::input::InputSpec;

/// What stands for every cell of any grid. With `_A` after it, it is every cell of the grid `A`.
pub const CELL: &str = "cell";

/// What stands for each side of the board, and for the length of a word.
pub const SIDE: &str = "side";
pub const LENGTH: &str = "length";

/// What stands for one particular cell, such as `A_{1,N}`.
pub const ONE_CELL: &str = "one_cell";

/// The letters that are only indices, unless a layout has them.
const INDICES: [&str; 2] = ["i", "j"];

/// The names of the statement's input block or of the user's layout, if there is one.
#[derive(Clone, Copy)]
pub struct Names<'a>(pub Option<&'a InputSpec>);

/// The stem of `name`, and its subscripts.
pub fn parts(name: &str) -> (&str, Vec<String>) {
    let (stem, subscript) = name.split_at(name.find(['_', '[']).unwrap_or(name.len()));
    let subscript = subscript.trim_start_matches('_').replace("][", ",").replace(['{', '}', '[', ']', ' ', '\''], "");
    (stem, subscript.split_terminator(',').map(str::to_owned).collect())
}

/// The stem of the grid that `name` is a cell of, which is empty for any grid. Nothing, if it is no cell.
pub fn grid_of(name: &str) -> Option<&str> {
    if name == CELL { Some("") } else { name.strip_prefix(CELL)?.strip_prefix('_') }
}

impl Names<'_> {
    pub fn has(self, name: &str) -> bool {
        self.0.is_some_and(|layout| layout.variables.iter().any(|variable| variable.name == name))
    }

    /// `name` as a layout may have it: `r_i` and `r[i]` are `r`, `x_{1}` is `x_1`, and `A_{i,j}` is a cell.
    pub fn plain(self, name: &str) -> String {
        let (stem, subscripts) = parts(name);
        let joined = format!("{stem}_{}", subscripts.concat());
        let is_index = |subscript: &String| matches!(subscript.as_bytes(), [b'a'..=b'z']);
        match &subscripts[..] {
            [] => stem
                .strip_suffix("ij")
                .filter(|stem| stem.len() == 1)
                .map_or(name.to_owned(), |stem| format!("{CELL}_{stem}")),
            _ if self.has(&joined) => joined,
            [only] if ["i", "j", "k"].contains(&&only[..]) => stem.to_owned(),
            [only] if ["ij", "rc", "xy"].contains(&&only[..]) => format!("{CELL}_{stem}"),
            [_] => joined,
            [row, col] if row == col => ONE_CELL.to_owned(),
            _ if subscripts.iter().all(is_index) => format!("{CELL}_{stem}"),
            _ => ONE_CELL.to_owned(),
        }
    }

    /// Whether the plain `name` is only an index, so that a comparison with it bounds nothing that is read.
    pub fn is_idle(self, name: &str) -> bool {
        INDICES.contains(&name) && !self.has(name)
    }

    /// The subscripts that the layout gives to `name`, where that stands for several integers as `x_i` does for `x_1`
    /// and `x_2`.
    pub fn numberings(self, name: &str) -> Vec<String> {
        let variables = self.0.iter().flat_map(|layout| &layout.variables).filter(|_| !self.has(name));
        let subscripts = variables.filter_map(|variable| variable.name.strip_prefix(name)?.strip_prefix('_'));
        subscripts.filter(|subscript| subscript.parse::<u8>().is_ok()).map(str::to_owned).collect()
    }
}
