//! Finding a package in a folder or a zip, and reading it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::contents::Contents;
use super::{archive, kattis, polygon};
use crate::core::base::text::plain_stem;
use crate::host::store::{self, Temporary, has_extension};

const METADATA: [&str; 2] = [kattis::METADATA, polygon::METADATA];
const ARCHIVES: [&str; 2] = ["zip", "kpp"];

pub struct Package {
    /// The folder or the zip, as the user names it.
    pub path: PathBuf,
    /// The folder that has its files, in full.
    pub root: PathBuf,
    /// For a zip, what the name of each of its files starts with.
    pub(super) prefix_in_zip: Option<String>,
    /// Where a zip is unpacked, and the programs that have scripts are built.
    pub(super) workspace: Temporary,
    pub contents: Contents,
}

/// Whether `path` is a package, and not just a folder or a zip of tests.
pub fn is_package(path: &Path) -> bool {
    if has_extension(path, &ARCHIVES) && path.is_file() {
        return archive::prefix_of(path, &METADATA).is_some();
    }
    METADATA.iter().any(|file| path.join(file).is_file())
}

impl Package {
    pub fn open(path: &Path) -> Result<Self> {
        if !is_package(path) {
            bail!("{} is no package; name a folder or a zip that has {}", path.display(), METADATA.join(" or "));
        }
        let workspace = Temporary::folder_in(&std::env::temp_dir()).context("cannot make a temporary folder")?;
        let prefix_in_zip = if path.is_file() { archive::prefix_of(path, &METADATA) } else { None };
        let root = match &prefix_in_zip {
            Some(prefix) => {
                let unpacked = workspace.path().join("package");
                archive::unpack(path, &unpacked)?;
                store::real(unpacked.join(prefix))?
            }
            None => store::real(path)?,
        };
        let is_kattis = root.join(kattis::METADATA).is_file();
        let contents = if is_kattis { kattis::read(&root) } else { polygon::read(&root) };
        let contents = contents.with_context(|| format!("the package {}", path.display()))?;
        Ok(Self { path: path.to_owned(), root, prefix_in_zip, workspace, contents })
    }

    /// The short name of its problem.
    pub fn name(&self) -> String {
        let named = if self.prefix_in_zip.is_some() { &self.path } else { &self.root };
        plain_stem(named)
    }

    /// The path of one of its files, as the user knows it.
    pub fn show(&self, path: &Path) -> String {
        store::with_slashes(path.strip_prefix(&self.root).unwrap_or(path))
    }
}
