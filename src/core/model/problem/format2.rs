//! Format 2: any layout, with constraints in the statement's own names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::lowered::{FORMAT, Lowered};
use super::schema::{self, problem_file};
use super::values::text_of;
use super::{AnswerSource, Assumptions, Goal, HasAnswers, goal_keys, plain, solvable};
use crate::core::base::text::Mistake;
use crate::core::base::text::stored::Toml;
use crate::core::model::input::notation::{CellClass, Description};
use crate::core::model::input::{InputSpec, Rule, Standard};
use crate::core::model::rules::notation::Sentences;
use crate::core::model::rules::{Piece, Rules};

problem_file! {
    input: Input,
    #[serde(default)]
    cells: BTreeMap<Spanned<String>, Value>,
    #[serde(default)]
    points: BTreeMap<Spanned<String>, Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    layout: Spanned<String>,
    arguments: Option<Spanned<String>>,
    constraints: Option<Spanned<String>>,
    assumed: Option<Spanned<String>>,
    #[serde(default)]
    not_read: Vec<String>,
    greatest_answer: Option<u64>,
    implied: Option<Spanned<String>>,
    cases: Option<Spanned<String>>,
    between: Option<Between>,
    board: Option<Spanned<String>>,
    origin: Option<Spanned<i64>>,
    walls: Option<Spanned<String>>,
    validator: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Between {
    Blank,
}

pub(super) fn lower(toml: &Toml, has_answers: HasAnswers) -> Result<Lowered, Mistake> {
    let file: File = toml.parse(FORMAT)?;
    let input = &file.input;
    let goal = goal_keys::read(toml, &file.goal)?;
    if let Some(origin) = input.origin.as_ref().filter(|origin| !(0..=1).contains(origin.get_ref())) {
        return Err(toml.mistake(origin, "rows are counted from 0 or from 1", "write one of those"));
    }
    let mut points: Vec<_> = file.points.iter().collect();
    points.sort_by_key(|(name, _)| name.span().start);
    let is_a_walk = file.goal.print.is_some() || file.goal.rules.is_some() || input.walls.is_some();
    let description = Description {
        layout: toml.snippet(&input.layout),
        arguments: input.arguments.as_ref().map(|text| toml.snippet(text)),
        cases: input.cases.as_ref().map(|text| toml.snippet(text)),
        blank_between: input.between.is_some(),
        board: input.board.as_ref().map(|text| toml.snippet(text)),
        origin: input.origin.as_ref().map(|origin| *origin.get_ref()),
        walls: input.walls.as_ref().map(|text| toml.snippet(text)),
        cells: cells(toml, &file.cells)?,
        points: points.into_iter().map(|(name, place)| (&name.get_ref()[..], toml.snippet(place))).collect(),
        constraints: input.constraints.as_ref().map(|text| toml.snippet(text)),
        assumed: input.assumed.as_ref().map(|text| toml.snippet(text)),
        implied: input.implied.as_ref().map(|text| toml.snippet(text)),
        meaning: if is_a_walk { solvable::provisional(goal.moves) } else { goal.meaning() },
    };
    let spec_of =
        |description: &Description| description.spec(|spec| goal_keys::add_ends(toml, &file.goal, &goal, spec));
    let mut spec = spec_of(&description)?;
    let mut assumptions = Assumptions::of(&description);
    if let Some(assumptions) = &mut assumptions {
        assumptions.unread.clone_from(&input.not_read);
        assumptions.greatest_answer = input.greatest_answer;
    }
    let asked_at = file.goal.print.as_ref().map(Spanned::span).or(file.goal.kind.as_ref().map(Spanned::span));
    if let Some(span) = asked_at
        && goal.source != AnswerSource::Reference
        && !spec.has_board()
    {
        return Err(toml.mistake_in(span, "this goal needs a board", "use `external`, with a reference"));
    }
    let walk = if is_a_walk { walk_of(toml, &file.goal, &goal, &spec)? } else { None };
    let meaning = walk.as_ref().map_or(goal.meaning(), |rules| solvable::meaning_of(rules, &spec, has_answers));
    let says_solvable = spec.depends_on_walks(Standard::Defined);
    if says_solvable || meaning.moves != description.meaning.moves {
        spec = spec_of(&Description { meaning: meaning.clone(), ..description })?;
    }
    let written = file.goal.rules.as_ref().or(file.goal.print.as_ref());
    if let (Some(rules), Some(text)) = (&walk, written.or(input.walls.as_ref())) {
        if file.goal.rules.is_some() && file.goal.print.is_none() && !spec.depends_on_walks(Standard::Defined) {
            return Err(toml.mistake(text, "these rules print nothing", goal_keys::SAY_WHAT_IS_ASKED));
        }
        let says_unsolvable = spec.rules(Standard::Defined).any(|rule| matches!(rule, Rule::Unwalkable(_)));
        if says_unsolvable && rules.end.is_none() {
            return Err(toml.mistake(
                text,
                "`unsolvable` is about an end, and this walk has none",
                "add an `end` rule",
            ));
        }
        if says_unsolvable && rules.trying.is_some() {
            return Err(toml.mistake(text, "`unsolvable` is about one board, and `try` makes many", "use a validator"));
        }
        let checked = if written.is_some() { rules.check(&spec) } else { rules.check_fences(&spec) };
        checked.map_err(|refusal| toml.mistake(text, refusal.cause, refusal.remedy))?;
    }
    let solvable_under = walk.as_ref().and_then(solvable::promised);
    let rules = if file.goal.print.is_some() { walk } else { plain::rules_of(&goal, &spec) };
    let goal = rules.as_ref().map_or(goal, |rules| plain::goal_of(rules, &spec));
    let validator = input.validator.clone();
    Ok(Lowered { common: file.common(), spec, goal, rules, solvable_under, meaning, validator, assumptions })
}

/// The rules by which a walker moves: those of a plain goal, or those that are written. `keys` has what the goal's other
/// keys say. Where a reference gives the answers, the rules serve only `solvable`.
fn walk_of(toml: &Toml, raw: &schema::Goal, keys: &Goal, spec: &InputSpec) -> Result<Option<Rules>, Mistake> {
    if keys.is_plain() {
        return Ok(plain::rules_of(keys, spec));
    }
    let spanned_text = |value: &Spanned<Value>| Ok::<_, Mistake>(Spanned::new(value.span(), text_of(toml, value)?));
    let unreachable = raw.unreachable.as_ref().map(spanned_text).transpose()?;
    let sentences = Sentences {
        rules: raw.rules.as_ref().map(|text| toml.snippet(text)),
        print: raw.print.as_ref().map(|text| toml.snippet(text)),
        unreachable: unreachable.as_ref().map(|text| toml.snippet(text)),
        moves: raw.moves.as_ref().map(|_| keys.moves),
        output: plain::output_of(keys, Piece::Reachable),
    };
    sentences.rules(spec).map(Some)
}

/// The classes in the order written. A table within `[cells]` holds those of the grid that it is named after.
fn cells<'a>(toml: &Toml, table: &'a BTreeMap<Spanned<String>, Value>) -> Result<Vec<CellClass<'a>>, Mistake> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    let mut classes = Vec::new();
    for (key, value) in entries {
        let named: Vec<(Option<&str>, &str, &Value)> = match value {
            Value::Table(own) => own.iter().map(|(name, value)| (Some(&key.get_ref()[..]), &name[..], value)).collect(),
            _ => vec![(None, key.get_ref(), value)],
        };
        for (grid, name, value) in named {
            let is_name = name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
            if !is_name {
                return Err(toml.mistake(
                    key,
                    "this cannot name a kind of cell",
                    "use letters, digits, `-` and `_`, starting with a letter",
                ));
            }
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter();
            let values = values.map(|value| text_of(toml, &Spanned::new(key.span(), value.clone())));
            classes.push(CellClass {
                grid,
                name,
                position: toml.position(key),
                values: values.collect::<Result<_, _>>()?,
            });
        }
    }
    Ok(classes)
}
