//! The comparisons in a statement's formulas, as text.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::names::{Names, ONE_CELL, grid_of};
use super::patterns::{map_names, names_in, pattern};

pub const RELATION: &str = "<=|>=|!=|<|>|=";

static EXPRESSION: LazyLock<Regex> = LazyLock::new(|| pattern("{E}"));

/// Such as `1 <= H`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub left: String,
    pub relation: String,
    pub right: String,
}

impl std::fmt::Display for Comparison {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} {}", self.left, self.relation, self.right)
    }
}

impl Comparison {
    /// Whether its relation is `<` or `<=`.
    pub fn is_rising(&self) -> bool {
        self.relation.starts_with('<')
    }

    /// The same with the lesser side first, if it has one.
    pub fn rising(&self) -> Self {
        if !self.relation.starts_with('>') {
            return self.clone();
        }
        Self { left: self.right.clone(), relation: self.relation.replace('>', "<"), right: self.left.clone() }
    }

    pub fn is_equation(&self) -> bool {
        ["=", "!="].contains(&&self.relation[..])
    }

    /// Whether it says more of cells than the range of them all.
    pub fn relates_cells(&self) -> bool {
        let cells = self.names().filter(|name| grid_of(name).is_some()).count();
        self.names().any(|name| name == ONE_CELL) || cells > usize::from(!self.is_equation())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        names_in(&self.left).chain(names_in(&self.right))
    }
}

/// Each comparison of `text`, in which commas part both the items of a list and one chain from the next.
pub fn comparisons(text: &str, names: Names) -> Vec<Comparison> {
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
