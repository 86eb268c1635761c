//! A problem's statement as people save it: plain text, Markdown with TeX, or a web page.
//!
//! 1. `html` turns any tags into Markdown, and `markdown` parts that into lines of prose and verbatim blocks.
//! 2. `sections` finds the headings, in English, Korean or Japanese, and the examples under them.
//! 3. `tex` spells formulas plainly, and the prose is cut into sentences.
//! 4. `judging` reads the limits, and how outputs are compared.
//!
//! The page of a problem whose solution is a function has other parts, which `call_page` finds.
//!
//! What the sentences say of an input depends on its layout, so `infer` reads that.

mod call_page;
mod html;
mod judging;
mod markdown;
mod sections;
#[cfg(test)]
mod tests;
mod tex;

use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

pub use call_page::{CallPage, Site, sentences as call_sentences};
pub use sections::{Example, Part, Sentence};
pub use tex::DOTS;

use call_page::CallExample;

use crate::core::base::text::regex;
use crate::core::model::problem::Comparison;

/// A longer line is no sentence of a statement, and only its start is read.
const LONGEST_LINE: usize = 2000;

/// The most lines of prose that are read.
const MOST_LINES: usize = 1000;

pub struct Statement {
    /// Its prose, in order.
    pub sentences: Vec<Sentence>,
    pub examples: Vec<Example>,
    pub time_limit: Option<Duration>,
    pub megabytes: Option<u64>,
    /// Nothing, if it has no section on the output.
    pub comparison: Option<Comparison>,
    /// If it is the page of a function, it has this and no sentences.
    pub call_page: Option<CallPage>,
}

impl Statement {
    /// Whether `text` has the headings of an example. This is far quicker than reading it.
    pub fn has_examples(text: &str) -> bool {
        !split(text).1.is_empty() || CallPage::read(&mended(text)).is_some()
    }

    pub fn read(text: &str) -> Self {
        let (lines, examples) = split(text);
        // An ordinary statement has a section on the input, which the page of a function has not.
        let is_ordinary = !examples.is_empty() && lines.iter().any(|(part, _)| *part == Part::Input);
        if let Some(page) = CallPage::read(&mended(text)).filter(|_| !is_ordinary) {
            return Self::of_calls(page);
        }
        let mut sentences = Vec::new();
        for (part, line) in lines.iter().take(MOST_LINES) {
            sentences.extend(sentences_of(line, *part));
        }
        Self {
            time_limit: judging::time_limit(&sentences),
            megabytes: judging::megabytes(&sentences),
            comparison: judging::comparison(&sentences),
            sentences,
            examples,
            call_page: None,
        }
    }

    fn of_calls(page: CallPage) -> Self {
        let example = |call: &CallExample| Example {
            input: call.input(),
            output: call.result.as_ref().map_or(String::new(), ToString::to_string),
        };
        let examples = page.examples.iter().map(example).collect();
        Self {
            sentences: Vec::new(),
            examples,
            time_limit: None,
            megabytes: None,
            comparison: None,
            call_page: Some(page),
        }
    }
}

/// `text` with each syllable as one character, and each subscript beside its name.
fn mended(text: &str) -> String {
    tex::mend_copied_scripts(&text.nfc().collect::<String>())
}

/// The lines of prose in `text`, each with its part, and its examples.
fn split(text: &str) -> (Vec<(Part, String)>, Vec<Example>) {
    sections::split(markdown::blocks(&html::to_markdown(&mended(text))))
}

/// The sentences of `text`, which was copied from a statement's constraints.
pub fn pasted_sentences(text: &str) -> Vec<Sentence> {
    mended(text).lines().flat_map(|line| sentences_of(line, Part::Constraints)).collect()
}

fn sentences_of(line: &str, part: Part) -> Vec<Sentence> {
    /// A full stop that follows a word, a bracket or a quotation, and so is neither a symbol nor a decimal point.
    static FULL_STOP: LazyLock<Regex> = LazyLock::new(|| regex(r#"[^ `'"‘“(.]\. +|[^ ][`'"’”]\. +|。"#));
    let start: String = line.chars().take(LONGEST_LINE).collect();
    let plain = tex::plain(&start);
    let mut sentences = Vec::new();
    let mut done = 0;
    for end in FULL_STOP.find_iter(&plain).map(|found| found.end()).chain([plain.len()]) {
        let text = plain[done..end].trim();
        if !text.is_empty() {
            sentences.push(Sentence { text: text.to_owned(), part });
        }
        done = end;
    }
    sentences
}
