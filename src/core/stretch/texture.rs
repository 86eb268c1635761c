//! Regular fillings of a grid or a word. Sorting, hashing and rescanning are slow on these, and quick on noise.

use std::collections::{BTreeMap, HashSet};

use super::marks::{Marked, Marks, is_limited};
use crate::core::base::rng::{Fraction, StableRng};
use crate::core::model::grid::{Cell, Kind};
use crate::core::model::input::{Case, Cells, InputSpec, Rule, Standard, Symbol, Var};

/// An alphabet with more symbols than this is stood in for by its first and its last.
const MOST_UNIFORM: usize = 4;

/// The most symbols of one class that noise is drawn from.
const MOST_OF_A_CLASS: u64 = 64;

const LONGEST_PERIOD: usize = 7;

/// The share of stray cells in a texture of nearly one symbol.
const STRAY: Fraction = Fraction(5_000);

/// An input has a regular texture if this percentage of its cells keep to it.
const REGULAR_PERCENT: usize = 95;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Texture {
    /// Noise of two symbols.
    TwoSymbols,
    /// Nearly all of it is the symbol with this index in the palette.
    Uniform(usize),
    /// Each row is like the one above.
    RepeatedRows,
    /// A short text over and over, in reading order.
    Periodic,
    /// Noise of all the symbols.
    Mixed,
}

/// The part of a grid that is painted over. A smaller part breaks fewer promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    All,
    /// All but the border, and the row and the column of each mark.
    Inside,
    UpperHalf,
    LowerHalf,
}

impl Region {
    pub const LARGEST_FIRST: [Self; 4] = [Self::All, Self::Inside, Self::LowerHalf, Self::UpperHalf];
}

/// The symbols of the board that may fill it.
fn palette(spec: &InputSpec, case: &Case) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for (index, class) in spec.alphabet().classes().iter().enumerate() {
        if is_limited(spec, index) {
            continue;
        }
        let allowed = case.value(&class.allowed(), 0).clamp(1, class.symbols.into()) as u64;
        let taken = allowed.min(MOST_OF_A_CLASS);
        let spread = |number: u64| (u128::from(allowed - 1) * u128::from(number) / u128::from(taken.max(2) - 1)) as u64;
        symbols.extend((0..taken).map(|number| class.symbol(spread(number))));
    }
    symbols
}

/// Each word with the letters that it may have.
fn spelt_words(spec: &InputSpec) -> impl Iterator<Item = (Var, Vec<i64>)> {
    spec.rules(Standard::Legal).filter_map(|rule| match rule {
        Rule::Spelt(word, spelling) if !spelling.letters.is_empty() => {
            Some((*word, spelling.letters.iter().map(|&letter| u32::from(letter).into()).collect()))
        }
        _ => None,
    })
}

/// The indices of those of so many `symbols` that get a uniform texture of their own.
fn uniform_indices(symbols: usize) -> Vec<usize> {
    if symbols <= MOST_UNIFORM { (0..symbols).collect() } else { vec![0, symbols - 1] }
}

/// The main text of `case`, as indices into its palette: the board's cells, or else the longest word.
struct Text {
    indices: Vec<Option<usize>>,
    cols: usize,
    symbols: usize,
}

impl Text {
    fn of(spec: &InputSpec, case: &Case) -> Option<Self> {
        if let Some(cells) = case.grids.first() {
            let palette: BTreeMap<Symbol, usize> = palette(spec, case).into_iter().zip(0..).collect();
            // An amount between two of the palette's counts as the lower.
            let index = |symbol: Symbol| {
                let (found, index) = palette.range(..=symbol).next_back()?;
                if found.kind == symbol.kind { Some(*index) } else { None }
            };
            let indices = cells.symbols().map(index).collect();
            return Some(Self { indices, cols: cells.shape().size.cols, symbols: palette.len() });
        }
        let (word, letters) = spelt_words(spec).max_by_key(|(word, _)| case.values[word.0].len())?;
        let index = |letter: &i64| letters.iter().position(|known| known == letter);
        let indices: Vec<Option<usize>> = case.values[word.0].iter().map(index).collect();
        Some(Self { cols: indices.len(), indices, symbols: letters.len() })
    }

    /// Whether nearly every cell is like the one so many before it.
    fn repeats_after(&self, period: usize) -> bool {
        let pairs = self.indices.iter().zip(self.indices.iter().skip(period));
        let compared = pairs.len();
        compared > 0 && 100 * pairs.filter(|(one, other)| one == other).count() >= REGULAR_PERCENT * compared
    }
}

impl Texture {
    /// The textures that a case like `model` can have.
    pub fn all(spec: &InputSpec, model: &Case) -> Vec<Self> {
        let Some(text) = Text::of(spec, model).filter(|text| text.symbols > 0) else { return Vec::new() };
        let mut textures = Vec::from_iter(uniform_indices(text.symbols).into_iter().map(Self::Uniform));
        if text.symbols >= 2 {
            textures.extend([Self::TwoSymbols, Self::Periodic]);
            if !model.grids.is_empty() {
                textures.push(Self::RepeatedRows);
            }
        }
        if text.symbols > 2 {
            textures.push(Self::Mixed);
        }
        textures.sort();
        textures
    }

    /// The one that `case` has, if it has a board or a word.
    pub fn of(spec: &InputSpec, case: &Case) -> Option<Self> {
        let text = Text::of(spec, case)?;
        let mut counts = vec![0; text.symbols];
        for &index in text.indices.iter().flatten() {
            counts[index] += 1;
        }
        let total: usize = counts.iter().sum();
        let mut commonest: Vec<usize> = (0..text.symbols).collect();
        commonest.sort_by_key(|&index| std::cmp::Reverse(counts[index]));
        let fill_it = |symbols: usize| {
            let filled: usize = commonest.iter().take(symbols).map(|&index| counts[index]).sum();
            100 * filled >= REGULAR_PERCENT * total
        };
        Some(if fill_it(1) {
            let index = *commonest.first()?;
            Self::Uniform(uniform_indices(text.symbols).into_iter().min_by_key(|other| other.abs_diff(index))?)
        } else if (2..=LONGEST_PERIOD).any(|period| text.repeats_after(period)) && !text.repeats_after(1) {
            Self::Periodic
        } else if text.repeats_after(text.cols) {
            Self::RepeatedRows
        } else if fill_it(2) {
            Self::TwoSymbols
        } else {
            Self::Mixed
        })
    }

    /// That of a board like `model`'s which is all wall, if it can have walls.
    pub fn of_walls(spec: &InputSpec, model: &Case) -> Option<Self> {
        model.grids.first()?;
        palette(spec, model).iter().position(|symbol| symbol.kind == Kind::Wall).map(Self::Uniform)
    }

    /// A word for the names of tests.
    pub fn name(self) -> &'static str {
        match self {
            Self::TwoSymbols => "two-symbols",
            Self::Uniform(_) => "uniform",
            Self::RepeatedRows => "repeated-rows",
            Self::Periodic => "periodic",
            Self::Mixed => "mixed",
        }
    }

    /// Such as "two symbols", for a case like `model`.
    pub fn describe(self, spec: &InputSpec, model: &Case) -> String {
        match self {
            Self::Uniform(index) => {
                let palette = if model.grids.is_empty() { Vec::new() } else { palette(spec, model) };
                match palette.get(index) {
                    Some(&symbol) if palette.len() <= MOST_UNIFORM => {
                        format!("nearly all `{}`", spec.alphabet().text(symbol))
                    }
                    _ => "nearly all one symbol".to_owned(),
                }
            }
            Self::TwoSymbols => "two symbols".to_owned(),
            Self::RepeatedRows => "repeated rows".to_owned(),
            Self::Periodic => "periodic text".to_owned(),
            Self::Mixed => "mixed symbols".to_owned(),
        }
    }

    /// For each of `length` positions in rows of `cols`, the index of one of so many `symbols`.
    fn draw(self, length: usize, cols: usize, symbols: usize, rng: &mut StableRng) -> Vec<usize> {
        let first = rng.below(symbols);
        let pair = [first, (first + 1 + rng.below(symbols.max(2) - 1)) % symbols];
        let motif: Vec<usize> = match self {
            Self::RepeatedRows => (0..cols).map(|_| *rng.pick(&pair)).collect(),
            Self::Periodic => (0..rng.between(2, LONGEST_PERIOD)).map(|at| pair[usize::from(at == 0)]).collect(),
            _ => Vec::new(),
        };
        let has_strays = rng.flip();
        let index = |at: usize| match self {
            Self::Uniform(_) if has_strays && rng.chance(STRAY) => rng.below(symbols),
            Self::Uniform(index) => index.min(symbols - 1),
            Self::TwoSymbols => *rng.pick(&pair),
            Self::RepeatedRows | Self::Periodic => motif[at % motif.len()],
            Self::Mixed => rng.below(symbols),
        };
        (0..length).map(index).collect()
    }
}

/// `case` with this `region` of its board, and its words, in `texture`. Marks stay, and so does what a point names.
pub fn repaint(spec: &InputSpec, case: &Case, texture: Texture, region: Region, rng: &mut StableRng) -> Case {
    let mut painted = case.clone();
    for (word, letters) in spelt_words(spec) {
        let length = case.values[word.0].len();
        let drawn = texture.draw(length, length.max(1), letters.len(), rng);
        painted.values[word.0] = drawn.into_iter().map(|index| letters[index]).collect();
    }
    let palette = if case.grids.is_empty() { Vec::new() } else { palette(spec, case) };
    let Some(cells) = painted.grids.first_mut().filter(|_| !palette.is_empty()) else { return painted };

    let marks = Marks::of(spec, 0, cells, Marked::LimitedOrRare);
    let mut kept: HashSet<Cell> = marks.cells.iter().map(|&(cell, _)| cell).collect();
    for place in spec.places().into_iter().filter(|place| !place.is_block()) {
        kept.extend(spec.cells_at(place, case));
    }
    let kept_rows: HashSet<usize> = kept.iter().map(|cell| cell.row).collect();
    let kept_cols: HashSet<usize> = kept.iter().map(|cell| cell.col).collect();
    let shape = cells.shape();
    let size = shape.stacked();
    let drawn = texture.draw(size.area(), size.cols, palette.len(), rng);
    for (index, cell) in size.cells().enumerate() {
        let is_on_a_kept_line = kept_rows.contains(&cell.row) || kept_cols.contains(&cell.col);
        let is_in_region = match region {
            Region::All => true,
            Region::Inside => !is_on_a_kept_line && !shape.is_on_border(cell),
            Region::UpperHalf => 2 * index < size.area(),
            Region::LowerHalf => 2 * index >= size.area(),
        };
        if is_in_region && !(is_on_a_kept_line && kept.contains(&cell)) {
            cells.set(cell, palette[drawn[index]]);
        }
    }
    painted
}

/// `case` with a board of one symbol, but for its marks. Those stand evenly apart in reading order, in any order.
///
/// A solution that walks between two marks at each step towards a third is slowest on this. There is none unless
/// `texture` is uniform, and the board has several marks and no points.
pub fn marks_apart(spec: &InputSpec, case: &Case, texture: Texture, rng: &mut StableRng) -> Option<Case> {
    let Texture::Uniform(index) = texture else { return None };
    let board = case.grids.first().filter(|_| spec.places().is_empty())?;
    let ground = *palette(spec, case).get(index)?;
    let mut marks = Marks::of(spec, 0, board, Marked::LimitedOrRare).cells;
    if marks.len() < 2 {
        return None;
    }
    rng.shuffle(&mut marks);
    let size = board.shape().stacked();
    let mut cells = Cells::from_fn(spec.alphabet(), board.shape(), |_| ground);
    for (number, &(_, symbol)) in marks.iter().enumerate() {
        cells.set(size.cell(number * (size.area() - 1) / (marks.len() - 1)), symbol);
    }
    let mut apart = case.clone();
    apart.grids[0] = cells;
    Some(apart)
}
