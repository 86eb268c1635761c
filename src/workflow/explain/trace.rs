//! The line at which a run crashes, first overflows or uses a stray index.

use std::time::Duration;

use crate::core::base::text::{excerpt, regex};
use crate::host::instrument::{Grammar, repair};
use crate::host::judge::Judge;
use crate::host::run::{Compiled, Program, Run};
use crate::search::solution::Failure;

/// With this at its end, a C++ source prints its calls when one of the library's own checks stops it.
const TRACE_ON_ABORT: &str = "\nextern \"C\" const char *__asan_default_options() { return \"handle_abort=1\"; }\n";

/// Java is built again only where the input or the answer has a number from here up, or the input is this many bytes.
const LARGE_NUMBER: f64 = 30_000.0;
const LARGE_INPUT: usize = 1000;

const LONGEST_RUN: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Crash,
    Overflow,
    /// Or any other behaviour that C leaves undefined.
    StrayIndex,
}

pub struct Trace {
    pub event: Event,
    /// Counted from 1.
    pub line: usize,
    /// What the run-time said.
    pub message: String,
}

impl Trace {
    pub fn reason(&self) -> String {
        let what = match self.event {
            Event::Crash => "the run crashes here",
            Event::Overflow => "the first overflow is here",
            Event::StrayIndex => "a checked build stops here",
        };
        format!("{what}: {}", self.message)
    }
}

/// What the source that was `compiled` does wrong on `failure`, if a run-time or a checked build can tell.
pub fn of(judge: &Judge, compiled: &Compiled, failure: &Failure) -> Option<Trace> {
    let grammar = compiled.grammar?;
    let text = judge.problem.spec.write(&failure.test.input);
    let run = |program: &Program, text: &str| program.run_for(text.as_bytes(), LONGEST_RUN).ok();
    let own_run = &failure.judgement.run;
    let trace = match grammar {
        Grammar::Python => of_python(own_run),
        Grammar::Java => of_java(own_run).or_else(|| {
            let has_large_number = |text: &str| {
                text.split_whitespace().any(|word| word.parse().is_ok_and(|value: f64| value.abs() >= LARGE_NUMBER))
            };
            if text.len() < LARGE_INPUT && !has_large_number(&text) && !has_large_number(&failure.expected) {
                return None;
            }
            let exact = judge.prepare_edited(compiled, repair::with_exact_arithmetic(&compiled.text)?, false).ok()?;
            let trace = of_java(&run(&exact, &text)?).filter(|trace| trace.event == Event::Overflow)?;
            // A hash overflows on purpose, and does so on a sample too.
            let sample = judge.problem.samples.iter().find(|sample| sample.input != failure.test.input);
            let on_sample = sample.and_then(|sample| of_java(&run(&exact, &judge.problem.spec.write(&sample.input))?));
            on_sample.is_none_or(|other| other.line != trace.line).then_some(trace)
        }),
        Grammar::C | Grammar::Cpp => {
            let ending = if grammar == Grammar::Cpp { TRACE_ON_ABORT } else { "" };
            of_sanitizer(&run(
                &judge.prepare_edited(compiled, format!("{}{ending}", compiled.text), true).ok()?,
                &text,
            )?)
        }
    };
    trace.filter(|trace| (1..=compiled.text.lines().count()).contains(&trace.line))
}

fn brief(message: &str) -> String {
    excerpt(message.trim(), 1, 100)
}

fn of_python(run: &Run) -> Option<Trace> {
    let frames = regex(r#"File "[^"]*main\.py", line (\d+)"#);
    let line = frames.captures_iter(&run.stderr).last()?[1].parse().ok()?;
    Some(Trace { event: Event::Crash, line, message: brief(run.stderr.trim_end().lines().last()?) })
}

fn of_java(run: &Run) -> Option<Trace> {
    let (_, thrown) = run.stderr.split_once("Exception in thread")?;
    // A frame of the library has its module before a slash.
    let frames = regex(r"(?m)^\s*at ([^/\s(]+)\(\w+\.java:(\d+)\)");
    let line = frames.captures_iter(thrown).find(|frame| !frame[1].starts_with("Gridsmith"))?[2].parse().ok()?;
    let headline = thrown.lines().next()?;
    let message = headline.rsplit_once("java.lang.").map_or(headline, |(_, rest)| rest);
    Some(match message.strip_prefix("ArithmeticException: ").filter(|cause| cause.ends_with("overflow")) {
        Some(cause) => Trace { event: Event::Overflow, line, message: brief(cause) },
        None => Trace { event: Event::Crash, line, message: brief(message) },
    })
}

fn of_sanitizer(run: &Run) -> Option<Trace> {
    let line = regex(r"\bmain\.c(?:pp)?:(\d+)").captures(&run.stderr)?[1].parse().ok()?;
    let cause = regex(r"runtime error: (.*)|(Assertion '.*' failed)|ERROR: AddressSanitizer: ([\w-]+)")
        .captures(&run.stderr)?;
    let message = brief(cause.iter().skip(1).flatten().next()?.as_str());
    let event = if message.starts_with("signed integer overflow") { Event::Overflow } else { Event::StrayIndex };
    Some(Trace { event, line, message })
}
