//! What all of a jury's tests show: the range of each number, and which of the samples' properties they keep.

use anyhow::Result;
use rayon::prelude::*;

use super::given::Jury;
use crate::core::model::input::{Expr, Input, InputSpec, Interval, Measure, Relation, Rule, Scope, Standard, Term};
use crate::core::model::problem::Problem;

/// An input with more bytes than this is too slow to resize over and over.
const LARGEST_SEED: usize = 40_000;

/// A number whose range is only guessed, at either end or both.
#[derive(Clone)]
pub struct Ranged {
    pub term: Term,
    pub has_least: bool,
    pub has_most: bool,
}

/// The assumptions of an inferred problem, by what can become of them.
pub struct Weighed {
    /// These are replaced by what is found.
    pub ranged: Vec<Ranged>,
    /// These say how a word or a label is written, so they stay.
    pub spellings: Vec<String>,
    /// These stay only if every test keeps them.
    pub promises: Vec<String>,
}

/// The integer or the length that `rule` holds between constants, and those.
fn range_in(rule: &Rule) -> Option<(&Term, Interval)> {
    let [term @ (Term::Var(_) | Term::Measure(Measure::Length(_)))] = rule.terms()[..] else { return None };
    Some((term, rule.constant_range(|expr| *expr == Expr::Term(term.clone()))?))
}

fn is_spelling(spec: &InputSpec, rule: &Rule) -> bool {
    match rule {
        Rule::Spelt(..) => true,
        Rule::OneOf(expr, _) => expr.sole_var().is_some_and(|var| !spec.variables[var.0].labels.is_empty()),
        Rule::Compare(Expr::Term(Term::Measure(Measure::Length(_))), Relation::Equal, _) => true,
        _ => false,
    }
}

impl Weighed {
    pub fn new(problem: &Problem) -> Self {
        let spec = &problem.spec;
        let mut weighed = Self { ranged: Vec::new(), spellings: Vec::new(), promises: Vec::new() };
        for assumption in problem.assumptions.iter().flat_map(|all| &all.constraints) {
            let constraints = spec.constraints(Standard::Legal).filter(|constraint| assumption.states(constraint));
            let rules: Vec<&Rule> = constraints.map(|constraint| &constraint.rule).collect();
            let ranges: Option<Vec<_>> = rules.iter().map(|rule| range_in(rule)).collect();
            if rules.is_empty() || rules.iter().any(|rule| is_spelling(spec, rule)) {
                weighed.spellings.push(assumption.text.clone());
            } else if let Some(ranges) = ranges {
                for (term, range) in ranges {
                    weighed.add_range(term, range);
                }
            } else {
                weighed.promises.push(assumption.text.clone());
            }
        }
        weighed
    }

    fn add_range(&mut self, term: &Term, range: Interval) {
        let index = self.ranged.iter().position(|known| known.term == *term).unwrap_or(self.ranged.len());
        if index == self.ranged.len() {
            self.ranged.push(Ranged { term: term.clone(), has_least: false, has_most: false });
        }
        self.ranged[index].has_least |= range.low > Interval::ALL.low;
        self.ranged[index].has_most |= range.high < Interval::ALL.high;
    }
}

/// The values of `term` in `input`. The interval is empty if it has none.
pub fn range_of(spec: &InputSpec, term: &Term, input: &Input) -> Interval {
    let mut range = EMPTY;
    let expr = Expr::Term(term.clone());
    for case in &input.cases {
        let scope = Scope::new(spec, case, input.cases.len());
        for line in spec.lines_of([&expr], case) {
            range = hull(range, Interval::only(scope.value(term, line)));
        }
    }
    range
}

pub const EMPTY: Interval = Interval::new(Interval::ALL.high, Interval::ALL.low);

pub fn hull(one: Interval, other: Interval) -> Interval {
    Interval::new(one.low.min(other.low), one.high.max(other.high))
}

pub struct Survey {
    /// For each of [`Weighed::ranged`].
    pub ranges: Vec<Interval>,
    /// The cells of the largest board.
    pub most_cells: usize,
    /// The indices of the promises that every test keeps.
    pub kept: Vec<usize>,
    /// The indices of the tests that the layout and its symbols do not explain.
    pub unexplained: Vec<usize>,
    /// The tests that are not large, the smallest first.
    pub seeds: Vec<Input>,
}

/// What one test shows.
struct Seen {
    ranges: Vec<Interval>,
    cells: usize,
    keeps: Vec<bool>,
    seed: Option<Input>,
}

impl Survey {
    pub fn of(problem: &Problem, weighed: &Weighed, jury: &Jury) -> Result<Self> {
        let spec = &problem.spec;
        let spelt = problem.only_under(&weighed.spellings.join("\n"));
        let promised: Vec<Option<InputSpec>> = weighed.promises.iter().map(|text| problem.only_under(text)).collect();
        let keeps = |spec: &Option<InputSpec>, input: &Input| {
            spec.as_ref().is_some_and(|spec| spec.meets(input, Standard::Legal))
        };
        let look = |index: usize| {
            let text = (jury.read)(index)?;
            let Some(input) = spec.read(text.as_bytes()).ok().filter(|input| spelt.is_none() || keeps(&spelt, input))
            else {
                return Ok(None);
            };
            Ok(Some(Seen {
                ranges: weighed.ranged.iter().map(|ranged| range_of(spec, &ranged.term, &input)).collect(),
                cells: input.largest().volume(),
                keeps: promised.iter().map(|promise| keeps(promise, &input)).collect(),
                seed: if text.len() <= LARGEST_SEED { Some(input) } else { None },
            }))
        };
        let all: Vec<Option<Seen>> = (0..jury.tests.len()).into_par_iter().map(look).collect::<Result<_>>()?;

        let mut survey = Self {
            ranges: vec![EMPTY; weighed.ranged.len()],
            most_cells: 1,
            kept: (0..promised.len()).collect(),
            unexplained: Vec::new(),
            seeds: Vec::new(),
        };
        for (index, seen) in all.into_iter().enumerate() {
            let Some(seen) = seen else {
                survey.unexplained.push(index);
                continue;
            };
            for (range, own) in survey.ranges.iter_mut().zip(seen.ranges) {
                *range = hull(*range, own);
            }
            survey.most_cells = survey.most_cells.max(seen.cells);
            survey.kept.retain(|&promise| seen.keeps[promise]);
            survey.seeds.extend(seen.seed);
        }
        Ok(survey)
    }
}
