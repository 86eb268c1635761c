//! JSON values one after another, as the sites with function-style problems show arguments: `grid = [[1,0]], k = 2`.

use serde_json::{Deserializer, Value};

/// One value, and the name that stands before it.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedValue {
    pub name: Option<String>,
    pub value: Value,
    /// The byte at which it starts.
    pub offset: usize,
}

/// The values that `text` starts with, and the rest of it from the first thing that is no value.
pub fn leading_values(text: &str) -> (Vec<NamedValue>, &str) {
    let mut values = Vec::new();
    let mut rest = after_gap(text);
    loop {
        let (name, after_name) = split_name(rest);
        let Some((value, length)) = first_value(after_name) else { return (values, rest) };
        values.push(NamedValue { name: name.map(str::to_owned), value, offset: text.len() - after_name.len() });
        rest = after_gap(&after_name[length..]);
    }
}

/// Commas part arguments, and bars the cells of a table.
fn after_gap(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '|' | '\u{200b}' | '\u{feff}'))
}

/// The name of a `name =` at the start of `text`, and what follows that.
fn split_name(text: &str) -> (Option<&str>, &str) {
    let length = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
    match text[length..].trim_start().strip_prefix('=') {
        Some(rest) if text.starts_with(|c: char| c.is_ascii_alphabetic()) => (Some(&text[..length]), rest.trim_start()),
        _ => (None, text),
    }
}

/// The value at the start of `text`, and its length.
fn first_value(text: &str) -> Option<(Value, usize)> {
    if text.starts_with(['[', '"']) {
        let mut stream = Deserializer::from_str(text).into_iter::<Value>();
        return Some((stream.next()?.ok()?, stream.byte_offset()));
    }
    let length = text.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '+' | '.')).unwrap_or(text.len());
    Some((serde_json::from_str(&text[..length]).ok()?, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_up_to_the_first_word() {
        let (values, rest) = leading_values(" grid = [[1],\n [0]], k=-2|\"a\" true\nOutput: 3");
        let shown: Vec<String> = values.iter().map(|found| format!("{:?} {}", found.name, found.value)).collect();
        assert_eq!(shown, ["Some(\"grid\") [[1],[0]]", "Some(\"k\") -2", "None \"a\"", "None true"]);
        assert_eq!(rest, "Output: 3");
    }
}
