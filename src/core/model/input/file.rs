//! One input file that has been read without fault, and whose cases need not all be in memory.
//!
//! A case takes some 500 bytes however small it is, so a file of very many is kept as text and read again for each use.

use std::borrow::Cow;

use super::read::Reader;
use super::{Case, Input, InputSpec};
use crate::core::base::text::{self, Mistake};

/// The most cases that [`InputSpec::open`] keeps: about 5 MB of the smallest.
const MOST_KEPT: usize = 10_000;

pub struct CaseFile<'a> {
    pub(super) spec: &'a InputSpec,
    pub(super) bytes: &'a [u8],
    pub(super) text: Cow<'a, str>,
    count: usize,
    /// All its cases, or none.
    kept: Vec<Case>,
}

impl InputSpec {
    /// Reads a file as people save it, in a small multiple of its size.
    pub fn open<'a>(&'a self, bytes: &'a [u8]) -> Result<CaseFile<'a>, Mistake> {
        self.open_keeping(bytes, MOST_KEPT)
    }

    /// Reads an input of any size up to the tool's limits.
    pub fn read(&self, bytes: &[u8]) -> Result<Input, Mistake> {
        self.open_keeping(bytes, usize::MAX).map(CaseFile::into_input)
    }

    pub(super) fn open_keeping<'a>(&'a self, bytes: &'a [u8], most_kept: usize) -> Result<CaseFile<'a>, Mistake> {
        let text = text::decode(bytes);
        // A file that is not text fails somewhere, and that it is not text is the better thing to say.
        let blame = |mistake| text::ensure_text(&text).err().unwrap_or(mistake);
        if self.is_of_calls() {
            let kept = self.read_calls(&text).map_err(blame)?;
            return Ok(CaseFile { spec: self, bytes, text, count: kept.len(), kept });
        }
        let mut reader = Reader::new(self, &text, None);
        let mut kept = Vec::with_capacity(1);
        let mut count = 0;
        while let Some(case) = reader.next_case().map_err(blame)? {
            count += 1;
            if count <= most_kept {
                kept.push(case);
            } else {
                kept.clear();
            }
        }
        Ok(CaseFile { spec: self, bytes, text, count, kept })
    }
}

impl CaseFile<'_> {
    /// The number of its cases, which is at least 1.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn is_in_memory(&self) -> bool {
        !self.kept.is_empty()
    }

    pub fn cases(&self) -> impl Iterator<Item = Cow<'_, Case>> {
        let mut kept = self.kept.iter();
        let mut reader = Reader::new(self.spec, &self.text, None);
        std::iter::from_fn(move || {
            if self.is_in_memory() {
                return kept.next().map(Cow::Borrowed);
            }
            // This text has been read before, so there is no mistake to lose.
            reader.next_case().ok().flatten().map(Cow::Owned)
        })
    }

    pub fn into_input(self) -> Input {
        if self.is_in_memory() {
            return Input { cases: self.kept };
        }
        Input { cases: self.cases().map(Cow::into_owned).collect() }
    }

    /// Its text in the one spelling that [`Self::validate`] accepts.
    pub fn exact(&self) -> String {
        self.spec.write_cases(self.cases(), self.count)
    }
}
