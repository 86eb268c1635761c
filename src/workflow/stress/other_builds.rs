//! Trying a failure on other builds of the solution. That takes longer than finding it, so it is a step of its own.

use super::note::Note;
use super::report::Counterexample;
use super::schedule::{LEAST_TIME_TO_EXPLAIN, Step, TIME_TO_COMPILE};
use super::settings::Settings;
use crate::host::judge::Judge;
use crate::host::run::{Program, Verdict};

/// A note for each other way to build or run `program` that changes its `failure`.
pub fn try_other_builds(judge: &Judge, program: &Program, settings: &Settings, failure: &Counterexample) -> Vec<Note> {
    let Settings { schedule, shrinking, .. } = *settings;
    let shrunk = &failure.shrunk;
    let verdict = shrunk.judgement.verdict;
    // Inference has already compiled three programs, so after a wrong answer the extra builds are skipped to keep
    // the report quick.
    let would_delay = judge.answers.witness().is_some() && verdict == Verdict::Wa;
    let is_explained = failure.explosion.is_some() && failure.diagnosis.is_some();
    if would_delay || is_explained || !schedule.allows(Step::Everything, 2 * TIME_TO_COMPILE) {
        return Vec::new();
    }
    judge.progress().begin("trying other builds", 0);
    let input = judge.problem.spec.write(&shrunk.test.input);
    let patience = shrinking.time.map(|time| time.max(LEAST_TIME_TO_EXPLAIN));
    let time = patience.into_iter().chain(schedule.left_for(Step::Everything)).min();
    let try_builds = || judge.try_other_builds(program, input.as_bytes(), &shrunk.expected, verdict);
    judge.options.deadline.within(time, try_builds).into_iter().map(Note::Relayed).collect()
}
