//! `gridsmith gen`

use anyhow::Result;
use serde_json::json;

use super::arguments::{ProblemArgs, RunArgs};
use super::context::{Context, Status};
use crate::core::generate::{Impossible, Recipe, SeededRecipe};
use crate::core::model::grid::Size;

pub const ABOUT: &str = "Print one legal input";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "Example:\n  gridsmith gen treasure-island maze:loops=10% --size 20x30 --seed 7")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// FAMILY[:key=value,...]; see `gridsmith families`. A key may also be a name of the problem, as in K=3
    recipe: Recipe,
    /// The size of the board, in each case [default: the largest]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    #[arg(long, value_name = "N", default_value_t = 0)]
    /// The same seed always gives the same input
    seed: u64,
    #[command(flatten)]
    running: RunArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let problem = self.running.load(context, &self.problem)?;
        context.progress.begin("generating", 0);
        let seeded =
            SeededRecipe { recipe: self.recipe, size: self.size.unwrap_or(problem.largest()), seed: self.seed };
        let input = match seeded.generate(&problem) {
            // Another size is no remedy where no size has an input.
            Err(error) if error.is::<Impossible>() => self.problem.check_satisfiable(&problem).and(Err(error)),
            result => result,
        }?;
        if let Some(why) = problem.spec.undefined(&input) {
            context
                .console
                .note(&format!("the statement gives no answer where {why}; add `defined` to the recipe to avoid that"));
        }
        let input = problem.spec.write(&input);
        context.console.data(&if context.console.json { format!("{}\n", json!({ "input": input })) } else { input })?;
        Ok(Status::Fine)
    }
}
