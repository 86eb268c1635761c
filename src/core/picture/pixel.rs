//! What one place of a picture can show.

use crate::core::model::grid::Kind;
use crate::core::model::input::{InputSpec, Symbol};

/// What the numbered pixels of a picture stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbering {
    Islands,
    Distances,
}

/// Islands are told apart by the letters `a` to `z`, which then repeat.
const ISLAND_LETTERS: usize = 26;

/// What one place of a picture shows. Where a scaled picture has several cells in one place, a later variant of this
/// enum hides an earlier one.
///
/// Each `u64` is the `variant` of the cell's symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pixel {
    /// The space between layers.
    Gap,
    /// A cell that makes no difference to a failure.
    Idle,
    Wall(u64),
    /// The first class of open cells, which may be a range of heights.
    Open(u64),
    /// Open land with a number: its island's, or its distance.
    Numbered(u8),
    /// Any other open cell, such as a key.
    Item(u64),
    Source(u64),
    Target(u64),
    /// A point that the input gives by coordinates, by its index among the spec's points.
    Point(u8),
    /// Land that cannot be reached.
    Stranded,
    Path,
    /// A wall that the path goes through.
    Breach,
    Start,
    End,
}

impl Pixel {
    pub fn of(spec: &InputSpec, Symbol { kind, variant }: Symbol) -> Self {
        let ground = spec.alphabet().classes().iter().find(|class| class.first.kind == Kind::Open);
        match kind {
            Kind::Wall => Self::Wall(variant),
            Kind::Open if ground.is_some_and(|class| variant < class.symbols) => Self::Open(variant),
            Kind::Open => Self::Item(variant),
            Kind::Source => Self::Source(variant),
            Kind::Target => Self::Target(variant),
        }
    }

    /// A cell of the island or region with this index.
    pub fn island(index: usize) -> Self {
        Self::Numbered((index % ISLAND_LETTERS) as u8)
    }

    /// A cell at this distance, of which the last digit is shown.
    pub fn distance(steps: u64) -> Self {
        Self::Numbered((steps % 10) as u8)
    }

    /// The symbol that it shows, unless something is drawn over the cell.
    pub fn symbol(self) -> Option<Symbol> {
        match self {
            Self::Wall(variant) => Some(Symbol { kind: Kind::Wall, variant }),
            Self::Open(variant) | Self::Item(variant) => Some(Symbol { kind: Kind::Open, variant }),
            Self::Source(variant) => Some(Symbol { kind: Kind::Source, variant }),
            Self::Target(variant) => Some(Symbol { kind: Kind::Target, variant }),
            _ => None,
        }
    }
}
