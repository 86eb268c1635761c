//! A page's constraints in one plain spelling, and the comparisons in them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::core::base::text::regex;
use crate::core::infer::comparison::{self, Comparison};

/// A name with its subscripts, and `.length` if it has that.
pub const TERM: &str = r"\b[A-Za-z_]\w*(?:\[[^\[\]]*\])*(?:\.length)?";

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Each pattern, and what it becomes. `{T}` is a term, and `{E}` a number, a name or a product.
const REWRITINGS: [(&str, &str); 34] = [
    (r" *(?:≤|≦) *", " <= "),
    (r" *(?:≥|≧) *", " >= "),
    (r" *≠ *", " != "),
    ("==", "="),
    ("×|·", "*"),
    (r"(\d|\b[A-Za-z]) x (\d|[A-Za-z]\b)", "$1 * $2"),
    ("−|–", "-"),
    (r"(\d),(\d{3})\b", "$1$2"),
    (r"(\d),(\d{3})\b", "$1$2"),
    (r"\.size(?:\(\))?|\.length\(\)", ".length"),
    (r"^(?:It is|It's) guaranteed that |^The (?:input|test ?cases?) (?:is|are) generated (?:such|so) that ", ""),
    (r",? for (?:all|each|every|any) (?:valid )?[ijkrc](?:(?:, | and )[ijkrc])*$", ""),
    (r"^For (?:all|each|every) [ij](?:, j)?,? (\w+\[)", "$1"),
    (r"^(?:The s|S)um of (?:all )?(\w+)(?:\[\w\])* (?:is equal to|equals|is) ({E})$", "sum($1) = $2"),
    (r"^(?:The s|S)um of (?:all )?(\w+)(?:\[\w\])* (?:does not exceed|is at most) ({E})$", "sum($1) <= $2"),
    (r" ?\([가-힣 ]+\)", ""),
    (r"([행열])\([a-z]+\)", "$1"),
    (r"[가-힣]+\((\w+)\)", "$1"),
    (r"(크기|길이) ?: ", "$1는 "),
    (r"(?:배열|격자|보드|지도)의 크기는", "grid.length, grid[i].length은"),
    (
        r"(\w+)의 (?:(?:각 |모든 )?(?:원소|문자열)의|(?:각|모든) 행의|가로의?|열의?) ?(?:길이|크기|개수|수)",
        "$1[i].length",
    ),
    (r"({T})의 (?:(?:세로|행)의? ?)?(?:길이|크기|개수)", "$1.length"),
    (r"(\w+)의 (?:(?:각 행에 있는 )?(?:각 |모든 )?(?:원소|성분|값)(?:의 값|들)?|각 행)", "$1[]"),
    (r" ?\(= ?'?(\w+)'?\)", " = $1"),
    (r"({T})(?:과|와) ({T})[이가] 모두 1인 경우는 .*(?:않|없).*", "; $1 + $2 >= 3"),
    (r"({T})[은는] ({T})(?:과|와) 같습니다", "; $1 = $2 ;"),
    (r"({T})(?:과|와) ({T})", "$1, $2"),
    (r"({T})[은는] 길이가? ({E}) ?이상,? ({E}) ?이하[가-힣]*", "; $2 <= $1.length <= $3 ;"),
    (r"((?:{T}, )*{T})[은는이가] (?:각각 |모두 )?({E}) ?이상,? ({E}) ?이하[가-힣]*", "; $2 <= $1 <= $3 ;"),
    (r"((?:{T}, )*{T})[은는이가] (?:각각 |모두 )?({E}) ?이하[의인] 자연수", "; 1 <= $1 <= $2 ;"),
    (r"({T})[은는] ({E}) ?입니다", "; $1 = $2 ;"),
    (r"; ?(?:자연수|정수)?(?:입니다|이며|이고)?$", ""),
    (r", (-?\d+ ?<)", "; $1"),
    ("  +", " "),
];

/// One constraint of a page.
pub struct Line {
    /// As the page has it.
    pub original: String,
    pub text: String,
    /// The comparisons of those of its clauses that are formulas.
    pub links: Vec<Comparison>,
    /// Its other clauses.
    pub words: String,
}

pub fn is_korean(sentence: &str) -> bool {
    sentence.contains(|character| ('가'..='힣').contains(&character))
}

/// `sentence` with its formulas spelt plainly.
pub fn plain(sentence: &str) -> String {
    static PATTERNS: LazyLock<[(Regex, &str); REWRITINGS.len()]> = LazyLock::new(|| {
        let arithmetic = r"-?[\w.^]+(?: ?[-+*/] ?[\w.^]+)*";
        REWRITINGS.map(|(from, to)| (regex(&from.replace("{T}", TERM).replace("{E}", arithmetic)), to))
    });
    let mut text = String::new();
    let mut is_raised = false;
    for character in sentence.chars() {
        let digit = SUPERSCRIPTS.chars().position(|raised| raised == character);
        match digit {
            Some(digit) => text += &format!("{}{digit}", if is_raised { "" } else { "^" }),
            None => text.push(character),
        }
        is_raised = digit.is_some();
    }
    for (from, to) in &*PATTERNS {
        text = from.replace_all(&text, |found: &Captures| expanded(found, to)).into_owned();
    }
    text.trim().to_owned()
}

/// `template` with the groups that were `found` in place of `$1` to `$3`, whatever follows those.
fn expanded(found: &Captures, template: &str) -> String {
    let group = |number| found.get(number).map_or("", |group| group.as_str());
    template.replace("$1", group(1)).replace("$2", group(2)).replace("$3", group(3))
}

/// The lines of `constraints`, and a note on the powers that copying had flattened, if `are_powers_flat`.
pub fn lines(constraints: &[String], are_powers_flat: bool) -> (Vec<Line>, Option<String>) {
    let mut restored = BTreeSet::new();
    let mut lines = Vec::new();
    let has_powers = constraints.iter().any(|sentence| plain(sentence).contains('^'));
    for original in constraints {
        let mut text = plain(original);
        if are_powers_flat && !has_powers {
            text = with_powers(&text, &mut restored);
        }
        let clauses = text.split(';').flat_map(|clause| clause.split(" and ")).map(str::trim);
        let words =
            Vec::from_iter(clauses.clone().filter(|clause| !clause.is_empty() && links(clause).is_none())).join(" ");
        // In English, the words beside a formula may be its condition.
        let is_conditional = !words.is_empty() && !is_korean(original);
        let links = if is_conditional { Vec::new() } else { clauses.filter_map(links).flatten().collect() };
        lines.push(Line { original: original.clone(), text, links, words });
    }
    let readings = Vec::from_iter(restored).join(", ");
    (lines, (!readings.is_empty()).then(|| format!("copying has flattened the powers in the constraints: {readings}")))
}

/// `text` with 10^5 for `105`, and 2^31 for a `231` that bounds a type. No such page has those numbers as they stand.
fn with_powers(text: &str, restored: &mut BTreeSet<String>) -> String {
    let flat = regex(r"\b(10)([2-9]|1[0-8])\b|(?:(-|< )(2)(15|16|31|32)\b|\b(2)(15|16|31|32)( ?- ?1\b))");
    let restore = |found: &Captures| {
        let group = |number| found.get(number).map_or("", |group| group.as_str());
        let base = [group(1), group(4), group(6)].concat();
        let exponent = [group(2), group(5), group(7)].concat();
        restored.insert(format!("`{base}{exponent}` is read as {base}^{exponent}"));
        format!("{}{base}^{exponent}{}", group(3), group(8))
    };
    flat.replace_all(text, restore).into_owned()
}

/// The comparisons of `clause`, unless it has more than a chain of them.
fn links(clause: &str) -> Option<Vec<Comparison>> {
    static RELATION: LazyLock<Regex> = LazyLock::new(|| regex(comparison::RELATION));
    static WORDS: LazyLock<Regex> = LazyLock::new(|| regex(r"[\w\])] +[A-Za-z]|[가-힣]"));
    let lists: Vec<Vec<&str>> = RELATION.split(clause).map(items).collect();
    if lists.len() < 2 || WORDS.is_match(clause) || lists.iter().flatten().any(|item| item.is_empty()) {
        return None;
    }
    let mut links = Vec::new();
    for (relation, sides) in RELATION.find_iter(clause).zip(lists.windows(2)) {
        for (left, right) in sides[0].iter().flat_map(|left| sides[1].iter().map(move |right| (left, right))) {
            let [left, relation, right] = [left, relation.as_str(), right].map(str::to_owned);
            links.push(Comparison { left, relation, right });
        }
    }
    Some(links)
}

/// The parts of `list` between the commas that are outside all brackets.
fn items(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = list.split(|character| {
        depth += i32::from(matches!(character, '(' | '[')) - i32::from(matches!(character, ')' | ']'));
        character == ',' && depth == 0
    });
    parts.map(str::trim).collect()
}
