//! Samples in the place of a problem: the flags that go with them, and how their assumptions are shown.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::console::{indented, table};
use super::context::Context;
use crate::core::infer::{self, Hints, Inferred, Opinion, Samples, recognise};
use crate::core::model::catalogue::Entry;
use crate::core::model::problem::Problem;
use crate::host::judge::Witness;
use crate::host::run::Options;
use crate::host::sys::shell_word;

const HEADING: &str = "Samples as the problem";

/// What may be said beside samples.
#[derive(clap::Args)]
pub struct HintArgs {
    /// The whole statement, as text, Markdown or a saved page, in English, Korean or Japanese
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    pub statement: Option<PathBuf>,
    /// Bounds, pasted from the statement
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = HEADING)]
    constraints: Vec<String>,
    /// The lines of an input, as in 'W H; grid[H][W]' or 'T: N; grid[N][N]'
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    layout: Option<String>,
    /// Do not assume this, though every sample keeps it
    #[arg(long = "drop", value_name = "ASSUMPTION", allow_hyphen_values = true, help_heading = HEADING)]
    dropped: Vec<String>,
    /// Infer the problem even if the samples are those of a built-in one
    #[arg(long, help_heading = HEADING)]
    no_catalogue: bool,
}

/// The accepted solutions, of which there may be none.
#[derive(Clone, Copy)]
pub struct References<'a> {
    pub paths: &'a [PathBuf],
    /// The same files, as a problem file is to name them.
    pub written: &'a [PathBuf],
    pub options: &'a Options,
}

impl References<'_> {
    fn consult(&self, path: &Path, problem: &Problem) -> Result<Box<dyn Opinion>> {
        self.options.progress.begin("asking the reference about the layout", 0);
        Ok(Box::new(Witness::consult(problem, path, self.options)?))
    }
}

impl HintArgs {
    /// Whether they ask for inference, even from the samples of a built-in problem.
    fn ask_for_inference(&self) -> bool {
        self.no_catalogue || self.layout.is_some() || !self.constraints.is_empty() || !self.dropped.is_empty()
    }

    /// These flags as a shell must be given them.
    pub fn words(&self) -> String {
        let given =
            [("constraints", &self.constraints[..]), ("layout", self.layout.as_slice()), ("drop", &self.dropped)];
        let switch = self.no_catalogue.then(|| " --no-catalogue".to_owned());
        given
            .into_iter()
            .flat_map(|(flag, texts)| texts.iter().map(move |text| format!(" --{flag} {}", shell_word(text))))
            .chain(self.statement.iter().map(|path| format!(" --statement {}", shell_word(path))))
            .chain(switch)
            .collect()
    }

    /// The built-in problem that stands in for `samples`.
    pub fn entry_for(&self, samples: &Samples) -> Option<&'static Entry> {
        if self.ask_for_inference() { None } else { recognise(samples) }
    }

    /// Infers a problem, and tells of all that the user should know at once.
    pub fn infer(&self, context: &Context, samples: &Samples, references: Option<References>) -> Result<Inferred> {
        if !self.no_catalogue
            && let Some(entry) = recognise(samples)
        {
            context.console.note(&format!(
                "{}. To use its exact constraints, leave out --constraints, --layout and --drop",
                recognised_as(entry)
            ));
        }
        let hints = Hints {
            layout: self.layout.clone(),
            constraints: self.constraints.join("\n"),
            dropped: self.dropped.clone(),
        };
        context.progress.begin("inferring the problem", 0);
        let quote = |word: &str| shell_word(word);
        let inferred = match references.filter(|references| !references.paths.is_empty()) {
            Some(references) => {
                let consult = |problem: &Problem| references.consult(&references.paths[0], problem);
                let reference = infer::Reference { written: references.written, consult: &consult };
                infer::infer(samples, &hints, Some(reference), quote)?
            }
            None => infer::infer(samples, &hints, None, quote)?,
        };
        context.console.notes(&inferred.notes);
        Ok(inferred)
    }
}

fn recognised_as(entry: &Entry) -> String {
    format!("these are the samples of the built-in problem `{}` ({}, {})", entry.name, entry.ids, entry.title)
}

/// The problem of `entry`, which the user is told stands in for `samples`.
pub fn load_recognised(context: &Context, entry: &Entry, samples: &Samples) -> Result<Problem> {
    let (problem, notes) = infer::with_samples(entry, samples)?;
    context.console.note(&format!("{}, so that is used; --no-catalogue turns this off", recognised_as(entry)));
    context.console.notes(&notes);
    Ok(problem)
}

/// All that `problem` only assumes, as a table. Nothing, if it is no inferred problem.
pub fn assumptions(problem: &Problem) -> String {
    let rows = problem.assumptions.iter().flat_map(|all| all.describe(&problem.spec));
    indented(&table(rows.map(|(sort, text)| vec![sort.to_owned(), text])))
}

/// The same as JSON.
pub fn assumptions_json(problem: &Problem) -> serde_json::Value {
    json!(problem.assumptions.as_ref().map(|all| {
        let constraints: Vec<&str> = all.constraints.iter().map(|assumption| &assumption.text[..]).collect();
        json!({ "layout": all.layout, "constraints": constraints, "doubts": all.doubts, "not_read": all.unread })
    }))
}
