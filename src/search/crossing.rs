//! Large legal inputs: each extreme of size crossed with each texture, reached by a walk from small legal inputs.
//!
//! Slow solutions pass most suites for want of these. A sort is slow on long rows of two letters, and a rescan on one
//! column, and no recipe of terrain draws either. Every result has passed the problem's validator.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;

use crate::core::base::rng::StableRng;
use crate::core::model::input::{Case, Input, InputSpec, Standard, Var};
use crate::core::model::problem::Problem;
use crate::core::seeds;
use crate::core::stretch::{Extreme, Growth, Region, Texture, extremes, marks_apart, pad, repaint, resize};
use crate::core::testcase::Test;

/// How many small inputs are grown to one extreme, and how many recipes are then drawn if none of those is legal.
const GROWINGS: usize = 18;
const RECIPES: usize = 4;

/// How many legal inputs of an extreme are kept, to be painted over.
const MOST_BASES: usize = 3;

/// How many orders of a board's marks are drawn, to find a legal one.
const ORDERS_OF_MARKS: usize = 6;

/// One extreme of size, and the inputs of that size from which the textures start.
pub struct Corner {
    pub extreme: Extreme,
    pub legal: Vec<Case>,
    /// One that is not legal as it is. A texture may still make it so.
    illegal: Option<Case>,
}

/// The pairs of an extreme, by its index, and a texture that some tests have.
#[derive(Default)]
pub struct Coverage(BTreeSet<(usize, Option<Texture>)>);

/// The largest case of `input`.
pub fn main_case(input: &Input) -> &Case {
    let size = |case: &&Case| case.shape.volume() + case.values.iter().map(Vec::len).sum::<usize>();
    input.cases.iter().max_by_key(size).unwrap_or(&input.cases[0])
}

impl Coverage {
    /// Counts a test whose main case has these integers and this `texture`.
    pub fn add(&mut self, extremes: &[Extreme], case: &Case, texture: Option<Texture>) {
        let reached = (0..extremes.len()).filter(|&index| extremes[index].is_reached_by(case));
        self.0.extend(reached.map(|index| (index, texture)));
    }

    pub fn add_input(&mut self, spec: &InputSpec, extremes: &[Extreme], input: &Input) {
        let case = main_case(input);
        if extremes.iter().any(|extreme| extreme.is_reached_by(case)) {
            self.add(extremes, case, Texture::of(spec, case));
        }
    }

    pub fn has_size(&self, extreme: usize) -> bool {
        self.0.iter().any(|&(index, _)| index == extreme)
    }

    pub fn has(&self, extreme: usize, texture: Option<Texture>) -> bool {
        self.0.contains(&(extreme, texture))
    }
}

fn is_legal(problem: &Problem, case: &Case) -> Result<bool> {
    let input = Input::from(case.clone());
    Ok(problem.is_valid_and_defined(&input) && problem.vet(&input)?)
}

impl Corner {
    /// Walks to each extreme of `problem` from `seeds`, which are legal. The best of those should be first.
    pub fn all(problem: &Problem, seeds: &[&Input], seed: u64) -> Result<Vec<Self>> {
        extremes(problem).into_par_iter().map(|extreme| Self::walk_to(problem, extreme, seeds, seed)).collect()
    }

    fn walk_to(problem: &Problem, extreme: Extreme, seeds: &[&Input], seed: u64) -> Result<Self> {
        let spec = &problem.spec;
        let mut cases: Vec<&Case> = seeds.iter().map(|input| main_case(input)).collect();
        cases.sort_by_key(|case| extreme.excess_of(case));
        cases.truncate(GROWINGS);
        let mut corner = Self { extreme, legal: Vec::new(), illegal: None };
        let mut rng = StableRng::new(seed, corner.extreme.name);
        for (number, case) in cases.iter().cycle().take(GROWINGS).enumerate() {
            let growth = Growth::ALL[(number + number / cases.len()) % Growth::ALL.len()];
            let mut values = corner.extreme.values.clone();
            // Each way to grow gets the greatest parameters in every second round.
            if (number + number / Growth::ALL.len()).is_multiple_of(2) {
                values.extend(greatest_parameters(spec, &values));
            }
            if let Some(grown) = resize(spec, case, &values, growth, &mut rng) {
                corner.consider(problem, grown)?;
            }
            if corner.legal.len() == MOST_BASES {
                break;
            }
        }
        if let Some(size) = corner.illegal.as_ref().map(|case| case.shape.size).filter(|_| corner.legal.is_empty()) {
            let unvetted = problem.without_validator();
            for number in 0..RECIPES {
                let drawn = Test::generate(&unvetted, seeds::sized(&unvetted, seed, number, size));
                let case = drawn.map(|test| main_case(&test.input).clone());
                if let Some(case) = case.filter(|case| corner.extreme.is_reached_by(case)) {
                    corner.consider(problem, case)?;
                }
            }
        }
        if corner.legal.is_empty() && problem.validator.is_some() {
            corner.pad(problem, &cases, &mut rng)?;
        }
        Ok(corner)
    }

    /// Pads `cases` to its size, until one cannot be. Each failure costs dozens of the validator's runs.
    fn pad(&mut self, problem: &Problem, cases: &[&Case], rng: &mut StableRng) -> Result<()> {
        for case in cases.iter().cycle().take(MOST_BASES) {
            let padded = pad(&problem.spec, case, &self.extreme.values, rng, &|case| is_legal(problem, case))?;
            let Some(padded) = padded.filter(|padded| self.extreme.is_reached_by(padded)) else { break };
            self.consider(problem, padded)?;
        }
        Ok(())
    }

    fn consider(&mut self, problem: &Problem, case: Case) -> Result<()> {
        if self.legal.contains(&case) {
            return Ok(());
        }
        if is_legal(problem, &case)? {
            self.legal.push(case);
        } else {
            self.illegal.get_or_insert(case);
        }
        Ok(())
    }

    /// Any case of its size.
    pub fn model(&self) -> Option<&Case> {
        self.legal.first().or(self.illegal.as_ref())
    }

    /// A legal input of its size that is all in a uniform `texture`, but for marks that stand evenly apart.
    pub fn with_marks_apart(&self, problem: &Problem, texture: Texture) -> Result<Option<Input>> {
        let mut rng = StableRng::new(0, self.extreme.name);
        for base in self.legal.iter().cycle().take(ORDERS_OF_MARKS) {
            if let Some(apart) = marks_apart(&problem.spec, base, texture, &mut rng)
                && is_legal(problem, &apart)?
            {
                return Ok(Some(apart.into()));
            }
        }
        Ok(None)
    }

    /// A legal input of its size with as much as can be in `texture`. Each `variant` is another draw.
    pub fn painted(&self, problem: &Problem, texture: Texture, variant: usize) -> Result<Option<Input>> {
        let mut rng = StableRng::new(variant as u64, &format!("{} {texture:?}", self.extreme.name));
        let Some(base) = self.legal.get(variant % self.legal.len().max(1)).or(self.model()) else { return Ok(None) };
        for region in Region::LARGEST_FIRST {
            let painted = repaint(&problem.spec, base, texture, region, &mut rng);
            if painted != *base && is_legal(problem, &painted)? {
                return Ok(Some(painted.into()));
            }
        }
        Ok(None)
    }
}

/// Each pair of a corner, by its index, and a texture that it can have. All corners get one texture before the next.
pub fn pairs(spec: &InputSpec, corners: &[Corner]) -> Vec<(usize, Texture)> {
    let mut pairs = Vec::new();
    for (index, corner) in corners.iter().enumerate() {
        let textures = corner.model().map_or(Vec::new(), |model| Texture::all(spec, model));
        pairs.extend(textures.into_iter().map(|texture| (index, texture)));
    }
    pairs.sort_by_key(|&(_, texture)| texture);
    pairs
}

/// The greatest value of each integer that is no size, given the `sizes`.
fn greatest_parameters(spec: &InputSpec, sizes: &[(Var, i64)]) -> Vec<(Var, i64)> {
    let Ok(mut domains) = spec.domains(Standard::Defined).cloned() else { return Vec::new() };
    for &(var, value) in sizes {
        domains.fix_near(var, value.into());
    }
    let free = seeds::parameters(spec).into_iter().filter(|var| sizes.iter().all(|(size, _)| size != var));
    free.filter_map(|var| Some((var, i64::try_from(domains.get(var).high).ok()?))).collect()
}
