//! One comparison of a pasted statement, as text.

use super::patterns::names_in;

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

    pub fn names(&self) -> impl Iterator<Item = &str> {
        names_in(&self.left).chain(names_in(&self.right))
    }
}
