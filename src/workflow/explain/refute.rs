//! Trying in earnest to break an edited program: a fresh search on another seed, and then the extremes.

use std::time::Duration;

use anyhow::Result;

use super::clock::Clock;
use super::report::Survived;
use crate::core::pitfall::PitfallSet;
use crate::core::testcase::Test;
use crate::host::judge::{Judge, Screen};
use crate::host::run::Program;
use crate::search::solution::{Budget, Campaign, Pace, Sort, Stream, given};
use crate::workflow::stress::run_generator;

/// How long the stream of tests takes, and the extremes that it did not reach.
const STREAM_TIME: Duration = Duration::from_secs(3);
const EXTREMES_TIME: Duration = Duration::from_secs(6);

/// A fix that has passed fewer cases than this has not been tested, unless the user has asked for fewer.
const LEAST_CASES: usize = 30;

pub enum Ordeal {
    Survived(Survived),
    Refuted(Box<Test>),
    /// There was no time to tell.
    Untested,
}

/// How `edited` does on the `known` failures of the original, and then on fresh tests.
pub fn ordeal(
    judge: &Judge,
    pitfall_set: &PitfallSet,
    edited: &Program,
    known: &[Test],
    clock: Clock,
) -> Result<Ordeal> {
    let settings = clock.0;
    judge.progress().begin("trying to refute a fix", 0);
    let screen = Screen::new(judge, edited, settings.starts);
    let pace = Pace::default();
    let stream = Stream::new(pitfall_set, settings.search.time.and(Some(&pace)));
    let mut campaign = Campaign::new(&screen, &pace, settings.on_undefined);
    let all = Budget { cases: usize::MAX, time: None };
    campaign.run(known.iter().cloned(), all)?;
    if campaign.is_open() && campaign.judged() < known.len() {
        return Ok(Ordeal::Untested);
    }
    campaign.run(settings.large_samples.iter().cloned(), all)?;

    let seed = settings.seed.wrapping_add(1);
    let budget = Budget { time: clock.allow(STREAM_TIME).left(), ..settings.search };
    let fresh_tests = || match &settings.generator {
        Some(generator) => run_generator(&mut campaign, &judge.problem, generator, Vec::new(), seed, budget).map(drop),
        None => campaign.run(stream.tests(given(&judge.problem, Vec::new()), seed, budget.cases), budget),
    };
    screen.within(clock.allow(2 * STREAM_TIME).left(), fresh_tests)?;
    // Where the user's generator gives the tests, it alone knows what is legal.
    if settings.generator.is_none() {
        let time = clock.allow(EXTREMES_TIME).left();
        screen.within(time, || campaign.run(stream.extremes(), Budget { time, ..all }))?;
    }

    let (cases, not_judged) = (campaign.judged(), campaign.undecided());
    let findings = campaign.into_findings();
    if let Some(failure) = findings.failure {
        return Ok(Ordeal::Refuted(Box::new(failure.test)));
    }
    if cases < LEAST_CASES.min(settings.search.cases) || judge.progress().is_interrupted() {
        return Ok(Ordeal::Untested);
    }
    let extremes = findings.covered.get(&Sort::Extreme).copied().unwrap_or(0);
    Ok(Ordeal::Survived(Survived {
        cases,
        extremes,
        extremes_not_reached: stream.unreached().extremes.len(),
        not_judged,
    }))
}
