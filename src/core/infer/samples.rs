//! The samples that a problem is inferred from.

use std::path::PathBuf;
use std::time::Duration;

use crate::core::base::text::tidy_lines;
use crate::core::statement::{CallPage, Statement};

/// With fewer lines than this, an empty line between them may be meant.
const LEAST_DOUBLE_SPACED: usize = 3;

pub struct Sample {
    /// Its file, or its place in one.
    pub name: String,
    /// With LF after every line, and no blanks before one.
    pub input: String,
    pub output: Option<String>,
}

#[derive(Default)]
pub struct Samples {
    pub all: Vec<Sample>,
    /// The tests that are too large to infer a problem from. They are still legal inputs.
    pub large: Vec<Sample>,
    /// More such tests, which have not been read.
    pub large_files: Vec<PathBuf>,
    /// Legal inputs of any size that only show the layout and the symbols. No property is mined from them.
    pub further: Vec<Sample>,
    /// Whether a validator has shown that rows and columns count from 0.
    pub counts_from_zero: bool,
    pub statement: Option<Statement>,
    /// What a CPH file or the statement says of the problem.
    pub title: Option<String>,
    pub address: Option<String>,
    pub time_limit: Option<Duration>,
    pub megabytes: Option<u64>,
    /// What was left out.
    pub notes: Vec<String>,
}

impl Samples {
    /// Their statement, if that is the page of a function.
    pub fn page(&self) -> Option<&CallPage> {
        self.statement.as_ref()?.call_page.as_ref()
    }
}

impl Sample {
    pub fn new(name: String, input: &str, output: Option<&str>) -> Self {
        let tidy = |text: &str| single_spaced(tidy_lines(&text.replace("\r\n", "\n").replace('\r', "\n")));
        Self { name, input: tidy(input), output: output.map(tidy).filter(|output| !output.is_empty()) }
    }
}

/// `text` without its empty lines, if every second line is one. Copying from a page often gives that.
fn single_spaced(text: String) -> String {
    let lines: Vec<&str> = text.trim_start_matches('\n').lines().collect();
    let alternates = lines.iter().enumerate().all(|(index, line)| line.is_empty() == (index % 2 == 1));
    if !alternates || lines.len().div_ceil(2) < LEAST_DOUBLE_SPACED {
        return text;
    }
    lines.iter().step_by(2).map(|line| format!("{line}\n")).collect()
}
