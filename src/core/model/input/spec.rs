//! The description of a problem's inputs: what is on each line, and what must hold.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use serde::Deserialize;

use super::{
    ABSENT, Alphabet, Argument, Case, Cells, Conflict, Constraint, Domains, Expr, Fences, List, Op, Place, Point, Role,
    Rule, Span, Standard, Var,
};
use crate::core::base::text::{Position, Refusal};
use crate::core::model::grid::{Axis, Board, Cell, Grid, Kind, Shape};

/// How a file says where its cases end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cases {
    One,
    /// A first line gives their number.
    Counted,
    /// A line of these tokens follows the last.
    Until(Vec<String>),
    UntilEof,
}

/// A name of the layout.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub usage: Use,
    /// The tokens that stand for 0, 1 and so on, where it is not written as a number.
    pub labels: Vec<String>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Cases,
    Scalar,
    /// It has a value for each line of the list at this index.
    Item(usize),
    Word,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Integers(Vec<Var>),
    Word(Var),
    /// By its index in [`InputSpec::lists`].
    List(usize),
    /// Integers, and after them on the same line the list at this index.
    IntegersAndList(Vec<Var>, usize),
    /// By its index in [`InputSpec::grids`].
    Grid(usize),
    /// Grids of one shape that are written as one. A cell has a field of each, with `glue` between the fields.
    Fields {
        grids: Range<usize>,
        glue: String,
    },
    Blank,
}

/// Whether one blank stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spacing {
    Packed,
    Spaced,
}

#[derive(Clone, Debug)]
pub struct GridSpec {
    pub name: String,
    /// The rows and the columns, after the layers if it has any.
    pub sides: Vec<Expr>,
    pub spacing: Spacing,
    pub blank_after_layer: bool,
    pub alphabet: Alphabet,
}

#[derive(Clone, Debug)]
pub struct InputSpec {
    pub cases: Cases,
    pub blank_between: bool,
    /// The first is [`Var::CASES`].
    pub variables: Vec<Variable>,
    pub lines: Vec<Line>,
    pub lists: Vec<List>,
    /// If there are any, a case is written as these arguments of a function, and not as its lines.
    pub arguments: Vec<Argument>,
    /// The first is the board, which points and constraints are about. It alone may be in no line.
    pub grids: Vec<GridSpec>,
    pub origin: i64,
    pub points: Vec<Point>,
    /// The walls between the board's cells, if it has such.
    pub fences: Option<Fences>,
    /// Whether the board is a drawing of a maze, whose every second row and column has the walls between its rooms.
    pub is_drawn_maze: bool,
    pub(super) constraints: Vec<Constraint>,
    /// For each [`Standard`], once they have been asked for.
    pub(super) domains: [OnceLock<Result<Domains, Conflict>>; 2],
    /// For each grid after the first, once one has been asked for. See [`Self::focus`].
    pub(super) focused: OnceLock<Vec<InputSpec>>,
}

impl GridSpec {
    pub fn rows(&self) -> &Expr {
        &self.sides[self.sides.len() - 2]
    }

    pub fn cols(&self) -> &Expr {
        &self.sides[self.sides.len() - 1]
    }

    pub fn layers(&self) -> Option<&Expr> {
        if let [layers, _, _] = &self.sides[..] { Some(layers) } else { None }
    }

    /// Its side along `axis`. A flat grid has one layer.
    pub fn side(&self, axis: Axis) -> Expr {
        let from_the_end = Axis::Cols as usize - axis as usize;
        self.sides.iter().rev().nth(from_the_end).cloned().unwrap_or(Expr::Number(1))
    }

    /// The product of its sides.
    pub fn volume(&self) -> Expr {
        self.sides.iter().cloned().reduce(|a, b| a.with(Op::Multiply, b)).unwrap_or(Expr::Number(1))
    }

    /// Its shape, given the integers of `case`.
    pub fn shape(&self, case: &Case) -> Result<Shape, Refusal> {
        let side = |expr| case.value(expr, 0).clamp(0, usize::MAX as i128) as usize;
        Shape::checked(self.layers().map_or(1, side), side(self.rows()), side(self.cols()))
    }

    /// A board that is not printed. Its symbols are for pictures.
    pub fn unprinted(sides: Vec<Expr>, has_walls: bool) -> Self {
        let mut alphabet = Alphabet::default();
        for (kind, symbol) in [(Kind::Wall, "#"), (Kind::Open, ".")] {
            if kind == Kind::Wall && !has_walls {
                continue;
            }
            let added = alphabet.add(kind.name(), vec![Span::Token(symbol.to_owned())], None);
            debug_assert!(added.is_ok());
        }
        Self { name: "board".to_owned(), sides, spacing: Spacing::Packed, blank_after_layer: false, alphabet }
    }
}

impl InputSpec {
    /// A spec with no lines yet. `counter` is the name of the number of cases.
    pub fn new(cases: Cases, counter: &str) -> Self {
        Self {
            cases,
            blank_between: false,
            variables: vec![Variable { name: counter.to_owned(), usage: Use::Cases, labels: Vec::new() }],
            lines: Vec::new(),
            lists: Vec::new(),
            arguments: Vec::new(),
            grids: Vec::new(),
            origin: 1,
            points: Vec::new(),
            fences: None,
            is_drawn_maze: false,
            constraints: Vec::new(),
            domains: Default::default(),
            focused: OnceLock::new(),
        }
    }

    /// Drops all that has been worked out from its constraints and its grids, as those have changed.
    pub(super) fn forget(&mut self) {
        self.domains = Default::default();
        self.focused = OnceLock::new();
    }

    pub fn declare(&mut self, name: &str, usage: Use) -> Var {
        self.variables.push(Variable { name: name.to_owned(), usage, labels: Vec::new() });
        Var(self.variables.len() - 1)
    }

    /// Adds `rule`, unless the spec has it already.
    pub fn constrain(&mut self, rule: Rule, standard: Standard, position: Option<Position>) {
        if self.rules(standard).all(|known| *known != rule) {
            let bounds_size = standard == Standard::Legal && self.is_size_bound(&rule);
            self.constraints.push(Constraint { rule, standard, position, bounds_size });
            self.forget();
        }
    }

    /// The same spec with only the constraints that `keep` accepts, by their index.
    pub fn keeping(&self, keep: impl Fn(usize, &Constraint) -> bool) -> Self {
        let kept = self.constraints.iter().enumerate().filter(|(index, constraint)| keep(*index, constraint));
        let mut spec = Self { constraints: kept.map(|(_, kept)| kept.clone()).collect(), ..self.clone() };
        spec.forget();
        spec
    }

    /// The constraints that an input must keep to meet `standard`.
    pub fn constraints(&self, standard: Standard) -> impl Iterator<Item = &Constraint> + Clone {
        self.constraints.iter().filter(move |constraint| constraint.standard <= standard)
    }

    pub fn rules(&self, standard: Standard) -> impl Iterator<Item = &Rule> + Clone {
        self.constraints(standard).map(|constraint| &constraint.rule)
    }

    pub fn has_claims(&self) -> bool {
        self.rules(Standard::Defined).any(|rule| rule.claim().is_some())
    }

    pub fn board(&self) -> &GridSpec {
        &self.grids[0]
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.board().alphabet
    }

    pub fn prints_board(&self) -> bool {
        self.lines.iter().any(|line| matches!(line, Line::Grid(_) | Line::Fields { .. }))
    }

    /// Whether there is a board to speak of. Without one, a single open cell stands in.
    pub fn has_board(&self) -> bool {
        self.prints_board() || self.board().sides.iter().any(|side| *side != Expr::Number(1))
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + Clone + use<> {
        (0..self.variables.len()).map(Var)
    }

    pub fn words(&self) -> impl Iterator<Item = Var> {
        self.vars().filter(|&var| self.usage(var) == Use::Word)
    }

    pub fn name(&self, var: Var) -> &str {
        &self.variables[var.0].name
    }

    pub fn usage(&self, var: Var) -> Use {
        self.variables[var.0].usage
    }

    /// Whether `var` gives a side of the board.
    pub fn is_side(&self, var: Var) -> bool {
        self.board().sides.iter().any(|side| side.vars().contains(&var))
    }

    /// Whether `var` gives a side of any grid, or the length of a list.
    pub fn is_size(&self, var: Var) -> bool {
        let sides = self.grids.iter().flat_map(|grid| &grid.sides);
        sides.chain(self.lists.iter().map(|list| &list.length)).any(|size| size.vars().contains(&var))
    }

    /// The list that any of `exprs` is about, by index.
    pub fn list_of<'a>(&self, exprs: impl IntoIterator<Item = &'a Expr>) -> Option<usize> {
        let list = |var| if let Use::Item(list) = self.usage(var) { Some(list) } else { None };
        exprs.into_iter().flat_map(Expr::vars).find_map(list)
    }

    /// How many lines of `list` there are in `case`. What is about no list holds once.
    pub fn items(&self, list: Option<usize>, case: &Case) -> usize {
        list.map_or(1, |list| self.lists[list].items(case))
    }

    /// The lines that `exprs` are about: those of their list that have all their names.
    pub fn lines_of<'a, 'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e Expr> + Clone,
        case: &'a Case,
    ) -> impl Iterator<Item = usize> + 'a {
        let optional = self.optional_vars(exprs.clone());
        let has_all = move |&item: &usize| optional.iter().all(|&var| case.get(var, item) != ABSENT);
        (0..self.items(self.list_of(exprs), case)).filter(has_all)
    }

    /// The names in `exprs` that some command lacks.
    pub fn optional_vars<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Var> {
        let is_optional = |&var: &Var| matches!(self.usage(var), Use::Item(list) if self.lists[list].may_lack(var));
        exprs.into_iter().flat_map(Expr::vars).filter(is_optional).collect()
    }

    /// The list that ends each line of `list`, by index.
    pub fn own_list(&self, list: usize) -> Option<usize> {
        self.lists.iter().position(|inner| inner.within == Some(list))
    }

    /// The items of `list` as the integers of `case` announce them: one run, or one for each line that it stands on.
    pub fn runs(&self, list: usize, case: &Case) -> Vec<Range<usize>> {
        let list = &self.lists[list];
        list.runs(list.within.map(|outer| &self.lists[outer]), case)
    }

    /// Whether `var` is a length, a line's number, or what tells one command from another.
    pub fn shapes_its_line(&self, var: Var) -> bool {
        let starts_a_command = self.lists.iter().any(|list| !list.commands.is_empty() && list.vars[0] == var);
        starts_a_command || self.is_size(var) || self.is_line_number(var)
    }

    /// Whether `var` only numbers the lines of a list.
    pub fn is_line_number(&self, var: Var) -> bool {
        self.lists.iter().any(|list| list.number == Some(var))
    }

    /// The cells of `place` on all the lines of its list.
    pub fn cells_at<'a>(&self, place: &'a Place, case: &'a Case) -> impl Iterator<Item = Cell> + use<'a> {
        (0..self.items(self.list_of(place.exprs()), case)).flat_map(|item| place.cells(case, item))
    }

    /// Every place that a point or a constraint names, once each, the points first.
    pub fn places(&self) -> Vec<&Place> {
        let mut places: Vec<&Place> = Vec::new();
        let fixed = self.rules(Standard::Defined).filter_map(Rule::place);
        let fenced = if let Some(Fences::Between(places)) = &self.fences { &places[..] } else { &[] };
        for place in self.points.iter().map(|point| &point.place).chain(fixed).chain(fenced) {
            if !places.contains(&place) {
                places.push(place);
            }
        }
        places
    }

    /// For up, down, left and right, the cells that have a wall on that side. Nothing if no wall is between cells.
    pub fn fenced_cells(&self, case: &Case) -> Option<[Grid; 4]> {
        let fences = self.fences.as_ref()?;
        let lines: Vec<usize> = self.lines_of(fences.exprs(), case).collect();
        Some(fences.cells(self.alphabet(), self.origin, case, &lines))
    }

    /// The list that gives the walls between cells, by index.
    pub fn list_of_fences(&self) -> Option<usize> {
        self.list_of(self.fences.as_ref()?.exprs())
    }

    /// Whether a constraint promises an answer under the problem's own rules.
    pub fn must_be_walkable(&self, standard: Standard) -> bool {
        self.rules(standard).any(|rule| matches!(rule, Rule::Walkable(_)))
    }

    /// Whether a constraint promises an answer under those rules, or that there is none.
    pub fn depends_on_walks(&self, standard: Standard) -> bool {
        self.rules(standard).any(Rule::is_about_walks)
    }

    pub fn point(&self, role: Role) -> Option<&Point> {
        self.points.iter().find(|point| point.role == role)
    }

    /// The places of the points that mark sources or targets.
    pub fn marked_places(&self) -> impl Iterator<Item = &Place> {
        self.points.iter().filter(|point| matches!(point.role, Role::Marks(_))).map(|point| &point.place)
    }

    /// What a board that is not printed holds where no point paints it.
    pub fn unpainted(&self) -> Kind {
        if self.point(Role::Paints(Kind::Open)).is_some() { Kind::Wall } else { Kind::Open }
    }

    /// The cells of the board: as printed, or as its points paint them.
    pub fn cells<'a>(&self, case: &'a Case) -> Cow<'a, Cells> {
        if let Some(printed) = case.grids.first() {
            return Cow::Borrowed(printed);
        }
        let size = case.shape.stacked();
        let painted = |kind| {
            self.point(Role::Paints(kind)).map(|point| Grid::from_cells(size, self.cells_at(&point.place, case)))
        };
        let open = painted(Kind::Open).unwrap_or_else(|| Grid::full(size));
        let land = match painted(Kind::Wall) {
            Some(walls) => open.without(&walls),
            None => open,
        };
        Cow::Owned(Cells::new(self.alphabet(), case.shape, Board::plain(land)))
    }

    /// The board as a search sees it, where the points of these kinds mark cells as symbols do. A wall takes no mark.
    pub fn view<'a>(&self, case: &'a Case, marks: &[Kind]) -> Cow<'a, Board> {
        let mut board = match self.cells(case) {
            Cow::Borrowed(cells) => Cow::Borrowed(cells.board()),
            Cow::Owned(cells) => Cow::Owned(cells.board().clone()),
        };
        for point in &self.points {
            if let Role::Marks(kind) = point.role
                && marks.contains(&kind)
            {
                let marked =
                    Grid::from_cells(board.size(), self.cells_at(&point.place, case)).intersection(&board.land);
                let board = board.to_mut();
                if kind == Kind::Source {
                    board.sources = marked;
                } else {
                    board.targets = marked;
                }
            }
        }
        board
    }
}
