//! Matching the names of pasted bounds to the integers of a layout.
//!
//! Every sample must keep every bound. Of the matches that allow that, the best has the most names, in the order of
//! the text, and in the roles that such names usually have.

use super::comparison::Comparison;
use super::coordinates::Coordinates;
use super::evidence::Evidence;
use super::names::{LENGTH, SIDE, grid_of};
use super::pasted::Pasted;
use super::patterns::names_in;
use crate::core::model::input::{ABSENT, Case, Cases, Expr, InputSpec, Interval, Relation, Term, Use, Var};

/// What a name gains by having an integer at all.
const MATCHED: i32 = 20;

/// What it gains by being that integer's name already.
const SAME_NAME: i32 = 5;

/// What it gains as a coordinate. A coordinate is bounded by a side, so by a name and not by a constant.
const BOUNDED_COORDINATE: i32 = 6;
const UNBOUNDED_COORDINATE: i32 = -4;

/// What it gains as a coordinate that is counted from 0, where the text bounds it from 1.
const WRONG_ORIGIN: i32 = -MATCHED / 2;

/// What it gains as the number of cases, which statements nearly always call `T`.
const USUAL_FOR_CASES: i32 = 8;
const UNUSUAL_FOR_CASES: i32 = -12;

/// What it gains as a side or a length, by how often statements use that name so.
const USUAL_FOR_SIDE: i32 = 6;
const PLAUSIBLE_FOR_SIZE: i32 = 2;
const UNUSUAL_FOR_SIDE: i32 = -10;

/// What two names lose by standing in another order than their integers.
const CROSSED: i32 = 3;

/// The most partial matches that are looked at. The best so far is then taken.
const MOST_STEPS: usize = 200_000;

/// What the pasted text says of one layout.
#[derive(Default)]
pub struct Stated {
    /// The integer that each name stands for.
    pub names: Vec<(Var, String)>,
    /// How well those suit their integers.
    pub gain: i32,
    pub comparisons: Vec<Comparison>,
    /// The comparisons that bound the cells, the sides or a word's length, and name none of the integers as their subject.
    pub of_topics: Vec<Comparison>,
    /// The comparisons that have a name with no integer.
    pub unused: Vec<String>,
}

/// A comparison over the pasted names, of which the first is `Var(1)`.
struct Check {
    left: Expr,
    relation: Relation,
    right: Expr,
}

/// A search by branch and bound for the best match.
struct Matcher<'a> {
    evidence: &'a Evidence<'a>,
    coordinates: &'a Coordinates,
    checks: Vec<Check>,
    /// For each name, the integers that it may stand for, with what that gains.
    choices: Vec<Vec<(i32, Var)>>,
    /// The integer of each name so far, in the match that is being tried.
    chosen: Vec<Option<Var>>,
    /// The best whole match so far, and what it gains.
    best: Vec<Option<Var>>,
    best_gain: i32,
    steps: usize,
}

/// `layout` has its own names. Where `are_fixed`, the user gave those, and no other name is matched.
pub fn match_names(
    evidence: &Evidence,
    layout: &InputSpec,
    coordinates: &Coordinates,
    pasted: &Pasted,
    are_fixed: bool,
) -> Stated {
    let mut names = InputSpec::new(Cases::One, "");
    for name in &pasted.names {
        names.declare(name, Use::Scalar);
    }
    let choices = |name: &String| {
        let mut choices = Vec::new();
        for var in layout.vars() {
            let is_in_the_input = evidence.is_integer(var) && (var != Var::CASES || layout.cases != Cases::One);
            let has_that_name = layout.name(var) == name;
            let is_allowed = !are_fixed || has_that_name || (var == Var::CASES && name.eq_ignore_ascii_case("t"));
            if !is_in_the_input || !is_allowed {
                continue;
            }
            let for_role = if coordinates.has(var) {
                suitability_as_coordinate(coordinates, pasted, name)
            } else {
                suitability(layout, coordinates, name, var)
            };
            let for_name = if has_that_name { SAME_NAME } else { 0 };
            choices.push((MATCHED + for_role + for_name, var));
        }
        choices.sort_by_key(|&(gain, _)| -gain);
        choices
    };
    let mut matcher = Matcher {
        evidence,
        coordinates,
        checks: pasted.comparisons.iter().filter_map(|comparison| Check::new(&names, comparison)).collect(),
        choices: pasted.names.iter().map(choices).collect(),
        chosen: Vec::new(),
        best: Vec::new(),
        best_gain: i32::MIN,
        steps: 0,
    };
    matcher.extend(0);
    let matched = matcher.best.into_iter().zip(&pasted.names).filter_map(|(var, name)| Some((var?, name.clone())));
    let mut stated = Stated { names: matched.collect(), gain: matcher.best_gain, ..Stated::default() };
    for comparison in &pasted.comparisons {
        stated.add(comparison, &names);
    }
    stated
}

/// How well the pasted bounds on `name` suit a coordinate.
fn suitability_as_coordinate(coordinates: &Coordinates, pasted: &Pasted, name: &str) -> i32 {
    let starts_at_one = pasted.comparisons.iter().any(|found| found.to_string() == format!("1 <= {name}"));
    if starts_at_one && coordinates.origin == 0 && coordinates.rectangle.is_none() {
        return WRONG_ORIGIN;
    }
    let is_under_a_name =
        pasted.comparisons.iter().any(|found| found.left == name && names_in(&found.right).next().is_some());
    if is_under_a_name { BOUNDED_COORDINATE } else { UNBOUNDED_COORDINATE }
}

/// How well `name` suits what `var` does.
fn suitability(layout: &InputSpec, coordinates: &Coordinates, name: &str, var: Var) -> i32 {
    let printed = layout.grids.first().map(|grid| [grid.rows().vars(), grid.cols().vars()]);
    let unprinted = coordinates.board.map(|sides| sides.map(|side| vec![side]));
    let [rows, cols] = printed.or(unprinted).unwrap_or_default();
    let is_side = rows.contains(&var) || cols.contains(&var) || (!layout.grids.is_empty() && layout.is_side(var));
    match &name.to_uppercase()[..] {
        "T" if var == Var::CASES => USUAL_FOR_CASES,
        _ if var == Var::CASES => UNUSUAL_FOR_CASES,
        "H" | "R" if rows.contains(&var) && rows != cols => USUAL_FOR_SIDE,
        "W" | "C" if cols.contains(&var) && rows != cols => USUAL_FOR_SIDE,
        "N" | "M" if is_side => USUAL_FOR_SIDE,
        "H" | "W" | "R" | "C" | "L" if is_side => PLAUSIBLE_FOR_SIZE,
        _ if is_side => UNUSUAL_FOR_SIDE,
        "N" | "M" | "K" | "Q" if layout.is_size(var) => PLAUSIBLE_FOR_SIZE,
        _ => 0,
    }
}

impl Check {
    fn new(names: &InputSpec, Comparison { left, relation, right }: &Comparison) -> Option<Self> {
        let left = names.parse_expr(left).ok()?;
        let right = names.parse_expr(right).ok()?;
        let relation = Relation::ALL.into_iter().find(|known| known.sign() == relation)?;
        Some(Self { left, relation, right })
    }

    /// The names that it uses, by their places in [`Pasted::names`].
    fn names(&self) -> Vec<usize> {
        [self.left.vars(), self.right.vars()].concat().into_iter().map(|name| name.0 - 1).collect()
    }
}

impl Matcher<'_> {
    /// Tries each way to match the names that are left. Those that are matched have `gain` between them.
    fn extend(&mut self, gain: i32) {
        let name = self.chosen.len();
        let most_to_gain: i32 = self.choices[name..].iter().filter_map(|choices| Some(choices.first()?.0)).sum();
        self.steps += 1;
        if gain + most_to_gain <= self.best_gain || self.steps > MOST_STEPS {
            return;
        }
        if name == self.choices.len() {
            self.best = self.chosen.clone();
            self.best_gain = gain;
            return;
        }
        for (more, var) in self.choices[name].clone() {
            if self.chosen.contains(&Some(var)) {
                continue;
            }
            let crossings = self.chosen.iter().filter(|earlier| **earlier > Some(var)).count() as i32;
            self.chosen.push(Some(var));
            // A check is made once, when the last of its names is matched.
            let is_due = |check: &&Check| check.names().iter().max() == Some(&name);
            if self.checks.iter().filter(is_due).all(|check| self.holds(check)) {
                self.extend(gain + more - CROSSED * crossings);
            }
            self.chosen.pop();
        }
        self.chosen.push(None);
        self.extend(gain);
        self.chosen.pop();
    }

    /// Whether `vars` are a row and the number of columns, or a column and the number of rows.
    fn crosses_axes(&self, vars: &[Var]) -> bool {
        let Some([rows, cols]) = self.coordinates.sides(self.evidence).filter(|[rows, cols]| rows != cols) else {
            return false;
        };
        let is_of = |var: Var, side: &Expr| side.sole_var().is_some_and(|side| vars == [var, side]);
        self.coordinates.all_pairs().any(|pair| is_of(pair.row, &cols) || is_of(pair.col, &rows))
    }

    /// Whether every sample keeps `check`. One about a name with no integer is kept.
    fn holds(&self, check: &Check) -> bool {
        let Some(vars) = check.names().into_iter().map(|name| self.chosen[name]).collect::<Option<Vec<Var>>>() else {
            return true;
        };
        if self.crosses_axes(&vars) {
            return false;
        }
        self.evidence.cases.iter().all(|seen| {
            let lengths = vars.iter().map(|var| if *var == Var::CASES { 1 } else { seen.case.values[var.0].len() });
            let has_empty_list = lengths.clone().any(|length| length == 0);
            let lines = if has_empty_list { 0 } else { lengths.max().unwrap_or(0) };
            (0..lines).all(|line| self.holds_on(check, &seen.case, line))
        })
    }

    /// Whether `case` keeps `check` on one line of its list.
    fn holds_on(&self, check: &Check, case: &Case, line: usize) -> bool {
        let vars = check.names().into_iter().filter_map(|name| self.chosen[name]);
        if vars.into_iter().any(|var| case.get(var, line) == ABSENT) {
            return true;
        }
        let value = |term: &Term| {
            let Term::Var(name) = term else { return 0 };
            match self.chosen[name.0 - 1] {
                Some(Var::CASES) | None => self.evidence.most_cases as i128,
                Some(var) => case.get(var, line).into(),
            }
        };
        let [left, right] = [&check.left, &check.right].map(|side| Interval::only(side.value(&value)));
        check.relation.may_hold(left, right)
    }
}

impl Stated {
    /// Files `comparison` as a bound on a topic, as a constraint, or as unused.
    fn add(&mut self, comparison: &Comparison, names: &InputSpec) {
        let is_topic = |name: &str| grid_of(name).is_some() || [SIDE, LENGTH].contains(&name);
        let has_integer = |name: &str| self.names.iter().any(|(_, known)| known == name);
        let is_of_tuples = comparison.relation == "!=" && comparison.left.starts_with('(');
        let is_readable = is_of_tuples || Check::new(names, comparison).is_some();
        if is_topic(&comparison.left) || is_topic(&comparison.right) {
            self.of_topics.push(comparison.rising());
        } else if !is_readable || !comparison.names().all(has_integer) {
            self.unused.push(comparison.to_string());
        } else if !self.comparisons.contains(comparison) {
            self.comparisons.push(comparison.clone());
        }
    }
}

/// `comparisons` as lines, where `1 <= N` and `N <= 9` share one.
pub fn chained(mut comparisons: Vec<Comparison>) -> Vec<String> {
    let mut lines = Vec::new();
    while !comparisons.is_empty() {
        let first = comparisons.remove(0);
        let goes_on = |next: &Comparison| {
            first.is_rising() && next.is_rising() && next.left == first.right && first.left.parse::<i64>().is_ok()
        };
        match comparisons.iter().position(goes_on) {
            Some(index) => {
                let next = comparisons.remove(index);
                lines.push(format!("{first} {} {}", next.relation, next.right));
            }
            None => lines.push(first.to_string()),
        }
    }
    lines
}
