//! The search for an edit that makes the program right.
//!
//! Edits are run in waves, the likeliest first. One that is flawless in the sieve meets every input of the pool, and
//! then an ordeal. An input that refutes one is kept, to sift out the others quickly.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;

use super::bench::{Bench, Job};
use super::clock::{Clock, Timer};
use super::evidence::{Evidence, Fate, Tried};
use super::patch;
use super::pool::{Example, Pool, is_right};
use super::refute::{Ordeal, ordeal};
use super::report::Fix;
use super::trace::Event;
use super::trial::{Sieve, Tally};
use crate::core::base::text::{regex, tidy_lines};
use crate::core::pitfall::PitfallSet;
use crate::core::testcase::Test;
use crate::host::instrument::Grammar;
use crate::host::instrument::repair::{Edit, EditKind};
use crate::host::run::{CompileError, Compiled, Program, is_stop};
use crate::search::ArrayChecks;

/// The edits of one wave: in Python, and in a schema. A method of Java may have 64 KB, which bounds their bytes too.
const PYTHON_WAVE: usize = 600;
const SCHEMA_WAVE: usize = 1100;
const SCHEMA_BULK: usize = 45_000;

/// No more edits than this are run, and no more than so many are built by themselves.
const MOST_EDITS: usize = 5000;
const MOST_BUILT_ALONE: usize = 5;

/// The search ends after the first time, but for its sure waves. Each of those runs for up to the second.
const SEARCH_TIME: Duration = Duration::from_secs(7);
const SURE_WAVE_TIME: Duration = Duration::from_secs(12);

/// The second wave has the edits of the lines that the first has pointed at. In Python it needs no build, so it is sure.
const SURE_PYTHON_WAVES: usize = 2;
const SURE_SCHEMA_WAVES: usize = 1;

/// A step that starts with a compiler needs this much of the run.
const TIME_TO_COMPILE: Duration = Duration::from_secs(7);

/// A further schema is worth its build only if this much of the search is left.
const TIME_FOR_A_SCHEMA: Duration = Duration::from_secs(3);

/// No more edits are run once the run has less than this left.
const TIME_FOR_A_HELPING: Duration = Duration::from_secs(2);

/// The most edits that get an ordeal.
const MOST_ORDEALS: usize = 6;

/// So many inputs of the pool are run together.
const POOL_BATCH: usize = 24;

pub struct Repair<'a> {
    pub pool: &'a Pool<'a>,
    pub program: &'a Program,
    pub compiled: &'a Compiled,
    pub pitfall_set: &'a PitfallSet,
    pub clock: Clock<'a>,
    pub evidence: Evidence,
    /// The failures that every ordeal starts with: those that `stress` found, and those of earlier ordeals.
    pub known: Vec<Test>,
    /// The small inputs that have refuted an edit.
    pub refuters: Vec<Example>,
    pub ordeals: usize,
    /// What those have taken. It is no part of the time for the search.
    pub time_of_ordeals: Duration,
}

impl Repair<'_> {
    /// The likeliest of `edits` that survives. What each shows is added to the evidence.
    pub fn search(&mut self, edits: Vec<Edit>) -> Result<Option<Fix>> {
        let is_python = self.compiled.grammar == Some(Grammar::Python);
        let (mut waiting, alone): (Vec<Edit>, Vec<Edit>) =
            edits.into_iter().partition(|edit| is_python || edit.fits_a_schema());
        if let Some(fix) = self.try_alone(alone)? {
            return Ok(Some(fix));
        }
        let whole_search = self.clock.allow(SEARCH_TIME);
        let sure_waves = if is_python { SURE_PYTHON_WAVES } else { SURE_SCHEMA_WAVES };
        let mut waves = 0;
        let mut taken = 0;
        while !waiting.is_empty() && taken < MOST_EDITS {
            let timer = (waves >= sure_waves).then_some(whole_search.later_by(self.time_of_ordeals));
            if self.pool.judge.progress().is_interrupted() || timer.is_some_and(Timer::is_over) {
                break;
            }
            let has_time_to_build = self.clock.has(TIME_TO_COMPILE)
                && timer.and_then(Timer::left).is_none_or(|left| left >= TIME_FOR_A_SCHEMA);
            if !is_python && !has_time_to_build {
                break;
            }
            let mut wave = self.next_wave(&mut waiting, if is_python { PYTHON_WAVE } else { SCHEMA_WAVE });
            waves += 1;
            taken += wave.len();
            let tried_before = self.evidence.tried.len();
            if let Some(fix) = self.try_wave(&wave, timer)? {
                return Ok(Some(fix));
            }
            if is_python {
                // Those that the time did not allow get another turn.
                waiting.extend(wave.drain(self.evidence.tried.len() - tried_before..));
            }
        }
        Ok(None)
    }

    /// Takes up to `most` of the edits that are `waiting`: the likeliest, given what is known of their lines by now.
    fn next_wave(&self, waiting: &mut Vec<Edit>, most: usize) -> Vec<Edit> {
        let promise = self.evidence.promise_of_lines();
        let rarity = |edit: &Edit| edit.rarity - promise.get(&edit.line).copied().unwrap_or(0.0);
        waiting.sort_by(|one, other| rarity(one).total_cmp(&rarity(other)));
        let mut bulk = 0;
        let fits = |edit: &&Edit| {
            bulk += edit.bulk();
            bulk <= SCHEMA_BULK
        };
        let length = waiting.iter().take(most).take_while(fits).count();
        waiting.drain(..length.max(1)).collect()
    }

    /// A sure wave has no `timer`, and starts its own once it is built.
    fn try_wave(&mut self, wave: &[Edit], timer: Option<Timer>) -> Result<Option<Fix>> {
        let progress = self.pool.judge.progress();
        progress.begin("compiling edits", 0);
        let strays = self.evidence.trace.as_ref().is_some_and(|trace| trace.event == Event::StrayIndex);
        let checks = if strays { ArrayChecks::On } else { ArrayChecks::Off };
        let bench = match Bench::new(self.pool, self.compiled, self.program.limits, wave, checks) {
            // The next wave may lack what the compiler objects to.
            Err(error) if !is_stop(&error) => return Ok(None),
            bench => bench?,
        };
        let timer = timer.unwrap_or_else(|| self.clock.allow(SURE_WAVE_TIME));
        let mut sieve = Sieve::new(self.pool, &bench)?;
        let numbers = bench.numbers();
        progress.begin("trying edits", numbers.len());
        let earlier_ordeals = self.time_of_ordeals;
        for helping in numbers.chunks(sieve.helping()) {
            let is_late = timer.later_by(self.time_of_ordeals - earlier_ordeals).is_over();
            if is_late || !self.clock.has(TIME_FOR_A_HELPING) || progress.is_interrupted() {
                break;
            }
            let mut flawless = Vec::new();
            for (number, tally) in sieve.sift(helping) {
                flawless.extend(tally.is_flawless().then_some((self.evidence.tried.len(), number)));
                self.evidence.tried.push(Tried::new(&wave[number], &self.compiled.text, tally));
            }
            for (index, number) in flawless {
                if self.passes_the_pool(index, &bench, number)
                    && let Some(fix) = self.put_to_the_test(index, &wave[number])?
                {
                    return Ok(Some(fix));
                }
            }
        }
        Ok(None)
    }

    /// Whether the edit with this `number` on `bench` is right on all inputs so far. It is the tried one at `index`.
    fn passes_the_pool(&mut self, index: usize, bench: &Bench, number: usize) -> bool {
        let judge = self.pool.judge;
        let first_wrong = |examples: &[&Example]| {
            let jobs: Vec<Job> = examples.iter().map(|&example| (Some(number), example)).collect();
            let outputs = bench.run(&jobs).ok()?;
            let wrong =
                examples.iter().zip(outputs).find(|(example, output)| !is_right(judge, example, output.as_deref()));
            wrong.map(|(&example, _)| example.clone())
        };
        let all = self.pool.failing.iter().chain(&self.pool.passing);
        let all: Vec<&Example> = all.filter(|example| example.is_quick() && !example.is_endless).collect();
        let known_refuter = first_wrong(&Vec::from_iter(&self.refuters));
        let new_refuter =
            if known_refuter.is_none() { all.par_chunks(POOL_BATCH).find_map_first(first_wrong) } else { None };
        let Some(refuter) = known_refuter.as_ref().or(new_refuter.as_ref()) else { return true };
        self.evidence.tried[index].fate = Fate::refuted_by(Some(refuter));
        self.refuters.extend(new_refuter);
        false
    }

    /// Builds the source with `edit`, which is the tried one at `index`, and gives it an ordeal.
    fn put_to_the_test(&mut self, index: usize, edit: &Edit) -> Result<Option<Fix>> {
        self.evidence.tried[index].fate = Fate::Untested;
        if self.ordeals == MOST_ORDEALS || !self.clock.has(TIME_TO_COMPILE) {
            return Ok(None);
        }
        let judge = self.pool.judge;
        let text = edit.apply(&self.compiled.text);
        let edited = match judge.prepare_edited(self.compiled, text.clone(), false) {
            Err(error) if error.is::<CompileError>() => {
                self.evidence.tried[index].tally = Tally::default();
                self.evidence.tried[index].fate = Fate::Open;
                return Ok(None);
            }
            edited => edited?,
        };
        self.ordeals += 1;
        let started = Instant::now();
        let outcome = ordeal(judge, self.pitfall_set, &edited, &self.known, self.clock)?;
        self.time_of_ordeals += started.elapsed();
        match outcome {
            Ordeal::Survived(survived) => {
                self.evidence.tried[index].fate = Fate::Survived;
                let diff = patch::unified(&self.program.name, &self.compiled.text, &text);
                Ok(Some(Fix { line: edit.line, text, diff, survived }))
            }
            Ordeal::Refuted(test) => {
                let refuter = self.pool.examine(&test.input);
                self.evidence.tried[index].fate = Fate::refuted_by(refuter.as_ref());
                self.refuters.extend(refuter.filter(|refuter| refuter.is_quick() && !refuter.is_endless));
                self.known.push(*test);
                Ok(None)
            }
            Ordeal::Untested => Ok(None),
        }
    }

    /// Tries a few of `edits`, each in a build of its own. That is worth it only for a wider integer or a larger array,
    /// where a trace has shown the need.
    fn try_alone(&mut self, mut edits: Vec<Edit>) -> Result<Option<Fix>> {
        let judge = self.pool.judge;
        let Some(trace) = &self.evidence.trace else { return Ok(None) };
        let subscripted = regex(r"\w+\[");
        let arrays_on = |line: usize| -> BTreeSet<&str> {
            let text = self.compiled.text.lines().nth(line - 1).unwrap_or_default();
            subscripted.find_iter(text).map(|name| name.as_str()).collect()
        };
        edits.retain(|edit| {
            matches!(edit.kind, EditKind::Width | EditKind::Size)
                && (edit.kind == EditKind::Width) == (trace.event == Event::Overflow)
        });
        edits.sort_by_key(|edit| {
            edit.kind == EditKind::Size && arrays_on(edit.line).is_disjoint(&arrays_on(trace.line))
        });
        for edit in edits.iter().take(MOST_BUILT_ALONE) {
            if !self.clock.has(TIME_TO_COMPILE) {
                break;
            }
            judge.progress().begin("compiling an edit", 0);
            // A larger array may only move a stray index to where it does no harm, which a checked build would show.
            let is_checked = edit.kind == EditKind::Size;
            let Ok(edited) = judge.prepare_edited(self.compiled, edit.apply(&self.compiled.text), is_checked) else {
                continue;
            };
            let counterexample = self.pool.counterexample();
            let run = edited.run(counterexample.text.as_bytes())?;
            let output = run.fault.is_none().then(|| tidy_lines(&String::from_utf8_lossy(&run.stdout)));
            let tally = Tally::default().with(judge, counterexample, output.as_deref());
            self.evidence.tried.push(Tried::new(edit, &self.compiled.text, tally));
            if tally.is_flawless()
                && let Some(fix) = self.put_to_the_test(self.evidence.tried.len() - 1, edit)?
            {
                return Ok(Some(fix));
            }
        }
        Ok(None)
    }
}
