//! A program built again so that it counts its steps, and can switch on any of its mutants.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result};

use super::pruning::{ArrayChecks, Pruning};
use crate::core::base::text::tidy_lines;
use crate::host::instrument::{CONTROL_FILE, Mutant, Outline, counts_in};
use crate::host::judge::Judge;
use crate::host::run::{Compiled, Limits, Program};
use crate::search::budget::{RunCost, TICKS_IN_A_MILLISECOND};

/// A count of steps ends a run, as that repeats exactly. Time is only a last resort, so a probe gets at least this.
const LEAST_TIME_LIMIT: Duration = Duration::from_secs(10);

pub struct Probe {
    /// That of the source.
    pub name: String,
    pub outline: Outline,
    /// The numbers of the mutants that the compiler took.
    pub built: BTreeSet<usize>,
    pub cost: RunCost,
    program: Program,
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
        let pruning = Pruning {
            schema: &|kept| outline.schema(kept),
            may_break_flow: &|mutant| outline.mutants[mutant].is_of_statement(),
        };
        let (program, built) = pruning.build(compiled, mutants(&outline), checks, limits, &judge.options)?;
        program.prepare_warm();
        Ok(Self { name: original.name.clone(), outline, built, cost: RunCost::of(original), program })
    }

    pub fn mutants(&self) -> &[Mutant] {
        &self.outline.mutants
    }

    /// Runs it with these `mutants` on, for at most `most_steps`.
    pub fn run(&self, input: &[u8], mutants: &[usize], most_steps: u64) -> Result<Probed> {
        let mut control = most_steps.to_string();
        for mutant in mutants {
            control += &format!(" {mutant}");
        }
        control.push('\n');
        let run = self.program.run_given(input, (CONTROL_FILE, control.as_bytes()))?;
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

    /// The steps that it takes on `input`, up to just over `most`.
    pub fn steps(&self, input: &[u8], most: u64) -> Result<Option<u64>> {
        Ok(self.run(input, &[], most)?.counts.map(|counts| counts.iter().sum()))
    }

    /// The steps that take about so many `milliseconds`.
    pub fn steps_in(&self, milliseconds: u64) -> u64 {
        self.cost.steps_in(TICKS_IN_A_MILLISECOND * milliseconds)
    }
}
