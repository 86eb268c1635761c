//! `gridsmith judge`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::arguments::{JudgeArgs, read_folder};
use super::console::{indented, table};
use super::context::{Context, Status};
use crate::core::base::text::units::{show_duration, show_memory};
use crate::host::judge::Judge;
use crate::host::run::{CompileError, Solution, Verdict};
use crate::workflow::suite::folder::{Folder, TestFiles};
use crate::workflow::suite::score::{
    Judged, first_caveat_note, points, run_tests, run_until_failure, slowest_pass_note, try_other_builds,
};

pub const ABOUT: &str = "Run solutions over a folder of tests, and print verdicts, time, memory and points";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "Example:\n  gridsmith judge treasure-island tests right.cpp shortcut.py")]
pub struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The tests: each `.in`, at any depth, with its `.out` or `.ans`
    dir: PathBuf,
    /// Source files or executables
    #[arg(value_name = "SOLUTION", required_unless_present = "cmd")]
    solutions: Vec<PathBuf>,
    /// The command that runs a solution; may be repeated
    #[arg(long, value_name = "WORDS")]
    cmd: Vec<String>,
    /// Run each solution only up to the first test that it fails
    #[arg(long)]
    stop_at_first: bool,
}

/// One solution, with a result for each test unless it does not compile.
struct Column {
    name: String,
    results: Option<Vec<Judged>>,
}

impl Column {
    fn verdict(&self) -> Verdict {
        let Some(results) = &self.results else { return Verdict::Ce };
        results.iter().map(|result| result.verdict).find(|&verdict| verdict != Verdict::Ac).unwrap_or(Verdict::Ac)
    }

    fn points(&self, folder: &Folder) -> Vec<u32> {
        self.results.as_ref().map_or(vec![0; folder.groups().len()], |results| points(folder, results))
    }

    /// The reason for the first of each verdict that the table's figures may not explain.
    fn reasons(&self, folder: &Folder) -> Vec<String> {
        let reason = |verdict| {
            let mut results = folder.tests.iter().zip(self.results.as_ref()?);
            let (test, result) = results.find(|(_, result)| result.verdict == verdict)?;
            let trace =
                if matches!(verdict, Verdict::Re | Verdict::Mle) { indented(&result.complaint) } else { String::new() };
            Some(format!("{} gets {verdict} on {}: {}\n{trace}", self.name, test.name, result.detail))
        };
        [Verdict::Tle, Verdict::Mle, Verdict::Re, Verdict::Ole].into_iter().filter_map(reason).collect()
    }

    /// A note for each test on which the solution is right, and the answer file is not.
    fn wrong_answer_files(&self, folder: &Folder) -> Vec<String> {
        let mut notes = Vec::new();
        for (test, result) in folder.tests.iter().zip(self.results.iter().flatten()) {
            if result.blames_the_test {
                notes.push(format!(
                    "{} is right on {}, and that test's answer file is wrong; run `gridsmith audit`",
                    self.name, test.name
                ));
            }
        }
        notes
    }

    fn caveat_note(&self, folder: &Folder) -> Option<String> {
        first_caveat_note(&self.name, folder, self.results.as_ref()?)
    }

    fn json(&self, folder: &Folder) -> Value {
        let test = |(test, result): (&TestFiles, &Judged)| {
            json!({
                "name": test.name,
                "verdict": result.verdict,
                "detail": result.detail,
                "seconds": result.time.as_secs_f64(),
                "memory_bytes": result.memory,
            })
        };
        let tests: Vec<Value> = folder.tests.iter().zip(self.results.iter().flatten()).map(test).collect();
        let groups: Vec<Value> = folder
            .groups()
            .iter()
            .zip(self.points(folder))
            .map(|(group, points)| json!({ "name": group.name, "points": points }))
            .collect();
        let total = if groups.is_empty() { None } else { Some(self.points(folder).iter().sum::<u32>()) };
        json!({ "solution": self.name, "verdict": self.verdict(), "points": total, "groups": groups, "tests": tests })
    }

    /// The cells of the table's column, from the top.
    fn cells(&self, folder: &Folder) -> Vec<String> {
        let cell = |verdict: Verdict, time, memory| {
            format!("{verdict:<3} {:>7} {:>7}", show_duration(time), show_memory(memory))
        };
        let results = self.results.as_deref().unwrap_or_default();
        let tests = (0..folder.tests.len()).map(|index| {
            results.get(index).map_or("-".to_owned(), |result| cell(result.verdict, result.time, result.memory))
        });
        let worst =
            results.iter().map(|result| result.time).max().zip(results.iter().map(|result| result.memory).max());
        let overall = worst.map_or(self.verdict().to_string(), |(time, memory)| cell(self.verdict(), time, memory));
        let points = self.points(folder);
        let most = folder.groups().iter().map(|group| group.points);
        let groups = points.iter().zip(most.clone()).map(|(points, most)| format!("{points} of {most}"));
        let total = format!("{} of {}", points.iter().sum::<u32>(), most.sum::<u32>());
        [self.name.clone()].into_iter().chain(tests).chain([overall]).chain(groups).chain([total]).collect()
    }
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let folder = read_folder(context, &self.dir)?;
        let judge = self.judge.load_for_folder(context, &folder)?;
        let files = self.solutions.into_iter().map(Solution::File);
        let mut columns = Vec::new();
        for solution in files.chain(self.cmd.into_iter().map(Solution::Command)) {
            let column = Column {
                name: solution.name(),
                results: results(context, &judge, &folder, &solution, self.stop_at_first)?,
            };
            context.console.notes(&column.wrong_answer_files(&folder));
            context.console.notes(&column.reasons(&folder));
            context.console.notes(column.caveat_note(&folder).as_slice());
            columns.push(column);
        }
        let json = json!({ "solutions": columns.iter().map(|column| column.json(&folder)).collect::<Vec<_>>() });
        context.console.report(json, || table_of(&folder, &columns))?;
        Ok(Status::finding_if(columns.iter().any(|column| column.verdict() != Verdict::Ac)))
    }
}

/// Builds `solution` and runs it on each test. There are no results if it does not compile.
fn results(
    context: &Context,
    judge: &Judge,
    folder: &Folder,
    solution: &Solution,
    stops_at_first: bool,
) -> Result<Option<Vec<Judged>>> {
    context.progress.begin("compiling", 0);
    let program = match judge.prepare(solution) {
        Ok(program) => program,
        Err(error) if error.is::<CompileError>() => {
            context.console.note(&error.to_string());
            return Ok(None);
        }
        Err(error) => return Err(error),
    };
    let run = if stops_at_first { run_until_failure } else { run_tests };
    let results = run(judge, folder, &program)?;
    context.console.notes(&program.notes);
    context.console.notes(&try_other_builds(judge, folder, &program, &results)?);
    context.console.notes(slowest_pass_note(&program, folder, &results).as_slice());
    Ok(Some(results))
}

/// A row for each test, then the verdicts, and then any points.
fn table_of(folder: &Folder, columns: &[Column]) -> String {
    let mut labels = vec!["TEST".to_owned()];
    labels.extend(folder.tests.iter().map(|test| test.name.clone()));
    labels.push("VERDICT".to_owned());
    labels.extend(folder.groups().iter().map(|group| format!("GROUP {}", group.name)));
    if !folder.groups().is_empty() {
        labels.push("POINTS".to_owned());
    }
    let mut rows: Vec<Vec<String>> = labels.into_iter().map(|label| vec![label]).collect();
    for column in columns {
        for (row, cell) in rows.iter_mut().zip(column.cells(folder)) {
            row.push(cell);
        }
    }
    table(rows)
}
