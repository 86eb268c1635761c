//! The one type of a test, from the moment that its input is made until its files are written.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::core::generate::SeededRecipe;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;

/// An input, and what is known of where it came from and where it belongs.
#[derive(Clone)]
pub struct Test {
    pub input: Input,
    pub origin: Origin,
    /// How to generate it again, if a recipe made it.
    pub seeded: Option<SeededRecipe>,
    /// It is empty until a plan or the choice of a suite's tests names it.
    pub name: String,
    /// The index of its group in the plan. A sample has none, and nor has a test that is in no suite yet.
    pub group: Option<usize>,
    /// Whether hardening may leave it out.
    pub is_optional: bool,
}

/// Where a test came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// The problem's sample of this number, counted from 1.
    Sample(usize),
    /// A failure that is recorded at this path.
    Record(PathBuf),
    /// A recipe or a text in the plan.
    Plan,
    /// The user's file of this name.
    File(String),
    /// The user's generator, called in this way.
    Generator(String),
    /// The list of all the smallest grids.
    Tiny,
    /// A recipe that was drawn at random.
    Family,
    /// Such a recipe, with its cells or lists drawn again from a few values.
    Redrawn,
    /// A mutation of what these arguments of `gen` give.
    MutatedRecipe(String),
    /// An input that defeats the wrong solution `target`: as it is, or set in the largest size.
    Counterexample { target: String, is_enlarged: bool },
    /// A mutation of an input that defeats this wrong solution.
    MutatedCounterexample(String),
    /// A small board that misleads searches, where none of gridsmith's wrong solutions is of this problem.
    Awkward,
    /// A recipe that was drawn at random for the same problem under far tighter bounds.
    Little,
    /// A few changes to a sample, or to another small input.
    Variation,
    /// One of the extremes at the largest size, as it is drawn or turned another way.
    Extreme { is_turned: bool },
    /// An extreme that was taken because it defeats this pitfall.
    ExtremeAgainst(String),
    /// An input on which this solution of the plan takes the most steps.
    Slowest(String),
    /// A small input that was grown to an extreme of size, or painted over.
    Derived,
    /// A search for strong inputs made it.
    Search,
    /// A search made it, and it was taken into a suite for this reason.
    Selected(Reason),
}

/// Why a test was taken into a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Kills,
    Answer,
    LargestAnswer,
    MostWork,
    Branch,
    Bound,
    Edge,
    Variety,
}

impl Test {
    pub fn new(input: Input, origin: Origin) -> Self {
        Self { input, origin, seeded: None, name: String::new(), group: None, is_optional: false }
    }

    /// The test of `input`, which `seeded` gave.
    pub fn of_recipe(input: Input, seeded: SeededRecipe, origin: Origin) -> Self {
        Self { seeded: Some(seeded), ..Self::new(input, origin) }
    }

    /// What `seeded` gives, if that is legal and has a defined answer.
    pub fn generate(problem: &Problem, mut seeded: SeededRecipe) -> Option<Self> {
        let input = seeded.generate_defined(problem).ok()?;
        Some(Self::of_recipe(input, seeded, Origin::Family))
    }

    /// The problem's samples, legal or not. A sample may be over a bound that the user has tightened.
    pub fn samples(problem: &Problem) -> impl Iterator<Item = Self> {
        (1..).zip(&problem.samples).map(|(number, sample)| Self::new(sample.input.clone(), Origin::Sample(number)))
    }

    /// How a user can come by it again: its arguments of `gen`, or else its origin in words.
    pub fn source(&self) -> String {
        match &self.seeded {
            Some(seeded) => seeded.to_string(),
            None => self.origin.to_string(),
        }
    }
}

impl Origin {
    /// How a manifest's description of [`Origin::File`] starts.
    const FILE: &str = "the file ";

    /// Whether the input came from the user as it is, so that no guess went into it.
    pub fn is_given(&self) -> bool {
        matches!(self, Self::Sample(_) | Self::File(_))
    }

    /// What a manifest says of it.
    pub fn in_manifest(&self) -> String {
        match self {
            Self::Sample(_) => "the problem file".to_owned(),
            other => other.to_string(),
        }
    }

    /// Whether a manifest's `description` is that of a file of the user's.
    pub fn describes_a_file(description: &str) -> bool {
        description.starts_with(Self::FILE)
    }

    /// Whether the test was made to slow a solution.
    pub fn is_slowest(&self) -> bool {
        matches!(self, Self::Slowest(_))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sample(number) => write!(f, "sample {number}"),
            Self::Record(path) => write!(f, "the record {}", path.display()),
            Self::Plan => write!(f, "the plan"),
            Self::File(name) => write!(f, "{}{name}", Self::FILE),
            Self::Generator(call) => write!(f, "{call}"),
            Self::Tiny => write!(f, "the list of all tiny grids"),
            Self::Family => write!(f, "a random recipe"),
            Self::Redrawn => write!(f, "an input drawn from a few values"),
            Self::MutatedRecipe(arguments) => write!(f, "a mutation of {arguments}"),
            Self::Counterexample { target, is_enlarged: false } => write!(f, "a small input that defeats {target}"),
            Self::Counterexample { target, is_enlarged: true } => {
                write!(f, "a small input that defeats {target}, set in the largest size")
            }
            Self::MutatedCounterexample(target) => write!(f, "a mutation of an input that defeats {target}"),
            Self::Awkward => write!(f, "a small board of an awkward shape"),
            Self::Little => write!(f, "a small random input"),
            Self::Variation => write!(f, "a variation of a small input"),
            Self::Extreme { .. } => write!(f, "an extreme at the largest size"),
            Self::ExtremeAgainst(pitfall) => write!(f, "an extreme that defeats {pitfall}"),
            Self::Slowest(solution) => write!(f, "an input on which {solution} takes the most steps"),
            Self::Derived => write!(f, "a small input that was grown or painted over"),
            Self::Search => write!(f, "a search for strong inputs"),
            Self::Selected(reason) => write!(f, "{}", reason.in_words()),
        }
    }
}

impl Reason {
    /// The start of the name of a test that was taken for it.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Kills => "defeats",
            Self::Answer => "answer",
            Self::LargestAnswer => "large-answer",
            Self::MostWork => "most-work",
            Self::Branch => "branch",
            Self::Bound => "bound",
            Self::Edge => "edge",
            Self::Variety => "varied",
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Kills => "chosen for the wrong solutions that it defeats",
            Self::Answer => "chosen for the kind of its answer",
            Self::LargestAnswer => "the largest answer that was found at its scale",
            Self::MostWork => "an input on which a solution, or some part of it, does the most work",
            Self::Branch => "chosen for a branch of the reference that few inputs take or avoid",
            Self::Bound => "chosen for the bounds that it reaches",
            Self::Edge => "an input whose answer turns if a mark, an integer or a cell moves by one",
            Self::Variety => "chosen for being unlike the others",
        }
    }
}
