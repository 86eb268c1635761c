//! Another operator, an operand that is one off or too many, and a missing or needless negation.

use tree_sitter::Node;

use super::EditKind::{Arithmetic, Comparison, Connective, DroppedPart, Negation, OffByOne, SwappedPair};
use super::edit::Change;
use super::offers::{Odds, Offers, RELATIONS, is_comparison, is_condition, is_connective};
use crate::host::instrument::Grammar;
use crate::host::instrument::tree::{children, field, is_number, unbracketed};

/// Each operator with those that are mistaken for it, the likeliest first.
const CONFUSED: [(&str, &[&str]); 19] = [
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+", "/"]),
    ("/", &["%", "*"]),
    ("//", &["%", "/", "*"]),
    ("%", &["/"]),
    ("|", &["^", "&", "+"]),
    ("&", &["|", "^"]),
    ("^", &["|", "&"]),
    ("<<", &[">>"]),
    (">>", &["<<"]),
    ("=", &["+=", "-="]),
    ("+=", &["=", "-=", "*="]),
    ("-=", &["+=", "="]),
    ("*=", &["+=", "="]),
    ("|=", &["=", "&=", "^="]),
    ("&=", &["=", "|="]),
    ("in", &["not in"]),
    ("not in", &["in"]),
];

/// Each later choice in a list is this much rarer than the one before.
const NEXT_CHOICE: f64 = 0.7;

pub fn add(offers: &mut Offers) {
    let source = offers.source;
    for node in offers.nodes() {
        for link in source.operations(node) {
            match source.of(link[1]) {
                relation if RELATIONS.contains(&relation) => of_relation(offers, node, link),
                "&&" | "||" | "and" | "or" => of_connective(offers, node, link),
                _ => of_arithmetic(offers, node, link),
            }
        }
        of_update(offers, node);
        of_negation(offers, node);
        one_off(offers, node);
        of_modulus(offers, node);
    }
}

fn of_relation<'a>(offers: &mut Offers<'a>, node: Node<'a>, [left, operator, right]: [Node<'a>; 3]) {
    let source = offers.source;
    let used = source.of(operator);
    let is_equality = matches!(used, "==" | "!=");
    let is_ordered = |side: Node| offers.variables.is_number(side) || side.kind() == "character_literal";
    let can_be_ordered = source.grammar != Grammar::Java || !is_equality || is_ordered(left) || is_ordered(right);
    for other in RELATIONS.into_iter().filter(|other| can_be_ordered || matches!(*other, "==" | "!=")) {
        let is_near = other[..1] == used[..1] || (is_equality && matches!(other, "==" | "!="));
        offers.rewrite(Odds(Comparison, if is_near { 0.0 } else { NEXT_CHOICE }), node, operator.byte_range(), other);
    }
    // Java compares two strings or boxed numbers by their addresses.
    if source.grammar == Grammar::Java && !can_be_ordered && !matches!(right.kind(), "null_literal" | "true" | "false")
    {
        let negation = if used == "!=" { "!" } else { "" };
        let (left, right) = (source.of(left), source.of(right));
        offers.replace(Comparison, node, &format!("{negation}java.util.Objects.equals({left}, {right})"));
    }
    let is_a_statement = source.parent(node).is_some_and(|parent| parent.kind() == "expression_statement");
    if used == "==" && is_a_statement {
        offers.rewrite(Comparison, node, operator.byte_range(), "=");
    }
}

fn of_connective<'a>(offers: &mut Offers<'a>, node: Node<'a>, link @ [_, operator, _]: [Node<'a>; 3]) {
    let other = match offers.source.of(operator) {
        "&&" => "||",
        "||" => "&&",
        "and" => "or",
        _ => "and",
    };
    // The change may regroup the whole chain.
    let chain = offers.source.ancestors(node).take_while(|&outer| is_connective(offers.source, outer)).last();
    offers.rewrite(Connective, chain.unwrap_or(node), operator.byte_range(), other);
    drop_operands(offers, node, link, 0.0);
}

fn drop_operands<'a>(offers: &mut Offers<'a>, node: Node<'a>, [left, _, right]: [Node<'a>; 3], excess: f64) {
    offers.rewrite(Odds(DroppedPart, excess), node, left.end_byte()..right.end_byte(), "");
    offers.rewrite(Odds(DroppedPart, 2.0 * excess), node, left.start_byte()..right.start_byte(), "");
}

fn of_arithmetic<'a>(offers: &mut Offers<'a>, node: Node<'a>, link @ [left, operator, right]: [Node<'a>; 3]) {
    let source = offers.source;
    let is_stream = matches!(source.of(operator), "<<" | ">>")
        && (source.of(node).contains("cout") || source.of(node).contains("cin"));
    let has_text = source.grammar == Grammar::Java && source.of(node).contains('"');
    if is_stream || has_text {
        offers.rewrite(DroppedPart, node, left.end_byte()..right.end_byte(), "");
        return;
    }
    swap_operator(offers, node, operator);
    if is_comparison(source, node) {
        return;
    }
    drop_operands(offers, node, link, if is_number(right) { 0.0 } else { NEXT_CHOICE });
    let [dividend, sign, divisor] = link.map(|part| source.of(part));
    if matches!(sign, "-" | "/" | "//" | "%") {
        let swapped = vec![Change::new(left.byte_range(), divisor), Change::new(right.byte_range(), dividend)];
        offers.change(Odds(SwappedPair, 2.0 * NEXT_CHOICE), node, swapped);
    }
    match sign {
        "/" | "//" => offers.replace(Arithmetic, node, &format!("({dividend} + {divisor} - 1) {sign} {divisor}")),
        "%" if !offers.is_python() => {
            offers.replace(Arithmetic, node, &format!("({dividend} + {divisor}) % {divisor}"))
        }
        "-" if offers.variables.is_number(node) => {
            let owner = if source.grammar == Grammar::Java { "Math." } else { "" };
            offers.replace(Odds(Arithmetic, 2.0 * NEXT_CHOICE), node, &format!("{owner}abs({})", source.of(node)));
        }
        _ => {}
    }
}

fn swap_operator<'a>(offers: &mut Offers<'a>, node: Node<'a>, operator: Node<'a>) {
    let used = offers.source.of(operator);
    let others = CONFUSED.iter().filter(|(known, _)| *known == used).flat_map(|(_, others)| *others);
    for (rank, &other) in (0..).zip(others) {
        let other = if offers.is_python() && other == "/" && used != "//" { "//" } else { other };
        offers.rewrite(Odds(Arithmetic, f64::from(rank) * NEXT_CHOICE), node, operator.byte_range(), other);
    }
    if offers.is_python() && used == "/" {
        offers.rewrite(Arithmetic, node, operator.byte_range(), "//");
    }
}

/// An assignment that should add, keep the better value or count the other way.
fn of_update<'a>(offers: &mut Offers<'a>, node: Node<'a>) {
    let source = offers.source;
    if node.kind() == "update_expression" {
        let text = source.of(node);
        let other = if text.contains("++") { text.replace("++", "--") } else { text.replace("--", "++") };
        offers.replace(Odds(Arithmetic, NEXT_CHOICE), node, &other);
    }
    let is_assignment = matches!(node.kind(), "assignment" | "augmented_assignment" | "assignment_expression");
    let (Some(target), Some(operator), Some(value)) = (field(node, "left"), node.child(1), field(node, "right")) else {
        return;
    };
    if !is_assignment || (source.of(operator) == "=" && !offers.variables.is_number(target)) {
        return;
    }
    swap_operator(offers, node, operator);
    if source.of(operator) == "=" && source.grammar != Grammar::C {
        let owner = if source.grammar == Grammar::Java { "Math." } else { "" };
        for better in ["min", "max"] {
            let kept = format!("{owner}{better}({}, {})", source.of(target), source.of(value));
            offers.replace(Odds(Arithmetic, NEXT_CHOICE), value, &kept);
        }
    }
}

fn of_negation<'a>(offers: &mut Offers<'a>, node: Node<'a>) {
    let source = offers.source;
    if matches!(node.kind(), "not_operator" | "unary_operator" | "unary_expression")
        && let [operand] = children(node)[..]
        && !is_number(operand)
    {
        offers.rewrite(Negation, node, node.start_byte()..operand.start_byte(), "");
        return;
    }
    let is_clause = source.parent(node).is_some_and(|parent| is_connective(source, parent));
    let inner = unbracketed(node);
    let is_plain =
        !is_comparison(source, inner) && !is_connective(source, inner) && !matches!(node.kind(), "true" | "false");
    if is_plain && (is_condition(source, node) || is_clause) {
        let has_operator = !source.operations(node).is_empty();
        let negated = match (offers.is_python(), has_operator) {
            (true, _) => format!("not {}", source.of(node)),
            (false, true) => format!("!({})", source.of(node)),
            (false, false) => format!("!{}", source.of(node)),
        };
        offers.replace(Negation, node, &negated);
    }
    if matches!(node.kind(), "true" | "false") {
        offers.replace(Negation, node, source.truth(node.kind() == "false"));
    }
}

/// A number that is printed or kept may have to be reduced, in a program that has a modulus.
fn of_modulus<'a>(offers: &mut Offers<'a>, node: Node<'a>) {
    let source = offers.source;
    let call = source.ancestors(node).take(2).find_map(|outer| source.call(outer));
    let is_printed = call.is_some_and(|(name, arguments)| source.of(name).starts_with("print") && arguments == [node]);
    let is_assigned = source.is_field(node, "right")
        && source.parent(node).is_some_and(|parent| parent.kind().starts_with("assignment"));
    let has_operator = !source.operations(node).is_empty();
    if !(is_printed || (is_assigned && has_operator)) || !offers.variables.is_number(node) {
        return;
    }
    let mut names = offers.variables.at(node.start_byte()).into_iter().map(|variable| variable.name);
    if let Some(modulus) = names.find(|name| name.eq_ignore_ascii_case("mod")) {
        let value = if has_operator { format!("({})", source.of(node)) } else { source.of(node).to_owned() };
        offers.replace(Arithmetic, node, &format!("{value} % {modulus}"));
    }
}

/// A whole number that is one too few or too many, or has the wrong sign.
fn one_off<'a>(offers: &mut Offers<'a>, node: Node<'a>) {
    let source = offers.source;
    let Some(parent) = source.parent(node) else { return };
    let outer_signs: Vec<&str> = source.operations(parent).iter().map(|link| source.of(link[1])).collect();
    let is_target = source.is_field(node, "left") && outer_signs.is_empty();
    let is_passive =
        matches!(parent.kind(), "update_expression" | "pattern_list" | "expression_statement" | "pointer_expression")
            || (parent.kind() == "parenthesized_expression"
                && source.parent(parent).is_none_or(|outer| source.operations(outer).is_empty()));
    let is_in_a_text = source.grammar == Grammar::Java && outer_signs == ["+"] && source.of(parent).contains('"');
    let is_term =
        !is_in_a_text && outer_signs.iter().any(|sign| matches!(*sign, "+" | "-" | ">>" | "&&" | "||" | "and" | "or"));
    let is_bracketed = node.kind() == "parenthesized_expression";
    if is_number(node) || is_target || is_passive || is_term || is_bracketed || !offers.variables.is_number(node) {
        return;
    }
    let binds_tighter = is_in_a_text
        || parent.kind().starts_with("unary")
        || outer_signs.iter().any(|sign| matches!(*sign, "*" | "/" | "//" | "%" | "**"));
    let text = source.of(node);
    // Moving the other side of a comparison would do the same.
    let excess = if is_comparison(source, parent) { NEXT_CHOICE } else { 0.0 };
    for step in ["+ 1", "- 1"] {
        if binds_tighter {
            offers.replace(Odds(OffByOne, NEXT_CHOICE), node, &format!("({text} {step})"));
        } else {
            offers.replace(Odds(OffByOne, excess), node, &format!("{text} {step}"));
        }
    }
    if node.kind() == "identifier" && !source.subscript(parent).is_some_and(|(_, index)| index == node) {
        offers.replace(Odds(Negation, 3.0 * NEXT_CHOICE), node, &format!("-{text}"));
    }
}
