//! What `stress` has to say beside its verdict.

use std::fmt;

use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::host::judge::{Judgement, summary};
use crate::host::run::Verdict;

pub enum Note {
    /// The solution disagrees on an input that the statement leaves undefined, for this reason.
    Undefined {
        disagreement: Disagreement,
        why: String,
    },
    /// The solution disagrees on an input that may not be legal, for this reason.
    InDoubt {
        disagreement: Disagreement,
        why: String,
    },
    /// The user's generator gave nothing new for so many seeds.
    GeneratorRepeats(usize),
    ShrinkingCutShort,
    /// The solution is too slow for so many cases, and the problem does not say how many may come.
    UnboundedCases(usize),
    /// No second solver confirms the expected answer, for this reason.
    Unconfirmed(&'static str),
    /// Only one of several references could do the failing input.
    OneVote,
    /// What the judge or the search has said of a program or of the inputs, in its own words.
    Relayed(String),
}

/// An input on which the solution does not give the expected answer, all in brief.
pub struct Disagreement {
    input: String,
    expected: String,
    verdict: Verdict,
    output: String,
}

impl Disagreement {
    pub fn new(problem: &Problem, input: &Input, expected: &str, judgement: &Judgement) -> Self {
        Self {
            input: summary(&problem.spec.write(input)),
            expected: summary(expected),
            verdict: judgement.verdict,
            output: summary(&judgement.output()),
        }
    }
}

impl Note {
    /// The note on a disagreement on `input`, which the statement leaves undefined.
    pub fn undefined(problem: &Problem, input: &Input, expected: &str, judgement: &Judgement) -> Self {
        let why = problem.spec.undefined(input).unwrap_or_default();
        Self::Undefined { disagreement: Disagreement::new(problem, input, expected, judgement), why }
    }
}

/// The start of a sentence, which the expected answer ends.
impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.verdict {
            Verdict::Wa => write!(f, "on `{}` the solution prints `{}`", self.input, self.output),
            verdict => write!(f, "on `{}` the solution gets {verdict}", self.input),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined { disagreement, why } => write!(
                f,
                "{disagreement} where we print `{}`. The statement gives no answer there ({why}), so that is no \
                 failure; --strict makes it one",
                disagreement.expected
            ),
            Self::InDoubt { disagreement, why } => write!(
                f,
                "{disagreement} where the reference prints `{}`. That input is doubtful, as {why}",
                disagreement.expected
            ),
            Self::GeneratorRepeats(seeds) => {
                write!(f, "the generator gave nothing new for {seeds} seeds; does it use its seed?")
            }
            Self::ShrinkingCutShort => write!(
                f,
                "shrinking was cut short, so a smaller input may exist; run stress again to go on from the record"
            ),
            Self::UnboundedCases(cases) => write!(
                f,
                "this input has {cases} cases, and the problem does not bound their number; a judge's may have fewer"
            ),
            Self::Unconfirmed(reason) => write!(f, "the expected answer is the fast engine's alone: {reason}"),
            Self::OneVote => {
                write!(f, "only one reference is quick enough for this input, so either program may be wrong")
            }
            Self::Relayed(text) => f.write_str(text),
        }
    }
}
