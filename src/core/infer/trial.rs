//! Asking the reference which of several readings is the one that it reads.
//!
//! Under the right reading it ends cleanly, reads to the end of the input and no further, and prints something for each case.
//! Most answers also stay the same when the board is mirrored, which they do not if it was read in another shape.

use anyhow::Result;
use rayon::prelude::*;

use crate::core::generate::turned;
use crate::core::model::grid::Symmetry;
use crate::core::model::input::{Cases, Input};
use crate::core::model::problem::Problem;
use crate::core::seeds;

/// How many inputs of each reading the reference is given.
const INPUTS: usize = 24;

/// How many are drawn to choose those from, as boards that are not square tell more.
const DRAWN: usize = 3 * INPUTS;

/// Steady answers are a share of at least this many, so that a few lucky ones do not get the full score.
const LEAST_COMPARED: usize = INPUTS / 2;

/// How many inputs also go to the sanitizers, which are slow.
const SANITIZED: usize = 8;

/// A hang is slow, so no further batch is tried after a few.
const BATCH: usize = 4;
const MOST_HANGS: usize = 2;

const SYMMETRIES: [Symmetry; 3] = [Symmetry::new(true, 0), Symmetry::new(true, 2), Symmetry::TRANSPOSE];

/// What a reference can say of an input. Inference runs no program itself, and asks this instead.
pub trait Opinion: Sync {
    /// Its output for `text`, which may have any layout, if it is a plausible one and comes quickly.
    fn answer(&self, text: &[u8]) -> Result<Option<String>>;

    /// How many of those runs have passed a limit so far.
    fn hangs(&self) -> usize;

    /// Whether it has been asked for so long that it should be asked no more.
    fn is_weary(&self) -> bool;

    /// Whether a sanitizer stops it on `text`. This is slow, and on a large input it may say nothing.
    fn strays(&self, text: &[u8]) -> Result<bool>;
}

struct Response {
    /// Its tokens in order of the alphabet, so that a map equals its mirror image.
    answer: Vec<String>,
    /// Whether the answer changes without the last line. It cannot, if the reference stops reading before that.
    needs_end: bool,
    /// For each symmetry, whether the answer stayed the same.
    steady: Vec<bool>,
}

/// The sum of three percentages: the inputs that are read cleanly, those whose end matters, and the steady answers.
pub fn score(problem: &Problem, reference: &dyn Opinion) -> Result<usize> {
    // A guess about single cells can make generating slow, and has no bearing on how a program reads.
    let problem = &problem.with_spec(problem.spec.keeping(|_, known| known.rule.claim().is_none()));
    let problem = &seeds::modest(problem).unwrap_or_else(|| problem.clone());
    let mut inputs: Vec<Input> = (0..DRAWN)
        .take_while(|_| !reference.is_weary())
        .filter_map(|number| Some(seeds::small(problem, 0, number)?.input))
        .collect();
    // A square hides the order of its sides.
    inputs.sort_by_key(|input| input.size().rows == input.size().cols);
    inputs.truncate(INPUTS);
    let mut responses = Vec::new();
    let earlier_hangs = reference.hangs();
    for batch in inputs.chunks(BATCH) {
        if reference.hangs() < earlier_hangs + MOST_HANGS && !reference.is_weary() {
            let is_sanitized = responses.len() < SANITIZED;
            let of_batch = batch.par_iter().map(|input| respond(problem, reference, input, is_sanitized));
            responses.extend(of_batch.collect::<Result<Vec<_>>>()?);
        }
    }
    let tried = responses.len();
    let clean: Vec<Response> = responses.into_iter().flatten().collect();
    // An answer that most inputs have is steady under any reading.
    let times = |response: &&Response| clean.iter().filter(|other| other.answer == response.answer).count();
    let commonest = clean.iter().max_by_key(times).map(|response| &response.answer);
    let telling = clean.iter().filter(|response| Some(&response.answer) != commonest);
    let steady: Vec<bool> = telling.flat_map(|response| response.steady.clone()).collect();
    let percent = |part: usize, whole: usize| 100 * part / whole.max(1);
    let read_whole = clean.iter().filter(|response| response.needs_end).count();
    let stayed = steady.iter().filter(|&&is_steady| is_steady).count();
    Ok(percent(clean.len() + read_whole, tried) + percent(stayed, steady.len().max(LEAST_COMPARED)))
}

/// The sorted tokens of the reference's output for `text`, if it gives one.
fn sorted_answer(reference: &dyn Opinion, text: &str) -> Result<Option<Vec<String>>> {
    let Some(output) = reference.answer(text.as_bytes())? else { return Ok(None) };
    let mut tokens: Vec<String> = output.split_whitespace().map(str::to_owned).collect();
    tokens.sort();
    Ok(Some(tokens))
}

/// What the reference makes of `input`, if it reads that cleanly.
fn respond(problem: &Problem, reference: &dyn Opinion, input: &Input, is_sanitized: bool) -> Result<Option<Response>> {
    let ask = |text: &str| sorted_answer(reference, text);
    let text = problem.spec.write(input);
    let Some(answer) = ask(&text)?.filter(|answer| answer.len() >= input.cases.len()) else { return Ok(None) };
    let reads_on = ask(&text.repeat(2))?.is_some_and(|longer| longer != answer);
    if reads_on || (is_sanitized && reference.strays(text.as_bytes())?) {
        return Ok(None);
    }
    let shorter = text.trim_end().rsplit_once('\n').map_or("", |(start, _)| start);
    // Without its sentinel, a program may read for ever.
    let needs_end = matches!(problem.spec.cases, Cases::Until(_)) || ask(shorter)?.is_none_or(|other| other != answer);
    let mut steady = Vec::new();
    for image in SYMMETRIES.iter().filter_map(|&symmetry| turned(problem, input, symmetry)) {
        if image != *input
            && let Some(other) = ask(&problem.spec.write(&image))?
        {
            steady.push(other == answer);
        }
    }
    Ok(Some(Response { answer, needs_end, steady }))
}
