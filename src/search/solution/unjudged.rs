//! The inputs that gave no verdict, which a pass must own up to.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use crate::core::base::text::count;
use crate::core::model::problem::Problem;
use crate::core::testcase::{Origin, Test};
use crate::host::judge::{Unjudged, summary};

/// A longer input is named by its size and its origin.
const LONGEST_SHOWN: usize = 60;

/// The inputs that were left out, by the reason.
#[derive(Default)]
pub struct LeftOut(BTreeMap<Unjudged, Tally>);

struct Tally {
    inputs: usize,
    /// How many of them have the largest size.
    extremes: usize,
    smallest: Test,
}

impl LeftOut {
    pub fn add(&mut self, reason: Unjudged, test: Test) {
        let tally = self.0.entry(reason).or_insert_with(|| Tally { inputs: 0, extremes: 0, smallest: test.clone() });
        tally.inputs += 1;
        if matches!(test.origin, Origin::Extreme { .. }) {
            tally.extremes += 1;
        }
        if test.input.volume() < tally.smallest.input.volume() {
            tally.smallest = test;
        }
    }

    /// How many inputs there are.
    pub fn total(&self) -> usize {
        self.0.values().map(|tally| tally.inputs).sum()
    }

    /// Whether some input is here because the solution took long on it.
    pub fn has_slow_solution(&self) -> bool {
        [Unjudged::GuessedTimeLimit, Unjudged::DoubtfulTimeLimit, Unjudged::CutShort]
            .iter()
            .any(|reason| self.0.contains_key(reason))
    }

    /// One note for each reason. It is an error if inputs were left out and no other was `judged`.
    pub fn notes(&self, problem: &Problem, judged: usize) -> Result<Vec<String>> {
        match self.0.keys().next() {
            Some(Unjudged::Rejected) if judged == 0 => {
                bail!("the validator rejects every input that was made; fix it, or say more under `constraints`")
            }
            Some(Unjudged::ReferenceCrashed) if judged == 0 => bail!(
                "the reference fails on every input that was made, so the layout is probably wrong; pass --layout"
            ),
            Some(reason) if judged == 0 => bail!("no input could be judged, as {reason}: {}", reason.advice()),
            _ => Ok(self.0.iter().map(|(&reason, tally)| tally.note(problem, reason)).collect()),
        }
    }
}

impl Tally {
    fn note(&self, problem: &Problem, reason: Unjudged) -> String {
        let mut inputs = count(self.inputs, "other input");
        if self.extremes > 0 {
            inputs += &format!(" ({} of the largest size)", self.extremes);
        }
        if reason == Unjudged::Rejected {
            return format!("the validator rejected {inputs}, which were not run");
        }
        let text = problem.spec.write(&self.smallest.input);
        let example = if text.len() <= LONGEST_SHOWN {
            format!("is `{}`", summary(&text))
        } else {
            format!("has {}, and is from {}", self.smallest.input.describe_size(), self.smallest.source())
        };
        format!("{inputs} gave no verdict, as {reason}: {}. The smallest {example}", reason.advice())
    }
}
