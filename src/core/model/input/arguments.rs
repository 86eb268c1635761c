//! The second way to write an input: as the arguments of a function, with one JSON value on each line.
//!
//! The layout is the same as ever. Its sizes are not written, as the arrays have them.

use super::Var;

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: String,
    pub form: Form,
}

/// What an argument holds. A name with labels is written as a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// `k`
    Integer(Var),
    /// `"word"`
    Word(Var),
    /// `[r, c]`
    Tuple(Vec<Var>),
    /// `[a]`, of the list at this index.
    List(usize),
    /// `[[r, c]]`, of the list at this index.
    Records(usize),
    /// `[[x]]`, of the list at this index, which stands on each line of another. If it is packed, that is `["x"]`.
    Runs(usize),
    /// Of the grid at this index.
    Grid(usize, Quoting),
}

/// Where the quotes stand in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// `[[grid]]`
    None,
    /// `[["grid"]]`
    Cells,
    /// `["grid"]`
    Rows,
}
