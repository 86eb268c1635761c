//! What each command does, apart from reading its arguments and printing.
//!
//! | module | its one job |
//! |---|---|
//! | `stress` | finding an input that a solution fails |
//! | `explain` | telling when and where that solution fails, and how to mend it |
//! | `build`, `audit`, `snapshot`, `export` | making, grading, pinning and packaging judge data |
//! | `suite` | what those four share: plans, manifests and folders of tests |
//! | `package`, `harden` | reading a jury's package as a problem, and finding what its data lacks |
//! | `samples` | a contestant's tests, as their tools keep them |
//! | `crosscheck` | comparing two reference solvers |
//!
//! It may use `core`, `host` and `search`.
//!
//! # Invariants
//!
//! - A workflow prints nothing. It returns a report with its notes, and tells of its progress through a handle.
//! - An expected output that is written down comes from a cold run of the reference, or from a built-in solver.
//! - A workflow that fails leaves the user's files as they were.

pub mod audit;
pub mod build;
pub mod crosscheck;
pub mod explain;
pub mod export;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub mod harden;
pub mod package;
pub mod samples;
pub mod snapshot;
pub mod stress;
pub mod suite;
