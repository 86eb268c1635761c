//! Checking the programs that give the answers on the problem's samples.

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;

use super::compare::summary;
use super::marker::{Caveat, Marker};
use super::reference::Reference;
use super::results;
use crate::core::model::problem::{Comparison, Problem};
use crate::core::solve::Solver;
use crate::host::run::is_stop;

const OTHER_OUTPUT_NOTE: &str = "the reference prints another output than a sample has. Unless it is wrong, several \
    outputs are right, so only whether there is an answer is compared; pass --checker to judge the rest";

const OTHER_ORDER_NOTE: &str = "the reference gives the items of an example in another order. Unless it is wrong, any \
    order is right, so the order is not compared";

/// The error of a reference that fails a sample whose output is more than one number or word for each case.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct OtherOutput(String);

/// What the samples have shown of the references.
#[derive(Default)]
pub struct SampleCheck {
    pub notes: Vec<String>,
    /// Whether the first reference's lines are not the samples'. Its lines then say nothing of a solution's.
    pub has_other_lines: bool,
    /// Whether its tokens are not the samples', and pass only because nothing says how outputs are compared.
    pub has_other_tokens: bool,
}

impl SampleCheck {
    /// Keeps the `references` that give the samples' answers. If none does, it is an error, and all are kept.
    pub fn of(marker: &Marker, references: &mut Vec<Reference>) -> Result<Self> {
        let mut results: Vec<_> = references.iter().map(|reference| first_caveat(marker, reference)).collect();
        let stop = results.iter().position(|result| result.as_ref().is_err_and(is_stop));
        let has_none_right = !results.is_empty() && results.iter().all(Result::is_err);
        if let Some(index) = stop.or(has_none_right.then_some(0)) {
            results.swap_remove(index)?;
        }
        let mut check = Self::default();
        for (reference, result) in std::mem::take(references).into_iter().zip(results) {
            let name = &reference.program.name;
            match result {
                Ok(Some((number, caveat))) if references.is_empty() => check.add(name, number, &caveat),
                Ok(_) => {}
                Err(error) => {
                    check.notes.push(format!("{name} has no vote, as it fails a sample: {error}"));
                    continue;
                }
            }
            references.push(reference);
        }
        Ok(check)
    }

    /// The same, for a `problem` with no checker that may allow several outputs and does not say so. If accepted solutions
    /// print other outputs than the samples have, that is the likeliest cause, and its comparison becomes `yes-no`.
    pub fn allowing_several(problem: &mut Problem, references: &mut Vec<Reference>) -> Result<Self> {
        let marker = |problem: &Problem| Marker { problem: problem.clone(), checker: None };
        let error = match Self::of(&marker(problem), references) {
            Err(error) if error.is::<OtherOutput>() => error,
            result => return result,
        };
        // A page may not say that its result is in any order.
        problem.comparison = Comparison::AnyOrder;
        if problem.spec.is_of_calls()
            && let Ok(mut check) = Self::of(&marker(problem), references)
        {
            check.notes.push(OTHER_ORDER_NOTE.to_owned());
            check.has_other_tokens = true;
            return Ok(check);
        }
        problem.comparison = Comparison::YesNo;
        let mut check = Self::of(&marker(problem), references).or(Err(error))?;
        check.notes.push(OTHER_OUTPUT_NOTE.to_owned());
        check.has_other_tokens = true;
        Ok(check)
    }

    fn add(&mut self, name: &str, sample: usize, caveat: &Caveat) {
        self.notes.push(match caveat {
            Caveat::OtherLines(difference) => {
                self.has_other_lines = true;
                format!(
                    "the reference {name} prints the right tokens in other lines than sample {sample} has: \
                     {difference}. A judge that compares lines needs the sample's"
                )
            }
            Caveat::DiffersOnlyIn { .. } => {
                self.has_other_tokens = true;
                caveat.note(&format!("the reference {name}"), &format!("sample {sample}"))
            }
        });
    }
}

/// The number of the first sample that `solver` passes with a caveat, and that caveat. It is an error if it fails one.
pub fn first_caveat(marker: &Marker, solver: &dyn Solver) -> Result<Option<(usize, Caveat)>> {
    let problem = &marker.problem;
    let mut first = None;
    let answers: Vec<_> = problem.samples.par_iter().map(|sample| solver.solve(problem, &sample.input)).collect();
    for ((number, sample), answer) in (1..).zip(&problem.samples).zip(answers) {
        let input = problem.spec.write(&sample.input);
        let answer = answer?.map_err(|reason| anyhow!(reason))?;
        if let Some(why) = marker.check(input.as_bytes(), &sample.output, answer.as_bytes())? {
            let answer = summary(&answer);
            let given = summary(&sample.output);
            if problem.assumptions.is_some() {
                let message = format!(
                    "the reference gives `{answer}` where the sample `{}` has `{given}` ({why}); check that it solves this problem, or pass --checker if several outputs are right",
                    summary(&input)
                );
                let output = if problem.spec.is_of_calls() { &results::bare(&sample.output) } else { &sample.output };
                let is_a_construction = output.split_whitespace().count() > sample.input.cases.len();
                return Err(if is_a_construction { OtherOutput(message).into() } else { anyhow!(message) });
            }
            bail!(
                "the reference gives `{answer}` where the sample on line {} of the problem file has `{given}` ({why}); correct one of them",
                sample.line
            );
        }
        first = first.or_else(|| Some((number, marker.caveat(&sample.output, answer.as_bytes())?)));
    }
    Ok(first)
}
