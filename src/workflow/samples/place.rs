//! Where a tool has left its samples, and in which layout.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::cph;
use super::naming::Named;
use crate::core::base::text::some_of;
use crate::host::store::{self, has_extension};

/// The file in which leetgo keeps a problem's examples.
const LEETGO_FILE: &str = "testcases.txt";

/// The folders beside a source in which `oj` and its like keep the samples.
const USUAL_FOLDERS: [&str; 4] = ["test", "tests", "samples", "testcases"];

pub enum Place {
    /// A folder of `.in` files, at any depth.
    Folder(PathBuf),
    /// A folder with these samples.
    Named(PathBuf, Vec<Named>),
    /// CPH's file, or a message of Competitive Companion.
    Json(PathBuf),
    Zip(PathBuf),
    Leetgo(PathBuf),
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The names of what is in `folder`, in order. One that cannot be read has nothing.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let names: BTreeSet<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.into_iter().collect()
}

impl Place {
    /// The place that `path` names, unless that is a single sample or a statement. Where a folder has the samples of
    /// several sources, those of `source` are meant.
    pub fn at(path: &Path, source: Option<&Path>) -> Result<Option<Self>> {
        let file = path.to_owned();
        Ok(if path.is_dir() {
            Some(Self::directly_in(path, source)?.unwrap_or(Self::Folder(file)))
        } else if has_extension(path, &cph::EXTENSIONS) {
            Some(Self::Json(file))
        } else if has_extension(path, &["zip"]) {
            Some(Self::Zip(file))
        } else {
            (file_name(path) == LEETGO_FILE).then_some(Self::Leetgo(file))
        })
    }

    /// The samples that a tool has left beside `source`.
    pub fn beside(source: &Path) -> Option<Self> {
        let folder = store::folder_of(source);
        let within = |name: &str| if folder == Path::new(".") { PathBuf::from(name) } else { folder.join(name) };
        let own = Self::of_source(folder, &names_in(folder), source);
        let shared = |folder: &Path| Self::shared(folder, &names_in(folder));
        let in_a_usual_folder = || {
            let of_source = |folder: &Path| Self::of_source(folder, &names_in(folder), source);
            USUAL_FOLDERS.into_iter().map(within).find_map(|folder| of_source(&folder).or_else(|| shared(&folder)))
        };
        own.or_else(in_a_usual_folder).or_else(|| shared(folder))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Folder(path) | Self::Named(path, _) | Self::Json(path) | Self::Zip(path) | Self::Leetgo(path) => path,
        }
    }

    fn directly_in(folder: &Path, source: Option<&Path>) -> Result<Option<Self>> {
        let names = names_in(folder);
        let own = source.and_then(|source| Self::of_source(folder, &names, source));
        match (Self::shared(folder, &names), own) {
            (Some(tests @ Self::Folder(_)), _) | (_, Some(tests)) | (Some(tests), None) => return Ok(Some(tests)),
            (None, None) => {}
        }
        let named = Named::all_in(&names);
        let files = Self::files_of_cph(folder);
        let stems = BTreeSet::from_iter(named.iter().map(|named| named.stem.clone()));
        let owners: Vec<String> =
            stems.into_iter().chain(files.iter().map(|file| cph::source_of(&file_name(file)))).collect();
        match (&owners[..], files.into_iter().next()) {
            ([], _) => Ok(None),
            ([_], Some(file)) => Ok(Some(Self::Json(file))),
            ([_], None) => Ok(Some(Self::Named(folder.to_owned(), named))),
            _ => bail!(
                "{} has the samples of several sources ({}); name the files of one",
                folder.display(),
                some_of(&owners.iter().map(String::as_str).collect::<Vec<_>>())
            ),
        }
    }

    /// The samples among the files with these `names` in `folder` that are named after `source`.
    fn of_source(folder: &Path, names: &[String], source: &Path) -> Option<Self> {
        let is_its_own = |file: &PathBuf| cph::source_of(&file_name(file)) == file_name(source);
        // A source that has been moved gets a second file, and the newer is in use.
        let files = Self::files_of_cph(folder).into_iter().filter(is_its_own);
        if let Some(file) = files.max_by_key(|file| file.metadata().and_then(|found| found.modified()).ok()) {
            return Some(Self::Json(file));
        }
        let mut named = Named::all_in(names);
        named.retain(|named| source.file_stem().is_some_and(|stem| *stem == *named.stem));
        (!named.is_empty()).then(|| Self::Named(folder.to_owned(), named))
    }

    /// The samples among those files that are named after no source.
    fn shared(folder: &Path, names: &[String]) -> Option<Self> {
        if names.iter().any(|name| has_extension(Path::new(name), &["in"])) {
            return Some(Self::Folder(folder.to_owned()));
        }
        let mut named = Named::all_in(names);
        named.retain(|named| named.stem.is_empty());
        if !named.is_empty() {
            return Some(Self::Named(folder.to_owned(), named));
        }
        names.iter().any(|name| name == LEETGO_FILE).then(|| Self::Leetgo(folder.join(LEETGO_FILE)))
    }

    /// CPH's files in `folder` and in the hidden folder within it.
    fn files_of_cph(folder: &Path) -> Vec<PathBuf> {
        let folders = [folder.to_owned(), folder.join(cph::FOLDER)];
        let files = folders.iter().flat_map(|folder| names_in(folder).into_iter().map(|name| folder.join(name)));
        files.filter(|file| has_extension(file, &cph::EXTENSIONS[..1])).collect()
    }
}
