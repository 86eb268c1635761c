//! Powers that have lost their superscripts, as when copying turns 10⁵ into `105`.
//!
//! One is restored where the number makes no sense as it stands, or where other bounds show what has happened. Any
//! other is left, since the smaller number gives only legal inputs. A note names the reading either way.

use std::collections::BTreeSet;

use super::comparison::Comparison;
use super::patterns::map_numbers;
use crate::core::model::input::{Cases, InputSpec};

/// Exponents of ten so usual that no statement has their flat form, 109 or 1018, as a bound.
const USUAL_EXPONENTS: [&str; 2] = ["9", "18"];

/// Exponents of two that bound an integer type, as in 2³¹-1.
const WORD_SIZES: [&str; 6] = ["15", "16", "31", "32", "63", "64"];

/// Signs that the text still has its powers.
const RAISED: [char; 11] = ['^', '⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A number that may be a power.
struct Suspect {
    power: String,
    /// Whether it is one, whatever the other bounds say.
    is_certain: bool,
}

impl Suspect {
    /// The power that `number` may be, given the text `before` and `after` it.
    fn new(before: &str, number: &str, after: &str) -> Option<Self> {
        let before = before.trim_end();
        let after = after.replace(' ', "");
        if before.trim_end_matches(['(', '{']).ends_with('^') || after.starts_with(RAISED) {
            return None;
        }
        if let Some(exponent) = number.strip_prefix('2')
            && WORD_SIZES.contains(&exponent)
            && after == "-1"
        {
            return Some(Self { power: format!("2^{exponent}"), is_certain: true });
        }
        let exponent = number.strip_prefix("10")?;
        if exponent.starts_with('0') || !(2..=18).contains(&exponent.parse::<u8>().ok()?) {
            return None;
        }
        // Nobody writes 2*105 for 210.
        let has_factor =
            before.strip_suffix('*').is_some_and(|rest| rest.trim_end().ends_with(|c: char| c.is_ascii_digit()));
        Some(Self { power: format!("10^{exponent}"), is_certain: has_factor || USUAL_EXPONENTS.contains(&exponent) })
    }
}

/// Restores the powers in `comparisons`, which were found in `text`, and returns the notes.
pub fn restore(comparisons: &mut [Comparison], text: &str) -> Vec<String> {
    let mut has_certain_one = false;
    for side in comparisons.iter().flat_map(|comparison| [&comparison.left, &comparison.right]) {
        map_numbers(side, |before, number, after| {
            has_certain_one |= Suspect::new(before, number, after).is_some_and(|suspect| suspect.is_certain);
            String::new()
        });
    }
    let are_all_flat = (has_certain_one && !text.contains(RAISED)) || are_too_low(comparisons);
    let mut notes = BTreeSet::new();
    for side in comparisons.iter_mut().flat_map(|comparison| [&mut comparison.left, &mut comparison.right]) {
        *side = map_numbers(side, |before, number, after| match Suspect::new(before, number, after) {
            Some(Suspect { power, is_certain }) if is_certain || are_all_flat => {
                // Written as a sum, the number cannot be taken for a power.
                let (hundreds, rest) = number.split_at(number.len() - 2);
                let sum = format!("{hundreds}00+{}", rest.trim_start_matches('0'));
                notes.insert(format!(
                    "in the bounds, `{number}` is read as {power}; if it means {number}, write `{sum}`"
                ));
                power
            }
            Some(Suspect { power, .. }) => {
                notes.insert(format!(
                    "in the bounds, `{number}` is taken as it stands, but copying makes that of {power}; if the statement has the power, write `{power}`"
                ));
                number.to_owned()
            }
            None => number.to_owned(),
        });
    }
    notes.into_iter().collect()
}

/// Whether a suspect upper bound, as it stands, is under its name's lower bound or leaves a bound on a product idle.
fn are_too_low(comparisons: &[Comparison]) -> bool {
    let rising = || comparisons.iter().filter(|comparison| comparison.is_rising());
    let most = |name: &str| rising().filter(|found| found.left == name).find_map(|found| value(&found.right));
    let is_suspect =
        |name: &str| rising().any(|found| found.left == name && Suspect::new("", &found.right, "").is_some());
    rising().any(|Comparison { left, right, .. }| {
        if let Some(least) = value(left) {
            return is_suspect(right) && most(right).is_some_and(|most| most < least);
        }
        let Some((one, other)) = left.split_once('*') else { return false };
        let names = [one.trim(), other.trim()];
        match (names.map(most), value(right)) {
            ([Some(one), Some(other)], Some(product)) => {
                names.into_iter().any(is_suspect) && one.saturating_mul(other) < product
            }
            _ => false,
        }
    })
}

/// The value of `text`, if it has no names.
fn value(text: &str) -> Option<i128> {
    InputSpec::new(Cases::One, "").parse_expr(text).ok()?.constant()
}
