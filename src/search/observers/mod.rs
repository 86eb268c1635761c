//! What a search can learn of one input.
//!
//! The [`Observer`] gives its answer. Where the reference is a source that can be instrumented, a [`Probe`] also gives
//! how often each block of it ran.

mod guide;
mod observer;
mod probe;
mod pruning;

pub use guide::{faithful_probe, probe_of_reference};
pub use observer::{Observer, Patience};
pub use probe::{Probe, outline_of};
pub use pruning::{ArrayChecks, Pruning};
