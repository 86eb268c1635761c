//! Shrinking a failure, keeping the input legal and the verdict the same.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Error, Result};

use super::campaign::{Budget, Failure};
use crate::core::generate::{tiny_inputs, tiny_limit};
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::pitfall::PitfallSet;
use crate::core::shrink::{complexity, shrink};
use crate::host::judge::{Care, Screen};
use crate::host::run::{OutOfTime, TooBusy, Verdict, is_stop};

/// The smaller inputs that are known beforehand get one part in this many of the time. Where starts are slow, they
/// alone would take all of it.
const KNOWN_SHARE: u32 = 3;

/// About how many of the tiny grids are among those.
const TINY_GRIDS: u64 = 40;

pub struct Minimized {
    /// The smallest that was found.
    pub failure: Failure,
    /// Whether the budget or the user ended the search, so that a smaller one may exist.
    pub was_cut_short: bool,
}

/// Shrinks `failure`. The inputs that the solution has `passed` are not run again.
///
/// A time-limit failure is returned as it is: a smaller input that only just fails would not fail again.
pub fn minimize(
    screen: &Screen,
    pitfall_set: &PitfallSet,
    failure: &Failure,
    passed: &HashSet<Input>,
    budget: Budget,
) -> Result<Minimized> {
    if failure.judgement.verdict == Verdict::Tle {
        return Ok(Minimized { failure: failure.clone(), was_cut_short: false });
    }
    screen.judge.progress().begin("shrinking", 0);
    let problem = &pitfall_set.problem;
    let known = known_inputs(pitfall_set);
    let started = Instant::now();
    let budget_for_known = Budget { time: budget.time.map(|time| time / KNOWN_SHARE), ..budget };
    let mut has_skipped_known = false;
    let known_in_time = known.iter().take_while(|_| {
        has_skipped_known = budget_for_known.is_late(started);
        !has_skipped_known
    });

    let mut trials = Trials {
        screen,
        problem,
        passed,
        budget,
        started,
        must_be_defined: problem.spec.undefined(&failure.test.input).is_none(),
        best: failure.clone(),
        runs: 0,
        stop: None,
    };
    let input = failure.test.input.clone();
    screen.within(budget.time, || shrink(problem, input, known_in_time, |input| trials.still_fails(input)));
    match trials.stop {
        Some(error) if !is_stop(&error) => Err(error),
        stop => Ok(Minimized { failure: trials.best, was_cut_short: has_skipped_known || stop.is_some() }),
    }
}

/// The pitfalls' counterexamples and the tiniest grids, the simplest first.
fn known_inputs(pitfall_set: &PitfallSet) -> Vec<Input> {
    let problem = &pitfall_set.problem;
    let counterexamples =
        pitfall_set.counterexamples.iter().flatten().flat_map(|input| pitfall_set.orientations(input));
    let mut known: Vec<Input> = counterexamples.chain(tiny_inputs(problem, tiny_limit(problem, TINY_GRIDS))).collect();
    known.sort_by_key(|input| complexity(&problem.spec, input));
    known
}

/// The runs of one shrinking.
struct Trials<'a> {
    screen: &'a Screen<'a>,
    problem: &'a Problem,
    passed: &'a HashSet<Input>,
    budget: Budget,
    started: Instant,
    /// A defined failure must not turn into a disagreement that would only be a note.
    must_be_defined: bool,
    best: Failure,
    runs: usize,
    /// Why no more are made.
    stop: Option<Error>,
}

impl Trials<'_> {
    /// Whether the solution gets the same verdict on `input`, which then becomes the best. Nothing ends the shrinking.
    fn still_fails(&mut self, input: &Input) -> Option<bool> {
        if !self.problem.is_valid(input) || (self.must_be_defined && self.problem.spec.undefined(input).is_some()) {
            return Some(false);
        }
        self.runs += 1;
        if self.runs > self.budget.cases || self.budget.is_late(self.started) {
            self.stop = Some(OutOfTime.into());
            return None;
        }
        if self.passed.contains(input) {
            return Some(false);
        }
        self.screen.judge.progress().advance();
        match self.screen.try_input(input, Care::Warm) {
            Ok(Ok((expected, judgement))) if judgement.verdict == self.best.judgement.verdict => {
                self.best.test.input = input.clone();
                self.best.expected = expected;
                self.best.judgement = judgement;
                Some(true)
            }
            Ok(_) => Some(false),
            Err(error) if error.is::<TooBusy>() => Some(false),
            Err(error) => {
                self.stop = Some(error);
                None
            }
        }
    }
}
