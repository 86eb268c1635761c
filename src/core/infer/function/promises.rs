//! What a page promises in words: that things differ, are in order, or occur so often.
//!
//! A sentence's key words propose constraints, and all those are taken that the examples keep. Taking too many only
//! leaves inputs out, whereas taking too few would make illegal ones.

use super::formulas::is_korean;
use super::signature::{Parameter, Shape, Signature};
use crate::core::base::text::regex;
use crate::core::infer::sampled::{Sampled, about_grid};
use crate::core::infer::spoken::{self, as_a_cell};
use crate::core::statement::pasted_sentences;

const DIFFERENCE: &str = r"(?i)distinct|unique|no (?:repeated|duplicate)|not (?:contain )?(?:any )?duplicate|permutation|중복[되된]?지? ?[않없]|서로 다른";
const ORDER: &str = r"(?i)\bsorted|(?:in|de)creasing order|ascending|descending|previous row|정렬";
const NEIGHBOURS_DIFFER: &str = r"(?i)no two adjacent \w+ are (?:equal|the same)";
const ISLANDS: &str = r"(?i)there (?:is|are) exactly (?:one|two|three|\d) islands?";
const RECTANGLES: &str = r"(?i)are rectangular";

/// A sentence about one cell, and whether it denies something of that.
const ONE_CELL: &str = r"^(\w+(?:\[[^\]]+\]){2}) is (not )?(?:an? )?[\w']+(?: cell)?$";

/// A sentence that says what lies under a point.
const UNDER_A_POINT: &str = r"^(\w+) (?:is|will) (?:always )?(?:be )?(?:an? )?\w+ cell$";

/// `each` can count no more symbols.
const MOST_COUNTED: u64 = 1 << 20;

/// With so many symbols or fewer, the cells of a grid are kinds of ground, which cannot all differ.
const MOST_CODES: usize = 3;

/// A sentence of this form says how many there are of something, or whether it is odd, and no more.
const SIMPLE: &str = r"(?i)^there (?:is|are|will be) (?:exactly|only|at least|at most) |\b(?:odd|even)\b";
const CLAUSES: &str = r"(?i)\b(?:that|which|such|each \w+ (?:has|is)|in each|for each|every|for|between|with|path|way|if|when|rows?|columns?|islands?)\b";

struct Listener<'a> {
    signature: &'a Signature,
    sampled: &'a Sampled,
    /// The arguments that the sentence is about.
    subjects: Vec<&'a Parameter>,
}

/// The constraints that `sentence` promises, if it is understood.
pub fn read(sentence: &str, signature: &Signature, sampled: &Sampled) -> Option<Vec<String>> {
    let says = |words: &str| regex(words).is_match(sentence);
    let arrays = || signature.parameters.iter().filter(|parameter| parameter.shape != Shape::Integer);
    let is_named = |parameter: &&Parameter| {
        let aliases =
            signature.aliases.iter().filter(|(_, fields)| fields.iter().any(|field| parameter.fields.contains(field)));
        aliases.map(|(alias, _)| alias).chain([&parameter.name]).any(|name| says(&format!(r"\b{name}\b")))
    };
    let mut subjects: Vec<&Parameter> = arrays().filter(is_named).collect();
    if subjects.is_empty() {
        // A pair in brackets is a point, and no cell.
        subjects = arrays().filter(|parameter| !(parameter.is_grid() && says(r"\(\w+, \w+\)"))).collect();
    }
    let listener = Listener { signature, sampled, subjects };
    let mut promised = Vec::new();
    if says(DIFFERENCE) {
        promised.extend(listener.differences()?);
    }
    if says(ORDER) {
        promised.extend(listener.of_each_subject(|parameter| orders(parameter, sentence))?);
    }
    if says(NEIGHBOURS_DIFFER) {
        promised.extend(listener.of_each_subject(|grid| {
            let name = &grid.fields[0];
            vec![format!("{name}[i][j] != {name}[i][j+1]"), format!("{name}[i][j] != {name}[i+1][j]")]
        })?);
    }
    let land = sampled.problem.spec.alphabet().classes().iter().filter(|class| class.describe() == "`1`");
    if says(ISLANDS) {
        let counts = land.clone().flat_map(|class| (1..=9).map(|count| format!("islands({}) = {count}", class.name)));
        promised.extend(listener.kept(counts.collect()));
    }
    if says(RECTANGLES) {
        promised.extend(listener.kept(land.map(|class| format!("rectangles({})", class.name)).collect()));
    }
    if let Some(found) = regex(ONE_CELL).captures(sentence) {
        promised.extend(listener.one_cell(&found[1], found.get(2).is_some())?);
    }
    if let Some(found) = regex(UNDER_A_POINT).captures(sentence) {
        let grid = &signature.grids().next()?.name;
        let point = &found[1];
        promised.extend(listener.one_cell(&format!("{grid}[{point}[0]][{point}[1]]"), false)?);
    }
    if promised.is_empty() && (is_korean(sentence) || (says(SIMPLE) && !says(CLAUSES))) {
        let quoted = regex(r"\bone (\d)\b").replace_all(sentence, "one '$1'");
        for plain in pasted_sentences(&quoted) {
            let found = spoken::read(&plain.text, sampled);
            promised.extend(found.stated.into_iter().chain(found.guessed));
        }
    }
    (!promised.is_empty()).then_some(promised)
}

impl Listener<'_> {
    fn kept(&self, proposals: Vec<String>) -> Vec<String> {
        proposals.into_iter().filter(|proposal| self.sampled.keep(proposal)).collect()
    }

    /// What the examples keep of the `proposals` for each subject. Nothing, if they keep none for one of those.
    fn of_each_subject(&self, proposals: impl Fn(&Parameter) -> Vec<String>) -> Option<Vec<String>> {
        let kept: Vec<Vec<String>> = self.subjects.iter().map(|subject| self.kept(proposals(subject))).collect();
        kept.iter().all(|kept| !kept.is_empty()).then(|| kept.concat())
    }

    fn differences(&self) -> Option<Vec<String>> {
        let is_a_point = |subject: &&&Parameter| matches!(subject.shape, Shape::Tuple(_) | Shape::Records(_));
        let points: Vec<String> =
            self.subjects.iter().filter(is_a_point).map(|point| point.fields.join(", ")).collect();
        let mut apart = Vec::new();
        for (index, one) in points.iter().enumerate() {
            apart.extend(self.kept(points[..index].iter().map(|other| format!("({other}) != ({one})")).collect()));
        }
        let within = self.of_each_subject(|subject| match subject.shape {
            Shape::Grid(_) => self.different_cells(subject),
            Shape::Tuple(_) if !apart.is_empty() => apart.clone(),
            Shape::Runs | Shape::Words => Vec::new(),
            _ => vec![format!("distinct({})", subject.fields.join(", "))],
        })?;
        Some([within, apart].concat())
    }

    /// That the cells of `grid` all differ, or else all but the empty ground.
    fn different_cells(&self, grid: &Parameter) -> Vec<String> {
        let spec = &self.sampled.problem.spec;
        let name = &grid.fields[0];
        let index = self.signature.grids().position(|other| other.name == grid.name).unwrap_or(0);
        let kind = &spec.grids[index].alphabet.classes()[0].name;
        if grid.symbols().len() <= MOST_CODES {
            return Vec::new();
        }
        let is_one_kind = matches!(spec.grids[index].alphabet.classes(), [only] if only.symbols <= MOST_COUNTED);
        let each_once = is_one_kind.then(|| about_grid(spec, index, &format!("each({kind}) = 1")));
        let above = |ground: u8| format!("distinct({name}[i][j] for i, j if {name}[i][j] > {ground})");
        let mut proposals = each_once.into_iter().chain([format!("distinct({name})"), above(0), above(1)]);
        Vec::from_iter(proposals.find(|proposal| self.sampled.keep(proposal)))
    }

    /// What the examples have in the `cell` that a sentence calls something. If that `is_denied`, it is every sign
    /// which they never have there.
    fn one_cell(&self, cell: &str, is_denied: bool) -> Option<Vec<String>> {
        let symbols = self.signature.subject(cell).or(self.signature.grids().next())?.symbols();
        let cell = self.signature.readings(cell, &mut Vec::new())?.pop()?;
        let comparison =
            |symbol: &String| format!("{cell} {} {}", if is_denied { "!=" } else { "=" }, as_a_cell(symbol));
        let may_be_meant =
            |symbol: &&String| !is_denied || symbols.len() <= MOST_CODES || !symbol.starts_with(char::is_alphanumeric);
        Some(self.kept(symbols.iter().filter(may_be_meant).map(comparison).collect()))
    }
}

/// The orders that `sentence` may promise of `parameter`.
pub fn orders(parameter: &Parameter, sentence: &str) -> Vec<String> {
    let says = |words: &str| regex(words).is_match(sentence);
    let name = &parameter.fields[0];
    let mut neighbours = Vec::new();
    match parameter.shape {
        Shape::Grid(_) if says("previous row") => {
            return vec![format!("{name}[i][{} - 1] < {name}[i+1][0]", parameter.sizes[1])];
        }
        Shape::Grid(_) => {
            neighbours.push(["[i][j]", "[i][j+1]"]);
            neighbours.extend(says("(?i)column").then_some(["[i][j]", "[i+1][j]"]));
        }
        Shape::Integers | Shape::Records(_) => neighbours.push(["[i]", "[i+1]"]),
        _ => {}
    }
    let relations = if says("(?i)strict") { ["<", ">"] } else { ["<=", ">="] };
    neighbours
        .iter()
        .flat_map(|[one, next]| relations.map(|relation| format!("{name}{one} {relation} {name}{next}")))
        .collect()
}
