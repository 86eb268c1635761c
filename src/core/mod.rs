//! All that can be computed from a problem and a seed: its inputs, their answers, and its known wrong algorithms.
//!
//! | module | its one job |
//! |---|---|
//! | `base`, `model` | errors, units and randomness; a problem and its inputs as data |
//! | `solve` | the built-in solvers |
//! | `generate`, `mutate`, `seeds`, `shrink` | making inputs: from a recipe, from others, for a search, and smaller |
//! | `stretch` | taking legal inputs to other sizes and textures |
//! | `checktestdata` | running a validator that is written in that language |
//! | `testcase` | the one type of a test |
//! | `pitfall` | wrong algorithms, and the inputs that defeat them |
//! | `statement`, `infer` | a statement's parts and sentences; a problem from those and its samples |
//! | `picture` | drawing a case |
//!
//! It may use no other part of gridsmith.
//!
//! # Invariants
//!
//! - It is pure: no files, processes, clock or command line. Where it needs a program's opinion, the caller passes in a
//!   function or a trait. `tests/architecture.rs` enforces this.
//! - A recipe, a size and a seed give the same bytes in every release, and on every machine.
//! - Nothing that is generated is trusted. Each input is checked against its spec before it is used.

pub mod base;
pub mod checktestdata;
#[cfg(test)]
pub mod form_tests;
pub mod generate;
pub mod infer;
pub mod model;
pub mod mutate;
pub mod picture;
pub mod pitfall;
#[cfg(test)]
pub mod properties;
pub mod seeds;
pub mod shrink;
pub mod solve;
pub mod statement;
pub mod stretch;
pub mod testcase;
#[cfg(test)]
pub mod testing;
