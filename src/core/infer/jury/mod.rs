//! A problem file from all of a jury's data, and from its validator where there is one.
//!
//! 1. The small tests are taken as samples. Any test that their layout or their symbols do not explain is added to
//!    them, and so is an input with a further symbol that the validator accepts, or a coordinate of 0: see `symbols`
//!    and `origin`.
//! 2. Of the samples' properties, those are kept that every test keeps. The ranges are those of all tests: `survey`.
//! 3. The validator then finds the true `bounds`, and strikes out the properties that it does not demand.
//!
//! The result only steers the making of inputs. Whether one is legal is always the validator's to say.

mod bounds;
mod given;
mod origin;
mod survey;
mod symbols;

use anyhow::Result;
use rayon::prelude::*;

pub use bounds::narrowed;
use bounds::{Limits, Prober};
pub use given::{Accepts, Jury};
use survey::{Survey, Weighed};

use super::coordinates::Coordinates;
use super::draft::Guess;
use super::ranking::{Priced, load};
use super::{Hints, Inferred, Sample, Samples, outline, with_readings};
use crate::core::base::text::some_of;
use crate::core::model::input::{Input, Rule, Standard, Var};
use crate::core::model::problem::Problem;
use crate::core::seeds;
use crate::core::stretch::word_lengths;

/// How often further tests are added to the evidence.
const MOST_ROUNDS: usize = 5;

/// How many inputs are made to see whether the validator demands a property, and how many of them it is asked about.
const BREACHES_MADE: usize = 80;
const BREACHES_ASKED: usize = 10;

/// What so many tests all keep is seldom an accident.
const MANY_TESTS: usize = 12;

enum Round {
    Done(Box<Inferred>),
    /// These inputs show more than the evidence does.
    Lacks {
        further: Vec<Sample>,
        counts_from_zero: bool,
    },
}

/// The problem of a jury. `samples` are its small tests, and `hints` may have the bounds of its statement.
pub fn infer(mut samples: Samples, hints: &Hints, jury: &Jury) -> Result<Inferred> {
    let by_lines =
        Hints { layout: line_by_line(&samples), constraints: hints.constraints.clone(), dropped: Vec::new() };
    let has_usual_layout = with_readings(&samples, hints, |_, _| Ok(())).is_ok();
    let hints = if has_usual_layout || by_lines.layout.is_none() { hints } else { &by_lines };
    let mut round = 0;
    loop {
        round += 1;
        match with_readings(&samples, hints, |readings, _| one_round(readings, &samples, jury, round))? {
            Round::Done(inferred) => return Ok(*inferred),
            Round::Lacks { further, counts_from_zero } => {
                samples.further.extend(further);
                samples.counts_from_zero |= counts_from_zero;
            }
        }
        // A test that no layout explains must not take the others with it.
        while with_readings(&samples, hints, |_, _| Ok(())).is_err() && samples.further.pop().is_some() {
            round = MOST_ROUNDS;
        }
    }
}

/// The layout in which each line is a word or a few integers, if all `samples` have the same such lines.
///
/// A search does not offer that, as it would explain nearly any few samples. A jury has too many for such luck.
fn line_by_line(samples: &Samples) -> Option<String> {
    const MOST_LINES: usize = 12;
    let layout_of = |sample: &Sample| {
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(sample.input.lines().take(MOST_LINES + 1)) {
            let tokens: Vec<&str> = line.split_whitespace().collect();
            let names = (1..=tokens.len()).map(|place| format!("n{number}_{place}"));
            lines.push(match tokens.iter().all(|token| token.parse::<i64>().is_ok()) {
                true => names.collect::<Vec<_>>().join(" "),
                false => format!("word{number} (word)"),
            });
        }
        if lines.len() <= MOST_LINES { Some(lines.join("; ")) } else { None }
    };
    let first = layout_of(samples.all.first()?)?;
    if samples.all.iter().all(|sample| layout_of(sample).as_ref() == Some(&first)) { Some(first) } else { None }
}

fn one_round(readings: Vec<Priced>, samples: &Samples, jury: &Jury, round: usize) -> Result<Round> {
    let (mut priced, guessed) = likeliest(readings, samples, jury)?;
    let weighed = Weighed::new(&guessed);
    let survey = Survey::of(&guessed, &weighed, jury)?;
    if round < MOST_ROUNDS {
        let mut further = Vec::new();
        let mut with_zero = None;
        if let Some(accepts) = jury.validator.filter(|_| round == 1) {
            further = symbols::beyond(&guessed.spec, &survey.seeds, accepts)?;
            if priced.reading.draft.coordinates.origin != 0 {
                with_zero = origin::zero_in(&guessed.spec, &survey.seeds, accepts)?;
            }
        }
        let counts_from_zero = with_zero.is_some();
        further.extend(with_zero);
        let mut ends = Vec::from_iter(survey.unexplained.first().into_iter().chain(survey.unexplained.last()));
        ends.dedup();
        for &index in ends {
            further.push(Sample::new(jury.tests[index].clone(), &(jury.read)(index)?, None));
        }
        if !further.is_empty() {
            return Ok(Round::Lacks { further, counts_from_zero });
        }
    }

    let draft = &mut priced.reading.draft;
    let mut promises: Vec<String> = survey.kept.iter().map(|&index| weighed.promises[index].clone()).collect();
    let under = |lines: &[String]| guessed.only_under(&[&weighed.spellings[..], lines].concat().join("\n"));
    let spec = under(&promises).unwrap_or_else(|| guessed.spec.clone());
    let mut limits = Limits::seen(&weighed, &survey, draft.constraints.is_empty());
    if let Some(accepts) = jury.validator {
        let prober = Prober { spec: &spec, seeds: &survey.seeds, accepts };
        limits = prober.widen(limits)?;
        prober.pad_each_side(&mut limits)?;
        for board in prober.pad_past_the_cap(&mut limits)? {
            promises.retain(|promise| {
                guessed.only_under(promise).is_some_and(|alone| alone.meets(&board, Standard::Legal))
            });
        }
    }
    let ranges = [limits.lines(&spec), weighed.spellings.clone()].concat();
    let mut kept = ranges.clone();
    // At the true sizes, a property may take too long to check.
    promises.retain(|promise| {
        kept.push(promise.clone());
        let is_sound = draft.problem_with(&[&draft.constraints[..], &kept].concat(), &[]).is_ok();
        if !is_sound {
            kept.pop();
        }
        is_sound
    });
    let mut habits = Vec::new();
    match jury.validator {
        Some(accepts) => {
            let problem_under = |lines: Vec<String>| draft.problem_with(&[ranges.clone(), lines].concat(), &[]).ok();
            let mut demanded = demanded(promises.clone(), problem_under, accepts)?;
            if jury.tests.len() >= MANY_TESTS {
                promises.retain(|promise| !demanded.contains(promise));
                let (of_reach, others): (Vec<_>, _) =
                    promises.into_iter().partition(|promise| is_about_reach(&guessed, promise));
                demanded.extend(of_reach);
                habits = others;
            }
            draft.constraints = [ranges.clone(), demanded].concat();
            draft.assumed.clear();
            draft.is_vouched_for = true;
        }
        None => draft.assumed = kept.into_iter().map(|text| Guess { text, why: "in every test" }).collect(),
    }

    let file = draft.file(samples, &[], &[], &[]);
    let mut notes = Vec::new();
    if jury.validator.is_some()
        && let Some(most) = limits.cap_on_cells(&spec)
    {
        notes.push(format!(
            "no board of over {most} cells could be made that the validator accepts, though the sides allow more; \
             if the statement allows one, add it to the tests, and others will be grown from it"
        ));
    }
    if !survey.unexplained.is_empty() {
        let names: Vec<&str> = survey.unexplained.iter().map(|&index| &jury.tests[index][..]).collect();
        let layout = outline::one_line(&draft.layout);
        notes.push(format!("the layout `{layout}` does not explain {}, so no test like that is made", some_of(&names)));
    }
    Ok(Round::Done(Box::new(Inferred { problem: load(&file)?, file, notes, habits })))
}

/// Whether `promise` says that some cells can be reached. Statements often promise that, and validators seldom check it.
fn is_about_reach(problem: &Problem, promise: &str) -> bool {
    problem
        .only_under(promise)
        .is_some_and(|spec| spec.rules(Standard::Legal).any(|rule| matches!(rule, Rule::Solvable(..))))
}

/// The reading under which the validator accepts the most boards of other shapes, or else the first.
fn likeliest<'a>(readings: Vec<Priced<'a>>, samples: &Samples, jury: &Jury) -> Result<(Priced<'a>, Problem)> {
    let has_rivals = readings.len() > 1;
    let mut scored = Vec::new();
    for mut priced in readings {
        let draft = &mut priced.reading.draft;
        let mut problem = load(&draft.file(samples, &[], &[], &[]))?;
        if has_idle_board(&draft.coordinates, &problem) {
            draft.coordinates = Coordinates::NONE;
            problem = load(&draft.file(samples, &[], &[], &[]))?;
        }
        let mut score = 0;
        if let Some(accepts) = jury.validator.filter(|_| has_rivals) {
            let read = |sample: &Sample| problem.spec.read(sample.input.as_bytes()).ok();
            let seeds: Vec<Input> = samples.all.iter().filter_map(read).collect();
            score = Prober { spec: &problem.spec, seeds: &seeds, accepts }.sizes_that_can_change()?;
        }
        scored.push((score, priced, problem));
    }
    scored.sort_by_key(|&(score, ..)| std::cmp::Reverse(score));
    let (_, priced, problem) = scored.swap_remove(0);
    Ok((priced, problem))
}

/// Whether a board that is not printed has no points, and its sides are only the lengths of words.
///
/// No input holds its cells, so it must go: a board has a limit on them, which would keep those words short.
fn has_idle_board(coordinates: &Coordinates, problem: &Problem) -> bool {
    let lengths: Vec<Var> = word_lengths(&problem.spec).flat_map(|(_, length)| length.vars()).collect();
    let has_points = coordinates.all_pairs().count() > 0;
    !has_points && coordinates.board.is_some_and(|sides| sides.iter().all(|side| lengths.contains(side)))
}

/// Those of `promises` for which the validator rejects each input that breaks it alone.
///
/// They are given up from the last, which has the least evidence.
fn demanded(
    mut promises: Vec<String>,
    problem_under: impl Fn(Vec<String>) -> Option<Problem>,
    accepts: Accepts,
) -> Result<Vec<String>> {
    for index in (0..promises.len()).rev() {
        let others = [&promises[..index], &promises[index + 1..]].concat();
        let Some(wider) = problem_under(others) else { continue };
        let Some(alone) = wider.only_under(&promises[index]) else { continue };
        let drawn = seeds::modest(&wider).unwrap_or(wider);
        let made = (0..BREACHES_MADE).into_par_iter().filter_map(|number| seeds::small(&drawn, 0, number));
        let mut breaches: Vec<Input> =
            made.map(|test| test.input).filter(|input| !alone.meets(input, Standard::Legal)).collect();
        breaches.truncate(BREACHES_ASKED);
        let verdicts: Vec<bool> =
            breaches.par_iter().map(|input| accepts(&drawn.spec.write(input))).collect::<Result<_>>()?;
        if breaches.is_empty() || verdicts.contains(&true) {
            promises.remove(index);
        }
    }
    Ok(promises)
}
