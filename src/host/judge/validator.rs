//! Building and calling the setter's validator.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::setter::build;
use crate::core::base::text::excerpt;
use crate::core::model::problem::{Problem, Validator};
use crate::host::run::{Call, Options, Program, Verdict};

/// The exit codes with which a validator accepts an input.
const TESTLIB_ACCEPTS: i32 = 0;
const KATTIS_ACCEPTS: i32 = 42;

/// Which of those a validator has.
#[derive(Clone, Copy)]
pub enum ValidatorStyle {
    Testlib,
    Kattis,
    Either,
}

/// `problem` with its validator built, if it has one. That must accept the samples.
pub fn with_validator(mut problem: Problem, options: &Options) -> Result<Problem> {
    vetted_by(build_validator(&mut problem, options)?, problem)
}

/// Builds the validator of `problem`, whose path is first parted from any arguments that follow it.
pub fn build_validator(problem: &mut Problem, options: &Options) -> Result<Option<Arc<Program>>> {
    if let Some((path, arguments)) = problem.programs.validator.as_deref().and_then(path_and_arguments) {
        problem.programs.validator = Some(path);
        problem.programs.validator_arguments = arguments;
    }
    let Some(path) = &problem.programs.validator else { return Ok(None) };
    Ok(Some(Arc::new(build(problem, path, "validator", options)?)))
}

/// The file that `written` starts with and the words after that, where the whole names no file.
fn path_and_arguments(written: &Path) -> Option<(PathBuf, Vec<String>)> {
    let text = written.to_str().filter(|_| !written.exists())?;
    let (end, _) = text.match_indices(' ').find(|&(end, _)| Path::new(&text[..end]).is_file())?;
    Some((text[..end].into(), shlex::split(&text[end..])?))
}

/// `problem` with `validator` as its own, once that has accepted the samples.
pub fn vetted_by(validator: Option<Arc<Program>>, mut problem: Problem) -> Result<Problem> {
    let Some(program) = validator else { return Ok(problem) };
    let arguments = problem.programs.validator_arguments.clone();
    let objection = move |input: &[u8]| objection_of(&program, &arguments, ValidatorStyle::Either, input);
    problem.validator = Some(Validator(Arc::new(objection)));
    for sample in &problem.samples {
        if let Some(why) = problem.objection(&sample.input)? {
            bail!("for the sample on line {} of the problem file, {why}; correct one of them", sample.line);
        }
    }
    Ok(problem)
}

/// Why `validator` rejects `input`, if it does. A crash rejects too, as a failed assertion ends in one.
pub fn objection_of(
    validator: &Program,
    arguments: &[String],
    style: ValidatorStyle,
    input: &[u8],
) -> Result<Option<String>> {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let run = if arguments.is_empty() {
        validator.run(input)?
    } else {
        validator.run_with(&Call { arguments: &arguments, input, ..Call::default() })?
    };
    let name = &validator.name;
    match (&run.fault, run.code, style) {
        (_, Some(TESTLIB_ACCEPTS), ValidatorStyle::Testlib | ValidatorStyle::Either)
        | (_, Some(KATTIS_ACCEPTS), ValidatorStyle::Kattis | ValidatorStyle::Either) => Ok(None),
        (Some((Verdict::Tle | Verdict::Mle | Verdict::Ole, how)), ..) => {
            bail!("the validator {name} failed: {how}; fix it")
        }
        _ => {
            let said = [String::from_utf8_lossy(&run.stdout).as_ref(), &run.stderr].concat();
            let last = said.lines().rfind(|line| !line.trim().is_empty());
            let words = last.map_or(String::new(), |line| format!(" ({})", excerpt(line.trim(), 1, 200)));
            Ok(Some(format!("the validator {name} rejects it{words}")))
        }
    }
}
