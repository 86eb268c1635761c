//! One reading of the samples, and the problem file that says it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use toml::Value;

use super::cells::{self, CellKind, Clues, Role};
use super::coordinates::{Coordinates, Pair};
use super::evidence::Evidence;
use super::outline;
use super::samples::Samples;
use super::sheet::integer;
use crate::core::base::text::{Mistake, printable, sha256};
use crate::core::model::input::{Expr, InputSpec, Use, Var, words};
use crate::core::model::problem::{Comparison, Problem, reference_line};

const HEADING: &str = "# Inferred from samples, so all of this is a guess. Check it against the statement, and move each line of `assumed`
# to `constraints`, correct it or remove it. While `assumed` is there, an input that the reference fails on is dropped.
";

const HEADING_WITH_VALIDATOR: &str =
    "# Inferred from a package's tests and its validator, which may demand more than `constraints` says.\n";

/// The comments beside assumptions are lined up, but an assumption that is longer than this does not push them out.
const LONGEST_ALIGNED: usize = 40;

/// How many digits of a hash go into the problem's name.
pub const HASH_DIGITS: usize = 6;

/// A constraint that every sample keeps.
#[derive(Clone)]
pub struct Guess {
    pub text: String,
    pub why: &'static str,
}

/// An entry of `[points]`.
pub struct Point {
    pub name: String,
    pub role: Role,
    /// Its row and its column, as the file has them.
    place: String,
}

impl Point {
    fn new(role: Role, place: String) -> Self {
        Self { name: role.name().to_owned(), role, place }
    }
}

/// All that goes into an inferred problem file, apart from the samples and the limits.
pub struct ProblemDraft<'a> {
    pub evidence: &'a Evidence<'a>,
    /// The layout, with a name for every variable.
    pub layout: InputSpec,
    pub coordinates: Coordinates,
    /// The kinds of cell in each grid.
    pub kinds: Vec<Vec<CellKind>>,
    pub points: Vec<Point>,
    pub constraints: Vec<String>,
    pub assumed: Vec<Guess>,
    /// Whether a validator says what is legal, so that nothing is assumed.
    pub is_vouched_for: bool,
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// `input` with single spaces between its tokens, so that the file does not depend on how a sample was typed.
fn evenly_spaced(input: &str) -> String {
    input.trim_start().lines().map(|line| words(line).collect::<Vec<_>>().join(" ") + "\n").collect()
}

/// `lines` as a multi-line string of TOML.
pub fn block(lines: impl IntoIterator<Item = String>) -> String {
    let text: String =
        lines.into_iter().map(|line| line.replace('\\', "\\\\").replace("\"\"\"", "\"\"\\\"") + "\n").collect();
    format!("\"\"\"\n{text}\"\"\"")
}

impl<'a> ProblemDraft<'a> {
    /// A draft with cells and points, and no constraints yet. The statement gives the `clues` to each grid.
    pub fn new(evidence: &'a Evidence, layout: InputSpec, coordinates: Coordinates, mut clues: Vec<Clues<'a>>) -> Self {
        // A walk from corner to corner is likely only where the answer is a single number.
        let corner = if evidence.answers.are_single { same_corners(evidence) } else { None };
        let underfoot = coordinates.pairs.first().map_or(corner, |&pair| coordinates.symbol_under(evidence, pair));
        if let Some(of_the_board) = clues.first_mut() {
            of_the_board.underfoot = underfoot;
        }
        let mut kinds: Vec<_> =
            (0..).zip(&clues).map(|(grid, clues)| cells::kinds(evidence, &layout, grid, clues)).collect();
        share_kinds(&mut kinds);
        let mut draft = Self {
            evidence,
            layout,
            coordinates,
            kinds,
            points: Vec::new(),
            constraints: Vec::new(),
            assumed: Vec::new(),
            is_vouched_for: false,
        };
        draft.name_points();
        if let Some(symbol) = corner {
            draft.add_corner_points(symbol);
        }
        draft
    }

    /// On a plain maze with no other points, takes two opposite corners for the ends of a search. Both hold `symbol`.
    fn add_corner_points(&mut self, symbol: &str) {
        let Some([rows, cols]) = self.sides() else { return };
        let is_walked_on = match self.board_kinds() {
            [_, land] if matches!(land.role, Role::Value | Role::Sort(_)) => false,
            _ => self.kind(Role::Open).is_some_and(|open| open.values == [symbol]),
        };
        let is_plain_maze = self.board_kinds().len() <= 2 && self.layout.board().layers().is_none();
        if is_walked_on && is_plain_maze && self.points.is_empty() {
            let far = format!("{} {}", self.compact(&rows), self.compact(&cols));
            self.points = vec![Point::new(Role::Source, "1 1".to_owned()), Point::new(Role::Target, far)];
        }
    }

    pub fn sides(&self) -> Option<[Expr; 2]> {
        self.coordinates.sides(self.evidence)
    }

    fn board_kinds(&self) -> &[CellKind] {
        self.kinds.first().map_or(&[], Vec::as_slice)
    }

    /// The first kind of cell on the board that has this role.
    fn kind(&self, role: Role) -> Option<&CellKind> {
        self.board_kinds().iter().find(|kind| kind.role == role)
    }

    fn has_point(&self, role: Role) -> bool {
        self.points.iter().any(|point| point.role == role)
    }

    /// `expr` written without blanks, since a blank separates a point's row from its column.
    fn compact(&self, expr: &Expr) -> String {
        self.layout.show(expr).replace(' ', "")
    }

    fn is_listed(&self, pair: Pair) -> bool {
        self.layout.usage(pair.row) != Use::Scalar
    }

    /// Makes a point of each pair of coordinates, and of any rectangle.
    fn name_points(&mut self) {
        let name = |var| self.layout.name(var);
        if let Some([near, far]) = self.coordinates.rectangle {
            let place = format!("{}..{}-1 {}..{}-1", name(near.row), name(far.row), name(near.col), name(far.col));
            self.points.push(Point::new(Role::Wall, place));
        }
        for (number, &pair) in (1..).zip(&self.coordinates.pairs) {
            let mut point = Point::new(self.role_of(pair), format!("{} {}", name(pair.row), name(pair.col)));
            if point.role == Role::Point {
                point.name += &number.to_string();
            }
            self.points.push(point);
        }
    }

    /// The likely role of the next point. The first two single points are the ends of a search. On a board that is not
    /// printed, a list of cells says where the land or the walls are.
    fn role_of(&self, pair: Pair) -> Role {
        if !self.is_listed(pair) {
            let is_free = |role: &Role| !self.has_point(*role) && self.kind(*role).is_none();
            return [Role::Source, Role::Target].into_iter().find(is_free).unwrap_or(Role::Point);
        }
        let pairs = &self.coordinates.pairs;
        let list = self.layout.usage(pair.row);
        let is_alone_in_list = pairs.iter().filter(|other| self.layout.usage(other.row) == list).count() == 1;
        // A line that says more than where its thing is, such as how it moves, is about no piece of ground.
        let is_of_pair = |var: Var| self.layout.usage(var) != list || var == pair.row || var == pair.col;
        let is_bare = is_alone_in_list && self.layout.vars().all(is_of_pair);
        let draws_board = self.coordinates.board.is_some() && is_bare && !self.has_point(Role::Wall);
        if !draws_board {
            Role::Point
        } else if pairs.len() == 1 {
            Role::Open
        } else {
            Role::Wall
        }
    }

    /// The tables that describe the input, with these constraints in place of its own.
    fn tables(&self, stated: &[String], assumed: &[Guess], unread: &[String]) -> String {
        let layout = &self.layout;
        let mut text = "[input]\n".to_owned();
        if let Some(cases) = outline::cases(layout) {
            let _ = writeln!(text, "cases = {}", quoted(&cases));
        }
        if layout.blank_between {
            text += "between = \"blank\"\n";
        }
        if let Some(sides) = self.coordinates.board {
            let _ = writeln!(text, "board = {}   # its rows and columns", quoted(&layout.show_line(&sides)));
        }
        if self.coordinates.origin == 0 {
            text += "origin = 0\n";
        }
        let _ = writeln!(text, "layout = {}", block(outline::lines(layout)));
        if !stated.is_empty() {
            let _ = writeln!(text, "constraints = {}", block(stated.to_vec()));
        }
        if !self.is_vouched_for {
            let _ = writeln!(text, "assumed = {}", block(assumed_lines(assumed)));
            text += &unread_key(unread);
        }
        for (index, kinds) in self.kinds.iter().enumerate() {
            let _ = match index {
                0 => writeln!(text, "\n[cells]   # the roles only steer the generator"),
                _ => writeln!(text, "\n[cells.{}]", layout.grids[index].name),
            };
            for CellKind { name, values, .. } in kinds {
                let _ = match &values[..] {
                    [only] => writeln!(text, "{name} = {}", quoted(only)),
                    _ => writeln!(text, "{name} = {}", Value::from(values.clone())),
                };
            }
        }
        if !self.points.is_empty() {
            text += "\n[points]   # the row, then the column\n";
        }
        for Point { name, place, .. } in &self.points {
            let _ = writeln!(text, "{name} = {}", quoted(place));
        }
        text
    }

    /// The problem with these constraints in place of its own, and no samples.
    pub fn problem_with(&self, stated: &[String], assumed: &[Guess]) -> Result<Problem, Mistake> {
        Problem::from_toml(
            format!("format = 2\nname = \"draft\"\n{}", self.tables(stated, assumed, &[])).as_bytes(),
            Path::new(""),
        )
    }

    /// How the statement has outputs compared, unless the samples cast doubt on that.
    fn comparison(&self, samples: &Samples) -> Option<Comparison> {
        let mut tokens =
            samples.all.iter().flat_map(|sample| &sample.output).flat_map(|output| output.split_whitespace());
        let is_fraction = |token: &str| token.contains('.') && token.parse::<f64>().is_ok();
        let is_plain_answer =
            |token: &str| integer(token).is_some() || ["yes", "no"].contains(&&token.to_lowercase()[..]);
        match samples.statement.as_ref()?.comparison? {
            // Only for words does a statement's silence settle anything, namely their letter case.
            Comparison::Tokens if tokens.clone().any(is_fraction) || tokens.all(|token| integer(token).is_some()) => {
                None
            }
            // "Any of them" is then about something other than the output.
            Comparison::YesNo if self.evidence.answers.are_single && tokens.all(is_plain_answer) => None,
            comparison => Some(comparison),
        }
    }

    /// The whole file, with `remarks` as comments. The `unread` sentences look like promises.
    pub fn file(&self, samples: &Samples, references: &[PathBuf], remarks: &[String], unread: &[String]) -> String {
        // Saved inputs are filed under the problem's name. So the name has a hash of all that decides how an input is
        // read, and two problems with one name can read each other's inputs.
        let values: Vec<_> = self.kinds.iter().flatten().map(|kind| &kind.values).collect();
        let spellings: Vec<_> =
            self.assumed.iter().map(|guess| &guess.text).filter(|text| text.contains('"')).collect();
        let identity =
            sha256(format!("{:?}", (outline::one_line(&self.layout), values, spellings, self.coordinates.origin)));
        let mut text =
            if self.is_vouched_for { HEADING_WITH_VALIDATOR.to_owned() + &comments(remarks) } else { heading(remarks) };
        let _ = writeln!(text, "format = 2\nname = \"inferred-{}\"", &identity[..HASH_DIGITS]);
        let _ = write!(text, "{}\n{}", source_keys(samples), self.tables(&self.constraints, &self.assumed, unread));
        text + &ending(samples, references, self.comparison(samples), evenly_spaced)
    }
}

fn comments(remarks: &[String]) -> String {
    remarks.iter().map(|remark| format!("# {}\n", printable(remark).replace('\n', " "))).collect()
}

/// The comments that a file of guesses starts with.
pub fn heading(remarks: &[String]) -> String {
    HEADING.to_owned() + &comments(remarks)
}

/// The lines of `assumed`, each with its reason.
pub fn assumed_lines(assumed: &[Guess]) -> Vec<String> {
    let lengths = assumed.iter().map(|guess| guess.text.len());
    let width = lengths.filter(|&length| length <= LONGEST_ALIGNED).max().unwrap_or(0);
    assumed.iter().map(|Guess { text, why }| format!("{text:width$}   # {why}")).collect()
}

/// The key that lists the `unread` sentences, if there are any.
pub fn unread_key(unread: &[String]) -> String {
    if unread.is_empty() {
        return String::new();
    }
    let items: String = unread.iter().map(|sentence| format!("    {},\n", quoted(sentence))).collect();
    format!("not_read = [   # state each in `constraints` if it is a promise, and then remove it\n{items}]\n")
}

/// The keys that say which problem `samples` are of.
pub fn source_keys(samples: &Samples) -> String {
    let mut text = String::new();
    if let Some(title) = &samples.title {
        let _ = writeln!(text, "title = {}", quoted(title));
    }
    // The judge that this names decides what each language is allowed.
    if let Some(address) = &samples.address {
        let _ = writeln!(text, "source = {}", quoted(address));
    }
    text
}

/// The goal, the limits and the samples of a file. Each input is written as `spelt` gives it.
pub fn ending(
    samples: &Samples,
    references: &[PathBuf],
    comparison: Option<Comparison>,
    spelt: fn(&str) -> String,
) -> String {
    let mut text = format!("\n[goal]\nkind = \"external\"\n{}", reference_line(references));
    if let Some(comparison) = comparison {
        let _ = writeln!(text, "compare = \"{comparison}\"");
    }
    text += "\n[limits]   # where `time` or `memory` is missing, passing it gives no verdict\n";
    if let Some(time) = samples.time_limit {
        let _ = writeln!(text, "time = \"{}ms\"", time.as_millis());
    }
    if let Some(megabytes) = samples.megabytes {
        let _ = writeln!(text, "memory = \"{megabytes}MB\"");
    }
    for sample in &samples.all {
        if let Some(output) = &sample.output {
            let _ =
                writeln!(text, "\n[[samples]]\ninput = {}\noutput = {}", quoted(&spelt(&sample.input)), quoted(output));
        }
    }
    text
}

/// Gives the grids that have the same symbols the same kinds, so that one can be made like another.
fn share_kinds(grids: &mut [Vec<CellKind>]) {
    let values = |kinds: &[CellKind]| BTreeSet::from_iter(kinds.iter().flat_map(|kind| kind.values.clone()));
    for later in 1..grids.len() {
        if values(&grids[later]) == values(&grids[0]) {
            grids[later] = grids[0].clone();
        }
    }
}

/// The symbol of the first and the last cell of every board, if that is one symbol.
fn same_corners<'a>(evidence: &Evidence<'a>) -> Option<&'a str> {
    let tables = evidence.cases.iter().filter_map(|seen| seen.grids.first());
    let mut corners: Vec<&str> =
        tables.flat_map(|table| [table.cells.first(), table.cells.last()]).flatten().copied().collect();
    corners.dedup();
    if let [symbol] = corners[..] { Some(symbol) } else { None }
}
