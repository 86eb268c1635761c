//! Putting new tests into a package. Nothing that is there is changed, but for the list of tests in a Polygon one.
//!
//! Every file is first written whole outside the package's data, so a full disk stops the work before any is moved in.
//! A test's input is moved last, and until then a judge does not see the test.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::contents::{Body, Format, MARK, NewFile, NewTest};
use super::open::Package;
use super::{archive, kattis, polygon};
use crate::host::store::{self, Temporary, has_extension};
use crate::host::sys::files;

/// Adds `tests` to `package`, or only names them if this `is_dry`. Returns their names.
pub fn add(package: &Package, tests: &[NewTest], is_dry: bool) -> Result<Vec<String>> {
    if tests.is_empty() {
        return Ok(Vec::new());
    }
    let contents = &package.contents;
    let named = match contents.format {
        Format::Polygon => polygon::new_files(&package.root, contents, tests)?,
        Format::KattisLegacy | Format::Kattis2025 => kattis::new_files(contents, tests),
    };
    let files: Vec<&NewFile> = named.iter().flat_map(|(_, files)| files).collect();
    let written = match &package.prefix_in_zip {
        _ if is_dry => Ok(()),
        Some(prefix) => archive::extend(&package.path, prefix, &files),
        None => put_in(&package.root, &files),
    };
    written.with_context(|| format!("cannot add the tests to {}", package.path.display()))?;
    Ok(named.into_iter().map(|(name, _)| name).collect())
}

fn put_in(root: &Path, new: &[&NewFile]) -> Result<()> {
    let _turn = files::take_turn(root);
    remove_strays(root);
    for file in new.iter().filter(|file| !matches!(file.body, Body::Replacement(_))) {
        let is_free = root.join(&file.path).symlink_metadata().is_err();
        ensure!(is_free, "{} is there already, and belongs to no test; remove it", file.path);
    }

    // What a kill leaves of this folder is best outside the package.
    let parent = store::folder_of(root);
    let beside = if files::are_on_one_mount(parent, root) { Temporary::folder_in(parent).ok() } else { None };
    let staging = beside.map_or_else(|| Temporary::folder_in(root), Ok)?;
    for file in new {
        stage(root, staging.path(), file)?;
    }

    for (moved, file) in new.iter().enumerate() {
        let target = root.join(&file.path);
        let folder = fs::create_dir_all(store::folder_of(&target));
        if let Err(error) = folder.and_then(|()| files::rename(&staging.path().join(&file.path), &target)) {
            for earlier in new[..moved].iter().rev() {
                let _ = fs::remove_file(root.join(&earlier.path));
            }
            return Err(error.into());
        }
    }
    Ok(())
}

/// Writes `file` under `staging`, at the path that it is to have under `root`.
fn stage(root: &Path, staging: &Path, file: &NewFile) -> Result<()> {
    let path = staging.join(&file.path);
    fs::create_dir_all(store::folder_of(&path))?;
    match &file.body {
        Body::Link(target) => files::link(Path::new(target), &path)?,
        Body::Text(text) | Body::Replacement(text) => {
            let mut staged = File::create(&path)?;
            staged.write_all(text.as_bytes())?;
            if let Ok(old) = root.join(&file.path).metadata() {
                staged.set_permissions(old.permissions())?;
            }
            staged.sync_all()?;
        }
    }
    Ok(())
}

/// Removes the answer and the description of a test of ours whose input a killed run never moved in.
fn remove_strays(root: &Path) {
    for entry in WalkDir::new(root.join("data")).into_iter().flatten() {
        let path = entry.path();
        let is_ours = entry.file_name().to_string_lossy().contains(MARK);
        let has_input = path.with_extension("in").symlink_metadata().is_ok();
        if is_ours && !has_input && has_extension(path, &["ans", "desc", "yaml"]) {
            let _ = fs::remove_file(path);
        }
    }
}

/// What to add to the script that generates the package's data, so that it keeps the `tests` of these `names`.
pub fn script_advice(package: &Package, tests: &[NewTest], names: &[String]) -> Option<String> {
    let script = package.contents.script.as_ref().filter(|_| !tests.is_empty())?;
    let is_yaml = has_extension(script, &["yaml"]);
    let folder = if is_yaml { "generators/manual" } else { "manual_tests" };
    let mut advice = format!(
        "{} generates this package's data, and its next run would remove the new tests. To keep them, copy their inputs \
         to {folder}/, and add these lines to it:\n",
        store::with_slashes(script)
    );
    let mut last_group = None;
    for (test, name) in tests.iter().zip(names) {
        if last_group.replace(test.group) != Some(test.group) {
            advice += &format!("  # in the group {}\n", package.contents.groups[test.group].name);
        }
        let file = name.rsplit('/').next().unwrap_or(name);
        advice += &match is_yaml {
            true => format!("  {}: {{copy: manual/{file}}}\n", test.stem),
            false => format!("  tc_manual ../manual_tests/{file}.in\n"),
        };
    }
    Some(advice)
}
