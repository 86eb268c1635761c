//! The properties of the samples that are probably promises.
//!
//! `integers` and `cells` enumerate the notation's predicates over the layout's names, kinds and parts. A property
//! counts if every sample keeps it. Its odds of being a promise are the odds of its family before any sample was seen,
//! divided by the chance that `look_alikes` of the samples would all have kept it. A key word in a sentence that was
//! not understood raises them.

mod cells;
mod integers;
mod look_alikes;
mod parts;
mod property;

use look_alikes::LookAlikes;
use property::{Family, KeyWords, Properties, Property};

use super::coordinates::Coordinates;
use super::sampled::Sampled;

/// The samples of one problem are made alike, so no chance is taken to be less than this, however many they are.
const LEAST_CHANCE: f64 = 1e-3;

/// A key word makes a family this many times likelier.
const KEY_WORD: f64 = 30.0;

/// How much of what is promised has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    SamplesAlone,
    /// A statement that has its promises anywhere in its prose.
    Prose,
    /// A statement that has them all in a list.
    Formal,
}

impl Knowledge {
    /// The odds from which a property is assumed. They are low, since an illegal test is far worse than a missed one.
    fn least_odds(self) -> f64 {
        match self {
            Self::SamplesAlone => 0.1,
            Self::Prose => 0.2,
            Self::Formal => 30.0,
        }
    }
}

pub struct Mine<'a> {
    pub sampled: &'a Sampled,
    pub coordinates: &'a Coordinates,
    /// Whether some sample's answer says that there is no path.
    pub has_refusal: bool,
    pub knowledge: Knowledge,
    /// The sentences that look like promises, and were not understood.
    pub unread: &'a [String],
}

/// A property to assume.
pub struct Mined {
    /// In the notation.
    pub text: String,
    family: Family,
}

impl Mined {
    /// Whether `clause` has a word that is seldom used of anything but such a property.
    pub fn is_named_in(&self, clause: &str) -> bool {
        matches!(self.family.key_words, KeyWords::Telling(_)) && self.family.key_words.are_in(clause)
    }
}

impl Mine<'_> {
    /// The properties to assume, the likeliest first.
    pub fn promises(&self) -> Vec<Mined> {
        // A list that was understood whole sets every other property aside.
        if self.knowledge == Knowledge::Formal && self.unread.is_empty() {
            return Vec::new();
        }
        let mut properties = Properties::default();
        integers::enumerate(&mut properties, &self.sampled.problem.spec, self.coordinates);
        cells::enumerate(&mut properties, self.sampled, self.has_refusal);

        let look_alikes = LookAlikes::new(self.sampled, self.coordinates);
        let unread = self.unread.join("\n");
        let least_odds = self.knowledge.least_odds();
        let mut found: Vec<(f64, Property)> = Vec::new();
        for alternatives in properties.0 {
            for property in alternatives {
                let Some(spec) = self.sampled.kept(&property.text) else { continue };
                let has_key_word = !unread.is_empty() && property.family.key_words.are_in(&unread);
                let prior = property.family.odds * if has_key_word { KEY_WORD } else { 1.0 };
                let odds = prior / look_alikes.chance_of_keeping(&spec).max(LEAST_CHANCE);
                if odds >= least_odds {
                    found.push((odds, property));
                    break;
                }
            }
        }
        found.sort_by(|one, other| other.0.total_cmp(&one.0));
        let is_found = |text: &String| found.iter().any(|(_, property)| property.text == *text);
        let telling = found.iter().filter(|(_, property)| !property.implied_by.iter().any(is_found));
        telling.map(|(_, property)| Mined { text: property.text.clone(), family: property.family }).collect()
    }
}
