//! How a default run shares out its minute. Any other run has no end but its own budgets.

use std::time::{Duration, Instant};

/// A default run ends this long after the command has started, which leaves time to print and to clean up.
const WHOLE_RUN: Duration = Duration::from_secs(58);

/// It gets this much even if compiling took most of that.
const LEAST_RUN: Duration = Duration::from_secs(15);

/// Explaining a failure takes what shrinking has left of its time, or else this much.
pub const LEAST_TIME_TO_EXPLAIN: Duration = Duration::from_secs(5);

/// A compiler is not cut short, so a step that starts with one needs this much time.
pub const TIME_TO_COMPILE: Duration = Duration::from_secs(5);

/// The steps that must leave time for later ones.
#[derive(Clone, Copy)]
pub enum Step {
    /// Starting the extremes that the stream did not reach.
    Extremes,
    /// The search that the solution guides.
    OwnSearch,
    /// The search that the problem guides.
    ProblemSearch,
    /// Running what the searches gave.
    StrongInputs,
    /// Finishing any verdict that is under way.
    Verdicts,
    Everything,
}

impl Step {
    /// How long before the end of the run it is over.
    fn margin(self) -> Duration {
        Duration::from_secs(match self {
            Self::Extremes => 32,
            Self::OwnSearch => 22,
            Self::ProblemSearch => 12,
            Self::StrongInputs => 7,
            Self::Verdicts => 3,
            Self::Everything => 0,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Schedule {
    end: Option<Instant>,
}

impl Schedule {
    pub const OPEN: Self = Self { end: None };

    /// That of a default run, whose command has `started` at that moment.
    pub fn minute_from(started: Instant) -> Self {
        Self { end: Some((started + WHOLE_RUN).max(Instant::now() + LEAST_RUN)) }
    }

    /// The time that is left for runs of programs, if that is limited.
    pub fn left(self) -> Option<Duration> {
        self.left_for(Step::Verdicts)
    }

    /// The time that `step` has left, if that is limited.
    pub fn left_for(self, step: Step) -> Option<Duration> {
        Some(self.end?.saturating_duration_since(Instant::now()).saturating_sub(step.margin()))
    }

    /// Whether `step` has at least this much `time` left.
    pub fn allows(self, step: Step, time: Duration) -> bool {
        self.left_for(step).is_none_or(|left| left >= time)
    }
}
