//! Whether an input keeps its constraints, and if not, where it breaks one and how.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::ops::Deref;

use super::expr::Op;
use super::{
    ABSENT, Case, Cases, Cells, Claim, Constraint, Evaluator, Expr, Figure, Gap, Givens, Holder, InputSpec, Interval,
    Kinds, Location, Measure, Occupancy, Place, Queries, Reach, Rule, Spelling, Symbol, Term, Use, Var, Walks, figures,
};
use crate::core::model::grid::{Cell, Grid, Kind, MAX_CELLS, Moves, Size};

/// A part of a case that a message can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// Its first line.
    Start,
    /// A name, on one line of its list.
    Value(Var, usize),
    /// A cell of the grid at this index.
    Cell(usize, Cell),
}

/// A constraint that an input does not keep.
#[derive(Debug)]
pub struct Breach<'a> {
    pub constraint: &'a Constraint,
    /// The case at fault. There is none if the rule is about the whole file.
    pub case: Option<usize>,
    pub site: Site,
    /// What was found, as a clause.
    pub fact: String,
}

/// One case under test, with the work that rules share.
pub struct Scope<'a> {
    spec: &'a InputSpec,
    case: &'a Case,
    /// The number of cases in its file.
    cases: usize,
    cells: OnceCell<Cow<'a, Cells>>,
    measured: RefCell<Vec<(Measure, usize)>>,
}

/// Where a rule is broken, and what was found there.
type Fault = Option<(Site, String)>;

impl InputSpec {
    /// The first of `constraints` that a file breaks, which has these `count` cases.
    pub(super) fn breach_among<'a>(
        &self,
        cases: impl Iterator<Item = impl Deref<Target = Case>>,
        count: usize,
        constraints: impl Iterator<Item = &'a Constraint>,
    ) -> Option<Breach<'a>> {
        let (totals, mut each_case): (Vec<_>, Vec<_>) = constraints.partition(|constraint| constraint.rule.is_total());
        // The other constraints bound the work of these.
        each_case
            .sort_by_key(|constraint| matches!(constraint.rule, Rule::Every(_)) || constraint.rule.is_about_walks());
        if totals.is_empty() && each_case.is_empty() {
            return None;
        }
        let terms = totals.iter().flat_map(|constraint| constraint.rule.terms());
        let mut sums: Vec<(&Term, i128)> = terms.map(|term| (term, 0)).collect();
        for (index, case) in cases.enumerate() {
            let scope = Scope::new(self, &case, count);
            for constraint in &each_case {
                if let Some((site, fact)) = scope.fault(&constraint.rule) {
                    let is_of_file = constraint.rule.terms() == [&Term::Var(Var::CASES)];
                    let case = if is_of_file { None } else { Some(index) };
                    return Some(Breach { constraint, case, site, fact });
                }
            }
            for (term, sum) in &mut sums {
                *sum = scope.add_to(*sum, term);
            }
        }
        let total = |term: &Term| sums.iter().find(|(known, _)| *known == term).map_or(0, |&(_, sum)| sum);
        let holds = |rule: &Rule| rule.may_hold(&|term| Interval::only(total(term)));
        let constraint = *totals.iter().find(|constraint| !holds(&constraint.rule))?;
        let fact = facts(self, &constraint.rule, |term| total(term).to_string());
        Some(Breach { constraint, case: None, site: Site::Start, fact })
    }

    /// The value of a sum over `cases`, or else their number.
    pub fn total(&self, term: &Term, cases: &[Case]) -> i128 {
        cases.iter().fold(0, |total, case| Scope::new(self, case, cases.len()).add_to(total, term))
    }
}

/// "H is 3 and W is 4": the value of each term of `rule`.
fn facts(spec: &InputSpec, rule: &Rule, value: impl Fn(&Term) -> String) -> String {
    let mut clauses: Vec<String> = Vec::new();
    for term in rule.terms() {
        let symbols = match *term {
            Term::Measure(Measure::Count(kinds)) if spec.prints_board() => {
                let classes = kinds.classes().map(|class| spec.alphabet().classes()[class].describe());
                format!(", of {},", classes.collect::<Vec<_>>().join(" "))
            }
            _ => String::new(),
        };
        let clause = format!("{}{symbols} is {}", spec.show_term(term), value(term));
        if !clauses.contains(&clause) {
            clauses.push(clause);
        }
    }
    if clauses.is_empty() { "nothing can change it".to_owned() } else { clauses.join(" and ") }
}

impl<'a> Scope<'a> {
    pub fn new(spec: &'a InputSpec, case: &'a Case, cases: usize) -> Self {
        Self { spec, case, cases, cells: OnceCell::new(), measured: RefCell::default() }
    }

    pub fn holds(&self, rule: &Rule) -> bool {
        self.fault(rule).is_none()
    }

    /// What was found, as a clause, if `rule` does not hold.
    pub fn fact_against(&self, rule: &Rule) -> Option<String> {
        self.fault(rule).map(|(_, fact)| fact)
    }

    /// Whether the arithmetic of `rule` holds on line `item` of its list.
    pub fn holds_on(&self, rule: &Rule, item: usize) -> bool {
        rule.may_hold(&|term| Interval::only(self.value(term, item)))
    }

    pub fn value(&self, term: &Term, item: usize) -> i128 {
        match *term {
            Term::Var(Var::CASES) => self.cases as i128,
            Term::Var(var) if self.spec.usage(var) == Use::Word => self.case.values[var.0].len() as i128,
            Term::Var(var) => self.case.get(var, item).into(),
            Term::Measure(Measure::Place(kinds, axis)) => {
                let first = self.select(kinds).cells().next();
                first.map_or(-1, |cell| self.case.shape.coordinates(cell)[axis as usize] as i128)
                    + i128::from(self.spec.origin)
            }
            Term::Measure(measure) => self.measure(measure) as i128,
            Term::Sum(_) | Term::Look(_) => 0,
        }
    }

    /// `total` with this case's share of `term`, which is a sum or else the number of cases.
    fn add_to(&self, mut total: i128, term: &Term) -> i128 {
        let Term::Sum(inner) = term else { return total + 1 };
        for item in self.spec.lines_of([&**inner], self.case) {
            total = Op::Add.apply(total, inner.value(&|term| self.value(term, item)));
        }
        total
    }

    pub fn cells(&self) -> &Cells {
        self.cells.get_or_init(|| self.spec.cells(self.case))
    }

    fn select(&self, kinds: Kinds) -> Grid {
        self.cells().select(self.spec.alphabet(), kinds)
    }

    /// A measure that counts something. For a place, see [`Self::value`].
    pub fn measure(&self, measure: Measure) -> usize {
        if let Some(&(_, value)) = self.measured.borrow().iter().find(|(known, _)| *known == measure) {
            return value;
        }
        let shape = self.case.shape;
        let is_enclosed = |island: &Vec<Cell>| island.iter().all(|&cell| !shape.is_on_border(cell));
        let value = match measure {
            Measure::Count(kinds) | Measure::Each(kinds) => self.cells().count(self.spec.alphabet(), kinds),
            Measure::Islands(kinds, moves) => shape.islands(&self.select(kinds), moves).count(),
            Measure::Largest(kinds, moves) => {
                shape.islands(&self.select(kinds), moves).map(|island| island.len()).max().unwrap_or(0)
            }
            Measure::Enclosed(kinds, moves) => shape.islands(&self.select(kinds), moves).filter(is_enclosed).count(),
            Measure::Length(word) => self.case.values[word.0].len(),
            Measure::Place(..) => 0,
        };
        self.measured.borrow_mut().push((measure, value));
        value
    }

    /// How many symbols of the class at `index` this case may use.
    pub fn allowed(&self, index: usize) -> u64 {
        let class = &self.spec.alphabet().classes()[index];
        self.case.value(&class.allowed(), 0).clamp(0, class.symbols.into()) as u64
    }

    /// The count of each symbol of `kinds` that occurs, and of the first in each class that does not.
    pub fn tally(&self, kinds: Kinds) -> BTreeMap<Symbol, usize> {
        let mut tally = BTreeMap::new();
        for cell in self.select(kinds).cells() {
            *tally.entry(self.cells().get(cell)).or_default() += 1;
        }
        for class in kinds.classes() {
            let mut symbols = (0..self.allowed(class)).map(|index| self.spec.alphabet().classes()[class].symbol(index));
            if let Some(absent) = symbols.find(|symbol| !tally.contains_key(symbol)) {
                tally.insert(absent, 0);
            }
        }
        tally
    }

    /// Whether `rule` holds where `count` is the count of a symbol.
    pub fn holds_for_each(&self, rule: &Rule, count: usize) -> bool {
        rule.may_hold(&|term| match term {
            Term::Measure(Measure::Each(_)) => Interval::only(count as i128),
            _ => Interval::only(self.value(term, 0)),
        })
    }

    fn fault(&self, rule: &Rule) -> Fault {
        let Self { spec, case, .. } = *self;
        let shape = case.shape;
        match rule {
            Rule::Differ(a, b) if spec.list_of(a).zip(spec.list_of(b)).is_some_and(|(a, b)| a != b) => {
                self.shared_line(a, b)
            }
            Rule::Compare(..) | Rule::OneOf(..) | Rule::Differ(..) | Rule::Holds(_) => match rule.each() {
                Some(kinds) => self.symbol_fault(rule, kinds),
                None => self.arithmetic_fault(rule),
            },
            Rule::Distinct(vars) => self.runs_of(vars).iter().find_map(|run| self.repeat(vars, run)),
            Rule::Sorted(var) => self.runs_of(&[*var]).iter().find_map(|run| self.fall(*var, run)),
            Rule::NotSentinel => self.early_end(),
            Rule::Spelt(word, spelling) => self.misspelling(*word, spelling),
            Rule::At(place, kinds) => self.stray(spec.cells_at(place, case), *kinds),
            Rule::Border(kinds) => self.stray(shape.stacked().cells().filter(|&cell| shape.is_on_border(cell)), *kinds),
            Rule::Solvable(reach, moves) => self.out_of_reach(*reach, *moves),
            Rule::Walkable(walks) => unlike(walks, case, Queries::Answered),
            Rule::Unwalkable(walks) => unlike(walks, case, Queries::Unanswered),
            Rule::Adjacent(moves) => {
                if shape.has_neighbours(&self.cells().board().land, *moves) {
                    return None;
                }
                Some((Site::Start, "no two cells that are not walls are one move apart".to_owned()))
            }
            Rule::Stacked(kinds) => self.unsupported_cell(*kinds),
            Rule::WithinTop(class) => self.symbol_past_top(*class),
            Rule::Every(claim) => self.false_instance(claim),
            Rule::Forms(kinds, figure) => self.misshapen(*kinds, *figure),
            Rule::Fits(kinds, sides) => {
                let [rows, cols] =
                    sides.each_ref().map(|side| case.value(side, 0).clamp(0, MAX_CELLS as i128 + 1) as usize);
                let fits = figures::fits(shape, &self.select(*kinds), Size::new(rows, cols));
                if fits { None } else { Some((Site::Start, format!("no {rows}x{cols} block has only such cells"))) }
            }
            Rule::Apart(place, gap) => self.crowded_line(place, *gap),
            Rule::Within(grid, rule) => self.fault_within(*grid, rule),
        }
    }

    fn false_instance(&self, claim: &Claim) -> Fault {
        let givens = self.givens(claim);
        let evaluator = Evaluator { spec: self.spec, case: self.case, board: self.cells(), givens: &givens };
        let mut at = evaluator.counterexample(claim)?;
        let site = match evaluator.locations(&claim.condition, &mut at).pop() {
            Some(Location { holder: Holder::Values(var), .. }) if self.spec.usage(var) == Use::Word => {
                Site::Value(var, 0)
            }
            Some(Location { holder: Holder::Values(var), index }) => Site::Value(var, index),
            Some(Location { holder: Holder::Grid(grid), index }) => {
                Site::Cell(grid, evaluator.cells(grid).shape().stacked().cell(index))
            }
            None => Site::Start,
        };
        Some((site, evaluator.describe(claim, &mut at)))
    }

    pub fn givens(&self, claim: &Claim) -> Givens {
        Givens::new(self.spec, self.case, claim, |term| self.value(term, 0))
    }

    fn misshapen(&self, kinds: Kinds, figure: Figure) -> Fault {
        let cells = self.select(kinds);
        if figure == Figure::Rectangle && cells.is_empty() {
            return Some((Site::Start, "there is no such cell".to_owned()));
        }
        let first = figures::misshapen(self.case.shape, &cells, figure)?;
        Some((Site::Cell(0, first), "the group that starts at this cell is not such a figure".to_owned()))
    }

    /// A line whose block comes too near that of an earlier one.
    fn crowded_line(&self, place: &Place, gap: Gap) -> Fault {
        let mut occupancy = Occupancy::new(self.case.shape, gap);
        for item in 0..self.spec.items(self.spec.list_of(place.exprs()), self.case) {
            let Some(ends) = place.ends(self.case, item) else { continue };
            if !occupancy.is_free(ends) {
                let var = place.exprs().flat_map(Expr::vars).max()?;
                return Some((Site::Value(var, item), format!("item {} meets an earlier one", item + 1)));
            }
            occupancy.place(ends);
        }
        None
    }

    fn fault_within(&self, grid: usize, rule: &Rule) -> Fault {
        let mut case = self.case.clone();
        case.swap_focus(grid);
        let (site, fact) = Scope::new(self.spec.focus(grid), &case, self.cases).fault(rule)?;
        let site = match site {
            Site::Cell(0, cell) => Site::Cell(grid, cell),
            Site::Cell(other, cell) if other == grid => Site::Cell(0, cell),
            site => site,
        };
        Some((site, format!("in {}, {fact}", self.spec.grids[grid].name)))
    }

    fn unsupported_cell(&self, kinds: Kinds) -> Fault {
        let shape = self.case.shape;
        let pieces = self.select(kinds);
        let rests = |cell: Cell| {
            let (_, in_layer) = shape.split(cell);
            in_layer.row + 1 == shape.size.rows || pieces.get(Cell::new(cell.row + 1, cell.col))
        };
        let cell = pieces.cells().find(|&cell| !rests(cell))?;
        Some((Site::Cell(0, cell), "this cell has nothing to rest on".to_owned()))
    }

    fn symbol_past_top(&self, class: usize) -> Fault {
        let end = self.spec.alphabet().classes()[class].symbol(self.allowed(class));
        let cell = self.select(Kinds::only(class)).cells().find(|&cell| self.cells().get(cell) >= end)?;
        self.found_at(cell)
    }

    fn arithmetic_fault(&self, rule: &Rule) -> Fault {
        let item = self.spec.lines_of(rule.exprs(), self.case).find(|&item| !self.holds_on(rule, item))?;
        // The reader meets the last of the names when the others are known, so that is the one at fault.
        let last = rule.exprs().into_iter().flat_map(Expr::vars).max();
        let site = match (last, &rule.terms()[..]) {
            (Some(var), _) | (_, &[&Term::Measure(Measure::Length(var))]) => Site::Value(var, item),
            (_, &[&Term::Measure(Measure::Islands(kinds, moves))]) => {
                let last_island = self.case.shape.islands(&self.select(kinds), moves).last();
                last_island.map_or(Site::Start, |cells| Site::Cell(0, cells[0]))
            }
            _ => Site::Start,
        };
        Some((site, facts(self.spec, rule, |term| self.value(term, item).to_string())))
    }

    fn symbol_fault(&self, rule: &Rule, kinds: Kinds) -> Fault {
        let (symbol, count) = self.tally(kinds).into_iter().find(|&(_, count)| !self.holds_for_each(rule, count))?;
        let first = self.select(kinds).cells().find(|&cell| self.cells().get(cell) == symbol);
        let fact = format!("the number of `{}` cells is {count}", self.spec.alphabet().text(symbol));
        Some((first.map_or(Site::Start, |cell| Site::Cell(0, cell)), fact))
    }

    /// A line of one list whose tuple `b` is the tuple `a` of a line of another.
    fn shared_line(&self, a: &[Expr], b: &[Expr]) -> Fault {
        let tuple = |exprs: &[Expr], item| -> Vec<i128> {
            exprs.iter().map(|expr| expr.value(&|term| self.value(term, item))).collect()
        };
        let first: HashMap<Vec<i128>, usize> =
            self.spec.lines_of(a, self.case).map(|item| (tuple(a, item), item + 1)).collect();
        let (item, other) =
            self.spec.lines_of(b, self.case).find_map(|item| Some((item, *first.get(&tuple(b, item))?)))?;
        let var = b.iter().flat_map(Expr::vars).max()?;
        Some((Site::Value(var, item), format!("this is also item {other} of the other list")))
    }

    /// The items that have all of `vars`, or the letters of a word. A list on each line of another has a run for each.
    fn runs_of(&self, vars: &[Var]) -> Vec<Vec<usize>> {
        let has_all = |&item: &usize| vars.iter().all(|&var| self.case.get(var, item) != ABSENT);
        let runs = match self.spec.usage(vars[0]) {
            Use::Item(list) if self.spec.lists[list].within.is_some() => self.spec.runs(list, self.case),
            _ => std::iter::once(0..self.case.values[vars[0].0].len()).collect(),
        };
        runs.into_iter().map(|run| run.filter(has_all).collect()).collect()
    }

    /// An item of `run` that has less of `var` than the one before.
    fn fall(&self, var: Var, run: &[usize]) -> Fault {
        let pair = run.windows(2).find(|pair| self.case.get(var, pair[0]) > self.case.get(var, pair[1]))?;
        let [before, after] = [pair[0], pair[1]].map(|item| item - run[0] + 1);
        Some((Site::Value(var, pair[1]), format!("item {after} is less than item {before}")))
    }

    /// An item of `run` that repeats an earlier one.
    fn repeat(&self, vars: &[Var], run: &[usize]) -> Fault {
        let mut seen: HashMap<Vec<i64>, usize> = HashMap::new();
        for &item in run {
            let tuple = vars.iter().map(|&var| self.case.get(var, item)).collect();
            let Some(earlier) = seen.insert(tuple, item) else { continue };
            let (site, noun) = match self.spec.usage(vars[0]) {
                Use::Word => (Site::Value(vars[0], 0), "letter"),
                _ => (Site::Value(vars[0], item), "item"),
            };
            return Some((site, format!("{noun} {} repeats {noun} {}", item - run[0] + 1, earlier - run[0] + 1)));
        }
        None
    }

    /// A first line that would be taken for the end of the file.
    fn early_end(&self) -> Fault {
        let Cases::Until(sentinel) = &self.spec.cases else { return None };
        let mut text = String::new();
        self.spec.write_case(self.case, &mut text);
        let sentinel = sentinel.join(" ");
        if text.lines().next() != Some(&sentinel) {
            return None;
        }
        Some((Site::Start, format!("the case starts with `{sentinel}`")))
    }

    fn misspelling(&self, word: Var, spelling: &Spelling) -> Fault {
        let text = self.case.word(word);
        let stray = text.chars().find(|letter| !spelling.letters.contains(letter))?;
        if spelling.instead.contains(&text) {
            return None;
        }
        let fact = format!("{} has the letter `{}`", self.spec.name(word), stray.escape_debug());
        Some((Site::Value(word, 0), fact))
    }

    /// The first of `cells` that is not of `kinds`.
    fn stray(&self, mut cells: impl Iterator<Item = Cell>, kinds: Kinds) -> Fault {
        let class_at = |cell| self.spec.alphabet().class_of(self.cells().get(cell));
        let cell = cells.find(|&cell| !kinds.has(class_at(cell)))?;
        self.found_at(cell)
    }

    fn found_at(&self, cell: Cell) -> Fault {
        let (layer, within) = self.case.shape.split(cell);
        let origin = self.spec.origin as usize;
        let layer = if self.spec.board().layers().is_some() { format!("{}, ", layer + origin) } else { String::new() };
        let symbol = self.spec.alphabet().text(self.cells().get(cell));
        let fact = format!("cell ({layer}{}, {}) is `{symbol}`", within.row + origin, within.col + origin);
        Some((Site::Cell(0, cell), fact))
    }

    fn out_of_reach(&self, reach: Reach, moves: Moves) -> Fault {
        let board = self.spec.view(self.case, &Kind::ALL);
        let shape = self.case.shape;
        let (starts, wanted) = match reach {
            Reach::Target => (board.sources.clone(), board.targets.clone()),
            Reach::Everything => (board.sources.clone(), board.land.clone()),
            Reach::Together(kinds) => {
                let wanted = self.spec.to_join(self.case, self.cells(), kinds);
                let first = wanted.cells().next();
                (Grid::from_cells(board.size(), first), wanted)
            }
        };
        let reached = Grid::from_cells(board.size(), shape.reach(&board.land, starts.cells(), moves));
        let first_unreached = wanted.without(&reached).cells().next();
        match reach {
            Reach::Target if !wanted.intersection(&reached).is_empty() => None,
            Reach::Target => Some((
                first_unreached.map_or(Site::Start, |cell| Site::Cell(0, cell)),
                "the target cannot be reached".into(),
            )),
            _ => Some((Site::Cell(0, first_unreached?), "this cell cannot be reached".to_owned())),
        }
    }
}

impl InputSpec {
    /// The cells that `joined(kinds)` is about: those of `kinds`, and any that a source or target point names.
    pub fn to_join(&self, case: &Case, cells: &Cells, kinds: Kinds) -> Grid {
        let marked =
            Grid::from_cells(case.shape.stacked(), self.marked_places().flat_map(|place| self.cells_at(place, case)));
        cells.select(self.alphabet(), kinds).union(&marked)
    }
}

/// What is wrong, if some query of `case` is not as `promised`.
fn unlike(Walks(are_all): &Walks, case: &Case, promised: Queries) -> Option<(Site, String)> {
    let why = match (are_all(case, promised), promised) {
        (Some(true), _) => return None,
        (Some(false), Queries::Answered) => "the rules find no way",
        (Some(false), Queries::Unanswered) => "the rules find a way",
        (None, _) => "the case has too many states to search",
    };
    Some((Site::Start, why.to_owned()))
}
