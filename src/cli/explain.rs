//! `gridsmith explain`

use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use serde_json::{Value, json};

use super::console::{Console, indented};
use super::context::{Context, Status};
use super::stress::{self, Stressed};
use super::stress_report::{SHOWN, StressReport, merged};
use crate::core::base::text::{count, excerpt};
use crate::core::picture::Picture;
use crate::workflow::explain::{Explanation, Fix, PatchFile, Survived, Suspect, explain};
use crate::workflow::stress::Counterexample;

pub const ABOUT: &str = "Show when a solution fails, the faulty line, and a fix that has been tested";

/// The most characters of a line of the source that are shown.
const LONGEST_LINE: usize = 160;

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[group(id = "explain")]
#[command(
    after_help = "Examples:\n  gridsmith explain test/ mine.py --reference accepted.cpp --statement problem.html\n  gridsmith explain treasure-island mine.cpp --patch fix.diff"
)]
pub struct Args {
    #[command(flatten)]
    stress: stress::Args,
    /// Write the fix to this file, as a diff. The solution itself is never changed
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
}

/// The keys that `explain` adds to the JSON of `stress`.
fn further_json(explanation: &Explanation) -> Value {
    let fix =
        explanation.fix.as_ref().map(|fix| merged(json!({ "line": fix.line, "diff": fix.diff }), json!(fix.survived)));
    json!({ "conditions": explanation.conditions, "lines": explanation.lines, "fix": fix })
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<Status> {
        let console = &context.console;
        let patch_file = self.patch.as_deref().map(PatchFile::new).transpose()?;
        let mut stressed = match self.stress.search(context, further_json(&Explanation::default()))? {
            ControlFlow::Continue(stressed) => stressed,
            ControlFlow::Break(status) => return Ok(status),
        };
        stressed.try_other_builds(console);
        let Stressed { judge, program, settings, report, .. } = &stressed;
        let explanation = match &report.failure {
            Some(failure) => explain(judge, program, settings, failure),
            None => Explanation::default(),
        };
        console.notes(&explanation.notes);
        let printed = stressed.printed();
        match &report.failure {
            _ if console.json => {
                console.report(printed.json_with(further_json(&explanation), &explanation.notes), String::new)?
            }
            Some(failure) => print(console, &printed, failure, &explanation)?,
            None => console.say(&format!("no failure to explain\n{}", printed.pass()))?,
        }
        match (patch_file, &explanation.fix, &program.compiled) {
            (Some(file), Some(fix), Some(compiled)) => {
                file.write(compiled, &fix.text).context("the patch was not written")?
            }
            (Some(_), ..) => console.note("there is no fix, so the file of --patch was not written"),
            (None, ..) => {}
        }
        stressed.conclude()
    }
}

/// The counterexample, and then when the program fails, where, and the fix.
fn print(console: &Console, printed: &StressReport, failure: &Counterexample, explanation: &Explanation) -> Result<()> {
    console.say(&(printed.failure(failure) + &printed.doubt(failure) + &printed.assumed() + &when(explanation)))?;
    if let Some(case) = failure.smallest().test.input.cases.last().filter(|_| !explanation.idle_cells.is_empty()) {
        let picture = Picture::dimming(&printed.judge.problem, case, &explanation.idle_cells, SHOWN);
        console.picture(&format!("\n{}", indented(&picture.terminal())))?;
    }
    let Some(compiled) = printed.program.compiled.as_ref().filter(|compiled| compiled.grammar.is_some()) else {
        return Ok(());
    };
    if explanation.is_cut_short && explanation.lines.is_empty() {
        return Ok(());
    }
    console.say(&(place(&printed.program.name, &compiled.text, &explanation.lines) + &remedy(explanation)))
}

fn when(Explanation { conditions, failing, passing, .. }: &Explanation) -> String {
    if *failing == 0 {
        return String::new();
    }
    let mut text =
        format!("\nwhen it fails, from {} that it fails and {passing} that it passes:\n", count(*failing, "input"));
    if conditions.is_empty() {
        text += "  nothing simple was found that tells them apart\n";
    }
    text + &indented(&conditions.join("\n"))
}

/// The `suspects` among the lines of `source`, as a compiler shows them.
fn place(name: &str, source: &str, suspects: &[Suspect]) -> String {
    if suspects.is_empty() {
        return "\nwhere: the evidence is too weak to name a line\n".to_owned();
    }
    let mut text = "\nwhere, the likeliest first:\n".to_owned();
    for Suspect { line, reason } in suspects {
        let code = excerpt(source.lines().nth(line - 1).unwrap_or_default().trim(), 1, LONGEST_LINE);
        let _ = writeln!(text, "{name}:{line}: {reason}\n{line:>5} | {code}");
    }
    text
}

fn remedy(Explanation { fix, edits, has_untested_edit, .. }: &Explanation) -> String {
    let Some(Fix { diff, survived, .. }) = fix else {
        return match edits {
            0 => String::new(),
            _ if *has_untested_edit => {
                "\nno fix: an edit passes the small inputs, but could not be tested further\n".to_owned()
            }
            _ => format!("\nno fix was found among {}\n", count(*edits, "small edit")),
        };
    };
    let Survived { cases, extremes, extremes_not_reached, not_judged } = *survived;
    let mut text = format!(
        "\na fix, which passes {}, with {} at the largest size",
        count(cases, "case"),
        count(extremes, "extreme")
    );
    if not_judged > 0 {
        text += &format!("; {} gave no verdict", count(not_judged, "other case"));
    }
    if extremes_not_reached > 0 {
        text += &format!("; it was not run on {}", count(extremes_not_reached, "more extreme"));
    }
    format!("{text}:\n{diff}")
}
