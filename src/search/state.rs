//! The state of one search, and the steps that all stages are made of.

use std::collections::HashSet;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::budget::{Effort, Share, Ticks};
use super::corpus::{Corpus, Entry, Row, Scale, tokens};
use super::feedback::goals::Measure;
use super::feedback::wrong::KnownPitfall;
use super::feedback::{Column, Contender, KillMatrix, Records, Tally, WrongId};
use super::observers::{Observer, Patience};
use crate::core::base::progress::Progress;
use crate::core::base::rng::StableRng;
use crate::core::model::problem::Problem;
use crate::core::mutate::mutate;
use crate::core::pitfall::Thoroughness;
use crate::core::testcase::{Origin, Test};

/// What a usual search spends in all. The built-in solvers and pitfalls need far less, as they start no process.
const USUAL_TICKS: Ticks = 40_000_000;
const USUAL_TICKS_IN_PROCESS: Ticks = 5_000_000;

/// With no reference there are no mutants to hunt, and a search makes this many times fewer inputs.
const FEWER_IN_PROCESS: u64 = 4;

/// A batch in which nothing is new must cost something too, or a problem with few inputs would never end.
const BATCH_TICKS: Ticks = 3000;

/// Expensive trials are run on this many tests at a time, whatever the number of jobs, so that the marks repeat.
pub(super) const SETTLING_BATCH: usize = 4;

pub struct Search<'a> {
    pub observer: Observer<'a>,
    pub corpus: Corpus,
    pub matrix: KillMatrix<'a>,
    pub(super) records: Records,
    /// The numbers of the mutants that a sample kills.
    pub(super) killed_by_sample: HashSet<usize>,
    /// The column of each pitfall, in the order of their set.
    pitfall_columns: Vec<Column>,
    pub(super) seed: u64,
    pub(super) rng: StableRng,
    pub(super) effort: Effort,
}

/// Which of the inputs that a search looks at go into its corpus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    All,
    /// Those that meet a new goal or hold a record.
    Interesting,
}

/// A new test, and the row that it was made from if there is one.
pub(super) type Offspring = (Test, Option<Row>);

impl<'a> Search<'a> {
    /// A search with an empty corpus, whose wrong solutions are the problem's pitfalls.
    pub fn new(observer: Observer<'a>, seed: u64, effort: Effort) -> Self {
        let mut matrix = KillMatrix::default();
        let mut pitfall_columns = Vec::new();
        for (index, pitfall) in observer.pitfall_set.pitfalls.iter().enumerate() {
            pitfall_columns.push(matrix.add(KnownPitfall { index, pitfall, pitfall_set: observer.pitfall_set }));
        }
        Self {
            observer,
            corpus: Corpus::default(),
            matrix,
            records: Records::default(),
            killed_by_sample: HashSet::new(),
            pitfall_columns,
            seed,
            rng: StableRng::new(seed, "search"),
            effort,
        }
    }

    /// The problem that inputs are made for. It has no validator, as the observer asks that of each new input once.
    pub(super) fn unvetted_problem(&self) -> &'a Problem {
        &self.observer.pitfall_set.problem
    }

    pub(super) fn progress(&self) -> &'a Progress {
        self.observer.judge.progress()
    }

    /// The column of the pitfall with this index in the problem's set.
    pub fn pitfall_column(&self, index: usize) -> Column {
        self.pitfall_columns[index]
    }

    /// Whether the wrong solution in `column` is one of the problem's pitfalls, as it is.
    pub(super) fn is_pitfall(&self, column: Column) -> bool {
        matches!(self.matrix[column].solution.id(), WrongId::Pitfall(_))
    }

    fn runs_programs(&self) -> bool {
        self.observer.judge.answers.reference().is_some() || self.observer.probe.is_some()
    }

    /// The most that it makes of something, of which a usual search with a reference makes so many.
    pub(super) fn most(&self, usual: u64) -> u64 {
        self.effort.of(if self.runs_programs() { usual } else { usual / FEWER_IN_PROCESS })
    }

    /// This share of what the whole search may spend.
    pub(super) fn budget(&self, Share(percent): Share) -> Ticks {
        self.effort.of(if self.runs_programs() { USUAL_TICKS } else { USUAL_TICKS_IN_PROCESS }) * percent / 100
    }

    /// Puts tests that are given into the corpus, whatever they cost. Each must be legal.
    pub fn admit(&mut self, tests: Vec<Test>) -> Result<Vec<Row>> {
        let observer = self.observer;
        let observe = |test: Test| {
            let name = test.name.clone();
            let (entry, _) = observer.observe(test, Patience::Any).with_context(|| format!("the test {name}"))?;
            observer.judge.progress().advance();
            entry.with_context(|| format!("the validator rejects the test {name}, which it has passed before"))
        };
        let entries: Vec<Result<Entry>> = tests.into_par_iter().with_max_len(1).map(observe).collect();
        entries.into_iter().map(|entry| Ok(self.keep(entry?, None))).collect()
    }

    /// Like [`Self::admit`], but a test that is rejected or has no answer is passed over.
    pub fn offer(&mut self, tests: Vec<Test>) -> Result<Vec<Row>> {
        Ok(self.consider(tests, Patience::Any)?.0)
    }

    /// The rows that are not large and hold a record of the answer or of the steps.
    pub fn best_rows(&self) -> Vec<Row> {
        self.records.cheap_holders(|measure| matches!(measure, Measure::Answer | Measure::AnswerIn(_) | Measure::Steps))
    }

    /// Solves those of `tests` that are new, and keeps them all. Each must be legal and defined, and starts a lineage.
    /// Returns their rows, and what that cost.
    pub(super) fn consider(&mut self, tests: Vec<Test>, patience: Patience) -> Result<(Vec<Row>, Ticks)> {
        self.evaluate(tests.into_iter().map(|test| (test, None)).collect(), patience, Keep::All)
    }

    /// Mutates each of `parents`, and solves the children that are legal, new and not large.
    pub(super) fn breed(&mut self, parents: &[Row], keep: Keep) -> Result<(Vec<Row>, Ticks)> {
        // All draws are made first, so that the children do not depend on the order of the threads.
        let mut matings = Vec::new();
        for &parent in parents {
            let donor = *self.rng.pick(parents);
            matings.push((parent, donor, self.rng.seed()));
        }
        let problem = self.unvetted_problem();
        let corpus = &self.corpus;
        let child = |(parent, donor, seed): (Row, Row, u64)| {
            let mut rng = StableRng::new(seed, "breeding");
            let input = mutate(problem, corpus[parent].input(), corpus[donor].input(), &mut rng)?;
            if Scale::of(tokens(problem, &input)) == Scale::Large || !problem.is_valid_and_defined(&input) {
                return None;
            }
            Some((Test::new(input, Origin::Search), Some(parent)))
        };
        let children = matings.into_par_iter().filter_map(child).collect();
        self.evaluate(children, Patience::Quick, keep)
    }

    fn evaluate(&mut self, mut batch: Vec<Offspring>, patience: Patience, keep: Keep) -> Result<(Vec<Row>, Ticks)> {
        batch.retain(|(test, _)| self.corpus.see(&test.input));
        let observer = self.observer;
        let observed: Vec<_> =
            batch.into_par_iter().map(|(test, parent)| (observer.observe(test, patience), parent)).collect();
        let mut rows = Vec::new();
        let mut ticks = BATCH_TICKS;
        for (result, parent) in observed {
            let (entry, spent) = result?;
            ticks += spent;
            if let Some(entry) = entry
                && (keep == Keep::All || self.records.is_interesting(&entry))
            {
                rows.push(self.keep(entry, parent));
            }
            self.progress().advance();
        }
        Ok((rows, ticks))
    }

    pub(super) fn keep(&mut self, entry: Entry, parent: Option<Row>) -> Row {
        let row = self.corpus.add(entry, parent);
        self.records.update(&self.corpus[row], row);
        row
    }

    /// Tries `rows` on the wrong solutions that are still sought, as far as that is cheap.
    pub(super) fn survey(&mut self, rows: &[Row]) -> Result<Ticks> {
        let is_wanted = |_, contender: &Contender, entry: &Entry| {
            contender.is_sought && !contender.is_hidden && contender.solution.is_quick_on(contender.tally, entry)
        };
        self.matrix.fill(self.observer, &self.corpus, rows, Thoroughness::Light, is_wanted)
    }

    /// How many of `rows` kill the wrong solution in `column`, whatever it costs to find `enough`.
    pub fn kills_of(&mut self, rows: &[Row], column: Column, enough: usize) -> Result<usize> {
        for batch in rows.chunks(SETTLING_BATCH) {
            if self.tally(rows, column).kills < enough {
                self.matrix
                    .fill(self.observer, &self.corpus, batch, Thoroughness::Full, |other, _, _| other == column)?;
            }
        }
        Ok(self.tally(rows, column).kills)
    }

    /// How `rows` are known to do against the wrong solution in `column`.
    pub fn tally(&self, rows: &[Row], column: Column) -> Tally {
        self.matrix.tally(&self.corpus, rows, column)
    }
}
