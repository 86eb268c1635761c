//! Examining a jury's package, and finding the few tests that its data lacks. Start at `phases`.
//!
//! | module | its one job |
//! |---|---|
//! | `bench` | the package's submissions, built and ready to run |
//! | `data` | checking the tests that are there, and timing the submissions on them |
//! | `vote` | the answer to a new input, on which all accepted submissions vote |
//! | `strays` | the inputs on which they leave their arrays, and that are therefore doubtful |
//! | `small` | a search for small inputs that kill mutants or submissions which the data lets through |
//! | `large` | the sizes and textures that the data never reaches |
//! | `subtasks`, `telling` | the same for each narrower group, and whether the validator can tell what belongs in it |
//! | `quarrels` | shrinking and naming what the votes have shown |
//! | `summary` | what is unconfirmed in a group, and what it never reaches |
//! | `chosen`, `stamp` | a test to be added, and how a later run knows it |
//!
//! # Invariants
//!
//! - A new test has passed every validator under the arguments of each group that gets it.
//! - Its answer is that of a majority, from cold runs. An input with no majority is reported, and never added.
//! - Each step has a budget of time, as a jury's programs may be of any speed. What is cut short is told in a note.

mod bench;
mod chosen;
mod data;
mod large;
mod phases;
mod quarrels;
mod settings;
mod small;
mod stamp;
mod strays;
mod subtasks;
mod summary;
mod telling;
mod vote;

pub use phases::{Report, examine};
pub use settings::{Purpose, Settings};
pub use summary::GroupReport;
