//! A problem file from examples that are calls of a function, and from their page if there is one.
//!
//! 1. `calls` reads the examples, and `formulas` puts the page's constraints in one plain spelling.
//! 2. `signature` gives each argument a shape, and names its sizes and its fields as the page does.
//! 3. `terms` turns formulas into the notation, and `symbols` reads what a cell or a letter may be.
//! 4. `promises` reads what is promised in words.
//! 5. `reading` keeps what the examples bear out, guesses the rest, and has `file` write it all.

mod calls;
mod file;
mod formulas;
mod promises;
mod reading;
mod results;
mod signature;
mod symbols;
mod terms;
#[cfg(test)]
mod tests;

pub use calls::arity_of;
pub use reading::infer;
