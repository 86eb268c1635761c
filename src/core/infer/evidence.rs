//! What the samples hold, once a layout has said which token is what.

use super::sheet::{CaseMatch, Row, integer};
use crate::core::model::grid::{Cell, Shape};
use crate::core::model::input::{ABSENT, Case, Cases, InputSpec, Line, List, Var};

/// The cells of one grid, in reading order.
pub struct SampleGrid<'a> {
    pub shape: Shape,
    pub cells: Vec<&'a str>,
}

/// One case of a sample.
pub struct SampleCase<'a> {
    /// Its integers.
    pub case: Case,
    /// The tokens of each variable.
    tokens: Vec<Vec<&'a str>>,
    pub grids: Vec<SampleGrid<'a>>,
}

/// All the cases of all the samples, read under one layout.
pub struct Evidence<'a> {
    /// The layout, with the empty lines that the samples have.
    pub layout: InputSpec,
    pub cases: Vec<SampleCase<'a>>,
    /// The most cases of one sample.
    pub most_cases: usize,
    pub answers: OutputTraits,
}

/// What the samples' outputs are like.
pub struct OutputTraits {
    /// Whether the answer to each case is a single token, such as a distance.
    pub are_single: bool,
    /// Whether some answer says that there is no path. The statement then cannot have promised one.
    pub has_refusal: bool,
}

impl OutputTraits {
    fn new(samples: &[Vec<CaseMatch>]) -> Self {
        let outputs = samples.iter().filter_map(|matches| Some((matches.first()?.sheet.output?, matches.len())));
        let lines = outputs.clone().flat_map(|(output, _)| output.lines());
        let has_numbers =
            lines.clone().all(|line| !line.contains(' ')) && lines.clone().any(|line| integer(line).is_some());
        let has_line_per_case = outputs.clone().all(|(output, cases)| output.lines().count() == cases);
        // Where other cases are answered by a number, any word is taken for a refusal.
        let is_refusal = |line: &str| match line.to_lowercase().as_str() {
            "-1" | "no" | "impossible" => true,
            word => has_numbers && has_line_per_case && word.chars().all(char::is_alphabetic),
        };
        Self {
            are_single: outputs.clone().all(|(output, cases)| output.split_whitespace().count() == cases),
            has_refusal: lines.clone().any(is_refusal),
        }
    }
}

impl<'a> SampleGrid<'a> {
    pub fn get(&self, cell: Cell) -> &'a str {
        self.cells[self.shape.stacked().index(cell)]
    }
}

impl<'a> SampleCase<'a> {
    fn new(layout: &InputSpec, matched: &CaseMatch<'a>) -> Self {
        let case = Case { values: vec![Vec::new(); layout.variables.len()], ..matched.case.clone() };
        let mut seen = Self { case, tokens: vec![Vec::new(); layout.variables.len()], grids: Vec::new() };
        for (line, span) in layout.lines.iter().zip(&matched.spans) {
            let rows = &matched.sheet.rows[span.clone()];
            let vars = match line {
                Line::Blank | Line::IntegersAndList(..) | Line::Fields { .. } => continue,
                Line::Integers(vars) => vars,
                Line::Word(var) => std::slice::from_ref(var),
                Line::List(index) if !layout.lists[*index].commands.is_empty() => {
                    seen.add_commands(&layout.lists[*index], rows);
                    continue;
                }
                Line::List(index) => &layout.lists[*index].vars,
                Line::Grid(index) => {
                    let grid = &layout.grids[*index];
                    let cells = rows.iter().flat_map(|row| row.cells(grid.spacing)).collect();
                    seen.grids
                        .push(SampleGrid { shape: grid.shape(&matched.case).unwrap_or(matched.case.shape), cells });
                    continue;
                }
            };
            for (var, token) in vars.iter().cycle().zip(rows.iter().flat_map(|row| &row.tokens)) {
                seen.add(*var, token);
            }
        }
        seen
    }

    fn add(&mut self, var: Var, token: &'a str) {
        self.tokens[var.0].push(token);
        self.case.values[var.0].push(integer(token).unwrap_or(0));
    }

    fn add_commands(&mut self, list: &List, rows: &[Row<'a>]) {
        for row in rows {
            let present = row.values_of(list).unwrap_or_default();
            for &var in &list.vars {
                match present.iter().position(|&other| other == var) {
                    Some(place) => self.add(var, row.tokens[place]),
                    None => self.case.values[var.0].push(ABSENT),
                }
            }
        }
    }
}

impl<'a> Evidence<'a> {
    /// `samples` are the cases of each sample under `layout`.
    pub fn new(layout: &InputSpec, samples: &[Vec<CaseMatch<'a>>]) -> Self {
        Self {
            layout: with_empty_lines(layout, samples),
            cases: samples.iter().flatten().map(|matched| SampleCase::new(layout, matched)).collect(),
            most_cases: samples.iter().map(Vec::len).max().unwrap_or(1),
            answers: OutputTraits::new(samples),
        }
    }

    /// Only the `cells` that the grid at this `index` has in each case. Its shape and all else are blank.
    pub fn of_one_grid(layout: &InputSpec, index: usize, cells: &'a [Vec<String>]) -> Self {
        let seen = |cells: &'a Vec<String>| {
            let case = layout.blank_case();
            let grid = |_| SampleGrid { shape: case.shape, cells: cells.iter().map(String::as_str).collect() };
            SampleCase {
                grids: (0..=index).map(grid).collect(),
                tokens: vec![Vec::new(); layout.variables.len()],
                case,
            }
        };
        let answers = OutputTraits { are_single: false, has_refusal: false };
        Self { layout: layout.clone(), cases: cells.iter().map(seen).collect(), most_cases: 1, answers }
    }

    pub fn tokens(&self, var: Var) -> impl Iterator<Item = &'a str> + Clone {
        self.cases.iter().flat_map(move |seen| seen.tokens[var.0].iter().copied())
    }

    pub fn numbers(&self, var: Var) -> impl Iterator<Item = i64> + Clone {
        self.tokens(var).filter_map(integer)
    }

    pub fn is_integer(&self, var: Var) -> bool {
        !self.layout.words().any(|word| word == var) && self.tokens(var).all(|token| integer(token).is_some())
    }

    /// The cells of the grid at this index, in all cases.
    pub fn cells(&self, grid: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.cases.iter().flat_map(move |seen| seen.grids[grid].cells.iter().copied())
    }

    /// The least and the greatest value of any of `vars`. Both are 1 for a list that is always empty.
    pub fn range(&self, vars: &[Var]) -> (i64, i64) {
        let numbers = vars.iter().flat_map(|&var| self.numbers(var));
        (numbers.clone().min().unwrap_or(1), numbers.max().unwrap_or(1))
    }

    /// The names that share a line, for each line of integers and each list that is not of commands.
    pub fn lines(&self) -> impl Iterator<Item = &[Var]> {
        self.layout.lines.iter().filter_map(|line| match line {
            Line::Integers(vars) => Some(&vars[..]),
            Line::List(index) if self.layout.lists[*index].commands.is_empty() => {
                Some(&self.layout.lists[*index].vars[..])
            }
            _ => None,
        })
    }
}

/// `layout`, with an empty line wherever the samples always have one.
fn with_empty_lines(layout: &InputSpec, samples: &[Vec<CaseMatch>]) -> InputSpec {
    let matches = samples.iter().flatten();
    let mut spaced = layout.clone();
    let is_after_blank = |matched: &CaseMatch, row: usize| matched.sheet.rows.get(row).map(|row| row.follows_blank);
    let always = |findings: Vec<bool>| !findings.is_empty() && !findings.contains(&false);
    // A grid with an empty line after each layer already accounts for the one that follows it.
    let mut grid_ends_in_blank = false;
    spaced.lines.clear();
    for (index, line) in layout.lines.iter().enumerate() {
        let starts = matches.clone().filter(|matched| !matched.spans[index].is_empty());
        let follows_blank =
            always(starts.filter_map(|matched| is_after_blank(matched, matched.spans[index].start)).collect());
        if follows_blank && !grid_ends_in_blank && (index > 0 || layout.cases == Cases::Counted) {
            spaced.lines.push(Line::Blank);
        }
        spaced.lines.push(line.clone());
        grid_ends_in_blank = false;
        if let Line::Grid(grid) = *line {
            let second_layer = |matched: &CaseMatch| {
                let shape = layout.grids[grid].shape(&matched.case).ok().filter(|shape| shape.layers > 1)?;
                is_after_blank(matched, matched.spans[index].start + shape.size.rows)
            };
            grid_ends_in_blank = always(matches.clone().filter_map(second_layer).collect());
            spaced.grids[grid].blank_after_layer = grid_ends_in_blank;
        }
    }
    let ends_in_blank = always(matches.filter_map(|matched| is_after_blank(matched, matched.next)).collect());
    if ends_in_blank && !grid_ends_in_blank && spaced.lines[0] != Line::Blank {
        match layout.cases {
            Cases::Until(_) => spaced.lines.push(Line::Blank),
            _ => spaced.blank_between = true,
        }
    }
    spaced
}
