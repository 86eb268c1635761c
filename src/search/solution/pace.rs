//! Keeping a share of the time for small tests, where large ones are slow or recipes keep getting stuck.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::core::base::progress::lock;
use crate::core::model::input::{Input, Use};
use crate::core::model::problem::Problem;
use crate::search::corpus::tokens;

/// An input with more cells and numbers than this is large.
const MOST_SMALL_TOKENS: usize = 400;

/// Large tests may take this much more time than small ones. Until they do, the clock has no say in the order of tests.
const LEEWAY: Duration = Duration::from_secs(1);

/// A small input that takes longer than this probably has a number that is the size of something.
const SLOW_FOR_A_SMALL_TEST: Duration = Duration::from_secs(1);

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
    /// Whether a small input with a large number has been slow.
    numbers_take_time: bool,
}

pub fn is_small(problem: &Problem, input: &Input) -> bool {
    tokens(problem, input) <= MOST_SMALL_TOKENS
}

/// Whether `input` has a single integer that, as the side of a square, would give it too many cells to be small.
fn has_a_large_number(problem: &Problem, input: &Input) -> bool {
    let longest_side = MOST_SMALL_TOKENS.isqrt() as i64;
    let mut scalars = problem.spec.vars().filter(|&var| problem.spec.usage(var) == Use::Scalar);
    scalars.any(|var| input.cases.iter().any(|case| case.get(var, 0) > longest_side))
}

impl Pace {
    /// Whether `input` has the time of the large tests to share. It may be short, and still make a program do much.
    pub fn is_large(&self, problem: &Problem, input: &Input) -> bool {
        !is_small(problem, input) || (lock(&self.0).numbers_take_time && has_a_large_number(problem, input))
    }

    /// Does the `work` of the test of `input`, and counts its time.
    pub fn time<T>(&self, problem: &Problem, input: &Input, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let is_large = self.is_large(problem, input);
        if is_large {
            lock(&self.0).under_way.push(started);
        }
        let result = work();
        self.count(problem, input, is_large, started);
        result
    }

    /// Counts the time of a test that was `started` then, and has just ended.
    fn count(&self, problem: &Problem, input: &Input, was_large: bool, started: Instant) {
        let time = started.elapsed();
        let is_slow_by_numbers = !was_large && time > SLOW_FOR_A_SMALL_TEST && has_a_large_number(problem, input);
        let mut spent = lock(&self.0);
        spent.numbers_take_time |= is_slow_by_numbers;
        if was_large || is_slow_by_numbers {
            spent.on_large += time;
            spent.under_way.retain(|&other| other != started);
        } else {
            spent.on_small += time;
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::testing::described;

    #[test]
    fn a_large_number_makes_a_large_test_once_one_has_been_slow() {
        let problem = described("N", "1 <= N <= 2000", "[goal]\nkind = 'external'").unwrap();
        let [little, great] = [b"3\n".as_slice(), b"2000\n"].map(|text| problem.spec.read(text).unwrap());
        let long_ago = Instant::now() - 3 * SLOW_FOR_A_SMALL_TEST;
        let pace = Pace::default();
        pace.count(&problem, &great, false, Instant::now());
        assert!(!pace.is_large(&problem, &great));

        pace.count(&problem, &great, false, long_ago);
        assert!(pace.is_large(&problem, &great) && !pace.is_large(&problem, &little));
        assert!(!pace.has_room_for_large());
    }
}
