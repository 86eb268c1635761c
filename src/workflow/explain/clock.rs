//! The time that each step of an explanation may take. Where the user has asked for a number of cases, only counts
//! bound the steps, so that the result repeats.

use std::time::{Duration, Instant};

use crate::workflow::stress::Settings;

#[derive(Clone, Copy)]
pub struct Clock<'a>(pub &'a Settings);

/// The end of one step, if it has one.
#[derive(Clone, Copy)]
pub struct Timer(Option<Instant>);

impl Clock<'_> {
    /// A step that starts now, and takes this much `time` or what is left of the run.
    pub fn allow(self, time: Duration) -> Timer {
        let time = self.0.schedule.left().map_or(time, |left| left.min(time));
        Timer(self.0.search.time.map(|_| Instant::now() + time))
    }

    /// Whether the run has this much `time` left.
    pub fn has(self, time: Duration) -> bool {
        self.0.schedule.left().is_none_or(|left| left >= time)
    }
}

impl Timer {
    pub fn left(self) -> Option<Duration> {
        Some(self.0?.saturating_duration_since(Instant::now()))
    }

    /// The same, but over this much `time` later.
    pub fn later_by(self, time: Duration) -> Self {
        Self(self.0.map(|end| end + time))
    }

    pub fn is_over(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }
}
