//! From the examples and the page to a whole problem: what is stated, what is assumed, and what was not understood.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::file::Draft;
use super::formulas::{self, Line, is_korean};
use super::signature::{Parameter, Shape, Signature};
use super::terms::every_cell;
use super::{calls, promises, results, symbols};
use crate::core::base::text::{excerpt, leading_values, regex};
use crate::core::infer::comparison::Comparison;
use crate::core::infer::coordinates::{Coordinates, Pair};
use crate::core::infer::draft::{self, Guess};
use crate::core::infer::hints::Hints;
use crate::core::infer::inferred::Inferred;
use crate::core::infer::mining::{Knowledge, Mine};
use crate::core::infer::ranges::ROOMY_SIDE;
use crate::core::infer::ranking::load;
use crate::core::infer::reading::{MOST_GUESSED_CELLS, MOST_PROMISES, is_implied};
use crate::core::infer::sampled::Sampled;
use crate::core::infer::samples::{Sample, Samples};
use crate::core::model::input::{MAX_INTEGER, Quoting, Standard, Use, Var};
use crate::core::statement::{Site, call_sentences};

/// Two calls show what one leaves behind for the next.
const CALLS_IN_A_PROCESS: usize = 2;

/// A sentence of the story with one of these words is a promise, as a constraint is.
const GUARANTEE: &str = r"(?i)guarantee|generated (?:such|so) that";

/// One with these may be a promise. The examples are searched for what it is, and it is shown beside any finding.
const MAY_PROMISE: &str = r"(?i)exactly (?:one|two)|only one|\b(?:always|never|assume|distinct|unique|sorted)\b";

/// Programmers has descriptions among its constraints. A sentence with one of these is none.
const KOREAN_PROMISE: &str =
    "주어지지 않|(?:항상|반드시).*(?:주어|존재)|보장|거듭|배수|홀수|짝수|중복|서로 다[른릅]|오름차순|내림차순";

/// So many cells are not in order by chance, or to make an example easy to follow.
const MANY_CELLS: usize = 40;

/// A sentence of the story that starts so is about the result.
const ASKS: &str = r"(?i)^(?:return|find|your task|note)";

struct Reading<'a> {
    samples: &'a Samples,
    hints: &'a Hints,
    draft: Draft<'a>,
    /// The sentences of the story that may promise something, and were not understood.
    doubts: Vec<String>,
    /// The texts of `--drop` that have struck something out.
    dropped: Vec<&'a String>,
}

/// The problem of `samples`, which are calls with so many arguments. Its file names these `references`.
pub fn infer(samples: &Samples, arity: usize, hints: &Hints, references: &[PathBuf]) -> Result<Inferred> {
    ensure!(
        hints.layout.is_none(),
        "--layout is not for the arguments of a function; correct the file that `infer` writes"
    );
    let page = samples.page();
    let is_leetcode = page.is_some_and(|page| page.site == Site::LeetCode);
    let story: Vec<String> =
        page.iter().flat_map(|page| &page.story).map(|sentence| formulas::plain(sentence)).collect();
    let (mut lines, note) = formulas::lines(page.map_or(&[], |page| &page.constraints), is_leetcode);
    let typed = formulas::lines(&call_sentences(&hints.constraints.replace(';', "\n")), false).0;
    let typed_from = lines.len();
    lines.extend(typed);
    let text = Vec::from_iter(story.iter().chain(lines.iter().map(|line| &line.text)).cloned()).join("\n");
    let given = calls::arguments(samples, arity)?;
    let calls_in = |sample: &Sample| leading_values(&sample.input).0.len() / arity;
    let most_calls =
        samples.all.iter().map(calls_in).chain(is_leetcode.then_some(CALLS_IN_A_PROCESS)).max().unwrap_or(1);
    let signature = Signature::new(given, &lines, &text)?;

    let draft = Draft::new(&signature, most_calls);
    let mut reading = Reading { samples, hints, draft, doubts: Vec::new(), dropped: Vec::new() };
    let in_words = reading.add_bounds(&lines)?;
    reading.guess_ranges()?;
    reading.name_points();
    for (index, line) in in_words {
        reading.add_promise(line, index >= typed_from)?;
    }
    let knowledge = match page.filter(|page| !page.constraints.is_empty()) {
        None => Knowledge::SamplesAlone,
        Some(_) if is_leetcode && signature.grids().all(|grid| reading.draft.domain(grid).is_stated()) => {
            Knowledge::Formal
        }
        Some(_) => Knowledge::Prose,
    };
    reading.add_story(&story)?;
    reading.mine(knowledge, &story)?;
    let notes = samples.notes.iter().cloned().chain(note).collect();
    reading.conclude(references, notes)
}

impl<'a> Reading<'a> {
    fn sampled(&self) -> Result<Sampled> {
        Sampled::new(self.draft.problem()?, self.samples)
    }

    /// States the bounds and the symbols that the examples bear out, and gives the `lines` that say more.
    fn add_bounds<'l>(&mut self, lines: &'l [Line]) -> Result<Vec<(usize, &'l Line)>> {
        let sampled = self.sampled()?;
        let signature = self.draft.signature;
        let mut in_words = Vec::new();
        let mut claims = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            if self.add_symbols(line) {
                continue;
            }
            let mut is_read = true;
            for link in &line.links {
                let comparisons = signature.comparisons(link);
                is_read &= comparisons.is_some();
                for comparison in comparisons.into_iter().flatten() {
                    let text = comparison.to_string();
                    if !sampled.keep(&text) {
                        is_read = false;
                    } else if self.bound_cells(&comparison, &sampled) {
                    } else if text.contains('[') {
                        claims.push((text, line));
                    } else if !self.draft.constraints.contains(&text) {
                        self.draft.constraints.push(text);
                    }
                }
            }
            if !is_read && is_korean(&line.original) {
                self.leave_unread(&line.original);
            } else if !is_read || !line.words.is_empty() {
                in_words.push((index, line));
            }
        }
        if let Some(grid) = signature.grids().next()
            && self.draft.problem().is_err()
        {
            let text = format!("({}) * ({}) <= {MOST_GUESSED_CELLS}", grid.sizes[0], grid.sizes[1]);
            self.assume(text, "a larger board could not be read in time");
        }
        self.sampled()?;
        for (claim, line) in claims {
            self.state(claim, &line.original);
        }
        Ok(in_words)
    }

    /// Takes `line` as a list of symbols, if it is one that has all those of the examples.
    fn add_symbols(&mut self, line: &Line) -> bool {
        let Some((subjects, domain)) = symbols::listed(&line.text, self.draft.signature) else { return false };
        let has_symbols = |subject: &Parameter| subject.is_grid() || subject.is_spelt();
        let suits = |subject: &&Parameter| domain.covers(subject) && (subject.is_grid() || domain.floor.is_none());
        let is_packed = |subject: &&Parameter| subject.is_spelt() || subject.shape == Shape::Grid(Quoting::Rows);
        let has_long_symbol = domain.symbols.iter().any(|symbol| symbol.chars().count() > 1);
        if !subjects.iter().all(suits) || (has_long_symbol && subjects.iter().any(is_packed)) {
            return false;
        }
        for subject in subjects {
            if has_symbols(subject) {
                self.draft.domains.insert(subject.name.clone(), domain.clone());
            } else {
                let numbers = Vec::from_iter(domain.symbols.iter().cloned()).join(", ");
                self.draft.constraints.push(format!("{} in {numbers}", subject.fields.join(", ")));
            }
        }
        true
    }

    /// Takes `comparison` as an end of the range of a grid's cells, if it is one.
    fn bound_cells(&mut self, Comparison { left, relation, right }: &Comparison, sampled: &Sampled) -> bool {
        let spec = &sampled.problem.spec;
        let strictness = match &relation[..] {
            "<=" => 0,
            "<" => 1,
            _ => return false,
        };
        for grid in self.draft.signature.grids() {
            let domain = self.draft.domains.entry(grid.name.clone()).or_default();
            let cell = every_cell(grid);
            if *right == cell
                && domain.floor.is_none()
                && let Some(floor) = spec.parse_expr(left).ok().and_then(|floor| floor.constant())
            {
                domain.floor = i64::try_from(floor + i128::from(strictness)).ok();
                return domain.floor.is_some();
            }
            if *left == cell
                && domain.ceiling.is_none()
                && let Ok(ceiling) = spec.parse_expr(right)
                && ceiling.vars().iter().all(|&var| spec.usage(var) == Use::Scalar)
            {
                domain.ceiling = Some(spec.show(&ceiling.plus(-strictness)));
                return true;
            }
        }
        false
    }

    /// Adds `constraint`, unless the problem cannot have it. Its `sentence` then counts as not understood.
    fn state(&mut self, constraint: String, sentence: &str) {
        if self.draft.constraints.contains(&constraint) {
            return;
        }
        self.draft.constraints.push(constraint);
        if self.draft.problem().is_err() {
            self.draft.constraints.pop();
            self.leave_unread(sentence);
        }
    }

    fn leave_unread(&mut self, sentence: &str) {
        if let Some(greatest) = results::greatest(sentence) {
            self.draft.greatest_answer = Some(greatest);
            return;
        }
        match self.hints.drop_of_sentence(sentence) {
            Some(text) => self.dropped.push(text),
            None if self.draft.unread.iter().any(|known| known == sentence) => {}
            None => self.draft.unread.push(sentence.to_owned()),
        }
    }

    /// Assumes `text`, unless the user has struck it out or the problem cannot have it.
    fn assume(&mut self, text: String, why: &'static str) {
        if let Some(dropped) = self.hints.drop_of_assumption(&text) {
            return self.dropped.push(dropped);
        }
        if self.draft.constraints.contains(&text) || self.draft.assumed.iter().any(|known| known.text == text) {
            return;
        }
        self.draft.assumed.push(Guess { text, why });
        if self.draft.problem().is_err() {
            self.draft.assumed.pop();
        }
    }

    /// Keeps each integer and each length that has no stated bound near the values of the examples.
    fn guess_ranges(&mut self) -> Result<()> {
        let Sampled { problem, inputs } = self.sampled()?;
        let spec = &problem.spec;
        let Ok(domains) = spec.domains(Standard::Legal) else { return Ok(()) };
        let stated = self.draft.constraints.join("\n");
        for var in spec.vars().filter(|&var| var != Var::CASES && spec.variables[var.0].labels.is_empty()) {
            let is_a_word = spec.usage(var) == Use::Word;
            let cases = inputs.iter().flat_map(|input| &input.cases).map(|case| &case.values[var.0]);
            let seen: Vec<i64> = if is_a_word {
                cases.map(|word| word.len() as i64).collect()
            } else {
                cases.flatten().copied().collect()
            };
            let (Some(&least), Some(&greatest)) = (seen.iter().min(), seen.iter().max()) else { continue };
            let name = if is_a_word { format!("len({})", spec.name(var)) } else { spec.name(var).to_owned() };
            let range = domains.stated(var);
            let is_size = spec.is_size(var);
            let is_mentioned = regex(&format!(r"\b{}\b", spec.name(var))).is_match(&stated);
            let far = i128::from(MAX_INTEGER / 2);
            if range.low < -far || ((is_size || is_a_word) && !is_mentioned) {
                self.assume(format!("{name} >= {least}"), "as in the examples");
            }
            if range.high > far || (is_a_word && !stated.contains(&format!("{name} <"))) {
                let is_free = is_size && self.draft.signature.unwritten.contains(&name);
                let most = if is_free { greatest.max(ROOMY_SIDE) } else { greatest };
                self.assume(format!("{name} <= {most}"), "near the examples' values");
            }
        }
        Ok(())
    }

    /// Makes a point of each two neighbouring integers that the page bounds by the sides of the board.
    fn name_points(&mut self) {
        let signature = self.draft.signature;
        let constraints = self.draft.constraints.clone();
        let side_of = |name: &String| {
            let under = regex(&format!(r"^{name} (?:< (\w+)|<= (\w+) ?- ?1)$"));
            let side = constraints
                .iter()
                .find_map(|text| Some(under.captures(text)?.iter().skip(1).flatten().next()?.as_str()));
            let starts_at_zero = constraints.contains(&format!("0 <= {name}"));
            if starts_at_zero { side.map(str::to_owned) } else { None }
        };
        let is_single = |parameter: &&Parameter| parameter.shape == Shape::Integer;
        let singles =
            signature.parameters.iter().filter(is_single).map(|parameter| parameter.fields[0].clone()).collect();
        let lines = signature.parameters.iter().map(|parameter| parameter.fields.clone()).chain([singles]);
        let printed = signature.grids().next().map(|grid| [grid.sizes[0].clone(), grid.sizes[1].clone()]);
        let mut draft = self.draft.clone();
        for names in lines {
            for pair in names.windows(2) {
                let (Some(rows), Some(cols)) = (side_of(&pair[0]), side_of(&pair[1])) else { continue };
                let sides = [rows, cols];
                let is_taken = draft.points.iter().any(|[_, col]| *col == pair[0]);
                if !is_taken && *printed.as_ref().unwrap_or_else(|| draft.board.get_or_insert(sides.clone())) == sides {
                    draft.points.push([pair[0].clone(), pair[1].clone()]);
                }
            }
        }
        if draft.problem().is_ok() {
            self.draft = draft;
        }
    }

    /// Reads a constraint that is in words. One that `is_typed` by the user may be in the notation.
    fn add_promise(&mut self, line: &Line, is_typed: bool) -> Result<()> {
        let sampled = self.sampled()?;
        if is_typed && sampled.keep(&line.original) {
            self.state(line.original.clone(), &line.original);
            return Ok(());
        }
        match promises::read(&line.text, self.draft.signature, &sampled) {
            Some(promised) => {
                for constraint in promised {
                    if is_korean(&line.original) {
                        self.assume(constraint, "the page seems to say so");
                    } else {
                        self.state(constraint, &line.original);
                    }
                }
            }
            None if is_typed => bail!(
                "--constraints: `{}` is not understood, or an example breaks it; write it as docs/inputs.md says",
                excerpt(&line.original, 1, 60)
            ),
            None if is_korean(&line.original) && !regex(KOREAN_PROMISE).is_match(&line.words) => {}
            None => self.leave_unread(&line.original),
        }
        Ok(())
    }

    /// Assumes what the `story` seems to promise.
    fn add_story(&mut self, story: &[String]) -> Result<()> {
        let sampled = self.sampled()?;
        let [guarantee, may_promise, asks] = [GUARANTEE, MAY_PROMISE, ASKS].map(regex);
        let originals = self.samples.page().into_iter().flat_map(|page| &page.story);
        for (sentence, original) in story.iter().zip(originals).filter(|(sentence, _)| !is_korean(sentence)) {
            let is_the_question = asks.is_match(sentence);
            if !is_the_question && let Some(promised) = promises::read(sentence, self.draft.signature, &sampled) {
                for text in promised {
                    self.assume(text, "the story seems to say so");
                }
            } else if guarantee.is_match(original) {
                self.leave_unread(original);
            } else if !is_the_question && may_promise.is_match(sentence) {
                self.doubts.push(format!("the story may promise more: {original}"));
            }
        }
        Ok(())
    }

    /// Assumes the properties of the examples that are probably promises.
    fn mine(&mut self, knowledge: Knowledge, story: &[String]) -> Result<()> {
        let sampled = self.sampled()?;
        let spec = &sampled.problem.spec;
        let pair = |[row, col]: &[String; 2]| Some(Pair { row: spec.find(row)?, col: spec.find(col)? });
        let coordinates =
            Coordinates { origin: 0, pairs: self.draft.points.iter().filter_map(pair).collect(), ..Coordinates::NONE };
        let outputs = self.samples.all.iter().flat_map(|sample| &sample.output);
        let has_refusal = outputs.clone().any(|output| ["-1", "false", "0", "[]", "[-1]"].contains(&output.trim()));
        let may_promise = regex(MAY_PROMISE);
        let mut unread = self.draft.unread.clone();
        unread.extend(story.iter().filter(|sentence| may_promise.is_match(sentence)).cloned());
        let mine = Mine { sampled: &sampled, coordinates: &coordinates, has_refusal, knowledge, unread: &unread };
        let has_many_cells = |grid: &&Parameter| {
            grid.values.len() > 1
                && grid.values.iter().map(|value| grid.symbols_of(value).len()).sum::<usize>() >= MANY_CELLS
        };
        let grids = self.draft.signature.grids().filter(has_many_cells);
        let orders = grids.flat_map(|grid| promises::orders(grid, "")).filter(|order| sampled.keep(order));
        for text in orders.chain(mine.promises().into_iter().map(|mined| mined.text)).take(MOST_PROMISES) {
            let known = self.draft.problem()?.spec;
            if sampled
                .kept(&text)
                .is_some_and(|alone| alone.rules(Standard::Legal).any(|rule| !is_implied(rule, &known)))
            {
                self.assume(text, "in every example");
            }
        }
        Ok(())
    }

    fn conclude(self, references: &[PathBuf], notes: Vec<String>) -> Result<Inferred> {
        if let Some(text) = self.hints.dropped.iter().find(|text| !self.dropped.contains(text)) {
            bail!(
                "--drop: `{}` is neither assumed nor the start of a sentence that was not read",
                excerpt(text, 1, 60)
            );
        }
        let comparison = self.samples.page().and_then(results::comparison);
        let file = draft::heading(&self.doubts)
            + &self.draft.text(&draft::source_keys(self.samples))?
            + &draft::ending(self.samples, references, comparison, str::to_owned);
        let mut problem = load(&file)?;
        if let Some(assumptions) = &mut problem.assumptions {
            assumptions.doubts = self.doubts;
        }
        Ok(Inferred { file, problem, notes, habits: Vec::new() })
    }
}
