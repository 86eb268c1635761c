//! The search for strong tests, and for an input that one solution fails.
//!
//! Its parts have the names that fuzzers use:
//!
//! | part | what it is |
//! |---|---|
//! | `corpus` | the tests that have been kept, each with its answer |
//! | `observers` | what can be learnt of one input: its answer, and what the reference did on it |
//! | `feedback` | what makes an input worth keeping: goals, records, and the wrong solutions that it kills |
//! | `stages` | the steps of a search, and the table of them that each workflow runs |
//! | `selection` | the choice of a few tests from the corpus; `grade` says how strong they are |
//! | `crossing` | large legal inputs: each extreme of size in each texture |
//! | `decisive` | large inputs that one last line decides, or that have the longest walks |
//! | `solution` | the same seeds and mutators, run against one program until it fails |
//!
//! It may use `core` and `host`, and knows nothing of plans, folders or printing.
//!
//! # Invariants
//!
//! - Every input in a corpus is legal, and the problem's validator has accepted it.
//! - A search for strong tests counts its budget in [ticks](budget::Ticks) and works in batches of a fixed size. So
//!   no result depends on the number of jobs or on the machine's load.
//! - An answer in a corpus may come from a warm or an instrumented run. It guides the search and is never written down.

mod budget;
mod cache;
mod corners;
mod corpus;
pub mod crossing;
pub mod decisive;
mod feedback;
mod grade;
mod observers;
mod selection;
mod slowest;
pub mod solution;
pub mod stages;
mod state;

pub use budget::Effort;
pub use cache::remembered_tests;
pub use corpus::{Entry, Row, tokens};
pub use feedback::{Exam, Mark, Sameness, Tally, Weight, WrongId, WrongSolution, sameness};
pub use grade::{Fate, Grade, Graded, Score, grade_mutants, grade_unseen};
pub use observers::{ArrayChecks, Observer, Probe, Pruning, faithful_probe, outline_of, probe_of_reference};
pub use selection::Selection;
pub use slowest::slowest_inputs;
pub use state::Search;
