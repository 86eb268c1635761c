//! The phases of `stress`: find a failure, shrink it, confirm the expected answer, record it, and explain it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::beyond;
use super::diagnose::{Diagnosis, diagnose};
use super::doubt::{Doubt, Doubtful};
use super::explosion::{self, Explosion};
use super::generated;
use super::guided::Guided;
use super::note::{Disagreement, Note};
use super::report::{Counterexample, Degree, Report};
use super::schedule::{LEAST_TIME_TO_EXPLAIN, Step, TIME_TO_COMPILE};
use super::settings::Settings;
use super::thin::{Ending, Thin};
use crate::core::model::input::{Input, MAX_CASES, Standard, Var};
use crate::core::pitfall::PitfallSet;
use crate::core::seeds;
use crate::core::testcase::{Origin, Test};
use crate::host::judge::record::{self, Record};
use crate::host::judge::{Judge, Screen, Unjudged, near_limit_note};
use crate::host::run::{Program, Verdict, is_stop};
use crate::search::solution::{
    Budget, Campaign, Failure, Findings, Pace, Sort, Stream, Unreached, given, minimize, tiny_extent,
};

/// Where `--time` bounds a run, inputs that break an assumption get one part in this many of it.
const BEYOND_SHARE: u32 = 4;

/// The longest that each search for strong inputs takes in a default run.
const LONGEST_SEARCH: Duration = Duration::from_secs(10);

/// The longest that the inputs which break an assumption take in a default run.
const LONGEST_BEYOND: Duration = Duration::from_secs(4);

/// One run of `stress`.
struct Session<'a> {
    judge: &'a Judge,
    program: &'a Program,
    screen: &'a Screen<'a>,
    pitfall_set: &'a PitfallSet,
    settings: &'a Settings,
    ending: Ending,
    notes: Vec<Note>,
}

/// What a failure turns out to be.
enum Pursued {
    Finding(Box<Counterexample>),
    InDoubt(Box<Doubtful>),
}

pub fn stress(judge: &Judge, program: &Program, pitfall_set: &PitfallSet, settings: &Settings) -> Result<Report> {
    let records = record::load_all(&judge.problem, &settings.records)?;
    judge.progress().begin("running cases", if settings.search.time.is_some() { 0 } else { settings.search.cases });
    judge.answers.hurry();
    let screen = Screen::new(judge, program, settings.starts);
    let session = Session {
        judge,
        program,
        screen: &screen,
        pitfall_set,
        settings,
        ending: Ending::default(),
        notes: Vec::new(),
    };
    screen.within(settings.schedule.left_for(Step::Everything), || session.run(records))
}

impl Session<'_> {
    fn run(mut self, records: Vec<(PathBuf, Input)>) -> Result<Report> {
        let Self { judge, screen, settings, .. } = self;
        let (mut findings, unreached) =
            screen.within(settings.schedule.left_for(Step::Verdicts), || self.find(records))?;
        let warm_passes = screen.warm_passes();
        let judged: usize = findings.covered.values().sum();
        let mut doubtful = Vec::new();
        if findings.failure.is_none() {
            doubtful = self.look_beyond()?;
            // A validator has vouched for these inputs.
            if judge.problem.programs.validator.is_some() {
                findings.failure = doubtful.drain(..).next().map(|breach| Failure { index: judged, ..breach.failure });
            }
        }
        let mut failure = None;
        if let Some(first) = &findings.failure {
            match self.pursue(first, &findings.passed)? {
                Pursued::Finding(counterexample) => failure = Some(*counterexample),
                Pursued::InDoubt(found) => doubtful.push(*found),
            }
        }
        if failure.is_none() {
            findings.failure = None;
            self.qualify_pass(&findings, judged, &doubtful)?;
        }
        self.relay(judge.answers.notes_on_votes(Some(self.program))?);
        let thin = Thin::of(&judge.problem, &findings, &doubtful, self.ending, settings.generator.is_none());
        Ok(Report {
            cases: findings.failure.as_ref().map_or(judged, |failure| failure.index + 1),
            warm_passes,
            thin: thin.filter(|_| failure.is_none()),
            failure,
            exhausted: self.exhausted_area(&findings),
            unjudged: findings.left_out.total(),
            covered: findings.covered,
            unreached,
            slowest: findings.slowest,
            doubtful,
            notes: self.notes,
        })
    }

    /// Runs the stream or the user's generator, then the extremes that are left, and last what a search finds strong.
    fn find(&mut self, records: Vec<(PathBuf, Input)>) -> Result<(Findings, Unreached)> {
        let settings = self.settings;
        let pace = Pace::default();
        let stream = Stream::new(self.pitfall_set, settings.search.time.and(Some(&pace)));
        let mut campaign = Campaign::new(self.screen, &pace, settings.on_undefined);
        campaign.run(settings.large_samples.iter().cloned(), Budget { time: None, ..settings.search })?;
        let time_beyond = self.time_beyond().unwrap_or_default();
        let budget = Budget { time: settings.search.time.map(|time| time - time_beyond), ..settings.search };
        let started = Instant::now();
        match &settings.generator {
            Some(generator) => {
                let note =
                    generated::run(&mut campaign, &self.judge.problem, generator, records, settings.seed, budget)?;
                self.notes.extend(note);
            }
            None => {
                campaign.run(stream.tests(given(&self.judge.problem, records), settings.seed, budget.cases), budget)?
            }
        }
        self.ending.was_timed = budget.is_late(started);
        if let Some(time) = settings.schedule.left_for(Step::Extremes) {
            campaign.run(stream.extremes(), Budget { cases: usize::MAX, time: Some(time) })?;
        }
        self.ending.was_stuck = pace.is_stuck();
        if !settings.effort.is_none() && !self.ending.was_stuck {
            self.run_strong_inputs(&mut campaign)?;
        }

        let findings = campaign.conclude()?;
        // Another job may have gone on past the failure, and what it found there would not repeat.
        if let Some(Failure { index, test, expected, judgement }) = &findings.undefined
            && findings.failure.as_ref().is_none_or(|failure| *index < failure.index)
        {
            self.notes.insert(0, Note::undefined(&self.judge.problem, &test.input, expected, judgement));
        }
        let unreached = if settings.generator.is_some() { Unreached::default() } else { stream.unreached() };
        Ok((findings, unreached))
    }

    /// Runs what a search finds strong for this solution, and then what one finds strong for any.
    fn run_strong_inputs(&mut self, campaign: &mut Campaign) -> Result<()> {
        let Self { judge, program, pitfall_set, settings, .. } = *self;
        let modest = seeds::modest(&judge.problem).map(|modest| PitfallSet::new(&modest));
        let guided = Guided {
            judge,
            pitfall_set: modest.as_ref().unwrap_or(pitfall_set),
            seed: settings.seed,
            effort: settings.effort,
        };
        self.run_search(campaign, Step::OwnSearch, || Ok((guided.by_solution(program)?, Vec::new())))?;
        self.run_search(campaign, Step::ProblemSearch, || guided.by_problem())
    }

    /// Runs the tests that `search` gives in the time of `step`, and relays its notes.
    fn run_search(
        &mut self,
        campaign: &mut Campaign,
        step: Step,
        search: impl FnOnce() -> Result<(Vec<Test>, Vec<String>)>,
    ) -> Result<()> {
        let Settings { schedule, guided, .. } = *self.settings;
        if !campaign.is_open() || !schedule.allows(step, TIME_TO_COMPILE) {
            return Ok(());
        }
        let time = schedule.left_for(step).map(|left| left.min(LONGEST_SEARCH));
        let (tests, notes) = match self.screen.within(time, search) {
            // The stream has told of what the references cannot do.
            Err(error) if is_stop(&error) || Unjudged::of(&error).is_some() => return Ok(()),
            result => result?,
        };
        self.judge.progress().begin("running the strongest inputs", tests.len());
        let time = schedule.left_for(Step::StrongInputs).map(|left| left.min(LONGEST_SEARCH / 2)).or(guided.time);
        campaign.run(tests.into_iter(), Budget { time, ..guided })?;
        self.relay(notes);
        Ok(())
    }

    /// The failures on inputs that break an assumption.
    fn look_beyond(&self) -> Result<Vec<Doubtful>> {
        let scheduled = self.settings.schedule.left_for(Step::Verdicts).map(|left| left.min(LONGEST_BEYOND));
        let breaches = beyond::breaches(self.screen, self.settings.seed, self.time_beyond().or(scheduled));
        Ok(unless_cut_short(breaches)?.unwrap_or_default())
    }

    /// The part of `--time` that is kept for inputs which break an assumption.
    fn time_beyond(&self) -> Option<Duration> {
        if !self.settings.is_time_total || beyond::doubtful_assumptions(&self.judge.problem).is_empty() {
            return None;
        }
        Some(self.settings.search.time? / BEYOND_SHARE)
    }

    /// The area up to which every grid was tried, if all the tiny grids were.
    fn exhausted_area(&self, findings: &Findings) -> Option<usize> {
        let (area, grids) = tiny_extent(&self.pitfall_set.problem);
        let tried = findings.covered.get(&Sort::Tiny).unwrap_or(&0) + findings.skipped;
        if area > 0 && tried >= grids { Some(area) } else { None }
    }

    /// Notes all that makes a pass of so many `judged` tests less than it seems.
    fn qualify_pass(&mut self, findings: &Findings, judged: usize, doubtful: &[Doubtful]) -> Result<()> {
        let problem = &self.judge.problem;
        if let Some(pass) = &findings.doubtful_pass {
            self.relay([pass.caveat.note(&self.program.name, &pass.source)]);
        }
        self.relay(findings.left_out.notes(problem, judged)?);
        if let Some((time, source)) = findings.slowest.as_ref().filter(|_| !problem.unstated.time_limit) {
            self.relay(near_limit_note(self.program, *time, source));
        }
        for Doubtful { doubt, failure } in doubtful {
            let disagreement = Disagreement::new(problem, &failure.test.input, &failure.expected, &failure.judgement);
            self.notes.push(Note::InDoubt { disagreement, why: doubt.to_string() });
        }
        self.relay(self.screen.notes());
        Ok(())
    }

    /// The phases that follow a failure. The solution is known to have `passed` some inputs.
    fn pursue(&mut self, failure: &Failure, passed: &HashSet<Input>) -> Result<Pursued> {
        let found_at = Instant::now();
        let (explosion, slow_like) = self.count_work(failure)?;
        // Where a known flaw explains the work, each step of shrinking would fill the memory again and tell no more.
        let smallest = if slow_like.is_some() { failure.clone() } else { self.shrink(failure, passed)? };
        if let Some(doubt) = Doubt::about(self.screen, self.settings, &failure.test, &smallest)? {
            return Ok(Pursued::InDoubt(Box::new(Doubtful { doubt, failure: smallest })));
        }
        let problem = &self.judge.problem;
        let is_guesswork = problem.assumptions.is_some() && problem.programs.validator.is_none();
        let is_given = failure.test.origin.is_given();
        let degree = if is_guesswork && !is_given { Degree::Likely } else { Degree::Known };
        let (shrunk, smaller) = if is_guesswork && is_given && smallest.test.input != failure.test.input {
            (failure.clone(), Some(smallest))
        } else {
            (smallest, None)
        };
        self.relay(self.screen.notes());
        self.confirm(&shrunk)?;
        let record = self.record(failure, &shrunk);
        let diagnosis = match slow_like {
            Some(diagnosis) => Some(diagnosis),
            None => self.explain(&shrunk, found_at)?,
        };
        let original = failure.test.input.clone();
        let counterexample = Counterexample { original, shrunk, degree, smaller, record, diagnosis, explosion };
        Ok(Pursued::Finding(Box::new(counterexample)))
    }

    /// After a failure on time or memory: a small input on which the work explodes, and a pitfall that works alike.
    fn count_work(&self, failure: &Failure) -> Result<(Option<Explosion>, Option<Diagnosis>)> {
        let has_worked_too_much = match failure.judgement.verdict {
            // A program that was asleep has no work to count.
            Verdict::Tle => failure.judgement.run.time >= self.program.limits.time / 2,
            verdict => verdict == Verdict::Mle,
        };
        if !has_worked_too_much || !self.settings.schedule.allows(Step::Everything, TIME_TO_COMPILE) {
            return Ok((None, None));
        }
        let input = &failure.test.input;
        let explained = explosion::explain(self.judge, self.program, self.pitfall_set, input, self.shrinking());
        Ok(match unless_cut_short(explained)?.flatten() {
            Some((explosion, diagnosis)) => (Some(explosion), diagnosis),
            None => (None, None),
        })
    }

    /// The budget for shrinking, within what is left of the run.
    fn shrinking(&self) -> Budget {
        let Settings { shrinking, schedule, .. } = *self.settings;
        Budget { time: shrinking.time.into_iter().chain(schedule.left_for(Step::Everything)).min(), ..shrinking }
    }

    fn shrink(&mut self, failure: &Failure, passed: &HashSet<Input>) -> Result<Failure> {
        let minimized = minimize(self.screen, self.pitfall_set, failure, passed, self.shrinking())?;
        if minimized.was_cut_short {
            self.notes.push(Note::ShrinkingCutShort);
        }
        Ok(minimized.failure)
    }

    /// Asks a second solver about a wrong answer, and notes what leaves a verdict in doubt.
    fn confirm(&mut self, Failure { test, expected, judgement, .. }: &Failure) -> Result<()> {
        let problem = &self.judge.problem;
        if judgement.verdict == Verdict::Wa {
            let opinion =
                self.judge.answers.double_check(&test.input, expected, &test.source(), &self.settings.records);
            match unless_cut_short(opinion)? {
                Some(Err(reason)) if problem.is_built_in() => self.notes.push(Note::Unconfirmed(reason)),
                Some(Err(_)) if self.judge.answers.references().count() > 1 => self.notes.push(Note::OneVote),
                _ => {}
            }
        }
        let cases = test.input.cases.len();
        if judgement.verdict == Verdict::Tle
            && cases > 1
            && let Ok(domains) = problem.spec.domains(Standard::Legal)
            && domains.stated(Var::CASES).high > MAX_CASES as i128
        {
            self.notes.push(Note::UnboundedCases(cases));
        }
        Ok(())
    }

    /// Saves `shrunk`, with the `original` failure beside it, and gives the path of its input.
    fn record(&self, original: &Failure, shrunk: &Failure) -> Result<PathBuf> {
        let problem = &self.judge.problem;
        let record = Record::new(
            problem,
            &shrunk.judgement.verdict.to_string(),
            &self.program.name,
            &original.test.source(),
            [&shrunk.expected, &shrunk.judgement.output()],
            self.settings.replay(),
        );
        // A record that fails again, and shrinks no further, keeps its first original.
        let is_same_record =
            matches!(original.test.origin, Origin::Record(_)) && original.test.input == shrunk.test.input;
        let original = if is_same_record { None } else { Some(problem.spec.write(&original.test.input)) };
        record.save(
            &self.settings.records,
            &problem.spec.write(&shrunk.test.input),
            &shrunk.expected,
            original.as_deref(),
        )
    }

    /// Looks for a pitfall that the solution answers like.
    fn explain(&self, failure: &Failure, found_at: Instant) -> Result<Option<Diagnosis>> {
        let shrink_time = self.settings.shrinking.time;
        let patience = shrink_time.map(|time| time.saturating_sub(found_at.elapsed()).max(LEAST_TIME_TO_EXPLAIN));
        let diagnosis = self.screen.within(patience, || diagnose(self.judge, self.program, self.pitfall_set, failure));
        Ok(unless_cut_short(diagnosis)?.flatten())
    }

    fn relay(&mut self, notes: impl IntoIterator<Item = String>) {
        self.notes.extend(notes.into_iter().map(Note::Relayed));
    }
}

/// Nothing, if the user or a deadline ended the work. What has been found so far is then still reported.
fn unless_cut_short<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if is_stop(&error) => Ok(None),
        result => result.map(Some),
    }
}
