//! A reference as a witness of what is legal, where a problem was only inferred from its samples.
//!
//! An accepted solution ends cleanly on every legal input. So where it crashes, trips a sanitizer or prints its
//! "infinity", the input is probably illegal. Where it passes a limit, the limit may be what was guessed wrongly.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::marker::Marker;
use super::panel::Panel;
use super::reference::{Reference, Role, output_of};
use super::unjudged::Unjudged;
use super::{infinity, setter};
use crate::core::base::progress::lock;
use crate::core::infer::Opinion;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::host::run::{Limits, Options, Program, Run, Solution, Verdict};

/// Where a sample's answer is this large, no answer is taken for an infinity.
const LARGE_ANSWER: f64 = 1e5;

/// The inputs that tell layouts apart are small, so a longer run is a hang.
const LONGEST_OPINION: Duration = Duration::from_secs(2);

/// After this long, the likeliest layout is taken, and the others are shown as doubts.
const LONGEST_TRIAL: Duration = Duration::from_secs(20);

pub struct Witness {
    panel: Arc<Panel>,
    has_large_answers: bool,
    /// The only reference, with sanitizers.
    sanitized: Option<Program>,
    /// The numbers that have been found to be infinities.
    infinities: Mutex<Vec<f64>>,
    hangs: AtomicUsize,
    built: Instant,
}

/// The reference at `path` with sanitizers, unless its language has none or they stop it even on a sample.
pub fn sanitized(problem: &Problem, path: &Path, options: &Options) -> Option<Program> {
    let languages = options.config.languages().ok()?;
    if languages.by_extension(path).is_some_and(|language| language.sanitize.is_empty()) {
        return None;
    }
    let checked = Options { language: None, standard: None, sanitize: true, is_hurried: true, ..options.clone() };
    let checked = Options { arity: problem.spec.arity(), ..checked };
    let program = Solution::File(path.to_owned()).build(setter::limits(problem), &checked).ok()?;
    let mut runs = problem.samples.iter().map(|sample| program.run(problem.spec.write(&sample.input).as_bytes()));
    if runs.all(|run| run.is_ok_and(|run| run.fault.is_none())) { Some(program) } else { None }
}

impl Witness {
    pub(super) fn new(problem: &Problem, panel: Arc<Panel>, sanitized: Option<Program>) -> Self {
        let can_sanitize = panel.first().program.compiled.as_ref().is_some_and(|compiled| compiled.can_sanitize);
        Self {
            panel,
            has_large_answers: problem.samples.iter().any(|sample| infinity::magnitude(&sample.output) >= LARGE_ANSWER),
            sanitized: sanitized.filter(|_| can_sanitize),
            infinities: Mutex::default(),
            hangs: AtomicUsize::new(0),
            built: Instant::now(),
        }
    }

    /// The reference at `path`, to be asked about layouts.
    pub fn consult(problem: &Problem, path: &Path, options: &Options) -> Result<Self> {
        let (reference, sanitized) =
            rayon::join(|| Reference::new(problem, path, Role::Witness, options), || sanitized(problem, path, options));
        let marker = Arc::new(Marker { problem: problem.clone(), checker: None });
        Ok(Self::new(problem, Arc::new(Panel::new(vec![reference?], marker)), sanitized))
    }

    /// The references' answer to `input`, if they give one.
    fn solve(&self, input: &Input) -> Result<Option<String>> {
        match self.panel.solve_quickly(input) {
            Ok(solved) => Ok(solved.ok()),
            Err(error) if Unjudged::of(&error).is_some() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Whether `answer`, which the reference gave for `input`, holds an infinity.
    pub(super) fn is_infinite(&self, input: &Input, answer: &str) -> Result<bool> {
        let samples = &self.panel.problem().samples;
        if infinity::is_spelt_in(answer) && !samples.iter().any(|sample| infinity::is_spelt_in(&sample.output)) {
            return Ok(true);
        }
        let Some(suspect) = infinity::suspect_in(answer) else { return Ok(false) };
        if self.has_large_answers {
            return Ok(false);
        }
        if lock(&self.infinities).contains(&suspect) {
            return Ok(true);
        }
        if infinity::is_computed(self.panel.problem(), input, suspect, |smaller| self.solve(smaller))? {
            return Ok(false);
        }
        lock(&self.infinities).push(suspect);
        Ok(true)
    }

    /// Whether some reference ends cleanly on `input`, written as `text`, in a run that `is_modest` for its limits.
    fn any_run(&self, input: &Input, text: &[u8], is_modest: impl Fn(&Run, &Limits) -> bool) -> Result<bool> {
        for member in self.panel.members.iter().filter(|member| !member.is_too_slow_for(input)) {
            let run = member.run(text)?;
            if run.fault.is_none() && is_modest(&run, &member.program.limits) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Why a solution should not be blamed for getting `verdict` on `input`, where the reference gave `answer`.
    pub(super) fn excuse(&self, input: &Input, answer: &str, verdict: Verdict) -> Result<Option<Unjudged>> {
        let problem = self.panel.problem();
        let text = problem.spec.write(input).into_bytes();
        if verdict == Verdict::Tle && !self.any_run(input, &text, |run, limits| run.time <= limits.time)? {
            return Ok(Some(Unjudged::DoubtfulTimeLimit));
        }
        if verdict == Verdict::Mle && !self.any_run(input, &text, |run, _| run.memory <= problem.memory_limit)? {
            return Ok(Some(Unjudged::DoubtfulMemoryLimit));
        }
        if self.is_infinite(input, answer)? {
            return Ok(Some(Unjudged::InfiniteAnswer));
        }
        if self.strays(&text)? {
            return Ok(Some(Unjudged::ReferenceStrays));
        }
        Ok(None)
    }
}

impl Opinion for Witness {
    fn answer(&self, text: &[u8]) -> Result<Option<String>> {
        let output = match self.panel.first().output_warm(text) {
            Some(output) => Some(output),
            None => {
                let run = self.panel.first().program.run_for(text, LONGEST_OPINION)?;
                if run.verdict().is_some_and(|verdict| verdict != Verdict::Re) {
                    self.hangs.fetch_add(1, Relaxed);
                }
                output_of(&run, false).ok()
            }
        };
        Ok(output.filter(|output| self.has_large_answers || infinity::suspect_in(output).is_none()))
    }

    fn hangs(&self) -> usize {
        self.hangs.load(Relaxed)
    }

    fn is_weary(&self) -> bool {
        self.built.elapsed() > LONGEST_TRIAL
    }

    fn strays(&self, input: &[u8]) -> Result<bool> {
        let Some(program) = &self.sanitized else { return Ok(false) };
        Ok(program.run(input)?.verdict() == Some(Verdict::Re))
    }
}
