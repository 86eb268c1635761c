//! Which tests kill which wrong solutions. A trial is run only while its result could matter.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use anyhow::Result;
use rayon::prelude::*;

use super::exam::{Exam, orientations};
use super::marks::{Column, Mark, Tally, WrongId};
use super::wrong::WrongSolution;
use crate::core::base::rng::StableRng;
use crate::core::pitfall::Thoroughness;
use crate::search::budget::Ticks;
use crate::search::corpus::{Corpus, Entry, Row};
use crate::search::observers::{Observer, Probe};

/// The most mutants that are switched on together. If they pass, so would each alone, unless two mistakes cancel.
const LARGEST_COMPANY: usize = 12;

/// A wrong solution, and how it has fared in the search.
pub struct Contender<'a> {
    pub solution: Box<dyn WrongSolution + 'a>,
    /// Over all rows.
    pub tally: Tally,
    /// Whether a search still tries it. So many tests kill the others that any suite will.
    pub is_sought: bool,
    /// Whether the selection of tests must take no notice of it.
    pub is_hidden: bool,
}

/// A row for each entry of the corpus, and a column for each wrong solution.
#[derive(Default)]
pub struct KillMatrix<'a> {
    contenders: Vec<Contender<'a>>,
    columns_by_id: HashMap<WrongId, Column>,
    /// By row, and then by column. What is missing has not been run.
    marks: Vec<Vec<Mark>>,
}

/// Mutants that are tried in one run, each with its column and its number.
type Company = Vec<(Column, usize)>;

impl Contender<'_> {
    /// Its number in the probe, if it is a mutant of the reference.
    pub fn mutant(&self) -> Option<usize> {
        self.solution.id().mutant()
    }
}

impl<'a> KillMatrix<'a> {
    pub fn add(&mut self, solution: impl WrongSolution + 'a) -> Column {
        let column = Column(self.contenders.len());
        self.columns_by_id.insert(solution.id(), column);
        let solution = Box::new(solution);
        self.contenders.push(Contender { solution, tally: Tally::default(), is_sought: true, is_hidden: false });
        column
    }

    /// All columns, in the order in which they were added.
    pub fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        (0..self.contenders.len()).map(Column)
    }

    pub fn column_of(&self, id: WrongId) -> Option<Column> {
        self.columns_by_id.get(&id).copied()
    }

    pub fn mark(&self, row: Row, column: Column) -> Mark {
        self.marks.get(row.0).and_then(|marks| marks.get(column.0)).copied().unwrap_or(Mark::NotRun)
    }

    /// The columns that `row` is known to kill, but for those that are hidden.
    pub fn kills(&self, row: Row) -> impl Iterator<Item = Column> {
        let known = self.marks.get(row.0).map_or(0, Vec::len);
        let is_kill = move |&column: &Column| self.mark(row, column) == Mark::Defeats && !self[column].is_hidden;
        self.columns().take(known).filter(is_kill)
    }

    /// How `rows` do against `column`.
    pub fn tally(&self, corpus: &Corpus, rows: &[Row], column: Column) -> Tally {
        let mut tally = Tally::default();
        for &row in rows {
            tally.add(&corpus[row], self.mark(row, column));
        }
        tally
    }

    /// Tries each of `rows`, side by side, on the columns that it `is_wanted` for and has not met yet.
    pub fn fill(
        &mut self,
        observer: Observer,
        corpus: &Corpus,
        rows: &[Row],
        thoroughness: Thoroughness,
        is_wanted: impl Fn(Column, &Contender, &Entry) -> bool + Sync,
    ) -> Result<Ticks> {
        let try_row = |&row: &Row| {
            let entry = &corpus[row];
            let is_due =
                |&column: &Column| self.mark(row, column) == Mark::NotRun && is_wanted(column, &self[column], entry);
            let due: Vec<Column> = self.columns().filter(is_due).collect();
            let may_be_turned =
                thoroughness == Thoroughness::Light && due.iter().any(|&column| self[column].mutant().is_none());
            let turned = if may_be_turned { orientations(observer, entry) } else { Vec::new() };
            let exam = Exam::new(observer, entry, &turned);
            Ok((self.examine(&exam, row, due, thoroughness)?, exam.spent()))
        };
        let results: Vec<Result<_>> = rows.par_iter().with_max_len(1).map(try_row).collect();

        self.marks.resize(corpus.len(), Vec::new());
        let mut ticks = 0;
        for (&row, result) in rows.iter().zip(results) {
            let (marks, spent) = result?;
            self.marks[row.0].resize(self.contenders.len(), Mark::NotRun);
            for (column, mark) in marks {
                self.marks[row.0][column.0] = mark;
                self[column].tally.add(&corpus[row], mark);
            }
            ticks += spent;
        }
        Ok(ticks)
    }

    /// The marks of one test. Mutants that are seldom killed are tried in company, and a company that fails is halved.
    fn examine(
        &self,
        exam: &Exam,
        row: Row,
        mut due: Vec<Column>,
        thoroughness: Thoroughness,
    ) -> Result<Vec<(Column, Mark)>> {
        // Two mutants that are each harmless may fail together, so they get other company on each row.
        StableRng::new(row.0 as u64, "company").shuffle(&mut due);
        let mut marks = Vec::new();
        let mut companies: Vec<Company> = Vec::new();
        let mut loners: Vec<Company> = Vec::new();
        for column in due {
            let contender = &self[column];
            match contender.mutant().zip(exam.observer.probe) {
                Some((mutant, _)) if exam.misses(mutant) => marks.push((column, Mark::Passes)),
                Some((mutant, probe)) if contender.tally.is_rare() => join(&mut companies, probe, column, mutant),
                Some((mutant, _)) => loners.push(vec![(column, mutant)]),
                None => marks.push((column, contender.solution.mark(exam, thoroughness)?)),
            }
        }
        companies.extend(loners);
        while !companies.is_empty() {
            let numbers = |company: &Company| company.iter().map(|&(_, mutant)| mutant).collect();
            let tried = exam.try_companies(&Vec::from_iter(companies.iter().map(numbers)))?;
            for (mut company, mark) in std::mem::take(&mut companies).into_iter().zip(tried) {
                if mark == Mark::Defeats && company.len() > 1 {
                    let second_half = company.split_off(company.len() / 2);
                    companies.extend([company, second_half]);
                } else {
                    marks.extend(company.into_iter().map(|(column, _)| (column, mark)));
                }
            }
        }
        Ok(marks)
    }
}

/// Puts `mutant` in the first company that has room and changes other places of the source, or else in a new one.
fn join(companies: &mut Vec<Company>, probe: &Probe, column: Column, mutant: usize) {
    for company in companies.iter_mut() {
        if company.len() < LARGEST_COMPANY && company.iter().all(|&(_, other)| !probe.outline.overlap(mutant, other)) {
            company.push((column, mutant));
            return;
        }
    }
    companies.push(vec![(column, mutant)]);
}

impl<'a> Index<Column> for KillMatrix<'a> {
    type Output = Contender<'a>;

    fn index(&self, column: Column) -> &Contender<'a> {
        &self.contenders[column.0]
    }
}

impl<'a> IndexMut<Column> for KillMatrix<'a> {
    fn index_mut(&mut self, column: Column) -> &mut Contender<'a> {
        &mut self.contenders[column.0]
    }
}
