//! The built-in problems.

mod entry;
mod lookup;
mod migration;
mod published;
mod random;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};

pub use entry::{ENTRIES, Entry, Limits};
pub use lookup::{at_address, find, unknown};
pub use published::sample_digest;
pub use random::random;

use crate::core::base::text::{Mistake, excerpt};
use crate::core::model::input::Input;
use crate::core::model::problem::{Problem, Validator, reference_line};
use crate::core::solve::{BuiltIn, packed, path};

impl Entry {
    pub fn load(&self) -> Result<Problem> {
        let mut problem = parse(self.file.as_bytes(), Path::new("")).map_err(|mistake| mistake.in_file(self.name))?;
        if self.name == migration::NAME {
            problem.validator = Some(Validator(Arc::new(|input| Ok(migration::objection(input)))));
        }
        Ok(problem)
    }

    /// Its file, which names `reference` as the source of answers if that is given.
    pub fn file_with_references(&self, references: &[PathBuf]) -> String {
        if references.is_empty() {
            return self.file.to_owned();
        }
        let goal = format!("\n[goal]\n{}", reference_line(references));
        match self.file.split_once("\n[goal]\n") {
            Some((before, after)) => format!("{before}{goal}{after}"),
            None => format!("{}{goal}", self.file),
        }
    }
}

/// Every built-in problem.
#[cfg(test)]
pub fn all() -> Result<Vec<Problem>> {
    ENTRIES.iter().map(Entry::load).collect()
}

/// The built-in problem with this name, alias, number or address.
#[cfg(any(test, fuzzing))]
pub fn load(name: &str) -> Result<Problem> {
    entry(name)?.load()
}

/// Terrain with no markers and no guarantees, on which a family shows its own shape.
pub fn bare_terrain() -> Result<Problem> {
    parse(include_bytes!("terrain.toml"), Path::new("")).map_err(|mistake| mistake.in_file("terrain.toml"))
}

/// The built-in problem with this name, alias, number or address.
pub fn entry(name: &str) -> Result<&'static Entry> {
    lookup::find(name).ok_or_else(|| lookup::unknown(name))
}

/// Reads a problem file, and checks its samples' answers where the goal is built in.
pub fn parse(bytes: &[u8], folder: &Path) -> Result<Problem, Mistake> {
    let problem = Problem::from_toml(bytes, folder)?;
    if !problem.is_built_in() {
        return Ok(problem);
    }
    for sample in &problem.samples {
        let refuse = |cause, remedy: &str| Mistake { line: sample.line, column: 1, cause, remedy: remedy.to_owned() };
        let other = other_answer(&problem, &sample.input, &sample.output)
            .map_err(|why| refuse(format!("this sample cannot be solved: {why}"), "or use a smaller one"))?;
        if let Some(answer) = other {
            let [given, answer] =
                [&sample.output, &answer].map(|text| excerpt(&text.trim().replace('\n', " / "), 1, 60));
            let cause = format!("the sample's output is `{given}`, but this goal gives `{answer}`");
            return Err(refuse(cause, "correct the sample, or the moves, symbols or count of the goal"));
        }
    }
    Ok(problem)
}

/// The answer of the built-in goal to `input`, unless `output` is a right one.
pub fn other_answer(problem: &Problem, input: &Input, output: &str) -> Result<Option<String>> {
    let answer = BuiltIn::fast(packed::solve).output(problem, input).map_err(|why| anyhow!("{why}"))?;
    let agrees = match problem.path_rules() {
        Some(rules) => path::objection(&problem.spec, rules, input, &answer, output).is_none(),
        None => answer.split_whitespace().eq(output.split_whitespace()),
    };
    Ok(if agrees { None } else { Some(answer) })
}
