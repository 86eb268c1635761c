//! Small inputs that the program fails and passes. They come from warm runs, and are evidence but never a verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;

use super::clock::Timer;
use crate::core::base::rng::StableRng;
use crate::core::base::text::tidy_lines;
use crate::core::model::input::Input;
use crate::core::mutate::{mutate, rearrange};
use crate::core::pitfall::PitfallSet;
use crate::core::testcase::Test;
use crate::host::judge::Judge;
use crate::host::run::{Program, Verdict};
use crate::search::solution::{Failure, Stream};
use crate::search::{Probe, tokens};

/// Inputs are run so many at a time. The pool is full after so many batches, or once it has enough of both sorts.
const BATCH: usize = 10;
const MOST_BATCHES: usize = 45;
const ENOUGH_FAILING: usize = 60;
const ENOUGH_PASSING: usize = 120;

/// An input is small if it has up to so many cells and numbers, or twice as many as the counterexample.
const SMALL: usize = 160;

/// How many draws are made for each input that is wanted.
const DRAWS_FOR_ONE: usize = 12;

/// A run is stopped after the steps of so many milliseconds, or after so many times those of a usual one.
const LEAST_MILLISECONDS: u64 = 60;
const MOST_MILLISECONDS: u64 = 3000;
const TIMES_THE_USUAL: u64 = 8;

/// The longest run of a program whose steps cannot be counted.
const LONGEST_UNCOUNTED: Duration = Duration::from_secs(1);

/// A run is quick up to so many steps, on up to so many bytes.
const QUICK_STEPS: u64 = 100_000;
const QUICK_BYTES: usize = 10_000;

/// The first batches have no neighbours of the counterexample, which may all be slow to run.
const PLAIN_BATCHES: usize = 4;

/// An input, and what the program did on it.
#[derive(Clone)]
pub struct Example {
    pub input: Input,
    pub text: String,
    pub expected: String,
    /// Nothing, if it crashed or did not end.
    pub output: Option<String>,
    pub passes: bool,
    /// How often it entered each block.
    pub counts: Option<Vec<u64>>,
    /// Whether it had to be stopped.
    pub is_endless: bool,
    pub time: Duration,
}

pub struct Pool<'a> {
    pub judge: &'a Judge,
    program: &'a Program,
    /// The program with its steps counted, if that fails as the program does.
    pub meter: Option<Probe>,
    most_steps: u64,
    /// Whether the program's failure is that it works too much.
    is_too_slow: bool,
    /// The first is the counterexample.
    pub failing: Vec<Example>,
    pub passing: Vec<Example>,
    /// How many of the failing ones were drawn afresh, and are no neighbours of another.
    pub drawn_failures: usize,
    seen: HashSet<Input>,
    most_tokens: usize,
    rng: StableRng,
}

impl Example {
    /// Whether many runs on it take no time to speak of.
    pub fn is_quick(&self) -> bool {
        self.steps() <= QUICK_STEPS && self.text.len() <= QUICK_BYTES
    }

    pub fn steps(&self) -> u64 {
        self.counts.iter().flatten().sum()
    }
}

impl<'a> Pool<'a> {
    /// A pool of `failure` alone.
    pub fn new(judge: &'a Judge, program: &'a Program, meter: Option<Probe>, failure: &Failure) -> Result<Self> {
        let input = &failure.test.input;
        let mut pool = Self {
            judge,
            program,
            most_steps: meter.as_ref().map_or(0, |meter| meter.steps_in(MOST_MILLISECONDS)),
            meter,
            is_too_slow: matches!(failure.judgement.verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole),
            failing: Vec::new(),
            passing: Vec::new(),
            drawn_failures: 1,
            seen: HashSet::from([input.clone()]),
            most_tokens: SMALL,
            rng: StableRng::new(0, "pool"),
        };
        let smallest_sample = judge.problem.samples.iter().min_by_key(|sample| tokens(&judge.problem, &sample.input));
        let usual = smallest_sample.map(|sample| pool.run(&sample.input, sample.output.clone())).transpose()?;
        let usual = usual.filter(|usual| !usual.is_endless).map_or(0, |usual| usual.steps());
        let least = pool.meter.as_ref().map_or(0, |meter| meter.steps_in(LEAST_MILLISECONDS));
        if pool.is_too_slow {
            pool.most_steps = least.max(TIMES_THE_USUAL * usual);
        }
        let mut first = pool.run(input, failure.expected.clone())?;
        if first.passes {
            // Its behaviour is undefined, and changes with the build.
            pool.meter = None;
            first = Example { passes: false, ..pool.run(input, failure.expected.clone())? };
        }
        if !first.is_endless {
            pool.most_steps = least.max(TIMES_THE_USUAL * usual).max(2 * first.steps());
            pool.most_tokens = SMALL.max(2 * tokens(&judge.problem, input));
        }
        pool.failing.push(first);
        Ok(pool)
    }

    pub fn counterexample(&self) -> &Example {
        &self.failing[0]
    }

    fn run(&self, input: &Input, expected: String) -> Result<Example> {
        let text = self.judge.problem.spec.write(input);
        let started = Instant::now();
        let (output, counts, is_endless) = match &self.meter {
            Some(meter) => {
                let probed = meter.run(text.as_bytes(), &[], self.most_steps)?;
                let is_endless = probed.counts.iter().flatten().sum::<u64>() > self.most_steps;
                (probed.output, probed.counts, is_endless)
            }
            None => {
                let cold = || self.program.run_for(text.as_bytes(), LONGEST_UNCOUNTED);
                let run = self.program.run_warm(text.as_bytes()).map_or_else(cold, Ok)?;
                let output = tidy_lines(&String::from_utf8_lossy(&run.stdout));
                (run.fault.is_none().then_some(output), None, run.verdict() == Some(Verdict::Tle))
            }
        };
        let time = started.elapsed();
        let example = Example { input: input.clone(), text, expected, output, passes: false, counts, is_endless, time };
        Ok(Example { passes: is_right(self.judge, &example, example.output.as_deref()), ..example })
    }

    /// What the program does on `input`, if that is legal and can be judged.
    pub fn examine(&self, input: &Input) -> Option<Example> {
        let answers = &self.judge.answers;
        if !self.judge.problem.is_valid_and_defined(input) || !answers.passes_own_validator(input).ok()? {
            return None;
        }
        let expected = answers.expected_quickly(input).ok()?;
        let example = self.run(input, expected).ok()?;
        let is_excused = !example.passes && answers.is_infinite(input, &example.expected).unwrap_or(true);
        let is_only_long = example.is_endless && !self.is_too_slow;
        (!is_excused && !is_only_long).then_some(example)
    }

    /// Runs those of `inputs` that are new and small until `timer` is over, and keeps them.
    pub fn add(&mut self, inputs: impl IntoIterator<Item = Input>, timer: Timer) {
        let mut inputs: Vec<Input> = inputs.into_iter().filter(|input| self.is_wanted(input)).collect();
        inputs.retain(|input| self.seen.insert(input.clone()));
        let examples: Vec<Example> =
            inputs.par_iter().filter(|_| !timer.is_over()).filter_map(|input| self.examine(input)).collect();
        for example in examples {
            self.judge.progress().advance();
            if example.passes { &mut self.passing } else { &mut self.failing }.push(example);
        }
    }

    fn is_wanted(&self, input: &Input) -> bool {
        tokens(&self.judge.problem, input) <= self.most_tokens && !self.seen.contains(input)
    }

    /// Up to so many `wanted` new inputs that are near a failing one, and that `suit` the caller.
    pub fn neighbours(&mut self, wanted: usize, suits: impl Fn(&Input) -> bool) -> Vec<Input> {
        let mut found = Vec::new();
        for _ in 0..DRAWS_FOR_ONE * wanted {
            let Self { judge, rng, failing, passing, .. } = self;
            let parent = &rng.pick(failing).input;
            let donor = passing.get(rng.below(passing.len())).map_or(parent, |donor| &donor.input);
            let child = match rng.below(8) {
                0 if parent.cases.len() > 1 => Some(rng.pick(&parent.cases).clone().into()),
                0..3 => rearrange(&judge.problem, parent, rng),
                _ => mutate(&judge.problem, parent, donor, rng),
            };
            found.extend(child.filter(|child| self.is_wanted(child) && suits(child)));
            if found.len() == wanted {
                break;
            }
        }
        found
    }

    /// Adds the samples, and then by turns what `stress` would draw and the neighbours of failures.
    pub fn fill(&mut self, pitfall_set: &PitfallSet, seed: u64, timer: Timer) {
        let problem = &self.judge.problem;
        self.judge.progress().begin("gathering inputs that fail and pass", 0);
        let stream = Stream::new(pitfall_set, None);
        let mut drawn = stream.small_tests(Test::samples(problem), seed).map(|test| test.input);
        for number in 0..MOST_BATCHES {
            let known = self.failing.len();
            self.add(drawn.by_ref().take(BATCH), timer);
            self.drawn_failures += self.failing.len() - known;
            if number >= PLAIN_BATCHES && (self.can_repeat_counterexample() || self.failing.len() > 1) {
                let neighbours = self.neighbours(BATCH, |_| true);
                self.add(neighbours, timer);
            }
            let has_enough = self.failing.len() >= ENOUGH_FAILING && self.passing.len() >= ENOUGH_PASSING;
            if has_enough || timer.is_over() || self.judge.progress().is_interrupted() {
                break;
            }
        }
    }

    /// That cannot be done with one that is large, and on which the program does not end.
    pub fn can_repeat_counterexample(&self) -> bool {
        tokens(&self.judge.problem, &self.counterexample().input) <= self.most_tokens
    }
}

/// Whether `output` is a right answer to the input of an example.
pub fn is_right(judge: &Judge, Example { text, expected, .. }: &Example, output: Option<&str>) -> bool {
    output.is_some_and(|output| matches!(judge.answers.check(text.as_bytes(), expected, output.as_bytes()), Ok(None)))
}
