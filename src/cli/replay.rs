//! `gridsmith replay`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::json;

use super::arguments::{JudgeArgs, SolutionArgs};
use super::console::table;
use super::context::{Context, Status};
use crate::core::base::text::count;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::host::judge::near_limit_note;
use crate::host::judge::record::load_all;
use crate::host::run::Verdict;
use crate::workflow::stress::Note;

pub const ABOUT: &str = "Run a solution on the recorded failures";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "Example:\n  gridsmith replay treasure-island mine.cpp")]
pub struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    solution: SolutionArgs,
    /// Count inputs that the statement leaves undefined as failures
    #[arg(long)]
    strict: bool,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<Status> {
        let console = &context.console;
        let solution = self.solution.settle(context, &mut self.judge.problem)?;
        let judge = self.judge.load(context, &[])?;
        let records = self.legal_records(context, &judge.problem)?;
        context.progress.begin("replaying", records.len());
        let program = judge.prepare(&solution)?;
        console.notes(&program.notes);
        let judged: Vec<_> = records
            .par_iter()
            .map(|(_, input)| judge.try_input(&program, input).inspect(|_| context.progress.advance()))
            .collect::<Result<_>>()?;

        let mut failures = Vec::new();
        let mut entries = Vec::new();
        let mut rows = Vec::new();
        for ((path, input), (expected, judgement)) in records.iter().zip(judged) {
            let path = path.to_string_lossy();
            let verdict = judgement.verdict;
            let is_excused = verdict != Verdict::Ac && !self.strict && judge.problem.spec.undefined(input).is_some();
            if verdict == Verdict::Ac {
                console.notes(near_limit_note(&program, judgement.run.time, &path).as_slice());
            } else if is_excused {
                console.note(&Note::undefined(&judge.problem, input, &expected, &judgement).to_string());
            } else {
                if failures.is_empty() {
                    let text = judge.problem.spec.write(input);
                    console.notes(&judge.try_other_builds(&program, text.as_bytes(), &expected, verdict));
                }
                failures.push(verdict);
            }
            entries
                .push(json!({ "record": path, "verdict": verdict, "detail": judgement.detail, "excused": is_excused }));
            let shown = if is_excused { "-".to_owned() } else { verdict.to_string() };
            rows.push(vec![shown, path.into_owned(), judgement.detail]);
        }

        let verdict = failures.first().copied().unwrap_or(Verdict::Ac);
        console.report(json!({ "verdict": verdict, "records": entries }), || match records.len() {
            0 => format!("{} has no record of {}\n", self.judge.records.display(), judge.problem.name),
            total => format!("{}{} of {} passed\n", table(rows), total - failures.len(), count(total, "record")),
        })?;
        Ok(Status::finding_if(verdict != Verdict::Ac))
    }

    /// The recorded inputs that `problem` allows. Each of the others gets a note.
    fn legal_records(&self, context: &Context, problem: &Problem) -> Result<Vec<(PathBuf, Input)>> {
        let folder = &self.judge.records;
        ensure!(
            folder.is_dir(),
            "there is no folder {}; run `gridsmith stress` first, or name the folder with --records",
            folder.display()
        );
        let mut records = Vec::new();
        for (path, input) in load_all(problem, folder)? {
            if problem.may_be_legal(&input) && problem.vet(&input)? {
                records.push((path, input));
            } else {
                let path = path.display();
                let note =
                    format!("{path} is skipped, as the problem does not allow it; was it found with --max-size?");
                context.console.note(&note);
            }
        }
        Ok(records)
    }
}
