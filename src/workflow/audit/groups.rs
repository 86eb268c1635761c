//! What the tests of each group have in common, and the setter's programs on inputs whose verdicts are known.

use anyhow::Result;

use super::findings::{Check, Finding};
use crate::core::infer::jury::Accepts;
use crate::core::model::input::Input;
use crate::host::judge::{Judge, checker_faults, validator_fault};

/// A group whose tests all have one answer is a finding if it has so many.
const FEWEST_ALIKE: usize = 3;

/// The checker is probed on so many tests, of at most so many cells.
const PROBED_TESTS: usize = 4;
const LARGEST_PROBED: usize = 10_000;

/// The finding on the `group` whose tests have these `answers`, if those are all the same.
pub fn one_answer<'a>(group: &str, answers: impl IntoIterator<Item = &'a str>) -> Option<Finding> {
    let answers: Vec<&str> = answers.into_iter().collect();
    if answers.len() < FEWEST_ALIKE || answers.iter().any(|answer| *answer != answers[0]) {
        return None;
    }
    let message =
        format!("every answer in {group} is `{}`, so a program that only prints that scores in it", answers[0]);
    Some(Finding::of_suite(Check::SameAnswers, message))
}

/// What probing shows of the checker of `judge`, and of a validator that `accepts` some inputs.
///
/// `tests` are legal inputs that are not large, with their answers, the smallest first.
pub fn probe_programs(judge: &Judge, tests: &[(String, String)], accepts: Option<Accepts>) -> Result<Vec<Finding>> {
    let spread: Vec<_> = tests.iter().step_by(tests.len().div_ceil(PROBED_TESTS).max(1)).cloned().collect();
    let faults = checker_faults(&judge.answers, &spread)?;
    let mut findings: Vec<Finding> = faults.into_iter().map(|fault| Finding::of_suite(Check::Checker, fault)).collect();
    if let Some(((legal, _), accepts)) = tests.first().zip(accepts) {
        findings.extend(validator_fault(legal, accepts)?.map(|fault| Finding::of_suite(Check::Validator, fault)));
    }
    Ok(findings)
}

/// What probing shows of the setter's own checker, on some of these legal `inputs`.
///
/// A setter's validator is not probed, as it only adds to the problem's own check of the layout.
pub fn probe_on(judge: &Judge, inputs: &[&Input]) -> Result<Vec<Finding>> {
    let problem = &judge.problem;
    if problem.programs.checker.is_none() {
        return Ok(Vec::new());
    }
    let mut small: Vec<&Input> = inputs.iter().copied().filter(|input| input.volume() <= LARGEST_PROBED).collect();
    small.sort_by_key(|input| input.volume());
    let mut tests = Vec::new();
    for input in small.iter().step_by(small.len().div_ceil(PROBED_TESTS).max(1)) {
        tests.push((problem.spec.write(input), judge.answers.expected(input)?));
    }
    probe_programs(judge, &tests, None)
}
