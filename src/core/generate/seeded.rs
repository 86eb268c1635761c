//! A recipe with a size and a seed, and the one input that they give.

use std::fmt;

use anyhow::{Result, anyhow, bail};

use super::recipe::Recipe;
use super::request::{Request, Stuck};
use super::{cases, common};
use crate::core::base::rng::StableRng;
use crate::core::base::text::posix_word;
use crate::core::model::grid::Size;
use crate::core::model::input::{Input, Standard};
use crate::core::model::problem::Problem;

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

impl SeededRecipe {
    /// A legal input for `problem`. An error other than [`Impossible`] means that the recipe does not suit the
    /// problem, or that the setter's validator could not be run.
    pub fn generate(&self, problem: &Problem) -> Result<Input> {
        problem.bounds().check(self.size).map_err(|refusal| Impossible(format!("{refusal}, or pass --max-size")))?;
        let fixes = self.recipe.fixes(&problem.spec).map_err(|refusal| anyhow!(refusal))?;
        let standard = if self.recipe.get(&common::DEFINED) { Standard::Defined } else { Standard::Legal };
        let mut rng = StableRng::new(self.seed, self.recipe.family.name);
        let request = Request { problem, recipe: &self.recipe, fixes: &fixes, standard, is_thorough: false };
        let mut objection = String::new();
        let mut last_rejected = None;
        for _ in 0..REJECTIONS {
            let input = cases::input(&request, self.size, &mut rng).map_err(|Stuck(why)| {
                Impossible(format!("no legal {} input was found: {why}; use another size or recipe", self.size))
            })?;
            // A family that leaves nothing to chance would be rejected for ever.
            if last_rejected.as_ref() == Some(&input) {
                break;
            }
            let Some(why) = problem.objection(&input)? else { return Ok(input) };
            objection = why;
            last_rejected = Some(input);
        }
        let programs = &problem.programs;
        let may_lack_arguments =
            programs.validator.is_some() && programs.validator_arguments.is_empty() && problem.samples.is_empty();
        let remedy = match may_lack_arguments {
            true => {
                "if it needs arguments, write them after its name, as in 'check.py group=1', or else use another recipe or size"
            }
            false => "use another recipe or size",
        };
        bail!(Impossible(format!("no {} input of this recipe passes: {objection}; {remedy}", self.size)))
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
