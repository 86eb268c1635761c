//! The command line: one file for each command, which reads its arguments, calls a workflow and prints the report.
//!
//! It may use every other part.
//!
//! # Invariants
//!
//! - Only this part prints, or picks an exit status.
//! - Results go to standard output, and notes and progress to standard error. `--json` prints one object.
//! - The exit status is 0 if all is well, 1 for a finding, and 2 if the command could not do its job.
//! - Text from a user or from a solution never steers the terminal.

mod arguments;
mod audit;
mod build;
mod choices;
mod console;
mod context;
mod crosscheck;
mod explain;
mod export;
mod families;
mod generate;
mod grade;
mod harden;
mod hints;
mod infer;
mod init;
mod input_file;
mod judge;
mod listen;
mod package_report;
mod problems;
mod replay;
mod show;
mod snapshot;
mod solve;
mod stress;
mod stress_report;
#[cfg(test)]
mod tests;
mod validate;
mod watch;

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use clap::{CommandFactory, Parser};
use serde_json::json;

use console::Console;
use context::{Context, Status};

use crate::core::base::progress::{Interrupted, Progress};
use crate::core::solve::packed;
use crate::host::judge::record::Mismatch;
use crate::host::run::{self, Ceiling, CompileError};
use crate::host::store;
use crate::host::sys;
use crate::workflow::build::Unmet;
use crate::workflow::export::Unfit;

const AFTER_HELP: &str = "Examples:
  gridsmith stress test/ mine.py --reference accepted.cpp    find the smallest input that breaks a solution
  gridsmith stress treasure-island mine.cpp                  the same, for a built-in problem
  gridsmith build treasure-island -o tests                   write judge data
  gridsmith harden mypackage                                 add the tests that a jury's package lacks

Exit status: 0 all is well, 1 a finding, 2 the command could not do its job.
A solution runs with your rights unless you pass --sandbox.";

/// Test-case generator and reference checker for grid-BFS judge problems
#[derive(Parser)]
#[command(name = "gridsmith", version, after_help = AFTER_HELP, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The number of threads, and of programs run at once [default: all cores]
    #[arg(short, long, global = true, value_name = "N", help_heading = "General", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print the result as one JSON object
    #[arg(long, global = true, help_heading = "General")]
    json: bool,
}

// Only the chosen command's arguments are built, as all of them take as long as a small solve.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(about = problems::ABOUT)]
    Problems(problems::Args),
    #[command(about = families::ABOUT)]
    Families(families::Args),
    #[command(about = generate::ABOUT)]
    Gen(generate::Args),
    #[command(about = solve::ABOUT)]
    Solve(solve::Args),
    #[command(about = validate::ABOUT)]
    Validate(validate::Args),
    #[command(about = show::ABOUT)]
    Show(show::Args),
    #[command(about = crosscheck::ABOUT)]
    Crosscheck(crosscheck::Args),
    #[command(about = stress::ABOUT)]
    Stress(stress::Args),
    #[command(about = explain::ABOUT)]
    Explain(explain::Args),
    #[command(about = replay::ABOUT)]
    Replay(replay::Args),
    #[command(about = infer::ABOUT)]
    Infer(infer::Args),
    #[command(about = listen::ABOUT)]
    Listen(listen::Args),
    #[command(about = init::ABOUT)]
    Init(init::Args),
    #[command(about = build::ABOUT)]
    Build(build::Args),
    #[command(about = judge::ABOUT)]
    Judge(judge::Args),
    #[command(about = audit::ABOUT)]
    Audit(audit::Args),
    #[command(about = harden::ABOUT)]
    Harden(harden::Args),
    #[command(about = export::ABOUT)]
    Export(export::Args),
    #[command(about = snapshot::ABOUT)]
    Snapshot(snapshot::Args),
    /// Print shell completions
    #[command(
        after_help = "Example:\n  gridsmith completions bash > ~/.local/share/bash-completion/completions/gridsmith"
    )]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == run::HELPER_ARGUMENT) {
        return run::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    keep_freed_memory();
    sys::limits::survive_file_size();
    let cli = Cli::parse_from(wild::args_os());
    let progress = Progress::default();
    let winds_up = Arc::new(AtomicBool::new(false));
    let console = Console::new(cli.json, progress.clone());
    let context = Context { console, progress: progress.clone(), winds_up: winds_up.clone(), engine: packed::solve };
    let spinner = context.console.spinner();
    // Without a handler the helpers still clean up, and the next run removes the temporary folders.
    let _ = ctrlc::set_handler(move || {
        let again = progress.interrupt();
        run::stop_all();
        if again || !winds_up.load(Relaxed) {
            let _no_more_folders = store::abandon_all();
            spinner.finish_and_clear();
            std::process::exit(Status::Interrupted as i32);
        }
    });
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.map_or(0, usize::from))
        .use_current_thread()
        .build_global();
    let result = threads.map_err(anyhow::Error::from).and_then(|()| dispatch(cli.command, &context));
    ExitCode::from(conclude(result, &context.console) as u8)
}

/// glibc returns the top of the heap to the system when 128 KiB of it is free, about what one small search frees.
/// Faulting that in again for each input costs up to a fifth of the time. Freeing one large block raises the
/// threshold to twice its size: see "dynamic mmap threshold" in mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
}

fn dispatch(command: Command, context: &Context) -> Result<Status> {
    match command {
        Command::Problems(args) => args.run(context),
        Command::Families(args) => args.run(context),
        Command::Gen(args) => args.run(context),
        Command::Solve(args) => args.run(context),
        Command::Validate(args) => args.run(context),
        Command::Show(args) => args.run(context),
        Command::Crosscheck(args) => args.run(context),
        Command::Stress(args) => args.run(context),
        Command::Explain(args) => args.run(context),
        Command::Replay(args) => args.run(context),
        Command::Infer(args) => args.run(context),
        Command::Listen(args) => args.run(context),
        Command::Init(args) => args.run(context),
        Command::Build(args) => args.run(context),
        Command::Judge(args) => args.run(context),
        Command::Audit(args) => args.run(context),
        Command::Harden(args) => args.run(context),
        Command::Export(args) => args.run(context),
        Command::Snapshot(args) => args.run(context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridsmith", &mut script);
            context.console.data(&String::from_utf8_lossy(&script)).map(|()| Status::Fine)
        }
    }
}

/// The one place where an error is printed. Some errors are findings that ended the work early.
fn conclude(result: Result<Status>, console: &Console) -> Status {
    console.spinner().finish_and_clear();
    let error = match result {
        Ok(status) => return status,
        Err(error) if error.is::<Interrupted>() => return Status::Interrupted,
        Err(error) => error,
    };
    let mismatch = error.downcast_ref::<Mismatch>();
    let is_finding = mismatch.is_some() || error.is::<Unmet>() || error.is::<Unfit>() || error.is::<CompileError>();
    if !is_finding {
        let mut message = format!("{error:#}");
        let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if io_errors.any(|cause| cause.kind() == io::ErrorKind::FileTooLarge) {
            message += &Ceiling::caveat(Ceiling::on_own_files().as_slice());
        }
        console.error(&message);
        return Status::Trouble;
    }
    let message = format!("{}{error:#}", if mismatch.is_some() { "mismatch: " } else { "" });
    // `solve` promises nothing but answers on standard output, so these go to standard error.
    console.error(&message);
    if console.json {
        let _ = console.report(json!({ "finding": message, "mismatch": mismatch }), String::new);
    }
    Status::Finding
}
