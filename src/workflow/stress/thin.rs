//! Why a pass may say little.

use std::fmt;

use super::doubt::Doubtful;
use crate::core::model::problem::{Comparison, Problem};
use crate::search::solution::{Findings, Sort};

/// Fewer cases than this are too few to go by, unless the problem has no more.
const ENOUGH_CASES: usize = 100;

/// Guesses keep the inputs small if a size could be this many times as great without them.
const MUCH_GREATER: i128 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thin {
    /// The search ended at a disagreement on an input that may not be legal.
    InDoubt,
    /// The time was over before enough cases were run.
    FewCases,
    MostlyUnjudged,
    SlowSolution,
    OnlyYesOrNo,
    /// Any order was accepted only because the reference has another than an example.
    OrderUnchecked,
    Stuck,
    GuessedSizes,
    NoExtreme,
}

/// How the stream of tests ended.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    /// Whether the clock ended it.
    pub was_timed: bool,
    /// Whether recipes had been given up, as they could not keep the assumptions.
    pub was_stuck: bool,
}

impl Thin {
    /// Whether so little was checked that the pass cannot be called one.
    pub fn is_no_pass(self) -> bool {
        matches!(self, Self::InDoubt | Self::FewCases | Self::OnlyYesOrNo | Self::OrderUnchecked)
    }

    /// The gravest reason, if there is any.
    pub fn of(
        problem: &Problem,
        findings: &Findings,
        doubtful: &[Doubtful],
        ending: Ending,
        has_extremes: bool,
    ) -> Option<Self> {
        let judged: usize = findings.covered.values().sum();
        let reasons = [
            (Self::InDoubt, doubtful.iter().any(|found| found.doubt.ends_the_search())),
            (Self::FewCases, ending.was_timed && judged < ENOUGH_CASES),
            (Self::OnlyYesOrNo, problem.comparison == Comparison::YesNo && !problem.has_checker()),
            (Self::OrderUnchecked, problem.comparison == Comparison::AnyOrder && problem.unstated.comparison),
            (Self::MostlyUnjudged, findings.left_out.total() > judged),
            (Self::SlowSolution, findings.left_out.has_slow_solution()),
            (Self::Stuck, ending.was_stuck),
            (Self::GuessedSizes, guesses_a_greatest_size(problem)),
            (Self::NoExtreme, has_extremes && !findings.covered.contains_key(&Sort::Extreme)),
        ];
        reasons.into_iter().find_map(|(reason, holds)| holds.then_some(reason))
    }
}

/// Whether a side or a length could be much greater without the guesses.
fn guesses_a_greatest_size(problem: &Problem) -> bool {
    let spec = &problem.spec;
    let mut on_sizes = problem.guessed_caps().into_iter().filter(|cap| spec.is_size(cap.var) || !spec.has_board());
    on_sizes.any(|cap| cap.guessed < cap.stated / MUCH_GREATER)
}

/// The end of a sentence that starts with the number of cases that passed.
impl fmt::Display for Thin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InDoubt => "the programs disagree on an input that may not be legal; a note says why",
            Self::FewCases => "those are too few to go by; pass a longer --time",
            Self::MostlyUnjudged => "most inputs could not be judged",
            Self::SlowSolution => "some inputs took too long to get a verdict",
            Self::OnlyYesOrNo => {
                "several outputs are right, and only whether there is one was compared; pass --checker"
            }
            Self::OrderUnchecked => {
                "the order of the items was not compared; if any order is right, pass --compare any-order"
            }
            Self::Stuck => "few inputs keep all that is assumed, so most were variations of the samples",
            Self::GuessedSizes => {
                "the bounds are guessed, so all were small; give them with --statement or --constraints"
            }
            Self::NoExtreme => "none was of the largest size",
        })
    }
}
