//! The search for an input that one solution fails.
//!
//! A [`Stream`] deals out tests, the most telling first. A [`Campaign`] runs the solution on them until it fails, and
//! [`minimize`] shrinks that failure. `stress` does this against the clock. [`counterexample`] does it by counts alone,
//! for `build`.

mod campaign;
mod counterexample;
mod draws;
mod little;
mod minimize;
mod pace;
mod stream;
mod unjudged;

pub use campaign::{Budget, Campaign, Failure, Findings, OnUndefined};
pub use counterexample::counterexample;
pub use minimize::minimize;
pub use pace::Pace;
pub use stream::{Sort, Stream, Unreached, given, tiny_extent};
