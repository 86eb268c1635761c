//! One mutant: what it gets wrong, how it is shown, and what switches it on.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tree_sitter::Node;

/// The kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operator {
    Comparison,
    Bound,
    Constant,
    LargeConstant,
    DirectionTable,
    SwappedName,
    DroppedCondition,
    DroppedStatement,
    Order,
    Arithmetic,
    Call,
    NarrowerInteger,
    ShorterArray,
}

impl Operator {
    /// Whether it may take a large input to show the mistake.
    pub fn needs_size(self) -> bool {
        matches!(self, Self::LargeConstant | Self::NarrowerInteger | Self::ShorterArray)
    }
}

/// One changed line, as a reader is shown it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diff {
    pub line: usize,
    pub before: String,
    pub after: String,
}

pub struct Mutant {
    pub operator: Operator,
    pub diff: Diff,
    /// The block that must be entered for it to make any difference, if there is just one.
    pub block: Option<usize>,
    pub(super) switches: Vec<Switch>,
}

/// Code that runs in place of a part of the source while its mutant is on.
pub(super) struct Switch {
    pub site: Range<usize>,
    pub form: Form,
    pub code: String,
}

/// A form that comes earlier encloses one that comes later, where both have the same extent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Block,
    Statement,
    Sum,
    Expression,
    /// One more statement, at a site of no length.
    Insertion,
}

impl Switch {
    pub fn statement(site: Node, code: String) -> Self {
        Self { site: site.byte_range(), form: Form::Statement, code }
    }

    pub fn expression(site: Node, code: String) -> Self {
        Self { site: site.byte_range(), form: Form::Expression, code }
    }

    /// A switch is one line, so that a compiler's error can be traced to it. A comment would swallow the rest of that.
    pub fn fits_one_line(&self) -> bool {
        !(self.code.contains('\n') && (self.code.contains("//") || self.code.contains(['#', '\\'])))
    }

    pub fn on_one_line(self) -> Self {
        Self { code: self.code.replace('\n', " "), ..self }
    }
}

impl Mutant {
    /// Where in the source it starts.
    pub fn place(&self) -> usize {
        self.switches[0].site.start
    }

    pub fn is_of_statement(&self) -> bool {
        self.switches[0].form == Form::Statement
    }
}
