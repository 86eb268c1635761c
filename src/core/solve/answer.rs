//! Filling in an output's template, by asking an [`Explorer`](super::Explorer).

use std::fmt::Write;

use super::explore::{NEVER, Walked};
use super::inquiry::Inquiry;
use super::survey::{Asked, Survey};
use super::trying::each_board;
use crate::core::model::input::{Measure, Queries, Spacing, Term, Var};
use crate::core::model::rules::{Extreme, Formula, Output, Piece, Question, Step, Template, value_of};

const TOO_LARGE: &str = "the arithmetic in `print` passes 10^36; lower the constraints, or give a reference";

impl Inquiry<'_> {
    /// The case's output. It gives up unless all its searches have at most `work` states together.
    pub fn answer(self, work: u64) -> Asked<String> {
        let cells = self.spec.cells(self.case);
        let mut text = String::new();
        let lines = self.spec.items(self.rules.output.each, self.case);
        let mut survey = Survey::new(self, &cells, work, lines);
        for line in 0..lines {
            survey.turn_to(line);
            let Output { print, unreachable, .. } = &self.rules.output;
            let filled = match fill(&mut survey, print)? {
                None => fill(&mut survey, unreachable)?,
                filled => filled,
            };
            text.extend(filled);
            text.push('\n');
        }
        Ok(text)
    }

    /// Whether every query of the case is as `promised`. Nothing if finding out would take more than `work` states.
    pub fn are_all(self, promised: Queries, work: u64) -> Option<bool> {
        let cells = self.spec.cells(self.case);
        let lines = self.spec.items(self.rules.output.each, self.case);
        let mut survey = Survey::new(self, &cells, work, lines);
        for line in 0..lines {
            survey.turn_to(line);
            let has_answer = match promised {
                Queries::Answered => fill(&mut survey, &self.rules.output.print).ok()?.is_some(),
                Queries::Unanswered => survey.reaches_an_end().ok()?,
            };
            if has_answer != (promised == Queries::Answered) {
                return Some(false);
            }
        }
        Some(true)
    }

    /// `pieces`, which ask for nothing but the distance and the case's number, given that distance.
    pub fn words(self, pieces: &[Piece], distance: u64) -> String {
        let cells = self.spec.cells(self.case);
        let mut survey = Survey::new(self, &cells, 0, 1).knowing(distance);
        fill(&mut survey, &Template(pieces.to_vec())).ok().flatten().unwrap_or_default()
    }
}

/// The text of `template`, or nothing if one of its questions has no answer.
fn fill(survey: &mut Survey, template: &Template) -> Asked<Option<String>> {
    let mut text = String::new();
    for piece in &template.0 {
        match piece {
            Piece::Text(words) => text.push_str(words),
            Piece::Number(formula) => match evaluate(survey, formula)? {
                Some(number) => _ = write!(text, "{number}"),
                None => return Ok(None),
            },
            Piece::Word(formula, words) => {
                let picked = evaluate(survey, formula)?.and_then(|number| words.get(usize::try_from(number).ok()?));
                let Some(word) = picked else { return Ok(None) };
                text.push_str(word);
            }
            Piece::Reachable if !survey.reaches_an_end()? => return Ok(None),
            Piece::Path { .. } if survey.nearest()?.is_none() => return Ok(None),
            Piece::Reachable => {}
            Piece::Path { letters, .. } => {
                let letter = |step: &Step| Some(letters[Step::SIDES.iter().position(|side| side == step)?]);
                text.extend(survey.walked()?.path.iter().filter_map(letter));
            }
            Piece::Sizes { of, descending, separator } => {
                let mut sizes = survey.regions(*of)?.sizes.clone();
                sizes.sort_unstable_by(|a, b| if *descending { b.cmp(a) } else { a.cmp(b) });
                text += &sizes.iter().map(u64::to_string).collect::<Vec<_>>().join(&separator.to_string());
            }
            Piece::Map => write_map(survey, &mut text)?,
            Piece::Painted { reached, symbol } => write_painted(survey, *reached, symbol, &mut text)?,
        }
    }
    // A list with no items leaves no empty line. A path with no steps does.
    if text.ends_with('\n') && matches!(template.0.last(), Some(Piece::Sizes { separator: '\n', .. })) {
        text.pop();
    }
    Ok(Some(text))
}

/// Writes each cell by `write`, in rows.
fn write_grid(survey: &Survey, is_spaced: bool, text: &mut String, write: impl Fn(usize, &mut String)) {
    let shape = survey.cells.shape();
    for cell in 0..shape.volume() {
        match cell % shape.size.cols {
            0 if cell > 0 => text.push('\n'),
            1.. if is_spaced => text.push(' '),
            _ => {}
        }
        write(cell, text);
    }
}

fn write_map(survey: &mut Survey, text: &mut String) -> Asked<()> {
    let output = &survey.inquiry.rules.output;
    let unreached = fill(survey, &output.unreachable)?.unwrap_or_default();
    let walked = survey.walked()?;
    write_grid(survey, true, text, |cell, text| match walked.map[cell] {
        _ if !survey.cells.board().land.at(cell) => text.push_str(&output.wall),
        NEVER => text.push_str(&unreached),
        distance => _ = write!(text, "{}", distance + u64::from(output.counts_cells)),
    });
    Ok(())
}

fn write_painted(survey: &mut Survey, of_reached: bool, symbol: &str, text: &mut String) -> Asked<()> {
    let reached = survey.walked()?.reached();
    let grid = survey.inquiry.spec.board();
    let cells = survey.cells;
    write_grid(survey, grid.spacing == Spacing::Spaced, text, |cell, text| {
        if cells.board().land.at(cell) && reached.at(cell) == of_reached {
            text.push_str(symbol);
        } else {
            grid.alphabet.push(cells.at(cell), text);
        }
    });
    Ok(())
}

fn evaluate(survey: &mut Survey, formula: &Formula) -> Asked<Option<i128>> {
    let mut answers = Vec::new();
    for question in &formula.questions {
        let Some(answer) = ask(survey, question)? else { return Ok(None) };
        answers.push(answer);
    }
    let Inquiry { spec, case, .. } = survey.inquiry;
    let value = formula.expr.exact_value(&|term| match *term {
        Term::Var(Var(index @ Formula::FIRST..)) => answers[index - Formula::FIRST],
        Term::Var(var) => case.get(var, survey.line).into(),
        Term::Measure(Measure::Count(kinds)) => survey.cells.select(spec.alphabet(), kinds).count() as i128,
        Term::Measure(_) | Term::Sum(_) | Term::Look(_) => 0,
    });
    value.map(Some).ok_or(TOO_LARGE)
}

fn ask(survey: &mut Survey, question: &Question) -> Asked<Option<i128>> {
    let Inquiry { spec, rules, number, .. } = survey.inquiry;
    let cells = survey.cells;
    // Where there is no land, there is no path whose cells could be counted.
    let length = |cost: Option<u64>| cost.map(|cost| i128::from(cost) + i128::from(rules.output.counts_cells));
    Ok(Some(match question {
        Question::Distance => return Ok(length(survey.nearest()?)),
        Question::Farthest if !cells.board().land.without(&survey.walked()?.stood).is_empty() => return Ok(None),
        Question::Farthest | Question::FarthestReached => length(survey.walked()?.farthest).unwrap_or(0),
        Question::FarthestOf(kinds) => {
            let walked = survey.walked()?;
            match cells.select(spec.alphabet(), *kinds).indices().map(|cell| walked.map[cell]).max() {
                Some(NEVER) => return Ok(None),
                farthest => length(farthest).unwrap_or(0),
            }
        }
        Question::Diameter => length(survey.diameter()?).unwrap_or(0),
        Question::Reached(kinds) => {
            survey.walked()?.reached().intersection(&cells.select(spec.alphabet(), *kinds)).count() as i128
        }
        Question::ReachedPerimeter => {
            let walked = survey.walked()?;
            reached_perimeter(survey, &walked)
        }
        Question::Regions(grouping) => survey.regions(*grouping)?.sizes.len() as i128,
        Question::Of(quantity, region, grouping) => survey.measure(*quantity, *region, *grouping)?.into(),
        Question::Value(point) => {
            survey.cell_of(*point).map_or(0, |cell| value_of(spec.alphabet(), cells.at(cell))).into()
        }
        Question::Level => survey.level.into(),
        Question::Case => number as i128,
        Question::Best { extreme, of, if_reachable } => return best(survey, *extreme, of, *if_reachable),
    }))
}

fn reached_perimeter(survey: &Survey, walked: &Walked) -> i128 {
    let shape = survey.cells.shape();
    let reached = walked.reached();
    let sides = survey.inquiry.rules.sides(survey.inquiry.spec);
    let counts = |cell: usize, side: &Step| match side.from(shape, cell, 1) {
        Some(next) => reached.at(cell) && !reached.at(next),
        None => reached.at(cell) != walked.has_been_outside,
    };
    (0..shape.volume()).map(|cell| sides.iter().filter(|side| counts(cell, side)).count() as i128).sum()
}

fn best(survey: &Survey, extreme: Extreme, of: &Formula, if_reachable: bool) -> Asked<Option<i128>> {
    let mut best: Option<i128> = None;
    each_board(survey, |tried| {
        if (!if_reachable || tried.nearest()?.is_some())
            && let Some(number) = evaluate(tried, of)?
        {
            best = Some(match (best, extreme) {
                (None, _) => number,
                (Some(best), Extreme::Most) => best.max(number),
                (Some(best), _) => best.min(number),
            });
        }
        Ok(())
    })?;
    Ok(best)
}
