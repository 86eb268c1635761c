//! The parts of a grid that a promise may be about.

use super::property::Family;
use crate::core::infer::cells::Role;
use crate::core::model::grid::{Cell, Size};
use crate::core::model::input::{GridSpec, InputSpec};

const BORDER_WORDS: &str =
    "(?i)border|edge|boundary|surrounded|outer|i ?= ?1|가장자리|테두리|둘러|바깥|첫 번째 행|가장 북|外周|囲";
const CORNER_WORDS: &str = r"(?i)corner|top.left|start|\(1, ?1\)|시작|출발|도착|왼쪽 위|左上";

const BORDER: Family = Family::said_with(0.15, BORDER_WORDS);
const EDGE: Family = Family::said_with(0.012, BORDER_WORDS);
const END_OF_A_WALK: Family = Family::hinted_by(0.08, CORNER_WORDS);
const CORNER: Family = Family::hinted_by(0.015, CORNER_WORDS);
const DIAGONAL: Family = Family::said_with(0.1, "(?i)diagonal|itself|대각|자기 자신|루프|対角");
const FIELD: Family = Family::new(0.02);
const STRIPES: Family = Family::new(0.001);
const ALL_BUT_AN_EDGE: Family = Family::new(0.004);

/// Where a grid has at most this many columns, always, each may hold a thing of its own.
const MOST_FIELDS: i128 = 8;

/// Whether a cell of a grid of some size is in a part.
type Membership = Box<dyn Fn(Cell, Size) -> bool>;

/// How the notation names a part.
pub enum Name {
    /// As `border` or `at(1, 1)` does.
    Block(String),
    /// By a condition on the indices `i` and `j`.
    Condition(String),
}

pub struct Part {
    pub family: Family,
    pub name: Name,
    pub has: Membership,
    pub is_one_cell: bool,
    /// If it is an edge, the kind of arrow that would point off the board there.
    pub outwards: Option<&'static str>,
    /// Whether it holds one thing of each line, so that its numbers have promises of their own.
    pub is_field: bool,
}

impl Part {
    /// Whether it has all the cells of `other`, and more.
    pub fn encloses(&self, other: &Self) -> bool {
        let within = |outer: &Self, inner: &Self| {
            [Size::new(5, 5), Size::new(6, 6)]
                .into_iter()
                .all(|size| size.cells().all(|cell| (outer.has)(cell, size) || !(inner.has)(cell, size)))
        };
        within(self, other) && !within(other, self)
    }
}

fn block(family: Family, name: String, has: impl Fn(Cell, Size) -> bool + 'static) -> Part {
    Part { family, name: Name::Block(name), has: Box::new(has), is_one_cell: false, outwards: None, is_field: false }
}

fn edge(outwards: Role, name: String, has: impl Fn(Cell, Size) -> bool + 'static) -> Part {
    Part { outwards: Some(outwards.name()), ..block(EDGE, name, has) }
}

fn corner(family: Family, name: String, has: impl Fn(Cell, Size) -> bool + 'static) -> Part {
    Part { is_one_cell: true, ..block(family, name, has) }
}

fn wherever(family: Family, condition: String, has: impl Fn(Cell, Size) -> bool + 'static) -> Part {
    Part {
        family,
        name: Name::Condition(condition),
        has: Box::new(has),
        is_one_cell: false,
        outwards: None,
        is_field: false,
    }
}

/// The parts of `grid`, which is flat.
pub fn parts(spec: &InputSpec, grid: &GridSpec) -> Vec<Part> {
    let first = spec.origin;
    let second = first + 1;
    let [bottom, right] = [grid.rows(), grid.cols()].map(|side| spec.show(&side.clone().plus(first - 1)));
    let is_last_row = |cell: Cell, size: Size| cell.row + 1 == size.rows;
    let is_last_col = |cell: Cell, size: Size| cell.col + 1 == size.cols;
    let mut parts = vec![
        block(BORDER, "border".to_owned(), move |cell, size| {
            cell.row == 0 || cell.col == 0 || is_last_row(cell, size) || is_last_col(cell, size)
        }),
        edge(Role::Up, format!("at({first}, {first}..{right})"), |cell, _| cell.row == 0),
        edge(Role::Down, format!("at({bottom}, {first}..{right})"), is_last_row),
        edge(Role::Left, format!("at({first}..{bottom}, {first})"), |cell, _| cell.col == 0),
        edge(Role::Right, format!("at({first}..{bottom}, {right})"), is_last_col),
        corner(END_OF_A_WALK, format!("at({first}, {first})"), |cell, _| cell == Cell::new(0, 0)),
        corner(END_OF_A_WALK, format!("at({bottom}, {right})"), move |cell, size| {
            is_last_row(cell, size) && is_last_col(cell, size)
        }),
        corner(CORNER, format!("at({first}, {right})"), move |cell, size| cell.row == 0 && is_last_col(cell, size)),
        corner(CORNER, format!("at({bottom}, {first})"), move |cell, size| is_last_row(cell, size) && cell.col == 0),
        corner(CORNER, format!("at({second}, {second})"), |cell, _| cell == Cell::new(1, 1)),
        wherever(ALL_BUT_AN_EDGE, format!("i > {first}"), |cell, _| cell.row > 0),
        wherever(ALL_BUT_AN_EDGE, format!("i < {bottom}"), move |cell, size| !is_last_row(cell, size)),
        wherever(ALL_BUT_AN_EDGE, format!("j > {first}"), |cell, _| cell.col > 0),
        wherever(ALL_BUT_AN_EDGE, format!("j < {right}"), move |cell, size| !is_last_col(cell, size)),
    ];
    if grid.rows() == grid.cols() {
        parts.push(wherever(DIAGONAL, "i = j".to_owned(), |cell, _| cell.row == cell.col));
        parts.push(wherever(ALL_BUT_AN_EDGE, "i != j".to_owned(), |cell, _| cell.row != cell.col));
    }
    let has_fields = grid.cols().constant().is_some_and(|cols| cols <= MOST_FIELDS) && grid.rows() != grid.cols();
    let of_columns = if has_fields { FIELD } else { STRIPES };
    let first = first as usize;
    for remainder in 0..2 {
        let has = move |index: usize| index % 2 == remainder;
        parts.push(wherever(STRIPES, format!("i % 2 = {remainder}"), move |cell, _| has(cell.row + first)));
        let columns = wherever(of_columns, format!("j % 2 = {remainder}"), move |cell, _| has(cell.col + first));
        parts.push(Part { is_field: has_fields, ..columns });
        parts.push(wherever(STRIPES, format!("(i + j) % 2 = {remainder}"), move |cell, _| has(cell.row + cell.col)));
    }
    parts
}
