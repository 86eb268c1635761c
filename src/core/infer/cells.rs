//! The symbols of a grid, sorted into kinds with their likely roles.
//!
//! A role only steers the generator. No symbol is invented, except for the numbers between those that were seen.

use std::collections::BTreeMap;

use super::evidence::Evidence;
use super::sheet::integer;
use super::topics::CellRange;
use crate::core::model::input::{Expr, InputSpec, Spacing, Use};

/// The usual symbols of each role, the likeliest first.
const OPEN: [&str; 7] = [".", "_", "0", "O", "o", "L", "-"];
const WALL: [&str; 9] = ["#", "X", "x", "*", "W", "1", "@", "+", "T"];
const SOURCE: [&str; 11] = ["S", "s", "A", "J", "@", "o", "R", "P", "0", "2", "9"];
const TARGET: [&str; 11] = ["G", "g", "E", "e", "T", "t", "=", "O", "B", "D", "3"];

/// The roles of the four arrows, and the ways in which those are written.
const DIRECTIONS: [Role; 4] = [Role::Up, Role::Down, Role::Left, Role::Right];
const ARROWS: [[&str; 4]; 3] = [["U", "D", "L", "R"], ["^", "v", "<", ">"], ["N", "S", "W", "E"]];

/// A grid with more different numbers than this, or with a larger one, holds amounts and not codes.
const MOST_CODES: usize = 4;
const GREATEST_CODE: i64 = 9;

/// This many symbols of one sort make an alphabet. A letter of an alphabet may occur just once by chance.
const ALPHABET: usize = 5;

/// This many symbols of one sort make a class, such as the keys of a maze.
const CLASS: usize = 3;

/// A symbol that fills one cell in this many is common enough to be ground, even as a letter of an alphabet.
const CELLS_PER_COMMON_LETTER: usize = 8;

/// Among amounts, a 0 that fills one cell in this many is taken for empty ground.
const CELLS_PER_COMMON_ZERO: usize = 5;

/// A 1 is the open ground, and not the wall, if it is more than this many times as common as 0.
const ONES_PER_ZERO: usize = 2;

/// A rare `#` is no wall if another symbol for walls is more than this many times as common.
const WALLS_PER_RARE_HASH: usize = 3;

/// If there would be more kinds than this, the remaining symbols make one class.
const MOST_KINDS: usize = 12;

/// What a kind of cell or a point is taken for. It gives the name in the problem file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Open,
    Wall,
    Source,
    Target,
    Up,
    Down,
    Left,
    Right,
    /// A symbol that occurs once in every case, or twice in every case.
    Mark,
    /// Any other single symbol.
    Item,
    /// Many symbols of one sort.
    Sort(Sort),
    /// A range of amounts.
    Value,
    /// All the symbols that are left when there are too many kinds.
    Other,
    /// A point with no likelier role.
    Point,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Wall => "wall",
            Self::Source => "source",
            Self::Target => "target",
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::Mark => "mark",
            Self::Item => "item",
            Self::Sort(Sort::SmallLetter) => "small-letter",
            Self::Sort(Sort::Capital) => "capital",
            Self::Sort(Sort::Digit) => "digit",
            Self::Value => "value",
            Self::Other => "other",
            Self::Point => "point",
        }
    }
}

/// A family of symbols that statements use together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    SmallLetter,
    Capital,
    Digit,
}

#[derive(Clone)]
pub struct CellKind {
    /// The name of its role, with a number if an earlier kind has the same role.
    pub name: String,
    pub role: Role,
    /// Its symbols or ranges of symbols, as `[cells]` has them.
    pub values: Vec<String>,
}

/// What else is known of the cells.
#[derive(Default)]
pub struct Clues<'a> {
    /// A symbol that the walker is likely to stand on.
    pub underfoot: Option<&'a str>,
    /// The range of numbers that the statement gives.
    pub stated: CellRange,
    /// The symbols that the statement lists.
    pub listed: Vec<String>,
}

impl Clues<'_> {
    /// All the numbers of the stated range, if they are few enough to be codes.
    fn stated_codes(&self) -> Vec<String> {
        let Some(ceiling) = self.stated.ceiling.as_ref().and_then(Expr::constant) else { return Vec::new() };
        let codes = i128::from(self.stated.floor.unwrap_or(0))..=ceiling;
        let is_few = codes.clone().nth(MOST_CODES).is_none() && self.stated.floor.is_some();
        if is_few { codes.map(|code| code.to_string()).collect() } else { Vec::new() }
    }
}

/// Moves the symbols of one grid into kinds, a few at a time.
struct Sorter<'a> {
    evidence: &'a Evidence<'a>,
    layout: &'a InputSpec,
    grid: usize,
    /// The symbols that have no kind yet, each with its count in each case.
    left: BTreeMap<&'a str, Vec<usize>>,
    kinds: Vec<CellKind>,
}

/// The kinds of cell in the grid at index `grid`. The variables of `layout` must have their names already.
pub fn kinds(evidence: &Evidence, layout: &InputSpec, grid: usize, clues: &Clues) -> Vec<CellKind> {
    let mut sorter = Sorter { evidence, layout, grid, left: BTreeMap::new(), kinds: Vec::new() };
    for (index, seen) in evidence.cases.iter().enumerate() {
        for symbol in &seen.grids[grid].cells {
            sorter.left.entry(symbol).or_insert_with(|| vec![0; evidence.cases.len()])[index] += 1;
        }
    }
    let stated_codes = clues.stated_codes();
    for symbol in clues.listed.iter().chain(&stated_codes) {
        sorter.left.entry(symbol).or_insert_with(|| vec![0; evidence.cases.len()]);
    }
    let positive: Vec<&str> = sorter.left.keys().copied().filter(|&symbol| symbol != "0").collect();
    let is_numbered = positive.len() > 2 && sorter.upper_bound(&positive).is_some();
    let is_wide = clues.stated.ceiling.is_some() && stated_codes.is_empty();
    match sorter.left.keys().map(|symbol| integer(symbol)).collect::<Option<Vec<i64>>>() {
        Some(numbers) if !(are_codes(&numbers) || sorter.has_marked_codes()) || is_numbered || is_wide => {
            sorter.amounts(clues)
        }
        Some(_) => {
            sorter.ground_of_codes(clues);
            sorter.items();
        }
        None => {
            sorter.arrows();
            sorter.ground_of_letters();
            sorter.items();
        }
    }
    sorter.kinds
}

/// Whether `numbers` look like codes for kinds of cell, and not like amounts.
fn are_codes(numbers: &[i64]) -> bool {
    let is_few = numbers.len() <= MOST_CODES && numbers.iter().all(|number| (-1..=GREATEST_CODE).contains(number));
    is_few && (numbers.contains(&0) || numbers == [1])
}

fn sort_of(symbol: &str) -> Option<Sort> {
    match symbol.as_bytes() {
        [b'a'..=b'z'] => Some(Sort::SmallLetter),
        [b'A'..=b'Z'] => Some(Sort::Capital),
        [b'0'..=b'9'] => Some(Sort::Digit),
        _ => None,
    }
}

impl<'a> Sorter<'a> {
    fn total(&self, symbol: &str) -> usize {
        self.left.get(symbol).map_or(0, |counts| counts.iter().sum())
    }

    /// The number of cells, in all cases, whose symbols have no kind yet.
    fn cells_left(&self) -> usize {
        self.left.values().flatten().sum()
    }

    /// Whether `symbol` has no kind yet, and occurs exactly `count` times in every case.
    fn has_always(&self, symbol: &str, count: usize) -> bool {
        self.left.get(symbol).is_some_and(|counts| counts.iter().all(|&found| found == count))
    }

    /// Whether the symbols are 0, 1 and a few digits that stand once in every case.
    fn has_marked_codes(&self) -> bool {
        let (marks, ground): (Vec<&str>, Vec<&str>) = self.left.keys().partition(|symbol| self.has_always(symbol, 1));
        ground == ["0", "1"] && marks.len() < ALPHABET && marks.iter().all(|mark| mark.len() == 1)
    }

    fn is_rare(&self, symbol: &str) -> bool {
        self.has_always(symbol, 1) || self.has_always(symbol, 2)
    }

    fn has(&self, role: Role) -> bool {
        self.kinds.iter().any(|kind| kind.role == role)
    }

    fn of_sort(&self, sort: Sort) -> Vec<&'a str> {
        self.left.keys().copied().filter(|symbol| sort_of(symbol) == Some(sort)).collect()
    }

    /// Whether at least `count` of the symbols that are left have the sort of `symbol`.
    fn is_among(&self, symbol: &str, count: usize) -> bool {
        sort_of(symbol).is_some_and(|sort| self.of_sort(sort).len() >= count)
    }

    /// Makes a kind of `symbols`, which the file writes as `values`.
    fn take_as(&mut self, role: Role, symbols: &[&str], values: Vec<String>) {
        for symbol in symbols {
            self.left.remove(*symbol);
        }
        let mut name = role.name().to_owned();
        let earlier = self.kinds.iter().filter(|kind| kind.role == role).count();
        if earlier > 0 {
            name += &(earlier + 1).to_string();
        }
        self.kinds.push(CellKind { name, role, values });
    }

    /// Makes a kind of one `symbol`, if the grid has it and it has no kind yet.
    fn take(&mut self, role: Role, symbol: &str) {
        if self.left.contains_key(symbol) {
            self.take_as(role, &[symbol], vec![symbol.to_owned()]);
        }
    }

    /// Finds the open ground and the walls in a grid of 0, 1 and perhaps a few more numbers.
    fn ground_of_codes(&mut self, clues: &Clues) {
        if self.left.contains_key("-1") {
            self.take(Role::Open, "0");
            self.take(Role::Wall, "-1");
            return;
        }
        let open = match clues.underfoot {
            Some(symbol @ ("0" | "1")) => symbol,
            _ if self.total("1") > ONES_PER_ZERO * self.total("0") => "1",
            _ => "0",
        };
        self.take(Role::Open, open);
        self.take(Role::Wall, if open == "0" { "1" } else { "0" });
    }

    /// Finds arrows, if nearly all the symbols belong to one set of them. Two letters are too few to tell.
    fn arrows(&mut self) {
        let is_used = |symbols: &&[&str; 4]| {
            let found = symbols.iter().filter(|symbol| self.left.contains_key(**symbol)).count();
            (found >= 3 && self.left.len() <= found + 2)
                || (found == 2 && self.left.len() == 2 && !symbols[0].starts_with(char::is_alphabetic))
        };
        if let Some(symbols) = ARROWS.iter().find(is_used) {
            for (role, symbol) in DIRECTIONS.into_iter().zip(symbols) {
                self.take(role, symbol);
            }
        }
    }

    /// Whether `symbol` may be the open ground or the wall, and is not more likely a mark or a letter of an alphabet.
    fn may_be_ground(&self, symbol: &str) -> bool {
        let is_outnumbered = WALL.iter().any(|other| self.total(other) > WALLS_PER_RARE_HASH * self.total(symbol));
        let has_other_wall = WALL.iter().any(|&other| other != symbol && self.total(other) > self.total(symbol));
        let is_mark = match symbol {
            "." => false,
            "#" => self.is_rare(symbol) && is_outnumbered || self.has_always(symbol, 1) && has_other_wall,
            _ => self.has_always(symbol, 1) && self.left.len() > 2,
        };
        let is_common = CELLS_PER_COMMON_LETTER * self.total(symbol) >= self.cells_left();
        self.left.contains_key(symbol) && !is_mark && (is_common || !self.is_among(symbol, ALPHABET))
    }

    /// Finds the open ground and the walls in a grid whose symbols are not all numbers.
    fn ground_of_letters(&mut self) {
        let walls = WALL.into_iter().filter(|symbol| self.may_be_ground(symbol));
        // An `x` among other small letters is more likely a key, so a symbol outside any class is preferred.
        let outside_class = walls.clone().find(|symbol| !self.is_among(symbol, CLASS));
        let mut wall = outside_class.or(walls.max_by_key(|symbol| self.total(symbol)));
        let mut open = OPEN.into_iter().find(|symbol| self.may_be_ground(symbol));
        if open.is_none() && self.left.len() > 2 {
            // With no usual symbol for open ground, a supposed wall that fills most of the board is that ground.
            open = wall.take_if(|symbol| *symbol != "#" && 2 * self.total(symbol) > self.cells_left());
        }
        if self.left.len() <= 2 {
            let other = |known: Option<&str>| self.left.keys().copied().find(|&symbol| Some(symbol) != known);
            open = open.or(other(wall));
            wall = wall.or(other(open));
        }
        if let Some(symbol) = open {
            self.take(Role::Open, symbol);
        }
        if let Some(symbol) = wall {
            self.take(Role::Wall, symbol);
        }
    }

    /// Whether `symbol` occurs once in every case, and that is not explained by an alphabet or a numbering.
    fn may_be_source_or_target(&self, symbol: &str) -> bool {
        let stands_out = self.has(Role::Open) && ["S", "G", "E"].contains(&symbol);
        let is_numbered = sort_of(symbol) == Some(Sort::Digit)
            && self.left.contains_key("1")
            && self.has(Role::Wall)
            && self.upper_bound(&self.of_sort(Sort::Digit)).is_some();
        self.has_always(symbol, 1) && (stands_out || !self.is_among(symbol, ALPHABET)) && !is_numbered
    }

    /// Gives a kind to every symbol that is left. The source and the target come first, then each sort that has enough
    /// symbols to be a class, and then the rest one by one.
    fn items(&mut self) {
        for (role, usual) in [(Role::Source, SOURCE), (Role::Target, TARGET)] {
            if let Some(symbol) = usual.into_iter().find(|symbol| self.may_be_source_or_target(symbol)) {
                self.take(role, symbol);
            }
        }
        for sort in [Sort::SmallLetter, Sort::Capital, Sort::Digit] {
            let symbols = self.of_sort(sort);
            let are_marks = symbols.len() < ALPHABET && symbols.iter().all(|symbol| self.has_always(symbol, 1));
            if let Some(bound) = self.upper_bound(&symbols) {
                self.take_as(Role::Sort(sort), &symbols, vec![format!("1..{bound}")]);
            } else if symbols.len() >= CLASS && !are_marks {
                self.take_as(Role::Sort(sort), &symbols, runs(&symbols));
            }
        }
        let rest: Vec<&str> = self.left.keys().copied().collect();
        if self.kinds.len() + rest.len() > MOST_KINDS {
            self.take_as(Role::Other, &rest, runs(&rest));
            return;
        }
        for symbol in rest {
            let role = if self.is_rare(symbol) { Role::Mark } else { Role::Item };
            self.take(role, symbol);
        }
    }

    /// Sorts a grid of heights, costs or the like. Three numbers may have kinds of their own: a single digit well above
    /// the rest is the source, -1 is a wall, and a common 0 is empty ground.
    fn amounts(&mut self, clues: &Clues) {
        let cells = self.cells_left();
        let mut symbols: Vec<&str> = self.left.keys().copied().collect();
        symbols.sort_by_key(|symbol| integer(symbol));
        let value = |symbol: &str| integer(symbol).unwrap_or(0);
        let CellRange { mut floor, ceiling } = clues.stated.clone();
        if let [.., next, last] = symbols[..]
            && ceiling.is_none()
            && self.has_always(last, 1)
            && (value(next) + 2..=GREATEST_CODE).contains(&value(last))
            && self.evidence.cases.len() > 1
        {
            self.take(Role::Source, last);
        }
        if symbols[0] == "-1" && symbols.len() > 1 && floor.is_none_or(|floor| floor == -1) {
            self.take(Role::Wall, "-1");
            floor = floor.map(|floor| floor.max(0));
        }
        let is_zero_common = CELLS_PER_COMMON_ZERO * self.total("0") >= cells;
        let is_zero_least = symbols.iter().all(|symbol| value(symbol) >= -1) && floor.is_none_or(|floor| floor == 0);
        if (is_zero_common || clues.underfoot == Some("0")) && is_zero_least {
            self.take(Role::Open, "0");
            floor = Some(1);
        }
        symbols.retain(|symbol| self.left.contains_key(symbol));
        let low = floor.into_iter().chain(symbols.first().map(|least| value(least))).min();
        let stated_high = ceiling.map(|ceiling| self.layout.show(&ceiling));
        let high = stated_high.or(self.upper_bound(&symbols)).or(symbols.last().map(|&greatest| greatest.to_owned()));
        let (Some(low), Some(high)) = (low, high) else { return };
        self.take_as(Role::Value, &symbols, vec![format!("{low}..{high}")]);
    }

    /// The expression that bounds `symbols`, if they are numbers from 1 whose greatest in every case equals one of the
    /// input's integers, or the board's area.
    fn upper_bound(&self, symbols: &[&str]) -> Option<String> {
        let layout = self.layout;
        let numbers: Vec<i64> = symbols.iter().map(|symbol| integer(symbol)).collect::<Option<_>>()?;
        if self.grid > 0 || numbers.len() < 2 || numbers.iter().min() != Some(&1) {
            return None;
        }
        let greatest = |case: usize| {
            let present = symbols.iter().zip(&numbers).filter(|(symbol, _)| self.left[**symbol][case] > 0);
            present.map(|(_, &number)| i128::from(number)).max()
        };
        let is_bound = |upper_bound: &Expr| {
            (0..).zip(&self.evidence.cases).all(|(case, seen)| greatest(case) == Some(seen.case.value(upper_bound, 0)))
        };
        let integers = layout.vars().filter(|&var| layout.usage(var) == Use::Scalar && !layout.is_side(var));
        // The area of a board soon needs more than the one digit of a packed cell.
        let area = (layout.board().spacing == Spacing::Spaced).then(|| layout.board().volume());
        let upper_bound = integers.map(Expr::from).chain(area).find(is_bound)?;
        Some(layout.show(&upper_bound))
    }
}

/// `symbols`, which are in order, with each run of three or more letters or digits as a range.
fn runs(symbols: &[&str]) -> Vec<String> {
    let follows =
        |a: &&str, b: &&str| sort_of(a).is_some() && sort_of(a) == sort_of(b) && a.as_bytes()[0] + 1 == b.as_bytes()[0];
    let spell = |run: &[&str]| match run {
        [first, _, .., last] => vec![format!("{first}-{last}")],
        _ => run.iter().map(|&symbol| symbol.to_owned()).collect(),
    };
    symbols.chunk_by(follows).flat_map(spell).collect()
}
