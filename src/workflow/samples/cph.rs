//! The `.prob` file of Competitive Programming Helper, an editor's extension, and the message of Competitive Companion
//! that it is made from. Both are JSON, with the tests in a list.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::limits;
use crate::core::base::text;
use crate::core::base::text::stored::check_json_structure;
use crate::core::infer::{Sample, Samples};
use crate::host::store::{self, has_extension};

/// That of CPH's file, and that of a saved message.
pub const EXTENSIONS: [&str; 2] = ["prob", "json"];

/// The hidden folder that CPH keeps its files in.
pub const FOLDER: &str = ".cph";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    name: Option<String>,
    /// The problem's address, or a path for a problem that was typed in.
    url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    #[serde(default)]
    interactive: bool,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    id: Option<u64>,
    input: String,
    output: Option<String>,
}

/// The name of the source that CPH's file of this `name` belongs to. That is `.SOURCE_HASH.prob`.
pub fn source_of(name: &str) -> String {
    let name = name.strip_prefix('.').unwrap_or(name);
    name.rsplit_once('_').map_or(name, |(source, _)| source).to_owned()
}

fn text_of(path: &Path) -> Result<String> {
    Ok(text::decode(&store::read(path, store::MAX_DOCUMENT)?).into_owned())
}

/// What we use of `text`, which is that of the file `name`.
fn parse(text: &str, name: &str) -> Result<File> {
    check_json_structure(text).map_err(|mistake| mistake.in_file(name))?;
    serde_json::from_str(text)
        .with_context(|| format!("{name} is not a CPH file or a message of Competitive Companion"))
}

pub fn read(path: &Path, samples: &mut Samples) -> Result<()> {
    read_text(&text_of(path)?, &path.display().to_string(), samples)
}

pub fn read_text(text: &str, name: &str, samples: &mut Samples) -> Result<()> {
    let file = parse(text, name)?;
    ensure!(!file.interactive, "{name} is of an interactive problem, and such a one cannot be tested");
    let whole = |limit: Option<f64>| limit.map(|limit| limit as u64).filter(|&limit| limit > 0);
    samples.title = file.name;
    samples.address = file.url.filter(|url| url.contains("://"));
    samples.time_limit = whole(file.time_limit).map(Duration::from_millis);
    samples.megabytes = whole(file.memory_limit);
    for (number, test) in (1..).zip(&file.tests) {
        limits::add(samples, Sample::new(format!("{name} (test {number})"), &test.input, test.output.as_deref()))?;
    }
    Ok(())
}

/// Adds a test, unless it is there already. Every other key stays as it is.
pub fn add(path: &Path, input: &str, output: &str) -> Result<()> {
    let text = text_of(path)?;
    let file = parse(&text, &path.display().to_string())?;
    if file.tests.iter().any(|test| test.input == input && test.output.as_deref() == Some(output)) {
        return Ok(());
    }
    let taken: HashSet<u64> = file.tests.iter().filter_map(|test| test.id).collect();
    let id = (file.tests.len() as u64..).find(|id| !taken.contains(id));
    let mut whole: Value = serde_json::from_str(&text)?;
    if let Some(tests) = whole.get_mut("tests").and_then(Value::as_array_mut) {
        // A message has no numbers for its tests.
        let test = json!({ "id": id, "input": input, "output": output });
        tests.push(if has_extension(path, &EXTENSIONS[..1]) {
            test
        } else {
            json!({ "input": input, "output": output })
        });
    }
    store::write(path, whole.to_string())
}
