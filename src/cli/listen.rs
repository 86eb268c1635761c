//! `gridsmith listen`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::context::{Context, Status};
use crate::core::base::text::{count, excerpt};
use crate::host::inbox::Inbox;
use crate::workflow::samples::companion;

pub const ABOUT: &str = "Take one problem from Competitive Companion, and write its samples";

/// One of the ports that the extension posts to with no setting.
const USUAL_PORT: u16 = 10043;

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "Example:\n  gridsmith listen && gridsmith stress mine.cpp --reference accepted.cpp")]
pub struct Args {
    /// The folder for the samples and the limits, which must be new or empty
    #[arg(short, long, value_name = "DIR", default_value = "test")]
    output: PathBuf,
    /// The port on the loopback address
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let console = &context.console;
        companion::check_free(&self.output)?;
        let inbox = Inbox::open(self.port)?;
        console.note(&format!("listening on port {}; open the problem, and click the extension's plus", inbox.port()?));
        let samples = loop {
            match inbox.next(companion::read)? {
                Ok(samples) => break samples,
                Err(why) => console.note(&format!("a request was refused: {why:#}")),
            }
        };
        companion::save(&samples, &self.output)?;
        let written = samples.all.len() + samples.large.len();
        let title = excerpt(samples.title.as_deref().unwrap_or("a problem"), 1, 100);
        let json = json!({ "folder": self.output.to_string_lossy(), "name": samples.title, "samples": written });
        console
            .report(json, || format!("wrote {} of {title} to {}\n", count(written, "sample"), self.output.display()))?;
        Ok(Status::Fine)
    }
}
