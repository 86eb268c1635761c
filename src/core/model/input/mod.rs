//! Inputs, and the description that all else about them is derived from.
//!
//! An [`InputSpec`] is a layout with constraints, as closed data. An [`Input`] is what one file holds: one
//! [`Case`] or more, each with integers, lists and cells. `docs/inputs.md` has the notation.

mod alphabet;
mod arguments;
mod bounds;
mod cell_writer;
mod cells;
mod check;
mod claim;
mod constraint;
mod domains;
mod edit;
mod evaluate;
mod expr;
mod fences;
mod figures;
mod file;
mod focus;
mod interval;
mod kinds;
mod lists;
mod network;
mod network_builder;
pub mod notation;
mod place;
mod read;
mod read_calls;
mod read_cells;
mod read_lists;
mod relation;
mod show;
mod sizes;
mod spec;
mod stream;
#[cfg(test)]
mod tests;
mod validate;
mod values;
mod variants;
mod write;
mod write_calls;

pub use alphabet::{Alphabet, Class, NOT_A_NUMBER, Span, Symbol, code_of};
pub use arguments::{Argument, Form, Quoting};
pub use bounds::{Bounds, Range};
pub use cells::Cells;
pub use check::Scope;
pub use claim::Claim;
pub use constraint::{Constraint, Figure, Gap, Queries, Reach, Rule, Spelling, Standard, Walks};
pub use domains::{Conflict, Domains};
pub use edit::Edit;
pub use evaluate::{Evaluator, Givens, Location};
pub use expr::{Address, Aggregate, Expr, Fold, Holder, Index, Look, MAX_INTEGER, Measure, Op, Term, Var};
pub use fences::Fences;
pub use figures::Occupancy;
pub use file::CaseFile;
pub use interval::Interval;
pub use kinds::Kinds;
pub use lists::{ABSENT, Command, List};
pub use place::{Extent, Place, Point, Role};
pub use read::words;
pub use relation::Relation;
pub use spec::{Cases, GridSpec, InputSpec, Line, Spacing, Use};
pub use validate::Sizes;
pub use values::{Case, Input, MAX_CASES};
