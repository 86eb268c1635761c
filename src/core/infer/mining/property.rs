//! A property that samples may have, and how often statements promise such a thing.

use crate::core::base::text::regex;

/// Properties of one form.
#[derive(Clone, Copy)]
pub struct Family {
    /// The odds that a statement promises one of them, before any sample is seen. They are rough judgements.
    pub odds: f64,
    pub key_words: KeyWords,
}

/// What a sentence that makes a promise tends to have in it, as a regular expression.
#[derive(Clone, Copy)]
pub enum KeyWords {
    None,
    /// Many other promises have these too.
    Vague(&'static str),
    Telling(&'static str),
}

impl KeyWords {
    pub fn are_in(self, text: &str) -> bool {
        match self {
            Self::None => false,
            Self::Vague(words) | Self::Telling(words) => regex(words).is_match(text),
        }
    }
}

impl Family {
    pub const fn new(odds: f64) -> Self {
        Self { odds, key_words: KeyWords::None }
    }

    pub const fn hinted_by(odds: f64, key_words: &'static str) -> Self {
        Self { odds, key_words: KeyWords::Vague(key_words) }
    }

    pub const fn said_with(odds: f64, key_words: &'static str) -> Self {
        Self { odds, key_words: KeyWords::Telling(key_words) }
    }

    /// A property of this family, in the notation.
    pub fn of(self, text: impl Into<String>) -> Property {
        Property { text: text.into(), family: self, implied_by: Vec::new() }
    }
}

pub const DIFFERENCE: &str = "(?i)distinct|different|unique|no two|same|서로 다|중복|같은|같지|겹치|異な";

pub struct Property {
    pub text: String,
    pub family: Family,
    /// The properties beside which it says nothing.
    pub implied_by: Vec<String>,
}

/// Each entry lists alternatives, the strictest first. Of those, one at most is assumed.
#[derive(Default)]
pub struct Properties(pub Vec<Vec<Property>>);

impl Properties {
    pub fn offer(&mut self, alternatives: impl IntoIterator<Item = Property>) {
        self.0.push(alternatives.into_iter().collect());
    }
}
