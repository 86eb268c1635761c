//! Comparing the results of a function, which are JSON, with one line for each call.

use serde_json::Value;

use crate::core::base::text::excerpt;
use crate::core::model::problem::Comparison;

/// The error that the sites allow in a number with a fraction.
const USUAL_TOLERANCE: f64 = 1e-5;

/// The results by which a function says that there is no answer.
const REFUSALS: [&str; 6] = ["[]", "-1", "[-1]", "[-1,-1]", "\"\"", "false"];

/// Why `actual` does not have the `expected` results under `comparison`, if it does not.
pub fn objection(comparison: Comparison, expected: &str, actual: &str) -> Option<String> {
    let [wanted, found] = [expected, actual].map(values);
    if wanted.len() != found.len() {
        return Some(format!("expected {} results, found {}", wanted.len(), found.len()));
    }
    let calls = wanted.len();
    (1..).zip(wanted.into_iter().zip(found)).find_map(|(call, (wanted, found))| {
        let why = match comparison {
            Comparison::YesNo if is_refusal(&wanted) == is_refusal(&found) => return None,
            Comparison::YesNo => "the results disagree on whether there is an answer".to_owned(),
            Comparison::AnyOrder => difference(comparison, &sorted(wanted), &sorted(found), "in sorted order, ")?,
            _ => difference(comparison, &wanted, &found, "")?,
        };
        Some(if calls > 1 { format!("in call {call}, {why}") } else { why })
    })
}

/// The numbers and words of `results`, with no arrays or quotes round them. A problem's rules print just those.
pub fn bare(results: &str) -> String {
    results.replace(['[', ']', ',', '"'], " ")
}

/// The value on each line. One that is no JSON, as `Infinity` is not, stands for itself.
fn values(output: &str) -> Vec<Value> {
    let whole = serde_json::Deserializer::from_str(output).into_iter().collect::<Result<_, _>>();
    let by_lines =
        || output.trim().lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| line.into())).collect();
    whole.unwrap_or_else(|_| by_lines())
}

fn is_refusal(result: &Value) -> bool {
    REFUSALS.contains(&&result.to_string()[..])
}

fn sorted(mut result: Value) -> Value {
    if let Value::Array(items) = &mut result {
        items.sort_by_cached_key(Value::to_string);
    }
    result
}

/// The first place in which two values differ, in words that follow `start`.
fn difference(comparison: Comparison, wanted: &Value, found: &Value, start: &str) -> Option<String> {
    let mut path = String::new();
    let (wanted, found) = first_unlike(comparison, wanted, found, &mut path)?;
    let show = |value: &Value| excerpt(&value.to_string(), 1, 30);
    let place = if path.is_empty() { String::new() } else { format!("at {path}: ") };
    Some(match (wanted.as_array(), found.as_array()) {
        (Some(wanted), Some(found)) => format!("{start}{place}expected {} items, found {}", wanted.len(), found.len()),
        _ => format!("{start}{place}expected `{}`, found `{}`", show(wanted), show(found)),
    })
}

/// The first parts of two values that differ. Their subscripts are put in `path`.
fn first_unlike<'v>(
    comparison: Comparison,
    wanted: &'v Value,
    found: &'v Value,
    path: &mut String,
) -> Option<(&'v Value, &'v Value)> {
    let (Value::Array(ours), Value::Array(theirs)) = (wanted, found) else {
        return (!are_alike(comparison, wanted, found)).then_some((wanted, found));
    };
    if ours.len() != theirs.len() {
        return Some((wanted, found));
    }
    ours.iter().zip(theirs).enumerate().find_map(|(index, (wanted, found))| {
        first_unlike(comparison, wanted, found, path).inspect(|_| path.insert_str(0, &format!("[{index}]")))
    })
}

/// The sites convert a result to the declared type, so `1` will do for `true`, and `2` for `2.0`.
fn are_alike(comparison: Comparison, wanted: &Value, found: &Value) -> bool {
    let tolerance = match comparison {
        Comparison::Within(tolerance) => tolerance,
        _ if wanted.is_f64() && found.is_number() => USUAL_TOLERANCE,
        _ => 0.0,
    };
    let number = |value: &Value| value.as_f64().or(value.as_bool().map(f64::from));
    match (wanted, found) {
        (Value::String(wanted), Value::String(found)) if comparison == Comparison::AnyCase => {
            wanted.eq_ignore_ascii_case(found)
        }
        _ if wanted.is_i64() && found.is_i64() && tolerance == 0.0 => wanted == found,
        _ => match (number(wanted), number(found)) {
            (Some(wanted), Some(found)) => (wanted - found).abs() <= tolerance * wanted.abs().max(1.0),
            _ => wanted == found,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_comparison_accepts_just_what_it_says() {
        for (comparison, expected, right, wrong) in [
            ("tokens", "[1, 2]\ntrue", "[1,2]\n1", "[2,1]\ntrue"),
            ("tokens", "9007199254740993", "9007199254740993", "9007199254740992"),
            ("tokens", "2.50000", "2.500001", "2.51"),
            ("tokens", "3", "3.0", "Infinity"),
            ("tokens", "\"a b\"", "\"a b\"", "\"a  b\""),
            ("any-order", "[[0,1],[2,3]]", "[[2,3],[0,1]]", "[[1,0],[2,3]]"),
            ("yes-no", "[[1]]", "[[2]]", "[]"),
            ("1e-2", "[100]", "[100.5]", "[102]"),
        ] {
            let objection = |actual| objection(comparison.parse().unwrap(), expected, actual);
            assert_eq!(objection(right), None);
            assert!(objection(wrong).is_some(), "{comparison}: {wrong}");
        }
        let why = objection(Comparison::Tokens, "1\n[[1,2],[3,4]]", "1\n[[1,2],[5,4]]");
        assert_eq!(why.unwrap(), "in call 2, at [1][0]: expected `3`, found `5`");
    }
}
