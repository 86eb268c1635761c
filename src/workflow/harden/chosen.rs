//! The tests that are to be added to a package.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::bench::Entrant;
use super::data::{Seen, outline_of};
use super::vote::{Agreed, Voters};
use crate::core::base::text::{plain_stem, sha256};
use crate::core::model::input::Input;
use crate::host::judge::summary;
use crate::workflow::package::{Expectation, MARK, NewTest};

/// How many digits of its input's hash end the name of a test.
const HASH_DIGITS: usize = 6;

/// Why a test is added.
pub struct Why {
    /// A word or two for its name.
    pub stem: String,
    pub words: String,
    /// Whether it shows the fault of an accepted submission, and so is added though that one did not vote, or the limit may rise.
    pub is_evidence: bool,
    /// The name of the submission that it fails, if that is the reason.
    pub fails: Option<String>,
}

impl Why {
    pub fn new(stem: impl Into<String>, words: impl Into<String>) -> Self {
        Self { stem: stem.into(), words: words.into(), is_evidence: false, fails: None }
    }

    pub fn failing(entrant: &Entrant) -> Self {
        let why = Self::new(format!("fails-{}", plain_stem(&entrant.entry)), format!("It fails {}", entrant.name));
        Self { is_evidence: entrant.expectation == Expectation::Accepted, fails: Some(entrant.name.clone()), ..why }
    }
}

pub struct Choice {
    pub test: NewTest,
    pub seen: Seen,
    pub input: Input,
    pub agreed: Agreed,
    /// The submission that it was chosen to fail.
    pub fails: Option<String>,
}

pub struct Chosen<'a> {
    voters: &'a Voters<'a>,
    /// The hash of each input that is there or has been chosen.
    present: HashSet<String>,
    pub choices: Vec<Choice>,
    /// The longest time of an accepted submission on a test that was left out for raising the time limit.
    pub raising: Option<Duration>,
}

impl<'a> Chosen<'a> {
    pub fn new(voters: &'a Voters<'a>, seen: &[Seen]) -> Self {
        let present = seen.iter().map(|seen| seen.hash.clone()).collect();
        Self { voters, present, choices: Vec::new(), raising: None }
    }

    /// Adds `input` to `group`, if its answer has a majority. Returns whether it was added.
    pub fn vote_and_add(&mut self, group: usize, input: &Input, why: Why) -> Result<bool> {
        match self.voters.answer(input)? {
            Some(agreed) => self.add(group, input, &agreed, why),
            None => Ok(false),
        }
    }

    /// Adds `input` to `group` and to the groups that link to all of that, if it is new and legal in each.
    pub fn add(&mut self, group: usize, input: &Input, agreed: &Agreed, why: Why) -> Result<bool> {
        let bench = self.voters.bench;
        let loaded = bench.loaded;
        let contents = &loaded.package.contents;
        let text = loaded.problem.spec.write(input);
        let hash = sha256(&text);
        if self.present.contains(&hash) || (!why.is_evidence && (!agreed.is_by_all || self.raises_the_limit(agreed))) {
            return Ok(false);
        }
        let including: Vec<usize> = contents.secret_groups().filter(|&outer| contents.includes(outer, group)).collect();
        for &group in including.iter().chain([&group]) {
            if !loaded.validators.accept(group, &text)? {
                return Ok(false);
            }
        }
        if self.voters.is_by_luck(input, agreed)? {
            return Ok(false);
        }
        let linked_from = including.into_iter().filter(|&outer| contents.links_to_all(outer, group)).collect();
        let stem = format!("{MARK}{}-{}", why.stem, &hash[..HASH_DIGITS]);
        self.present.insert(hash.clone());
        let outline = Some(outline_of(bench, input));
        let seen = Seen { input: None, outline, answer: summary(&agreed.answer), hash, is_legal: true };
        let test =
            NewTest { group, linked_from, stem, description: why.words, input: text, answer: agreed.answer.clone() };
        self.choices.push(Choice { test, seen, input: input.clone(), agreed: agreed.clone(), fails: why.fails });
        Ok(true)
    }

    /// Whether a test with these times would raise a limit that the judge works out, so that slow submissions might pass.
    fn raises_the_limit(&mut self, agreed: &Agreed) -> bool {
        let Voters { bench, limit, .. } = self.voters;
        let submissions = &bench.loaded.package.contents.submissions;
        let has_slow =
            submissions.iter().any(|one| matches!(one.expectation, Expectation::TooSlow | Expectation::Partial));
        let timed = agreed.times.iter().zip(&bench.accepted).filter(|(_, entrant)| entrant.is_timed);
        let longest = timed.map(|(time, _)| *time).max().unwrap_or_default();
        let raises = has_slow && limit.is_known && limit.is_raised_by(longest);
        if raises {
            self.raising = self.raising.max(Some(longest));
        }
        raises
    }

    /// The choices that a solution must pass to score in `group`.
    pub fn counting_in(&self, group: usize) -> impl Iterator<Item = &Choice> {
        let contents = &self.voters.bench.loaded.package.contents;
        self.choices
            .iter()
            .filter(move |choice| choice.test.group == group || contents.includes(group, choice.test.group))
    }
}
