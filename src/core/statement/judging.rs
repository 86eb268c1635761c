//! What a statement says of how a program is judged: its limits, and which outputs are right.

use std::time::Duration;

use super::sections::{Part, Sentence};
use crate::core::base::text::regex;
use crate::core::base::text::units::{MB, parse_duration, parse_memory};
use crate::core::model::problem::Comparison;

/// The figure of a limit stands within so many sentences after its name, as it does in a table.
const NEARBY: usize = 4;

/// The tolerance of a statement that speaks of an error, and gives no figure that can be read.
const USUAL_TOLERANCE: f64 = 1e-6;

const SPEAKS_OF_PRINTING: &str = "(?i)print|output|answer|출력|出力";
const ALLOWS_AN_ERROR: &str = "(?i)(?:absolute|relative).*(?:error|difference)|오차|誤差";
const ALLOWS_ANY_CASE: &str = "(?i)any (?:letter )?case \\(|in any (?:letter )?case|case.insensitive|either (?:upper|lower)|대소문자.*(?:구분하지|구별하지|상관 ?없|관계 ?없)|大文字.*小文字.*(?:区別(?:しない|しません|されま?せ?ん)|問わ|問いま|どちら|いずれ)";
const ALLOWS_SEVERAL: &str = "(?i)any (?:one )?of (?:them|these|those)|(?:print|output) any\\b|any (?:one|such \\w+|valid \\w+|solution|answer) (?:will|is|would|can|may)|in any order|(?:multiple|several) (?:\\w+ )?(?:solutions|answers).*accepted|아무 ?(?:거나|것|경우|방법|순서|경로|답|해|\\S+ 하나)|그 중 하나를|어떤 것을 출력|순서는 (?:상관|관계)|どれを|いずれを|どれでも|どの.*(?:出力しても|順)";

/// The first match of `figure` that follows `name`.
fn figure_after(sentences: &[Sentence], name: &str, figure: &str) -> Option<String> {
    let name = regex(name);
    let start = sentences.iter().position(|sentence| name.is_match(&sentence.text))?;
    let nearby: Vec<&str> = sentences[start..].iter().take(NEARBY).map(|sentence| &sentence.text[..]).collect();
    let text = nearby.join("\n");
    let found = regex(figure).captures(&text[name.find(&text)?.end()..])?;
    Some(found[1].to_owned())
}

pub fn time_limit(sentences: &[Sentence]) -> Option<Duration> {
    let name = "(?i)time limit|시간 제한|時間制限";
    let seconds = figure_after(sentences, name, r"(?i)(\d+(?:\.\d+)?) ?(?:s\b|sec|초|秒)").map(|figure| figure + "s");
    let time = seconds.or_else(|| Some(figure_after(sentences, name, r"(\d+) ?ms\b")? + "ms"))?;
    parse_duration(&time).ok()
}

pub fn megabytes(sentences: &[Sentence]) -> Option<u64> {
    let figure = figure_after(sentences, "(?i)memory limit|메모리 제한|メモリ制限", r"(?i)(\d+) ?(?:Mi?B|megabytes)")?;
    Some(parse_memory(&format!("{figure}MB")).ok()? / MB)
}

pub fn comparison(sentences: &[Sentence]) -> Option<Comparison> {
    sentences.iter().find(|sentence| sentence.part == Part::Output)?;
    let speaks_of_printing = regex(SPEAKS_OF_PRINTING);
    let is_about_output =
        |sentence: &&Sentence| sentence.part == Part::Output || speaks_of_printing.is_match(&sentence.text);
    let about_output: Vec<&str> = sentences.iter().filter(is_about_output).map(|sentence| &sentence.text[..]).collect();
    let first_that = |pattern: &str| {
        let pattern = regex(pattern);
        about_output.iter().copied().find(|text| pattern.is_match(text))
    };
    Some(if first_that(ALLOWS_SEVERAL).is_some() {
        Comparison::YesNo
    } else if let Some(sentence) = first_that(ALLOWS_AN_ERROR) {
        Comparison::Within(tolerance(sentence).unwrap_or(USUAL_TOLERANCE))
    } else if first_that(ALLOWS_ANY_CASE).is_some() {
        Comparison::AnyCase
    } else {
        Comparison::Tokens
    })
}

/// The first small number of `sentence`. Copying makes `10-6` of a power.
fn tolerance(sentence: &str) -> Option<f64> {
    let found = regex(r"(?:10\^?[{(]?|1[eE])-(\d{1,2})|(0\.0+1)\b").captures(sentence)?;
    match found.get(1) {
        Some(exponent) => format!("1e-{}", exponent.as_str()).parse().ok().filter(|&tolerance| tolerance < 1.0),
        None => found[2].parse().ok(),
    }
}
