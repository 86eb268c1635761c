//! The tests that hardening derives from a search, beside those that it selects from one.

use anyhow::Result;

use crate::core::model::input::Input;
use crate::search::crossing::{Corner, Coverage, pairs};
use crate::search::decisive::{self, Named};
use crate::search::{Row, Search};

/// The most tests that are added for their textures alone.
const MOST_TEXTURES: usize = 6;

/// What a group with the tests of `suite` lacks, each with the start of its name.
pub fn lacking(search: &Search, suite: &[Row], seed: u64) -> Result<Vec<(String, Input)>> {
    let Search { observer, .. } = search;
    observer.judge.progress().begin("walking to the largest sizes", 0);
    let mut tests = Vec::new();
    if observer.problem.spec.has_board() && observer.judge.answers.reference().is_none() {
        let mut named: Vec<Named> = decisive::decided_by_last_lines(search)?;
        named.extend(decisive::standstill(search)?);
        named.extend(decisive::longest_walk(search)?);
        tests.extend(named.into_iter().map(|(name, input)| (name.to_owned(), input)));
    }
    // Where rules give the answers, the pitfalls tell which large inputs are slow.
    let wants_textures = !observer.pitfall_set.solves_real_problem();
    if wants_textures || observer.problem.validator.is_some() {
        tests.extend(crossed(search, suite, seed, wants_textures)?);
    }
    Ok(tests)
}

/// An input for each extreme of size that `suite` lacks, and if it `wants_textures` for a few of those.
fn crossed(search: &Search, suite: &[Row], seed: u64, wants_textures: bool) -> Result<Vec<(String, Input)>> {
    let problem = search.observer.problem;
    let spec = &problem.spec;
    let rows = search.best_rows().into_iter().chain(search.corpus.cheap_rows().into_iter().rev());
    let seeds: Vec<&Input> = rows.map(|row| search.corpus[row].input()).collect();
    let corners = Corner::all(problem, &seeds, seed)?;
    let extremes: Vec<_> = corners.iter().map(|corner| corner.extreme.clone()).collect();
    let mut coverage = Coverage::default();
    for &row in suite {
        coverage.add_input(spec, &extremes, search.corpus[row].input());
    }

    let mut tests = Vec::new();
    for (index, corner) in corners.iter().enumerate() {
        if let Some(case) = corner.legal.first().filter(|_| !coverage.has_size(index)) {
            let input = Input::from(case.clone());
            coverage.add_input(spec, &extremes, &input);
            tests.push((corner.extreme.name.to_owned(), input));
        }
    }
    let most = tests.len() + if wants_textures { MOST_TEXTURES } else { 0 };
    for (index, texture) in pairs(spec, &corners) {
        if tests.len() < most
            && !coverage.has(index, Some(texture))
            && let Some(input) = corners[index].painted(problem, texture, 0)?
        {
            coverage.add_input(spec, &extremes, &input);
            tests.push((format!("{}-{}", extremes[index].name, texture.name()), input));
        }
    }
    Ok(tests)
}
