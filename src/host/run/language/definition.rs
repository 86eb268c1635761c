//! One language: its commands, and what can be asked of its installation.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;

use super::stretch::{JudgeStretch, Stretch};
use crate::core::base::text::excerpt;
use crate::host::instrument::Grammar;
use crate::host::run::words::fill;

#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub(super) looks_like: Option<Regex>,
    /// The name that the copy of the source gets.
    pub source: String,
    /// A command that prints what `{tool}` stands for. Its program may be several to try, as in `py|python`.
    pub locate: Vec<String>,
    /// Finds the names of the modules that a source takes from beside it.
    pub imports: Option<Regex>,
    /// A command that succeeds if the language has the module whose name is added to it.
    pub(super) has_module: Vec<String>,
    /// What `{standard}` stands for, in the order to try them.
    pub standards: Vec<u8>,
    pub compile: Vec<String>,
    /// The arguments with which the program of `compile` tells its version.
    pub version: Vec<String>,
    /// Added to `compile` where its program is Clang.
    pub clang_flags: Vec<String>,
    pub link: Vec<String>,
    pub sanitize: Vec<String>,
    /// Added after those, where the build will run only on a few small inputs.
    pub hurry: Vec<String>,
    /// What its sources are parsed as, to make mutants of them.
    pub grammar: Option<Grammar>,
    /// Added to `compile` for mutants, so that one that strays outside an array always ends the same way.
    pub checks: Vec<String>,
    pub run: Vec<String>,
    /// These two build and start a warm server.
    pub warm_compile: Vec<String>,
    pub warm_run: Vec<String>,
    /// Builds `warm`, a quicker server for mutants, which need not be laid out in memory as a cold run is.
    pub mutants_warm_compile: Vec<String>,
    /// Put after the first word of `warm_run` for mutants.
    pub mutants_warm_flags: Vec<String>,
    /// How many cases one warm server runs. They share what a start draws at random, such as addresses.
    pub warm_cases: Option<usize>,
    /// Whether its commands size the stack, so that the shell's limit does not bind it.
    pub sets_stack: bool,
    /// The language to try when this one does not compile.
    pub(super) fallback: Option<String>,
    /// The language that some judges run the same source as, to try when this one is too slow.
    pub other_runtime: Option<String>,
    /// What it is allowed where the problem's judge is not known.
    pub stretch: Stretch,
    /// What it is allowed by each known judge, in the order in which they may claim a problem.
    pub on_judges: Vec<JudgeStretch>,
}

impl Language {
    /// Whether the name of its source, its `compile` or its `run` holds this placeholder.
    pub fn mentions(&self, key: &str) -> bool {
        [&self.source].into_iter().chain(&self.compile).chain(&self.run).any(|word| word.contains(key))
    }

    /// The standards to try in turn: the `chosen` one, or its own. A language without standards is tried once.
    pub fn standards_to_try(&self, chosen: Option<u8>) -> Vec<Option<u8>> {
        if !self.mentions("{standard}") {
            return vec![None];
        }
        match chosen {
            Some(_) => vec![chosen],
            None => self.standards.iter().copied().map(Some).collect(),
        }
    }

    /// The error for a `tool` that is not installed.
    pub fn lacks(&self, tool: &str) -> String {
        format!(
            "{} needs `{tool}`, which is not on the PATH; install it, or name another in the config file",
            self.name
        )
    }

    /// What `locate` prints, when run by its own program or by `other`. It never sees the solution.
    pub fn locate(&self, other: Option<&Path>) -> Result<String> {
        let Some((tools, arguments)) = self.locate.split_first() else { return Ok(String::new()) };
        let candidates = match other {
            Some(path) => vec![path],
            None => tools.split('|').map(Path::new).collect(),
        };
        // The first that works is taken. If none does, the last that started is reported.
        let mut found = None;
        for tool in candidates {
            let Ok(path) = which::which(tool) else { continue };
            let Ok(output) = Command::new(path).args(arguments).stdin(Stdio::null()).output() else { continue };
            let works = output.status.success();
            found = Some((tool.display(), output));
            if works {
                break;
            }
        }
        let (tool, output) = found.with_context(|| self.lacks(&tools.replace('|', "` or `")))?;
        ensure!(
            output.status.success(),
            "`{tool}` does not work: {}",
            excerpt(&String::from_utf8_lossy(&output.stderr), 3, 200)
        );
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Whether the installation at `tool` has a module of this name. None is loaded.
    pub fn has_module(&self, tool: &str, name: &str) -> bool {
        let words = fill(&self.has_module, &[("{tool}", tool.to_owned())]);
        let Some((program, arguments)) = words.split_first() else { return false };
        Command::new(program)
            .args(arguments)
            .arg(name)
            .stdin(Stdio::null())
            .output()
            .is_ok_and(|ran| ran.status.success())
    }

    pub(super) fn resembles(&self, text: &str) -> bool {
        self.looks_like.as_ref().is_some_and(|pattern| pattern.is_match(text))
    }
}
