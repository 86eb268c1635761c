//! Building and running other people's programs.
//!
//! gridsmith never starts a program itself. Each [`Program`] keeps some workers, and each worker is
//! a small helper process (this same binary) with a scratch folder. The helper starts the program,
//! watches it, kills all that it leaves behind and reports. That is for four reasons:
//!
//! - A child inherits its parent's peak memory, so only a small parent gives a true figure.
//! - Limits set in the helper are inherited, so starting stays a cheap `posix_spawn`.
//! - The helper is a subreaper, so even a grandchild that called `setsid` comes back to it.
//! - If gridsmith is killed, the helper sees its channel close and still cleans up.
//!
//! The standard streams are files, not pipes, so nothing ever waits for a reader or for an end of file.

mod allowance;
mod build_files;
mod cache;
mod ceiling;
mod command;
mod compile;
mod compiled;
mod compiler;
mod deadline;
mod deep;
mod environment;
mod function;
mod helper;
mod java;
mod language;
mod launcher;
mod limits;
mod modules;
mod options;
mod outcome;
mod precompiled;
mod program;
mod sandbox;
mod scratch;
mod seal;
mod self_contained;
mod solution;
mod source;
mod stamp;
mod steps;
mod user_folder;
mod verdict;
mod warm;
mod watchdog;
mod whole;
mod words;
mod worker;

pub use cache::remembered;
pub use ceiling::Ceiling;
pub use compiled::Compiled;
pub use deadline::{OutOfTime, is_stop};
pub use function::results_in;
pub use helper::{HELPER_ARGUMENT, serve};
pub use language::{Config, Language, Languages};
pub use limits::Limits;
pub use options::Options;
pub use outcome::{Run, TooBusy};
pub use program::Program;
pub use sandbox::Sandbox;
pub use solution::{Solution, is_binary};
pub use source::Source;
pub use steps::CompileError;
pub use verdict::Verdict;
pub use whole::{TESTLIB, Whole};
pub use worker::{Call, stop_all};
