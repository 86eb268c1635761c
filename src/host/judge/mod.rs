//! Where right answers come from, how they are confirmed, and how a solution is judged against them.

mod answers;
mod checker;
mod compare;
pub mod generator;
mod infinity;
mod marker;
mod panel;
mod probes;
mod reach;
mod rebuild;
pub mod record;
mod reference;
mod results;
mod sample_check;
mod screen;
mod setter;
mod unjudged;
mod validator;
mod vetting;
mod witness;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use answers::{Answers, CrossCheck, NO_SECOND_SOLVER};
pub use compare::{difference, line_difference, looser, summary};
pub use marker::Caveat;
pub use probes::{checker_faults, validator_fault};
pub use reference::ReferenceFailed;
pub use screen::{Care, Screen, Starts};
use unjudged::PastGuessedLimit;
pub use unjudged::Unjudged;
pub use validator::{ValidatorStyle, objection_of, with_validator};
pub use witness::Witness;

use crate::core::base::progress::Progress;
use crate::core::base::text::units::show_duration;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::solve::Engine;
use crate::host::run::{Compiled, Options, Program, Run, Solution, Verdict, remembered};

pub struct Judge {
    pub problem: Arc<Problem>,
    pub answers: Answers,
    /// How the users' solutions are built.
    pub options: Options,
    /// It changes whenever any program of the setter's does. There is none if one of those may read more than its input.
    identity: Option<String>,
}

/// One run of a solution, judged.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// What was wrong.
    pub detail: String,
    /// What a judge might hold against an accepted output.
    pub caveat: Option<Caveat>,
    pub run: Run,
}

impl Judgement {
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.run.stdout).trim_end().to_owned()
    }
}

/// Where no time limit is stated, a longer run could give no verdict, and is stopped.
const LONGEST_WITH_NO_LIMIT: Duration = Duration::from_secs(5);

/// A pass that takes this share of the time that is allowed may fail on a judge whose machine is a little slower.
const NEAR_THE_LIMIT: f64 = 0.75;

/// What to tell if `program` passed on the input `place` in a `time` that is near its limit.
pub fn near_limit_note(program: &Program, time: Duration, place: &str) -> Option<String> {
    if time < program.limits.time.mul_f64(NEAR_THE_LIMIT) {
        return None;
    }
    Some(format!(
        "{} passes near the time limit: it takes {} of {} on {place}. A slower judge may give it TLE",
        program.name,
        show_duration(time),
        show_duration(program.limits.time)
    ))
}

impl Judge {
    /// Builds the problem's own programs, and checks its samples against them.
    pub fn new(mut problem: Problem, engine: Engine, options: Options) -> Result<Self> {
        let validator = validator::build_validator(&mut problem, &options)?;
        let answers = Answers::new(validator::vetted_by(validator.clone(), problem)?, engine, &options)?;
        let programs = answers.programs().chain(validator.as_deref());
        let identity: Option<String> = programs.map(|program| program.identity(&options)).collect();
        // A result from the cache would not name the references that were outvoted on the way to it.
        let identity = identity.filter(|_| answers.references().count() <= 1);
        let names = answers.problem.source.iter().chain(&answers.problem.aliases);
        let options = Options {
            problem_source: Vec::from_iter(names.cloned()).join("\n"),
            arity: answers.problem.spec.arity(),
            ..options
        };
        Ok(Self { problem: answers.problem.clone(), answers, options, identity })
    }

    /// What `work` gives, from the cache if that can be trusted.
    ///
    /// The key covers this build of gridsmith, the problem with its limits, the builds of the setter's programs and of
    /// `solutions`, and `key`, which must hold all else that `work` reads. Nothing is kept if one of those programs may
    /// read more than its input.
    pub fn remembered<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        solutions: &[&Program],
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let solutions: Option<Vec<String>> = solutions.iter().map(|program| program.identity(&self.options)).collect();
        match (&self.identity, solutions) {
            (Some(identity), Some(solutions)) => {
                remembered(&format!("{identity}{:?}{solutions:?}{key}", self.problem), work)
            }
            _ => work(),
        }
    }

    /// Where work reports how far it has come, and learns that it should stop.
    pub fn progress(&self) -> &Progress {
        &self.options.progress
    }

    /// Builds a solution to run under the problem's limits.
    pub fn prepare(&self, solution: &Solution) -> Result<Program> {
        solution.build(setter::limits(&self.problem), &self.options)
    }

    /// Builds `text` in place of the source that was `compiled`, with sanitizers if asked to `sanitize`.
    pub fn prepare_edited(&self, compiled: &Compiled, text: String, sanitize: bool) -> Result<Program> {
        let options =
            Options { sanitize: sanitize || self.options.sanitize, is_hurried: sanitize, ..self.options.clone() };
        compiled.edited(text, setter::limits(&self.problem), &options)
    }

    pub fn prepare_file(&self, path: &Path) -> Result<Program> {
        self.prepare(&Solution::File(path.to_owned()))
    }

    /// The right output for `input`, and how `program` does on it.
    pub fn try_input(&self, program: &Program, input: &Input) -> Result<(String, Judgement)> {
        let expected = self.answers.expected(input)?;
        let judgement = self.run(program, self.problem.spec.write(input).as_bytes(), &expected)?;
        Ok((expected, judgement))
    }

    pub fn run(&self, program: &Program, input: &[u8], expected: &str) -> Result<Judgement> {
        self.assess(self.run_cold(program, input)?, input, expected)
    }

    /// A run that is fit for a verdict. Past a limit that is only guessed, there is an error instead.
    fn run_cold(&self, program: &Program, input: &[u8]) -> Result<Run> {
        let unstated = self.problem.unstated;
        let run = if unstated.time_limit {
            program.run_for(input, program.limits.time.min(LONGEST_WITH_NO_LIMIT))?
        } else {
            program.run_patiently(input)?
        };
        let (how, reason) = match run.fault.clone().or_else(|| run.dead_thread()) {
            Some((Verdict::Tle, how)) if unstated.time_limit => (how, Unjudged::GuessedTimeLimit),
            Some((Verdict::Mle, how)) if unstated.memory_limit => (how, Unjudged::GuessedMemoryLimit),
            _ => return Ok(run),
        };
        bail!(PastGuessedLimit { name: program.name.clone(), how, reason })
    }

    fn assess(&self, run: Run, input: &[u8], expected: &str) -> Result<Judgement> {
        let mut fault = run.fault.clone();
        if fault.is_none()
            && let Some(why) = self.blame(input, expected, &run.stdout)?
        {
            fault = Some(run.dead_thread().unwrap_or((Verdict::Wa, why)));
        }
        let (verdict, detail) = fault.unwrap_or((Verdict::Ac, String::new()));
        let caveat = if verdict == Verdict::Ac { self.caveat(input, expected, &run.stdout) } else { None };
        Ok(Judgement { verdict, detail, caveat, run })
    }

    /// The caveat on `output`, which has passed. Where the reference's lines are not the right ones, only a sample has those.
    fn caveat(&self, input: &[u8], expected: &str, output: &[u8]) -> Option<Caveat> {
        let marker = &self.answers.marker;
        if !self.answers.sample_check.has_other_lines {
            return marker.caveat(expected, output);
        }
        let mut samples = self.problem.samples.iter();
        let sample = samples.find(|sample| self.problem.spec.write(&sample.input).as_bytes() == input)?;
        marker.caveat(&sample.output, output)
    }

    /// Like [`Answers::check`], but a checker that rejects the expected answer as well is itself at fault.
    fn blame(&self, input: &[u8], expected: &str, output: &[u8]) -> Result<Option<String>> {
        let Some(why) = self.answers.check(input, expected, output)? else { return Ok(None) };
        if let Some(why) = self.answers.check(input, expected, expected.as_bytes())? {
            let input = summary(&String::from_utf8_lossy(input));
            bail!(
                "the expected answer to `{input}` is rejected too, which is no fault of the solution: {why}; fix the checker or the reference"
            );
        }
        Ok(Some(why))
    }
}
