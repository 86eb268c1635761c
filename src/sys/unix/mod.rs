//! Linux, macOS and the like.
//!
//! Beyond Linux there is no `/proc` and no subreaper, so limits are checked at exit and by the clock, and only a
//! process group can be killed.

mod channel;
pub mod files;
pub mod limits;
pub mod processes;
mod status;
pub mod usage;

pub use channel::Channel;
pub use status::Status;

/// A locale that every installation of this system has.
pub const UTF8_LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// Whether a process can list its children and adopts their orphans, which warm starts rest on.
pub const SEES_CHILDREN: bool = cfg!(target_os = "linux");
