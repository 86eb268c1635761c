//! A sample split into rows of tokens, and the matching of a layout against those rows.
//!
//! A layout here is an [`InputSpec`] with lines and names only. It has no alphabet yet, so any token may be a cell.

use std::ops::Range;

use super::samples::Sample;
use crate::core::model::input::{Case, Cases, Command, Expr, InputSpec, Line, List, MAX_INTEGER, Spacing, Var};

/// The longest word that may stand among integers, as `L` or `UP` does.
const LONGEST_LABEL: usize = 10;

/// A line that is not blank.
pub struct Row<'a> {
    /// Its line in the file, from 1.
    pub number: usize,
    pub tokens: Vec<&'a str>,
    pub follows_blank: bool,
    /// Whether each token is an integer or a label.
    pub has_values: bool,
    /// The number of characters in its first token.
    characters: usize,
}

/// A sample, with its input split into rows.
pub struct Sheet<'a> {
    pub name: &'a str,
    pub rows: Vec<Row<'a>>,
    pub output: Option<&'a str>,
}

/// One case of a sample, as far as the lines of a layout have been matched to its rows.
#[derive(Clone)]
pub struct CaseMatch<'a> {
    pub sheet: &'a Sheet<'a>,
    /// The integers that have been read so far, apart from those in lists.
    pub case: Case,
    /// The rows of each line of the layout.
    pub spans: Vec<Range<usize>>,
    /// The index of the first row that has not been matched.
    pub next: usize,
}

/// The index of the first row that a layout does not explain. It is past the last where rows are missing.
#[derive(Clone, Copy)]
pub struct Misfit(pub usize);

/// The value of `token`, if it is an integer in its usual spelling. So `0110` is not one, but a row of cells.
pub fn integer(token: &str) -> Option<i64> {
    let value: i64 = token.parse().ok()?;
    let is_usual = value >= -MAX_INTEGER && value.to_string() == token;
    if is_usual { Some(value) } else { None }
}

fn is_label(token: &str) -> bool {
    token.len() <= LONGEST_LABEL && token.bytes().all(|byte| byte.is_ascii_alphabetic())
}

impl<'a> Row<'a> {
    /// Its number of cells, if it can be a row of this spacing.
    pub fn width(&self, spacing: Spacing) -> Option<usize> {
        match spacing {
            Spacing::Spaced => Some(self.tokens.len()),
            Spacing::Packed if self.tokens.len() == 1 => Some(self.characters),
            Spacing::Packed => None,
        }
    }

    /// The name of each of its tokens, if it can be a line of `list`.
    pub fn values_of<'l>(&self, list: &'l List) -> Option<&'l [Var]> {
        let is_its_command = |command: &&Command| integer(self.tokens[0]) == Some(command.value);
        let vars = if list.commands.is_empty() { &list.vars } else { &list.commands.iter().find(is_its_command)?.vars };
        if self.has_values && self.tokens.len() == vars.len() { Some(vars) } else { None }
    }

    pub fn cells(&self, spacing: Spacing) -> Vec<&'a str> {
        match spacing {
            Spacing::Spaced => self.tokens.clone(),
            Spacing::Packed => self.tokens[0].split_inclusive(|_| true).collect(),
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        let mut rows = Vec::new();
        let mut follows_blank = false;
        for (number, line) in (1..).zip(sample.input.lines()) {
            let tokens: Vec<&str> = crate::core::model::input::words(line).collect();
            if let Some(first) = tokens.first() {
                let has_values = tokens.iter().all(|token| integer(token).is_some() || is_label(token));
                rows.push(Row { number, characters: first.chars().count(), tokens, follows_blank, has_values });
            }
            follows_blank = rows.last().is_some_and(|row| row.number != number);
        }
        Self { name: &sample.name, rows, output: sample.output.as_deref() }
    }

    /// The rows that hold its cases, and the number of cases if that is known before they are read.
    pub fn body(&self, cases: &Cases) -> Result<(Range<usize>, Option<usize>), Misfit> {
        let end = self.rows.len();
        match cases {
            Cases::One => Ok((0..end, Some(1))),
            Cases::UntilEof => Ok((0..end, None)),
            Cases::Counted => match self.rows.first().map(|row| &row.tokens[..]) {
                Some(&[count]) => match integer(count) {
                    Some(count @ 1..) => Ok((1..end, Some(count as usize))),
                    _ => Err(Misfit(0)),
                },
                _ => Err(Misfit(0)),
            },
            Cases::Until(sentinel) => match self.rows.last() {
                Some(last) if last.tokens == *sentinel => Ok((0..end - 1, None)),
                _ => Err(Misfit(end)),
            },
        }
    }

    /// Whether its first case starts with the lines of `layout`.
    pub fn starts_with(&'a self, layout: &InputSpec) -> bool {
        let Ok((body, _)) = self.body(&layout.cases) else { return false };
        let mut matched = CaseMatch::new(self, layout, body.start);
        layout.lines.iter().all(|line| matched.take(layout, line).is_ok())
    }

    /// Its cases, if `layout` explains every row.
    pub fn read(&'a self, layout: &InputSpec) -> Result<Vec<CaseMatch<'a>>, Misfit> {
        let (body, announced) = self.body(&layout.cases)?;
        let mut matches = Vec::new();
        let mut next = body.start;
        while matches.is_empty() || announced.map_or(next < body.end, |count| matches.len() < count) {
            let mut matched = CaseMatch::new(self, layout, next);
            for line in &layout.lines {
                matched.take(layout, line)?;
            }
            if matched.next == next {
                return Err(Misfit(next));
            }
            next = matched.next;
            matches.push(matched);
        }
        if next == body.end { Ok(matches) } else { Err(Misfit(next.min(body.end))) }
    }
}

impl<'a> CaseMatch<'a> {
    pub fn new(sheet: &'a Sheet<'a>, layout: &InputSpec, next: usize) -> Self {
        Self { sheet, case: layout.blank_case(), spans: Vec::new(), next }
    }

    pub fn row(&self) -> Option<&'a Row<'a>> {
        self.sheet.rows.get(self.next)
    }

    pub fn value(&self, size: &Expr) -> i128 {
        self.case.value(size, 0)
    }

    /// Reads the next `line` of `layout`.
    pub fn take(&mut self, layout: &InputSpec, line: &Line) -> Result<(), Misfit> {
        let start = self.next;
        self.case.values.resize(layout.variables.len(), Vec::new());
        let has_values = |wanted: i128| move |row: &Row| row.has_values && row.tokens.len() as i128 == wanted;
        match *line {
            Line::Blank => {}
            Line::IntegersAndList(..) | Line::Fields { .. } => return Err(Misfit(start)),
            Line::Integers(ref vars) => self.take_integers(vars)?,
            Line::Word(_) => self.skip(1, |row| row.tokens.len() == 1 && row.tokens[0].is_ascii())?,
            Line::List(index) => {
                let list = &layout.lists[index];
                let length = self.value(&list.length);
                if list.on_one_line {
                    // An empty list takes no row.
                    self.skip(length.signum(), has_values(length))?;
                } else {
                    self.skip(length, |row| row.values_of(list).is_some())?;
                }
            }
            Line::Grid(index) => {
                let grid = &layout.grids[index];
                let shape = grid.shape(&self.case).map_err(|_| Misfit(start))?;
                self.skip(shape.stacked().rows as i128, |row| row.width(grid.spacing) == Some(shape.size.cols))?;
            }
        }
        self.spans.push(start..self.next);
        Ok(())
    }

    fn take_integers(&mut self, vars: &[Var]) -> Result<(), Misfit> {
        self.skip(1, |row| row.has_values && row.tokens.len() == vars.len())?;
        for (var, token) in vars.iter().zip(&self.sheet.rows[self.next - 1].tokens) {
            // A label gets the value -1, which cannot serve as a size.
            self.case.values[var.0] = vec![integer(token).unwrap_or(-1)];
        }
        Ok(())
    }

    /// Passes over `count` rows, each of which `fits` must accept.
    fn skip(&mut self, count: i128, fits: impl Fn(&Row) -> bool) -> Result<(), Misfit> {
        if count < 0 {
            return Err(Misfit(self.next));
        }
        for _ in 0..count {
            if !self.row().is_some_and(&fits) {
                return Err(Misfit(self.next));
            }
            self.next += 1;
        }
        Ok(())
    }
}
