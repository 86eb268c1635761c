//! The phases of `explain`: gather inputs, say when the program fails, trace the run, search for a fix, and rank the lines.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;

use super::clock::Clock;
use super::evidence::{Coverage, Evidence, Fate};
use super::pool::{Example, Pool};
use super::repair::Repair;
use super::report::Explanation;
use super::trace::{self, Event};
use super::{conditions, hot_loop, idle, ranking, symptom};
use crate::core::model::input::{Sizes, Standard};
use crate::core::pitfall::PitfallSet;
use crate::core::testcase::Test;
use crate::host::instrument::Grammar;
use crate::host::instrument::repair::{self, Clues, Edit};
use crate::host::judge::{Judge, Screen};
use crate::host::run::{Compiled, Program, Verdict, is_stop};
use crate::search::Probe;
use crate::workflow::stress::{Counterexample, Settings};

const POOL_TIME: Duration = Duration::from_millis(1500);
const CONDITIONS_TIME: Duration = Duration::from_millis(700);
const IDLE_CELLS_TIME: Duration = Duration::from_millis(700);

/// With less of the run left than this, nothing is begun.
const LEAST_TIME: Duration = Duration::from_secs(10);

/// Outputs are made of a few words or letters only if they have no more than this many.
const MOST_WORDS: usize = 4;

/// The coverage of fewer passing runs than this is not used.
const LEAST_PASSING: usize = 10;

const NO_TIME: &str =
    "finding the failure took most of the minute; it is recorded, so run the command again to explain it";
const NO_EDITS: &str =
    "no edit could be tried: the source is over 100 KB, does not compile once it is changed, or takes too long";
const NO_GRAMMAR: &str = "lines and fixes are found only in a source in C, C++, Java or Python";

/// What can be told of `failure`, which `stress` has found in `program` with these `settings`.
///
/// The failure must be reported whatever happens here, so any trouble is only a note.
pub fn explain(judge: &Judge, program: &Program, settings: &Settings, failure: &Counterexample) -> Explanation {
    let clock = Clock(settings);
    if !clock.has(LEAST_TIME) {
        return Explanation { is_cut_short: true, notes: vec![NO_TIME.to_owned()], ..Explanation::default() };
    }
    let mut explanation = Explanation::default();
    let screen = Screen::new(judge, program, settings.starts);
    let result = screen.within(settings.schedule.left(), || fill_in(&mut explanation, judge, program, clock, failure));
    explanation.is_cut_short = result.is_err() || judge.progress().is_interrupted();
    match result {
        Err(error) if !is_stop(&error) => explanation.notes.push(format!("the explanation was cut short: {error:#}")),
        _ if explanation.is_cut_short => explanation.notes.push("the explanation was cut short".to_owned()),
        _ => {}
    }
    explanation
}

fn fill_in(
    explanation: &mut Explanation,
    judge: &Judge,
    program: &Program,
    clock: Clock,
    failure: &Counterexample,
) -> Result<()> {
    let shrunk = failure.smallest();
    let compiled = program.compiled.as_ref().filter(|compiled| compiled.grammar.is_some());
    let is_too_slow = matches!(shrunk.judgement.verdict, Verdict::Tle | Verdict::Mle);
    let (meter, trace) = rayon::join(
        || Probe::meter(judge, program).ok(),
        || compiled.filter(|_| !is_too_slow).and_then(|compiled| trace::of(judge, compiled, shrunk)),
    );
    let hot_loop =
        meter.as_ref().filter(|_| is_too_slow).and_then(|meter| hot_loop::of(meter, &judge.problem, &shrunk.test));

    let pitfall_set = PitfallSet::new(&judge.problem);
    let mut pool = Pool::new(judge, program, meter, shrunk)?;
    let exploding = failure
        .explosion
        .iter()
        .filter_map(|explosion| judge.problem.read(explosion.input.as_bytes(), Sizes::Any, "it").ok());
    pool.add(exploding.chain([failure.original.clone()]), clock.allow(POOL_TIME));
    pool.fill(&pitfall_set, clock.0.seed, clock.allow(POOL_TIME));
    // Where only a large input is too slow, a small one that takes long has not failed.
    if pool.can_repeat_counterexample() {
        explanation.conditions = conditions::find(&mut pool, clock.allow(CONDITIONS_TIME));
        explanation.conditions.extend(symptom::of(&pool.failing));
        explanation.idle_cells = idle::cells(&pool, clock.allow(IDLE_CELLS_TIME));
        (explanation.failing, explanation.passing) = (pool.failing.len(), pool.passing.len());
    }

    let Some((compiled, grammar)) = compiled.and_then(|compiled| Some((compiled, compiled.grammar?))) else {
        explanation.notes.push(NO_GRAMMAR.to_owned());
        return Ok(());
    };
    let mut evidence = Evidence {
        tried: Vec::new(),
        editable: BTreeSet::new(),
        trace,
        hot_loop,
        coverage: coverage(&pool, compiled),
        has_wrong_form: symptom::is_of_form(&pool.failing),
    };
    let edits = edits(&pool, compiled, grammar, &evidence);
    evidence.editable = edits.iter().map(|edit| edit.line).collect();
    let known = vec![shrunk.test.clone(), Test::new(failure.original.clone(), shrunk.test.origin.clone())];
    let pitfall_set = &pitfall_set;
    let mut repair = Repair {
        pool: &pool,
        program,
        compiled,
        pitfall_set,
        known,
        clock,
        evidence,
        refuters: Vec::new(),
        ordeals: 0,
        time_of_ordeals: Duration::ZERO,
    };
    let fix = repair.search(edits);
    explanation.has_untested_edit = repair.evidence.tried.iter().any(|tried| tried.fate == Fate::Untested);
    explanation.edits = repair.evidence.tried.len();
    explanation.lines = ranking::suspects(&repair.evidence, &compiled.text);
    explanation.fix = fix?;
    if explanation.edits == 0 {
        explanation.notes.push(NO_EDITS.to_owned());
    }
    Ok(())
}

/// The edits of the code that some failing run comes to.
fn edits(pool: &Pool, compiled: &Compiled, grammar: Grammar, evidence: &Evidence) -> Vec<Edit> {
    let is_unreached = |offset: usize| {
        let block = pool.meter.as_ref().and_then(|meter| meter.outline.block_at(offset));
        let skips = |example: &Example, block: usize| example.counts.as_ref().is_some_and(|counts| counts[block] == 0);
        block.is_some_and(|block| skips(pool.counterexample(), block))
    };
    let mut edits = repair::edits(&compiled.text, grammar, &clues(pool), &is_unreached);
    if let Some(trace) = evidence.trace.as_ref().filter(|trace| trace.event == Event::Overflow) {
        edits.extend(repair::widenings(&compiled.text, grammar, trace.line));
    }
    edits
}

fn clues(pool: &Pool) -> Clues {
    let spec = &pool.judge.problem.spec;
    let outputs = pool.failing.iter().chain(&pool.passing).flat_map(|example| example.expected.split_whitespace());
    let words: BTreeSet<&str> =
        outputs.filter(|word| word.chars().all(|letter| letter.is_ascii_alphabetic())).collect();
    let mut bounds = BTreeSet::new();
    if let Ok(domains) = spec.domains(Standard::Legal) {
        bounds.extend(spec.vars().skip(1).filter_map(|var| i64::try_from(domains.get(var).high).ok()));
        bounds.extend(spec.alphabet().classes().iter().filter_map(|class| Some(class.numbers()?[1])));
    }
    let words = if words.len() <= MOST_WORDS { words.into_iter().map(str::to_owned).collect() } else { Vec::new() };
    let mut letters: BTreeSet<char> = pool.failing.iter().flat_map(|example| example.expected.chars()).collect();
    letters.retain(|letter| letter.is_ascii_graphic() && !"'\"\\".contains(*letter));
    let letters = if letters.len() <= MOST_WORDS { letters.into_iter().collect() } else { Vec::new() };
    Clues { words, letters, bounds: bounds.into_iter().collect() }
}

/// For each line, the shares of the failing and of the passing runs that come to it.
fn coverage(pool: &Pool, compiled: &Compiled) -> BTreeMap<usize, Coverage> {
    let Some(meter) = &pool.meter else { return BTreeMap::new() };
    let share = |examples: &[Example], least: usize, block: Option<usize>| {
        let counted: Vec<&Vec<u64>> = examples.iter().filter_map(|example| example.counts.as_ref()).collect();
        let entering = counted.iter().filter(|counts| block.is_none_or(|block| counts[block] > 0)).count();
        // Too few runs say nothing against a line.
        if counted.len() < least { 1.0 } else { entering as f64 / counted.len() as f64 }
    };
    let mut offset = 0;
    let mut coverage = BTreeMap::new();
    for (number, line) in (1..).zip(compiled.text.split_inclusive('\n')) {
        let block = meter.outline.block_at(offset + line.len() - line.trim_start().len());
        let innermost = block.map(|block| meter.outline.block(block));
        let branch = innermost.filter(|block| !block.repeats).map(|block| *block.lines.start());
        coverage.insert(
            number,
            Coverage {
                failing: share(&pool.failing, 1, block),
                passing: share(&pool.passing, LEAST_PASSING, block),
                branch,
            },
        );
        offset += line.len();
    }
    coverage
}
