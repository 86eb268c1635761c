//! A solution of the setter's that gives the right answers.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail};

use super::reach::Reach;
use super::setter::{ROOMY_MEMORY, build, build_within, limits};
use crate::core::base::progress::lock;
use crate::core::base::text::{excerpt, tidy_lines};
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::solve::{Solved, Solver};
use crate::host::run::{Limits, Options, Program, Run, Verdict};

/// From this many bytes on, an input's size may be why a reference is slow on it.
const LARGE_INPUT: usize = 1000;

/// How far past half of the problem's limit a reference may run, where the input can be done without.
const EXTRA_TIME_FOR_SMALL: Duration = Duration::from_secs(3);
const EXTRA_TIME_FOR_LARGE: Duration = Duration::from_secs(10);

/// What a reference is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Primary,
    /// It may run out of time, and then has no opinion.
    Slow,
    /// It is a primary one of an inferred problem. It may hang on an illegal input, so its own limit is half of
    /// the problem's, and it gets more only for as long as that helps.
    Witness,
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ReferenceFailed {
    message: String,
    /// Nothing, if it ended cleanly and its output is at fault.
    pub verdict: Option<Verdict>,
}

pub struct Reference {
    pub program: Program,
    role: Role,
    /// Half of the problem's time limit, with no allowance for a language.
    half_limit: Duration,
    /// Whether an input that takes long is given up.
    is_hurried: AtomicBool,
    /// Whether it has run out of its extra time on a small input, and on a large one.
    has_hung_on_small: AtomicBool,
    has_hung_on_large: AtomicBool,
    /// Whether an input beyond its reach is not even tried. What that is depends on the order of the runs.
    keeps_within_reach: AtomicBool,
    reach: Reach,
    /// Its output on each sample that it has solved, as a sample may take it long.
    sample_outputs: Mutex<HashMap<Input, String>>,
}

impl Role {
    fn name(self) -> &'static str {
        if self == Self::Slow { "slow reference" } else { "reference" }
    }
}

impl Reference {
    pub fn new(problem: &Problem, path: &Path, role: Role, options: &Options) -> Result<Self> {
        let usual = limits(problem);
        let half_limit = usual.time / 2;
        let options = &Options { arity: problem.spec.arity(), ..options.clone() };
        let program = match role {
            Role::Witness => {
                let own = Limits::new(half_limit, ROOMY_MEMORY.max(2 * usual.memory), usual.output);
                build_within(own, path, role.name(), options).inspect(Program::prepare_warm)
            }
            Role::Primary | Role::Slow => build(problem, path, role.name(), options),
        };
        Ok(Self {
            program: program?,
            role,
            half_limit,
            is_hurried: (role == Role::Witness).into(),
            has_hung_on_small: false.into(),
            has_hung_on_large: false.into(),
            keeps_within_reach: false.into(),
            reach: Reach::default(),
            sample_outputs: Mutex::default(),
        })
    }

    /// From now on, an input that takes long is given up.
    pub fn hurry(&self) {
        self.is_hurried.store(true, Relaxed);
        self.keep_within_reach();
    }

    /// From now on, it is not run on an input like one that it has run out of time on.
    pub fn keep_within_reach(&self) {
        self.keeps_within_reach.store(true, Relaxed);
    }

    /// A cold run. A hurried one gets extra time, until that has once been in vain on an input of the same kind.
    pub fn run(&self, input: &[u8]) -> Result<Run> {
        if !self.is_hurried.load(Relaxed) {
            return self.program.run(input);
        }
        let (has_hung, extra_time) = if input.len() < LARGE_INPUT {
            (&self.has_hung_on_small, EXTRA_TIME_FOR_SMALL)
        } else {
            (&self.has_hung_on_large, EXTRA_TIME_FOR_LARGE)
        };
        let mut time = self.half_limit + extra_time;
        if has_hung.load(Relaxed) {
            time = time.min(self.program.limits.time);
        }
        let run = self.program.run_for(input, time)?;
        if run.verdict() == Some(Verdict::Tle) {
            has_hung.store(true, Relaxed);
        }
        Ok(run)
    }

    /// Whether `input` is like one on which it has run out of time, so that it is not run.
    pub fn is_too_slow_for(&self, input: &Input) -> bool {
        self.keeps_within_reach.load(Relaxed) && self.reach.is_beyond(input)
    }

    /// Its answer from a warm run on `input`, which is written as `text`, if that ended cleanly.
    pub fn solve_warm(&self, input: &Input, text: &[u8]) -> Option<String> {
        if let Some(output) = lock(&self.sample_outputs).get(input) {
            return Some(output.clone());
        }
        if self.is_too_slow_for(input) {
            return None;
        }
        self.output_warm(text).inspect(|_| self.reach.finished(input))
    }

    /// The same for a `text` of any layout.
    pub fn output_warm(&self, text: &[u8]) -> Option<String> {
        output_of(&self.program.run_warm(text)?, false).ok()
    }

    /// A cold run on an input that is known to be legal. A witness cannot hang on that, so it gets its whole limit.
    fn run_sample(&self, input: &[u8]) -> Result<Run> {
        match self.role {
            Role::Witness => self.program.run_for(input, 2 * self.program.limits.time + EXTRA_TIME_FOR_LARGE),
            Role::Primary | Role::Slow => self.run(input),
        }
    }

    fn failure(&self, text: &str, how: &str, verdict: Option<Verdict>) -> ReferenceFailed {
        let role = self.role.name();
        let name = &self.program.name;
        let input = excerpt(text, 12, 100);
        let how = how.trim_end();
        let message =
            format!("the {role} {name} failed, which is no fault of any solution: {how}\nthe input was:\n{input}");
        ReferenceFailed { message, verdict }
    }
}

impl Solver for Reference {
    fn name(&self) -> &'static str {
        if self.role == Role::Slow { "slow-reference" } else { "reference" }
    }

    fn solve(&self, problem: &Problem, input: &Input) -> Result<Solved> {
        if let Some(output) = lock(&self.sample_outputs).get(input) {
            return Ok(Ok(output.clone()));
        }
        let text = problem.spec.write(input);
        if self.is_too_slow_for(input) {
            bail!(self.failure(&text, "it ran out of time on an input like this", Some(Verdict::Tle)));
        }
        let is_sample = problem.samples.iter().any(|sample| sample.input == *input);
        let run = if is_sample { self.run_sample(text.as_bytes())? } else { self.run(text.as_bytes())? };
        match run.verdict() {
            Some(Verdict::Tle) if self.role == Role::Slow => return Ok(Err("the slow reference ran out of time")),
            Some(Verdict::Tle) => self.reach.ran_out_of_time(input),
            Some(_) => {}
            None => self.reach.finished(input),
        }
        // With one answer for each line of a list, an empty list has an empty output.
        let output = output_of(&run, has_empty_list(problem, input));
        let output = output.map_err(|how| self.failure(&text, &how, run.verdict()))?;
        if is_sample {
            lock(&self.sample_outputs).insert(input.clone(), output.clone());
        }
        Ok(Ok(output))
    }
}

/// The output of a reference's run, or how that failed.
pub fn output_of(run: &Run, may_be_empty: bool) -> Result<String, String> {
    match (&run.fault.clone().or_else(|| run.dead_thread()), str::from_utf8(&run.stdout)) {
        (Some((Verdict::Tle, _)), _) => Err("it ran out of time".to_owned()),
        (Some((_, how)), _) => Err(format!("{how}\n{}", run.complaint())),
        (None, Err(_)) => Err("its output is not UTF-8".to_owned()),
        (None, Ok(output)) if output.trim().is_empty() && !may_be_empty => Err("it printed nothing".to_owned()),
        (None, Ok(output)) => Ok(tidy_lines(output)),
    }
}

fn has_empty_list(problem: &Problem, input: &Input) -> bool {
    (0..problem.spec.lists.len()).any(|list| input.cases.iter().all(|case| problem.spec.items(Some(list), case) == 0))
}
