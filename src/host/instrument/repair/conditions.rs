//! A missing case: one more clause in a condition, or a guard before a statement.
//!
//! The new test is one that the program makes elsewhere, a twin of one that it makes here, or a bound on a value at hand.

use tree_sitter::Node;

use super::EditKind::{AddedClause, Guard};
use super::edit::changed;
use super::names::twin_changes;
use super::offers::{Odds, Offers, is_comparison, is_condition, is_connective};
use super::statements::{Place, ended, insert, is_block};
use super::variables::Variable;
use crate::host::instrument::Grammar;
use crate::host::instrument::constants::value_of;
use crate::host::instrument::tree::{children, descendants, field, is_loop};

/// At one place: the most tests that are taken from elsewhere, values that are bounded, and bounds for each value.
const MOST_BORROWED: usize = 4;
const MOST_VALUES: usize = 4;
const MOST_BOUNDS: usize = 3;

/// Values are looked for among so many parts of a statement.
const MOST_PARTS: usize = 200;

/// A longer test or value is not used.
const LONGEST_PART: usize = 50;

/// Each later choice is this much rarer than the one before.
const NEXT_CHOICE: f64 = 0.25;

/// Each relation with its opposite.
const OPPOSITES: [[&str; 2]; 3] = [["==", "!="], ["<", ">="], [">", "<="]];

/// A test and its opposite, and how far-fetched they are.
struct Test {
    forms: [String; 2],
    excess: f64,
}

pub fn add(offers: &mut Offers) {
    let source = offers.source;
    let nodes = offers.nodes();
    let is_short_test = |node: &Node| is_comparison(source, *node) && source.of(*node).len() <= LONGEST_PART;
    let comparisons: Vec<Node> = nodes.iter().copied().filter(is_short_test).collect();
    for node in nodes {
        let is_of_a_counted_loop = source.ancestors(node).take(1).any(|parent| parent.kind() == "for_statement");
        if is_condition(source, node) && !is_of_a_counted_loop && !matches!(node.kind(), "true" | "false") {
            let tests = tests_for(offers, node, &comparisons);
            add_clauses(offers, node, &tests);
        }
        let body = field(node, "body").filter(|&body| is_loop(source, node) && is_block(body));
        let has_inner_loop = |body: Node| matches!(children(body)[..], [only] if is_loop(source, only));
        if let Some(body) = body.filter(|&body| !has_inner_loop(body)) {
            guard(offers, body, &comparisons);
        }
    }
}

fn add_clauses<'a>(offers: &mut Offers<'a>, condition: Node<'a>, tests: &[Test]) {
    let source = offers.source;
    let [and, or] = if offers.is_python() { ["and", "or"] } else { ["&&", "||"] };
    let text = source.of(condition);
    let is_a_choice =
        is_connective(source, condition) && source.operations(condition).iter().any(|link| source.of(link[1]) == or);
    let end = condition.end_byte();
    for Test { forms, excess } in tests {
        let odds = Odds(AddedClause, *excess);
        for test in forms {
            offers.rewrite(odds, condition, end..end, &format!(" {or} {test}"));
            if is_a_choice {
                offers.replace(odds, condition, &format!("({text}) {and} {test}"));
            } else if text.contains('[') {
                // A bound must be tested before the index that it protects.
                offers.rewrite(
                    odds,
                    condition,
                    condition.start_byte()..condition.start_byte(),
                    &format!("{test} {and} "),
                );
            } else {
                offers.rewrite(odds, condition, end..end, &format!(" {and} {test}"));
            }
        }
    }
}

/// A round of a loop may have to be skipped, once its `body` has named what it works on.
fn guard<'a>(offers: &mut Offers<'a>, body: Node<'a>, comparisons: &[Node<'a>]) {
    let source = offers.source;
    let only_names = |statement: &Node| {
        let target = statement.named_child(0).and_then(|effect| field(effect, "left"));
        statement.kind().ends_with("declaration") || target.is_some_and(|target| source.subscript(target).is_none())
    };
    let statements = children(body);
    let Some(&first) = statements.iter().find(|statement| !only_names(statement)).or(statements.first()) else {
        return;
    };
    let skip = ended(source, "continue");
    for Test { forms, excess } in tests_for(offers, first, comparisons) {
        for test in forms {
            let guard = if offers.is_python() { format!("if {test}: {skip}") } else { format!("if ({test}) {skip}") };
            insert(offers, Odds(Guard, excess), Place::Before(first), &guard);
        }
    }
}

/// `left` and `right` in one `relation` and in its opposite.
fn both_ways(left: &str, relation: &str, right: &str, excess: f64) -> Option<Test> {
    let pair = OPPOSITES.iter().find(|pair| pair.contains(&relation))?;
    Some(Test { forms: pair.map(|relation| format!("{left} {relation} {right}")), excess })
}

/// The tests that may be missing at `place`, where the whole program makes these `comparisons`.
fn tests_for<'a>(offers: &Offers<'a>, place: Node<'a>, comparisons: &[Node<'a>]) -> Vec<Test> {
    let source = offers.source;
    let at = place.start_byte();
    let mut tests = Vec::new();
    let (own, mut others): (Vec<Node>, Vec<Node>) =
        comparisons.iter().partition(|test| place.byte_range().contains(&test.start_byte()));
    for &comparison in own.iter().take(MOST_BORROWED).filter(|&&own| offers.variables.can_be_moved(own, at)) {
        let [[left, relation, right]] = source.operations(comparison)[..] else { continue };
        for changes in twin_changes(offers, comparison).into_iter().take(MOST_BORROWED) {
            let side = |side: Node| {
                let within: Vec<_> =
                    changes.iter().filter(|change| side.byte_range().contains(&change.part.start)).cloned().collect();
                changed(source.text, side.byte_range(), &within)
            };
            tests.extend(both_ways(&side(left), source.of(relation), &side(right), 0.0));
        }
    }
    others.retain(|&other| offers.variables.can_be_moved(other, at));
    others.sort_by_key(|other| other.start_byte().abs_diff(at));
    for (rank, &other) in (0..).zip(others.iter().take(MOST_BORROWED)) {
        if let [[left, relation, right]] = source.operations(other)[..] {
            tests.extend(both_ways(
                source.of(left),
                source.of(relation),
                source.of(right),
                f64::from(rank) * NEXT_CHOICE,
            ));
        }
    }
    tests.extend(bounds_for(offers, place));
    tests
}

/// The whole numbers that the code at `place` works on: its own cells and variables, and then the latest variables.
fn values_at<'a>(offers: &Offers<'a>, place: Node<'a>) -> Vec<&'a str> {
    let source = offers.source;
    let at = place.start_byte();
    let statement = std::iter::once(place)
        .chain(source.ancestors(place))
        .find(|node| node.kind().ends_with("_statement"))
        .unwrap_or(place);
    let is_a_value = |part: &Node| {
        let is_plain = part.kind() == "identifier" || source.subscript(*part).is_some();
        is_plain
            && source.of(*part).len() <= LONGEST_PART
            && offers.variables.is_number(*part)
            && offers.variables.can_be_moved(*part, at)
    };
    let parts = descendants(statement, |_| true).into_iter().take(MOST_PARTS).filter(is_a_value);
    let latest =
        offers.variables.at(at).into_iter().filter(|variable| variable.holds.is_number()).map(|variable| variable.name);
    let mut values: Vec<&str> = Vec::new();
    for value in parts.map(|part| source.of(part)).take(3 * MOST_VALUES).chain(latest) {
        if !values.contains(&value) {
            values.push(value);
        }
    }
    values.truncate(MOST_VALUES + 2);
    values
}

/// Each value at `place` against nothing, against the sizes that are read first, and against its neighbours.
fn bounds_for<'a>(offers: &Offers<'a>, place: Node<'a>) -> Vec<Test> {
    let source = offers.source;
    let values = values_at(offers, place);
    let visible = offers.variables.at(place.start_byte());
    let is_read = |variable: &&&Variable| {
        let value = source.parent(variable.origin).and_then(|owner| field(owner, "value").or(field(owner, "right")));
        let is_constant = value.is_some_and(|value| value_of(source, value).is_some());
        variable.holds.is_number() && !is_constant
    };
    let sizes: Vec<&str> =
        visible.iter().rev().filter(is_read).map(|variable| variable.name).take(MOST_BOUNDS).collect();
    let mut tests = Vec::new();
    for (rank, &value) in (0..).zip(&values) {
        let excess = f64::from(rank) * NEXT_CHOICE;
        for (relation, limit) in [("==", "0"), ("<", "0"), ("==", "1")] {
            tests.extend(both_ways(value, relation, limit, excess + NEXT_CHOICE));
        }
        if source.grammar == Grammar::Python || !value.contains('[') {
            for &size in sizes.iter().filter(|&&size| size != value) {
                tests.extend(both_ways(value, "<", size, excess + 2.0 * NEXT_CHOICE));
                tests.extend(both_ways(value, "==", &format!("{size} - 1"), excess + 3.0 * NEXT_CHOICE));
            }
        }
        for &other in values.iter().skip(rank as usize + 1).take(2) {
            for relation in ["==", "<", ">"] {
                tests.extend(both_ways(value, relation, other, excess + 4.0 * NEXT_CHOICE));
            }
        }
    }
    tests
}
