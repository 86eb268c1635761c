//! Hydro's test data: `config.yaml` beside numbered tests. See `subtask.ts` and `checkers.ts` in its source.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;

use super::checker::{Checker, Convention};
use super::contents::Batch;
use super::cpp::{self, Harness};
use super::programs::Tongue;
use super::{Contents, Package, quoted};
use crate::problem::CheckerStyle;
use crate::text::units::{MB, show_duration, show_memory};

/// What a judge takes unless it is told otherwise.
const MOST_TESTS: usize = 100;
const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_MEMORY: u64 = 512 * MB;

/// What a user without system rights may upload.
const MOST_FILES: usize = 99;
const MOST_BYTES: u64 = 256 * MB;

/// Hydro uses the validator for hacks.
pub fn write(contents: &Contents, package: &mut Package) -> Result<()> {
    package.add("validator.cpp", cpp::input_validator(contents.problem, &contents.subtasks()?, Harness::Testlib));
    if contents.problem.programs.validator.is_some() {
        package.note("Hydro takes one validator, so hacks are held to the constraints and not to your own");
    }
    add_data(contents, "validator: validator.cpp\n", package)
}

/// Numbers run from 1 with no padding and no gap, as QingdaoU stops silently at one. It reads nothing else.
pub fn numbered(contents: &Contents, package: &mut Package) -> Result<()> {
    if contents.checker.is_some() {
        package.note("QingdaoU gives a checker no answer, so this one will not work there");
    }
    add_data(contents, "", package)
}

fn add_data(contents: &Contents, settings: &str, package: &mut Package) -> Result<()> {
    let problem = contents.problem;
    let mut config =
        format!("time: {}ms\nmemory: {}m\n{settings}", problem.time_limit.as_millis(), problem.memory_limit / MB);
    if let Some(checker) = &contents.checker {
        config += &add_checker(contents, checker, package)?;
    }
    let mut numbers = HashMap::new();
    for (number, test) in (1..).zip(contents.batches().into_iter().flat_map(|batch| batch.tests)) {
        package.add_test(test, format!("{number}.in"), format!("{number}.out"));
        numbers.insert(&test.name, number);
    }
    config += "subtasks:\n";
    let (batches, mut cases) = (subtasks(contents, package), 0);
    for (id, batch) in (1..).zip(&batches) {
        // Under `min`, a subtask of 0 points would never be run.
        let kind = if batch.points == 0 { "sum" } else { "min" };
        writeln!(config, "  - id: {id}\n    score: {}\n    type: {kind}", batch.points)?;
        let is_included = |other: &Batch| {
            other.group != batch.group
                && batch.group.is_some_and(|group| contents.folder.counts_in(other.tests[0], group))
        };
        let included: Vec<(usize, &Batch)> = (1..).zip(&batches).filter(|(_, other)| is_included(other)).collect();
        if !included.is_empty() {
            writeln!(config, "    if: {:?}", Vec::from_iter(included.iter().map(|(id, _)| id)))?;
        }
        config += "    cases:\n";
        for test in &batch.counted {
            if included.iter().all(|(_, other)| other.group != contents.folder.group_of(test)) {
                writeln!(config, "      - {{input: {0}.in, output: {0}.out}}", numbers[&test.name])?;
                cases += 1;
            }
        }
    }
    package.add("config.yaml", config);
    note_caps(contents, cases, package);
    Ok(())
}

/// A score of 0 means "unset" to Hydro, which shares out what is left of 100 among such subtasks.
fn subtasks<'a>(contents: &'a Contents, package: &mut Package) -> Vec<Batch<'a>> {
    let mut batches = contents.batches();
    if !contents.has_groups() {
        let tests: Vec<_> = batches.into_iter().flat_map(|batch| batch.tests).collect();
        return vec![Batch { group: None, is_samples: false, points: 100, counted: tests.clone(), tests }];
    }
    // The samples go last, so that each group keeps its number.
    batches.sort_by_key(|batch| batch.is_samples);
    let total: u32 = batches.iter().map(|batch| batch.points).sum();
    if total == 0 {
        package.note("no group has points, so Hydro shares 100 among all tests");
    } else if total < 100 && batches.iter().any(|batch| batch.points == 0) {
        batches.retain(|batch| batch.points > 0);
        package.note(format!(
            "the points add up to {total}, and Hydro would give the rest of 100 to the samples and to groups of 0 points, \
             so it is not told to run those"
        ));
    }
    batches
}

/// Returns what `config.yaml` says of it. Its `testlib` goes by what a checker prints, and not by how it exits.
fn add_checker(contents: &Contents, checker: &Checker, package: &mut Package) -> Result<String> {
    let program = &checker.program;
    let (kind, text) = match checker.style {
        _ if checker.is_on_testlib() => ("testlib", Some(program.text())),
        CheckerStyle::Kattis => ("kattis", Some(program.text()).filter(|_| program.whole.modules.is_empty())),
        CheckerStyle::Testlib => ("hustoj", checker.adapted(Convention::Hustoj)),
    };
    // The end of a file's name chooses the language, where `cpp` is C++14.
    let ending = match program.tongue {
        Tongue::Cpp => match program.standard(&[14, 17, 20, 11], contents.options)? {
            14 => Some("cpp".to_owned()),
            year => Some(format!("cc.cc{year}o2")),
        },
        Tongue::Python => Some("py.py3".to_owned()),
        // C is built as plain C99, which lacks what an adapted checker needs.
        Tongue::C => Some("c".to_owned()).filter(|_| checker.style == CheckerStyle::Kattis),
        Tongue::Java | Tongue::Other => None,
    };
    let Some((text, ending)) = text.zip(ending) else {
        let file = contents.add_program(program, "", "checker", package);
        package.note(Checker::unused_note(&file));
        return Ok(String::new());
    };
    let file = format!("checker.{ending}");
    package.add(&file, text);
    // Hydro brings its own testlib only for a checker of that type.
    let has_header = !checker.is_on_testlib() && contents.add_testlib(program, "", package);
    let extra = if has_header { "judge_extra_files: [testlib.h]\n" } else { "" };
    Ok(format!("checker_type: {kind}\nchecker: {}\n{extra}", quoted(&file)))
}

fn note_caps(contents: &Contents, cases: usize, package: &mut Package) {
    let (problem, (files, bytes)) = (contents.problem, package.extent());
    let time = problem.time_limit * cases as u32;
    let caps = [
        (cases > MOST_TESTS, format!("{MOST_TESTS} tests (this has {cases})")),
        (
            time > MOST_TIME,
            format!("{} for all time limits together (this has {})", show_duration(MOST_TIME), show_duration(time)),
        ),
        (problem.memory_limit > MOST_MEMORY, format!("{} of memory", show_memory(MOST_MEMORY))),
        (files > MOST_FILES, format!("{MOST_FILES} files from a user without system rights (this has {files})")),
        (bytes > MOST_BYTES, format!("{} from such a user", show_memory(MOST_BYTES))),
    ];
    let passed: Vec<String> = caps.into_iter().filter(|(is_passed, _)| *is_passed).map(|(_, cap)| cap).collect();
    if !passed.is_empty() {
        package.note(format!(
            "by default Hydro takes at most {}; raise that on the site, or lower `max_tests`",
            passed.join(", and ")
        ));
    }
}
