//! Another variable, and two things in each other's place.

use tree_sitter::Node;

use super::EditKind::{Name, SwappedPair};
use super::edit::Change;
use super::offers::{Odds, Offers, is_condition};
use super::variables::{Base, Variable};
use crate::host::instrument::Grammar;
use crate::host::instrument::tree::{children, descendants, field};

/// The most variables that are tried in place of one.
const MOST_RIVALS: usize = 9;

/// Each is this much rarer than the one before.
const NEXT_RIVAL: f64 = 0.3;

/// It is this much rarer to set the wrong variable than to read one, and to need the lesser of two.
const AS_A_TARGET: f64 = 0.6;
const LESSER_OF_TWO: f64 = 1.8;

/// The variables of a line are seldom mistaken for those of a line this much further up.
const LINES_FOR_A_POINT: f64 = 12.0;

pub fn add(offers: &mut Offers) {
    for node in offers.nodes() {
        of_use(offers, node);
        of_pair(offers, node);
        if is_condition(offers.source, node) || node.kind() == "expression_statement" {
            of_twins(offers, node);
        }
    }
}

/// Whether two variables were declared side by side or are spelt nearly alike, as `h` and `w` or `dx` and `dy` are.
pub fn are_twins(one: &Variable, other: &Variable) -> bool {
    let lines_apart = one.origin.start_position().row.abs_diff(other.origin.start_position().row);
    let are_spelt_alike = one.name.len() > 1 && strsim::levenshtein(one.name, other.name) == 1;
    one.name != other.name && one.holds == other.holds && (lines_apart <= 1 || are_spelt_alike)
}

/// How far-fetched it is that `rival` was meant, where `used` stands on a line of this `text` and `number`.
fn distance(used: &Variable, rival: &Variable, text: &str, number: usize) -> f64 {
    let is_on_the_line = text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == rival.name);
    let lines_up = number.abs_diff(rival.origin.start_position().row + 1) as f64;
    let spelling = 1.0 - strsim::normalized_levenshtein(used.name, rival.name);
    let strangeness = f64::from(u8::from(!are_twins(used, rival))) * 2.0 + f64::from(u8::from(!is_on_the_line));
    strangeness + spelling + (lines_up / LINES_FOR_A_POINT).min(2.0)
}

fn of_use<'a>(offers: &mut Offers<'a>, node: Node<'a>) {
    let source = offers.source;
    // In Python a slip in a name that is assigned to makes a new variable.
    let is_bound_here = offers.is_python()
        && source.is_field(node, "left")
        && source.parent(node).is_some_and(|parent| parent.kind() == "assignment");
    let newly_bound = if is_bound_here { offers.variables.declared_by(node) } else { None };
    let never_read = newly_bound.filter(|variable| offers.variables.is_never_used(variable));
    let Some(used) = offers.variables.used_by(node).or(never_read) else { return };
    let Some(parent) = source.parent(node) else { return };
    let is_target = (source.is_field(node, "left") && source.operations(parent).is_empty())
        || matches!(parent.kind(), "update_expression" | "pattern_list");
    // A variable that is no longer set is an error on another line in Java, and in C may happen to hold what helps.
    let is_read_in = parent.kind() == "pointer_expression" || source.of(parent).starts_with("cin");
    if matches!(parent.kind(), "global_statement" | "nonlocal_statement")
        || is_read_in
        || (is_target && used.starts_unset)
    {
        return;
    }
    let number = source.line_number(node.start_byte());
    let line = [source.line_before(node.start_byte()), source.line_after(node.start_byte())].concat();
    let fits = |rival: &&Variable| {
        let serves = if is_target { rival.holds == used.holds } else { rival.holds.serves_as(used.holds) };
        let is_as_deep = offers.is_python() && used.holds.depth > 0 && rival.holds.depth > 0;
        rival.name != used.name && (serves || is_as_deep)
    };
    let mut rivals: Vec<&Variable> = offers.variables.at(node.start_byte()).into_iter().filter(fits).collect();
    rivals.sort_by(|one, other| distance(used, one, &line, number).total_cmp(&distance(used, other, &line, number)));
    let twin = rivals.first().filter(|rival| are_twins(used, rival) && used.holds.is_number() && !is_target);
    let (name, twin) = (used.name, twin.map(|twin| twin.name));
    let names: Vec<&str> = rivals.iter().take(MOST_RIVALS).map(|rival| rival.name).collect();
    for (rank, rival) in (0..).zip(names) {
        let excess = f64::from(rank) * NEXT_RIVAL + if is_target { AS_A_TARGET } else { 0.0 };
        offers.replace(Odds(Name, excess), node, rival);
    }
    let is_an_index = source.subscript(parent).is_some();
    if let Some(twin) = twin.filter(|_| source.grammar != Grammar::C && !is_an_index) {
        let owner = if source.grammar == Grammar::Java { "Math." } else { "" };
        for better in ["min", "max"] {
            offers.replace(Odds(Name, LESSER_OF_TWO), node, &format!("{owner}{better}({name}, {twin})"));
        }
    }
}

/// Two subscripts, arguments or targets in the wrong order, and a member for its twin.
fn of_pair<'a>(offers: &mut Offers<'a>, node: Node<'a>) {
    let source = offers.source;
    let row = match (source.subscript(node), source.call(node)) {
        (Some((array, column)), _) => source.subscript(array).map_or(Vec::new(), |(_, row)| vec![row, column]),
        (_, Some((name, _))) if matches!(source.of(name), "min" | "max" | "map" | "range" | "printf" | "scanf") => {
            Vec::new()
        }
        (_, Some((_, arguments))) => arguments,
        _ if matches!(node.kind(), "pattern_list" | "expression_list" | "tuple") => children(node),
        _ => Vec::new(),
    };
    let swap = |pair: &[Node<'a>]| {
        let [first, second] = [pair[0], pair[1]].map(|part| (source.of(part), offers.variables.type_of(part)));
        let can_swap = first.0 != second.0 && (offers.is_python() || first.1 == second.1);
        can_swap.then(|| vec![Change::new(pair[0].byte_range(), second.0), Change::new(pair[1].byte_range(), first.0)])
    };
    let mut swaps: Vec<Vec<Change>> = row.windows(2).filter_map(swap).collect();
    // Four in a row are often two points, and then both have their row and column in the wrong order.
    if row.len() == 4
        && let (Some(first), Some(second)) = (swap(&row[..2]), swap(&row[2..]))
    {
        swaps.push([first, second].concat());
    }
    for swapped in swaps {
        offers.change(SwappedPair, node, swapped);
    }
    let Some(member) = field(node, "field").or(field(node, "attribute")) else { return };
    for pair in [["first", "second"], ["x", "y"], ["r", "c"], ["row", "col"], ["a", "b"], ["i", "j"]] {
        if let Some(place) = pair.iter().position(|name| *name == source.of(member)) {
            offers.replace(Name, member, pair[1 - place]);
        }
    }
}

/// `node` with the uses of two twins swapped, or with all those of one changed to the other.
pub fn twin_changes(offers: &Offers, node: Node) -> Vec<Vec<Change>> {
    let parts = descendants(node, |_| true);
    let uses: Vec<(Node, &Variable)> =
        parts.into_iter().filter_map(|part| Some((part, offers.variables.used_by(part)?))).collect();
    let renaming = |pairs: &[(&str, &str)]| -> Vec<Change> {
        let change = |(part, used): &(Node, &Variable)| {
            let (_, new) = pairs.iter().find(|(old, _)| *old == used.name)?;
            Some(Change::new(part.byte_range(), *new))
        };
        uses.iter().filter_map(change).collect()
    };
    let visible = offers.variables.at(node.start_byte());
    let mut all = Vec::new();
    for (_, used) in uses.iter().filter(|(_, used)| !matches!(used.holds.base, Base::Other(_))) {
        for twin in visible.iter().filter(|twin| are_twins(used, twin)).take(2) {
            for changes in
                [renaming(&[(used.name, twin.name), (twin.name, used.name)]), renaming(&[(used.name, twin.name)])]
            {
                if !all.contains(&changes) {
                    all.push(changes);
                }
            }
        }
    }
    all
}

fn of_twins<'a>(offers: &mut Offers<'a>, node: Node<'a>) {
    for changes in twin_changes(offers, node).into_iter().filter(|changes| changes.len() > 1) {
        offers.change(Odds(SwappedPair, 1.0), node, changes);
    }
}
