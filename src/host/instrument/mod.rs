//! Mutants of a source file in C, C++, Java or Python: copies that each have one small mistake.
//!
//! All of them go into one program, the schema, in which each can be switched on at run time. The schema also counts
//! how often it enters each block. That gives coverage, and a measure of work that no machine or compiler changes.

mod blocks;
mod constants;
mod expressions;
mod found;
mod grammar;
mod mutant;
mod names;
mod outline;
pub mod repair;
mod schema;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;

pub use grammar::Grammar;
pub use mutant::{Diff, Mutant, Operator};
pub use outline::Outline;
pub use schema::{CONTROL_FILE, END_OF_TURN, blamed_on_line, counts_in, turns_in};
pub use syntax::Syntax;
