//! The problem of a package: from a problem file in it, or else inferred from its data and its validators.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::iter::Either;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::contents::{Contents, Expectation, Submission, TimeLimit};
use super::open::Package;
use super::programs::entry_of;
use super::validators::Validators;
use crate::core::base::text::{self, regex, sha256};
use crate::core::infer::jury::{self, Jury};
use crate::core::infer::{Hints, Inferred, Sample, Samples};
use crate::core::model::input::{Input, InputSpec, Standard};
use crate::core::model::problem::{Problem, Unstated, Validator};
use crate::host::load::load_problem;
use crate::host::run::{Limits, Options, Solution, is_stop};
use crate::host::store;

/// The problem file that takes the place of inference, at the top of a package.
pub const PROBLEM_FILE: &str = "gridsmith.toml";

/// Properties are mined from the samples and from so many other tests, of at most so many bytes.
const MOST_MINED: usize = 12;
const LARGEST_MINED: u64 = 1500;

/// A sample is taken even if it is this large.
const LARGEST_SAMPLE: u64 = 64 << 10;

/// A bound that more than one test in this many breaks has been misread.
const RARE_SHARE: usize = 20;

/// A package, with all that is needed to take it as a problem.
pub struct Loaded {
    pub package: Package,
    pub validators: Arc<Validators>,
    /// It has the package's limits, validators and checker, and no references yet.
    pub problem: Problem,
    /// The text of its problem file.
    pub file: String,
    habits: Vec<(InputSpec, String)>,
    pub notes: Vec<String>,
}

impl Loaded {
    pub fn new(package: Package, options: &Options) -> Result<Self> {
        options.progress.begin("building the package's validators", 0);
        let validators = Arc::new(Validators::build(&package, options)?);
        let own_file = package.root.join(PROBLEM_FILE);
        let Inferred { file, mut problem, mut notes, habits } = if own_file.is_file() {
            let file = store::read_text(&own_file, store::MAX_TOML)?;
            Inferred { file, problem: load_problem(&own_file)?, notes: Vec::new(), habits: Vec::new() }
        } else {
            options.progress.begin("finding the layout and the bounds", 0);
            let remedy = format!("describe the input in a problem file, and put that in the package as {PROBLEM_FILE}");
            infer(&package, &validators).map_err(|error| match is_stop(&error) {
                true => error,
                false => anyhow!("the package's layout was not found: {error:#}\nOr else {remedy}."),
            })?
        };
        notes.extend(validators.broken.iter().cloned());
        complete(&mut problem, &package, &validators, options)?;
        let habits = habits.into_iter().filter_map(|text| Some((problem.only_under(&text)?, text))).collect();
        Ok(Self { package, validators, problem, file, habits, notes })
    }

    /// A property that all of the jury's tests have and `input` lacks. The statement may promise it, unknown to the validator.
    pub fn broken_habit(&self, input: &Input) -> Option<&str> {
        self.habits.iter().find(|(spec, _)| !spec.meets(input, Standard::Legal)).map(|(_, text)| &text[..])
    }

    /// The accepted submissions that can be built here, and a note for each of the others.
    pub fn references(&self, options: &Options) -> (Vec<PathBuf>, Vec<String>) {
        let options = Options { language: None, standard: None, sanitize: false, ..options.clone() };
        let limits = Limits::new(self.problem.time_limit, self.problem.memory_limit, store::MAX_DATA);
        let build = |submission: &Submission| {
            let entry = entry_of(&self.package, &submission.path, &options)?;
            Solution::File(entry.clone()).build(limits, &options).map(|_| entry)
        };
        let accepted =
            self.package.contents.submissions.par_iter().filter(|one| one.expectation == Expectation::Accepted);
        accepted.partition_map(|submission| match build(submission) {
            Ok(entry) => Either::Left(entry),
            Err(_) => Either::Right(format!("{} cannot be built here, and is no reference", submission.name)),
        })
    }

    /// A hash of the package's programs, and of what its groups pass to them.
    pub fn digest_of_programs(package: &Package) -> Result<String> {
        let contents = &package.contents;
        let submissions = contents.submissions.iter().map(|submission| &submission.path);
        let arguments =
            contents.groups.iter().map(|group| (&group.name, &group.arguments, &group.arguments_by_validator));
        let mut all = format!("{:?}", (Vec::from_iter(arguments), contents.time_limit, &contents.checker_arguments));
        for program in contents.validators.iter().chain(&contents.checker).chain(submissions) {
            let files = WalkDir::new(program).follow_links(true).sort_by_file_name().into_iter().flatten();
            for file in files.filter(|entry| entry.file_type().is_file()) {
                all += &sha256(store::read(file.path(), store::MAX_DATA)?);
            }
        }
        Ok(sha256(all))
    }
}

/// Gives `problem` what the package says of its limits, its inputs and its outputs.
fn complete(problem: &mut Problem, package: &Package, validators: &Arc<Validators>, options: &Options) -> Result<()> {
    let contents = &package.contents;
    problem.name = package.name();
    problem.title.clone_from(&problem.name);
    // The cache knows a problem by its digest, and cannot see into its validators.
    problem.digest = sha256(format!("{}{}", problem.digest, Loaded::digest_of_programs(package)?));
    if !contents.validators.is_empty() {
        let validators = validators.clone();
        let widest = contents.widest_group();
        problem.validator = Some(Validator(Arc::new(move |input| validators.objection(widest, input))));
    }
    if let Some(checker) = &contents.checker {
        problem.programs.checker = Some(entry_of(package, checker, options)?);
        problem.programs.checker_style = Some(contents.format.checker_style());
        problem.programs.checker_arguments.clone_from(&contents.checker_arguments);
    }
    problem.comparison = contents.comparison;
    problem.memory_limit = contents.memory_limit;
    problem.unstated = Unstated { constraints: validators.can_vouch(), ..Unstated::default() };
    match contents.time_limit {
        TimeLimit::Stated(limit) => problem.time_limit = limit,
        TimeLimit::TimesSlowest(_) => problem.unstated.time_limit = true,
    }
    Ok(())
}

fn infer(package: &Package, validators: &Validators) -> Result<Inferred> {
    let contents = &package.contents;
    let widest = contents.widest_group();
    // A test that is not legal shows nothing of the problem. The small ones are asked about here, as they count most.
    let mut order = Vec::new();
    for index in contents.smallest_first() {
        let test = &contents.tests[index];
        let group = contents.groups.iter().position(|group| group.own.contains(&index)).unwrap_or(widest);
        if test.bytes > LARGEST_MINED || validators.objection(group, &test.read_input()?)?.is_none() {
            order.push(index);
        }
    }
    ensure!(!order.is_empty(), "it has no test; add its samples");

    let names: Vec<String> = order.iter().map(|&index| contents.tests[index].name.clone()).collect();
    let read = |place: usize| Ok(text::decode(&contents.tests[order[place]].read_input()?).into_owned());
    let accepts = |input: &str| validators.accept(widest, input);
    let mut jury = Jury { tests: &names, read: &read, validator: None };
    if validators.can_vouch() {
        jury.validator = Some(&accepts);
    } else if let Some(constraints) = contents.statements.first().and_then(|path| formulas(path).ok())
        && let Ok(mut inferred) =
            jury::infer(samples(contents, &order)?, &Hints { constraints, ..Hints::default() }, &jury)
        && inferred.notes.is_empty()
    {
        // Where nearly all tests keep the statement's bounds, those were read rightly, and a new test keeps them too.
        let breaking = breaking(&inferred.problem, &jury)?;
        if breaking.len() * RARE_SHARE <= names.len() {
            inferred.notes.extend(breaking);
            return Ok(inferred);
        }
    }
    jury::infer(samples(contents, &order)?, &Hints::default(), &jury)
}

/// A sentence for each test of the `jury` that is not legal in `problem`.
fn breaking(problem: &Problem, jury: &Jury) -> Result<Vec<String>> {
    let mut sentences = Vec::new();
    for (index, name) in jury.tests.iter().enumerate() {
        let input = problem.spec.read((jury.read)(index)?.as_bytes());
        let why = input.ok().and_then(|input| problem.spec.illegal(&input));
        sentences.extend(why.map(|why| format!("the test {name} seems to break a bound of the statement: {why}")));
    }
    Ok(sentences)
}

/// The comparisons in the statement at `path`, up to any section on subtasks. They read alike in every language.
fn formulas(path: &Path) -> Result<String> {
    let text = store::read_text(path, store::MAX_SOURCE)?;
    let end = regex(r"(?i)(begin|section\*?)\{(output|utdata)|#+ *output").find(&text).context("it has no output")?;
    let pattern = regex(r"\$[^$]+\$");
    let all = pattern.find_iter(&text[..end.start()]).map(|formula| formula.as_str());
    let comparisons: Vec<&str> =
        all.filter(|formula| ["\\le", "\\ge", "<"].iter().any(|sign| formula.contains(sign))).collect();
    Ok(comparisons.join("\n"))
}

/// The samples with their answers, and a few more of the small tests that stand in `order`, of different sizes.
fn samples(contents: &Contents, order: &[usize]) -> Result<Samples> {
    let tests = order.iter().map(|&index| &contents.tests[index]);
    let public = tests.clone().filter(|test| test.is_sample && test.bytes <= LARGEST_SAMPLE);
    let small: Vec<_> = tests.clone().filter(|test| !test.is_sample && test.bytes <= LARGEST_MINED).collect();
    let spread = small.iter().copied().step_by(small.len().div_ceil(MOST_MINED).max(1));
    let mut chosen: Vec<_> = public.chain(spread).collect();
    if chosen.is_empty() {
        chosen.extend(tests.take(1));
    }
    let mut samples = Samples::default();
    for test in chosen {
        // Only a sample's answer may go into the problem file, which makes it public.
        let answer = if test.is_sample { test.read_answer()? } else { None };
        samples.all.push(Sample::new(test.name.clone(), &text::decode(&test.read_input()?), answer.as_deref()));
    }
    Ok(samples)
}
