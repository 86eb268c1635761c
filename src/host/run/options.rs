//! The choices that decide how a program is built and run.

use super::deadline::{Deadline, OutOfTime};
use super::{Config, Sandbox};
use crate::core::base::progress::Progress;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// No program is started once this has been interrupted.
    pub progress: Progress,
    /// When the runs of the programs must end, whatever their limits.
    pub deadline: Deadline,
    pub config: Config,
    /// The language to use, whatever the file's name.
    pub language: Option<String>,
    /// The year of the C++ standard to use, and no other.
    pub standard: Option<u8>,
    pub sanitize: bool,
    /// Whether a sanitized build should rather compile quickly than run so.
    pub is_hurried: bool,
    /// Whether the deadline ends a compiler too. That suits a build that no later run could take from the cache.
    pub cuts_compilers_short: bool,
    pub sandbox: Option<Sandbox>,
    /// Whether every language gets the limits as they are.
    pub no_allowance: bool,
    /// Whether every test that is to be judged has its answer, so that no reference is needed.
    pub has_answer_files: bool,
    /// The number of arguments, where solutions are functions.
    pub arity: Option<usize>,
    /// Where the problem comes from, which may name a judge with allowances of its own.
    pub problem_source: String,
}

impl Options {
    /// An error once the deadline has passed. A compiler is seldom cut short, so ask this before starting one again.
    pub fn check_deadline(&self) -> Result<(), OutOfTime> {
        self.deadline.check().map(drop)
    }
}
