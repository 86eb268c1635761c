//! `gridsmith stress`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail};
use serde_json::{Value, json};

use super::arguments::{JudgeArgs, SolutionArgs};
use super::console::Console;
use super::context::{Context, Status};
use super::stress_report::{StressReport, merged};
use super::watch::watch;
use crate::core::base::text::count;
use crate::core::base::text::units::parse_duration;
use crate::core::pitfall::PitfallSet;
use crate::host::judge::generator::{Arguments, Generator};
use crate::host::judge::record::Mismatch;
use crate::host::judge::{Judge, Starts};
use crate::host::run::{CompileError, Options, Program, Solution, Verdict};
use crate::search::Effort;
use crate::search::solution::{Budget, OnUndefined};
use crate::workflow::samples::Destination;
use crate::workflow::stress::{Counterexample, Report, Schedule, Settings, stress, try_other_builds};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// The most runs that shrinking may take.
const SHRINK_RUNS: usize = 10_000;

pub const ABOUT: &str = "Find, shrink and record an input that a solution fails";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(
    after_help = "Examples:\n  gridsmith stress test/ mine.py --reference accepted.cpp --statement problem.html\n  gridsmith stress mine.cpp --reference accepted.cpp --watch\n  gridsmith stress treasure-island mine.cpp\n  gridsmith stress boj-7576 mine.py --language pypy --time 1m"
)]
pub struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    solution: SolutionArgs,
    /// Take the cases from this program, which is given a seed and prints an input
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    /// The generator's arguments. The seed goes in place of {seed}, or else last
    #[arg(long, value_name = "WORDS", requires = "generator", allow_hyphen_values = true)]
    args: Option<Arguments>,
    /// Stop after this many cases
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    /// Run cases for this long, but for the verdict in progress and the shrinking [default, unless --cases is given: 10s, and then the extremes and a search, within a minute in all]
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// End with a search for strong inputs, this many times as long as usual [default: 1; 0 with --cases, --time or --generator]
    #[arg(long, value_name = "TIMES")]
    effort: Option<Effort>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = parse_duration)]
    shrink_time: Duration,
    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Count inputs that the statement leaves undefined as failures
    #[arg(long)]
    strict: bool,
    /// Start the solution afresh for every case, as a judge does
    #[arg(long)]
    cold: bool,
    /// Add the counterexample to the samples in this folder, zip or file, in their own layout
    #[arg(long, value_name = "PATH")]
    save_to: Option<PathBuf>,
    /// Run again each time that the solution is saved
    #[arg(long, conflicts_with = "cmd")]
    watch: bool,
}

/// A search that has ended, and has not been reported yet.
pub struct Stressed {
    pub judge: Judge,
    pub program: Program,
    pub settings: Settings,
    pub report: Report,
    /// Where `--save-to` has put the failure, or why it could not.
    saved: Option<Result<PathBuf>>,
    is_of_samples: bool,
}

impl Stressed {
    pub fn printed(&self) -> StressReport<'_> {
        let Self { judge, program, settings, report, saved, is_of_samples } = self;
        let saved_in = saved.as_ref().and_then(|saved| saved.as_deref().ok());
        StressReport { judge, program, settings, report, saved_in, is_of_samples: *is_of_samples }
    }

    /// Tries any failure on other builds of the solution, and tells what those show.
    pub fn try_other_builds(&mut self, console: &Console) {
        let Some(failure) = &self.report.failure else { return };
        for note in try_other_builds(&self.judge, &self.program, &self.settings, failure) {
            console.note(&note.to_string());
            self.report.notes.push(note);
        }
    }

    /// A failure is printed even if it cannot be saved or recorded, so those errors come from here.
    pub fn conclude(self) -> Result<Status> {
        self.saved.transpose().context("the failure was not added to the tests of --save-to")?;
        let Some(failure) = self.report.failure else { return Ok(Status::Fine) };
        failure.record.context("the failure was not recorded (--records names another folder)")?;
        Ok(Status::Finding)
    }
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<Status> {
        let console = &context.console;
        let mut stressed = match self.search(context, json!({}))? {
            ControlFlow::Continue(stressed) => stressed,
            ControlFlow::Break(status) => return Ok(status),
        };
        // A person need not wait for the other builds, but the one object of JSON holds all notes.
        if console.json {
            stressed.try_other_builds(console);
            stressed.printed().print(console)?;
        } else {
            stressed.printed().print(console)?;
            stressed.try_other_builds(console);
        }
        stressed.conclude()
    }

    /// Searches for a failure, unless the command ends before that is done. Its JSON then has the `further` keys too.
    pub fn search(&mut self, context: &Context, further: Value) -> Result<ControlFlow<Status, Stressed>> {
        let started = Instant::now();
        let console = &context.console;
        let solution = self.solution.settle(context, &mut self.judge.problem)?;
        let source = if let Solution::File(source) = &solution { Some(source.as_path()) } else { None };
        if let Some(source) = source.filter(|_| self.watch) {
            return watch(context, source).map(ControlFlow::Break);
        }
        let destination = self.save_to.as_deref().map(|path| Destination::new(path, source)).transpose()?;
        context.progress.begin("compiling", 0);
        let options = self.judge.options(context, &[])?;
        let judge = self.load_judge(context, &solution, &options)?;
        let (program, pitfall_set) = rayon::join(|| judge.prepare(&solution), || PitfallSet::new(&judge.problem));
        let program = match program {
            Ok(program) => program,
            Err(error) => {
                return self.report_compile_error(context, &error.downcast()?, further).map(ControlFlow::Break);
            }
        };
        console.notes(&program.notes);
        let settings = self.settings(&judge, &solution, &options, started)?;

        context.winds_up.store(true, Relaxed);
        let report = match stress(&judge, &program, &pitfall_set, &settings) {
            // If the reference solvers disagree, that is no finding about the solution. So the error loses its type.
            Err(error) if error.is::<Mismatch>() => bail!("{error:#}"),
            result => result?,
        };
        for note in &report.notes {
            console.note(&note.to_string());
        }
        if report.failure.is_none() && context.progress.is_interrupted() {
            console.note(&format!("interrupted, with no failure in {}", count(report.cases, "case")));
            return Ok(ControlFlow::Break(Status::Interrupted));
        }

        let saved = match (destination, &report.failure) {
            (Some(destination), Some(Counterexample { shrunk, .. })) => {
                Some(destination.add(&judge.problem.spec.write(&shrunk.test.input), &shrunk.expected))
            }
            _ => None,
        };
        let is_of_samples = self.judge.problem.are_samples();
        Ok(ControlFlow::Continue(Stressed { judge, program, settings, report, saved, is_of_samples }))
    }

    /// Inference takes a while, so the solution is compiled beside it.
    fn load_judge(&self, context: &Context, solution: &Solution, options: &Options) -> Result<Judge> {
        let judge = std::thread::scope(|scope| {
            if self.judge.problem.are_samples() {
                let options = Options { arity: self.judge.problem.arity(), ..options.clone() };
                scope.spawn(move || solution.compile_ahead(&options));
            }
            self.judge.load_quietly(context, &[])
        })?;
        // The samples of an inferred problem can be varied, even where no recipe keeps all its guesses.
        if judge.problem.assumptions.is_none() || judge.problem.samples.is_empty() {
            self.judge.problem.check_satisfiable(&judge.problem)?;
        }
        Ok(judge)
    }

    fn report_compile_error(&self, context: &Context, error: &CompileError, further: Value) -> Result<Status> {
        let notes = [error.to_string()];
        let json = json!({ "verdict": Verdict::Ce, "seed": self.seed, "cases": 0, "failure": null, "notes": notes });
        context.console.report(merged(json, further), || format!("CE: {error}\n"))?;
        Ok(Status::Finding)
    }

    fn settings(&self, judge: &Judge, solution: &Solution, options: &Options, started: Instant) -> Result<Settings> {
        let generator = match &self.generator {
            Some(path) => Some((Generator::new(&judge.problem, path, options)?, self.args.clone().unwrap_or_default())),
            None => None,
        };
        let is_default = self.cases.is_none() && self.time.is_none() && self.generator.is_none();
        // With a number of cases and no time, nothing depends on the clock.
        let time = if self.cases.is_none() { self.time.or(Some(DEFAULT_TIME)) } else { self.time };
        let [problem, flags] = self.judge.words();
        let strict = if self.strict { " --strict" } else { "" };
        Ok(Settings {
            seed: self.seed,
            generator,
            large_samples: self.judge.problem.large_samples(&judge.problem)?,
            search: Budget { cases: self.cases.map_or(usize::MAX, |cases| cases as usize), time },
            is_time_total: self.time.is_some(),
            schedule: if is_default { Schedule::minute_from(started) } else { Schedule::OPEN },
            effort: self.effort.unwrap_or(if is_default { Effort::USUAL } else { Effort::NONE }),
            guided: Budget { cases: usize::MAX, time },
            shrinking: Budget { cases: SHRINK_RUNS, time: Some(self.shrink_time) },
            on_undefined: if self.strict { OnUndefined::Fail } else { OnUndefined::Note },
            starts: if self.cold { Starts::Cold } else { Starts::Warm },
            records: self.judge.records.clone(),
            arguments: format!("{problem} {}{flags}{strict}", solution.arguments()),
        })
    }
}
