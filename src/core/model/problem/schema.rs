//! The keys that both formats of a problem file have, as they are typed. `docs/problem-files.md` describes each.

use std::path::PathBuf;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::comparison::Comparison;
use super::goal::{AnswerSource, Task};
use crate::core::model::grid::Corner;

/// The keys of a problem file, around the tables that its format has for the input.
macro_rules! problem_file {
    ($($(#[$attribute:meta])* $table:ident: $shape:ty,)*) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(rename = "format")]
            _format: u32,
            name: Spanned<String>,
            title: Option<String>,
            #[serde(default)]
            aliases: Vec<String>,
            source: Option<String>,
            #[serde(default)]
            summary: String,
            $($(#[$attribute])* $table: $shape,)*
            #[serde(default)]
            goal: schema::Goal,
            #[serde(default)]
            limits: schema::Limits,
            #[serde(default)]
            samples: Vec<schema::Sample>,
        }

        impl File {
            fn common(self) -> schema::Common {
                let Self { name, title, aliases, source, summary, goal, limits, samples, .. } = self;
                schema::Common { name, title, aliases, source, summary, goal, limits, samples }
            }
        }
    };
}
pub(super) use problem_file;

/// What every format has.
pub struct Common {
    pub name: Spanned<String>,
    pub title: Option<String>,
    pub aliases: Vec<String>,
    pub source: Option<String>,
    pub summary: String,
    pub goal: Goal,
    pub limits: Limits,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Steps,
    Cells,
}

/// The calling convention of a checker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckerStyle {
    /// `checker INPUT OUTPUT ANSWER`; exit 0 accepts, 1 or 2 rejects
    Testlib,
    /// `checker INPUT ANSWER FEEDBACK_DIR < OUTPUT`; exit 42 accepts, 43 rejects
    Kattis,
}

/// One program, or a list of them.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a file's name, or a list of names")]
pub enum Paths {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

impl Paths {
    pub fn as_slice(&self) -> &[PathBuf] {
        match self {
            Self::One(path) => std::slice::from_ref(path),
            Self::Several(paths) => paths,
        }
    }
}

/// The values of `kind` under `[goal]`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GoalKind {
    Diameter,
    Farthest,
    ShortestPath,
    Components,
    DistanceMap,
    External,
}

impl GoalKind {
    pub fn source(self) -> AnswerSource {
        match self {
            Self::Diameter => AnswerSource::PlainGoal(Task::Diameter),
            Self::Farthest => AnswerSource::PlainGoal(Task::Farthest),
            Self::ShortestPath => AnswerSource::PlainGoal(Task::ShortestPath),
            Self::Components => AnswerSource::PlainGoal(Task::Components),
            Self::DistanceMap => AnswerSource::PlainGoal(Task::DistanceMap),
            Self::External => AnswerSource::Reference,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub kind: Option<Spanned<GoalKind>>,
    pub rules: Option<Spanned<String>>,
    pub print: Option<Spanned<String>>,
    pub moves: Option<Spanned<Value>>,
    pub count: Option<Spanned<Unit>>,
    pub from: Option<Spanned<Corner>>,
    pub to: Option<Spanned<Corner>>,
    pub unreachable: Option<Spanned<Value>>,
    pub ignore_unreachable: Option<Spanned<bool>>,
    pub wall: Option<Spanned<Value>>,
    pub reference: Option<Paths>,
    pub slow_reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub checker_style: Option<CheckerStyle>,
    pub compare: Option<Comparison>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub time: Option<Spanned<String>>,
    pub memory: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub input: Spanned<String>,
    pub output: Spanned<Value>,
}
