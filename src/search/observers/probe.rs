//! A program built again so that it counts its steps, and can switch on any of its mutants.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result};

use super::pruning::{ArrayChecks, Pruning};
use crate::core::base::text::tidy_lines;
use crate::host::instrument::{CONTROL_FILE, END_OF_TURN, Grammar, Mutant, Outline, counts_in, turns_in};
use crate::host::judge::Judge;
use crate::host::run::{Compiled, Limits, Program};
use crate::search::budget::{RunCost, TICKS_IN_A_MILLISECOND};

/// A count of steps ends a run, as that repeats exactly. Time is only a last resort, so a probe gets at least this.
const LEAST_TIME_LIMIT: Duration = Duration::from_secs(10);

/// The turns of one run may take the steps of this many milliseconds together, which keeps it well within its limit.
const MOST_MILLISECONDS_OF_TURNS: u64 = 500;

pub struct Probe {
    /// That of the source.
    pub name: String,
    pub outline: Outline,
    /// The numbers of the mutants that the compiler took.
    pub built: BTreeSet<usize>,
    pub cost: RunCost,
    program: Program,
    /// The same with no mutants in it, which is quicker than with all of them off.
    meter: Option<Program>,
    takes_turns: bool,
}

/// One run of a probe.
pub struct Probed {
    /// Nothing, if it crashed or passed its limit.
    pub output: Option<String>,
    /// With no mutant on, how often it entered each block until it ended or passed its limit.
    pub counts: Option<Vec<u64>>,
    /// With no mutant on, the greatest value of each of its sums.
    pub peaks: Vec<u64>,
}

/// The outline of the source that was `compiled`. The error says why it has none.
pub fn outline_of(compiled: &Compiled) -> Result<Outline> {
    let grammar = compiled.grammar.context("it is not in C, C++, Java or Python")?;
    Outline::new(&compiled.text, grammar).context("it is too long, or nests too deeply")
}

impl Probe {
    /// The probe of `program`, with all of its mutants that build. The error says why there can be none.
    pub fn with_mutants(judge: &Judge, program: &Program, checks: ArrayChecks) -> Result<Self> {
        Self::new(judge, program, |outline| (0..outline.mutants.len()).collect(), checks)
    }

    /// A probe that only counts steps.
    pub fn meter(judge: &Judge, program: &Program) -> Result<Self> {
        Self::new(judge, program, |_| BTreeSet::new(), ArrayChecks::Off)
    }

    fn new(
        judge: &Judge,
        original: &Program,
        mutants: impl Fn(&Outline) -> BTreeSet<usize>,
        checks: ArrayChecks,
    ) -> Result<Self> {
        let compiled = original.compiled.as_ref().context("it is not a source file")?;
        let outline = outline_of(compiled)?;
        let Limits { time, memory, output, .. } = original.limits;
        let limits = Limits::new(time.max(LEAST_TIME_LIMIT), memory, output);
        judge.progress().begin("compiling mutants", 0);
        let build = |wanted: BTreeSet<usize>| {
            let pruning = Pruning {
                schema: &|kept| outline.schema(kept),
                may_break_flow: &|mutant| outline.mutants[mutant].is_of_statement(),
            };
            let (program, built) = pruning.build(compiled, wanted, checks, limits, &judge.options)?;
            program.prepare_warm();
            anyhow::Ok((program, built))
        };
        let wanted = mutants(&outline);
        // In Java, a second program would need a second JVM for each job.
        let needs_meter = !wanted.is_empty() && compiled.grammar != Some(Grammar::Java);
        let build_meter = || if needs_meter { build(BTreeSet::new()).ok().map(|(meter, _)| meter) } else { None };
        let (schema, meter) = rayon::join(|| build(wanted), build_meter);
        let (program, built) = schema?;
        let is_native = matches!(compiled.grammar, Some(Grammar::C | Grammar::Cpp));
        // A turn would find the output file of the one before it.
        let takes_turns = is_native && cfg!(target_os = "linux") && compiled.named_files.is_empty();
        let cost = RunCost::of(original);
        Ok(Self { name: original.name.clone(), outline, built, cost, program, meter, takes_turns })
    }

    pub fn mutants(&self) -> &[Mutant] {
        &self.outline.mutants
    }

    /// Runs it with these `mutants` on, for at most `most_steps`.
    pub fn run(&self, input: &[u8], mutants: &[usize], most_steps: u64) -> Result<Probed> {
        match &self.meter {
            Some(meter) if mutants.is_empty() => self.run_build(meter, input, mutants, most_steps),
            _ => self.run_build(&self.program, input, mutants, most_steps),
        }
    }

    /// A run of each of its builds, with no mutant on.
    pub fn run_each_build(&self, input: &[u8], most_steps: u64) -> Result<Vec<Probed>> {
        self.meter.iter().chain([&self.program]).map(|build| self.run_build(build, input, &[], most_steps)).collect()
    }

    fn run_build(&self, program: &Program, input: &[u8], mutants: &[usize], most_steps: u64) -> Result<Probed> {
        let mut control = most_steps.to_string();
        for mutant in mutants {
            control += &format!(" {mutant}");
        }
        control.push('\n');
        let run = program.run_given(input, (CONTROL_FILE, control.as_bytes()))?;
        let is_clean = run.fault.is_none() && run.dead_thread().is_none();
        let output = if is_clean { Some(tidy_lines(&String::from_utf8_lossy(&run.stdout))) } else { None };
        // The probe prints the count of each block, and then the peak of each sum.
        Ok(match counts_in(&run.stderr) {
            Some(mut counts) if counts.len() >= self.outline.blocks() => {
                let peaks = counts.split_off(self.outline.blocks());
                Probed { output, counts: Some(counts), peaks }
            }
            _ => Probed { output, counts: None, peaks: Vec::new() },
        })
    }

    /// Its output with each of these `sets` of mutants on, as [`Self::run`] gives it. No mutant may be in two sets.
    pub fn outputs(&self, input: &[u8], sets: &[Vec<usize>], most_steps: u64) -> Result<Vec<Option<String>>> {
        let most_turns =
            if self.takes_turns { self.steps_in(MOST_MILLISECONDS_OF_TURNS) / most_steps.max(1) } else { 1 };
        let mut outputs = Vec::new();
        for batch in sets.chunks(most_turns.max(1) as usize) {
            if batch.len() > 1
                && let Some(turns) = self.take_turns(input, batch, most_steps)?
            {
                outputs.extend(turns);
                continue;
            }
            for mutants in batch {
                outputs.push(self.run(input, mutants, most_steps)?.output);
            }
        }
        Ok(outputs)
    }

    /// The outputs of one run with a turn for each of the `sets`. There are none if some turn spoilt that run.
    fn take_turns(&self, input: &[u8], sets: &[Vec<usize>], most_steps: u64) -> Result<Option<Vec<Option<String>>>> {
        let mut words = vec![most_steps.to_string()];
        for mutants in sets {
            words.extend(mutants.iter().map(usize::to_string));
            words.push(END_OF_TURN.to_owned());
        }
        let run = self.program.run_given(input, (CONTROL_FILE, words.join(" ").as_bytes()))?;
        let printed = String::from_utf8_lossy(&run.stdout);
        let turns: Vec<_> = turns_in(&printed).into_iter().map(|output| output.map(tidy_lines)).collect();
        Ok((run.fault.is_none() && turns.len() == sets.len()).then_some(turns))
    }

    /// The steps that it takes on `input`, up to just over `most`.
    pub fn steps(&self, input: &[u8], most: u64) -> Result<Option<u64>> {
        Ok(self.run(input, &[], most)?.counts.map(|counts| counts.iter().sum()))
    }

    /// The steps that take about so many `milliseconds`.
    pub fn steps_in(&self, milliseconds: u64) -> u64 {
        self.cost.steps_in(TICKS_IN_A_MILLISECOND * milliseconds)
    }
}
