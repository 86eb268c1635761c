//! `gridsmith harden`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::arguments::BuildArgs;
use super::context::{Context, Status};
use super::package_report::{self, Ending};
use crate::search::Effort;
use crate::workflow::audit::Check;
use crate::workflow::harden::{Purpose, Settings, examine};
use crate::workflow::package::{self, Loaded, Package};

pub const ABOUT: &str = "Add to a jury's package the few tests that its data lacks";

/// The findings that more tests cannot mend, and that the jury must see to.
const FOR_THE_JURY: [Check; 5] =
    [Check::Outvoted, Check::TooSlow, Check::NoMajority, Check::InvalidInput, Check::WrongAnswer];

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "Example:\n  gridsmith harden mypackage --dry-run")]
pub struct Args {
    /// A Kattis or Polygon package, as a folder or a zip
    package: PathBuf,
    /// Only report what would be added
    #[arg(long)]
    dry_run: bool,
    /// Another seed gives another search
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Search this many times as long as usual
    #[arg(long, value_name = "TIMES", default_value = "1")]
    effort: Effort,
    #[command(flatten)]
    building: BuildArgs,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        context.console.log_progress();
        let started = Instant::now();
        let options = self.building.options(context, &[])?;
        let loaded = Loaded::new(Package::open(&self.package)?, &options)?;
        let settings =
            Settings { purpose: Purpose::Harden, seed: self.seed, effort: self.effort, spent: started.elapsed() };
        let report = examine(&loaded, context.engine, &options, settings)?;
        let names = package::add(&loaded.package, &report.new_tests, self.dry_run)?;
        let ending = if self.dry_run { Ending::WouldAdd(&names) } else { Ending::Added(&names) };
        package_report::print(context, &loaded, &report, ending)?;
        Ok(Status::finding_if(report.findings.iter().any(|finding| FOR_THE_JURY.contains(&finding.check))))
    }
}
