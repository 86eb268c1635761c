//! A problem as data: its input's spec, its goal, its programs and its limits.
//!
//! Both file formats are lowered to this when they are loaded, so nothing later can tell which was written.

mod answer;
mod as_format1;
mod assumed;
mod comparison;
mod file;
mod format1;
mod format2;
mod goal;
mod goal_keys;
mod guarantees;
mod lowered;
mod map_text;
mod plain;
mod schema;
mod solvable;
mod terrain;
mod values;

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

pub use answer::{Answer, UNREACHED};
pub use assumed::{Assumption, Assumptions, Unstated};
pub use comparison::Comparison;
pub(in crate::core) use goal::Task;
pub use goal::{AnswerSource, Goal};
pub use guarantees::{Counted, Guarantees};
pub use schema::CheckerStyle;
pub use solvable::HasAnswers;
pub use terrain::Terrain;

use crate::core::base::text::{Mistake, Position, Refusal, Snippet};
use crate::core::model::grid::{Board, Size};
use crate::core::model::input::notation::Meaning;
use crate::core::model::input::{Bounds, Case, CaseFile, Expr, Input, InputSpec, Rule, Sizes, Standard, Use, Var};
use crate::core::model::rules::Rules;

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    /// Where the problem was published.
    pub source: Option<String>,
    /// The task in a sentence or two.
    pub summary: String,
    pub spec: InputSpec,
    /// Its own rules, or those that its plain goal is short for. Nothing where only a reference can answer.
    pub rules: Option<Rules>,
    /// The rules that `solvable` is about, if it is more than a way round walls. They need not give the answers.
    pub solvable_under: Option<Rules>,
    /// What `solvable` and `joined` mean in further constraints.
    meaning: Meaning,
    /// What the spec and the goal say of the board, for the families and the pitfalls.
    pub terrain: Terrain,
    pub programs: Programs,
    /// `programs.validator` once the command has built it, or the catalogue's own.
    pub validator: Option<Validator>,
    /// What is only guessed, if it was inferred from samples.
    pub assumptions: Option<Assumptions>,
    pub unstated: Unstated,
    pub comparison: Comparison,
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub samples: Vec<Sample>,
    /// A hash of what its file says of inputs and answers.
    pub digest: String,
    /// The digest of the same file in format 1, if it is of format 2 and format 1 can say as much.
    digest_in_format_1: Option<String>,
}

/// The setter's own programs, where they take the place of the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Programs {
    /// Where there are several, they vote.
    pub references: Vec<PathBuf>,
    pub slow_reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub checker_style: Option<CheckerStyle>,
    /// What the checker gets after its usual arguments.
    pub checker_arguments: Vec<String>,
    pub validator: Option<PathBuf>,
    pub validator_arguments: Vec<String>,
}

/// Given the text of an input, why the setter's validator rejects it, if it does.
type Objection = dyn Fn(&[u8]) -> Result<Option<String>> + Send + Sync;

#[derive(Clone)]
pub struct Validator(pub Arc<Objection>);

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Validator")
    }
}

/// The line of a problem file that names these `references`, if there are any.
pub fn reference_line(references: &[PathBuf]) -> String {
    let names: Vec<toml::Value> = references.iter().map(|path| path.to_string_lossy().as_ref().into()).collect();
    match &names[..] {
        [] => String::new(),
        [only] => format!("reference = {only}\n"),
        _ => format!("reference = {}\n", toml::Value::from(names)),
    }
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub input: Input,
    pub output: String,
    /// The line of the problem file that gives the output.
    pub line: usize,
}

/// The greatest value of an integer with the guesses, and without them.
pub(crate) struct GuessedCap {
    pub var: Var,
    pub guessed: i128,
    pub stated: i128,
}

impl Problem {
    pub fn goal(&self) -> &Goal {
        &self.terrain.goal
    }

    /// Whether a file with this `digest` describes this problem, in either format.
    pub fn has_digest(&self, digest: &str) -> bool {
        self.digest == digest || self.digest_in_format_1.as_deref() == Some(digest)
    }

    pub fn bounds(&self) -> Bounds {
        self.terrain.bounds
    }

    /// Whether `input` keeps the constraints. The setter's validator is not asked; see [`Self::vet`].
    pub fn is_valid(&self, input: &Input) -> bool {
        self.spec.meets(input, Standard::Legal)
    }

    /// Its spec without the constraints that are only guessed.
    pub fn stated_spec(&self) -> InputSpec {
        let guesses = self.assumptions.iter().flat_map(|all| &all.constraints);
        self.spec.keeping(|_, known| !guesses.clone().any(|guess| guess.states(known)))
    }

    /// Each integer whose greatest value is lowered by the guesses.
    pub(crate) fn guessed_caps(&self) -> Vec<GuessedCap> {
        let stated = self.stated_spec();
        let (Ok(guessed), Ok(stated)) = (self.spec.domains(Standard::Legal), stated.domains(Standard::Legal)) else {
            return Vec::new();
        };
        let cap = |var| GuessedCap { var, guessed: guessed.stated(var).high, stated: stated.stated(var).high };
        self.spec.vars().map(cap).filter(|cap| cap.guessed < cap.stated).collect()
    }

    /// Whether `input` may be run. Where a validator says what is legal, it need not keep the guesses.
    pub fn may_be_legal(&self, input: &Input) -> bool {
        self.is_valid(input) || (self.programs.validator.is_some() && self.stated_spec().meets(input, Standard::Legal))
    }

    /// Whether it keeps the constraints and has a defined answer, and so may be judge data.
    pub fn is_valid_and_defined(&self, input: &Input) -> bool {
        self.spec.meets(input, Standard::Defined)
    }

    /// Why the setter's validator rejects `input`, if there is one and it does. This runs a program.
    pub fn objection(&self, input: &Input) -> Result<Option<String>> {
        self.objection_to(|| self.spec.write(input))
    }

    /// The same for the input that `exact` writes, which is called only if there is a validator.
    pub fn objection_to(&self, exact: impl FnOnce() -> String) -> Result<Option<String>> {
        match (&self.validator, &self.programs.validator) {
            (Some(validator), _) => (validator.0)(exact().as_bytes()),
            (None, Some(_)) => bail!("{} has a validator, which only the gridsmith command runs; use that", self.name),
            (None, None) => Ok(None),
        }
    }

    /// Whether the setter's validator, if there is one, accepts `input`.
    pub fn vet(&self, input: &Input) -> Result<bool> {
        Ok(self.objection(input)?.is_none())
    }

    /// The word of the validator on `bytes`, where that alone says what is legal: why it rejects them, if it does.
    pub fn word_of_validator(&self, bytes: &[u8]) -> Option<Result<Option<String>>> {
        let Validator(objection) = self.validator.as_ref()?;
        if self.unstated.constraints { Some(objection(bytes)) } else { None }
    }

    /// Reads an input as people save it. One that is not legal has no answer, and is refused.
    pub fn read(&self, bytes: &[u8], sizes: Sizes, file: impl fmt::Display) -> Result<Input> {
        let input = self.spec.read_legal(bytes, sizes).map_err(|mistake| mistake.in_file(&file))?;
        if let Some(why) = self.objection(&input)? {
            bail!("{file}: {why}");
        }
        Ok(input)
    }

    /// Checks an input byte for byte. The outer error is that of a validator that cannot be run.
    pub fn validate(&self, bytes: &[u8]) -> Result<Result<Input, Mistake>> {
        Ok(self.validate_file(bytes)?.map(CaseFile::into_input))
    }

    /// The same, in a small multiple of the file's size.
    pub fn validate_file<'a>(&'a self, bytes: &'a [u8]) -> Result<Result<CaseFile<'a>, Mistake>> {
        let file = match self.spec.open(bytes).and_then(|file| file.validate().map(|()| file)) {
            Ok(file) => file,
            Err(mistake) => return Ok(Err(mistake)),
        };
        Ok(match self.objection_to(|| file.exact())? {
            Some(why) => Err(Position::START.mistake(why, "correct the input")),
            None => Ok(file),
        })
    }

    /// Whether the built-in solvers give the answers, and no program of the setter's decides a verdict.
    pub fn is_built_in(&self) -> bool {
        self.rules.is_some() && self.programs.references.is_empty() && self.programs.checker.is_none()
    }

    /// The rules, if they print a path and no checker of the setter's takes the place of the built-in one.
    pub fn path_rules(&self) -> Option<&Rules> {
        self.rules.as_ref().filter(|rules| rules.output.path().is_some() && self.programs.checker.is_none())
    }

    /// Whether an input may have several right outputs.
    pub fn has_checker(&self) -> bool {
        self.programs.checker.is_some() || self.path_rules().is_some()
    }

    pub fn answer_source(&self) -> AnswerSource {
        self.goal().source
    }

    /// Its rules, unless they come to a plain goal.
    pub fn own_rules(&self) -> Option<&Rules> {
        match self.answer_source() {
            AnswerSource::Rules => self.rules.as_ref(),
            AnswerSource::PlainGoal(_) | AnswerSource::Reference => None,
        }
    }

    /// Whether an input is one flat board and nothing else, with no constraint that the [`Terrain`] leaves out.
    ///
    /// Any board that the terrain accepts is then a legal input, and there are no other numbers or lists to choose.
    pub fn is_plain_board(&self) -> bool {
        self.terrain.leaves_nothing_out
    }

    /// Whether inputs that are made from its samples may show what no repaired terrain does.
    pub fn gains_by_samples(&self) -> bool {
        self.spec.has_claims() && self.spec.prints_board() && !self.samples.is_empty()
    }

    /// The board of `case`, as the goal searches it.
    pub fn board<'a>(&self, case: &'a Case) -> Cow<'a, Board> {
        self.spec.view(case, &self.terrain.marked_by_points)
    }

    /// The same problem with `size` as the largest, whether that is wider or tighter.
    pub fn with_largest(&self, size: Size) -> Result<Self, Refusal> {
        Ok(self.with_spec(self.spec.with_largest(size)?))
    }

    /// The same problem, for searches that try too many inputs to run a program on each.
    pub fn without_validator(&self) -> Cow<'_, Self> {
        if self.programs.validator.is_none() && self.validator.is_none() {
            return Cow::Borrowed(self);
        }
        let programs = Programs { validator: None, ..self.programs.clone() };
        Cow::Owned(Self { programs, validator: None, ..self.clone() })
    }

    /// The same problem under other constraints.
    pub fn with_spec(&self, spec: InputSpec) -> Self {
        Self { terrain: Terrain::new(&spec, self.goal().clone()), spec, ..self.clone() }
    }

    /// The same problem on boards of up to `size`, where that is tighter.
    pub fn within(&self, size: Size) -> Result<Self, Refusal> {
        let bounds = self.bounds();
        self.with_largest(Size::new(size.rows.min(bounds.rows.max), size.cols.min(bounds.cols.max)))
    }

    /// The same problem with each integer within `distance` of its value nearest to 0, as far as the constraints allow.
    /// An integer for which that gives nothing is left as it is.
    pub fn capped(&self, distance: impl Fn(Var) -> Option<i64>) -> Self {
        let mut spec = self.spec.clone();
        for var in spec.vars().filter(|&var| self.spec.usage(var) != Use::Word) {
            let (Some(distance), Ok(domains)) = (distance(var), spec.domains(Standard::Defined)) else { continue };
            let range = domains.get(var);
            let centre = range.nearest(0) as i64;
            let [least, most] = [centre.saturating_sub(distance), centre.saturating_add(distance)];
            let mut tighter = spec.clone();
            if range.high > most.into() {
                tighter.constrain(Rule::at_most(var, Expr::Number(most)), Standard::Legal, None);
            }
            if range.low < least.into() {
                tighter.constrain(Rule::at_most(Expr::Number(least), var), Standard::Legal, None);
            }
            if tighter.domains(Standard::Defined).is_ok() {
                spec = tighter;
            }
        }
        self.with_spec(spec)
    }

    /// The same problem under more `constraints`, as a subtask has.
    pub fn narrowed(&self, constraints: Snippet) -> Result<Self, Mistake> {
        Ok(self.with_spec(self.spec.narrowed(constraints, &self.meaning)?))
    }

    /// Its layout under these `constraints` alone, if they can be read.
    pub fn only_under(&self, constraints: &str) -> Option<InputSpec> {
        self.spec.only_under(Snippet::alone(constraints), &self.meaning).ok()
    }

    /// A size near `size` that the constraints on the integers allow, keeping its rows rather than its columns.
    pub fn fit(&self, size: Size) -> Size {
        let size = self.bounds().nearest(size);
        let fitted = || {
            let mut domains = self.spec.domains(Standard::Legal).ok()?.clone();
            let board = self.spec.board();
            let rows = domains.approach(board.rows(), size.rows as i128)?;
            let cols = domains.approach(board.cols(), size.cols as i128)?;
            Size::checked(rows as usize, cols as usize).ok()
        };
        if self.is_plain_board() { size } else { fitted().unwrap_or(size) }
    }

    /// The most nearly square of the largest sizes.
    pub fn largest(&self) -> Size {
        self.fit(self.bounds().largest())
    }
}
