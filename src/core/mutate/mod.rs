//! New inputs from old ones, for searches. Each result keeps the problem's constraints; no validator is asked.
//!
//! `mutators` has the one table of random changes. The others are changes with an aim: `nudge` takes the smallest step
//! in one direction, `magnify` scales an input up, `rearrange` keeps the pattern of a grid, and `trail` makes the points of a list follow one another.
//! To mirror or transpose an input, see `generate::turned`.
//!
//! Nothing here decides the bytes of a recipe, so all of it is free to change.

mod edit;
mod magnify;
mod mutators;
mod nudge;
mod rearrange;
mod reshape;
mod trail;

pub use edit::{of_any_magnitude, redraw};
pub use magnify::magnify;
pub use mutators::{Mutator, mutate};
pub use nudge::{Nudge, nudge};
pub use rearrange::rearrange;
pub use trail::{has_trails, with_trail};
