//! Mistakes in numbers: one off, an infinity that is too small, a direction table with a wrong entry, a short array.

use std::collections::BTreeMap;

use tree_sitter::Node;

use super::found::Found;
use super::mutant::Switch;
use super::tree::{Parsed, children, descendants, field, is_number, unbracketed};
use super::{Grammar, Operator};

/// A mutant that changes every use of an array is made only where there are at most this many.
const MOST_USES: usize = 200;

/// A number from here up is a size or an infinity.
const LARGE: i64 = 50;

/// A number from here up is not made one more or less.
const TOO_LARGE_TO_NUDGE: i64 = 1_000_000;

/// A number from here up is an infinity, which is still large enough when it is halved.
const TOO_LARGE_FOR_A_SIZE: i64 = 100_000_000;

/// A shorter array is not made shorter still.
const SHORTEST_ARRAY: i64 = 10;

/// What people take for infinity.
const SMALL_INFINITIES: [i64; 4] = [99, 999, 9_999, 99_999];

const INFINITIES: [&str; 8] = [
    "INT_MAX",
    "LLONG_MAX",
    "Integer.MAX_VALUE",
    "Long.MAX_VALUE",
    "float('inf')",
    "float(\"inf\")",
    "math.inf",
    "sys.maxsize",
];

/// A list with more parts than this, its signs and commas included, is no table of directions.
const LARGEST_TABLE: usize = 400;

/// A table of directions has at least this many entries.
const SMALLEST_TABLE: usize = 4;

/// No entry in a table of directions is further from zero.
const LONGEST_STEP: i64 = 3;

/// The subscripts in code that runs, by the name of their array and the number of subscripts between.
type Subscripts<'a> = BTreeMap<(&'a str, usize), Vec<Subscript<'a>>>;

#[derive(Clone, Copy)]
struct Subscript<'a> {
    whole: Node<'a>,
    index: Node<'a>,
}

pub fn add(found: &mut Found) {
    let subscripts = subscripts(found.source);
    of_small_numbers(found, &subscripts);
    of_large_numbers(found);
    if found.source.is_c_family() {
        of_arrays(found, &subscripts);
    }
}

fn subscripts<'a>(source: &Parsed<'a>) -> Subscripts<'a> {
    let mut found = Subscripts::new();
    for whole in source.nodes() {
        let Some((mut array, index)) = source.subscript(whole) else { continue };
        let mut depth = 0;
        while let Some((inner, _)) = source.subscript(array) {
            array = inner;
            depth += 1;
        }
        found.entry((source.of(array), depth)).or_default().push(Subscript { whole, index });
    }
    found.retain(|_, uses| uses.len() <= MOST_USES);
    found
}

pub(super) fn parse(text: &str) -> Option<i64> {
    let text = text.replace(['\'', '_'], "").to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    match digits.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => {
            digits.parse().ok().or_else(|| digits.parse::<f64>().ok().filter(|n| n.fract() == 0.0).map(|n| n as i64))
        }
    }
}

/// The value of a number, of a power such as `1 << 30`, or of a library's infinity.
pub(super) fn value_of(source: &Parsed, node: Node) -> Option<i64> {
    let node = unbracketed(node);
    if INFINITIES.contains(&source.of(node)) {
        return Some(i32::MAX.into());
    }
    let [[left, operator, right]] = source.operations(node)[..] else {
        return if is_number(node) { parse(source.of(node)) } else { None };
    };
    let left = parse(source.of(left))?;
    let right = parse(source.of(right))?;
    match source.of(operator) {
        "<<" => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
        "**" => left.checked_pow(right.try_into().ok()?),
        "*" => left.checked_mul(right),
        "+" => left.checked_add(right),
        _ => None,
    }
}

fn is_list(node: Node) -> bool {
    matches!(node.kind(), "initializer_list" | "array_initializer" | "list" | "tuple" | "expression_list")
}

/// The list that holds the number `node`, if that is a table of at least four small numbers and nothing else.
fn table_of<'t>(source: &Parsed<'t>, node: Node<'t>) -> Option<Node<'t>> {
    let is_part = |node: Node| is_list(node) || node.kind().starts_with("unary_");
    let table = source.ancestors(node).take_while(|&outer| is_part(outer)).last()?;
    if table.descendant_count() > LARGEST_TABLE {
        return None;
    }
    let entries: Vec<Node> = descendants(table, |_| true).into_iter().filter(|&entry| !is_part(entry)).collect();
    let is_small = |entry: &Node| value_of(source, *entry).is_some_and(|value| value.saturating_abs() <= LONGEST_STEP);
    if entries.len() >= SMALLEST_TABLE && entries.iter().all(is_small) { Some(table) } else { None }
}

fn of_small_numbers(found: &mut Found, subscripts: &Subscripts) {
    let source = found.source;
    for node in source.nodes().into_iter().filter(|&node| is_number(node)) {
        let Some(value) = value_of(source, node).filter(|value| value.saturating_abs() < TOO_LARGE_TO_NUDGE) else {
            continue;
        };
        if let Some(table) = table_of(source, node) {
            let others = if value == 0 { vec![1] } else { vec![0, -value] };
            for other in others {
                of_entry(found, subscripts, table, node, other);
            }
        } else if source.is_computed(node) {
            for other in [value - 1, value + 1] {
                found.replace(Operator::Constant, node, &written(source, node, other));
            }
        }
    }
}

/// `value`, in brackets where its sign would meet an operator.
fn written(source: &Parsed, node: Node, value: i64) -> String {
    let follows_sign = source.text[..node.start_byte()].trim_end().ends_with(['-', '+']);
    if value < 0 && follows_sign { format!("({value})") } else { value.to_string() }
}

/// C computes nothing in a table, so there the entry is changed wherever it is read.
fn of_entry(found: &mut Found, subscripts: &Subscripts, table: Node, entry: Node, value: i64) {
    let source = found.source;
    let shown = written(source, entry, value);
    if source.grammar != Grammar::C {
        found.replace(Operator::DirectionTable, entry, &shown);
        return;
    }
    let declarator = source.parent(table).and_then(|owner| field(owner, "declarator"));
    let name = declarator.and_then(|declarator| field(declarator, "declarator")).map(|name| source.of(name));
    let Some(place) = children(table).iter().position(|&other| other == entry) else { return };
    let Some(uses) = name.and_then(|name| subscripts.get(&(name, 0))) else { return };
    let reading = |&Subscript { whole, index }: &Subscript| {
        Switch::expression(whole, format!("({}) == {place} ? {value} : {}", source.of(index), source.of(whole)))
    };
    let switches = uses.iter().map(reading).collect();
    found.add(Operator::DirectionTable, entry.byte_range(), &shown, switches);
}

/// The name and the value that `node` defines, if that is a large constant, and the node of the value.
fn definition<'t>(source: &Parsed<'t>, node: Node<'t>) -> Option<(&'t str, i64, Node<'t>)> {
    let (name, value) = match node.kind() {
        "preproc_def" | "variable_declarator" => (field(node, "name")?, field(node, "value")?),
        "init_declarator" => (field(node, "declarator")?, field(node, "value")?),
        "assignment" => (field(node, "left")?, field(node, "right")?),
        _ => return None,
    };
    let mut qualifiers = source.qualifiers(source.parent(node)?);
    let is_constant = node.kind() == "preproc_def"
        || qualifiers.any(|word| matches!(word, "const" | "constexpr" | "final"))
        || (source.of(name).len() > 1 && !source.of(name).contains(char::is_lowercase));
    let number = value_of(source, value).or_else(|| parse(source.of(value).trim().trim_matches(['(', ')'])))?;
    if is_constant && number >= LARGE { Some((source.of(name), number, value)) } else { None }
}

/// A large constant is changed wherever it stands, by name or by value, as its author would have written it.
fn of_large_numbers(found: &mut Found) {
    let source = found.source;
    let mut named = BTreeMap::new();
    for (name, value, shown) in source.all_nodes().into_iter().filter_map(|node| definition(source, node)) {
        named.entry(name).or_insert((value, shown));
    }
    let mut uses: BTreeMap<&str, (i64, Node, Vec<Node>)> = BTreeMap::new();
    for node in source.nodes().into_iter().filter(|&node| source.is_computed(node)) {
        let is_target = ["left", "declarator", "name"].iter().any(|part| source.is_field(node, part))
            && source.parent(node).is_some_and(|parent| source.operations(parent).is_empty());
        let is_within = |outer: Node| value_of(source, outer).is_some() || definition(source, outer).is_some();
        if is_target || source.parent(node).is_some_and(is_within) {
            continue;
        }
        let by_name = named.get(source.of(node)).copied();
        let by_value = value_of(source, node).filter(|&value| value >= LARGE).map(|value| (value, node));
        if let Some((value, shown)) = by_name.or(by_value) {
            let (_, _, nodes) = uses.entry(source.of(node)).or_insert((value, shown, Vec::new()));
            nodes.push(node);
        }
    }
    for (value, shown, nodes) in uses.into_values() {
        let mut others: Vec<i64> = SMALL_INFINITIES.into_iter().filter(|&small| small < value / 2).collect();
        if value < TOO_LARGE_FOR_A_SIZE {
            others.extend([value / 10 * 9, value / 2]);
        }
        for other in others.iter().map(i64::to_string) {
            let switches = nodes.iter().map(|&node| Switch::expression(node, other.clone())).collect();
            found.add(Operator::LargeConstant, shown.byte_range(), &other, switches);
        }
    }
}

/// A size cannot change at run time, so a shorter array is one that stops the program at any index past its end.
fn of_arrays(found: &mut Found, subscripts: &Subscripts) {
    let source = found.source;
    for declarator in source.all_nodes().into_iter().filter(|node| node.kind() == "array_declarator") {
        let Some(size) = field(declarator, "size") else { continue };
        let inner: Vec<Node> = std::iter::successors(Some(declarator), |&node| field(node, "declarator")).collect();
        let name = source.of(inner[inner.len() - 1]);
        let depth = inner.len() - 2;
        if value_of(source, size).is_some_and(|length| length < SHORTEST_ARRAY) {
            continue;
        }
        let Some(uses) = subscripts.get(&(name, depth)) else { continue };
        for (times, over) in [(9, 10), (1, 2)] {
            let length = match value_of(source, size) {
                Some(length) => (length / over * times).to_string(),
                None => format!("({}) / {over} * {times}", source.of(size)),
            };
            let within = |&Subscript { index, .. }: &Subscript| {
                Switch::expression(index, format!("gs_within({}, {length})", source.of(index)))
            };
            found.add(Operator::ShorterArray, size.byte_range(), &length, uses.iter().map(within).collect());
        }
    }
}
