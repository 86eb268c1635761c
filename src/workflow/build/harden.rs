//! Filling one group of a plan with the tests that a search finds strongest, and grading the result.
//!
//! Most are chosen while a third of the wrong solutions are hidden. The group is then graded on those, and the last
//! few tests, whose names say that they are late, are chosen with sight of all.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::declared::PlanSolution;
use super::derived;
use crate::core::base::text::{is_plain_name, sha256};
use crate::core::model::input::Input;
use crate::core::pitfall::{PitfallSet, Thoroughness};
use crate::core::testcase::{Origin, Reason, Test};
use crate::host::judge::Judge;
use crate::search::solution::counterexample;
use crate::search::stages::{self, Given, variations};
use crate::search::{Effort, Grade, Observer, Probe, Row, Score, Search, Selection, grade_mutants, grade_unseen};
use crate::workflow::suite::plan::{Group, Plan};

/// One test in this many is chosen late.
const LATE_SHARE: usize = 6;

/// Derived tests may take one part in this many of a group's spare room.
const DERIVED_SHARE: usize = 4;

/// What starts the name of a late test, after its group's.
const LATE: &str = "late-";

/// How many digits of its input's hash end the name of a searched test.
const HASH_DIGITS: usize = 8;

/// A test with this many tokens is huge. Where there are such tests, a group's tests together may be so many times as
/// large as its largest possible test. It gets twice that where no pitfalls tell which large tests matter.
const HUGE_TOKENS: usize = 200_000;
const ROOM_IN_LARGEST_TESTS: usize = 9;

/// Even when that room is used up, a test may have one part in this many of the tokens of the largest.
const ALWAYS_FITS_SHARE: usize = 50;

/// How a group does against the wrong solutions that are known for it.
#[derive(Default, Serialize, Deserialize)]
pub struct Strength {
    /// There are none where a program gives the answers.
    pub pitfalls: usize,
    pub survivors: Vec<String>,
    /// On the pitfalls or the mutants that were hidden.
    pub unseen: Option<Score>,
    pub mutants: Option<Grade>,
}

struct Hardener<'a> {
    search: Search<'a>,
    plan: &'a Plan,
    /// That of the group in the plan.
    index: usize,
    /// The rows of the samples, of the tests that the plan only offers, and of the group so far.
    given: Given,
    /// The test of each row of the group so far, with its name.
    tests: Vec<Test>,
    /// How many of those, at the start, belong to the groups that it includes. They take none of its room.
    inherited: usize,
    is_late: bool,
}

/// Whether the test of this name, in a group of that name, was chosen with sight of the hidden wrong solutions.
///
/// A frozen plan and a folder keep only the name, so this is where that fact is stored.
pub fn is_late(name: &str, group: Option<&str>) -> bool {
    let own = group.and_then(|group| name.strip_prefix(group)?.strip_prefix('-')).unwrap_or(name);
    own.starts_with(LATE)
}

/// The tests of the group at `index`, given those of all groups so far. The groups that it includes are settled.
pub fn harden(
    judge: &Judge,
    plan: &Plan,
    index: usize,
    tests: &[Test],
    solutions: &[PlanSolution],
    probe: Option<&Probe>,
) -> Result<(Vec<Test>, Strength)> {
    let group = &plan.groups[index];
    let pitfall_set = PitfallSet::new(&group.problem);
    let is_last = index + 1 == plan.groups.len();
    // The last group has the whole problem, and the others together get less than it does.
    let effort = match group.max_tests {
        0 => Effort::NONE,
        _ if is_last => plan.effort,
        _ => plan.effort.divided_by(plan.groups.len() + 1),
    };
    let observer = Observer { judge, problem: &group.problem, pitfall_set: &pitfall_set, probe, crashes: None };
    let mut hardener = Hardener::new(Search::new(observer, plan.seed, effort), plan, index, tests)?;
    if group.max_tests > 0 {
        for solution in solutions {
            hardener.make_fail(solution, effort)?;
        }
        hardener.choose_early(is_last && !effort.is_none())?;
        hardener.choose_late()?;
    }
    let strength = hardener.grade(is_last)?;
    Ok((hardener.into_tests(), strength))
}

impl<'a> Hardener<'a> {
    /// Starts from what the group must have of `all` the tests: those that it includes, and its own.
    fn new(mut search: Search<'a>, plan: &'a Plan, index: usize, all: &[Test]) -> Result<Self> {
        let group = &plan.groups[index];
        let is_inherited = |test: &&Test| {
            let is_included = test.group.is_some_and(|own| group.included.contains(&own));
            is_included && group.problem.spec.illegal(&test.input).is_none()
        };
        let mut tests: Vec<Test> = all.iter().filter(is_inherited).cloned().collect();
        let inherited = tests.len();

        let own = all.iter().filter(|test| test.group == Some(index)).cloned();
        let (optional, demanded): (Vec<Test>, Vec<Test>) =
            own.partition(|test| test.is_optional && group.max_tests > 0);
        let (copies, new): (Vec<Test>, Vec<Test>) =
            demanded.into_iter().partition(|own| tests.iter().any(|test| test.input == own.input));
        if new.is_empty() {
            // Judges want a test in each group.
            tests.extend(copies.into_iter().take(1));
        }
        tests.extend(new);

        search.observer.judge.progress().begin("solving the plan's tests", tests.len() + optional.len());
        let samples = search.admit(all.iter().filter(|test| test.group.is_none()).cloned().collect())?;
        let suite = search.admit(tests.clone())?;
        let offered = search.admit(optional)?;
        let given = Given { samples, suite, offered, ..Given::default() };
        Ok(Self { search, plan, index, given, tests, inherited, is_late: false })
    }

    fn group(&self) -> &'a Group {
        &self.plan.groups[self.index]
    }

    /// How many tests the group may have, those that it inherits among them. The samples count towards its limit.
    fn room(&self) -> usize {
        self.inherited + self.group().max_tests.saturating_sub(self.given.samples.len())
    }

    /// Puts `row` in the group, unless its name is taken.
    fn add(&mut self, row: Row, reason: Reason) {
        let mut test = Test { group: Some(self.index), is_optional: false, ..self.search.corpus[row].test.clone() };
        if !self.given.offered.contains(&row) {
            self.name(&mut test, reason);
            if self.plan.tests.iter().any(|planned| planned.name.eq_ignore_ascii_case(&test.name)) {
                return;
            }
        }
        if !self.tests.iter().any(|other| other.name.eq_ignore_ascii_case(&test.name)) {
            self.given.suite.push(row);
            self.tests.push(test);
        }
    }

    /// Names a test that was not planned. A searched test's name ends in its input's hash, and an extreme's is that of
    /// a fixed recipe. So a name always has the same bytes.
    fn name(&self, test: &mut Test, reason: Reason) {
        let stem = match &test.origin {
            Origin::ExtremeAgainst(_) => test.name.clone(),
            Origin::Counterexample { target, is_enlarged: false } => format!("defeats-{target}"),
            Origin::Counterexample { target, is_enlarged: true } => format!("defeats-{target}-full"),
            Origin::Derived => test.name.clone(),
            Origin::Slowest(solution) => format!("slows-{solution}"),
            _ => {
                test.origin = Origin::Selected(reason);
                reason.stem().to_owned()
            }
        };
        let stem = self.group().name_of(&if self.is_late { format!("{LATE}{stem}") } else { stem });
        let is_extreme = matches!(test.origin, Origin::ExtremeAgainst(_));
        test.name = if is_extreme && is_plain_name(&stem) {
            stem
        } else {
            hashed_name(stem, &self.group().problem.spec.write(&test.input))
        };
    }

    /// Adds the first of `tests` that is new and legal, and whose input `defeats` accepts.
    fn add_first(
        &mut self,
        tests: impl IntoIterator<Item = Test>,
        defeats: impl Fn(&Input) -> Result<bool>,
    ) -> Result<()> {
        for test in tests {
            let mut present = self.given.suite.iter().chain(&self.given.samples);
            let is_new = present.all(|&row| *self.search.corpus[row].input() != test.input);
            if is_new && self.group().problem.vet(&test.input)? && defeats(&test.input)? {
                let rows = self.search.admit(vec![test])?;
                self.add(rows[0], Reason::Kills);
                break;
            }
        }
        Ok(())
    }

    /// Makes sure of a plan's solution that must fail this group: by its slowest inputs, or by a counterexample.
    fn make_fail(&mut self, solution: &'a PlanSolution, effort: Effort) -> Result<()> {
        let Observer { judge, pitfall_set, .. } = self.search.observer;
        let may_be_wrong = solution.should_be_wrong(self.plan, self.index);
        let tests_before = self.tests.len();
        for test in solution.slowest_inputs(judge, self.plan, self.index, effort)? {
            // Where a wrong answer would do as well, these are of use only if it fails them.
            self.add_first([test], |input| Ok(!may_be_wrong || solution.fails(judge, input)?))?;
        }
        if !may_be_wrong || self.tests.len() > tests_before {
            return Ok(());
        }

        let column = self.search.matrix.add(solution);
        stages::run(&mut self.search, stages::TRY_SUITE, &self.given)?;
        if self.search.tally(&self.given.suite, column).kills >= PlanSolution::ENOUGH_KILLS {
            return Ok(());
        }
        let Some(input) = counterexample(judge, &solution.program, pitfall_set, self.plan.seed)? else { return Ok(()) };
        // The group gets it as it is, at the largest size, and in one more orientation.
        for is_enlarged in [false, true, false] {
            let tests = variations(&pitfall_set.problem, &solution.label, &input, is_enlarged);
            self.add_first(tests, |input| solution.fails(judge, input))?;
        }
        Ok(())
    }

    fn choose_early(&mut self, derives: bool) -> Result<()> {
        stages::run(&mut self.search, stages::BUILD_EARLY, &self.given)?;
        self.add_extremes()?;
        let room_for_late = (self.room() - self.inherited) / LATE_SHARE;
        if derives {
            let lacking = derived::lacking(&self.search, &self.given.suite, self.plan.seed)?;
            let spare = self.room().saturating_sub(self.tests.len()) / DERIVED_SHARE;
            for (name, input) in lacking.into_iter().take(spare) {
                self.add_first([Test { name, ..Test::new(input, Origin::Derived) }], |_| Ok(true))?;
            }
        }
        self.select(self.room() - room_for_late);
        Ok(())
    }

    fn choose_late(&mut self) -> Result<()> {
        self.is_late = true;
        stages::run(&mut self.search, stages::BUILD_LATE, &self.given)?;
        self.add_extremes()?;
        self.select(self.room());
        Ok(())
    }

    /// Adds extremes against each pitfall in sight that only a large input defeats, until it fails two tests. One is
    /// enough where tests are huge.
    fn add_extremes(&mut self) -> Result<()> {
        let pitfall_set = self.search.observer.pitfall_set;
        if !pitfall_set.solves_real_problem() {
            return Ok(());
        }
        let wanted = if pitfall_set.problem.largest().area() >= HUGE_TOKENS { 1 } else { 2 };
        for (index, pitfall) in pitfall_set.pitfalls.iter().enumerate() {
            let column = self.search.pitfall_column(index);
            if pitfall_set.counterexamples[index].is_some() || self.search.matrix[column].is_hidden {
                continue;
            }
            let mut rows = self.given.suite.clone();
            if !self.is_late {
                rows.extend(&self.given.offered);
            }
            for _ in self.search.kills_of(&rows, column, wanted)?..wanted {
                if self.tests.len() < self.room() {
                    let defeats = |input: &Input| Ok(pitfall.fails(&pitfall_set.trial(input, Thoroughness::Full)));
                    self.add_first(extremes_against(pitfall_set, &pitfall.name), defeats)?;
                }
            }
        }
        Ok(())
    }

    /// Adds the best rows of the search, until the group has so many `tests` or no row says anything new.
    fn select(&mut self, tests: usize) {
        let corpus = &self.search.corpus;
        let largest = corpus.rows().map(|row| corpus[row].tokens).max().unwrap_or(0);
        let most_tokens = match self.search.observer.pitfall_set.solves_real_problem() {
            _ if largest < HUGE_TOKENS => usize::MAX,
            true => ROOM_IN_LARGEST_TESTS * largest,
            false => 2 * ROOM_IN_LARGEST_TESTS * largest,
        };
        let mut selection = Selection::new(&self.search, self.given.suite.clone(), &self.given.offered, self.room());
        while self.tests.len() < tests {
            let corpus = &self.search.corpus;
            let used: usize = self.given.suite[self.inherited..].iter().map(|&row| corpus[row].tokens).sum();
            let tokens_left = most_tokens.saturating_sub(used).max(largest / ALWAYS_FITS_SHARE);
            let fits = |row: Row, meets_a_need: bool| {
                let is_offered = self.given.offered.contains(&row);
                // A test of the plan's has its own name, which could not say that it is late.
                if self.given.samples.contains(&row) || (self.is_late && is_offered) {
                    return false;
                }
                corpus[row].tokens <= tokens_left || (meets_a_need && is_offered)
            };
            let Some((row, reason)) = selection.take(&self.search, fits) else { break };
            self.add(row, reason);
        }
    }

    /// Grades the finished group. The one that `is_last` has the whole problem.
    fn grade(&mut self, is_last: bool) -> Result<Strength> {
        stages::run(&mut self.search, stages::BUILD_GRADE, &self.given)?;
        let mut named = Vec::new();
        for (&row, test) in self.given.suite.iter().zip(&self.tests) {
            named.push((row, &test.name[..]));
            if !is_late(&test.name, test.group.map(|own| &self.plan.groups[own].name[..])) {
                self.given.early.push(row);
            }
        }
        let mutants = grade_mutants(&self.search, &named, &self.given.early);
        let unseen = grade_unseen(&mut self.search, mutants.as_ref(), &self.given)?;
        let pitfall_set = self.search.observer.pitfall_set;
        if !pitfall_set.solves_real_problem() {
            return Ok(Strength { mutants, unseen, ..Strength::default() });
        }
        let mut survivors = Vec::new();
        for (index, pitfall) in pitfall_set.pitfalls.iter().enumerate() {
            // Under a subtask's tight bounds many pitfalls are simply right, and that is no news.
            let is_known_wrong = is_last || pitfall_set.counterexamples[index].is_some();
            if is_known_wrong && self.search.tally(&self.given.suite, self.search.pitfall_column(index)).kills == 0 {
                survivors.push(pitfall.name.clone());
            }
        }
        Ok(Strength { pitfalls: pitfall_set.pitfalls.len(), survivors, unseen, mutants })
    }

    /// The group's own tests: the plan's in the plan's order, and then the others.
    fn into_tests(mut self) -> Vec<Test> {
        let mut tests = self.tests.split_off(self.inherited);
        let place = |test: &Test| self.plan.tests.iter().position(|planned| planned.name == test.name);
        tests.sort_by_cached_key(|test| place(test).unwrap_or(usize::MAX));
        tests
    }
}

/// Each extreme of the problem, as a test that is meant to defeat this `pitfall`.
fn extremes_against(pitfall_set: &PitfallSet, pitfall: &str) -> impl Iterator<Item = Test> {
    pitfall_set.extremes.iter().filter_map(|extreme| {
        let input = extreme.input(&pitfall_set.problem)?.clone();
        let test = Test::of_recipe(input, extreme.seeded.clone(), Origin::ExtremeAgainst(pitfall.to_owned()));
        Some(Test { name: format!("extreme-{}", extreme.name), ..test })
    })
}

/// `stem` and the hash of `input`. The stem is cut short where a manifest or a frozen plan would refuse the whole name.
fn hashed_name(mut stem: String, input: &str) -> String {
    let hash = sha256(input);
    loop {
        let name = format!("{stem}-{}", &hash[..HASH_DIGITS]);
        if is_plain_name(&name) || stem.pop().is_none() {
            return name;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::core::model::catalogue;

    #[test]
    fn a_plan_accepts_the_longest_name_that_hardening_gives() {
        let group = "g".repeat(48);
        let name = hashed_name(format!("{group}-late-defeats-unbroken-rows-taken-for-convex-full"), "input");
        assert!(name.ends_with(&sha256("input")[..HASH_DIGITS]) && is_late(&name, Some(&group)), "{name}");
        let text =
            format!("format = 1\nharden = false\n[[groups]]\nname = '{group}'\n[[tests]]\nname = '{name}'\ninput = ''");
        let problem = catalogue::load("boj-2178").unwrap();
        let plan = Plan::parse(text.as_bytes(), Path::new(""), &problem, None).unwrap();
        assert_eq!(plan.tests[0].name, name);
    }
}
