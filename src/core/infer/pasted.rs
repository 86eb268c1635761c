//! What the sentences of a statement say, as far as that is known without the samples.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::{Error, anyhow};
use regex_lite::{Captures, Regex};

use super::comparison::Comparison;
use super::names::{LENGTH, Names, SIDE, grid_of};
use super::patterns::{map_names, names_in, pattern};
use super::{powers, prose};
use crate::core::base::text::regex;
use crate::core::statement::{DOTS, Part, Sentence, pasted_sentences};

const RELATION: &str = "<=|>=|!=|<|>|=";

/// Each pattern, and what it becomes. `{N}` is a list of names, and `{E}` is arithmetic.
const REWRITINGS: [(&str, &str); 4] = [
    (r"sum of ({E}) (?:over|across|in) all (?:test ?)?cases.* (?:exceed|at most) ({E})", "; sum($1) <= $2 ;"),
    (r"\|({N})\| <= ({E})", "; -$2 <= $1 <= $2 ;"),
    (r"({N}) (?:in \(|is (?:either )?|は ?)0(?:, ?| or | ?または ?)1(?:[^0-9,]|$)", "; 0 <= $1 <= 1 ;"),
    (r"({N}) (?:in \(|is (?:either )?|は ?)1(?:, ?| or | ?または ?)2(?:[^0-9,]|$)", "; 1 <= $1 <= 2 ;"),
];

/// The words that make a sentence look like a promise: anywhere, in the section on the input, and among the constraints.
const GUARANTEES: &str = "(?i)guarantee|may assume|can assume|there (?:is|was|exists) (?:exactly|a unique)|보장|가정|경우만|경우는 없|주어지지 않|保証";
const PROMISES: &str = "(?i)distinct|different|unique|exactly|at least|at most|or more|always|never|neither|\\bno\\b|connected|reach|permutation|symmetric|\\bodd\\b|\\beven\\b|\\bonce\\b|implies|항상|반드시|서로 다|중복|없다|않는다|[은는] 하나씩|하나[만이다]|[0-9한두] ?(?:개|마리)(?:[만씩가이 ]|$)|번[만씩]|이상|적어도|모든|홀수|짝수|異な|ちょうど|空でない|であるとき|必ず|存在|奇数|偶数|連結";

/// A constraint that is made of these says only what an input is made of, which the samples show.
const HARMLESS: &str = "(?i)integer|string|consist|character|one of|format|`,? or |^\\|.*\\| ?=|정수|자연수|문자열|이루어|整数|文字列|からなる|いずれか|または";

/// A longer list of symbols is no alphabet.
const MOST_SYMBOLS: usize = 26;

static EXPRESSION: LazyLock<Regex> = LazyLock::new(|| pattern("{E}"));

/// A line that only the notation of problem files has.
static NOTATION: LazyLock<Regex> = LazyLock::new(|| {
    let calls = "count|each|islands|largest|enclosed|len|at|distinct|sorted|increasing|joined|stacked|rectangles?|segments|fits|disjoint|apart|total|permutation|row|column";
    let starts = r#"solvable *$|adjacent *$|border *(?:=|!=|in )|{N} in ["\d]|if .* then |for \w+ in .*:|in \w+:|grid2?\[.*\] *(?:!?=|in )"#;
    pattern(&format!(r"\b(?:{calls})\(|^ *(?:{starts})"))
});

#[derive(Default)]
pub struct Pasted {
    pub comparisons: Vec<Comparison>,
    /// The user's lines in the notation of problem files, which are taken as they are.
    pub notation: Vec<String>,
    /// Bounds that hold under a condition, in the notation.
    pub conditional: Vec<String>,
    /// The names of the comparisons, in the order in which the text first mentions them.
    pub names: Vec<String>,
    /// Each set of symbols that a sentence lists.
    pub alphabets: Vec<BTreeSet<String>>,
    /// The sentences that may promise more than bounds.
    pub promises: Vec<String>,
    /// How the numbers were read that may be powers which have lost their superscripts.
    pub notes: Vec<String>,
}

/// Reads one sentence after another.
struct Reader<'a> {
    pasted: Pasted,
    names: Names<'a>,
    /// Every name, as it is mentioned.
    mentions: Vec<String>,
    /// The bounds that hold under some condition.
    branches: Vec<Comparison>,
    /// Whether the story has the bounds, as no other part has any.
    reads_story: bool,
}

struct Patterns {
    rewritings: [(Regex, &'static str); REWRITINGS.len()],
    chain: Regex,
    condition: Regex,
    range_of_set: Regex,
    quoted: Regex,
    letters: [(Regex, std::ops::RangeInclusive<char>); 2],
    guarantees: Regex,
    promises: Regex,
    harmless: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    rewritings: REWRITINGS.map(|(from, to)| (pattern(from), to)),
    chain: pattern(&format!("{0}(?: *(?:{RELATION}) *{0})+", "{E}(?: *, *{E})*")),
    condition: pattern(r"\b(?:[Ii]f|[Ww]hen) ({n}) ?= ?(\d+),?|({n}) ?= ?(\d+) ?(?:ならば|のとき|implies)"),
    range_of_set: pattern(&format!(r"({{N}}) in \( ?(\d+), ?(?:\d+, ?)?{DOTS}, ?({{E}}) ?\)")),
    quoted: regex("`([^` ])`"),
    letters: [
        (regex("(?i)upper-?case|capital letter|대문자|英大文字"), 'A'..='Z'),
        (regex("(?i)lower-?case|소문자|英小文字"), 'a'..='z'),
    ],
    guarantees: regex(GUARANTEES),
    promises: regex(PROMISES),
    harmless: regex(HARMLESS),
});

impl Reader<'_> {
    fn read(&mut self, Sentence { text, part }: &Sentence) {
        let Patterns { chain, condition, guarantees, promises, harmless, .. } = &*PATTERNS;
        if *part == Part::Output {
            return;
        }
        let tidy = self.with_formulas(text, *part);
        let under = condition.captures(&tidy).filter(|_| *part == Part::Constraints);
        let unconditional = if under.is_some() { condition.replace(&tidy, ";") } else { tidy.as_str().into() };
        let rest = chain.replace_all(&unconditional, "");
        let mut found = Vec::new();
        for formula in chain.find_iter(&unconditional) {
            let comparisons = comparisons(formula.as_str(), self.names);
            // The story compares many things. A bound there has two ends, of which the first is a number.
            let is_a_bound = self.reads_story && comparisons.len() > 1 && comparisons[0].left.parse::<i64>().is_ok();
            found.extend(comparisons.into_iter().filter(|_| *part != Part::Story || is_a_bound));
        }
        let has_inequation = found.iter().any(|comparison| comparison.relation == "!=");
        found.retain(|comparison| !comparison.names().any(|name| self.names.is_idle(name)));
        // Within prose, as in "if N = 0" and "x != 1 or y != 1", these are conditions and no bounds.
        let is_equation = |comparison: &Comparison| ["=", "!="].contains(&&comparison.relation[..]);
        let has_equation = has_inequation || found.iter().any(is_equation);
        if rest.contains(char::is_alphabetic) {
            found.retain(|comparison| !is_equation(comparison));
        }
        let is_explained = match part {
            Part::Constraints if !rest.contains(char::is_alphabetic) && !text.contains('`') => true,
            Part::Constraints if found.is_empty() => harmless.is_match(text) && !has_equation,
            Part::Constraints => !has_equation || found.iter().any(is_equation),
            _ => true,
        };
        let is_a_promise = guarantees.is_match(&rest) || (*part != Part::Story && promises.is_match(&rest));
        if (is_a_promise || !is_explained) && !self.pasted.promises.contains(text) {
            self.pasted.promises.push(text.clone());
        }
        if *part != Part::Story {
            self.note_alphabets(text);
        }
        self.mentions.extend(names_in(&tidy).map(|name| self.names.plain(name)));
        let found: Vec<Comparison> = found.iter().flat_map(|comparison| numbered(comparison, self.names)).collect();
        match under {
            Some(under) => self.add_under(&under, found),
            None => self.pasted.comparisons.extend(found),
        }
    }

    /// `text` with all its bounds as formulas.
    fn with_formulas(&self, text: &str, part: Part) -> String {
        let mut tidy = text.to_owned();
        for word in self.names.0.iter().flat_map(|layout| layout.words().map(|word| layout.name(word))) {
            tidy = tidy.replace(&format!("|{word}|"), LENGTH);
        }
        for (from, to) in &PATTERNS.rewritings {
            tidy = from.replace_all(&tidy, *to).into_owned();
        }
        let tidy = PATTERNS.range_of_set.replace_all(&tidy, "; $2 <= $1 <= $3 ;");
        if part == Part::Story { tidy.into_owned() } else { prose::with_formulas(&tidy) }
    }

    fn note_alphabets(&mut self, text: &str) {
        let mut symbols: BTreeSet<String> =
            PATTERNS.quoted.captures_iter(text).map(|found| found[1].to_owned()).collect();
        if symbols.len() > MOST_SYMBOLS {
            return;
        }
        for (_, letters) in PATTERNS.letters.iter().filter(|(words, _)| words.is_match(text)) {
            symbols.extend(letters.clone().map(String::from));
        }
        if symbols.len() > 1 {
            self.pasted.alphabets.push(symbols);
        }
    }

    /// Adds `comparisons`, which hold under a `condition` such as `t = 1`.
    fn add_under(&mut self, condition: &Captures, comparisons: Vec<Comparison>) {
        let mut ends = condition.iter().skip(1).flatten().map(|end| end.as_str());
        let name = self.names.plain(ends.next().unwrap_or_default());
        let value = ends.next().unwrap_or_default();
        self.pasted.conditional.extend(comparisons.iter().map(|bound| format!("if {name} = {value} then {bound}")));
        self.branches.extend(comparisons);
    }

    /// Bounds each name of the conditional bounds by the widest of those.
    fn join_branches(&mut self) {
        while let Some(first) = self.branches.pop() {
            let is_lower = names_in(&first.left).next().is_none();
            let is_alike = |other: &mut Comparison| {
                other.relation == first.relation
                    && if is_lower { other.right == first.right } else { other.left == first.left }
            };
            let mut joined = first.clone();
            for other in self.branches.extract_if(.., is_alike) {
                if other.left != joined.left {
                    joined.left = format!("min({}, {})", other.left, joined.left);
                } else if other.right != joined.right {
                    joined.right = format!("max({}, {})", other.right, joined.right);
                }
            }
            self.pasted.comparisons.extend(Some(joined).filter(Comparison::is_rising));
        }
    }
}

/// `comparison` for each of the integers that its names stand for.
fn numbered(comparison: &Comparison, names: Names) -> Vec<Comparison> {
    let subscripts: BTreeSet<String> = comparison.names().flat_map(|name| names.numberings(name)).collect();
    let with = |subscript: &String| {
        let rename = |name: &str| {
            if names.numberings(name).contains(subscript) { format!("{name}_{subscript}") } else { name.to_owned() }
        };
        let [left, right] = [&comparison.left, &comparison.right].map(|side| map_names(side, rename));
        Comparison { left, right, relation: comparison.relation.clone() }
    };
    if subscripts.is_empty() { vec![comparison.clone()] } else { subscripts.iter().map(with).collect() }
}

impl Pasted {
    /// Reads the `constraints` that the user has typed or pasted, and the sentences of any `statement`.
    pub fn read(constraints: &str, statement: &[Sentence], names: Names) -> Self {
        let (notation, prose): (Vec<&str>, Vec<&str>) =
            constraints.split(['\n', ';']).partition(|line| !line.is_empty() && NOTATION.is_match(line));
        let notation = notation.iter().map(|line| line.trim().to_owned()).collect();
        let mut sentences = if constraints.is_empty() { Vec::new() } else { pasted_sentences(&prose.join("\n")) };
        sentences.extend_from_slice(statement);
        // The order of the names is that of the input, which the story need not keep.
        sentences.sort_by_key(|sentence| sentence.part == Part::Story);

        let pasted = Self { notation, ..Self::default() };
        let mut reader = Reader { pasted, names, mentions: Vec::new(), branches: Vec::new(), reads_story: false };
        for part in sentences.chunk_by(|one, next| (one.part == Part::Story) == (next.part == Part::Story)) {
            reader.reads_story = reader.pasted.comparisons.is_empty();
            part.iter().for_each(|sentence| reader.read(sentence));
        }
        reader.join_branches();
        let Reader { mut pasted, mentions, .. } = reader;
        pasted.mend_products(names);
        let text: String = sentences.iter().map(|sentence| &sentence.text[..]).collect();
        pasted.notes = powers::restore(&mut pasted.comparisons, &text);
        let compared: Vec<&str> = pasted.comparisons.iter().flat_map(Comparison::names).collect();
        for name in mentions.iter().map(String::as_str).filter(|name| compared.contains(name)).chain(compared.clone()) {
            let is_an_integer = grid_of(name).is_none() && ![SIDE, LENGTH].contains(&name);
            if is_an_integer && !pasted.names.iter().any(|known| known == name) {
                pasted.names.push(name.to_owned());
            }
        }
        pasted
    }

    /// The smallest listed set of symbols that has all of those that were `seen`.
    pub fn alphabet_with<'a>(&self, seen: impl Iterator<Item = &'a str> + Clone) -> Option<&BTreeSet<String>> {
        let has_all = |alphabet: &&BTreeSet<String>| seen.clone().all(|symbol| alphabet.contains(symbol));
        self.alphabets.iter().filter(has_all).min_by_key(|alphabet| alphabet.len())
    }

    /// `error` with the notes, as a restored power may be its cause.
    pub fn explain(&self, error: Error) -> Error {
        if self.notes.is_empty() { error } else { anyhow!("{error:#}\n{}", self.notes.join("\n")) }
    }

    /// `HW` is a product where `H` and `W` are names, and `N2` is what copying leaves of N².
    fn mend_products(&mut self, names: Names) {
        let known: Vec<String> = self.comparisons.iter().flat_map(Comparison::names).map(str::to_owned).collect();
        let is_known = |letter: u8| known.iter().any(|name| name.as_bytes() == [letter]);
        let mend = |name: &str| match *name.as_bytes() {
            _ if names.has(name) => name.to_owned(),
            [a, b] if is_known(a) && is_known(b) => format!("{}*{}", a as char, b as char),
            [a, b'2'] if is_known(a) && a.is_ascii_uppercase() => format!("{}^2", a as char),
            _ => name.to_owned(),
        };
        for Comparison { left, right, .. } in &mut self.comparisons {
            *left = map_names(left, mend);
            *right = map_names(right, mend);
        }
    }
}

/// Each comparison of `text`, in which commas part both the items of a list and one chain from the next.
fn comparisons(text: &str, names: Names) -> Vec<Comparison> {
    static RELATIONS: LazyLock<Regex> = LazyLock::new(|| pattern(RELATION));
    let items = |list: &str| {
        EXPRESSION.find_iter(list).map(|item| map_names(item.as_str(), |name| names.plain(name))).collect::<Vec<_>>()
    };
    let is_constant = |item: &String| names_in(item).next().is_none();
    let mut lists = RELATIONS.split(text).map(items);
    let mut left = lists.next().unwrap_or_default();
    let mut found = Vec::new();
    // How many relations the current chain has had.
    let mut links = 0;
    let relations: Vec<_> = RELATIONS.find_iter(text).collect();
    for (index, (relation, mut right)) in relations.iter().zip(lists).enumerate() {
        // In `H, 1 <= W`, the relation is about the constant alone.
        if left.last().is_some_and(is_constant) {
            left = left.split_off(left.len() - 1);
        }
        links += 1;
        // In `1 <= H <= 9, 1 <= W`, all that follows the first item on the right belongs to the next chain.
        // So it does in `a <= b, c <= d`.
        let goes_on = index + 1 < relations.len() && !left.iter().all(is_constant);
        let ends_chain =
            links >= 2 || goes_on || right.first().is_some_and(is_constant) || right.last().is_some_and(is_constant);
        let next_chain = if ends_chain && right.len() > 1 { right.split_off(1) } else { Vec::new() };
        for a in &left {
            for b in &right {
                if !is_constant(a) || !is_constant(b) {
                    found.push(Comparison {
                        left: a.clone(),
                        relation: relation.as_str().to_owned(),
                        right: b.clone(),
                    });
                }
            }
        }
        if next_chain.is_empty() {
            left = right;
        } else {
            left = next_chain;
            links = 0;
        }
    }
    found
}
