//! Adding a counterexample to a contestant's samples, in the layout that they have.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::naming::Named;
use super::place::Place;
use super::{cph, zipped};
use crate::core::base::text::sha256;
use crate::core::infer::Samples;
use crate::host::store;

/// How many digits of its hash a test's name has at least.
const HASH_DIGITS: usize = 8;

/// Where a counterexample is to be added.
pub struct Destination(Place);

impl Destination {
    /// The place at `path` for the samples of `source`. One that nothing could be added to is refused before any work.
    pub fn new(path: &Path, source: Option<&Path>) -> Result<Self> {
        let place = match Place::at(path, source)? {
            Some(place) => place,
            None if path.is_file() => bail!(
                "{} is no folder, zip or file of CPH, Competitive Companion or leetgo; name one of those",
                path.display()
            ),
            None => Place::Folder(path.to_owned()),
        };
        match &place {
            Place::Json(file) => cph::read(file, &mut Samples::default())?,
            Place::Zip(file) => zipped::read(file, &mut Samples::default())?,
            Place::Leetgo(file) => drop(store::read_text(file, store::MAX_TOML)?),
            Place::Folder(_) | Place::Named(..) => {}
        }
        Ok(Self(place))
    }

    /// Adds a test beside those that are there, and returns the file that has its input.
    pub fn add(&self, input: &str, output: &str) -> Result<PathBuf> {
        let hash = sha256([input, output].concat());
        match &self.0 {
            Place::Folder(folder) => {
                // The test is named after its content, so it replaces no other.
                let names =
                    |length| ["in", "out"].map(|extension| format!("gridsmith-{}.{extension}", &hash[..length]));
                return add_files(folder, (HASH_DIGITS..=hash.len()).map(names), input, output);
            }
            Place::Named(folder, known) => {
                let further = known.last().into_iter().flat_map(Named::following);
                let names = known.iter().cloned().chain(further).map(|named| [named.input(), named.output()]);
                return add_files(folder, names, input, output);
            }
            Place::Json(file) => cph::add(file, input, output)?,
            Place::Zip(file) => zipped::add(file, &format!("gridsmith-{}", &hash[..HASH_DIGITS]), input, output)?,
            Place::Leetgo(file) => add_calls(file, input, output)?,
        }
        Ok(self.0.path().to_owned())
    }
}

/// Writes a test under the first of `names` that hides no other. `oj` stops at an output with no input, so that is last.
fn add_files(folder: &Path, names: impl Iterator<Item = [String; 2]>, input: &str, output: &str) -> Result<PathBuf> {
    let is_free =
        |path: &Path, text: &str| !path.exists() || std::fs::read(path).is_ok_and(|old| old == text.as_bytes());
    let mut paths = names.map(|names| names.map(|name| folder.join(name)));
    let [path, answer] = paths
        .find(|[path, answer]| is_free(path, input) && is_free(answer, output))
        .with_context(|| format!("{} has other files under every name for this test; remove one", folder.display()))?;
    store::write(&path, input)?;
    store::write(&answer, output)?;
    Ok(path)
}

/// Adds each call of a test to leetgo's file, unless they are there already. All that is there stays as it is.
fn add_calls(file: &Path, input: &str, output: &str) -> Result<()> {
    let arguments: Vec<&str> = input.lines().collect();
    let arity = (arguments.len() / output.lines().count().max(1)).max(1);
    let case =
        |(arguments, result): (&[&str], &str)| format!("\ninput:\n{}\noutput:\n{result}\n", arguments.join("\n"));
    let cases: String = arguments.chunks(arity).zip(output.lines()).map(case).collect();
    let mut bytes = store::read(file, store::MAX_TOML)?;
    if String::from_utf8_lossy(&bytes).contains(&cases) {
        return Ok(());
    }
    if !bytes.ends_with(b"\n") {
        bytes.push(b'\n');
    }
    bytes.extend(cases.bytes());
    store::write(file, bytes)
}
