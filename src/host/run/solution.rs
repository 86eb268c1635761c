//! From what the user names to a [`Program`]: a source in some language, an executable or a command.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::compile::compile;
use super::function::Entry;
use super::{CompileError, Language, Limits, Options, Program, Source, command};
use crate::core::base::text::units::MB;
use crate::host::sys::files;
use crate::host::sys::shell_word;

/// How a lambda of C++23 names itself, as is common on LeetCode.
const EXPLICIT_OBJECT: &str = "(this auto";

/// A program as the user names it.
#[derive(Clone, Debug)]
pub enum Solution {
    File(PathBuf),
    /// Words as a shell splits them.
    Command(String),
}

impl Solution {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Command(words) => words.clone(),
        }
    }

    /// The arguments that name this solution on a command line.
    pub fn arguments(&self) -> String {
        match self {
            Self::File(path) => shell_word(path),
            Self::Command(words) => format!("--cmd {}", shell_word(words)),
        }
    }

    /// Leaves its build in the cache, while its limits are not known yet. [`Self::build`] reports any trouble.
    pub fn compile_ahead(&self, options: &Options) {
        let _ = self.build(Limits::new(Duration::from_secs(1), 256 * MB, MB), options);
    }

    /// Compiles the solution if it needs that, to run under `limits` and its language's allowance.
    pub fn build(&self, limits: Limits, options: &Options) -> Result<Program> {
        let languages = options.config.languages()?;
        let chosen = options.language.as_ref().map(|name| languages.named(name)).transpose()?;
        let path = match self {
            Self::Command(line) => {
                let words = command::split(line)?;
                let language = chosen.or_else(|| languages.by_command(&words));
                return command::prepare(self.name(), &words, language, limits, options);
            }
            Self::File(path) => path,
        };
        let named = chosen.or_else(|| languages.by_extension(path));
        if named.is_none() && is_executable(path) {
            let words = [std::path::absolute(path)?.to_string_lossy().into_owned()];
            return command::prepare(self.name(), &words, None, limits, options);
        }
        let source = Source::read(path)?;
        let language = named.or_else(|| languages.by_content(&source.text)).with_context(|| {
            format!(
                "cannot tell the language of {}; pass --language or --cmd, \
                 make it executable, or add the language to the config file",
                path.display()
            )
        })?;
        let entry = options.arity.map(|arity| Entry::find(&source, language, arity)).transpose()?.flatten();
        let chain = if options.language.is_some() { vec![language] } else { languages.chain(language, &source.text) };
        let mut ways = Vec::new();
        for language in chain {
            ways.extend(language.standards_to_try(options.standard).into_iter().map(|standard| (language, standard)));
        }
        ways.dedup_by(|(_, later), (_, earlier)| later.is_some() && later == earlier);
        if source.text.contains(EXPLICIT_OBJECT) {
            ways.sort_by_key(|&(_, year)| year < Some(23));
        }
        compile_first_way(&source, entry.as_ref(), ways, limits, options)
    }
}

/// Builds `source` in the first of the `ways` that compiles it. Each is a language and a year of its standard.
fn compile_first_way(
    source: &Source,
    entry: Option<&Entry>,
    ways: Vec<(&Language, Option<u8>)>,
    limits: Limits,
    options: &Options,
) -> Result<Program> {
    let mut first_error = None;
    let mut is_compiler_old = false;
    let mut refused = Vec::new();
    for (language, standard) in ways {
        let error = match compile(source, entry, language, standard, limits, options) {
            Ok(mut program) => {
                program.notes.extend(refused_standards_note(&program, &refused));
                return Ok(program);
            }
            Err(error) => error,
        };
        if !error.is::<CompileError>() && first_error.is_none() {
            return Err(error);
        }
        if standard >= Some(23) && lacks_explicit_objects(source, &error) {
            let name = source.path.display();
            bail!(
                "{name} has a `this auto` parameter, which this compiler lacks; install GCC 14 or Clang 18, or later"
            );
        }
        // LeetCode builds with Clang, which takes some code that GCC has never implemented.
        if entry.is_some() && error.to_string().contains("sorry, unimplemented") {
            bail!("{error}\nThe site's compiler may take it; name Clang for C++ in the config file");
        }
        if error.is::<CompileError>() && !is_about_standard(&error) {
            refused.extend(standard);
        }
        // An old compiler does not know the later standards, which says nothing of the source.
        if first_error.as_ref().is_some_and(is_about_standard) {
            is_compiler_old = true;
            first_error = None;
        }
        first_error.get_or_insert(error);
    }
    let mut error = first_error.context("the language has an empty list of `standards`; correct the config file")?;
    if is_compiler_old && let Some(error) = error.downcast_mut::<CompileError>() {
        error.message += "\nThis compiler lacks the later standards of C++, which may be the cause.";
    }
    Err(error)
}

/// Whether the compiler first stumbles on such a parameter, which a judge with a newer compiler takes.
fn lacks_explicit_objects(source: &Source, error: &anyhow::Error) -> bool {
    let first = error.downcast_ref::<CompileError>().and_then(|error| error.lines.first()?.checked_sub(1));
    first.and_then(|index| source.text.lines().nth(index)).is_some_and(|line| line.contains(EXPLICIT_OBJECT))
}

fn is_about_standard(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(CompileError::is_about_standard)
}

/// What to tell of a `program` that was built only after the C++ standards of these years had `refused` it.
fn refused_standards_note(program: &Program, refused: &[u8]) -> Option<String> {
    let used = program.standard()?;
    let first = refused.first()?;
    let standards: Vec<String> = refused.iter().map(|year| format!("C++{year}")).collect();
    Some(format!(
        "{} was built as {used}, since it does not compile as {}. Submit it as {used}, or see the errors with --std {first}",
        program.name,
        standards.join(" or ")
    ))
}

/// Whether `path` may be run, and starts as a binary or a script does. Some drives mark every file executable.
fn is_executable(path: &Path) -> bool {
    (is_binary(path) || first_bytes(path).starts_with(b"#!")) && files::is_marked_executable(path)
}

/// Whether `path` holds a compiled program, and so no source.
pub fn is_binary(path: &Path) -> bool {
    matches!(
        first_bytes(path),
        [0x7f, b'E', b'L', b'F'] | [0xcf, 0xfa, 0xed, 0xfe] | [0xca, 0xfe, 0xba, 0xbe] | [b'M', b'Z', _, 0]
    )
}

fn first_bytes(path: &Path) -> [u8; 4] {
    let mut start = [0; 4];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).map_or([0; 4], |()| start)
}
