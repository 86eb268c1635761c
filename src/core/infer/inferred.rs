//! What inference gives.

use crate::core::model::problem::Problem;

pub struct Inferred {
    /// The problem file.
    pub file: String,
    pub problem: Problem,
    /// What was left unused.
    pub notes: Vec<String>,
    /// What all of a jury's many tests keep, though its validator does not demand it.
    pub habits: Vec<String>,
}
