//! `gridsmith infer`

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::arguments::{BuildArgs, write_new};
use super::context::{Context, Status};
use super::hints::{HintArgs, References, assumptions, assumptions_json, load_recognised};
use crate::core::infer::Inferred;
use crate::host::judge::Judge;
use crate::host::store;
use crate::workflow::package::{Loaded, Package, is_package};
use crate::workflow::samples;

pub const ABOUT: &str = "Write a problem file from samples";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(
    after_help = "Examples:\n  gridsmith infer test/ --statement problem.html -o problem.toml\n  gridsmith infer 1.in 2.in --reference accepted.cpp --constraints '1 ≤ N, M ≤ 1,000'"
)]
pub struct Args {
    /// Input files, a folder or a zip of them, CPH's `.prob` file, a statement with examples, or a jury's package
    #[arg(required_unless_present = "statement")]
    samples: Vec<PathBuf>,
    /// The file to write, or `-` for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// An accepted solution, to tell layouts apart and to give the answers; may be repeated
    #[arg(long = "reference", value_name = "SOLUTION")]
    references: Vec<PathBuf>,
    #[command(flatten)]
    hints: HintArgs,
    #[command(flatten)]
    building: BuildArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let options = self.building.options(context, &[])?;
        if let [path] = &self.samples[..]
            && is_package(path)
        {
            return self.infer_package(context, &Loaded::new(Package::open(path)?, &options)?);
        }
        let written = self.references_as_written()?;
        let references = References { paths: &self.references, written: &written, options: &options };
        let samples = samples::read(&self.samples, self.hints.statement.as_deref(), None)?;
        let known = self.hints.entry_for(&samples);
        let (file, problem) = match known {
            Some(entry) => (entry.file_with_references(&written), load_recognised(context, entry, &samples)?),
            None => {
                let Inferred { file, problem, .. } = self.hints.infer(context, &samples, Some(references))?;
                (file, problem)
            }
        };
        if !self.references.is_empty() {
            // A judge checks its reference on the samples.
            let mut problem = problem.clone();
            problem.programs.references.clone_from(&self.references);
            context.console.notes(Judge::new(problem, context.engine, options.clone())?.answers.sample_notes());
        }

        let text = if self.output == Path::new("-") {
            file.clone()
        } else {
            write_new(&self.output, &file)?;
            let path = self.output.display();
            match known {
                Some(_) => format!("wrote {path}\n"),
                None => {
                    format!("wrote {path}; check it against the statement, as it assumes:\n{}", assumptions(&problem))
                }
            }
        };
        let json = json!({
            "file": file,
            "assumptions": assumptions_json(&problem),
            "sizes": problem.samples.iter().map(|sample| sample.input.largest().size.to_string()).collect::<Vec<_>>(),
            "catalogue": known.iter().map(|entry| entry.name).collect::<Vec<_>>(),
        });
        context.console.report(json, || text)?;
        Ok(Status::Fine)
    }

    fn infer_package(&self, context: &Context, loaded: &Loaded) -> Result<Status> {
        context.console.notes(&loaded.notes);
        let mut text = loaded.file.clone();
        if self.output != Path::new("-") {
            write_new(&self.output, &loaded.file)?;
            text = format!("wrote {}\n", self.output.display());
        }
        context
            .console
            .report(json!({ "file": loaded.file, "assumptions": assumptions_json(&loaded.problem) }), || text)?;
        Ok(Status::Fine)
    }

    /// The references as the problem file is to name them. That file names its programs from its own folder.
    fn references_as_written(&self) -> Result<Vec<PathBuf>> {
        if store::folder_of(&self.output) == Path::new(".") {
            return Ok(self.references.clone());
        }
        Ok(self.references.iter().map(std::path::absolute).collect::<Result<_, _>>()?)
    }
}
