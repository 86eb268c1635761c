//! The public library. Whatever is here must keep working in every later release, so it is kept small.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use anyhow::anyhow;

use crate::core::generate;
use crate::core::model::grid::Size;
use crate::core::model::input::{Input, Sizes};
use crate::core::model::problem;
use crate::core::solve::{BuiltIn, packed};
use crate::host::load;

/// A problem: the layout and constraints of its input, and its goal.
#[derive(Clone, Debug)]
pub struct Problem(Arc<problem::Problem>);

/// One legal input of a problem: a whole file, which may hold several test cases.
#[derive(Clone, Debug)]
pub struct Case {
    problem: Arc<problem::Problem>,
    input: Input,
}

/// What went wrong. Its message gives the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct Error(anyhow::Error);

fn size(rows: usize, cols: usize) -> Result<Size, Error> {
    Size::checked(rows, cols).map_err(message)
}

fn message(text: impl std::fmt::Display) -> Error {
    Error(anyhow!("{text}"))
}

impl Problem {
    /// The built-in problem with this name or alias, or the problem file at this path.
    ///
    /// A path has a `/` or an extension, so a file called `fire` is `./fire`.
    ///
    /// ```
    /// assert_eq!(gridsmith::Problem::load("boj-7576")?.name(), "tomato");
    /// assert!(gridsmith::Problem::load("tomatoe").unwrap_err().to_string().ends_with("did you mean `tomato`?"));
    /// # Ok::<(), gridsmith::Error>(())
    /// ```
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        load::load_problem(name_or_path).map(|problem| Self(Arc::new(problem))).map_err(Error)
    }

    /// The problem's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The same problem with another largest size, as `--max-size` gives.
    pub fn with_max_size(&self, rows: usize, cols: usize) -> Result<Self, Error> {
        Ok(Self(Arc::new(self.0.with_largest(size(rows, cols)?).map_err(message)?)))
    }

    /// The input that `gridsmith gen` prints for this recipe, size and seed. `gridsmith families` lists
    /// what a recipe can be.
    ///
    /// It is an error if the problem has a validator program, which only the command runs.
    pub fn generate(&self, recipe: &str, rows: usize, cols: usize, seed: u64) -> Result<Case, Error> {
        let case = generate::SeededRecipe { recipe: recipe.parse().map_err(message)?, size: size(rows, cols)?, seed };
        Ok(Case { input: case.generate(&self.0).map_err(Error)?, problem: self.0.clone() })
    }

    /// Reads an input of any size, forgiving white space as `gridsmith solve` does.
    ///
    /// ```
    /// let problem = gridsmith::Problem::load("baby-shark-2")?;
    /// assert_eq!(problem.parse("2 2\r\n10\r\n00")?.input(), "2 2\n1 0\n0 0\n");
    /// # Ok::<(), gridsmith::Error>(())
    /// ```
    pub fn parse(&self, input: &str) -> Result<Case, Error> {
        let input = self.0.read(input.as_bytes(), Sizes::Any, "input").map_err(Error)?;
        Ok(Case { input, problem: self.0.clone() })
    }

    /// The expected output, from the bit-packed engine.
    ///
    /// It is an error if the problem takes its answers from a reference program, which only the command runs, or
    /// if its rules give this case too many states.
    pub fn solve(&self, case: &Case) -> Result<String, Error> {
        self.solve_with(&BuiltIn::fast(packed::solve), case)
    }

    /// The same output from the plain, slow oracle, which shares no search code with [`Self::solve`].
    pub fn solve_with_oracle(&self, case: &Case) -> Result<String, Error> {
        self.solve_with(&BuiltIn::ORACLE, case)
    }

    fn solve_with(&self, solver: &BuiltIn, case: &Case) -> Result<String, Error> {
        // A case of another problem is read as this one's, as long as the two have the same layout.
        let input =
            match Arc::ptr_eq(&self.0, &case.problem) || self.0.is_plain_board() && case.problem.is_plain_board() {
                true => Cow::Borrowed(&case.input),
                false => Cow::Owned(self.parse(&case.input())?.input),
            };
        if !self.0.programs.references.is_empty() || self.0.rules.is_none() {
            let name = &self.0.name;
            return Err(message(format!(
                "{name} takes its answers from a reference program; use the gridsmith command"
            )));
        }
        solver.output(&self.0, &input).map_err(message)
    }
}

impl Case {
    /// The input, byte for byte as a judge would give it.
    pub fn input(&self) -> String {
        self.problem.spec.write(&self.input)
    }

    /// The number of rows of the first grid, or of the board where none is printed.
    pub fn rows(&self) -> usize {
        self.input.size().rows
    }

    /// The number of columns of that grid.
    pub fn cols(&self) -> usize {
        self.input.size().cols
    }
}
