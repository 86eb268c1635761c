//! Reading files within limits, and writing them so that a fault leaves the old or the new whole.
//!
//! An error from the system stays in the chain as an [`io::Error`], so that a caller can act on its kind.

mod folder;
mod in_place;
mod staging;

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use folder::{Owned, StagedFolder};
pub use staging::{Temporary, abandon_all};

use crate::core::base::text;
use crate::core::base::text::units::{MB, show_limit};
use crate::host::sys::files;

/// The largest source file. Judges take a tenth of this at most, and a compiler can spend minutes on more.
pub const MAX_SOURCE: u64 = 4 * MB;

/// The largest problem file, plan or config. Samples and frozen tests are long; `text::stored` bounds the rest.
pub const MAX_TOML: u64 = 16 * MB;

/// The largest snapshot, manifest, record or statement.
pub const MAX_DOCUMENT: u64 = 48 * MB;

/// The largest input or output file: room for the largest grid, spaced and in UTF-16.
pub const MAX_DATA: u64 = 1024 * MB;

/// A shorter file is read as quickly at once.
const LEAST_STREAMED: u64 = MB / 2;

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The text of a file of up to `limit` bytes, in whatever encoding it was saved.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let text = text::decode(&read(path, limit)?).into_owned();
    text::ensure_text(&text).map_err(|mistake| mistake.in_file(path.display()))?;
    Ok(text)
}

/// The contents of `path`, which may be at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let attempt = || {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        read_from(file, length, limit)
    };
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

/// What became of a file that was offered to a streaming parser.
pub enum Streamed<T> {
    Parsed(T),
    Whole(Vec<u8>),
}

/// Like [`read`], but first offers a large file and its length to `parse`, which may decline it at any point.
pub fn stream<T>(
    path: &Path,
    limit: u64,
    parse: impl FnOnce(&mut dyn Read, usize) -> Option<T>,
) -> Result<Streamed<T>> {
    let attempt = || -> Result<Streamed<T>> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() && (LEAST_STREAMED..=limit).contains(&metadata.len()) {
            if let Some(parsed) = parse(&mut (&file).take(metadata.len()), metadata.len() as usize) {
                return Ok(Streamed::Parsed(parsed));
            }
            file.rewind()?;
        }
        read_from(file, metadata.len(), limit).map(Streamed::Whole)
    };
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

/// All that `source` holds, which is expected to be `length` bytes and may be at most `limit`.
pub fn read_from(source: impl Read, length: u64, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if length <= limit {
        bytes.try_reserve(length as usize + 1)?;
        source.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > limit {
        bail!("it is over the limit of {}; check that this is the right file", show_limit(limit));
    }
    Ok(bytes)
}

/// Replaces the file at `path` in one step, keeping its permissions and any link that leads to it.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let attempt = || -> Result<()> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
            return Ok(fs::write(path, bytes)?);
        }
        let target = real(path).unwrap_or_else(|_| path.to_owned());
        let staging = Temporary::folder_in(folder_of(&target))?;
        let staged = staging.path().join("file");
        let mut file = File::create(&staged)?;
        file.write_all(bytes.as_ref())?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        file.sync_all()?;
        drop(file);
        ensure_free(&target)?;
        Ok(files::rename(&staged, &target)?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses a file that cannot be replaced now.
fn ensure_free(path: &Path) -> Result<()> {
    ensure!(
        !files::is_held_open(path),
        "another program has {} open, so nothing was written; close it",
        path.display()
    );
    Ok(())
}

/// Removes `name` from `root` if it is an empty folder, and then the folders above it that are empty.
fn remove_empty_folders(root: &Path, name: &Path) {
    for folder in name.ancestors().filter(|folder| !folder.as_os_str().is_empty()) {
        let _ = fs::remove_dir(root.join(folder));
    }
}

/// `path` in full and without links, in the form that other programs take.
pub fn real(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// A relative `path` as it is stored on any system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
