//! From a program of a package, which may be a folder, to the one file that gridsmith builds or runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::contents::Format;
use super::open::Package;
use crate::core::base::text::units::MB;
use crate::core::base::text::{posix_word, sha256};
use crate::host::run::{Limits, Options, Solution};
use crate::host::store::{self, has_extension};
use crate::host::sys::files;

/// What a script that builds a program may use.
const BUILDING: Limits = Limits::new(Duration::from_secs(120), 4096 * MB, 1024 * MB);

/// The file that starts the program at `path`: itself, the main source of a folder, or the script that runs that.
pub fn entry_of(package: &Package, path: &Path, options: &Options) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    if path.join("build").is_file() || path.join("run").is_file() {
        return build_by_script(package, path, options);
    }
    let languages = options.config.languages()?;
    let mut sources = Vec::new();
    for entry in fs::read_dir(path)? {
        let source = entry?.path();
        let is_source = languages.by_extension(&source).is_some() || has_extension(&source, &["ctd"]);
        if is_source && !has_extension(&source, &["h", "hpp"]) {
            sources.push(source);
        }
    }
    let is_main = |source: &&PathBuf| {
        let stem = source.file_stem().unwrap_or_default();
        stem.eq_ignore_ascii_case("main") || stem == "__main__" || Some(stem) == path.file_name()
    };
    match (&sources[..], sources.iter().find(is_main)) {
        ([only], _) | (_, Some(only)) => Ok(only.clone()),
        _ => bail!("{} has no one main source; give it a `build` and a `run` script", package.show(path)),
    }
}

/// Builds a copy of the folder at `path`, so that the package stays as it is. Returns the script that runs it.
fn build_by_script(package: &Package, path: &Path, options: &Options) -> Result<PathBuf> {
    let copy = package.workspace.path().join(sha256(package.show(path)));
    let run = copy.join("run");
    if run.is_file() {
        return Ok(run);
    }
    for entry in WalkDir::new(path).follow_links(true) {
        let entry = entry?;
        let target = copy.join(entry.path().strip_prefix(path)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            fs::write(&target, store::read(entry.path(), store::MAX_DATA)?)?;
            files::make_executable(&target)?;
        }
    }
    if copy.join("build").is_file() {
        let line = format!("cd {} && ./build", posix_word(copy.to_string_lossy()));
        let shell = Solution::Command(format!("sh -c {}", posix_word(line))).build(BUILDING, options)?;
        let built = shell.run(b"").with_context(|| format!("cannot build {}", package.show(path)))?;
        if built.fault.is_some() {
            fs::remove_dir_all(&copy)?;
            bail!("the script that builds {} failed: {}", package.show(path), built.complaint());
        }
    }
    ensure!(run.is_file(), "{} has no `run` script; add one", package.show(path));
    Ok(run)
}

/// `options` for the submission at `path`. Kattis runs Python under PyPy, so that is used where it is installed.
pub fn options_for(package: &Package, path: &Path, options: &Options) -> Options {
    let is_python = has_extension(path, &["py", "py3"]);
    let wants_pypy = package.contents.format != Format::Polygon && which::which("pypy3").is_ok();
    let language = if wants_pypy { "pypy" } else { "python" };
    Options { language: is_python.then(|| language.to_owned()), ..options.clone() }
}
