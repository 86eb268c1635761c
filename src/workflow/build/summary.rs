//! What a finished suite does not show: the answers that nothing confirms, and the bounds that no test reaches.

use anyhow::Result;

use super::verdicts::SolutionRun;
use crate::core::base::text::{count, some_of};
use crate::core::model::input::Input;
use crate::core::testcase::Test;
use crate::host::judge::Judge;
use crate::host::run::{Program, Verdict};
use crate::workflow::audit::{bounds, one_answer, probe_on};
use crate::workflow::suite::manifest::Manifest;
use crate::workflow::suite::plan::Plan;

/// The engine that the manifest names where a plan's solution has confirmed an answer.
const ACCEPTED_SOLUTION: &str = "accepted-solution";

/// Counts as confirmed each answer that is also that of a solution which must be accepted, and is no reference.
pub(super) fn confirm(judge: &Judge, runs: &[SolutionRun], manifest: &mut Manifest) {
    let text_of =
        |program: &Program| program.compiled.as_ref().map_or(program.name.clone(), |source| source.text.clone());
    let references: Vec<String> = judge.answers.references().map(text_of).collect();
    let is_further = |run: &&SolutionRun| {
        run.solution.declared.verdict.is(Verdict::Ac) && !references.contains(&text_of(&run.solution.program))
    };
    for outcome in runs.iter().filter(is_further).flat_map(|run| run.within(None)) {
        let listed = manifest.tests.iter_mut().find(|listed| listed.name == outcome.test.name);
        if let Some(listed) = listed.filter(|listed| !listed.confirmed && outcome.verdict == Verdict::Ac) {
            listed.confirmed = true;
            listed.engines.push(ACCEPTED_SOLUTION.to_owned());
        }
    }
}

/// The note on the answers that no second solver confirms, for this `reason`.
pub(super) fn unconfirmed_note(manifest: &Manifest, reason: &str) -> Option<String> {
    let names: Vec<&str> = manifest.tests.iter().filter(|test| !test.confirmed).map(|test| &test.name[..]).collect();
    names.first()?;
    let answers = count(names.len(), "answer");
    Some(format!("{answers} could not be confirmed by a second solver, as {reason}: {}", some_of(&names)))
}

/// A sentence for each gap of each group, and for each fault of the checker. `manifest` lists the `tests` in their order.
pub(super) fn gaps(judge: &Judge, plan: &Plan, tests: &[Test], manifest: &Manifest) -> Result<Vec<String>> {
    let mut gaps = Vec::new();
    for (index, group) in plan.groups.iter().enumerate() {
        let is_only = plan.groups.len() == 1;
        let members =
            tests.iter().zip(&manifest.tests).filter(|(test, _)| is_only || plan.counts_in(test.group, index));
        let unconfirmed = members.clone().filter(|(_, listed)| !listed.confirmed).count();
        if unconfirmed > 0 && !is_only {
            gaps.push(format!(
                "unconfirmed{}: {unconfirmed} of {}",
                group.place(),
                count(members.clone().count(), "answer")
            ));
        }
        let inputs: Vec<&Input> = members.clone().map(|(test, _)| &test.input).collect();
        for sentence in bounds::unreached(&group.problem.without_validator(), &inputs) {
            gaps.push(format!("never reached{}: {sentence}", group.place()));
        }
        let name = if is_only { "the suite".to_owned() } else { format!("the group {}", group.name) };
        gaps.extend(one_answer(&name, members.map(|(_, listed)| &listed.answer[..])).map(|finding| finding.message));
    }
    let inputs: Vec<&Input> = tests.iter().map(|test| &test.input).collect();
    gaps.extend(probe_on(judge, &inputs)?.into_iter().map(|finding| finding.message));
    Ok(gaps)
}
