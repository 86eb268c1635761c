//! Running a solution on tests in parallel until one fails.
//!
//! The failure that is earliest in the stream wins, so the number of jobs does not matter.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::pace::Pace;
use super::stream::Sort;
use super::unjudged::LeftOut;
use crate::core::base::progress::{Interrupted, lock};
use crate::core::model::input::Input;
use crate::core::testcase::{Origin, Test};
use crate::host::judge::{Care, Caveat, Judgement, Screen, Unjudged};
use crate::host::run::{OutOfTime, TooBusy, Verdict};

/// One warm pass in this many is also run cold.
const CHECK_EVERY: usize = 256;

/// A test that a deadline cuts short is worth a note if it had taken this long.
const NOTABLE_WAIT: Duration = Duration::from_secs(5);

/// When to stop. Without a time, the result repeats exactly.
#[derive(Clone, Copy)]
pub struct Budget {
    pub cases: usize,
    pub time: Option<Duration>,
}

/// What becomes of a disagreement on an input that the statement leaves undefined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnUndefined {
    Fail,
    Note,
}

/// One test that a solution did not pass.
#[derive(Clone)]
pub struct Failure {
    /// Its place in the stream, from 0.
    pub index: usize,
    pub test: Test,
    pub expected: String,
    pub judgement: Judgement,
}

/// A pass that a judge might not give.
pub struct DoubtfulPass {
    /// Its place in the stream.
    index: usize,
    pub source: String,
    pub caveat: Caveat,
}

/// What a campaign has found so far.
#[derive(Default)]
pub struct Findings {
    pub failure: Option<Failure>,
    /// The first disagreement on an undefined input, where that is only noted.
    pub undefined: Option<Failure>,
    /// How many tests of each sort were judged.
    pub covered: BTreeMap<Sort, usize>,
    /// How many undefined inputs were passed over once one had been noted.
    pub skipped: usize,
    /// The tests that gave no verdict.
    pub left_out: LeftOut,
    /// The longest time that a pass took, and the source of that test.
    pub slowest: Option<(Duration, String)>,
    /// The first pass with a caveat.
    pub doubtful_pass: Option<DoubtfulPass>,
    /// The known and tiny inputs that passed, which the shrinker need not try again.
    pub passed: HashSet<Input>,
    /// How many tests have been taken from the streams.
    dealt: usize,
    /// The first error, after its place in the stream.
    error: Option<(usize, Error)>,
    /// A time that could not be judged. Another test may still fail beyond doubt.
    doubt: Option<Error>,
}

pub struct Campaign<'a> {
    screen: &'a Screen<'a>,
    pace: &'a Pace,
    on_undefined: OnUndefined,
    findings: Findings,
}

impl Budget {
    /// Whether its time is up, for work that began when `started`.
    pub fn is_late(self, started: Instant) -> bool {
        self.time.is_some_and(|time| started.elapsed() > time)
    }
}

impl<'a> Campaign<'a> {
    pub fn new(screen: &'a Screen<'a>, pace: &'a Pace, on_undefined: OnUndefined) -> Self {
        Self { screen, pace, on_undefined, findings: Findings::default() }
    }

    /// Runs the solution on `tests`, unless it has failed already.
    pub fn run(&mut self, tests: impl Iterator<Item = Test> + Send, budget: Budget) -> Result<()> {
        let Self { screen, pace, on_undefined, .. } = *self;
        let progress = screen.judge.progress();
        let started = Instant::now();
        let tests = Mutex::new((self.findings.dealt..).zip(tests.take(budget.cases)));
        let shared = Mutex::new(&mut self.findings);
        let is_over = || {
            let findings = lock(&shared);
            // However short the time, one test is run.
            let is_late = findings.dealt > 0 && budget.is_late(started);
            findings.failure.is_some() || findings.error.is_some() || is_late || progress.is_interrupted()
        };
        rayon::broadcast(|_| {
            while !is_over() {
                let Some((index, test)) = lock(&tests).next() else { break };
                lock(&shared).dealt += 1;
                let is_excused =
                    on_undefined == OnUndefined::Note && screen.judge.problem.spec.undefined(&test.input).is_some();
                if is_excused && lock(&shared).skips_undefined(index) {
                    continue;
                }
                let began = Instant::now();
                let work = || screen.try_input(&test.input, care(index, &test.origin));
                match pace.time(&screen.judge.problem, &test.input, work) {
                    Ok(Ok((expected, judgement))) => {
                        lock(&shared).add(Failure { index, test, expected, judgement }, is_excused);
                    }
                    Ok(Err(reason)) => lock(&shared).left_out.add(reason, test),
                    Err(error) if error.is::<OutOfTime>() => {
                        if began.elapsed() > NOTABLE_WAIT {
                            lock(&shared).left_out.add(Unjudged::CutShort, test);
                        }
                        break;
                    }
                    Err(error) => lock(&shared).add_error(index, error),
                }
                progress.advance();
            }
        });

        let Some((index, error)) = self.findings.error.take() else { return Ok(()) };
        let has_failed_earlier = self.findings.failure.as_ref().is_some_and(|failure| failure.index < index);
        if has_failed_earlier || error.is::<Interrupted>() { Ok(()) } else { Err(error) }
    }

    /// Whether it has found nothing, and may go on.
    pub fn is_open(&self) -> bool {
        !self.has_failed() && !self.screen.judge.progress().is_interrupted()
    }

    /// How many tests have been given a verdict.
    pub fn judged(&self) -> usize {
        self.findings.covered.values().sum()
    }

    /// How many have been begun and were given none.
    pub fn undecided(&self) -> usize {
        self.findings.dealt - self.judged() - self.findings.skipped
    }

    pub fn has_failed(&self) -> bool {
        self.findings.failure.is_some()
    }

    /// What it has found. It is an error if a time could not be judged, and no test failed beyond doubt.
    pub fn conclude(mut self) -> Result<Findings> {
        match self.findings.doubt.take() {
            Some(doubt) if !self.has_failed() => Err(doubt),
            _ => Ok(self.findings),
        }
    }

    /// The same, for work whose passes claim nothing, and so need no certain times.
    pub fn into_findings(self) -> Findings {
        self.findings
    }
}

/// The samples, a few of the first tests and a share of the rest check the warm starts. The extremes give the times.
fn care(index: usize, origin: &Origin) -> Care {
    match origin {
        Origin::Extreme { is_turned: false } => Care::Cold,
        Origin::Record(_) | Origin::Sample(_) => Care::Both,
        _ if index.is_power_of_two() || index.is_multiple_of(CHECK_EVERY) => Care::Both,
        _ => Care::Warm,
    }
}

impl Findings {
    /// Whether to pass over the undefined input at `index`. One note is enough, and a solution that hangs on such
    /// inputs would use up the budget.
    fn skips_undefined(&mut self, index: usize) -> bool {
        let skips = self.undefined.as_ref().is_some_and(|failure| failure.index < index);
        self.skipped += usize::from(skips);
        skips
    }

    fn add_error(&mut self, index: usize, error: Error) {
        if error.is::<TooBusy>() {
            self.doubt = Some(error);
        } else if self.error.as_ref().is_none_or(|(first, _)| index < *first) {
            self.error = Some((index, error));
        }
    }

    /// Counts a test that has been `judged`, whatever its verdict. A failure that `is_excused` is only noted.
    fn add(&mut self, judged: Failure, is_excused: bool) {
        let sort = Sort::of(&judged.test.origin);
        *self.covered.entry(sort).or_default() += 1;
        if judged.judgement.verdict != Verdict::Ac {
            let first = if is_excused { &mut self.undefined } else { &mut self.failure };
            if first.as_ref().is_none_or(|first| judged.index < first.index) {
                *first = Some(judged);
            }
            return;
        }
        let Failure { index, test, judgement, .. } = judged;
        if let Some(caveat) = judgement.caveat
            && self.doubtful_pass.as_ref().is_none_or(|first| index < first.index)
        {
            self.doubtful_pass = Some(DoubtfulPass { index, source: test.source(), caveat });
        }
        if self.slowest.as_ref().is_none_or(|(time, _)| *time < judgement.run.time) {
            self.slowest = Some((judgement.run.time, test.source()));
        }
        if matches!(sort, Sort::Known | Sort::Tiny) {
            self.passed.insert(test.input);
        }
    }
}
