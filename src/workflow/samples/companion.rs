//! A problem that the Competitive Companion extension sends, as a folder of samples.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::cph;
use crate::core::infer::Samples;
use crate::host::store;

/// The file with the problem's name and limits. It is hidden, as `oj test` refuses any other file among its tests.
pub const LIMITS_FILE: &str = ".problem.json";

/// Refuses a `folder` that holds anything, since samples of two problems must not mix.
pub fn check_free(folder: &Path) -> Result<()> {
    let is_free = !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{} is not an empty folder, and was left as it is; name another with -o", folder.display());
    Ok(())
}

/// The samples and the limits in a `message`.
pub fn read(message: &[u8]) -> Result<Samples> {
    let mut samples = Samples::default();
    cph::read_text(str::from_utf8(message).context("the message is not UTF-8")?, "the message", &mut samples)?;
    ensure!(!samples.all.is_empty() || !samples.large.is_empty(), "the message has no sample");
    Ok(samples)
}

/// Writes `samples` into `folder`. All the names are our own, whatever the message has.
pub fn save(samples: &Samples, folder: &Path) -> Result<()> {
    check_free(folder)?;
    let limits = json!({
        "name": samples.title,
        "url": samples.address,
        "timeLimit": samples.time_limit.map(|time| time.as_millis() as u64),
        "memoryLimit": samples.megabytes,
        "tests": [],
    });
    store::write(&folder.join(LIMITS_FILE), format!("{limits:#}\n"))?;
    for (number, sample) in (1..).zip(samples.all.iter().chain(&samples.large)) {
        store::write(&folder.join(format!("sample-{number}.in")), &sample.input)?;
        if let Some(output) = &sample.output {
            store::write(&folder.join(format!("sample-{number}.out")), output)?;
        }
    }
    Ok(())
}
