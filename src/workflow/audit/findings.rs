//! The faults that an audit can find.

use serde::Serialize;

/// Those that matter most are first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    Outvoted,
    TooSlow,
    NoMajority,
    OutOfDate,
    DanglingLink,
    InvalidInput,
    UndefinedInput,
    MissingAnswer,
    WrongAnswer,
    Survives,
    Checker,
    Validator,
    Duplicate,
    BoundNotReached,
    SameAnswers,
    FewMutantsKilled,
}

impl Check {
    pub fn words(self) -> &'static str {
        match self {
            Self::Outvoted => "wrong submission",
            Self::TooSlow => "slow submission",
            Self::NoMajority => "no majority",
            Self::OutOfDate => "out of date",
            Self::DanglingLink => "dangling link",
            Self::InvalidInput => "invalid input",
            Self::UndefinedInput => "undefined input",
            Self::MissingAnswer => "missing answer",
            Self::WrongAnswer => "wrong answer",
            Self::Survives => "survives",
            Self::Checker => "faulty checker",
            Self::Validator => "lax validator",
            Self::Duplicate => "duplicate",
            Self::BoundNotReached => "bound not reached",
            Self::SameAnswers => "same answers",
            Self::FewMutantsKilled => "few mutants killed",
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub check: Check,
    pub test: Option<String>,
    pub message: String,
    /// The input that shows it, where that is in no test yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

impl Finding {
    pub fn of_suite(check: Check, message: String) -> Self {
        Self { check, test: None, message, input: None }
    }

    pub fn of_test(check: Check, test: &str, message: String) -> Self {
        Self { check, test: Some(test.to_owned()), message, input: None }
    }
}
