//! All that touches the machine: files, processes, the clock, and other people's programs.
//!
//! | module | its one job |
//! |---|---|
//! | `sys` | every call that belongs to one operating system |
//! | `store`, `load` | reading and writing files safely; a problem by its name or its path |
//! | `instrument` | a source's mutants, and the one program that holds them all and counts its steps |
//! | `inbox` | the port that a browser's extension posts a problem to |
//! | `run` | building and running programs |
//! | `judge` | where right answers come from, and how a solution is judged against them |
//!
//! It may use `core`.
//!
//! # Invariants
//!
//! - A file is whole or absent, whenever gridsmith is killed.
//! - No process or temporary file outlives a run.
//! - A solution is never blamed for the machine, for a program of the setter's, or on a warm run alone.
//! - The cache keeps a result only if its key covers all that the result rests on.

pub mod inbox;
pub mod instrument;
pub mod judge;
pub mod load;
pub mod run;
pub mod store;
pub mod sys;
