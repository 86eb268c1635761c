//! The loop whose count explodes in a program that is too slow, and how it grows.

use super::report::Suspect;
use crate::core::generate::SeededRecipe;
use crate::core::model::grid::Size;
use crate::core::model::problem::Problem;
use crate::core::testcase::Test;
use crate::search::{Probe, tokens};

/// Steps are counted for about so many milliseconds on one input.
const MILLISECONDS: u64 = 700;

/// A loop is to blame for the work within it, unless something there runs this many times as often.
const DOMINANCE: u64 = 10;

/// The sides of the inputs on which growth is measured: from the first, each half as long again as the one before.
const FIRST_SIDE: usize = 4;

/// How the exponent of growth in the size of the input is told, by the least exponent of each.
const GROWTHS: [(f64, &str); 5] = [
    (3.5, "faster than any small power of the input's size"),
    (2.6, "about as the cube of the input's size"),
    (1.75, "about as the square of the input's size"),
    (1.25, "about as the input's size to the power 1.5"),
    (f64::MIN, "about in step with the input's size"),
];

/// The count of one block on one input.
struct Measure {
    size: String,
    tokens: usize,
    rounds: u64,
}

/// The outermost loop or function that does most of the work on the input of `slow`.
pub fn of(meter: &Probe, problem: &Problem, slow: &Test) -> Option<Suspect> {
    let most = meter.steps_in(MILLISECONDS);
    let counts_on = |test: &Test| meter.run(problem.spec.write(&test.input).as_bytes(), &[], most).ok()?.counts;
    let counts = counts_on(slow)?;
    let repeating = (0..counts.len()).filter(|&block| meter.outline.block(block).repeats);
    let hottest = repeating.clone().max_by_key(|&block| counts[block])?;
    let encloses = |outer: usize| meter.outline.block(outer).lines.contains(meter.outline.block(hottest).lines.start());
    let block = repeating.clone().find(|&block| encloses(block) && DOMINANCE * counts[block] >= counts[hottest])?;
    // So few steps are not what made it slow, or else are those of reading the input.
    let size = tokens(problem, &slow.input) as u64;
    let is_beyond_reading = counts[block] > DOMINANCE * size;

    let mut measures: Vec<Measure> = Vec::new();
    for test in smaller(problem, slow) {
        let Some(counts) = counts_on(&test).filter(|counts| counts.iter().sum::<u64>() <= most) else { break };
        measures.push(Measure {
            size: test.input.describe_size(),
            tokens: tokens(problem, &test.input),
            rounds: counts[block],
        });
    }
    let reason = match &measures[..] {
        [.., small, large] if small.rounds > 0 && large.tokens > small.tokens => {
            let exponent =
                (large.rounds as f64 / small.rounds as f64).ln() / (large.tokens as f64 / small.tokens as f64).ln();
            let (least, growth) = GROWTHS.iter().find(|(least, _)| exponent >= *least)?;
            if *least == f64::MIN && !is_beyond_reading {
                return None;
            }
            format!(
                "its count explodes: {} rounds at {} and {} at {}, so it grows {growth}",
                small.rounds, small.size, large.rounds, large.size
            )
        }
        _ if is_beyond_reading => {
            format!("its count explodes: over {} rounds on an input of {size} cells and numbers", counts[block])
        }
        _ => return None,
    };
    Some(Suspect { line: *meter.outline.block(block).lines.start(), reason })
}

/// Inputs of the recipe of `slow` at growing sizes, all below its own.
fn smaller<'a>(problem: &'a Problem, slow: &'a Test) -> impl Iterator<Item = Test> + 'a {
    let whole = slow.input.size();
    let sides = std::iter::successors(Some(FIRST_SIDE), |side| Some(side + side / 2));
    sides.take_while(move |&side| side < whole.rows.max(whole.cols)).filter_map(move |side| {
        let size = problem.fit(Size::new(side.min(whole.rows), side.min(whole.cols)));
        Test::generate(problem, SeededRecipe { size, ..slow.seeded.clone()? })
    })
}
