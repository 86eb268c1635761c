//! The tests that a package has: whether they are sound, what they reach, and how its submissions do on them.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::bench::{Bench, Entrant, LONGEST_RUN, Outcome};
use crate::core::base::progress::lock;
use crate::core::base::text::units::show_duration;
use crate::core::base::text::{count, sha256, some_of};
use crate::core::model::input::{Case, Input, Use};
use crate::core::stretch::Texture;
use crate::host::judge::summary;
use crate::search::crossing::main_case;
use crate::workflow::audit::{Check, Finding};
use crate::workflow::package::{Contents, Expectation, TimeLimit};

/// A test of up to this many bytes is kept in memory, for the search.
const LARGEST_KEPT: u64 = 120_000;

/// So many of the largest tests are run first, as they set the time limit.
const LARGEST_FIRST: usize = 4;

/// What is known of one test.
#[derive(Default)]
pub struct Seen {
    /// Its input, if that is legal, has the layout, and is not large.
    pub input: Option<Input>,
    /// The plain integers of its main case, and its texture. There are none if it lacks the layout.
    pub outline: Option<(Case, Option<Texture>)>,
    /// Its answer, cut short.
    pub answer: String,
    pub hash: String,
    pub is_legal: bool,
}

/// The plain integers of the main case of `input`, and its texture.
pub fn outline_of(bench: &Bench, input: &Input) -> (Case, Option<Texture>) {
    let spec = &bench.loaded.problem.spec;
    let case = main_case(input);
    let plain = |var| if spec.usage(var) == Use::Scalar { case.values[var.0].clone() } else { Vec::new() };
    (Case { values: spec.vars().map(plain).collect(), shape: case.shape, grids: Vec::new() }, Texture::of(spec, case))
}

/// Reads each test, and asks the validators about it in each group that it is in.
pub fn inspect(bench: &Bench, findings: &mut Vec<Finding>) -> Result<Vec<Seen>> {
    let contents = &bench.loaded.package.contents;
    bench.options.progress.begin("checking the package's tests", contents.tests.len());
    let inspected: Vec<_> = (0..contents.tests.len()).into_par_iter().map(|index| inspect_one(bench, index)).collect();
    let mut all = Vec::new();
    let mut first_with_hash: HashMap<(String, usize), &str> = HashMap::new();
    for (index, result) in inspected.into_iter().enumerate() {
        let (seen, faults) = result?;
        let name = &contents.tests[index].name;
        findings.extend(faults);
        // Each group is scored by itself, so an input may stand in several.
        let group = contents.groups.iter().position(|group| group.own.contains(&index)).unwrap_or(0);
        let earlier = *first_with_hash.entry((seen.hash.clone(), group)).or_insert(name);
        if earlier != name {
            findings.push(Finding::of_test(Check::Duplicate, name, format!("it is the same as {earlier}")));
        }
        all.push(seen);
    }
    if !contents.missing.is_empty() {
        let names = some_of(&contents.missing.iter().map(String::as_str).collect::<Vec<_>>());
        findings.push(Finding::of_suite(Check::DanglingLink, format!("these tests are named, and not there: {names}")));
    }
    Ok(all)
}

fn inspect_one(bench: &Bench, index: usize) -> Result<(Seen, Vec<Finding>)> {
    let loaded = bench.loaded;
    let contents = &loaded.package.contents;
    let test = &contents.tests[index];
    let bytes = test.read_input()?;
    let mut findings = Vec::new();
    let mut asked: Vec<usize> = Vec::new();
    for (number, group) in contents.groups.iter().enumerate() {
        let is_known = asked.iter().any(|&other| contents.groups[other].has_the_arguments_of(group));
        if is_known || !group.members().any(|member| member == index) {
            continue;
        }
        asked.push(number);
        if let Some(why) = loaded.validators.objection(number, &bytes)? {
            findings.push(Finding::of_test(Check::InvalidInput, &test.name, format!("in {}, {why}", group.name)));
        }
    }
    let mut seen = Seen { hash: sha256(&bytes), is_legal: findings.is_empty(), ..Seen::default() };
    match test.read_answer()? {
        Some(answer) => seen.answer = summary(&answer),
        None => findings.push(Finding::of_test(Check::MissingAnswer, &test.name, "it has no answer".to_owned())),
    }
    if let Ok(input) = loaded.problem.spec.read(&bytes) {
        seen.outline = Some(outline_of(bench, &input));
        if seen.is_legal && test.bytes <= LARGEST_KEPT && loaded.problem.is_valid(&input) {
            seen.input = Some(input);
        }
    }
    bench.options.progress.advance();
    Ok((seen, findings))
}

/// How the accepted submissions do on the package's tests.
pub struct Trial {
    /// For each test, how many of them have passed it.
    pub passes: Vec<usize>,
    /// For each of them, its longest time on a test of the jury's own.
    pub slowest: Vec<Duration>,
    /// For each, the time that it took in all on the largest tests, unless it has failed a test.
    pub merit: Vec<Option<Duration>>,
    /// Whether each was run on every test.
    pub is_complete: bool,
}

struct Ran {
    entrant: usize,
    test: usize,
    outcome: Outcome,
    is_pass: bool,
}

/// Runs the accepted submissions on the tests that are legal, for up to `time`.
pub fn try_accepted(bench: &Bench, seen: &[Seen], time: Duration, findings: &mut Vec<Finding>) -> Result<Trial> {
    let contents = &bench.loaded.package.contents;
    let mut order = contents.smallest_first();
    order.retain(|&test| seen[test].is_legal && contents.tests[test].answer.is_some());
    let largest = order.split_off(order.len().saturating_sub(LARGEST_FIRST));
    order.splice(0..0, largest.iter().copied());
    let mut jobs: Vec<(usize, usize)> =
        order.iter().flat_map(|&test| (0..bench.accepted.len()).map(move |entrant| (test, entrant))).collect();
    // What an earlier run has added may show a submission's fault. After that, two submissions confirm an answer.
    jobs.sort_by_key(|&(test, entrant)| (!contents.tests[test].is_ours() && !largest.contains(&test), entrant >= 2));

    let longest = match contents.time_limit {
        TimeLimit::Stated(limit) => LONGEST_RUN.max(2 * limit),
        TimeLimit::TimesSlowest(_) => LONGEST_RUN,
    };
    let results = Mutex::new(Vec::new());
    let run = |&(test, entrant): &(usize, usize)| {
        let input = contents.tests[test].read_input()?;
        let answer = contents.tests[test].read_answer()?.unwrap_or_default();
        let outcome = bench.accepted[entrant].run(&input, longest)?;
        let is_pass = bench.is_pass(&input, &answer, &outcome)?;
        let outcome = match outcome {
            Outcome::Printed { output, time } => Outcome::Printed { output: summary(&output), time },
            other => other,
        };
        lock(&results).push(Ran { entrant, test, outcome, is_pass });
        bench.options.progress.advance();
        Ok(())
    };
    bench.options.progress.begin("running the accepted submissions", jobs.len());
    let is_complete = bench.within(time, || jobs.iter().par_bridge().try_for_each(run))?.is_some();
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_by_key(|ran| (contents.tests[ran.test].bytes, ran.test, ran.entrant));

    let mut trial = Trial {
        passes: vec![0; seen.len()],
        slowest: vec![Duration::ZERO; bench.accepted.len()],
        merit: vec![Some(Duration::ZERO); bench.accepted.len()],
        is_complete,
    };
    for ran in &results {
        trial.passes[ran.test] += usize::from(ran.is_pass);
        match (&ran.outcome, &mut trial.merit[ran.entrant]) {
            (Outcome::Printed { time, .. }, merit) if ran.is_pass => {
                if !contents.tests[ran.test].is_ours() {
                    trial.slowest[ran.entrant] = trial.slowest[ran.entrant].max(*time);
                }
                if let Some(total) = merit.as_mut().filter(|_| largest.contains(&ran.test)) {
                    *total += *time;
                }
            }
            (_, merit) => *merit = None,
        }
    }
    findings.extend(failures(bench, seen, &results, &trial));
    Ok(trial)
}

/// A finding for each test on which most accepted submissions give another answer, and for each submission that fails another.
fn failures(bench: &Bench, seen: &[Seen], results: &[Ran], trial: &Trial) -> Vec<Finding> {
    let contents = &bench.loaded.package.contents;
    let limit = Limit::of(contents, trial);
    let mut findings = Vec::new();
    let mut blamed_tests = Vec::new();
    let mut blamed_entrants = Vec::new();
    for ran in results {
        let test = &contents.tests[ran.test];
        let entrant = &bench.accepted[ran.entrant];
        let answer = &seen[ran.test].answer;
        let is_other_answer = |other: &&Ran| !other.is_pass && matches!(other.outcome, Outcome::Printed { .. });
        let differing = results.iter().filter(|other| other.test == ran.test).filter(is_other_answer).count();
        let do_most_differ = differing > trial.passes[ran.test].max(1);
        let (check, what) = match &ran.outcome {
            Outcome::Printed { output, .. } if !ran.is_pass && do_most_differ => {
                if !blamed_tests.contains(&ran.test) {
                    blamed_tests.push(ran.test);
                    let message =
                        format!("its answer is `{answer}`, and most accepted submissions differ, as with `{output}`");
                    findings.push(Finding::of_test(Check::WrongAnswer, &test.name, message));
                }
                continue;
            }
            Outcome::Printed { output, .. } if !ran.is_pass => {
                (Check::Outvoted, format!("prints `{output}`, where the answer is `{answer}`"))
            }
            Outcome::Printed { time, .. } if limit.blames(entrant, trial.slowest[ran.entrant], *time) => (
                Check::TooSlow,
                format!("takes {}, where the limit is {}", show_duration(*time), show_duration(limit.time)),
            ),
            Outcome::Crashed(how) => (Check::Outvoted, format!("fails: {how}")),
            Outcome::TooSlow if entrant.is_timed => (Check::TooSlow, "had to be stopped".to_owned()),
            Outcome::Printed { .. } | Outcome::TooSlow => continue,
        };
        if !blamed_entrants.contains(&(ran.entrant, check)) {
            blamed_entrants.push((ran.entrant, check));
            findings.push(Finding::of_test(check, &test.name, format!("{} {what}", entrant.name)));
        }
    }
    findings
}

/// The time limit of a package.
#[derive(Clone, Copy)]
pub struct Limit {
    pub time: Duration,
    /// Whether the package states it, or the data that it follows from is there and was run in full.
    pub is_known: bool,
    /// How many times the slowest accepted submission's time it is, where the judge works it out.
    pub multiplier: Option<f64>,
}

impl Limit {
    /// This machine is not the judge's, so only a time this many times the limit is surely over it.
    const MARGIN: f64 = 1.5;

    pub fn of(contents: &Contents, trial: &Trial) -> Self {
        match contents.time_limit {
            TimeLimit::Stated(time) => Self { time, is_known: true, multiplier: None },
            TimeLimit::TimesSlowest(multiplier) => {
                let slowest = trial.slowest.iter().max().copied().unwrap_or_default();
                let time = Duration::from_secs(slowest.mul_f64(multiplier).as_secs_f64().ceil().max(1.0) as u64);
                let mut own = contents.tests.iter().filter(|test| !test.is_ours());
                let has_data = own.any(|test| !test.is_sample);
                Self { time, is_known: has_data && trial.is_complete, multiplier: Some(multiplier) }
            }
        }
    }

    /// Whether `entrant`, which takes up to its `usual` time on the jury's tests, is too slow if it takes `time`.
    pub fn blames(self, entrant: &Entrant, usual: Duration, time: Duration) -> bool {
        self.is_known && entrant.is_timed && time > self.time.max(usual).mul_f64(Self::MARGIN)
    }

    /// Whether a test on which an accepted submission takes `time` would have the judge set a far longer limit.
    pub fn is_raised_by(self, time: Duration) -> bool {
        self.multiplier.is_some_and(|times| time.mul_f64(times) > self.time.mul_f64(Self::MARGIN))
    }

    /// How long an accepted submission is let run on a new input.
    pub fn patience(self) -> Duration {
        if self.is_known { (2 * self.time).max(Duration::from_secs(3)) } else { LONGEST_RUN }
    }
}

/// The indices of the rejected submissions that no test is known to fail, after trying for up to `time`.
pub fn survivors(bench: &Bench, limit: Limit, time: Duration, notes: &mut Vec<String>) -> Result<Vec<usize>> {
    let contents = &bench.loaded.package.contents;
    bench.options.progress.begin("running the submissions that must fail", bench.rejected.len());
    let fails = |entrant: &Entrant| {
        let mut order = contents.smallest_first();
        if entrant.expectation == Expectation::TooSlow {
            order.reverse();
        }
        for test in order.into_iter().map(|index| &contents.tests[index]) {
            let input = test.read_input()?;
            let Some(answer) = test.read_answer()? else { continue };
            if !bench.is_pass(&input, &answer, &entrant.run(&input, limit.time)?)? {
                return Ok(true);
            }
        }
        Ok(false)
    };
    let share = time * rayon::current_num_threads() as u32 / bench.rejected.len().max(1) as u32;
    let mut survivors = Vec::new();
    let mut unsettled = Vec::new();
    let entrants: Vec<(usize, &Entrant)> = bench.rejected.iter().enumerate().collect();
    for batch in entrants.chunks(rayon::current_num_threads()) {
        let verdicts: Mutex<HashMap<usize, bool>> = Mutex::default();
        let settle = |&(index, entrant): &(usize, &Entrant)| {
            fails(entrant).map(|fails| _ = lock(&verdicts).insert(index, fails))
        };
        bench.within(share.min(time), || batch.par_iter().try_for_each(settle))?;
        for &(index, entrant) in batch {
            match lock(&verdicts).get(&index) {
                Some(true) => {}
                Some(false) => survivors.push(index),
                None => unsettled.push(&entrant.name[..]),
            }
        }
    }
    if !unsettled.is_empty() {
        let submissions = count(unsettled.len(), "submission");
        notes.push(format!("there was no time to see whether the data fails {submissions}: {}", some_of(&unsettled)));
    }
    Ok(survivors)
}
