//! Solutions that are functions, as LeetCode and Programmers take them.
//!
//! `entry` finds the function, and `driver` gives the source what the site would: its imports, and a `main` that reads
//! each call's arguments as JSON. The source keeps its line numbers. A driver prints each result as JSON, on a line that
//! starts with [`RESULT_MARK`], and all else that is printed is dropped.

mod driver;
mod entry;

pub use driver::{Driven, drive};
pub use entry::Entry;

/// What stands before a result. The drivers have it too.
const RESULT_MARK: &[u8] = b"\x1egridsmith-result ";

/// The results among all that a driven program has `printed`, one on each line.
pub fn results_in(printed: &[u8]) -> Vec<u8> {
    let lines = printed.split(|&byte| byte == b'\n');
    let results = lines.filter_map(|line| line.strip_prefix(RESULT_MARK));
    results.flat_map(|result| [result.trim_ascii_end(), b"\n"]).flatten().copied().collect()
}
