//! What `explain` has found out about a failure.

use serde::Serialize;

use crate::core::model::grid::Cell;

#[derive(Default)]
pub struct Explanation {
    /// What the failing inputs share, and what goes wrong on them, each as a clause.
    pub conditions: Vec<String>,
    /// How many small inputs that rests on.
    pub failing: usize,
    pub passing: usize,
    /// The cells of the counterexample's last case that make no difference.
    pub idle_cells: Vec<Cell>,
    /// The best first. There are none where the evidence is weak.
    pub lines: Vec<Suspect>,
    pub fix: Option<Fix>,
    /// How many edits were run.
    pub edits: usize,
    /// Whether one of them passed every small input, and could not be tested further.
    pub has_untested_edit: bool,
    /// Whether the work ended early, so that finding nothing says nothing.
    pub is_cut_short: bool,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Suspect {
    /// Counted from 1.
    pub line: usize,
    pub reason: String,
}

pub struct Fix {
    pub line: usize,
    /// The whole source after it.
    pub text: String,
    /// A unified diff.
    pub diff: String,
    pub survived: Survived,
}

/// What a fix has been through.
#[derive(Clone, Copy, Serialize)]
pub struct Survived {
    /// The cases that it passed, and how many of those were extremes at the largest size.
    pub cases: usize,
    pub extremes: usize,
    pub extremes_not_reached: usize,
    /// The cases that gave no verdict, as when a program was still running.
    pub not_judged: usize,
}
