//! Whether the validator tells a narrower group from the others.
//!
//! A subtask may promise more than is checked: a validator may take `unique=true`, and do nothing with it. So each
//! group's arguments are tried on the same inputs, and a group is trusted only as far as they make a difference.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::chosen::Chosen;
use crate::core::model::input::Input;
use crate::workflow::package::Loaded;

/// How many inputs of the search each group's validator is asked about, and how many of the new large tests.
const MOST_SMALL: usize = 48;
const MOST_LARGE: usize = 5;

/// A legal input of the whole problem, and its answer.
pub type Solved = (Input, String);

pub struct Telling<'a> {
    loaded: &'a Loaded,
    /// The first of `texts` are of these.
    small: Vec<&'a Solved>,
    texts: Vec<Vec<u8>>,
    /// For each secret group, whether it accepts each of `texts`.
    verdicts: BTreeMap<usize, Vec<bool>>,
}

impl<'a> Telling<'a> {
    /// Asks about some of `pool`, the largest test of each group, and the largest that are `chosen`.
    pub fn new(loaded: &'a Loaded, pool: &'a [Solved], chosen: &Chosen) -> Result<Self> {
        let contents = &loaded.package.contents;
        let small: Vec<&Solved> = pool.iter().step_by(pool.len().div_ceil(MOST_SMALL).max(1)).collect();
        let mut texts: Vec<Vec<u8>> = small.iter().map(|(input, _)| loaded.problem.spec.write(input).into()).collect();
        for group in &contents.groups {
            let largest = group.own.iter().map(|&test| &contents.tests[test]).max_by_key(|test| test.bytes);
            texts.extend(largest.map(|test| test.read_input()).transpose()?);
        }
        if contents.is_bare() {
            let new = chosen.choices.iter().rev().take(MOST_LARGE);
            texts.extend(new.map(|choice| choice.test.input.clone().into_bytes()));
        }
        let mut telling = Self { loaded, small, texts, verdicts: BTreeMap::new() };
        for group in contents.secret_groups() {
            telling.verdicts.insert(group, telling.verdicts_without(group, None)?);
        }
        Ok(telling)
    }

    fn verdicts_without(&self, group: usize, argument: Option<&str>) -> Result<Vec<bool>> {
        let accepts = |text: &Vec<u8>| Ok(self.loaded.validators.objection_without(group, argument, text)?.is_none());
        self.texts.par_iter().map(accepts).collect()
    }

    /// Why nothing may be added to the group at this index, if that is so.
    pub fn doubt(&self, group: usize) -> Result<Option<&'static str>> {
        let contents = &self.loaded.package.contents;
        let own = &contents.groups[group];
        let widest = contents.widest_group();
        if own.members().count() == 1 {
            return Ok(Some("its one test may be a case that the statement gives"));
        }
        let mut wider = contents.secret_groups().filter(|&other| other > group || other == widest);
        if wider.any(|other| self.verdicts[&other] == self.verdicts[&group]) {
            return Ok(Some("the validator does not tell it from a later group"));
        }
        // A bound may be hidden by another bound, but a word names a promise that most inputs break.
        let is_word = |argument: &&String| !argument.ends_with(|c: char| c.is_ascii_digit());
        let is_its_own = |argument: &&String| !contents.groups[widest].arguments.contains(argument);
        for argument in own.arguments.iter().filter(is_word).filter(is_its_own) {
            if self.verdicts_without(group, Some(argument))? == self.verdicts[&group] {
                return Ok(Some("one of its validator's arguments makes no difference"));
            }
        }
        Ok(None)
    }

    /// The small inputs that the group at this index accepts.
    pub fn fitting(&self, group: usize) -> Vec<&'a Solved> {
        self.small.iter().zip(&self.verdicts[&group]).filter(|&(_, &fits)| fits).map(|(&solved, _)| solved).collect()
    }
}
