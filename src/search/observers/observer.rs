//! Solving an input for a search, and counting what that costs.

use std::sync::Mutex;

use anyhow::Result;

use super::probe::Probe;
use crate::core::base::progress::lock;
use crate::core::model::input::Input;
use crate::core::model::problem::{AnswerSource, Problem};
use crate::core::pitfall::{PitfallSet, Thoroughness};
use crate::core::testcase::Test;
use crate::host::judge::{Judge, ReferenceFailed};
use crate::search::budget::{RunCost, Ticks};
use crate::search::corners::corners;
use crate::search::corpus::{Entry, Scale, tokens};

/// Making and checking an input takes this long, and one more tick for so many of its cells and of its tokens.
const HANDLING: Ticks = 40;
const CELLS_HANDLED_IN_A_TICK: u64 = 40;
const TOKENS_HANDLED_IN_A_TICK: u64 = 3;

/// A built-in solver takes this long, and one more tick for so many of the states that it visits.
const SOLVER_START: Ticks = 20;
const STATES_IN_A_TICK: u64 = 8;

const VALIDATOR_RUN: Ticks = 3000;

/// No reference takes fewer steps than this for each token of its input.
const LEAST_STEPS_FOR_A_TOKEN: u64 = 4;

#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub judge: &'a Judge,
    /// The problem within the bounds that the search must keep, with its validator.
    pub problem: &'a Problem,
    /// Its own problem has no validator, so that is the one to make inputs for.
    pub pitfall_set: &'a PitfallSet,
    pub probe: Option<&'a Probe>,
    /// Where the reference may itself be wrong, an input that it fails is kept here, and does not end the search.
    pub crashes: Option<&'a Mutex<Vec<Input>>>,
}

/// How much one input may cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// An input that takes long is passed over.
    Quick,
    /// It is large, or a test already, and is solved whatever that takes.
    Any,
}

impl Patience {
    /// How long the reference's steps are counted for.
    pub fn ticks(self) -> Ticks {
        match self {
            Self::Quick => 40_000,
            Self::Any => 800_000,
        }
    }
}

impl Observer<'_> {
    /// Solves `test`, and says what that cost. There is no entry if it is too expensive, or the validator rejects it.
    pub fn observe(&self, test: Test, patience: Patience) -> Result<(Option<Entry>, Ticks)> {
        let problem = self.problem;
        let input = &test.input;
        let tokens = tokens(problem, input);
        let mut ticks =
            HANDLING + input.volume() as u64 / CELLS_HANDLED_IN_A_TICK + tokens as u64 / TOKENS_HANDLED_IN_A_TICK;
        if problem.validator.is_some() {
            ticks += if problem.programs.validator.is_some() { VALIDATOR_RUN } else { tokens as u64 };
            if !problem.vet(input)? {
                return Ok((None, ticks));
            }
        }

        let mut answer = None;
        let mut counts = None;
        let mut peaks = Vec::new();
        if let Some(probe) = self.probe {
            let most_steps = probe.cost.steps_in(patience.ticks());
            if LEAST_STEPS_FOR_A_TOKEN * tokens as u64 <= most_steps {
                let probed = probe.run(problem.spec.write(input).as_bytes(), &[], most_steps)?;
                let steps = probed.counts.iter().flatten().sum();
                ticks += probe.cost.run(steps, tokens);
                if steps > most_steps && patience == Patience::Quick {
                    return Ok((None, ticks));
                }
                (answer, counts) = probed.output.zip(probed.counts).unzip();
                peaks = probed.peaks;
            }
        }

        let answer = match answer {
            Some(answer) => answer,
            None => {
                let Some((answer, cost)) = self.solve(&test, tokens, patience)? else { return Ok((None, ticks)) };
                ticks += cost;
                answer
            }
        };
        let is_full = 2 * input.largest().volume() > problem.largest().area();
        let corners = corners(&problem.spec, input);
        Ok((Some(Entry { test, answer, counts, peaks, corners, tokens, is_full }), ticks))
    }

    /// The answer with no probe, and its cost. There is none if the rules have too many states for this `patience`.
    fn solve(&self, test: &Test, tokens: usize, patience: Patience) -> Result<Option<(String, Ticks)>> {
        let answers = &self.judge.answers;
        if let Some(reference) = answers.reference() {
            return match (answers.expected_quickly(&test.input), self.crashes) {
                (Err(error), Some(crashes)) if error.is::<ReferenceFailed>() => {
                    lock(crashes).push(test.input.clone());
                    Ok(None)
                }
                (answer, _) => Ok(Some((answer?, RunCost::of(reference).uncounted_run(tokens)))),
            };
        }
        let mut states = tokens as u64;
        if self.problem.answer_source() == AnswerSource::Rules && Scale::of(tokens) != Scale::Large {
            states = self.pitfall_set.trial(&test.input, Thoroughness::Light).work();
            if states == u64::MAX && patience == Patience::Quick {
                return Ok(None);
            }
        }
        let cost = SOLVER_START + states.min(Thoroughness::Full as u64) / STATES_IN_A_TICK;
        Ok(Some((answers.expected(&test.input)?, cost)))
    }
}
