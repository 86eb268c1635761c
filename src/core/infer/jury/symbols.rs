//! The symbols and the amounts that a validator allows in a cell or a word, though no test has them.

use anyhow::Result;
use rayon::prelude::*;

use super::bounds::furthest;
use super::given::Accepts;
use crate::core::infer::Sample;
use crate::core::model::input::{Input, InputSpec, Spacing};

/// A validator that accepts these does not look at the symbols at all.
const NEVER_SYMBOLS: [&str; 2] = ["`", "\""];

/// How many places of a grid are tried, and of how many seeds.
const PLACES: usize = 2;

const ABSURD_AMOUNT: i128 = 4 * 10_i128.pow(18);

/// The text of a legal input, cut at one of its symbols.
struct Slot {
    before: String,
    after: String,
}

impl Slot {
    /// The place at which the texts of two inputs differ. `is_spaced` says whether a symbol there is a whole token.
    fn between(spec: &InputSpec, input: &Input, changed: &Input, is_spaced: bool) -> Option<Self> {
        let text = spec.write(input);
        let other = spec.write(changed);
        let ((at, symbol), _) = text.char_indices().zip(other.chars()).find(|((_, one), other)| one != other)?;
        let (start, end) = if is_spaced {
            (text[..at].rfind([' ', '\n']).map_or(0, |blank| blank + 1), at + text[at..].find([' ', '\n'])?)
        } else {
            (at, at + symbol.len_utf8())
        };
        Some(Self { before: text[..start].to_owned(), after: text[end..].to_owned() })
    }

    fn with(&self, symbol: &str) -> String {
        [&self.before, symbol, &self.after].concat()
    }
}

/// A few places in the grid at this index, each in another seed.
fn slots_in_grid(spec: &InputSpec, grid: usize, seeds: &[Input]) -> Vec<Slot> {
    let classes = spec.grids[grid].alphabet.classes();
    let slot = |seed: &Input| {
        let mut changed = seed.clone();
        let cells = changed.cases[0].grids.get_mut(grid)?;
        // The commonest symbol is the least likely to be missed.
        let all: Vec<_> = cells.symbols().take(1000).collect();
        let index = (0..all.len()).max_by_key(|&index| all.iter().filter(|&&other| other == all[index]).count())?;
        let mut ends = classes.iter().flat_map(|class| [class.first, class.symbol(class.symbols - 1)]);
        let other = ends.find(|&symbol| symbol != all[index])?;
        cells.set(cells.shape().stacked().cell(index), other);
        Slot::between(spec, seed, &changed, spec.grids[grid].spacing == Spacing::Spaced)
    };
    seeds.iter().filter_map(slot).take(PLACES).collect()
}

/// An accepted input with `symbol` in one of the `slots`, if there is one.
fn accepted_with(slots: &[Slot], symbol: &str, accepts: Accepts) -> Result<Option<String>> {
    for text in slots.iter().map(|slot| slot.with(symbol)) {
        if accepts(&text)? {
            return Ok(Some(text));
        }
    }
    Ok(None)
}

/// An accepted input for each single character that `slots` can hold, but for those that are `known`.
fn characters(slots: &[Slot], is_known: impl Fn(&str) -> bool, accepts: Accepts) -> Result<Vec<String>> {
    for symbol in NEVER_SYMBOLS {
        if !is_known(symbol) && accepted_with(slots, symbol, accepts)?.is_some() {
            return Ok(Vec::new());
        }
    }
    let unknown: Vec<String> = ('!'..='~').map(String::from).filter(|symbol| !is_known(symbol)).collect();
    unknown.par_iter().filter_map(|symbol| accepted_with(slots, symbol, accepts).transpose()).collect()
}

/// An accepted input for each end of the amounts that `slots` can hold, where that is past the `known` one.
fn amounts(slots: &[Slot], known: [i64; 2], accepts: Accepts) -> Result<Vec<String>> {
    let mut inputs = Vec::new();
    for (end, absurd) in known.map(i128::from).into_iter().zip([-ABSURD_AMOUNT, ABSURD_AMOUNT]) {
        let with = |amount: i128| accepted_with(slots, &amount.to_string(), accepts);
        if let Some(found) = furthest(end, absurd, |amount| Ok(with(amount)?.is_some()))?
            && found != end
        {
            inputs.extend(with(found)?);
        }
    }
    Ok(inputs)
}

/// Accepted inputs that show what `spec` does not allow yet.
pub fn beyond(spec: &InputSpec, seeds: &[Input], accepts: Accepts) -> Result<Vec<Sample>> {
    let mut inputs = Vec::new();
    for (index, grid) in spec.grids.iter().enumerate() {
        let slots = slots_in_grid(spec, index, seeds);
        let numbers = grid.alphabet.classes().iter().filter_map(|class| class.numbers()).flatten();
        match numbers.clone().min().zip(numbers.max()) {
            Some((least, most)) if grid.spacing == Spacing::Spaced => {
                inputs.extend(amounts(&slots, [least, most], accepts)?);
            }
            _ => inputs.extend(characters(&slots, |symbol| grid.alphabet.find(symbol).is_some(), accepts)?),
        }
    }
    for word in spec.words() {
        let slot = |seed: &Input| {
            let mut changed = seed.clone();
            *changed.cases[0].values[word.0].first_mut()? = b'`'.into();
            Slot::between(spec, seed, &changed, false)
        };
        let slots: Vec<Slot> = seeds.iter().filter_map(slot).take(1).collect();
        let is_known = |letter: &str| seeds.iter().any(|seed| seed.cases[0].word(word).contains(letter));
        inputs.extend(characters(&slots, is_known, accepts)?);
    }
    Ok(inputs.iter().map(|input| Sample::new("an input that the validator accepts".to_owned(), input, None)).collect())
}
