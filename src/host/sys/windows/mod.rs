//! Windows 10 and later.
//!
//! A job object holds each program and all that it starts. There is no `fork`, and a shell sets no limits.

mod channel;
pub mod files;
mod job;
pub mod limits;
mod memory;
pub mod processes;
pub mod shell;
mod status;
pub mod usage;

use std::io;
use std::path::PathBuf;

pub use channel::Channel;
pub use status::Status;

/// Only the programs that were ported from Unix read it.
pub const UTF8_LOCALE: &str = "C.UTF-8";

pub const SEES_CHILDREN: bool = false;

pub const HAS_STDIN_FILE: bool = false;

/// Some builds of MinGW crash on a precompiled header as large as the whole C++ library.
pub const GCC_TAKES_LARGE_HEADERS: bool = false;

pub const TEMPORARY_VARIABLES: [&str; 2] = ["TMP", "TEMP"];

pub fn cache_folder() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

pub fn config_folder() -> Option<PathBuf> {
    std::env::var_os("APPDATA").map(PathBuf::from)
}

/// The result of a call that returns 0 when it fails.
fn checked(returned: i32) -> io::Result<()> {
    if returned == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// What changes when a file is replaced, even where its size and its time of writing are kept.
pub fn change_mark(file: &std::fs::Metadata) -> impl std::fmt::Debug + use<> {
    file.created().ok()
}
