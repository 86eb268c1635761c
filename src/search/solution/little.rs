//! The little tests, on which most of people's real mistakes show.
//!
//! Every second one is a seed. The others vary a sample or an earlier test, so they walk away from inputs that are
//! known to be legal, and reach what no recipe draws.

use crate::core::base::rng::StableRng;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::mutate::{mutate, rearrange};
use crate::core::seeds;
use crate::core::testcase::{Origin, Test};

/// How many of the latest tests are kept to be varied.
const REMEMBERED: usize = 16;

/// A variation may have this many times the cells of the largest sample, so that a walk does not grow for ever.
const MOST_GROWTH: usize = 3;
const ALWAYS_LITTLE_CELLS: usize = 100;

pub struct Little<'a> {
    problem: &'a Problem,
    seed: u64,
    rng: StableRng,
    attempts: usize,
    latest: Vec<Input>,
}

impl<'a> Little<'a> {
    pub fn new(problem: &'a Problem, seed: u64) -> Self {
        Self { problem, seed, rng: StableRng::new(seed, "variations"), attempts: 0, latest: Vec::new() }
    }

    /// The next test, if this attempt gives one that is legal and defined.
    pub fn attempt(&mut self) -> Option<Test> {
        self.attempts += 1;
        let test = match self.attempts % 2 {
            0 => seeds::little(self.problem, self.seed, self.attempts / 2)?,
            _ => Test::new(self.variation()?, Origin::Variation),
        };
        if self.latest.len() == REMEMBERED {
            self.latest.remove(0);
        }
        self.latest.push(test.input.clone());
        Some(test)
    }

    fn variation(&mut self) -> Option<Input> {
        let Self { problem, rng, latest, .. } = self;
        let samples = &problem.samples;
        let sample = samples.get(rng.below(samples.len())).map(|sample| &sample.input);
        let earlier = latest.get(rng.below(latest.len()));
        let parent = if rng.flip() { sample.or(earlier) } else { earlier.or(sample) }?;
        let mut child = parent.clone();
        for _ in 0..rng.between(1, 2) {
            child = if rng.flip() { rearrange(problem, &child, rng) } else { mutate(problem, &child, parent, rng) }?;
        }
        let largest_sample = samples.iter().map(|sample| sample.input.volume()).max().unwrap_or(0);
        let is_little = child.volume() <= ALWAYS_LITTLE_CELLS.max(MOST_GROWTH * largest_sample);
        if is_little && problem.is_valid_and_defined(&child) { Some(child) } else { None }
    }
}
