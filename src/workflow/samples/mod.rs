//! A contestant's tests as their tools keep them: input files, a folder of them, a zip, the JSON of CPH or of
//! Competitive Companion, or the examples of a statement.

pub mod companion;
mod cph;
mod destination;
mod limits;
mod naming;
mod place;
mod statement;
pub(super) mod zipped;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

pub use destination::Destination;
use limits::{MAX_BYTES, add, note_as_large};
use naming::Named;
pub use place::Place;
pub use statement::may_be_statement;

use crate::core::infer::{Sample, Samples};
use crate::core::model::input::Sizes;
use crate::core::model::problem::Problem;
use crate::core::testcase::{Origin, Test};
use crate::host::run::is_binary;
use crate::host::store::{self, has_extension, read_text};
use crate::workflow::suite::folder::{Folder, output_beside};

/// What stands beside samples, and is taken along by a pattern such as `dir/*`.
const OTHER_EXTENSIONS: [&str; 15] =
    ["out", "ans", "c", "cc", "cpp", "h", "java", "class", "kt", "py", "rs", "go", "js", "exe", "toml"];

fn named(path: &Path) -> Option<Named> {
    Named::of_input(&path.file_name()?.to_string_lossy(), |output| path.with_file_name(output).is_file())
}

/// Whether `path` is named as samples are.
pub fn are_at(path: &Path) -> bool {
    let extensions = [&["in", "txt", "zip"][..], &cph::EXTENSIONS, &statement::EXTENSIONS].concat();
    path.is_dir() || has_extension(path, &extensions) || named(path).is_some()
}

/// Whether `path` has no input, and was named only by a pattern. If it `is_alone`, it was meant.
fn is_left_out(path: &Path, is_alone: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_other_json = has_extension(path, &["json"]) && cph::read(path, &mut Samples::default()).is_err();
    let is_other_folder = path.is_dir() && name == "gridsmith-records";
    (has_extension(path, &OTHER_EXTENSIONS) && !path.is_dir())
        || naming::is_an_output(&name)
        || (!is_alone && (is_other_json || is_other_folder || is_binary(path)))
}

/// The samples in these files, folders and zips, with their `statement`. Its examples serve if there are no others.
/// Where a folder has the samples of several sources, those of `source` are read.
pub fn read(paths: &[PathBuf], statement: Option<&Path>, source: Option<&Path>) -> Result<Samples> {
    let mut samples = Samples::default();
    let mut statement = statement.map(statement::read).transpose()?;
    for path in paths.iter().filter(|path| !is_left_out(path, paths.len() == 1)) {
        match Place::at(path, source)? {
            Some(Place::Folder(folder)) => {
                for test in Folder::read(&folder)?.tests {
                    add_file(&mut samples, &test.input)?;
                }
                let limits = folder.join(companion::LIMITS_FILE);
                if limits.is_file() {
                    cph::read(&limits, &mut samples)?;
                }
            }
            Some(Place::Named(folder, all)) => {
                all.iter().try_for_each(|named| add_file(&mut samples, &folder.join(named.input())))?;
            }
            Some(Place::Json(file)) => cph::read(&file, &mut samples)?,
            Some(Place::Zip(file)) => zipped::read(&file, &mut samples)?,
            Some(Place::Leetgo(file)) if statement.is_some() => statement::read(&file)?.add_to(&mut samples)?,
            Some(Place::Leetgo(file)) => statement = Some(statement::read(&file)?),
            None => match statement::among_samples(path)? {
                Some(found) => _ = statement.get_or_insert(found),
                None => add_file(&mut samples, path)?,
            },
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
    let by_naming = named(path).map(|named| path.with_file_name(named.output())).filter(|output| output.is_file());
    let output = by_naming.or_else(|| output_beside(path)).map(|path| read_text(&path, store::MAX_TOML)).transpose()?;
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
