//! Validators in Checktestdata, the small language of the `.ctd` files in Kattis packages.
//!
//! Few machines have its interpreter, and no test may be added to a package before all its validators have passed it.
//! Integers have 128 bits here and fractions 53, where the original's are unbounded. A script that needs more is an
//! error, and never accepts an input.

mod machine;
mod parse;
#[cfg(test)]
mod tests;

pub use parse::Script;
