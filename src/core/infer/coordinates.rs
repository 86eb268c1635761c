//! Finding the integers that are coordinates, with their order and their origin. Where the input has no grid, this also
//! finds the integers that are the sides of the board.

use super::comparison::Comparison;
use super::evidence::{Evidence, SampleCase};
use super::forms::Price;
use crate::core::model::grid::Cell;
use crate::core::model::input::{Expr, InputSpec, Use, Var};

/// The longest side of a board that is not printed.
const LONGEST_SIDE: i64 = 2000;

/// The price of counting from 0, which fewer statements do than count from 1.
const FROM_ZERO: i32 = 8;

/// What a reading gains by taking the first integers for the sides of a board that is not printed. Where two integers
/// could be sides, a square that uses only the first is the least likely.
const TWO_SIDES: i32 = 10;
const ONLY_SIDE: i32 = 5;
const FIRST_OF_TWO_SIDES: i32 = 4;

/// A rectangle counts as this many pairs, so that it beats reading its two corners as separate cells.
const PAIRS_PER_RECTANGLE: i32 = 3;

/// How a statement puts coordinates on a line.
#[derive(Clone, Copy)]
struct Convention {
    is_column_first: bool,
    /// Whether a line with an odd number of integers starts with the one that is no coordinate, as in `t r c`.
    has_odd_first: bool,
    price: i32,
}

const CONVENTIONS: [Convention; 3] = [
    Convention { is_column_first: false, has_odd_first: false, price: 0 },
    Convention { is_column_first: true, has_odd_first: false, price: 4 },
    Convention { is_column_first: false, has_odd_first: true, price: 5 },
];

/// What a reading gains from a pair that is always on the board. It gains more if the pair is in a list, and if it
/// always points at the same symbol.
const ON_BOARD: i32 = 7;
const IN_A_LIST: i32 = 8;
const ON_ONE_SYMBOL: i32 = 9;

/// The most that a reading may cost above the cheapest.
const MARGIN: i32 = 12;

/// The longest chain of names, as in `r1 <= r2 <= H`, that is followed from a coordinate to its side.
const MOST_LINKS: usize = 2;

/// Two integers that together name a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub row: Var,
    pub col: Var,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Coordinates {
    /// The rows and the columns, where no grid is printed.
    pub board: Option<[Var; 2]>,
    pub origin: i64,
    pub pairs: Vec<Pair>,
    /// Two opposite corners of a rectangle. They count the lines between cells, so the far one is exclusive.
    pub rectangle: Option<[Pair; 2]>,
}

impl Coordinates {
    pub const NONE: Self = Self { board: None, origin: 1, pairs: Vec::new(), rectangle: None };

    pub fn all_pairs(&self) -> impl Iterator<Item = Pair> + Clone {
        self.pairs.iter().copied().chain(self.rectangle.into_iter().flatten())
    }

    pub fn has(&self, var: Var) -> bool {
        self.all_pairs().any(|pair| pair.row == var || pair.col == var)
    }

    /// Whether it agrees with the names that the user gave. Names such as `r` and `r1` must be rows, `sc sr` has the
    /// column first, and a side called `N` has no partner but `M`.
    pub fn is_as_named(&self, layout: &InputSpec) -> bool {
        let is_row = |var: &Var| layout.name(*var).trim_end_matches(|c: char| c.is_ascii_digit()) == "r";
        let is_swapped = |pair: Pair| {
            layout.name(pair.row).contains('c') && layout.name(pair.row).replacen('c', "r", 1) == layout.name(pair.col)
        };
        let is_misnamed = |[rows, cols]: [Var; 2]| rows != cols && layout.name(rows) == "N" && layout.name(cols) != "M";
        let has_rows = layout.vars().filter(is_row).all(|var| self.all_pairs().any(|pair| pair.row == var));
        has_rows && !self.all_pairs().any(is_swapped) && !self.board.is_some_and(is_misnamed)
    }

    /// Drops each pair that the `stated` bounds let lie off the board. `layout` has the names of those bounds.
    pub fn keep_stated(&mut self, evidence: &Evidence, layout: &InputSpec, stated: &[Comparison]) {
        let Some(sides) = self.sides(evidence) else { return };
        let [rows, cols] = sides.map(|side| layout.show(&side));
        let is_within = |var: Var, side: &str| stays_within(layout.name(var), side, stated, MOST_LINKS);
        self.pairs.retain(|pair| is_within(pair.row, &rows) && is_within(pair.col, &cols));
    }

    /// The rows and the columns of the board, if there is one.
    pub fn sides(&self, evidence: &Evidence) -> Option<[Expr; 2]> {
        let printed = evidence.layout.grids.first().map(|grid| [grid.rows().clone(), grid.cols().clone()]);
        printed.or(self.board.map(|sides| sides.map(Expr::from)))
    }

    /// The one symbol that stands wherever `pair` points, if there is just one.
    pub fn symbol_under<'a>(&self, evidence: &Evidence<'a>, pair: Pair) -> Option<&'a str> {
        let mut symbols = Vec::new();
        for seen in &evidence.cases {
            let table = seen.grids.first()?;
            let index = |value: i64| (value - self.origin) as usize;
            symbols.extend(values(seen, pair).map(|[row, col]| table.get(Cell { row: index(row), col: index(col) })));
        }
        symbols.dedup();
        if let [symbol] = symbols[..] { Some(symbol) } else { None }
    }
}

/// Whether the `stated` bounds on `name` are those of a coordinate along `side`, or it has none. A bound may lead to
/// the side through as many as `links` others.
fn stays_within(name: &str, side: &str, stated: &[Comparison], links: usize) -> bool {
    let ceilings = |name: &str| -> Vec<String> {
        let bounds = stated.iter().map(Comparison::rising).filter(|bound| bound.is_rising() && bound.left == name);
        bounds.map(|bound| bound.right).collect()
    };
    let leads_to_side = |ceiling: &String| {
        let is_another_name = links > 0 && !ceilings(ceiling).is_empty();
        ceiling.split('-').next().map(str::trim) == Some(side)
            || ceilings(side).contains(ceiling)
            || (is_another_name && stays_within(ceiling, side, stated, links - 1))
    };
    let own = ceilings(name);
    own.is_empty() || own.iter().any(leads_to_side)
}

fn values(seen: &SampleCase, pair: Pair) -> impl Iterator<Item = [i64; 2]> {
    seen.case.values[pair.row.0].iter().zip(&seen.case.values[pair.col.0]).map(|(&row, &col)| [row, col])
}

/// The readings that explain the most integers, each with its price above the likeliest.
///
/// Counting from 0 has no price where the problem is known to do so.
pub fn readings(evidence: &Evidence, counts_from_zero: bool) -> Vec<(Price, Coordinates)> {
    let price_of_origin = |origin: i64| if origin == 0 && !counts_from_zero { FROM_ZERO } else { 0 };
    let mut readings = Vec::new();
    for (price, board) in boards(evidence) {
        let bare = Coordinates { board, ..Coordinates::NONE };
        readings.push((price, bare.clone()));
        for (origin, convention) in
            [1, 0].into_iter().flat_map(|origin| CONVENTIONS.map(|convention| (origin, convention)))
        {
            let mut reading = Coordinates { origin, ..bare.clone() };
            let gain = find_pairs(evidence, &mut reading, convention);
            if gain > 0 && readings.iter().all(|(_, known)| *known != reading) {
                readings.push((price + price_of_origin(origin) + convention.price - gain, reading));
            }
        }
    }
    readings.sort_by_key(|&(price, _)| price);
    let cheapest = readings[0].0;
    let pairs = readings[0].1.all_pairs().count();
    let board = readings[0].1.board;
    let is_rival = |(price, reading): &(i32, Coordinates)| {
        *price <= cheapest + MARGIN && reading.all_pairs().count() == pairs && (pairs > 0 || reading.board == board)
    };
    readings.into_iter().filter(is_rival).map(|(price, reading)| (price.abs_diff(cheapest), reading)).collect()
}

/// The boards that the first line may give, with their prices.
fn boards(evidence: &Evidence) -> Vec<(i32, Option<[Var; 2]>)> {
    let layout = &evidence.layout;
    let mut boards = vec![(0, None)];
    if !layout.grids.is_empty() {
        return boards;
    }
    let may_be_side = |var: Var| {
        let (low, high) = evidence.range(&[var]);
        let is_free = layout.usage(var) == Use::Scalar && !layout.is_size(var);
        is_free && evidence.is_integer(var) && low >= 1 && high <= LONGEST_SIDE
    };
    match evidence.lines().next() {
        Some(&[rows, cols, ..]) if may_be_side(rows) && may_be_side(cols) => {
            boards.extend([(-TWO_SIDES, Some([rows, cols])), (-FIRST_OF_TWO_SIDES, Some([rows, rows]))]);
        }
        Some(&[side, ..]) if may_be_side(side) => boards.push((-ONLY_SIDE, Some([side, side]))),
        _ => {}
    }
    boards
}

/// Adds to `reading` each pair of neighbouring integers that always names a cell. Returns what the reading gains.
fn find_pairs(evidence: &Evidence, reading: &mut Coordinates, convention: Convention) -> i32 {
    let layout = &evidence.layout;
    if layout.grids.first().is_some_and(|grid| grid.layers().is_some()) {
        return 0;
    }
    let Some(sides) = reading.sides(evidence) else { return 0 };
    let is_free = |var: &Var| {
        evidence.is_integer(*var) && !layout.is_size(*var) && !reading.board.is_some_and(|sides| sides.contains(var))
    };
    let lines: Vec<Vec<Var>> = evidence
        .lines()
        .flat_map(|vars| vars.split(|var| !is_free(var)).map(<[Var]>::to_vec).collect::<Vec<_>>())
        .collect();
    let pair = |a, b| if convention.is_column_first { Pair { row: b, col: a } } else { Pair { row: a, col: b } };
    let is_within = |pair: Pair, origin: i64| {
        let holds = |seen: &SampleCase, value: i64, side: &Expr| {
            (0..seen.case.value(side, 0)).contains(&(i128::from(value) - i128::from(origin)))
        };
        let in_case = |seen: &SampleCase| {
            values(seen, pair).all(|[row, col]| holds(seen, row, &sides[0]) && holds(seen, col, &sides[1]))
        };
        evidence.cases.iter().all(in_case)
    };
    let is_always_less =
        |near: Var, far: Var| evidence.numbers(near).zip(evidence.numbers(far)).all(|(near, far)| near < far);
    let mut gain = 0;
    for line in &lines {
        let is_list = line.first().is_some_and(|&var| layout.usage(var) != Use::Scalar);
        let gain_per_pair = if is_list { ON_BOARD + IN_A_LIST } else { ON_BOARD };
        let may_be_rectangle = is_list && reading.origin == 0 && reading.board.is_some() && reading.rectangle.is_none();
        if let &[a, b, c, d] = &line[..]
            && may_be_rectangle
            && (is_within(pair(a, b), 0) && is_within(pair(c, d), 1))
            && (is_always_less(a, c) && is_always_less(b, d))
        {
            reading.rectangle = Some([pair(a, b), pair(c, d)]);
            gain += PAIRS_PER_RECTANGLE * gain_per_pair;
            continue;
        }
        let skipped = if convention.has_odd_first { line.len() % 2 } else { 0 };
        let mut rest = &line[skipped..];
        while let &[a, b, ..] = rest {
            if !is_within(pair(a, b), reading.origin) {
                rest = &rest[1..];
                continue;
            }
            gain += gain_per_pair;
            if reading.symbol_under(evidence, pair(a, b)).is_some_and(|symbol| symbol != "#") {
                gain += ON_ONE_SYMBOL;
            }
            reading.pairs.push(pair(a, b));
            rest = &rest[2..];
        }
    }
    gain
}
