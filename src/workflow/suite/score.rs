//! Running a solution over a folder of tests, as a judge does.

use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::folder::{Folder, TestFiles};
use crate::host::judge::{Caveat, Judge, near_limit_note};
use crate::host::run::{Program, TooBusy, Verdict};

pub struct Judged {
    pub verdict: Verdict,
    pub detail: String,
    /// What it said of a crash.
    pub complaint: String,
    pub caveat: Option<Caveat>,
    pub time: Duration,
    pub memory: u64,
    /// Whether the output is right after all, and the test's answer file is wrong.
    pub blames_the_test: bool,
}

/// The results of `program`, in the folder's order.
pub fn run_tests(judge: &Judge, folder: &Folder, program: &Program) -> Result<Vec<Judged>> {
    judge.progress().begin("judging", folder.tests.len());
    run_some(judge, folder, &folder.tests, program)
}

/// The same, up to the first test that it fails.
pub fn run_until_failure(judge: &Judge, folder: &Folder, program: &Program) -> Result<Vec<Judged>> {
    judge.progress().begin("judging", folder.tests.len());
    let mut results = Vec::new();
    for batch in folder.tests.chunks(rayon::current_num_threads()) {
        results.extend(run_some(judge, folder, batch, program)?);
        if let Some(first) = results.iter().position(|result| result.verdict != Verdict::Ac) {
            results.truncate(first + 1);
            break;
        }
    }
    Ok(results)
}

fn run_some(judge: &Judge, folder: &Folder, tests: &[TestFiles], program: &Program) -> Result<Vec<Judged>> {
    let attempt = |test| match run_test(judge, test, program) {
        Ok(judged) => Ok(Ok(judged)),
        Err(error) => error.downcast::<TooBusy>().map(Err),
    };
    let results: Vec<Result<Judged, TooBusy>> = tests.par_iter().map(attempt).collect::<Result<_>>()?;
    // A doubtful time changes nothing in a group where another test is surely too slow.
    let is_too_slow = |result: &Result<Judged, _>| result.as_ref().is_ok_and(|judged| judged.verdict == Verdict::Tle);
    let slow_tests = tests.iter().zip(&results).filter(|(_, result)| is_too_slow(result));
    let lost: Vec<_> = slow_tests.map(|(test, _)| folder.group_of(test)).collect();
    let settle = |(test, result): (&TestFiles, Result<Judged, TooBusy>)| match result {
        Err(TooBusy { figures, time, memory, .. }) if lost.contains(&folder.group_of(test)) => Ok(Judged {
            verdict: Verdict::Tle,
            detail: figures,
            complaint: String::new(),
            caveat: None,
            time,
            memory,
            blames_the_test: false,
        }),
        result => Ok(result?),
    };
    tests.iter().zip(results).map(settle).collect()
}

/// What to tell of the first of the `results` of the program `name` that passes with a caveat.
pub fn first_caveat_note(name: &str, folder: &Folder, results: &[Judged]) -> Option<String> {
    let mut judged = folder.tests.iter().zip(results);
    judged.find_map(|(test, result)| Some(result.caveat.as_ref()?.note(name, &test.name)))
}

/// What to tell of the slowest of the `results` that `program` passed, if that is near its limit.
pub fn slowest_pass_note(program: &Program, folder: &Folder, results: &[Judged]) -> Option<String> {
    let passes = folder.tests.iter().zip(results).filter(|(_, result)| result.verdict == Verdict::Ac);
    let (test, slowest) = passes.max_by_key(|(_, result)| result.time)?;
    near_limit_note(program, slowest.time, &test.name)
}

/// What other builds of `program` show of the first test that it fails.
pub fn try_other_builds(judge: &Judge, folder: &Folder, program: &Program, results: &[Judged]) -> Result<Vec<String>> {
    let is_failure = |(_, result): &(_, &Judged)| result.verdict != Verdict::Ac && !result.blames_the_test;
    let Some((test, result)) = folder.tests.iter().zip(results).find(is_failure) else { return Ok(Vec::new()) };
    let (input, expected) = read(judge, test)?;
    let notes = judge.try_other_builds(program, &input, &expected, result.verdict);
    Ok(notes.iter().map(|note| format!("on {}: {note}", test.name)).collect())
}

/// The input of `test`, and its answer: that of its file, or else the right one.
fn read(judge: &Judge, test: &TestFiles) -> Result<(Vec<u8>, String)> {
    let input = test.read_input()?;
    let expected = match test.read_output()? {
        Some(output) => output,
        None => judge.answers.expected(&test.parse(&judge.problem, &input)?)?,
    };
    Ok((input, expected))
}

fn run_test(judge: &Judge, test: &TestFiles, program: &Program) -> Result<Judged> {
    let (input, expected) = read(judge, test)?;
    let right = || judge.answers.expected(&test.parse(&judge.problem, &input)?);
    let judgement = judge.run(program, &input, &expected)?;
    if judgement.verdict != Verdict::Ac && !matches!(judge.problem.word_of_validator(&input), Some(Ok(None))) {
        // No solution is to blame for an input that is not one.
        test.parse(&judge.problem, &input)?;
    }
    let is_right = || {
        right()
            .and_then(|right| judge.answers.check(&input, &right, &judgement.run.stdout))
            .is_ok_and(|why| why.is_none())
    };
    let blames_the_test = judgement.verdict == Verdict::Wa && test.output.is_some() && is_right();
    judge.progress().advance();
    Ok(Judged {
        verdict: judgement.verdict,
        complaint: judgement.run.complaint(),
        detail: judgement.detail,
        caveat: judgement.caveat,
        time: judgement.run.time,
        memory: judgement.run.memory,
        blames_the_test,
    })
}

/// The points that `results` earn in each of the folder's groups: all, or none. A test that was not run is not passed.
pub fn points(folder: &Folder, results: &[Judged]) -> Vec<u32> {
    let is_passed = |index: usize| results.get(index).is_some_and(|result| result.verdict == Verdict::Ac);
    let passes =
        |group| (0..).zip(&folder.tests).all(|(index, test)| !folder.counts_in(test, group) || is_passed(index));
    folder.groups().iter().enumerate().map(|(index, group)| if passes(index) { group.points } else { 0 }).collect()
}
