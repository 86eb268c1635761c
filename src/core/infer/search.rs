//! Finding the layouts that explain every row of every sample.
//!
//! A layout grows one line at a time, and is matched against the first case of every sample as it grows. Each line has
//! a price, which is lower the more often statements use that form. Each parameter, which is an integer that gives no
//! size, has a price too. The cheapest layout is the likeliest, and those that cost a little more are its rivals.

use super::forms::{self, Form, Price, USUAL_GRID};
use super::sheet::{CaseMatch, Misfit, Sheet, integer};
use crate::core::model::input::{Cases, InputSpec, Line, Use, Var};

/// A more expensive layout than this could explain anything, even a broken sample.
const HIGHEST_PRICE: Price = 200;

/// The search runs several times with a rising budget, so that it tries all the cheap layouts before expensive ones.
const FIRST_BUDGET: Price = 60;
const BUDGET_STEP: usize = 35;

/// How much more than the cheapest a rival may cost.
const MARGIN: Price = 12;

/// What it costs to suppose that a sample has a broken row. A layout that is stranger than that is not believed.
const BROKEN: Price = 35;

/// The prices of the ways in which cases may end. A sentinel is cheap, as it is offered only if a sample ends in one.
const COUNTED_CASES: Price = 10;
const UNTIL_SENTINEL: Price = 8;
const UNTIL_EOF: Price = 30;

const MOST_LINES: usize = 8;

/// The most parameters of a layout, and the price of each.
const MOST_PARAMETERS: usize = 10;
const PARAMETER: Price = 5;

/// An unfinished layout may have this many more parameters, since a later grid may use them as its three sides.
const FUTURE_SIDES: usize = 3;

/// The most words of a layout that has a grid or a list of several lines.
const MOST_WORDS: usize = 2;

/// A layout with no grid and no list of several lines is believed only if it is this small.
const MOST_FLAT_LINES: usize = 3;
const MOST_FLAT_PARAMETERS: usize = 8;

/// The discount for a parameter that looks like a coordinate.
const COORDINATE: Price = 3;

/// The surcharge for a last list that has the same length in every case.
const UNVARYING: Price = 10;

/// The surcharge for reading as a number what is more likely a word of digits, such as a list of moves.
const WORD_OF_DIGITS: Price = 45;
const GREATEST_USUAL_NUMBER: i64 = 1 << 32;

/// Layouts that fail are ranked by how far they came, less their price. A whole sample counts as much as ten rows, and
/// so does having a grid or a list. Three rows outweigh the price of a line of integers.
const MERIT_OF_SAMPLE: usize = 40;
const MERIT_OF_GRID_OR_LIST: usize = 40;
const MERIT_OF_ROW: usize = 4;
const MOST_ROWS_WITH_MERIT: usize = 1000;

/// The most partial layouts that are tried.
const MOST_STEPS: usize = 8000;

/// A layout that does not fit, and where.
pub struct Failure {
    pub layout: InputSpec,
    /// The index of the sample.
    pub sheet: usize,
    pub misfit: Misfit,
}

struct LayoutSearch<'a> {
    sheets: &'a [Sheet<'a>],
    budget: Price,
    steps: usize,
    found: Vec<(Price, InputSpec)>,
    /// The failure that explained the most at the lowest price.
    nearest: Option<(i64, Failure)>,
    /// The price of the cheapest layout that has a usual grid, and that fails within that grid.
    broken: Price,
    /// Whether some usual grid has matched all of its rows.
    has_usual_grid: bool,
}

/// The layouts that fit, with their prices, the cheapest first. If there is none, the one that came nearest.
pub fn layouts(sheets: &[Sheet]) -> Result<Vec<(Price, InputSpec)>, Option<Box<Failure>>> {
    let mut search = LayoutSearch {
        sheets,
        budget: 0,
        steps: 0,
        found: Vec::new(),
        nearest: None,
        broken: HIGHEST_PRICE,
        has_usual_grid: false,
    };
    for budget in (FIRST_BUDGET..=HIGHEST_PRICE).step_by(BUDGET_STEP) {
        search.budget = budget;
        for (price, cases) in framings(sheets) {
            search.start(price, cases);
        }
        // Finding a layout lowers the budget to what its rivals may cost.
        if search.budget < budget || search.steps == MOST_STEPS {
            break;
        }
    }
    let mut found = search.found;
    let highest_price = if search.has_usual_grid { search.budget } else { search.budget.min(search.broken + BROKEN) };
    found.retain(|&(price, _)| price <= highest_price);
    found.sort_by_key(|&(price, _)| price);
    if found.is_empty() { Err(search.nearest.map(|(_, failure)| Box::new(failure))) } else { Ok(found) }
}

/// The ways in which the samples may say where their cases end, with their prices.
pub fn framings(sheets: &[Sheet]) -> Vec<(Price, Cases)> {
    let mut framings = vec![(0, Cases::One), (COUNTED_CASES, Cases::Counted)];
    if let Some(last) = sheets[0].rows.last() {
        let is_end = |token: &&str| matches!(integer(token), Some(0 | -1)) || ["END", "#"].contains(token);
        if last.tokens.iter().all(is_end) {
            framings.push((UNTIL_SENTINEL, Cases::Until(last.tokens.iter().map(|&token| token.to_owned()).collect())));
        }
    }
    framings.push((UNTIL_EOF, Cases::UntilEof));
    framings
}

fn is_same(a: &InputSpec, b: &InputSpec) -> bool {
    let grids =
        |layout: &InputSpec| layout.grids.iter().map(|grid| (grid.sides.clone(), grid.spacing)).collect::<Vec<_>>();
    let lists = |layout: &InputSpec| {
        layout.lists.iter().map(|list| (list.vars.clone(), list.length.clone(), list.on_one_line)).collect::<Vec<_>>()
    };
    (&a.cases, &a.lines, grids(a), lists(a)) == (&b.cases, &b.lines, grids(b), lists(b))
}

fn parameters(layout: &InputSpec) -> usize {
    layout.vars().filter(|&var| layout.usage(var) == Use::Scalar && !layout.is_size(var)).count()
}

/// Whether a statement might have this layout. Without this check, a grid with a broken row would pass for some lines
/// of integers or of words.
fn is_plausible(layout: &InputSpec) -> bool {
    // A sentinel is a single token, or else stands in for a case's first line.
    if let (Cases::Until(sentinel), Line::Integers(first)) = (&layout.cases, &layout.lines[0])
        && sentinel.len() != 1
        && sentinel.len() != first.len()
    {
        return false;
    }
    let words = layout.words().count();
    let has_rows = !layout.grids.is_empty() || layout.lists.iter().any(|list| !list.on_one_line);
    if has_rows {
        return parameters(layout) <= MOST_PARAMETERS && words <= MOST_WORDS;
    }
    let lines = layout.lines.len();
    lines <= MOST_FLAT_LINES && parameters(layout) <= MOST_FLAT_PARAMETERS && words <= 1 && words < lines
}

/// How many integers look like coordinates. Those stand in pairs on a line after the first, and never exceed the
/// greatest integer of the first line.
fn likely_coordinates(layout: &InputSpec, matches: &[CaseMatch]) -> usize {
    let mut lines =
        layout.lines.iter().filter_map(|line| if let Line::Integers(vars) = line { Some(vars) } else { None });
    let Some(first) = lines.next() else { return 0 };
    let greatest = |matched: &CaseMatch, vars: &[Var]| vars.iter().map(|&var| matched.case.get(var, 0)).max();
    let is_of_pairs = |vars: &&Vec<Var>| vars.len().is_multiple_of(2) && vars.iter().all(|&var| !layout.is_size(var));
    lines
        .filter(is_of_pairs)
        .filter(|vars| matches.iter().all(|matched| greatest(matched, vars) <= greatest(matched, first)))
        .map(Vec::len)
        .sum()
}

/// Whether the last line is a list with the same length in every case. That is more likely a fixed line of integers,
/// whose length some other integer equals by chance.
fn ends_in_unvarying_list(layout: &InputSpec, matches: &[CaseMatch]) -> bool {
    let Some(&Line::List(index)) = layout.lines.last() else { return false };
    let list = &layout.lists[index];
    let first = &matches[0];
    list.on_one_line
        && matches.len() > 1
        && matches.iter().all(|matched| matched.value(&list.length) == first.value(&list.length))
}

/// Whether an integer that has a line to itself, after a grid, is somewhere too long and too uneven to be a number.
fn has_a_word_of_digits(layout: &InputSpec, matches: &[CaseMatch]) -> bool {
    let is_wordlike = |value: i64| value > GREATEST_USUAL_NUMBER && value % 10 != 0;
    let mut later_lines = layout.lines.iter().skip_while(|line| !matches!(line, Line::Grid(_)));
    later_lines.any(|line| {
        matches!(line, Line::Integers(vars) if vars.len() == 1 && matches.iter().any(|matched| is_wordlike(matched.case.get(vars[0], 0))))
    })
}

impl<'a> LayoutSearch<'a> {
    fn start(&mut self, price: Price, cases: Cases) {
        let counter = if cases == Cases::Counted { "T" } else { "cases" };
        let layout = InputSpec::new(cases, counter);
        let first = |sheet: &'a Sheet| Some(CaseMatch::new(sheet, &layout, sheet.body(&layout.cases).ok()?.0.start));
        if let Some(matches) = self.sheets.iter().map(first).collect::<Option<Vec<_>>>() {
            self.grow(price, &layout, &matches);
        }
    }

    /// Tries `layout` as it is, and then with each line that may come next. `matches` has each sample's first case.
    fn grow(&mut self, price: Price, layout: &InputSpec, matches: &[CaseMatch]) {
        if !layout.lines.is_empty() {
            self.try_whole(price, layout);
        }
        if layout.lines.len() == MOST_LINES || parameters(layout) > MOST_PARAMETERS + FUTURE_SIDES {
            return;
        }
        if price + forms::CHEAPEST > self.budget || self.steps == MOST_STEPS {
            return;
        }
        // A list may be empty in some samples, which then have no row left.
        let Some(lead) = matches.iter().find(|matched| matched.row().is_some()) else { return };
        for (line_price, form) in forms::next(layout, lead) {
            if price + line_price > self.budget || self.steps == MOST_STEPS {
                break;
            }
            self.steps += 1;
            let is_usual_grid = matches!(form, Form::Grid(..)) && line_price <= USUAL_GRID && layout.grids.is_empty();
            let longer = form.after(layout);
            let mut matches = matches.to_vec();
            let line = &longer.lines[layout.lines.len()];
            let mut taken = matches.iter_mut().map(|matched| matched.take(&longer, line)).enumerate();
            match taken.find_map(|(sheet, taken)| Some((sheet, taken.err()?))) {
                Some((sheet, misfit)) => {
                    if is_usual_grid {
                        self.broken = self.broken.min(price + line_price);
                    }
                    self.fail(price + line_price, &longer, sheet, misfit);
                }
                None => {
                    self.has_usual_grid |= is_usual_grid;
                    self.grow(price + line_price, &longer, &matches);
                }
            }
        }
    }

    /// Records `layout` if it explains every case of every sample.
    fn try_whole(&mut self, price: Price, layout: &InputSpec) {
        // Where lists take the place of a grid, two integers may be the sides of their board.
        let sides = if layout.grids.is_empty() && !layout.lists.is_empty() { 2 } else { 0 };
        let price = price + PARAMETER * parameters(layout).saturating_sub(sides) as Price;
        if price > self.budget + COORDINATE * parameters(layout) as Price || !is_plausible(layout) {
            return;
        }
        let mut most_cases = 0;
        let mut all = Vec::new();
        for (index, sheet) in self.sheets.iter().enumerate() {
            let matches = match sheet.read(layout) {
                Ok(matches) => matches,
                Err(misfit) => {
                    self.fail(price, layout, index, misfit);
                    return;
                }
            };
            most_cases = most_cases.max(matches.len());
            all.extend(matches);
        }
        let price = price + if ends_in_unvarying_list(layout, &all) { UNVARYING } else { 0 };
        let price = price + if has_a_word_of_digits(layout, &all) { WORD_OF_DIGITS } else { 0 };
        let price = price.saturating_sub(COORDINATE * likely_coordinates(layout, &all) as Price);
        // Cases until the end of the file are believed only if a sample has several, and a case is more than
        // one plain line.
        let is_flat = layout.grids.is_empty() && layout.lists.is_empty() && layout.lines.len() == 1;
        if layout.cases != Cases::UntilEof || (most_cases > 1 && !is_flat) {
            self.budget = self.budget.min(price + MARGIN);
            if !self.found.iter().any(|(_, known)| is_same(known, layout)) {
                self.found.push((price, layout.clone()));
            }
        }
    }

    /// Remembers a layout that does not fit, if it came nearer than any before.
    fn fail(&mut self, price: Price, layout: &InputSpec, sheet: usize, misfit: Misfit) {
        let mut progress = MERIT_OF_SAMPLE * sheet + MERIT_OF_ROW * misfit.0.min(MOST_ROWS_WITH_MERIT);
        if !layout.grids.is_empty() || !layout.lists.is_empty() {
            progress += MERIT_OF_GRID_OR_LIST;
        }
        let merit = progress as i64 - i64::from(price);
        if self.nearest.as_ref().is_none_or(|(best, _)| *best < merit) {
            self.nearest = Some((merit, Failure { layout: layout.clone(), sheet, misfit }));
        }
    }
}
