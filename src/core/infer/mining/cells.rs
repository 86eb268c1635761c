//! The notation's predicates over the kinds of cell in each grid: their counts, their places and their figures.

use std::collections::BTreeSet;

use super::parts::{Name, Part, parts};
use super::property::{DIFFERENCE, Family, Properties, Property};
use crate::core::infer::sampled::{Sampled, about_grid};
use crate::core::model::grid::Kind;
use crate::core::model::input::{Cells, Class, GridSpec, InputSpec, Kinds, Point, Role, Symbol, Use};

const COUNT_WORDS: &str = "(?i)exactly|only one|single|once|하나|한 |항상|ちょうど";

const JUST_ONE: Family = Family::hinted_by(2.0, COUNT_WORDS);
const JUST_TWO: Family = Family::hinted_by(0.3, COUNT_WORDS);
const FIXED_COUNT: Family = Family::new(0.01);
const COUNTED_BY_A_NAME: Family = Family::new(0.3);
const BOUNDED_BY_A_NAME: Family = Family::new(0.1);
const PRESENT: Family = Family::hinted_by(0.2, "(?i)at least|not empty|이상|적어도|존재|以上");
const SEVERAL: Family = Family::new(0.08);
const MUCH_GROUND: Family = Family::new(0.04);
const FEW: Family = Family::hinted_by(0.1, "(?i)at most|exceed|이하|넘지|최대|以下");
const EACH_SYMBOL: Family = Family::said_with(0.1, DIFFERENCE);
const AT_MOST_ONCE: Family = Family::said_with(0.02, DIFFERENCE);
const SYMMETRIC: Family = Family::said_with(0.1, "(?i)symmetric|undirected|mutual|대칭|양방향|무방향|친구|対称");
const UNDER_A_POINT: Family = Family::new(0.3);
const SHAPED: Family = Family::said_with(0.01, "(?i)rectang|quadruple|직사각형|長方形");
const CONNECTED: Family = Family::said_with(0.025, "(?i)connected|one piece|연결|덩어리|連結");
const REACHABLE: Family = Family::said_with(0.3, "(?i)reach|path|\\bway|possible|도달|도착|경로|갈 수|이동할 수|到達");
const NO_ARROW_OUT: Family = Family::new(0.1);
const IN_PIECES: Family = Family::new(0.04);
const ENCLOSED: Family = Family::new(0.02);
const JOINED: Family = Family { odds: 0.08, ..REACHABLE };
const FALLEN: Family = Family::new(0.02);
const KEEPS_APART: Family = Family::said_with(0.002, "(?i)adjacent|touch|share|인접|접하|맞닿|隣");

/// If no sample has more cells of a kind than this, the statement may well limit their number.
const RARE: usize = 10;

/// Such a kind fills one cell in this many at most.
const CELLS_FOR_A_RARE_ONE: usize = 5;

/// A guessed limit on the cells of a rare kind is never lower than this.
const LEAST_LIMIT: usize = 5;

/// Statements ask for up to this many cells of a kind.
const MOST_ASKED_FOR: usize = 3;

/// It is this many times rarer to promise that a part lacks some kinds than that it is all of one.
const RARER_FOR_SEVERAL_KINDS: f64 = 4.0;

/// The same for a source or a target in a fixed place. A statement that meant that would hardly print it.
const RARER_FOR_A_MARK: f64 = 10.0;

/// The same for a count of the ground, which fills what the other kinds leave.
const RARER_FOR_GROUND: f64 = 100.0;

pub fn enumerate(properties: &mut Properties, sampled: &Sampled, has_refusal: bool) {
    let spec = &sampled.problem.spec;
    for (index, grid) in spec.grids.iter().enumerate() {
        let cases = sampled.inputs.iter().flat_map(|input| &input.cases);
        let boards =
            cases.map(|case| if index == 0 { spec.cells(case).into_owned() } else { case.grids[index].clone() });
        let mut miner = GridMiner { properties, spec, index, grid, boards: boards.collect() };
        for class in 0..grid.alphabet.classes().len() {
            miner.counts(class);
        }
        if grid.layers().is_none() {
            miner.places();
        }
        if spec.prints_board() && grid.layers().is_none() {
            miner.figures();
        }
        if index == 0 && grid.alphabet.classes().len() > 1 {
            miner.under_points();
            miner.routes(has_refusal);
        }
    }
}

struct GridMiner<'a> {
    properties: &'a mut Properties,
    spec: &'a InputSpec,
    /// The index of the grid.
    index: usize,
    grid: &'a GridSpec,
    /// Its cells in each case of the samples.
    boards: Vec<Cells>,
}

fn is_ground(class: &Class) -> bool {
    [Kind::Open.name(), Kind::Wall.name()].contains(&&class.name[..])
}

impl<'a> GridMiner<'a> {
    fn classes(&self) -> &'a [Class] {
        self.grid.alphabet.classes()
    }

    /// Offers alternatives that are written as if the grid were the board.
    fn offer(&mut self, alternatives: impl IntoIterator<Item = Property>) {
        let (spec, index) = (self.spec, self.index);
        let about_it = |property: Property| Property { text: about_grid(spec, index, &property.text), ..property };
        self.properties.offer(alternatives.into_iter().map(about_it));
    }

    /// The predicates on the number of cells of the class at this index.
    fn counts(&mut self, index: usize) {
        let spec = self.spec;
        let class = &self.classes()[index];
        let name = &class.name;
        if class.symbols > 1 {
            let in_pairs = if self.classes().len() > 1 { EACH_SYMBOL } else { FIXED_COUNT };
            let each = [(EACH_SYMBOL, "= 1"), (in_pairs, "in 0, 2"), (AT_MOST_ONCE, "<= 1")];
            let each = each.map(|(family, amount)| family.of(format!("each({name}) {amount}")));
            let all_occur = class.top.as_ref().map(|_| COUNTED_BY_A_NAME.of(format!("each({name}) >= 1")));
            self.offer(each.into_iter().chain(all_occur));
        }
        if self.classes().len() == 1 || !(spec.prints_board() || name == Kind::Open.name()) {
            return;
        }
        let counts = self.boards.iter().map(|cells| cells.count(&self.grid.alphabet, Kinds::only(index)));
        let total: usize = counts.clone().sum();
        let most = counts.max().unwrap_or(0);
        let count = |family: Family, amount: String| family.of(format!("count({name}) {amount}"));
        let mut fixed = [FIXED_COUNT, JUST_ONE, JUST_TWO].get(most).copied().unwrap_or(FIXED_COUNT);
        if is_ground(class) || class.symbols > 1 {
            fixed.odds /= RARER_FOR_GROUND;
        }
        let values = spec.vars().filter(|&var| spec.usage(var) == Use::Scalar && !spec.is_size(var));
        let is_coordinate =
            |var| spec.points.iter().flat_map(|point| point.place.exprs()).any(|expr| expr.sole_var() == Some(var));
        let values: Vec<&str> = values.filter(|&var| !is_coordinate(var)).map(|var| spec.name(var)).collect();
        let mut exact: Vec<Property> =
            values.iter().map(|value| count(COUNTED_BY_A_NAME, format!("= {value}"))).collect();
        exact.extend((most > 0).then(|| count(fixed, format!("= {most}"))));
        let several = if is_ground(class) { MUCH_GROUND } else { SEVERAL };
        let several = (2..=MOST_ASKED_FOR).rev().map(|least| count(several, format!(">= {least}")));
        self.offer(exact.into_iter().chain(several).chain([count(PRESENT, ">= 1".to_owned())]));
        for value in values {
            self.offer([count(BOUNDED_BY_A_NAME, format!(">= {value}"))]);
        }
        let cells: usize = self.boards.iter().map(|cells| cells.shape().volume()).sum();
        if most <= RARE && CELLS_FOR_A_RARE_ONE * total <= cells && !is_ground(class) {
            self.offer([count(FEW, format!("<= {}", most.max(LEAST_LIMIT)))]);
        }
    }

    /// The symbols that the samples have in `part`.
    fn symbols_in(&self, part: &Part) -> BTreeSet<Symbol> {
        let mut symbols = BTreeSet::new();
        for cells in &self.boards {
            let size = cells.shape().size;
            symbols.extend(size.cells().filter(|&cell| (part.has)(cell, size)).map(|cell| cells.get(cell)));
        }
        symbols
    }

    /// Each part may hold only the kinds, or only the range of numbers, that it holds in the samples.
    fn places(&mut self) {
        let alphabet = &self.grid.alphabet;
        let classes_of =
            |symbols: &BTreeSet<Symbol>| BTreeSet::from_iter(symbols.iter().map(|&symbol| alphabet.class_of(symbol)));
        let everywhere: BTreeSet<Symbol> = self.boards.iter().flat_map(Cells::symbols).collect();
        let parts = parts(self.spec, self.grid);
        let symbols: Vec<BTreeSet<Symbol>> = parts.iter().map(|part| self.symbols_in(part)).collect();
        for (part, own) in parts.iter().zip(&symbols) {
            let classes = classes_of(own);
            // A single cell always holds few kinds in a few samples, so it must hold one, or lack just one.
            let lacking = classes_of(&everywhere).len() - classes.len();
            if !classes.is_empty() && lacking > 0 && (!part.is_one_cell || classes.len() == 1 || lacking == 1) {
                let is_alike = |(outer, theirs): &(&Part, &BTreeSet<Symbol>)| {
                    outer.encloses(part) && classes_of(theirs) == classes
                };
                let alike = parts.iter().zip(&symbols).filter(is_alike);
                let implied_by = alike.map(|(outer, _)| self.kinds_in(outer, &classes).text).collect();
                self.properties.offer([Property { implied_by, ..self.kinds_in(part, &classes) }]);
            }
            if self.spec.prints_board() && alphabet.classes().iter().any(|class| class.symbols > 1) {
                self.numbers_in(part, own, &everywhere);
            }
        }
    }

    /// That `part` holds only the `classes` with these indices.
    fn kinds_in(&self, part: &Part, classes: &BTreeSet<usize>) -> Property {
        let names: Vec<&str> = classes.iter().map(|&class| &self.classes()[class].name[..]).collect();
        let mut family = part.family;
        let kinds = match names[..] {
            [only] => {
                let is_a_mark = classes.iter().any(|&class| self.classes()[class].first.kind > Kind::Open);
                if is_a_mark {
                    family.odds /= RARER_FOR_A_MARK;
                }
                format!("= {only}")
            }
            _ if part
                .outwards
                .is_some_and(|arrow| self.grid.alphabet.named(arrow).is_some() && !names.contains(&arrow)) =>
            {
                family = NO_ARROW_OUT;
                format!("!= {}", part.outwards.unwrap_or_default())
            }
            _ => {
                family.odds /= RARER_FOR_SEVERAL_KINDS;
                format!("in {}", names.join(", "))
            }
        };
        family.of(match &part.name {
            Name::Block(block) => about_grid(self.spec, self.index, &format!("{block} {kinds}")),
            Name::Condition(condition) => format!("if {condition} then {}[i][j] {kinds}", self.grid.name),
        })
    }

    /// That the numbers in `part` differ, or keep to the range of its `symbols` where that is less than `everywhere`.
    fn numbers_in(&mut self, part: &Part, symbols: &BTreeSet<Symbol>, everywhere: &BTreeSet<Symbol>) {
        let range = |symbols: &BTreeSet<Symbol>| {
            let numbers: BTreeSet<i64> =
                symbols.iter().filter_map(|&symbol| self.grid.alphabet.number(symbol)).collect();
            Some((*numbers.first()?, *numbers.last()?))
        };
        let (Name::Condition(condition), Some((low, high)), Some(whole)) =
            (&part.name, range(symbols), range(everywhere))
        else {
            return;
        };
        let cell = format!("{}[i][j]", self.grid.name);
        let is_of_several =
            symbols.iter().any(|&symbol| self.classes()[self.grid.alphabet.class_of(symbol)].symbols > 1);
        let range = if low == high { format!("{cell} = {low}") } else { format!("{low} <= {cell} <= {high}") };
        if (low, high) != whole && is_of_several && (low == high || part.is_field) {
            self.properties.offer([part.family.of(format!("if {condition} then {range}"))]);
        }
        if part.is_field {
            self.properties.offer([part.family.of(format!("distinct({cell} for i, j if {condition})"))]);
        }
    }

    fn figures(&mut self) {
        let grid = &self.grid.name;
        if self.grid.rows() == self.grid.cols() {
            self.properties.offer([SYMMETRIC.of(format!("{grid}[i][j] = {grid}[j][i]"))]);
        }
        if self.classes().len() == 1 {
            return;
        }
        let pieces = self.classes().iter().map(|class| &class.name[..]).filter(|&name| name != Kind::Open.name());
        self.offer([FALLEN.of(format!("stacked({})", Vec::from_iter(pieces).join(", ")))]);
        let is_common =
            |index: usize| self.boards.iter().any(|cells| cells.count(&self.grid.alphabet, Kinds::only(index)) > 1);
        let common: Vec<&Class> =
            (0..self.classes().len()).filter(|&index| is_common(index)).map(|index| &self.classes()[index]).collect();
        for Class { name, .. } in common {
            self.offer([
                SHAPED.of(format!("rectangle({name})")),
                CONNECTED.of(format!("islands({name}) = 1")),
                SHAPED.of(format!("segments({name})")),
                SHAPED.of(format!("rectangles({name})")),
            ]);
            if self.classes().len() == 2 {
                self.offer([IN_PIECES.of(format!("islands({name}) >= 2"))]);
                self.offer([ENCLOSED.of(format!("enclosed({name}) = 1"))]);
            }
            let alone = format!("if {grid}[i][j] = {name} then count({name} in around(i, j) of {grid}) = 0");
            self.properties.offer([KEEPS_APART.of(alone)]);
        }
    }

    /// A point may always be on one kind of cell, or never on one.
    fn under_points(&mut self) {
        let is_a_corner =
            |point: &&Point| point.place.exprs().flat_map(|expr| expr.vars()).all(|var| self.spec.is_side(var));
        let spec = self.spec;
        let points = spec.points.iter().filter(|point| !matches!(point.role, Role::Paints(_)) && !is_a_corner(point));
        for point in Vec::from_iter(points) {
            let at = |relation: &str, kind: &str| UNDER_A_POINT.of(format!("at({}) {relation} {kind}", point.name));
            let on_one_kind = self.classes().iter().map(|class| at("=", &class.name));
            self.offer(on_one_kind.chain([Kind::Wall, Kind::Open].map(|kind| at("!=", kind.name()))));
        }
    }

    /// Where no sample says that there is no path, the marked cells may be joined by one.
    fn routes(&mut self, has_refusal: bool) {
        let has = |kind: Kind| {
            self.grid.alphabet.named(kind.name()).is_some() || self.spec.point(Role::Marks(kind)).is_some()
        };
        if has_refusal || self.grid.alphabet.named(Kind::Wall.name()).is_none() {
            return;
        }
        if has(Kind::Source) && has(Kind::Target) {
            self.offer([REACHABLE.of("solvable")]);
            return;
        }
        let marks: Vec<&str> =
            self.classes().iter().filter(|class| !is_ground(class)).map(|class| &class.name[..]).collect();
        if !marks.is_empty() {
            self.offer([JOINED.of(format!("joined({})", marks.join(", ")))]);
        }
    }
}
