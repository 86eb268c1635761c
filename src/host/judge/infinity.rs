//! Telling a large answer from an "infinity", the constant that a search leaves behind when it finds nothing.
//!
//! An accepted solution prints its infinity only on an input that the statement forbids. But size alone does not show
//! one, as true answers are large too, and those are the answers that catch an overflow. The two differ when the input
//! is shrunk. A true answer falls by degrees. An infinity stays what it is, or vanishes at once.

use std::ops::RangeInclusive;

use anyhow::Result;

use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::shrink::shrink;

/// No usual infinity is less. The least is `99999999` plus a few steps.
const LEAST_INFINITY: f64 = 1e8;

/// An infinity may have had a few steps added to it, so a ratio in this range is no change.
const UNCHANGED: RangeInclusive<f64> = 0.95..=1.05;

/// An answer that falls below this share of what it was has vanished, which an infinity may do too.
const VANISHED: f64 = 0.01;

/// The most smaller inputs that are solved for one answer.
const MOST_RUNS: usize = 300;

/// Whether `output` has a floating-point infinity, as Python and C print one.
pub fn is_spelt_in(output: &str) -> bool {
    output.split_whitespace().any(|token| token.trim_start_matches('-') == "inf")
}

/// The greatest absolute value of an integer in `output`, if that is large enough to be an infinity.
pub fn suspect_in(output: &str) -> Option<f64> {
    let greatest = magnitude(output);
    if greatest >= LEAST_INFINITY { Some(greatest) } else { None }
}

/// The greatest absolute value of an integer in `output`, or 0.
pub fn magnitude(output: &str) -> f64 {
    let numbers = output.split(|c: char| !c.is_ascii_digit() && c != '.');
    let integers = numbers.filter(|number| !number.contains('.'));
    integers.filter_map(|integer| integer.parse().ok()).fold(0.0, f64::max)
}

/// Whether `suspect`, a number in the answer to `input`, changes by degrees as that input is shrunk.
///
/// `solve` gives the answer to an input, or nothing where the reference fails.
pub fn is_computed(
    problem: &Problem,
    input: &Input,
    suspect: f64,
    solve: impl Fn(&Input) -> Result<Option<String>>,
) -> Result<bool> {
    let mut has_changed = Ok(false);
    let mut runs = 0;
    shrink(problem, input.clone(), &[], |smaller| {
        if !problem.is_valid(smaller) {
            return Some(false);
        }
        runs += 1;
        if runs > MOST_RUNS {
            return None;
        }
        let ratio = match solve(smaller) {
            Ok(Some(answer)) => magnitude(&answer) / suspect,
            Ok(None) => return Some(false),
            Err(error) => {
                has_changed = Err(error);
                return None;
            }
        };
        if UNCHANGED.contains(&ratio) {
            return Some(true);
        }
        if ratio < VANISHED {
            return Some(false);
        }
        has_changed = Ok(true);
        None
    });
    has_changed
}
