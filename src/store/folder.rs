//! Replacing the files that gridsmith wrote in a folder, all at once, and no others.
//!
//! The new folder is built beside the old one, given hard links to the user's own files, and exchanged
//! with it in one system call. The old one is then brought up to date out of sight and exchanged back, so it
//! keeps its owner, its permissions and any shell inside it. Where the folder cannot be exchanged (it holds the
//! working directory, is a mount point, or the file system cannot), files are renamed into it one by one.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::staging::{self, Temporary};
use super::{MAX_DATA, ensure_free, folder_of};
use crate::sys::files;
use crate::text::sha256;

/// The files that an earlier run wrote, by relative path, each with its SHA-256 where that is known.
pub type Owned = BTreeMap<PathBuf, Option<String>>;

pub struct StagedFolder {
    /// The folder as the user named it.
    shown: PathBuf,
    target: PathBuf,
    staging: Temporary,
    /// Whether the staging folder lies beside the target, so that the two can be exchanged.
    beside: bool,
    files: Vec<PathBuf>,
}

impl StagedFolder {
    pub fn new(folder: &Path) -> Result<Self> {
        let attempt = || -> Result<Self> {
            let target = super::real(folder).or_else(|_| std::path::absolute(folder))?;
            ensure!(target.is_dir() || !target.exists(), "it is a file; name a folder");
            staging::remove_abandoned(&target);
            let parent = folder_of(&target);
            let in_use = std::env::current_dir().is_ok_and(|here| here.starts_with(&target));
            let movable = !target.exists() || (!in_use && files::are_on_one_device(&target, parent));
            let (staging, beside) = match movable.then(|| Temporary::folder_in(parent)) {
                Some(Ok(staging)) => (staging, true),
                Some(Err(error)) if !target.exists() => return Err(error.into()),
                _ => (Temporary::folder_in(&target)?, false),
            };
            // Only a member of a group can give it files.
            let _ = files::inherit_group(&target, staging.path());
            fs::create_dir(staging.path().join("new"))?;
            Ok(Self { shown: folder.to_owned(), target, staging, beside, files: Vec::new() })
        };
        attempt().with_context(|| format!("cannot write to {}", folder.display()))
    }

    fn new_root(&self) -> PathBuf {
        self.staging.path().join("new")
    }

    /// Stages a file. Where files must be moved one by one, they go in the order of staging.
    pub fn add(&mut self, name: impl AsRef<Path>, bytes: &[u8], executable: bool) -> Result<()> {
        let name = name.as_ref();
        ensure!(
            name.components().all(|part| matches!(part, Component::Normal(_))),
            "{} would leave the folder",
            name.display()
        );
        let path = self.new_root().join(name);
        let attempt = || -> io::Result<()> {
            fs::DirBuilder::new().recursive(true).create(folder_of(&path))?;
            fs::write(&path, bytes)?;
            if executable {
                files::make_executable(&path)?;
            }
            Ok(())
        };
        attempt().with_context(|| format!("cannot write {}", self.shown.join(name).display()))?;
        self.files.push(name.to_owned());
        Ok(())
    }

    /// The same files, none of them executable, staged for another folder.
    pub fn copy_for(&self, folder: &Path) -> Result<Self> {
        let mut copy = Self::new(folder)?;
        for name in &self.files {
            copy.add(name, &fs::read(self.new_root().join(name))?, false)?;
        }
        Ok(copy)
    }

    /// Puts the staged files in place of those that `owned` lists for the folder as it is now.
    pub fn commit(self, owned: impl FnOnce(&Path) -> Result<Owned>) -> Result<()> {
        // Runs that write to one folder take turns. Without locks, each is still whole.
        let _turn = files::take_turn(folder_of(&self.target));
        let owned = owned(&self.shown)?;
        let (ours, theirs) = self.sort_existing(&owned)?;
        ours.iter().try_for_each(|name| ensure_free(&self.shown.join(name)))?;
        let shown = self.shown.clone();
        self.swap(&ours, &theirs).with_context(|| format!("cannot write to {}", shown.display()))
    }

    /// The files now in the folder: those that may be replaced, and the user's files and empty folders.
    fn sort_existing(&self, owned: &Owned) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        if !self.target.exists() {
            return Ok((ours, theirs));
        }
        let entries = WalkDir::new(&self.target).min_depth(1).into_iter();
        for entry in entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with(staging::PREFIX)) {
            let entry = entry.with_context(|| format!("cannot read {}", self.shown.display()))?;
            let name = entry.path().strip_prefix(&self.target)?.to_owned();
            let staged = self.new_root().join(&name);
            if entry.file_type().is_dir() && !staged.is_file() {
                if fs::read_dir(entry.path())?.next().is_none() {
                    theirs.push(name);
                }
                continue;
            }
            let hash = |path: &Path| super::read(path, MAX_DATA).map(sha256).ok();
            let is_ours = entry.file_type().is_file()
                && match owned.get(&name) {
                    Some(None) => true,
                    // One that equals its replacement was moved in by a run that was then killed.
                    Some(Some(written)) => {
                        hash(entry.path()).is_some_and(|now| now == *written || Some(now) == hash(&staged))
                    }
                    None => false,
                };
            if is_ours {
                ours.push(name);
            } else if staged.exists() {
                let why = if owned.contains_key(&name) {
                    "was changed after gridsmith wrote it"
                } else {
                    "was not written by gridsmith"
                };
                bail!(
                    "{} {why}, so nothing was written; move it away or choose another folder",
                    self.shown.join(name).display()
                );
            } else {
                theirs.push(name);
            }
        }
        Ok((ours, theirs))
    }

    fn swap(self, ours: &[PathBuf], theirs: &[PathBuf]) -> io::Result<()> {
        let new = self.new_root();
        for name in &self.files {
            files::sync(&new.join(name))?;
        }
        let whole = staging::uninterrupted();
        if !self.target.exists() {
            return files::rename(&new, &self.target);
        }
        if !files::is_writable(&self.target) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        if self.beside && self.link(theirs).and_then(|()| files::exchange(&new, &self.target)).is_ok() {
            // The old folder is now at `new`. If it cannot go back, the new one is whole and stays.
            let link_in = |name: &Path| {
                let _ = fs::remove_file(new.join(name));
                fs::hard_link(self.target.join(name), new.join(name))
            };
            let _ = self.update(&new, ours, link_in).and_then(|()| files::exchange(&new, &self.target));
            // A file that appeared meanwhile, in the folder that is now spare, must not be lost.
            for name in ours.iter().chain(theirs).chain(&self.files) {
                remove(&new, name);
            }
            if fs::remove_dir(&new).is_err() {
                drop(whole);
                let kept = self.staging.keep().join("new");
                return Err(io::Error::other(format!(
                    "files were added to it during the write, and are now in {}",
                    kept.display()
                )));
            }
            return Ok(());
        }
        self.update(&self.target, ours, |name| files::rename(&new.join(name), &self.target.join(name)))
    }

    /// Brings the old folder at `root` up to date, a file at a time. `put` puts one staged file in its place.
    fn update(&self, root: &Path, ours: &[PathBuf], put: impl Fn(&Path) -> io::Result<()>) -> io::Result<()> {
        for name in ours.iter().filter(|name| !self.files.contains(name)) {
            remove(root, name);
        }
        for name in &self.files {
            fs::create_dir_all(folder_of(&root.join(name)))?;
            put(name)?;
        }
        Ok(())
    }

    /// Gives the new folder the user's files, and the permissions of the old folders.
    fn link(&self, theirs: &[PathBuf]) -> io::Result<()> {
        let same_permissions = |name: &Path| {
            fs::set_permissions(self.new_root().join(name), fs::metadata(self.target.join(name))?.permissions())
        };
        for name in theirs {
            let (old, new) = (self.target.join(name), self.new_root().join(name));
            if old.symlink_metadata()?.is_dir() {
                fs::create_dir_all(new)?;
            } else {
                fs::create_dir_all(folder_of(&new))?;
                fs::hard_link(old, new)?;
            }
            for folder in name.ancestors().skip(1) {
                same_permissions(folder)?;
            }
        }
        same_permissions(Path::new(""))
    }
}

/// Removes the file or empty folder `name` from `root`, and the folders that this leaves empty.
fn remove(root: &Path, name: &Path) {
    let _ = fs::remove_file(root.join(name));
    for folder in name.ancestors().filter(|folder| !folder.as_os_str().is_empty()) {
        let _ = fs::remove_dir(root.join(folder));
    }
}
