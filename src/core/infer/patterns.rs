//! Finding numbers, names and arithmetic in the text of a statement.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::core::base::text::regex;

const NUMBER: &str = r"(?:\d{1,3}(?:,\d{3})+|\d+(?:e\d+)?)";

/// With any subscript, as in `r_i`, `a_{i,j}` and `A[r][c]`.
const NAME: &str = r"[A-Za-z][A-Za-z0-9]*(?:_\{[^}]*\}|_[A-Za-z0-9]+|(?:\[[^\]]*\])+)?(?:'|′)?";

/// A name in prose, where it must not be taken for a word.
const SHORT_NAME: &str = r"\b[A-Za-z][0-9xyrc]?(?:_\{[^}]*\}|_[A-Za-z0-9]+|(?:\[[^\]]*\])+|\b)";

const FUNCTIONS: [&str; 4] = ["min", "max", "abs", "sum"];

/// Arithmetic with no comparison in it.
fn expression() -> String {
    let brackets = r"(?:\([A-Za-z0-9_+*/^, {}-]+\)|\{[A-Za-z0-9_+*/^, -]+\})";
    let atom = format!("(?:(?:{})?{brackets}|{NUMBER}[A-Z]?|{NAME})[⁰¹²³⁴⁵⁶⁷⁸⁹]*", FUNCTIONS.join("|"));
    format!(r"-?{atom}(?: *[-+*/^%] *{atom})*")
}

/// The regular expression `text`, in which `{n}` stands for a name, `{N}` for a list of names, and `{E}` for arithmetic.
pub fn pattern(text: &str) -> Regex {
    let names = format!("{SHORT_NAME}(?: ?(?:,|,? and |과|와|と) ?{SHORT_NAME})*");
    regex(&text.replace("{E}", &expression()).replace("{N}", &names).replace("{n}", SHORT_NAME))
}

static NAMES: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{NUMBER}|{NAME}")));

/// `text` with what `change` makes of each number, given the text before it and after it.
pub fn map_numbers(text: &str, mut change: impl FnMut(&str, &str, &str) -> String) -> String {
    let mut changed = String::new();
    let mut done = 0;
    for found in NAMES.find_iter(text).filter(|found| found.as_str().starts_with(|c: char| c.is_ascii_digit())) {
        changed += &text[done..found.start()];
        changed += &change(&text[..found.start()], found.as_str(), &text[found.end()..]);
        done = found.end();
    }
    changed + &text[done..]
}

/// The names in `text`, in order.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && !FUNCTIONS.contains(word);
    NAMES.find_iter(text).map(|found| found.as_str()).filter(is_name)
}

/// `text` with what `change` makes of each name.
pub fn map_names(text: &str, change: impl Fn(&str) -> String) -> String {
    let replace = |found: &Captures| names_in(&found[0]).next().map_or(found[0].to_owned(), &change);
    NAMES.replace_all(text, replace).into_owned()
}
