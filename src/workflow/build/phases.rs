//! Building a suite from a plan, all or nothing.

use std::path::Path;

use anyhow::{Result, bail};

use super::choosing::choose_tests;
use super::declared::PlanSolution;
use super::drafts::draft;
use super::earlier;
use super::harden::Strength;
use super::staging::stage_tests;
use super::summary;
use super::timing::{self, Timing};
use super::verdicts::SolutionRun;
use crate::host::judge::Judge;
use crate::host::store::StagedFolder;
use crate::workflow::suite::manifest::{self, Document, ListedTest, Manifest};
use crate::workflow::suite::plan::{Group, Plan};
use crate::workflow::suite::sources;

pub struct Built {
    pub manifest: Manifest,
    /// What is unconfirmed or never reached, and what is wrong with the checker.
    pub gaps: Vec<String>,
    /// The strength of the last group.
    pub strength: Strength,
    pub timing: Option<Timing>,
    pub notes: Vec<String>,
}

/// The error of declared verdicts that do not occur.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unmet(String);

/// Writes the suite to `folder`. On any error, a [`crate::host::judge::record::Mismatch`] and
/// [`Unmet`] among them, the folder is left as it was.
pub fn build(judge: &Judge, plan: &Plan, folder: &Path, records: &Path) -> Result<Built> {
    judge.answers.check_fit_for_judge_data()?;
    let earlier = check_folder(plan, folder)?;
    let mut staged = StagedFolder::new(folder)?;
    let statement = read_statement(plan)?;
    let solutions = PlanSolution::build_all(judge, plan)?;
    let mut notes: Vec<String> = solutions.iter().flat_map(|solution| solution.program.notes.clone()).collect();
    // Before the work, so that a file which is edited during it counts as changed.
    let sources = sources::record(judge, plan, folder)?;

    let drafted = draft(judge, plan)?;
    notes.extend(drafted.notes());
    let (tests, strength) = choose_tests(judge, plan, &drafted, &solutions, &mut notes)?;
    let (listed, doubt) = stage_tests(judge, plan, &tests, &mut staged, records)?;
    notes.extend(judge.answers.notes_on_limits());
    notes.extend(judge.answers.notes_on_votes(None)?);
    let mut manifest = start_manifest(judge, plan, listed, statement);
    earlier::check_inputs_survive(plan, folder, &manifest)?;

    let runs = SolutionRun::of_all(judge, plan, &solutions, &tests)?;
    check_verdicts(&runs, &staged, &manifest, records)?;
    summary::confirm(judge, &runs, &mut manifest);
    notes.extend(doubt.and_then(|reason| summary::unconfirmed_note(&manifest, &reason)));
    let gaps = summary::gaps(judge, plan, &tests, &manifest)?;
    let timing = timing::measure(judge, &runs, &mut notes)?;

    manifest.solutions = runs.iter().map(|run| run.entry(judge)).collect::<Result<_>>()?;
    manifest.sources = sources;
    notes.extend(earlier.and_then(|earlier| earlier::lost_plan_note(&earlier, &manifest, plan)));
    commit(staged, &manifest)?;
    Ok(Built { manifest, gaps, strength, timing, notes })
}

/// Refuses a folder where a build would lose the user's work. Returns the manifest of an earlier build there.
fn check_folder(plan: &Plan, folder: &Path) -> Result<Option<Manifest>> {
    let earlier = Manifest::read(folder)?;
    Manifest::check_unedited(folder)?;
    earlier::protect_inputs(plan, folder)?;
    Ok(earlier)
}

fn read_statement(plan: &Plan) -> Result<Option<Document>> {
    let Some(file) = &plan.statement else { return Ok(None) };
    Ok(Some(Document::of_statement(&file.path)?.named(file)))
}

/// The manifest, as yet without its solutions and its sources.
fn start_manifest(judge: &Judge, plan: &Plan, tests: Vec<ListedTest>, statement: Option<Document>) -> Manifest {
    Manifest {
        format: 1,
        problem: judge.problem.name.clone(),
        seed: plan.seed,
        groups: plan.groups.iter().filter(|group| !group.name.is_empty()).map(|group| listed(plan, group)).collect(),
        tests,
        solutions: Vec::new(),
        statement,
        sources: Vec::new(),
    }
}

/// Fails with [`Unmet`] unless every solution gets the verdicts that are declared for it.
fn check_verdicts(runs: &[SolutionRun], staged: &StagedFolder, manifest: &Manifest, records: &Path) -> Result<()> {
    let misses: Vec<String> = runs.iter().flat_map(SolutionRun::misses).collect();
    if !misses.is_empty() {
        bail!(unmet(misses, staged, manifest, records));
    }
    Ok(())
}

/// Puts the staged tests and their manifest in place of those of an earlier build.
fn commit(mut staged: StagedFolder, manifest: &Manifest) -> Result<()> {
    staged.add(manifest::FILE, manifest.to_sealed_json()?.as_bytes(), false)?;
    staged.commit(Manifest::owned)
}

/// Names all `misses`, and puts the `staged` tests among the records, where they can be looked at.
fn unmet(misses: Vec<String>, staged: &StagedFolder, manifest: &Manifest, records: &Path) -> Unmet {
    let folder = records.join(format!("{}-unmet", manifest.problem));
    let tests = match staged.copy_for(&folder).and_then(|copy| commit(copy, manifest)) {
        Ok(()) => format!("The tests are in {}, to look at or to judge.", folder.display()),
        Err(error) => format!("The tests could not be kept: {error:#}"),
    };
    Unmet(match &misses[..] {
        [miss] => format!("{miss}; correct the solution or the plan\n{tests}"),
        _ => format!(
            "{} declared verdicts do not occur:\n  {}\nCorrect the solutions or the plan. {tests}",
            misses.len(),
            misses.join("\n  ")
        ),
    })
}

fn listed(plan: &Plan, group: &Group) -> manifest::Group {
    let bounds = group.problem.bounds();
    manifest::Group {
        name: group.name.clone(),
        points: group.points,
        max_rows: bounds.rows.max,
        max_cols: bounds.cols.max,
        constraints: group.constraints.clone(),
        include: group.included.iter().map(|&index| plan.groups[index].name.clone()).collect(),
    }
}
