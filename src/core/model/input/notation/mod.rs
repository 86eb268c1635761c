//! The notation that describes an input: its layout, cells, points and constraints.

mod arguments;
mod arithmetic;
mod cells;
mod claims;
mod conditions;
mod description;
mod indices;
mod layout;
mod lines;
mod looks;
mod meaning;
mod parts;
mod places;
mod rules;
mod spelling;
mod tokens;
mod walls;

pub use cells::CellClass;
pub use description::Description;
pub use layout::read as read_layout;
pub use meaning::{Meaning, Solvable};
pub use tokens::{Token, Tokens};
