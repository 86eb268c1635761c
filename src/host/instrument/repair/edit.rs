//! One edit of a source, and how rarely people need it.

use std::ops::Range;

use crate::core::base::text::excerpt;
use crate::host::instrument::mutant::Switch;

/// Text of up to this many characters is quoted where an edit is told in words.
const LONGEST_QUOTE: usize = 40;

/// The kind of mistake that an edit would mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EditKind {
    Comparison,
    Connective,
    Arithmetic,
    OffByOne,
    Number,
    Infinity,
    Text,
    Table,
    Name,
    SwappedPair,
    Call,
    Negation,
    DroppedPart,
    AddedClause,
    DroppedStatement,
    Jump,
    MovedStatement,
    AddedStatement,
    Guard,
    Width,
    Size,
}

impl EditKind {
    /// How seldom one edit of this kind is the fix that a program needs, as a natural logarithm. The figures are rough
    /// judgements from people's own corrections. A kind that has many edits at each place has a higher one.
    pub(super) fn rarity(self) -> f64 {
        match self {
            Self::Width | Self::Size => 0.0,
            Self::Comparison | Self::Connective | Self::Call | Self::SwappedPair | Self::Infinity => 1.0,
            Self::Text | Self::Table | Self::DroppedPart | Self::Number | Self::Name | Self::Jump => 1.3,
            Self::Arithmetic | Self::OffByOne | Self::Negation => 1.6,
            Self::DroppedStatement | Self::MovedStatement => 2.0,
            Self::AddedStatement => 2.6,
            Self::AddedClause => 3.0,
            Self::Guard => 3.4,
        }
    }
}

/// Text in place of a part of the source, which may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub part: Range<usize>,
    pub text: String,
}

pub struct Edit {
    pub kind: EditKind,
    /// The line that it changes, counted from 1.
    pub line: usize,
    /// That of its kind, and more where it is far-fetched.
    pub rarity: f64,
    /// In the order of the text.
    pub(super) changes: Vec<Change>,
    /// How a schema runs it. One with none must be built by itself.
    pub(in crate::host::instrument) switches: Vec<Switch>,
}

impl Change {
    pub fn new(part: Range<usize>, text: impl Into<String>) -> Self {
        Self { part, text: text.into() }
    }
}

impl Edit {
    /// `source` after it.
    pub fn apply(&self, source: &str) -> String {
        changed(source, 0..source.len(), &self.changes)
    }

    pub fn fits_a_schema(&self) -> bool {
        !self.switches.is_empty()
    }

    /// The bytes of code that it adds to a schema.
    pub fn bulk(&self) -> usize {
        self.switches.iter().map(|switch| switch.code.len()).sum()
    }

    /// Whether it changes where control goes or what is set, so that a compiler may object to it on any line.
    pub fn may_break_flow(&self) -> bool {
        use EditKind::*;
        matches!(self.kind, DroppedStatement | Jump | MovedStatement | AddedStatement | Guard)
    }

    /// Such as "changing `<` to `<=`".
    pub fn describe(&self, source: &str) -> String {
        let is_short = |text: &str| text.chars().count() <= LONGEST_QUOTE && !text.contains('\n');
        let (old, new) = match &self.changes[..] {
            _ if self.kind == EditKind::MovedStatement => return "moving this statement".to_owned(),
            _ if self.kind == EditKind::Width => return "a wider integer here".to_owned(),
            _ if self.kind == EditKind::DroppedStatement => return "removing this statement".to_owned(),
            [Change { text, .. }] if matches!(self.kind, EditKind::AddedStatement | EditKind::Guard) => {
                return format!(
                    "adding `{}` here",
                    excerpt(&Vec::from_iter(text.split_whitespace()).join(" "), 1, 2 * LONGEST_QUOTE)
                );
            }
            [Change { part, text }] => (source[part.clone()].trim(), text.trim()),
            [one, other] if source[one.part.clone()] == other.text && is_short(&one.text) && is_short(&other.text) => {
                return format!("swapping `{}` and `{}`", other.text, one.text);
            }
            _ => return "a small edit here".to_owned(),
        };
        match (old, new) {
            _ if !is_short(old) || !is_short(new) => "a small edit here".to_owned(),
            ("", _) => format!("adding `{new}`"),
            (_, "") => format!("removing `{old}`"),
            _ => format!("changing `{old}` to `{new}`"),
        }
    }
}

/// The `extent` of `source`, after `changes` that lie within it in the order of the text.
pub(super) fn changed(source: &str, extent: Range<usize>, changes: &[Change]) -> String {
    let mut text = String::new();
    let mut copied = extent.start;
    for Change { part, text: new } in changes {
        text += &source[copied..part.start.max(copied)];
        text += new;
        copied = copied.max(part.end);
    }
    text + &source[copied.min(extent.end)..extent.end]
}
