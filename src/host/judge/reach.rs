//! The sizes that a slow program can do, as they are learnt from its runs.
//!
//! An input's *measures* are its number of cells, its number of cases, and the greatest value of each name. When a
//! program runs out of time, the suspects are the measures that are greater than on any input that it has finished.

use std::sync::Mutex;

use crate::core::base::progress::lock;
use crate::core::model::input::{ABSENT, Input};

#[derive(Default)]
pub struct Reach(Mutex<Experience>);

#[derive(Default)]
struct Experience {
    /// The greatest of each measure, over the inputs that were finished.
    finished: Vec<u64>,
    /// The measures of each input that was not.
    unfinished: Vec<Vec<u64>>,
}

fn measures(input: &Input) -> Vec<u64> {
    let greatest = |var: usize| {
        let values = input.cases.iter().flat_map(|case| &case.values[var]).filter(|&&value| value != ABSENT);
        values.map(|value| value.unsigned_abs()).max().unwrap_or(0)
    };
    let sizes = [input.volume() as u64, input.cases.len() as u64];
    sizes.into_iter().chain((0..input.cases[0].values.len()).map(greatest)).collect()
}

impl Reach {
    pub fn finished(&self, input: &Input) {
        let measures = measures(input);
        let finished = &mut lock(&self.0).finished;
        finished.resize(measures.len(), 0);
        for (greatest, measure) in finished.iter_mut().zip(measures) {
            *greatest = measure.max(*greatest);
        }
    }

    pub fn ran_out_of_time(&self, input: &Input) {
        let measures = measures(input);
        lock(&self.0).unfinished.push(measures);
    }

    /// Whether `input` is, in every suspect of some unfinished input, nearer in ratio to that than to a finished one.
    pub fn is_beyond(&self, input: &Input) -> bool {
        let Experience { finished, unfinished } = &*lock(&self.0);
        if unfinished.is_empty() {
            return false;
        }
        let measures = measures(input);
        unfinished.iter().any(|slow| {
            let mut suspects = (0..finished.len()).filter(|&index| slow[index] > finished[index]).peekable();
            let is_nearer = |index: usize| {
                u128::from(measures[index]).pow(2) > u128::from(slow[index]) * u128::from(finished[index])
            };
            suspects.peek().is_some() && suspects.all(is_nearer)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::grid::{Shape, Size};
    use crate::core::model::input::Case;

    fn input(side: usize, steps: i64) -> Input {
        Case { values: vec![vec![steps]], shape: Shape::flat(Size::new(side, side)), grids: Vec::new() }.into()
    }

    #[test]
    fn only_what_was_new_about_a_slow_input_is_avoided() {
        let reach = Reach::default();
        reach.finished(&input(10, 1000));
        reach.ran_out_of_time(&input(3, 7));
        assert!(!reach.is_beyond(&input(3, 7)), "its size was not the cause");
        reach.ran_out_of_time(&input(1000, 5));
        assert!(reach.is_beyond(&input(101, 1)));
        assert!(!reach.is_beyond(&input(100, 1_000_000)));
    }
}
