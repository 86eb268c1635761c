//! The solutions that go in a package, and what a judge will make of each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::cpp;
use super::programs::Shipped;
use super::vetting::Unfit;
use crate::core::base::progress::Interrupted;
use crate::core::base::text::units::show_memory;
use crate::host::judge::Judge;
use crate::host::run::{Language, Languages, Program, Source, Verdict, Whole, is_binary};
use crate::host::store::{self, Temporary};
use crate::workflow::build::timing::{allowance_note, over_the_limit_note};
use crate::workflow::suite::expected::Expected;
use crate::workflow::suite::folder::Folder;
use crate::workflow::suite::manifest::{Document, Group, Solution};
use crate::workflow::suite::score::{first_caveat_note, run_tests};

pub struct Submission {
    pub program: Shipped,
    pub expected: Expected,
    /// The verdicts by which it failed, in the order of the tests. Each says whether that was on a sample.
    pub rejections: Vec<(Verdict, bool)>,
    pub passes_a_group: bool,
    /// The year of its C++ standard, if it does not compile by the usual one.
    pub standard: Option<u8>,
}

impl Submission {
    fn accepted(program: Shipped) -> Self {
        Self { program, expected: Verdict::Ac.into(), rejections: Vec::new(), passes_a_group: true, standard: None }
    }

    pub fn is_accepted(&self) -> bool {
        self.expected.is(Verdict::Ac)
    }

    /// All that it may get on some test, other than `AC`.
    pub fn failures(&self) -> Vec<Verdict> {
        let mut verdicts: Vec<Verdict> = self.rejections.iter().map(|&(verdict, _)| verdict).collect();
        if !self.expected.is_rejection() {
            verdicts.extend(self.expected.verdicts());
        }
        verdicts.retain(|&verdict| verdict != Verdict::Ac);
        verdicts.sort();
        verdicts.dedup();
        verdicts
    }

    /// What to tell where a layout has no place for a solution that may pass or fail.
    pub fn left_out_note(&self) -> String {
        format!("{} is left out, as this format has no place for {}", self.program.name(), self.expected)
    }
}

/// Checks each of the `accepted` files against the tests, and gives it as a manifest would.
pub fn judge_accepted(
    judge: &Judge,
    folder: &Folder,
    accepted: &[PathBuf],
    notes: &mut Vec<String>,
) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    for path in accepted {
        let program = judge.prepare_file(path)?;
        if let Some(failure) = first_failure(judge, folder, &program, &program.name, notes)? {
            bail!(Unfit(format!("{} is not accepted: {failure}", path.display())));
        }
        documents.push(Document::of_program(&program, &judge.options)?);
    }
    Ok(documents)
}

/// How `program` fails, if it does. One that passes only with its language's extra time or memory gets a note.
fn first_failure(
    judge: &Judge,
    folder: &Folder,
    program: &Program,
    name: &str,
    notes: &mut Vec<String>,
) -> Result<Option<String>> {
    let results = run_tests(judge, folder, program)?;
    if let Some((test, result)) = folder.tests.iter().zip(&results).find(|(_, result)| result.verdict != Verdict::Ac) {
        return Ok(Some(format!("it gets {} on {} ({})", result.verdict, test.name, result.detail)));
    }
    let longest = results.iter().map(|result| result.time).max().unwrap_or_default();
    notes.extend(over_the_limit_note(name, longest, judge.problem.time_limit));
    let memory = results.iter().map(|result| result.memory).max().unwrap_or(0);
    if memory > judge.problem.memory_limit {
        notes.push(allowance_note(name, &show_memory(memory), &show_memory(judge.problem.memory_limit)));
    }
    notes.extend(first_caveat_note(name, folder, &results));
    Ok(None)
}

/// The plan's solutions and the `accepted` ones. With no accepted one, the reference or a plain search is added.
pub fn collect(
    judge: &Judge,
    folder: &Folder,
    accepted: &[Document],
    notes: &mut Vec<String>,
) -> Result<Vec<Submission>> {
    let languages = judge.options.config.languages()?;
    let mut submissions = Vec::new();
    for solution in folder.manifest.iter().flat_map(|manifest| &manifest.solutions) {
        let submission =
            from_document(&solution.source, &languages, notes).map(|known| as_judged(known, solution, folder));
        if let Some(submission) = submission.as_ref().filter(|submission| submission.is_accepted()) {
            time_if_slow(judge, folder, &submission.program, &languages, notes)?;
        }
        submissions.extend(submission);
    }
    submissions.extend(accepted.iter().filter_map(|document| from_document(document, &languages, notes)));
    if !submissions.iter().any(Submission::is_accepted) {
        let problem = &judge.problem;
        let stand_in = match (reference_to_ship(judge, folder)?, &problem.rules) {
            (Some(path), _) if !is_binary(path) => {
                let document = Document::of_program(&judge.prepare_file(path)?, &judge.options)?;
                from_document(&document, &languages, notes).map(|submission| (submission, "the reference"))
            }
            (None, Some(rules)) => {
                let program = Shipped::written("plain-bfs.cpp", cpp::solution(problem, rules));
                Some((Submission::accepted(program), "a plain BFS that gridsmith wrote"))
            }
            _ => None,
        };
        let (submission, which) =
            stand_in.context("this package needs the source of an accepted solution; pass --accepted")?;
        notes.push(format!("the accepted submission is {which}; pass --accepted to give your own"));
        time_if_slow(judge, folder, &submission.program, &languages, notes)?;
        submissions.push(submission);
    }
    Ok(submissions)
}

/// The only reference, or else the first that passes all tests.
fn reference_to_ship<'a>(judge: &'a Judge, folder: &Folder) -> Result<Option<&'a PathBuf>> {
    let references = &judge.problem.programs.references;
    if references.len() <= 1 {
        return Ok(references.first());
    }
    for path in references {
        let program = judge.prepare_file(path)?;
        if first_failure(judge, folder, &program, &program.name, &mut Vec::new())?.is_none() {
            return Ok(Some(path));
        }
    }
    bail!("none of the references passes all tests within the limits; pass --accepted with a solution that does")
}

fn from_document(document: &Document, languages: &Languages, notes: &mut Vec<String>) -> Option<Submission> {
    let name = &document.file;
    if document.text.is_empty() {
        notes.push(format!("{name} is left out, as a judge needs its source"));
        return None;
    }
    let opens = |file| format!("{name} opens {file}, so it will fail on the judge; make it use the standard streams");
    notes.extend(document.opens.iter().map(opens));
    let source = Source { path: name.into(), text: document.text.clone() };
    let program = Shipped::new(Whole { source, modules: document.modules.clone() }, languages);
    Some(Submission { standard: document.standard, ..Submission::accepted(program) })
}

fn as_judged(submission: Submission, solution: &Solution, folder: &Folder) -> Submission {
    let mut rejections: Vec<_> = solution.rejections.iter().map(|failed| (failed.verdict, failed.sample)).collect();
    let fails = |group: &Group| {
        solution.rejections.iter().filter_map(|failed| failed.group.as_ref()).any(|own| group.counts(own))
    };
    let mut passes_a_group = !folder.groups().iter().all(fails);
    // The manifests of the first release have only the declared verdicts and the points.
    if rejections.is_empty() && solution.verdict.is_rejection() {
        rejections.push((solution.verdict.verdicts()[0], false));
        passes_a_group = solution.points > 0 || solution.groups.values().any(|verdict| verdict.is(Verdict::Ac));
    }
    Submission { expected: solution.verdict.clone(), rejections, passes_a_group, ..submission }
}

/// Runs an accepted solution whose language gets extra time or memory here, to see whether it needs that.
fn time_if_slow(
    judge: &Judge,
    folder: &Folder,
    program: &Shipped,
    languages: &Languages,
    notes: &mut Vec<String>,
) -> Result<()> {
    let source = &program.whole.source;
    let gets_more = |language: &Language| language.stretch.gives_more();
    if !languages.of(source).is_some_and(gets_more) {
        return Ok(());
    }
    let copy = Temporary::folder_in(&std::env::temp_dir())?;
    let name = program.name();
    let modules = program.whole.modules.iter().map(|(path, text)| (path.as_path(), text));
    for (path, text) in modules.chain([(Path::new(&name), &source.text)]) {
        store::write(&copy.path().join(path), text)?;
    }
    let tried = judge
        .prepare_file(&copy.path().join(&name))
        .and_then(|built| first_failure(judge, folder, &built, &name, notes));
    match tried {
        Ok(failure) => notes.extend(failure.map(|failure| format!("{name} goes in as accepted, but {failure}"))),
        Err(error) if error.is::<Interrupted>() => return Err(error),
        Err(_) => notes.push(format!("{name} could not be timed here, and may need more than the problem's limit")),
    }
    Ok(())
}
