//! Programs that need no compiling: an executable, or the words of `--cmd`.
//!
//! They run in a scratch folder, so what they name in the working directory is given by its full path.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::allowance::Allowance;
use super::language::Language;
use super::launcher::Start;
use super::source::{Redirects, pattern};
use super::words::{fill, program_name};
use super::worker::Workers;
use super::{Limits, Options, Program, Source};
use crate::host::store;
use crate::host::sys::shell;
use crate::host::sys::shell_word;

const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// The file that programs most often read in place of standard input.
const USUAL_INPUT: &str = "input.txt";

/// The words of `line`, unless it needs a shell.
pub fn split(line: &str) -> Result<Vec<String>> {
    let words = shell::split(line).context("--cmd has a quote that is not closed")?;
    let unquoted = pattern(r#"\\.|'[^']*'|"(?:\\.|[^"\\])*""#).replace_all(line, "_");
    let others: Vec<&str> = unquoted.split_whitespace().filter(|word| !Path::new(word).exists()).collect();
    let others = others.join(" ");
    let operator = pattern(r"[|&<>`]+|;(?: |$)|\$\(").find(&others);
    let assignment = pattern(r"^\s*\w+=").find(line);
    if let Some(found) = operator.or(assignment) {
        bail!(
            "--cmd is not given to a shell, so `{}` has no meaning there; write --cmd {}, with full paths inside",
            found.as_str().trim(),
            shell_word(format!("{} {}", shell::RUN_LINE, shell::quote_within(line)))
        );
    }
    Ok(words)
}

pub fn prepare(
    name: String,
    words: &[String],
    language: Option<&Language>,
    mut limits: Limits,
    options: &Options,
) -> Result<Program> {
    let (tool, arguments) = words.split_first().context("--cmd is empty; give the words that start the solution")?;
    let found = find(tool, language)?;
    let mut arguments = arguments.to_vec();
    let tool = program_name(tool);
    let mut files = vec![found.clone()];
    // To Java, a word that is also a folder's name is a class.
    let is_path = |path: &Path| if tool == "java" { path.is_file() } else { path.exists() };
    for word in arguments.iter_mut().filter(|word| is_path(Path::new(word))) {
        let path = std::path::absolute(&word)?;
        *word = path.to_string_lossy().into_owned();
        if path.is_file() {
            files.push(path);
        }
    }
    // Only the last file can be the user's own, where the first is an interpreter.
    let redirects = redirects_of(files.last().unwrap_or(&found), language);
    if tool == "java" {
        files.extend(anchor_class_path(&mut arguments)?);
    }
    files.extend(options.sandbox.iter().flat_map(|sandbox| sandbox.installation(&found)));

    let mut notes = redirects.notes(&name, |_| true);
    if let Some(language) = language {
        let allowance = Allowance::new(limits, language, false, options);
        if language.run.first().is_some_and(|run_time| tool == run_time.as_str()) {
            let flags = fill(&run_time_flags(language, &arguments), &allowance.sizes());
            arguments.splice(..0, flags);
        }
        limits = allowance.limits;
        notes.extend(allowance.note);
    }
    for (flag, is_given) in [("sanitize", options.sanitize), ("std", options.standard.is_some())] {
        if is_given {
            notes.push(format!("--{flag} has no effect on a program that is already built"));
        }
    }
    arguments.insert(0, found.to_string_lossy().into_owned());
    let cold = Workers::new(arguments, Start::Cold, options.sandbox.clone(), files, options.progress.clone());
    Ok(Program::new(name, cold, limits, redirects, notes, options))
}

/// The files that the program in `path` uses for its streams. Of a binary, only the usual name can be guessed.
fn redirects_of(path: &Path, language: Option<&Language>) -> Redirects {
    let is_source = language
        .is_some_and(|language| language.extensions.iter().any(|known| path.extension() == Some(known.as_ref())));
    if is_source && let Ok(source) = Source::read(path) {
        return source.redirects();
    }
    let bytes = store::read(path, store::MAX_DOCUMENT).unwrap_or_default();
    let mut redirects = Redirects::default();
    if memchr::memmem::find(&bytes, USUAL_INPUT.as_bytes()).is_some() {
        redirects.inputs.push(USUAL_INPUT.to_owned());
    }
    redirects
}

/// The flags with which the language's own `run` sizes the stack and the heap. The user's come later, and so win.
fn run_time_flags(language: &Language, arguments: &[String]) -> Vec<String> {
    // Java refuses two collectors, or a heap smaller than its starting size.
    let tunes_heap = arguments.iter().any(|word| word.starts_with("-X") && !word.starts_with("-Xss"));
    let is_for_heap = |word: &str| word.contains("{heap}") || word.starts_with("-XX:");
    language.run.iter().filter(|word| word.contains("{stack}") || (is_for_heap(word) && !tunes_heap)).cloned().collect()
}

/// The program behind `tool`. A version manager's shim works only in the user's own folder and environment.
fn find(tool: &str, language: Option<&Language>) -> Result<PathBuf> {
    let mut found = match which::which(tool) {
        Ok(found) => found,
        Err(_) if Path::new(tool).is_file() => PathBuf::from(tool),
        Err(_) => bail!("cannot find the program `{tool}`; check the path, or install it"),
    };
    let is_shim = store::folder_of(&found).ends_with("shims");
    let is_interpreted = |language: &Language| language.run.first().is_some_and(|word| word == "{tool}");
    if is_shim
        && let Some(language) = language
        && is_interpreted(language)
        && let Ok(located) = language.locate(Some(&found))
        && Path::new(&located).is_file()
    {
        found = PathBuf::from(located);
    }
    Ok(std::path::absolute(found)?)
}

/// Gives `java` its class path in full, and returns the files there that a sandbox must show.
fn anchor_class_path(arguments: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let flag = arguments.iter().position(|word| CLASS_PATH_FLAGS.contains(&word.as_str()));
    let place = match flag.map(|flag| flag + 1).filter(|&place| place < arguments.len()) {
        Some(place) => place,
        None if arguments.iter().any(|word| word == "-jar" || word.ends_with(".java")) => return Ok(Vec::new()),
        None => {
            arguments.splice(..0, ["-cp".to_owned(), std::env::var("CLASSPATH").unwrap_or_default()]);
            1
        }
    };
    let here = std::env::current_dir()?;
    let entries: Vec<PathBuf> =
        std::env::split_paths(&arguments[place]).map(|entry| here.join(entry).components().collect()).collect();
    arguments[place] = std::env::join_paths(&entries)?.to_string_lossy().into_owned();
    let main_class = arguments[place + 1..].iter().find(|word| !word.starts_with('-'));
    let package = main_class
        .and_then(|name| name.rsplit_once('.'))
        .map_or(String::new(), |(package, _)| package.replace('.', "/"));
    let mut files = Vec::new();
    for entry in entries {
        let folder = if entry.ends_with("*") { store::folder_of(&entry).to_owned() } else { entry.join(&package) };
        files.extend(fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).chain([entry]));
    }
    files.retain(|path| path.is_file() && path.extension().is_some_and(|found| found == "class" || found == "jar"));
    Ok(files)
}
