//! The endless lanes of a stream: little tests, the seeds of a search, and a mixture of all families and sizes.

use super::little::Little;
use super::pace::Pace;
use crate::core::base::rng::StableRng;
use crate::core::generate::{mixed_longest_side, random_recipe};
use crate::core::model::problem::Problem;
use crate::core::mutate::Mutator;
use crate::core::pitfall::PitfallSet;
use crate::core::seeds;
use crate::core::testcase::{Origin, Test};

/// How many attempts in a row may give no legal input before a lane ends.
const MOST_FAILED_ATTEMPTS: usize = 2000;

/// The same for an inferred problem, whose guesses may be hard to keep. Variations of its samples then take over.
const MOST_FAILED_ATTEMPTS_IF_INFERRED: usize = 100;

/// One mixed test in this many is a mutation of a counterexample, and as many of the rest are mutations of a recipe.
const MUTATION_SHARE: usize = 4;

/// After so many failed attempts at a mutation of a counterexample, a recipe takes its place.
const MOST_FAILED_MUTATIONS: usize = 10;

/// A recipe is mutated only if it gives up to this many cells.
const MOST_MUTATED_CELLS: usize = 400;

#[derive(Clone, Copy)]
pub struct Draws<'a> {
    pub pitfall_set: &'a PitfallSet,
    /// What the seeds are made for, if the problem's own could be huge.
    pub modest: Option<&'a Problem>,
    pub pace: Option<&'a Pace>,
}

/// How many small tests are worth one of the largest size: one for each thousand cells, within limits.
pub fn rarity(problem: &Problem) -> usize {
    let layers = if problem.spec.board().layers().is_some() { problem.largest().rows } else { 1 };
    (problem.largest().area() * layers / 1000).clamp(48, 600)
}

impl Draws<'_> {
    fn is_inferred(self) -> bool {
        self.pitfall_set.problem.assumptions.is_some()
    }

    fn most_failed_attempts(self) -> usize {
        if self.is_inferred() { MOST_FAILED_ATTEMPTS_IF_INFERRED } else { MOST_FAILED_ATTEMPTS }
    }

    pub fn is_stuck(self) -> bool {
        self.is_inferred() && self.pace.is_some_and(Pace::is_stuck)
    }

    /// What `generate` gives, unless the guesses of an inferred problem have kept recipes stuck for too long.
    pub fn attempt<T>(self, generate: impl FnOnce() -> Option<T>) -> Option<T> {
        match self.pace.filter(|_| self.is_inferred()) {
            Some(pace) => pace.draw(generate),
            None => generate(),
        }
    }

    /// The little tests. Where the pitfalls are of the real problem, their counterexamples serve better, and there are none.
    pub fn little(self, seed: u64) -> impl Iterator<Item = Test> {
        let is_wanted = !self.pitfall_set.solves_real_problem();
        let mut little = is_wanted.then(|| Little::new(&self.pitfall_set.problem, seed));
        let mut turns = 0..;
        std::iter::from_fn(move || {
            let little = little.as_mut()?;
            let attempt =
                |turn: usize| if turn.is_multiple_of(2) { little.variation() } else { self.attempt(|| little.seed()) };
            turns.by_ref().take(self.most_failed_attempts()).find_map(attempt)
        })
    }

    /// The seeds that a search for strong tests starts from. Two in sixteen have the model size, and the rest are small.
    pub fn of_seeds(self, seed: u64) -> impl Iterator<Item = Test> {
        let problem = self.modest.unwrap_or(&self.pitfall_set.problem);
        let make = move |number: usize| match number % 16 {
            15 => Test::generate(problem, seeds::sized(problem, seed, number / 16, seeds::model_size(problem))),
            7 => seeds::medium(problem, seed, number / 16),
            _ => seeds::small(problem, seed, number),
        };
        let mut numbers = 0..;
        let next =
            move || numbers.by_ref().take(self.most_failed_attempts()).find_map(|number| self.attempt(|| make(number)));
        // The arguments of `gen` for a seed of the modest problem would give another input.
        std::iter::from_fn(next)
            .map(move |test| if self.modest.is_some() { Test::new(test.input, Origin::Family) } else { test })
    }

    /// Tests of all families at mixed sizes, and mutations of the inputs that defeat pitfalls.
    pub fn mixed(self, seed: u64) -> impl Iterator<Item = Test> {
        let pitfall_set = self.pitfall_set;
        let problem = &pitfall_set.problem;
        let hardest = pitfall_set.hardest_first();
        let rarity = rarity(problem);
        let mut rng = StableRng::new(seed, "stress");
        let mut make = move |index: usize, failures: usize| {
            if index % MUTATION_SHARE == 2 && !hardest.0.is_empty() && failures < MOST_FAILED_MUTATIONS {
                let (pitfall, counterexample) = hardest.draw(&mut rng)?;
                let input = Mutator::Reshape.apply(problem, counterexample, &mut rng)?;
                let origin = Origin::MutatedCounterexample(pitfall_set.pitfalls[pitfall].name.clone());
                return Some(Test::new(
                    input,
                    if pitfall_set.solves_real_problem() { origin } else { Origin::Variation },
                ));
            }
            // The constraints may allow no small input, so each failure lets the next attempt be larger.
            let seeded = random_recipe(problem, mixed_longest_side(index, rarity).saturating_add(failures), &mut rng);
            let input = seeded.generate(problem).ok()?;
            if rng.below(MUTATION_SHARE) == 0 && input.volume() <= MOST_MUTATED_CELLS {
                let input = Mutator::Reshape.apply(problem, &input, &mut rng)?;
                return Some(Test::new(input, Origin::MutatedRecipe(seeded.to_string())));
            }
            Some(Test::of_recipe(input, seeded, Origin::Family))
        };
        (0..).map_while(move |index| {
            let mut attempts =
                (0..self.most_failed_attempts()).filter_map(|failures| self.attempt(|| make(index, failures)));
            attempts.find(|test| problem.is_valid_and_defined(&test.input))
        })
    }
}
