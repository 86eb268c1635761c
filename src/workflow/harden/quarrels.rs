//! What the votes have shown of the accepted submissions: a finding for each fault, and the test that shows it.

use std::time::Duration;

use anyhow::Result;

use super::bench::{Entrant, Outcome};
use super::chosen::{Chosen, Why};
use super::vote::{Quarrels, Vote, Voters};
use crate::core::base::progress::lock;
use crate::core::base::text::units::show_duration;
use crate::core::model::input::Input;
use crate::core::shrink::shrink;
use crate::workflow::audit::{Check, Finding};

/// How long all the shrinking may take, asking the slow submissions, and one run of the shrinking.
const SHRINKING: Duration = Duration::from_secs(8);
const ASKING: Duration = Duration::from_secs(15);
const SHRINKING_RUN: Duration = Duration::from_secs(2);

/// A longer input is not put in a finding. Its test has it.
const LONGEST_SHOWN: usize = 2000;

/// The findings of all votes so far. Each test that shows a fault, and has a majority, is chosen.
pub fn settle(voters: &Voters, chosen: &mut Chosen) -> Result<Vec<Finding>> {
    let bench = voters.bench;
    let widest = bench.loaded.package.contents.widest_group();
    ask_the_slow(voters, chosen)?;
    let Quarrels { mut outvoted, too_slow, mut split, strayed, .. } = std::mem::take(&mut *lock(&voters.quarrels));

    // One that is outvoted on some input has no say against another on the next.
    let discredited: Vec<usize> = outvoted.keys().copied().collect();
    chosen.choices.retain(|choice| choice.agreed.stands_without(&discredited));
    let stands = |vote: &Vote| vote.agreed.as_ref().is_some_and(|agreed| agreed.stands_without(&discredited));
    split = split.or_else(|| outvoted.values().find(|vote| !stands(vote)).cloned());
    outvoted.retain(|_, vote| stands(vote));

    let share = SHRINKING / (outvoted.len() + usize::from(split.is_some())).max(1) as u32;
    bench.options.progress.begin("shrinking", 0);
    let mut proven = Vec::new();
    for (index, vote) in outvoted {
        let smaller = shrunk(voters, &vote, [vote.parties[0].0[0], index], share)?;
        // More can vote on a small input, so a split there counts for more than a majority on a large one.
        if smaller.is_split() {
            split.get_or_insert(smaller);
        } else if stands(&smaller) && smaller.outvoted().any(|loser| loser == index) {
            proven.push((index, smaller));
        } else {
            proven.push((index, vote));
        }
    }
    if split.is_some() {
        chosen.choices.retain(|choice| choice.agreed.dissenters == 0);
    }

    let mut findings = Vec::new();
    let mut add = |vote: &Vote, index: usize| match &vote.agreed {
        Some(agreed) => chosen.add(widest, &vote.input, agreed, Why::failing(&bench.accepted[index])),
        None => Ok(false),
    };

    for (index, vote) in proven {
        add(&vote, index)?;
        let message =
            format!("{} is outvoted, and probably wrong: {}", bench.accepted[index].name, describe(voters, &vote));
        findings.push(finding(voters, Check::Outvoted, message, &vote.input));
    }
    for (index, vote) in too_slow.into_iter().filter(|(_, vote)| stands(vote)) {
        add(&vote, index)?;
        let time = vote.agreed.as_ref().map_or(Duration::ZERO, |agreed| agreed.times[index]);
        let [time, limit] = [time, voters.limit.time].map(show_duration);
        let name = &bench.accepted[index].name;
        let message = format!(
            "{name} takes at least {time} on a legal input of {}, where the limit is {limit}",
            vote.input.describe_size()
        );
        findings.push(finding(voters, Check::TooSlow, message, &vote.input));
    }
    if let Some(vote) = split {
        let pair = [vote.parties[0].0[0], vote.parties[1].0[0]];
        let smaller = shrunk(voters, &vote, pair, share)?;
        let vote = if smaller.is_split() { smaller } else { vote };
        let cause = match bench.loaded.broken_habit(&vote.input) {
            Some(habit) => {
                format!("Every test keeps `{habit}` and this input does not, so the validator may lack a promise")
            }
            None => "Some of them are wrong, or the validator lacks a promise".to_owned(),
        };
        let size = vote.input.describe_size();
        let message = format!("an input of {size} gets {}. {cause}. No such input is added", describe(voters, &vote));
        findings.push(finding(voters, Check::NoMajority, message, &vote.input));
    }
    if let Some((index, input)) = strayed {
        let message = format!(
            "{} reads or writes outside its arrays on an input of {}. It is wrong, or the validator lacks a promise. \
             No such input is added",
            bench.accepted[index].name,
            input.describe_size()
        );
        findings.push(finding(voters, Check::NoMajority, message, &input));
    }
    Ok(findings)
}

/// Where the submissions have disagreed, the slow ones get a say on the large inputs too.
///
/// They may settle a split once it is shrunk. A large test that there is no time to ask them about is left out.
fn ask_the_slow(voters: &Voters, chosen: &mut Chosen) -> Result<()> {
    let bench = voters.bench;
    let split = lock(&voters.quarrels).split.clone();
    if !bench.has_slow_voters() || (split.is_none() && lock(&voters.quarrels).outvoted.is_empty()) {
        return Ok(());
    }
    bench.options.progress.begin("asking the slow submissions", 0);
    bench.within(ASKING, || {
        let large_split = lock(&voters.quarrels).large_split.take();
        if let Some(vote) = large_split {
            let pair = [vote.parties[0].0[0], vote.parties[1].0[0]];
            voters.heed(shrunk(voters, &vote, pair, ASKING / 3)?)?;
        }
        for choice in chosen.choices.iter_mut().filter(|choice| !choice.agreed.is_with_slow) {
            let agreed = voters.heed(voters.vote(&choice.input, true)?)?;
            if let Some(agreed) = agreed.filter(|agreed| choice.agreed.supporters.contains(&agreed.supporters[0])) {
                choice.agreed = agreed;
            }
        }
        Ok(())
    })?;
    chosen.choices.retain(|choice| choice.agreed.is_with_slow);
    Ok(())
}

fn finding(voters: &Voters, check: Check, message: String, input: &Input) -> Finding {
    let text = voters.bench.loaded.problem.spec.write(input);
    Finding { input: if text.len() <= LONGEST_SHOWN { Some(text) } else { None }, ..Finding::of_suite(check, message) }
}

/// Such as "`3` from a.py and b.py, and `4` from c.py".
fn describe(voters: &Voters, vote: &Vote) -> String {
    let entrants: Vec<&Entrant> = voters.bench.voters().collect();
    let party = |(members, said): &(Vec<usize>, String)| {
        let names: Vec<&str> = members.iter().map(|&index| &entrants[index].name[..]).collect();
        format!("{said} from {}", names.join(" and "))
    };
    vote.parties.iter().map(party).collect::<Vec<_>>().join(", and ")
}

/// The vote on the smallest input that is found, from that of `vote`, on which the submissions of this `pair` differ.
fn shrunk(voters: &Voters, vote: &Vote, pair: [usize; 2], time: Duration) -> Result<Vote> {
    let bench = voters.bench;
    let problem = &bench.loaded.problem;
    let entrants: Vec<&Entrant> = bench.voters().collect();
    let keeps_habits = bench.loaded.broken_habit(&vote.input).is_none();
    let differ = |input: &Input| -> Result<bool> {
        if keeps_habits && bench.loaded.broken_habit(input).is_some() {
            return Ok(false);
        }
        if !problem.is_valid_and_defined(input) || !problem.vet(input)? {
            return Ok(false);
        }
        let text = problem.spec.write(input);
        let [one, other] = pair.map(|index| entrants[index].run_quickly(text.as_bytes(), SHRINKING_RUN));
        match (one?, other?) {
            (_, Outcome::TooSlow) => Ok(false),
            (Outcome::Printed { output, .. }, other) => Ok(!bench.is_pass(text.as_bytes(), &output, &other)?),
            _ => Ok(false),
        }
    };
    let smaller = bench.within(time, || Ok(shrink(problem, vote.input.clone(), [], |input| differ(input).ok())))?;
    match smaller.filter(|smaller| *smaller != vote.input) {
        Some(smaller) => voters.vote(&smaller, false),
        None => Ok(vote.clone()),
    }
}
