//! What the sentences of a statement say, as far as that is known without the samples.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::{Error, anyhow};
use regex_lite::{Captures, Regex};

use super::comparison::{Comparison, RELATION, comparisons};
use super::names::{LENGTH, Names, SIDE, grid_of};
use super::patterns::{map_names, names_in, pattern};
use super::{alphabets, cues, powers, prose};
use crate::core::statement::{DOTS, Part, Sentence, pasted_sentences};

/// Each pattern, and what it becomes. `{N}` is a list of names, and `{E}` is arithmetic.
const REWRITINGS: [(&str, &str); 11] = [
    (r"\b([A-Z])\(([A-Z] ?[-+])", "$1*($2"),
    (r"\(([A-Z]\*\([^()]*\))\)/", "$1/"),
    // No integer is over 10^18.
    (r"10\^\{?(?:19|[2-9]\d|\d{3,})\}?", "10^18"),
    (
        r"(?:[Ii]t is guaranteed that )?[Tt]he sum of ({E}) and the sum of ({E}) (?:over|across|in|for) all (?:test ?)?cases.* (?:exceed|at most) ({E})",
        "; sum($1), sum($2) <= $3 ;",
    ),
    (
        r"(?:[Ii]t is guaranteed that )?(?:[Tt]he )?sum of (?:the values of )?({E}) (?:over|across|in|for) all (?:test ?)?cases.* (?:exceed|at most) ({E})",
        "; sum($1) <= $2 ;",
    ),
    (r"sum_\{[^}]*\}\^(?:\{[^}]*\}|\w) ?({n}) <= ({E})", "; sum($1) <= $2 ;"),
    (r"^\(?([A-Za-z])(?:_.*)? (?:is|are|forms?) a permutation of .*1,.*… ?,? ?({E}).*", "; 1 <= $1 <= $2 ; distinct"),
    (r"\|({N})\| <= ({E})", "; -$2 <= $1 <= $2 ;"),
    (r"({n}) = 0 or {n} = 1\.?$", "$1 is 0 or 1"),
    (
        r"(?:(?:Here, i|I)t is guaranteed that )?({N}) (?:in \( ?|is (?:either )?|は ?)0(?:, ?| or | ?または ?)1(?:[^0-9,]|$)",
        "; 0 <= $1 <= 1 ;",
    ),
    (r"({N}) (?:in \( ?|is (?:either )?|は ?)1(?:, ?| or | ?または ?)2(?:[^0-9,]|$)", "; 1 <= $1 <= 2 ;"),
];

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
    pub promises: Vec<Promise>,
    /// How the numbers were read that may be powers which have lost their superscripts.
    pub notes: Vec<String>,
}

/// A sentence that may promise more than bounds.
pub struct Promise {
    pub sentence: String,
    /// Those of its clauses that may do so by themselves, if it has several such. Otherwise it is the only one.
    pub clauses: Vec<String>,
}

/// What one sentence or clause says.
struct Said {
    /// The text, with all its bounds as formulas.
    tidy: String,
    bounds: Vec<Comparison>,
    /// Whether it may promise more than those.
    is_a_promise: bool,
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
    /// That a name has a value.
    condition: Regex,
    any_condition: Regex,
    range_of_set: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    rewritings: REWRITINGS.map(|(from, to)| (pattern(from), to)),
    chain: pattern(&format!("{0}(?: *(?:{RELATION}) *{0})+", "{E}(?: *, *{E})*")),
    condition: pattern(
        r"\b(?:[Ii]f|[Ww]hen) ({n}) ?= ?(\d+),?|({n}) ?= ?(\d+) ?(?:ならば|のとき|implies)|of (type) (\d+),?",
    ),
    any_condition: pattern(&format!(r"\b(?:[Ii]f|[Ww]hen|unless) {{E}} ?(?:{RELATION})")),
    range_of_set: pattern(&format!(r"({{N}}) in \( ?(\d+), ?(?:\d+, ?)?{DOTS}, ?({{E}}) ?\)")),
});

impl Reader<'_> {
    fn read(&mut self, Sentence { text, part }: &Sentence) {
        let part = *part;
        if part == Part::Output {
            return;
        }
        let Said { tidy, bounds, is_a_promise } = self.hear(text, part);
        if is_a_promise && !self.pasted.promises.iter().any(|known| known.sentence == *text) {
            self.pasted.promises.push(self.promise(text));
        }
        if part != Part::Story {
            self.pasted.alphabets.extend(alphabets::listed_in(text));
        }
        self.mentions.extend(names_in(&tidy).map(|name| self.names.plain(name)));
        let bounds: Vec<Comparison> = bounds.iter().flat_map(|bound| numbered(bound, self.names)).collect();
        match condition_in(&tidy, part) {
            Some(under) => self.add_under(&under, bounds),
            None => self.pasted.comparisons.extend(bounds),
        }
    }

    fn promise(&self, sentence: &str) -> Promise {
        // Wherever the sentence stands, a clause of it needs the words of a promise, as in the section on the input.
        let promising =
            cues::clauses(sentence).into_iter().filter(|clause| self.hear(clause, Part::Input).is_a_promise);
        let mut clauses: Vec<String> = promising.map(str::to_owned).collect();
        if clauses.len() < 2 {
            clauses = vec![sentence.to_owned()];
        }
        Promise { sentence: sentence.to_owned(), clauses }
    }

    /// What `text` says, which is of this `part`.
    fn hear(&self, text: &str, part: Part) -> Said {
        let Patterns { chain, condition, any_condition, .. } = &*PATTERNS;
        let tidy = self.with_formulas(text, part);
        let under = condition_in(&tidy, part);
        let unconditional = if under.is_some() { condition.replace(&tidy, ";") } else { tidy.as_str().into() };
        let prose = chain.replace_all(&unconditional, "");
        let has_words = prose.contains(char::is_alphabetic);

        // Within prose, as in "x != 1 or y != 1", an equation is a condition. So is all that follows an "if".
        let is_a_bound = |comparison: &Comparison| {
            let may_be_a_condition = any_condition.is_match(&unconditional) || (has_words && comparison.is_equation());
            !may_be_a_condition && !comparison.relates_cells()
        };
        let (mut bounds, others): (Vec<_>, Vec<_>) =
            self.comparisons(&unconditional, part).into_iter().partition(is_a_bound);
        let is_about_indices = |comparison: &Comparison| comparison.names().any(|name| self.names.is_idle(name));
        bounds.retain(|bound| !is_about_indices(bound));
        let says_more = |other: &Comparison| match part {
            Part::Constraints => other.relation == "!=" || other.relates_cells() || !is_about_indices(other),
            _ => other.relation != "=" && !is_about_indices(other),
        };
        let is_only_words = part == Part::Constraints && bounds.is_empty() && (has_words || text.contains('`'));
        let is_unexplained = others.iter().any(says_more) || (is_only_words && !cues::is_a_description(text));
        let is_a_promise = is_unexplained || cues::is_a_promise(&prose, part);
        Said { tidy: tidy.clone(), bounds, is_a_promise }
    }

    /// The comparisons in `text`, which is of this `part`.
    fn comparisons(&self, text: &str, part: Part) -> Vec<Comparison> {
        let chains = PATTERNS.chain.find_iter(text).map(|formula| comparisons(formula.as_str(), self.names));
        // The story compares many things. A bound there has two ends, of which the first is a number.
        let is_a_bound =
            |chain: &Vec<Comparison>| self.reads_story && chain.len() > 1 && chain[0].left.parse::<i64>().is_ok();
        chains.filter(|chain| part != Part::Story || is_a_bound(chain)).flatten().collect()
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

/// The condition, such as `t = 1`, under which the bounds in `text` hold.
fn condition_in(text: &str, part: Part) -> Option<Captures<'_>> {
    if part == Part::Constraints { PATTERNS.condition.captures(text) } else { None }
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
