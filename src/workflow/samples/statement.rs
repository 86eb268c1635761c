//! A statement in a file.

use std::path::Path;

use anyhow::{Result, ensure};

use super::limits::{self, add};
use crate::core::base::text::units::MB;
use crate::core::infer::{Sample, Samples};
use crate::core::statement::Statement;
use crate::host::store::{self, has_extension};

/// A file with one of these is a statement. One that ends in `.txt` may be a statement or a sample.
pub const EXTENSIONS: [&str; 5] = ["md", "markdown", "html", "htm", "tex"];

/// A saved page may have its pictures and scripts in it.
const MAX_BYTES: u64 = 4 * MB;

pub struct StatementFile {
    name: String,
    statement: Statement,
}

/// Whether `path` is named as a statement that can be read may be.
pub fn may_be_statement(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS) || has_extension(path, &["txt"])
}

pub fn read(path: &Path) -> Result<StatementFile> {
    let name = path.display().to_string();
    ensure!(!has_extension(path, &["pdf"]), "{name} is a PDF, which cannot be read; save its text in a file");
    Ok(StatementFile { name, statement: Statement::read(&store::read_text(path, MAX_BYTES)?) })
}

/// The statement at `path`, if that is one and not a sample. A sample has no headings of examples.
pub fn among_samples(path: &Path) -> Result<Option<StatementFile>> {
    if has_extension(path, &EXTENSIONS) {
        return read(path).map(Some);
    }
    let is_short = path.metadata().is_ok_and(|file| file.len() <= limits::MAX_BYTES);
    if !is_short || !may_be_statement(path) {
        return Ok(None);
    }
    if Statement::has_examples(&store::read_text(path, MAX_BYTES)?) { read(path).map(Some) } else { Ok(None) }
}

impl StatementFile {
    /// Gives `samples` the statement and its limits, and its examples if they have no others.
    pub fn add_to(self, samples: &mut Samples) -> Result<()> {
        let Self { name, statement } = self;
        if let Some(page) = &statement.call_page {
            ensure!(
                !page.examples.iter().any(|example| example.is_of_operations()),
                "{name} asks for a class with several operations, and only a single function can be tested, since \
                 no legal order of operations can be told from the page"
            );
            if page.unreadable > 0 {
                samples.notes.push(format!("an example of {name} is left out, as it is no whole JSON"));
            }
        }
        if samples.all.is_empty() {
            if statement.examples.is_empty() {
                samples.notes.push(format!("no example was found in {name}"));
            }
            for (number, example) in (1..).zip(&statement.examples) {
                add(
                    samples,
                    Sample::new(format!("example {number} of {name}"), &example.input, Some(&example.output)),
                )?;
            }
        }
        samples.time_limit = samples.time_limit.or(statement.time_limit);
        samples.megabytes = samples.megabytes.or(statement.megabytes);
        samples.statement = Some(statement);
        Ok(())
    }
}
