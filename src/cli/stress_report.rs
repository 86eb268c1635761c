//! The report of `stress`, in words and as JSON.
//!
//! A failure leads with what the reader needs first: the input, the two outputs, and the next step.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::console::{Console, indented};
use super::hints::{assumptions, assumptions_json};
use crate::core::base::text::units::{show_duration, show_memory};
use crate::core::base::text::{count, excerpt, some_of};
use crate::core::model::grid::Size;
use crate::core::model::input::Input;
use crate::core::picture::{diff, draw_cases};
use crate::host::judge::{Judge, looser, summary};
use crate::host::run::{Program, Verdict};
use crate::search::solution::{Failure, Sort, Unreached};
use crate::workflow::stress::{Counterexample, Degree, Doubtful, Explosion, Note, Report, Settings, Thin};

/// The most of a failing board that is printed or drawn.
pub const SHOWN: Size = Size::new(30, 80);

/// The most lines of an input that are printed: if its board fits that size, and if it does not.
const SHOWN_LINES: usize = SHOWN.rows + 10;
const SHOWN_LINES_OF_LARGE: usize = 6;

/// A blank after each cell doubles the length of a line.
const SHOWN_WIDTH: usize = 2 * SHOWN.cols;

/// An argument of a function has one line, and is printed whole so that it can be pasted.
const SHOWN_WIDTH_OF_ARGUMENT: usize = 4 * SHOWN.rows * SHOWN.cols;

const DRAWN_CASES: usize = 3;

/// A board of up to this many cells can be taken in from its text, with no picture.
const TINY_CELLS: usize = 30;

/// An expected output is printed beside a verdict if it has up to so many characters and lines.
const SHORT_OUTPUT_LENGTH: usize = 60;
const SHORT_OUTPUT_LINES: usize = 3;

pub struct StressReport<'a> {
    pub judge: &'a Judge,
    pub program: &'a Program,
    pub settings: &'a Settings,
    pub report: &'a Report,
    /// Where `--save-to` has put the failure.
    pub saved_in: Option<&'a Path>,
    /// Whether the problem was inferred in this run, so that flags can correct it.
    pub is_of_samples: bool,
}

impl StressReport<'_> {
    pub fn print(&self, console: &Console) -> Result<()> {
        if console.json {
            return console.report(self.json_with(json!({}), &[]), String::new);
        }
        let Some(failure) = &self.report.failure else { return console.say(&self.pass()) };
        console.say(&self.failure(failure))?;
        let input = &failure.shrunk.test.input;
        if self.verdict() == Verdict::Wa && self.needs_picture(input) {
            let pictures = draw_cases(&self.judge.problem, input, SHOWN, DRAWN_CASES);
            console.picture(&format!("\n{}", indented(&pictures)))?;
        }
        console.say(&(self.next_steps(failure) + &self.assumed()))
    }

    fn verdict(&self) -> Verdict {
        self.report.failure.as_ref().map_or(Verdict::Ac, |failure| failure.shrunk.judgement.verdict)
    }

    /// Whether a picture would show more than the text of `input` does.
    fn needs_picture(&self, input: &Input) -> bool {
        let spec = &self.judge.problem.spec;
        let reads_points = spec.points.iter().any(|point| {
            let mut vars = point.place.exprs().flat_map(|expr| expr.vars());
            vars.any(|var| !spec.is_side(var))
        });
        !spec.prints_board() || reads_points || input.volume() > TINY_CELLS
    }

    /// The verdict, the input, and what the solution did on it.
    pub fn failure(&self, failure: &Counterexample) -> String {
        let Failure { test, judgement, .. } = &failure.shrunk;
        let verdict = judgement.verdict;
        let mut text =
            format!("{verdict}: {} on case {} (seed {})", verdict.meaning(), self.report.cases, self.settings.seed);
        let size = test.input.describe_size();
        let original_size = failure.original.describe_size();
        if size != original_size {
            text += &format!(", shrunk from {original_size} to {size}");
        }

        let legality = match failure.degree {
            _ if self.judge.problem.assumptions.is_none() => "",
            Degree::Known => " (known to be legal)",
            Degree::Likely | Degree::Doubtful => " (likely to be legal)",
        };
        text += &format!("\n\ninput{legality}:\n{}", self.shown(&test.input));
        text += &self.outputs(&failure.shrunk);
        let stderr = judgement.run.complaint();
        if matches!(verdict, Verdict::Re | Verdict::Mle) && !stderr.is_empty() {
            text += &format!("stderr:\n{}", indented(&stderr));
        }
        if let Some(Explosion { input, size, steps }) = &failure.explosion {
            let shown = indented(&excerpt(input, SHOWN_LINES, SHOWN_WIDTH));
            text += &format!("\nits work already explodes at {size}, where it takes {steps} steps or more:\n{shown}");
        }
        if let Some(smaller) = &failure.smaller {
            text += &format!("\na smaller input (likely to be legal):\n{}", self.shown(&smaller.test.input));
            text += &self.outputs(smaller);
        }
        text
    }

    fn shown(&self, input: &Input) -> String {
        let lines = if input.fits_in(SHOWN) { SHOWN_LINES } else { SHOWN_LINES_OF_LARGE };
        let spec = &self.judge.problem.spec;
        let width = if spec.is_of_calls() && input.fits_in(SHOWN) { SHOWN_WIDTH_OF_ARGUMENT } else { SHOWN_WIDTH };
        indented(&excerpt(&spec.write(input), lines, width))
    }

    /// The word that the reference may be the wrong one, where nothing else bears out its answer.
    fn doubt_of_reference(&self, Failure { test, judgement, .. }: &Failure) -> Option<String> {
        let problem = &self.judge.problem;
        let [reference] = Vec::from_iter(self.judge.answers.references())[..] else { return None };
        let is_sample = problem.samples.iter().any(|sample| sample.input == test.input);
        if judgement.verdict != Verdict::Wa || is_sample || self.judge.answers.has_cross_check() {
            return None;
        }
        let name = &reference.name;
        Some(format!(
            "only {name} gives the expected output, so either program may be wrong; with more --reference, they vote"
        ))
    }

    /// That word as a line, if it is due.
    pub fn doubt(&self, failure: &Counterexample) -> String {
        self.doubt_of_reference(&failure.shrunk).map_or(String::new(), |doubt| format!("doubt: {doubt}\n"))
    }

    /// The expected output and the solution's, and what is wrong where that is not plain from them.
    fn outputs(&self, Failure { expected, judgement, .. }: &Failure) -> String {
        let actual = judgement.output();
        let is_wrong_answer = judgement.verdict == Verdict::Wa;
        let has_lines = [expected, &actual].iter().any(|output| output.trim().contains('\n'));
        let is_short =
            expected.trim().len() <= SHORT_OUTPUT_LENGTH && expected.trim().lines().count() <= SHORT_OUTPUT_LINES;
        let mut text = String::new();
        if is_wrong_answer && has_lines {
            text += &format!("output (- expected, + actual):\n{}", indented(&diff(expected, &actual)));
        } else if is_short {
            text += &format!("expected: {}\n", summary(expected));
            if is_wrong_answer {
                let actual = if actual.is_empty() { "(nothing)".to_owned() } else { summary(&actual) };
                text += &format!("actual:   {actual}\n");
            }
        }
        let is_one_word = expected.split_whitespace().count() == 1;
        let is_near_miss = looser(expected.as_bytes(), actual.as_bytes()).is_some();
        let is_plain = is_wrong_answer
            && is_one_word
            && !expected.starts_with('[')
            && !is_near_miss
            && !self.judge.problem.has_checker();
        if !is_plain {
            text += &format!("{}\n", judgement.detail);
        }
        text
    }

    /// What to look at and what to run next, and then how the failure was come by.
    fn next_steps(&self, failure: &Counterexample) -> String {
        let mut text = "\n".to_owned();
        if let Some(hint) = hint(failure) {
            text += &format!("hint: it {hint}\n");
        }
        // Only shrinking shows that no call fails alone.
        let is_smallest = !self.report.notes.iter().any(|note| matches!(note, Note::ShrinkingCutShort));
        let is_wrong_or_crashes = matches!(failure.shrunk.judgement.verdict, Verdict::Wa | Verdict::Re);
        let needs_several_calls = failure.smallest().test.input.cases.len() > 1 && is_smallest && is_wrong_or_crashes;
        if self.judge.problem.spec.is_of_calls() && needs_several_calls {
            text += "hint: it fails only after another call in the same process, so look for a global or static value that is not reset\n";
        }
        text += &self.doubt(failure);
        text += &format!("explain: gridsmith explain {}\n", self.settings.arguments);
        if let Ok(path) = &failure.record {
            text += &format!("replay: {}\nrecord: {}\n", self.settings.replay(), path.display());
        }
        if let Some(path) = self.saved_in {
            text += &format!("saved: {}\n", path.display());
        }
        text += &format!("found with: {}\n", failure.shrunk.test.source());
        if let Some(standard) = self.program.standard() {
            text += &format!("built as: {standard}\n");
        }
        text
    }

    /// What a pass covered, and what it did not.
    pub fn pass(&self) -> String {
        let report = self.report;
        let word = if report.thin.is_some_and(Thin::is_no_pass) { "no verdict" } else { "AC" };
        let reservation = report.thin.map_or(String::new(), |thin| format!(", but {thin}"));
        let cases = count(report.cases, "case");
        let mut text = format!("{word}: no failure in {cases} (seed {}){reservation}\n", self.settings.seed);
        let covered: Vec<String> = report.covered.iter().map(|(&sort, &tests)| self.covered(sort, tests)).collect();
        text += &format!("covered: {}\n", covered.join(", "));
        text += &not_reached(&report.unreached);
        if report.unjudged > 0 {
            text += &format!("not judged: {}; a note says why\n", count(report.unjudged, "input"));
        }
        if let Some((time, source)) = &report.slowest {
            let limit = format!(" of {}", show_duration(self.program.limits.time));
            let limit = if self.judge.problem.unstated.time_limit { "" } else { &limit };
            text += &format!("slowest: {}{limit}, on {source}\n", show_duration(*time));
        }
        for Doubtful { failure, .. } in report.doubtful.iter().filter(|found| found.doubt.ends_the_search()) {
            text += &format!("\ninput (doubtful):\n{}{}", self.shown(&failure.test.input), self.outputs(failure));
        }
        text + &self.assumed()
    }

    /// So many `tests` of one `sort`, in words.
    fn covered(&self, sort: Sort, tests: usize) -> String {
        match sort {
            Sort::Record => count(tests, "recorded failure"),
            Sort::Sample => count(tests, "sample"),
            Sort::Known => format!("{} against known mistakes", count(tests, "small input")),
            Sort::Extreme => format!("{} at the largest size", count(tests, "extreme")),
            Sort::Tiny => match self.report.exhausted {
                Some(area) => format!("every grid of up to {area} cells"),
                None => count(tests, "tiny grid"),
            },
            Sort::Guided => format!("{} that a search found strong", count(tests, "input")),
            Sort::Generated => format!("{} from the generator", count(tests, "case")),
            Sort::Mixed => format!("{} from all families", count(tests, "case")),
        }
    }

    /// What an inferred problem assumes, and how to correct that.
    pub fn assumed(&self) -> String {
        let problem = &self.judge.problem;
        if problem.assumptions.is_none() {
            return String::new();
        }
        let mut text = format!("\nassumed from the samples:\n{}", assumptions(problem));
        match self.verdict() {
            Verdict::Wa if problem.unstated.comparison && !problem.has_checker() => {
                text += "  one output alone is right; otherwise pass --checker\n"
            }
            Verdict::Tle => {
                let limit = show_duration(problem.time_limit);
                text += &format!("  the time limit is {limit}; otherwise pass --time-limit\n");
            }
            Verdict::Mle => {
                let limit = show_memory(problem.memory_limit);
                text += &format!("  the memory limit is {limit}; otherwise pass --memory-limit\n");
            }
            _ => {}
        }
        let shows_an_input = self.verdict() != Verdict::Ac || self.report.thin == Some(Thin::InDoubt);
        let doubt = if shows_an_input { "forbids this input" } else { "allows more" };
        let remedy = if self.is_of_samples {
            "say so with --statement, --constraints, --layout or --drop"
        } else {
            "correct the problem file"
        };
        text + &format!("If the statement {doubt}, {remedy}.\n")
    }

    /// The report, with `further` keys and `further_notes`.
    pub fn json_with(&self, further: Value, further_notes: &[String]) -> Value {
        let report = self.report;
        let mut notes = self.program.notes.clone();
        notes.extend(report.notes.iter().map(Note::to_string));
        notes.extend(self.judge.answers.sample_notes().iter().cloned());
        notes.extend(report.failure.as_ref().and_then(|failure| self.doubt_of_reference(&failure.shrunk)));
        notes.extend(report.failure.as_ref().and_then(hint));
        notes.extend_from_slice(further_notes);
        let mut json = json!({
            "verdict": self.verdict(),
            "seed": self.settings.seed,
            "cases": report.cases,
            "failure": report.failure.as_ref().map(|failure| self.failure_json(failure)),
            "notes": notes,
        });
        if self.judge.problem.assumptions.is_some() {
            json["assumptions"] = assumptions_json(&self.judge.problem);
            json["doubtful"] = report.doubtful.iter().map(|found| self.doubtful_json(found)).collect();
        }
        if let Some(path) = self.saved_in {
            json["saved"] = json!(path.to_string_lossy());
        }
        // After a failure these depend on how far the other jobs had got.
        if let (None, Some((time, source))) = (&report.failure, &report.slowest) {
            let limit = self.program.limits.time.as_secs_f64();
            json["thin"] = json!(report.thin.map(|thin| thin.to_string()));
            json["covered"] = json!(report.covered);
            json["not_reached"] = json!(report.unreached);
            json["not_judged"] = json!(report.unjudged);
            json["warm_cases"] = json!(report.warm_passes);
            json["slowest"] = json!({ "seconds": time.as_secs_f64(), "limit_seconds": limit, "origin": source });
        }
        merged(json, further)
    }

    fn failure_json(&self, failure: &Counterexample) -> Value {
        let Failure { test, expected, judgement, .. } = &failure.shrunk;
        json!({
            "input": self.judge.problem.spec.write(&test.input),
            "expected": expected.trim_end(),
            "actual": judgement.output(),
            "record": failure.record.as_ref().ok().map(|path| path.to_string_lossy()),
            "detail": judgement.detail,
            "stderr": judgement.run.complaint(),
            "origin": test.source(),
            "original_size": failure.original.size().to_string(),
            "diagnosis": failure.diagnosis,
            "explosion": failure.explosion,
            "standard": self.program.standard(),
            "degree": failure.degree,
            "smaller": failure.smaller.as_ref().map(|smaller| self.brief_json(smaller, Degree::Likely)),
        })
    }

    fn doubtful_json(&self, Doubtful { doubt, failure }: &Doubtful) -> Value {
        let mut json = self.brief_json(failure, Degree::Doubtful);
        json["breaks"] = json!(doubt.property());
        json
    }

    fn brief_json(&self, Failure { test, expected, judgement, .. }: &Failure, degree: Degree) -> Value {
        json!({
            "input": self.judge.problem.spec.write(&test.input),
            "expected": expected.trim_end(),
            "actual": judgement.output(),
            "verdict": judgement.verdict,
            "degree": degree,
        })
    }
}

/// The object `json` with the keys of the object `further`.
pub fn merged(mut json: Value, further: Value) -> Value {
    if let (Some(keys), Value::Object(further)) = (json.as_object_mut(), further) {
        keys.extend(further);
    }
    json
}

/// The pitfall that the solution behaves like, as a clause about it.
fn hint(failure: &Counterexample) -> Option<String> {
    let diagnosis = failure.diagnosis.as_ref()?;
    let verb = if failure.shrunk.judgement.verdict == Verdict::Wa { "answers" } else { "works" };
    Some(format!(
        "{verb} like {} on all {} inputs that tell it from a right solution: {}",
        diagnosis.pitfall, diagnosis.telling_inputs, diagnosis.explanation
    ))
}

/// A line on the tests that a pass did not come to, if there are any.
fn not_reached(Unreached { extremes, turned_extremes, known }: &Unreached) -> String {
    let mut missed = Vec::new();
    if !extremes.is_empty() {
        let names = some_of(&extremes.iter().map(String::as_str).collect::<Vec<_>>());
        missed.push(format!("{} at the largest size ({names})", count(extremes.len(), "extreme")));
    }
    if *known > 0 {
        missed.push(format!("{} against known mistakes", count(*known, "small input")));
    }
    if *turned_extremes > 0 {
        missed.push(format!("{} turned other ways", count(*turned_extremes, "extreme")));
    }
    if missed.is_empty() {
        return String::new();
    }
    format!("not reached: {}; a longer --time goes further\n", missed.join(", "))
}
