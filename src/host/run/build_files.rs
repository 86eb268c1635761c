//! The files that the build of one source starts with.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use super::function::{Driven, Entry, drive};
use super::java::Classes;
use super::{Language, Source, deep, modules};
use crate::host::{store, sys};

/// The extensions of the files that a sandbox lets a compiler include.
const INCLUDABLE: [&str; 12] = ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tcc", "tpp", "c", "cc", "cpp"];

/// Many solutions read their input from this file. Where the system has none, their copy reads the other.
const STDIN_FILE: &str = "/dev/stdin";
pub const STDIN_STAND_IN: &str = "dev--stdin";

pub struct BuildFiles {
    /// The text of each file that is put in the build's folder, by its path there.
    pub texts: BTreeMap<PathBuf, String>,
    /// The name of the source's copy.
    pub copy: String,
    /// The name of the file that a compiler is given.
    pub compiled: String,
    /// The name of the file that an interpreter is given.
    pub started: String,
    /// The headers that it includes. The compiler reads these where they are.
    pub headers: BTreeMap<PathBuf, String>,
    /// What stands for `{folder}`, in which the compiler looks for those.
    pub header_folder: String,
    /// The names of the modules that it imports from beside it.
    pub modules: Vec<String>,
    /// What stands for `{main_class}`.
    pub main_class: String,
    /// Whether the copy reads [`STDIN_STAND_IN`].
    pub reads_stdin_stand_in: bool,
}

impl BuildFiles {
    /// Those of `source`, whose `language` is installed at `tool`. If it has an `entry`, that gets a driver.
    pub fn of(source: &Source, entry: Option<&Entry>, language: &Language, tool: &str) -> Result<Self> {
        let folder = store::real(store::folder_of(&source.path))?;
        let headers = source.headers();
        let header_folder = if headers.is_empty() { ".".to_owned() } else { folder.to_string_lossy().into_owned() };
        let mut texts = modules::beside(source, language, tool);
        let modules = texts.keys().map(|path| path.display().to_string()).collect();

        let has_classes = language.mentions("{public_class}") || language.mentions("{main_class}");
        let classes = if has_classes { source.classes() } else { Classes::default() };
        let mut copy = language.source.replace("{public_class}", &classes.public);
        // The copy must not hide a file that the source needs.
        if headers.keys().chain(texts.keys()).any(|path| path.ends_with(&copy)) {
            copy.insert_str(0, "gridsmith_");
        }

        let reads_stdin_stand_in = !sys::HAS_STDIN_FILE && source.text.contains(STDIN_FILE);
        let mut text =
            if reads_stdin_stand_in { source.text.replace(STDIN_FILE, STDIN_STAND_IN) } else { source.text.clone() };
        let mut started = copy.clone();
        let mut main_class = classes.main;
        let mut compiled = copy.clone();
        match entry.map(|entry| drive(entry, &text, &copy)) {
            Some(Driven::Launched(name, script)) => {
                texts.insert(name.into(), script);
                started = name.to_owned();
            }
            Some(Driven::Wrapped(name, whole)) => {
                texts.insert(name.into(), whole);
                compiled = name.to_owned();
            }
            Some(Driven::Extended { text: whole, main_class: driver }) => {
                text = whole;
                main_class = driver.to_owned();
            }
            None => {}
        }
        texts.insert(copy.clone().into(), text);
        let (script_name, script) = deep::SCRIPT;
        if language.mentions(script_name) {
            texts.insert(script_name.into(), script.to_owned());
        }
        Ok(Self { texts, copy, compiled, started, headers, header_folder, modules, main_class, reads_stdin_stand_in })
    }

    /// The texts, but for that of any launcher.
    pub fn own_texts(&self) -> impl Iterator<Item = &String> {
        let is_launcher = |name: &PathBuf| self.started != self.copy && name.ends_with(&self.started);
        self.texts.iter().filter(move |(name, _)| !is_launcher(name)).map(|(_, text)| text)
    }

    /// What a sandbox shows the compiler, which must not be able to include the expected outputs.
    pub fn includable(&self, source: &Source) -> Result<Vec<PathBuf>> {
        let is_code =
            |path: &&PathBuf| path.extension().is_some_and(|found| INCLUDABLE.iter().any(|known| found == *known));
        let mut shown: Vec<PathBuf> = self.headers.keys().filter(is_code).cloned().collect();
        if !shown.is_empty() {
            // A path such as `../lib/a.h` leads through the source's own folder.
            shown.push(store::real(&source.path)?);
        }
        Ok(shown)
    }
}
