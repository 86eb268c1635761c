//! What the cells or the letters of an argument may be, and the kinds of cell that this gives a grid.

use std::collections::BTreeSet;

use super::formulas::{TERM, is_korean};
use super::signature::{Parameter, Signature};
use crate::core::base::text::regex;
use crate::core::infer::cells::{self, Clues};
use crate::core::infer::evidence::Evidence;
use crate::core::infer::topics::CellRange;
use crate::core::model::input::InputSpec;

/// The words between a subject and its symbols.
const VERBS: &str = r"(?:(?: will| must| can| only| may)* (?:is|are|be|contains?|consists?)\b| =|[은는])";

/// The words that a list of symbols may have, and that say nothing more.
const FILLERS: &str = r"(?i)\b(?:either|or|and|one|of|only|an?|the|characters?|values?|integers?|english|s)\b|[,']|또는|혹은|문자열|문자|숫자|자연수|정수|[로과와]만?|으|만|중|하나|구성|되어|이루어[져진]|있[습으].*|입니다";

/// The words for a class of symbols, with its first and its last.
const CLASSES: [(&str, char, char); 6] = [
    (r"(?i)lower-?case(?: english)?(?: letters?)?|(?:알파벳 )?소문자", 'a', 'z'),
    (r"(?i)upper-?case(?: english)?(?: letters?)?|(?:알파벳 )?대문자", 'A', 'Z'),
    (r"(?i)(?:digits? (?:from )?)?'?1'? ?(?:-|to|과|부터|에서|~) ?'?9'?(?: 사이의|까지의)?", '1', '9'),
    (r"(?i)(?:digits? (?:from )?)?'?0'? ?(?:-|to|과|부터|에서|~) ?'?9'?(?: 사이의|까지의)?", '0', '9'),
    // Whether 0 is among them is left to the examples.
    (r"(?i)digits?", '1', '9'),
    (r"(?i)letters?", 'a', 'z'),
];

/// What the page says of the cells or the letters of one argument.
#[derive(Clone, Default)]
pub struct Domain {
    pub symbols: BTreeSet<String>,
    pub floor: Option<i64>,
    /// In the layout's names.
    pub ceiling: Option<String>,
}

impl Domain {
    pub fn is_stated(&self) -> bool {
        !self.symbols.is_empty() || (self.floor.is_some() && self.ceiling.is_some())
    }

    /// Whether it has all that the examples have for `parameter`, as far as that needs no arithmetic.
    pub fn covers(&self, parameter: &Parameter) -> bool {
        let is_in_range =
            |symbol: &String| self.floor.zip(symbol.parse().ok()).is_some_and(|(floor, number)| floor <= number);
        parameter.symbols().iter().all(|symbol| self.symbols.contains(symbol) || is_in_range(symbol))
    }
}

/// The arguments that `sentence` lists the symbols of, and those symbols. Nothing, if it says anything else.
pub fn listed<'s>(sentence: &str, signature: &'s Signature) -> Option<(Vec<&'s Parameter>, Domain)> {
    let start =
        format!(r"^(?:(?:Each|Every|All) (?:the )?\w+ (?:of|in) )?((?:{TERM}(?:, | and |, and ))*{TERM}){VERBS}");
    let found = regex(&start).captures(sentence)?;
    let terms = regex(TERM);
    let terms = terms.find_iter(&found[1]).map(|term| term.as_str()).filter(|&term| term != "and");
    // `grid[0][0] is 0` is about one cell.
    let is_about_all = |term: &&str| !regex(r"\[[^\]]*(?:\d|[mn]\b)|\.length").is_match(term);
    let subjects: Vec<&Parameter> =
        terms.map(|term| signature.subject(Some(term).filter(is_about_all)?)).collect::<Option<_>>()?;

    let mut domain = Domain::default();
    let mut rest = sentence[found[0].len()..].to_owned();
    if let Some(range) = regex(r"in the range \[(-?\d+), ([^\]]+)\]").captures(&rest) {
        domain.floor = range[1].parse().ok();
        domain.ceiling = signature.readings(&range[2], &mut Vec::new())?.pop();
        rest = rest.replace(&range[0], "");
    }
    let is_any_letter = regex(r"(?i)\b(?:an|of|only) english letter").is_match(&rest);
    for (words, first, last) in CLASSES {
        if regex(words).is_match(&rest) {
            domain.symbols.extend((first..=last).map(String::from));
            rest = regex(words).replace_all(&rest, "").into_owned();
        }
    }
    domain.symbols.extend(('A'..='Z').filter(|_| is_any_letter).map(String::from));
    let has_zero = |subject: &&Parameter| subject.symbols().contains("0");
    if domain.symbols.contains("9") && subjects.iter().any(has_zero) {
        domain.symbols.insert("0".to_owned());
    }
    let symbol = regex(r#"'(.)'|"([^"]+)"|(-?\b\d+)"#);
    let written = symbol.captures_iter(&rest).filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()));
    domain.symbols.extend(written.map(str::to_owned));
    let left = regex(FILLERS).replace_all(&symbol.replace_all(&rest, " "), "").into_owned();
    // A Korean sentence often goes on to say what each symbol means.
    let says_no_more = left.trim().is_empty() || is_korean(sentence);
    (says_no_more && domain.is_stated()).then_some((subjects, domain))
}

/// The lines of `[cells]` for `grid`, which is at this `index` of `layout`: each kind's name, and its values.
pub fn kinds(grid: &Parameter, index: usize, layout: &InputSpec, domain: &Domain) -> Vec<(String, Vec<String>)> {
    let listed: Vec<String> = domain.symbols.iter().cloned().collect();
    let numbers: Option<BTreeSet<i64>> = listed.iter().map(|symbol| symbol.parse().ok()).collect();
    let has_gaps = numbers.is_some_and(|numbers| numbers.iter().zip(numbers.iter().skip(1)).any(|(a, b)| a + 1 < *b));
    match (&domain.floor, &domain.ceiling) {
        (Some(floor), Some(ceiling)) if !listed.is_empty() => {
            return vec![("open".to_owned(), listed), ("value".to_owned(), vec![format!("{floor}..{ceiling}")])];
        }
        _ if has_gaps => return vec![("value".to_owned(), listed)],
        _ => {}
    }
    let cells: Vec<Vec<String>> = grid.values.iter().map(|value| grid.symbols_of(value)).collect();
    let evidence = Evidence::of_one_grid(layout, index, &cells);
    let ceiling = domain.ceiling.as_ref().and_then(|ceiling| layout.parse_expr(ceiling).ok());
    // A walk often goes from corner to corner.
    let corners = BTreeSet::from_iter(cells.iter().flat_map(|cells| [cells.first(), cells.last()]).flatten());
    let underfoot = corners.first().filter(|_| corners.len() == 1).map(|symbol| symbol.as_str());
    let clues = Clues { underfoot, stated: CellRange { floor: domain.floor, ceiling }, listed };
    cells::kinds(&evidence, layout, index, &clues).into_iter().map(|kind| (kind.name, kind.values)).collect()
}
