//! The setter's own generator: a program that is given arguments and a seed, and prints an input.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::setter::build;
use crate::core::base::text::{Refusal, excerpt, posix_word};
use crate::core::model::input::{Input, Sizes};
use crate::core::model::problem::Problem;
use crate::host::run::{Call, Options, Program};

/// What stands for the seed among the arguments.
const SEED: &str = "{seed}";

/// The seeds that gridsmith chooses are below this, so that they fit any language's `int`.
pub const SEEDS: u64 = 1 << 31;

/// A generator's arguments, before the seed is known.
#[derive(Clone, Debug, Default)]
pub struct Arguments(pub Vec<String>);

impl std::str::FromStr for Arguments {
    type Err = Refusal;

    /// Splits words as a shell does. A word may start with `#`, which is a common cell.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let words = shlex::split(&text.replace('#', "\0"));
        let words = words.ok_or_else(|| Refusal::new("a quote is not closed", "close it"))?;
        Ok(Self(words.iter().map(|word| word.replace('\0', "#")).collect()))
    }
}

impl Arguments {
    /// The seed goes last unless it has a place. There it also seeds testlib, which hashes all the arguments.
    pub fn with_seed(&self, seed: u64) -> Vec<String> {
        let mut words = self.0.clone();
        if !words.iter().any(|word| word.contains(SEED)) {
            words.push(SEED.to_owned());
        }
        words.iter().map(|word| word.replace(SEED, &seed.to_string())).collect()
    }
}

pub struct Generator {
    program: Program,
    /// Its file's name, which is the same on any machine.
    name: String,
}

impl Generator {
    pub fn new(problem: &Problem, path: &Path, options: &Options) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        ensure!(path.exists() || !name.contains(' '), "there is no generator `{name}`; give its arguments as `args`");
        // It is a whole program, even where the solutions are functions.
        let options = Options { arity: None, ..options.clone() };
        Ok(Self { program: build(problem, path, "generator", &options)?, name })
    }

    /// The call, as a shell would be given it.
    pub fn call(&self, arguments: &[String]) -> String {
        [&self.name].into_iter().chain(arguments).map(posix_word).collect::<Vec<_>>().join(" ")
    }

    /// What it prints, which must be a legal input of `problem`. White space is forgiven, as in any file.
    pub fn generate(&self, problem: &Problem, arguments: &[String]) -> Result<Input> {
        let call = self.call(arguments);
        let words = Vec::from_iter(arguments.iter().map(String::as_str));
        let run = self.program.run_with(&Call { arguments: &words, ..Call::default() })?;
        if let Some((_, how)) = &run.fault {
            return Err(anyhow!("`{call}` failed: {how}\n{}", run.complaint()));
        }
        let printed = || excerpt(&String::from_utf8_lossy(&run.stdout), 6, 100);
        let input = problem.read(&run.stdout, Sizes::Bounded, "its output");
        input
            .map_err(|error| anyhow!("{error:#}\nit starts:\n{}", printed().trim_end()))
            .with_context(|| format!("`{call}` prints no legal input"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_goes_in_its_place_or_last() {
        let call = |text: &str| text.parse::<Arguments>().unwrap().with_seed(7);
        assert_eq!(call("10 # 'a b'"), ["10", "#", "a b", "7"]);
        assert_eq!(call("--seed={seed} -n 3"), ["--seed=7", "-n", "3"]);
        assert!("'open".parse::<Arguments>().is_err());
    }
}
