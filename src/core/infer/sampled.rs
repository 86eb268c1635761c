//! The samples as inputs, on which any constraint can be tried.

use anyhow::Result;

use super::samples::Samples;
use crate::core::model::input::{Input, InputSpec, Standard};
use crate::core::model::problem::Problem;

pub struct Sampled {
    /// Its constraints do not matter, but for those that say how a value is written.
    pub problem: Problem,
    pub inputs: Vec<Input>,
}

impl Sampled {
    pub fn new(problem: Problem, samples: &Samples) -> Result<Self> {
        let mut inputs = Vec::new();
        for sample in &samples.all {
            inputs.push(problem.spec.read(sample.input.as_bytes()).map_err(|mistake| mistake.in_file(&sample.name))?);
        }
        Ok(Self { problem, inputs })
    }

    /// The layout under `constraint` alone, if that can be read and every sample keeps it.
    pub fn kept(&self, constraint: &str) -> Option<InputSpec> {
        let spec = self.problem.only_under(constraint)?;
        if self.inputs.iter().all(|input| spec.meets(input, Standard::Legal)) { Some(spec) } else { None }
    }

    pub fn keep(&self, constraint: &str) -> bool {
        self.kept(constraint).is_some()
    }
}

/// `constraint`, which is written as if about the board, for the grid at this index.
pub fn about_grid(spec: &InputSpec, grid: usize, constraint: &str) -> String {
    if grid == 0 { constraint.to_owned() } else { format!("in {}: {constraint}", spec.grids[grid].name) }
}

/// `symbol` in the quotes of the notation.
pub fn quoted(symbol: &str) -> String {
    if symbol.contains('"') { format!("'{symbol}'") } else { format!("\"{symbol}\"") }
}
