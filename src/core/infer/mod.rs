//! A problem file from samples, and from the statement if there is one.
//!
//! 1. `layouts` takes the user's layout or the statement's `block`, or has `search` find those that explain the rows.
//! 2. `pasted` and `prose` read the bounds in the statement's sentences.
//! 3. `coordinates` finds the ways in which the integers of each layout may name cells.
//! 4. Each such `reading` becomes a `draft`. It has `cells`, the bounds that are `stated` of its integers and of other
//!    `topics`, and guessed `ranges` for the rest. Its promises are `spoken` in the statement, or come from `mining`.
//!    `construed` then tells which sentences those account for.
//! 5. `ranking` puts the readings in order. Where several fit, a `trial` of the reference may tell them apart.
//!
//! `jury` goes on from there for a package, which has many tests and a validator. Where the samples are calls of
//! a function, `function` takes the place of these steps.

mod alphabets;
mod block;
mod cells;
mod comparison;
mod construed;
mod coordinates;
mod cues;
mod draft;
mod evidence;
mod forms;
mod function;
mod hints;
mod inferred;
pub mod jury;
mod known;
mod layouts;
mod mining;
mod names;
mod outline;
mod pasted;
mod patterns;
mod powers;
mod prose;
mod ranges;
mod ranking;
mod reading;
mod sampled;
mod samples;
mod search;
mod sheet;
mod spoken;
mod stated;
#[cfg(test)]
mod tests;
mod topics;
mod trial;

use anyhow::{Result, ensure};

use coordinates::Coordinates;
use evidence::Evidence;
use forms::Price;
pub use function::arity_of;
pub use hints::Hints;
use hints::squeezed;
pub use inferred::Inferred;
pub use known::{recognise, with_samples};
use layouts::layouts;
use mining::Knowledge;
use names::Names;
use pasted::Pasted;
pub use ranges::ROOMY_SIDE;
pub use ranking::Reference;
use ranking::{Priced, borne_out, load, readings};
use reading::{Reading, Sources};
pub use samples::{Sample, Samples};
use sheet::Sheet;
pub use trial::Opinion;

use crate::core::base::text::{excerpt, some_of};
use crate::core::statement::Part;

/// The most rivals that the user is told of.
const MOST_DOUBTS: usize = 3;

/// The most sentences that are shown as not read, and the most characters of each.
const MOST_UNREAD: usize = 8;
const LONGEST_UNREAD: usize = 200;

/// The longest text of `--constraints` or `--layout`.
const MAX_HINT: usize = 20_000;

/// Writes a word as the user's shell must be given it.
pub type Quote = fn(&str) -> String;

/// The problem that best explains `samples`. The flags that its doubts suggest are written with `quote`.
pub fn infer(samples: &Samples, hints: &Hints, reference: Option<Reference>, quote: Quote) -> Result<Inferred> {
    if let Some(arity) = arity_of(samples) {
        check_lengths(hints)?;
        return function::infer(samples, arity, hints, reference.map_or(&[], |reference| reference.written));
    }
    with_readings(samples, hints, |readings, pasted| choose(readings, pasted, samples, hints, reference, quote))
}

fn check_lengths(hints: &Hints) -> Result<()> {
    let longest = hints.constraints.len().max(hints.layout.as_ref().map_or(0, String::len));
    ensure!(
        longest <= MAX_HINT,
        "--constraints and --layout are limited to {MAX_HINT} bytes; pass a whole statement with --statement"
    );
    Ok(())
}

/// What `then` makes of the readings of `samples`, of which there is at least one, and of the bounds that were pasted.
fn with_readings<T>(
    samples: &Samples,
    hints: &Hints,
    then: impl FnOnce(Vec<Priced>, &Pasted) -> Result<T>,
) -> Result<T> {
    check_lengths(hints)?;
    let sheets: Vec<Sheet> = samples.all.iter().chain(&samples.further).map(Sheet::new).collect();
    let mut evidence: Vec<(Price, Evidence)> = Vec::new();
    let sentences = samples.statement.as_ref().map_or(&[][..], |statement| &statement.sentences);
    let block = if hints.layout.is_none() { block::layout(sentences, &sheets) } else { None };
    for (price, layout) in layouts(&sheets, hints, block.as_ref())? {
        let matches: Result<Vec<_>, _> = sheets.iter().map(|sheet| sheet.read(&layout)).collect();
        if let Ok(matches) = matches {
            evidence.push((price, Evidence::new(&layout, &matches)));
        }
    }
    let has_own_names = block.is_some() || hints.layout.is_some();
    let names = Names(evidence.first().filter(|_| has_own_names).map(|(_, evidence)| &evidence.layout));
    let pasted = Pasted::read(&hints.constraints, sentences, names);
    let has = |part: Part| sentences.iter().any(|sentence| sentence.part == part);
    let knowledge = match (has(Part::Input), has(Part::Constraints)) {
        (true, true) if block.is_some() => Knowledge::Formal,
        (true, _) => Knowledge::Prose,
        (false, _) => Knowledge::SamplesAlone,
    };
    let sources = Sources { samples, hints, pasted: &pasted, has_own_names, knowledge };
    then(readings(&evidence, sources).map_err(|error| pasted.explain(error))?, &pasted)
}

fn choose(
    mut readings: Vec<Priced>,
    pasted: &Pasted,
    samples: &Samples,
    hints: &Hints,
    reference: Option<Reference>,
    quote: Quote,
) -> Result<Inferred> {
    if let Some(reference) = reference
        && readings.len() > 1
    {
        readings = borne_out(readings, samples, reference)?;
    }
    let chosen = &readings[0].reading;
    check_dropped(chosen, hints)?;
    let rivals = readings[1..].iter().take(MOST_DOUBTS);
    let mut doubts: Vec<String> =
        rivals.map(|rival| format!("the samples also fit {}", rival.reading.flags(chosen, quote))).collect();
    let brief = |sentence: &String| excerpt(sentence, 1, LONGEST_UNREAD);
    for (sentence, meanings) in chosen.construed.iter().take(MOST_UNREAD) {
        doubts.push(format!("{} (taken to mean `{}`)", brief(sentence), meanings.join("`, `")));
    }
    let unread: Vec<String> = chosen.unread.iter().take(MOST_UNREAD).map(brief).collect();
    let file = chosen.draft.file(samples, reference.map_or(&[], |reference| reference.written), &doubts, &unread);
    let mut problem = load(&file)?;
    if let Some(assumptions) = &mut problem.assumptions {
        assumptions.doubts = doubts;
    }
    let notes = [samples.notes.clone(), pasted.notes.clone(), Vec::from_iter(unused_note(&chosen.unused))].concat();
    Ok(Inferred { file, problem, notes, habits: Vec::new() })
}

/// Refuses a `--drop` that names none of the assumptions of `reading`.
fn check_dropped(reading: &Reading, hints: &Hints) -> Result<()> {
    for text in &hints.dropped {
        let assumed: Vec<&str> = reading.draft.assumed.iter().map(|guess| &guess.text[..]).collect();
        let is_known = reading.dropped.iter().any(|known| squeezed(known) == squeezed(text));
        ensure!(is_known, "--drop: `{}` is not assumed; choose from `{}`", excerpt(text, 1, 60), assumed.join("`, `"));
    }
    Ok(())
}

impl Reading<'_> {
    /// The flags that choose this reading over `other`.
    fn flags(&self, other: &Reading, quote: Quote) -> String {
        let Coordinates { origin, pairs, .. } = &self.draft.coordinates;
        let layout = &self.draft.layout;
        let mut flags = format!("--layout {}", quote(&outline::one_line(layout)));
        let must_state_origin = *origin != 1 || other.draft.coordinates.origin != 1;
        if must_state_origin && let Some(pair) = pairs.first() {
            let bound = format!("{origin} <= {}", layout.name(pair.row));
            flags += &format!(" --constraints {}", quote(&bound));
        }
        flags
    }
}

/// The note on the comparisons that are `unused`, if there are any.
fn unused_note(unused: &[String]) -> Option<String> {
    unused.first()?;
    let quoted: Vec<String> = unused.iter().map(|text| format!("`{text}`")).collect();
    let quoted = some_of(&quoted.iter().map(String::as_str).collect::<Vec<_>>());
    Some(format!("no integer keeps {quoted} in every sample, so that is not used; --layout can name the integers"))
}
