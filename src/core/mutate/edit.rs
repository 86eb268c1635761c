//! Small random changes to the cells, integers and lists of one case.

use crate::core::base::rng::StableRng;
use crate::core::generate::{embed_board, legalise};
use crate::core::model::grid::{Cell, Corner, Kind, Size};
use crate::core::model::input::{Alphabet, Case, Cells, Input, InputSpec, Interval, Place, Standard, Symbol, Use, Var};
use crate::core::model::problem::Problem;

/// How many changes one edit makes. A number that stands more often is more likely.
const CHANGES: [usize; 8] = [1, 1, 1, 2, 2, 3, 5, 8];

/// The longest side of a square that is filled with one symbol.
const LONGEST_SQUARE: usize = 4;

/// A number of `range`. Each order of magnitude above its low end is as likely as any other.
pub fn of_any_magnitude(range: Interval, rng: &mut StableRng) -> i128 {
    let most_bits = range.width().max(1).ilog2().min(61) as usize + 1;
    let bits = rng.between(0, most_bits);
    let least_with_bits: u64 = 1 << bits >> 1;
    range.nearest(range.low + least_with_bits as i128 + rng.below_u64(least_with_bits) as i128)
}

/// A legal input that is a few changes away from `input`, if those changes leave one.
pub fn edit(problem: &Problem, input: &Input, rng: &mut StableRng) -> Option<Input> {
    with_one_case_edited(problem, input, rng, |editor| {
        for _ in 0..*editor.rng.pick(&CHANGES) {
            editor.change_anything();
        }
    })
}

/// `input` with the cells and lists of a case drawn afresh from a few values, so that ties and rare mixes are common.
pub fn redraw(problem: &Problem, input: &Input, rng: &mut StableRng) -> Option<Input> {
    with_one_case_edited(problem, input, rng, |editor| {
        match editor.rng.below(4) {
            _ if editor.case.grids.is_empty() => {}
            0 => editor.flatten_cells(),
            _ => editor.redraw_cells(),
        }
        for var in editor.free_vars() {
            editor.redraw_values(var);
        }
    })
}

/// `input` after `change` has edited one of its cases, and that case has been made legal again.
fn with_one_case_edited(
    problem: &Problem,
    input: &Input,
    rng: &mut StableRng,
    change: impl FnOnce(&mut Editor),
) -> Option<Input> {
    let index = rng.below(input.cases.len());
    let case = input.cases[index].clone();
    let grid = if case.grids.len() > 1 { rng.below(case.grids.len()) } else { 0 };
    let mut editor = Editor { spec: &problem.spec, case, grid, rng };
    change(&mut editor);
    let case = problem.spec.conform(editor.case)?;
    if problem.is_plain_board() {
        embed_board(problem, &problem.board(&case), case.shape.size, Corner::TopLeft)
    } else {
        legalise(problem, input.with_case(index, case), index)
    }
}

/// A case that is being changed. It may break constraints until it is made legal again.
struct Editor<'a> {
    spec: &'a InputSpec,
    case: Case,
    /// The index of the grid whose cells change.
    grid: usize,
    rng: &'a mut StableRng,
}

impl<'a> Editor<'a> {
    fn alphabet(&self) -> &'a Alphabet {
        &self.spec.grids[self.grid].alphabet
    }

    /// The integers that are not sizes.
    fn free_vars(&self) -> Vec<Var> {
        let is_free =
            |&var: &Var| matches!(self.spec.usage(var), Use::Scalar | Use::Item(_)) && !self.spec.is_size(var);
        self.spec.vars().filter(is_free).collect()
    }

    /// The values of `var`, as far as the sizes of this case leave them.
    fn range(&self, var: Var) -> Interval {
        let Ok(domains) = self.spec.domains(Standard::Legal) else { return Interval::only(0) };
        let range = domains.get(var);
        let has_it = |place: &&Place| place.exprs().any(|expr| expr.vars().contains(&var));
        let is_coordinate = self.spec.places().iter().any(has_it);
        let Size { rows, cols } = self.case.shape.size;
        if is_coordinate { Interval { high: range.nearest(rows.max(cols) as i128), ..range } } else { range }
    }

    /// Changes cells three times in four. Otherwise it changes the length of a list or an integer.
    fn change_anything(&mut self) {
        let vars = self.free_vars();
        if !self.case.grids.is_empty() && (vars.is_empty() || self.rng.below(4) > 0) {
            self.change_cells();
        } else if !self.spec.lists.is_empty() && self.rng.below(3) == 0 {
            self.change_length();
        } else if !vars.is_empty() {
            let var = *self.rng.pick(&vars);
            self.change_value(var);
        }
    }

    /// Moves one value of `var` by a step, next to another of its values, to an end, or anywhere.
    fn change_value(&mut self, var: Var) {
        let range = self.range(var);
        let lines = self.case.values[var.0].len();
        let line = self.rng.below(lines);
        let other_line = self.rng.below(lines);
        let now = i128::from(self.case.get(var, line));
        let step = *self.rng.pick(&[-1, 1]);
        let value = match self.rng.below(8) {
            0..=2 => now + step,
            3 => i128::from(self.case.get(var, other_line)) + step * self.rng.below(3) as i128,
            4 => *self.rng.pick(&[range.low, range.high, now / 2, now * 2]),
            5 => range.low + self.rng.below_u64(range.width().min(1 << 62) as u64) as i128,
            _ => of_any_magnitude(range, self.rng),
        };
        self.case.set(var, line, range.nearest(value) as i64);
    }

    /// Drops a line of a list, or adds one that is like another.
    fn change_length(&mut self) {
        let spec = self.spec;
        let index = self.rng.below(spec.lists.len());
        let list = &spec.lists[index];
        let lines = spec.items(Some(index), &self.case);
        let line = self.rng.below(lines);
        if self.rng.flip() {
            if let Some(shorter) = spec.keep_items(&self.case, index, |item| item != line) {
                self.case = shorter;
            }
        } else if let Some((counter, length)) = list.length.solve(lines as i128 + 1)
            && !spec.is_side(counter)
            && list.within.is_none()
        {
            self.case.set(counter, 0, length);
            for &var in &list.vars {
                let near = i128::from(self.case.get(var, line)) + self.rng.pick(&[-2, -1, 0, 1, 2]);
                let value = self.range(var).nearest(near);
                self.case.values[var.0].push(value as i64);
            }
        }
    }

    /// Draws all the values of `var` from one narrow range: at its low end, at its high end, or anywhere.
    fn redraw_values(&mut self, var: Var) {
        let range = self.range(var);
        let width = of_any_magnitude(range, self.rng) - range.low;
        let anywhere = of_any_magnitude(range, self.rng);
        let low = *self.rng.pick(&[range.low, range.low, range.low, range.high - width, anywhere]);
        for line in 0..self.case.values[var.0].len() {
            let value = low + self.rng.below_u64(width as u64 + 1) as i128;
            self.case.set(var, line, range.nearest(value) as i64);
        }
    }

    fn any_cell(&mut self, cells: &Cells) -> Cell {
        let size = cells.shape().stacked();
        size.cell(self.rng.below(size.area()))
    }

    /// A symbol of any class: its first, its last, or any.
    fn any_symbol(&mut self) -> Symbol {
        let class = self.rng.pick(self.spec.grids[self.grid].alphabet.classes());
        let anywhere = self.rng.below_u64(class.symbols);
        class.symbol(*self.rng.pick(&[0, class.symbols - 1, anywhere, anywhere, anywhere]))
    }

    /// The symbol `by` places from `symbol` in its class, or the nearest to that.
    fn beside(&self, symbol: Symbol, by: i64) -> Symbol {
        let class = &self.alphabet().classes()[self.alphabet().class_of(symbol)];
        let index = (symbol.variant - class.first.variant).saturating_add_signed(by);
        class.symbol(index.min(class.symbols - 1))
    }

    /// Sets, copies or swaps one cell of the grid, or fills a line or a small square.
    fn change_cells(&mut self) {
        let mut cells = self.case.grids.remove(self.grid);
        let size = cells.shape().stacked();
        let cell = self.any_cell(&cells);
        let other = self.any_cell(&cells);
        let symbol = if self.rng.flip() { cells.get(other) } else { self.any_symbol() };
        let neighbour = size.offset(cell, *self.rng.pick(&[(0, 1), (1, 0), (0, -1), (-1, 0)])).unwrap_or(other);
        match self.rng.below(12) {
            0..=3 => cells.set(cell, symbol),
            4 => cells.set(cell, cells.get(neighbour)),
            5 => {
                let by = *self.rng.pick(&[-1, 1]);
                cells.set(cell, self.beside(cells.get(cell), by));
            }
            6 => swap(&mut cells, cell, neighbour),
            7 => swap(&mut cells, cell, other),
            8 => {
                // Sources and targets are rare, so a cell at random would seldom be one.
                let marks: Vec<Cell> = cells.board().sources.cells().chain(cells.board().targets.cells()).collect();
                let mark = marks.get(self.rng.below(marks.len())).copied().unwrap_or(other);
                swap(&mut cells, mark, cell);
            }
            shape => {
                let line = self.rng.between(1, size.rows.max(size.cols));
                let side = self.rng.between(1, LONGEST_SQUARE);
                let (rows, cols) = [(1, line), (line, 1), (side, side)][shape - 9];
                for row in cell.row..size.rows.min(cell.row + rows) {
                    for col in cell.col..size.cols.min(cell.col + cols) {
                        cells.set(Cell::new(row, col), symbol);
                    }
                }
            }
        }
        self.case.grids.insert(self.grid, cells);
    }

    /// Keeps the terrain, with one symbol for all the cells of a class, and a few cells of any other.
    fn flatten_cells(&mut self) {
        let mut cells = self.case.grids.remove(self.grid);
        let alphabet = self.alphabet();
        let mut symbol_of_class = Vec::new();
        for class in alphabet.classes() {
            let last = class.symbols - 1;
            symbol_of_class.push(class.symbol(*self.rng.pick(&[0, last, last])));
        }
        for cell in cells.shape().stacked().cells() {
            cells.set(cell, symbol_of_class[alphabet.class_of(cells.get(cell))]);
        }
        for _ in 0..*self.rng.pick(&[1, 2, 3, 6, 12]) {
            let cell = self.any_cell(&cells);
            let class = self.rng.pick(alphabet.classes());
            let symbol = if self.rng.flip() { class.first } else { self.any_symbol() };
            if !is_mark(symbol) && !is_mark(cells.get(cell)) {
                cells.set(cell, symbol);
            }
        }
        self.case.grids.insert(self.grid, cells);
    }

    /// Draws the cells from a few symbols with uneven weights. Sources and targets stay, and so may the walls.
    fn redraw_cells(&mut self) {
        let mut cells = self.case.grids.remove(self.grid);
        // A drawn symbol is moved within its class by up to this many places.
        let spread: usize = *self.rng.pick(&[0, 0, 1, 3, 20, 1 << 20]);
        let bag = self.bag_of_symbols(&cells);
        let keeps_walls = self.rng.below(3) == 0;
        // So many cells in eight copy a neighbour, which makes regions.
        let clumping = *self.rng.pick(&[0, 0, 3, 6]);
        if !bag.is_empty() {
            let size = cells.shape().stacked();
            for cell in size.cells() {
                let neighbour = size.offset(cell, *self.rng.pick(&[(0, -1), (-1, 0)]));
                let drawn = *self.rng.pick(&bag);
                let by = self.rng.below(2 * spread + 1) as i64 - spread as i64;
                let old = cells.get(cell);
                if is_mark(old) || (keeps_walls && old.kind == Kind::Wall) {
                    continue;
                }
                let symbol = match neighbour.map(|neighbour| cells.get(neighbour)) {
                    Some(copied) if !is_mark(copied) && self.rng.below(8) < clumping => copied,
                    _ => self.beside(drawn, (i128::from(by) % i128::from(self.alphabet().variants(drawn.kind))) as i64),
                };
                cells.set(cell, symbol);
            }
        }
        self.case.grids.insert(self.grid, cells);
    }

    /// A few symbols to draw from, each as many times as its weight, and often with much plain ground among them.
    fn bag_of_symbols(&mut self, cells: &Cells) -> Vec<Symbol> {
        let mut bag = Vec::new();
        for _ in 0..self.rng.between(2, 7) {
            let cell = self.any_cell(cells);
            let symbol = if self.rng.below(4) == 0 { cells.get(cell) } else { self.any_symbol() };
            bag.extend(std::iter::repeat_n(symbol, *self.rng.pick(&[1, 2, 4, 10])));
        }
        let ground: Symbol = if self.rng.flip() { Kind::Open.into() } else { self.spec.grids[self.grid].background() };
        let weight_of_ground = bag.len() * self.rng.pick(&[0, 0, 0, 1, 3, 8, 25]);
        if self.alphabet().variants(ground.kind) > 0 {
            bag.extend(std::iter::repeat_n(ground, weight_of_ground));
        }
        bag.retain(|&symbol| !is_mark(symbol));
        bag
    }
}

/// Whether `symbol` is a source or a target.
fn is_mark(symbol: Symbol) -> bool {
    symbol.kind > Kind::Open
}

fn swap(cells: &mut Cells, first: Cell, second: Cell) {
    let held = cells.get(first);
    cells.set(first, cells.get(second));
    cells.set(second, held);
}
