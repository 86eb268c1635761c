//! Building a suite of judge data from a plan. Start at `phases`.

mod choosing;
mod declared;
mod derived;
mod drafts;
mod earlier;
pub mod harden;
mod phases;
mod staging;
mod summary;
pub mod timing;
mod verdicts;

pub use phases::{Unmet, build};
