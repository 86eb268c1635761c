//! A contestant's tests as their tools keep them: input files, a folder as `oj download` leaves it, a CPH file, or
//! the examples of a statement.

mod cph;
mod limits;
mod statement;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use limits::{MAX_BYTES, add, note_as_large};
pub use statement::may_be_statement;

use crate::core::base::text::sha256;
use crate::core::infer::{Sample, Samples};
use crate::core::model::input::Sizes;
use crate::core::model::problem::Problem;
use crate::core::testcase::{Origin, Test};
use crate::host::store::{self, has_extension, read_text};
use crate::workflow::suite::folder::{Folder, output_beside};

/// Whether `path` is named as samples are.
pub fn are_at(path: &Path) -> bool {
    path.is_dir() || has_extension(path, &["in", "txt", cph::EXTENSION]) || has_extension(path, &statement::EXTENSIONS)
}

/// The samples in these files, folders and CPH files, with their `statement`. Its examples serve if there are no others.
pub fn read(paths: &[PathBuf], statement: Option<&Path>) -> Result<Samples> {
    let mut samples = Samples::default();
    let mut statement = statement.map(statement::read).transpose()?;
    // A pattern such as `test/*` names the outputs too.
    for path in paths.iter().filter(|path| !has_extension(path, &["out", "ans"])) {
        if path.is_dir() {
            for test in Folder::read(path)?.tests {
                add_file(&mut samples, &test.input)?;
            }
        } else if has_extension(path, &[cph::EXTENSION]) {
            cph::read(path, &mut samples)?;
        } else if let Some(found) = statement::among_samples(path)? {
            statement.get_or_insert(found);
        } else {
            add_file(&mut samples, path)?;
        }
    }
    if let Some(statement) = statement {
        statement.add_to(&mut samples)?;
    }
    if samples.all.is_empty() {
        let why = samples.notes.first().map_or(String::new(), |note| format!(" ({note})"));
        bail!("there is no sample input{why}; name the statement's samples: `.in` files, their folder, or a CPH file");
    }
    Ok(samples)
}

fn add_file(samples: &mut Samples, path: &Path) -> Result<()> {
    let name = path.display().to_string();
    if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
        note_as_large(samples, &name);
        samples.large_files.push(path.to_owned());
        return Ok(());
    }
    let output = output_beside(path).map(|path| read_text(&path, store::MAX_TOML)).transpose()?;
    add(samples, Sample::new(name, &read_text(path, MAX_BYTES)?, output.as_deref()))
}

/// The tests among `samples` that were too large to infer `problem` from.
///
/// They may pass its guessed bounds, but not the true ones of a built-in problem. One that does not even have its
/// layout or its symbols is an error.
pub fn large_tests(samples: Samples, problem: &Problem) -> Result<Vec<Test>> {
    let parse = |name: String, bytes: &[u8]| {
        let input = match problem.assumptions {
            None => problem.read(bytes, Sizes::Bounded, &name)?,
            Some(_) => problem.spec.read(bytes).map_err(|mistake| {
                anyhow!(
                    "{}\nThe smaller samples do not show all that this one has; add one that does, or move it away.",
                    mistake.in_file(&name)
                )
            })?,
        };
        anyhow::Ok(Test::new(input, Origin::File(name)))
    };
    let mut tests = Vec::new();
    for sample in samples.large {
        tests.push(parse(sample.name, sample.input.as_bytes())?);
    }
    for file in samples.large_files {
        tests.push(parse(file.display().to_string(), &store::read(&file, store::MAX_DATA)?)?);
    }
    Ok(tests)
}

/// Where a counterexample is to be added.
pub enum Destination {
    Folder(PathBuf),
    Cph(PathBuf),
}

impl Destination {
    /// Refuses a path that nothing could be added to, before any work is done.
    pub fn new(path: &Path) -> Result<Self> {
        if has_extension(path, &[cph::EXTENSION]) {
            cph::read(path, &mut Samples::default())?;
            return Ok(Self::Cph(path.to_owned()));
        }
        ensure!(!path.is_file(), "{} is neither a folder nor a CPH file; name one of those", path.display());
        Ok(Self::Folder(path.to_owned()))
    }

    /// Adds a test beside those that are there, and returns the file that has its input.
    pub fn add(&self, input: &str, output: &str) -> Result<PathBuf> {
        match self {
            Self::Cph(path) => cph::add(path, input, output).map(|()| path.clone()),
            Self::Folder(folder) => add_to_folder(folder, input, output),
        }
    }
}

/// The test is named after its content, so it replaces no other. `oj` stops at an output with no input, so that is last.
fn add_to_folder(folder: &Path, input: &str, output: &str) -> Result<PathBuf> {
    let hash = sha256([input, output].concat());
    let is_free =
        |path: &Path, text: &str| !path.exists() || std::fs::read(path).is_ok_and(|old| old == text.as_bytes());
    for length in 8..=hash.len() {
        let path = folder.join(format!("gridsmith-{}.in", &hash[..length]));
        let answer = path.with_extension("out");
        if is_free(&path, input) && is_free(&answer, output) {
            store::write(&path, input)?;
            store::write(&answer, output)?;
            return Ok(path);
        }
    }
    bail!("{} has other files under every name for this test; remove one", folder.display())
}
