//! What a language's compiler says that it is, and what Clang needs in order to build what a judge's GCC does.

use std::process::{Command, Stdio};

use super::language::Language;
use super::words::program_name;

/// The header that Clang's library lacks, by its place in the folder that `clang_flags` names.
pub const STAND_IN_HEADER: (&str, &str) = ("gridsmith-include/bits/stdc++.h", include_str!("stdc++.h"));

#[derive(Default)]
pub struct Compiler {
    /// The program on the PATH may be a wrapper, which stays the same when the compiler behind it changes.
    pub version: String,
    pub family: Family,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Family {
    /// On macOS, `gcc` and `g++` are Clang too.
    Clang,
    Gcc,
    #[default]
    Other,
}

impl Compiler {
    /// The program of the language's `compile`. It never sees the solution. One that is missing is reported later.
    pub fn of(language: &Language) -> Self {
        let Some(program) = language.compile.first() else { return Self::default() };
        let mut version = String::new();
        if !language.version.is_empty()
            && let Ok(path) = which::which(program)
            && let Ok(said) = Command::new(path).args(&language.version).stdin(Stdio::null()).output()
        {
            version = String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).into_owned();
        }
        let family = if version.contains("clang version") || program_name(program).contains("clang") {
            Family::Clang
        } else if version.contains("Free Software Foundation") {
            Family::Gcc
        } else {
            Family::Other
        };
        Self { version, family }
    }
}
