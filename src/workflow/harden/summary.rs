//! What is unconfirmed in one group of a package, and what its tests never reach.

use serde::Serialize;

use super::data::Seen;
use super::large::Reachable;
use super::subtasks::Subtask;
use crate::core::model::input::Standard;
use crate::core::model::problem::Problem;
use crate::core::seeds;
use crate::core::stretch::Extreme;
use crate::search::crossing::Coverage;
use crate::workflow::audit::{Check, Finding, one_answer};
use crate::workflow::package::Loaded;

#[derive(Serialize)]
pub struct GroupReport {
    pub name: String,
    pub tests: usize,
    /// How many of their answers no second accepted submission has given.
    pub unconfirmed: usize,
    pub never_reached: Vec<String>,
    /// Why it was not examined for what it lacks, if it was not.
    pub untouched: Option<&'static str>,
}

/// What the groups could have, as far as the search came.
#[derive(Default)]
pub struct Lacks {
    /// The rejected submissions that pass the data, by their indices.
    pub survivors: Vec<usize>,
    pub widest: Option<Reachable>,
    pub subtasks: Vec<(usize, Subtask)>,
}

/// The summary of the group at this index, and its findings. Each of its `tests` says whether its answer is confirmed.
///
/// The widest group stands for the whole problem, so what any of `all` the package's tests reaches counts for it.
pub fn of_group(
    loaded: &Loaded,
    group: usize,
    tests: &[(&Seen, bool)],
    all: &[Seen],
    lacks: &Lacks,
) -> (GroupReport, Vec<Finding>) {
    let contents = &loaded.package.contents;
    let name = contents.groups[group].name.clone();
    let mut seen: Vec<&Seen> = tests.iter().map(|&(seen, _)| seen).collect();
    let mut findings = Vec::from_iter(one_answer(&name, seen.iter().map(|seen| &seen.answer[..])));

    let mut bounds = Vec::new();
    let mut textures = Vec::new();
    let mut untouched = None;
    let subtask = lacks.subtasks.iter().find(|(index, _)| *index == group);
    match (&lacks.widest, subtask) {
        (Some(reachable), _) if group == contents.widest_group() => {
            seen.extend(all);
            (bounds, textures) = unreached_in_widest(reachable, &seen);
            bounds.extend(unreached_parameters(&loaded.problem, &seen));
        }
        (_, Some((_, Subtask::Hardened(extremes)))) => {
            let coverage = coverage(extremes, &seen);
            let missed = (0..extremes.len()).filter(|&index| !coverage.has_size(index));
            bounds.extend(missed.map(|index| extremes[index].describe()));
        }
        (_, Some((_, Subtask::Untouched(why)))) => untouched = Some(*why),
        _ => untouched = Some("there was no search, or no time left for it"),
    }
    if !bounds.is_empty() {
        findings
            .push(Finding::of_suite(Check::BoundNotReached, format!("no test in {name} has {}", bounds.join(", or "))));
    }
    let unconfirmed = tests.iter().filter(|(_, is_confirmed)| !is_confirmed).count();
    (
        GroupReport { name, tests: tests.len(), unconfirmed, never_reached: [bounds, textures].concat(), untouched },
        findings,
    )
}

fn coverage(extremes: &[Extreme], seen: &[&Seen]) -> Coverage {
    let mut coverage = Coverage::default();
    for (case, texture) in seen.iter().flat_map(|seen| &seen.outline) {
        coverage.add(extremes, case, *texture);
    }
    coverage
}

/// The extremes that no test has, and for each of the others the textures that it never has.
fn unreached_in_widest(reachable: &Reachable, seen: &[&Seen]) -> (Vec<String>, Vec<String>) {
    let coverage = coverage(&reachable.extremes, seen);
    let mut sizes = Vec::new();
    let mut textures = Vec::new();
    for (index, extreme) in reachable.extremes.iter().enumerate() {
        let possible = reachable.pairs.iter().filter(|(corner, ..)| *corner == index);
        let mut missed: Vec<&str> =
            possible.filter(|(_, texture, _)| !coverage.has(index, *texture)).map(|(.., words)| &words[..]).collect();
        missed.dedup();
        match coverage.has_size(index) {
            false if missed.is_empty() => {
                textures.push(format!("{}, of which no legal input was found", extreme.describe()))
            }
            false => sizes.push(extreme.describe()),
            true if missed.is_empty() => {}
            true => textures.push(format!("{} with {}", extreme.describe(), missed.join(", "))),
        }
    }
    (sizes, textures)
}

/// Each end of a plain integer's range that no test has.
fn unreached_parameters(problem: &Problem, seen: &[&Seen]) -> Vec<String> {
    let spec = &problem.spec;
    let Ok(domains) = spec.domains(Standard::Legal) else { return Vec::new() };
    let mut missed = Vec::new();
    for var in seeds::parameters(spec) {
        let range = domains.get(var);
        let values: Vec<i128> =
            seen.iter().flat_map(|seen| &seen.outline).map(|(case, _)| case.get(var, 0).into()).collect();
        let ends = [range.low, range.high].into_iter().filter(|end| !values.contains(end));
        missed.extend(ends.map(|end| format!("{} = {end}", spec.name(var))));
    }
    missed.dedup();
    missed
}
