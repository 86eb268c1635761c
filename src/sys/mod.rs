//! Every call that belongs to one operating system. Nothing here knows of problems, languages or verdicts.
//!
//! `unix` and `windows` offer the same names.

mod measures;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;

pub use measures::{Load, Resource, Usage};
pub use os::*;
