//! Comparing outputs as judges do: token by token whatever the white space, or line by line.

use crate::core::base::text::excerpt;
use crate::core::model::problem::Comparison;

/// C counts this as white space, and Rust does not.
const VERTICAL_TAB: u8 = 0x0b;

/// The most characters of an output that its summary shows.
const SUMMARY_LENGTH: usize = 60;

/// Two decimal numbers that are this near are taken to differ only by rounding.
const ROUNDING: f64 = 1e-6;

/// The lines by which an output says whether there is an answer.
const YES_OR_NO: [&str; 5] = ["yes", "no", "possible", "impossible", "-1"];

/// Why `actual` is not the `expected` output under `comparison`, if it is not.
pub fn objection(comparison: Comparison, expected: &[u8], actual: &[u8]) -> Option<String> {
    match comparison {
        Comparison::Tokens => difference(expected, actual),
        Comparison::Lines => difference(expected, actual).or_else(|| line_difference(expected, actual)),
        Comparison::AnyCase => difference_by(expected, actual, <[u8]>::eq_ignore_ascii_case),
        Comparison::Within(tolerance) => {
            difference_by(expected, actual, |wanted, found| wanted == found || is_within(tolerance, wanted, found))
        }
        Comparison::AnyOrder => {
            let [wanted, found] = [expected, actual].map(sorted_lines);
            difference(&wanted, &found).map(|why| format!("in sorted order, {why}"))
        }
        Comparison::YesNo if actual.trim_ascii().is_empty() => difference(expected, actual),
        Comparison::YesNo => {
            let [wanted, found] = [expected, actual].map(yes_or_no);
            let cause = "the outputs disagree on whether there is an answer";
            if wanted == found { None } else { Some(cause.to_owned()) }
        }
    }
}

/// The comparison under which two outputs with other tokens are alike, and what they differ in.
pub fn looser(expected: &[u8], actual: &[u8]) -> Option<(Comparison, &'static str)> {
    let is_rounded = |wanted: &[u8], found: &[u8]| {
        let has_fraction = wanted.contains(&b'.') || found.contains(&b'.');
        wanted == found || (has_fraction && is_within(ROUNDING, wanted, found))
    };
    difference(expected, actual)?;
    if objection(Comparison::AnyCase, expected, actual).is_none() {
        Some((Comparison::AnyCase, "letter case"))
    } else if difference_by(expected, actual, is_rounded).is_none() {
        Some((Comparison::Within(ROUNDING), "rounding"))
    } else {
        None
    }
}

/// Whether both tokens are numbers, and the absolute or the relative error is at most `tolerance`.
fn is_within(tolerance: f64, wanted: &[u8], found: &[u8]) -> bool {
    let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|value| value.is_finite());
    let (Some(wanted), Some(found)) = (number(wanted), number(found)) else { return false };
    (wanted - found).abs() <= tolerance * wanted.abs().max(1.0)
}

/// The lines of `output` in order, each with single blanks between its tokens.
fn sorted_lines(output: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(output);
    let mut lines: Vec<String> = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    lines.sort();
    lines.join("\n").trim_start().into()
}

fn yes_or_no(output: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(output).to_lowercase();
    text.lines().map(str::trim).filter(|line| YES_OR_NO.contains(line)).map(str::to_owned).collect()
}

/// Each token, with its line and its place in that line, counted from 1.
fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, usize, &[u8])> {
    (1..).zip(text.split(|&byte| byte == b'\n')).flat_map(|(row, line)| {
        let words =
            line.split(|&byte| byte.is_ascii_whitespace() || byte == VERTICAL_TAB).filter(|word| !word.is_empty());
        (1..).zip(words).map(move |(column, word)| (row, column, word))
    })
}

/// The first difference between two outputs, in words.
pub fn difference(expected: &[u8], actual: &[u8]) -> Option<String> {
    difference_by(expected, actual, |wanted, found| wanted == found)
}

fn difference_by(expected: &[u8], actual: &[u8], are_alike: impl Fn(&[u8], &[u8]) -> bool) -> Option<String> {
    if expected == actual {
        return None;
    }
    let show = |word: &[u8]| excerpt(&String::from_utf8_lossy(word), 1, 30);
    let is_single = tokens(expected).nth(1).is_none();
    let mut found = tokens(actual).map(|(.., word)| word);
    for (row, column, word) in tokens(expected) {
        let place = || if is_single { String::new() } else { format!("at row {row}, column {column}: ") };
        match found.next() {
            Some(other) if are_alike(word, other) => {}
            Some(other) => return Some(format!("{}expected `{}`, found `{}`", place(), show(word), show(other))),
            None => return Some(format!("{}expected `{}`, but the output ends", place(), show(word))),
        }
    }
    found.next().map(|extra| format!("the output goes on after the answer, with `{}`", show(extra)))
}

/// The first line in which two outputs of the same tokens differ, but for white space at its end.
pub fn line_difference(expected: &[u8], actual: &[u8]) -> Option<String> {
    let [expected, actual] =
        [expected, actual].map(|text| text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end));
    let show = |line: &[u8]| excerpt(&String::from_utf8_lossy(line), 1, 30);
    let (row, (wanted, found)) = (1..).zip(expected.zip(actual)).find(|(_, (wanted, found))| wanted != found)?;
    Some(format!("line {row} is `{}` where `{}` is expected", show(found), show(wanted)))
}

/// An output on one short line.
pub fn summary(output: &str) -> String {
    let start: String = output.trim().chars().take(SUMMARY_LENGTH + 1).collect();
    excerpt(&start.replace('\n', " / "), 1, SUMMARY_LENGTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_may_differ_only_at_their_ends() {
        assert_eq!(line_difference(b"1 2\n3\n", b"1 2 \r\n3\n\n"), None);
        assert_eq!(line_difference(b"1 2\n3\n", b"1 2\n\n3").unwrap(), "line 2 is `` where `3` is expected");
        assert_eq!(line_difference(b"1\n2\n", b"1 2\n").unwrap(), "line 1 is `1 2` where `1` is expected");
    }

    #[test]
    fn each_comparison_accepts_just_what_it_says() {
        for (comparison, expected, right, wrong) in [
            ("any-case", "Yes 1", "YES 1", "YES 2"),
            ("1e-3", "0 2000.0 a", "-0.001 2002 a", "0.002 2000.0 a"),
            ("any-order", "1 2\n3 4", "3  4\n\n1 2\n", "2 1\n3 4"),
            ("1e-3", "1.0", "1e0", "nan"),
            ("yes-no", "Yes\n1 2\nNo", "YES\n2 1\nNO", "No\nNo"),
            ("yes-no", "1 2", "2 1", ""),
            ("yes-no", "1 2", "2 -1", "-1"),
        ] {
            let objection =
                |actual: &str| objection(comparison.parse().unwrap(), expected.as_bytes(), actual.as_bytes());
            assert_eq!(objection(right), None);
            assert!(objection(wrong).is_some(), "{comparison}: {wrong}");
        }
    }

    #[test]
    fn integers_never_differ_only_by_rounding() {
        assert_eq!(looser(b"1000000000", b"1000000001"), None);
        assert_eq!(looser(b"0.5", b"0.50000001"), Some((Comparison::Within(ROUNDING), "rounding")));
    }

    #[test]
    fn white_space_is_free_and_all_else_counts() {
        assert_eq!(difference(b"1 2\n3\n", b"  1\r\n2\t3"), None);
        assert_eq!(difference(b"1 2\n3 4\n", b"1 2 3 04").unwrap(), "at row 2, column 2: expected `4`, found `04`");
        assert_eq!(difference(b"7\n", b"").unwrap(), "expected `7`, but the output ends");
        assert_eq!(difference(b"7\n", b"7 \xff").unwrap(), "the output goes on after the answer, with `\u{fffd}`");
    }
}
