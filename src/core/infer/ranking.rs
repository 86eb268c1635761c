//! Putting the readings in order: by their prices, and then by what the reference makes of each.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::coordinates::{self, Coordinates};
use super::evidence::Evidence;
use super::forms::Price;
use super::mining::Knowledge;
use super::outline;
use super::reading::{Reading, Sources};
use super::samples::Samples;
use super::trial::{self, Opinion};
use crate::core::base::text::Mistake;
use crate::core::model::problem::Problem;

/// The most readings that are compared.
const MOST_READINGS: usize = 12;

/// The most that a rival's price may be above that of the likeliest reading.
const MARGIN: i32 = 12;

/// What a reading pays for giving up its board and its points.
const NO_BOARD: i32 = 2 * MARGIN;

/// A reading is ruled out if the reference's score for it is so far below the best.
const DECISIVE: i32 = 20;

/// How many points of that score a point of price is worth.
const SCORE_PER_PRICE: i32 = 2;

pub struct Priced<'a> {
    /// How unusual the reading is, less what the pasted names gain it.
    price: i32,
    pub reading: Reading<'a>,
}

/// A layout with one choice of coordinates, before a reading is made of it.
struct Candidate<'a> {
    /// Whether its layout has an earlier choice.
    is_alternative: bool,
    price: Price,
    evidence: &'a Evidence<'a>,
    coordinates: Coordinates,
}

/// The accepted solutions.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    /// Their files, as the problem file is to name them.
    pub written: &'a [PathBuf],
    /// Gets the first ready to run under a problem's limits. That is slow, and is done only if several readings fit.
    pub consult: &'a dyn Fn(&Problem) -> Result<Box<dyn Opinion>>,
}

/// The likeliest reading, and then its rivals.
pub fn readings<'a>(evidence: &'a [(Price, Evidence)], sources: Sources) -> Result<Vec<Priced<'a>>> {
    let mut found: Vec<Priced> = Vec::new();
    let mut first_error = None;
    let candidates = candidates(evidence, sources.samples.counts_from_zero);
    for Candidate { price, evidence, coordinates, .. } in candidates.into_iter().take(MOST_READINGS) {
        // The stated bounds may make a board too large to hold, or deny that its points are points.
        let bare =
            |error| Reading::new(evidence, Coordinates::NONE, sources).map(|bare| (NO_BOARD, bare)).or(Err(error));
        match Reading::new(evidence, coordinates, sources).map(|reading| (0, reading)).or_else(bare) {
            Ok((surcharge, reading)) => found.push(Priced { price: price as i32 + surcharge - reading.gain, reading }),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    found.sort_by_key(|priced| priced.price);
    let Some(lowest) = found.first().map(|priced| priced.price) else {
        return Err(first_error.unwrap_or_else(|| anyhow!("no layout fits the samples")));
    };
    let mut seen = Vec::new();
    found.retain(|Priced { price, reading }| {
        let identity = (outline::one_line(&reading.draft.layout), reading.draft.coordinates.clone());
        let is_new = !seen.contains(&identity);
        seen.push(identity);
        is_new && *price <= lowest + MARGIN
    });
    // A list of bounds says where each integer lies, so nothing turns on which of them are taken for points.
    if sources.knowledge == Knowledge::Formal {
        found.truncate(1);
    }
    found.par_iter_mut().try_for_each(|priced| priced.reading.add_promises(sources))?;
    Ok(found)
}

/// The candidates in the order in which they are tried.
fn candidates<'a>(evidence: &'a [(Price, Evidence)], counts_from_zero: bool) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for (layout_price, evidence) in evidence {
        let mut choices = coordinates::readings(evidence, counts_from_zero);
        if choices.iter().any(|(_, choice)| choice.is_as_named(&evidence.layout)) {
            choices.retain(|(_, choice)| choice.is_as_named(&evidence.layout));
        }
        for (rank, (price, coordinates)) in choices.into_iter().enumerate() {
            candidates.push(Candidate { is_alternative: rank > 0, price: layout_price + price, evidence, coordinates });
        }
    }
    // Each layout gets a turn before any gets a second.
    candidates.sort_by_key(|candidate| (candidate.is_alternative, candidate.price));
    candidates
}

/// `readings` without those that the reference rules out. An unlikely one must score higher to stay.
pub fn borne_out<'a>(readings: Vec<Priced<'a>>, samples: &Samples, reference: Reference) -> Result<Vec<Priced<'a>>> {
    let mut problems = Vec::new();
    for priced in &readings {
        problems.push(load(&priced.reading.draft.file(samples, &[], &[], &[]))?);
    }
    let opinion = (reference.consult)(&problems[0])?;
    let mut merits = Vec::new();
    for (problem, priced) in problems.iter().zip(&readings) {
        let score = trial::score(problem, &*opinion)?;
        merits.push(score as i32 - SCORE_PER_PRICE * priced.price);
    }
    if opinion.is_weary() {
        return Ok(readings);
    }
    let best = merits.iter().copied().max().unwrap_or(0);
    let mut left: Vec<_> = readings.into_iter().zip(merits).filter(|&(_, merit)| merit + DECISIVE > best).collect();
    // Scores are noisy, so among those near the best, the likeliest stays first.
    left.sort_by_key(|&(_, merit)| merit + DECISIVE / 2 <= best);
    Ok(left.into_iter().map(|(priced, _)| priced).collect())
}

/// The problem that a draft's `file` describes.
pub fn load(file: &str) -> Result<Problem> {
    let refuse = |mistake: Mistake| anyhow!("the samples cannot be described: {}; {}", mistake.cause, mistake.remedy);
    Problem::from_toml(file.as_bytes(), Path::new("")).map_err(refuse)
}
