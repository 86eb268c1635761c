//! The probe that guides a search, which is trusted only if it answers as its program does.

use anyhow::Result;
use rayon::prelude::*;

use super::observer::Patience;
use super::probe::Probe;
use super::pruning::ArrayChecks;
use crate::core::seeds;
use crate::core::testcase::Test;
use crate::host::judge::{Judge, difference};
use crate::host::run::{Program, is_stop};
use crate::search::budget::Effort;

/// How many small seeds a probe must answer rightly, beside the samples.
const TRIAL_SEEDS: usize = 40;

/// The probe of the reference, where there is one to be had and a search to use it. A note says why there is not.
pub fn probe_of_reference(judge: &Judge, effort: Effort, notes: &mut Vec<String>) -> Result<Option<Probe>> {
    let Some(reference) = judge.answers.reference() else { return Ok(None) };
    if effort.is_none() {
        return Ok(None);
    }
    match faithful_probe(judge, reference)? {
        Ok(probe) => Ok(Some(probe)),
        Err(reason) => {
            notes.push(format!("{} has no mutants, and only its answers guide the search: {reason}", reference.name));
            Ok(None)
        }
    }
}

/// The probe of `program`. The inner error says why there is none.
///
/// It is built with checks on its arrays, unless the program itself strays outside one.
pub fn faithful_probe(judge: &Judge, program: &Program) -> Result<Result<Probe, String>> {
    let problem = &judge.problem;
    let unvetted = problem.without_validator();
    let small = (0..TRIAL_SEEDS).filter_map(|number| seeds::small(&unvetted, 0, number));
    let mut inputs = Vec::new();
    for test in Test::samples(problem).chain(small) {
        if problem.vet(&test.input)? {
            inputs.push(problem.spec.write(&test.input).into_bytes());
        }
    }
    for checks in [ArrayChecks::On, ArrayChecks::Off] {
        let probe = match Probe::with_mutants(judge, program, checks) {
            Ok(probe) => probe,
            Err(error) if is_stop(&error) => return Err(error),
            Err(reason) => return Ok(Err(format!("{reason:#}"))),
        };
        let agreements: Vec<bool> =
            inputs.par_iter().map(|input| agree(&probe, program, input)).collect::<Result<_>>()?;
        if !agreements.contains(&false) {
            return Ok(Ok(probe));
        }
    }
    Ok(Err("it gives other answers once its steps are counted".to_owned()))
}

/// Whether `probe` does on `input` what `program` does. A run that is stopped for its steps is no disagreement.
fn agree(probe: &Probe, program: &Program, input: &[u8]) -> Result<bool> {
    let most_steps = probe.cost.steps_in(Patience::Quick.ticks());
    let run_original = || program.run_given(input, ("unused", &[]));
    for probed in probe.run_each_build(input, most_steps)? {
        let agrees = match (probed.output, probed.counts) {
            (Some(output), Some(_)) => difference(output.as_bytes(), &run_original()?.stdout).is_none(),
            (None, Some(counts)) if counts.iter().sum::<u64>() > most_steps => true,
            _ => run_original()?.fault.is_some(),
        };
        if !agrees {
            return Ok(false);
        }
    }
    Ok(true)
}
