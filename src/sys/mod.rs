//! Every call that belongs to one operating system. Nothing here knows of problems, languages or verdicts.

mod unix;

pub use unix::*;
