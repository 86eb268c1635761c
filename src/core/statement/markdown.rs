//! The lines of a text in Markdown or LaTeX, without the marks of headings, lists and quotations.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::core::base::text::regex;

const FENCES: [&str; 4] = ["```", "~~~", r"\begin{verbatim}", r"\end{verbatim}"];

pub enum Block {
    Line {
        /// As it was typed, which matters in an example that has no fence.
        raw: String,
        /// It is empty for a blank line.
        text: String,
    },
    /// The lines between two fences.
    Verbatim(String),
}

impl Block {
    fn line(raw: &str) -> Self {
        static LEAD: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s*(?:(?:#+|>|[-*+•・]|\\item)(?:\s+|$))*"));
        static SECTION: LazyLock<Regex> = LazyLock::new(|| regex(r"\\(?:sub)?section\*?\{([^}]*)\}"));
        let text = LEAD.replace(raw, "");
        let text = SECTION.replace(&text, "$1").replace('\u{a0}', " ");
        let bare = text.trim().strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(text.trim());
        Self::Line { raw: raw.to_owned(), text: bare.to_owned() }
    }
}

pub fn blocks(text: &str) -> Vec<Block> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let fence_of = |line: &str| FENCES.into_iter().find(|fence| line.trim().starts_with(fence));
    let mut blocks = Vec::new();
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let Some(fence) = fence_of(line) else {
            blocks.push(Block::line(line));
            continue;
        };
        // A fence may say what it holds, as in `input1`, where no heading does.
        let label = &line.trim()[fence.len()..];
        if label.starts_with("input") || label.starts_with("output") {
            blocks.push(Block::line(&format!("Sample {label}")));
        }
        let is_end = |line: &&str| {
            fence_of(line).is_some_and(|end| line.trim() == end && (end == fence || end.starts_with('\\')))
        };
        let verbatim: Vec<&str> = lines.by_ref().take_while(|line| !is_end(line)).collect();
        blocks.push(Block::Verbatim(verbatim.join("\n")));
    }
    blocks
}
