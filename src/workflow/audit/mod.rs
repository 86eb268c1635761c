//! Finding what is wrong with any folder of tests, and grading it. Start at `phases`.

pub mod bounds;
mod findings;
pub mod grading;
mod groups;
mod inspect;
pub mod page;
mod phases;

pub use findings::{Check, Finding};
pub use groups::{one_answer, probe_on, probe_programs};
pub use inspect::inspect_all;
pub use phases::{Audit, audit};
