//! The inputs that a search finds strong: for the problem whatever the solution, or for one solution.

use anyhow::Result;

use crate::core::pitfall::PitfallSet;
use crate::core::testcase::{Origin, Test};
use crate::host::judge::Judge;
use crate::host::run::{OutOfTime, Program};
use crate::search::stages::{self, Given};
use crate::search::{Effort, Observer, Probe, Search, Selection, faithful_probe, probe_of_reference, remembered_tests};

/// How many are selected one by one, and how many of those that the search bred last follow them.
const MOST_SELECTED: usize = 150;
const MOST_LATEST: usize = 1500;

/// The search for one solution is not cached, so it gets one part in this many of the effort.
const OWN_EFFORT_SHARE: usize = 3;

/// One search for strong inputs.
#[derive(Clone, Copy)]
pub struct Guided<'a> {
    pub judge: &'a Judge,
    pub pitfall_set: &'a PitfallSet,
    pub seed: u64,
    pub effort: Effort,
}

/// The tests of a search, the best first.
struct Strongest {
    tests: Vec<Test>,
    /// Whether it ended by itself, and not at a deadline.
    is_complete: bool,
}

impl Guided<'_> {
    /// The tests that reach each branch of `solution`, and that tell it from its mutants. One of those may be its fix.
    pub fn by_solution(self, solution: &Program) -> Result<Vec<Test>> {
        let Ok(probe) = faithful_probe(self.judge, solution)? else { return Ok(Vec::new()) };
        Ok(Self { effort: self.effort.divided_by(OWN_EFFORT_SHARE), ..self }.search(Some(&probe))?.tests)
    }

    /// The tests for any solution, and the notes on their search. The cache keeps those of a complete one.
    pub fn by_problem(self) -> Result<(Vec<Test>, Vec<String>)> {
        let key = format!("stress {:?}", (self.seed, self.effort));
        let mut incomplete = None;
        // The validator is asked of each test when it is run.
        let remembered = remembered_tests(self.judge, &self.pitfall_set.problem, &key, &[], || {
            let mut notes = Vec::new();
            let probe = probe_of_reference(self.judge, self.effort, &mut notes)?;
            let Strongest { tests, is_complete } = self.search(probe.as_ref())?;
            if is_complete {
                return Ok((tests, notes));
            }
            incomplete = Some((tests, notes));
            Err(OutOfTime.into())
        });
        incomplete.map_or(remembered, Ok)
    }

    fn search(self, probe: Option<&Probe>) -> Result<Strongest> {
        let Self { judge, pitfall_set, seed, effort } = self;
        let problem = &*judge.problem;
        let mut search = Search::new(Observer { judge, problem, pitfall_set, probe, crashes: None }, seed, effort);
        search.admit(Test::samples(problem).filter(|test| problem.is_valid_and_defined(&test.input)).collect())?;
        let seeded = stages::run(&mut search, stages::STRESS_SEEDING, &Given::default());
        let seeded_rows = search.corpus.len();
        let is_complete =
            match seeded.and_then(|()| stages::run(&mut search, stages::STRESS_BREEDING, &Given::default())) {
                Err(error) if error.is::<OutOfTime>() => false,
                result => result.map(|()| true)?,
            };

        let mut selection = Selection::new(&search, Vec::new(), &[], MOST_SELECTED);
        while selection.suite.len() < MOST_SELECTED && selection.take(&search, |_, _| true).is_some() {}
        let mut selected = selection.suite;
        // A small counterexample is quicker to find and to shrink.
        selected.sort_by_key(|&row| search.corpus[row].is_large());
        let bred = search.corpus.rows().rev().take(search.corpus.len() - seeded_rows);
        let latest = bred.filter(|row| !selected.contains(row)).take(MOST_LATEST);
        let rows = selected.iter().copied().chain(latest);
        let tests = rows.map(|row| Test::new(search.corpus[row].input().clone(), Origin::Search)).collect();
        Ok(Strongest { tests, is_complete })
    }
}
