//! Reading the TOML and JSON files that users keep. Each has a `format` version at its top.
//!
//! Each kind of file counts its own versions, so that a change to one marks no other as newer.
//!
//! A parser takes up to a hundred times the size of a text that is all structure. So the structure is counted first,
//! which takes no memory, while a string may be as long as its file.

use std::ops::Range;
use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml_parser::lexer::TokenKind;

use super::mistake::boundary_before;
use super::{Mistake, Position, Refusal, Snippet, suggest};

const NEWER_REMEDY: &str = "upgrade gridsmith to open it";

const WRONG_FILE: &str = "check that this is the right file";

/// The most tokens of a file that people type. Blanks and line ends count as tokens.
const MAX_SHORT_TOKENS: usize = 100_000;

/// The most tokens of a file that may list 10,000 tests.
const MAX_TOKENS: usize = 1_000_000;

/// The most opening brackets, braces and dots of keys. Each may begin a table, which takes over 1 KB.
const MAX_TABLES: usize = 100_000;

/// The most values of a JSON file.
const MAX_VALUES: usize = 1_000_000;

/// The bytes from one known position in a document to the next.
const STRETCH: usize = 1024;

#[derive(Deserialize)]
struct Versioned<T> {
    format: Option<T>,
}

fn newer(format: u32, newest: u32) -> String {
    format!("this file has format version {format}, and this gridsmith reads up to {newest}")
}

/// A TOML document, kept so that a later check can point at the line it objects to.
pub struct Toml {
    text: String,
    most_tokens: usize,
    /// Offsets that rise by about [`STRETCH`] from 0, with their positions. So no position needs a pass over the text.
    landmarks: Vec<(usize, Position)>,
    /// Its `format`, once that has been read.
    format: OnceLock<Result<Option<Spanned<u32>>, Mistake>>,
}

impl Toml {
    /// A plan or a snapshot, which may list many tests.
    pub fn new(bytes: &[u8]) -> Self {
        let text = super::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let mut landmarks = vec![(0, Position::START)];
        while let Some(&(offset, position)) = landmarks.last()
            && let Some(next) = (offset + STRETCH..text.len()).find(|&next| text.is_char_boundary(next))
        {
            landmarks.push((next, position.after(&text[offset..next])));
        }
        Self { text, most_tokens: MAX_TOKENS, landmarks, format: OnceLock::new() }
    }

    /// A problem file or a config.
    pub fn short(bytes: &[u8]) -> Self {
        Self { most_tokens: MAX_SHORT_TOKENS, ..Self::new(bytes) }
    }

    /// The document's format version, which may be at most `newest`.
    pub fn version(&self, newest: u32) -> Result<u32, Mistake> {
        let read = || {
            super::ensure_text(&self.text)?;
            Ok(self.deserialize::<Versioned<Spanned<u32>>>()?.format)
        };
        let Some(format) = self.format.get_or_init(read).clone()? else {
            let remedy = format!("put `format = {newest}` on the first line");
            return Err(self.mistake_in(0..0, "the format version is missing", remedy));
        };
        match *format.get_ref() {
            0 => Err(self.mistake(&format, "there is no format 0", format!("write `format = {newest}`"))),
            version if version > newest => Err(self.mistake(&format, newer(version, newest), NEWER_REMEDY)),
            version => Ok(version),
        }
    }

    /// Reads the document. The version is checked first, as a newer file may have unknown keys.
    pub fn parse<T: DeserializeOwned>(&self, newest: u32) -> Result<T, Mistake> {
        self.version(newest)?;
        self.deserialize()
    }

    /// A hash of what it says under all keys but the `ignored` ones, however that is laid out.
    pub fn digest(&self, ignored: &[&str]) -> String {
        Self::digest_of(self.deserialize().unwrap_or_default(), ignored)
    }

    /// The same for a document that has been read already.
    pub fn digest_of(mut table: serde_json::Map<String, serde_json::Value>, ignored: &[&str]) -> String {
        table.retain(|key, _| !ignored.contains(&&key[..]));
        let mut whole = serde_json::Value::Object(table);
        whole.sort_all_objects();
        super::sha256(whole.to_string())
    }

    /// A mistake at `value`.
    pub fn mistake<T>(&self, value: &Spanned<T>, cause: impl Into<String>, remedy: impl Into<String>) -> Mistake {
        self.mistake_in(value.span(), cause, remedy)
    }

    pub fn mistake_in(&self, span: Range<usize>, cause: impl Into<String>, remedy: impl Into<String>) -> Mistake {
        self.position_at(span.start).mistake(cause, remedy)
    }

    pub fn position<T>(&self, value: &Spanned<T>) -> Position {
        self.position_at(value.span().start)
    }

    fn position_at(&self, offset: usize) -> Position {
        let end = boundary_before(&self.text, offset);
        let passed = self.landmarks.partition_point(|&(start, _)| start <= end);
        let (start, position) = self.landmarks[passed - 1];
        position.after(&self.text[start..end])
    }

    /// A string that is written in a notation of its own, with its place in the document.
    pub fn snippet<'a>(&self, value: &'a Spanned<String>) -> Snippet<'a> {
        let raw = self.text.get(value.span()).unwrap_or_default();
        let quotes = if raw.starts_with("\"\"\"") || raw.starts_with("'''") { 3 } else { 1 };
        // TOML drops a line end that follows the opening quotes.
        let opening = quotes + usize::from(raw.as_bytes().get(quotes) == Some(&b'\n'));
        let breaks = |text: &str| text.matches('\n').count();
        Snippet {
            text: value.get_ref(),
            start: self.position_at(value.span().start + opening),
            keeps_lines: breaks(raw.get(opening..).unwrap_or_default()) == breaks(value.get_ref()),
        }
    }

    /// Reads a string with `parse`.
    pub fn convert<T>(
        &self,
        value: &Spanned<String>,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T, Mistake> {
        parse(value.get_ref()).map_err(|refusal| self.mistake(value, refusal.cause, refusal.remedy))
    }

    fn check_structure(&self) -> Result<(), Mistake> {
        let mut tables = 0;
        for (earlier, token) in toml_parser::Source::new(&self.text).lex().enumerate() {
            if matches!(token.kind(), TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket | TokenKind::Dot) {
                tables += 1;
            }
            let limit = if earlier > self.most_tokens {
                format!("{} tokens of TOML", self.most_tokens)
            } else if tables > MAX_TABLES {
                format!("{MAX_TABLES} tables and lists")
            } else {
                continue;
            };
            let cause = format!("the file is over the limit of {limit}");
            return Err(self.position_at(token.span().start()).mistake(cause, WRONG_FILE));
        }
        Ok(())
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        self.check_structure()?;
        toml::from_str(&self.text).map_err(|error| {
            let (cause, remedy) = explain(error.message());
            let mistake = self.mistake_in(error.span().unwrap_or_default(), cause, remedy);
            match self.text.lines().nth(mistake.line - 1) {
                Some(line) if line.contains(['\u{a0}', '“', '”']) => Mistake {
                    remedy: "retype the line, which has a no-break space or curly quotes".to_owned(),
                    ..mistake
                },
                _ => mistake,
            }
        })
    }
}

/// Splits a serde message into a cause and a remedy, with a suggestion for a misspelt word.
fn explain(message: &str) -> (String, String) {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), quoted.next()) {
        (Some("unknown field"), Some(word)) => (format!("unknown key `{word}`"), suggest(word, quoted)),
        (Some("unknown variant"), Some(word)) => (format!("unknown value `{word}`"), suggest(word, quoted)),
        (Some("missing field"), Some(word)) => (format!("the key `{word}` is missing"), "add it".to_owned()),
        _ => (message.to_owned(), "correct this line".to_owned()),
    }
}

/// Refuses a JSON text with too many values to parse. Each but the outermost follows a comma or an opening bracket.
pub fn check_json_structure(text: &str) -> Result<(), Mistake> {
    let mut values = 0;
    let mut is_quoted = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            // The escaped byte may be a quote, which does not end the string.
            b'\\' => _ = bytes.next(),
            b',' | b'[' | b'{' if !is_quoted => values += 1,
            _ => {}
        }
        if values > MAX_VALUES {
            let cause = format!("the file is over the limit of {MAX_VALUES} values of JSON");
            return Err(Mistake::at(text, offset, cause, WRONG_FILE));
        }
    }
    Ok(())
}

/// Reads a JSON document that gridsmith wrote, checking its version first.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, Mistake> {
    let text = super::decode(bytes);
    check_json_structure(&text)?;
    let damaged = |error: serde_json::Error| Mistake {
        line: error.line(),
        column: error.column(),
        cause: error.to_string().split(" at line ").next().unwrap_or_default().to_owned(),
        remedy: "the file is damaged or is not gridsmith's, so restore it or move it away".to_owned(),
    };
    match serde_json::from_str::<Versioned<u32>>(&text).map_err(damaged)?.format {
        Some(format) if format > newest => Err(Mistake::at(&text, 0, newer(format, newest), NEWER_REMEDY)),
        _ => serde_json::from_str(&text).map_err(damaged),
    }
}

/// The indented JSON of `value`, ending in a newline.
pub fn to_json(value: &impl serde::Serialize) -> anyhow::Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_the_same_from_a_landmark_as_from_the_start() {
        let text = format!("{}\n{}", "é = 1\n".repeat(400), "한".repeat(900));
        let toml = Toml::new(text.as_bytes());
        for offset in 0..text.len() + 2 {
            assert_eq!(toml.position_at(offset), Position::of(&text, offset));
        }
    }

    #[test]
    fn what_stands_in_a_string_is_no_structure() {
        let marks = "[{,.".repeat(MAX_VALUES / 2);
        assert_eq!(Toml::short(format!("format = 1\ninput = '{marks}'").as_bytes()).version(1).unwrap(), 1);
        assert!(check_json_structure(&format!(r#"["\"{marks}"]"#)).is_ok());
        assert!(check_json_structure(&format!(r#"["\\"{marks}"]"#)).is_err());
    }
}
