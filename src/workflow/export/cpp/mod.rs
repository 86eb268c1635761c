//! C++ programs for a package, stand-alone or on testlib. Each is `input.cpp`, a reader that is written from the spec, and a `main`.
//!
//! The user's names never become identifiers, and the user's text is only ever within string literals.

mod checks;
mod claims;
mod goal;
mod reader;
mod syntax;
mod template;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use checks::SAMPLE_GROUPS;
use syntax::{constants, literal};

use crate::core::model::input::{Cases, InputSpec, Standard};
use crate::core::model::problem::{AnswerSource, Comparison, Problem};
use crate::core::model::rules::Rules;

const INT: &str = include_str!("int.cpp");
const PATHS: &str = include_str!("paths.cpp");

/// What a program is built on, which decides how it is called and how it reports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Harness {
    Alone,
    Testlib,
}

impl Harness {
    fn prelude(self) -> &'static str {
        self.choose(include_str!("alone.cpp"), include_str!("testlib.cpp"))
    }

    fn choose(self, alone: &'static str, testlib: &'static str) -> &'static str {
        if self == Self::Alone { alone } else { testlib }
    }
}

/// `groups` has each group's name, and the spec under its constraints.
pub fn input_validator(problem: &Problem, groups: &[(&str, InputSpec)], harness: Harness) -> String {
    let main = harness.choose(include_str!("input_validator.cpp"), include_str!("testlib_validator.cpp"));
    let checks = checks::write(&problem.spec, groups);
    let specs = || groups.iter().map(|(_, spec)| spec).chain([&problem.spec]);
    let is_needed = specs().any(|spec| spec.depends_on_walks(Standard::Legal));
    let walks = match &problem.solvable_under {
        Some(rules) if is_needed => goal::write(&problem.spec, rules) + include_str!("walkable.cpp"),
        _ => String::new(),
    };
    let parts =
        [include_str!("rules.cpp"), include_str!("claims.cpp"), &walks, &checks, include_str!("validate.cpp"), main];
    program(problem, harness, "Accepts exactly the inputs that keep its layout and constraints.", &parts.join("\n"))
}

/// A checker that compares an output with the answer. It is called as testlib's checkers are.
pub fn comparer(comparison: Comparison, harness: Harness) -> String {
    let headers = "#include <algorithm>\n#include <cmath>\n#include <cstdlib>\n#include <vector>\n";
    let tolerance = if let Comparison::Within(tolerance) = comparison { tolerance } else { 0.0 };
    let settings = constants([
        ("double TOLERANCE", format!("{tolerance:e}")),
        ("bool BY_LINES", (comparison == Comparison::Lines).to_string()),
        ("bool IN_ANY_CASE", (comparison == Comparison::AnyCase).to_string()),
    ]);
    let main = harness.choose(include_str!("comparer.cpp"), include_str!("testlib_comparer.cpp"));
    ["// Written by gridsmith.", harness.prelude(), headers, &settings, include_str!("compare.cpp"), main].join("\n")
}

/// Where the answers are the setter's own, all that is known of them is the characters in `answers`.
pub fn answer_validator(problem: &Problem, answers: &BTreeSet<char>) -> String {
    if let Some(rules) = problem.own_rules()
        && problem.is_built_in()
    {
        let parts = [&goal::write(&problem.spec, rules), PATHS, include_str!("rules_validator.cpp")];
        return program(problem, Harness::Alone, "Checks an answer file against the rules.", &parts.join("\n"));
    }
    let goal = problem.goal();
    let known = constants([
        ("string TASK", literal(if problem.is_built_in() { goal.source } else { AnswerSource::Reference }.name())),
        ("string UNREACHABLE", literal(&goal.unreachable)),
        ("string ON_WALL", literal(&goal.wall)),
        ("string ALPHABET", literal(&answers.iter().copied().chain('0'..='9').collect::<String>())),
        ("bool HAS_LISTS", (!problem.spec.lists.is_empty()).to_string()),
        ("bool HAS_SEVERAL_CASES", (problem.spec.cases != Cases::One).to_string()),
    ]);
    program(
        problem,
        Harness::Alone,
        "Checks the form of an answer file.",
        &(known + "\n" + include_str!("answer_validator.cpp")),
    )
}

pub fn solution(problem: &Problem, rules: &Rules) -> String {
    let parts = [&goal::write(&problem.spec, rules), include_str!("solution.cpp")];
    program(problem, Harness::Alone, "Solves the problem by a plain search under its rules.", &parts.join("\n"))
}

/// For rules that print a path. It is called as testlib's checkers are.
pub fn checker(problem: &Problem, rules: &Rules, harness: Harness) -> String {
    let main = harness.choose(include_str!("checker.cpp"), include_str!("testlib_checker.cpp"));
    let parts = [&goal::write(&problem.spec, rules), PATHS, include_str!("follow.cpp"), main];
    program(problem, harness, "Follows each path under the rules.", &parts.join("\n"))
}

fn program(problem: &Problem, harness: Harness, purpose: &str, rest: &str) -> String {
    let shared =
        include_str!("input.cpp").replace("// INT\n", INT).replace("// PROBLEM\n", &reader::write(&problem.spec));
    format!("// Written by gridsmith for {}. {purpose}\n{}\n{shared}\n{rest}", problem.name, harness.prelude())
}
