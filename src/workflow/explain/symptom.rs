//! What goes wrong in the same way on every failing input.

use super::pool::Example;
use crate::host::judge::summary;

/// With fewer failing inputs than this, nothing is said of them all.
const LEAST_FAILING: usize = 5;

/// Such as "it prints one too few", if the `failing` examples have anything in common.
pub fn of(failing: &[Example]) -> Option<String> {
    if failing.len() < LEAST_FAILING {
        return None;
    }
    if failing.iter().all(|example| example.is_endless) {
        return Some("it does not end in reasonable time".to_owned());
    }
    if failing.iter().all(|example| example.output.is_none() && !example.is_endless) {
        return Some("it crashes".to_owned());
    }
    let pairs: Option<Vec<(&str, &str)>> =
        failing.iter().map(|example| Some((example.expected.trim(), example.output.as_deref()?.trim()))).collect();
    of_outputs(&pairs?)
}

/// Whether each of the `failing` examples prints another number of tokens than its answer has.
pub fn is_of_form(failing: &[Example]) -> bool {
    let tokens = |text: &str| text.split_whitespace().count();
    failing
        .iter()
        .all(|example| example.output.as_deref().is_some_and(|output| tokens(output) != tokens(&example.expected)))
}

/// What is said of `pairs` of an expected output and the program's.
fn of_outputs(pairs: &[(&str, &str)]) -> Option<String> {
    let all = |holds: &dyn Fn(&str, &str) -> bool| pairs.iter().all(|(expected, actual)| holds(expected, actual));
    let words = |text: &str| text.split_whitespace().count();
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let first = pairs[0].1;
    let has_varied_answers = pairs.iter().any(|(expected, _)| *expected != pairs[0].0);
    let said = if all(&|_, actual| actual.is_empty()) {
        "it prints nothing".to_owned()
    } else if all(&|expected, actual| squeezed(expected) == squeezed(actual)) {
        "its output differs only in its blanks".to_owned()
    } else if all(&|expected, actual| words(actual) > words(expected)) {
        "it prints more than the answer has".to_owned()
    } else if all(&|expected, actual| words(actual) < words(expected)) {
        "it prints less than the answer has".to_owned()
    } else if has_varied_answers && all(&|_, actual| actual == first) {
        format!("it prints `{}`", summary(first))
    } else {
        return of_numbers(pairs)
            .or_else(|| all(&|_, actual| actual == first).then(|| format!("it prints `{}`", summary(first))));
    };
    Some(said)
}

/// How the numbers that differ are off, if they all are in one way.
fn of_numbers(pairs: &[(&str, &str)]) -> Option<String> {
    let tokens = pairs.iter().flat_map(|(expected, actual)| expected.split_whitespace().zip(actual.split_whitespace()));
    let excess = |(expected, actual): (&str, &str)| actual.parse::<i128>().ok()?.checked_sub(expected.parse().ok()?);
    let excesses: Vec<i128> =
        tokens.filter(|(expected, actual)| expected != actual).map(excess).collect::<Option<_>>()?;
    let (&least, &most) = (excesses.iter().min()?, excesses.iter().max()?);
    Some(match (least, most) {
        (-1, -1) => "it prints one too few".to_owned(),
        (1, 1) => "it prints one too many".to_owned(),
        _ if excesses.iter().all(|excess| excess % (1 << 32) == 0) => {
            "it is off by a multiple of 2^32, as an overflow would be".to_owned()
        }
        (_, ..=-1) => "it prints too small a number".to_owned(),
        (1.., _) => "it prints too large a number".to_owned(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_all_outputs_share_is_said() {
        for (pairs, said) in [
            ([("3", "2"), ("7 1", "7 0")], Some("it prints one too few")),
            ([("3", "9"), ("7", "8")], Some("it prints too large a number")),
            ([("3", "-1"), ("7", "-1")], Some("it prints `-1`")),
            ([("ab", "a b"), ("cd", "c d")], Some("its output differs only in its blanks")),
            (
                [("4294967297", "1"), ("4294967298", "2")],
                Some("it is off by a multiple of 2^32, as an overflow would be"),
            ),
            ([("3", "2"), ("7", "8")], None),
            ([("Yes", "No"), ("No", "Yes")], None),
        ] {
            assert_eq!(of_outputs(&pairs).as_deref(), said, "{pairs:?}");
        }
    }
}
