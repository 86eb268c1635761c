//! Choosing the tests of one group beyond those that its plan demands, and grading the result.
//!
//! Most are chosen while a third of the wrong solutions are hidden. The group is then graded on those, and the last
//! few tests, whose names say that they are late, are chosen with sight of all.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Draft;
use super::declared::PlanSolution;
use super::plan::{Group, Plan};
use super::witnesses::{of_extreme, of_pitfalls, variations};
use crate::judge::Judge;
use crate::pitfall::{Effort, PitfallSet};
use crate::progress;
use crate::strength::{Candidate, Choice, Grade, Guide, Intensity, Probe, Reason, Score, Search};
use crate::text::sha256;

/// One test in this many is chosen late.
const LATE_SHARE: usize = 6;

/// Where a test may have this many cells and numbers, a group is kept to the bulk of so many of its largest.
/// It gets twice that where no pitfalls tell which large tests matter.
const GREAT_BULK: usize = 200_000;
const FULL_TESTS: usize = 9;

/// What starts the name of a late test, after its group's.
const LATE: &str = "late-";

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

pub struct Hardener<'a> {
    search: Search<'a>,
    plan: &'a Plan,
    index: usize,
    /// The rows of the samples, of the tests that the plan only offers, and of the group so far.
    samples: Vec<usize>,
    offered: Vec<usize>,
    suite: Vec<usize>,
    /// A draft for each row of `suite`.
    drafts: Vec<Draft>,
    /// How many of those, at the start, belong to the groups that it includes. They take none of its room.
    inherited: usize,
    is_late: bool,
}

/// Whether the test of this name, in a group of that name, was chosen with sight of the hidden wrong solutions.
pub fn is_late(name: &str, group: Option<&str>) -> bool {
    let own = group.and_then(|group| name.strip_prefix(group)?.strip_prefix('-')).unwrap_or(name);
    own.starts_with(LATE)
}

/// The tests of the group at `index`, given the `drafts` of all groups. Those that it includes are settled.
pub fn harden(
    judge: &Judge,
    (plan, index): (&Plan, usize),
    drafts: &[Draft],
    solutions: &[PlanSolution],
    probe: Option<&Probe>,
) -> Result<(Vec<Draft>, Strength)> {
    let group = &plan.groups[index];
    let known = PitfallSet::new(&group.problem);
    let is_last = index + 1 == plan.groups.len();
    let intensity = if is_last { plan.intensity } else { plan.intensity.divided_by(plan.groups.len() + 1) };
    let intensity = if group.max_tests == 0 { Intensity::NONE } else { intensity };
    let search = Search::new(Guide { judge, problem: &group.problem, known: &known, probe }, plan.seed, intensity);
    let mut hardener = Hardener::new(search, (plan, index), drafts)?;
    if group.max_tests > 0 {
        solutions.iter().try_for_each(|solution| hardener.against_solution(solution, intensity))?;
        hardener.choose_unseen()?;
        hardener.choose_late()?;
    }
    let strength = hardener.grade(is_last)?;
    Ok((hardener.in_order(), strength))
}

impl<'a> Hardener<'a> {
    fn new(mut search: Search<'a>, (plan, index): (&'a Plan, usize), all: &[Draft]) -> Result<Self> {
        let is_hardened = plan.groups[index].max_tests > 0;
        let own = all.iter().filter(|draft| draft.group == Some(index));
        let (optional, demanded): (Vec<Draft>, Vec<Draft>) =
            own.cloned().partition(|draft| draft.is_optional && is_hardened);
        let is_inherited = |draft: &&Draft| {
            let is_included = draft.group.is_some_and(|own| plan.groups[index].included.contains(&own));
            is_included && search.guide.problem.spec.illegal(&draft.input).is_none()
        };
        let mut drafts: Vec<Draft> = all.iter().filter(is_inherited).cloned().collect();
        let inherited = drafts.len();
        let (copies, new): (Vec<Draft>, Vec<Draft>) =
            demanded.into_iter().partition(|own| drafts.iter().any(|draft| draft.input == own.input));
        // Judges want a test in each group.
        drafts.extend(if new.is_empty() { copies.into_iter().take(1).collect() } else { new });
        progress::begin("solving the plan's tests", drafts.len() + optional.len());
        let samples = search.admit(all.iter().filter(|draft| draft.group.is_none()).map(Draft::candidate).collect())?;
        let suite = search.admit(drafts.iter().map(Draft::candidate).collect())?;
        let offered = search.admit(optional.iter().map(Draft::candidate).collect())?;
        Ok(Self { search, plan, index, samples, offered, suite, drafts, inherited, is_late: false })
    }

    fn group(&self) -> &'a Group {
        &self.plan.groups[self.index]
    }

    /// The samples count towards a group's limit.
    fn room(&self) -> usize {
        self.inherited + self.group().max_tests.saturating_sub(self.samples.len())
    }

    /// Puts `row` in the suite. A name that a search gives holds the input's hash, and so always has the same bytes.
    fn add(&mut self, row: usize, reason: Reason) {
        let Candidate { input, seeded, name, origin, .. } = self.search.tests[row].candidate.clone();
        let (stem, why) = describe(reason);
        let hashed = || format!("{stem}-{}", &sha256(self.group().problem.spec.write(&input))[..8]);
        let name = match name {
            Some(name) if self.offered.contains(&row) => name,
            name => self.group().name_of(&format!(
                "{}{}",
                if self.is_late { LATE } else { "" },
                name.unwrap_or_else(hashed)
            )),
        };
        let origin = if origin.is_empty() { why.to_owned() } else { origin };
        let is_taken = |other: &str| other.eq_ignore_ascii_case(&name);
        let is_planned = !self.offered.contains(&row) && self.plan.tests.iter().any(|test| is_taken(&test.name));
        if !is_planned && !self.drafts.iter().any(|draft| is_taken(&draft.name)) {
            self.suite.push(row);
            self.drafts.push(Draft { name, group: Some(self.index), input, seeded, origin, is_optional: false });
        }
    }

    /// Adds the first new one of `candidates` that `defeats` accepts.
    fn add_first(
        &mut self,
        candidates: impl IntoIterator<Item = Candidate>,
        defeats: impl Fn(&Candidate) -> Result<bool>,
    ) -> Result<()> {
        for candidate in candidates {
            let is_new =
                self.suite.iter().chain(&self.samples).all(|&row| *self.search.tests[row].input() != candidate.input);
            if is_new && self.group().problem.vet(&candidate.input)? && defeats(&candidate)? {
                let row = self.search.admit(vec![candidate])?[0];
                self.add(row, Reason::Kills);
                break;
            }
        }
        Ok(())
    }

    /// Makes sure of a plan's solution that must fail this group: by its slowest inputs, or by a counterexample.
    fn against_solution(&mut self, solution: &'a PlanSolution, intensity: Intensity) -> Result<()> {
        let (guide, seed) = (self.search.guide, self.plan.seed);
        let slowest = solution.slowest_inputs(guide, (self.plan, self.index), intensity)?;
        // Where a wrong answer would do as well, these are of use only if it fails them.
        let (may_be_wrong, before) = (solution.should_be_wrong(self.plan, self.index), self.suite.len());
        for candidate in slowest {
            self.add_first([candidate], |candidate| {
                Ok(!may_be_wrong || solution.fails(guide.judge, &candidate.input)?)
            })?;
        }
        if !may_be_wrong || self.suite.len() > before {
            return Ok(());
        }
        let column = self.search.matrix.add(solution);
        self.search.settle(&self.suite, 0)?;
        if self.search.tally(&self.suite, column).total() >= 2 {
            return Ok(());
        }
        progress::begin("searching for an input that a solution fails", 0);
        let Some(witness) = crate::stress::counterexample(guide.judge, &solution.program, guide.known, seed)? else {
            return Ok(());
        };
        for is_full in [false, true, false] {
            let candidates = variations(&guide.known.problem, &solution.label, &witness, is_full);
            self.add_first(candidates, |candidate| solution.fails(guide.judge, &candidate.input))?;
        }
        Ok(())
    }

    fn choose_unseen(&mut self) -> Result<()> {
        let (known, search) = (self.search.guide.known, &mut self.search);
        search.hide_pitfalls();
        search.try_samples(&self.samples)?;
        search.add_mutants(false);
        search.explore()?;
        search.climb()?;
        search.hunt(38)?;
        search.offer(of_pitfalls(known, self.plan.seed, |index| !search.matrix.columns[index].is_hidden))?;
        search.survey(&[&self.suite[..], &self.offered].concat())?;
        search.enlarge()?;
        self.add_extremes()?;
        self.choose(self.room() - (self.room() - self.inherited) / LATE_SHARE);
        Ok(())
    }

    fn choose_late(&mut self) -> Result<()> {
        let (known, search) = (self.search.guide.known, &mut self.search);
        self.is_late = true;
        let hidden = search.reveal_pitfalls();
        search.add_mutants(true);
        progress::begin("grading", 0);
        search.settle(&self.suite, 8)?;
        if known.is_exact {
            search.survey(&self.suite)?;
        }
        search.offer(of_pitfalls(known, self.plan.seed, |index| hidden.contains(&index)))?;
        search.hunt_survivors(&self.suite, 12)?;
        self.add_extremes()?;
        self.choose(self.room());
        Ok(())
    }

    /// Adds extremes until each pitfall in sight that only a large input defeats fails twice, or once where tests are bulky.
    fn add_extremes(&mut self) -> Result<()> {
        let known = self.search.guide.known;
        let wanted = if known.problem.largest().area() >= GREAT_BULK { 1 } else { 2 };
        for index in (0..known.pitfalls.len()).filter(|&index| known.is_exact && known.witnesses[index].is_none()) {
            let defeats =
                |candidate: &Candidate| Ok(known.pitfalls[index].fails(&known.trial(&candidate.input, Effort::Full)));
            let rows = [&self.suite[..], if self.is_late { &[][..] } else { &self.offered }].concat();
            let kills = if self.search.matrix.columns[index].is_hidden {
                wanted
            } else {
                self.search.kills_of(&rows, index, wanted)?
            };
            for _ in kills..wanted {
                if self.suite.len() < self.room() {
                    self.add_first(
                        known.extremes.iter().filter_map(|extreme| of_extreme(known, extreme, index)),
                        defeats,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Adds the best rows of the search, until the group has `tests` or none says anything new.
    fn choose(&mut self, tests: usize) {
        let greatest = self.search.tests.iter().map(|test| test.bulk).max().unwrap_or(0);
        let full_tests = if self.search.guide.known.is_exact { FULL_TESTS } else { 2 * FULL_TESTS };
        let most_bulk = if greatest >= GREAT_BULK { full_tests * greatest } else { usize::MAX };
        let mut choice = Choice::new(&self.search, self.suite.clone(), &self.offered, self.room());
        while self.suite.len() < tests {
            let bulk_of = |row: usize| self.search.tests[row].bulk;
            let room = most_bulk
                .saturating_sub(self.suite[self.inherited..].iter().map(|&row| bulk_of(row)).sum())
                .max(greatest / 50);
            // A test of the plan's has its own name, which could not say that it is late.
            let is_barred = |row| self.samples.contains(&row) || (self.is_late && self.offered.contains(&row));
            let fits =
                |row, is_needed| (bulk_of(row) <= room || is_needed && self.offered.contains(&row)) && !is_barred(row);
            let Some((row, reason)) = choice.take(&self.search, fits) else { break };
            self.add(row, reason);
        }
    }

    fn grade(&mut self, is_last: bool) -> Result<Strength> {
        let known = self.search.guide.known;
        progress::begin("grading", 0);
        self.search.settle(&self.suite, 2)?;
        let named: Vec<(usize, &str)> =
            self.suite.iter().copied().zip(self.drafts.iter().map(|draft| &draft.name[..])).collect();
        let is_early = |draft: &Draft| !is_late(&draft.name, draft.group.map(|own| &self.plan.groups[own].name[..]));
        let rows = self.suite.iter().zip(&self.drafts);
        let early: Vec<usize> = rows.filter(|(_, draft)| is_early(draft)).map(|(&row, _)| row).collect();
        let mutants = self.search.grade(&named, &early);
        let unseen = self.search.unseen(mutants.as_ref(), &self.suite, &early)?;
        if !known.is_exact {
            return Ok(Strength { mutants, unseen, ..Strength::default() });
        }
        // Under a subtask's tight bounds many pitfalls are simply right, and that is no news.
        let survives = |&index: &usize| {
            self.search.tally(&self.suite, index).total() == 0 && (is_last || known.witnesses[index].is_some())
        };
        let survivors = (0..known.pitfalls.len()).filter(survives).map(|index| known.pitfalls[index].name.clone());
        Ok(Strength { pitfalls: known.pitfalls.len(), survivors: survivors.collect(), unseen, mutants })
    }

    /// The plan's tests in the plan's order, and then the others.
    fn in_order(mut self) -> Vec<Draft> {
        self.drafts.drain(..self.inherited);
        let place = |draft: &Draft| self.plan.tests.iter().position(|test| test.name == draft.name);
        self.drafts.sort_by_cached_key(|draft| place(draft).unwrap_or(usize::MAX));
        self.drafts
    }
}

/// The start of a chosen test's name, and its origin.
fn describe(reason: Reason) -> (&'static str, &'static str) {
    match reason {
        Reason::Kills => ("defeats", "chosen for the wrong solutions that it defeats"),
        Reason::Answer => ("answer", "chosen for the kind of its answer"),
        Reason::LargestAnswer => ("large-answer", "the largest answer that was found at its scale"),
        Reason::MostWork => ("most-work", "an input on which a solution, or some part of it, does the most work"),
        Reason::Branch => ("branch", "chosen for a branch of the reference that few inputs take or avoid"),
        Reason::Bound => ("bound", "chosen for the bounds that it reaches"),
        Reason::Edge => ("edge", "an input whose answer turns if a mark, an integer or a cell moves by one"),
        Reason::Variety => ("varied", "chosen for being unlike the others"),
    }
}
