//! Running many edited copies of a Python source in one process, which is some ten times as quick as a fork for each.
//!
//! The driver reads its jobs from the control file. Each is a line with its seconds and two lengths, and then a source
//! and an input of those lengths. For each it prints a line: `=`, and then the output in hex, or `-` if there is none.
//! One run may leave something behind for the next, so what the driver prints is evidence, and never a verdict.

use std::time::Duration;

/// The driver. It ends with the `original`, which is never reached, so that it is given the same modules and files.
pub fn source(original: &str) -> String {
    format!("{}\n{}", include_str!("driver.py"), original.replace("from __future__ import ", "# "))
}

/// The part of the control file that runs `source` on `input` for at most this much processor `time`.
pub fn job(source: &str, input: &str, time: Duration) -> String {
    format!("{} {} {}\n{source}{input}", time.as_secs_f64(), source.len(), input.len())
}

/// The output of each job that the driver has finished, from what it `printed`.
pub fn outputs(printed: &[u8]) -> Vec<Option<Vec<u8>>> {
    let lines = printed.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
    lines.filter_map(|line| line.trim_ascii_end().strip_prefix(b"=")).map(|digits| hex::decode(digits).ok()).collect()
}
