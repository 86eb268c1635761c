//! Keeping a share of the time for small tests, where large ones are slow or recipes keep getting stuck.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::core::base::progress::lock;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::search::corpus::tokens;

/// An input with more cells and numbers than this is large.
const MOST_SMALL_TOKENS: usize = 400;

/// Large tests may take this much more time than small ones. Until they do, the clock has no say in the order of tests.
const LEEWAY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Pace(Mutex<Spent>);

#[derive(Default)]
struct Spent {
    on_small: Duration,
    on_large: Duration,
    /// On recipes that gave no input.
    in_vain: Duration,
    /// When each large test that is under way was started.
    under_way: Vec<Instant>,
}

pub fn is_small(problem: &Problem, input: &Input) -> bool {
    tokens(problem, input) <= MOST_SMALL_TOKENS
}

impl Pace {
    /// Does the `work` of one test, and counts its time.
    pub fn time<T>(&self, is_small: bool, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        if !is_small {
            lock(&self.0).under_way.push(started);
        }
        let result = work();
        let mut spent = lock(&self.0);
        if is_small {
            spent.on_small += started.elapsed();
        } else {
            spent.on_large += started.elapsed();
            spent.under_way.retain(|&other| other != started);
        }
        result
    }

    /// What `generate` gives. Once recipes have wasted more time than tests have taken, it is not even tried.
    pub fn draw<T>(&self, generate: impl FnOnce() -> Option<T>) -> Option<T> {
        if self.is_stuck() {
            return None;
        }
        let started = Instant::now();
        let drawn = generate();
        if drawn.is_none() {
            lock(&self.0).in_vain += started.elapsed();
        }
        drawn
    }

    pub fn is_stuck(&self) -> bool {
        let spent = lock(&self.0);
        spent.in_vain > spent.on_small + spent.on_large + LEEWAY
    }

    pub fn has_room_for_large(&self) -> bool {
        let spent = lock(&self.0);
        let under_way: Duration = spent.under_way.iter().map(Instant::elapsed).sum();
        spent.on_large + under_way <= spent.on_small + LEEWAY
    }
}
