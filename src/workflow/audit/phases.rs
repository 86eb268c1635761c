//! An audit from start to end: check each test, check the suite as a whole, and grade it.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;

use super::bounds::unreached;
use super::findings::{Check, Finding};
use super::grading::{GradedPitfall, Grading, grade};
use super::groups::{one_answer, probe_on};
use super::inspect::{Inspected, inspect_all};
use crate::core::base::text::some_of;
use crate::core::model::input::Input;
use crate::host::judge::Judge;
use crate::host::store;
use crate::search::{Effort, Sameness};
use crate::workflow::suite::folder::{Folder, TestFiles};

/// A suite is weak if it kills under this percentage of the mutants, where at least so many can be killed.
const WEAK_PERCENT: usize = 80;
const FEWEST_MUTANTS: usize = 10;

pub struct Audit {
    /// In the folder's order.
    pub tests: Vec<Inspected>,
    pub findings: Vec<Finding>,
    /// A sentence for each bound that a narrower group never reaches.
    pub gaps: Vec<String>,
    /// Of the tests that have an input.
    pub grading: Grading,
}

impl Audit {
    pub fn is_clean(&self) -> bool {
        self.findings.is_empty() && !self.grading.pitfalls.iter().any(GradedPitfall::survives)
    }
}

pub fn audit(judge: &Judge, folder: &Folder, effort: Effort, records: &Path) -> Result<Audit> {
    let mut tests = inspect_all(judge, folder, records)?;
    let mut findings: Vec<Finding> = tests.iter_mut().flat_map(|test| std::mem::take(&mut test.findings)).collect();
    if let Some(message) = folder.changes(judge).fault() {
        findings.push(Finding::of_suite(Check::OutOfDate, message));
    }
    for link in &folder.dangling {
        findings.push(Finding::of_suite(Check::DanglingLink, format!("{} leads nowhere", link.display())));
    }

    let mut legal = Vec::new();
    for (test, inspected) in folder.tests.iter().zip(&tests) {
        if let Some(input) = &inspected.input {
            legal.push((test, input));
        }
    }
    findings.extend(duplicates(folder, &legal));
    let inputs: Vec<&Input> = legal.iter().map(|&(_, input)| input).collect();
    for message in unreached(&judge.problem, &inputs) {
        findings.push(Finding::of_suite(Check::BoundNotReached, message));
    }

    let mut gaps = Vec::new();
    for (index, group) in folder.groups().iter().enumerate() {
        if let Some(subtask) = group.subtask(&judge.problem).ok().filter(|_| index + 1 < folder.groups().len()) {
            let own = legal.iter().filter(|(test, _)| folder.counts_in(test, index)).map(|&(_, input)| input);
            let missed = unreached(&subtask, &own.collect::<Vec<_>>());
            gaps.extend(missed.iter().map(|sentence| format!("never reached in the group {}: {sentence}", group.name)));
        }
        let members = folder.tests.iter().zip(&tests).filter(|(test, _)| folder.counts_in(test, index));
        findings.extend(one_answer(&format!("the group {}", group.name), members.map(|(_, test)| &test.answer[..])));
    }
    findings.extend(probe_on(judge, &inputs)?);

    let grading = grade(judge, &legal, effort)?;
    findings.extend(weaknesses(&grading, legal.len()));
    findings.sort_by_key(|finding| finding.check);
    Ok(Audit { tests, findings, gaps, grading })
}

/// The tests that repeat an earlier one. Each group is scored by itself, so an input may stand in several.
fn duplicates(folder: &Folder, tests: &[(&TestFiles, &Input)]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut first: HashMap<(&Option<String>, &Input), &str> = HashMap::new();
    let mut files = HashSet::new();
    // A link to a test is how one group includes it in another.
    for &(test, input) in tests.iter().filter(|(test, _)| files.insert(store::real(&test.input).ok())) {
        let scored_in = if folder.groups().is_empty() { &None } else { &test.group };
        let earlier = *first.entry((scored_in, input)).or_insert(&test.name);
        if earlier != test.name {
            findings.push(Finding::of_test(Check::Duplicate, &test.name, format!("it is the same as {earlier}")));
        }
    }
    findings
}

fn weaknesses(grading: &Grading, total: usize) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(Sameness { signatures, tests }) = &grading.sameness {
        let which = some_of(&signatures.iter().map(String::as_str).collect::<Vec<_>>());
        let kind = if signatures.len() == 1 { "are" } else { "could be guessed:" };
        let message = format!("{tests} of {total} answers {kind} {which}; such tests tell few solutions apart");
        findings.push(Finding::of_suite(Check::SameAnswers, message));
    }
    if let Some(score) = grading.mutants.as_ref().map(|grade| grade.all())
        && score.of >= FEWEST_MUTANTS
        && 100 * score.killed < WEAK_PERCENT * score.of
    {
        let message = format!("the tests kill {score}, which is under {WEAK_PERCENT}%; add the inputs that are shown");
        findings.push(Finding::of_suite(Check::FewMutantsKilled, message));
    }
    findings
}
