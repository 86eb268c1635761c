//! The folder of finished builds, which runs share. A build never changes once it is there.
//!
//! A build is used only if all of these are as they were when it was made:
//!
//! - Its key. That covers the text of the source and of the modules beside it; each word of each command; the
//!   [`stamp`] of each program that a command starts and of each file that it names; the version that the compiler
//!   reports; the compilers' variables, and the libraries and classes in the folders that those name; and whether
//!   there is a sandbox.
//! - The content of each header that the compiler read. No file may have appeared that could shadow one of them, or
//!   that `__has_include` asked about. The [`Seal`] records this, as only a build can tell which headers count.
//! - The content of each of its own files, which the seal also records, or the stamp of a precompiled header. A
//!   damaged build is made again.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::environment;
use super::seal::{SEAL, Seal};
use super::stamp::stamp;
use super::user_folder::user_folder;
use crate::core::base::text::sha256;
use crate::core::base::text::units::MB;
use crate::host::store::{self, Temporary};
use crate::host::sys::{self, files};

/// Past this size, the builds that were used longest ago are removed.
const MOST_BYTES: u64 = 1024 * MB;

/// No more occasions than this are counted in one period. The count then starts again.
const MOST_OCCASIONS: usize = 12;
const SECONDS_OF_A_PERIOD: u64 = 30 * 24 * 3600;

const KEY_LENGTH: usize = 32;

/// Part of every key, so that versions whose seals differ never share a build.
const LAYOUT: u32 = 2;

/// A folder of built files, which stays for as long as this does.
pub struct Build {
    pub folder: PathBuf,
    _lock: Option<File>,
    _temporary: Option<Temporary>,
}

/// The build of `identity`, made by `make` if the cache has none that is sound. It appears whole or not at all.
/// Its compiler looks for headers in the `searched` folders. Where it cannot be kept, the folder is a temporary one.
pub fn cached(identity: &str, searched: &[PathBuf], make: impl FnOnce(&Path) -> Result<()>) -> Result<Build> {
    let cache = user_folder("XDG_CACHE_HOME", sys::cache_folder);
    let entry = cache.as_ref().map(|cache| entry_of(cache, identity));
    if let Some(build) = entry.as_deref().and_then(hold_if_intact) {
        return Ok(build);
    }
    let staging = match cache.as_deref().map(Temporary::folder_in) {
        Some(Ok(staging)) => staging,
        _ => Temporary::folder_in(&std::env::temp_dir())?,
    };
    let staged = store::real(staging.path())?.join("build");
    let started = SystemTime::now();
    make(&staged)?;
    let seal = Seal::of(&staged, searched);
    let can_be_kept = !seal.has_header_saved_since(started) && seal.write(&staged).is_ok();
    if can_be_kept
        && let Some((cache, entry)) = cache.zip(entry)
        && let Some(build) = install(&staged, &entry, staging.path())
    {
        evict(&cache, MOST_BYTES, staging.path());
        return Ok(build);
    }
    Ok(Build { folder: staged, _lock: None, _temporary: Some(staging) })
}

/// The build of `identity`, if the cache has one that is sound.
pub fn find(identity: &str) -> Option<Build> {
    hold_if_intact(&entry_of(&user_folder("XDG_CACHE_HOME", sys::cache_folder)?, identity))
}

/// Which time this is, counted from 1, that `identity` is asked about lately. Each leaves an empty build behind.
pub fn count_occasion(identity: &str) -> Option<usize> {
    let period = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs() / SECONDS_OF_A_PERIOD;
    let marker = |number: usize| format!("{identity} occasion {number} of period {period}");
    let number = (1..=MOST_OCCASIONS).find(|&number| find(&marker(number)).is_none())?;
    cached(&marker(number), &[], |into| Ok(fs::create_dir(into)?)).ok()?;
    Some(number)
}

/// Moves `staged` to `entry`, unless another run has put the same build there first. A damaged one goes to `bin`.
fn install(staged: &Path, entry: &Path, bin: &Path) -> Option<Build> {
    if files::rename(staged, entry).is_ok() {
        return hold(entry);
    }
    // Otherwise two runs that repair one build could each remove the other's.
    let _turn = files::take_turn(store::folder_of(entry));
    if let Some(build) = hold_if_intact(entry) {
        // The other run may have read other headers.
        let has_same_headers = Seal::read(entry)?.changed_headers().is_none();
        return if has_same_headers { Some(build) } else { None };
    }
    fs::rename(entry, bin.join("damaged")).ok()?;
    files::rename(staged, entry).ok()?;
    hold(entry)
}

/// What `work` gave when it was last run for `identity` by this build of gridsmith, or else what it gives now.
pub fn remembered<T: Serialize + DeserializeOwned>(identity: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    const RESULT: &str = "result.json";
    let identity = format!("{}{identity}", stamp(&std::env::current_exe()?));
    let entry = cached(&identity, &[], |into| store::write(&into.join(RESULT), serde_json::to_vec(&work()?)?))?;
    let path = entry.folder.join(RESULT);
    let result = serde_json::from_slice(&store::read(&path, u64::MAX - 1)?);
    result.with_context(|| format!("cannot read {}", path.display()))
}

fn entry_of(cache: &Path, identity: &str) -> PathBuf {
    entry_for(cache, &format!("{LAYOUT}{}{identity}", environment::identity()))
}

/// Where the build of `identity` is, or belongs. One that is out of date points on to the next by what has changed.
fn entry_for(cache: &Path, identity: &str) -> PathBuf {
    let key = sha256(identity);
    let entry = cache.join(&key[..KEY_LENGTH]);
    match Seal::read(&entry).and_then(|seal| seal.changed_headers()) {
        Some(headers) => entry_for(cache, &format!("{key}{headers:?}")),
        None => entry,
    }
}

fn hold_if_intact(entry: &Path) -> Option<Build> {
    let build = hold(entry)?;
    let seal = Seal::read(entry).filter(|seal| seal.is_intact(entry))?;
    seal.remove_strays(entry);
    Some(build)
}

/// Marks a build as used now, and keeps other runs from removing it.
fn hold(entry: &Path) -> Option<Build> {
    let lock = files::open_to_touch(&entry.join(SEAL)).ok()?;
    let _ = lock.lock_shared();
    let _ = lock.set_modified(SystemTime::now());
    Some(Build { folder: store::real(entry).ok()?, _lock: Some(lock), _temporary: None })
}

/// Moves builds that are not in use to `bin`, oldest first, until at most `most` bytes are left.
fn evict(cache: &Path, most: u64, bin: &Path) {
    let is_key = |name: &str| name.len() == KEY_LENGTH && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let entries = fs::read_dir(cache).into_iter().flatten().flatten();
    let mut builds: Vec<_> = entries.filter(|entry| is_key(&entry.file_name().to_string_lossy())).collect();
    let used = |build: &fs::DirEntry| fs::metadata(build.path().join(SEAL)).and_then(|file| file.modified()).ok();
    builds.sort_by_cached_key(|build| std::cmp::Reverse(used(build)));
    let mut total = 0;
    for build in builds {
        let files = WalkDir::new(build.path()).into_iter().flatten().filter_map(|file| file.metadata().ok());
        total += files.map(|file| file.len()).sum::<u64>();
        if total <= most {
            continue;
        }
        let lock = File::open(build.path().join(SEAL)).ok();
        if lock.as_ref().is_none_or(|lock| lock.try_lock().is_ok()) {
            // Windows moves no folder with an open file, which there keeps a build that is in use.
            if cfg!(windows) {
                drop(lock);
            }
            let _ = fs::rename(build.path(), bin.join(build.file_name()));
        }
    }
}

/// Copies folders and plain files, and no links.
pub fn copy_files(from: &Path, to: &Path) -> Result<()> {
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(from).into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), copy).context("cannot save the build")?;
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
            store::write(&folder.join(SEAL), vec![0; MB as usize]).unwrap();
        }
        let _in_use = hold(&builds[0]).unwrap();
        for (second, build) in (1..).zip(&builds) {
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            File::open(build.join(SEAL)).unwrap().set_modified(time).unwrap();
        }
        evict(cache.path(), 5 * MB / 2, bin.path());
        assert_eq!((builds.map(|build| build.exists()), other.exists()), ([true, false, true, true], true));
    }
}
