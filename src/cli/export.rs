//! `gridsmith export`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::arguments::{JudgeArgs, read_folder};
use super::context::{Context, Status};
use crate::core::base::text::count;
use crate::workflow::export::{Layout, Request, export};

pub const ABOUT: &str = "Write a judge's package, as a folder or a .zip";

#[derive(clap::Args)]
#[command(mut_arg("statement", |flag| flag.help("The statement, in place of the plan's. Beside samples, it is read too")))]
#[command(about = ABOUT, long_about = None)]
#[command(
    after_help = "Example:\n  gridsmith export treasure-island tests --format kattis -o treasure.zip --accepted right.cpp"
)]
pub struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The tests, from `gridsmith build` or from elsewhere
    dir: PathBuf,
    /// The judge's layout
    #[arg(long)]
    format: Layout,
    /// The folder, or the file that ends in .zip or .kpp, to write
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// A right solution to include, once it has passed the tests; may be repeated
    #[arg(long, value_name = "SOLUTION")]
    accepted: Vec<PathBuf>,
    /// Your copy of testlib.h, for the programs that include it [default: the checker's, or the one in this folder]
    #[arg(long, value_name = "FILE")]
    testlib: Option<PathBuf>,
}

impl Args {
    pub fn run(mut self, context: &Context) -> Result<Status> {
        let statement = self.judge.problem.statement_to_ship();
        let judge = self.judge.load(context, &[&self.dir, &self.output])?;
        let folder = read_folder(context, &self.dir)?;
        let request = Request {
            layout: self.format,
            target: &self.output,
            accepted: &self.accepted,
            statement: statement.as_deref(),
            testlib: self.testlib.as_deref(),
            records: &self.judge.records,
        };
        let notes = export(&judge, &folder, &request)?;
        context.console.notes(&notes);
        let json = json!({ "path": self.output.to_string_lossy(), "tests": folder.tests.len(), "notes": notes });
        context
            .console
            .report(json, || format!("wrote {} to {}\n", count(folder.tests.len(), "test"), self.output.display()))?;
        Ok(Status::Fine)
    }
}
