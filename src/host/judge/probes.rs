//! Trying a setter's checker on outputs, and a validator on inputs, whose verdicts are known beforehand.

use anyhow::Result;

use super::answers::Answers;
use crate::host::run::is_stop;

/// A change to a text, and the words for what it gives. It gives nothing where it does not apply.
type Change = (&'static str, fn(&str) -> Option<String>);

/// Judges compare tokens, so contestants expect these to pass.
const OTHER_SPACING: [Change; 3] = [
    ("with no final newline", |text| Some(text.trim_end().to_owned())),
    ("with a blank at the end of each line", |text| Some(text.replace('\n', " \n"))),
    ("with an empty line after it", |text| Some(format!("{text}\n"))),
];

const SPOILT_OUTPUTS: [Change; 3] = [
    ("an empty output", |text| (!text.trim().is_empty()).then(String::new)),
    ("an output that is cut off half way", first_half),
    ("an output of garbled text", |text| Some(text.replace(|c: char| !c.is_whitespace(), "~") + "~\n")),
];

const NEARLY_LEGAL: [Change; 7] = [
    ("its last line missing", |text| Some(format!("{}\n", text.trim_end().rsplit_once('\n')?.0))),
    ("a further line", |text| Some(format!("{text}1\n"))),
    ("a `~` in place of its last symbol", |text| Some(format!("{}~\n", without_last_symbol(text)?))),
    ("a blank at the end of a line", |text| Some(text.replacen('\n', " \n", 1))),
    ("two blanks between numbers", |text| text.contains(' ').then(|| text.replacen(' ', "  ", 1))),
    ("a leading zero", |text| text.starts_with(|c: char| c.is_ascii_digit()).then(|| format!("0{text}"))),
    ("no final newline", |text| Some(text.strip_suffix('\n')?.to_owned())),
];

fn first_half(text: &str) -> Option<String> {
    let tokens: Vec<&str> = text.split_inclusive(char::is_whitespace).collect();
    let half = tokens[..tokens.len() / 2].concat();
    if half.trim().is_empty() { None } else { Some(half) }
}

fn without_last_symbol(text: &str) -> Option<&str> {
    text.trim_end().strip_suffix(|_| true)
}

/// What is wrong with the checker of `answers`, as `tests` show. Each is an input with its answer.
///
/// A spoilt output may happen to be right, so accepting one is a fault only if that happens on every test.
pub fn checker_faults(answers: &Answers, tests: &[(String, String)]) -> Result<Vec<String>> {
    let Some(checker) = &answers.marker.checker else { return Ok(Vec::new()) };
    let name = &checker.program.name;
    // Whether it accepts each changed answer. There is no verdict where the checker itself fails.
    let verdicts = |change: fn(&str) -> Option<String>| -> Result<Vec<Option<bool>>> {
        let verdict = |(input, answer): &(String, String)| {
            Some(match checker.check(input.as_bytes(), answer, change(answer)?.as_bytes()) {
                Ok(objection) => Ok(Some(objection.is_none())),
                Err(error) if is_stop(&error) => Err(error),
                Err(_) => Ok(None),
            })
        };
        tests.iter().filter_map(verdict).collect()
    };
    let mut faults = Vec::new();
    for (spacing, change) in OTHER_SPACING {
        if verdicts(change)?.iter().any(|&verdict| verdict != Some(true)) {
            faults.push(format!("the checker {name} does not accept a right output {spacing}"));
        }
    }
    for (output, change) in SPOILT_OUTPUTS {
        let verdicts = verdicts(change)?;
        if verdicts.contains(&None) {
            faults.push(format!("the checker {name} crashes on {output}, which a judge takes for its own error"));
        } else if !verdicts.is_empty() && !verdicts.contains(&Some(false)) {
            faults.push(format!("the checker {name} accepts {output}"));
        }
    }
    Ok(faults)
}

/// What is wrong with a validator that `accepts` some inputs, as changes to one that is `legal` show.
pub fn validator_fault(legal: &str, accepts: impl Fn(&str) -> Result<bool>) -> Result<Option<String>> {
    let mut accepted = Vec::new();
    for (flaw, change) in NEARLY_LEGAL {
        if let Some(input) = change(legal)
            && accepts(&input)?
        {
            accepted.push(flaw);
        }
    }
    Ok((!accepted.is_empty()).then(|| format!("the validator accepts an input with {}", accepted.join(", or with "))))
}
