//! What a page says of which results are right.

use crate::core::base::text::regex;
use crate::core::model::problem::Comparison;
use crate::core::statement::CallPage;

const IN_ANY_ORDER: &str = r"(?i)(?:return|answer|output)[^.\n]* in any order|order of the (?:output|answer|result)[^.\n]* not matter|순서는 (?:상관|관계)";
const ONE_OF_SEVERAL: &str = r"(?i)(?:return|find|representing|output) any\b|(?:return|output)[^.\n]* any (?:one )?of them|also be accepted|(?:multiple|several) (?:\w+ )?(?:solutions|answers)[^.\n]*any|아무 ?(?:거나|것)";
const TOLERANCE: &str = r"(?i)within 10\^?\(?-(\d{1,2})";

/// A sentence with these words promises only that the result is not too large.
const BOUNDS_THE_RESULT: &str =
    r"(?i)(?:answer|result|output)[^,]* (?:fits? |less than|not exceed|at most|<=? )[^,]*(?:32|10\^?9|2\^?31)";

const BILLION: u64 = 1_000_000_000;

/// The greatest result that `sentence` allows, if that is what it is about.
pub fn greatest(sentence: &str) -> Option<u64> {
    if !regex(BOUNDS_THE_RESULT).is_match(sentence) {
        return None;
    }
    Some(if regex(r"10\^?9").is_match(sentence) { BILLION } else { i32::MAX as u64 })
}

/// How results are compared, where `page` says.
pub fn comparison(page: &CallPage) -> Option<Comparison> {
    let says = |words: &str| regex(words).is_match(&page.text);
    let has_arrays =
        page.examples.iter().flat_map(|example| &example.result).any(|result| result.is_array() || result.is_string());
    if has_arrays && says(IN_ANY_ORDER) {
        return Some(Comparison::AnyOrder);
    }
    if has_arrays && says(ONE_OF_SEVERAL) {
        return Some(Comparison::YesNo);
    }
    format!("1e-{}", &regex(TOLERANCE).captures(&page.text)?[1]).parse().ok()
}
