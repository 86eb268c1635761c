//! Why an input gives no verdict on a solution.

use std::fmt;

use anyhow::Error;

use super::panel::NoMajority;
use super::reference::ReferenceFailed;
use crate::host::run::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unjudged {
    /// The problem's own validator rejects it.
    Rejected,
    ReferenceCrashed,
    ReferenceTooSlow,
    ReferenceTooLarge,
    NoMajority,
    /// The solution disagrees with an answer that looks like an infinity.
    InfiniteAnswer,
    /// The solution fails, and one of the two outputs is larger than the statement lets an answer be.
    AnswerTooLarge,
    /// The solution fails, and a sanitizer stops the reference.
    ReferenceStrays,
    /// The solution is too slow, and the reference needs over half of the time limit.
    DoubtfulTimeLimit,
    /// The solution needs too much memory, and so does the reference.
    DoubtfulMemoryLimit,
    /// The solution takes long, and no time limit is stated.
    GuessedTimeLimit,
    GuessedMemoryLimit,
    /// A program was still at work when the time for the whole run was over.
    CutShort,
}

/// The error of a run that has passed a limit which is only a guess.
#[derive(Debug, thiserror::Error)]
#[error("{name} gets no verdict, as {how} and the limit is only a guess; {}", reason.advice())]
pub struct PastGuessedLimit {
    pub name: String,
    pub how: String,
    pub reason: Unjudged,
}

impl Unjudged {
    /// The reason that `error` gives to leave an input out, if it gives one.
    pub fn of(error: &Error) -> Option<Self> {
        if error.is::<NoMajority>() {
            return Some(Self::NoMajority);
        }
        if let Some(past) = error.downcast_ref::<PastGuessedLimit>() {
            return Some(past.reason);
        }
        Some(match error.downcast_ref::<ReferenceFailed>()?.verdict {
            Some(Verdict::Tle) => Self::ReferenceTooSlow,
            Some(Verdict::Mle) => Self::ReferenceTooLarge,
            _ => Self::ReferenceCrashed,
        })
    }

    /// What follows from it, or what the user can do about it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Rejected => "they are not legal",
            Self::AnswerTooLarge => "they are probably illegal, as the statement bounds the answer",
            Self::ReferenceCrashed | Self::InfiniteAnswer | Self::ReferenceStrays => {
                "they are probably illegal; if the statement allows them, use another reference"
            }
            Self::ReferenceTooSlow => "pass a greater --time-limit to give it longer, or use a quicker reference",
            Self::ReferenceTooLarge => "pass a greater --memory-limit to give it more",
            Self::NoMajority => "they are illegal, or a reference is wrong",
            Self::DoubtfulTimeLimit => "pass the statement's limit as --time-limit, or use a quicker reference",
            Self::GuessedTimeLimit => "pass the statement's limit as --time-limit",
            Self::DoubtfulMemoryLimit | Self::GuessedMemoryLimit => "pass the statement's limit as --memory-limit",
            Self::CutShort => "with --time, a verdict that is under way is always finished",
        }
    }
}

impl fmt::Display for Unjudged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rejected => "the validator rejected them",
            Self::ReferenceCrashed => "the reference failed on them",
            Self::ReferenceTooSlow => "the reference ran out of time",
            Self::ReferenceTooLarge => "the reference ran out of memory",
            Self::NoMajority => "the references have no majority on them",
            Self::InfiniteAnswer => "the solution differs from an answer that looks like an infinity",
            Self::AnswerTooLarge => "the outputs differ, and one is very large",
            Self::ReferenceStrays => "the solution fails where a sanitizer stops the reference",
            Self::DoubtfulTimeLimit => "the solution ran out of time where the reference needs over half of the limit",
            Self::DoubtfulMemoryLimit => "the solution and the reference both need more than the memory limit",
            Self::GuessedTimeLimit => "the solution takes seconds on them, and no time limit is known",
            Self::GuessedMemoryLimit => "the solution needs over 1 GB on them, and no memory limit is known",
            Self::CutShort => "a program was still running when the minute of a default run was over",
        })
    }
}
