//! A package's checker, and fitting it to the judges that call one in their own way.

use anyhow::{Result, ensure};

use super::cpp::{self, Harness};
use super::programs::{Shipped, Tongue};
use crate::problem::{CheckerStyle, Problem};
use crate::run::Languages;

pub struct Checker {
    pub program: Shipped,
    pub style: CheckerStyle,
}

/// The conventions whose arguments are the input, the answer and the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// Exit status 0 accepts.
    Hustoj,
    /// A score is printed.
    Cms,
}

impl Checker {
    /// The setter's, or else the built-in one for paths.
    pub fn of(problem: &Problem, harness: Harness, languages: &Languages) -> Result<Option<Self>> {
        if let Some(rules) = problem.path_rules() {
            let program = Shipped::written("checker.cpp", cpp::checker(problem, rules, harness));
            return Ok(Some(Self { program, style: CheckerStyle::Testlib }));
        }
        let Some(path) = &problem.programs.checker else { return Ok(None) };
        let style = problem.programs.checker_style.unwrap_or(CheckerStyle::Testlib);
        Ok(Some(Self { program: Shipped::read(path, languages)?, style }))
    }

    /// Whether it is built on `testlib.h`, and does not merely exit as such checkers do.
    pub fn is_on_testlib(&self) -> bool {
        self.style == CheckerStyle::Testlib && self.program.whole.includes_testlib()
    }

    /// Refuses one that is not, for a `judge` that builds checkers with its own copy of testlib.
    pub fn require_testlib(&self, judge: &str) -> Result<()> {
        ensure!(
            self.is_on_testlib(),
            "{judge} can use only a checker that is built on testlib.h, and with {} right answers would fail; \
             rewrite it with testlib, or choose another format",
            self.program.name()
        );
        Ok(())
    }

    /// Its text under `convention`, if it is one file of C, C++ or Python.
    pub fn adapted(&self, convention: Convention) -> Option<String> {
        let (is_kattis, prints_score) = (self.style == CheckerStyle::Kattis, convention == Convention::Cms);
        match self.program.tongue {
            Tongue::C | Tongue::Cpp => {
                let [is_kattis, prints_score] = [is_kattis, prints_score].map(u8::from);
                let settings =
                    format!("#define GRIDSMITH_IS_KATTIS {is_kattis}\n#define GRIDSMITH_PRINTS_SCORE {prints_score}");
                Some(format!(
                    "{}\n{}",
                    include_str!("adapter.c").replace("/* SETTINGS */", &settings),
                    self.program.text()
                ))
            }
            Tongue::Python if self.program.whole.modules.is_empty() => {
                let mut text = include_str!("adapter.py").to_owned();
                for (name, _) in
                    [("IS_KATTIS", is_kattis), ("PRINTS_SCORE", prints_score)].iter().filter(|(_, is_set)| *is_set)
                {
                    text = text.replace(&format!("{name}: bool = False"), &format!("{name}: bool = True"));
                }
                // A JSON string is a Python string too.
                let source = serde_json::Value::from(self.program.text());
                Some(text.replace("SOURCE: str = \"\"", &format!("SOURCE: str = {source}")))
            }
            _ => None,
        }
    }

    /// What to tell where it goes in as it is, and the judge cannot be told to use it.
    pub fn unused_note(file: &str) -> String {
        format!(
            "this layout cannot switch on the checker, so set up {file} on the judge yourself, or right answers will fail"
        )
    }

    /// What to tell if it may give a share of a test's points.
    pub fn points_note(&self) -> Option<String> {
        let text = &self.program.whole.source.text;
        (self.style == CheckerStyle::Testlib && ["quitp(", "_pc(", "\"points ", "'points "].iter().any(|call| text.contains(call))).then(|| {
            format!(
                "{} gives points, which each judge reads in its own way, so right answers may fail; only accept or reject",
                self.program.name()
            )
        })
    }
}
