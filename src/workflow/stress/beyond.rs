//! Inputs just outside what an inferred problem assumes.
//!
//! A few samples keep much by chance, so a bug may show only where an assumption is broken. Such an input is
//! doubtful, and the solution is not blamed for it, unless a validator says that it is legal.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::doubt::{Doubt, Doubtful};
use crate::core::model::grid::Kind;
use crate::core::model::input::{Constraint, InputSpec, Measure, Relation, Rule, Standard, Term};
use crate::core::model::problem::{Assumption, Problem};
use crate::core::pitfall::PitfallSet;
use crate::core::seeds;
use crate::host::judge::Screen;
use crate::search::solution::{Budget, Campaign, OnUndefined, Pace, minimize};

/// For each assumption: the inputs that are made, those of them that are run, and shrinking.
const MADE: usize = 600;
const SEARCH: Budget = Budget { cases: 150, time: Some(Duration::from_millis(700)) };
const SHRINKING: Budget = Budget { cases: 400, time: Some(Duration::from_secs(1)) };

/// Where no clock bounds the run, a busy machine should not change its result. So only a stuck search is cut short.
const PATIENT_SEARCH: Budget = Budget { time: Some(Duration::from_secs(4)), ..SEARCH };

const MOST_BREACHES: usize = 3;

/// The assumptions of `problem` that the samples may have kept by chance, the likeliest accident first.
///
/// Inference writes its guesses in the order of their evidence, so that is from the last to the first.
pub fn doubtful_assumptions(problem: &Problem) -> Vec<&Assumption> {
    let is_doubtful = |assumption: &&Assumption| {
        let mut constraints = problem.spec.constraints(Standard::Legal);
        constraints.any(|constraint| assumption.states(constraint) && may_be_chance(&problem.spec, constraint))
    };
    problem.assumptions.iter().flat_map(|all| &all.constraints).rev().filter(is_doubtful).collect()
}

/// A few assumptions without which the solution would fail. They share `time`, if that is given.
pub fn breaches(screen: &Screen, seed: u64, time: Option<Duration>) -> Result<Vec<Doubtful>> {
    let assumptions = doubtful_assumptions(&screen.judge.problem);
    let started = Instant::now();
    let mut breaches = Vec::new();
    for (index, assumption) in assumptions.iter().enumerate() {
        let left = time.map(|time| time.saturating_sub(started.elapsed()));
        if breaches.len() == MOST_BREACHES || left == Some(Duration::ZERO) {
            break;
        }
        let share = left.map(|left| left / (assumptions.len() - index) as u32);
        breaches.extend(without(screen, assumption, seed, share)?);
    }
    Ok(breaches)
}

/// A failure on an input that breaks `assumption` and no other, if one is found in `time`.
fn without(screen: &Screen, assumption: &Assumption, seed: u64, time: Option<Duration>) -> Result<Option<Doubtful>> {
    let problem = &screen.judge.problem;
    screen.judge.progress().begin("trying inputs that break an assumption", 0);
    let started = Instant::now();
    let wider = problem.with_spec(problem.spec.keeping(|_, known| !assumption.states(known)));
    let drawn = seeds::modest(&wider).unwrap_or_else(|| wider.clone());
    let search = if time.is_some() { SEARCH } else { PATIENT_SEARCH };
    let budget = Budget { time: time.or(search.time), ..search };
    let make = |number| {
        if number % 2 == 0 { seeds::little(&drawn, seed, number / 2) } else { seeds::small(&drawn, seed, number) }
    };
    let made = (0..MADE).take_while(|_| !budget.is_late(started)).filter_map(make);
    let pace = Pace::default();
    let mut campaign = Campaign::new(screen, &pace, OnUndefined::Fail);
    screen.within(time, || campaign.run(made.filter(|test| !problem.is_valid(&test.input)), search))?;
    let findings = campaign.into_findings();
    let Some(failure) = &findings.failure else { return Ok(None) };
    let failure = minimize(screen, &PitfallSet::new(&wider), failure, &findings.passed, SHRINKING)?.failure;
    Ok(Some(Doubtful { doubt: Doubt::Breaks(assumption.text.clone()), failure }))
}

/// A single start, a point on open ground and a greatest size are nearly always meant.
fn may_be_chance(spec: &InputSpec, constraint: &Constraint) -> bool {
    let ends = spec.alphabet().role(Kind::Source).or(spec.alphabet().role(Kind::Target));
    match (&constraint.rule, constraint.rule.terms().first()) {
        (Rule::Compare(_, Relation::Equal, _), Some(Term::Measure(Measure::Count(kinds)))) => {
            !kinds.without(ends).is_empty()
        }
        (Rule::Compare(_, relation, _), _) if constraint.bounds_size() => *relation == Relation::AtLeast,
        (Rule::At(place, _), _) => place.exprs().flat_map(|expr| expr.vars()).all(|var| spec.is_side(var)),
        (rule @ Rule::Compare(..), _) => rule.is_about_cells() || rule.terms().len() > 1,
        (rule, _) => !matches!(rule, Rule::Spelt(..)),
    }
}
