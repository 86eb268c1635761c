//! Inputs at the largest size that few recipes draw, grown from what a search has found at small sizes.
//!
//! Each is checked at its full size, so it has the property that its name claims.

use anyhow::Result;

use super::corpus::Row;
use super::crossing::main_case;
use super::state::Search;
use crate::core::base::rng::StableRng;
use crate::core::model::grid::Axis;
use crate::core::model::input::{Case, Input};
use crate::core::model::problem::Problem;
use crate::core::stretch::{Growth, Region, Texture, extremes, repaint, resize};

/// How many small inputs are looked at for one whose last line matters, and how many of those are grown.
const MOST_LOOKED_AT: usize = 150;
const MOST_GROWN: usize = 4;

/// How many inputs with a record of the answer are grown.
const MOST_RECORDS: usize = 2;

/// A board on which nothing can move needs about this many cells, so that its marks lie apart.
const CELLS_OF_A_STANDSTILL: usize = 20;

/// An input, and a word or two for its name.
pub type Named = (&'static str, Input);

fn legal_answer(search: &Search, case: Case) -> Result<Option<(Input, String)>> {
    let problem = search.observer.problem;
    let input = Input::from(case);
    if !problem.is_valid_and_defined(&input) || !problem.vet(&input)? {
        return Ok(None);
    }
    let answer = search.observer.judge.answers.expected_quickly(&input)?;
    Ok(Some((input, answer)))
}

fn grown(problem: &Problem, case: &Case, growth: Growth, number: usize) -> Option<Case> {
    let largest = extremes(problem).into_iter().next()?;
    resize(&problem.spec, case, &largest.values, growth, &mut StableRng::new(number as u64, "decisive"))
}

/// Whether `case`, which has this `answer`, is legal and has another answer without its last line along `axis`.
fn last_line_decides(search: &Search, case: &Case, answer: &str, axis: Axis) -> Result<bool> {
    let Some(cut) = search.observer.problem.spec.edit(case, axis.cut(axis.of(case.shape) - 1, 1)) else {
        return Ok(false);
    };
    Ok(legal_answer(search, cut)?.is_some_and(|(_, other)| other != answer))
}

/// For each axis, an input of the largest size whose answer its last line alone decides.
///
/// A solution whose arrays or loops are one short fails these, even where most answers would not show that.
pub fn decided_by_last_lines(search: &Search) -> Result<Vec<Named>> {
    let problem = search.observer.problem;
    let mut rows = search.corpus.cheap_rows();
    StableRng::new(search.seed, "last lines").shuffle(&mut rows);
    let mut inputs = Vec::new();
    for (axis, name) in [(Axis::Layers, "last-layer"), (Axis::Rows, "last-row"), (Axis::Cols, "last-column")] {
        let is_thick = |row: &&Row| axis.of(main_case(search.corpus[**row].input()).shape) > 2;
        let is_single = |row: &&Row| search.corpus[**row].input().cases.len() == 1;
        let mut tries = 0;
        for &row in rows.iter().filter(is_thick).filter(is_single).take(MOST_LOOKED_AT) {
            let entry = &search.corpus[row];
            let case = main_case(entry.input());
            if !last_line_decides(search, case, &entry.answer, axis)? {
                continue;
            }
            tries += 1;
            if let Some(large) = grown(problem, case, Growth::RepeatOne, tries)
                && let Some((input, answer)) = legal_answer(search, large)?
                && last_line_decides(search, &input.cases[0], &answer, axis)?
            {
                inputs.push((name, input));
                break;
            }
            if tries == MOST_GROWN {
                break;
            }
        }
    }
    Ok(inputs)
}

/// A small input whose board is all wall but for its marks, so that nothing can move.
pub fn standstill(search: &Search) -> Result<Option<Named>> {
    let spec = &search.observer.problem.spec;
    let cases = search.corpus.cheap_rows().into_iter().map(|row| main_case(search.corpus[row].input()));
    let mut rng = StableRng::new(search.seed, "standstill");
    for case in cases.filter(|case| case.shape.volume() >= CELLS_OF_A_STANDSTILL).take(MOST_GROWN) {
        let Some(walls) = Texture::of_walls(spec, case) else { break };
        if let Some((input, _)) = legal_answer(search, repaint(spec, case, walls, Region::All, &mut rng))? {
            return Ok(Some(("standstill", input)));
        }
    }
    Ok(None)
}

/// The input with the largest answer that the search's own records grow into, if that beats all its inputs so far.
///
/// The longest walks of a problem with keys or a budget cross the board again and again, which no family of terrain does.
pub fn longest_walk(search: &Search) -> Result<Option<Named>> {
    let problem = search.observer.problem;
    let number = |answer: &str| answer.trim().parse::<i128>().ok();
    let mut record = search.corpus.rows().filter_map(|row| number(&search.corpus[row].answer)).max();
    let mut best = None;
    let mut rows = search.corpus.cheap_rows();
    // What matters is how often a walk crosses its board.
    let crossings =
        |row: &Row| Some(100 * number(&search.corpus[*row].answer)? / search.corpus[*row].input().volume() as i128);
    rows.sort_by_key(|row| std::cmp::Reverse(crossings(row)));
    for row in rows.into_iter().take(MOST_RECORDS) {
        for growth in [Growth::Spread, Growth::Tile] {
            if let Some(large) = grown(problem, main_case(search.corpus[row].input()), growth, 0)
                && let Some((input, answer)) = legal_answer(search, large)?
                && number(&answer) > record
            {
                record = number(&answer);
                best = Some(("longest-walk", input));
            }
        }
    }
    Ok(best)
}
