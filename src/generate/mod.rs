//! Seeded inputs for any spec.
//!
//! `cases` decides how many cases a file has and how large each is. For each, `draft` chooses the integers, a
//! family draws `terrain`, the `palette` fills that with the problem's symbols, `points` and `lists` go where
//! they matter, `repair` meets the constraints on cells, and `pressure` makes the rules matter. Where a plain board
//! is the whole input, the terrain is all that there is to do.
//!
//! A recipe, a size and a seed give the same bytes for ever. So nothing here may use floats, hash order or
//! clocks, or depend on how the packed engine breaks ties, and a change of behaviour needs a new parameter or a
//! new family. What only searches use is free to change: `explore`, `magnify`, `nudge`, `trail`, `tweak` and `vary`.

mod cases;
pub mod common;
mod draft;
mod explore;
mod filler;
mod halving;
mod layers;
mod lists;
mod magnify;
mod nudge;
mod palette;
pub mod param;
mod points;
mod possible;
mod pressure;
mod recipe;
mod repair;
mod sizes;
mod terrain;
#[cfg(test)]
mod tests;
mod trail;
mod tweak;
mod vary;
mod words;

use std::fmt;

use anyhow::{Result, anyhow, bail};

pub use explore::{mixed_longest_side, random_recipe, tiny_inputs, tiny_limit};
pub use magnify::magnify;
pub use nudge::{Nudge, nudge};
pub use possible::{Bound, bounds, check_satisfiable, is_possible, quantities, smallest_possible};
pub use recipe::{Recipe, Wanted};
pub use sizes::random_size;
pub use terrain::families::{self, FAMILIES, Family, family};
pub use trail::{has_trails, with_trail};
pub use tweak::{of_any_magnitude, redraw, tweak};
pub use vary::{embed, embed_board, legalise, mutate, turned};

use vary::from_board;

use crate::grid::Size;
use crate::input::{Input, Standard};
use crate::problem::Problem;
use crate::rng::StableRng;
use crate::text::posix_word;

/// How many inputs in a row the setter's validator may reject.
const REJECTIONS: usize = 200;

/// All that is needed to make one input again.
#[derive(Clone, Debug)]
pub struct SeededRecipe {
    pub recipe: Recipe,
    /// The size of the board, in each case unless the recipe varies it.
    pub size: Size,
    pub seed: u64,
}

/// The error of a recipe that gives no legal input at its size.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(String);

/// Why one attempt at a case failed, as a clause.
struct Stuck(String);

impl SeededRecipe {
    /// A legal input for `problem`. Any error but [`Impossible`] is the recipe's or the validator's own.
    pub fn generate(&self, problem: &Problem) -> Result<Input> {
        problem.bounds().check(self.size).map_err(|refusal| Impossible(format!("{refusal}, or pass --max-size")))?;
        let fixes = self.recipe.fixes(&problem.spec).map_err(|refusal| anyhow!(refusal))?;
        let standard = if self.recipe.get(&common::DEFINED) { Standard::Defined } else { Standard::Legal };
        let mut rng = StableRng::new(self.seed, self.recipe.family.name);
        let order = draft::Order { problem, recipe: &self.recipe, fixes: &fixes, standard };
        let (mut objection, mut last) = (String::new(), None);
        for _ in 0..REJECTIONS {
            let input = cases::input(&order, self.size, &mut rng).map_err(|Stuck(why)| {
                Impossible(format!("no legal {} input was found: {why}; use another size or recipe", self.size))
            })?;
            // A family that leaves nothing to chance would be rejected for ever.
            if last.as_ref() == Some(&input) {
                break;
            }
            let Some(why) = problem.objection(&input)? else { return Ok(input) };
            (objection, last) = (why, Some(input));
        }
        bail!(Impossible(format!(
            "no {} input of this recipe passes: {objection}; use another recipe or size",
            self.size
        )))
    }

    /// Like [`Self::generate`], but an input with no defined answer is made again with `defined` in its recipe.
    pub fn generate_defined(&mut self, problem: &Problem) -> Result<Input> {
        let input = self.generate(problem)?;
        if problem.spec.undefined(&input).is_none() {
            return Ok(input);
        }
        self.recipe = self.recipe.clone().with(&common::DEFINED, true);
        self.generate(problem)
    }

    /// Like [`Self::generate`], but a recipe that is [`Impossible`] gives nothing.
    pub fn try_generate(&self, problem: &Problem) -> Result<Option<Input>> {
        match self.generate(problem) {
            Err(error) if error.is::<Impossible>() => Ok(None),
            result => result.map(Some),
        }
    }
}

/// The arguments of `gen` that follow the problem.
impl fmt::Display for SeededRecipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} --size {} --seed {}", posix_word(self.recipe.to_string()), self.size, self.seed)
    }
}
