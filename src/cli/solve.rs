//! `gridsmith solve`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;
use serde_json::json;

use super::arguments::JudgeArgs;
use super::context::{Context, Status};
use super::input_file::InputFile;
use crate::core::model::input::{CaseFile, Input, Sizes};
use crate::core::solve::{BuiltIn, Solver};
use crate::host::judge::Judge;
use crate::host::store::{self, Streamed};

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
    /// Why the statement gives no answer, if it gives none.
    undefined: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let judge = self.judge.load(context, &[])?;
        let inputs = InputFile::all(&self.files)?;
        context.progress.begin("solving", inputs.len());
        let solved: Vec<_> = inputs
            .par_iter()
            .map(|input| self.solve(context, &judge, input).inspect(|_| context.progress.advance()))
            .collect();
        let solved: Vec<Solved> = solved.into_iter().collect::<Result<_>>()?;
        for (input, solved) in inputs.iter().zip(&solved) {
            if let Some(why) = &solved.undefined {
                context.console.note(&format!("{}: the statement gives no answer where {why}", input.name()));
            }
        }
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
        let problem = &judge.problem;
        let name = input.name();
        let read_legal = |source: &mut dyn std::io::Read, length| {
            problem.spec.read_stream(source, length).filter(|parsed| problem.spec.allows(parsed, Sizes::Any))
        };
        let contents = match input.path() {
            Some(path) => store::stream(path, store::MAX_DATA, read_legal)?,
            None => Streamed::Whole(input.read(context)?),
        };
        let parsed = match contents {
            Streamed::Parsed(parsed) => parsed,
            Streamed::Whole(bytes) => {
                let file = problem.spec.open(&bytes).map_err(|mistake| mistake.in_file(&name))?;
                file.check(Sizes::Any).map_err(|mistake| mistake.in_file(&name))?;
                if !file.is_in_memory() && self.can_solve_by_case(judge) {
                    return self.solve_by_case(context, judge, &file, &name);
                }
                file.into_input()
            }
        };
        self.solve_whole(judge, &parsed, &name)
    }

    fn solve_whole(&self, judge: &Judge, parsed: &Input, name: &str) -> Result<Solved> {
        if let Some(why) = judge.problem.objection(parsed)? {
            bail!("{name}: {why}");
        }
        let started = Instant::now();
        let answer = if self.engine == Choice::Oracle {
            judge.answers.plain(parsed)?.1
        } else {
            judge.answers.expected(parsed)?
        };
        if self.engine == Choice::Both {
            let (engine, output) = judge.answers.plain(parsed)?;
            let opinion = judge.answers.compare(parsed, &answer, engine, output)?;
            let _ = judge.answers.confirm(parsed, &answer, opinion, name, &self.judge.records)?;
        }
        Ok(Solved { answer, time: started.elapsed(), undefined: judge.problem.spec.undefined(parsed) })
    }

    /// Whether only the built-in solvers have a say. A program or a checker is given the whole input.
    fn can_solve_by_case(&self, judge: &Judge) -> bool {
        let programs = &judge.problem.programs;
        let asks_a_slow_reference = self.engine != Choice::Fast && programs.slow_reference.is_some();
        let asks_a_checker = self.engine == Choice::Both && judge.problem.has_checker();
        programs.references.is_empty() && !asks_a_slow_reference && !asks_a_checker
    }

    /// Solves a file of very many cases, with one in memory at a time.
    fn solve_by_case(&self, context: &Context, judge: &Judge, file: &CaseFile, name: &str) -> Result<Solved> {
        let problem = &judge.problem;
        if let Some(why) = problem.objection_to(|| file.exact())? {
            bail!("{name}: {why}");
        }
        let first = if self.engine == Choice::Oracle { BuiltIn::ORACLE } else { BuiltIn::fast(context.engine) };
        let mut answer = String::new();
        let mut time = Duration::ZERO;
        for (number, case) in (1..).zip(file.cases()) {
            let started = Instant::now();
            let output_of =
                |solver: &BuiltIn| solver.output_of_case(problem, &case, number).map_err(|why| anyhow!(why));
            let output = output_of(&first)?;
            if self.engine == Choice::Both {
                let second = output_of(&BuiltIn::ORACLE)?;
                let alone = Input::from(case.into_owned());
                let opinion = judge.answers.compare(&alone, &output, BuiltIn::ORACLE.name(), second)?;
                let _ = judge.answers.confirm(&alone, &output, opinion, name, &self.judge.records)?;
            }
            answer += &output;
            time += started.elapsed();
        }
        Ok(Solved { answer, time, undefined: file.undefined() })
    }
}
