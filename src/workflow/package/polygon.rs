//! The format of Polygon: `problem.xml`, which lists the tests and the programs.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use askama::filters::{Html, escape};
use roxmltree::{Document, Node};

use super::contents::{Body, Contents, Expectation, Format, Group, JuryTest, NewFile, NewTest, Submission, TimeLimit};
use crate::core::base::text::regex;
use crate::core::base::text::units::MB;
use crate::core::model::problem::Comparison;
use crate::host::store;

pub const METADATA: &str = "problem.xml";

/// The name of the only set of tests that is judged.
const TESTSET: &str = "tests";

const DEFAULT_MEMORY: u64 = 256 * MB;

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn all<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |inner| inner.has_tag_name(name))
}

fn text_of<'a>(node: Node<'a, 'a>, name: &str) -> Result<&'a str> {
    let text = child(node, name).and_then(|child| child.text());
    text.map(str::trim).with_context(|| format!("{METADATA} has no <{name}>; take the package from Polygon again"))
}

fn parse(text: &str) -> Result<Document<'_>> {
    Document::parse(text).map_err(|error| anyhow!("{METADATA}: {error}; correct it"))
}

fn testset<'a>(document: &'a Document) -> Result<Node<'a, 'a>> {
    let mut testsets = all(document.root(), "testset");
    let judged = testsets.find(|testset| testset.attribute("name") == Some(TESTSET));
    judged.with_context(|| format!("{METADATA} has no testset called `{TESTSET}`; take the package from Polygon again"))
}

/// `path`, which the package names, if it stays within the package.
fn inner(path: &str) -> Result<&str> {
    let is_inner = Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    ensure!(is_inner, "{METADATA} names {path}, which is outside the package; correct it");
    Ok(path)
}

/// The path of the input or the answer of the test of this `number`, by the pattern in the element `name`.
fn numbered(testset: Node, name: &str, number: usize) -> Result<String> {
    let padded = |found: &regex_lite::Captures| format!("{number:0width$}", width = found[1].parse().unwrap_or(0));
    Ok(regex(r"%0?(\d?)d").replace(inner(text_of(testset, name)?)?, padded).into_owned())
}

fn expectation(tag: &str) -> Option<Expectation> {
    match tag {
        "main" | "accepted" => Some(Expectation::Accepted),
        "time-limit-exceeded" => Some(Expectation::TooSlow),
        "wrong-answer" | "presentation-error" | "memory-limit-exceeded" | "rejected" => Some(Expectation::Wrong),
        _ => None,
    }
}

pub fn read(root: &Path) -> Result<Contents> {
    let text = store::read_text(&root.join(METADATA), store::MAX_DOCUMENT)?;
    let document = parse(&text)?;
    let top = document.root();
    ensure!(
        all(top, "interactor").next().is_none(),
        "this problem is interactive, and gridsmith takes only those whose solutions read one input and print one output"
    );
    let testset = testset(&document)?;
    let source = |node: Node| -> Result<Option<PathBuf>> {
        let path = child(node, "source").and_then(|source| source.attribute("path"));
        path.map(|path| Ok(root.join(inner(path)?))).transpose()
    };
    let sources = |name| all(top, name).filter_map(|node| source(node).transpose()).collect::<Result<Vec<_>>>();
    let mut submissions = Vec::new();
    for solution in all(top, "solution") {
        if let Some((path, expectation)) = source(solution)?.zip(solution.attribute("tag").and_then(expectation)) {
            submissions.push(Submission { name: store::with_slashes(path.strip_prefix(root)?), path, expectation });
        }
    }
    let milliseconds: u32 = text_of(testset, "time-limit")?.parse().context("the time limit is not a number")?;
    let mut contents = Contents {
        format: Format::Polygon,
        time_limit: TimeLimit::Stated(Duration::from_millis(milliseconds.max(1).into())),
        memory_limit: text_of(testset, "memory-limit")?.parse().unwrap_or(DEFAULT_MEMORY),
        tests: Vec::new(),
        groups: all(testset, "group").map(|node| group(node.attribute("name"), Some(node))).collect(),
        validators: sources("validator")?,
        checker: sources("checker")?.into_iter().next(),
        checker_arguments: Vec::new(),
        comparison: Comparison::Tokens,
        submissions,
        script: None,
        statements: Vec::new(),
        missing: Vec::new(),
    };
    read_tests(root, testset, &mut contents)?;
    Ok(contents)
}

/// The group of this `name`, or that of all the tests that have none. Its `node` may name the groups that it needs.
fn group(name: Option<&str>, node: Option<Node>) -> Group {
    let mut arguments = vec!["--testset", TESTSET];
    arguments.extend(name.into_iter().flat_map(|name| ["--group", name]));
    let needed =
        node.into_iter().flat_map(|node| all(node, "dependency")).filter_map(|needed| needed.attribute("group"));
    Group {
        name: name.unwrap_or(TESTSET).to_owned(),
        arguments: arguments.into_iter().map(str::to_owned).collect(),
        required: needed.map(str::to_owned).collect(),
        ..Group::default()
    }
}

fn read_tests(root: &Path, testset: Node, contents: &mut Contents) -> Result<()> {
    for (number, test) in (1..).zip(all(testset, "test")) {
        let name = numbered(testset, "input-path-pattern", number)?;
        let Ok(file) = root.join(&name).metadata() else {
            contents.missing.push(name);
            continue;
        };
        let own = group(test.attribute("group"), None);
        let index = contents.groups.iter().position(|known| known.name == own.name).unwrap_or(contents.groups.len());
        if index == contents.groups.len() {
            contents.groups.push(own);
        }
        contents.groups[index].own.push(contents.tests.len());
        contents.tests.push(JuryTest {
            input: root.join(&name),
            answer: Some(root.join(numbered(testset, "answer-path-pattern", number)?)).filter(|path| path.is_file()),
            bytes: file.len(),
            is_sample: test.attribute("sample") == Some("true"),
            description: test.attribute("description").unwrap_or_default().to_owned(),
            name,
        });
    }
    for group in &mut contents.groups {
        group.is_sample = !group.own.is_empty() && group.own.iter().all(|&test| contents.tests[test].is_sample);
    }
    if contents.groups.iter().all(|group| group.is_sample) {
        contents.groups.pop();
        contents.groups.push(Group { own: (0..contents.tests.len()).collect(), ..group(None, None) });
    }
    Ok(())
}

/// For each of `tests`, its name and its files. The last also has the list of tests, with a line more for each.
pub fn new_files(root: &Path, contents: &Contents, tests: &[NewTest]) -> Result<Vec<(String, Vec<NewFile>)>> {
    let mut text = String::from_utf8(store::read(&root.join(METADATA), store::MAX_DOCUMENT)?)
        .map_err(|_| anyhow!("{METADATA} is not in UTF-8, so no test can be added to it; save it in that"))?;
    let document = parse(&text)?;
    let testset = testset(&document)?;
    let last = all(testset, "test").last().with_context(|| format!("{METADATA} lists no test; add the samples"))?;
    let count = all(testset, "test").count();
    let indent = last.prev_sibling().and_then(|blank| blank.text()).unwrap_or("\n");
    let indent = if text.contains("\r\n") { indent.replace('\n', "\r\n") } else { indent.to_owned() };

    let mut named = Vec::new();
    let mut lines = String::new();
    for (number, test) in (count + 1..).zip(tests) {
        let input = numbered(testset, "input-path-pattern", number)?;
        let answer = numbered(testset, "answer-path-pattern", number)?;
        let files = [(answer, &test.answer), (input.clone(), &test.input)];
        named.push((input, Vec::from(files.map(|(path, text)| NewFile { path, body: Body::Text(text.clone()) }))));
        lines += &format!("{indent}<test description=\"{}\"", escape(&test.description, Html)?);
        if last.has_attribute("group") {
            lines += &format!(" group=\"{}\"", escape(&contents.groups[test.group].name, Html)?);
        }
        lines +=
            if last.has_attribute("points") { " method=\"manual\" points=\"0\"/>" } else { " method=\"manual\"/>" };
    }

    let counter = child(testset, "test-count").and_then(|node| node.first_child());
    let mut edits: Vec<(Range<usize>, String)> = vec![(last.range().end..last.range().end, lines)];
    edits.extend(counter.map(|node| (node.range(), (count + tests.len()).to_string())));
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    for (range, new) in edits {
        text.replace_range(range, &new);
    }
    if let Some((_, files)) = named.last_mut() {
        files.push(NewFile { path: METADATA.to_owned(), body: Body::Replacement(text) });
    }
    Ok(named)
}
