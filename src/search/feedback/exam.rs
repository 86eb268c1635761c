//! One test under trial, with the work that all the wrong solutions share.

use std::cell::{Cell, OnceCell};

use anyhow::Result;

use super::marks::Mark;
use crate::core::model::grid::Symmetry;
use crate::core::model::input::Input;
use crate::core::model::problem::AnswerSource;
use crate::core::pitfall::{Outcome, Pitfall, Thoroughness, Trials};
use crate::search::budget::Ticks;
use crate::search::corpus::Entry;
use crate::search::observers::Observer;

/// The most cells of an input that is tried in every orientation, and the most states where there are rules.
pub const TURNABLE_CELLS: usize = 400;
const TURNABLE_STATES: u64 = 4000;

/// A mutant is stopped, and counts as too slow, past this many times the steps of its source and a grace. The grace is
/// the steps of so many ticks, and no fewer than the least.
const SLOWDOWN: u64 = 20;
const GRACE: Ticks = 3000;
const LEAST_GRACE_STEPS: u64 = 30_000;

/// On a large test that would take longer than a judge allows, so these bound it too.
const SLOWDOWN_WHEN_LARGE: u64 = 3;
const GRACE_MILLISECONDS_WHEN_LARGE: u64 = 1500;

/// A mutant that crashes or is stopped has taken, on average, one part in this many of its limit.
const FAILED_RUN_SHARE: u64 = 3;

/// A pitfall takes this long, and one more tick for so many units of its work.
const PITFALL_START: Ticks = 2;
const PITFALL_WORK_IN_A_TICK: u64 = 12;

/// A pitfall for the diameter searches from about one cell in this many.
const CELLS_FOR_A_START: u64 = 16;

pub struct Exam<'a> {
    pub observer: Observer<'a>,
    pub entry: &'a Entry,
    /// The input under each of [`Symmetry::ALL`], where that is legal. It is empty if the input is not turned.
    turned: &'a [Option<Input>],
    text: OnceCell<String>,
    /// For each orientation.
    light_trials: [OnceCell<Trials<'a>>; 8],
    full_trials: OnceCell<Trials<'a>>,
    spent: Cell<Ticks>,
}

/// The orientations of `entry` that [`Exam::new`] takes. There are none unless it is cheap to try.
pub fn orientations(observer: Observer, entry: &Entry) -> Vec<Option<Input>> {
    let pitfall_set = observer.pitfall_set;
    let input = entry.input();
    if input.volume() > TURNABLE_CELLS || pitfall_set.pitfalls.is_empty() {
        return Vec::new();
    }
    if pitfall_set.problem.answer_source() == AnswerSource::Rules
        && pitfall_set.trial(input, Thoroughness::Glance).work() > TURNABLE_STATES
    {
        return Vec::new();
    }
    Symmetry::ALL.into_iter().map(|symmetry| pitfall_set.turned(input, symmetry)).collect()
}

impl<'a> Exam<'a> {
    pub fn new(observer: Observer<'a>, entry: &'a Entry, turned: &'a [Option<Input>]) -> Self {
        Self {
            observer,
            entry,
            turned,
            text: OnceCell::new(),
            light_trials: Default::default(),
            full_trials: OnceCell::new(),
            spent: Cell::new(0),
        }
    }

    /// The input as a program reads it.
    pub fn text(&self) -> &[u8] {
        self.text.get_or_init(|| self.observer.problem.spec.write(self.entry.input())).as_bytes()
    }

    fn spend(&self, ticks: Ticks) {
        self.spent.set(self.spent.get() + ticks);
    }

    pub fn spent(&self) -> Ticks {
        self.spent.get()
    }

    /// Whether the test never comes to the place that `mutant` changes.
    pub fn misses(&self, mutant: usize) -> bool {
        let block = self.observer.probe.and_then(|probe| probe.mutants()[mutant].block);
        block.zip(self.entry.counts.as_ref()).is_some_and(|(block, counts)| counts[block] == 0)
    }

    /// What the reference does with all of `mutants` on.
    pub fn try_mutants(&self, mutants: &[usize]) -> Result<Mark> {
        Ok(self.try_companies(&[mutants.to_vec()])?[0])
    }

    /// The same for each of several `companies`, which have no mutant in common.
    pub fn try_companies(&self, companies: &[Vec<usize>]) -> Result<Vec<Mark>> {
        let (Some(probe), Some(steps)) = (self.observer.probe, self.entry.steps()) else {
            return Ok(vec![Mark::NotRun; companies.len()]);
        };
        let usual_limit = SLOWDOWN * steps + probe.cost.steps_in(GRACE).max(LEAST_GRACE_STEPS);
        let limit = usual_limit.min(SLOWDOWN_WHEN_LARGE * steps + probe.steps_in(GRACE_MILLISECONDS_WHEN_LARGE));
        let mark = |output: Option<String>| {
            let Some(output) = output else {
                self.spend(probe.cost.run(limit / FAILED_RUN_SHARE, self.entry.tokens));
                return Ok(Mark::Defeats);
            };
            self.spend(probe.cost.run(steps, self.entry.tokens));
            let answer = &self.entry.answer;
            let answers = &self.observer.judge.answers;
            let is_right = output == *answer || answers.check(self.text(), answer, output.as_bytes())?.is_none();
            Ok(if is_right { Mark::Passes } else { Mark::Defeats })
        };
        probe.outputs(self.text(), companies, limit)?.into_iter().map(mark).collect()
    }

    /// What `pitfall` does on the input under the symmetry with the index `turn`. The first leaves it as it is.
    pub fn try_pitfall(&self, pitfall: &Pitfall, turn: usize, thoroughness: Thoroughness) -> Mark {
        let pitfall_set = self.observer.pitfall_set;
        let input = if turn == 0 { Some(self.entry.input()) } else { self.turned.get(turn).and_then(Option::as_ref) };
        let Some(input) = input else { return Mark::NotRun };
        let slot =
            if thoroughness == Thoroughness::Full && turn == 0 { &self.full_trials } else { &self.light_trials[turn] };
        let trials = slot.get_or_init(|| pitfall_set.trial(input, thoroughness));
        let cells = input.volume() as u64;
        let goal = pitfall_set.problem.goal();
        let work = match goal.source {
            AnswerSource::Rules | AnswerSource::Reference => trials.work(),
            AnswerSource::PlainGoal(_) if goal.searches_from_every_cell() => cells * cells / CELLS_FOR_A_START,
            AnswerSource::PlainGoal(_) => cells,
        };
        self.spend(PITFALL_START + work.min(thoroughness as u64) / PITFALL_WORK_IN_A_TICK);
        match pitfall.run(trials) {
            Outcome::Right => Mark::Passes,
            Outcome::Unknown => Mark::NotRun,
            Outcome::Prints(_) | Outcome::Fails => Mark::Defeats,
        }
    }
}
