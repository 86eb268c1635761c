//! Standard output for results, and standard error for notes and progress.
//!
//! Users' text, and above all a solution's output, is never let steer a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::core::base::progress::Progress;
use crate::core::base::text::printable;

/// Work that ends sooner than this shows no progress.
const QUIET_START: Duration = Duration::from_millis(300);

/// The time from one line of progress to the next, in a log.
const BETWEEN_LINES: Duration = Duration::from_secs(20);

pub struct Console {
    pub json: bool,
    /// A unit test runs commands in its own process, where their words would look like its failures.
    is_silent: bool,
    spinner: ProgressBar,
    progress: Progress,
}

impl Console {
    pub fn new(json: bool, progress: Progress) -> Self {
        let spinner = ProgressBar::new_spinner();
        if !spinner.is_hidden() {
            let spinner = spinner.clone();
            let progress = progress.clone();
            std::thread::spawn(move || {
                std::thread::sleep(QUIET_START);
                while !spinner.is_finished() {
                    if let Some(activity) = progress.describe() {
                        spinner.set_message(format!("{activity} ({} s)", spinner.elapsed().as_secs()));
                        spinner.tick();
                    }
                    std::thread::sleep(Duration::from_millis(100));
                }
            });
        }
        Self { json, is_silent: false, spinner, progress }
    }

    #[cfg(test)]
    pub fn silent() -> Self {
        Self { json: false, is_silent: true, spinner: ProgressBar::hidden(), progress: Progress::default() }
    }

    /// From now on, tells of long work in a line now and then, where there is no terminal for a spinner.
    pub fn log_progress(&self) {
        if self.is_silent || !self.spinner.is_hidden() {
            return;
        }
        let spinner = self.spinner.clone();
        let progress = self.progress.clone();
        std::thread::spawn(move || {
            std::thread::sleep(BETWEEN_LINES);
            while !spinner.is_finished() {
                let activity = progress.describe().unwrap_or_else(|| "working".to_owned());
                let _ = writeln!(io::stderr(), "progress: {activity} ({} s)", spinner.elapsed().as_secs());
                std::thread::sleep(BETWEEN_LINES);
            }
        });
    }

    pub fn spinner(&self) -> ProgressBar {
        self.spinner.clone()
    }

    /// Prints text that a program may read, byte for byte unless it goes to a terminal.
    pub fn data(&self, text: &str) -> Result<()> {
        if io::stdout().is_terminal() { self.say(text) } else { self.write(io::stdout().lock(), text) }
    }

    /// Prints text for a person.
    pub fn say(&self, text: &str) -> Result<()> {
        self.write(io::stdout().lock(), &printable(text))
    }

    /// Prints a picture, whose colours are kept only on a terminal that wants them.
    pub fn picture(&self, text: &str) -> Result<()> {
        self.write(anstream::stdout().lock(), text)
    }

    /// Prints a command's result: as JSON if that was asked for, and otherwise in words.
    pub fn report(&self, json: Value, words: impl FnOnce() -> String) -> Result<()> {
        if self.json { self.data(&format!("{json}\n")) } else { self.say(&words()) }
    }

    pub fn note(&self, text: &str) {
        self.complain("note", text);
    }

    pub fn notes(&self, notes: &[String]) {
        for note in notes {
            self.note(note);
        }
    }

    pub fn error(&self, text: &str) {
        self.complain("error", text);
    }

    fn complain(&self, kind: &str, text: &str) {
        if self.is_silent {
            return;
        }
        let write = || _ = writeln!(io::stderr(), "{kind}: {}", printable(text.trim_end()));
        // Suspending draws the spinner afterwards, even one that has not appeared yet.
        if self.spinner.message().is_empty() { write() } else { self.spinner.suspend(write) }
    }

    /// A reader that has gone away is no error: the command ends as it would have, quietly.
    fn write(&self, mut stream: impl Write, text: &str) -> Result<()> {
        if self.is_silent {
            return Ok(());
        }
        // Results come when the work is done.
        self.spinner.finish_and_clear();
        match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write to standard output"),
        }
    }
}

/// `rows` in columns, two blanks apart.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> =
        rows.into_iter().map(|row| row.iter().map(|cell| printable(cell).replace('\n', " ")).collect()).collect();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns)
        .map(|column| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// `text` with each line moved two blanks in.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}
