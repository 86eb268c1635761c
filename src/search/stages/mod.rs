//! The stages of a search, and the order in which each workflow runs them.
//!
//! Each stage is a function of the [`Search`](super::Search) in a file of its own. `table` names them all, and has
//! the list for each workflow with the share of the budget that each stage gets.
//!
//! A stage adds tests with `Search::consider`, which takes inputs that the stage has made and checked, or with
//! `Search::breed`, which mutates tests of the corpus. `enlarge` is a short example of the first.

mod climb;
mod counterexamples;
mod edges;
mod enlarge;
mod explore;
mod hunt;
mod priority;
mod settle;
mod table;
mod wrong_solutions;

pub use counterexamples::variations;
pub use table::{
    AUDIT, AUDIT_WITH_MUTANTS, BUILD_EARLY, BUILD_GRADE, BUILD_LATE, Given, HARDEN, STRESS_BREEDING, STRESS_SEEDING,
    TRY_SUITE, run,
};
pub(super) use wrong_solutions::{held_out_pitfalls, is_mutant_held_out};
