//! A fix as a unified diff, to read and to apply. The user's source is never written.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use similar::TextDiff;

use crate::core::base::text::{encode_like, regex};
use crate::host::run::Compiled;
use crate::host::store;

/// How a unified diff starts.
const HEADER: &str = r"\A--- .*\n\+\+\+ .*\n@@ ";

/// The lines that a diff shows on each side of a change.
const CONTEXT: usize = 2;

pub fn unified(name: &str, before: &str, after: &str) -> String {
    TextDiff::from_lines(before, after).unified_diff().context_radius(CONTEXT).header(name, name).to_string()
}

/// Where `--patch` writes.
pub struct PatchFile(PathBuf);

impl PatchFile {
    /// Only an earlier diff is ever replaced, so a slip of the shell cannot cost a source.
    pub fn new(path: &Path) -> Result<Self> {
        let is_free = !path.is_file()
            || store::read(path, store::MAX_SOURCE)
                .is_ok_and(|old| old.is_empty() || regex(HEADER).is_match(&String::from_utf8_lossy(&old)));
        ensure!(
            is_free && !path.is_dir(),
            "--patch: {} exists and is not a diff, so it was left as it is; name another file",
            path.display()
        );
        Ok(Self(path.to_owned()))
    }

    /// Writes the diff to `fixed` from the source that was `compiled`, in the encoding and line ends of its file.
    pub fn write(&self, compiled: &Compiled, fixed: &str) -> Result<()> {
        let saved = store::read(&compiled.path, store::MAX_SOURCE)?;
        // Each byte goes through the diff as one character.
        let as_characters = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect::<String>();
        let [mut before, after] = [&compiled.text[..], fixed].map(|text| as_characters(&encode_like(&saved, text)));
        // A file with line ends of both sorts must be quoted as it is. One that was edited since must not lose the edit.
        let as_saved = as_characters(&saved);
        if as_saved.lines().eq(before.lines()) {
            before = as_saved;
        }
        let name = as_characters(store::with_slashes(&compiled.path).as_bytes());
        store::write(&self.0, Vec::from_iter(unified(&name, &before, &after).chars().map(|byte| byte as u8)))
    }
}
