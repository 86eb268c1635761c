//! The submissions of a package, built and ready to run.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use crate::core::base::text::excerpt;
use crate::core::base::text::units::MB;
use crate::core::solve::Engine;
use crate::host::instrument::Grammar;
use crate::host::judge::Judge;
use crate::host::run::{Limits, Options, OutOfTime, Program, Run, Solution, TooBusy, Verdict, is_stop};
use crate::workflow::package::{Expectation, Loaded, Submission, entry_of, options_for};

/// The time of a run for which nothing else says how long it may take.
pub const LONGEST_RUN: Duration = Duration::from_secs(10);

const MOST_OUTPUT: u64 = 256 * MB;

pub struct Entrant {
    /// Its path within the package.
    pub name: String,
    pub expectation: Expectation,
    pub entry: PathBuf,
    pub program: Program,
    /// Whether its time here tells of its time on the judge. That of CPython does not, as Kattis runs PyPy.
    pub is_timed: bool,
}

/// How a run ended.
pub enum Outcome {
    Printed {
        output: String,
        time: Duration,
    },
    Crashed(String),
    /// It was stopped.
    TooSlow,
}

pub struct Bench<'a> {
    pub loaded: &'a Loaded,
    pub options: &'a Options,
    /// There is at least one. Those that can guide a search best are first.
    pub accepted: Vec<Entrant>,
    /// Those that must fail.
    pub rejected: Vec<Entrant>,
    partial: OnceLock<Vec<Entrant>>,
    /// Its only reference is the first of `accepted` that passes the samples.
    pub judge: Judge,
}

impl Entrant {
    fn build(loaded: &Loaded, submission: &Submission, options: &Options) -> Result<Self> {
        let package = &loaded.package;
        let entry = entry_of(package, &submission.path, options)?;
        let options = Options { no_allowance: true, ..options_for(package, &entry, options) };
        let limits = Limits::new(LONGEST_RUN, loaded.problem.memory_limit, MOST_OUTPUT);
        let mut program = Solution::File(entry.clone()).build(limits, &options)?;
        program.name.clone_from(&submission.name);
        let is_timed = options.language.as_deref() != Some("python");
        Ok(Self { name: submission.name.clone(), expectation: submission.expectation, entry, program, is_timed })
    }

    /// A cold run of up to `time`.
    pub fn run(&self, input: &[u8], time: Duration) -> Result<Outcome> {
        match self.program.run_for(input, time) {
            Err(error) if error.is::<TooBusy>() => Ok(Outcome::TooSlow),
            run => Ok(Outcome::of(run?)),
        }
    }

    /// A warm run where there is one. It may guide a search, and gives no verdict.
    pub fn run_quickly(&self, input: &[u8], time: Duration) -> Result<Outcome> {
        self.program.run_warm(input).map_or_else(|| self.run(input, time), |run| Ok(Outcome::of(run)))
    }

    /// The lower this is, the more mutants of it can be tried in a second.
    pub fn rank_as_guide(&self) -> usize {
        match self.program.compiled.as_ref().and_then(|compiled| compiled.grammar) {
            Some(Grammar::C | Grammar::Cpp) => 0,
            Some(Grammar::Java) => 1,
            Some(Grammar::Python) => 2,
            None => 3,
        }
    }
}

impl Outcome {
    fn of(run: Run) -> Self {
        match &run.fault {
            None => Self::Printed { output: String::from_utf8_lossy(&run.stdout).into_owned(), time: run.time },
            Some((Verdict::Tle, _)) => Self::TooSlow,
            Some((_, how)) => Self::Crashed(how.clone()),
        }
    }
}

/// The submissions that `is_wanted` picks, and a note for each of them that cannot be run here.
fn build_all(
    loaded: &Loaded,
    options: &Options,
    is_wanted: fn(Expectation) -> bool,
) -> Result<(Vec<Entrant>, Vec<String>)> {
    let contents = &loaded.package.contents;
    let smallest = contents.smallest_first().first().map(|&index| contents.tests[index].read_input()).transpose()?;
    let build = |submission: &Submission| {
        let entrant = Entrant::build(loaded, submission, options)?;
        // A script in another version of its language shows that only when it is run.
        let run = entrant.program.run(smallest.as_deref().unwrap_or_default())?;
        let is_foreign = ["SyntaxError", "NameError", "ImportError", "ModuleNotFoundError"];
        if is_foreign.iter().any(|error| run.stderr.contains(error)) && run.fault.is_some() {
            return Err(anyhow!("{}", run.stderr.lines().last().unwrap_or_default()));
        }
        Ok(entrant)
    };
    let wanted: Vec<&Submission> = contents.submissions.iter().filter(|one| is_wanted(one.expectation)).collect();
    let built: Vec<Result<Entrant>> = wanted.par_iter().with_max_len(1).map(|submission| build(submission)).collect();
    let mut entrants = Vec::new();
    let mut notes = Vec::new();
    for (submission, entrant) in wanted.iter().zip(built) {
        match entrant {
            Ok(entrant) => entrants.push(entrant),
            Err(error) if is_stop(&error) => return Err(error),
            Err(error) => {
                let why = excerpt(&format!("{error:#}"), 3, 160);
                notes.push(format!("{} cannot be run here, and is left out: {why}", submission.name));
            }
        }
    }
    Ok((entrants, notes))
}

impl<'a> Bench<'a> {
    pub fn new(loaded: &'a Loaded, engine: Engine, options: &'a Options, notes: &mut Vec<String>) -> Result<Self> {
        options.progress.begin("building the submissions", 0);
        let (entrants, left_out) = build_all(loaded, options, |expectation| expectation != Expectation::Partial)?;
        let (mut accepted, rejected): (Vec<_>, Vec<_>) =
            entrants.into_iter().partition(|entrant| entrant.expectation == Expectation::Accepted);
        accepted.sort_by_key(Entrant::rank_as_guide);
        let none = anyhow!("the package has no accepted submission that can be run; add one\n{}", left_out.join("\n"));
        let mut judge = Err(none);
        for entrant in &accepted {
            judge = judge_with(loaded, entrant, engine, options);
            if judge.as_ref().err().is_none_or(is_stop) {
                break;
            }
        }
        notes.extend(left_out);
        Ok(Self { loaded, options, accepted, rejected, partial: OnceLock::new(), judge: judge? })
    }

    /// Has the accepted submission at this index guide the search, if it passes the samples.
    pub fn choose_guide(&mut self, index: usize, engine: Engine) {
        if !self.is_guide(&self.accepted[index])
            && let Ok(judge) = judge_with(self.loaded, &self.accepted[index], engine, self.options)
        {
            self.judge = judge;
        }
    }

    /// All that have a say in an answer: the accepted submissions, and then those that are right but too slow.
    pub fn voters(&self) -> impl Iterator<Item = &Entrant> {
        self.accepted.iter().chain(self.rejected.iter().filter(|entrant| entrant.expectation == Expectation::TooSlow))
    }

    pub fn has_slow_voters(&self) -> bool {
        self.voters().count() > self.accepted.len()
    }

    pub fn is_guide(&self, entrant: &Entrant) -> bool {
        self.judge.problem.programs.references.contains(&entrant.entry)
    }

    /// The submissions that are to pass only some groups. They are built when they are first needed.
    pub fn partial(&self) -> Result<&[Entrant]> {
        if self.partial.get().is_none() {
            let (entrants, _) =
                build_all(self.loaded, self.options, |expectation| expectation == Expectation::Partial)?;
            let _ = self.partial.set(entrants);
        }
        Ok(self.partial.get().map_or(&[], Vec::as_slice))
    }

    /// Whether the checker takes `output` for right, given `answer`. One that fails on them does not.
    pub fn accepts(&self, input: &[u8], answer: &str, output: &str) -> Result<bool> {
        match self.judge.answers.check(input, answer, output.as_bytes()) {
            Err(error) if is_stop(&error) => Err(error),
            checked => Ok(checked.is_ok_and(|objection| objection.is_none())),
        }
    }

    /// Whether `outcome` is a pass on `input`.
    pub fn is_pass(&self, input: &[u8], answer: &str, outcome: &Outcome) -> Result<bool> {
        match outcome {
            Outcome::Printed { output, .. } => Ok(output == answer || self.accepts(input, answer, output)?),
            Outcome::Crashed(_) | Outcome::TooSlow => Ok(false),
        }
    }

    /// Does `work` for up to `time`, and returns what it gave if it ended by then.
    pub fn within<T>(&self, time: Duration, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        match self.options.deadline.within(Some(time), work) {
            Err(error) if error.is::<OutOfTime>() => Ok(None),
            result => result.map(Some),
        }
    }
}

fn judge_with(loaded: &Loaded, guide: &Entrant, engine: Engine, options: &Options) -> Result<Judge> {
    let mut problem = loaded.problem.clone();
    problem.programs.references = vec![guide.entry.clone()];
    // The votes tell of an input that has no answer, so the guide need not vet each one.
    problem.assumptions = None;
    Judge::new(problem, engine, options.clone())
}
