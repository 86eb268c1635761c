//! The folder of finished builds, which runs share. A build never changes once it is there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::environment;
use super::language::user_folder;
use super::source::pattern;
use crate::store::{self, Temporary};
use crate::sys::{self, files};
use crate::text::sha256;
use crate::text::units::MB;

/// Past this size, the builds that were used longest ago are removed.
const MOST_BYTES: u64 = 512 * MB;

const KEY_LENGTH: usize = 32;

/// In each build: the [`Stamps`] of the files that its compiler read.
const READ: &str = ".read.json";

type Stamps = BTreeMap<PathBuf, String>;

/// A folder of built files, which stays for as long as this does.
pub struct Build {
    pub folder: PathBuf,
    _lock: Option<File>,
    _temporary: Option<Temporary>,
}

/// Something that changes when the file does.
pub fn stamp(path: &Path) -> String {
    format!("{:?}", fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok())
}

/// The build of `identity`, made by `make` if the cache has none that is up to date. It appears whole or not at all.
/// Where the cache cannot be written, the folder is a temporary one.
pub fn cached(identity: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<Build> {
    let cache = user_folder("XDG_CACHE_HOME", sys::cache_folder);
    let entry = cache.as_ref().map(|cache| entry_for(cache, &(environment() + identity)));
    if let Some(build) = entry.as_deref().and_then(hold) {
        return Ok(build);
    }
    let staging = cache.as_ref().and_then(|cache| Temporary::folder_in(cache).ok());
    let staging = staging.map_or_else(|| Temporary::folder_in(&std::env::temp_dir()), Ok)?;
    let staged = store::real(staging.path())?.join("build");
    make(&staged)?;
    store::write(&staged.join(READ), serde_json::to_vec(&files_read(&staged))?)?;
    // Another run may have put the same build there first.
    let held = entry.inspect(|entry| drop(files::rename(&staged, entry))).and_then(|entry| hold(&entry));
    let Some((build, cache)) = held.zip(cache) else {
        return Ok(Build { folder: staged, _lock: None, _temporary: Some(staging) });
    };
    evict(&cache, MOST_BYTES, staging.path());
    Ok(build)
}

/// What `work` gave when it was last run for `identity` by this build of gridsmith, or else what it gives now.
pub fn remembered<T: Serialize + DeserializeOwned>(identity: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    const RESULT: &str = "result.json";
    let identity = format!("{}{identity}", stamp(&std::env::current_exe()?));
    let entry = cached(&identity, |into| store::write(&into.join(RESULT), serde_json::to_vec(&work()?)?))?;
    let path = entry.folder.join(RESULT);
    let result = serde_json::from_slice(&store::read(&path, u64::MAX - 1)?);
    result.with_context(|| format!("the cache is damaged; remove {}", entry.folder.display()))
}

/// The compilers' variables, and what the folders that they name hold.
fn environment() -> String {
    let mut text = String::new();
    for (name, value) in environment::for_compilers() {
        text += &format!("{name}={value:?}");
        for folder in std::env::split_paths(&value).filter(|path| path.is_absolute()) {
            let files = WalkDir::new(folder).max_depth(1).sort_by_file_name().into_iter().flatten();
            text.extend(files.map(|file| stamp(file.path())));
        }
    }
    text
}

/// Where the build of `identity` is, or belongs. One that is out of date points on to the next by what has changed.
fn entry_for(cache: &Path, identity: &str) -> PathBuf {
    let key = sha256(identity);
    let entry = cache.join(&key[..KEY_LENGTH]);
    let listing = store::read(&entry.join(READ), store::MAX_DOCUMENT).unwrap_or_default();
    let then: Stamps = serde_json::from_slice(&listing).unwrap_or_default();
    let now: Stamps = then.keys().map(|path| (path.clone(), stamp(path))).collect();
    if now == then { entry } else { entry_for(cache, &format!("{key}{now:?}")) }
}

/// Marks a build as used now, and keeps other runs from removing it.
fn hold(entry: &Path) -> Option<Build> {
    let lock = files::open_to_touch(&entry.join(READ)).ok()?;
    let _ = (lock.lock_shared(), lock.set_modified(SystemTime::now()));
    Some(Build { folder: store::real(entry).ok()?, _lock: Some(lock), _temporary: None })
}

/// The files outside `build` that are named by the rules for make, such as `-MD` writes, that it holds.
fn files_read(build: &Path) -> Stamps {
    let (word, escape) = (pattern(r"(?:\\.|[^\s\\])+"), pattern(r"\\([ #:])|\$(\$)"));
    let paths = fs::read_dir(build).into_iter().flatten().flatten().map(|entry| entry.path());
    let rules = paths.filter(|path| path.extension().is_some_and(|extension| extension == "d"));
    let text: String = rules.filter_map(|path| fs::read_to_string(path).ok()).collect();
    let named = word.find_iter(&text).map(|found| PathBuf::from(&*escape.replace_all(found.as_str(), "$1$2")));
    named.filter(|path| path.is_absolute()).map(|path| (path.clone(), stamp(&path))).collect()
}

/// Moves builds that are not in use to `bin`, oldest first, until at most `most` bytes are left.
fn evict(cache: &Path, most: u64, bin: &Path) {
    let is_key = |name: &str| name.len() == KEY_LENGTH && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let entries = fs::read_dir(cache).into_iter().flatten().flatten();
    let mut builds: Vec<_> = entries.filter(|entry| is_key(&entry.file_name().to_string_lossy())).collect();
    let used = |build: &fs::DirEntry| fs::metadata(build.path().join(READ)).and_then(|file| file.modified()).ok();
    builds.sort_by_cached_key(|build| std::cmp::Reverse(used(build)));
    let mut total = 0;
    for build in builds {
        let files = WalkDir::new(build.path()).into_iter().flatten().filter_map(|file| file.metadata().ok());
        total += files.map(|file| file.len()).sum::<u64>();
        if total <= most {
            continue;
        }
        let lock = File::open(build.path().join(READ)).ok();
        if lock.as_ref().is_none_or(|lock| lock.try_lock().is_ok()) {
            // Windows moves no folder with an open file, which there keeps a build that is in use.
            let _held = lock.filter(|_| !cfg!(windows));
            let _ = fs::rename(build.path(), bin.join(build.file_name()));
        }
    }
}

/// Copies folders and plain files, and no links.
pub fn copy_files(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &copy).and_then(|_| files::sync(&copy)).context("cannot save the build")?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn eviction_spares_the_newest_those_in_use_and_other_folders() {
        let (cache, bin) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let builds = ["1", "2", "3", "4"].map(|digit| cache.path().join(digit.repeat(KEY_LENGTH)));
        let other = cache.path().join("notes");
        for folder in builds.iter().chain([&other]) {
            store::write(&folder.join(READ), vec![0; MB as usize]).unwrap();
        }
        let _in_use = hold(&builds[0]).unwrap();
        for (second, build) in (1..).zip(&builds) {
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            File::open(build.join(READ)).unwrap().set_modified(time).unwrap();
        }
        evict(cache.path(), 5 * MB / 2, bin.path());
        assert_eq!((builds.map(|build| build.exists()), other.exists()), ([true, false, true, true], true));
    }

    #[test]
    fn rules_for_make_are_read_with_their_escapes() {
        let build = tempfile::tempdir().unwrap();
        fs::write(build.path().join("main.d"), "main.o: main.cpp /a\\ b/c.h \\\n /d$$/e\\#.h\n").unwrap();
        assert_eq!(Vec::from_iter(files_read(build.path()).into_keys()), ["/a b/c.h", "/d$/e#.h"].map(PathBuf::from));
    }
}
