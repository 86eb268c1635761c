//! What an export needs to know of one judge's layout.

use std::path::Path;

use anyhow::Result;

use super::contents::Contents;
use super::cpp::Harness;
use super::package::{Listing, Package};

/// Adds the files of a layout to the package, and any notes on them. It must carry the checker and the groups, or say
/// in a note that its judge cannot. `plain` has the shortest examples.
type Writer = fn(&Contents, &mut Package) -> Result<()>;

#[derive(Clone, Copy)]
pub struct Layout {
    /// The value of `--format`.
    pub(super) name: &'static str,
    /// Its line in `--help`.
    pub(super) help: &'static str,
    pub(super) write: Writer,
    pub(super) listing: Listing,
    /// Whether the judge's own comparison ignores line breaks.
    pub(super) compares_tokens: bool,
    /// Whether it has a place for solutions, and for the setter's validator.
    pub(super) holds_solutions: bool,
    /// Whether it has the exported validator, which reads the lines of a layout.
    pub(super) holds_validator: bool,
    /// What a built-in checker is built on. Some judges go by what testlib prints, or change its conventions.
    pub(super) harness: Harness,
    /// What to tell of the package once it has been saved at this path.
    pub(super) note_on_saved: fn(&Path) -> Option<String>,
}

impl Layout {
    /// A layout that holds no solutions, for a judge that compares lines and takes a stand-alone checker.
    pub(super) const fn new(name: &'static str, help: &'static str, write: Writer) -> Self {
        Self {
            name,
            help,
            write,
            listing: Listing::Hidden,
            compares_tokens: false,
            holds_solutions: false,
            holds_validator: false,
            harness: Harness::Alone,
            note_on_saved: |_| None,
        }
    }
}
