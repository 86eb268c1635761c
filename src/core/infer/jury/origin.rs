//! Whether rows and columns count from 0, though no test has a point in the first of them.

use anyhow::Result;

use super::given::Accepts;
use crate::core::infer::Sample;
use crate::core::model::input::{Expr, Input, InputSpec, Var};

/// So many seeds are tried, as a point may need a certain symbol under it.
const SEEDS: usize = 3;

/// An accepted input with a coordinate of 0, where `spec` counts from 1.
///
/// A validator that accepts -1 too does not check the coordinate, and so tells nothing.
pub fn zero_in(spec: &InputSpec, seeds: &[Input], accepts: Accepts) -> Result<Option<Sample>> {
    let places = spec.places();
    let coordinates: Vec<Var> = places.iter().flat_map(|place| place.exprs()).filter_map(Expr::sole_var).collect();
    for seed in seeds.iter().take(SEEDS) {
        for var in coordinates.iter().filter(|&&var| !spec.is_size(var)) {
            let with = |value: i64| {
                let mut changed = seed.clone();
                *changed.cases[0].values[var.0].first_mut()? = value;
                Some(spec.write(&changed))
            };
            if let (Some(zero), Some(negative)) = (with(0), with(-1))
                && accepts(&zero)?
                && !accepts(&negative)?
            {
                return Ok(Some(Sample::new("an input that the validator accepts".to_owned(), &zero, None)));
            }
        }
    }
    Ok(None)
}
