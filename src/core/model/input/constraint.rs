//! What a statement promises about its inputs.
//!
//! `check` says whether each rule holds. For an arithmetic rule, it and the generators ask [`Rule::may_hold`].

use std::fmt;
use std::sync::Arc;

use super::{Case, Claim, Expr, Interval, Kinds, Measure, Op, Place, Relation, Term, Var};
use crate::core::base::text::Position;
use crate::core::model::grid::Moves;

/// How much is asked of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    /// What the statement promises. An input that breaks this is illegal.
    Legal,
    /// Also what it takes for granted. An input that breaks only this is legal, but has no defined answer.
    Defined,
}

#[derive(Clone, Debug)]
pub struct Constraint {
    pub rule: Rule,
    pub standard: Standard,
    /// Where the problem file states it, unless it goes without saying.
    pub position: Option<Position>,
    /// Whether it is a constant bound on the board's rows, columns or cells. `--max-size` replaces those.
    pub(super) bounds_size: bool,
}

/// What must be within reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Some target, from a source.
    Target,
    /// All that is not wall, from the sources.
    Everything,
    /// All cells of these kinds, from each other.
    Together(Kinds),
}

/// What the groups of some cells are. No two groups touch, even at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Just one filled rectangle.
    Rectangle,
    Rectangles,
    /// Rectangles of one row or one column.
    Segments,
}

/// How far blocks keep from each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// They share no cell.
    Disjoint,
    /// They do not touch, even at a corner.
    Apart,
}

impl Figure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Rectangles => "rectangles",
            Self::Segments => "segments",
        }
    }
}

impl Gap {
    pub fn name(self) -> &'static str {
        if self == Self::Disjoint { "disjoint" } else { "apart" }
    }

    /// The cells that must lie between two blocks.
    pub fn cells(self) -> usize {
        usize::from(self == Self::Apart)
    }
}

/// What is promised of each query of a case, under the problem's own rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queries {
    Answered,
    Unanswered,
}

/// Says whether all queries of a case are as promised, or nothing if it is too large to search. A spec has only one
/// such, so any two are equal.
#[derive(Clone)]
pub struct Walks(pub Arc<Search>);

type Search = dyn Fn(&Case, Queries) -> Option<bool> + Send + Sync;

impl PartialEq for Walks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Walks {}

impl fmt::Debug for Walks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Walks")
    }
}

/// What a word may be: one or more of `letters`, or else all of one of `instead`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    pub letters: Vec<char>,
    pub instead: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    Compare(Expr, Relation, Expr),
    OneOf(Expr, Vec<Expr>),
    /// The tuples differ somewhere. Where they are of two lists, each line differs from each.
    Differ(Vec<Expr>, Vec<Expr>),
    /// A condition with `and`, `or`, `not` or `if`, on the same terms as a comparison has.
    Holds(Expr),
    /// A condition on single cells or items, for every value of its indices.
    Every(Box<Claim>),
    /// No two lines of a list agree in all of these, or no two letters of a word.
    Distinct(Vec<Var>),
    /// No line of a list has less of this than the line before.
    Sorted(Var),
    Spelt(Var, Spelling),
    At(Place, Kinds),
    Border(Kinds),
    Solvable(Reach, Moves),
    /// The problem's own rules give an answer.
    Walkable(Walks),
    /// They give none.
    Unwalkable(Walks),
    /// Some two cells that are not walls are one move apart.
    Adjacent(Moves),
    /// Each such cell is on the bottom row or on another.
    Stacked(Kinds),
    /// The cells of these kinds form such figures.
    Forms(Kinds, Figure),
    /// Some block of so many rows and columns is wholly of these kinds.
    Fits(Kinds, [Expr; 2]),
    /// No two of the blocks that the lines of a list name are nearer than this.
    Apart(Place, Gap),
    /// The rule holds of the grid at this index, as it would of the first. See [`InputSpec::focus`](super::InputSpec::focus).
    Within(usize, Box<Rule>),
    /// No symbol of this class is past the top that the case gives it.
    WithinTop(usize),
    /// The case's first line is not the one that ends the file.
    NotSentinel,
}

impl Constraint {
    pub fn bounds_size(&self) -> bool {
        self.bounds_size
    }
}

impl Rule {
    /// Whether checking it takes a search under the problem's own rules.
    pub fn is_about_walks(&self) -> bool {
        matches!(self, Self::Walkable(_) | Self::Unwalkable(_))
    }

    pub fn at_most(a: impl Into<Expr>, b: impl Into<Expr>) -> Self {
        Self::Compare(a.into(), Relation::AtMost, b.into())
    }

    /// Its arithmetic, if that is all there is to it.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(a, _, b) => vec![a, b],
            Self::OneOf(value, choices) => [value].into_iter().chain(choices).collect(),
            Self::Differ(a, b) => a.iter().chain(b).collect(),
            Self::Holds(condition) => vec![condition],
            _ => Vec::new(),
        }
    }

    /// The same rule, with `change` made to each of its [`Self::exprs`].
    pub fn with_exprs(&self, mut change: impl FnMut(&Expr) -> Expr) -> Self {
        match self {
            Self::Compare(a, relation, b) => Self::Compare(change(a), *relation, change(b)),
            Self::OneOf(value, choices) => Self::OneOf(change(value), choices.iter().map(change).collect()),
            Self::Differ(a, b) => Self::Differ(a.iter().map(&mut change).collect(), b.iter().map(change).collect()),
            Self::Holds(condition) => Self::Holds(change(condition)),
            _ => self.clone(),
        }
    }

    /// Its arithmetic as one condition. Any other rule is taken to be true.
    pub fn condition(self) -> Expr {
        match self {
            Self::Compare(a, relation, b) => a.compared(relation, b),
            Self::OneOf(value, choices) => Expr::joined(
                Op::Or,
                choices.into_iter().map(|choice| value.clone().compared(Relation::Equal, choice)).collect(),
            ),
            Self::Differ(a, b) => {
                Expr::joined(Op::Or, a.into_iter().zip(b).map(|(a, b)| a.compared(Relation::Unequal, b)).collect())
            }
            Self::Holds(condition) => condition,
            _ => Expr::Number(1),
        }
    }

    /// The same rule about the grid at this index, in place of the first.
    pub fn about_grid(self, grid: usize) -> Self {
        if grid == 0 || !self.is_about_cells() { self } else { Self::Within(grid, Box::new(self)) }
    }

    pub fn claim(&self) -> Option<&Claim> {
        if let Self::Every(claim) = self { Some(claim) } else { None }
    }

    pub fn terms(&self) -> Vec<&Term> {
        self.exprs().into_iter().flat_map(Expr::terms).collect()
    }

    pub fn place(&self) -> Option<&Place> {
        if let Self::At(place, _) | Self::Apart(place, _) = self { Some(place) } else { None }
    }

    /// The kinds whose symbols it counts one by one, if it does.
    pub fn each(&self) -> Option<Kinds> {
        let each = |term: &Term| if let Term::Measure(Measure::Each(kinds)) = term { Some(*kinds) } else { None };
        self.terms().into_iter().find_map(each)
    }

    /// Whether it is about all cases together.
    pub fn is_total(&self) -> bool {
        self.terms().iter().any(|term| matches!(term, Term::Sum(_)))
    }

    /// Whether it is arithmetic on the integers that are read, and on nothing else.
    pub fn is_about_integers(&self) -> bool {
        !self.exprs().is_empty() && self.terms().iter().all(|term| matches!(term, Term::Var(_)))
    }

    /// Whether it is about more than the integers and words that are read.
    pub fn is_about_cells(&self) -> bool {
        let is_about_items = matches!(self, Self::Distinct(_) | Self::Sorted(_) | Self::Spelt(..) | Self::NotSentinel);
        !is_about_items && !self.is_about_integers() && !self.is_total()
    }

    /// Whether its arithmetic may hold while each term is within its range. Exact where each range is one value.
    pub fn may_hold(&self, term: &impl Fn(&Term) -> Interval) -> bool {
        let holds = |a: &Expr, relation: Relation, b: &Expr| relation.may_hold(a.interval(term), b.interval(term));
        match self {
            Self::Compare(a, relation, b) => holds(a, *relation, b),
            Self::OneOf(value, choices) => choices.iter().any(|choice| holds(value, Relation::Equal, choice)),
            Self::Differ(a, b) => a.iter().zip(b).any(|(a, b)| holds(a, Relation::Unequal, b)),
            Self::Holds(condition) => condition.interval(term).high > 0,
            _ => true,
        }
    }

    /// If it compares something that `is_subject` accepts with something else: those two, the subject first.
    pub fn bound_on(&self, is_subject: impl Fn(&Expr) -> bool) -> Option<(&Expr, Relation, &Expr)> {
        match self {
            Self::Compare(a, relation, b) if is_subject(a) => Some((a, *relation, b)),
            Self::Compare(a, relation, b) if is_subject(b) => Some((b, relation.reversed(), a)),
            _ => None,
        }
    }

    /// The range that it gives something that `is_subject` accepts, if it compares that with a constant.
    pub fn constant_range(&self, is_subject: impl Fn(&Expr) -> bool) -> Option<Interval> {
        let (_, relation, bound) = self.bound_on(is_subject)?;
        relation.range(bound.constant()?)
    }
}
