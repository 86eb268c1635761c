//! Judging many inputs quickly. Warm runs of the solution and the reference only filter out passes.
//!
//! Whatever does not pass warm is judged again cold, and so is any input that the caller wants checked. A program
//! that ever differs between the two ways is run cold from then on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Error, Result};

use super::infinity::{is_computed, magnitude};
use super::reach::Reach;
use super::{Judge, Judgement, Unjudged};
use crate::core::model::input::Input;
use crate::host::run::{Program, Run, Verdict};

const DIFFERS: &str = "a warm and a cold start gave different results on one input";

pub struct Screen<'a> {
    pub judge: &'a Judge,
    pub program: &'a Program,
    starts: Starts,
    warm_passes: AtomicUsize,
    /// The sizes that the solution can do, where running out of time gives no verdict.
    reach: Reach,
}

/// How the programs of a screen are started.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Starts {
    /// Warm wherever that can be trusted.
    Warm,
    Cold,
}

/// How one input is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// A warm pass is believed.
    Warm,
    Both,
    Cold,
}

impl<'a> Screen<'a> {
    pub fn new(judge: &'a Judge, program: &'a Program, starts: Starts) -> Self {
        if starts == Starts::Warm {
            rayon::join(|| program.prepare_warm(), || judge.answers.references().for_each(Program::prepare_warm));
        }
        Self { judge, program, starts, warm_passes: AtomicUsize::new(0), reach: Reach::default() }
    }

    /// The right output for `input` and how the solution does on it, or why that cannot be judged.
    pub fn try_input(&self, input: &Input, care: Care) -> Result<Result<(String, Judgement), Unjudged>> {
        let answers = &self.judge.answers;
        if !answers.passes_own_validator(input)? {
            return Ok(Err(Unjudged::Rejected));
        }
        if self.reach.is_beyond(input) {
            return Ok(Err(Unjudged::GuessedTimeLimit));
        }
        let (expected, judgement) = match self.try_legal(input, care) {
            Ok(judged) => judged,
            Err(error) => return self.reason_to_leave_out(input, error).map(Err),
        };
        if self.judge.problem.unstated.time_limit {
            self.reach.finished(input);
        }
        if judgement.verdict == Verdict::Wa && self.has_too_large_an_answer(input, &expected, &judgement.output())? {
            return Ok(Err(Unjudged::AnswerTooLarge));
        }
        if judgement.verdict != Verdict::Ac
            && let Some(witness) = answers.witness()
            && let Some(excuse) = witness.excuse(input, &expected, judgement.verdict)?
        {
            return Ok(Err(excuse));
        }
        Ok(Ok((expected, judgement)))
    }

    /// Whether `input` breaks a bound on the answer. The reference may then have overflowed, so the solution's `output`
    /// can show that too, unless it is only an infinity that has leaked.
    fn has_too_large_an_answer(&self, input: &Input, expected: &str, output: &str) -> Result<bool> {
        let problem = &self.judge.problem;
        let Some(greatest) = problem.assumptions.as_ref().and_then(|all| all.greatest_answer) else { return Ok(false) };
        if problem.samples.iter().any(|sample| sample.input == *input) {
            return Ok(false);
        }
        if magnitude(expected) > greatest as f64 {
            return Ok(true);
        }
        let solve = |smaller: &Input| {
            let text = problem.spec.write(smaller).into_bytes();
            let run = self.program.run_warm(&text).map_or_else(|| self.program.run(&text), Ok)?;
            Ok(run.fault.is_none().then(|| String::from_utf8_lossy(&run.stdout).into_owned()))
        };
        let printed = magnitude(output);
        Ok(printed > greatest as f64 && is_computed(&problem.without_validator(), input, printed, solve)?)
    }

    /// Why `error` leaves `input` unjudged. Where the problem is exact, a reference that crashes stays an error.
    fn reason_to_leave_out(&self, input: &Input, error: Error) -> Result<Unjudged> {
        let is_inferred = self.judge.answers.witness().is_some();
        let reason = Unjudged::of(&error).filter(|&reason| is_inferred || reason != Unjudged::ReferenceCrashed);
        if reason == Some(Unjudged::GuessedTimeLimit) {
            self.reach.ran_out_of_time(input);
        }
        reason.ok_or(error)
    }

    /// Does `work`, in which a run of any program that goes on past `time` from now is cut short.
    pub fn within<T>(&self, time: Option<Duration>, work: impl FnOnce() -> T) -> T {
        self.judge.options.deadline.within(time, work)
    }

    fn try_legal(&self, input: &Input, care: Care) -> Result<(String, Judgement)> {
        let Self { judge, program, .. } = *self;
        if self.starts == Starts::Cold || care == Care::Cold {
            return judge.try_input(program, input);
        }
        let text = judge.problem.spec.write(input).into_bytes();
        let warm_expected = judge.answers.expected_warm(input, &text);
        let expected = match &warm_expected {
            Some(answer) => answer.clone(),
            None => judge.answers.expected(input)?,
        };
        let warm_run = program.run_warm(&text);
        let is_warm_run = warm_run.is_some();
        let run = match warm_run {
            Some(run) => run,
            None => judge.run_cold(program, &text)?,
        };
        let first = judge.assess(run, &text, &expected)?;
        if first.verdict == Verdict::Ac && care == Care::Warm {
            self.warm_passes.fetch_add(usize::from(is_warm_run), Relaxed);
            return Ok((expected, first));
        }
        let expected = if warm_expected.is_some() { judge.answers.expected(input)? } else { expected };
        let is_misled = warm_expected.is_some_and(|warm| warm != expected);
        if is_misled {
            judge.answers.references().for_each(|reference| reference.stay_cold(DIFFERS));
        }
        if !is_warm_run && !is_misled {
            return Ok((expected, first));
        }
        let cold = judge.run(program, &text, &expected)?;
        if is_warm_run && !are_alike(&first.run, &cold.run) {
            program.stay_cold(DIFFERS);
        }
        Ok((expected, cold))
    }

    /// The number of inputs that passed on a warm run of the solution alone.
    pub fn warm_passes(&self) -> usize {
        self.warm_passes.load(Relaxed)
    }

    /// A note for each program that went cold.
    pub fn notes(&self) -> Vec<String> {
        [self.program].into_iter().chain(self.judge.answers.references()).filter_map(Program::cold_note).collect()
    }
}

/// A warm run does not tell how it failed.
fn are_alike(warm: &Run, cold: &Run) -> bool {
    match (&warm.fault, &cold.fault) {
        (None, None) => warm.stdout == cold.stdout,
        (warm, cold) => warm.is_some() && cold.is_some(),
    }
}
