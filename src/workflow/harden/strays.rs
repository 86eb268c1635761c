//! Whether an accepted submission leaves its arrays on an input.
//!
//! A validator may lack a promise, such as that no arrow leads off the board. On an input that breaks it, submissions
//! read outside their arrays, and may still agree by luck. Such an input must blame no one, and must not become a test.

use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::bench::{Bench, Entrant};
use super::data::Seen;
use crate::host::run::{Options, Program, Solution, is_stop};

/// How many submissions are built with sanitizers, and on how many of the jury's tests each is tried first.
const MOST_BUILT: usize = 2;
const TRIAL_TESTS: usize = 10;

/// A sanitized run that takes longer shows nothing.
const LONGEST_RUN: Duration = Duration::from_secs(1);

/// What a sanitizer's report on an index or an address has in it. Hashes overflow on purpose, so those do not count.
const OF_MEMORY: [&str; 4] = ["AddressSanitizer", "out of bounds", "Assertion '", "address"];

/// The sanitized builds, each with its index among the accepted submissions.
#[derive(Default)]
pub struct Sanitized(Vec<(usize, Program)>);

fn strays(program: &Program, input: &[u8]) -> Result<bool> {
    match program.run_for(input, LONGEST_RUN) {
        Err(error) if is_stop(&error) => Err(error),
        Err(_) => Ok(false),
        Ok(run) => {
            Ok(run.sanitizer_report().is_some_and(|report| OF_MEMORY.iter().any(|words| report.contains(words))))
        }
    }
}

impl Sanitized {
    /// Builds the first few that can be, and keeps those that never stray on the jury's own tests.
    pub fn new(bench: &Bench, seen: &[Seen]) -> Result<Self> {
        let spec = &bench.loaded.problem.spec;
        let inputs: Vec<_> = seen.iter().flat_map(|seen| &seen.input).collect();
        let trial: Vec<String> =
            inputs.iter().step_by(inputs.len().div_ceil(TRIAL_TESTS).max(1)).map(|input| spec.write(input)).collect();
        let can_sanitize =
            |entrant: &Entrant| entrant.program.compiled.as_ref().is_some_and(|source| source.can_sanitize);
        let chosen: Vec<(usize, &Entrant)> =
            bench.accepted.iter().enumerate().filter(|(_, entrant)| can_sanitize(entrant)).take(MOST_BUILT).collect();
        let options = Options { sanitize: true, is_hurried: true, ..bench.options.clone() };
        let build = |&(index, entrant): &(usize, &Entrant)| {
            let Ok(program) = Solution::File(entrant.entry.clone()).build(entrant.program.limits, &options) else {
                return Ok(None);
            };
            for input in &trial {
                if strays(&program, input.as_bytes())? {
                    return Ok(None);
                }
            }
            Ok(Some((index, program)))
        };
        chosen.par_iter().filter_map(|chosen| build(chosen).transpose()).collect::<Result<_>>().map(Self)
    }

    /// The index of one of `supporters` that strays on `input`, if there is one.
    pub fn straying(&self, supporters: &[usize], input: &[u8]) -> Result<Option<usize>> {
        for (index, program) in self.0.iter().filter(|(index, _)| supporters.contains(index)) {
            if strays(program, input)? {
                return Ok(Some(*index));
            }
        }
        Ok(None)
    }
}
