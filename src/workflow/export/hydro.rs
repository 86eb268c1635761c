//! Hydro's test data: `config.yaml` beside numbered tests. See `subtask.ts` and `checkers.ts` in its source.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use askama::Template;

use super::checker::{Checker, Convention};
use super::contents::{Batch, Contents};
use super::cpp::{self, Harness};
use super::layout::Layout;
use super::package::Package;
use super::programs::Tongue;
use super::render::render;
use crate::core::base::text::units::{MB, show_duration, show_memory};
use crate::core::model::problem::CheckerStyle;

/// What a judge takes unless it is told otherwise.
const MOST_TESTS: usize = 100;
const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_MEMORY: u64 = 512 * MB;

/// What a user without system rights may upload.
const MOST_FILES: usize = 99;
const MOST_BYTES: u64 = 256 * MB;

/// Hydro reads a score of 0 as unset, and gives such a subtask what is left of 100. It scores a negative one as 0.
const NO_POINTS: i64 = -1;

pub const HYDRO: Layout = Layout {
    holds_validator: true,
    harness: Harness::Testlib,
    ..Layout::new("hydro", "config.yaml and the tests, with a validator to run yourself", write)
};

pub const NUMBERED: Layout = Layout {
    harness: Harness::Testlib,
    ..Layout::new("numbered", "1.in, 1.out and so on, for QingdaoU and Hydro", numbered)
};

#[derive(Template)]
#[template(
    ext = "yaml",
    config = "src/workflow/export/askama.toml",
    source = r#"
time: {{ milliseconds }}ms
memory: {{ megabytes }}m
{#- A contestant is otherwise shown what each secret test expects. #}
detail: false
{%- if let Some(checker) = checker %}
checker_type: {{ checker.kind }}
{%- if let Some(file) = checker.file %}
checker: "{{ file }}"
{%- endif %}
{%- if checker.brings_testlib %}
judge_extra_files: [testlib.h]
{%- endif %}
{%- endif %}
subtasks:
{%- for subtask in subtasks %}
  - id: {{ loop.index }}
    score: {{ subtask.score }}
    type: {{ subtask.kind }}
{%- if !subtask.required.is_empty() %}
    if: [{{ subtask.required|join(", ") }}]
{%- endif %}
    cases:
{%- for number in subtask.tests %}
      - {input: {{ number }}.in, output: {{ number }}.out}
{%- endfor %}
{%- endfor %}
"#
)]
struct Config {
    milliseconds: u128,
    megabytes: u64,
    checker: Option<CheckerSetting>,
    subtasks: Vec<Subtask>,
}

struct CheckerSetting {
    kind: &'static str,
    file: Option<String>,
    brings_testlib: bool,
}

struct Subtask {
    score: i64,
    kind: &'static str,
    /// The ids of the subtasks that a solution must pass first.
    required: Vec<usize>,
    /// The numbers of the tests that those do not cover.
    tests: Vec<usize>,
}

/// `config.yaml` does not name the validator. That would turn on hacks, whose checker gets an empty answer and so
/// fails right solutions.
fn write(contents: &Contents, package: &mut Package) -> Result<()> {
    package.add("validator.cpp", cpp::input_validator(contents.problem, &contents.subtasks()?, Harness::Testlib));
    add_data(contents, package)
}

/// Numbers run from 1 with no padding and no gap, as QingdaoU stops silently at one. It reads nothing else.
fn numbered(contents: &Contents, package: &mut Package) -> Result<()> {
    if contents.checker.is_some() {
        package.note("QingdaoU gives a checker no answer, so this one will not work there");
    }
    add_data(contents, package)
}

fn add_data(contents: &Contents, package: &mut Package) -> Result<()> {
    let problem = contents.problem;
    let checker = match &contents.checker {
        Some(checker) => Some(add_checker(contents, checker, package)?),
        None => None,
    };
    let subtasks = add_tests(contents, package);
    let tests = subtasks.iter().map(|subtask| subtask.tests.len()).sum();
    let config = Config {
        milliseconds: problem.time_limit.as_millis(),
        megabytes: problem.memory_limit / MB,
        checker,
        subtasks,
    };
    package.add("config.yaml", render(&config)?);
    note_caps(contents, tests, package);
    Ok(())
}

/// Adds each test under its number, and returns the subtasks that they make.
fn add_tests(contents: &Contents, package: &mut Package) -> Vec<Subtask> {
    let mut numbers = HashMap::new();
    for (number, test) in (1..).zip(contents.batches().into_iter().flat_map(|batch| batch.tests)) {
        package.add_test(test, format!("{number}.in"), format!("{number}.out"));
        numbers.insert(&test.name, number);
    }
    let batches = batches(contents);
    let total: u32 = batches.iter().map(|batch| batch.points).sum();
    if total == 0 {
        package.note("no group has points, so Hydro shares 100 among all tests");
    }
    let mut subtasks = Vec::new();
    for batch in &batches {
        // Under `min`, a subtask of 0 points would never be run.
        let kind = if batch.points == 0 { "sum" } else { "min" };
        let would_get_the_rest = batch.points == 0 && (1..100).contains(&total);
        let score = if would_get_the_rest { NO_POINTS } else { batch.points.into() };
        let is_included = |other: &Batch| other.group.is_some_and(|group| batch.included.contains(&group));
        let included: Vec<(usize, &Batch)> = (1..).zip(&batches).filter(|(_, other)| is_included(other)).collect();
        let mut tests = Vec::new();
        for test in &batch.counted {
            if included.iter().all(|(_, other)| other.group != contents.folder.group_of(test)) {
                tests.push(numbers[&test.name]);
            }
        }
        let required = included.iter().map(|&(id, _)| id).collect();
        subtasks.push(Subtask { score, kind, required, tests });
    }
    subtasks
}

/// A batch for each subtask. Without groups, the samples and the other tests make one.
fn batches<'a>(contents: &'a Contents) -> Vec<Batch<'a>> {
    let mut batches = contents.batches();
    if !contents.has_groups() {
        let tests: Vec<_> = batches.into_iter().flat_map(|batch| batch.tests).collect();
        return vec![Batch {
            group: None,
            is_samples: false,
            points: 100,
            included: Vec::new(),
            counted: tests.clone(),
            tests,
        }];
    }
    // The samples go last, so that each group keeps its number.
    batches.sort_by_key(|batch| batch.is_samples);
    batches
}

/// Hydro's type `testlib` goes by what a checker prints, and not by how it exits.
fn add_checker(contents: &Contents, checker: &Checker, package: &mut Package) -> Result<CheckerSetting> {
    let program = &checker.program;
    let (kind, text) = match checker.style {
        _ if program.original.is_none() => ("testlib", Some(program.text())),
        _ if checker.is_on_testlib() => ("testlib", checker.adapted(Convention::Testlib)),
        CheckerStyle::Kattis if program.whole.modules.is_empty() => ("kattis", Some(program.text())),
        CheckerStyle::Kattis => ("kattis", None),
        CheckerStyle::Testlib => ("hustoj", checker.adapted(Convention::Hustoj)),
    };
    // The end of a file's name chooses the language, where `cpp` is C++14.
    let ending = match program.tongue {
        Tongue::Cpp => match program.standard(&[14, 17, 20, 11], contents.options)? {
            14 => Some("cpp".to_owned()),
            year => Some(format!("cc.cc{year}o2")),
        },
        Tongue::Python => Some("py.py3".to_owned()),
        Tongue::C => Some("c".to_owned()),
        Tongue::Java | Tongue::Other => None,
    };
    let Some((text, ending)) = text.zip(ending) else {
        let file = contents.add_program(program, "", "checker", package);
        package.note(Checker::unusable_note(&file, "name a checker of its own kind in config.yaml"));
        // With a type and no file, Hydro stops and does not compare outputs in the checker's place.
        return Ok(CheckerSetting { kind, file: None, brings_testlib: false });
    };
    let file = format!("checker.{ending}");
    package.add(&file, text);
    // Hydro brings its own testlib only for a checker of that type.
    let brings_testlib = !checker.is_on_testlib() && contents.add_testlib(program, "", package);
    Ok(CheckerSetting { kind, file: Some(file), brings_testlib })
}

fn note_caps(contents: &Contents, tests: usize, package: &mut Package) {
    let problem = contents.problem;
    let (files, bytes) = package.extent();
    let time = problem.time_limit * tests as u32;
    let caps = [
        (tests > MOST_TESTS, format!("{MOST_TESTS} tests (this has {tests})")),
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
