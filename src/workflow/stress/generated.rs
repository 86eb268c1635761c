//! A campaign whose tests come from the user's own generator.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow};

use super::note::Note;
use crate::core::base::progress::Interrupted;
use crate::core::base::text::sha256;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::testcase::{Origin, Test};
use crate::host::judge::generator::{Arguments, Generator, SEEDS};
use crate::search::solution::{Budget, Campaign, given};

/// How far apart the generator's seeds are for one seed of `stress` and the next.
const STRIDE: u64 = 1_000_003;

/// A generator that repeats itself this many times in a row has nothing new.
const MOST_REPEATS: usize = 50;

/// Runs the records, the samples, and then what the generator prints for one seed after another.
pub fn run(
    campaign: &mut Campaign,
    problem: &Problem,
    (generator, arguments): &(Generator, Arguments),
    records: Vec<(PathBuf, Input)>,
    seed: u64,
    budget: Budget,
) -> Result<Option<Note>> {
    let seed = seed.wrapping_mul(STRIDE) % SEEDS;
    let mut outputs = Outputs { problem, generator, arguments, seed, seen: HashSet::new(), end: None };
    campaign.run(given(problem, records).chain(&mut outputs), budget)?;
    match outputs.end {
        None => Ok(None),
        Some(End::NothingNew) => Ok(Some(Note::GeneratorRepeats(MOST_REPEATS))),
        Some(End::Failed(error)) if campaign.has_failed() || error.is::<Interrupted>() => Ok(None),
        Some(End::Failed(error)) if problem.assumptions.is_some() => {
            Err(anyhow!("{error:#}\nThe bounds are guessed from the samples; pass --statement or --constraints."))
        }
        Some(End::Failed(error)) => Err(error),
    }
}

/// The different inputs that a generator prints.
struct Outputs<'a> {
    problem: &'a Problem,
    generator: &'a Generator,
    arguments: &'a Arguments,
    /// The last one that was used.
    seed: u64,
    /// The hash of each input.
    seen: HashSet<String>,
    end: Option<End>,
}

/// Why a generator gives no more.
enum End {
    NothingNew,
    Failed(Error),
}

impl Iterator for Outputs<'_> {
    type Item = Test;

    fn next(&mut self) -> Option<Test> {
        if self.end.is_some() {
            return None;
        }
        for _ in 0..MOST_REPEATS {
            self.seed = (self.seed + 1) % SEEDS;
            let words = self.arguments.with_seed(self.seed);
            let input = match self.generator.generate(self.problem, &words) {
                Ok(input) => input,
                Err(error) => {
                    self.end = Some(End::Failed(error));
                    return None;
                }
            };
            if self.seen.insert(sha256(self.problem.spec.write(&input))) {
                return Some(Test::new(input, Origin::Generator(self.generator.call(&words))));
            }
        }
        self.end = Some(End::NothingNew);
        None
    }
}
