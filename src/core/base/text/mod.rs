//! Text as people save it: decoding, located errors, safe display, units and versioned files.

mod display;
mod encoding;
mod json;
mod mistake;
mod names;
pub mod stored;
pub mod units;

pub use display::{count, excerpt, printable, some_of, suggest, tidy_lines};
pub use encoding::{decode, decode_source, encode_like, ensure_text};
pub use json::{NamedValue, leading_values};
pub use mistake::{Mistake, Position, Refusal, Snippet};
pub use names::{
    PLAIN_NAME_RULE, free_name, is_plain_name, natural_key, plain_stem, portable_name, posix_word, sha256,
};

/// A regular expression that is written in the source.
pub fn regex(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("the patterns are tested")
}
