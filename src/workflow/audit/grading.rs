//! How strong any tests are: against the pitfalls, against mutants of the reference, and by the spread of their answers.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::core::base::text::sha256;
use crate::core::model::input::Input;
use crate::core::pitfall::PitfallSet;
use crate::core::testcase::{Origin, Test};
use crate::host::judge::Judge;
use crate::search::stages::{self, Given};
use crate::search::{
    Effort, Grade, Mark, Observer, Row, Sameness, Score, Search, grade_mutants, grade_unseen, probe_of_reference,
    sameness,
};
use crate::workflow::build::harden::is_late;
use crate::workflow::suite::folder;

#[derive(Debug, Serialize, Deserialize)]
pub struct GradedPitfall {
    pub name: String,
    pub explanation: String,
    /// The number of tests known to defeat it.
    pub defeats: usize,
    /// Their names.
    pub tests: Vec<String>,
    /// For a survivor, a small input that would defeat it.
    pub input: Option<String>,
    /// Or else the arguments of `gen` for a large one.
    pub case: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Grading {
    pub pitfalls: Vec<GradedPitfall>,
    /// For each test, a mark for each pitfall.
    pub marks: Vec<Vec<Mark>>,
    pub mutants: Option<Grade>,
    /// On the pitfalls or the mutants that hardening does not see.
    pub unseen: Option<Score>,
    pub sameness: Option<Sameness>,
    pub notes: Vec<String>,
}

impl GradedPitfall {
    /// Whether it passes all the tests, though some input is known to defeat it.
    pub fn survives(&self) -> bool {
        self.input.is_some() || self.case.is_some()
    }
}

/// Grades `tests`, which are legal, unless the cache has their grading.
pub fn grade(judge: &Judge, tests: &[(&folder::TestFiles, &Input)], effort: Effort) -> Result<Grading> {
    let mut key = format!("grading {effort:?}");
    for (test, input) in tests {
        key += &format!("{:?}", (&test.name, &test.group, test.sample, sha256(judge.problem.spec.write(input))));
    }
    judge.remembered(&key, &[], || grade_afresh(judge, tests, effort))
}

fn grade_afresh(judge: &Judge, tests: &[(&folder::TestFiles, &Input)], effort: Effort) -> Result<Grading> {
    let problem = &*judge.problem;
    let pitfall_set = PitfallSet::new(problem);
    let mut notes = Vec::new();
    let probe = probe_of_reference(judge, effort, &mut notes)?;
    let observer = Observer { judge, problem, pitfall_set: &pitfall_set, probe: probe.as_ref(), crashes: None };
    let mut search = Search::new(observer, 0, effort);
    let given = admit(&mut search, tests)?;
    stages::run(&mut search, stages::AUDIT, &given)?;
    if probe.is_some() {
        stages::run(&mut search, stages::AUDIT_WITH_MUTANTS, &given)?;
    }

    let named: Vec<(Row, &str)> =
        given.suite.iter().zip(tests).map(|(&row, (test, _))| (row, &test.name[..])).collect();
    let mutants = grade_mutants(&search, &named, &given.early);
    let answer_of = |row: Row| (search.corpus[row].input(), &search.corpus[row].answer[..]);
    let answers: Vec<_> = given.suite.iter().copied().map(answer_of).collect();
    let sameness = sameness(&answers, search.corpus.rows().map(answer_of));
    let unseen = grade_unseen(&mut search, mutants.as_ref(), &given)?;

    // The pitfalls of a stand-in problem say nothing of the tests.
    let graded = if pitfall_set.solves_real_problem() { pitfall_set.pitfalls.len() } else { 0 };
    let pitfalls = (0..graded).map(|index| grade_pitfall(&search, &named, index)).collect();
    let marks_of =
        |&row: &Row| (0..graded).map(|index| search.matrix.mark(row, search.pitfall_column(index))).collect();
    Ok(Grading { pitfalls, marks: given.suite.iter().map(marks_of).collect(), mutants, unseen, sameness, notes })
}

/// Puts `tests` and the problem's samples into `search`.
fn admit(search: &mut Search, tests: &[(&folder::TestFiles, &Input)]) -> Result<Given> {
    let judge = search.observer.judge;
    judge.progress().begin("solving the tests", tests.len());
    let named = |&(test, input): &(&folder::TestFiles, &Input)| Test {
        name: test.name.clone(),
        ..Test::new(input.clone(), Origin::File(test.name.clone()))
    };
    let suite = search.admit(tests.iter().map(named).collect())?;
    let mut samples = search.admit(Test::samples(&judge.problem).collect())?;
    let mut early = Vec::new();
    for (&row, (test, _)) in suite.iter().zip(tests) {
        if test.sample {
            samples.push(row);
        }
        if !is_late(&test.name, test.group.as_deref()) {
            early.push(row);
        }
    }
    Ok(Given { samples, suite, early, ..Given::default() })
}

/// How `suite`, whose rows have these names, does against the pitfall with this `index`.
fn grade_pitfall(search: &Search, suite: &[(Row, &str)], index: usize) -> GradedPitfall {
    let pitfall_set = search.observer.pitfall_set;
    let column = search.pitfall_column(index);
    let killers = suite.iter().filter(|&&(row, _)| search.matrix.mark(row, column) == Mark::Defeats);
    let tests: Vec<String> = killers.map(|&(_, name)| name.to_owned()).collect();
    let mut input = None;
    let mut case = None;
    if tests.is_empty() {
        match &pitfall_set.counterexamples[index] {
            Some(counterexample) => input = Some(pitfall_set.problem.spec.write(counterexample)),
            None => case = pitfall_set.extreme_against(index).map(|extreme| extreme.seeded.to_string()),
        }
    }
    let pitfall = &pitfall_set.pitfalls[index];
    GradedPitfall {
        name: pitfall.name.clone(),
        explanation: pitfall.explanation.clone(),
        defeats: tests.len(),
        tests,
        input,
        case,
    }
}
