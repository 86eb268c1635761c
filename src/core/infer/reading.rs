//! From a layout and its coordinates to a whole draft: names, what is stated, and all that is assumed.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail};

use super::cells::Clues;
use super::comparison::Comparison;
use super::construed::{Construed, Meanings};
use super::coordinates::Coordinates;
use super::draft::{Guess, ProblemDraft};
use super::evidence::Evidence;
use super::hints::Hints;
use super::mining::{Knowledge, Mine, Mined};
use super::pasted::{Pasted, Promise};
use super::ranges::{self, StatedBounds};
use super::sampled::Sampled;
use super::samples::Samples;
use super::stated::{chained, match_names};
use super::topics::Topics;
use super::{outline, spoken};
use crate::core::base::text::{Mistake, Position};
use crate::core::model::input::{Expr, InputSpec, Relation, Rule, Sizes, Standard, Term};
use crate::core::model::problem::Problem;

/// With more promises than this, hardly any input but the samples would keep them all.
pub const MOST_PROMISES: usize = 16;

/// What is assumed of a board whose stated sides would make it too large to hold.
pub const MOST_GUESSED_CELLS: usize = 1_000_000;

/// All that is known beside a layout.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub samples: &'a Samples,
    pub hints: &'a Hints,
    pub pasted: &'a Pasted,
    /// Whether the layout's names are those of the bounds.
    pub has_own_names: bool,
    pub knowledge: Knowledge,
}

/// One way to understand the samples.
pub struct Reading<'a> {
    pub draft: ProblemDraft<'a>,
    /// How well the pasted names suit it.
    pub gain: i32,
    /// The pasted comparisons that are about nothing in this layout, or that a sample breaks.
    pub unused: Vec<String>,
    /// The sentences that look like promises, and were not understood.
    pub unread: Vec<String>,
    /// Those that are taken to mean some of the assumptions, each with those.
    pub construed: Vec<(String, Vec<String>)>,
    /// The texts of `--drop` that have struck something out.
    pub dropped: Vec<String>,
}

impl<'a> Reading<'a> {
    /// A reading with its bounds. [`Self::add_promises`] completes it.
    pub fn new(evidence: &'a Evidence, mut coordinates: Coordinates, sources: Sources) -> Result<Self> {
        let Sources { pasted, has_own_names, knowledge, .. } = sources;
        // The pasted names are matched against a copy that has the usual names. The layout then takes the pasted names
        // first, and usual ones for the rest.
        let mut usual = evidence.layout.clone();
        outline::name_all(&mut usual, Some(&coordinates));
        let mut stated = match_names(evidence, &usual, &coordinates, pasted, has_own_names);
        let mut layout = evidence.layout.clone();
        for (var, name) in stated.names {
            layout.variables[var.0].name = name;
        }
        outline::name_all(&mut layout, Some(&coordinates));
        coordinates.keep_stated(evidence, &layout, &stated.comparisons);
        if knowledge == Knowledge::Formal && coordinates.all_pairs().next().is_none() {
            coordinates = Coordinates::NONE;
        }

        let topics = Topics { evidence, layout: &layout, comparisons: &stated.of_topics };
        let mut sides = ranges::plain_sides(coordinates.sides(evidence));
        sides.retain(|side| !StatedBounds::new(&layout, &stated.comparisons).greatest.contains(side));
        stated.comparisons.extend(topics.of_sides(&sides));
        let further = [topics.of_the_word(), pasted.conditional.clone()].concat();
        let clues = |grid| {
            let listed = pasted.alphabet_with(evidence.cells(grid)).into_iter().flatten().cloned().collect();
            Clues { underfoot: None, stated: topics.cells(grid), listed }
        };
        let clues = (0..layout.grids.len()).map(clues).collect();
        let draft = ProblemDraft::new(evidence, layout, coordinates, clues);
        let mut reading = Self {
            draft,
            gain: stated.gain,
            unused: stated.unused,
            unread: Vec::new(),
            construed: Vec::new(),
            dropped: Vec::new(),
        };
        reading.add_bounds(stated.comparisons, further, sources)?;
        Ok(reading)
    }

    /// The samples under the draft's layout and cells.
    fn sampled(&self, sources: Sources) -> Result<Sampled> {
        let unbounded = StatedBounds { least: Vec::new(), greatest: Vec::new() };
        let guesses = ranges::guesses(&self.draft, &unbounded, sources.pasted, false);
        let problem = self
            .draft
            .problem_with(&[], &guesses)
            .map_err(|mistake| refusal("the samples cannot be described", mistake))?;
        Sampled::new(problem, sources.samples)
    }

    /// States the `comparisons` and the `further` constraints that the samples keep, and guesses the missing ranges.
    fn add_bounds(&mut self, comparisons: Vec<Comparison>, further: Vec<String>, sources: Sources) -> Result<()> {
        let sampled = self.sampled(sources)?;
        let (kept, broken): (Vec<_>, Vec<_>) =
            comparisons.into_iter().partition(|comparison| sampled.keep(&comparison.to_string()));
        self.unused.extend(broken.iter().map(Comparison::to_string));
        let given = StatedBounds::new(&self.draft.layout, &kept);
        let further: Vec<String> = further.into_iter().filter(|constraint| sampled.keep(constraint)).collect();
        let bounds_length = further.iter().any(|constraint| constraint.starts_with("len("));
        self.draft.constraints = [chained(kept), further, sources.pasted.notation.clone()].concat();
        for guess in ranges::guesses(&self.draft, &given, sources.pasted, sources.knowledge == Knowledge::Formal) {
            if !(bounds_length && guess.text.starts_with("len(") && guess.text.contains("<=")) {
                self.assume(guess, sources.hints);
            }
        }
        if let Some(board) = self.draft.layout.grids.first().filter(|_| self.problem().is_err()) {
            let text = format!("{} <= {MOST_GUESSED_CELLS}", self.draft.layout.show(&board.volume()));
            self.assume(Guess { text, why: "a larger board could not be read in time" }, sources.hints);
        }
        let blame = if self.draft.constraints.is_empty() { "the samples cannot be described" } else { "the bounds" };
        let problem = self.problem().map_err(|mistake| refusal(blame, mistake))?;
        for sample in &sources.samples.all {
            if let Err(mistake) = problem.spec.read_legal(sample.input.as_bytes(), Sizes::Bounded) {
                bail!("{}; correct --constraints, or name the integers with --layout", mistake.in_file(&sample.name));
            }
        }
        Ok(())
    }

    fn problem(&self) -> Result<Problem, Mistake> {
        self.draft.problem_with(&self.draft.constraints, &self.draft.assumed)
    }

    /// Adds what the statement promises in words, and then the properties of the samples that are probably promises.
    pub fn add_promises(&mut self, sources: Sources) -> Result<()> {
        let sampled = self.sampled(sources)?;
        let promises = &sources.pasted.promises;
        let mut spoken_guesses = Vec::new();
        let mut refused = Vec::new();
        let mut said = HashMap::new();
        for Promise { sentence, clauses } in promises {
            for text in std::iter::once(sentence).chain(clauses.iter().filter(|&clause| clause != sentence)) {
                let promised = spoken::read(text, &sampled);
                for constraint in &promised.stated {
                    if !self.state(constraint.clone()) {
                        refused.push(sentence);
                    }
                }
                spoken_guesses.extend(promised.guessed.iter().cloned());
                said.insert(text.as_str(), promised);
            }
        }

        let by_their_words = Meanings { said: &said, mined: &[], held: &spoken_guesses };
        let is_open = |promise: &&Promise| match by_their_words.construe(promise) {
            Construed::Stated => refused.contains(&&promise.sentence),
            Construed::Assumed(_) => sources.knowledge != Knowledge::Formal,
            Construed::Unread => true,
        };
        let open: Vec<String> = promises.iter().filter(is_open).map(|promise| promise.sentence.clone()).collect();
        let mine = Mine {
            sampled: &sampled,
            coordinates: &self.draft.coordinates,
            has_refusal: self.draft.evidence.answers.has_refusal,
            knowledge: sources.knowledge,
            unread: &open,
        };
        let mined = mine.promises();
        let held = self.assume_promises(spoken_guesses, &mined, &sampled, sources.hints)?;

        let meanings = Meanings { said: &said, mined: &mined, held: &held };
        for promise in promises {
            let sentence = &promise.sentence;
            match meanings.construe(promise) {
                _ if refused.contains(&sentence) => self.leave_unread(sentence, sources.hints),
                Construed::Stated => {}
                Construed::Assumed(assumed) => self.construed.push((sentence.clone(), assumed)),
                Construed::Unread => self.leave_unread(sentence, sources.hints),
            }
        }
        Ok(())
    }

    /// Assumes the guesses that sentences have proposed, and then the `mined` ones, as far as they say anything new.
    /// Returns those that are taken care of: inputs will keep them, or they have been overruled or struck out.
    fn assume_promises(
        &mut self,
        spoken: Vec<String>,
        mined: &[Mined],
        sampled: &Sampled,
        hints: &Hints,
    ) -> Result<Vec<String>> {
        let stated = self.problem().map_err(|mistake| refusal("the bounds", mistake))?;
        let mut spec = stated.spec.clone();
        // What the statement seems to say of a count takes the place of a tighter guess.
        let spoken_specs: Vec<InputSpec> = spoken.iter().filter_map(|text| sampled.kept(text)).collect();
        let bounded_counts: Vec<Expr> =
            spoken_specs.iter().flat_map(|alone| alone.rules(Standard::Legal)).filter_map(counted).collect();
        let spoken = spoken.into_iter().map(|text| (Guess { text, why: "the statement seems to say so" }, &[][..]));
        let mined =
            mined.iter().map(|mined| (Guess { text: mined.text.clone(), why: "in every sample" }, &bounded_counts[..]));

        let most = self.draft.assumed.len() + MOST_PROMISES;
        let mut held = Vec::new();
        for (guess, settled_counts) in spoken.chain(mined) {
            let Some(alone) = sampled.kept(&guess.text).filter(|_| self.draft.assumed.len() < most) else { continue };
            let is_settled = |rule: &Rule| counted(rule).is_some_and(|count| settled_counts.contains(&count));
            let is_useful = |rule: &Rule| !is_overruled(rule, &stated) && !is_settled(rule) && !is_implied(rule, &spec);
            let text = guess.text.clone();
            if alone.rules(Standard::Legal).any(is_useful) && self.assume(guess, hints) {
                // At the stated sizes, a claim may take too long to check.
                let Ok(stricter) = self.problem() else {
                    self.draft.assumed.pop();
                    continue;
                };
                spec = stricter.spec;
            }
            held.push(text);
        }
        Ok(held)
    }

    /// Adds `constraint`, unless the problem cannot have it. Returns whether the problem has it.
    fn state(&mut self, constraint: String) -> bool {
        if self.draft.constraints.contains(&constraint) {
            return true;
        }
        self.draft.constraints.push(constraint);
        let is_possible = self.problem().is_ok();
        if !is_possible {
            self.draft.constraints.pop();
        }
        is_possible
    }

    /// Lists `sentence` as not understood, unless the user has struck it out.
    fn leave_unread(&mut self, sentence: &str, hints: &Hints) {
        match hints.drop_of_sentence(sentence) {
            Some(text) => self.dropped.push(text.clone()),
            None => self.unread.push(sentence.to_owned()),
        }
    }

    /// Assumes `guess`, unless the user has struck it out. Returns whether it is assumed.
    fn assume(&mut self, guess: Guess, hints: &Hints) -> bool {
        let dropped = hints.drop_of_assumption(&guess.text);
        match dropped {
            Some(text) => self.dropped.push(text.clone()),
            None => self.draft.assumed.push(guess),
        }
        dropped.is_none()
    }
}

fn refusal(blame: &str, mistake: Mistake) -> anyhow::Error {
    anyhow!("{blame}: {}; {}", mistake.cause, mistake.remedy)
}

/// The count that `rule` gives a greatest value, if it does.
fn counted(rule: &Rule) -> Option<Expr> {
    match rule {
        Rule::Compare(count @ Expr::Term(Term::Measure(_)), Relation::AtMost, _) => Some(count.clone()),
        _ => None,
    }
}

/// Whether `problem` states a rule about the same quantity, which takes the place of the guessed `rule`.
fn is_overruled(rule: &Rule, problem: &Problem) -> bool {
    // In a draft's file, what is stated stands before the first assumption.
    let first = problem.assumptions.iter().flat_map(|all| all.constraints.first()).map(|first| first.line).next();
    let is_stated = |position: Position| first.is_none_or(|first| position.line < first);
    let constraints = problem.spec.constraints(Standard::Legal);
    let mut stated = constraints.filter(|known| known.position.is_some_and(is_stated)).map(|known| &known.rule);
    match (rule, rule.terms().first()) {
        (_, Some(measure @ Term::Measure(_))) => stated.any(|known| known.terms().contains(measure)),
        (Rule::Compare(lesser @ Expr::Term(_), Relation::Less | Relation::AtMost, _), _) => {
            let bounds_it = |known: &Rule| known.bound_on(|subject| subject == lesser).map(|(_, relation, _)| relation);
            stated.filter_map(bounds_it).any(|relation| matches!(relation, Relation::Less | Relation::AtMost))
        }
        _ => false,
    }
}

/// Whether `spec` has `rule` already, or its ranges leave no way to break it.
pub fn is_implied(rule: &Rule, spec: &InputSpec) -> bool {
    match (rule, spec.domains(Standard::Legal)) {
        _ if spec.rules(Standard::Legal).any(|known| known == rule) => true,
        (Rule::Compare(a, relation, b), Ok(domains)) => !relation.negated().may_hold(domains.of(a), domains.of(b)),
        _ => false,
    }
}
