//! The forms that the next line of a layout may take, and their prices.

use super::sheet::{CaseMatch, Row, integer};
use crate::core::model::input::{Alphabet, Cases, Expr, GridSpec, InputSpec, Line, List, Op, Spacing, Use, Var};

/// How unusual something is. A line of integers costs 10.
pub type Price = u32;

pub const CHEAPEST: Price = 10;

const INTEGERS: Price = CHEAPEST;
const GRID: Price = CHEAPEST;
const ONE_LINE_LIST: Price = 16;
const LIST: Price = 20;
const WORD: Price = 25;

/// The highest price of a grid whose sides are given as most statements give them.
pub const USUAL_GRID: Price = GRID + 6;

/// The surcharges for a size that no integer gives, and for one that is worked out from an integer.
const CONSTANT: Price = 25;
const DERIVED: Price = 20;

/// The surcharge for an integer that already gives a size of another sort.
const REUSED: Price = 22;

/// The surcharge for sides that do not stand next to each other, or for a length that stands in an unusual place.
const APART: Price = 14;

/// The surcharge for a word in the place of a number, or a number in the place of a word. A row pays for two at most.
const ODD_TOKEN: Price = 15;
const MOST_ODD_TOKENS: usize = 2;

/// The surcharges for sides other than the usual `H W`. They are small, so those layouts stay rivals.
const SQUARE: Price = 2;
const COLUMNS_FIRST: Price = 3;
const LATE_SIDES: Price = 4;
const SQUARE_WITH_TWIN: Price = 6;
const LAYERED: Price = 8;

/// A row with a single token fits either spacing. This surcharge breaks the tie in favour of packed cells.
const LONE_SPACED_CELL: Price = 1;

/// A list's length costs one more for each integer that stands after it, up to this many.
const MOST_LATER_INTEGERS: usize = 2;

/// The most columns that are tried for a list that is empty in the case at hand.
const MOST_UNSEEN_COLUMNS: usize = 4;

/// The longest cell of a spaced grid that is not a number.
const LONGEST_SYMBOL: usize = 2;

/// A longer number that is alone on its line looks like a row of cells.
const LONGEST_NUMBER: usize = 4;

/// A longer line is taken for a list or a row of a grid, and not for separate integers.
const MOST_ON_A_LINE: usize = 8;

/// A list may have this many lines for each thing that an integer counts.
const LINES_FOR_A_THING: [i64; 2] = [2, 4];

pub enum Form {
    Integers(usize),
    Word,
    Lines { columns: usize, length: Expr },
    OneLine(Expr),
    Grid(Vec<Expr>, Spacing),
}

impl Form {
    /// `layout` with this as one more line. Its names are left empty.
    pub fn after(self, layout: &InputSpec) -> InputSpec {
        let mut layout = layout.clone();
        let item = Use::Item(layout.lists.len());
        let mut declare = |count, usage| (0..count).map(|_| layout.declare("", usage)).collect::<Vec<_>>();
        let line = match self {
            Self::Integers(count) => Line::Integers(declare(count, Use::Scalar)),
            Self::Word => Line::Word(declare(1, Use::Word)[0]),
            Self::Lines { columns, length } => {
                let vars = declare(columns, item);
                layout.lists.push(List::of_lines(vars, length));
                Line::List(layout.lists.len() - 1)
            }
            Self::OneLine(length) => {
                let vars = declare(1, item);
                layout.lists.push(List::of_one_line(vars[0], length));
                Line::List(layout.lists.len() - 1)
            }
            Self::Grid(sides, spacing) => {
                let name = String::new();
                let alphabet = Alphabet::default();
                layout.grids.push(GridSpec { name, sides, spacing, blank_after_layer: false, alphabet });
                Line::Grid(layout.grids.len() - 1)
            }
        };
        layout.lines.push(line);
        layout
    }
}

/// The forms that may explain the next row of `matched`, the cheapest first.
pub fn next(layout: &InputSpec, matched: &CaseMatch) -> Vec<(Price, Form)> {
    let Some(row) = matched.row() else { return Vec::new() };
    let scalars = layout.vars().filter(|&var| layout.usage(var) == Use::Scalar).collect();
    let next_row = NextRow { layout, matched, row, scalars };
    let mut forms = next_row.values();
    forms.extend(next_row.grids(Spacing::Packed));
    forms.extend(next_row.grids(Spacing::Spaced));
    if row.tokens.len() == 1 && !next_row.is_one_row_too_many() {
        let is_number = row.tokens[0].len() <= LONGEST_NUMBER && integer(row.tokens[0]).is_some();
        forms.push((WORD + if is_number { ODD_TOKEN } else { 0 }, Form::Word));
    }
    forms.sort_by_key(|&(price, _)| price);
    forms
}

/// The first row that a layout does not yet explain, with all that decides which forms it may have.
struct NextRow<'a> {
    layout: &'a InputSpec,
    matched: &'a CaseMatch<'a>,
    row: &'a Row<'a>,
    /// The layout's integers so far, apart from those in lists.
    scalars: Vec<Var>,
}

impl NextRow<'_> {
    /// The grids of this spacing that may start at the row.
    fn grids(&self, spacing: Spacing) -> Vec<(Price, Form)> {
        let tokens = &self.row.tokens;
        let Some(width) = self.row.width(spacing) else { return Vec::new() };
        let mut base_price = GRID;
        if spacing == Spacing::Spaced {
            if !tokens.iter().all(|token| token.len() <= LONGEST_SYMBOL || integer(token).is_some()) {
                return Vec::new();
            }
            if tokens.len() == 1 {
                base_price += LONE_SPACED_CELL;
            }
        }
        let mut forms = Vec::new();
        for (price, sides) in self.sides(spacing) {
            if self.matched.value(&sides[sides.len() - 1]) == width as i128 {
                forms.push((base_price + price, Form::Grid(sides, spacing)));
            }
        }
        forms
    }

    /// Whether the row looks like a surplus row of some grid. It does if a row beside it is as wide, and the other rows
    /// of that width have all its symbols.
    fn is_one_row_too_many(&self) -> bool {
        let rows = &self.matched.sheet.rows;
        let here = self.matched.next;
        let width = self.row.width(Spacing::Packed);
        let is_alike = |row: &Row| row.number != self.row.number && row.width(Spacing::Packed) == width;
        let has_like_neighbour =
            [here.wrapping_sub(1), here + 1].iter().filter_map(|&index| rows.get(index)).any(is_alike);
        let is_known = |symbol: char| rows.iter().any(|row| is_alike(row) && row.tokens[0].contains(symbol));
        has_like_neighbour && self.row.tokens[0].chars().all(is_known)
    }

    /// The lines of integers and the lists that may start at the row.
    fn values(&self) -> Vec<(Price, Form)> {
        let tokens = &self.row.tokens;
        let mut forms = Vec::new();
        let is_odd = |token: &&&str| integer(token).is_none() || (tokens.len() == 1 && token.len() > LONGEST_NUMBER);
        let oddness = ODD_TOKEN * tokens.iter().filter(is_odd).count().min(MOST_ODD_TOKENS) as Price;
        let is_short = self.row.has_values && tokens.len() <= MOST_ON_A_LINE;
        // A row that is as long as the next one is more likely the first row of a grid.
        let is_like_next =
            self.matched.sheet.rows.get(self.matched.next + 1).is_some_and(|row| row.tokens.len() == tokens.len());
        if is_short && tokens.iter().any(|token| integer(token).is_some()) {
            let is_in_grid =
                is_like_next && tokens.len() > 2 && self.layout.grids.is_empty() && !self.scalars.is_empty();
            forms.push((INTEGERS + oddness + if is_in_grid { APART } else { 0 }, Form::Integers(tokens.len())));
        }
        for (price, length) in self.lengths() {
            let value = self.matched.value(&length);
            if self.row.has_values && value == tokens.len() as i128 {
                let price = price + if is_like_next { REUSED } else { 0 };
                forms.push((ONE_LINE_LIST + price + oddness, Form::OneLine(length.clone())));
            }
            if value == 0 && price < APART {
                // The list is empty here, so only another sample or case can show how many columns it has.
                forms.extend(
                    (1..=MOST_UNSEEN_COLUMNS)
                        .map(|columns| (LIST + price, Form::Lines { columns, length: length.clone() })),
                );
            } else if value > 0 && is_short {
                forms.push((LIST + price + oddness, Form::Lines { columns: tokens.len(), length }));
            }
        }
        if self.row.has_values && !is_short && !self.layout.grids.is_empty() {
            forms.push((ONE_LINE_LIST + CONSTANT, Form::OneLine(tokens.len().into())));
        }
        forms
    }

    /// The lengths that a list may have here, with their surcharges.
    fn lengths(&self) -> Vec<(Price, Expr)> {
        let mut lengths = Vec::new();
        for (later, &var) in self.scalars.iter().rev().enumerate() {
            let reused = if self.layout.is_size(var) { REUSED } else { 0 };
            // A length tends to come last, and on the first line unless it has a line to itself.
            let shares_line =
                |line: &Line| matches!(line, Line::Integers(vars) if vars.len() > 1 && vars.contains(&var));
            let stray = if self.layout.lines[1..].iter().any(shares_line) { APART } else { 0 };
            lengths.push((reused + stray + later.min(MOST_LATER_INTEGERS) as Price, var.into()));
            if self.layout.grids.is_empty() {
                lengths.push((DERIVED, Expr::from(var).with(Op::Multiply, var.into())));
            }
            // Each thing may have a line for each of its directions, or for each of its two ends.
            if self.layout.grids.is_empty() || !self.layout.is_side(var) {
                let times = |factor| (DERIVED + APART, Expr::Number(factor).with(Op::Multiply, var.into()));
                lengths.extend(LINES_FOR_A_THING.map(times));
            }
        }
        lengths
    }

    /// The sides that a grid may have here.
    fn sides(&self, spacing: Spacing) -> Vec<(Price, Vec<Expr>)> {
        let Some(board) = self.layout.grids.first() else {
            return [self.named_sides(), self.layered_sides(), self.constant_sides(spacing)].concat();
        };
        // A later grid usually has the sides of the first. One that describes the gaps between cells is off by one.
        let shifted = |rows, cols| vec![board.rows().clone().plus(rows), board.cols().clone().plus(cols)];
        let mut sides = vec![(if spacing == board.spacing { 0 } else { APART }, board.sides.clone())];
        if spacing == board.spacing {
            sides.extend([(0, -1), (-1, 0), (0, 1), (1, 0)].map(|(rows, cols)| (DERIVED, shifted(rows, cols))));
        }
        let is_new =
            |(_, sides): &(Price, Vec<Expr>)| sides.iter().flat_map(Expr::vars).all(|var| !self.layout.is_size(var));
        sides.extend(self.named_sides().into_iter().filter(is_new).map(|(price, sides)| (price + DERIVED, sides)));
        sides
    }

    /// The rows and columns that two integers may give, either as they are or as `2n + 1`, `2n - 1` or `2^n`.
    fn named_sides(&self) -> Vec<(Price, Vec<Expr>)> {
        let twice = |side: Expr| Expr::Number(2).with(Op::Multiply, side);
        let derivations: [&dyn Fn(Expr) -> Expr; 3] =
            [&|side| twice(side).plus(1), &|side| twice(side).plus(-1), &|side| Expr::Number(2).with(Op::Power, side)];
        let mut sides = Vec::new();
        let early = &self.scalars[..self.scalars.len().min(MOST_ON_A_LINE)];
        for (&rows, &cols) in early.iter().flat_map(|rows| early.iter().map(move |cols| (rows, cols))) {
            let order = match cols.0 as isize - rows.0 as isize {
                0 if self.has_twin(rows) => SQUARE_WITH_TWIN,
                0 => SQUARE,
                _ if self.are_apart(rows, cols) => 2 * APART,
                1 => 0,
                -1 => COLUMNS_FIRST,
                _ => 2 * APART,
            };
            let price = order + self.lateness(rows.min(cols)) + self.reuse(&[rows, cols]);
            sides.push((price, vec![rows.into(), cols.into()]));
            sides.extend(derivations.map(|derive| (price + DERIVED, vec![derive(rows.into()), derive(cols.into())])));
        }
        sides
    }

    fn layered_sides(&self) -> Vec<(Price, Vec<Expr>)> {
        // Where the layers, the rows and the columns stand among three integers. Each order costs one more than the
        // one before it.
        const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [2, 1, 0], [2, 0, 1], [0, 2, 1], [1, 2, 0], [1, 0, 2]];
        let mut sides = Vec::new();
        for three in self.scalars.windows(3) {
            let price = LAYERED + self.lateness(three[0]) + self.reuse(three);
            sides.extend((price..).zip(ORDERS.map(|order| order.map(|place| three[place].into()).to_vec())));
        }
        if let [only] = self.scalars[..] {
            sides.push((DERIVED, vec![only.into(); 3]));
        }
        sides
    }

    /// The sides of a grid whose height or width is a constant. A constant is not offered where an integer is about as
    /// large, because a sample that merely lacks a row would fit it.
    fn constant_sides(&self, spacing: Spacing) -> Vec<(Price, Vec<Expr>)> {
        let rows = &self.matched.sheet.rows;
        let width = self.row.width(spacing).unwrap_or(0);
        let goes_on = |row: &&Row| row.width(spacing) == Some(width) && !row.follows_blank;
        let height = 1 + rows[self.matched.next + 1..].iter().take_while(goes_on).count();
        let mut sides = Vec::new();
        if let [only] = self.scalars[..] {
            let value = self.matched.value(&only.into());
            if (2..=3).contains(&height) && (value > height as i128 + 1 || self.layout.cases != Cases::One) {
                sides.push((CONSTANT, vec![height.into(), only.into()]));
            }
            if spacing == Spacing::Packed && value.abs_diff(width as i128) > 1 {
                sides.push((CONSTANT, vec![only.into(), width.into()]));
            }
        }
        let is_a_side =
            |&var: &Var| [height, width].map(|side| side as i128).contains(&self.matched.value(&var.into()));
        if width > 1 && !self.scalars.iter().any(is_a_side) {
            let mut heights = vec![height];
            // The rows may be the grids of several cases, one directly after another.
            if let Ok((_, Some(cases))) = self.matched.sheet.body(&self.layout.cases)
                && height % cases == 0
            {
                heights.push(height / cases);
            }
            if self.layout.cases != Cases::One {
                heights.push(width);
            }
            let price = if height == rows.len() { CONSTANT } else { 2 * CONSTANT };
            heights.sort_unstable();
            heights.dedup();
            sides.extend(
                heights.into_iter().filter(|&rows| rows > 1).map(|rows| (price, vec![rows.into(), width.into()])),
            );
        }
        sides
    }

    /// Whether `rows` and `cols` are on different lines, and at least one of them shares its line.
    fn are_apart(&self, rows: Var, cols: Var) -> bool {
        let has_just_one = |line: &Line| match line {
            Line::Integers(vars) => vars.len() > 1 && vars.contains(&rows) != vars.contains(&cols),
            _ => false,
        };
        self.layout.lines.iter().any(has_just_one)
    }

    /// Whether another integer has the value of `var`. If `var` gave both sides, that would be a coincidence.
    fn has_twin(&self, var: Var) -> bool {
        self.scalars
            .iter()
            .any(|&other| other != var && self.matched.case.get(other, 0) == self.matched.case.get(var, 0))
    }

    /// Sides tend to come first on their line.
    fn lateness(&self, var: Var) -> Price {
        let starts_line = |line: &Line| matches!(line, Line::Integers(vars) if vars[0] == var);
        if self.layout.lines.iter().any(starts_line) { 0 } else { LATE_SIDES }
    }

    fn reuse(&self, vars: &[Var]) -> Price {
        if vars.iter().any(|&var| self.layout.is_size(var)) { REUSED } else { 0 }
    }
}
