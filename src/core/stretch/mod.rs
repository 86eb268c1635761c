//! Walking from legal inputs to other sizes, for problems whose promises only a validator knows.
//!
//! A recipe that is drawn at the largest size seldom keeps such a promise. A small legal input that is scaled up often
//! does, and so does a large legal one of which only a part is painted over.
//!
//! | module | its one job |
//! |---|---|
//! | `resize` | the same case at other sizes |
//! | `marks` | the few cells, such as a start, that must not be multiplied or painted over |
//! | `texture` | regular fillings, such as one symbol or repeated rows, and telling which one an input has |
//! | `extremes` | the sizes at the corners of a problem's bounds |
//!
//! No result is known to be legal. That is for the caller to check.

mod extremes;
mod marks;
mod resize;
#[cfg(test)]
mod tests;
mod texture;

pub use extremes::{Extreme, extremes, size_vars};
pub use resize::{Growth, resize};
pub use texture::{Region, Texture, repaint};
