//! What a package holds, in the same terms for every format.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::core::base::text;
use crate::core::model::problem::{CheckerStyle, Comparison};
use crate::host::store;

/// What the name of each test that gridsmith adds has in it.
pub const MARK: &str = "gridsmith-";

/// What the description of each has in it.
pub const ADDED: &str = "Added by gridsmith harden";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    KattisLegacy,
    /// Version 2025-09, or its draft of 2023-07.
    Kattis2025,
    Polygon,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeLimit {
    Stated(Duration),
    /// The judge takes so many times the time of the slowest accepted submission, in whole seconds.
    TimesSlowest(f64),
}

pub struct Contents {
    pub format: Format,
    pub time_limit: TimeLimit,
    pub memory_limit: u64,
    /// Each test once, however many groups link to it.
    pub tests: Vec<JuryTest>,
    /// At least one is not of samples.
    pub groups: Vec<Group>,
    /// Each is a file or a folder.
    pub validators: Vec<PathBuf>,
    pub checker: Option<PathBuf>,
    pub checker_arguments: Vec<String>,
    /// How outputs are compared where there is no checker.
    pub comparison: Comparison,
    pub submissions: Vec<Submission>,
    /// The script that generates the data.
    pub script: Option<PathBuf>,
    pub statements: Vec<PathBuf>,
    /// The tests that are named, by a link or in a list, and are not there.
    pub missing: Vec<String>,
}

pub struct JuryTest {
    /// Such as `secret/group1/003-maze`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub bytes: u64,
    pub is_sample: bool,
    pub description: String,
}

#[derive(Default)]
pub struct Group {
    /// Such as `secret/group1`.
    pub name: String,
    pub is_sample: bool,
    /// The arguments of every validator.
    pub arguments: Vec<String>,
    /// Those of the validators of these names, in their place.
    pub arguments_by_validator: BTreeMap<String, Vec<String>>,
    /// The tests whose files are in it, by their indices.
    pub own: Vec<usize>,
    /// The tests that it links to.
    pub linked: Vec<usize>,
    /// The groups that a solution must pass to score in this one, by their names.
    pub required: Vec<String>,
}

pub struct Submission {
    /// Its path within the package.
    pub name: String,
    pub path: PathBuf,
    pub expectation: Expectation,
}

/// What the jury says that a submission gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    Accepted,
    /// It passes some groups, and not all.
    Partial,
    TooSlow,
    /// It fails in some other way.
    Wrong,
}

/// A test to be added.
pub struct NewTest {
    /// The index of the group that gets its files.
    pub group: usize,
    /// The groups that get links to those.
    pub linked_from: Vec<usize>,
    /// A plain name, before any number that the package's other names start with.
    pub stem: String,
    pub description: String,
    pub input: String,
    pub answer: String,
}

/// One file of a new test.
pub struct NewFile {
    /// Within the package, with slashes.
    pub path: String,
    pub body: Body,
}

pub enum Body {
    Text(String),
    /// A link with this target, which is relative to its own folder.
    Link(String),
    /// The new text of a file that is there, and that lists the tests.
    Replacement(String),
}

impl Format {
    pub fn checker_style(self) -> CheckerStyle {
        if self == Self::Polygon { CheckerStyle::Testlib } else { CheckerStyle::Kattis }
    }
}

impl JuryTest {
    /// Whether gridsmith has added it.
    pub fn is_ours(&self) -> bool {
        self.description.contains(ADDED)
    }

    pub fn read_input(&self) -> Result<Vec<u8>> {
        store::read(&self.input, store::MAX_DATA)
    }

    pub fn read_answer(&self) -> Result<Option<String>> {
        let read = |path: &PathBuf| Ok(text::decode(&store::read(path, store::MAX_DATA)?).into_owned());
        self.answer.as_ref().map(read).transpose()
    }
}

impl Group {
    /// The tests that are run in it.
    pub fn members(&self) -> impl Iterator<Item = usize> + Clone {
        self.own.iter().chain(&self.linked).copied()
    }

    pub fn has_the_arguments_of(&self, other: &Self) -> bool {
        self.arguments == other.arguments && self.arguments_by_validator == other.arguments_by_validator
    }
}

impl Contents {
    /// The indices of the groups that are not of samples.
    pub fn secret_groups(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.groups.len()).filter(|&index| !self.groups[index].is_sample)
    }

    /// Whether the group `outer` links to every test of the group `inner`, and so should link to a new one too.
    pub fn links_to_all(&self, outer: usize, inner: usize) -> bool {
        let own = &self.groups[inner].own;
        outer != inner && !own.is_empty() && own.iter().all(|test| self.groups[outer].linked.contains(test))
    }

    /// Whether a solution must pass the group `inner` to score in `outer`.
    pub fn includes(&self, outer: usize, inner: usize) -> bool {
        self.links_to_all(outer, inner) || self.groups[outer].required.contains(&self.groups[inner].name)
    }

    /// The tests that a solution must pass to score in `group`.
    pub fn tests_counting_in(&self, group: usize) -> Vec<usize> {
        let counting = self.secret_groups().filter(|&inner| inner == group || self.includes(group, inner));
        let mut tests: Vec<usize> = counting.flat_map(|inner| self.groups[inner].members()).collect();
        tests.sort_unstable();
        tests.dedup();
        tests
    }

    /// The group that has the whole problem: the one that includes most others, or else the last.
    pub fn widest_group(&self) -> usize {
        let included = |&outer: &usize| self.secret_groups().filter(|&inner| self.includes(outer, inner)).count();
        let last = self.secret_groups().last().unwrap_or(0);
        let is_last_included = self.secret_groups().any(|outer| self.includes(outer, last));
        if is_last_included { self.secret_groups().max_by_key(included).unwrap_or(last) } else { last }
    }

    /// Whether it has hardly any test but its samples.
    pub fn is_bare(&self) -> bool {
        const FEWEST_SECRET: usize = 3;
        self.tests.iter().filter(|test| !test.is_sample).count() < FEWEST_SECRET
    }

    /// The indices of all tests, the smallest first.
    pub fn smallest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.tests.len()).collect();
        order.sort_by_key(|&index| self.tests[index].bytes);
        order
    }
}
