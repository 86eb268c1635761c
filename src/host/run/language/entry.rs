//! What a config file says of one language, and how that changes the language.

use std::ops::RangeInclusive;
use std::time::Duration;

use regex_lite::Regex;
use serde::Deserialize;
use toml::Spanned;

use super::Language;
use super::stretch::Stretch;
use crate::core::base::text::stored::Toml;
use crate::core::base::text::{Mistake, Refusal, units};
use crate::host::instrument::Grammar;
use crate::host::run::words::program_name;
use crate::host::sys;

/// These all tell their versions in the same way, and any of them may be Clang.
const C_COMPILERS: [&str; 6] = ["cc", "c++", "gcc", "g++", "clang", "clang++"];

/// What a limit may be multiplied by.
const FACTORS: RangeInclusive<f64> = 0.01..=1000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StretchEntry {
    pub languages: Vec<Spanned<String>>,
    time_factor: Option<Spanned<f64>>,
    extra_time: Option<Spanned<String>>,
    memory_factor: Option<Spanned<f64>>,
    extra_memory: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    extensions: Option<Vec<String>>,
    looks_like: Option<Spanned<String>>,
    source: Option<Spanned<String>>,
    locate: Option<Spanned<String>>,
    imports: Option<Spanned<String>>,
    has_module: Option<Spanned<String>>,
    standards: Option<Vec<u8>>,
    compile: Option<Spanned<String>>,
    link: Option<Spanned<String>>,
    sanitize: Option<Spanned<String>>,
    hurry: Option<Spanned<String>>,
    grammar: Option<Grammar>,
    checks: Option<Spanned<String>>,
    run: Option<Spanned<String>>,
    warm_compile: Option<Spanned<String>>,
    warm_run: Option<Spanned<String>>,
    mutants_warm_compile: Option<Spanned<String>>,
    mutants_warm_flags: Option<Spanned<String>>,
    warm_cases: Option<usize>,
    sets_stack: Option<bool>,
    version: Option<Spanned<String>>,
    clang_flags: Option<Spanned<String>>,
    fallback: Option<String>,
    other_runtime: Option<String>,
    time_factor: Option<Spanned<f64>>,
    memory_factor: Option<Spanned<f64>>,
    extra_time: Option<Spanned<String>>,
    extra_memory: Option<Spanned<String>>,
}

impl Language {
    /// Changes what `entry` gives, and leaves the rest.
    pub(super) fn apply(&mut self, toml: &Toml, entry: &Entry) -> Result<(), Mistake> {
        self.apply_commands(toml, entry)?;
        self.apply_allowance(toml, &entry.allowance())?;
        set(&mut self.looks_like, toml, &entry.looks_like, |text| regex(text).map(Some))?;
        set(&mut self.imports, toml, &entry.imports, |text| regex(text).map(Some))?;
        set(&mut self.source, toml, &entry.source, file_name)?;
        if let Some(extensions) = &entry.extensions {
            self.extensions =
                extensions.iter().map(|extension| extension.trim_start_matches('.').replace('/', "")).collect();
        }
        if self.source.is_empty()
            && let Some(extension) = self.extensions.first()
        {
            self.source = format!("main.{extension}");
        }
        if let Some(standards) = &entry.standards {
            self.standards.clone_from(standards);
        }
        self.grammar = entry.grammar.or(self.grammar);
        self.fallback = entry.fallback.clone().or(self.fallback.take());
        self.other_runtime = entry.other_runtime.clone().or(self.other_runtime.take());
        Ok(())
    }

    fn apply_commands(&mut self, toml: &Toml, entry: &Entry) -> Result<(), Mistake> {
        set(&mut self.has_module, toml, &entry.has_module, words)?;
        set(&mut self.locate, toml, &entry.locate, words)?;
        // The later steps were written for the commands that are being replaced.
        if entry.compile.is_some() {
            self.link.clear();
        }
        if entry.compile.is_some() || entry.link.is_some() || entry.run.is_some() {
            self.warm_run.clear();
            self.sets_stack = false;
        }
        if entry.warm_compile.is_some() || self.warm_run.is_empty() {
            self.mutants_warm_compile.clear();
        }
        if entry.warm_run.is_some() || self.warm_run.is_empty() {
            self.mutants_warm_flags.clear();
        }
        self.sets_stack = entry.sets_stack.unwrap_or(self.sets_stack);
        self.warm_cases = entry.warm_cases.or(self.warm_cases);
        set(&mut self.clang_flags, toml, &entry.clang_flags, words)?;
        set(&mut self.mutants_warm_compile, toml, &entry.mutants_warm_compile, words)?;
        set(&mut self.mutants_warm_flags, toml, &entry.mutants_warm_flags, words)?;
        set(&mut self.warm_compile, toml, &entry.warm_compile, words)?;
        set(&mut self.warm_run, toml, &entry.warm_run, words)?;
        let former_compiler = self.compiler_name();
        set(&mut self.compile, toml, &entry.compile, words)?;
        // Another program, such as the user's own script, might take these arguments for something else.
        let compiler = self.compiler_name();
        if compiler != former_compiler && !C_COMPILERS.contains(&compiler.as_str()) {
            self.version.clear();
        }
        set(&mut self.version, toml, &entry.version, words)?;
        set(&mut self.link, toml, &entry.link, words)?;
        set(&mut self.sanitize, toml, &entry.sanitize, words)?;
        set(&mut self.hurry, toml, &entry.hurry, words)?;
        set(&mut self.checks, toml, &entry.checks, words)?;
        set(&mut self.run, toml, &entry.run, words)
    }

    /// What a config says of a language holds on every judge.
    fn apply_allowance(&mut self, toml: &Toml, allowance: &StretchEntry) -> Result<(), Mistake> {
        allowance.apply(toml, &mut self.stretch)?;
        for known in &mut self.on_judges {
            allowance.apply(toml, &mut known.stretch)?;
        }
        Ok(())
    }

    fn compiler_name(&self) -> String {
        self.compile.first().map_or("", |word| program_name(word)).to_owned()
    }
}

impl Entry {
    fn allowance(&self) -> StretchEntry {
        StretchEntry {
            languages: Vec::new(),
            time_factor: self.time_factor.clone(),
            extra_time: self.extra_time.clone(),
            memory_factor: self.memory_factor.clone(),
            extra_memory: self.extra_memory.clone(),
        }
    }
}

impl StretchEntry {
    /// Changes the parts of `stretch` that it gives.
    pub fn apply(&self, toml: &Toml, stretch: &mut Stretch) -> Result<(), Mistake> {
        let is_zero = |text: &Spanned<String>| text.get_ref().trim_end_matches(char::is_alphabetic).trim() == "0";
        let in_range = |factor: &Spanned<f64>| {
            if !FACTORS.contains(factor.get_ref()) {
                return Err(toml.mistake(factor, "this factor is out of range", "give one from 0.01 to 1000"));
            }
            Ok(*factor.get_ref())
        };
        if let Some(factor) = &self.time_factor {
            stretch.time_factor = in_range(factor)?;
        }
        if let Some(factor) = &self.memory_factor {
            stretch.memory_factor = in_range(factor)?;
        }
        if let Some(time) = &self.extra_time {
            stretch.extra_time =
                if is_zero(time) { Duration::ZERO } else { toml.convert(time, units::parse_duration)? };
        }
        if let Some(memory) = &self.extra_memory {
            stretch.extra_memory = if is_zero(memory) { 0 } else { toml.convert(memory, units::parse_memory)? };
        }
        Ok(())
    }
}

/// Sets `field` to the parsed `value`, if the file gives one.
fn set<T>(
    field: &mut T,
    toml: &Toml,
    value: &Option<Spanned<String>>,
    parse: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<(), Mistake> {
    if let Some(value) = value {
        *field = toml.convert(value, parse)?;
    }
    Ok(())
}

fn words(text: &str) -> Result<Vec<String>, Refusal> {
    sys::shell::split(text).ok_or_else(|| Refusal::new("a quote is not closed", "close it"))
}

fn file_name(text: &str) -> Result<String, Refusal> {
    if text.contains(std::path::is_separator) {
        return Err(Refusal::new("this is a path", "give a file name"));
    }
    Ok(text.to_owned())
}

pub fn regex(text: &str) -> Result<Regex, Refusal> {
    Regex::new(text).map_err(|error| Refusal::new(error.to_string(), "correct the pattern"))
}
