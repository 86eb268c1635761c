//! What a run of `stress` is asked to do.

use std::path::PathBuf;

use super::schedule::Schedule;
use crate::core::testcase::Test;
use crate::host::judge::Starts;
use crate::host::judge::generator::{Arguments, Generator};
use crate::search::Effort;
use crate::search::solution::{Budget, OnUndefined};

pub struct Settings {
    pub seed: u64,
    /// The user's own, which then gives the tests.
    pub generator: Option<(Generator, Arguments)>,
    /// The user's tests that are too large to be samples of the problem. All are run, before any other.
    pub large_samples: Vec<Test>,
    /// For the stream of tests.
    pub search: Budget,
    /// Whether the time of `search` is for all tests, and so for those that break an assumption too.
    pub is_time_total: bool,
    /// Where it has an end, the extremes that the stream did not reach are run too.
    pub schedule: Schedule,
    /// That of the search for strong inputs, which come last.
    pub effort: Effort,
    /// For running those.
    pub guided: Budget,
    pub shrinking: Budget,
    pub on_undefined: OnUndefined,
    pub starts: Starts,
    pub records: PathBuf,
    /// The words that name the problem, the solution and the way to judge it, as a shell must be given them.
    pub arguments: String,
}

impl Settings {
    /// The command that runs the records again.
    pub fn replay(&self) -> String {
        format!("gridsmith replay {}", self.arguments)
    }
}
