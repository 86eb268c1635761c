//! The notation's predicates over a layout's integers, lists, words and points.

use super::property::{DIFFERENCE, Family, Properties, Property};
use crate::core::infer::coordinates::{Coordinates, Pair};
use crate::core::model::input::{Expr, InputSpec, Line, List, Op, Use, Var};

/// A value numbers the things that a size counts.
const AT_MOST_A_SIZE: Family = Family::new(0.3);
const UNDER_A_SIZE: Family = Family::new(0.03);

/// The things of a list are no more than the cells that hold them.
const FITS_THE_BOARD: Family = Family::new(0.5);

/// Two values on a line are the ends of a range.
const IN_ORDER: Family = Family::new(0.06);
const STRICTLY_IN_ORDER: Family = Family::new(0.03);
const UNEQUAL: Family = Family::said_with(0.08, DIFFERENCE);
const SIZES_IN_ORDER: Family = Family::new(0.01);
const PARITY: Family = Family::said_with(0.02, "(?i)odd|even|multiple|홀수|짝수|배수|奇数|偶数|倍数");

const DISTINCT_COLUMN: Family = Family::said_with(0.08, DIFFERENCE);
const DISTINCT_POINTS: Family = Family::said_with(1.0, DIFFERENCE);
const DISTINCT_LINES: Family = Family::said_with(0.12, DIFFERENCE);
const SORTED: Family = Family::said_with(0.02, "(?i)sorted|increasing|ascending|order|순서|오름차순|증가|昇順");
const BLOCK_FITS: Family = Family::new(0.03);
const CORNERS: Family = Family::new(0.3);
const NEIGHBOURS: Family = Family::said_with(0.1, "(?i)adjacent|인접|隣");
const OFF_THE_BORDER: Family = Family::said_with(0.01, "(?i)border|edge|boundary|가장자리|테두리|外周");

/// With more names than this, only the first are compared with each other.
const MOST_NAMES: usize = 16;

pub fn enumerate(properties: &mut Properties, spec: &InputSpec, coordinates: &Coordinates) {
    let mut integers = Integers { properties, spec, coordinates };
    integers.sizes();
    integers.values_and_sizes();
    for line in &spec.lines {
        match line {
            Line::Integers(vars) => integers.on_one_line(vars),
            Line::List(list) => {
                integers.on_one_line(&spec.lists[*list].vars);
                integers.columns(&spec.lists[*list]);
            }
            Line::Word(word) => {
                integers.properties.offer([DISTINCT_COLUMN.of(format!("distinct({})", spec.name(*word)))])
            }
            _ => {}
        }
    }
    integers.points();
}

struct Integers<'a> {
    properties: &'a mut Properties,
    spec: &'a InputSpec,
    coordinates: &'a Coordinates,
}

impl Integers<'_> {
    fn is_number(&self, var: Var) -> bool {
        matches!(self.spec.usage(var), Use::Scalar | Use::Item(_)) && self.spec.variables[var.0].labels.is_empty()
    }

    /// Whether `var` is a plain number: no size, and no coordinate.
    fn is_value(&self, var: Var) -> bool {
        self.is_number(var) && !self.spec.shapes_its_line(var) && !self.coordinates.has(var)
    }

    fn all(&self, is_wanted: impl Fn(Var) -> bool) -> Vec<Var> {
        self.spec.vars().filter(|&var| is_wanted(var)).take(MOST_NAMES).collect()
    }

    fn area(&self) -> String {
        let board = self.spec.board();
        self.spec.show(&board.rows().clone().with(Op::Multiply, board.cols().clone()))
    }

    fn sizes(&mut self) {
        let spec = self.spec;
        let sizes = self.all(|var| spec.is_size(var));
        for (index, &size) in sizes.iter().enumerate() {
            let name = spec.name(size);
            if spec.is_side(size) {
                self.properties.offer([0, 1].map(|remainder| PARITY.of(format!("{name} % 2 = {remainder}"))));
            } else if spec.has_board() {
                self.properties.offer([FITS_THE_BOARD.of(format!("{name} <= {}", self.area()))]);
            }
            for &other in &sizes[..index] {
                let other = spec.name(other);
                let lesser = |remainder| PARITY.of(format!("min({other}, {name}) % 2 = {remainder}"));
                self.properties.offer([0, 1].map(lesser));
                self.properties
                    .offer(["=", "<=", ">="].map(|relation| SIZES_IN_ORDER.of(format!("{other} {relation} {name}"))));
            }
        }
    }

    /// A value may be bounded by a size, by the area, or by an earlier single integer that counts what it numbers.
    fn values_and_sizes(&mut self) {
        let spec = self.spec;
        for value in self.all(|var| self.is_value(var)) {
            let name = spec.name(value);
            let counts_it =
                |var: Var| spec.usage(var) == Use::Scalar && spec.usage(value) != Use::Scalar && self.is_value(var);
            for size in self.all(|var| spec.is_size(var) || counts_it(var)) {
                let size = spec.name(size);
                self.properties.offer([
                    UNDER_A_SIZE.of(format!("{name} < {size}")),
                    AT_MOST_A_SIZE.of(format!("{name} <= {size}")),
                ]);
            }
            let lengths = spec
                .lists
                .iter()
                .filter(|list| !matches!(list.length, Expr::Term(_)))
                .map(|list| spec.show(&list.length));
            for most in lengths.chain(spec.has_board().then(|| self.area())) {
                self.properties.offer([AT_MOST_A_SIZE.of(format!("{name} <= {most}"))]);
            }
        }
    }

    fn on_one_line(&mut self, vars: &[Var]) {
        let is_free = |&var: &Var| self.is_value(var) || self.coordinates.has(var);
        let values: Vec<Var> = vars.iter().copied().filter(is_free).take(MOST_NAMES).collect();
        for (index, &later) in values.iter().enumerate() {
            for &earlier in &values[..index] {
                if self.coordinates.has(earlier) && self.coordinates.has(later) {
                    continue;
                }
                let [earlier, later] = [earlier, later].map(|var| self.spec.name(var));
                let related = [
                    (STRICTLY_IN_ORDER, "<"),
                    (IN_ORDER, "<="),
                    (STRICTLY_IN_ORDER, ">"),
                    (IN_ORDER, ">="),
                    (UNEQUAL, "!="),
                ];
                self.properties
                    .offer(related.map(|(family, relation)| family.of(format!("{earlier} {relation} {later}"))));
            }
        }
    }

    fn columns(&mut self, list: &List) {
        let spec = self.spec;
        let distinct = |vars: &[Var]| format!("distinct({})", spec.show_line(vars).replace(' ', ", "));
        let values: Vec<Var> = list.vars.iter().copied().filter(|&var| self.is_value(var)).collect();
        let mut of_one_column = Vec::new();
        for var in values {
            of_one_column.extend([distinct(&[var]), format!("increasing({})", spec.name(var))]);
            let name = spec.name(var);
            self.properties.offer([
                SORTED.of(format!("increasing({name})")),
                SORTED.of(format!("sorted({name})")),
                DISTINCT_COLUMN.of(distinct(&[var])),
            ]);
        }
        let pairs: Vec<&Pair> = self.coordinates.pairs.iter().filter(|pair| list.vars.contains(&pair.row)).collect();
        let of_points =
            pairs.first().filter(|_| pairs.len() == 1).map(|pair| DISTINCT_POINTS.of(distinct(&[pair.row, pair.col])));
        let of_lines = (list.vars.len() > 1)
            .then(|| Property { implied_by: of_one_column, ..DISTINCT_LINES.of(distinct(&list.vars)) });
        self.properties.offer(of_points.into_iter().chain(of_lines));
    }

    fn points(&mut self) {
        let spec = self.spec;
        let pairs = &self.coordinates.pairs;
        let names = |pair: &Pair| [spec.name(pair.row), spec.name(pair.col)];
        let [rows, cols] =
            [spec.board().rows(), spec.board().cols()].map(|side| spec.show(&side.clone().plus(spec.origin - 1)));
        for (index, second) in pairs.iter().enumerate() {
            let [r2, c2] = names(second);
            let first_line = spec.origin;
            self.properties
                .offer([OFF_THE_BORDER.of(format!("{first_line} < {r2} < {rows}; {first_line} < {c2} < {cols}"))]);
            for first in &pairs[..index] {
                let [r1, c1] = names(first);
                // One of the two may be no point, but the size of a block that lies at the other.
                self.properties.offer([BLOCK_FITS.of(format!("{r1} + {r2} - 1 <= {rows}; {c1} + {c2} - 1 <= {cols}"))]);
                let differ = format!("({r1}, {c1}) != ({r2}, {c2})");
                let is_one_list =
                    spec.usage(first.row) == spec.usage(second.row) && spec.usage(first.row) != Use::Scalar;
                if !is_one_list {
                    self.properties.offer([DISTINCT_POINTS.of(differ)]);
                    continue;
                }
                self.properties.offer([
                    NEIGHBOURS.of(format!("abs({r1} - {r2}) + abs({c1} - {c2}) = 1")),
                    NEIGHBOURS.of(format!("{r1} = {r2} or {c1} = {c2}")),
                    DISTINCT_LINES.of(differ),
                ]);
                let ordered = [(STRICTLY_IN_ORDER, "<"), (CORNERS, "<=")];
                self.properties.offer(
                    ordered.map(|(family, relation)| family.of(format!("{r1} {relation} {r2}; {c1} {relation} {c2}"))),
                );
            }
        }
    }
}
