//! A package's checker, and fitting it to the judges that call one in their own way.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::cpp::{self, Harness};
use super::programs::{Shipped, Tongue};
use crate::core::base::text::units::MB;
use crate::core::model::problem::{CheckerStyle, Comparison, Problem};
use crate::host::run::{Call, Languages, Limits, Options, Solution};
use crate::workflow::suite::folder::Folder;

/// The exit status of a testlib checker that gives points.
const POINTS: i32 = 7;

pub struct Checker {
    pub program: Shipped,
    pub style: CheckerStyle,
}

/// How a judge calls a checker, and reads its verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// With the input, the answer and the output. Exit status 0 accepts.
    Hustoj,
    /// With the same. A score is printed.
    Cms,
    /// With the input, the output and the answer. A message that starts with `ok` accepts. Only C and C++ are fitted to it.
    Testlib,
}

impl Checker {
    /// The setter's, or else a built-in one: for paths, or for a comparison that the judge does not make by itself.
    pub fn of(
        problem: &Problem,
        harness: Harness,
        judge_compares_tokens: bool,
        languages: &Languages,
    ) -> Result<Option<Self>> {
        let built_in = |text| Self { program: Shipped::written("checker.cpp", text), style: CheckerStyle::Testlib };
        if let Some(rules) = problem.path_rules() {
            return Ok(Some(built_in(cpp::checker(problem, rules, harness))));
        }
        let Some(path) = &problem.programs.checker else {
            let needs_one = match problem.comparison {
                Comparison::Tokens => false,
                Comparison::Lines => judge_compares_tokens,
                Comparison::AnyCase | Comparison::Within(_) => true,
                Comparison::YesNo | Comparison::AnyOrder => bail!(
                    "several outputs are right, and a judge must be able to tell them from wrong ones; pass --checker"
                ),
            };
            return Ok(needs_one.then(|| built_in(cpp::comparer(problem.comparison, harness))));
        };
        let style = problem.programs.checker_style.unwrap_or(CheckerStyle::Testlib);
        Ok(Some(Self { program: Shipped::read(path, languages)?, style }))
    }

    /// Whether it is built on `testlib.h`, and does not merely exit as such checkers do.
    pub fn is_on_testlib(&self) -> bool {
        self.style == CheckerStyle::Testlib && self.program.whole.includes_testlib()
    }

    /// Whether it gives points to any test's answer, and does not just accept it. Each judge has its own scale for those.
    pub fn scores_right_answers(&self, folder: &Folder, options: &Options) -> Result<bool> {
        let (Some(path), CheckerStyle::Testlib) = (&self.program.original, self.style) else { return Ok(false) };
        let options = Options { language: None, standard: None, sanitize: false, ..options.clone() };
        let ample = Limits::new(Duration::from_secs(60), 2048 * MB, 64 * MB);
        let program = Solution::File(path.clone()).build(ample, &options)?;
        for test in &folder.tests {
            let input = test.read_input()?;
            let answer = test.read_output()?.unwrap_or_default();
            let files = vec![("input", &input[..]), ("output", answer.as_bytes()), ("answer", answer.as_bytes())];
            let run =
                program.run_with(&Call { arguments: &["input", "output", "answer"], files, ..Call::default() })?;
            if run.code == Some(POINTS) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Refuses one that would fail right answers on a `judge` that builds it as it is, with its own copy of testlib.
    pub fn require_testlib(&self, judge: &str, folder: &Folder, options: &Options) -> Result<()> {
        ensure!(
            self.is_on_testlib(),
            "{judge} can use only a checker that is built on testlib.h, and with {} right answers would fail; \
             rewrite it with testlib, or choose another format",
            self.program.name()
        );
        ensure!(
            !self.scores_right_answers(folder, options)?,
            "{} gives points to right answers, which {judge} would read on its own scale; \
             end it with `_ok` for those, or choose another format",
            self.program.name()
        );
        Ok(())
    }

    /// Its text under `convention`, if it is one file of C, C++ or Python.
    pub fn adapted(&self, convention: Convention) -> Option<String> {
        let is_kattis = self.style == CheckerStyle::Kattis;
        let prints_score = convention == Convention::Cms;
        match self.program.tongue {
            Tongue::C | Tongue::Cpp => {
                let mut settings = String::new();
                for (name, is_set) in [
                    ("IS_KATTIS", is_kattis),
                    ("PRINTS_SCORE", prints_score),
                    ("ANSWER_IS_LAST", convention == Convention::Testlib),
                ] {
                    settings += &format!("#define GRIDSMITH_{name} {}\n", u8::from(is_set));
                }
                let adapter = include_str!("adapter.c").replace("/* SETTINGS */\n", &settings);
                Some(format!("{adapter}\n{}", self.program.text()))
            }
            Tongue::Python if self.program.whole.modules.is_empty() && convention != Convention::Testlib => {
                let mut text = include_str!("adapter.py").to_owned();
                for (name, is_set) in [("IS_KATTIS", is_kattis), ("PRINTS_SCORE", prints_score)] {
                    if is_set {
                        text = text.replace(&format!("{name}: bool = False"), &format!("{name}: bool = True"));
                    }
                }
                // A JSON string is a Python string too.
                let source = serde_json::Value::from(self.program.text());
                Some(text.replace("SOURCE: str = \"\"", &format!("SOURCE: str = {source}")))
            }
            _ => None,
        }
    }

    /// What to tell where it goes in as `file`, and the judge is set to stop until `remedy` is done.
    pub fn unusable_note(file: &str, remedy: &str) -> String {
        format!("this judge cannot use {file} as it is, and gives no verdict until you {remedy}")
    }
}
