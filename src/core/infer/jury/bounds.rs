//! Finding a problem's bounds by asking its validator about legal inputs in which one number is changed.
//!
//! A bound is never put past a value that the validator has accepted. Where it accepts even an absurd value, it does
//! not check that number, and the range of the jury's own tests stands.

use std::cell::RefCell;

use anyhow::Result;
use rayon::prelude::*;

use super::given::Accepts;
use super::survey::{EMPTY, Ranged, Survey, Weighed, hull, range_of};
use crate::core::base::rng::StableRng;
use crate::core::base::text::Snippet;
use crate::core::model::input::{Case, Cases, Input, InputSpec, Interval, Measure, Place, Standard, Term, Use, Var};
use crate::core::model::problem::Problem;
use crate::core::stretch::{Growth, pad, resize, size_vars};

/// No contest has a larger size, board or number of cases than these, or a larger integer.
const ABSURD_SIZE: i128 = 6_000_000;
const ABSURD_CELLS: i128 = 30_000_000;
const ABSURD_CASES: i128 = 500_000;
const ABSURD_INTEGER: i128 = 4 * 10_i128.pow(18);

/// How many inputs with a value must be rejected before the value is taken to be illegal. Large ones get fewer tries.
const TRIES: usize = 8;
const TRIES_WHEN_LARGE: usize = 3;
const TRIES_FROM_THE_LAST: usize = 2;
const LARGE_CELLS: usize = 200_000;

/// So many boards are padded to the greatest sides, if that gives no more cells than this.
const PADDED_BOARDS: usize = 3;
const MOST_PADDED_CELLS: i128 = 4_000_000;

/// The ranges of a problem's numbers.
pub struct Limits {
    ranges: Vec<(Ranged, Interval)>,
    /// The most cells of a board, where the sides' own bounds may not say that.
    most_cells: Option<i128>,
}

impl Limits {
    /// Those of the jury's tests. They tell of the most cells only where the statement `is_silent`.
    pub fn seen(weighed: &Weighed, survey: &Survey, is_silent: bool) -> Self {
        let ranges = weighed.ranged.iter().cloned().zip(survey.ranges.iter().copied());
        let most_cells = if is_silent { Some(survey.most_cells as i128) } else { None };
        Self { ranges: ranges.filter(|(_, range)| !range.is_empty()).collect(), most_cells }
    }

    fn of_var(&self, var: Var) -> Option<Interval> {
        self.ranges.iter().find(|(ranged, _)| ranged.term == Term::Var(var)).map(|&(_, range)| range)
    }

    /// The cells of a board whose sides are all as long as they can be.
    fn cells_by_sides(&self, spec: &InputSpec) -> i128 {
        let most = |term: &Term| term.var().and_then(|var| self.of_var(var)).map_or(1, |range| range.high);
        spec.board().volume().value(&most)
    }

    /// The most cells of a board, if that is fewer than its sides allow.
    pub fn cap_on_cells(&self, spec: &InputSpec) -> Option<i128> {
        self.most_cells.filter(|&most| most < self.cells_by_sides(spec))
    }

    /// As constraints.
    pub fn lines(&self, spec: &InputSpec) -> Vec<String> {
        let mut lines = Vec::new();
        for (Ranged { term, has_least, has_most }, Interval { low, high }) in &self.ranges {
            let name = spec.show_term(term);
            lines.push(match (has_least, has_most) {
                (true, true) => format!("{low} <= {name} <= {high}"),
                (true, false) => format!("{name} >= {low}"),
                (false, _) => format!("{name} <= {high}"),
            });
        }
        if let Some(most) = self.cap_on_cells(spec) {
            lines.push(format!("{} <= {most}", spec.show(&spec.board().volume())));
        }
        lines
    }
}

pub struct Prober<'a> {
    pub spec: &'a InputSpec,
    /// Legal inputs, the smallest first.
    pub seeds: &'a [Input],
    pub accepts: Accepts<'a>,
}

/// The furthest value from `legal` towards `absurd` that `is_legal` accepts. There is none if it accepts `absurd` itself.
pub fn furthest(legal: i128, absurd: i128, is_legal: impl Fn(i128) -> Result<bool>) -> Result<Option<i128>> {
    let step = (absurd - legal).signum();
    let mut good = legal;
    if step == 0 || !is_legal(good + step)? {
        return Ok(Some(good));
    }
    good += step;

    // Most bounds are round, so those are tried first.
    let round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
    let mut rungs: Vec<i128> = round.flat_map(|rung| [rung, -rung]).chain([0]).collect();
    rungs.retain(|&rung| (rung - good) * step > 0 && (absurd - rung) * step > 0);
    rungs.sort_by_key(|&rung| rung * step);
    let mut bad = None;
    for rung in rungs.into_iter().chain([absurd]) {
        if !is_legal(rung)? {
            bad = Some(rung);
            break;
        }
        good = rung;
    }
    let Some(mut bad) = bad else { return Ok(None) };
    let mut next = good + step;
    while (bad - good).abs() > 1 {
        if is_legal(next)? {
            good = next;
        } else {
            bad = next;
        }
        next = good.midpoint(bad);
    }
    Ok(Some(good))
}

impl Prober<'_> {
    /// `limits` as far as the validator allows.
    pub fn widen(&self, mut limits: Limits) -> Result<Limits> {
        let sizes = size_vars(self.spec);
        let least = |(ranged, range): &(Ranged, Interval)| {
            let is_legal = |value| Ok(self.input_with(&ranged.term, value, &[], TRIES)?.is_some());
            let found = match self.least_possible(&ranged.term, &sizes) {
                Some(floor) => furthest(range.low, floor.min(range.low), is_legal)?.or(Some(floor)),
                None => furthest(range.low, -ABSURD_INTEGER, is_legal)?,
            };
            Ok(found.unwrap_or(range.low))
        };
        let lows: Vec<i128> = limits.ranges.par_iter().map(least).collect::<Result<_>>()?;
        for ((_, range), low) in limits.ranges.iter_mut().zip(lows) {
            range.low = low;
        }

        // A side is longest where the others are shortest.
        let thin: Vec<(Var, i64)> =
            self.sides(&limits).into_iter().map(|(var, range)| (var, range.low as i64)).collect();
        let most = |(ranged, range): &(Ranged, Interval)| {
            let absurd = match ranged.term {
                Term::Var(Var::CASES) => ABSURD_CASES,
                _ if self.least_possible(&ranged.term, &sizes).is_some() => ABSURD_SIZE,
                _ => ABSURD_INTEGER,
            };
            let is_side = ranged.term.var().is_some_and(|var| self.spec.is_side(var));
            let others = if is_side { &thin[..] } else { &[] };
            let reached = RefCell::new(None);
            let is_legal = |value| self.walk(&ranged.term, value, others, &mut reached.borrow_mut());
            let found = furthest(range.high, absurd.max(range.high), is_legal)?;
            Ok(found.unwrap_or(range.high))
        };
        let highs: Vec<i128> = limits.ranges.par_iter().map(most).collect::<Result<_>>()?;
        for ((_, range), high) in limits.ranges.iter_mut().zip(highs) {
            range.high = high;
        }
        limits.most_cells = Some(self.most_cells(&limits)?);
        Ok(limits)
    }

    /// Lengthens each side of `limits` as far as a board can be padded, for when no copy of a line is legal.
    pub fn pad_each_side(&self, limits: &mut Limits) -> Result<()> {
        let Some(start) = self.seeds.first().map(|seed| &seed.cases[0]) else { return Ok(()) };
        let longest = MOST_PADDED_CELLS / start.shape.volume().max(1) as i128;
        for (ranged, range) in &mut limits.ranges {
            let Some(side) = ranged.term.var().filter(|&var| self.spec.is_side(var)) else { continue };
            let is_legal = |length: i128| {
                let mut rng = StableRng::new(0, "bounds");
                Ok(self.padded(start, &[(side, length as i64)], &mut rng)?.is_some())
            };
            range.high = furthest(range.high, longest.max(range.high), is_legal)?.unwrap_or(range.high);
        }
        Ok(())
    }

    /// Legal boards with the greatest sides, where `limits` have a cap on the cells for want of such. It is then lifted.
    pub fn pad_past_the_cap(&self, limits: &mut Limits) -> Result<Vec<Input>> {
        let by_sides = limits.cells_by_sides(self.spec);
        if limits.cap_on_cells(self.spec).is_none() || by_sides > MOST_PADDED_CELLS {
            return Ok(Vec::new());
        }
        let greatest: Vec<(Var, i64)> =
            self.sides(limits).into_iter().map(|(var, range)| (var, range.high as i64)).collect();
        let mut rng = StableRng::new(0, "bounds");
        let mut boards = Vec::new();
        for seed in self.seeds.iter().cycle().take(PADDED_BOARDS) {
            let Some(padded) = self.padded(&seed.cases[0], &greatest, &mut rng)? else { break };
            limits.most_cells = Some(by_sides);
            boards.push(padded.into());
        }
        Ok(boards)
    }

    fn padded(&self, old: &Case, sides: &[(Var, i64)], rng: &mut StableRng) -> Result<Option<Case>> {
        let is_legal = |case: &Case| (self.accepts)(&self.spec.write(&case.clone().into()));
        pad(self.spec, old, sides, rng, &is_legal)
    }

    fn sides(&self, limits: &Limits) -> Vec<(Var, Interval)> {
        let sides = size_vars(self.spec).into_iter().filter(|&var| self.spec.is_side(var));
        sides.filter_map(|var| Some((var, limits.of_var(var)?))).collect()
    }

    /// 1 for a side, a word's length or the number of cases, and 0 for a list's length. A plain integer has no floor.
    fn least_possible(&self, term: &Term, sizes: &[Var]) -> Option<i128> {
        let is_length_of_list = |var: Var| self.spec.lists.iter().any(|list| list.length.vars().contains(&var));
        match *term {
            Term::Var(var) if is_length_of_list(var) && !self.spec.is_side(var) => Some(0),
            Term::Var(var) if var != Var::CASES && !sizes.contains(&var) => None,
            _ => Some(1),
        }
    }

    /// The cells of the largest board that is accepted: with all sides equal, or with one as long as it can be.
    fn most_cells(&self, limits: &Limits) -> Result<i128> {
        let sides = self.sides(limits);
        let seen = limits.most_cells.unwrap_or(1);
        let by_sides = limits.cells_by_sides(self.spec);
        let longest = sides.iter().map(|(_, range)| range.high).max().unwrap_or(1);
        let values = |kept_long: Option<Var>, side: i128| -> Vec<(Var, i64)> {
            let value = |var, range: Interval| if kept_long == Some(var) { range.high } else { range.nearest(side) };
            sides.iter().map(|&(var, range)| (var, value(var, range) as i64)).collect()
        };
        let cells = |values: &[(Var, i64)]| {
            let value = |term: &Term| values.iter().find(|(var, _)| term.var() == Some(*var)).map_or(1, |pair| pair.1);
            self.spec.board().volume().value(&|term| value(term).into())
        };
        let is_legal = |values: &[(Var, i64)]| Ok(cells(values) <= ABSURD_CELLS && self.allows_values(values)?);
        if seen >= by_sides || is_legal(&values(None, longest))? {
            return Ok(by_sides);
        }
        let mut most = seen;
        for kept_long in [None].into_iter().chain(sides.iter().map(|&(var, _)| Some(var))) {
            let known = (1..=longest).take_while(|&side| cells(&values(kept_long, side)) <= most).last().unwrap_or(0);
            let side = furthest(known, longest, |side| is_legal(&values(kept_long, side)))?.unwrap_or(longest);
            if side > known {
                most = most.max(cells(&values(kept_long, side)));
            }
        }
        Ok(most)
    }

    /// How many of the integers that give sizes can be made one more or one less by themselves.
    pub fn sizes_that_can_change(&self) -> Result<usize> {
        let Some(seed) = self.seeds.first() else { return Ok(0) };
        let mut changing = 0;
        for var in size_vars(self.spec) {
            let value = seed.cases[0].get(var, 0);
            let alone = Prober { seeds: std::slice::from_ref(seed), ..*self };
            let can_change = alone.allows_values(&[(var, value + 1)])? || alone.allows_values(&[(var, value - 1)])?;
            changing += usize::from(can_change);
        }
        Ok(changing)
    }

    /// The seed for the try of this `number`. Small and large ones take turns.
    fn seed(&self, number: usize) -> Option<&Input> {
        let count = self.seeds.len();
        let places = [0, count.saturating_sub(1), count / 4, 1, count / 2, 2];
        self.seeds.get(places[number % places.len()]).or(self.seeds.first())
    }

    /// Whether `term` may have this `value`. The input that shows it is then the one that was `reached`.
    ///
    /// A seed may grow legally only by luck, so the last one that did is grown further before the value is given up.
    fn walk(&self, term: &Term, value: i128, others: &[(Var, i64)], reached: &mut Option<Input>) -> Result<bool> {
        let mut found = self.input_with(term, value, others, TRIES)?;
        if found.is_none() {
            let further = Prober { seeds: reached.as_slice(), ..*self };
            found = further.input_with(term, value, others, TRIES_FROM_THE_LAST)?;
        }
        let is_legal = found.is_some();
        *reached = found.or(reached.take());
        Ok(is_legal)
    }

    /// An accepted input in which `term` has this `value`, if so many `tries` give one. Some of them set `others` too.
    fn input_with(&self, term: &Term, value: i128, others: &[(Var, i64)], tries: usize) -> Result<Option<Input>> {
        let Ok(value) = i64::try_from(value) else { return Ok(None) };
        self.first_accepted(tries, |seed, number| match *term {
            Term::Var(Var::CASES) => {
                let case = self.seeds.first()?.cases.iter().min_by_key(|case| case.shape.volume())?;
                let is_affordable = case.shape.volume() as i128 * i128::from(value) <= ABSURD_CELLS;
                if number == 0 && is_affordable { Some(vec![case.clone(); value as usize]) } else { None }
            }
            Term::Measure(Measure::Length(word)) => {
                let mut case = seed.cases[0].clone();
                case.values[word.0] = case.values[word.0].iter().copied().cycle().take(value as usize).collect();
                Some(vec![case])
            }
            Term::Var(var) => {
                let mut values = vec![(var, value)];
                if number % 2 == 0 {
                    values.extend(others.iter().filter(|(other, _)| *other != var));
                }
                Some(vec![self.resized(seed, &values, number)?])
            }
            _ => None,
        })
    }

    fn allows_values(&self, values: &[(Var, i64)]) -> Result<bool> {
        Ok(self.first_accepted(TRIES, |seed, number| Some(vec![self.resized(seed, values, number)?]))?.is_some())
    }

    fn resized(&self, seed: &Input, values: &[(Var, i64)], number: usize) -> Option<Case> {
        let old = &seed.cases[0];
        let mut header = Case { values: old.values.clone(), shape: old.shape, grids: Vec::new() };
        for &(var, value) in values {
            header.set(var, 0, value);
            if header.get(var, 0) != value {
                return None;
            }
        }
        if header.value(&self.spec.board().volume(), 0) > ABSURD_CELLS {
            return None;
        }
        let growth = Growth::ALL[number % Growth::ALL.len()];
        let resized = resize(self.spec, old, values, growth, &mut StableRng::new(number as u64, "bounds"))?;
        if values.iter().all(|&(var, value)| resized.get(var, 0) == value) { Some(resized) } else { None }
    }

    /// The first input that the validator accepts, of those that `make` gives for a seed and the number of its try.
    fn first_accepted(&self, tries: usize, make: impl Fn(&Input, usize) -> Option<Vec<Case>>) -> Result<Option<Input>> {
        for number in 0..tries {
            let Some(cases) = self.seed(number).and_then(|seed| make(seed, number)) else { continue };
            let input = Input { cases };
            if (self.accepts)(&self.spec.write(&input))? {
                return Ok(Some(input));
            }
            if input.volume() > LARGE_CELLS && number + 1 >= TRIES_WHEN_LARGE {
                break;
            }
        }
        Ok(None)
    }
}

/// `problem` within the bounds of a group, which has these `tests` and whose validator `accepts` some inputs.
///
/// There is none if the group has no test to start from.
pub fn narrowed(problem: &Problem, tests: &[Input], accepts: Accepts) -> Result<Option<Problem>> {
    let spec = &problem.spec;
    let Some(most_cells) = tests.iter().map(|input| input.largest().volume() as i128).max() else { return Ok(None) };
    let Ok(domains) = spec.domains(Standard::Legal) else { return Ok(None) };
    let is_coordinate = |var: Var| {
        let is_named = |place: &&Place| place.exprs().any(|expr| expr.sole_var() == Some(var));
        spec.places().iter().any(is_named) && !spec.is_size(var)
    };
    let is_bounded = |&var: &Var| match spec.usage(var) {
        Use::Cases => spec.cases != Cases::One,
        Use::Scalar => spec.variables[var.0].labels.is_empty() && !is_coordinate(var),
        Use::Item(_) | Use::Word => false,
    };
    let range = |var: Var| {
        let term = Term::Var(var);
        let seen = tests.iter().map(|input| range_of(spec, &term, input)).fold(EMPTY, hull);
        (Ranged { term, has_least: true, has_most: true }, seen)
    };
    let seen = Limits { ranges: spec.vars().filter(is_bounded).map(range).collect(), most_cells: Some(most_cells) };
    let is_within = |text: &str| {
        let is_in_range = |input: Input| {
            let fits = |var| domains.get(var).meet(range_of(spec, &Term::Var(var), &input));
            spec.vars().filter(is_bounded).all(|var| !fits(var).is_empty())
        };
        Ok(spec.read(text.as_bytes()).is_ok_and(is_in_range) && accepts(text)?)
    };
    let seeds: Vec<Input> = tests.iter().filter(|input| input.volume() <= LARGE_CELLS).cloned().collect();
    let limits = Prober { spec, seeds: &seeds, accepts: &is_within }.widen(seen)?;
    Ok(problem.narrowed(Snippet::alone(&limits.lines(spec).join("\n"))).ok())
}

#[cfg(test)]
mod tests {
    use super::furthest;

    #[test]
    fn the_furthest_legal_value_is_found_in_either_direction() {
        for bound in [7, 8, 10, 77, 500, 40_000, 123_456] {
            assert_eq!(furthest(7, 1_000_000, |value| Ok(value <= bound)).unwrap(), Some(bound));
            assert_eq!(furthest(7, -1_000_000, |value| Ok(value >= -bound)).unwrap(), Some(-bound));
        }
        assert_eq!(furthest(7, 1_000_000, |_| Ok(true)).unwrap(), None);
    }
}
