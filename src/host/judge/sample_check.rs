//! Checking the programs that give the answers on the problem's samples.

use anyhow::{Result, anyhow, bail, ensure};

use super::compare::summary;
use super::marker::{Caveat, Marker};
use super::reference::Reference;
use crate::core::solve::Solver;
use crate::host::run::is_stop;

/// What the samples have shown of the references.
#[derive(Default)]
pub struct SampleCheck {
    pub notes: Vec<String>,
    /// Whether the first reference's lines are not the samples'. Its lines then say nothing of a solution's.
    pub has_other_lines: bool,
}

impl SampleCheck {
    /// Keeps the `references` that give the samples' answers. It is an error if none does.
    pub fn of(marker: &Marker, references: &mut Vec<Reference>) -> Result<Self> {
        let mut check = Self::default();
        let mut first_error = None;
        for reference in std::mem::take(references) {
            let name = &reference.program.name;
            match first_caveat(marker, &reference) {
                Ok(caveat) => {
                    if let Some((number, caveat)) = caveat.filter(|_| references.is_empty()) {
                        check.add(name, number, &caveat);
                    }
                    references.push(reference);
                }
                Err(error) if is_stop(&error) => return Err(error),
                Err(error) => {
                    check.notes.push(format!("{name} has no vote, as it fails a sample: {error}"));
                    first_error.get_or_insert(error);
                }
            }
        }
        first_error.filter(|_| references.is_empty()).map_or(Ok(check), Err)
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
            Caveat::DiffersOnlyIn { .. } => caveat.note(&format!("the reference {name}"), &format!("sample {sample}")),
        });
    }
}

/// The number of the first sample that `solver` passes with a caveat, and that caveat. It is an error if it fails one.
pub fn first_caveat(marker: &Marker, solver: &dyn Solver) -> Result<Option<(usize, Caveat)>> {
    let problem = &marker.problem;
    let mut first = None;
    for (number, sample) in (1..).zip(&problem.samples) {
        let input = problem.spec.write(&sample.input);
        let answer = solver.solve(problem, &sample.input)?.map_err(|reason| anyhow!(reason))?;
        if let Some(why) = marker.check(input.as_bytes(), &sample.output, answer.as_bytes())? {
            let answer = summary(&answer);
            let given = summary(&sample.output);
            ensure!(
                problem.assumptions.is_none(),
                "the reference gives `{answer}` where the sample `{}` has `{given}` ({why}); check that it solves this problem, or pass --checker if several outputs are right",
                summary(&input)
            );
            bail!(
                "the reference gives `{answer}` where the sample on line {} of the problem file has `{given}` ({why}); correct one of them",
                sample.line
            );
        }
        first = first.or_else(|| Some((number, marker.caveat(&sample.output, answer.as_bytes())?)));
    }
    Ok(first)
}
