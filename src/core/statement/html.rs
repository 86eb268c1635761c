//! From HTML to Markdown with TeX. Saved statements mix the two freely, so text with no tags stays as it is.

use std::collections::HashSet;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use regex_lite::Captures;

use crate::core::base::text::regex;

/// The elements that have no end tag.
const VOID: [&str; 7] = ["br", "hr", "img", "meta", "link", "input", "wbr"];

/// Elements that show nothing of the statement. The last three are drawings of a formula whose TeX stands beside them.
const HIDDEN: [&str; 9] = ["head", "style", "script", "button", "nav", "svg", "mjx-math", "mjx-assistive-mml", "nobr"];

/// The classes of further such drawings, and of the button that copies an example.
const HIDDEN_CLASSES: [&str; 6] =
    ["katex-html", "MathJax", "MathJax_Preview", "MathJax_SVG", "btn-copy", "input-output-copier"];

/// A page in two languages has each in an element of its own class. The English one is read.
const ENGLISH: &str = "lang-en";
const JAPANESE: &str = "lang-ja";

#[derive(Default)]
struct Writer {
    markdown: String,
    has_english: bool,
    /// The name of the element that is being passed over, and how many of that name are open.
    hidden: Option<(String, usize)>,
    is_verbatim: bool,
    /// Whether the last thing written ends a `code` element.
    follows_code: bool,
}

pub fn to_markdown(text: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut writer = Writer { has_english: text.contains(ENGLISH), ..Writer::default() };
    for Ok(token) in Tokenizer::new_with_emitter(&with_only_true_tags(text), emitter) {
        match token {
            Token::StartTag(tag) => writer.open(&tag),
            Token::EndTag(tag) => writer.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => writer.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    writer.markdown
}

/// `text` with each `<` escaped that starts no tag, as in `1<N`. A true tag is closed somewhere, or needs no closing.
fn with_only_true_tags(text: &str) -> String {
    let end_tag = regex(r"</([A-Za-z][\w-]*)>");
    let closed: HashSet<String> = end_tag.captures_iter(text).map(|found| found[1].to_lowercase()).collect();
    let escape = |found: &Captures| {
        let name = found[2].to_lowercase();
        let is_tag = closed.contains(&name) || VOID.contains(&&name[..]);
        if is_tag { found[0].to_owned() } else { format!("&lt;{}{}", &found[1], &found[2]) }
    };
    regex(r"<([/?]?)([A-Za-z][\w-]*|[^!/A-Za-z<]?)").replace_all(text, escape).into_owned()
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    tag.attributes.get(name.as_bytes()).map_or(String::new(), |value| String::from_utf8_lossy(value).into_owned())
}

impl Writer {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if let Some((hidden, depth)) = &mut self.hidden {
            *depth += usize::from(*hidden == name);
        } else if self.hides(&name, tag) {
            self.hidden = Some((name, 1));
        } else {
            self.mark(&name, Edge::Start);
        }
    }

    fn hides(&self, name: &str, tag: &StartTag<()>) -> bool {
        if tag.self_closing || VOID.contains(&name) || attribute(tag, "type").starts_with("math/tex") {
            return false;
        }
        let is_hidden = |class: &str| HIDDEN_CLASSES.contains(&class) || (class == JAPANESE && self.has_english);
        let has_hidden_class = name != "mjx-container" && attribute(tag, "class").split(' ').any(is_hidden);
        // KaTeX has its TeX in an annotation, after a row of MathML.
        HIDDEN.contains(&name) || name == "mrow" || has_hidden_class
    }

    fn close(&mut self, name: &str) {
        match &mut self.hidden {
            Some((hidden, 1)) if hidden == name => self.hidden = None,
            Some((hidden, depth)) => *depth -= usize::from(hidden == name),
            None => self.mark(name, Edge::End),
        }
    }

    /// Writes what stands for one edge of the element `name`.
    fn mark(&mut self, name: &str, edge: Edge) {
        let mark = match (name, edge) {
            ("pre", _) => {
                self.is_verbatim = edge == Edge::Start;
                "\n```\n"
            }
            ("sup", Edge::Start) => "^{",
            ("sub", Edge::Start) => "_{",
            ("sup" | "sub", Edge::End) => "}",
            ("br", _) | ("div" | "li", Edge::End) => "\n",
            _ if self.is_verbatim => "",
            ("code" | "tt" | "kbd", _) => "`",
            ("td" | "th", Edge::End) => " | ",
            ("p" | "div" | "li" | "tr" | "section" | "blockquote" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => {
                "\n\n"
            }
            _ => "",
        };
        self.markdown += mark;
        self.follows_code = name == "code" && edge == Edge::End;
    }

    fn write(&mut self, text: &str) {
        if self.hidden.is_none() {
            // Converters leave a line end after code, in the middle of a sentence.
            let rest =
                text.strip_prefix('\n').filter(|rest| self.follows_code && rest.starts_with(char::is_alphabetic));
            self.markdown += rest.unwrap_or(text);
            self.follows_code = false;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Start,
    End,
}
