//! Walking from legal inputs to other sizes, for problems whose promises only a validator knows.
//!
//! A recipe that is drawn at the largest size seldom keeps such a promise. A small legal input that is scaled up often
//! does, and so does a large legal one of which only a part is painted over.
//!
//! | module | its one job |
//! |---|---|
//! | `resize` | the same case at other sizes |
//! | `padding` | the same board with plain lines added, where copies of its own are not legal |
//! | `marks` | the few cells, such as a start, that must not be multiplied or painted over |
//! | `texture` | regular fillings, such as one symbol or repeated rows, and telling which one an input has |
//! | `extremes` | the sizes at the corners of a problem's bounds |
//!
//! Only a padded board is known to be legal. The caller must check any other result.

mod extremes;
mod marks;
mod padding;
mod resize;
#[cfg(test)]
mod tests;
mod texture;

pub use extremes::{Extreme, extremes, size_vars};
pub use padding::pad;
pub use resize::{Growth, resize, word_lengths};
pub use texture::{Region, Texture, marks_apart, repaint};
