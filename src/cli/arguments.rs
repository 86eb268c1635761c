//! The arguments that several commands share.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, ensure};
use clap::ValueEnum;

use super::choices::CheckerStyleArg;
use super::context::Context;
use super::hints::{HintArgs, References, assumptions, load_recognised};
use crate::core::base::text::some_of;
use crate::core::base::text::units::{parse_duration, parse_memory};
use crate::core::generate;
use crate::core::infer::{Samples, arity_of};
use crate::core::model::catalogue::Entry;
use crate::core::model::grid::Size;
use crate::core::model::problem::{Comparison, Problem};
use crate::core::testcase::Test;
use crate::host::judge::{Judge, with_validator};
use crate::host::load;
use crate::host::run::{Config, Options, Sandbox, Solution};
use crate::host::store;
use crate::host::sys::shell_word;
use crate::workflow::package::{Loaded, PROBLEM_FILE, Package, is_package};
use crate::workflow::samples::{self, Place};
use crate::workflow::suite::folder::Folder;

const DEFAULT_RECORDS: &str = "gridsmith-records";

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// A name or alias from `gridsmith problems`, a BOJ number, a problem's address, the path of a problem file (with a
    /// `/` or an extension), a Kattis or Polygon package, or samples or a statement as `gridsmith infer` takes them
    #[arg(value_name = "PROBLEM")]
    name: PathBuf,
    /// Replace the problem's largest size
    #[arg(long, value_name = "ROWSxCOLS")]
    max_size: Option<Size>,
    #[command(flatten)]
    hints: HintArgs,
    /// The package that they name, once it has been loaded. Its files and programs last as long as this.
    #[arg(skip)]
    package: OnceLock<Loaded>,
    /// The solution's source, which may tell its samples from those of others.
    #[arg(skip)]
    source: Option<PathBuf>,
}

/// A problem, and where its answers come from.
#[derive(clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// The folder for failures and mismatches
    #[arg(long, value_name = "DIR", default_value = DEFAULT_RECORDS)]
    pub records: PathBuf,
    /// Take the answers from this program. If it is repeated, the programs vote
    #[arg(long = "reference", value_name = "SOLUTION", help_heading = "Answers")]
    references: Vec<PathBuf>,
    /// Check the reference with this program
    #[arg(long, value_name = "SOLUTION", help_heading = "Answers")]
    slow_reference: Option<PathBuf>,
    /// Judge outputs with this program, where many are right
    #[arg(long, value_name = "PROGRAM", help_heading = "Answers")]
    checker: Option<PathBuf>,
    /// How the checker is called [default: Kattis's if it behaves so, otherwise testlib's]
    #[arg(long, value_name = "STYLE", help_heading = "Answers")]
    checker_style: Option<CheckerStyleArg>,
    /// How outputs are compared where there is no checker: tokens, lines, any-case, any-order, yes-no, or within a tolerance such as 1e-6 [default: tokens]
    #[arg(long, value_name = "WHAT", help_heading = "Answers")]
    compare: Option<Comparison>,
    /// Replace the problem's time limit, as in 2s
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Running programs")]
    time_limit: Option<Duration>,
    /// Replace the problem's memory limit, as in 256MB
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Running programs")]
    memory_limit: Option<u64>,
    /// Give slower languages no extra time or memory
    #[arg(long, help_heading = "Running programs")]
    no_allowance: bool,
    /// Take solutions to be in this language, whatever their names
    #[arg(long, value_name = "NAME", help_heading = "Running programs")]
    language: Option<String>,
    /// Build C++ solutions by this standard, as in 17 [default: the first of 20, 17, 23, 14 and 11 that compiles]
    #[arg(long = "std", value_name = "YEAR", value_parser = parse_standard, help_heading = "Running programs")]
    standard: Option<u8>,
    /// Build C and C++ solutions with the address and undefined-behaviour sanitizers
    #[arg(long, help_heading = "Running programs")]
    sanitize: bool,
    #[command(flatten)]
    running: RunArgs,
}

/// What any command needs that may run a program, if only the problem's validator.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Also require that this program accepts each input
    #[arg(long, value_name = "PROGRAM", help_heading = "Running programs")]
    validator: Option<PathBuf>,
    #[command(flatten)]
    building: BuildArgs,
}

/// How any program is built and run.
#[derive(clap::Args)]
pub struct BuildArgs {
    /// Compile and run programs under bubblewrap. Otherwise they run with your rights
    #[arg(long, help_heading = "Running programs")]
    sandbox: bool,
    /// A file that adds or changes languages [default: ~/.config/gridsmith/config.toml]
    #[arg(long, value_name = "FILE", help_heading = "Running programs")]
    config: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct SolutionArgs {
    /// A source file in C, C++, Java, Kotlin, Go, Python, Rust or JavaScript, or an executable. If it is
    /// named in the place of the problem, the samples beside it are used
    solution: Option<PathBuf>,
    /// The command that runs the solution, in place of a file
    #[arg(long, value_name = "WORDS")]
    cmd: Option<String>,
}

fn name_of(choice: impl ValueEnum) -> Option<String> {
    Some(choice.to_possible_value()?.get_name().to_owned())
}

fn parse_standard(text: &str) -> Result<u8> {
    let year = text.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok();
    year.filter(|year| [11, 14, 17, 20, 23].contains(year)).ok_or_else(|| anyhow!("write 11, 14, 17, 20 or 23"))
}

impl ProblemArgs {
    /// Whether they name samples, from which the problem is to be recognised or inferred.
    pub fn are_samples(&self) -> bool {
        samples::are_at(&self.name) && !load::names_a_problem(&self.name) && !self.are_a_package()
    }

    /// Whether they name a jury's package. A bare name of the catalogue never does, as a package runs programs.
    pub fn are_a_package(&self) -> bool {
        is_package(&self.name) && !load::names_a_problem(&self.name)
    }

    /// The package that they name. Its programs are built with `options`.
    pub fn package(&self, options: &Options) -> Result<&Loaded> {
        if let Some(loaded) = self.package.get() {
            return Ok(loaded);
        }
        ensure!(
            self.hints.words().is_empty(),
            "--statement, --constraints, --layout, --drop and --no-catalogue are for samples; to describe a package's \
             input, put a problem file in it as {PROBLEM_FILE}"
        );
        let loaded = Loaded::new(Package::open(&self.name)?, options)?;
        Ok(self.package.get_or_init(|| loaded))
    }

    fn samples(&self) -> Result<Samples> {
        samples::read(std::slice::from_ref(&self.name), self.hints.statement.as_deref(), self.source.as_deref())
    }

    /// The number of arguments, if they name samples that are calls of a function.
    pub fn arity(&self) -> Option<usize> {
        arity_of(&self.samples().ok()?)
    }

    pub fn load(&self, context: &Context) -> Result<Problem> {
        let problem = self.load_with(context, None)?;
        note_assumptions(context, &problem);
        Ok(problem)
    }

    fn load_with(&self, context: &Context, references: Option<References>) -> Result<Problem> {
        let mut problem = if self.are_a_package() {
            let plain = Options { progress: context.progress.clone(), ..Options::default() };
            let options = references.map_or(&plain, |references| references.options);
            let loaded = self.package(options)?;
            context.console.notes(&loaded.notes);
            loaded.problem.clone()
        } else if self.are_samples() {
            let samples = self.samples()?;
            match self.hints.entry_for(&samples) {
                Some(entry) => load_recognised(context, entry, &samples)?,
                None => self.hints.infer(context, &samples, references)?.problem,
            }
        } else {
            ensure!(
                self.hints.words().is_empty(),
                "--statement, --constraints, --layout, --drop and --no-catalogue are for samples; change a problem in its file"
            );
            load::load_problem(&self.name)?
        };
        if let Some(size) = self.max_size {
            problem = problem.with_largest(size).map_err(|refusal| anyhow!("--max-size: {refusal}"))?;
        }
        Ok(problem)
    }

    /// The samples that these arguments name and that were too large to infer `problem` from.
    pub fn large_samples(&self, problem: &Problem) -> Result<Vec<Test>> {
        if self.are_samples() { samples::large_tests(self.samples()?, problem) } else { Ok(Vec::new()) }
    }

    /// The file of `--statement`, for a package. It is still read if it says something of samples.
    pub fn statement_to_ship(&mut self) -> Option<PathBuf> {
        let is_read = self.are_samples() && self.hints.statement.as_deref().is_some_and(samples::may_be_statement);
        if is_read { self.hints.statement.clone() } else { self.hints.statement.take() }
    }

    /// Whether these arguments are `word` alone.
    pub fn is_just(&self, word: &str) -> bool {
        self.name == Path::new(word) && self.max_size.is_none()
    }

    /// Refuses `problem`, which these arguments name, if no input can be made for it.
    pub fn check_satisfiable(&self, problem: &Problem) -> Result<()> {
        generate::check_satisfiable(problem).map_err(|mistake| match self.max_size {
            Some(size) => anyhow!("within {size}, {}; raise --max-size", mistake.cause),
            None => mistake.in_file(self.name.display()),
        })
    }

    /// These arguments as a shell must be given them: the problem, and then the flags.
    pub fn words(&self) -> [String; 2] {
        let size = self.max_size.map_or(String::new(), |size| format!(" --max-size {size}"));
        [shell_word(&self.name), size + &self.hints.words()]
    }
}

fn note_assumptions(context: &Context, problem: &Problem) {
    if problem.assumptions.is_some() {
        context
            .console
            .note(&format!("this problem was inferred from samples, and assumes:\n{}", assumptions(problem)));
    }
}

impl BuildArgs {
    /// `secrets` are folders that a sandbox must hide.
    pub fn options(&self, context: &Context, secrets: &[&Path]) -> Result<Options> {
        let sandbox = if self.sandbox { Some(Sandbox::new(secrets)?) } else { None };
        Ok(Options {
            config: Config(self.config.clone()),
            sandbox,
            progress: context.progress.clone(),
            ..Options::default()
        })
    }
}

impl RunArgs {
    fn name_validator(&self, problem: &mut Problem) {
        problem.programs.validator = self.validator.clone().or(problem.programs.validator.take());
    }

    /// The problem that `arguments` name, with its validator built if it has one.
    pub fn load(&self, context: &Context, arguments: &ProblemArgs) -> Result<Problem> {
        let options = self.building.options(context, &[])?;
        let mut problem =
            arguments.load_with(context, Some(References { paths: &[], written: &[], options: &options }))?;
        note_assumptions(context, &problem);
        self.name_validator(&mut problem);
        with_validator(problem, &options)
    }
}

impl JudgeArgs {
    /// Whether a goal or a reference gives the problem answers.
    pub fn has_answers(&self) -> Result<bool> {
        if self.problem.are_a_package() {
            return Ok(true);
        }
        if self.problem.are_samples() {
            let known = self.problem.hints.entry_for(&self.problem.samples()?).map(Entry::load).transpose()?;
            return Ok(!self.references.is_empty() || known.is_some_and(|problem| problem.rules.is_some()));
        }
        let problem = load::load_problem(&self.problem.name)?;
        Ok(!self.references.is_empty() || !problem.programs.references.is_empty() || problem.rules.is_some())
    }

    /// `secrets` are folders of expected outputs, which a sandbox must hide.
    pub fn load(&self, context: &Context, secrets: &[&Path]) -> Result<Judge> {
        let judge = self.load_quietly(context, secrets)?;
        note_assumptions(context, &judge.problem);
        Ok(judge)
    }

    /// The same for judging on `folder`. If that has all its answers, nothing else need give any.
    pub fn load_for_folder(&self, context: &Context, folder: &Folder) -> Result<Judge> {
        let has_answer_files = folder.tests.iter().all(|test| test.output.is_some());
        let judge = self.load_with(context, Options { has_answer_files, ..self.options(context, &[&folder.path])? })?;
        note_assumptions(context, &judge.problem);
        Ok(judge)
    }

    /// Like [`Self::load`], for a command that shows any assumptions itself.
    pub fn load_quietly(&self, context: &Context, secrets: &[&Path]) -> Result<Judge> {
        self.load_with(context, self.options(context, secrets)?)
    }

    fn load_with(&self, context: &Context, options: Options) -> Result<Judge> {
        let references = References { paths: &self.references, written: &self.references, options: &options };
        let mut problem = self.problem.load_with(context, Some(references))?;
        self.running.name_validator(&mut problem);
        let programs = &mut problem.programs;
        if !self.references.is_empty() {
            programs.references.clone_from(&self.references);
        } else if self.problem.are_a_package() && programs.references.is_empty() && !options.has_answer_files {
            let (accepted, notes) = self.problem.package(&options)?.references(&options);
            context.console.notes(&notes);
            programs.references = accepted;
        }
        for (given, program) in
            [(&self.slow_reference, &mut programs.slow_reference), (&self.checker, &mut programs.checker)]
        {
            *program = given.clone().or(program.take());
        }
        // The file's style is that of the file's checker.
        if self.checker.is_some() || self.checker_style.is_some() {
            programs.checker_style = self.checker_style.map(Into::into);
        }
        problem.comparison = self.compare.unwrap_or(problem.comparison);
        problem.time_limit = self.time_limit.unwrap_or(problem.time_limit);
        problem.memory_limit = self.memory_limit.unwrap_or(problem.memory_limit);
        problem.unstated.comparison &= self.compare.is_none();
        problem.unstated.one_answer &= self.compare.is_none();
        problem.unstated.time_limit &= self.time_limit.is_none();
        problem.unstated.memory_limit &= self.memory_limit.is_none();
        let judge = Judge::new(problem, context.engine, options)?;
        context.console.notes(judge.answers.sample_notes());
        Ok(judge)
    }

    pub fn options(&self, context: &Context, secrets: &[&Path]) -> Result<Options> {
        Ok(Options {
            language: self.language.clone(),
            standard: self.standard,
            sanitize: self.sanitize,
            no_allowance: self.no_allowance,
            ..self.running.building.options(context, &[secrets, &[&self.records]].concat())?
        })
    }

    /// Whether they put another program, limit or size in the place of the problem's own.
    pub fn changes_the_problem(&self) -> bool {
        let has_programs =
            [&self.slow_reference, &self.checker, &self.running.validator].iter().any(|path| path.is_some());
        let has_limits = self.time_limit.is_some() || self.memory_limit.is_some() || self.problem.max_size.is_some();
        has_programs || has_limits || self.compare.is_some() || !self.references.is_empty()
    }

    /// Each flag that takes a value, with that value if it is given.
    pub fn valued_flags(&self) -> [(&'static str, Option<String>); 12] {
        let path = |path: &Option<PathBuf>| path.as_ref().map(shell_word);
        let references: Vec<String> = self.references.iter().map(shell_word).collect();
        [
            ("records", (self.records != Path::new(DEFAULT_RECORDS)).then(|| shell_word(&self.records))),
            ("reference", Some(references.join(" --reference ")).filter(|words| !words.is_empty())),
            ("slow-reference", path(&self.slow_reference)),
            ("checker", path(&self.checker)),
            ("checker-style", self.checker_style.and_then(name_of)),
            ("compare", self.compare.map(|comparison| comparison.to_string())),
            ("time-limit", self.time_limit.map(|time| format!("{}ms", time.as_millis()))),
            ("memory-limit", self.memory_limit.map(|bytes| format!("{}KB", bytes >> 10))),
            ("language", self.language.as_ref().map(shell_word)),
            ("std", self.standard.map(|year| year.to_string())),
            ("validator", path(&self.running.validator)),
            ("config", path(&self.running.building.config)),
        ]
    }

    /// These arguments as a shell must be given them: the problem, and then the flags.
    pub fn words(&self) -> [String; 2] {
        let [problem, mut flags] = self.problem.words();
        let valued = self.valued_flags();
        flags.extend(valued.into_iter().filter_map(|(flag, value)| Some(format!(" --{flag} {}", value?))));
        let switches = [
            ("no-allowance", self.no_allowance),
            ("sanitize", self.sanitize),
            ("sandbox", self.running.building.sandbox),
        ];
        flags.extend(switches.into_iter().filter(|(_, on)| *on).map(|(flag, _)| format!(" --{flag}")));
        [problem, flags]
    }
}

impl SolutionArgs {
    /// The solution. If it stands in the place of the `problem`, that becomes the samples beside it.
    pub fn settle(&self, context: &Context, problem: &mut ProblemArgs) -> Result<Solution> {
        if let Some(words) = &self.cmd {
            return Ok(Solution::Command(words.clone()));
        }
        let source = self.solution.clone().unwrap_or_else(|| problem.name.clone());
        problem.source = Some(source.clone());
        if self.solution.is_some() {
            return Ok(Solution::File(source));
        }
        let name = source.display();
        let is_a_problem = load::names_a_problem(&source) || samples::are_at(&source) || is_package(&source);
        ensure!(source.is_file() && !is_a_problem, "name a solution after {name}, or its command with --cmd");
        let beside = Place::beside(&source).map(|place| place.path().to_owned());
        problem.name = beside.or(problem.hints.statement.clone()).with_context(|| {
            format!("no tool has left samples beside {name}; name the problem or its samples first, or run `gridsmith listen`")
        })?;
        context.console.note(&format!("the samples are those in {}", problem.name.display()));
        Ok(Solution::File(source))
    }
}

/// The tests in `path`, with a note if some that were built have gone.
pub fn read_folder(context: &Context, path: &Path) -> Result<Folder> {
    let folder = Folder::read(path)?;
    let missing = folder.missing();
    if !missing.is_empty() {
        let names: Vec<&str> = missing.iter().map(String::as_str).collect();
        context.console.note(&format!(
            "the manifest lists files that are missing: {}; build again to restore them",
            some_of(&names)
        ));
    }
    for link in &folder.dangling {
        context.console.note(&format!("{} is a link that leads nowhere, and is left out", link.display()));
    }
    Ok(folder)
}

/// Writes a file that the user is to edit. One that is there with other text is left alone, as it may hold their work.
pub fn write_new(path: &Path, text: &str) -> Result<()> {
    let is_free = !path.is_file() || std::fs::read(path).is_ok_and(|old| old.is_empty() || old == text.as_bytes());
    ensure!(is_free, "{} exists, and was left as it is; remove it, or name another file with -o", path.display());
    store::write(path, text)
}
