//! Many edits of one source, ready to run without a build of their own.
//!
//! C, C++ and Java get one schema that holds them all. Python gets a driver, which is sent the edited texts.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::pool::{Example, Pool};
use crate::core::base::text::tidy_lines;
use crate::host::instrument::repair::{Edit, driver};
use crate::host::instrument::{CONTROL_FILE, Grammar};
use crate::host::run::{Compiled, Limits, Options, Program, results_in};
use crate::search::{ArrayChecks, Pruning, outline_of};

/// An edited program may take so many times the steps of the program itself, and so many more. Each step of a schema
/// passes many switches, so a generous count would spend all the time in endless loops.
const MORE_STEPS: u64 = 4;
const EXTRA_STEPS: u64 = 3000;

/// Where the program had to be stopped, a right one takes less than one part in so many of its steps.
const MUCH_LESS: u64 = 40;

/// The steps that it gets where those of the program itself are not known.
const UNMETERED_STEPS: u64 = 500_000;

/// In Python it may take so many times as long, and this much more. That time includes counting steps, and a fork.
const MORE_TIME: u32 = 2;
const EXTRA_TIME: Duration = Duration::from_millis(5);

/// A driver gets jobs whose times add up to no more than this.
const BATCH_TIME: Duration = Duration::from_millis(1200);

/// A timer or a count of steps ends a run, so the limit of time is only a last resort.
const LAST_RESORT: Duration = Duration::from_secs(10);

/// Beyond this many bytes of input, a schema is worth optimising.
const LARGE_INPUT: usize = 20_000;

/// One run: the number of an edit, or none for the program as it is, and the input.
pub type Job<'a> = (Option<usize>, &'a Example);

pub struct Bench<'a> {
    compiled: &'a Compiled,
    edits: &'a [Edit],
    program: Program,
    runner: Runner,
}

/// An edit that mends an early exit makes the program work as long as it usually does, so each run gets at least that.
enum Runner {
    Schema {
        /// The numbers of the edits that the compiler took.
        built: BTreeSet<usize>,
        usual_steps: u64,
    },
    Driver {
        usual_time: Duration,
    },
}

fn median<T: Ord + Copy + Default>(examples: &[Example], measure: impl Fn(&Example) -> T) -> T {
    let mut values: Vec<T> = examples.iter().map(measure).collect();
    values.sort();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

fn as_output(bytes: &[u8]) -> String {
    tidy_lines(&String::from_utf8_lossy(bytes))
}

impl<'a> Bench<'a> {
    /// The bench for `edits` of the source that was `compiled`, whose program has these `limits`.
    pub fn new(
        pool: &Pool,
        compiled: &'a Compiled,
        limits: Limits,
        edits: &'a [Edit],
        checks: ArrayChecks,
    ) -> Result<Self> {
        let limits = Limits::new(LAST_RESORT, limits.memory, limits.output);
        let is_hurried = pool.counterexample().text.len() < LARGE_INPUT;
        let options = Options { is_hurried, cuts_compilers_short: true, ..pool.judge.options.clone() };
        let (program, runner) = if compiled.grammar == Some(Grammar::Python) {
            let usual_time = median(&pool.passing, |example| example.time);
            let program = compiled.variant(driver::source(&compiled.text), false, limits, &options)?;
            (program.with_whole_output(), Runner::Driver { usual_time })
        } else {
            let outline = outline_of(compiled)?;
            let pruning = Pruning {
                schema: &|kept| outline.schema_of_edits(edits, kept),
                may_break_flow: &|number| edits[number].may_break_flow(),
            };
            let (program, built) = pruning.build(compiled, (0..edits.len()).collect(), checks, limits, &options)?;
            let usual_steps =
                if pool.meter.is_some() { median(&pool.passing, Example::steps) } else { UNMETERED_STEPS };
            (program, Runner::Schema { built, usual_steps })
        };
        program.prepare_warm();
        Ok(Self { compiled, edits, program, runner })
    }

    pub fn edit(&self, number: usize) -> &Edit {
        &self.edits[number]
    }

    /// The numbers of the edits that it can run.
    pub fn numbers(&self) -> Vec<usize> {
        match &self.runner {
            Runner::Schema { built, .. } => built.iter().copied().collect(),
            Runner::Driver { .. } => (0..self.edits.len()).collect(),
        }
    }

    /// The output of each of `jobs`. There is none after a crash or too much work.
    pub fn run(&self, jobs: &[Job]) -> Result<Vec<Option<String>>> {
        match self.runner {
            Runner::Schema { usual_steps, .. } => jobs.iter().map(|&job| self.run_schema(job, usual_steps)).collect(),
            Runner::Driver { usual_time } => {
                let mut outputs = Vec::new();
                while outputs.len() < jobs.len() {
                    outputs.extend(self.run_driver(&jobs[outputs.len()..], usual_time)?);
                }
                Ok(outputs)
            }
        }
    }

    fn run_schema(&self, (number, example): Job, usual_steps: u64) -> Result<Option<String>> {
        let own_steps = if example.is_endless { example.steps() / MUCH_LESS } else { example.steps() };
        let steps = MORE_STEPS * own_steps.max(usual_steps) + EXTRA_STEPS;
        let control = format!("{steps} {}\n", number.map_or(String::new(), |number| number.to_string()));
        let run = self.program.run_given(example.text.as_bytes(), (CONTROL_FILE, control.as_bytes()))?;
        let is_clean = run.fault.is_none() && run.dead_thread().is_none();
        Ok(is_clean.then(|| as_output(&run.stdout)))
    }

    /// The outputs of at least the first of `jobs`.
    fn run_driver(&self, jobs: &[Job], usual_time: Duration) -> Result<Vec<Option<String>>> {
        let source = &self.compiled.text;
        let (mut control, mut total, mut sent) = (String::new(), Duration::ZERO, 0);
        for &(number, example) in jobs {
            let own_time = if example.is_endless { example.time / MORE_TIME } else { example.time };
            let time = MORE_TIME * own_time.max(usual_time) + EXTRA_TIME;
            let edited = number.map_or_else(|| source.clone(), |number| self.edits[number].apply(source));
            let script = self.compiled.entry.as_ref().map(|entry| entry.as_script(&edited)).unwrap_or(edited);
            control += &driver::job(&script, &example.text, time);
            (total, sent) = (total + time, sent + 1);
            // A file that stands for standard input is written once for each process.
            if total > BATCH_TIME || !self.compiled.named_files.is_empty() {
                break;
            }
        }
        let input = if self.compiled.named_files.is_empty() { "" } else { &jobs[0].1.text };
        let run = self.program.run_given(input.as_bytes(), (CONTROL_FILE, control.as_bytes()))?;
        let output_in =
            |printed: Vec<u8>| as_output(&if self.compiled.entry.is_some() { results_in(&printed) } else { printed });
        let mut outputs: Vec<Option<String>> =
            driver::outputs(&run.stdout).into_iter().map(|printed| printed.map(output_in)).collect();
        // The job after the last finished one has ended the process.
        outputs.push(None);
        outputs.truncate(sent);
        Ok(outputs)
    }
}
