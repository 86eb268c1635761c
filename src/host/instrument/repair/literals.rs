//! Another number, a larger infinity or array, another piece of text, and a table with an entry too few or too many.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::EditKind::{Infinity, Name, Number, Size, Table, Text};
use super::edit::Change;
use super::offers::{Odds, Offers};
use super::variables::{Base, Variable};
use crate::host::instrument::Grammar;
use crate::host::instrument::constants::{parse, value_of};
use crate::host::instrument::tree::{children, field, is_number};

/// A number from here up is a size or an infinity.
const LARGE: i64 = 50;

/// A number from here up is no size.
const TOO_LARGE_FOR_A_SIZE: i64 = 100_000_000;

/// A larger array gets this much room beyond a bound of the problem.
const SPARE_ROOM: i64 = 5;

/// How many of the nearest variables, and of the program's other texts, may take the place of a literal.
const MOST_VARIABLES: usize = 8;
const MOST_TEXTS: usize = 8;

/// A longer list is data, and no table that someone has typed.
const LONGEST_TABLE: usize = 24;

/// How much rarer an edit is than the usual one, if it is unusual and if it is far-fetched.
const UNUSUAL: f64 = 0.8;
const FAR_FETCHED: f64 = 2.0;

/// Each earlier variable is this much rarer than the one after it.
const NEXT_VARIABLE: f64 = 0.05;

pub fn add(offers: &mut Offers) {
    let source = offers.source;
    let is_text =
        |node: &Node| matches!(node.kind(), "string" | "string_literal" | "character_literal" | "char_literal");
    let nodes = offers.nodes();
    let texts: Vec<Node> = nodes.iter().flat_map(|&node| children(node)).filter(is_text).collect();
    for &text in &texts {
        of_text(offers, text, &texts);
    }
    for node in nodes {
        if let Some(value) = signed_value(offers, node) {
            of_number(offers, node, value);
        }
        if matches!(node.kind(), "list" | "tuple" | "set" | "initializer_list" | "array_initializer") {
            of_table(offers, node);
        }
    }
    if source.is_c_family() {
        for node in source.all_nodes() {
            of_fixed_size(offers, node);
        }
    }
}

/// The value of `node`, if it is a constant with any sign that it has.
fn signed_value(offers: &Offers, node: Node) -> Option<i64> {
    let source = offers.source;
    let is_negation = |node: Node| node.kind().starts_with("unary_") && source.of(node).starts_with('-');
    if source.parent(node).is_some_and(is_negation) || node.kind() == "parenthesized_expression" {
        return None;
    }
    if is_negation(node) { value_of(source, node.named_child(0)?)?.checked_neg() } else { value_of(source, node) }
}

fn of_number<'a>(offers: &mut Offers<'a>, node: Node<'a>, value: i64) {
    let source = offers.source;
    let follows_sign = source.text[..node.start_byte()].trim_end().ends_with(['-', '+']);
    let is_in_table = source
        .parent(node)
        .is_some_and(|parent| parent.kind().contains("initializer") || matches!(parent.kind(), "list" | "tuple"));
    let mut others: Vec<(i64, f64)> = Vec::new();
    if value.unsigned_abs() < TOO_LARGE_FOR_A_SIZE as u64 {
        others.extend([(value + 1, 0.0), (value - 1, 0.0), (-value, UNUSUAL), (0, UNUSUAL), (1, FAR_FETCHED)]);
        others.extend([(-1, FAR_FETCHED), (value + 2, FAR_FETCHED), (value - 2, FAR_FETCHED)]);
    }
    if (2..TOO_LARGE_FOR_A_SIZE).contains(&value) {
        let excess = if value >= LARGE { 0.0 } else { FAR_FETCHED };
        others.extend([(2 * value, excess), (10 * value, excess)]);
        let bounds = offers.clues.bounds.iter().filter(|&&bound| value <= bound && bound < TOO_LARGE_FOR_A_SIZE);
        others.extend(bounds.map(|bound| (bound + 1, excess)));
    }
    for (other, excess) in others.into_iter().filter(|(other, _)| *other != value && !(follows_sign && *other < 0)) {
        offers.replace(Odds(if is_in_table { Table } else { Number }, excess), node, &other.to_string());
    }
    of_infinity(offers, node, value);
    if is_number(node) && value < LARGE && !is_in_table {
        variables_for(offers, node, |variable| variable.holds.base == Base::Int && variable.holds.depth == 0);
    }
}

/// The nearest variables that `fit`, each in place of the literal `node`.
fn variables_for<'a>(offers: &mut Offers<'a>, node: Node<'a>, fit: impl Fn(&Variable) -> bool) {
    let fitting = offers.variables.at(node.start_byte()).into_iter().filter(|variable| fit(variable));
    let names: Vec<&str> = fitting.map(|variable| variable.name).take(MOST_VARIABLES).collect();
    for (rank, name) in (0..).zip(names) {
        offers.replace(Odds(Name, FAR_FETCHED + f64::from(rank) * NEXT_VARIABLE), node, name);
    }
}

/// A value that something starts from may have to be beyond all others.
fn of_infinity<'a>(offers: &mut Offers<'a>, node: Node<'a>, value: i64) {
    let source = offers.source;
    let Some(parent) = source.parent(node) else { return };
    let is_alone_in_a_list = parent.kind() == "list" && parent.named_child_count() == 1;
    let is_assigned = parent.kind().starts_with("assignment") || parent.kind().ends_with("_declarator");
    let is_large = value.unsigned_abs() >= LARGE as u64;
    let is_part_of_a_constant = value_of(source, parent).is_some();
    if is_part_of_a_constant || !(is_large || is_assigned || is_alone_in_a_list) {
        return;
    }
    let declared = source.parent(parent).and_then(|declaration| field(declaration, "type"));
    let is_wide = declared.is_some_and(|declared| source.of(declared).contains("long") || source.of(declared) == "ll");
    let infinity = match source.grammar {
        Grammar::Python => "10**18",
        Grammar::Java if is_wide => "1000000000000000000L",
        _ if is_wide => "1000000000000000000LL",
        _ => "1000000000",
    };
    for sign in [1, -1] {
        let excess = if is_large && sign == value.signum() { 0.0 } else { FAR_FETCHED - UNUSUAL };
        offers.replace(Odds(Infinity, excess), node, &format!("{}{infinity}", if sign < 0 { "-" } else { "" }));
    }
}

/// The length of an array, or the macro or constant that gives it, which C fixes as it compiles.
fn of_fixed_size<'a>(offers: &mut Offers<'a>, node: Node<'a>) {
    let source = offers.source;
    let size = match node.kind() {
        "array_declarator" => field(node, "size"),
        "preproc_def" => field(node, "value"),
        "init_declarator" if !source.is_computed(node) => field(node, "value"),
        _ => None,
    };
    let Some(size) = size else { return };
    let name = field(node, "name").or(field(node, "declarator")).map_or("", |name| source.of(name));
    if node.kind() != "array_declarator" && !source.text.contains(&format!("[{name}")) {
        return;
    }
    let written = source.of(size).trim_end();
    let Some(value) = parse(written).filter(|value| (2..TOO_LARGE_FOR_A_SIZE).contains(value)) else { return };
    let bound =
        offers.clues.bounds.iter().copied().filter(|&bound| value - 1 <= bound && bound < TOO_LARGE_FOR_A_SIZE).min();
    let part = size.start_byte()..size.start_byte() + written.len();
    for larger in bound.map(|bound| bound + SPARE_ROOM).into_iter().chain([10 * value]) {
        let change = Change::new(part.clone(), larger.to_string());
        offers.add(Size, source.line_number(part.start), vec![change], Vec::new());
    }
}

/// `literal` without its quotes, and the quote. One with a prefix or of several lines has neither.
fn unquoted(literal: &str) -> Option<(&str, char)> {
    let quote = literal.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    let content = literal[1..].strip_suffix(quote)?;
    (!content.starts_with(quote)).then_some((content, quote))
}

fn of_text<'a>(offers: &mut Offers<'a>, node: Node<'a>, all: &[Node<'a>]) {
    let source = offers.source;
    let Some((content, quote)) = unquoted(source.of(node)) else { return };
    let is_one_letter = quote == '\'' && !offers.is_python();
    let mut others: Vec<(String, f64)> = Vec::new();
    if !is_one_letter {
        let is_a_word = content.contains(char::is_alphabetic) && !content.starts_with(['%', '\\']);
        let line_end = if content.ends_with("\\n") { "\\n" } else { "" };
        let words = offers.clues.words.iter().filter(|_| is_a_word);
        others.extend(words.map(|word| (format!("{word}{line_end}"), 0.0)));
        if content.trim().is_empty() || content == "\\n" {
            others.extend(["", " ", "\\n"].map(|blank| (blank.to_owned(), 0.0)));
        }
        others.push((content.replace("%d", "%lld"), 0.0));
    }
    let length = content.chars().count();
    if length == 1 {
        others.extend(offers.clues.letters.iter().map(|letter| (letter.to_string(), UNUSUAL / 2.0)));
    }
    let contents =
        all.iter().filter(|other| other.kind() == node.kind()).filter_map(|&other| Some(unquoted(source.of(other))?.0));
    let alike: BTreeSet<&str> =
        contents.filter(|other| other.chars().count() == length && !other.contains(quote)).collect();
    others.extend(alike.into_iter().take(MOST_TEXTS).map(|other| (other.to_owned(), UNUSUAL / 2.0)));
    for (other, excess) in others {
        offers.replace(Odds(Text, excess), node, &format!("{quote}{other}{quote}"));
    }
    if offers.is_python() && length == 1 {
        variables_for(offers, node, |variable| variable.holds.depth == 0);
    }
}

/// The two numbers of `entry`, if it is a step such as `(1, -2)`.
fn step_of(offers: &Offers, entry: Node) -> Option<[i64; 2]> {
    let [first, second] = children(entry)[..] else { return None };
    let is_pair = matches!(entry.kind(), "list" | "tuple" | "initializer_list" | "array_initializer");
    let step = [signed_value(offers, first)?, signed_value(offers, second)?];
    (is_pair && step.iter().all(|length| length.unsigned_abs() < LARGE as u64)).then_some(step)
}

fn of_table<'a>(offers: &mut Offers<'a>, table: Node<'a>) {
    let source = offers.source;
    let entries = children(table);
    if !(2..=LONGEST_TABLE).contains(&entries.len()) {
        return;
    }
    let steps: Option<Vec<[i64; 2]>> = entries.iter().map(|&entry| step_of(offers, entry)).collect();
    let last = entries[entries.len() - 1];
    if entries.len() == 2 {
        let swapped = vec![
            Change::new(entries[0].byte_range(), source.of(last)),
            Change::new(last.byte_range(), source.of(entries[0])),
        ];
        offers.change(Table, table, swapped);
    }
    let is_used_as_a_list = table.kind() != "tuple" || entries.len() > 3;
    if offers.is_python() && is_used_as_a_list {
        for pair in entries.windows(2) {
            offers.rewrite(Odds(Table, UNUSUAL), table, pair[0].start_byte()..pair[1].start_byte(), "");
        }
        offers.rewrite(Odds(Table, UNUSUAL), table, entries[entries.len() - 2].end_byte()..last.end_byte(), "");
    }
    let Some(steps) = steps else { return };
    // Each of these is written as the first entry is.
    let first = source.of(entries[0]);
    let written = |steps: &[[i64; 2]]| {
        let entry = |[down, across]: &[i64; 2]| format!("{}{down}, {across}{}", &first[..1], &first[first.len() - 1..]);
        steps.iter().map(entry).collect::<Vec<_>>().join(", ")
    };
    let all = entries[0].start_byte()..last.end_byte();
    let turned = |&[a, b]: &[i64; 2]| [[a, b], [-a, b], [a, -b], [-a, -b], [b, a], [-b, a], [b, -a], [-b, -a]];
    let symmetric: BTreeSet<[i64; 2]> = steps.iter().flat_map(turned).collect();
    let with_diagonals: BTreeSet<[i64; 2]> = symmetric.iter().copied().chain(turned(&[1, 1])).collect();
    for whole in [symmetric, with_diagonals] {
        let missing: Vec<[i64; 2]> = whole.into_iter().filter(|step| !steps.contains(step)).collect();
        if !missing.is_empty() {
            offers.rewrite(Table, table, all.end..all.end, &format!(", {}", written(&missing)));
        }
    }
    let forward: Vec<[i64; 2]> = steps.iter().copied().filter(|step| step.iter().all(|&length| length >= 0)).collect();
    let straight: Vec<[i64; 2]> = steps.iter().copied().filter(|step| step.contains(&0)).collect();
    for kept in [forward, straight].into_iter().filter(|kept| (1..steps.len()).contains(&kept.len())) {
        offers.rewrite(Table, table, all.clone(), &written(&kept));
    }
}
