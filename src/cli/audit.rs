//! `gridsmith audit`

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use super::arguments::{JudgeArgs, read_folder};
use super::context::{Context, Status};
use super::grade;
use super::package_report::{self, Ending};
use crate::core::base::text::{count, excerpt, printable};
use crate::host::store;
use crate::search::{Effort, Fate, Graded};
use crate::workflow::audit::grading::GradedPitfall;
use crate::workflow::audit::page::audit_page;
use crate::workflow::audit::{Audit, Finding, audit};
use crate::workflow::harden::{Purpose, Settings, examine};

/// The most characters of an input that are printed. `--json` has it whole.
const LONGEST_INPUT: usize = 600;

pub const ABOUT: &str = "Grade any folder of tests, or a jury's package";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(
    after_help = "Examples:\n  gridsmith audit treasure-island tests --html audit.html\n  gridsmith audit mypackage"
)]
pub struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The tests: each `.in`, at any depth, with its `.out` or `.ans` [default: those of the package]
    dir: Option<PathBuf>,
    /// Also write a page with a picture of each test, the groups, the solutions, the pitfalls and the mutants
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Search this many times as long as usual for inputs that kill mutants; 0 makes no mutants
    #[arg(long, value_name = "TIMES", default_value = "1")]
    effort: Effort,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        context.console.log_progress();
        match &self.dir {
            Some(dir) => self.audit_folder(context, dir),
            None => self.audit_package(context),
        }
    }

    fn audit_package(&self, context: &Context) -> Result<Status> {
        ensure!(
            self.judge.problem.are_a_package(),
            "name the folder of tests after the problem, or name a Kattis or Polygon package alone"
        );
        ensure!(self.html.is_none(), "--html is for a folder of tests; name the package, and then its folder of data");
        ensure!(
            !self.judge.changes_the_problem(),
            "a package is audited with its own programs and limits; to use others, name its folder of data after it"
        );
        let started = Instant::now();
        let options = self.judge.options(context, &[])?;
        let loaded = self.judge.problem.package(&options)?;
        let settings = Settings { purpose: Purpose::Audit, seed: 0, effort: self.effort, spent: started.elapsed() };
        let report = examine(loaded, context.engine, &options, settings)?;
        package_report::print(context, loaded, &report, Ending::Audited)?;
        Ok(Status::finding_if(!report.findings.is_empty()))
    }

    fn audit_folder(&self, context: &Context, dir: &Path) -> Result<Status> {
        let judge = self.judge.load(context, &[dir])?;
        let folder = read_folder(context, dir)?;
        if let Some(path) = &self.html {
            check_replaceable(path)?;
        }
        let audit = audit(&judge, &folder, self.effort, &self.judge.records)?;
        if let Some(path) = &self.html {
            store::write(path, audit_page(&judge.problem, &folder, &audit)?)?;
        }

        let grading = &audit.grading;
        context.console.notes(&folder.changes(&judge).notes());
        context.console.notes(&grading.notes);
        context.console.notes(unproven_note(&grading.pitfalls).as_slice());
        if !judge.problem.is_built_in() && grading.mutants.is_none() {
            context.console.note(
                "no pitfalls were tried, as they know only the built-in goals; \
                 name wrong solutions in a plan, or run `gridsmith judge`",
            );
        }
        let survivors: Vec<&GradedPitfall> = grading.pitfalls.iter().filter(|pitfall| pitfall.survives()).collect();
        let mutants = grading.mutants.as_ref().map(|grade| {
            let mut counts = grade::counts(grade);
            counts["all"] = json!(grade.mutants);
            counts
        });
        let mut listed = folder.manifest.iter().flat_map(|manifest| &manifest.tests);
        let is_confirmed = judge.answers.has_second_opinion() || listed.any(|test| test.confirmed);
        let json = json!({
            "tests": audit.tests.len(),
            "findings": audit.findings,
            "gaps": audit.gaps,
            "survivors": survivors,
            "pitfalls": grading.pitfalls,
            "unseen": grading.unseen,
            "mutants": mutants,
        });
        context.console.report(json, || self.describe(&audit, &survivors, is_confirmed))?;
        Ok(Status::finding_if(!audit.is_clean()))
    }

    fn describe(&self, audit: &Audit, survivors: &[&GradedPitfall], is_confirmed: bool) -> String {
        let mut text = String::new();
        for Finding { check, test, message, .. } in &audit.findings {
            let place = test.as_ref().map_or(String::new(), |test| format!("{test}: "));
            text += &format!("{}: {place}{message}\n", check.words());
        }
        if !is_confirmed {
            text += "unconfirmed: no second solver has checked the answers; add a second --reference\n";
        }
        text.extend(audit.gaps.iter().map(|gap| format!("{gap}\n")));
        for GradedPitfall { name, explanation, input, case, .. } in survivors {
            text += &format!("survives: {name}: {explanation}\n  defeated by: {}\n", self.killer(input, case));
        }
        let grading = &audit.grading;
        if let Some(grade) = &grading.mutants {
            let change = |Graded { diff, .. }: &Graded| {
                printable(&format!("{}:{}: {}  ==>  {}", grade.source, diff.line, diff.before, diff.after))
            };
            for mutant in grade.with_fate(Fate::SurvivesEverything) {
                text += &format!("may be right: {}\n", change(mutant));
            }
            for mutant in grade.with_fate(Fate::Survives) {
                let killer = self.killer(&mutant.input, &mutant.case);
                text += &format!("survives: {}\n  killed by: {killer}\n", change(mutant));
            }
        }
        text += &grade::describe(grading.mutants.as_ref(), grading.unseen, is_confirmed);
        text += &format!("{}, {}", count(audit.tests.len(), "test"), count(audit.findings.len(), "fault"));
        if !grading.pitfalls.is_empty() {
            let defeated = grading.pitfalls.iter().filter(|pitfall| pitfall.defeats > 0).count();
            text += &format!(", {defeated} of {} pitfalls defeated", grading.pitfalls.len());
        }
        text + "\n"
    }

    /// An input that kills a survivor: its text on one line, or else the command that generates it.
    fn killer(&self, input: &Option<String>, gen_arguments: &Option<String>) -> String {
        let [problem, flags] = self.judge.problem.words();
        match (input, gen_arguments) {
            (Some(input), _) => excerpt(&input.trim_end().replace('\n', " / "), 1, LONGEST_INPUT),
            (None, Some(arguments)) => format!("gridsmith gen {problem} {arguments}{flags}"),
            (None, None) => String::new(),
        }
    }
}

/// Refuses to write a page over a file that is something else.
fn check_replaceable(path: &Path) -> Result<()> {
    let is_page = |old: Vec<u8>| old.is_empty() || old.starts_with(b"<!doctype html>");
    ensure!(
        !path.is_file() || store::read(path, store::MAX_DATA).is_ok_and(is_page),
        "{} is not an audit page, and was left as it is; name another file",
        path.display()
    );
    Ok(())
}

/// What to tell of the pitfalls that no known input defeats.
fn unproven_note(pitfalls: &[GradedPitfall]) -> Option<String> {
    let unproven = pitfalls.iter().filter(|pitfall| pitfall.defeats == 0 && !pitfall.survives());
    let names: Vec<&str> = unproven.map(|pitfall| &pitfall.name[..]).collect();
    if names.is_empty() {
        return None;
    }
    let names = names.join(", ");
    Some(format!("no input is known to defeat these under this problem's rules, so they may be right for it: {names}"))
}
