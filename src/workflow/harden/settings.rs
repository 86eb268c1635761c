//! What an examination is for, and how much time its steps have.

use std::time::Duration;

use crate::search::Effort;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Audit,
    Harden,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub purpose: Purpose,
    pub seed: u64,
    pub effort: Effort,
    /// How long it took to load the package, which counts towards the time of the whole.
    pub spent: Duration,
}

impl Settings {
    /// The time of a step that usually has so many `seconds`. A small effort makes fewer inputs, and takes no time away.
    pub fn seconds(self, seconds: u64) -> Duration {
        Duration::from_secs(self.effort.of(seconds).max(seconds))
    }
}
