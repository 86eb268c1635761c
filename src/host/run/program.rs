//! A program that is ready to run, from any number of threads at once.

use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Result, bail};

use super::cache::Build;
use super::compiled::Compiled;
use super::deadline::Deadline;
use super::function::results_in;
use super::outcome::{Run, TooBusy};
use super::self_contained::is_self_contained;
use super::source::Redirects;
use super::warm::WarmStart;
use super::worker::{Call, Finished, Workers};
use super::{Limits, Options, Verdict};
use crate::core::base::text::units::show_duration;
use crate::host::sys::Load;

/// How many times slower a busy machine can make a program, by sharing its core and its caches.
const SLOWDOWN: u32 = 2;

/// No hitch of the machine, such as a slow first load, adds this much processor time to a run.
const LONGEST_HITCH: Duration = Duration::from_secs(3);

/// The greatest time limit of a warm run. The start that it saves is nothing beside a longer one.
const LONGEST_WARM_LIMIT: Duration = Duration::from_secs(4);

/// The share of the machine that others must use for it to count as busy.
const BUSY: f64 = 0.4;

/// A shell's exit codes for a program that it cannot run or find.
const CANNOT_RUN: i32 = 126;
const NOT_FOUND: i32 = 127;

/// Every run holds this to read. One that must have the machine to itself holds it to write.
static MACHINE: RwLock<()> = RwLock::new(());

pub struct Program {
    pub name: String,
    pub limits: Limits,
    /// What the user should know about how it is run.
    pub notes: Vec<String>,
    /// Nothing for a program that came ready to run.
    pub compiled: Option<Compiled>,
    deadline: Deadline,
    redirects: Redirects,
    cold: Workers,
    pub(super) warm: Option<WarmStart>,
    /// What it needs of the cache.
    pub(super) builds: Vec<Build>,
}

impl Program {
    pub(super) fn new(
        name: String,
        cold: Workers,
        limits: Limits,
        redirects: Redirects,
        notes: Vec<String>,
        options: &Options,
    ) -> Self {
        Self {
            name,
            limits,
            notes,
            compiled: None,
            deadline: options.deadline.clone(),
            redirects,
            cold,
            warm: None,
            builds: Vec::new(),
        }
    }

    /// The standard that it was built by, as in `C++20`.
    pub fn standard(&self) -> Option<String> {
        Some(format!("C++{}", self.compiled.as_ref()?.standard?))
    }

    /// A text that changes whenever what the program does may change. There is none for an executable, or for a source
    /// that may read more than its standard input.
    pub fn identity(&self, options: &Options) -> Option<String> {
        let compiled = self.compiled.as_ref()?;
        if !is_self_contained(compiled.grammar?, &self.builds.first()?.folder) {
            return None;
        }
        // The language also says how the program's mutants are built.
        let languages = options.config.languages().ok()?;
        let language = languages.named(&compiled.language).ok()?;
        Some(format!("{:?}", (&self.name, &compiled.identity, self.limits, language)))
    }

    fn call<'a>(&'a self, input: &'a [u8]) -> Call<'a> {
        let files = self.redirects.inputs.iter().map(|name| (name.as_str(), input)).collect();
        Call { arguments: &[], files, input, output: self.redirects.output.as_deref() }
    }

    pub fn run(&self, input: &[u8]) -> Result<Run> {
        self.run_with(&self.call(input))
    }

    /// A run that may take this much `time`, in place of its limit.
    pub fn run_for(&self, input: &[u8], time: Duration) -> Result<Run> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let limits = Limits::new(time, self.limits.memory, self.limits.output);
        Run::of(&self.name, self.run_cold(&self.call(input), limits)?, limits)
    }

    pub fn run_with(&self, call: &Call) -> Result<Run> {
        self.run_beside_others(call, self.limits)
    }

    pub fn prepare_warm(&self) {
        if let Some(warm) = &self.warm {
            warm.prepare();
        }
    }

    /// A warm run, if it has warm starts and this one ended well within the limits.
    pub fn run_warm(&self, input: &[u8]) -> Option<Run> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let brief = Limits { time: self.limits.time.min(LONGEST_WARM_LIMIT), ..self.limits };
        let limits = self.deadline.shorten(brief).ok()?;
        self.run_warm_with(&self.call(input), limits)
    }

    fn run_warm_with(&self, call: &Call, limits: Limits) -> Option<Run> {
        let run = self.warm.as_ref()?.run(&self.name, call, limits)?;
        Some(Run { stdout: self.output_in(run.stdout), ..run })
    }

    /// The same program, with all that it prints for its output even if it is a function.
    pub fn with_whole_output(mut self) -> Self {
        self.compiled.iter_mut().for_each(|compiled| compiled.entry = None);
        self
    }

    /// What counts of all that it has `printed`. A function's output is its results.
    fn output_in(&self, printed: Vec<u8>) -> Vec<u8> {
        if self.compiled.as_ref().is_some_and(|compiled| compiled.entry.is_some()) {
            results_in(&printed)
        } else {
            printed
        }
    }

    /// A run with one more file in its folder. It is warm where it can be, so its time and memory mean nothing.
    pub fn run_given(&self, input: &[u8], file: (&str, &[u8])) -> Result<Run> {
        self.deadline.check()?;
        let mut call = self.call(input);
        call.files.push(file);
        if let Some(run) = self.run_warm_with(&call, self.limits) {
            return Ok(run);
        }
        self.run_with(&call)
    }

    pub fn stay_cold(&self, reason: &str) {
        if let Some(warm) = &self.warm {
            warm.give_up(reason.to_owned());
        }
    }

    /// Why its warm starts were given up, if they were.
    pub fn cold_note(&self) -> Option<String> {
        let reason = self.warm.as_ref()?.given_up()?;
        Some(format!("{} went on with cold starts, which are slower: {reason}", self.name))
    }

    /// Time is measured with noise, so running out of it counts only if a second run does too, unless no noise could
    /// explain the first. Where the program nearly made it, the second run is alone; and if other work may still be to
    /// blame, the error is [`TooBusy`].
    pub fn run_patiently(&self, input: &[u8]) -> Result<Run> {
        let call = self.call(input);
        let roomy = Limits { time: SLOWDOWN * self.limits.time, ..self.limits };
        let is_close =
            |run: &Run| run.verdict() == Some(Verdict::Tle) && (self.limits.time..=roomy.time).contains(&run.time);
        let first = self.run_beside_others(&call, roomy)?;
        if first.verdict() != Some(Verdict::Tle) && first.time <= self.limits.time {
            return Ok(first);
        }
        if first.verdict() == Some(Verdict::Tle) && is_beyond_noise(first.time, self.limits.time) {
            return Ok(first);
        }
        if !is_close(&first) {
            return self.run_with(&call);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        let load = Load::now();
        let second = self.run_until(&call, roomy)?;
        if is_close(&second) && (load.share_since(second.time) > BUSY || second.waited > second.time / 4) {
            let [time, limit] = [second.time, self.limits.time].map(show_duration);
            let figures = format!("it took {time} of {limit} while other programs slowed it down");
            bail!(TooBusy { name: self.name.clone(), figures, time: second.time, memory: second.memory });
        }
        Ok(second)
    }

    /// Its time on `input`, up to `most`. One that has to be stopped, asleep or not, takes all of that.
    pub fn time_on(&self, input: &[u8], most: Duration) -> Result<Duration> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let limits = Limits { time: most, ..self.limits };
        let run = Run::of(&self.name, self.run_cold(&self.call(input), limits)?, limits)?;
        Ok(if run.verdict() == Some(Verdict::Tle) { most } else { run.time })
    }

    fn run_beside_others(&self, call: &Call, killed_at: Limits) -> Result<Run> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        self.run_until(call, killed_at)
    }

    fn run_cold(&self, call: &Call, limits: Limits) -> Result<Finished> {
        let finished = self.cold.run(call, self.deadline.shorten(limits)?)?;
        self.deadline.check()?;
        Ok(Finished { stdout: self.output_in(finished.stdout), ..finished })
    }

    /// Whatever it is `killed_at`, its own limits give the verdict.
    fn run_until(&self, call: &Call, killed_at: Limits) -> Result<Run> {
        let run = Run::of(&self.name, self.run_cold(call, killed_at)?, self.limits)?;
        if self.compiled.is_none() && matches!(run.code, Some(CANNOT_RUN | NOT_FOUND)) && !run.stderr.is_empty() {
            bail!("{} cannot be run here: {}", self.name, run.complaint());
        }
        Ok(run)
    }
}

/// Whether neither a busy machine nor a hitch could have taken a run within `limit` to this processor `time`.
fn is_beyond_noise(time: Duration, limit: Duration) -> bool {
    time > SLOWDOWN * limit && time > limit + LONGEST_HITCH
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_overrun_needs_no_second_run() {
        let is_beyond = |time, limit| is_beyond_noise(Duration::from_millis(time), Duration::from_millis(limit));
        assert!(is_beyond(44_010, 22_000));
        assert!(!is_beyond(43_000, 22_000), "a busy machine could explain it");
        assert!(!is_beyond(2_010, 1_000), "a hitch could explain it");
    }
}
