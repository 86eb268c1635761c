//! The references of a problem, which vote on each answer.
//!
//! One that passes a limit abstains, so a brute force has a say on the sizes that it can do. One that crashes votes
//! that the input has no answer. A majority is more than half of those that vote, and one of it must never have been
//! outvoted.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::{Error, Result, bail};

use super::compare::summary;
use super::marker::Marker;
use super::reference::{Reference, ReferenceFailed};
use crate::core::base::progress::lock;
use crate::core::base::text::count;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::solve::{Solved, Solver};
use crate::host::run::{Program, Verdict};

pub struct Panel {
    /// There is at least one.
    pub members: Vec<Reference>,
    marker: Arc<Marker>,
    /// The inputs on which the member at an index was outvoted.
    outvoted: Mutex<BTreeMap<usize, Quarrel>>,
    /// The inputs on which there was no majority.
    split: Mutex<Option<Quarrel>>,
}

#[derive(Debug, thiserror::Error)]
#[error("the references have no majority: {0}")]
pub struct NoMajority(String);

/// The members that give one answer.
#[derive(Clone)]
struct Party {
    /// Nothing, if they crash.
    answer: Option<String>,
    members: Vec<usize>,
}

/// The smallest of some inputs on which the members disagree.
#[derive(Clone)]
struct Quarrel {
    text: String,
    /// The largest first.
    parties: Vec<Party>,
}

impl Quarrel {
    fn or_smaller(self, other: Option<Self>) -> Self {
        other.filter(|other| (other.text.len(), &other.text) < (self.text.len(), &self.text)).unwrap_or(self)
    }
}

impl Panel {
    pub fn new(members: Vec<Reference>, marker: Arc<Marker>) -> Self {
        if members.len() > 1 {
            members.iter().for_each(Reference::keep_within_reach);
        }
        Self { members, marker, outvoted: Mutex::default(), split: Mutex::default() }
    }

    /// The member whose source guides a search.
    pub fn first(&self) -> &Reference {
        &self.members[0]
    }

    pub fn votes(&self) -> bool {
        self.members.len() > 1
    }

    /// Whether one of the `members` at these indices has never been outvoted.
    fn has_a_trusted_one(&self, members: &[usize]) -> bool {
        let outvoted = lock(&self.outvoted);
        members.iter().any(|member| !outvoted.contains_key(member))
    }

    /// The answer of warm runs, if all that can do `input` print the very same. It is written as `text`.
    pub fn solve_warm(&self, input: &Input, text: &[u8]) -> Option<String> {
        let able: Vec<usize> =
            (0..self.members.len()).filter(|&index| !self.members[index].is_too_slow_for(input)).collect();
        if !self.has_a_trusted_one(&able) {
            return None;
        }
        let mut able = able.iter().map(|&index| &self.members[index]);
        let answer = able.next()?.solve_warm(input, text)?;
        let agrees = |member: &Reference| member.solve_warm(input, text).is_some_and(|other| other == answer);
        if able.all(agrees) { Some(answer) } else { None }
    }

    /// The same answer where there is one, and otherwise that of a vote on cold runs.
    pub fn solve_quickly(&self, input: &Input) -> Result<Solved> {
        let problem = self.problem();
        match self.solve_warm(input, problem.spec.write(input).as_bytes()) {
            Some(answer) => Ok(Ok(answer)),
            None => self.solve(problem, input),
        }
    }

    /// With its own validator alone.
    pub fn problem(&self) -> &Problem {
        &self.marker.problem
    }

    /// The parties on `input`, the largest first, and the failure that tells most of why there may be no answer.
    fn poll(&self, problem: &Problem, input: &Input, text: &str) -> Result<(Vec<Party>, Option<Error>)> {
        let mut parties: Vec<Party> = Vec::new();
        let mut failure = None;
        for (index, member) in self.members.iter().enumerate() {
            let answer = match member.solve(problem, input) {
                Ok(solved) => solved.ok(),
                Err(error) => {
                    let failed: ReferenceFailed = error.downcast()?;
                    if matches!(failed.verdict, Some(Verdict::Tle | Verdict::Mle)) {
                        failure.get_or_insert(failed.into());
                        continue;
                    }
                    failure = Some(failed.into());
                    None
                }
            };
            match self.party_of(&parties, text, answer.as_deref())? {
                Some(party) => parties[party].members.push(index),
                None => parties.push(Party { answer, members: vec![index] }),
            }
        }
        parties.sort_by_key(|party| std::cmp::Reverse(party.members.len()));
        Ok((parties, failure))
    }

    /// The index of the party that gives this `answer` to the input `text`.
    fn party_of(&self, parties: &[Party], text: &str, answer: Option<&str>) -> Result<Option<usize>> {
        for (index, party) in parties.iter().enumerate() {
            let agrees = match (party.answer.as_deref(), answer) {
                (Some(theirs), Some(own)) => self.marker.agree(text.as_bytes(), theirs, own)?,
                (theirs, own) => theirs == own,
            };
            if agrees {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether several members give `answer` to `input`.
    pub fn confirms(&self, input: &Input, answer: &str) -> Result<bool> {
        let problem = self.problem();
        let text = problem.spec.write(input);
        let (parties, _) = self.poll(problem, input, &text)?;
        Ok(self.party_of(&parties, &text, Some(answer))?.is_some_and(|party| parties[party].members.len() > 1))
    }

    fn names(&self, party: &Party) -> String {
        let names: Vec<&str> = party.members.iter().map(|&index| &self.members[index].program.name[..]).collect();
        names.join(" and ")
    }

    /// Such as "`1 2` gets `3` from a.py and b.py, and `4` from c.py".
    fn describe(&self, Quarrel { text, parties }: &Quarrel) -> String {
        let describe = |party: &Party| match &party.answer {
            Some(answer) => format!("`{}` from {}", summary(answer), self.names(party)),
            None => format!("a crash of {}", self.names(party)),
        };
        format!("`{}` gets {}", summary(text), parties.iter().map(describe).collect::<Vec<_>>().join(", and "))
    }

    /// A note for each member that was outvoted, and one if there was ever no majority. A `solution` that takes a side
    /// there tells which is probably right.
    pub fn notes(&self, solution: Option<&Program>) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for (&index, quarrel) in lock(&self.outvoted).iter() {
            let name = &self.members[index].program.name;
            notes.push(format!("the reference {name} is outvoted, and probably wrong: {}", self.describe(quarrel)));
        }
        let Some(quarrel) = lock(&self.split).clone() else { return Ok(notes) };
        let mut note = format!(
            "an input on which the {} have no majority is doubtful, and is left out: {}",
            count(self.members.len(), "reference"),
            self.describe(&quarrel)
        );
        if let Some(solution) = solution
            && let Ok(run) = solution.run(quarrel.text.as_bytes())
            && run.fault.is_none()
            && let Some(side) = self.party_of(&quarrel.parties, &quarrel.text, str::from_utf8(&run.stdout).ok())?
        {
            let others = (0..quarrel.parties.len()).filter(|&party| party != side);
            let others: Vec<String> = others.map(|party| self.names(&quarrel.parties[party])).collect();
            let allies = self.names(&quarrel.parties[side]);
            note += &format!(". {} agrees with {allies}, which outvotes {}", solution.name, others.join(" and "));
        }
        notes.push(note + ". Either the input is illegal or a reference is wrong; one more --reference may settle it");
        Ok(notes)
    }
}

impl Solver for Panel {
    fn name(&self) -> &'static str {
        self.first().name()
    }

    fn solve(&self, problem: &Problem, input: &Input) -> Result<Solved> {
        if !self.votes() {
            return self.first().solve(problem, input);
        }
        let text = problem.spec.write(input);
        let (parties, failure) = self.poll(problem, input, &text)?;
        let quarrel = Quarrel { text, parties };
        let votes: usize = quarrel.parties.iter().map(|party| party.members.len()).sum();
        let largest = quarrel.parties.first();
        if largest.is_some_and(|party| 2 * party.members.len() <= votes || !self.has_a_trusted_one(&party.members)) {
            let mut split = lock(&self.split);
            *split = Some(quarrel.clone().or_smaller(split.take()));
            bail!(NoMajority(self.describe(&quarrel)));
        }
        let Some(answer) = largest.and_then(|party| party.answer.clone()) else {
            return failure.map_or(Ok(Err("no reference gives an answer")), Err);
        };
        let mut outvoted = lock(&self.outvoted);
        for &member in quarrel.parties[1..].iter().flat_map(|party| &party.members) {
            let smallest = quarrel.clone().or_smaller(outvoted.remove(&member));
            outvoted.insert(member, smallest);
        }
        Ok(Ok(answer))
    }
}
