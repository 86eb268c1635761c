//! Changes that move or rename the cells of any grid, and keep most of its pattern.
//!
//! Where a problem asks whether a grid has some structure, random grids nearly never have it. A sample does, and so
//! do these changes to one, or they miss it narrowly.

use crate::core::base::rng::StableRng;
use crate::core::generate::legalise;
use crate::core::model::grid::{Cell, Shape, Size};
use crate::core::model::input::{Case, Cells, Edit, GridSpec, Input, InputSpec, Symbol};
use crate::core::model::problem::Problem;

/// `input` with one of its cases rearranged, if that leaves a legal input.
pub fn rearrange(problem: &Problem, input: &Input, rng: &mut StableRng) -> Option<Input> {
    let spec = &problem.spec;
    let index = rng.below(input.cases.len());
    let mut case = input.cases[index].clone();
    if case.grids.is_empty() || rng.below(5) == 0 {
        case = resized(spec, &case, rng)?;
    } else {
        let target = rng.below(case.grids.len());
        let is_alike = |other: &usize| spec.grids[*other].alphabet.classes() == spec.grids[target].alphabet.classes();
        let source = Some(rng.below(case.grids.len())).filter(is_alike).unwrap_or(target);
        let copy = copied(&spec.grids[target], &case.grids[source], &case.grids[target], rng);
        case.grids[target] = changed(&spec.grids[target], &copy, rng);
    }
    legalise(problem, input.with_case(index, spec.conform(case)?), index)
}

/// `case` with a part of its board, or with a larger board that repeats it.
fn resized(spec: &InputSpec, case: &Case, rng: &mut StableRng) -> Option<Case> {
    let old = case.shape.size;
    let is_square = spec.board().rows() == spec.board().cols();
    let rows = rng.between(1, old.rows + 2);
    let size = Size::new(rows, if is_square { rows } else { rng.between(1, old.cols + 2) });
    if size.fits_in(old) {
        let origin = Cell::new(rng.between(0, old.rows - size.rows), rng.between(0, old.cols - size.cols));
        return spec.edit(case, Edit::Crop { origin, size });
    }
    let mut larger = case.clone();
    spec.set_shape(&mut larger, Shape { size, ..case.shape })?;
    let mut larger = spec.conform(larger)?;
    for ((grid, new), old) in spec.grids.iter().zip(&mut larger.grids).zip(&case.grids) {
        *new = copied(grid, old, new, rng);
    }
    Some(larger)
}

/// The cells of `source` in the shape of `target`. Where the shapes differ, it is a part of them or their repetition.
fn copied(grid: &GridSpec, source: &Cells, target: &Cells, rng: &mut StableRng) -> Cells {
    let from = source.shape().stacked();
    let to = target.shape().stacked();
    let down = rng.between(0, from.rows.saturating_sub(to.rows));
    let across = rng.between(0, from.cols.saturating_sub(to.cols));
    Cells::from_fn(&grid.alphabet, target.shape(), |cell| {
        source.get(Cell::new((cell.row + down) % from.rows, (cell.col + across) % from.cols))
    })
}

/// `cells` shifted round, with two lines or two symbols exchanged, or with all symbols moved along their ranges.
fn changed(grid: &GridSpec, cells: &Cells, rng: &mut StableRng) -> Cells {
    let size = cells.shape().stacked();
    let [one, other] = [(); 2].map(|()| size.cell(rng.below(size.area())));
    let moved =
        |from: &dyn Fn(Cell) -> Cell| Cells::from_fn(&grid.alphabet, cells.shape(), |cell| cells.get(from(cell)));
    let renamed =
        |to: &dyn Fn(Symbol) -> Symbol| Cells::from_fn(&grid.alphabet, cells.shape(), |cell| to(cells.get(cell)));
    match rng.below(8) {
        0 => moved(&|cell| Cell::new((cell.row + one.row) % size.rows, cell.col)),
        1 => moved(&|cell| Cell::new(cell.row, (cell.col + one.col) % size.cols)),
        2 => moved(&|cell| Cell::new((cell.row + one.row) % size.rows, (cell.col + one.col) % size.cols)),
        3 => moved(&|cell| Cell::new(exchanged(cell.row, one.row, other.row), cell.col)),
        4 => moved(&|cell| Cell::new(cell.row, exchanged(cell.col, one.col, other.col))),
        5 => renamed(&|symbol| exchanged(symbol, cells.get(one), cells.get(other))),
        6 => {
            let distance = *rng.pick(&[-7, -3, -2, -1, 1, 2, 3, 7]);
            renamed(&|symbol| {
                let class = &grid.alphabet.classes()[grid.alphabet.class_of(symbol)];
                let place = (symbol.variant - class.first.variant).saturating_add_signed(distance);
                class.symbol(place.min(class.symbols - 1))
            })
        }
        _ => cells.clone(),
    }
}

fn exchanged<T: PartialEq>(value: T, one: T, other: T) -> T {
    if value == one {
        other
    } else if value == other {
        one
    } else {
        value
    }
}
