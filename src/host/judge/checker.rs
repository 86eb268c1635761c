//! Calling a setter's checker, by testlib's convention or by Kattis's.

use anyhow::{Result, bail};

use super::summary;
use crate::core::base::text::excerpt;
use crate::core::model::problem::CheckerStyle;
use crate::host::run::{Call, Program, Run};

/// The exit codes of a testlib checker.
mod testlib {
    pub const ACCEPTED: i32 = 0;
    pub const WRONG_ANSWER: i32 = 1;
    pub const WRONG_FORMAT: i32 = 2;
    pub const STRAY_TOKEN: i32 = 4;
    pub const POINTS: i32 = 7;
    pub const MISSING_TOKEN: i32 = 8;
}

/// The exit codes of a Kattis checker.
mod kattis {
    pub const ACCEPTED: i32 = 42;
    pub const WRONG_ANSWER: i32 = 43;
}

/// How Python, Java and Node say that they died of an exception. They then exit with the code of a wrong answer.
const CRASHED: [&str; 3] = ["Traceback (most recent call last)", "Exception in thread", "\nNode.js v"];

pub struct Checker {
    pub program: Program,
    pub style: CheckerStyle,
    /// What it gets after its usual arguments.
    pub arguments: Vec<String>,
}

impl Checker {
    /// The checker in the style in which `program` accepts `answer`, a right answer to `input`.
    pub fn detect(program: Program, input: &str, answer: &str) -> Result<Self> {
        let mut checker = Self { program, style: CheckerStyle::Kattis, arguments: Vec::new() };
        if matches!(checker.check(input.as_bytes(), answer, answer.as_bytes()), Ok(None)) {
            return Ok(checker);
        }
        checker.style = CheckerStyle::Testlib;
        match checker.check(input.as_bytes(), answer, answer.as_bytes())? {
            None => Ok(checker),
            Some(why) => bail!(
                "the checker {} rejects the reference's own answer to `{}`: {why}; fix the checker or the reference",
                checker.program.name,
                summary(input)
            ),
        }
    }

    /// Why it rejects `output`, if it does. A checker that fails is an error.
    pub fn check(&self, input: &[u8], expected: &str, output: &[u8]) -> Result<Option<String>> {
        check(self, input, expected, output)
    }

    fn ask(&self, input: &[u8], expected: &str, output: &[u8]) -> Result<Run> {
        let mut files = vec![("input", input), ("answer", expected.as_bytes())];
        let with = |usual: [&'static str; 3]| {
            Vec::from_iter(usual.into_iter().chain(self.arguments.iter().map(String::as_str)))
        };
        match self.style {
            CheckerStyle::Testlib => {
                files.push(("output", output));
                self.program.run_with(&Call {
                    arguments: &with(["input", "output", "answer"]),
                    files,
                    ..Call::default()
                })
            }
            CheckerStyle::Kattis => {
                let arguments = &with(["input", "answer", "./"]);
                self.program.run_with(&Call { arguments, files, input: output, output: Some("judgemessage.txt") })
            }
        }
    }
}

/// What testlib's `quitp` gives.
fn points(run: &Run) -> Option<f64> {
    if run.code != Some(testlib::POINTS) {
        return None;
    }
    let after = run.stderr.trim_start().strip_prefix("points ")?;
    after.split_whitespace().next()?.parse().ok()
}

fn check(checker: &Checker, input: &[u8], expected: &str, output: &[u8]) -> Result<Option<String>> {
    let run = checker.ask(input, expected, output)?;
    let said = excerpt([String::from_utf8_lossy(&run.stdout).as_ref(), &run.stderr].concat().trim(), 4, 200);
    let rejection =
        if said.is_empty() { "the checker rejects it".to_owned() } else { format!("the checker says: {said}") };
    let crashed = CRASHED.iter().any(|words| run.stderr.contains(words));
    match (checker.style, run.code) {
        // testlib's `_pc` exits with the score itself.
        (CheckerStyle::Testlib, Some(_)) if run.stderr.starts_with("partially correct") => Ok(Some(rejection)),
        (CheckerStyle::Testlib, Some(testlib::ACCEPTED)) | (CheckerStyle::Kattis, Some(kattis::ACCEPTED)) => Ok(None),
        // Some checkers give points to every output. Full marks are then what the expected answer gets.
        (CheckerStyle::Testlib, Some(testlib::POINTS)) => {
            let full = points(&checker.ask(input, expected, expected.as_bytes())?).filter(|&full| full > 0.0);
            let is_full = points(&run).zip(full).is_some_and(|(points, full)| points >= full);
            Ok(if is_full { None } else { Some(rejection) })
        }
        (
            CheckerStyle::Testlib,
            Some(testlib::WRONG_ANSWER | testlib::WRONG_FORMAT | testlib::STRAY_TOKEN | testlib::MISSING_TOKEN),
        )
        | (CheckerStyle::Kattis, Some(kattis::WRONG_ANSWER))
            if !crashed =>
        {
            Ok(Some(rejection))
        }
        _ => {
            let how = run.fault.as_ref().map_or("it ended with exit status: 0", |(_, how)| how);
            bail!(
                "the checker {} failed, which is no fault of the solution: {how}; fix it, or check its style\n{}",
                checker.program.name,
                run.complaint()
            )
        }
    }
}
