//! A package in a zip: unpacking it, and writing it again with more files.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::contents::{Body, NewFile};
use crate::core::base::text::units::{MB, show_limit};
use crate::host::store::{self, Temporary};
use crate::host::sys::files;

/// The most that a zip may unpack to.
const MAX_UNPACKED: u64 = 8192 * MB;

/// What stands before one of the `files` in the zip at `path`: nothing, or the name of one folder and a slash.
pub fn prefix_of(path: &Path, files: &[&str]) -> Option<String> {
    let zip = ZipArchive::new(File::open(path).ok()?).ok()?;
    let mut prefixes = Vec::new();
    for name in zip.file_names().flatten() {
        let (prefix, file) = name.split_at(name.find('/').map_or(0, |slash| slash + 1));
        if files.contains(&file) && !prefix.starts_with('.') && !prefix.contains(['\\', ':']) && prefix != "/" {
            prefixes.push(prefix.to_owned());
        }
    }
    prefixes.into_iter().min_by_key(String::len)
}

pub fn unpack(path: &Path, folder: &Path) -> Result<()> {
    let attempt = || -> Result<()> {
        let mut zip = ZipArchive::new(File::open(path)?)?;
        let is_small = zip.decompressed_size().is_none_or(|size| size <= MAX_UNPACKED.into());
        ensure!(is_small, "it holds over {}, which is the limit", show_limit(MAX_UNPACKED));
        Ok(zip.extract(folder)?)
    };
    attempt().with_context(|| format!("cannot unpack {}", path.display()))
}

/// Replaces the zip at `path`, in one step, by one that also has `files` under `prefix`.
pub fn extend(path: &Path, prefix: &str, files: &[&NewFile]) -> Result<()> {
    let path = store::real(path)?;
    let staging = Temporary::folder_in(store::folder_of(&path))?;
    let staged = staging.path().join("zip");
    let replaced = files.iter().filter(|file| matches!(file.body, Body::Replacement(_)));
    let replaced: Vec<String> = replaced.map(|file| format!("{prefix}{}", file.path)).collect();
    let mut writer = if replaced.is_empty() {
        fs::copy(&path, &staged)?;
        ZipWriter::new_append(File::options().read(true).write(true).open(&staged)?)?
    } else {
        let mut old = ZipArchive::new(File::open(&path)?)?;
        let mut writer = ZipWriter::new(File::create(&staged)?);
        for index in 0..old.len() {
            let entry = old.by_index_raw(index)?;
            if !replaced.iter().any(|name| entry.name_raw() == name.as_bytes()) {
                writer.raw_copy_file(entry)?;
            }
        }
        writer
    };
    for NewFile { path, body } in files {
        let name = format!("{prefix}{path}");
        match body {
            Body::Link(target) => writer.add_symlink(name, target, SimpleFileOptions::default())?,
            Body::Text(text) | Body::Replacement(text) => {
                writer.start_file(name, SimpleFileOptions::default())?;
                writer.write_all(text.as_bytes())?;
            }
        }
    }
    writer.finish()?.sync_all()?;
    fs::set_permissions(&staged, path.metadata()?.permissions())?;
    Ok(files::rename(&staged, &path)?)
}
