//! Bounds that are written in words, in English, Korean or Japanese.
//!
//! A phrase such as "at most 50" gives a range. Its subject is the names that the clause is about, or else its topic:
//! the cells, the sides, or a word's length. A phrase with neither is about a count, which `spoken` reads.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::names::{CELL, LENGTH, SIDE};
use super::patterns::pattern;

/// Each has a `low` end, a `high` one, or one that is `over` or `under` a number. Those with both ends come first.
const PHRASES: [&str; 17] = [
    r"strictly between (?<over>{E}) and (?<under>{E})",
    r"between (?<over>{E}) and (?<under>{E}),? \(?exclusive",
    r"(?<over>{E}) ?보다 크고,? ?(?<high>{E}) ?(?:이하|보다 작거나 같)",
    r"between (?<low>{E}) and (?<high>{E})",
    r"(?:integers?|numbers?|ranges?|ranging|digits?) from (?<low>{E}) (?:to|through) (?<high>{E})",
    r"at least (?<low>{E}),? and (?:at most|no more than) (?<high>{E})",
    r"(?<low>{E}) ?(?:이상|보다 크거나 같[고으며]+)[이고며]*,? ?(?<high>{E}) ?(?:이하|보다 작거나 같|[을를] 넘지 ?않)",
    r"(?<low>{E}) ?(?:부터|에서|~) ?(?<high>{E}) ?(?:까지의|사이)",
    r"(?<low>{E}) ?以上,? ?(?<high>{E}) ?以下",
    r"(?:at most|up to|(?:not|n't|never) exceeds?|no(?:t)? (?:more|greater|larger) than|less than or equal to) (?<high>{E})",
    r"(?:at least|no(?:t)? (?:less|smaller) than|greater than or equal to) (?<low>{E})",
    r"(?:less|smaller) than (?<under>{E})",
    r"(?<high>{E}) ?(?:이하|보다 작거나 같|[을를] 넘지 ?않|보다 크지 ?않|以下)",
    r"(?<under>{E}) ?(?:미만|보다 작[은다]|未満)",
    r"최대 (?<high>{E})",
    r"(?<low>{E}) ?(?:이상|보다 크거나 같|以上)",
    r"최소 (?<low>{E})",
];

/// The words for powers of ten that follow a digit.
const UNITS: [(&str, &str); 4] = [("천", "000"), ("백만", "000000"), ("[만万]", "0000"), ("[억億]", "00000000")];

/// The words that give a range its low end.
const FLOORS: [(&str, &str); 2] = [("non-?negative|음이 아닌|非負", "0"), ("positive|자연수|양의 정수|正の?整数", "1")];

/// The topics of a clause, of which the first that fits is taken. One that is about a number of things has no subject.
const TOPICS: [(&str, Option<&str>); 4] = [
    (
        "세로|가로|한 변|행의 (?:개)?수|열의 (?:개)?수|(?:판|지도|격자|배열|보드|행렬|미로|맵)의 크기|\\b(?:sides?|dimensions?|width)\\b|number of (?:rows|columns)",
        Some(SIDE),
    ),
    ("개수|갯수|횟수|차이|인접|differ|adjacent|number of|there (?:is|are|will)|個数", None),
    ("길이|length|長さ", Some(LENGTH)),
    (
        "칸|값|원소|성분|적힌|적혀|높이|숫자|정수는|\\b(?:cells?|entry|entries|elements?|values?|heights?|squares?)\\b|マス|要素",
        Some(CELL),
    ),
];

/// Names are a phrase's subject if they stand at most so many bytes before it.
const LONGEST_GAP: usize = 60;

/// A word that gives a low end counts if it stands within so many characters of the phrase.
const NEARBY: usize = 24;

/// What a phrase with no subject becomes. It marks its sentence as a promise.
const UNUSED_PHRASE: &str = " at most ";

struct Patterns {
    phrases: [Regex; PHRASES.len()],
    units: [(Regex, &'static str); UNITS.len()],
    floors: [(Regex, &'static str); FLOORS.len()],
    topics: [(Regex, Option<&'static str>); TOPICS.len()],
    subject_before: Regex,
    subject_after: Regex,
    short_name: Regex,
    goes_on: Regex,
    /// A phrase that has become `⟦low¦high⟧`.
    range: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    phrases: PHRASES.map(pattern),
    units: UNITS.map(|(unit, zeros)| (pattern(&format!(r"(\d){unit}")), zeros)),
    floors: FLOORS.map(|(words, low)| (pattern(words), low)),
    topics: TOPICS.map(|(words, topic)| (pattern(words), topic)),
    subject_before: pattern(
        r"({n}(?: ?[-+*] ?{n})+|{N})\)? ?(?:의 (?:값|범위))?(?:은|는|は|\b(?:is|are|will|does|do|must)\b)",
    ),
    subject_after: pattern(r"^(?:의|인|은|는|の)? ?(?:자연수|양의 정수|정수|整数) ({N})"),
    short_name: pattern("{n}"),
    goes_on: pattern("^,? (?:and|but) (?:is |are |does |do )?$"),
    range: pattern("⟦([^¦]*)¦([^⟧]*)⟧"),
});

/// `sentence` with each such bound as a formula between semicolons.
pub fn with_formulas(sentence: &str) -> String {
    let mut marked = sentence.to_owned();
    for (unit, zeros) in &PATTERNS.units {
        marked = unit.replace_all(&marked, format!("${{1}}{zeros}")).into_owned();
    }
    for phrase in &PATTERNS.phrases {
        marked = phrase.replace_all(&marked, mark).into_owned();
    }
    let formula = |found: &Captures| {
        let whole = found.get(0).map_or(0..0, |whole| whole.range());
        let before = &marked[..whole.start];
        let after = &marked[whole.end..];
        let Some(subject) = subject(before, after) else { return UNUSED_PHRASE.to_owned() };
        let low = if found[1].is_empty() { floor(before, after) } else { &found[1] };
        let low = if low.is_empty() { String::new() } else { format!("{low} <= ") };
        let high = if found[2].is_empty() { String::new() } else { format!(" <= {}", &found[2]) };
        format!("; {low}{subject}{high} ;")
    };
    PATTERNS.range.replace_all(&marked, formula).into_owned()
}

fn mark(found: &Captures) -> String {
    let end = |name| found.name(name).map(|end| end.as_str().to_owned());
    let high = end("high").or(end("under").map(|under| under + "-1"));
    let low = end("low").or(end("over").map(|over| over + "+1"));
    format!("⟦{}¦{}⟧", low.unwrap_or_default(), high.unwrap_or_default())
}

/// What the phrase between these two parts of a sentence is about.
fn subject(before: &str, after: &str) -> Option<String> {
    let Patterns { subject_before, subject_after, short_name, topics, goes_on, .. } = &*PATTERNS;
    let clause = before.rsplit('⟧').next().unwrap_or_default();
    let is_near = |found: &Captures| found.get(0).is_some_and(|whole| clause.len() - whole.end() <= LONGEST_GAP);
    let is_of_a_sum = clause.contains("sum of") || clause.contains("의 합");
    let is_arithmetic = |subject: &str| short_name.replace_all(subject, "").contains(['-', '+', '*']);
    // In "N is at least 3 and does not exceed 30", the second phrase has the subject of the first.
    if let Some((earlier, _)) = before.rsplit_once('⟦').filter(|_| goes_on.is_match(clause)) {
        return subject(earlier, "");
    }
    let named = subject_after.captures(after).or(subject_before.captures_iter(clause).last().filter(is_near));
    match named {
        _ if is_of_a_sum => None,
        Some(found) if is_arithmetic(&found[1]) => Some(found[1].to_owned()),
        Some(found) => Some(short_name.find_iter(&found[1]).map(|name| name.as_str()).collect::<Vec<_>>().join(", ")),
        None if after.starts_with(['개', '명', '번', '마']) => None,
        None => topics.iter().find(|(words, _)| words.is_match(clause))?.1.map(str::to_owned),
    }
}

/// The low end that the words round a phrase give, if they give one.
fn floor(before: &str, after: &str) -> &'static str {
    let start = before.char_indices().rev().nth(2 * NEARBY).map_or(0, |(place, _)| place);
    let nearby = before[start..].rsplit('⟧').next().unwrap_or_default().to_owned()
        + &String::from_iter(after.chars().take(NEARBY));
    PATTERNS.floors.iter().find(|(words, _)| words.is_match(&nearby)).map_or("", |(_, low)| low)
}
