//! A counterexample that may become judge data.

use anyhow::Result;

use super::campaign::{Budget, Campaign, OnUndefined};
use super::minimize::minimize;
use super::pace::Pace;
use super::stream::{Stream, given};
use crate::core::model::input::Input;
use crate::core::pitfall::PitfallSet;
use crate::host::judge::{Judge, Screen, Starts};
use crate::host::run::Program;

const SEARCH: Budget = Budget { cases: 1500, time: None };
const SHRINKING: Budget = Budget { cases: 300, time: None };

/// A small input that `program` fails, found by a search that repeats exactly.
pub fn counterexample(judge: &Judge, program: &Program, pitfall_set: &PitfallSet, seed: u64) -> Result<Option<Input>> {
    judge.progress().begin("searching for an input that a solution fails", 0);
    let stream = Stream::new(pitfall_set, None);
    let tests = stream
        .tests(given(&pitfall_set.problem, Vec::new()), seed, SEARCH.cases)
        .filter(|test| pitfall_set.problem.is_valid_and_defined(&test.input));
    // The bytes of judge data must not depend on whether a machine has warm starts.
    let screen = Screen::new(judge, program, Starts::Cold);
    let pace = Pace::default();
    let mut campaign = Campaign::new(&screen, &pace, OnUndefined::Fail);
    campaign.run(tests, SEARCH)?;
    let findings = campaign.conclude()?;
    let Some(failure) = &findings.failure else { return Ok(None) };
    let minimized = minimize(&screen, pitfall_set, failure, &findings.passed, SHRINKING)?;
    Ok(Some(minimized.failure.test.input))
}
