//! The solutions that a plan names, and the inputs that hardening needs against them.

use anyhow::Result;

use crate::core::base::progress::Interrupted;
use crate::core::base::text::plain_stem;
use crate::core::model::input::Input;
use crate::core::pitfall::Thoroughness;
use crate::core::testcase::{Origin, Test};
use crate::host::judge::Judge;
use crate::host::run::{Program, TooBusy, Verdict};
use crate::search::{Effort, Entry, Exam, Mark, Probe, Tally, Weight, WrongId, WrongSolution, slowest_inputs};
use crate::workflow::suite::expected::Expected;
use crate::workflow::suite::plan::{Declared, Plan};

/// The most inputs that a search tries a plan's wrong solution on. Each is a cold start, and may be slow.
const MOST_TRIES: usize = 120;

/// With this many kills to choose from, a search stops trying it.
const MOST_KILLS: usize = 6;

pub struct PlanSolution<'a> {
    /// Its place among the plan's solutions.
    index: usize,
    pub declared: &'a Declared,
    pub program: Program,
    /// Its name within the names of tests.
    pub label: String,
}

impl WrongSolution for &PlanSolution<'_> {
    fn id(&self) -> WrongId {
        WrongId::Declared(self.index)
    }

    /// Whether a limit is reached depends on the machine, and the suite's bytes must not. So that is no kill.
    fn mark(&self, exam: &Exam, _: Thoroughness) -> Result<Mark> {
        match exam.observer.judge.run(&self.program, exam.text(), &exam.entry.answer) {
            Ok(judgement) if matches!(judgement.verdict, Verdict::Wa | Verdict::Re) => Ok(Mark::Defeats),
            Err(error) if !error.is::<TooBusy>() => Err(error),
            _ => Ok(Mark::Passes),
        }
    }

    fn is_quick_on(&self, tally: Tally, entry: &Entry) -> bool {
        tally.tried < MOST_TRIES && tally.kills < MOST_KILLS && !entry.is_large()
    }

    fn is_unsettled(&self, tally: Tally, _: &Entry) -> bool {
        tally.kills < PlanSolution::ENOUGH_KILLS
    }

    fn weight(&self) -> Weight {
        Weight::KILL
    }
}

impl<'a> PlanSolution<'a> {
    /// A wrong solution that fails fewer tests than this gets a search of its own.
    pub const ENOUGH_KILLS: usize = 2;

    /// Builds each of the solutions that `plan` names.
    pub fn build_all(judge: &Judge, plan: &'a Plan) -> Result<Vec<Self>> {
        let mut solutions = Vec::new();
        for (index, declared) in plan.solutions.iter().enumerate() {
            let program = judge.prepare_file(&declared.file.path)?;
            solutions.push(Self { index, declared, program, label: plain_stem(&declared.file.path) });
        }
        Ok(solutions)
    }

    pub fn fails(&self, judge: &Judge, input: &Input) -> Result<bool> {
        let (_, judgement) = judge.try_input(&self.program, input)?;
        Ok(judgement.verdict != Verdict::Ac)
    }

    /// The verdict that it must get within a group. Its overall verdict is sought in the last.
    pub fn wanted(&self, plan: &Plan, group: usize) -> Option<&'a Expected> {
        let is_last = group + 1 == plan.groups.len();
        match self.declared.groups.get(&group) {
            None if is_last => Some(&self.declared.verdict),
            own => own,
        }
    }

    /// Whether it must fail `group`, and `verdict` would do.
    fn should_get(&self, verdict: Verdict, plan: &Plan, group: usize) -> bool {
        self.wanted(plan, group).is_some_and(|wanted| wanted.is_rejection() && wanted.allows(verdict))
    }

    /// Whether a wrong answer or a crash in `group` gives it its verdict.
    pub fn should_be_wrong(&self, plan: &Plan, group: usize) -> bool {
        [Verdict::Wa, Verdict::Re].into_iter().any(|verdict| self.should_get(verdict, plan, group))
    }

    /// The inputs on which it takes the most steps, if its steps can be counted. They are sought if it must be too slow
    /// for the group, or must be accepted and the group is the last.
    pub fn slowest_inputs(&self, judge: &Judge, plan: &Plan, group: usize, effort: Effort) -> Result<Vec<Test>> {
        let must_be_quick = group + 1 == plan.groups.len() && self.declared.verdict.is(Verdict::Ac);
        if !(must_be_quick || self.should_get(Verdict::Tle, plan, group)) || effort.is_none() {
            return Ok(Vec::new());
        }
        let meter = match Probe::meter(judge, &self.program) {
            Ok(meter) => meter,
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(_) => return Ok(Vec::new()),
        };
        let mut slowest = slowest_inputs(&plan.groups[group].problem, &meter, plan.seed, effort, judge.progress())?;
        for test in &mut slowest {
            test.origin = Origin::Slowest(self.label.clone());
        }
        Ok(slowest)
    }
}
