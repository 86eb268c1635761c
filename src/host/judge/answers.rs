//! The one place that says who gives the answers: a primary solver, its cross-checks, and a checker.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rayon::prelude::*;

use super::checker::Checker;
use super::marker::Marker;
use super::panel::Panel;
use super::reference::{Reference, Role};
use super::sample_check::{self, SampleCheck};
use super::setter;
use super::vetting::Vetting;
use super::witness::{self, Witness};
use crate::core::generate::families::full;
use crate::core::generate::{Recipe, SeededRecipe, smallest_possible};
use crate::core::model::input::Input;
use crate::core::model::problem::{AnswerSource, Problem};
use crate::core::seeds;
use crate::core::solve::{BoundedBfs, BuiltIn, Engine, QuickOracle, Solved, Solver};
use crate::host::run::{Options, Program};

pub const NO_SECOND_SOLVER: &str = "there is no second solver to compare the reference with; pass --slow-reference, or set `slow_reference` under [goal]";

pub struct Answers {
    pub(super) problem: Arc<Problem>,
    primary: Arc<dyn Solver>,
    /// The primary, where references give the answers.
    panel: Option<Arc<Panel>>,
    slow_reference: Option<Arc<Reference>>,
    /// The references again, where the problem was inferred.
    witness: Option<Arc<Witness>>,
    /// Where the references may have no answer to an input that keeps the constraints.
    vetting: Option<Arc<Vetting>>,
    /// The first of these that does not give up is the second opinion. None shares search code with the primary.
    cross_checks: Vec<Arc<dyn Solver>>,
    /// The plain solver, however long it takes.
    plain: Option<Arc<dyn Solver>>,
    pub(super) marker: Arc<Marker>,
    pub(super) sample_check: SampleCheck,
}

/// What a second solver says of an answer.
#[derive(Debug)]
pub enum CrossCheck {
    Agrees(&'static str),
    Differs {
        solver: &'static str,
        output: String,
    },
    /// There is none, for this reason.
    Missing(&'static str),
}

/// What stands in for a reference where the tests' own files have all the answers.
struct NoSolver;

impl Solver for NoSolver {
    fn name(&self) -> &'static str {
        "none"
    }

    fn solve(&self, _: &Problem, _: &Input) -> Result<Solved> {
        Ok(Err("nothing gives the answer to another input; pass --reference, or for a checker --checker-style"))
    }
}

/// The problem's references, and the only one again with sanitizers where it is a witness.
fn build_references(problem: &Problem, options: &Options) -> Result<(Vec<Reference>, Option<Program>)> {
    let paths = &problem.programs.references;
    let role = if problem.assumptions.is_some() { Role::Witness } else { Role::Primary };
    match (&paths[..], problem.answer_source(), role) {
        ([], ..) if options.has_answer_files => Ok((Vec::new(), None)),
        ([], AnswerSource::Reference, Role::Witness) => {
            bail!("samples do not say how to answer other inputs; pass --reference FILE with an accepted solution")
        }
        ([], AnswerSource::Reference, _) => bail!(
            "no rules give the answers of {}; pass --reference FILE with a solution that is known to be right, such as an accepted one, or set `reference` under [goal]",
            problem.name
        ),
        ([], ..) => Ok((Vec::new(), None)),
        ([only], _, Role::Witness) => {
            let build = || Reference::new(problem, only, role, options);
            let (reference, sanitized) = rayon::join(build, || witness::sanitized(problem, only, options));
            Ok((vec![reference?], sanitized))
        }
        _ => {
            let built: Vec<_> = paths.par_iter().map(|path| Reference::new(problem, path, role, options)).collect();
            Ok((built.into_iter().collect::<Result<_>>()?, None))
        }
    }
}

/// The problem's checker, if it has one. Where its style is not given, a sample or an answer of `solver` shows it.
fn build_checker(problem: &Problem, solver: &dyn Solver, options: &Options) -> Result<Option<Checker>> {
    let Some(path) = &problem.programs.checker else { return Ok(None) };
    let program = setter::build(problem, path, "checker", options)?;
    if let Some(style) = problem.programs.checker_style {
        return Ok(Some(Checker { program, style, arguments: problem.programs.checker_arguments.clone() }));
    }
    let (input, answer) = match problem.samples.first() {
        Some(sample) => (sample.input.clone(), sample.output.clone()),
        None => {
            let input = any_legal_input(problem)?;
            let answer = solver.solve(problem, &input)?.map_err(|reason| anyhow!(reason))?;
            (input, answer)
        }
    };
    Checker::detect(program, &problem.spec.write(&input), &answer).map(Some)
}

/// A small input that the validator accepts too.
fn any_legal_input(problem: &Problem) -> Result<Input> {
    const TRIES: usize = 2000;
    let mut simplest = SeededRecipe { recipe: Recipe::new(&full::FAMILY), size: smallest_possible(problem), seed: 0 };
    if let Ok(input) = simplest.generate_defined(problem) {
        return Ok(input);
    }
    let unvetted = problem.without_validator();
    for test in (0..TRIES).filter_map(|number| seeds::small(&unvetted, 0, number)) {
        if problem.vet(&test.input)? {
            return Ok(test.input);
        }
    }
    bail!("no legal input was found on which to learn how the checker is called; add a sample, or pass --checker-style")
}

impl Answers {
    pub(super) fn new(mut problem: Problem, engine: Engine, options: &Options) -> Result<Self> {
        let (mut references, sanitized) = build_references(&problem, options)?;
        let build_slow = |path| Reference::new(&problem, path, Role::Slow, options).map(Arc::new);
        let slow_reference = problem.programs.slow_reference.as_deref().map(build_slow).transpose()?;
        let has_no_solver = references.is_empty() && problem.answer_source() == AnswerSource::Reference;
        let built_in: Arc<dyn Solver> =
            if has_no_solver { Arc::new(NoSolver) } else { Arc::new(BuiltIn::fast(engine)) };
        let checker = build_checker(&problem, references.first().map_or(&*built_in, |first| first), options)?;
        if let Some(checker) = &checker {
            problem.programs.checker_style = Some(checker.style);
        }
        let may_allow_several = problem.unstated.one_answer && checker.is_none() && !has_no_solver;
        let lenient = may_allow_several.then(|| SampleCheck::allowing_several(&mut problem, &mut references));
        let marker = Arc::new(Marker { problem: problem.clone(), checker });

        // The samples of a built-in goal were checked when the problem was loaded, but not by a checker.
        if references.is_empty() && !problem.is_built_in() && !has_no_solver {
            sample_check::first_caveat(&marker, &*built_in)?;
        }
        let sample_check = lenient.unwrap_or_else(|| SampleCheck::of(&marker, &mut references))?;

        let panel = if references.is_empty() { None } else { Some(Arc::new(Panel::new(references, marker.clone()))) };
        let of_inferred = panel.clone().filter(|_| problem.assumptions.is_some());
        let witness = of_inferred.map(|panel| Arc::new(Witness::new(&problem, panel, sanitized)));
        let may_lack_answers = panel.clone().filter(|panel| panel.votes() || witness.is_some());
        let vetting = may_lack_answers.map(|panel| Vetting::new(panel, witness.clone()));
        if let Some(vetting) = &vetting {
            problem.validator = Some(vetting.validator());
        }

        let (cross_checks, plain): (Vec<Arc<dyn Solver>>, _) = match slow_reference.clone() {
            Some(slow) => (vec![slow.clone() as _], Some(slow as _)),
            None if panel.is_some() || has_no_solver => (Vec::new(), None),
            None => {
                let bounded = problem.goal().searches_from_every_cell().then(|| Arc::new(BoundedBfs) as _);
                (
                    [Arc::new(QuickOracle) as _].into_iter().chain(bounded).collect(),
                    Some(Arc::new(BuiltIn::ORACLE) as _),
                )
            }
        };
        let primary: Arc<dyn Solver> = match panel.clone() {
            Some(panel) => panel,
            None => built_in,
        };
        let problem = Arc::new(problem);
        Ok(Self {
            problem,
            primary,
            panel,
            slow_reference,
            witness,
            vetting,
            cross_checks,
            plain,
            marker,
            sample_check,
        })
    }

    /// What the samples have shown of the references.
    pub fn sample_notes(&self) -> &[String] {
        &self.sample_check.notes
    }

    /// Refuses to go on to judge data if its answers would not be written as the samples' are.
    pub fn check_fit_for_judge_data(&self) -> Result<()> {
        ensure!(
            !self.sample_check.has_other_tokens,
            "the reference's output is not that of a sample, so a judge could fail right solutions on its answers; correct the reference, or say what is right with --compare or --checker"
        );
        Ok(())
    }

    /// What the references have shown of each other so far. A `solution` may take a side where they are split.
    pub fn notes_on_votes(&self, solution: Option<&Program>) -> Result<Vec<String>> {
        self.panel.as_ref().map_or(Ok(Vec::new()), |panel| panel.notes(solution))
    }

    /// A note for each limit of a reference that has kept inputs from being judge data.
    pub fn notes_on_limits(&self) -> Vec<String> {
        self.vetting.iter().flat_map(|vetting| vetting.notes()).collect()
    }

    /// From now on, the references give up an input that takes them long.
    pub fn hurry(&self) {
        self.members().for_each(Reference::hurry);
    }

    fn members(&self) -> impl Iterator<Item = &Reference> {
        self.panel.iter().flat_map(|panel| &panel.members)
    }

    /// The references that vote.
    pub fn references(&self) -> impl Iterator<Item = &Program> {
        self.members().map(|member| &member.program)
    }

    /// The name of what gives the answers.
    pub fn primary(&self) -> &'static str {
        self.primary.name()
    }

    /// The setter's references and checker.
    pub(super) fn programs(&self) -> impl Iterator<Item = &Program> {
        let slow_reference = self.slow_reference.iter().map(|reference| &reference.program);
        self.references().chain(slow_reference).chain(self.marker.checker.iter().map(|checker| &checker.program))
    }

    pub fn has_cross_check(&self) -> bool {
        !self.cross_checks.is_empty()
    }

    /// Whether more than one solver has a say in the answers.
    pub fn has_second_opinion(&self) -> bool {
        self.has_cross_check() || self.references().count() > 1
    }

    pub fn expected(&self, input: &Input) -> Result<String> {
        self.primary.solve(&self.problem, input)?.map_err(|reason| anyhow!(reason))
    }

    /// Whether the problem's own validator accepts `input`. The problem's whole vetting would run the references too.
    pub fn passes_own_validator(&self, input: &Input) -> Result<bool> {
        self.marker.problem.vet(input)
    }

    /// Whether `answer` to `input` is a reference's "infinity", so that the input is probably illegal.
    pub fn is_infinite(&self, input: &Input, answer: &str) -> Result<bool> {
        self.witness().map_or(Ok(false), |witness| witness.is_infinite(input, answer))
    }

    pub fn witness(&self) -> Option<&Witness> {
        self.witness.as_deref()
    }

    /// The first reference.
    pub fn reference(&self) -> Option<&Program> {
        self.references().next()
    }

    /// The references' answer from warm runs on `input`, written as `text`. It may pass an output, and must never fail one.
    pub(super) fn expected_warm(&self, input: &Input, text: &[u8]) -> Option<String> {
        self.panel.as_ref()?.solve_warm(input, text)
    }

    /// The answer of a warm run where there is one. It may guide a search, and must never be written down.
    pub fn expected_quickly(&self, input: &Input) -> Result<String> {
        match self.expected_warm(input, self.problem.spec.write(input).as_bytes()) {
            Some(answer) => Ok(answer),
            None => self.expected(input),
        }
    }

    /// The name of the slow and plain solver, and its output, however long that takes.
    pub fn plain(&self, input: &Input) -> Result<(&'static str, String)> {
        let solver = self.plain.as_ref().context(NO_SECOND_SOLVER)?;
        let output = solver.solve(&self.problem, input)?.map_err(|reason| anyhow!("{reason}; try a smaller input"))?;
        Ok((solver.name(), output))
    }

    /// Asks a second solver, within a budget.
    pub fn cross_check(&self, input: &Input, answer: &str) -> Result<CrossCheck> {
        let mut reason = "there is no slow reference";
        for solver in &self.cross_checks {
            match solver.solve(&self.problem, input)? {
                Ok(output) => return self.compare(input, answer, solver.name(), output),
                Err(gave_up) => reason = gave_up,
            }
        }
        match self.panel.as_ref().filter(|panel| panel.votes()) {
            Some(panel) if panel.confirms(input, answer)? => Ok(CrossCheck::Agrees("another-reference")),
            Some(_) => Ok(CrossCheck::Missing("only one of the references is quick enough")),
            None => Ok(CrossCheck::Missing(reason)),
        }
    }

    /// Whether `output`, from `solver`, bears out `answer`. With a checker, each must accept the other.
    pub fn compare(&self, input: &Input, answer: &str, solver: &'static str, output: String) -> Result<CrossCheck> {
        // Only a checker reads the input, which may be long.
        let text = if self.problem.has_checker() { self.problem.spec.write(input) } else { String::new() };
        let agrees = self.marker.agree(text.as_bytes(), answer, &output)?;
        Ok(if agrees { CrossCheck::Agrees(solver) } else { CrossCheck::Differs { solver, output } })
    }

    /// Why `output` is not a right answer to `input`, if it is not.
    pub fn check(&self, input: &[u8], expected: &str, output: &[u8]) -> Result<Option<String>> {
        self.marker.check(input, expected, output)
    }
}
