//! `gridsmith validate`

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;

use super::arguments::{ProblemArgs, RunArgs, read_folder};
use super::context::{Context, Status};
use super::input_file::InputFile;
use crate::core::base::text::{Mistake, Position, count};
use crate::core::model::problem::Problem;
use crate::host::store;

pub const ABOUT: &str = "Check inputs byte for byte, as a judge's validator does";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "Example:\n  gridsmith validate treasure-island tests/*.in")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The inputs, or folders of `.in` files [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Rewrite each file whose white space, encoding or letter case is off. Standard input is printed
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    running: RunArgs,
}

struct Checked {
    mistake: Option<Mistake>,
    fixed: bool,
    /// Standard input in the exact format, under --fix.
    printed: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let problem = self.running.load(context, &self.problem)?;
        let mut files = Vec::new();
        for path in &self.files {
            if path.is_dir() {
                files.extend(read_folder(context, path)?.tests.into_iter().map(|test| test.input));
            } else {
                files.push(path.clone());
            }
        }
        let inputs = InputFile::all(&files)?;
        context.progress.begin("validating", inputs.len());
        let checked: Vec<_> = inputs.par_iter().map(|input| self.check(context, &problem, input)).collect();
        let checked: Vec<Checked> = checked.into_iter().collect::<Result<_>>()?;
        let invalid = checked.iter().filter(|checked| checked.mistake.is_some()).count();
        let entry = |(input, checked): (&InputFile, &Checked)| {
            json!({
                "file": input.name(),
                "valid": checked.mistake.is_none(),
                "fixed": checked.fixed,
                "error": checked.mistake,
                "input": checked.printed,
            })
        };
        let mut lines = String::new();
        for (input, checked) in inputs.iter().zip(&checked) {
            match &checked.mistake {
                Some(mistake) => lines += &format!("{}:{mistake}\n", input.name()),
                None if checked.fixed => lines += &format!("{}: fixed\n", input.name()),
                None => {}
            }
        }
        match checked.iter().find_map(|checked| checked.printed.as_ref()) {
            // Standard output is then the fixed input and nothing else.
            Some(text) if !context.console.json => {
                for line in lines.lines() {
                    context.console.note(line);
                }
                context.console.data(text)?;
            }
            _ => {
                let json = json!({ "files": inputs.iter().zip(&checked).map(entry).collect::<Vec<_>>() });
                let summary = format!("{} of {} valid\n", inputs.len() - invalid, count(inputs.len(), "input"));
                context.console.report(json, || lines + &summary)?;
            }
        }
        Ok(Status::finding_if(invalid > 0))
    }

    fn check(&self, context: &Context, problem: &Problem, input: &InputFile) -> Result<Checked> {
        let bytes = input.read(context)?;
        let exact = if self.fix { problem.spec.open(&bytes).ok().map(|file| file.exact()) } else { None };
        let fixed = exact.as_ref().filter(|exact| exact.as_bytes() != bytes);
        if let (Some(path), Some(exact)) = (input.path(), fixed) {
            store::write(path, exact)?;
        }
        let bytes = exact.as_ref().map_or(&bytes[..], String::as_bytes);
        let mistake = match problem.word_of_validator(bytes) {
            Some(objection) => objection?.map(|why| Position::START.mistake(why, "correct the input")),
            None => problem.validate_file(bytes)?.err(),
        };
        context.progress.advance();
        let fixed = fixed.is_some();
        let printed = if input.path().is_none() { exact } else { None };
        Ok(Checked { mistake, fixed, printed })
    }
}
