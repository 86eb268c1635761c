//! Recognising samples as those of a built-in problem. Nothing else in inference looks at the catalogue.

use anyhow::{Result, bail};

use super::samples::{Sample, Samples};
use crate::core::model::catalogue::{self, ENTRIES, Entry, sample_digest};
use crate::core::model::input::{Input, Sizes};
use crate::core::model::problem::{self, Problem};

/// The built-in problem that these samples certainly belong to.
///
/// An address decides by itself. Without one, all of the entry's published samples must be there, and no other sample
/// may tell against it, as a harder version of a problem often repeats the samples of the easier.
pub fn recognise(samples: &Samples) -> Option<&'static Entry> {
    if let Some(entry) = samples.address.as_deref().and_then(catalogue::at_address) {
        return Some(entry);
    }
    let digest = |sample: &Sample| Some(sample_digest(&sample.input, sample.output.as_ref()?));
    let digests: Vec<String> = samples.all.iter().filter_map(digest).collect();
    let suits_all = |problem: Problem| samples.all.iter().all(|sample| as_input_of(&problem, sample).is_ok());
    let suits = |entry: &&Entry| entry.has_its_samples_among(&digests) && entry.load().is_ok_and(suits_all);
    let found: Vec<&Entry> = ENTRIES.iter().filter(suits).collect();
    if let [only] = found[..] { Some(only) } else { None }
}

/// The problem of `entry` with the user's samples in place of its own, and a note on each that is left out.
pub fn with_samples(entry: &Entry, samples: &Samples) -> Result<(Problem, Vec<String>)> {
    let mut problem = entry.load()?;
    let mut notes = samples.notes.clone();
    let mut taken = Vec::new();
    for sample in &samples.all {
        match (as_input_of(&problem, sample), &sample.output) {
            (Ok(input), Some(output)) => taken.push(problem::Sample { input, output: output.clone(), line: 1 }),
            (Ok(_), None) => notes.push(format!("{} is left out, as it has no output", sample.name)),
            (Err(why), _) => notes.push(format!("a sample is left out: {why}")),
        }
    }
    if !taken.is_empty() {
        problem.samples = taken;
    }
    Ok((problem, notes))
}

/// The input of `sample`, if it is legal and the problem's rules do not give it another answer.
fn as_input_of(problem: &Problem, sample: &Sample) -> Result<Input> {
    let input = problem.read(sample.input.as_bytes(), Sizes::Bounded, &sample.name)?;
    if let Some(output) = &sample.output
        && problem.is_built_in()
        && catalogue::other_answer(problem, &input, output)?.is_some()
    {
        bail!("{}: its output is not the answer", sample.name);
    }
    Ok(input)
}
