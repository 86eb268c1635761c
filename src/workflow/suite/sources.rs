//! What a suite was built from, and which of that has changed since.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::plan::{Content, Pattern, Plan};
use crate::core::base::text::stored::Toml;
use crate::core::base::text::{self, sha256};
use crate::host::judge::Judge;
use crate::host::run::{Whole, is_binary};
use crate::host::store;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Problem,
    Limits,
    Plan,
    Generator,
    Input,
    /// The names of the files that a pattern matches.
    Pattern,
    /// A reference, a checker or a validator.
    Judge,
    Solution,
    Statement,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub role: Role,
    /// From the suite's folder, so that the two can move together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    pub sha256: String,
}

/// What has changed since a build, in words.
#[derive(Default)]
pub struct Changes {
    /// That which the inputs were made from.
    of_tests: Vec<String>,
    /// That which only answers, judges or describes them.
    of_the_rest: Vec<String>,
    /// Whether none of the files is where it was.
    has_moved: bool,
}

/// The sources of the suite that `plan` builds in `folder`.
pub fn record(judge: &Judge, plan: &Plan, folder: &Path) -> Result<Vec<Source>> {
    let programs = &judge.problem.programs;
    let judges = [&programs.slow_reference, &programs.checker, &programs.validator];
    let own_tests = plan.tests.iter().filter_map(|test| match &test.content {
        Content::Generated(path, _) => Some((Role::Generator, path)),
        Content::File(path) => Some((Role::Input, path)),
        Content::Recipe(_) | Content::Text(_) => None,
    });
    let files = (plan.path.iter().map(|path| (Role::Plan, path)))
        .chain(own_tests)
        .chain(programs.references.iter().chain(judges.into_iter().flatten()).map(|path| (Role::Judge, path)))
        .chain(plan.solutions.iter().map(|solution| (Role::Solution, &solution.file.path)))
        .chain(plan.statement.iter().map(|statement| (Role::Statement, &statement.path)));
    // A pipe cannot be read again.
    let mut wanted = Vec::new();
    for (role, path) in files.filter(|(_, path)| path.is_file() && !path.starts_with("/dev")) {
        let source = (role, Some(path.as_path()), None);
        if !wanted.contains(&source) {
            wanted.push(source);
        }
    }
    wanted.extend(plan.patterns.iter().map(|found| (Role::Pattern, Some(&*found.folder), Some(found.text.clone()))));
    let mut sources = Vec::new();
    for (role, path, pattern) in [(Role::Problem, None, None), (Role::Limits, None, None)].into_iter().chain(wanted) {
        let sha256 = digest(judge, role, path.unwrap_or(folder), pattern.as_deref())?;
        let path = path.map(|path| relative(path, folder)).transpose()?;
        sources.push(Source { role, path, pattern, sha256 });
    }
    Ok(sources)
}

/// The way from `folder`, which need not exist yet, to `path`.
fn relative(path: &Path, folder: &Path) -> Result<String> {
    let to = real_place(path)?;
    let from = real_place(folder)?;
    // There is no way from one drive to another.
    let is_on_one_drive = to.components().next() == from.components().next();
    let way = match pathdiff::diff_paths(&to, &from) {
        Some(way) if is_on_one_drive => way,
        _ => to,
    };
    Ok(if way.is_absolute() { way.display().to_string() } else { store::with_slashes(&way) })
}

/// `path` with the links among its folders followed. A file that is itself a link keeps its own name.
fn real_place(path: &Path) -> Result<PathBuf> {
    match path.file_name() {
        Some(name) if !path.is_dir() => Ok(store::real(store::folder_of(path))?.join(name)),
        _ => Ok(store::real(Path::new(".").join(path))?),
    }
}

/// A hash that line ends, encodings and the comments of TOML do not change.
fn digest(judge: &Judge, role: Role, path: &Path, pattern: Option<&str>) -> Result<String> {
    let problem = &judge.problem;
    Ok(match role {
        Role::Problem => problem.digest.clone(),
        Role::Limits => sha256(format!("{} {}", problem.time_limit.as_millis(), problem.memory_limit)),
        Role::Plan => Toml::new(&store::read(path, store::MAX_TOML)?).digest(&[]),
        Role::Pattern => {
            let files = Pattern { folder: path.to_owned(), text: pattern.unwrap_or_default().to_owned() }.files()?;
            sha256(
                files
                    .iter()
                    .map(|file| file.file_name().unwrap_or_default().to_string_lossy() + "/")
                    .collect::<String>(),
            )
        }
        Role::Input | Role::Statement => sha256(text::tidy_lines(&text::decode(&store::read(path, store::MAX_DATA)?))),
        _ if is_binary(path) => sha256(store::read(path, store::MAX_DATA)?),
        Role::Generator | Role::Judge | Role::Solution => {
            let whole = Whole::read(path, &judge.options.config.languages()?)?;
            sha256([whole.source.text].into_iter().chain(whole.modules.into_values()).collect::<String>())
        }
    })
}

impl Source {
    fn name(&self) -> String {
        let path = Path::new(self.pattern.as_ref().or(self.path.as_ref()).map_or("", String::as_str));
        match self.role {
            Role::Problem => "the problem".to_owned(),
            Role::Limits => "the time or memory limit".to_owned(),
            Role::Pattern => format!("what {} matches", path.display()),
            _ => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}

impl Changes {
    /// Compares the `sources` of the suite in `folder` with what they are now.
    pub fn since(sources: &[Source], judge: &Judge, folder: &Path) -> Self {
        let place = |source: &Source| folder.join(source.path.as_deref().unwrap_or_default());
        let files: Vec<_> = sources.iter().filter(|source| source.path.is_some() && source.pattern.is_none()).collect();
        let has_moved = !files.is_empty() && files.iter().all(|source| !place(source).exists());
        let mut changes = Self { has_moved, ..Self::default() };
        for source in sources.iter().filter(|source| !has_moved || source.path.is_none()) {
            let is_unchanged = match source.role {
                Role::Problem => judge.problem.has_digest(&source.sha256),
                role => {
                    digest(judge, role, &place(source), source.pattern.as_deref()).is_ok_and(|now| now == source.sha256)
                }
            };
            if is_unchanged {
                continue;
            }
            match source.role {
                Role::Limits | Role::Judge | Role::Solution | Role::Statement => {
                    changes.of_the_rest.push(source.name())
                }
                _ => changes.of_tests.push(source.name()),
            }
        }
        changes
    }

    /// Why the tests are out of date, if they are.
    pub fn fault(&self) -> Option<String> {
        (!self.of_tests.is_empty()).then(|| changed(&self.of_tests) + "; build again")
    }

    /// What else the user should know.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.of_the_rest.is_empty() {
            notes.push(
                changed(&self.of_the_rest) + "; build again to bring the manifest's verdicts and copies up to date",
            );
        }
        if self.has_moved {
            notes.push("the files that the tests were built from have moved, so changes to them go unseen".to_owned());
        }
        notes
    }
}

fn changed(names: &[String]) -> String {
    let listed = text::some_of(&names.iter().map(String::as_str).collect::<Vec<_>>());
    format!("{listed} {} changed since the build", if names.len() == 1 { "has" } else { "have" })
}
