//! From the evidence to a few lines, each with its reason.
//!
//! A line's score is a sum of signs. Their weights were fitted on people's own wrong programs, by a conditional logit,
//! and rounded. Those of a fix, a trace and a hot loop were set by hand, so that they come first.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::evidence::{Coverage, Evidence, Fate, Tried};
use super::report::Suspect;
use super::trial::Tally;
use crate::core::base::text::{count, regex};
use crate::host::instrument::repair::reads_input;

const MOST_LINES: usize = 5;
const MOST_LINES_WITH_A_FIX: usize = 3;

/// Almost any line has an edit that mends a failure by luck. One that is weaker than this is no reason to name it.
const LEAST_STRENGTH: f64 = 0.3;

const HAS_THE_FIX: f64 = 20.0;
const IS_THE_HOT_LOOP: f64 = 10.0;
const IS_TRACED: f64 = 3.5;
const MENDS_SOMETHING: f64 = 1.0;
const STRENGTH: f64 = 1.5;
const SELECTIVITY: f64 = 2.7;
const COVERAGE: f64 = 0.8;
const PRINTS_THE_WRONG_FORM: f64 = 2.2;
const PRINTS: f64 = 0.6;
const READS: f64 = -1.4;
const COUNTS_A_LOOP: f64 = -1.1;
const CHANGES_THE_OUTPUT: f64 = 0.5;

/// These are for the lines that the likeliest one depends on.
const GUARDS_THE_LIKELIEST: f64 = 1.5;
const FEEDS_THE_LIKELIEST: f64 = 0.8;

/// Coverage is a reason where all failing runs come to a line, and at most this share of the passing ones.
const TELLING_COVERAGE: f64 = 0.6;

static PRINTING: LazyLock<Regex> = LazyLock::new(|| regex(r#"print|cout|puts|write|\.append\(.*" ""#));
static COUNTING: LazyLock<Regex> = LazyLock::new(|| regex(r"^(?:for|rep)\b"));

/// It captures the name of what a line sets or changes.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?:[\w<>\[\]]+ +)?(\w+)(?:\[.*?\])* *(?:[-+*|]?=[^=]|\.(?:add|append|push|sort|reverse))")
});

#[derive(Default)]
struct Line {
    score: f64,
    /// The signs that point at this line in particular, in words, the most telling first.
    reasons: Vec<String>,
    /// What can be said of it otherwise.
    remark: Option<String>,
}

/// The lines of `source` to look at, the likeliest first. There are none unless some sign points at a line.
pub fn suspects(evidence: &Evidence, source: &str) -> Vec<Suspect> {
    let texts: BTreeMap<usize, &str> = (1..).zip(source.lines().map(str::trim)).collect();
    let mut edits: BTreeMap<usize, Vec<&Tried>> = BTreeMap::new();
    for tried in &evidence.tried {
        edits.entry(tried.line).or_default().push(tried);
    }
    let weigh = |(&number, text): (&usize, &&str)| {
        (number, weigh(evidence, number, text, edits.get(&number).map_or(&[], Vec::as_slice)))
    };
    let mut lines: BTreeMap<usize, Line> = texts.iter().map(weigh).collect();
    let with_reasons = lines.iter().rev().filter(|(_, line)| !line.reasons.is_empty());
    let Some((&likeliest, _)) = with_reasons.max_by(|one, other| one.1.score.total_cmp(&other.1.score)) else {
        return Vec::new();
    };

    let has_fix = evidence.tried.iter().any(|tried| tried.fate == Fate::Survived);
    let branch = evidence.coverage.get(&likeliest).and_then(|coverage| coverage.branch);
    let names: Vec<&str> = texts[&likeliest].split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    for (number, line) in lines.iter_mut().filter(|(number, _)| **number != likeliest) {
        let set = SETTING.captures(texts[number]).filter(|set| names.contains(&&set[1]) && edits.contains_key(number));
        if branch == Some(*number) {
            line.score += GUARDS_THE_LIKELIEST;
            line.remark = Some(format!("it decides whether line {likeliest} runs"));
        } else if let Some(set) = set {
            line.score += FEEDS_THE_LIKELIEST;
            line.remark = Some(format!("it sets `{}`, which line {likeliest} uses", &set[1]));
        } else if has_fix {
            line.remark = None;
        }
    }

    let mut ranked: Vec<(usize, Line)> = lines.into_iter().collect();
    ranked.sort_by(|one, other| {
        (other.0 == likeliest).cmp(&(one.0 == likeliest)).then(other.1.score.total_cmp(&one.1.score))
    });
    let suspect = |(number, line): (usize, Line)| {
        let reason =
            if line.reasons.is_empty() { line.remark? } else { line.reasons[..line.reasons.len().min(2)].join("; ") };
        Some(Suspect { line: number, reason })
    };
    ranked.into_iter().filter_map(suspect).take(if has_fix { MOST_LINES_WITH_A_FIX } else { MOST_LINES }).collect()
}

/// The line of this `number` and `text`, on which these `edits` were tried.
fn weigh(evidence: &Evidence, number: usize, text: &str, edits: &[&Tried]) -> Line {
    let mut line = Line::default();
    if let Some(hot_loop) = evidence.hot_loop.as_ref().filter(|hot_loop| hot_loop.line == number) {
        line.add(IS_THE_HOT_LOOP, hot_loop.reason.clone());
    }
    if let Some(trace) = evidence.trace.as_ref().filter(|trace| trace.line == number) {
        line.add(IS_TRACED, trace.reason());
    }
    line.add_edits(edits);
    let is_editable = evidence.editable.contains(&number);
    let coverage = evidence.coverage.get(&number).filter(|coverage| coverage.failing > 0.0);
    if let Some(&Coverage { failing, passing, .. }) = coverage.filter(|_| is_editable) {
        // Ochiai's formula, for as many failing runs as passing ones.
        line.score += COVERAGE * failing / (failing + passing).sqrt();
        if failing == 1.0 && passing <= TELLING_COVERAGE && line.reasons.is_empty() {
            line.reasons.push(format!("every failing run comes here, and {:.0}% of the passing ones", 100.0 * passing));
        }
    }
    if PRINTING.is_match(text) && is_editable {
        line.score += PRINTS;
        if evidence.has_wrong_form {
            line.score += PRINTS_THE_WRONG_FORM;
            line.reasons
                .extend(line.reasons.is_empty().then(|| "it prints, and the output has the wrong form".to_owned()));
        }
    }
    if reads_input(text) {
        line.score += READS;
    }
    if COUNTING.is_match(text) {
        line.score += COUNTS_A_LOOP;
    }
    line
}

impl Line {
    fn add(&mut self, weight: f64, reason: String) {
        self.score += weight;
        self.reasons.push(reason);
    }

    fn add_edits(&mut self, edits: &[&Tried]) {
        let best_by = |measure: fn(&Tried) -> f64| {
            let best = edits.iter().rev().max_by(|one, other| measure(one).total_cmp(&measure(other)));
            best.copied().filter(|best| measure(best) > 0.0)
        };
        let strongest = best_by(Tried::strength);
        let most_selective = best_by(Tried::selectivity);
        self.score += strongest.map_or(0.0, |best| MENDS_SOMETHING + STRENGTH * best.strength());
        self.score += most_selective.map_or(0.0, |best| SELECTIVITY * best.selectivity());
        if edits.iter().any(|edit| edit.tally.changed > 0) {
            self.score += CHANGES_THE_OUTPUT;
            self.remark = Some("the wrong output depends on it".to_owned());
        }
        match (edits.iter().find(|edit| edit.fate == Fate::Survived), strongest, most_selective) {
            (Some(fix), ..) => self.add(HAS_THE_FIX, format!("{} mends it", fix.words)),
            (_, Some(best), _) if best.strength() >= LEAST_STRENGTH => self.reasons.push(what_it_mends(best)),
            (_, _, Some(best)) => {
                self.reasons.push(format!("{} changes the wrong outputs, and leaves the right ones", best.words));
            }
            (_, Some(best), _) => self.remark = Some(what_it_mends(best)),
            _ => {}
        }
    }
}

fn what_it_mends(Tried { words, tally, fate, .. }: &Tried) -> String {
    let Tally { failing_tried, mended, passing_tried, broken, .. } = *tally;
    let mends = format!("{words} mends {mended} of {}", count(failing_tried, "failure"));
    match fate {
        Fate::Harmful => format!("{mends}, but breaks another input"),
        Fate::Incomplete => format!("{mends}, but not a later one"),
        _ if passing_tried == 0 => mends,
        _ => format!("{mends}, and breaks {broken} of {passing_tried} passing inputs"),
    }
}
