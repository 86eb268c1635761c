//! The order of tests. A program that starts slowly gets only a few hundred runs, so the most telling come first.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::slice::Iter;
use std::sync::Mutex;

use serde::Serialize;

use super::little::Little;
use super::pace::{Pace, is_small};
use crate::core::base::progress::lock;
use crate::core::base::rng::StableRng;
use crate::core::generate::{mixed_longest_side, random_recipe, tiny_inputs, tiny_limit};
use crate::core::model::grid::Symmetry;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::mutate::Mutator;
use crate::core::pitfall::{ExtremeCase, PitfallSet};
use crate::core::seeds;
use crate::core::testcase::{Origin, Test};

/// About how many tiny grids are tried if time allows, and how many of them come at the very start.
const TINY_GRIDS: u64 = 2500;
const FIRST_TINY_GRIDS: usize = 6;

/// Where no pitfall is of the real problem, this many little tests come before any large one.
const FIRST_LITTLE: usize = 300;

/// The first extremes are the largest answer and two that are thin and cheap. They come early.
const FIRST_EXTREMES: usize = 3;

/// The fewest small tests that follow each later extreme. A slow solution can take seconds over one extreme, and
/// would never reach the small tests if all of those came first.
const LEAST_BETWEEN_EXTREMES: usize = 12;

/// Extremes come this many times as often as mixed tests of the largest size, and turned ones this many times less
/// often than the others.
const EXTREMES_FOR_A_LARGE_TEST: usize = 4;
const EXTREMES_FOR_A_TURNED_ONE: usize = 8;

/// How many attempts in a row may give no legal input before a part of the stream ends.
const MOST_FAILED_ATTEMPTS: usize = 2000;

/// The same for an inferred problem, whose guesses may be hard to keep. Variations of its samples then take over.
const MOST_FAILED_ATTEMPTS_IF_INFERRED: usize = 60;

/// How many tests in a row may be repeats, or be passed over, before the varied tests end.
const MOST_PASSED_OVER: usize = 3000;

/// One mixed test in this many is a mutation of a counterexample, and as many of the rest are mutations of a recipe.
const MUTATION_SHARE: usize = 4;

/// After so many failed attempts at a mutation of a counterexample, a recipe takes its place.
const MOST_FAILED_MUTATIONS: usize = 10;

/// A recipe is mutated only if it gives up to this many cells.
const MOST_MUTATED_CELLS: usize = 400;

/// The sorts of test that a report counts apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Record,
    Sample,
    /// A small input that defeats a pitfall.
    Known,
    Extreme,
    Tiny,
    Mixed,
    /// What a search found strongest.
    Guided,
    /// From the user's generator.
    Generated,
}

/// The tests of one search. It knows those that it has not yet dealt out.
pub struct Stream<'a> {
    pitfall_set: &'a PitfallSet,
    known: Mutex<std::vec::IntoIter<Test>>,
    upright: Mutex<Iter<'a, ExtremeCase>>,
    turned: Mutex<Iter<'a, ExtremeCase>>,
    /// The hashes of the varied tests so far.
    seen: Mutex<HashSet<u64>>,
    /// How many known inputs come before the first extremes.
    known_first: usize,
    /// How many small tests follow each later extreme.
    between_extremes: usize,
}

/// The tests that a search did not come to.
#[derive(Default, Serialize)]
pub struct Unreached {
    /// By name.
    pub extremes: Vec<String>,
    pub turned_extremes: usize,
    pub known: usize,
}

impl Sort {
    pub fn of(origin: &Origin) -> Self {
        match origin {
            Origin::Record(_) => Self::Record,
            Origin::Sample(_) | Origin::File(_) => Self::Sample,
            Origin::Counterexample { .. } | Origin::Awkward => Self::Known,
            Origin::Extreme { .. } => Self::Extreme,
            Origin::Tiny => Self::Tiny,
            Origin::Search => Self::Guided,
            Origin::Generator(_) => Self::Generated,
            _ => Self::Mixed,
        }
    }
}

/// The largest area for which the stream holds every grid, and the number of such grids.
pub fn tiny_extent(problem: &Problem) -> (usize, usize) {
    if !problem.is_plain_board() {
        return (0, 0);
    }
    let cells = tiny_limit(problem, TINY_GRIDS);
    (cells, tiny_inputs(problem, cells).count())
}

/// The recorded failures and the samples, as far as `problem` allows them. Only the samples of an inferred problem are
/// known to be legal, so there they come first.
pub fn given(problem: &Problem, records: Vec<(PathBuf, Input)>) -> impl Iterator<Item = Test> + Send {
    let records = records.into_iter().map(|(path, input)| Test::new(input, Origin::Record(path)));
    let mut tests: Vec<Test> = records.collect();
    let place = if problem.assumptions.is_some() { 0 } else { tests.len() };
    tests.splice(place..place, Test::samples(problem));
    tests.into_iter().filter(|test| problem.may_be_legal(&test.input))
}

impl<'a> Stream<'a> {
    pub fn new(pitfall_set: &'a PitfallSet) -> Self {
        let (known, known_first) = known(pitfall_set);
        let (upright, turned) = pitfall_set.extremes_by_turn();
        let between_extremes = rarity(&pitfall_set.problem) / EXTREMES_FOR_A_LARGE_TEST;
        Self {
            pitfall_set,
            known: Mutex::new(known.into_iter()),
            upright: Mutex::new(upright.iter()),
            turned: Mutex::new(turned.iter()),
            seen: Mutex::default(),
            known_first,
            between_extremes: between_extremes.max(LEAST_BETWEEN_EXTREMES),
        }
    }

    /// The tests in their order. They depend on the seed alone, unless large ones are slow and must wait for the `pace`.
    pub fn tests(
        &self,
        records: Vec<(PathBuf, Input)>,
        seed: u64,
        pace: Option<&Pace>,
    ) -> impl Iterator<Item = Test> + Send {
        let problem = &self.pitfall_set.problem;
        let has_room = move || pace.is_none_or(Pace::has_room_for_large);
        let mut tiny =
            tiny_inputs(problem, tiny_limit(problem, TINY_GRIDS)).map(|input| Test::new(input, Origin::Tiny));
        let mut first_tiny: Vec<Test> = tiny.by_ref().take(FIRST_TINY_GRIDS).collect();
        first_tiny.retain(|test| problem.is_valid(&test.input));
        let first_extremes = deal(&self.upright).take(FIRST_EXTREMES).filter_map(|extreme| self.make(extreme, false));
        let turned = deal(&self.turned).filter_map(|extreme| self.make(extreme, true));

        let mut little = little(self.pitfall_set, seed);
        let first_little: Vec<Test> = little.by_ref().take(FIRST_LITTLE).collect();
        let drawn = interleave(mixed(self.pitfall_set, seed), 1, of_seeds(problem, seed), || true);
        let varied = interleave(drawn, 1, little, || true);
        let varied = self.new_ones(varied, move |test| is_small(problem, &test.input) || has_room());
        let small = interleave(varied, 2, tiny, || true);
        let small_and_turned = interleave(small, EXTREMES_FOR_A_TURNED_ONE * self.between_extremes, turned, has_room);
        given(problem, records)
            .chain(first_tiny)
            .chain(deal(&self.known).take(self.known_first))
            .chain(self.new_ones(first_little.into_iter(), |_| true))
            .chain(first_extremes)
            .chain(deal(&self.known))
            .chain(interleave(small_and_turned, self.between_extremes, self.extremes(), has_room))
    }

    /// Those of `tests` that are wanted, and that have not been dealt out before.
    fn new_ones(
        &self,
        mut tests: impl Iterator<Item = Test>,
        is_wanted: impl Fn(&Test) -> bool,
    ) -> impl Iterator<Item = Test> {
        let is_new = |test: &Test| {
            let mut hasher = DefaultHasher::new();
            test.input.hash(&mut hasher);
            lock(&self.seen).insert(hasher.finish())
        };
        std::iter::from_fn(move || tests.by_ref().take(MOST_PASSED_OVER).find(|test| is_wanted(test) && is_new(test)))
    }

    /// The extremes that are left, as they are drawn.
    pub fn extremes(&self) -> impl Iterator<Item = Test> + Send {
        deal(&self.upright).filter_map(|extreme| self.make(extreme, false))
    }

    fn make(&self, extreme: &ExtremeCase, is_turned: bool) -> Option<Test> {
        let input = extreme.generate(&self.pitfall_set.problem)?;
        Some(Test::of_recipe(input, extreme.seeded.clone(), Origin::Extreme { is_turned }))
    }

    pub fn unreached(&self) -> Unreached {
        Unreached {
            extremes: lock(&self.upright).clone().map(|extreme| extreme.name.clone()).collect(),
            turned_extremes: lock(&self.turned).len(),
            known: lock(&self.known).len(),
        }
    }
}

/// Takes from `deck` only what is asked for, so that the rest can be counted.
fn deal<I: Iterator>(deck: &Mutex<I>) -> impl Iterator<Item = I::Item> {
    std::iter::from_fn(|| lock(deck).next())
}

/// `run` items of `many`, then one of `few` if that is welcome, and so on until both have ended.
fn interleave<T>(
    many: impl Iterator<Item = T>,
    run: usize,
    few: impl Iterator<Item = T>,
    is_welcome: impl Fn() -> bool,
) -> impl Iterator<Item = T> {
    let mut many = many.fuse();
    let mut few = few.fuse();
    let mut turn = 0;
    std::iter::from_fn(move || {
        turn = (turn + 1) % (run + 1);
        if turn == 0 && is_welcome() { few.next().or_else(|| many.next()) } else { many.next().or_else(|| few.next()) }
    })
}

/// Small inputs that defeat the pitfalls: each in one orientation, then each in the next. The number is that of
/// the first round.
fn known(pitfall_set: &PitfallSet) -> (Vec<Test>, usize) {
    let mut cover = Vec::new();
    for (pitfall, counterexample) in pitfall_set.cover() {
        cover.push((&pitfall.name, pitfall_set.orientations(counterexample)));
    }
    let mut seen = HashSet::new();
    let mut tests = Vec::new();
    for round in 0..Symmetry::ALL.len() {
        for (name, orientations) in &cover {
            if let Some(input) = orientations.get(round)
                && seen.insert(input)
            {
                let origin = Origin::Counterexample { target: (*name).clone(), is_enlarged: false };
                let origin = if pitfall_set.solves_real_problem() { origin } else { Origin::Awkward };
                tests.push(Test::new(input.clone(), origin));
            }
        }
    }
    (tests, cover.len())
}

/// How many small tests are worth one of the largest size: one for each thousand cells, within limits.
fn rarity(problem: &Problem) -> usize {
    let layers = if problem.spec.board().layers().is_some() { problem.largest().rows } else { 1 };
    (problem.largest().area() * layers / 1000).clamp(48, 600)
}

fn most_failed_attempts(problem: &Problem) -> usize {
    if problem.assumptions.is_some() { MOST_FAILED_ATTEMPTS_IF_INFERRED } else { MOST_FAILED_ATTEMPTS }
}

/// The little tests. Where the pitfalls are of the real problem, their counterexamples serve better, and there are none.
fn little(pitfall_set: &PitfallSet, seed: u64) -> impl Iterator<Item = Test> {
    let problem = &pitfall_set.problem;
    let attempts = if pitfall_set.solves_real_problem() { 0 } else { most_failed_attempts(problem) };
    let mut little = Little::new(problem, seed);
    std::iter::from_fn(move || (0..attempts).find_map(|_| little.attempt()))
}

/// The seeds that a search for strong tests starts from. Two in sixteen have the model size, and the rest are small.
fn of_seeds(problem: &Problem, seed: u64) -> impl Iterator<Item = Test> {
    let make = move |number: usize| match number % 16 {
        15 => Test::generate(problem, seeds::sized(problem, seed, number / 16, seeds::model_size(problem))),
        7 => seeds::medium(problem, seed, number / 16),
        _ => seeds::small(problem, seed, number),
    };
    let mut numbers = 0..;
    std::iter::from_fn(move || numbers.by_ref().take(most_failed_attempts(problem)).find_map(make))
}

/// Tests of all families at mixed sizes, and mutations of the inputs that defeat pitfalls.
fn mixed(pitfall_set: &PitfallSet, seed: u64) -> impl Iterator<Item = Test> {
    let problem = &pitfall_set.problem;
    let hardest = pitfall_set.hardest_first();
    let rarity = rarity(problem);
    let mut rng = StableRng::new(seed, "stress");
    let mut attempt = move |index: usize, failures: usize| {
        if index % MUTATION_SHARE == 2 && !hardest.0.is_empty() && failures < MOST_FAILED_MUTATIONS {
            let (pitfall, counterexample) = hardest.draw(&mut rng)?;
            let input = Mutator::Reshape.apply(problem, counterexample, &mut rng)?;
            let origin = Origin::MutatedCounterexample(pitfall_set.pitfalls[pitfall].name.clone());
            return Some(Test::new(input, if pitfall_set.solves_real_problem() { origin } else { Origin::Variation }));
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
        let mut attempts = (0..most_failed_attempts(problem)).filter_map(|failures| attempt(index, failures));
        attempts.find(|test| problem.is_valid_and_defined(&test.input))
    })
}
