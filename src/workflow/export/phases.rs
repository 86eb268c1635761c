//! An export from start to end: vet the tests, gather the contents, lay them out, and save the package.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::checker::Checker;
use super::contents::{Contents, Statement};
use super::layout::Layout;
use super::package::Package;
use super::programs::Shipped;
use super::{submissions, vetting};
use crate::host::judge::Judge;
use crate::host::run::{Source, TESTLIB};
use crate::host::store;
use crate::workflow::suite::folder::Folder;
use crate::workflow::suite::sources::Role;

pub struct Request<'a> {
    pub layout: Layout,
    pub target: &'a Path,
    pub accepted: &'a [PathBuf],
    pub statement: Option<&'a Path>,
    pub testlib: Option<&'a Path>,
    pub records: &'a Path,
}

/// Checks the tests and the accepted solutions, and writes the package. Returns notes for the user.
pub fn export(judge: &Judge, folder: &Folder, request: &Request) -> Result<Vec<String>> {
    let Request { layout, target, records, .. } = *request;
    vetting::check_target(folder, target)?;
    ensure!(
        !judge.problem.spec.is_of_calls() || !(layout.holds_validator || judge.problem.path_rules().is_some()),
        "this judge runs whole programs, and the package's own programs could not read a function's arguments; take \
         `arguments` out of the problem file and build again, or export with --format flat"
    );
    let mut package = Package::new(layout.listing);
    package.notes = vetting::check_tests(judge, folder, records)?;
    let contents = gather(judge, folder, request, &mut package.notes)?;
    (layout.write)(&contents, &mut package)?;
    let mut notes = package.save(target, judge.progress())?;
    notes.extend((layout.note_on_saved)(target));
    Ok(notes)
}

fn gather<'a>(
    judge: &'a Judge,
    folder: &'a Folder,
    request: &Request<'a>,
    notes: &mut Vec<String>,
) -> Result<Contents<'a>> {
    judge.answers.check_fit_for_judge_data()?;
    let problem = &judge.problem;
    let layout = request.layout;
    let languages = judge.options.config.languages()?;
    if layout.holds_solutions && has_untracked_copies(folder) {
        notes.push(
            "the plan's solutions and statement are as they were at the last build; build again after editing them"
                .to_owned(),
        );
    }
    let accepted = submissions::judge_accepted(judge, folder, request.accepted, notes)?;
    let validator = match &problem.programs.validator {
        Some(_) if layout.holds_solutions && !problem.programs.validator_arguments.is_empty() => {
            bail!("a judge would call the validator without its arguments; write them into its source")
        }
        Some(path) if layout.holds_solutions => Some(Shipped::read(path, &languages)?),
        _ => None,
    };
    let checker = Checker::of(problem, layout.harness, layout.compares_tokens, &languages)?;
    let testlib = match request.testlib {
        Some(path) => Some(read_testlib(path)?),
        None => {
            let mut programs = checker.iter().map(|checker| &checker.program).chain(&validator);
            programs.find_map(Shipped::own_testlib).or_else(|| read_testlib(Path::new(".")).ok())
        }
    };
    let submissions =
        if layout.holds_solutions { submissions::collect(judge, folder, &accepted, notes)? } else { Vec::new() };
    let statement = read_statement(folder, request.statement)?;
    Ok(Contents {
        problem,
        options: &judge.options,
        folder,
        target: request.target,
        submissions,
        statement,
        checker,
        validator,
        testlib,
    })
}

/// Whether the manifest has copies of solutions or a statement, and is too old to say which files they came from.
fn has_untracked_copies(folder: &Folder) -> bool {
    let Some(manifest) = &folder.manifest else { return false };
    let has_copies = !manifest.solutions.is_empty() || manifest.statement.is_some();
    has_copies && manifest.sources.is_empty()
}

/// `path` is the header, or the folder that holds it.
fn read_testlib(path: &Path) -> Result<String> {
    let text = Source::read(&if path.is_dir() { path.join(TESTLIB) } else { path.to_owned() })?.text;
    ensure!(text.contains("registerTestlibCmd"), "{} is not {TESTLIB}; name that header", path.display());
    Ok(text)
}

/// The statement at `path`, or else the plan's.
fn read_statement(folder: &Folder, path: Option<&Path>) -> Result<Option<Statement>> {
    let extension = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let kept = folder.manifest.as_ref().and_then(|manifest| manifest.statement.as_ref());
    let (extension, bytes) = match (path, kept) {
        (Some(path), _) if extension(path) == "pdf" => (extension(path), store::read(path, store::MAX_DOCUMENT)?),
        (Some(path), _) => (extension(path), Source::read(path)?.text.into_bytes()),
        // A manifest holds only text, so a PDF is read where the plan has it.
        (None, Some(kept)) if extension(Path::new(&kept.file)) == "pdf" => match folder.source(Role::Statement) {
            Some(path) => return read_statement(folder, Some(&path)),
            None => return Ok(None),
        },
        (None, Some(kept)) => (extension(Path::new(&kept.file)), kept.text.clone().into_bytes()),
        (None, None) => return Ok(None),
    };
    Ok(Some(Statement { extension, bytes }))
}
