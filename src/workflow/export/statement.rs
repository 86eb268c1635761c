//! A statement in TeX, made from the problem file, for the setter to finish.

use super::contents::{Contents, Statement};
use super::input_section::Writer;
use super::package::Package;
use super::tex::{code, escaped, itemize, listed};
use crate::core::model::grid::Kind;
use crate::core::model::input::{Cases, InputSpec, Standard};
use crate::core::model::problem::Problem;
use crate::workflow::suite::manifest::Group;

/// The setter's statement, or else a skeleton. One that has none of the `extensions` is left out, with a note.
pub fn given_or_skeleton(contents: &Contents, extensions: &[&str], package: &mut Package) -> Option<Statement> {
    let Some(given) = &contents.statement else {
        package.note("the statement is a skeleton; name your own in the plan or with --statement");
        return Some(Statement { extension: "tex".to_owned(), bytes: scored_skeleton(contents).into_bytes() });
    };
    if !extensions.contains(&&given.extension[..]) {
        package.note(format!("the statement is left out, as this package takes only {}", extensions.join(", ")));
        return None;
    }
    Some(given.clone())
}

/// The skeleton, with the groups' points.
pub fn scored_skeleton(contents: &Contents) -> String {
    skeleton(contents.problem) + &scoring(contents)
}

pub fn skeleton(problem: &Problem) -> String {
    let writer = Writer(&problem.spec);
    let input = [writer.cases(), writer.lines(), writer.points(), writer.constraints()].concat();
    format!(
        "\\problemname{{{}}}\n\n{}\n\n\\section*{{Input}}\n\n{input}\n\\section*{{Output}}\n\n{}\n",
        escaped(&problem.title),
        escaped(&problem.summary),
        output(problem)
    )
}

/// Each group's points, and the constraints that it adds.
fn scoring(contents: &Contents) -> String {
    let whole = &contents.problem.spec;
    let subtasks = contents.subtasks().unwrap_or_default();
    let describe = |(group, (_, spec)): (&Group, &(&str, InputSpec))| {
        let added = spec.rules(Standard::Legal).filter(|rule| whole.rules(Standard::Legal).all(|known| known != *rule));
        let added: Vec<String> = added.map(|rule| Writer(spec).rule(rule)).collect();
        let constraints = if added.is_empty() { "no further constraints".to_owned() } else { listed(&added, "and") };
        format!("{} points: {constraints}", group.points)
    };
    let mut items = Vec::new();
    for (index, group) in contents.folder.groups().iter().zip(&subtasks).enumerate() {
        if contents.folder.has_tests_in(index) {
            items.push(describe(group));
        }
    }
    if items.is_empty() {
        return String::new();
    }
    format!("\n\\section*{{Scoring}}\n\nA subtask gives its points if all its tests pass.\n{}", itemize(items))
}

fn output(problem: &Problem) -> String {
    let (terrain, goal) = (&problem.terrain, problem.goal());
    let (rules, unreachable) = (&terrain.guarantees, code(&goal.unreachable));
    let may_strand = terrain.has(Kind::Wall) && !rules.reachable && !rules.connected && !goal.ignore_unreachable;
    let what = if !goal.is_plain() {
        "the answer".to_owned()
    } else if goal.prints_map() {
        format!(
            "one line for each row, with a number for each cell: its distance, {} for a wall, or {unreachable} if it cannot be reached",
            code(&goal.wall)
        )
    } else if goal.has_starts() && may_strand {
        format!("the answer as one integer, or {unreachable} if there is none")
    } else {
        "the answer as one integer".to_owned()
    };
    format!("{} {what}.", if problem.spec.cases == Cases::One { "Print" } else { "For each case, print" })
}
