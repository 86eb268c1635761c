//! The record that a finished build carries, which tells later whether the build can still be used.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::source::pattern;
use super::stamp::stamp;
use crate::core::base::text::sha256;
use crate::host::store;
use crate::host::sys::files;

/// The name of the record within a build.
pub const SEAL: &str = ".read.json";

#[derive(Serialize, Deserialize)]
pub struct Seal {
    /// The build's own files, by their paths within it.
    contents: BTreeMap<PathBuf, Content>,
    /// The folders in which the compiler may have looked for a header.
    searched: BTreeSet<PathBuf>,
    /// Each part of the path of each header that it read or asked about.
    names: BTreeSet<String>,
    headers: Headers,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Content {
    /// A precompiled header would take longer to hash than to use, so it has its stamp here.
    sha256: Option<String>,
    is_executable: bool,
}

/// The state of the files outside a build that decide what it holds.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Headers {
    /// The hash of each file that the compiler read.
    read: BTreeMap<PathBuf, Option<String>>,
    /// The files that it could have taken for one of those. A new one may shadow the one that it did take.
    namesakes: BTreeSet<PathBuf>,
}

impl Seal {
    /// The record of `build`, whose compiler was told to look in the `searched` folders.
    pub fn of(build: &Path, searched: &[PathBuf]) -> Self {
        let named = named_by_rules(build);
        let read = Vec::from_iter(named.iter().filter(|path| path.is_absolute()));
        let asked = Vec::from_iter(named.iter().flat_map(|path| asked_about(&build.join(path))));
        let parts = read.iter().copied().chain(&asked).flat_map(|path| path.iter());
        let names = parts.filter_map(OsStr::to_str).map(str::to_owned).collect();
        // A header's own folder is searched first for what it includes in quotes.
        let beside = read.iter().map(|path| store::folder_of(path).to_owned());
        let searched = beside.chain(searched.iter().cloned()).collect();
        let contents = files_within(build).map(|name| (name.clone(), Content::of(&build.join(name)))).collect();
        let mut seal = Self { contents, searched, names, headers: Headers::default() };
        seal.headers = seal.look_at(read.into_iter());
        seal
    }

    pub fn read(build: &Path) -> Option<Self> {
        serde_json::from_slice(&store::read(&build.join(SEAL), store::MAX_DOCUMENT).ok()?).ok()
    }

    pub fn write(&self, build: &Path) -> Result<()> {
        store::write(&build.join(SEAL), serde_json::to_vec(self)?)
    }

    /// What the headers are like today, if that is not what they were like.
    pub fn changed_headers(&self) -> Option<Headers> {
        let now = self.look_at(self.headers.read.keys());
        if now == self.headers { None } else { Some(now) }
    }

    /// Whether a header has been saved since `start`, so that the compiler may have read other text than was hashed.
    pub fn has_header_saved_since(&self, start: SystemTime) -> bool {
        let mut times = self.headers.read.keys().filter_map(|path| fs::metadata(path).ok()?.modified().ok());
        times.any(|time| (start..=SystemTime::now()).contains(&time))
    }

    /// Whether each file of `build` is as it was made.
    pub fn is_intact(&self, build: &Path) -> bool {
        self.contents.iter().all(|(name, content)| Content::of(&build.join(name)) == *content)
    }

    /// Removes what runs have added to `build`, such as Python's compiled modules, as nothing vouches for those.
    pub fn remove_strays(&self, build: &Path) {
        for name in files_within(build).filter(|name| !self.contents.contains_key(name)) {
            let _ = fs::remove_file(build.join(name));
        }
    }

    fn look_at<'a>(&self, read: impl Iterator<Item = &'a PathBuf>) -> Headers {
        let is_named = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || self.names.contains(name.strip_suffix(".gch").unwrap_or(&name))
        };
        let mut namesakes = BTreeSet::new();
        for folder in &self.searched {
            let found = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_named).flatten();
            namesakes.extend(found.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()));
        }
        Headers { read: read.map(|path| (path.clone(), hash_of(path))).collect(), namesakes }
    }
}

impl Content {
    fn of(path: &Path) -> Self {
        let is_precompiled = path.extension().is_some_and(|extension| extension == "gch");
        let sha256 = if is_precompiled { Some(stamp(path)) } else { hash_of(path) };
        Self { sha256, is_executable: files::is_marked_executable(path) }
    }
}

fn hash_of(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    store::read(path, store::MAX_DATA).ok().map(sha256)
}

/// The paths from `build` of all its files but the seal.
fn files_within(build: &Path) -> impl Iterator<Item = PathBuf> {
    let files = WalkDir::new(build).into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
    let names = files.filter_map(move |file| Some(file.path().strip_prefix(build).ok()?.to_owned()));
    names.filter(|name| name != Path::new(SEAL))
}

/// The files that are named by the rules for make, such as `-MD` writes, that `build` holds.
fn named_by_rules(build: &Path) -> BTreeSet<PathBuf> {
    let word = pattern(r"(?:\\.|[^\s\\])+");
    let escape = pattern(r"\\([ #:])|\$(\$)");
    let paths = fs::read_dir(build).into_iter().flatten().flatten().map(|entry| entry.path());
    let rules = paths.filter(|path| path.extension().is_some_and(|extension| extension == "d"));
    let text: String = rules.filter_map(|path| fs::read_to_string(path).ok()).collect();
    word.find_iter(&text).map(|found| PathBuf::from(&*escape.replace_all(found.as_str(), "$1$2"))).collect()
}

/// The headers whose presence the file at `path` tests. The compiler does not list those that were absent.
fn asked_about(path: &Path) -> Vec<PathBuf> {
    let text = fs::read(path).unwrap_or_default();
    let name_after = |start: usize| {
        let line = text[start..].split(|&byte| byte == b'\n').next()?;
        let name = line.split(|byte| b"<>\"".contains(byte)).nth(1)?;
        Some(PathBuf::from(str::from_utf8(name).ok()?))
    };
    memchr::memmem::find_iter(&text, b"__has_include").filter_map(name_after).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_for_make_are_read_with_their_escapes() {
        let build = tempfile::tempdir().unwrap();
        fs::write(build.path().join("main.d"), "main.o: main.cpp /a\\ b/c.h \\\n /d$$/e\\#.h\n").unwrap();
        let expected = ["/a b/c.h", "/d$/e#.h", "main.cpp", "main.o:"];
        assert_eq!(named_by_rules(build.path()), expected.map(PathBuf::from).into());
    }
}
