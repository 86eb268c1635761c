//! `gridsmith solve`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;

use super::arguments::{InputFile, JudgeArgs};
use super::{Context, Status};
use crate::input::Sizes;
use crate::judge::Judge;
use crate::progress;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Choice {
    /// The bit-packed engine, or the reference if there is one
    Fast,
    /// The plain queue BFS, or the slow reference
    Oracle,
    /// Both, which must agree
    Both,
}

pub const ABOUT: &str = "Print each file's answer, in order";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "Example:\n  gridsmith gen tomato maze | gridsmith solve tomato --engine both")]
pub struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// Inputs of any size [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The solver
    #[arg(long, default_value = "fast")]
    engine: Choice,
}

struct Solved {
    answer: String,
    /// The time taken, without reading the file.
    time: Duration,
    note: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let (judge, inputs) = (self.judge.load(context, &[])?, InputFile::all(&self.files)?);
        progress::begin("solving", inputs.len());
        let solved: Vec<_> = inputs.par_iter().map(|input| self.solve(context, &judge, input)).collect();
        let solved: Vec<Solved> = solved.into_iter().collect::<Result<_>>()?;
        solved.iter().flat_map(|solved| &solved.note).for_each(|note| context.console.note(note));
        if context.console.json {
            let entry = |(input, solved): (&InputFile, &Solved)| {
                json!({
                    "file": input.name(),
                    "answer": solved.answer.trim_end(),
                    "seconds": solved.time.as_secs_f64(),
                })
            };
            context
                .console
                .report(json!({ "answers": inputs.iter().zip(&solved).map(entry).collect::<Vec<_>>() }), String::new)?;
        } else {
            context.console.data(&solved.into_iter().map(|solved| solved.answer).collect::<String>())?;
        }
        Ok(Status::Fine)
    }

    fn solve(&self, context: &Context, judge: &Judge, input: &InputFile) -> Result<Solved> {
        let parsed = judge.problem.read(&input.view(context)?, Sizes::Any, input.name())?;
        let started = Instant::now();
        let answer = if self.engine == Choice::Oracle {
            judge.answers.plain(&parsed)?.1
        } else {
            judge.answers.expected(&parsed)?
        };
        if self.engine == Choice::Both {
            let (engine, output) = judge.answers.plain(&parsed)?;
            let opinion = judge.answers.compare(&parsed, &answer, engine, output)?;
            let _ = judge.answers.confirm(&parsed, &answer, opinion, &input.name(), &self.judge.records)?;
        }
        let time = started.elapsed();
        progress::advance();
        let note = judge
            .problem
            .spec
            .undefined(&parsed)
            .map(|why| format!("{}: the statement gives no answer where {why}", input.name()));
        Ok(Solved { answer, time, note })
    }
}
