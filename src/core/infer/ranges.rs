//! Guessed ranges for the integers and words that the user has given no bounds for. They hold the samples' values, and
//! a few near those.

use std::collections::BTreeSet;

use super::comparison::Comparison;
use super::draft::{Guess, ProblemDraft};
use super::pasted::Pasted;
use super::patterns::names_in;
use super::sampled::quoted;
use crate::core::model::input::{Cases, Expr, InputSpec, Op, Use, Var};

/// Hardly any statement forbids a side of 8.
pub const ROOMY_SIDE: i64 = 8;

/// Statements often forbid a 1, and seldom a 2.
const SAFE_LEAST: i64 = 2;

/// A problem that has cases or layers at all is taken to allow `FEW` of them, and a list to allow `FEW_LINES`.
const FEW: i64 = 3;
const FEW_LINES: i64 = 5;

/// The integers for which the user has stated a least value, and those with a stated greatest value.
pub struct StatedBounds {
    pub least: Vec<Var>,
    pub greatest: Vec<Var>,
}

impl StatedBounds {
    /// A comparison of two names gives the greater one no least value if that is a size. So `r <= H` bounds only `r`.
    pub fn new(layout: &InputSpec, stated: &[Comparison]) -> Self {
        let mut given = Self { least: Vec::new(), greatest: Vec::new() };
        for Comparison { left, relation, right } in stated.iter().map(Comparison::rising) {
            let orders = match &relation[..] {
                "!=" => &[][..],
                "=" => &[(&left, &right), (&right, &left)],
                _ => &[(&left, &right)],
            };
            for (lower, upper) in orders {
                // A bound on a product or a total bounds each of its names.
                let factors = lower.trim_start_matches("sum(").trim_end_matches(')').split(['*', '+']);
                given.greatest.extend(factors.filter_map(|factor| layout.find(factor.trim())));
                let is_constant = names_in(lower).next().is_none();
                given.least.extend(layout.find(upper).filter(|&var| is_constant || !layout.is_size(var)));
            }
        }
        given
    }
}

/// The integers that give the board's rows and columns directly, with no arithmetic.
pub fn plain_sides(sides: Option<[Expr; 2]>) -> Vec<Var> {
    let is_plain = |side: &Expr| side.sole_var().filter(|&var| *side == var.into());
    let mut sides: Vec<Var> = sides.iter().flatten().filter_map(is_plain).collect();
    sides.dedup();
    sides
}

/// A statement that `is_formal` has all its bounds in a list, so it forbids no small side in silence.
pub fn guesses(draft: &ProblemDraft, given: &StatedBounds, pasted: &Pasted, is_formal: bool) -> Vec<Guess> {
    let layout = &draft.layout;
    let evidence = draft.evidence;
    let sides = plain_sides(draft.sides());
    let mut guesses = Vec::new();
    let (low, high) = evidence.range(&sides);
    for (stated, relation, bound, why) in [
        (&given.least, ">=", low, "smaller boards are often not allowed"),
        (&given.greatest, "<=", high.max(ROOMY_SIDE), "near the samples' sizes"),
    ] {
        let names: Vec<&str> = sides.iter().filter(|var| !stated.contains(var)).map(|&var| layout.name(var)).collect();
        let goes_without_saying = is_formal && relation == ">=";
        if !names.is_empty() && !goes_without_saying {
            guesses.push(Guess { text: format!("{} {relation} {bound}", names.join(", ")), why });
        }
    }
    for var in layout.vars().filter(|var| !sides.contains(var) && !draft.coordinates.has(*var)) {
        let (low, high) = evidence.range(&[var]);
        let is_length = layout.lists.iter().any(|list| list.length == var.into());
        let (low, high) = match layout.usage(var) {
            Use::Cases if layout.cases == Cases::One => continue,
            Use::Cases => (1, (evidence.most_cases as i64).max(FEW)),
            Use::Item(list) if !layout.lists[list].commands.is_empty() && layout.lists[list].vars[0] == var => continue,
            Use::Word => {
                guesses.extend(word(draft, var, pasted));
                continue;
            }
            _ if !evidence.is_integer(var) => {
                guesses.push(Guess {
                    text: format!("{} in {}", layout.name(var), labels(draft, var, pasted)),
                    why: "as in the samples",
                });
                continue;
            }
            _ if is_length => (low.min(SAFE_LEAST), high.max(FEW_LINES)),
            _ if layout.is_size(var) => (low.min(SAFE_LEAST), high.max(FEW)),
            // An integer that is always 0, or always 1, gets room to vary.
            _ if low == high && (0..=1).contains(&high) => (low, high + 1),
            _ => (low.min(SAFE_LEAST), high),
        };
        let text = match (given.least.contains(&var), given.greatest.contains(&var), layout.name(var)) {
            (true, true, _) => continue,
            (true, false, name) => format!("{name} <= {high}"),
            (false, true, name) => format!("{name} >= {low}"),
            (false, false, name) => format!("{low} <= {name} <= {high}"),
        };
        guesses.push(Guess { text, why: "near the samples' values" });
    }
    guesses
}

fn labels(draft: &ProblemDraft, var: Var, pasted: &Pasted) -> String {
    let mut tokens: BTreeSet<&str> = draft.evidence.tokens(var).collect();
    tokens.extend(pasted.alphabet_with(draft.evidence.tokens(var)).into_iter().flatten().map(String::as_str));
    tokens.into_iter().map(quoted).collect::<Vec<_>>().join(", ")
}

/// Guesses a word's letters and its length. A `0` or a `-` among words of letters stands for an empty word.
fn word(draft: &ProblemDraft, var: Var, pasted: &Pasted) -> [Guess; 2] {
    let layout = &draft.layout;
    let name = layout.name(var);
    let words = draft.evidence.tokens(var);
    let has_letters = words.clone().any(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let stand_in = if has_letters { words.clone().find(|word| ["0", "-"].contains(word)) } else { None };
    let seen = words.clone().filter(|&word| Some(word) != stand_in).flat_map(|word| word.split_inclusive(|_| true));
    let listed = pasted.alphabet_with(seen.clone()).into_iter().flatten().map(String::as_str);
    let letters: BTreeSet<&str> = seen.chain(listed).collect();
    let mut alphabet = format!("{name} in {}", quoted(&String::from_iter(letters)));
    if let Some(stand_in) = stand_in {
        alphabet += &format!(" or {}", quoted(stand_in));
    }
    let scalars: Vec<Expr> = layout.vars().filter(|&var| layout.usage(var) == Use::Scalar).map(Expr::from).collect();
    // A word may also be the steps of a path from one corner to the other.
    let steps = scalars.windows(2).map(|sides| sides[0].clone().with(Op::Add, sides[1].clone()).plus(-2));
    let is_length = |length: &Expr| {
        let lengths = draft.evidence.cases.iter().map(|seen| seen.case.value(length, 0));
        lengths.eq(words.clone().map(|word| word.len() as i128))
    };
    let length = match scalars.iter().rev().cloned().chain(steps).find(is_length) {
        Some(length) => format!("len({name}) = {}", layout.show(&length)),
        None => format!("len({name}) <= {}", words.map(str::len).max().unwrap_or(1)),
    };
    [Guess { text: alphabet, why: "the samples' letters" }, Guess { text: length, why: "as in the samples" }]
}
