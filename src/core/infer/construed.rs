//! What became of each sentence that looks like a promise.
//!
//! A sentence may promise several things, so it counts as understood only if each of its clauses does.

use std::collections::HashMap;

use super::mining::Mined;
use super::pasted::Promise;
use super::spoken::Promised;

pub enum Construed {
    /// Each clause gave a stated constraint.
    Stated,
    /// Each clause gave that or an assumption. These are the assumptions.
    Assumed(Vec<String>),
    Unread,
}

/// The assumptions that the clauses of a sentence may stand for.
pub struct Meanings<'a> {
    /// What each clause was read to promise.
    pub said: &'a HashMap<&'a str, Promised>,
    pub mined: &'a [Mined],
    /// The guesses that inputs will keep, or that the user has struck out.
    pub held: &'a [String],
}

impl Meanings<'_> {
    pub fn construe(&self, promise: &Promise) -> Construed {
        let mut assumed: Vec<String> = Vec::new();
        for clause in &promise.clauses {
            let promised = &self.said[clause.as_str()];
            if !promised.stated.is_empty() {
                continue;
            }
            let named = self.mined.iter().filter(|mined| mined.is_named_in(clause)).map(|mined| mined.text.clone());
            let meanings: Vec<String> = promised.guessed.iter().cloned().chain(named).collect();
            if meanings.is_empty() || !meanings.iter().all(|meaning| self.held.contains(meaning)) {
                return Construed::Unread;
            }
            for meaning in meanings {
                if !assumed.contains(&meaning) {
                    assumed.push(meaning);
                }
            }
        }
        if assumed.is_empty() { Construed::Stated } else { Construed::Assumed(assumed) }
    }
}
