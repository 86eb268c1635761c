//! How `audit` and `harden` tell of a package: the findings, then what is unconfirmed or unreached, and the grade last.

use anyhow::Result;
use serde_json::json;

use super::console::indented;
use super::context::Context;
use super::grade;
use crate::core::base::text::{count, excerpt};
use crate::host::sys::shell_word;
use crate::workflow::audit::Finding;
use crate::workflow::harden::{GroupReport, Report};
use crate::workflow::package::{Loaded, NewTest, script_advice};

/// The most lines of an input that are printed, and the most characters of each. `--json` has it whole.
const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 100;

/// What became of the tests that the data lacks. Each has one of these names.
#[derive(Clone, Copy)]
pub enum Ending<'a> {
    Audited,
    WouldAdd(&'a [String]),
    Added(&'a [String]),
}

pub fn print(context: &Context, loaded: &Loaded, report: &Report, ending: Ending) -> Result<()> {
    context.console.notes(&report.notes);
    let names = match ending {
        Ending::Audited => &[],
        Ending::WouldAdd(names) | Ending::Added(names) => names,
    };
    let advice = script_advice(&loaded.package, &report.new_tests[..names.len()], names);
    let entry = |(name, test): (&String, &NewTest)| json!({ "name": name, "why": why(test) });
    let json = json!({
        "tests": report.tests,
        "findings": report.findings,
        "groups": report.groups,
        "lacking": report.new_tests.len(),
        "added": names.iter().zip(&report.new_tests).map(entry).collect::<Vec<_>>(),
        "written": matches!(ending, Ending::Added(_)),
        "script": advice,
        "time_limit_seconds": report.time_limit.map(|limit| limit.as_secs_f64()),
        "mutants": report.grade.as_ref().map(|(grade, _)| grade::counts(grade)),
        "notes": report.notes,
    });
    context.console.report(json, || {
        let mut text: String = report.findings.iter().map(describe_finding).collect();
        text.extend(report.groups.iter().map(describe_group));
        text += &describe_ending(loaded, report, ending);
        text + &advice.unwrap_or_default()
    })
}

/// The first sentence of the description of `test`.
fn why(test: &NewTest) -> &str {
    test.description.rsplit_once(". Added").map_or(&test.description, |(why, _)| why)
}

fn describe_finding(Finding { check, test, message, input }: &Finding) -> String {
    let place = test.as_ref().map_or(String::new(), |test| format!("{test}: "));
    let input = input.as_ref().map(|input| indented(&excerpt(input.trim_end(), MOST_LINES, LONGEST_LINE)));
    format!("{}: {place}{message}\n{}", check.words(), input.unwrap_or_default())
}

fn describe_group(GroupReport { name, tests, unconfirmed, never_reached, untouched }: &GroupReport) -> String {
    let mut text = format!("{name}: {}, ", count(*tests, "test"));
    text += &match unconfirmed {
        0 => "each with an answer that two accepted submissions give\n".to_owned(),
        some => format!("of which {some} have an answer that no second submission has confirmed\n"),
    };
    text.extend(never_reached.iter().map(|what| format!("  never reached: {what}\n")));
    text.extend(untouched.map(|why| format!("  not examined for what it lacks, as {why}\n")));
    text
}

fn describe_ending(loaded: &Loaded, report: &Report, ending: Ending) -> String {
    let (verb, names) = match ending {
        Ending::Audited => return describe_grade(loaded, report),
        Ending::WouldAdd(names) => ("would add", names),
        Ending::Added(names) => ("added", names),
    };
    let mut text = format!("{verb} {}\n", count(names.len(), "test"));
    text.extend(names.iter().zip(&report.new_tests).map(|(name, test)| format!("  {name}: {}\n", why(test))));
    text
}

fn describe_grade(loaded: &Loaded, report: &Report) -> String {
    let mut text = String::new();
    let is_any_confirmed = report.groups.iter().any(|group| group.unconfirmed < group.tests);
    if let Some((grade, tried)) = &report.grade {
        let source = loaded.package.show(std::path::Path::new(&grade.source));
        let by = if *tried < report.tests { format!(", by {tried} of the smaller tests") } else { String::new() };
        let doubt =
            if is_any_confirmed { "" } else { "; as no answer is confirmed, this does not show that any is right" };
        text += &format!("mutants of {source} killed{by}: {}{doubt}\n", grade.all());
    }
    text += &format!("{}, {}", count(report.tests, "test"), count(report.findings.len(), "fault"));
    if !report.new_tests.is_empty() {
        let more = count(report.new_tests.len(), "test");
        text += &format!("; `gridsmith harden {}` would add about {more}", shell_word(&loaded.package.path));
    }
    text + "\n"
}
