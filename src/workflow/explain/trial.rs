//! How edits do on a few inputs that the program fails and a few that it passes.

use std::collections::HashMap;

use anyhow::Result;
use rayon::prelude::*;

use super::bench::{Bench, Job};
use super::pool::{Example, Pool, is_right};
use crate::host::judge::Judge;

/// An edit is tried on up to so many inputs of each sort.
const FAILING_TRIED: usize = 13;
const PASSING_TRIED: usize = 21;

/// After the counterexample come rounds of so many failing and passing inputs.
const ROUNDS: [(usize, usize); 3] = [(1, 3), (3, 6), (8, 12)];

/// An edit is given up once it has broken so many.
const MOST_BROKEN: usize = 3;

/// So many edits meet the counterexample together, and each job gets so many such batches at a time.
const EDITS_IN_A_BATCH: usize = 16;
const BATCHES_FOR_A_JOB: usize = 3;

/// On each line, so many edits that only change the wrong output to another are tried further.
const PROBED_ON_A_LINE: usize = 5;

/// The inputs that edits are tried on, in their order.
pub struct Sieve<'a> {
    judge: &'a Judge,
    bench: &'a Bench<'a>,
    /// The first is the counterexample, unless that is slow to run and another is not.
    failing: Vec<&'a Example>,
    passing: Vec<&'a Example>,
    /// For each line, how many of its edits have been probed.
    probed: HashMap<usize, usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub failing_tried: usize,
    pub mended: usize,
    /// Those of the failing inputs on which it prints something else, right or not.
    pub changed: usize,
    pub passing_tried: usize,
    pub broken: usize,
}

/// The quick ones of `examples`, or all if there are none. A single slow input would take most of the search's time.
fn quick(examples: &[Example]) -> Vec<&Example> {
    let quick: Vec<&Example> = examples.iter().filter(|example| example.is_quick() || example.is_endless).collect();
    if quick.is_empty() { examples.iter().collect() } else { quick }
}

/// Up to `most` of `examples`, by turns of their answers, so that an edit which only favours one answer is soon found out.
fn varied<'a>(examples: &[&'a Example], most: usize) -> Vec<&'a Example> {
    let mut turns: HashMap<(&str, Option<&str>), usize> = HashMap::new();
    let mut ordered: Vec<(usize, &Example)> = Vec::new();
    // Neighbours in the pool are alike, so they are taken with a stride.
    let stride = (examples.len() / most).max(1);
    for start in 0..stride {
        for &example in examples.iter().skip(start).step_by(stride) {
            let turn = turns.entry((&example.expected, example.output.as_deref())).or_default();
            ordered.push((*turn, example));
            *turn += 1;
        }
    }
    ordered.sort_by_key(|(turn, _)| *turn);
    ordered.into_iter().take(most).map(|(_, example)| example).collect()
}

impl<'a> Sieve<'a> {
    /// Of the inputs of `pool`, as far as `bench` with no edit does the same on them.
    pub fn new(pool: &'a Pool, bench: &'a Bench) -> Result<Self> {
        // A counterexample that is too slow to run again and again gives way to a small input that works too much.
        let skipped = usize::from(!pool.can_repeat_counterexample() && pool.failing.len() > 1);
        let faithful = |examples: Vec<&'a Example>| -> Result<Vec<&'a Example>> {
            let outputs = bench.run(&Vec::from_iter(examples.iter().map(|&example| (None, example))))?;
            let is_alike = |(example, output): &(&Example, Option<String>)| {
                is_right(pool.judge, example, output.as_deref()) == example.passes
            };
            Ok(examples.into_iter().zip(outputs).filter(is_alike).map(|(example, _)| example).collect())
        };
        let (failing, passing) = rayon::join(
            || faithful(varied(&quick(&pool.failing[skipped..]), FAILING_TRIED)),
            || faithful(varied(&quick(&pool.passing), PASSING_TRIED)),
        );
        Ok(Self { judge: pool.judge, bench, failing: failing?, passing: passing?, probed: HashMap::new() })
    }

    /// How many edits should be sifted at a time. A large counterexample is slow to run, and then that is few.
    pub fn helping(&self) -> usize {
        BATCHES_FOR_A_JOB * self.batch() * rayon::current_num_threads()
    }

    fn batch(&self) -> usize {
        if self.failing.first().is_some_and(|first| first.is_quick()) { EDITS_IN_A_BATCH } else { 1 }
    }

    /// The tally of each of the edits with these `numbers`, after its number.
    ///
    /// An edit can make a program do anything, so one whose runs cannot be made is just left out.
    pub fn sift(&mut self, numbers: &[usize]) -> Vec<(usize, Tally)> {
        let first_round = |numbers: &[usize]| self.on_counterexample(numbers).unwrap_or_default();
        let tallies: Vec<(usize, Tally)> = numbers.par_chunks(self.batch()).flat_map_iter(first_round).collect();
        let mut firsts = Vec::new();
        for (number, tally) in tallies {
            let probes = self.probed.entry(self.bench.edit(number).line).or_default();
            let is_probed = tally.mended == 0 && tally.changed > 0 && *probes < PROBED_ON_A_LINE;
            *probes += usize::from(is_probed);
            firsts.push((number, tally, tally.mended > 0 || is_probed));
        }
        let go_on = |(number, tally, goes_on): (usize, Tally, bool)| {
            self.judge.progress().advance();
            Some((number, if goes_on { self.further(number, tally).ok()? } else { tally }))
        };
        firsts.into_par_iter().with_max_len(1).filter_map(go_on).collect()
    }

    fn on_counterexample(&self, numbers: &[usize]) -> Result<Vec<(usize, Tally)>> {
        let Some(&first) = self.failing.first() else { return Ok(Vec::new()) };
        let jobs: Vec<Job> = numbers.iter().map(|&number| (Some(number), first)).collect();
        let tally_of = |output: Option<String>| Tally::default().with(self.judge, first, output.as_deref());
        Ok(numbers.iter().copied().zip(self.bench.run(&jobs)?.into_iter().map(tally_of)).collect())
    }

    /// The `tally` of the edit with this `number`, after the rounds that it deserves.
    fn further(&self, number: usize, mut tally: Tally) -> Result<Tally> {
        let mut failing = self.failing.iter().skip(1);
        let mut passing = self.passing.iter();
        for (round, (of_failing, of_passing)) in (1..).zip(ROUNDS) {
            let examples = passing.by_ref().take(of_passing).chain(failing.by_ref().take(of_failing));
            let jobs: Vec<Job> = examples.map(|&example| (Some(number), example)).collect();
            for ((_, example), output) in jobs.iter().zip(self.bench.run(&jobs)?) {
                tally = tally.with(self.judge, example, output.as_deref());
            }
            let is_useless = tally.mended == 0 && (tally.broken > 0 || round > 1);
            if is_useless || tally.broken >= MOST_BROKEN {
                break;
            }
        }
        Ok(tally)
    }
}

impl Tally {
    /// After an edited program has given this `output` on `example`.
    pub fn with(mut self, judge: &Judge, example: &Example, output: Option<&str>) -> Self {
        let is_right = is_right(judge, example, output);
        if example.passes {
            self.passing_tried += 1;
            self.broken += usize::from(!is_right);
        } else {
            self.failing_tried += 1;
            self.mended += usize::from(is_right);
            self.changed += usize::from(output.is_some() && output != example.output.as_deref());
        }
        self
    }

    pub fn is_flawless(self) -> bool {
        self.mended > 0 && self.mended == self.failing_tried && self.broken == 0
    }
}
