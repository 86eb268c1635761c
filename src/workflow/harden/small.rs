//! The search for inputs that the data lacks: those that kill mutants of an accepted submission, or a submission itself.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::bench::{Bench, Entrant, Outcome};
use super::chosen::{Chosen, Why};
use super::data::Seen;
use super::settings::Settings;
use super::vote::Voters;
use crate::core::base::progress::lock;
use crate::core::base::rng::StableRng;
use crate::core::model::input::Input;
use crate::core::pitfall::PitfallSet;
use crate::core::testcase::{Origin, Test};
use crate::search::stages::{self, Given};
use crate::search::{Grade, Observer, Row, Search, Selection, grade_mutants, probe_of_reference};

/// A package with hardly more than its samples is filled up to so many tests. Any other gets the few that it needs.
const FULL_GROUP: usize = 40;
const FEW: usize = 8;

/// For each test that there is room for, so many inputs may be put to a vote.
const TRIES_FOR_EACH: usize = 3;

/// How long a submission may take on a small input of the sweep.
const QUICK_RUN: Duration = Duration::from_secs(1);

/// So many inputs on which a submission differs from the guide are put to a vote.
const MOST_DOUBTS: usize = 3;

/// The seconds that the mutants may take to build, that the sweep has, and the votes on what is chosen.
const BUILDING: u64 = 25;
const SWEEP: u64 = 10;
const VOTING: u64 = 20;

/// What the search leaves for the later steps.
#[derive(Default)]
pub struct Found {
    /// Legal inputs that are not large, with their answers. Those that hold records or were chosen are first.
    pub pool: Vec<(Input, String)>,
    /// How the tests that were there do against the mutants, and how many of those tests were tried.
    pub grade: Option<(Grade, usize)>,
}

/// Searches, and chooses for the widest group. `survivors` are the rejected submissions that the data lets through.
pub fn search(
    voters: &Voters,
    seen: &[Seen],
    survivors: &[usize],
    settings: Settings,
    chosen: &mut Chosen,
    notes: &mut Vec<String>,
) -> Result<Found> {
    let bench = voters.bench;
    let judge = &bench.judge;
    let problem = &*judge.problem;
    let pitfall_set = PitfallSet::new(problem);
    let probe =
        bench.within(settings.seconds(BUILDING), || probe_of_reference(judge, settings.effort, notes))?.flatten();
    let crashes = Mutex::new(Vec::new());
    let observer =
        Observer { judge, problem, pitfall_set: &pitfall_set, probe: probe.as_ref(), crashes: Some(&crashes) };
    let mut search = Search::new(observer, settings.seed, settings.effort);
    let given = admit(bench, &mut search, seen)?;

    let mut is_settled = true;
    for &(stage, seconds) in stages::HARDEN {
        let has_ended =
            bench.within(settings.seconds(seconds), || stages::run(&mut search, &[stage], &given))?.is_some();
        is_settled &= has_ended || !stage.grades();
    }
    let named: Vec<(Row, &str)> = given.suite.iter().map(|&row| (row, &search.corpus[row].test.name[..])).collect();
    let grade = grade_mutants(&search, &named, &given.suite).filter(|_| is_settled).map(|grade| (grade, named.len()));

    let mut doubts = std::mem::take(&mut *lock(&crashes));
    doubts.sort_by_key(Input::volume);
    doubts.truncate(MOST_DOUBTS);
    let (differences, kills) = sweep(bench, &search, survivors, settings.seconds(SWEEP))?;
    doubts.extend(differences);

    let widest = bench.loaded.package.contents.widest_group();
    let mut rows = Vec::new();
    bench.within(settings.seconds(VOTING), || {
        bench.options.progress.begin("voting on the answers", 0);
        doubts.iter().try_for_each(|input| voters.answer(input).map(drop))?;
        for (entrant, input) in kills {
            chosen.vote_and_add(widest, &input, Why::failing(entrant))?;
        }
        select(bench, &search, &given, chosen, &mut rows)
    })?;

    rows.reverse();
    rows.extend(search.best_rows());
    rows.extend(&given.suite);
    rows.extend(search.corpus.cheap_rows().into_iter().rev());
    let mut is_taken = vec![false; search.corpus.len()];
    rows.retain(|&row| !std::mem::replace(&mut is_taken[row.0], true) && !search.corpus[row].is_large());
    let pool = rows.into_iter().map(|row| (search.corpus[row].input().clone(), search.corpus[row].answer.clone()));
    Ok(Found { pool: pool.collect(), grade })
}

/// Puts the package's tests that are not large into `search`.
fn admit(bench: &Bench, search: &mut Search, seen: &[Seen]) -> Result<Given> {
    let tests = &bench.loaded.package.contents.tests;
    bench.options.progress.begin("solving the tests", seen.len());
    let test_of = |(name, seen): (&String, &Seen)| {
        Some(Test { name: name.clone(), ..Test::new(seen.input.clone()?, Origin::File(name.clone())) })
    };
    let suite = search.offer(tests.iter().map(|test| &test.name).zip(seen).filter_map(test_of).collect())?;
    let is_sample = |row: &Row| tests.iter().any(|test| test.is_sample && test.name == search.corpus[*row].test.name);
    Ok(Given { samples: suite.iter().copied().filter(is_sample).collect(), suite, ..Given::default() })
}

/// The inputs on which a voter seems to differ from the guide, and one that fails each of `survivors`.
type Swept<'a> = (Vec<Input>, Vec<(&'a Entrant, Input)>);

/// Runs the other submissions on the inputs of `search`, for up to `time`.
fn sweep<'a>(bench: &'a Bench, search: &Search, survivors: &[usize], time: Duration) -> Result<Swept<'a>> {
    let others = bench.voters().filter(|entrant| !bench.is_guide(entrant));
    let entrants: Vec<&Entrant> = others.chain(survivors.iter().map(|&index| &bench.rejected[index])).collect();
    // A slow program gets through few of them, so the order mixes all sorts.
    let mut rows = search.corpus.cheap_rows();
    StableRng::new(0, "sweep").shuffle(&mut rows);
    rows.splice(0..0, search.best_rows());
    bench.options.progress.begin("comparing the submissions", 0);

    let failures: Mutex<Vec<(usize, Row)>> = Mutex::default();
    let sweep_one = |(number, entrant): (usize, &&Entrant)| {
        let mut found = 0;
        let mut has_unusual = false;
        for &row in &rows {
            let entry = &search.corpus[row];
            let text = search.observer.problem.spec.write(entry.input());
            let outcome = entrant.run_quickly(text.as_bytes(), QUICK_RUN)?;
            if !matches!(outcome, Outcome::TooSlow) && !bench.is_pass(text.as_bytes(), &entry.answer, &outcome)? {
                // An input unlike all the jury's can name no submission, so one of those is enough.
                let is_usual = bench.loaded.broken_habit(entry.input()).is_none();
                if is_usual || !std::mem::replace(&mut has_unusual, true) {
                    lock(&failures).push((number, row));
                }
                found += usize::from(is_usual);
            }
            if found == MOST_DOUBTS {
                break;
            }
        }
        Ok(())
    };
    let at_once = rayon::current_num_threads();
    let turns = entrants.len().div_ceil(at_once).max(1) as u32;
    let numbered: Vec<(usize, &&Entrant)> = entrants.iter().enumerate().collect();
    for batch in numbered.chunks(at_once) {
        bench.within(time / turns, || batch.par_iter().copied().try_for_each(sweep_one))?;
    }

    let mut failures = std::mem::take(&mut *lock(&failures));
    failures.sort_by_key(|&(number, row)| (number, search.corpus[row].tokens));
    let (mut differences, mut kills): Swept = Default::default();
    for (number, row) in failures {
        let input = search.corpus[row].input().clone();
        let entrant = entrants[number];
        if number + survivors.len() < entrants.len() {
            differences.push(input);
        } else if kills.iter().all(|(known, _)| known.name != entrant.name) {
            kills.push((entrant, input));
        }
    }
    Ok((differences, kills))
}

/// Chooses the rows of `search` that add most to the data, and keeps them in `rows`.
fn select(bench: &Bench, search: &Search, given: &Given, chosen: &mut Chosen, rows: &mut Vec<Row>) -> Result<()> {
    let contents = &bench.loaded.package.contents;
    let widest = contents.widest_group();
    let present = contents.tests.len();
    let wants_more = contents.is_bare();
    let room = if wants_more { FULL_GROUP.saturating_sub(present).max(FEW) } else { FEW };
    let mut selection = Selection::new(search, given.suite.clone(), &[], present + room);
    let has_unseen_tests = given.suite.len() < present;
    let mut added = 0;
    while added < room && rows.len() < TRIES_FOR_EACH * room {
        // A test that the search has not seen is large, and may well meet any need of a large input.
        let fits = |row, is_needed| (is_needed || wants_more) && !(has_unseen_tests && search.corpus[row].is_large());
        let Some((row, reason)) = selection.take(search, fits) else { break };
        rows.push(row);
        let why = Why::new(reason.stem(), format!("It is {}", Origin::Selected(reason)));
        added += usize::from(chosen.vote_and_add(widest, search.corpus[row].input(), why)?);
    }
    Ok(())
}
