//! A moment by which the runs of all programs must end, for work that has a budget of time.
//!
//! A run that a deadline cuts short says nothing about the program, so it gives an error and no verdict.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Limits;
use crate::core::base::progress::{Interrupted, lock};

/// The error of a run that did not end before the deadline.
#[derive(Debug, thiserror::Error)]
#[error("the time for this step is over")]
pub struct OutOfTime;

/// Whether `error` only says that the user or a deadline has ended the work.
pub fn is_stop(error: &anyhow::Error) -> bool {
    error.is::<Interrupted>() || error.is::<OutOfTime>()
}

/// There is none by default. Its clones share one moment.
#[derive(Clone, Debug, Default)]
pub struct Deadline(Arc<Mutex<Option<Instant>>>);

impl Deadline {
    /// Does `work` with the deadline at most `time` from now, if that is given.
    pub fn within<T>(&self, time: Option<Duration>, work: impl FnOnce() -> T) -> T {
        let Some(moment) = time.and_then(|time| Instant::now().checked_add(time)) else { return work() };
        let outer = *lock(&self.0);
        *lock(&self.0) = Some(outer.map_or(moment, |outer| outer.min(moment)));
        let result = work();
        *lock(&self.0) = outer;
        result
    }

    /// The time that is left, if there is a deadline.
    pub(super) fn check(&self) -> Result<Option<Duration>, OutOfTime> {
        let Some(moment) = *lock(&self.0) else { return Ok(None) };
        moment.checked_duration_since(Instant::now()).map(Some).ok_or(OutOfTime)
    }

    /// `limits`, with no more time than is left.
    pub(super) fn shorten(&self, limits: Limits) -> Result<Limits, OutOfTime> {
        let Some(left) = self.check()? else { return Ok(limits) };
        Ok(Limits { time: limits.time.min(left), idle: limits.idle.min(left), ..limits })
    }
}
