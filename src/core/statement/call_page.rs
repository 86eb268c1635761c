//! The page of a problem whose solution is a function: LeetCode's, Programmers', or the test cases that leetgo saves.

use serde_json::Value;

use super::html;
use crate::core::base::text::{NamedValue, leading_values, regex};

/// A longer line is no sentence of a page.
const LONGEST_SENTENCE: usize = 600;

/// The most sentences of each part that are read.
const MOST_SENTENCES: usize = 100;

const INPUT_LABEL: &str = r"(?m)^[ \t>]*[Ii]nput\b:?";
const OUTPUT_LABEL: &str = r"^[>\s]*[Oo]utput\b:?";
const TABLE_HEADING: &str = r"(?m)^[ \t#\[]*입출력 ?예시?[\]: \t]*$";
const CONSTRAINTS_HEADING: &str = r"(?m)^[ \t#\[]*(?:Constraints?|(?:제한|제약) ?(?:사항|조건))[\]: \t]*$";

/// The lines with which the list of constraints is over.
const AFTER_CONSTRAINTS: &str = r"(?m)^[ \t\[]*(?:#|입출력|정확성|효율성|제한 ?시간|Follow[- ]?[Uu]p|Note\b|Example\b|Seen this|Accepted\b|Topics\b|Hint\b|<!--|---)";

/// Each pattern of markup or of typography, and what it becomes.
const REWRITINGS: [(&str, &str); 12] = [
    (r"\r\n?", "\n"),
    (r"[\x{200b}\x{feff}]|```\w*|\*\*\B|\B\*\*", ""),
    (r"\x{a0}", " "),
    ("[“”]", "\""),
    ("[‘’]", "'"),
    (r"\\([\[\]*_])", "$1"),
    (r"`([^`0-9a-z\n])`", "'$1'"),
    ("`", ""),
    (r"_\{(\w*)\}", "$1"),
    (r"\^\{(\w*)\}", "^$1"),
    (r"\^\{([^}]*)\}", "^($1)"),
    (r"(?m)^[ \t|:]*--[- \t|:]*\|[- \t|:]*$", ""),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// It makes all its calls in one process.
    LeetCode,
    /// It starts a process for each call.
    Programmers,
}

pub struct CallPage {
    pub site: Site,
    pub examples: Vec<CallExample>,
    /// How many examples it has that are no JSON.
    pub unreadable: usize,
    /// The sentences before the examples and the constraints.
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    /// All its text, without markup.
    pub text: String,
}

pub struct CallExample {
    pub arguments: Vec<NamedValue>,
    pub result: Option<Value>,
}

impl CallExample {
    /// Its arguments, one on each line.
    pub fn input(&self) -> String {
        self.arguments.iter().map(|argument| format!("{}\n", argument.value)).collect()
    }

    /// Whether it lists the methods of a class to call, and then the arguments of each.
    pub fn is_of_operations(&self) -> bool {
        let [methods, arguments] = &self.arguments[..] else { return false };
        let (Value::Array(names), Value::Array(arguments), None) = (&methods.value, &arguments.value, &methods.name)
        else {
            return false;
        };
        let is_a_class = |name: &Value| name.as_str().is_some_and(|name| name.starts_with(char::is_uppercase));
        names.first().is_some_and(is_a_class) && names.len() == arguments.len() && arguments.iter().all(Value::is_array)
    }
}

impl CallPage {
    /// Nothing, if `text` has no example that is a call.
    pub fn read(text: &str) -> Option<Self> {
        let mut text = html::to_markdown(text);
        for (from, to) in REWRITINGS {
            text = regex(from).replace_all(&text, to).into_owned();
        }
        let (site, (examples, unreadable)) = match tabled_examples(&text) {
            Some(examples) => (Site::Programmers, examples),
            None => (Site::LeetCode, labelled_examples(&text)?),
        };
        let heading = regex(CONSTRAINTS_HEADING).find(&text).map(|found| found.range());
        let listed = heading.as_ref().map_or("", |heading| &text[heading.end..]);
        let listed = &listed[..regex(AFTER_CONSTRAINTS).find(listed).map_or(listed.len(), |found| found.start())];
        let first_example = [INPUT_LABEL, TABLE_HEADING].map(|label| Some(regex(label).find(&text)?.start()));
        let story_end = first_example.into_iter().flatten().chain(heading.map(|heading| heading.start)).min();
        let story = sentences(&text[..story_end.unwrap_or(0)]);
        Some(Self { site, examples, unreadable, story, constraints: sentences(listed), text })
    }
}

/// The sentences of `text`, without the marks of a list.
pub fn sentences(text: &str) -> Vec<String> {
    let unmarked = regex(r"(?m)^[ \t]*(?:(?:[-*•·]|\d+\.)[ \t]+)*").replace_all(text, "");
    let parted = regex(r"([a-z\])가-힣])\. +([A-Z가-힣])").replace_all(&unmarked, "$1\n$2");
    let lines = parted.lines().map(|line| line.trim().trim_end_matches('.')).filter(|line| !line.is_empty());
    lines.take(MOST_SENTENCES).map(|line| line.chars().take(LONGEST_SENTENCE).collect()).collect()
}

/// The examples that stand after `Input:` and `Output:`, and how many more cannot be read.
fn labelled_examples(text: &str) -> Option<(Vec<CallExample>, usize)> {
    let output_label = regex(OUTPUT_LABEL);
    let starts_an_array = regex(r"^\s*(?:[A-Za-z]\w* *=\s*)?\[");
    // An ordinary statement may have the same labels, and integers after them.
    let mut is_of_calls = text.trim_start().starts_with("input:");
    let mut examples = Vec::new();
    let mut unreadable = 0;
    for block in regex(INPUT_LABEL).split(text).skip(1) {
        // Some pages write strings as Python does.
        let block = if block.contains('"') { block.to_owned() } else { block.replace('\'', "\"") };
        let (arguments, rest) = leading_values(&block);
        match output_label.find(rest).filter(|_| !arguments.is_empty()) {
            Some(label) => {
                is_of_calls |= arguments.iter().any(|argument| argument.name.is_some() || argument.value.is_array());
                let result = leading_values(&rest[label.end()..]).0.into_iter().next().map(|result| result.value);
                examples.push(CallExample { arguments, result });
            }
            None => unreadable += usize::from(starts_an_array.is_match(&block)),
        }
    }
    (is_of_calls || (examples.is_empty() && unreadable > 0)).then_some((examples, unreadable))
}

/// The examples of a table that has a column for each argument and one for the result, and whether it is cut short.
fn tabled_examples(text: &str) -> Option<(Vec<CallExample>, usize)> {
    let header = regex(r"^[\s|]*(?:[A-Za-z_]\w*[\s|]+){2,}");
    let table = regex(TABLE_HEADING).split(text).skip(1).find(|table| header.is_match(table))?;
    let header = header.find(table)?.as_str();
    let names: Vec<&str> =
        header.split(|c: char| c.is_whitespace() || c == '|').filter(|name| !name.is_empty()).collect();
    let (mut values, rest) = leading_values(&table[header.len()..]);
    let is_cut_short = rest.starts_with(['[', '{', '"']) || !values.len().is_multiple_of(names.len());
    for (value, name) in values.iter_mut().zip(names.iter().cycle()) {
        value.name = Some((*name).to_owned());
    }
    let example = |row: &[NamedValue]| {
        let (result, arguments) = row.split_last()?;
        Some(CallExample { arguments: arguments.to_vec(), result: Some(result.value.clone()) })
    };
    Some((values.chunks_exact(names.len()).filter_map(example).collect(), usize::from(is_cut_short)))
}
