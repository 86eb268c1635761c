//! The one way to write an input, which is also the only one that `validate` accepts.

use std::borrow::Borrow;
use std::fmt::Write;
use std::ops::Range;

use super::{Case, Cases, Cells, GridSpec, Input, InputSpec, Line, List, Spacing, Var};
use crate::core::model::grid::{Cell, Kind};

impl InputSpec {
    pub fn write(&self, input: &Input) -> String {
        self.write_cases(input.cases.iter(), input.cases.len())
    }

    /// The file of `cases`, of which there are `count`.
    pub(super) fn write_cases(&self, cases: impl Iterator<Item = impl Borrow<Case>>, count: usize) -> String {
        let mut text = String::new();
        if self.cases == Cases::Counted {
            let _ = writeln!(text, "{count}");
        }
        for (index, case) in cases.enumerate() {
            if index > 0 && self.blank_between && !self.is_of_calls() {
                text.push('\n');
            }
            self.write_case(case.borrow(), &mut text);
        }
        if let Cases::Until(sentinel) = &self.cases {
            let _ = writeln!(text, "{}", sentinel.join(" "));
        }
        text
    }

    pub(super) fn write_case(&self, case: &Case, text: &mut String) {
        if self.is_of_calls() {
            return self.write_call(case, text);
        }
        for line in &self.lines {
            match *line {
                Line::Integers(ref vars) => self.write_line(vars, 0, None, case, text),
                Line::Word(var) => _ = writeln!(text, "{}", case.word(var)),
                Line::List(index) if !self.lists[index].on_one_line => self.write_lines(index, case, text),
                Line::List(index) => self.write_line(&[], 0, Some(self.whole(index, case)), case, text),
                Line::IntegersAndList(ref vars, index) => {
                    self.write_line(vars, 0, Some(self.whole(index, case)), case, text);
                }
                Line::Grid(index) => self.grids[index].write(&case.grids[index], text),
                Line::Fields { ref grids, ref glue } => {
                    write_fields(&self.grids[grids.clone()], &case.grids[grids.clone()], glue, text);
                }
                Line::Blank => text.push('\n'),
            }
        }
    }

    /// The list at `index`, with all its items.
    fn whole(&self, index: usize, case: &Case) -> Run<'_> {
        let list = &self.lists[index];
        (list, 0..list.items(case))
    }

    fn write_lines(&self, index: usize, case: &Case, text: &mut String) {
        let list = &self.lists[index];
        let own_list = self.own_list(index).map(|own| (&self.lists[own], self.runs(own, case)));
        for item in 0..list.items(case) {
            let run = own_list.as_ref().map(|(own, runs)| (*own, runs[item].clone()));
            self.write_line(list.printed_on(case, item), item, run, case, text);
        }
    }

    /// Writes `vars` as they are on line `item` of their list, and then any `run`.
    fn write_line(&self, vars: &[Var], item: usize, run: Option<Run>, case: &Case, text: &mut String) {
        let mut gap = "";
        for &var in vars {
            self.write_value(gap, var, case.get(var, item), text);
            gap = " ";
        }
        if let Some((list, items)) = run {
            for item in items {
                self.write_value(gap, list.vars[0], case.get(list.vars[0], item), text);
                gap = if list.is_packed { "" } else { " " };
            }
        }
        text.push('\n');
    }

    fn write_value(&self, gap: &str, var: Var, value: i64, text: &mut String) {
        let _ = match self.variables[var.0].labels.get(value as usize) {
            Some(label) => write!(text, "{gap}{label}"),
            None => write!(text, "{gap}{value}"),
        };
    }
}

/// Some items of a list, which share a line.
type Run<'a> = (&'a List, Range<usize>);

/// Writes `grids` as one, whose cells each have a field from each of `cells`.
fn write_fields(grids: &[GridSpec], cells: &[Cells], glue: &str, text: &mut String) {
    let shape = cells[0].shape();
    for index in 0..shape.volume() {
        for (place, (grid, cells)) in grids.iter().zip(cells).enumerate() {
            text.push_str(if place == 0 { "" } else { glue });
            grid.alphabet.push(cells.at(index), text);
        }
        let done = index + 1;
        text.push(if done % shape.size.cols == 0 { '\n' } else { ' ' });
        if grids[0].blank_after_layer && done % shape.size.area() == 0 {
            text.push('\n');
        }
    }
}

impl GridSpec {
    fn write(&self, cells: &Cells, text: &mut String) {
        let shape = cells.shape();
        let spaced = self.spacing == Spacing::Spaced;
        let size = shape.stacked();
        // The first symbol of each kind, where that is one character. Writing those needs no search of the alphabet.
        let plain = Kind::ALL.map(|kind| self.alphabet.text(kind.into()).parse::<char>().ok());
        text.reserve(size.area() * (1 + usize::from(spaced)) + size.rows);
        for row in 0..size.rows {
            match plain {
                [Some(wall), Some(open), Some(source), Some(target)] if cells.are_plain() => {
                    let characters = [wall, open, source, target];
                    self.write_row(cells.board().row(row), text, |kind, text| text.push(characters[kind as usize]));
                }
                _ => {
                    let symbols = (0..size.cols).map(|col| cells.get(Cell::new(row, col)));
                    self.write_row(symbols, text, |symbol, text| match (symbol.variant, plain[symbol.kind as usize]) {
                        (0, Some(character)) => text.push(character),
                        _ => self.alphabet.push(symbol, text),
                    });
                }
            }
            if self.blank_after_layer && (row + 1) % shape.size.rows == 0 {
                text.push('\n');
            }
        }
    }

    fn write_row<T>(&self, row: impl Iterator<Item = T>, text: &mut String, write: impl Fn(T, &mut String)) {
        if self.spacing == Spacing::Spaced {
            row.for_each(|cell| {
                write(cell, text);
                text.push(' ');
            });
            text.pop();
        } else {
            row.for_each(|cell| write(cell, text));
        }
        text.push('\n');
    }
}
