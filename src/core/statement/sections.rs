//! The parts of a statement, as its headings show them.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::markdown::Block;
use crate::core::base::text::regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// All that comes before the other parts, and any notes.
    Story,
    Constraints,
    Input,
    Output,
}

/// A sentence, an item of a list, or a line of the block that shows the input.
#[derive(Clone)]
pub struct Sentence {
    /// With no markup, but for backticks round what is quoted from an input.
    pub text: String,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub input: String,
    pub output: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Of(Part),
    /// Above several examples, each of which is then headed only "Input" and "Output".
    Examples,
    ExampleInput,
    ExampleOutput,
    /// Of something that says nothing of all inputs, such as the subtasks or the credits.
    Other,
}

const TITLES: [(Heading, &str); 8] = [
    (Heading::Of(Part::Story), "problem(?: statement| description)?|description|statement|문제(?: 설명)?|問題文?"),
    (Heading::Of(Part::Constraints), "constraints?|limits|제한(?: ?사항| 조건)?|제약 ?(?:조건|사항)|制約"),
    (Heading::Of(Part::Input), r"input(?: format| specification)?|\\InputFile|입력(?: 형식)?|入力(?:形式)?"),
    (Heading::Of(Part::Output), r"output(?: format| specification)?|\\OutputFile|출력(?: 형식)?|出力(?:形式)?"),
    (Heading::ExampleInput, "(?:sample|example) input|input example|예제 입력|입력 예시?|入力例"),
    (Heading::ExampleOutput, "(?:sample|example) output|output example|예제 출력|출력 예시?|出力例"),
    (Heading::Examples, "examples?|samples?|예제|入出力例"),
    (
        Heading::Other,
        "notes?|hints?|explanation|scoring|subtasks?|source|힌트|노트|출처|서브태스크|분류|알고리즘 분류|성능 요약|제출 일자|小課題|部分点",
    ),
];

/// No heading has more bytes.
const LONGEST_HEADING: usize = 40;

fn heading(text: &str) -> Option<Heading> {
    static HEADINGS: LazyLock<Vec<(Heading, Regex)>> = LazyLock::new(|| {
        let whole_line = |title| regex(&format!(r"(?i)^(?:{title}) ?#?\d* ?:? ?(?:copy|복사)?$"));
        TITLES.iter().map(|&(heading, title)| (heading, whole_line(title))).collect()
    });
    if text.len() > LONGEST_HEADING {
        return None;
    }
    HEADINGS.iter().find(|(_, title)| title.is_match(text)).map(|&(heading, _)| heading)
}

/// The lines of prose, each with its part, and the examples. A text with no headings is all constraints.
pub fn split(blocks: Vec<Block>) -> (Vec<(Part, String)>, Vec<Example>) {
    let sections = sections(blocks);
    let has_headings = sections.iter().any(|(heading, _)| matches!(heading, Heading::Of(part) if *part != Part::Story));
    let mut lines = Vec::new();
    let mut examples = Vec::new();
    let mut input = None;
    for (heading, body) in sections {
        match heading {
            Heading::Of(part) => {
                let part = if has_headings { part } else { Part::Constraints };
                lines.extend(prose(&body, part).into_iter().map(|line| (part, line)));
            }
            Heading::ExampleInput => input = Some(data(&body, heading)),
            Heading::ExampleOutput => {
                let example = input.take().map(|input| Example { input, output: data(&body, heading) });
                examples.extend(example.filter(|example| !examples.contains(example)));
            }
            Heading::Examples | Heading::Other => {}
        }
    }
    (lines, examples)
}

fn sections(blocks: Vec<Block>) -> Vec<(Heading, Vec<Block>)> {
    let mut sections = Vec::new();
    let mut current = (Heading::Of(Part::Story), Vec::new());
    let mut is_among_examples = false;
    for block in blocks {
        let found = if let Block::Line { text, .. } = &block { heading(text) } else { None };
        let found = match found {
            None => {
                current.1.push(block);
                continue;
            }
            Some(Heading::Of(Part::Input)) if is_among_examples => Heading::ExampleInput,
            Some(Heading::Of(Part::Output)) if is_among_examples => Heading::ExampleOutput,
            Some(other) => other,
        };
        match found {
            Heading::Examples => is_among_examples = true,
            Heading::Of(_) => is_among_examples = false,
            _ => {}
        }
        sections.push(std::mem::replace(&mut current, (found, Vec::new())));
    }
    sections.push(current);
    sections
}

/// The lines of `body`, with those joined that were only wrapped. A verbatim block counts where it may show the layout.
fn prose(body: &[Block], part: Part) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut may_go_on = false;
    for block in body {
        match block {
            Block::Verbatim(text) if part == Part::Input => lines.extend(text.lines().map(str::to_owned)),
            Block::Verbatim(_) => {}
            Block::Line { raw, text } => match lines.last_mut() {
                Some(last) if may_go_on && raw.trim() == text && has_words(text) => *last += &format!(" {text}"),
                _ => lines.push(text.clone()),
            },
        }
        may_go_on = matches!(block, Block::Line { text, .. } if is_unfinished(text));
    }
    lines.retain(|line| !line.trim().is_empty());
    lines
}

/// Whether `line` has English words, and is no mere formula.
fn has_words(line: &str) -> bool {
    line.split(' ')
        .any(|word| word.len() > 3 && word.trim_end_matches(['.', ',']).bytes().all(|byte| byte.is_ascii_lowercase()))
}

fn is_unfinished(line: &str) -> bool {
    has_words(line) && !line.ends_with(['.', ':'])
}

/// The input or the output of an example. With no fence, an output ends at an empty line, where its explanation starts.
fn data(body: &[Block], heading: Heading) -> String {
    let mut lines = Vec::new();
    for block in body {
        match block {
            Block::Verbatim(text) if lines.is_empty() => return text.trim_start_matches('\n').to_owned(),
            Block::Verbatim(_) => break,
            Block::Line { raw, .. } if lines.is_empty() && ["", "Copy", "복사"].contains(&raw.trim()) => {}
            Block::Line { raw, .. } if raw.trim().is_empty() && heading == Heading::ExampleOutput => break,
            Block::Line { raw, .. } => lines.push(&raw[..]),
        }
    }
    lines.join("\n")
}
