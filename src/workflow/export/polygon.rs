//! The package that Polygon gives out and other judges import: `problem.xml`, with programs on testlib.
//!
//! Polygon itself takes no package, so this one also holds the bare inputs for its upload form.

use std::collections::HashSet;

use anyhow::Result;
use askama::Template;
use serde_json::json;

use super::contents::{Batch, Contents};
use super::cpp::{self, Harness, SAMPLE_GROUPS};
use super::layout::Layout;
use super::package::Package;
use super::programs::{COMMON_STANDARDS, Shipped, Tongue};
use super::render::render;
use super::statement;
use super::submissions::Submission;
use crate::core::base::text::units::MB;
use crate::core::base::text::{self, plain_stem, sha256};
use crate::core::model::problem::{Comparison, Problem};
use crate::host::run::{TESTLIB, Verdict};
use crate::workflow::suite::manifest::USUAL_STANDARD;

const UPLOAD: &str = "inputs.zip";

pub const POLYGON: Layout = Layout {
    holds_solutions: true,
    holds_validator: true,
    harness: Harness::Testlib,
    ..Layout::new(
        "polygon",
        "The problem.xml package that other judges import, with the inputs for Polygon's own upload",
        write,
    )
};

#[derive(Template)]
#[template(path = "polygon.xml", config = "src/workflow/export/askama.toml")]
struct ProblemXml<'a> {
    problem: &'a Problem,
    statements: Vec<TypedFile>,
    tests: Vec<TestElement<'a>>,
    has_groups: bool,
    groups: Vec<GroupElement<'a>>,
    has_testlib: bool,
    compares_tokens: bool,
    checker: TypedFile,
    validators: Vec<TypedFile>,
    /// Each with its tag.
    solutions: Vec<(&'static str, TypedFile)>,
}

/// A file of the package, with Polygon's word for its language or format.
struct TypedFile {
    path: String,
    kind: String,
}

struct TestElement<'a> {
    name: &'a str,
    is_sample: bool,
    group: &'a str,
    /// The last test of a group carries all its points.
    points: u32,
}

struct GroupElement<'a> {
    name: &'a str,
    points: u32,
    included: Vec<&'a str>,
}

fn write(contents: &Contents, package: &mut Package) -> Result<()> {
    let problem = contents.problem;
    let batches = contents.batches();
    let statements = add_statements(contents, package)?;
    let tests = add_tests(contents, &batches, package);
    match &contents.testlib {
        Some(text) => package.add(format!("files/{TESTLIB}"), text.clone()),
        None => {
            package.note(format!("the package has no {TESTLIB}, which rbx needs to build its checker; pass --testlib"))
        }
    }
    let xml = ProblemXml {
        problem,
        statements,
        tests,
        has_groups: contents.has_groups(),
        groups: groups(contents, &batches),
        has_testlib: contents.testlib.is_some(),
        compares_tokens: contents.checker.is_none() && problem.comparison != Comparison::Lines,
        checker: add_checker(contents, package)?,
        validators: add_validators(contents, package)?,
        solutions: add_solutions(contents, package),
    };
    package.add("problem.xml", render(&xml)?);
    add_upload(contents, &batches, package)
}

/// There is always one in TeX, as VNOJ takes neither a statement nor a name without it.
fn add_statements(contents: &Contents, package: &mut Package) -> Result<Vec<TypedFile>> {
    let mut statements = Vec::new();
    let mut add = |path: &str, kind: &str, bytes: Vec<u8>, package: &mut Package| {
        package.add(path, bytes);
        statements.push(TypedFile { path: path.to_owned(), kind: kind.to_owned() });
    };
    let tex = match statement::given_or_skeleton(contents, &["tex", "pdf", "html"], package) {
        Some(given) if given.extension == "tex" => given.bytes,
        other => {
            if let Some(given) = other {
                // Polygon's own place for it, and the only one where CMS looks.
                let path = format!("statements/.{0}/english/problem.{0}", given.extension);
                let kind = if given.extension == "pdf" { "application/pdf" } else { "text/html" };
                add(&path, kind, given.bytes, package);
            }
            package.note("VNOJ reads only a statement in TeX, so it gets a skeleton");
            statement::scored_skeleton(contents).into_bytes()
        }
    };
    package.add("statements/english/problem-properties.json", properties(contents, &text::decode(&tex))?);
    add("statements/english/problem.tex", "application/x-tex", tex, package);
    Ok(statements)
}

/// A TeX statement in its parts, which is how importers read it.
fn properties(contents: &Contents, tex: &str) -> Result<String> {
    let body = tex.lines().filter(|line| !line.starts_with("\\problemname")).collect::<Vec<_>>().join("\n");
    let (legend, rest) = body.split_once("\\section*{Input}").unwrap_or((&body, ""));
    let (input, output) = rest.split_once("\\section*{Output}").unwrap_or((rest, ""));
    let (output, scoring) =
        output.split_once("\\section*{Scoring}").map_or((output, None), |(a, b)| (a, Some(b.trim())));
    let mut samples = Vec::new();
    for test in contents.folder.tests.iter().filter(|test| test.sample) {
        samples.push(json!({ "input": text::decode(&test.read_input()?), "output": test.read_output()? }));
    }
    text::stored::to_json(&json!({
        "name": contents.problem.title, "language": "english",
        "legend": legend.trim(), "input": input.trim(), "output": output.trim(),
        "interaction": null, "scoring": scoring, "notes": "", "tutorial": "", "sampleTests": samples,
    }))
}

/// The name of the batch's group. Once there are groups, the samples need one too.
fn group_name<'a>(contents: &'a Contents, batch: &Batch) -> &'a str {
    let groups = contents.folder.groups();
    let is_free = |name: &&str| groups.iter().all(|group| group.name != *name);
    batch.group.map_or_else(|| SAMPLE_GROUPS.into_iter().find(is_free).unwrap_or_default(), |index| &groups[index].name)
}

fn included_names<'a>(contents: &'a Contents, batch: &Batch) -> Vec<&'a str> {
    batch.included.iter().map(|&index| contents.folder.groups()[index].name.as_str()).collect()
}

fn add_tests<'a>(contents: &'a Contents, batches: &[Batch<'a>], package: &mut Package) -> Vec<TestElement<'a>> {
    let mut elements = Vec::new();
    for batch in batches {
        for (place, test) in (1..).zip(&batch.tests) {
            let number = elements.len() + 1;
            package.add_test(test, format!("tests/{number:02}"), format!("tests/{number:02}.a"));
            elements.push(TestElement {
                name: &test.name,
                is_sample: batch.is_samples,
                group: group_name(contents, batch),
                points: if place == batch.tests.len() { batch.points } else { 0 },
            });
        }
    }
    elements
}

fn groups<'a>(contents: &'a Contents, batches: &[Batch]) -> Vec<GroupElement<'a>> {
    let element = |batch: &Batch| GroupElement {
        name: group_name(contents, batch),
        points: batch.points,
        included: included_names(contents, batch),
    };
    let mut groups: Vec<_> = batches.iter().map(element).collect();
    // VNOJ makes batches in this order, and there one of 0 points that fails ends the judging.
    groups.sort_by_key(|group| group.points == 0);
    groups
}

/// The source of `program`, which lies at `path` and is C++ of that `standard` if it is C++.
fn source(program: &Shipped, path: String, standard: u8) -> TypedFile {
    let kind = match (&program.extension[..], standard) {
        // `cpp.g++17` has only 32 bits.
        ("cpp", 17) => "cpp.msys2-mingw64-9-g++17".to_owned(),
        ("cpp", 20) => "cpp.gcc13-64-winlibs-g++20".to_owned(),
        ("cpp", 23) => "cpp.gcc14-64-msys2-g++23".to_owned(),
        ("cpp", year) => format!("cpp.g++{year}"),
        ("c", _) => "c.gcc".to_owned(),
        ("java", _) => "java21".to_owned(),
        ("py", _) => "python.3".to_owned(),
        ("kt", _) => "kotlin".to_owned(),
        ("rs", _) => "rust".to_owned(),
        (other, _) => other.to_owned(),
    };
    TypedFile { path, kind }
}

/// Adds a program on testlib under `files/`.
fn add_file(contents: &Contents, program: &Shipped, stem: &str, package: &mut Package) -> Result<TypedFile> {
    let path = format!("files/{}", program.add("files/", stem, package));
    Ok(source(program, path, program.standard(&COMMON_STANDARDS, contents.options)?))
}

fn add_checker(contents: &Contents, package: &mut Package) -> Result<TypedFile> {
    if let Some(checker) = &contents.checker {
        checker.require_testlib("a judge that imports this package", contents.folder, contents.options)?;
        return add_file(contents, &checker.program, "check", package);
    }
    let comparer = Shipped::written("check.cpp", cpp::comparer(contents.problem.comparison, Harness::Testlib));
    add_file(contents, &comparer, "check", package)
}

fn add_validators(contents: &Contents, package: &mut Package) -> Result<Vec<TypedFile>> {
    let text = cpp::input_validator(contents.problem, &contents.subtasks()?, Harness::Testlib);
    let mut sources = vec![add_file(contents, &Shipped::written("validator.cpp", text), "validator", package)?];
    match &contents.validator {
        Some(own) if own.whole.includes_testlib() => sources.push(add_file(contents, own, "own-validator", package)?),
        Some(own) => package.note(format!("{} is left out, as it is not built on {TESTLIB}", own.name())),
        None => {}
    }
    Ok(sources)
}

fn tag(submission: &Submission) -> Option<&'static str> {
    match (submission.expected.is_rejection(), &submission.failures()[..]) {
        (false, []) => Some("accepted"),
        (false, [Verdict::Tle]) => Some("time-limit-exceeded-or-accepted"),
        (false, _) => None,
        (true, [Verdict::Wa]) => Some("wrong-answer"),
        (true, [Verdict::Tle]) => Some("time-limit-exceeded"),
        (true, [Verdict::Mle]) => Some("memory-limit-exceeded"),
        (true, _) => Some("rejected"),
    }
}

fn add_solutions(contents: &Contents, package: &mut Package) -> Vec<(&'static str, TypedFile)> {
    let mut solutions = Vec::new();
    let mut stems = HashSet::new();
    let main = contents.submissions.iter().position(Submission::is_accepted);
    for (index, submission) in contents.submissions.iter().enumerate() {
        let tag = if main == Some(index) { Some("main") } else { tag(submission) };
        let Some(tag) = tag else {
            package.note(submission.left_out_note());
            continue;
        };
        let program = &submission.program;
        let stem = text::free_name(&plain_stem(&program.whole.source.path), |name| stems.insert(name.to_lowercase()));
        let folder =
            if program.tongue == Tongue::Java { format!("solutions/{stem}/") } else { "solutions/".to_owned() };
        let path = format!("{folder}{}", program.file(&stem));
        package.add(&path, program.text());
        package.notes.extend(program.modules_note());
        solutions.push((tag, source(program, path, submission.standard.unwrap_or(USUAL_STANDARD))));
    }
    solutions
}

fn add_upload(contents: &Contents, batches: &[Batch], package: &mut Package) -> Result<()> {
    let tests: Vec<_> = batches.iter().flat_map(|batch| batch.tests.iter().copied()).collect();
    let width = tests.len().to_string().len().max(2);
    package.add_zip_of_inputs(UPLOAD, (1..).zip(&tests).map(|(number, &test)| (format!("{number:0width$}"), test)));
    let mut groups = String::new();
    if contents.has_groups() {
        groups = format!("; the groups are {}", describe_groups(contents, batches));
    }
    package.note(format!("Polygon itself takes no package: upload {UPLOAD}, files/ and solutions/ there{groups}"));
    let hashes: HashSet<String> = tests.iter().map(|test| test.read_input().map(sha256)).collect::<Result<_>>()?;
    if hashes.len() < tests.len() {
        package.note("some input stands in two groups, so switch off Polygon's check for duplicate tests");
    }
    let time = contents.problem.time_limit.as_millis();
    let memory = contents.problem.memory_limit / MB;
    if !(250..=15_000).contains(&time) || !time.is_multiple_of(50) || !(4..=1024).contains(&memory) {
        package.note(
            "Polygon takes limits of 250 ms to 15 s in steps of 50 ms, and of 4 to 1024 MB; choose such ones there",
        );
    }
    Ok(())
}

/// Each group with the numbers of its tests, its points and the groups that it includes, to enter on Polygon's site.
fn describe_groups(contents: &Contents, batches: &[Batch]) -> String {
    let mut descriptions = Vec::new();
    let mut last = 0;
    for batch in batches {
        let first = last + 1;
        last += batch.tests.len();
        let numbers = if first < last { format!("tests {first}-{last}") } else { format!("test {last}") };
        let included = included_names(contents, batch);
        let needs = if included.is_empty() { String::new() } else { format!(", after {}", included.join(" and ")) };
        descriptions.push(format!("{} ({numbers}, {} points{needs})", group_name(contents, batch), batch.points));
    }
    descriptions.join(", ")
}
