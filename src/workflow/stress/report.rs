//! What a run of `stress` has found.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::diagnose::Diagnosis;
use super::doubt::Doubtful;
use super::explosion::Explosion;
use super::note::Note;
use super::thin::Thin;
use crate::core::model::input::Input;
use crate::search::solution::{Failure, Sort, Unreached};

pub struct Report {
    /// The tests that were run, up to and including the one that failed.
    pub cases: usize,
    /// How many of them passed on a warm start alone.
    pub warm_passes: usize,
    pub failure: Option<Counterexample>,
    pub covered: BTreeMap<Sort, usize>,
    /// The area up to which every grid was tried, if all the tiny grids were.
    pub exhausted: Option<usize>,
    /// The number of inputs that gave no verdict. The notes say why.
    pub unjudged: usize,
    pub unreached: Unreached,
    /// The longest time that a pass took, and the source of that test.
    pub slowest: Option<(Duration, String)>,
    /// Why a pass says little, if it does.
    pub thin: Option<Thin>,
    /// The failures on doubtful inputs, which blame nobody. Each has its note.
    pub doubtful: Vec<Doubtful>,
    pub notes: Vec<Note>,
}

/// How sure it is that an input is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Degree {
    /// It is a sample, or an exact problem or a validator allows it.
    Known,
    /// It keeps all that is stated and all that is assumed.
    Likely,
    /// It breaks an assumption, or may break a promise that is not known.
    Doubtful,
}

pub struct Counterexample {
    pub original: Input,
    /// The smallest failure of the same degree.
    pub shrunk: Failure,
    pub degree: Degree,
    /// A still smaller one, whose input is only likely to be legal.
    pub smaller: Option<Failure>,
    /// The path of the record's input, or why it could not be written.
    pub record: Result<PathBuf>,
    pub diagnosis: Option<Diagnosis>,
    pub explosion: Option<Explosion>,
}

impl Counterexample {
    /// The smallest failure, whatever its degree.
    pub fn smallest(&self) -> &Failure {
        self.smaller.as_ref().unwrap_or(&self.shrunk)
    }
}
