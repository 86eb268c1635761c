//! Samples in a zip, as many judges offer them.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::limits;
use super::naming::Named;
use crate::core::base::text::units::show_limit;
use crate::core::base::text::{self, natural_key};
use crate::core::infer::{Sample, Samples};
use crate::host::store::{self, MAX_DOCUMENT};

/// The most files of a zip.
const MOST_FILES: usize = 1000;

type Archive = ZipArchive<Cursor<Vec<u8>>>;

/// The names of one sample's two files.
struct Pair {
    input: String,
    output: String,
    /// The folder that they are in, with its slash.
    folder: String,
    named: Option<Named>,
}

fn open(path: &Path, bytes: Vec<u8>) -> Result<Archive> {
    let zip = ZipArchive::new(Cursor::new(bytes)).with_context(|| format!("{} is not a zip", path.display()))?;
    let is_small = zip.decompressed_size().is_none_or(|size| size <= MAX_DOCUMENT.into());
    ensure!(
        is_small && zip.len() <= MOST_FILES,
        "{} is over the limit of {MOST_FILES} files and {}; unpack it, and name some of them",
        path.display(),
        show_limit(MAX_DOCUMENT)
    );
    Ok(zip)
}

fn names_in(zip: &Archive) -> Vec<String> {
    let is_shown = |name: &String| !name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
    zip.file_names().flatten().map(String::from).filter(is_shown).collect()
}

fn pairs(names: &[String]) -> Vec<Pair> {
    let pair = |input: &String| {
        let (folder, name) = input.split_at(input.rfind('/').map_or(0, |slash| slash + 1));
        let exists = |name: &str| names.contains(&format!("{folder}{name}"));
        let named = Named::of_input(name, exists);
        let output = match (&named, name.strip_suffix(".in")) {
            (Some(named), _) => named.output(),
            (None, Some(stem)) if exists(&format!("{stem}.ans")) => format!("{stem}.ans"),
            (None, stem) => format!("{}.out", stem?),
        };
        Some(Pair { input: input.clone(), output: format!("{folder}{output}"), folder: folder.to_owned(), named })
    };
    let mut pairs: Vec<Pair> = names.iter().filter_map(pair).collect();
    pairs.sort_by_cached_key(|pair| natural_key(&pair.input));
    pairs
}

fn text_of(zip: &mut Archive, name: &str) -> Result<String> {
    let file = zip.by_name(name)?;
    let length = file.size();
    let text = text::decode(&store::read_from(file, length, MAX_DOCUMENT)?).into_owned();
    text::ensure_text(&text).map_err(|mistake| mistake.in_file(name))?;
    Ok(text)
}

pub fn read(path: &Path, samples: &mut Samples) -> Result<()> {
    read_bytes(path, store::read(path, MAX_DOCUMENT)?, samples)
}

/// The same, given the `bytes` of the zip at `path`.
pub fn read_bytes(path: &Path, bytes: Vec<u8>, samples: &mut Samples) -> Result<()> {
    let mut zip = open(path, bytes)?;
    let names = names_in(&zip);
    let pairs = pairs(&names);
    ensure!(!pairs.is_empty(), "{} has no input, such as `1.in` or `in1.txt`", path.display());
    for Pair { input, output, .. } in pairs {
        let mut read = |name: &str| text_of(&mut zip, name).with_context(|| format!("cannot read {}", path.display()));
        let output = if names.contains(&output) { Some(read(&output)?) } else { None };
        let sample = Sample::new(format!("{} ({input})", path.display()), &read(&input)?, output.as_deref());
        limits::add(samples, sample)?;
    }
    Ok(())
}

/// Adds a test after the last one and named as that is, unless it is there already. Any `.in` has this `stem`.
pub fn add(path: &Path, stem: &str, input: &str, output: &str) -> Result<()> {
    let mut zip = open(path, store::read(path, MAX_DOCUMENT)?)?;
    let names = names_in(&zip);
    let pairs = pairs(&names);
    if pairs.iter().any(|pair| text_of(&mut zip, &pair.input).is_ok_and(|text| text == input)) {
        return Ok(());
    }
    let last = pairs.last();
    let folder = last.map_or("", |pair| &pair.folder);
    let in_folder = |named: Named| [named.input(), named.output()].map(|name| format!("{folder}{name}"));
    let numbered = last.iter().flat_map(|pair| &pair.named).flat_map(Named::following).map(in_folder);
    let extension = if last.is_some_and(|pair| pair.output.ends_with(".ans")) { "ans" } else { "out" };
    let free = numbered.into_iter().find(|files| !files.iter().any(|file| names.contains(file)));
    let files = free.unwrap_or_else(|| ["in", extension].map(|extension| format!("{folder}{stem}.{extension}")));
    let mut writer = ZipWriter::new_append(zip.into_inner())?;
    for (name, text) in files.iter().zip([input, output]) {
        writer.start_file(name, SimpleFileOptions::default())?;
        writer.write_all(text.as_bytes())?;
    }
    store::write(path, writer.finish()?.into_inner())
}
