//! The tests that a narrower group lacks: other answers, and the extremes of its own bounds.
//!
//! A subtask may promise more than its validator checks. So a group gets tests only if the validator tells it from the
//! others, and only such as pass the submissions that are meant to score in it.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::bench::Entrant;
use super::chosen::{Chosen, Why};
use super::data::Seen;
use super::telling::{Solved, Telling};
use super::vote::Voters;
use crate::core::infer::jury::narrowed;
use crate::core::model::input::Input;
use crate::core::model::problem::{Problem, Validator};
use crate::core::stretch::{Extreme, Texture};
use crate::host::judge::summary;
use crate::search::crossing::{Corner, Coverage};

/// A group gets inputs with new answers until it has so many different ones, or so many if it was empty.
const LEAST_ANSWERS: usize = 2;
const ANSWERS_FOR_AN_EMPTY_GROUP: usize = 8;

/// A submission that passes so many of a group's largest tests, and of its smallest, is taken to score in it.
const TRIAL_TESTS: usize = 2;

/// What has come of one group.
pub enum Subtask {
    /// Nothing can be added, for this reason.
    Untouched(&'static str),
    /// Its extremes of which a legal input was made.
    Hardened(Vec<Extreme>),
}

struct Hardener<'a> {
    voters: &'a Voters<'a>,
    group: usize,
    /// The partial submissions that score in it, once those are known.
    scoring: Option<Vec<&'a Entrant>>,
}

/// Chooses tests for the group at this index.
pub fn harden<'a>(
    voters: &'a Voters<'a>,
    group: usize,
    seen: &[Seen],
    telling: &Telling,
    seed: u64,
    chosen: &mut Chosen,
) -> Result<Subtask> {
    let loaded = voters.bench.loaded;
    let contents = &loaded.package.contents;
    if let Some(doubt) = telling.doubt(group)? {
        return Ok(Subtask::Untouched(doubt));
    }
    let fitting = telling.fitting(group);
    let members: Vec<&Seen> = contents.tests_counting_in(group).into_iter().map(|test| &seen[test]).collect();
    let mut hardener = Hardener { voters, group, scoring: None };
    hardener.vary_answers(&members, &fitting, chosen)?;

    let mut seeds: Vec<Input> = members.iter().filter_map(|seen| seen.input.clone()).collect();
    seeds.extend(fitting.iter().map(|(input, _)| input.clone()));
    seeds.sort_by_key(Input::volume);
    let Some(mut problem) = narrowed(&loaded.problem, &seeds, &|text| loaded.validators.accept(group, text))? else {
        return Ok(Subtask::Untouched("no input was found that is legal in it"));
    };
    let validators = loaded.validators.clone();
    problem.validator = Some(Validator(Arc::new(move |input| validators.objection(group, input))));
    hardener.reach_extremes(&problem, &members, &seeds, seed, chosen).map(Subtask::Hardened)
}

impl<'a> Hardener<'a> {
    fn vary_answers(&mut self, members: &[&Seen], fitting: &[&Solved], chosen: &mut Chosen) -> Result<()> {
        let wanted = if members.is_empty() { ANSWERS_FOR_AN_EMPTY_GROUP } else { LEAST_ANSWERS };
        let mut answers: HashSet<String> = members.iter().map(|seen| seen.answer.clone()).collect();
        for (input, answer) in fitting {
            if answers.len() < wanted
                && !answers.contains(&summary(answer))
                && self.add(
                    input,
                    Why::new("answer", "It has an answer that no other test of its group has"),
                    chosen,
                )?
            {
                answers.insert(summary(answer));
            }
        }
        Ok(())
    }

    fn reach_extremes(
        &mut self,
        problem: &Problem,
        members: &[&Seen],
        seeds: &[Input],
        seed: u64,
        chosen: &mut Chosen,
    ) -> Result<Vec<Extreme>> {
        let mut corners = Corner::all(problem, &Vec::from_iter(seeds.iter().rev()), seed)?;
        corners.retain(|corner| !corner.legal.is_empty());
        let extremes: Vec<Extreme> = corners.iter().map(|corner| corner.extreme.clone()).collect();
        for (index, corner) in corners.iter().enumerate() {
            let mut coverage = Coverage::default();
            let new = chosen.counting_in(self.group).map(|choice| &choice.seen);
            for (case, texture) in members.iter().copied().chain(new).flat_map(|seen| &seen.outline) {
                coverage.add(&extremes, case, *texture);
            }
            if !coverage.has_size(index) {
                let input =
                    corner.painted(problem, Texture::TwoSymbols, 0)?.unwrap_or_else(|| corner.legal[0].clone().into());
                let why =
                    Why::new(corner.extreme.name, format!("It has its group's extreme {}", corner.extreme.describe()));
                self.add(&input, why, chosen)?;
            }
        }
        Ok(extremes)
    }

    /// Adds `input`, unless it would cost a submission the points that it is meant to get.
    fn add(&mut self, input: &Input, why: Why, chosen: &mut Chosen) -> Result<bool> {
        let Voters { bench, limit, .. } = self.voters;
        let Some(agreed) = self.voters.answer(input)? else { return Ok(false) };
        let text = bench.loaded.problem.spec.write(input);
        for entrant in self.scoring()? {
            if !bench.is_pass(text.as_bytes(), &agreed.answer, &entrant.run(text.as_bytes(), limit.time)?)? {
                return Ok(false);
            }
        }
        chosen.add(self.group, input, &agreed, why)
    }

    fn scoring(&mut self) -> Result<&[&'a Entrant]> {
        if self.scoring.is_none() {
            let scores = |entrant: &'a Entrant| Ok(scores_in(self.voters, entrant, self.group)?.then_some(entrant));
            let partial = self.voters.bench.partial()?;
            self.scoring =
                Some(partial.par_iter().filter_map(|entrant| scores(entrant).transpose()).collect::<Result<_>>()?);
        }
        Ok(self.scoring.as_deref().unwrap_or_default())
    }
}

/// Whether `entrant` passes the largest and the smallest tests of `group`.
fn scores_in(voters: &Voters, entrant: &Entrant, group: usize) -> Result<bool> {
    let contents = &voters.bench.loaded.package.contents;
    let mut members = contents.tests_counting_in(group);
    members.sort_by_key(|&test| contents.tests[test].bytes);
    let ends = members.iter().take(TRIAL_TESTS).chain(members.iter().rev().take(TRIAL_TESTS));
    for test in ends.map(|&index| &contents.tests[index]) {
        let input = test.read_input()?;
        let answer = test.read_answer()?.unwrap_or_default();
        if !voters.bench.is_pass(&input, &answer, &entrant.run(&input, voters.limit.time)?)? {
            return Ok(false);
        }
    }
    Ok(true)
}
