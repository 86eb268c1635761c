//! The little tests, on which most of people's real mistakes show.
//!
//! Some are seeds. The others vary a sample or an earlier test, so they walk away from inputs that are
//! known to be legal, and reach what no recipe draws.

use crate::core::base::rng::StableRng;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::mutate::{mutate, rearrange};
use crate::core::seeds;
use crate::core::testcase::{Origin, Test};
use crate::search::corpus::tokens;

/// How many of the latest tests are kept to be varied.
const REMEMBERED: usize = 16;

/// A variation may have this many times the cells and numbers of the largest sample, so that a walk does not grow for ever.
const MOST_GROWTH: usize = 3;
const ALWAYS_LITTLE: usize = 100;

/// How far above their least the lengths of a seed go, and the other integers. Small values make ties and collisions.
const SCALES: [(i64, Option<i64>); 5] = [(3, None), (4, Some(4)), (6, None), (8, Some(9)), (6, Some(40))];

pub struct Little<'a> {
    problem: &'a Problem,
    /// The problem at each of the scales.
    scaled: Vec<Problem>,
    seed: u64,
    rng: StableRng,
    /// How many seeds have been drawn.
    seeds: usize,
    latest: Vec<Input>,
}

impl<'a> Little<'a> {
    pub fn new(problem: &'a Problem, seed: u64) -> Self {
        let spec = &problem.spec;
        let at_scale = |&(lengths, values): &(i64, Option<i64>)| {
            problem.capped(|var| {
                if seeds::is_a_length(spec, var) { Some(lengths) } else { values.filter(|_| !spec.is_side(var)) }
            })
        };
        Self {
            problem,
            scaled: SCALES.iter().map(at_scale).collect(),
            seed,
            rng: StableRng::new(seed, "variations"),
            seeds: 0,
            latest: Vec::new(),
        }
    }

    /// The next seed, if it is legal and defined.
    pub fn seed(&mut self) -> Option<Test> {
        self.seeds += 1;
        let input = seeds::little(&self.scaled[self.seeds % SCALES.len()], self.seed, self.seeds)?.input;
        // Its recipe is of the scaled problem, and would give another input for the real one.
        Some(self.remember(input, Origin::Little))
    }

    /// A variation, if this attempt gives one that is legal and defined.
    pub fn variation(&mut self) -> Option<Test> {
        let input = self.varied()?;
        Some(self.remember(input, Origin::Variation))
    }

    fn remember(&mut self, input: Input, origin: Origin) -> Test {
        if self.latest.len() == REMEMBERED {
            self.latest.remove(0);
        }
        self.latest.push(input.clone());
        Test::new(input, origin)
    }

    fn varied(&mut self) -> Option<Input> {
        let Self { problem, rng, latest, .. } = self;
        let samples = &problem.samples;
        let sample = samples.get(rng.below(samples.len())).map(|sample| &sample.input);
        let earlier = latest.get(rng.below(latest.len()));
        let parent = if rng.flip() { sample.or(earlier) } else { earlier.or(sample) }?;
        let mut child = parent.clone();
        for _ in 0..rng.between(1, 2) {
            child = if rng.flip() { rearrange(problem, &child, rng) } else { mutate(problem, &child, parent, rng) }?;
        }
        let largest_sample = samples.iter().map(|sample| tokens(problem, &sample.input)).max().unwrap_or(0);
        let is_little = tokens(problem, &child) <= ALWAYS_LITTLE.max(MOST_GROWTH * largest_sample);
        if is_little && problem.is_valid_and_defined(&child) { Some(child) } else { None }
    }
}
