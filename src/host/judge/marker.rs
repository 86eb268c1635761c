//! Whether an output is right, given the answer: by a checker, by the rules of a path, or by comparing the two.

use anyhow::Result;

use super::checker::Checker;
use super::compare::{looser, objection};
use super::results;
use crate::core::model::input::Sizes;
use crate::core::model::problem::{Comparison, Problem};
use crate::core::solve::path;

pub struct Marker {
    /// With its own validator alone.
    pub problem: Problem,
    pub checker: Option<Checker>,
}

/// What a judge might hold against an output that has passed.
#[derive(Clone, Debug)]
pub enum Caveat {
    /// How its lines differ from the answer's.
    OtherLines(String),
    /// It differs only in `what` this comparison ignores, and nothing says whether the judge does.
    DiffersOnlyIn { what: &'static str, comparison: Comparison, difference: String },
}

impl Caveat {
    /// What to tell of the program `name` on the input `place`.
    pub fn note(&self, name: &str, place: &str) -> String {
        match self {
            Self::OtherLines(difference) => format!(
                "{name} prints the right tokens in other lines: on {place}, {difference}. Many judges, such as BOJ, \
                 CMS, Hydro and Luogu, compare lines; --compare lines, or `compare = \"lines\"` under [goal], makes it WA"
            ),
            Self::DiffersOnlyIn { what, comparison, difference } => format!(
                "the output of {name} differs only in {what}: on {place}, {difference}. If your judge minds that, \
                 --compare tokens makes it WA; if not, pass --compare {comparison}"
            ),
        }
    }
}

impl Marker {
    /// Why `output` is not a right answer to `input`, if it is not.
    pub fn check(&self, input: &[u8], expected: &str, output: &[u8]) -> Result<Option<String>> {
        let spec = &self.problem.spec;
        if spec.is_of_calls() && self.checker.is_none() {
            let output = String::from_utf8_lossy(output);
            if !self.problem.is_built_in() {
                return Ok(results::objection(self.problem.comparison, expected, &output));
            }
            return self.check_text(input, &results::bare(expected), results::bare(&output).as_bytes());
        }
        self.check_text(input, expected, output)
    }

    fn check_text(&self, input: &[u8], expected: &str, output: &[u8]) -> Result<Option<String>> {
        let spec = &self.problem.spec;
        match (&self.checker, self.problem.path_rules()) {
            (Some(checker), _) => checker.check(input, expected, output),
            (None, Some(rules)) => {
                let input = spec.read_legal(input, Sizes::Any).map_err(|mistake| mistake.in_file("the input"))?;
                Ok(path::objection(spec, rules, &input, expected, &String::from_utf8_lossy(output)))
            }
            (None, None) => Ok(self.compare(expected.as_bytes(), output)),
        }
    }

    fn compare(&self, expected: &[u8], output: &[u8]) -> Option<String> {
        let why = objection(self.problem.comparison, expected, output)?;
        match looser(expected, output) {
            Some(_) if self.problem.unstated.comparison => None,
            Some((comparison, what)) => {
                Some(format!("{why}; they differ only in {what}, which --compare {comparison} ignores"))
            }
            None => Some(why),
        }
    }

    /// The caveat on `output`, which has passed as the `expected` one.
    pub fn caveat(&self, expected: &str, output: &[u8]) -> Option<Caveat> {
        if self.problem.has_checker() || self.problem.spec.is_of_calls() {
            return None;
        }
        let expected = expected.as_bytes();
        let Some(difference) = objection(Comparison::Tokens, expected, output) else {
            return objection(Comparison::Lines, expected, output).map(Caveat::OtherLines);
        };
        let (comparison, what) = looser(expected, output).filter(|_| self.problem.unstated.comparison)?;
        Some(Caveat::DiffersOnlyIn { what, comparison, difference })
    }

    /// Whether two solvers bear each other out on `input`. With a checker, each must accept the other.
    pub fn agree(&self, input: &[u8], one: &str, other: &str) -> Result<bool> {
        let accepts =
            |expected: &str, output: &str| anyhow::Ok(self.check(input, expected, output.as_bytes())?.is_none());
        if self.problem.has_checker() {
            return Ok(accepts(one, other)? && accepts(other, one)?);
        }
        // The lines of a solver are no concern of a second opinion.
        let has_same_tokens = objection(Comparison::Tokens, one.as_bytes(), other.as_bytes()).is_none();
        Ok(has_same_tokens || accepts(one, other)?)
    }
}
