//! The flags that guide inference.

/// What the user says beside the samples.
#[derive(Default)]
pub struct Hints {
    pub layout: Option<String>,
    pub constraints: String,
    /// Assumptions to leave out.
    pub dropped: Vec<String>,
}

impl Hints {
    /// The `--drop` that names `assumption`, if there is one.
    pub(super) fn drop_of_assumption(&self, assumption: &str) -> Option<&String> {
        self.dropped.iter().find(|text| squeezed(text) == squeezed(assumption))
    }

    /// The `--drop` that names `sentence` by its start, if there is one.
    pub(super) fn drop_of_sentence(&self, sentence: &str) -> Option<&String> {
        self.dropped.iter().find(|text| !squeezed(text).is_empty() && squeezed(sentence).starts_with(&squeezed(text)))
    }
}

/// `assumption` without its blanks, its comment and any backticks, so that two spellings of it compare equal.
pub fn squeezed(assumption: &str) -> String {
    let before_comment = assumption.split(" #").next().unwrap_or_default();
    before_comment.chars().filter(|&c| !c.is_whitespace() && c != '`').collect()
}
