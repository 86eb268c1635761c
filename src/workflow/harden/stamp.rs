//! How a run knows the tests that an earlier one has added.
//!
//! The search runs against the clock, so a second one could find other tests. Each new test's description therefore
//! names the state of the package that it was made for, and how many were made. Where all of those are there, and the
//! package has not changed, there is no second search.

use anyhow::Result;

use super::data::Seen;
use crate::core::base::text::sha256;
use crate::search::Effort;
use crate::workflow::package::{ADDED, JuryTest, Loaded, NewTest};

const HASH_DIGITS: usize = 8;

/// A hash of the jury's own tests and programs, and of the settings of the search.
pub struct Stamp(String);

impl Stamp {
    pub fn new(loaded: &Loaded, seen: &[Seen], seed: u64, effort: Effort) -> Result<Self> {
        let tests = loaded.package.contents.tests.iter().zip(seen);
        let own: Vec<&String> = tests.filter(|(test, _)| !test.is_ours()).map(|(_, seen)| &seen.hash).collect();
        let programs = Loaded::digest_of_programs(&loaded.package)?;
        Ok(Self(sha256(format!("{:?}", (own, programs, seed, effort)))[..HASH_DIGITS].to_owned()))
    }

    fn words(&self, total: usize) -> String {
        format!("{ADDED} (run {}, one of {total}).", self.0)
    }

    /// Ends the description of each of `tests`.
    pub fn put_on(&self, tests: &mut [NewTest]) {
        let words = self.words(tests.len());
        for test in tests {
            test.description = format!("{}. {words}", test.description);
        }
    }

    /// Whether `tests` have all that one run has added with this stamp.
    pub fn is_whole_in(&self, tests: &[JuryTest]) -> bool {
        let ours: Vec<&JuryTest> = tests.iter().filter(|test| test.is_ours()).collect();
        let of_total = |total| ours.iter().filter(|test| test.description.contains(&self.words(total))).count();
        (1..=ours.len()).any(|total| of_total(total) >= total)
    }
}
