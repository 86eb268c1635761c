//! What is known of a program that was built from a source.

use std::path::PathBuf;

use super::function::Entry;
use crate::host::instrument::Grammar;

/// How a source was compiled, so that it can be compiled another way.
#[derive(Clone)]
pub struct Compiled {
    pub path: PathBuf,
    pub language: String,
    pub text: String,
    pub grammar: Option<Grammar>,
    /// The function that a driver calls, unless it is a whole program.
    pub entry: Option<Entry>,
    /// It changes whenever the source, what that includes, or the compiler does.
    pub identity: String,
    /// The year of its C++ standard.
    pub standard: Option<u8>,
    pub other_standard: Option<u8>,
    pub other_runtime: Option<String>,
    /// Whether its language has sanitizers that were not used.
    pub can_sanitize: bool,
    /// The files that it would open on a judge, in place of the standard streams.
    pub named_files: Vec<String>,
}
