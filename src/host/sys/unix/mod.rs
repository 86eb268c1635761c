//! Linux, macOS and the like.
//!
//! Beyond Linux there is no `/proc` and no subreaper, so limits are checked at exit and by the clock, and only a
//! process group can be killed.

mod channel;
pub mod files;
pub mod limits;
pub mod processes;
pub mod shell;
mod status;
pub mod usage;

use std::path::PathBuf;

pub use channel::Channel;
pub use status::Status;

/// A locale that every installation of this system has.
pub const UTF8_LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// Whether a process can list its children and adopts their orphans, which warm starts rest on.
pub const SEES_CHILDREN: bool = cfg!(target_os = "linux");

/// Whether `/dev/stdin` names standard input.
pub const HAS_STDIN_FILE: bool = true;

/// Whether GCC can be given the whole C++ library as a precompiled header.
pub const GCC_TAKES_LARGE_HEADERS: bool = true;

/// The variables beside `TMPDIR` that name the folder for temporary files.
pub const TEMPORARY_VARIABLES: [&str; 0] = [];

/// Where this user's programs keep what they can make again.
pub fn cache_folder() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".cache"))
}

pub fn config_folder() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".config"))
}

/// What changes with a file even where its size and its time of writing are kept.
pub fn change_mark(file: &std::fs::Metadata) -> impl std::fmt::Debug + use<> {
    use std::os::unix::fs::MetadataExt;
    (file.ino(), file.ctime(), file.ctime_nsec())
}
