//! Integers that are too narrow: finding the first overflow in Java, and the edits that give a line more bits.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::edit::{Change, Edit, EditKind, changed};
use super::variables::{Variable, Variables};
use crate::host::instrument::tree::{Parsed, children, descendants, field, is_number};
use crate::host::instrument::{Grammar, Syntax};

/// The Java source `text`, on the same lines, with sums and products that throw an exception where they overflow.
pub fn with_exact_arithmetic(text: &str) -> Option<String> {
    let syntax = Syntax::new(text, Grammar::Java)?;
    let source = Parsed::new(text, Grammar::Java, &syntax)?;
    let variables = Variables::of(&source);
    let mut changes = Vec::new();
    for node in source.nodes().into_iter().filter(|&node| source.is_computed(node)) {
        let (Some(left), Some(operator), Some(right)) =
            (field(node, "left"), field(node, "operator"), field(node, "right"))
        else {
            continue;
        };
        let function = match source.of(operator).trim_end_matches('=') {
            "+" => "add",
            "-" => "subtract",
            "*" => "multiply",
            _ => continue,
        };
        // An operand of an unknown type may be a string, and a constant may have to stay one.
        let is_numeric = if function == "add" { variables.is_number(left) } else { true };
        if !is_numeric || (is_number(left) && is_number(right)) || source.of(node).contains(['"', '\'']) {
            continue;
        }
        let (opening, separator) = if node.kind() == "binary_expression" {
            (Change::new(node.start_byte()..node.start_byte(), format!("GridsmithExact.{function}(")), ",".to_owned())
        } else if variables.is_number(left) && !source.of(left).contains(['(', '+', '-', '\n']) {
            let kept = format!("= GridsmithExact.kept({0}, GridsmithExact.{function}({0},", source.of(left));
            (Change::new(node.end_byte()..node.end_byte(), ")"), kept)
        } else {
            continue;
        };
        changes.extend([
            opening,
            Change::new(operator.byte_range(), separator),
            Change::new(node.end_byte()..node.end_byte(), ")"),
        ]);
    }
    changes.sort_by_key(|change| (change.part.start, change.part.end));
    Some(format!("{}\n{}", changed(text, 0..text.len(), &changes), include_str!("GridsmithExact.java")))
}

/// The edits that make the arithmetic on this `line` of `text` wider, the likeliest first.
pub fn widenings(text: &str, grammar: Grammar, line: usize) -> Vec<Edit> {
    let Some(syntax) = Syntax::new(text, grammar) else { return Vec::new() };
    let Some(source) = Parsed::new(text, grammar, &syntax) else { return Vec::new() };
    let variables = Variables::of(&source);
    let is_on_line = |node: &Node| source.line_number(node.start_byte()) == line;
    let nodes: Vec<Node> = source.nodes().into_iter().filter(is_on_line).collect();
    let (wide, one) = if grammar == Grammar::Java { ("long", "1L") } else { ("long long", "1LL") };

    let is_index = |node: Node| {
        source.ancestors(node).any(|outer| {
            source.subscript(outer).is_some_and(|(_, index)| index.byte_range().contains(&node.start_byte()))
        })
    };
    let holders = nodes
        .iter()
        .filter(|&&node| !is_index(node))
        .filter_map(|&node| variables.used_by(node).or(variables.declared_by(node)));
    let mut seen = BTreeSet::new();
    let declarations: Vec<Vec<Change>> = holders
        .map(|holder| widened(&source, holder, wide))
        .filter(|changes| !changes.is_empty() && seen.insert(changes[0].part.start))
        .collect();
    let mut products = Vec::new();
    for &node in &nodes {
        if let [[left, operator, _]] = source.operations(node)[..]
            && source.of(operator) == "*"
            && source.operations(left).is_empty()
        {
            products.push(Change::new(node.start_byte()..node.start_byte(), format!("{one} * ")));
        }
    }

    let mut choices: Vec<Vec<Change>> = Vec::new();
    choices.extend(declarations.first().cloned());
    choices.push(products.clone());
    choices.push(declarations.first().into_iter().flatten().cloned().chain(products).collect());
    choices.extend(declarations.iter().skip(1).cloned());
    choices.push(declarations.concat());
    let mut edits: Vec<Edit> = Vec::new();
    for mut changes in choices.into_iter().filter(|changes| !changes.is_empty()) {
        let line = source.line_number(changes[0].part.start);
        changes.sort_by_key(|change| change.part.start);
        if edits.iter().all(|edit| edit.changes != changes) {
            let rarity = EditKind::Width.rarity() + 0.1 * edits.len() as f64;
            edits.push(Edit { kind: EditKind::Width, line, rarity, changes, switches: Vec::new() });
        }
    }
    edits
}

/// The changes that declare `variable` with the `wide` type in place of `int`, in what it is first given too.
fn widened(source: &Parsed, variable: &Variable, wide: &str) -> Vec<Change> {
    let Some(declaration) = variable.written_type.and_then(|written| source.parent(written)) else { return Vec::new() };
    let is_int = |node: &Node| source.of(*node) == "int" && children(*node).is_empty();
    let is_in_a_body = |node: Node| source.is_field(node, "body");
    let narrow = descendants(declaration, |node| !is_in_a_body(node)).into_iter().filter(is_int);
    narrow.map(|node| Change::new(node.byte_range(), wide)).collect()
}
