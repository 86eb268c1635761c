//! `gridsmith build`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use super::arguments::JudgeArgs;
use super::context::{Context, Status};
use super::grade;
use crate::core::base::text::count;
use crate::core::base::text::units::show_duration;
use crate::core::model::problem::Problem;
use crate::host::store;
use crate::search::Effort;
use crate::workflow::build::build;
use crate::workflow::build::timing::{SolutionTime, Timing};
use crate::workflow::suite::default_plan;
use crate::workflow::suite::plan::Plan;

pub const ABOUT: &str = "Write judge data: DIR/*.in, DIR/*.out and DIR/manifest.json";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "Example:\n  gridsmith build treasure-island -o tests")]
pub struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The folder to write. Only files from an earlier build are replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A plan from `gridsmith init` [default: the plan that it writes]
    #[arg(long)]
    plan: Option<PathBuf>,
    /// Replace the plan's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Search this many times as long as usual; 0 is no search [default: the plan's, or 1]
    #[arg(long, value_name = "TIMES")]
    effort: Option<Effort>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        context.console.log_progress();
        let judge = self.judge.load(context, &[&self.output])?;
        self.judge.problem.check_satisfiable(&judge.problem)?;
        let plan = self.plan(&judge.problem)?;
        let built = build(&judge, &plan, &self.output, &self.judge.records)?;
        context.console.notes(&built.notes);
        let tests = built.manifest.tests.len();
        let solutions = built.manifest.solutions.len();
        let confirmed = built.manifest.tests.iter().filter(|test| test.confirmed).count();
        let strength = &built.strength;
        let defeated = strength.pitfalls - strength.survivors.len();
        let json = json!({
            "tests": tests,
            "confirmed": confirmed,
            "gaps": built.gaps,
            "seed": plan.seed,
            "pitfalls": strength.pitfalls,
            "defeated": defeated,
            "unseen": strength.unseen,
            "mutants": strength.mutants.as_ref().map(grade::counts),
            "time_limit": built.timing.as_ref().map(timing_json),
            "notes": built.notes,
        });
        context.console.report(json, || {
            let mut text =
                format!("wrote {} to {} (seed {})\n", count(tests, "test"), self.output.display(), plan.seed);
            text += &format!("answers confirmed by a second solver: {confirmed} of {tests}\n");
            text.extend(built.gaps.iter().map(|gap| format!("{gap}\n")));
            if strength.pitfalls > 0 {
                text += &format!("known wrong algorithms defeated: {defeated} of {}\n", strength.pitfalls);
            }
            text += &grade::describe(strength.mutants.as_ref(), strength.unseen, confirmed > 0);
            if solutions > 0 {
                text += &format!("solutions that get their declared verdicts: {solutions} of {solutions}\n");
            }
            text.extend(built.timing.as_ref().map(describe_timing));
            text
        })?;
        Ok(Status::Fine)
    }

    /// The user's plan or else the default one, with the flags applied.
    fn plan(&self, problem: &Problem) -> Result<Plan> {
        let mut plan = match &self.plan {
            Some(path) => {
                let text = store::read(path, store::MAX_TOML)?;
                Plan::parse(&text, path.parent().unwrap_or(path), problem, self.seed)
                    .map_err(|mistake| mistake.in_file(path.display()))?
            }
            None => {
                Plan::parse(default_plan(problem).as_bytes(), Path::new(""), problem, self.seed).map_err(|mistake| {
                    anyhow!("at this size {}; run `gridsmith init`, remove some tests, and pass --plan", mistake.cause)
                })?
            }
        };
        plan.path = self.plan.clone();
        plan.effort = self.effort.unwrap_or(plan.effort);
        Ok(plan)
    }
}

fn timing_json(timing: &Timing) -> Value {
    let timed = |timed: &SolutionTime| json!({ "solution": timed.solution, "seconds": timed.time.as_secs_f64() });
    json!({
        "suggested_seconds": timing.suggested.map(|limit| limit.as_secs_f64()),
        "slowest_accepted": timed(&timing.accepted),
        "quickest_too_slow": timing.too_slow.as_ref().map(timed),
    })
}

fn describe_timing(Timing { accepted, too_slow, suggested }: &Timing) -> String {
    let limit = suggested.map_or("none is safe, so raise the bounds".to_owned(), show_duration);
    let slow = too_slow.as_ref().map(|slow| format!(", and {} at least {}", slow.solution, show_duration(slow.time)));
    let name = &accepted.solution;
    let time = show_duration(accepted.time);
    format!("suggested time limit: {limit} ({name} takes {time}{})\n", slow.unwrap_or_default())
}
