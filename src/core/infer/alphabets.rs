//! The symbols that a sentence lists.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::core::base::text::regex;

/// A longer list of symbols is no alphabet.
const MOST_SYMBOLS: usize = 26;

const CASES: [(&str, RangeInclusive<char>); 2] =
    [("(?i)upper-?case|capital letter|대문자|英大文字", 'A'..='Z'), ("(?i)lower-?case|소문자|英小文字", 'a'..='z')];

/// Those that `sentence` quotes, and the letters that it means by a range or by their case. Nothing, if that is fewer
/// than two.
pub fn listed_in(sentence: &str) -> Option<BTreeSet<String>> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex("`([^` ])`"));
    static RANGE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\b([Aa])`? ?(?:to|through|-|~|부터|에서|から) ?`?([A-Za-z])\b"));
    static WORDS: LazyLock<[(Regex, RangeInclusive<char>); 2]> =
        LazyLock::new(|| CASES.map(|(words, letters)| (regex(words), letters)));

    let mut symbols: BTreeSet<char> =
        QUOTED.captures_iter(sentence).filter_map(|found| found[1].chars().next()).collect();
    if symbols.len() > MOST_SYMBOLS {
        return None;
    }
    let ends = RANGE.captures(sentence).and_then(|found| found[1].chars().zip(found[2].chars()).next());
    for (_, letters) in WORDS.iter().filter(|(words, _)| words.is_match(sentence)) {
        match ends.filter(|(first, last)| letters.contains(first) && letters.contains(last)) {
            Some((first, last)) => symbols.extend(first..=last),
            // Letters that are quoted may be all there are. So may "the first K".
            None if symbols.iter().any(|symbol| letters.contains(symbol)) || sentence.contains("the first") => {}
            None => symbols.extend(letters.clone()),
        }
    }
    if symbols.len() > 1 { Some(symbols.into_iter().map(String::from).collect()) } else { None }
}
