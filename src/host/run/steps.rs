//! The commands that make one build, and running them unless the cache has it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::cache::{Build, cached, copy_files};
use super::deadline::Deadline;
use super::launcher::Start;
use super::source::pattern;
use super::stamp::stamp;
use super::worker::{Call, Finished, Worker};
use super::{Ceiling, Limits, Sandbox, environment};
use crate::core::base::progress::Progress;
use crate::core::base::text::excerpt;
use crate::core::base::text::units::MB;
use crate::host::sys::Resource;

const COMPILER_LIMITS: Limits = Limits::new(Duration::from_secs(120), 4096 * MB, 1024 * MB);

/// The error of a source that does not compile, with the compiler's words.
#[derive(Debug, thiserror::Error)]
#[error("{name} does not compile:\n{message}")]
pub struct CompileError {
    pub name: String,
    pub message: String,
    /// The lines of the source that the compiler calls errors.
    pub lines: Vec<usize>,
}

impl CompileError {
    pub(super) fn is_about_standard(&self) -> bool {
        let is_refused = ["unrecognized command", "invalid value"].iter().any(|words| self.message.contains(words));
        is_refused && self.message.contains("-std=")
    }
}

#[derive(Clone)]
pub struct Steps {
    /// The source as the user names it, and the name of its copy.
    pub name: String,
    pub copy: PathBuf,
    /// The text of each file that the build starts with.
    pub files: BTreeMap<PathBuf, String>,
    pub commands: Vec<Vec<String>>,
    /// All else that decides the result.
    pub identity: String,
    pub sandbox: Option<Sandbox>,
    pub visible: Vec<PathBuf>,
    pub progress: Progress,
    /// A command is cut short at this.
    pub deadline: Deadline,
}

/// Another build, which makes the first command of some steps quicker and does not change what it gives.
pub struct Aid {
    pub build: Build,
    /// What that command is given to use it.
    pub flags: Vec<String>,
}

impl Steps {
    pub fn build(&self) -> Result<Build> {
        self.build_with(|| None)
    }

    /// The same build. If the cache lacks it, it is made with the `aid`, if there is one.
    pub fn build_with(&self, aid: impl FnOnce() -> Option<Aid>) -> Result<Build> {
        let folders = self.named_paths().filter(|path| !path.is_file()).chain(environment::header_folders());
        cached(&self.full_identity(), &Vec::from_iter(folders), |into| {
            let Some(aid) = aid() else { return self.make(into) };
            let mut aided = self.clone();
            aided.commands[0].extend(aid.flags);
            aided.visible.push(aid.build.folder.clone());
            match aided.make(into) {
                // Only an error on a line of the source is surely no fault of the aid's.
                Err(error) if error.downcast_ref().is_none_or(|error: &CompileError| error.lines.is_empty()) => {
                    self.make(into)
                }
                result => result,
            }
        })
    }

    /// All that the cache knows the build by.
    pub fn full_identity(&self) -> String {
        let stamps = Vec::from_iter(self.named_paths().filter(|path| path.is_file()).map(|file| stamp(&file)));
        format!("{:?}", (&self.identity, &self.files, &self.commands, stamps, self.sandbox.is_some()))
    }

    fn make(&self, into: &Path) -> Result<()> {
        let mut worker = Worker::new(self.sandbox.as_ref(), &self.visible, &self.progress)?;
        for (name, text) in &self.files {
            worker.scratch.put(name, text.as_bytes())?;
        }
        for command in &self.commands {
            let finished =
                worker.run(command, Start::Cold, &Call::default(), self.deadline.shorten(COMPILER_LIMITS)?)?;
            self.deadline.check()?;
            self.check(&finished)?;
        }
        copy_files(&worker.scratch.work, into)
    }

    /// The full paths that its commands name, alone or joined to a flag.
    fn named_paths(&self) -> impl Iterator<Item = PathBuf> {
        let flag = pattern(r"^(-I|-iquote|-isystem|-idirafter|@)");
        let words = self.commands.iter().flatten();
        words.map(move |word| PathBuf::from(&*flag.replace(word, ""))).filter(|path| path.is_absolute())
    }

    /// The error of a command that failed. It is a [`CompileError`] only if the source is to blame.
    fn check(&self, finished: &Finished) -> Result<()> {
        if finished.report.status.is_success() {
            return Ok(());
        }
        let name = self.name.clone();
        let copy = self.copy.to_string_lossy();
        let said = [String::from_utf8_lossy(&finished.stdout).as_ref(), &finished.stderr].concat();
        ensure!(!said.contains("No space left on device"), "cannot compile {name}: the disk is full");
        let names_a_line = [format!("{copy}:"), format!("{copy}\", line")].iter().any(|place| said.contains(place));
        let mut ceilings = Ceiling::below(&Limits { memory: 0, ..COMPILER_LIMITS });
        ceilings.retain(|ceiling| match ceiling.resource {
            Resource::FileSize => finished.flooded,
            _ => !names_a_line || said.contains("internal compiler error"),
        });
        let message = if said.is_empty() {
            "the compiler ran out of time or memory".to_owned()
        } else {
            excerpt(&said.replace(&*copy, &name), 30, 200)
        };
        ensure!(ceilings.is_empty(), "cannot compile {name}{}\n{message}", Ceiling::caveat(&ceilings));
        let error = pattern(&format!(r"(?m)^{}:(\d+):(\d+:)? error", regex_lite::escape(&copy)));
        let lines = error.captures_iter(&said).filter_map(|found| found[1].parse().ok()).collect();
        bail!(CompileError { name, message, lines })
    }
}
