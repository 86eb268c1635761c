//! `--watch`: the same command again, each time that a file is saved.
//!
//! Each run is a process of its own, so that a save can end it at once. Its helpers then clean up after it.

use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context as _, Result};

use super::context::{Context, Status};
use crate::host::store;

const FLAG: &str = "--watch";

/// How often the file is looked at.
const INTERVAL: Duration = Duration::from_millis(100);

/// A run, which ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn start() -> Result<Running> {
    let arguments = wild::args_os().skip(1).filter(|argument| argument != FLAG);
    let child = std::env::current_exe().and_then(|program| Command::new(program).args(arguments).spawn());
    child.map(Running).context("cannot start a run")
}

/// Runs the command of this process, and again whenever `source` has changed, until the user interrupts.
pub fn watch(context: &Context, source: &Path) -> Result<Status> {
    let console = &context.console;
    context.winds_up.store(true, Relaxed);
    let mut tried = store::read(source, store::MAX_SOURCE)?;
    let mut seen = tried.clone();
    let mut running = Some(start()?);
    while !context.progress.is_interrupted() {
        std::thread::sleep(INTERVAL);
        if running.take_if(|Running(child)| !matches!(child.try_wait(), Ok(None))).is_some() {
            console.note(&format!("waiting for {} to be saved; Ctrl-C ends this", source.display()));
        }
        // An editor may remove or empty the file as it saves, so a text counts once it has been seen twice.
        let Ok(text) = store::read(source, store::MAX_SOURCE) else { continue };
        if text == seen && text != tried && !text.is_empty() {
            drop(running.take());
            console.note(&format!("{} has changed", source.display()));
            running = Some(start()?);
            tried.clone_from(&text);
        }
        seen = text;
    }
    Ok(Status::Interrupted)
}
