//! The Kattis problem package: the legacy version, that of 2025-09, and DOMjudge's reading of the first. No one
//! version passes both `verifyproblem` and BAPCtools.

mod data;
mod metadata;
mod submissions;
mod validators;
mod version;

use anyhow::{Result, ensure};

use version::Version;

use super::contents::{Contents, Statement};
use super::layout::Layout;
use super::package::{Listing, Package, is_zip};
use super::statement;

pub const LEGACY: Layout = layout(Layout::new("kattis", "The legacy Kattis package", |contents, package| {
    write(contents, Version::Legacy, package)
}));

pub const OF_2025: Layout =
    layout(Layout::new("kattis-2025", "The Kattis package of version 2025-09, for BAPCtools", |contents, package| {
        write(contents, Version::Of2025, package)
    }));

pub const DOMJUDGE: Layout =
    layout(Layout::new("domjudge", "DOMjudge's zip", |contents, package| write(contents, Version::Domjudge, package)));

/// `base`, with what all the versions have in common.
const fn layout(base: Layout) -> Layout {
    Layout { listing: Listing::InSight, compares_tokens: true, holds_solutions: true, holds_validator: true, ..base }
}

fn write(contents: &Contents, version: Version, package: &mut Package) -> Result<()> {
    let target = contents.target;
    let seconds = contents.problem.time_limit.as_secs_f64();
    package.add("problem.yaml", metadata::problem_yaml(contents, version)?);
    // The legacy format has no time limit, so DOMjudge reads one from these.
    match version {
        Version::Legacy => package.add(".timelimit", format!("{seconds}\n")),
        Version::Domjudge => package.add("domjudge-problem.ini", format!("timelimit = {seconds}\n")),
        Version::Of2025 => {}
    }
    add_statement(contents, version, package)?;
    data::add(contents, version, package)?;
    validators::add(contents, version, package)?;
    submissions::add(contents, version, package);
    let name = target.file_stem().unwrap_or_default().to_string_lossy();
    let is_plain = name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    let is_domjudge = version == Version::Domjudge;
    // The specification's zip holds one folder of its own name. DOMjudge's holds the files themselves.
    if is_zip(target) && !is_domjudge {
        ensure!(!matches!(&name[..], "." | ".."), "`{name}` cannot name the folder in a zip; choose another name");
        package.nest_in(&name);
    }
    if !is_plain && !is_domjudge {
        package.note(format!(
            "Kattis's tools want a package's name in lower-case letters and digits alone, which `{name}` is not"
        ));
    }
    match version {
        Version::Legacy => {
            package.note(format!(
                "Kattis makes the time limit 5 times that of the slowest accepted solution; \
                 `verifyproblem -t {seconds}` tries yours"
            ));
            if is_zip(target) {
                package.note("DOMjudge takes a zip of another form; --format domjudge writes that");
            }
        }
        Version::Of2025 => {
            if contents.has_groups() {
                package.note(
                    "neither BAPCtools nor verifyproblem opens this version with groups yet; \
                     --format kattis works in the second",
                );
            }
        }
        Version::Domjudge => {
            if contents.has_groups() {
                package.note("DOMjudge up to 9.0 has no points, so a solution must pass every group");
            }
            if !is_zip(target) {
                package.note("DOMjudge takes a zip; name a file that ends in .zip");
            }
        }
    }
    Ok(())
}

fn add_statement(contents: &Contents, version: Version, package: &mut Package) -> Result<()> {
    let extensions: &[&str] = match version {
        Version::Legacy => &["tex", "pdf"],
        Version::Of2025 => &["tex", "pdf", "md"],
        Version::Domjudge => &["pdf", "html", "txt", "tex"],
    };
    if let Some(Statement { extension, .. }) = &contents.statement
        && version != Version::Domjudge
    {
        ensure!(
            extensions.contains(&&extension[..]),
            "this package cannot take a `.{extension}` statement; give one in TeX"
        );
    }
    let Some(Statement { extension, bytes }) = statement::given_or_skeleton(contents, extensions, package) else {
        return Ok(());
    };
    let path = match version {
        Version::Of2025 => format!("statement/problem.en.{extension}"),
        _ if extension == "tex" => "problem_statement/problem.en.tex".to_owned(),
        // DOMjudge finds no statement whose name has a language.
        _ => format!("problem_statement/problem.{extension}"),
    };
    package.add(path, bytes);
    if version == Version::Domjudge && extension == "tex" {
        package.note("DOMjudge shows no TeX; pass a PDF, HTML or text file with --statement");
    }
    Ok(())
}
