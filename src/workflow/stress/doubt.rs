//! Why a failing input of an inferred problem may not be legal, so that nobody is blamed for it.

use std::fmt;
use std::time::Duration;

use anyhow::Result;

use super::settings::Settings;
use crate::core::infer::ROOMY_SIDE;
use crate::core::model::grid::Size;
use crate::core::model::input::{Case, Input, Var};
use crate::core::model::problem::Problem;
use crate::core::seeds;
use crate::core::testcase::Test;
use crate::host::judge::{Care, Screen};
use crate::host::run::{Verdict, is_stop};
use crate::host::sys::shell_word;
use crate::search::solution::Failure;

/// Hardly any statement bounds a side by less than this. Some bound it by just a little more.
const SURE_SIDE: i64 = 5;

/// So many inputs of noise are drawn at the samples' sizes, and so many judged. Under half of those tell nothing.
const DRAWN: usize = 48;
const JUDGED: usize = 24;
const TIME_TO_JUDGE: Duration = Duration::from_secs(5);

/// The samples are unlike the new inputs if luck would let a solution pass them less often than this.
const LEAST_LUCK: f64 = 0.05;

/// A program may be written to fit one case, and is mended until it passes all. So luck is judged on two or three.
const LEAST_LUCKY_CASES: usize = 2;
const MOST_LUCKY_CASES: usize = 3;

/// `--drop` takes the start of a sentence, and so many characters tell it from others.
const START_OF_SENTENCE: usize = 30;

pub enum Doubt {
    /// The input breaks this assumption.
    Breaks(String),
    /// It may break these sentences, which were not understood.
    Unread(Vec<String>),
    /// It needs a side longer than this, which is all that the samples show to be allowed.
    LongerSide(i64),
    /// The solution passes the samples and fails nearly all else, as it would if they kept an unknown promise.
    UnlikeSamples { failed: usize, judged: usize },
}

/// A failure that blames nobody.
pub struct Doubtful {
    pub doubt: Doubt,
    pub failure: Failure,
}

impl Doubt {
    /// The doubt about `shrunk`, which is the smallest failure that was found from the `first` one, if there is any.
    pub fn about(screen: &Screen, settings: &Settings, first: &Test, shrunk: &Failure) -> Result<Option<Self>> {
        let problem = &screen.judge.problem;
        let Some(assumptions) = &problem.assumptions else { return Ok(None) };
        let is_vouched_for = problem.programs.validator.is_some() || settings.generator.is_some();
        if first.origin.is_given() || is_vouched_for || is_of_samples(problem, &shrunk.test.input) {
            return Ok(None);
        }
        if !assumptions.unread.is_empty() {
            return Ok(Some(Self::Unread(assumptions.unread.clone())));
        }
        // The page of a function has all its bounds, and without one its examples are few and tiny.
        if problem.spec.is_of_calls() {
            return Ok(None);
        }
        let sides = unbounded_sides(problem);
        let sure_side = longest(sample_cases(problem), &sides).max(SURE_SIDE);
        if longest(shrunk.test.input.cases.iter(), &sides) > sure_side {
            return Ok(Some(Self::LongerSide(sure_side)));
        }
        let is_statement_unknown = !sides.is_empty() || assumptions.states_nothing();
        let is_quick = matches!(shrunk.judgement.verdict, Verdict::Wa | Verdict::Re);
        if !is_statement_unknown || !is_quick {
            return Ok(None);
        }
        let time = settings.search.time.map(|_| TIME_TO_JUDGE);
        screen.within(time, || unlike_samples(screen, settings.seed))
    }

    /// Whether the search ended at its failure. One that breaks an assumption is looked for only after a pass.
    pub fn ends_the_search(&self) -> bool {
        !matches!(self, Self::Breaks(_))
    }

    /// What the input breaks, or may break.
    pub fn property(&self) -> String {
        match self {
            Self::Breaks(assumption) => assumption.clone(),
            Self::Unread(sentences) => sentences.join("\n"),
            Self::LongerSide(side) => format!("a bound of {side} or a little more on the sides"),
            Self::UnlikeSamples { .. } => "an unknown promise".to_owned(),
        }
    }
}

fn sample_cases(problem: &Problem) -> impl Iterator<Item = &Case> {
    problem.samples.iter().flat_map(|sample| &sample.input.cases)
}

fn is_of_samples(problem: &Problem, input: &Input) -> bool {
    input.cases.iter().all(|case| sample_cases(problem).any(|known| known == case))
}

/// The greatest value of any of `sides` in `cases`, or 0.
fn longest<'a>(cases: impl Iterator<Item = &'a Case>, sides: &[Var]) -> i64 {
    cases.flat_map(|case| sides.iter().map(|&side| case.get(side, 0))).max().unwrap_or(0)
}

/// The sides whose greatest value is only guessed from the samples.
fn unbounded_sides(problem: &Problem) -> Vec<Var> {
    let spec = &problem.spec;
    let sides: Vec<Var> = spec.vars().filter(|&var| spec.is_side(var)).collect();
    let near_samples = i128::from(longest(sample_cases(problem), &sides).max(ROOMY_SIDE));
    let caps = problem.guessed_caps().into_iter();
    caps.filter(|cap| sides.contains(&cap.var) && cap.guessed <= near_samples).map(|cap| cap.var).collect()
}

/// The doubt that arises if the solution fails too many new inputs to have passed the samples by luck.
fn unlike_samples(screen: &Screen, seed: u64) -> Result<Option<Doubt>> {
    let problem = &screen.judge.problem;
    let lucky_cases = sample_cases(problem).take(MOST_LUCKY_CASES).count();
    if lucky_cases < LEAST_LUCKY_CASES {
        return Ok(None);
    }
    // One more pass is counted than was seen, since a few runs prove no certainty.
    let share = |passed: usize, of: usize| (passed + 1) as f64 / (of + 1) as f64;
    let is_luck = |passed: usize, of: usize| share(passed, of).powi(lucky_cases as i32) >= LEAST_LUCK;
    let modest = seeds::modest(problem);
    let sizes: Vec<Size> = sample_cases(problem).map(|case| case.shape.size).collect();
    let draw = |(number, &size)| seeds::noise(modest.as_ref().unwrap_or(problem), seed, number, size);
    let drawn = (0..DRAWN).zip(sizes.iter().cycle()).filter_map(draw);
    let mut passed = 0;
    let mut judged = 0;
    for test in drawn.filter(|test| !is_of_samples(problem, &test.input)) {
        if judged == JUDGED || is_luck(passed, JUDGED) {
            break;
        }
        match screen.try_input(&test.input, Care::Warm) {
            Ok(Ok((_, judgement))) => {
                judged += 1;
                passed += usize::from(judgement.verdict == Verdict::Ac);
            }
            Ok(Err(_)) => {}
            Err(error) if is_stop(&error) => break,
            Err(error) => return Err(error),
        }
    }
    if judged < JUDGED / 2 || is_luck(passed, judged) {
        return Ok(None);
    }
    Ok(Some(Doubt::UnlikeSamples { failed: judged - passed, judged }))
}

/// The flag that strikes out `sentence`.
fn drop_flag(sentence: &str) -> String {
    let start: String = sentence.chars().take(START_OF_SENTENCE).collect();
    format!("--drop {}", shell_word(start.trim_end()))
}

/// The reason and how to settle it, as the end of "That input is doubtful, as".
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Breaks(assumption) => write!(
                f,
                "it breaks the assumption `{assumption}`, so it is no failure; if the statement allows it, pass --drop {}",
                shell_word(assumption)
            ),
            Self::Unread(sentences) => {
                let flags: Vec<String> = sentences.iter().map(|sentence| drop_flag(sentence)).collect();
                write!(
                    f,
                    "the constraint `{}` was not understood; if the input keeps that, pass {}, or remove `not_read` \
                     from a problem file. If it does not, state the promise with --constraints too, or pass --validator",
                    sentences.join("` or `"),
                    flags.join(" ")
                )
            }
            Self::LongerSide(side) => write!(
                f,
                "no failure was found with sides of up to {side}, and no sample shows that a longer one is allowed; \
                 give the bounds with --statement or --constraints"
            ),
            Self::UnlikeSamples { failed, judged } => write!(
                f,
                "the programs agree on every sample and differ on {failed} of {judged} new inputs, so the samples may \
                 keep a promise that was not found; give the bounds and any promises with --statement or --constraints"
            ),
        }
    }
}
