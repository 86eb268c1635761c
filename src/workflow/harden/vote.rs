//! The answer to a new input, on which all accepted submissions vote.
//!
//! One that runs out of time abstains, and one that crashes votes that there is no answer. A submission that is meant to
//! be too slow votes where it is quick enough, as a brute force is often the only one that is plainly right.
//!
//! A majority has an accepted submission in it, and at least twice the votes of all the others. Submissions are often
//! one author's program in several languages, with one flaw.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::bench::{Bench, Entrant, LONGEST_RUN, Outcome};
use super::data::Limit;
use super::strays::Sanitized;
use crate::core::base::progress::lock;
use crate::core::base::text::tidy_lines;
use crate::core::model::input::Input;
use crate::host::judge::summary;
use crate::workflow::package::Expectation;

/// On an input of up to this many bytes, the slow submissions are always asked.
const SMALL_INPUT: usize = 1000;

/// How long they have on such an input.
const SLOW_VOTE: Duration = Duration::from_millis(500);

/// The answer of a majority.
#[derive(Clone)]
pub struct Agreed {
    pub answer: String,
    /// The indices of those that give it.
    pub supporters: Vec<usize>,
    /// How many vote otherwise.
    pub dissenters: usize,
    /// Whether every accepted submission has voted.
    pub is_by_all: bool,
    /// Whether the slow submissions were asked too.
    pub is_with_slow: bool,
    /// The time of each accepted submission. One that was stopped has all that it was given.
    pub times: Vec<Duration>,
}

/// One input, and what each accepted submission made of it.
#[derive(Clone)]
pub struct Vote {
    pub input: Input,
    pub bytes: usize,
    /// The indices among the voters of those that agree, with what they said. The largest party is first.
    pub parties: Vec<(Vec<usize>, String)>,
    pub agreed: Option<Agreed>,
}

#[derive(Default)]
struct Count {
    /// The parties that give an answer, the largest first.
    answers: Vec<(Vec<usize>, String)>,
    failures: Vec<(Vec<usize>, String)>,
    /// The very output of each voter that gives an answer.
    outputs: BTreeMap<usize, String>,
}

/// For each fault of the accepted submissions, the smallest input that has shown it.
#[derive(Default)]
pub struct Quarrels {
    /// By the submission's index.
    pub outvoted: BTreeMap<usize, Vote>,
    pub too_slow: BTreeMap<usize, Vote>,
    pub split: Option<Vote>,
    /// One that was too large for the slow submissions to be asked.
    pub large_split: Option<Vote>,
    /// An input on which one of the majority leaves its arrays, and that one's index.
    pub strayed: Option<(usize, Input)>,
}

pub struct Voters<'a> {
    pub bench: &'a Bench<'a>,
    pub limit: Limit,
    /// The longest time of each on the jury's own tests.
    pub usual: Vec<Duration>,
    pub sanitized: Sanitized,
    pub quarrels: Mutex<Quarrels>,
}

fn is_majority(supporters: usize, dissenters: usize) -> bool {
    supporters > 0 && supporters >= 2 * dissenters
}

impl Agreed {
    /// Whether it still has a majority without the votes of the `discredited`.
    pub fn stands_without(&self, discredited: &[usize]) -> bool {
        let trusted = self.supporters.iter().filter(|supporter| !discredited.contains(supporter)).count();
        is_majority(trusted, self.dissenters)
    }
}

impl Vote {
    /// The indices of the accepted submissions that the majority has outvoted.
    pub fn outvoted(&self) -> impl Iterator<Item = usize> {
        let losers = if self.agreed.is_some() { &self.parties[1..] } else { &[] };
        let accepted = self.agreed.as_ref().map_or(0, |agreed| agreed.times.len());
        losers.iter().flat_map(|(members, _)| members.iter().copied()).filter(move |&index| index < accepted)
    }

    /// Whether they disagree, and no answer has a majority.
    pub fn is_split(&self) -> bool {
        self.agreed.is_none() && self.parties.len() > 1
    }

    fn or_smaller(&self, other: Option<Self>) -> Self {
        other.filter(|other| other.bytes <= self.bytes).unwrap_or_else(|| self.clone())
    }
}

impl Voters<'_> {
    /// The answer to `input`, which is legal, if a majority gives one. Any fault that shows is kept for the report.
    pub fn answer(&self, input: &Input) -> Result<Option<Agreed>> {
        let vote = self.vote(input, false)?;
        let may_be_swayed = vote.parties.len() > 1 && vote.bytes > SMALL_INPUT && self.bench.has_slow_voters();
        self.heed(if may_be_swayed { self.vote(input, true)? } else { vote })
    }

    /// The same for a `vote` that has been taken.
    pub fn heed(&self, vote: Vote) -> Result<Option<Agreed>> {
        let input = &vote.input;
        if let Some(agreed) = &vote.agreed
            && vote.outvoted().next().is_some()
            && self.is_by_luck(input, agreed)?
        {
            return Ok(None);
        }
        let mut slow = Vec::new();
        for (index, time) in vote.agreed.iter().flat_map(|agreed| agreed.times.iter().enumerate()) {
            let is_named = lock(&self.quarrels).too_slow.contains_key(&index);
            if !is_named && self.is_too_slow(index, *time) && self.is_slow_again(index, input)? {
                slow.push(index);
            }
        }
        let mut quarrels = lock(&self.quarrels);
        for index in vote.outvoted() {
            let smallest = vote.or_smaller(quarrels.outvoted.remove(&index));
            quarrels.outvoted.insert(index, smallest);
        }
        quarrels.too_slow.extend(slow.into_iter().map(|index| (index, vote.clone())));
        if vote.is_split() && vote.bytes > SMALL_INPUT {
            quarrels.large_split = Some(vote.or_smaller(quarrels.large_split.take()));
        }
        if vote.is_split() {
            quarrels.split = Some(vote.or_smaller(quarrels.split.take()));
        }
        Ok(vote.agreed)
    }

    /// Whether one of those that have `agreed` on `input` leaves its arrays there. That is kept for the report.
    pub fn is_by_luck(&self, input: &Input, agreed: &Agreed) -> Result<bool> {
        let text = self.bench.loaded.problem.spec.write(input);
        let Some(index) = self.sanitized.straying(&agreed.supporters, text.as_bytes())? else { return Ok(false) };
        let strayed = &mut lock(&self.quarrels).strayed;
        if strayed.as_ref().is_none_or(|(_, known)| input.volume() < known.volume()) {
            *strayed = Some((index, input.clone()));
        }
        Ok(true)
    }

    fn is_too_slow(&self, index: usize, time: Duration) -> bool {
        self.limit.blames(&self.bench.accepted[index], self.usual[index], time)
    }

    /// Time is measured with noise, so it counts only if a second run takes too long as well.
    fn is_slow_again(&self, index: usize, input: &Input) -> Result<bool> {
        let text = self.bench.loaded.problem.spec.write(input);
        Ok(match self.bench.accepted[index].run(text.as_bytes(), self.limit.patience())? {
            Outcome::Printed { time, .. } => self.is_too_slow(index, time),
            Outcome::Crashed(_) | Outcome::TooSlow => true,
        })
    }

    /// Runs each of them cold. The slow ones are run on a large input only if it `asks_slow`.
    pub fn vote(&self, input: &Input, asks_slow: bool) -> Result<Vote> {
        let bench = self.bench;
        let text = bench.loaded.problem.spec.write(input);
        let is_small = text.len() <= SMALL_INPUT;
        let is_with_slow = asks_slow || is_small;
        let accepted = bench.accepted.len();
        let voters: Vec<&Entrant> = bench.voters().take(if is_with_slow { usize::MAX } else { accepted }).collect();
        let patience = self.limit.patience();
        let run = |entrant: &&Entrant| {
            let time = match entrant.expectation {
                Expectation::Accepted if entrant.is_timed => patience,
                Expectation::Accepted => patience.max(LONGEST_RUN),
                _ if is_small => SLOW_VOTE,
                _ => self.limit.time,
            };
            entrant.run(text.as_bytes(), time)
        };
        let outcomes: Vec<Outcome> = voters.par_iter().map(run).collect::<Result<_>>()?;

        let time_of = |outcome: &Outcome| match outcome {
            Outcome::Printed { time, .. } => *time,
            Outcome::Crashed(_) => Duration::ZERO,
            Outcome::TooSlow => patience,
        };
        let times = outcomes[..accepted].iter().map(time_of).collect();
        let is_by_all = !outcomes[..accepted].iter().any(|outcome| matches!(outcome, Outcome::TooSlow));
        let Count { answers, failures, outputs } = self.count(text.as_bytes(), outcomes)?;

        let votes: usize = answers.iter().chain(&failures).map(|(members, _)| members.len()).sum();
        let mut agreed = None;
        if let Some((members, _)) = answers.first().filter(|(members, _)| members[0] < accepted) {
            let dissenters = votes - members.len();
            // They may differ on an input unlike all the jury's because the statement rules it out.
            let is_doubtful = dissenters > 0 && bench.loaded.broken_habit(input).is_some();
            if is_majority(members.len(), dissenters) && !is_doubtful {
                // A checker may take outputs for alike that are not, so the commonest of them is written.
                let copies = |member: &&usize| members.iter().filter(|other| outputs[other] == outputs[member]).count();
                let answer = members.iter().rev().max_by_key(copies).map(|member| outputs[member].clone());
                let supporters = members.clone();
                agreed = answer.map(|answer| Agreed { answer, supporters, dissenters, is_by_all, is_with_slow, times });
            }
        }
        let shown = answers.into_iter().map(|(members, answer)| (members, format!("`{}`", summary(&answer))));
        Ok(Vote { input: input.clone(), bytes: text.len(), parties: shown.chain(failures).collect(), agreed })
    }

    /// Sorts the voters into parties, by their `outcomes` on `input`.
    fn count(&self, input: &[u8], outcomes: Vec<Outcome>) -> Result<Count> {
        let mut count = Count::default();
        for (index, outcome) in outcomes.into_iter().enumerate() {
            let failure = match outcome {
                Outcome::TooSlow => continue,
                Outcome::Crashed(how) => format!("a crash ({how})"),
                Outcome::Printed { output, .. } => {
                    let output = tidy_lines(&output);
                    if self.bench.accepts(input, &output, &output)? {
                        match self.party_of(&count.answers, input, &output)? {
                            Some(party) => count.answers[party].0.push(index),
                            None => count.answers.push((vec![index], output.clone())),
                        }
                        count.outputs.insert(index, output);
                        continue;
                    }
                    format!("`{}`, which the checker rejects,", summary(&output))
                }
            };
            // A slow submission may well run out of memory too.
            if index < self.bench.accepted.len() {
                count.failures.push((vec![index], failure));
            }
        }
        count.answers.sort_by_key(|(members, _)| std::cmp::Reverse(members.len()));
        Ok(count)
    }

    /// The index of the one of `answers` that says the same as `output`. With a checker, each must accept the other.
    fn party_of(&self, answers: &[(Vec<usize>, String)], input: &[u8], output: &str) -> Result<Option<usize>> {
        for (index, (_, answer)) in answers.iter().enumerate() {
            if answer == output
                || (self.bench.accepts(input, answer, output)? && self.bench.accepts(input, output, answer)?)
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
