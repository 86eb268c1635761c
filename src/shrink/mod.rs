//! Shrinking an input while it keeps some property, such as failing a solution.
//!
//! One order, [`complexity`], says what is simpler. The passes each try changes from large to small: first to
//! the cases, then to lists, integers and cells. They are repeated until none helps, and no input is tried twice.
//! Budgets count steps, so results repeat.

mod cells;
mod lists;
mod numbers;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::generate::legalise;
use crate::input::{Case, Input, InputSpec};
use crate::problem::Problem;

/// How simple an input is. An earlier field counts for more than all that follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    cases: usize,
    cells: usize,
    /// The integers and letters, which grow with the lists.
    values: usize,
    markers: usize,
    land: usize,
    symbols: u64,
    /// The sum of the integers other than the board's sides.
    magnitude: u128,
}

pub fn complexity(spec: &InputSpec, input: &Input) -> Complexity {
    let mut total = Complexity { cases: input.cases.len(), cells: input.volume(), ..Complexity::default() };
    for case in &input.cases {
        total.cells += case.grids.iter().skip(1).map(|cells| cells.shape().volume()).sum::<usize>();
        for cells in &case.grids {
            total.markers += cells.board().sources.count() + cells.board().targets.count();
            total.land += cells.board().land.count();
            total.symbols += cells.variants().iter().map(|&variant| u64::from(variant)).sum::<u64>();
        }
        for var in spec.vars().skip(1).filter(|&var| !spec.is_side(var)) {
            total.values += case.values[var.0].len();
            total.magnitude += case.values[var.0].iter().map(|value| u128::from(value.unsigned_abs())).sum::<u128>();
        }
    }
    total
}

/// The simplest input found that `keeps` accepts, starting from `input`, which has the property.
///
/// `keeps` must refuse an input that is not legal. It gives nothing once its budget is spent, which ends the
/// search. `known` are inputs worth trying as they are, simplest first.
pub fn shrink<'k>(
    problem: &Problem,
    input: Input,
    known: impl IntoIterator<Item = &'k Input>,
    mut keeps: impl FnMut(&Input) -> Option<bool>,
) -> Input {
    let (spec, complexity) = (&problem.spec, complexity(&problem.spec, &input));
    let mut shrinker = Shrinker {
        problem,
        spec,
        best: input,
        complexity,
        focus: 0,
        tried: HashSet::new(),
        hasher: RandomState::new(),
        keeps: &mut keeps,
    };
    shrinker.run(&mut known.into_iter());
    shrinker.best
}

struct Shrinker<'a> {
    problem: &'a Problem,
    spec: &'a InputSpec,
    best: Input,
    complexity: Complexity,
    /// The index of the case that a pass is working on.
    focus: usize,
    tried: HashSet<u64>,
    hasher: RandomState,
    keeps: &'a mut dyn FnMut(&Input) -> Option<bool>,
}

/// Whether a pass made the input simpler, or nothing once the budget is spent.
type Helped = Option<bool>;

impl<'a> Shrinker<'a> {
    fn run(&mut self, known: &mut dyn Iterator<Item = &Input>) -> Option<()> {
        for input in known {
            if self.attempt(input.clone())? {
                break;
            }
        }
        let passes: [fn(&mut Self) -> Helped; 12] = [
            Self::halve_lists,
            Self::lower_integers,
            Self::crop,
            Self::drop_lines,
            Self::drop_crosses,
            Self::drop_items,
            Self::clear_blocks,
            Self::merge_symbols,
            Self::lower_items,
            Self::lower_cells,
            Self::shorten_corridors,
            Self::drop_and_change,
        ];
        // A later pass runs only when all before it are stuck, as each is dearer or gains less.
        'again: loop {
            self.drop_cases()?;
            for pass in passes {
                let mut helped = false;
                for focus in 0..self.best.cases.len() {
                    self.focus = focus;
                    helped |= pass(self)?;
                }
                if helped {
                    continue 'again;
                }
            }
            return Some(());
        }
    }

    fn case(&self) -> &Case {
        &self.best.cases[self.focus]
    }

    fn attempt(&mut self, input: Input) -> Helped {
        let complexity = complexity(self.spec, &input);
        let is_better =
            complexity < self.complexity && self.tried.insert(self.hasher.hash_one(&input)) && (self.keeps)(&input)?;
        if is_better {
            (self.best, self.complexity) = (input, complexity);
        }
        Some(is_better)
    }

    /// Tries `case` in place of the one in focus. Where more than a board must suit it, that is adjusted first.
    fn attempt_case(&mut self, case: Option<Case>) -> Helped {
        let input = case.map(|case| self.best.with_case(self.focus, case));
        let input = if self.problem.terrain.is_whole_input {
            input
        } else {
            input.and_then(|input| legalise(self.problem, input, self.focus))
        };
        input.map_or(Some(false), |input| self.attempt(input))
    }

    /// Tries to drop runs of `count` things: halves, then quarters, down to runs of `shortest`.
    fn drop_runs(
        &mut self,
        count: impl Fn(&Self) -> usize,
        shortest: usize,
        drop: impl Fn(&mut Self, std::ops::Range<usize>) -> Helped,
    ) -> Helped {
        let (mut helped, mut run) = (false, count(self).next_power_of_two());
        while run >= shortest.max(1) {
            let mut start = 0;
            while start < count(self) {
                if drop(self, start..count(self).min(start + run))? {
                    helped = true;
                } else {
                    start += run;
                }
            }
            run /= 2;
        }
        Some(helped)
    }

    fn drop_cases(&mut self) -> Helped {
        self.drop_runs(
            |shrinker| shrinker.best.cases.len(),
            1,
            |shrinker, run| {
                let (before, after) = (&shrinker.best.cases[..run.start], &shrinker.best.cases[run.end..]);
                let cases = [before, after].concat();
                if cases.is_empty() { Some(false) } else { shrinker.attempt(Input { cases }) }
            },
        )
    }
}
