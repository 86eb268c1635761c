//! Every stage by name, and the table of stages that each workflow runs.
//!
//! A [`Share`] is a percentage of the budget that `--effort` sets. The shares of one table need not come to 100, as a
//! stage stops early when it has made its most inputs or has nothing left to find.

use anyhow::Result;

use super::wrong_solutions::{self, Part};
use super::{climb, counterexamples, edges, enlarge, explore, hunt, settle};
use crate::search::budget::Share;
use crate::search::corpus::Row;
use crate::search::state::Search;

#[derive(Clone, Copy)]
pub enum Stage {
    /// Hides the held-out pitfalls, and adds the others in their other orientations.
    HidePitfalls,
    /// Shows the held-out pitfalls, and adds them in their other orientations.
    RevealPitfalls,
    /// Finds the mutants that a sample kills.
    TrySamples,
    /// Adds this part of the reference's mutants to the wrong solutions.
    AddMutants(Part),
    /// Solves the seeds.
    Explore,
    /// Looks for inputs whose answer turns after one nudge.
    FindEdges(Share),
    /// Breeds the holders of records.
    Climb,
    /// Breeds the inputs that kill what few others do.
    Hunt(Share),
    /// The same for the mutants that the suite does not kill.
    HuntSurvivors(Share),
    /// Adds the inputs that are known to defeat this part of the pitfalls.
    AddCounterexamples(Part),
    /// Makes the best recipes and inputs again at the largest size.
    Enlarge,
    /// Tries the suite and the offered tests on the wrong solutions, as far as that is cheap.
    SurveyGiven,
    /// The same for the suite alone, where the pitfalls are those of the real problem.
    SurveySuiteOnPitfalls,
    /// Tries the suite until each wrong solution is known to fail it, or not to.
    Settle(Share),
    /// The same for the tests that were chosen early.
    SettleEarly(Share),
}

impl Stage {
    /// Whether a grade is too low unless this stage has run to its end.
    pub fn grades(self) -> bool {
        matches!(self, Self::TrySamples | Self::Settle(_) | Self::SettleEarly(_))
    }
}

const EDGES: Stage = Stage::FindEdges(Share(7));

/// What `build` runs before it chooses most of a group's tests. The held-out wrong solutions are hidden.
pub const BUILD_EARLY: &[Stage] = &[
    Stage::HidePitfalls,
    Stage::TrySamples,
    Stage::AddMutants(Part::Shown),
    Stage::Explore,
    EDGES,
    Stage::Climb,
    Stage::Hunt(Share(38)),
    Stage::AddCounterexamples(Part::Shown),
    Stage::SurveyGiven,
    Stage::Enlarge,
];

/// What `build` runs before it chooses the last few tests, with sight of all wrong solutions.
pub const BUILD_LATE: &[Stage] = &[
    Stage::RevealPitfalls,
    Stage::AddMutants(Part::HeldOut),
    Stage::Settle(Share(8)),
    Stage::SurveySuiteOnPitfalls,
    Stage::AddCounterexamples(Part::HeldOut),
    Stage::HuntSurvivors(Share(12)),
];

/// What `build` runs on a finished group, to grade it.
pub const BUILD_GRADE: &[Stage] = &[Stage::Settle(Share(2))];

/// What `build` runs to learn whether its tests so far fail a solution of the plan.
pub const TRY_SUITE: &[Stage] = &[Stage::Settle(Share(0))];

/// What `audit` runs. The seeds show which answers the problem can have.
pub const AUDIT: &[Stage] = &[
    Stage::TrySamples,
    Stage::AddMutants(Part::Shown),
    Stage::AddMutants(Part::HeldOut),
    Stage::SettleEarly(Share(30)),
    Stage::Settle(Share(10)),
    Stage::Explore,
    EDGES,
];

/// What `audit` runs next where the reference has mutants, to find inputs that kill the survivors.
pub const AUDIT_WITH_MUTANTS: &[Stage] = &[Stage::Climb, Stage::Enlarge, Stage::HuntSurvivors(Share(30))];

/// What is run on a jury's package, with the most seconds of each stage. Its programs may be of any speed.
pub const HARDEN: &[(Stage, u64)] = &[
    (Stage::TrySamples, 6),
    (Stage::AddMutants(Part::Shown), 1),
    (Stage::AddMutants(Part::HeldOut), 1),
    (Stage::Settle(Share(10)), 10),
    (Stage::Explore, 10),
    (EDGES, 3),
    (Stage::Climb, 6),
    (Stage::HuntSurvivors(Share(30)), 12),
    (Stage::Enlarge, 6),
];

/// What `stress` runs first. It has tried inputs like the seeds already, so it takes only the best of these.
pub const STRESS_SEEDING: &[Stage] =
    &[Stage::AddMutants(Part::Shown), Stage::AddMutants(Part::HeldOut), Stage::Explore, EDGES];

/// What `stress` runs next. It tries all that these make, as far as its time goes.
pub const STRESS_BREEDING: &[Stage] = &[Stage::Climb, Stage::Hunt(Share(30)), Stage::Enlarge];

/// The rows of the tests that a workflow has brought to a search.
#[derive(Default)]
pub struct Given {
    pub samples: Vec<Row>,
    /// The tests that are in the suite.
    pub suite: Vec<Row>,
    /// Those of the suite that were chosen while the held-out wrong solutions were hidden.
    pub early: Vec<Row>,
    /// The tests that a plan offers, and that hardening may leave out.
    pub offered: Vec<Row>,
}

/// Runs `stages` in their order.
pub fn run(search: &mut Search, stages: &[Stage], given: &Given) -> Result<()> {
    for &stage in stages {
        match stage {
            Stage::HidePitfalls => wrong_solutions::hide_pitfalls(search),
            Stage::RevealPitfalls => wrong_solutions::reveal_pitfalls(search),
            Stage::TrySamples => wrong_solutions::try_samples(search, &given.samples)?,
            Stage::AddMutants(part) => wrong_solutions::add_mutants(search, part),
            Stage::Explore => explore::explore(search)?,
            Stage::FindEdges(share) => edges::find_edges(search, share)?,
            Stage::Climb => climb::climb(search)?,
            Stage::Hunt(share) => hunt::hunt(search, share)?,
            Stage::HuntSurvivors(share) => hunt::hunt_survivors(search, &given.suite, share)?,
            Stage::AddCounterexamples(part) => counterexamples::add(search, part)?,
            Stage::Enlarge => enlarge::enlarge(search)?,
            Stage::SurveyGiven => {
                search.survey(&[&given.suite[..], &given.offered].concat())?;
            }
            Stage::SurveySuiteOnPitfalls => {
                if search.observer.pitfall_set.solves_real_problem() {
                    search.survey(&given.suite)?;
                }
            }
            Stage::Settle(share) => settle::settle(search, &given.suite, share)?,
            Stage::SettleEarly(share) => settle::settle(search, &given.early, share)?,
        }
    }
    Ok(())
}
