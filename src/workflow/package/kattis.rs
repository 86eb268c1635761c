//! The Kattis format, in its legacy version and in that of 2025: `problem.yaml`, and folders of data and programs.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use yaml_rust2::{Yaml, YamlLoader};

use super::contents::{
    Body, Contents, Expectation, Format, Group, JuryTest, MARK, NewFile, NewTest, Submission, TimeLimit,
};
use crate::core::base::text::units::MB;
use crate::core::base::text::{natural_key, regex};
use crate::core::model::problem::Comparison;
use crate::host::store::{self, has_extension};

pub const METADATA: &str = "problem.yaml";

const MAX_YAML: u64 = MB;

/// Each use of an alias copies all that it stands for, so a few dozen of them could fill the memory.
const MOST_ALIASES: usize = 12;

/// The parser goes one call deeper for each level.
const DEEPEST_INDENT: usize = 400;

/// The deepest nesting of groups. A link to a folder above it would have no end.
const MOST_LEVELS: usize = 8;

const DEFAULT_MEGABYTES: f64 = 2048.0;
const LEGACY_MULTIPLIER: f64 = 5.0;
const MULTIPLIER_OF_2025: f64 = 2.0;

const SUBMISSIONS: [(&str, Expectation); 7] = [
    ("accepted", Expectation::Accepted),
    ("partially_accepted", Expectation::Partial),
    ("time_limit_exceeded", Expectation::TooSlow),
    ("brute_force", Expectation::TooSlow),
    ("wrong_answer", Expectation::Wrong),
    ("run_time_error", Expectation::Wrong),
    ("rejected", Expectation::Wrong),
];

const SCRIPTS: [&str; 3] = ["generators/generators.yaml", "data/generator.sh", "data/generate.sh"];

/// The settings in the file at `path`. One that is missing or empty has none.
fn read_yaml(path: &Path) -> Result<Yaml> {
    if !path.is_file() {
        return Ok(Yaml::Null);
    }
    let text = store::read_text(path, MAX_YAML)?;
    let aliases = regex(r"[\s\[,{]\*[\w-]").find_iter(&text).count();
    ensure!(aliases <= MOST_ALIASES, "{} has over {MOST_ALIASES} aliases, which is the limit", path.display());
    let is_too_deep =
        text.lines().any(|line| line.bytes().take_while(|byte| b" \t-?".contains(byte)).count() > DEEPEST_INDENT);
    ensure!(
        !is_too_deep,
        "{} has a line that is indented by over {DEEPEST_INDENT}, which is the limit",
        path.display()
    );
    let documents =
        YamlLoader::load_from_str(&text).map_err(|error| anyhow!("{}: {error}; correct it", path.display()))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

fn number(value: &Yaml) -> Option<f64> {
    words(value).first()?.parse().ok()
}

/// The words of a string, or the items of a list.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.split_whitespace().map(str::to_owned).collect(),
        Yaml::Integer(integer) => vec![integer.to_string()],
        Yaml::Array(items) => {
            let whole = |item: &Yaml| item.as_str().map_or_else(|| words(item), |text| vec![text.to_owned()]);
            items.iter().flat_map(whole).collect()
        }
        _ => Vec::new(),
    }
}

/// What `folder` holds that is not hidden, by name with numbers in their own order. A missing folder holds nothing.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let listing = listing.with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<PathBuf> = listing.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort_by_cached_key(|path| natural_key(&file_name(path)));
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The programs in `folder`. Headers, notes and stray inputs may lie beside them.
fn programs(folder: &Path) -> Result<Vec<PathBuf>> {
    const NO_PROGRAMS: [&str; 10] = ["h", "hpp", "gch", "md", "txt", "in", "out", "ans", "yaml", "tex"];
    let mut paths = entries(folder)?;
    paths.retain(|path| path.is_dir() || (path.extension().is_some() && !has_extension(path, &NO_PROGRAMS)));
    Ok(paths)
}

pub fn read(root: &Path) -> Result<Contents> {
    let metadata = read_yaml(&root.join(METADATA))?;
    let version = metadata["problem_format_version"].as_str().unwrap_or("legacy");
    let format = if version.starts_with("legacy") { Format::KattisLegacy } else { Format::Kattis2025 };
    let sorts = [words(&metadata["type"]), words(&metadata["validation"])].concat();
    if let Some(sort) = sorts.iter().find(|sort| ["interactive", "multi-pass", "submit-answer"].contains(&&sort[..])) {
        bail!(
            "this problem is {sort}, and gridsmith takes only those whose solutions read one input and print one output"
        );
    }

    let mut data = Data { root: root.join("data"), ..Data::default() };
    let settings = Settings::default().under(&data.root)?;
    for top in ["sample", "secret"] {
        data.read_group(top.to_owned(), &settings)?;
    }
    data.resolve_links();

    let checker = match format {
        Format::Kattis2025 if root.join("output_validator").is_dir() => Some(root.join("output_validator")),
        Format::KattisLegacy if !sorts.iter().any(|sort| sort == "custom") => None,
        _ => programs(&root.join("output_validators"))?.into_iter().next(),
    };
    let checker_arguments = [words(&metadata["validator_flags"]), data.checker_arguments].concat();
    let mut submissions = Vec::new();
    for (folder, expectation) in SUBMISSIONS {
        for path in programs(&root.join("submissions").join(folder))? {
            submissions.push(Submission { name: format!("{folder}/{}", file_name(&path)), path, expectation });
        }
    }
    let mut statements = [entries(&root.join("problem_statement"))?, entries(&root.join("statement"))?].concat();
    statements.retain(|path| file_name(path).starts_with("problem.") && has_extension(path, &["tex", "md"]));
    let megabytes = number(&metadata["limits"]["memory"]).unwrap_or(DEFAULT_MEGABYTES);
    Ok(Contents {
        format,
        time_limit: time_limit(root, &metadata, format),
        memory_limit: (megabytes * MB as f64) as u64,
        tests: data.tests,
        groups: data.groups,
        validators: [programs(&root.join("input_validators"))?, programs(&root.join("input_format_validators"))?]
            .concat(),
        checker,
        comparison: comparison(&checker_arguments),
        checker_arguments,
        submissions,
        script: SCRIPTS.iter().map(PathBuf::from).find(|script| root.join(script).is_file()),
        statements,
        missing: data.missing,
    })
}

fn time_limit(root: &Path, metadata: &Yaml, format: Format) -> TimeLimit {
    let limits = &metadata["limits"];
    let in_file = |name: &str, pattern: &str| {
        let text = store::read_text(&root.join(name), MAX_YAML).ok()?;
        regex(pattern).captures(&text)?[1].parse().ok()
    };
    let seconds = number(&limits["time_limit"])
        .or_else(|| in_file(".timelimit", r"([\d.]+)"))
        .or_else(|| in_file("domjudge-problem.ini", r"(?m)^\s*timelimit\s*=\W*([\d.]+)"));
    if let Some(seconds) = seconds.filter(|seconds| (0.001..=3600.0).contains(seconds)) {
        return TimeLimit::Stated(Duration::from_secs_f64(seconds));
    }
    let multiplier = number(&limits["time_multiplier"]).or(number(&limits["time_multipliers"]["ac_to_time_limit"]));
    let usual = if format == Format::KattisLegacy { LEGACY_MULTIPLIER } else { MULTIPLIER_OF_2025 };
    TimeLimit::TimesSlowest(multiplier.filter(|times| (1.0..=100.0).contains(times)).unwrap_or(usual))
}

/// How Kattis's own checker compares under these `flags`. It ignores letter case unless it is told otherwise.
fn comparison(flags: &[String]) -> Comparison {
    let tolerances = flags.windows(2).filter(|pair| pair[0].starts_with("float_") && pair[0].ends_with("tolerance"));
    match tolerances.filter_map(|pair| pair[1].parse().ok()).reduce(f64::max) {
        Some(tolerance) => Comparison::Within(tolerance),
        None if flags.iter().any(|flag| flag == "space_change_sensitive") => Comparison::Lines,
        None if flags.iter().any(|flag| flag == "case_sensitive") => Comparison::Tokens,
        None => Comparison::AnyCase,
    }
}

/// What a folder of data inherits from the one above it.
#[derive(Clone)]
struct Settings {
    validator: Yaml,
    checker: Yaml,
    required: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { validator: Yaml::Null, checker: Yaml::Null, required: Vec::new() }
    }
}

impl Settings {
    /// These, with what `folder` says in their place.
    fn under(&self, folder: &Path) -> Result<Self> {
        let mut settings = self.clone();
        for file in ["testdata.yaml", "test_group.yaml"] {
            let own = read_yaml(&folder.join(file))?;
            for ending in ["flags", "args"] {
                for (program, setting) in [("input", &mut settings.validator), ("output", &mut settings.checker)] {
                    let value = &own[&format!("{program}_validator_{ending}")[..]];
                    if !value.is_badvalue() {
                        *setting = value.clone();
                    }
                }
            }
            settings.required.extend(words(&own["require_pass"]));
        }
        Ok(settings)
    }

    fn group(&self, name: String) -> Group {
        let mut group = Group { is_sample: name.starts_with("sample"), name, ..Group::default() };
        group.required.clone_from(&self.required);
        group.arguments = words(&self.validator);
        if let Some(name) = self.validator["name"].as_str() {
            group.arguments_by_validator.insert(name.to_owned(), words(&self.validator["flags"]));
        } else if let Some(table) = self.validator.as_hash() {
            let by_name =
                table.iter().filter_map(|(name, arguments)| Some((name.as_str()?.to_owned(), words(arguments))));
            group.arguments_by_validator.extend(by_name);
        }
        group
    }
}

/// The folder `data`, as far as it has been read.
#[derive(Default)]
struct Data {
    root: PathBuf,
    tests: Vec<JuryTest>,
    groups: Vec<Group>,
    /// Each input that is reached through a link, with the index of its group.
    links: Vec<(usize, JuryTest)>,
    missing: Vec<String>,
    /// Those of the last group.
    checker_arguments: Vec<String>,
}

impl Data {
    /// Reads the folder of this `name`, and the folders in it. It is a group if it has tests, or no folders.
    fn read_group(&mut self, name: String, inherited: &Settings) -> Result<()> {
        let folder = self.root.join(&name);
        ensure!(
            name.matches('/').count() < MOST_LEVELS,
            "{} is nested too deep; is it a loop of links?",
            folder.display()
        );
        let settings = inherited.under(&folder)?;
        let all = entries(&folder)?;
        let inputs: Vec<&PathBuf> = all.iter().filter(|path| has_extension(path, &["in"])).collect();
        let folders: Vec<&PathBuf> =
            all.iter().filter(|path| path.is_dir() && !has_extension(path, &["files"])).collect();
        if !inputs.is_empty() || folders.is_empty() {
            self.groups.push(settings.group(name.clone()));
            self.checker_arguments = words(&settings.checker);
        }
        for input in inputs {
            self.read_test(&name, input)?;
        }
        folders.iter().try_for_each(|inner| self.read_group(format!("{name}/{}", file_name(inner)), &settings))
    }

    fn read_test(&mut self, group_name: &str, input: &Path) -> Result<()> {
        let name = format!("{group_name}/{}", file_name(&input.with_extension("")));
        let Ok(file) = input.metadata() else {
            self.missing.push(name);
            return Ok(());
        };
        let description = match store::read_text(&input.with_extension("desc"), MAX_YAML) {
            Ok(text) => text,
            Err(_) => read_yaml(&input.with_extension("yaml"))?["description"].as_str().unwrap_or_default().to_owned(),
        };
        let group = self.groups.len() - 1;
        let test = JuryTest {
            input: store::real(input)?,
            answer: Some(input.with_extension("ans")).filter(|answer| answer.is_file()),
            bytes: file.len(),
            is_sample: self.groups[group].is_sample,
            description,
            name,
        };
        if test.input == store::real(&self.root)?.join(group_name).join(file_name(input)) {
            self.groups[group].own.push(self.tests.len());
            self.tests.push(test);
        } else {
            self.links.push((group, test));
        }
        Ok(())
    }

    /// Makes each link a member of its group. One that leads out of the groups is a test of its own.
    fn resolve_links(&mut self) {
        let mut indices: HashMap<PathBuf, usize> = self.tests.iter().map(|test| test.input.clone()).zip(0..).collect();
        for (group, link) in std::mem::take(&mut self.links) {
            match indices.get(&link.input) {
                Some(&index) => {
                    self.tests[index].is_sample |= link.is_sample;
                    self.groups[group].linked.push(index);
                }
                None => {
                    indices.insert(link.input.clone(), self.tests.len());
                    self.groups[group].own.push(self.tests.len());
                    self.tests.push(link);
                }
            }
        }
    }
}

/// The name of each of `tests` within its folder. It goes on with the package's numbers, if its tests have such.
///
/// A judge runs tests in the order of their names, so a new one comes last, and changes no submission's first failure.
fn names(contents: &Contents, tests: &[NewTest]) -> Vec<String> {
    let own_name = |test: &JuryTest| test.name.rsplit('/').next().unwrap_or_default().to_owned();
    let secret: Vec<String> = contents.tests.iter().filter(|test| !test.is_sample).map(own_name).collect();
    let pattern = regex(r"^(\d{2,6})([-_.])");
    let numbered: Vec<_> = secret.iter().filter_map(|name| pattern.captures(name)).collect();
    let last = numbered.iter().max_by_key(|found| found[1].parse::<usize>().ok());
    let last = last.filter(|_| 2 * numbered.len() > secret.len());
    let name = |(count, test): (usize, &NewTest)| {
        let mut name = match last {
            Some(last) => {
                let number = last[1].parse::<usize>().unwrap_or(0) + count;
                format!("{number:0width$}{}{}", &last[2], test.stem, width = last[1].len())
            }
            None => test.stem.clone(),
        };
        let earlier = contents.groups[test.group].own.iter().map(|&index| own_name(&contents.tests[index]));
        if earlier.filter(|other| !other.contains(MARK)).any(|other| other > name) {
            name.insert_str(0, "zz-");
        }
        name
    };
    (1..).zip(tests).map(name).collect()
}

/// For each of `tests`, its name and its files. An input comes after its answer, so that it is never there alone.
pub fn new_files(contents: &Contents, tests: &[NewTest]) -> Vec<(String, Vec<NewFile>)> {
    let files_of = |(name, test): (String, &NewTest)| {
        let home = &contents.groups[test.group].name;
        let description = match contents.format {
            Format::KattisLegacy => ("desc", format!("{}\n", test.description)),
            // A string of JSON is one of YAML too.
            _ => ("yaml", format!("description: {}\n", serde_json::Value::from(&test.description[..]))),
        };
        let mut files = Vec::new();
        for (extension, text) in [description, ("ans", test.answer.clone()), ("in", test.input.clone())] {
            files.push(NewFile { path: format!("data/{home}/{name}.{extension}"), body: Body::Text(text) });
        }
        for folder in test.linked_from.iter().map(|&group| &contents.groups[group].name) {
            let way = store::with_slashes(&pathdiff::diff_paths(home, folder).unwrap_or_default());
            for extension in ["ans", "in"] {
                let body = Body::Link(format!("{way}/{name}.{extension}"));
                files.push(NewFile { path: format!("data/{folder}/{name}.{extension}"), body });
            }
        }
        (format!("{home}/{name}"), files)
    };
    names(contents, tests).into_iter().zip(tests).map(files_of).collect()
}
