//! All that has been learnt of the lines of a source.

use std::collections::{BTreeMap, BTreeSet};

use super::pool::Example;
use super::report::Suspect;
use super::trace::Trace;
use super::trial::Tally;
use crate::host::instrument::repair::Edit;

/// An edit must have been tried on so many passing inputs before it is said to break none.
const LEAST_PASSING: usize = 3;

/// How much likelier the edits of a line become, as a natural logarithm, at the most for those tried and for a trace.
const PROMISE_OF_EDITS: f64 = 2.0;
const PROMISE_OF_A_TRACE: f64 = 1.0;

#[derive(Default)]
pub struct Evidence {
    pub tried: Vec<Tried>,
    /// The lines that have edits, tried or not. The others are not reached, or are no code of the program's own.
    pub editable: BTreeSet<usize>,
    pub trace: Option<Trace>,
    pub hot_loop: Option<Suspect>,
    /// By the number of each line.
    pub coverage: BTreeMap<usize, Coverage>,
    /// Whether every wrong output has other tokens or blanks than the answer, and not just other values.
    pub has_wrong_form: bool,
}

/// The shares of the failing and of the passing runs that come to a line.
#[derive(Clone, Copy)]
pub struct Coverage {
    pub failing: f64,
    pub passing: f64,
    /// The line of the innermost branch that holds it, unless a loop lies between.
    pub branch: Option<usize>,
}

/// An edit that has been run.
pub struct Tried {
    pub line: usize,
    /// Such as "changing `<` to `<=`".
    pub words: String,
    pub tally: Tally,
    pub fate: Fate,
}

/// What became of an edit after the sieve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Open,
    /// It fails an input that the program passes.
    Harmful,
    /// It fails an input that the program fails too.
    Incomplete,
    /// It passes every small input, but there was no time for its ordeal.
    Untested,
    Survived,
}

impl Fate {
    /// That of an edit which has failed on `refuter`, if it is known what the program does there.
    pub fn refuted_by(refuter: Option<&Example>) -> Self {
        if refuter.is_some_and(|refuter| refuter.passes) { Self::Harmful } else { Self::Incomplete }
    }
}

impl Tried {
    pub fn new(edit: &Edit, source: &str, tally: Tally) -> Self {
        Self { line: edit.line, words: edit.describe(source), tally, fate: Fate::Open }
    }

    /// From 0 to 1: how nearly it is a fix. Breaking a pass counts for much more than leaving a failure.
    pub fn strength(&self) -> f64 {
        let Tally { failing_tried, mended, passing_tried, broken, .. } = self.tally;
        // The small terms keep a few lucky runs from looking like certainty.
        let mended = mended as f64 / (failing_tried as f64 + 1.0);
        let kept = if passing_tried == 0 { 1.0 } else { 1.0 - (broken as f64 + 0.3) / (passing_tried as f64 + 0.6) };
        mended.sqrt() * kept.powi(2)
    }

    /// From 0 to 1: the share of the failing outputs that it changes, if it leaves every passing one right.
    pub fn selectivity(&self) -> f64 {
        let Tally { failing_tried, changed, passing_tried, broken, .. } = self.tally;
        if passing_tried < LEAST_PASSING || broken > 0 { 0.0 } else { changed as f64 / (failing_tried as f64 + 1.0) }
    }
}

impl Evidence {
    /// For each line, how much likelier it has become that the fix is one of its edits, as a natural logarithm.
    pub fn promise_of_lines(&self) -> BTreeMap<usize, f64> {
        let mut promise: BTreeMap<usize, f64> = BTreeMap::new();
        for tried in &self.tried {
            let best = promise.entry(tried.line).or_default();
            *best = best.max(PROMISE_OF_EDITS * tried.strength().max(tried.selectivity()));
        }
        if let Some(trace) = &self.trace {
            *promise.entry(trace.line).or_default() += PROMISE_OF_A_TRACE;
        }
        promise
    }
}
