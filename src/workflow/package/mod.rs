//! A jury's package as a problem: a Kattis package of either version or a Polygon one, as a folder or a zip.
//!
//! | module | its one job |
//! |---|---|
//! | `contents` | what any package holds, whatever its format |
//! | `kattis`, `polygon` | reading each format, and the files by which it takes a new test |
//! | `open`, `archive` | finding the package in a folder or a zip |
//! | `programs`, `validators` | building the jury's programs, and asking its validators |
//! | `problem` | the problem that its data and its validators show |
//! | `adding` | putting new tests in, so that a fault leaves each test whole |

mod adding;
mod archive;
mod contents;
mod kattis;
mod open;
mod polygon;
mod problem;
mod programs;
mod validators;

pub use adding::{add, script_advice};
pub use contents::{ADDED, Contents, Expectation, JuryTest, MARK, NewTest, Submission, TimeLimit};
pub use open::{Package, is_package};
pub use problem::{Loaded, PROBLEM_FILE};
pub use programs::{entry_of, options_for};
