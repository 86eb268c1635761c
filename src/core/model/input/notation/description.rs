//! From the parts of a problem file to a whole [`InputSpec`], whose constraints can hold together.

use super::arguments;
use super::cells::{self, CellClass};
use super::claims;
use super::layout;
use super::lines::MAX_NAMES;
use super::meaning::Meaning;
use super::rules;
use super::tokens::Tokens;
use super::walls;
use crate::core::base::text::{Mistake, Position, Snippet};
use crate::core::model::grid::MAX_CELLS;
use crate::core::model::input::{
    Cases, Conflict, Constraint, Expr, GridSpec, InputSpec, Line, Point, Role, Rule, Standard, Var,
};

/// The parts of a problem file that describe its input.
pub struct Description<'a> {
    pub layout: Snippet<'a>,
    pub arguments: Option<Snippet<'a>>,
    pub cases: Option<Snippet<'a>>,
    pub blank_between: bool,
    pub board: Option<Snippet<'a>>,
    pub origin: Option<i64>,
    pub walls: Option<Snippet<'a>>,
    pub cells: Vec<CellClass<'a>>,
    pub points: Vec<(&'a str, Snippet<'a>)>,
    pub constraints: Option<Snippet<'a>>,
    /// More constraints, which are guesses.
    pub assumed: Option<Snippet<'a>>,
    pub implied: Option<Snippet<'a>>,
    pub meaning: Meaning,
}

impl Description<'_> {
    /// The spec that it describes. `add_points` may add more before the constraints are read.
    pub fn spec(&self, add_points: impl FnOnce(&mut InputSpec) -> Result<(), Mistake>) -> Result<InputSpec, Mistake> {
        let mut spec = layout::read(self.layout, self.cases)?;
        spec.blank_between = self.blank_between;
        spec.origin = self.origin.unwrap_or(1);
        self.board(&mut spec)?;
        allow_only_known_commands(&mut spec);
        cells::read(&mut spec, &self.cells, self.layout)?;
        self.points(&mut spec)?;
        add_points(&mut spec)?;
        if let Some(text) = self.walls {
            walls::read(&mut spec, text, &self.meaning)?;
        }
        let texts =
            [(self.constraints, Standard::Legal), (self.assumed, Standard::Legal), (self.implied, Standard::Defined)];
        for (text, standard) in texts {
            if let Some(text) = text {
                rules::read(&mut spec, text, standard, &self.meaning)?;
            }
        }
        if self.origin.is_none() {
            check_counted_from_one(&spec)?;
        }
        avoid_the_sentinel(&mut spec);
        self.keep_packed_lists_to_digits(&mut spec)?;
        if let Err(Conflict(blamed)) = spec.domains(Standard::Defined) {
            return Err(spec.contradiction(blamed, "no input keeps", self.layout.position(self.layout.text)));
        }
        cells::close_ranges(&mut spec, &self.cells)?;
        if let Some(text) = self.arguments {
            arguments::read(&mut spec, text)?;
        }
        self.check_volume(&spec)?;
        spec.check_further(self.layout.position(self.layout.text))?;
        Ok(spec)
    }

    /// Refuses constraints that allow a board too large to hold.
    fn check_volume(&self, spec: &InputSpec) -> Result<(), Mistake> {
        if spec.bounds().max_cells > MAX_CELLS {
            let cause = format!("the constraints allow a board of more than the limit of {MAX_CELLS} (2^26) cells");
            let place = self.board.or(self.constraints).unwrap_or(self.layout);
            let remedy = match self.board {
                Some(_) => "for a huge sparse board, leave out `board` and [points], and bound the coordinates",
                None => "lower the bounds on its sides, or bound their product",
            };
            return Err(place.mistake(place.text, cause, remedy));
        }
        Ok(())
    }

    /// An item of a packed list is one character: a token of that length, or else a digit.
    fn keep_packed_lists_to_digits(&self, spec: &mut InputSpec) -> Result<(), Mistake> {
        let packed: Vec<Var> = spec.lists.iter().filter(|list| list.is_packed).map(|list| list.vars[0]).collect();
        for var in packed {
            let labels = &spec.variables[var.0].labels;
            if let Some(long) = labels.iter().find(|label| label.len() > 1) {
                let cause = format!("`{long}` has several characters, but {} is packed", spec.name(var));
                return Err(self.layout.mistake(self.layout.text, cause, "use one character, or remove `packed`"));
            }
            if labels.is_empty() {
                spec.constrain(Rule::at_most(0, var), Standard::Legal, None);
                spec.constrain(Rule::at_most(var, 9), Standard::Legal, None);
            }
        }
        Ok(())
    }

    /// Adds the board that is not printed, where no grid is.
    fn board(&self, spec: &mut InputSpec) -> Result<(), Mistake> {
        if !spec.grids.is_empty() {
            return match self.board {
                Some(text) => {
                    Err(text.mistake(text.text, "the layout has a grid, which is the board", "remove `board`"))
                }
                None => Ok(()),
            };
        }
        let sides = match self.board {
            Some(text) => board_sides(spec, text)?,
            None => vec![Expr::Number(1); 2],
        };
        let is_painted = self.points.iter().any(|(name, _)| matches!(Role::of(name), Role::Paints(_)));
        spec.grids.push(GridSpec::unprinted(sides, is_painted));
        Ok(())
    }

    fn points(&self, spec: &mut InputSpec) -> Result<(), Mistake> {
        for &(name, text) in &self.points {
            let refuse = |cause: String, remedy: &str| Err(text.mistake(text.text, cause, remedy));
            let role = Role::of(name);
            if !spec.has_board() {
                return refuse("there is no board for this point to lie on".into(), "give `board` under [input]");
            } else if spec.points.len() == MAX_NAMES {
                return refuse(format!("this is over the limit of {MAX_NAMES} points"), "remove some");
            } else if spec.prints_board() && spec.alphabet().named(name).is_some() {
                return refuse(format!("`{name}` is a kind of cell already"), "rename the point or the cell");
            } else if spec.prints_board() && matches!(role, Role::Paints(_)) {
                return refuse(format!("`{name}` paints a board, but the grid is printed"), "rename the point");
            }
            let parts = text.text.trim().trim_start_matches('(').trim_end_matches(')').split([' ', ',']);
            let extents =
                parts.filter(|part| !part.is_empty()).map(|part| Tokens::whole(spec, text, part, Tokens::extent));
            let extents = extents.collect::<Result<_, _>>()?;
            let place =
                spec.place(extents).map_err(|refusal| text.mistake(text.text, refusal.cause, refusal.remedy))?;
            spec.keep_on_board(&place, Standard::Legal, text.position(text.text));
            spec.points.push(Point { name: name.to_owned(), role, place });
        }
        Ok(())
    }
}

fn allow_only_known_commands(spec: &mut InputSpec) {
    for list in spec.lists.clone().iter().filter(|list| !list.commands.is_empty()) {
        let values = list.commands.iter().map(|command| Expr::Number(command.value)).collect();
        spec.constrain(Rule::OneOf(list.vars[0].into(), values), Standard::Legal, None);
    }
}

/// Reads the value of `board`, such as `N M`.
fn board_sides(spec: &InputSpec, text: Snippet) -> Result<Vec<Expr>, Mistake> {
    let mut sides = Vec::new();
    for side in text.text.split([' ', ',']).filter(|side| !side.is_empty()) {
        sides.push(Tokens::whole(spec, text, side, Tokens::size)?);
    }
    if !(2..=3).contains(&sides.len()) {
        let remedy = "give its rows and columns, as in \"N M\"";
        return Err(text.mistake(text.text, "a board has two sides", remedy));
    }
    Ok(sides)
}

/// Refuses `0 <= r` for a coordinate. With `origin` forgotten, every point would be taken for the cell beside it.
fn check_counted_from_one(spec: &InputSpec) -> Result<(), Mistake> {
    let places = spec.places();
    let is_coordinate = |expr: &Expr| {
        expr.sole_var().is_some_and(|var| *expr == var.into() && !spec.is_side(var))
            && places.iter().any(|place| place.exprs().any(|coordinate| coordinate == expr))
    };
    for Constraint { rule, position, .. } in &spec.constraints {
        if let (Some(range), Some(position)) = (rule.constant_range(is_coordinate), position)
            && range.low == 0
        {
            let cause = format!("`{}` lets a coordinate be 0, but cells are counted from 1", rule.describe(spec));
            return Err(position.mistake(cause, "set `origin = 0` under [input]"));
        }
    }
    Ok(())
}

/// Forbids a case whose first line is the sentinel, as that would end the file.
fn avoid_the_sentinel(spec: &mut InputSpec) {
    let Cases::Until(sentinel) = &spec.cases else { return };
    let Line::Integers(vars) = &spec.lines[0] else {
        spec.constrain(Rule::NotSentinel, Standard::Legal, None);
        return;
    };
    let value = |(&var, token): (&Var, &String)| match &spec.variables[var.0].labels[..] {
        [] => token.parse().ok().map(Expr::Number),
        labels => labels.iter().position(|label| label == token).map(Expr::from),
    };
    if let Some(values) = vars.iter().zip(sentinel).map(value).collect::<Option<Vec<_>>>()
        && vars.len() == sentinel.len()
    {
        spec.constrain(Rule::Differ(vars.iter().map(|&var| var.into()).collect(), values), Standard::Legal, None);
    }
}

impl InputSpec {
    /// The mistake of the constraints at these indices, which cannot hold together. `claim` says how sure that is.
    pub fn contradiction(&self, blamed: &[usize], claim: &str, fallback: Position) -> Mistake {
        let constraints = || blamed.iter().map(|&index| &self.constraints[index]);
        let name = |constraint: &Constraint| {
            let line = constraint.position.map_or(String::new(), |position| format!(" (line {})", position.line));
            format!("`{}`{line}", constraint.rule.describe(self))
        };
        let named = constraints().map(name).collect::<Vec<_>>().join(", ");
        let position = constraints().filter_map(|constraint| constraint.position).next_back().unwrap_or(fallback);
        match blamed.len() {
            0 => position.mistake("no input fits this layout", "check its sides and lengths"),
            1 => position.mistake(format!("{claim} {named}"), "correct it"),
            _ => position.mistake(format!("{claim} these together: {named}"), "correct one of them"),
        }
    }

    /// The same layout under these `constraints` alone. It serves to check inputs, and may allow none.
    pub fn only_under(&self, constraints: Snippet, meaning: &Meaning) -> Result<Self, Mistake> {
        let mut spec = self.keeping(|_, _| false);
        rules::read(&mut spec, constraints, Standard::Legal, meaning)?;
        Ok(spec)
    }

    /// The same spec under more `constraints`, as a subtask has.
    pub fn narrowed(&self, constraints: Snippet, meaning: &Meaning) -> Result<Self, Mistake> {
        let mut spec = self.clone();
        // Their lines are those of another file.
        for constraint in &mut spec.constraints {
            constraint.position = None;
        }
        rules::read(&mut spec, constraints, Standard::Legal, meaning)?;
        let start = constraints.position(constraints.text);
        if spec.variables.iter().zip(&self.variables).any(|(now, before)| now.labels != before.labels) {
            return Err(start.mistake("this would change how a value is written", "use only the problem's own tokens"));
        }
        match spec.domains(Standard::Defined) {
            Err(Conflict(blamed)) => Err(spec.contradiction(blamed, "no input keeps", start)),
            Ok(_) => spec.check_further(start).map(|()| spec),
        }
    }

    /// Refuses a claim that takes too long to check, and a contradiction among the constraints on another grid.
    fn check_further(&self, fallback: Position) -> Result<(), Mistake> {
        claims::check_work(self)?;
        for focused in (1..self.grids.len()).map(|grid| self.focus(grid)) {
            if let Err(Conflict(blamed)) = focused.domains(Standard::Defined) {
                return Err(focused.contradiction(blamed, "no input keeps", fallback));
            }
        }
        Ok(())
    }
}
