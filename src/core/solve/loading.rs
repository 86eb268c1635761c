//! Reading a problem file with a solver at hand, since `solvable` may be a promise about the problem's own rules.

use std::path::Path;

use super::inquiry::Inquiry;
use super::planes::Planes;
use crate::core::base::text::Mistake;
use crate::core::model::input::{Case, InputSpec, Queries};
use crate::core::model::problem::Problem;
use crate::core::model::rules::Rules;

/// The most states that are searched to see whether one case keeps `solvable`.
const MOST_WORK: u64 = 1 << 32;

impl Problem {
    /// Reads a problem file. The programs that it names are relative to `folder`.
    ///
    /// The samples are checked to be legal, but their answers are not.
    pub fn from_toml(bytes: &[u8], folder: &Path) -> Result<Self, Mistake> {
        Self::read_file(bytes, folder, are_all)
    }
}

fn are_all(spec: &InputSpec, rules: &Rules, case: &Case, promised: Queries) -> Option<bool> {
    Inquiry { spec, rules, case, number: 1, explorer: &Planes }.are_all(promised, MOST_WORK)
}
