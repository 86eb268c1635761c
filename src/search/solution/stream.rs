//! The order of tests. A program that starts slowly gets only a few hundred runs, so the most telling come first.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::slice::Iter;
use std::sync::Mutex;

use serde::Serialize;

use super::draws::{Draws, rarity};
use super::pace::{Pace, is_small};
use crate::core::base::progress::lock;
use crate::core::generate::{tiny_inputs, tiny_limit};
use crate::core::model::grid::Symmetry;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::pitfall::{ExtremeCase, PitfallSet};
use crate::core::seeds;
use crate::core::testcase::{Origin, Test};

/// About how many tiny grids are tried if time allows, and how many of them come at the very start.
const TINY_GRIDS: u64 = 2500;
const FIRST_TINY_GRIDS: usize = 6;

/// Where no pitfall is of the real problem, this many little tests come before any large one.
const FIRST_LITTLE: usize = 300;

/// They are one in this many at most of all the tests that are to be run.
const FIRST_LITTLE_SHARE: usize = 3;

/// The first extremes are the largest answer and two that are thin and cheap. They come early.
const FIRST_EXTREMES: usize = 3;

/// The fewest small tests that follow each later extreme. A slow solution can take seconds over one extreme, and
/// would never reach the small tests if all of those came first.
const LEAST_BETWEEN_EXTREMES: usize = 12;

/// Extremes come this many times as often as mixed tests of the largest size, and turned ones this many times less
/// often than the others.
const EXTREMES_FOR_A_LARGE_TEST: usize = 4;
const EXTREMES_FOR_A_TURNED_ONE: usize = 8;

/// How many tests in a row may be repeats, or be passed over, before the varied tests end.
const MOST_PASSED_OVER: usize = 3000;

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
    /// Nothing, where the clock must have no say.
    pace: Option<&'a Pace>,
    /// What the seeds are made for, if the problem's own could be huge.
    modest: Option<Problem>,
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
    pub fn new(pitfall_set: &'a PitfallSet, pace: Option<&'a Pace>) -> Self {
        let (known, known_first) = known(pitfall_set);
        let (upright, turned) = pitfall_set.extremes_by_turn();
        let between_extremes = rarity(&pitfall_set.problem) / EXTREMES_FOR_A_LARGE_TEST;
        Self {
            pitfall_set,
            pace,
            modest: seeds::modest(&pitfall_set.problem),
            known: Mutex::new(known.into_iter()),
            upright: Mutex::new(upright.iter()),
            turned: Mutex::new(turned.iter()),
            seen: Mutex::default(),
            known_first,
            between_extremes: between_extremes.max(LEAST_BETWEEN_EXTREMES),
        }
    }

    /// The `given` tests and then its own, of which so many `cases` at most will be run. The clock changes that order only where
    /// large tests are slow, or recipes are stuck.
    pub fn tests(
        &self,
        given: impl Iterator<Item = Test> + Send,
        seed: u64,
        cases: usize,
    ) -> impl Iterator<Item = Test> + Send {
        let problem = &self.pitfall_set.problem;
        let draws = self.draws();
        let has_room = move || self.pace.is_none_or(Pace::has_room_for_large);
        let has_time_for = move |test: &Test| {
            self.pace.is_none_or(|pace| !pace.is_large(problem, &test.input) || pace.has_room_for_large())
        };
        let mut tiny =
            tiny_inputs(problem, tiny_limit(problem, TINY_GRIDS)).map(|input| Test::new(input, Origin::Tiny));
        let mut first_tiny: Vec<Test> = tiny.by_ref().take(FIRST_TINY_GRIDS).collect();
        first_tiny.retain(|test| problem.is_valid(&test.input));
        let first_extremes = self.drawn(&self.upright, FIRST_EXTREMES, false);
        let turned = self.drawn(&self.turned, usize::MAX, true);

        let first_little = draws.little(seed).take(FIRST_LITTLE.min(cases / FIRST_LITTLE_SHARE));
        let seeds = draws.of_seeds(seed);
        let drawn = interleave(draws.mixed(seed), 1, seeds, || true);
        let varied = interleave(drawn, 1, draws.little(!seed), || true);
        let varied = self.new_ones(varied, has_time_for);
        let small = interleave(varied, 2, tiny, || true);
        let small_and_turned = interleave(small, EXTREMES_FOR_A_TURNED_ONE * self.between_extremes, turned, has_room);
        given
            .chain(first_tiny)
            .chain(deal(&self.known).take(self.known_first))
            .chain(self.new_ones(first_little, has_time_for))
            .chain(first_extremes)
            .chain(deal(&self.known))
            .chain(interleave(small_and_turned, self.between_extremes, self.extremes(), has_room))
    }

    /// The `given` tests, and then small ones alone.
    pub fn small_tests(&self, given: impl Iterator<Item = Test>, seed: u64) -> impl Iterator<Item = Test> {
        let draws = self.draws();
        let drawn = interleave(draws.little(seed), 3, deal(&self.known), || true);
        let is_small = |test: &Test| is_small(&self.pitfall_set.problem, &test.input);
        given.chain(self.new_ones(interleave(drawn, 3, draws.of_seeds(seed), || true), is_small))
    }

    fn draws(&self) -> Draws<'_> {
        Draws { pitfall_set: self.pitfall_set, modest: self.modest.as_ref(), pace: self.pace }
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
        self.drawn(&self.upright, usize::MAX, false)
    }

    /// The tests of the next extremes of `deck`, up to `most` of them. Those stay in it while recipes are stuck.
    fn drawn(&self, deck: &Mutex<Iter<'a, ExtremeCase>>, most: usize, is_turned: bool) -> impl Iterator<Item = Test> {
        let draws = self.draws();
        let next = move || if draws.is_stuck() { None } else { lock(deck).next() };
        std::iter::from_fn(next).take(most).filter_map(move |extreme| {
            let input = draws.attempt(|| extreme.generate(&self.pitfall_set.problem))?;
            Some(Test::of_recipe(input, extreme.seeded.clone(), Origin::Extreme { is_turned }))
        })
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
