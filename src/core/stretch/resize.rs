//! A case at other sizes. Each row, column, line of a list and letter of a word is a copy of an old one.

use std::collections::HashSet;

use super::marks::{Marked, Marks};
use crate::core::base::rng::StableRng;
use crate::core::model::grid::{Cell, MAX_CELLS, Shape};
use crate::core::model::input::{Case, Cells, Expr, InputSpec, Measure, Relation, Rule, Standard, Term, Var};

/// Which old position each new one copies. The first and the last stay where they are, so a border stays a border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// Every position is repeated about as often.
    Spread,
    /// One position takes up all of the change, so corridors that cross it grow and all else stays.
    RepeatOne,
    /// The inner positions are repeated in turn.
    Tile,
    /// The same for a grid. A list is repeated whole, and each copy is moved past the one before in one of its columns.
    Shift,
}

impl Growth {
    pub const ALL: [Self; 4] = [Self::RepeatOne, Self::Spread, Self::Tile, Self::Shift];

    /// The old position of each of `new` ones, where there were `old`. There is at least one of those.
    fn sources(self, old: usize, new: usize, rng: &mut StableRng) -> Vec<usize> {
        let repeated = rng.below(old);
        let source = |at: usize| match self {
            _ if old == new => at,
            _ if at == 0 => 0,
            _ if at + 1 == new => old - 1,
            Self::Spread => ((at as u64 * (old as u64 - 1) + (new as u64 - 1) / 2) / (new as u64 - 1)) as usize,
            Self::RepeatOne if at <= repeated => at,
            Self::RepeatOne => (old + at).saturating_sub(new).max(repeated),
            Self::Tile | Self::Shift if old <= 2 => at % old,
            Self::Tile | Self::Shift => 1 + (at - 1) % (old - 2),
        };
        (0..new).map(source).collect()
    }
}

/// The new position of what stood at `old`: its first copy, or else the nearest to one. The last stays last.
fn image(sources: &[usize], old: usize) -> usize {
    let last = sources.len() - 1;
    if sources[last] == old && sources[0] != old {
        return last;
    }
    (0..sources.len()).min_by_key(|&at| sources[at].abs_diff(old)).unwrap_or(0)
}

/// The old layer, row and column of each new one.
struct Mapping {
    old: Shape,
    new: Shape,
    sources: [Vec<usize>; 3],
}

impl Mapping {
    fn new(old: Shape, new: Shape, growth: Growth, rng: &mut StableRng) -> Self {
        let sources = std::array::from_fn(|axis| growth.sources(old.sides()[axis], new.sides()[axis], rng));
        Self { old, new, sources }
    }

    fn source(&self, cell: Cell) -> Cell {
        let [layer, row, col] = self.new.coordinates(cell);
        self.old.join(self.sources[0][layer], Cell::new(self.sources[1][row], self.sources[2][col]))
    }

    fn image(&self, coordinates: [usize; 3]) -> [usize; 3] {
        std::array::from_fn(|axis| image(&self.sources[axis], coordinates[axis]))
    }
}

/// `old` with these integers changed, and its grids, lists and words grown or cut to fit them.
pub fn resize(
    spec: &InputSpec,
    old: &Case,
    values: &[(Var, i64)],
    growth: Growth,
    rng: &mut StableRng,
) -> Option<Case> {
    let mut case = Case { values: old.values.clone(), shape: old.shape, grids: Vec::new() };
    for &(var, value) in values {
        case.set(var, 0, value);
    }
    case.shape = spec.board().shape(&case).ok()?;
    let board = Mapping::new(old.shape, case.shape, growth, rng);
    move_places(spec, old, &board, &mut case);

    let marked = if rng.flip() { Marked::Limited } else { Marked::LimitedOrRare };
    for (index, cells) in old.grids.iter().enumerate() {
        let shape = spec.grids[index].shape(&case).ok()?;
        let own = Mapping::new(cells.shape(), shape, growth, rng);
        let mapping = if (own.old, own.new) == (board.old, board.new) { &board } else { &own };
        case.grids.push(resize_grid(spec, index, cells, mapping, marked)?);
    }
    for list in spec.lists.iter().filter(|list| list.within.is_none()) {
        let length = case.value(&list.length, 0);
        match growth {
            Growth::Shift => shift_copies(spec, &mut case, &list.vars, length)?,
            _ => resize_values(&mut case, &list.vars, length, growth, rng)?,
        }
    }
    for (word, length) in word_lengths(spec) {
        let length = case.value(length, 0);
        resize_values(&mut case, &[word], length, growth, rng)?;
    }
    spec.conform(case)
}

/// Each word whose length the integers give, with that length.
pub fn word_lengths(spec: &InputSpec) -> impl Iterator<Item = (Var, &Expr)> {
    spec.rules(Standard::Legal).filter_map(|rule| match rule {
        Rule::Compare(Expr::Term(Term::Measure(Measure::Length(word))), Relation::Equal, length) => {
            Some((*word, length))
        }
        _ => None,
    })
}

/// Takes each point of `old` along with its cell. A long list keeps its points, as finding each would take too long.
fn move_places(spec: &InputSpec, old: &Case, board: &Mapping, case: &mut Case) {
    const MOST_MOVED: usize = 1000;
    for place in spec.places() {
        for item in 0..spec.items(spec.list_of(place.exprs()), old).min(MOST_MOVED) {
            if let Some(ends) = place.ends(old, item) {
                spec.steer(place, case, item, ends.map(|end| board.image(end)));
            }
        }
    }
}

/// The grid under `mapping`, with each of its marks once. There is none if they do not all fit.
fn resize_grid(spec: &InputSpec, grid: usize, old: &Cells, mapping: &Mapping, marked: Marked) -> Option<Cells> {
    let marks = Marks::of(spec, grid, old, marked);
    let terrain = marks.lifted_from(old);
    let alphabet = &spec.grids[grid].alphabet;
    let mut cells = Cells::from_fn(alphabet, mapping.new, |cell| terrain.get(mapping.source(cell)));
    let size = mapping.new.stacked();
    let mut taken = HashSet::new();
    for &(cell, symbol) in &marks.cells {
        let [layer, row, col] = mapping.image(mapping.old.coordinates(cell));
        let wanted = size.index(mapping.new.join(layer, Cell::new(row, col)));
        let free = (0..size.area()).map(|step| (wanted + step) % size.area()).find(|&index| taken.insert(index))?;
        cells.set(size.cell(free), symbol);
    }
    Some(cells)
}

/// Gives each of `vars` so many values, by one choice of the old ones.
fn resize_values(case: &mut Case, vars: &[Var], length: i128, growth: Growth, rng: &mut StableRng) -> Option<()> {
    let length = usize::try_from(length).ok().filter(|&length| length <= MAX_CELLS)?;
    let old = case.values[vars.first()?.0].len();
    if old == 0 {
        return Some(());
    }
    let sources = growth.sources(old, length, rng);
    for var in vars {
        case.values[var.0] = sources.iter().map(|&source| case.get(*var, source)).collect();
    }
    Some(())
}

/// Gives a list so many lines by repeating it. In the column that may be greatest, each copy lies past the one before,
/// so lines that differ or keep apart still do.
fn shift_copies(spec: &InputSpec, case: &mut Case, vars: &[Var], length: i128) -> Option<()> {
    let length = usize::try_from(length).ok().filter(|&length| length <= MAX_CELLS)?;
    let numbers = vars.iter().copied().filter(|var| spec.variables[var.0].labels.is_empty());
    let shifted = numbers.max_by_key(|var| case.values[var.0].iter().max().copied());
    for &var in vars {
        let old = &case.values[var.0];
        if old.is_empty() {
            return None;
        }
        let step = if shifted == Some(var) { step_between_copies(spec, var, old, length)? } else { 0 };
        let value = |at: usize| old[at % old.len()].checked_add(step.checked_mul((at / old.len()) as i64)?);
        case.values[var.0] = (0..length).map(value).collect::<Option<_>>()?;
    }
    Some(())
}

/// How far apart the copies of the `old` values of `var` lie in a list of this `length`. They fill its range, if it has one.
fn step_between_copies(spec: &InputSpec, var: Var, old: &[i64], length: usize) -> Option<i64> {
    /// The least room between two copies, for things that have a width.
    const GAP: u64 = 20;
    /// A step that is a multiple of this keeps each number even, or a multiple of 3, 4, 5 or 6, if it was so.
    const ROUND: u64 = 60;
    let (least, most) = (*old.iter().min()?, *old.iter().max()?);
    let closest = most.abs_diff(least).checked_add(GAP)?.checked_next_multiple_of(ROUND)?;
    let bound = spec.domains(Standard::Legal).ok().and_then(|domains| i64::try_from(domains.stated(var).high).ok());
    let room = bound.filter(|&bound| most < bound).map_or(0, |bound| bound.abs_diff(most));
    let widest = room / length.div_ceil(old.len()).max(1) as u64;
    i64::try_from(closest.max(widest - widest % ROUND)).ok()
}
