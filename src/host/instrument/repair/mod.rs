//! Edits that might mend a wrong source: the small changes that people make when they correct a program.
//!
//! They are the mutants' operators and their inverses, and are made from the source alone. `offers` gathers them, and
//! each other file has the edits of one part of a program. Which of them helps is found out by running them.

mod calls;
mod comments;
mod conditions;
pub mod driver;
mod edit;
mod literals;
mod names;
mod offers;
mod operators;
mod statements;
#[cfg(test)]
mod tests;
mod variables;
mod widths;

pub use edit::{Edit, EditKind};
pub use offers::{Clues, reads_input};
pub use widths::{widenings, with_exact_arithmetic};

use super::tree::Parsed;
use super::{Grammar, Syntax};
use offers::Offers;

/// The distinct edits of `text`, the likeliest first. There are none in a statement at whose start it `is_unreached`.
pub fn edits(text: &str, grammar: Grammar, clues: &Clues, is_unreached: &dyn Fn(usize) -> bool) -> Vec<Edit> {
    let Some(syntax) = Syntax::new(text, grammar) else { return Vec::new() };
    let Some(source) = Parsed::new(text, grammar, &syntax) else { return Vec::new() };
    let mut offers = Offers::new(&source, clues, is_unreached);
    for add in [operators::add, literals::add, names::add, calls::add, statements::add, comments::add, conditions::add]
    {
        add(&mut offers);
    }
    offers.into_edits()
}
