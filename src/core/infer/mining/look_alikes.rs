//! Random cases that look like the samples, and keep no promise but by chance.
//!
//! A look-alike has about the size of one case of a sample. Each of its cells and values is one that some sample has
//! in the same role, and its points lie anywhere on its board.

use crate::core::base::rng::StableRng;
use crate::core::infer::coordinates::Coordinates;
use crate::core::infer::sampled::Sampled;
use crate::core::model::input::{ABSENT, Case, Cells, Input, InputSpec, Standard, Use, Var};

/// How many are made of each case.
const OF_EACH_CASE: usize = 24;

/// People make samples by hand, so a case has this chance of any pattern, beside that of a random one.
const BY_DESIGN: f64 = 0.1;

/// Further cases, and larger ones, would only take time: the first few already make any true promise unlikely.
const MOST_CASES: usize = 8;
const MOST_CELLS: usize = 2500;

/// For each case of the samples, its look-alikes.
pub struct LookAlikes(Vec<Vec<Input>>);

struct Maker<'a> {
    spec: &'a InputSpec,
    coordinates: &'a Coordinates,
    cases: &'a [&'a Case],
    rng: StableRng,
}

impl LookAlikes {
    pub fn new(sampled: &Sampled, coordinates: &Coordinates) -> Self {
        let cases = sampled.inputs.iter().flat_map(|input| &input.cases);
        let cases: Vec<&Case> = cases.filter(|case| case.shape.volume() <= MOST_CELLS).take(MOST_CASES).collect();
        let spec = &sampled.problem.spec;
        let mut maker = Maker { spec, coordinates, cases: &cases, rng: StableRng::new(0, "look-alikes") };
        Self(cases.iter().map(|case| (0..OF_EACH_CASE).map(|_| maker.like(case).into()).collect()).collect())
    }

    /// The chance that every case would have kept the constraints of `spec`, had nothing promised them.
    pub fn chance_of_keeping(&self, spec: &InputSpec) -> f64 {
        let chance = |inputs: &Vec<Input>| {
            let kept = inputs.iter().filter(|input| spec.meets(input, Standard::Legal)).count();
            BY_DESIGN + (1.0 - BY_DESIGN) * kept as f64 / OF_EACH_CASE as f64
        };
        self.0.iter().map(chance).product()
    }
}

impl Maker<'_> {
    fn like(&mut self, sample: &Case) -> Case {
        let spec = self.spec;
        let is_size = |var: Var| {
            spec.shapes_its_line(var) || self.coordinates.rectangle.is_some_and(|_| self.coordinates.has(var))
        };
        let (sizes, others): (Vec<Var>, Vec<Var>) = spec.vars().skip(1).partition(|&var| is_size(var));
        let mut case = sample.clone();
        for var in sizes.into_iter().filter(|&var| spec.usage(var) == Use::Scalar) {
            case.set(var, 0, sample.get(var, 0).saturating_add(self.rng.below(2) as i64));
        }
        let mut case = spec.conform(case).unwrap_or_else(|| sample.clone());
        for var in others {
            self.redraw_values(&mut case, var);
        }
        for (index, cells) in case.grids.iter_mut().enumerate() {
            *cells = Cells::from_fn(&spec.grids[index].alphabet, cells.shape(), |_| {
                let donor = &self.rng.pick(self.cases).grids[index];
                donor.at(self.rng.below(donor.shape().volume()))
            });
        }
        case
    }

    fn redraw_values(&mut self, case: &mut Case, var: Var) {
        let seen = self.cases.iter().flat_map(|case| case.values[var.0].iter().copied());
        let seen: Vec<i64> = seen.filter(|&value| value != ABSENT).collect();
        let (Some(&least), Some(&greatest)) = (seen.iter().min(), seen.iter().max()) else { return };
        let origin = self.coordinates.origin;
        let size = case.shape.size;
        let (low, high) = match self.coordinates.pairs.iter().find(|pair| pair.row == var || pair.col == var) {
            Some(pair) => (origin, origin - 1 + if pair.row == var { size.rows } else { size.cols } as i64),
            None => (least, greatest),
        };
        let is_a_number = self.spec.usage(var) != Use::Word && self.spec.variables[var.0].labels.is_empty();
        // A single integer of a few samples could as well have been somewhat less or more.
        let is_loose = is_a_number && self.spec.usage(var) == Use::Scalar && !self.coordinates.has(var);
        let (low, high) = if is_loose { (low.min(1), high.saturating_add(high.abs() / 2 + 1)) } else { (low, high) };
        for value in case.values[var.0].iter_mut().filter(|value| **value != ABSENT) {
            *value = if is_a_number { self.rng.within(low.into(), high.into()) as i64 } else { *self.rng.pick(&seen) };
        }
    }
}
