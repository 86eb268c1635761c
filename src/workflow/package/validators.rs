//! The validators of a package, which say what is legal in each of its groups.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::contents::{Format, Group};
use super::open::Package;
use super::programs::entry_of;
use crate::core::base::text::units::MB;
use crate::core::checktestdata::Script;
use crate::host::judge::{ValidatorStyle, objection_of};
use crate::host::run::{Limits, Options, Program, Solution, is_stop};
use crate::host::store::{self, has_extension};

const LIMITS: Limits = Limits::new(Duration::from_secs(60), 4096 * MB, 64 * MB);

/// A validator that rejects so many of the package's own smallest tests, and accepts none, does not work here.
const TRIAL_TESTS: usize = 5;

enum Runner {
    Program(Box<Program>),
    Checktestdata(Script),
}

struct Validator {
    name: String,
    runner: Runner,
    style: ValidatorStyle,
    /// Its arguments in each group, by the group's index.
    arguments: BTreeMap<usize, Vec<String>>,
}

pub struct Validators {
    working: Vec<Validator>,
    /// Why each of the others cannot be run here.
    pub broken: Vec<String>,
}

impl Validator {
    fn build(package: &Package, path: &Path, options: &Options) -> Result<Self> {
        let name = package.show(path);
        let entry = entry_of(package, path, options)?;
        let runner = if has_extension(&entry, &["ctd"]) {
            Runner::Checktestdata(Script::parse(&store::read_text(&entry, store::MAX_SOURCE)?)?)
        } else {
            let options = Options { language: None, standard: None, sanitize: false, ..options.clone() };
            let mut program = Solution::File(entry).build(LIMITS, &options)?;
            program.name.clone_from(&name);
            Runner::Program(Box::new(program))
        };
        let arguments_in = |group: &Group| {
            let names = [path.file_name(), path.file_stem()].map(|name| name.unwrap_or_default().to_string_lossy());
            let own = names.iter().find_map(|name| group.arguments_by_validator.get(&name[..]));
            own.unwrap_or(&group.arguments).clone()
        };
        let contents = &package.contents;
        let style = if contents.format == Format::Polygon { ValidatorStyle::Testlib } else { ValidatorStyle::Kattis };
        let validator =
            Self { name, runner, style, arguments: (0..).zip(contents.groups.iter().map(arguments_in)).collect() };
        validator.check_that_it_works(package)?;
        Ok(validator)
    }

    fn check_that_it_works(&self, package: &Package) -> Result<()> {
        let contents = &package.contents;
        let mut first = None;
        for test in contents.smallest_first().into_iter().take(TRIAL_TESTS) {
            let group = contents.groups.iter().position(|group| group.own.contains(&test)).unwrap_or(0);
            let Some(why) = self.objection(group, None, &contents.tests[test].read_input()?)? else { return Ok(()) };
            first.get_or_insert(format!("on the package's own test {}, {why}", contents.tests[test].name));
        }
        first.map_or(Ok(()), |why| bail!(why))
    }

    fn objection(&self, group: usize, left_out: Option<&str>, input: &[u8]) -> Result<Option<String>> {
        let mut arguments = self.arguments[&group].clone();
        arguments.retain(|argument| Some(&argument[..]) != left_out);
        match &self.runner {
            Runner::Program(program) => objection_of(program, &arguments, self.style, input),
            Runner::Checktestdata(script) => {
                let why = script.objection(input).with_context(|| format!("the validator {} failed", self.name))?;
                Ok(why.map(|why| format!("the validator {} rejects it ({why})", self.name)))
            }
        }
    }
}

impl Validators {
    pub fn build(package: &Package, options: &Options) -> Result<Self> {
        let paths = &package.contents.validators;
        let built: Vec<_> = paths.par_iter().map(|path| Validator::build(package, path, options)).collect();
        let mut validators = Self { working: Vec::new(), broken: Vec::new() };
        for (path, validator) in paths.iter().zip(built) {
            match validator {
                Ok(validator) => validators.working.push(validator),
                Err(error) if is_stop(&error) => return Err(error),
                Err(error) => {
                    validators
                        .broken
                        .push(format!("the validator {} cannot be used here: {error:#}", package.show(path)));
                }
            }
        }
        Ok(validators)
    }

    /// Whether they can say that an input is legal: there is one, and all work.
    pub fn can_vouch(&self) -> bool {
        !self.working.is_empty() && self.broken.is_empty()
    }

    /// Why one of them rejects `input` in the group at this index, if one does.
    pub fn objection(&self, group: usize, input: &[u8]) -> Result<Option<String>> {
        self.objection_without(group, None, input)
    }

    /// The same, with one of the group's arguments `left_out`.
    pub fn objection_without(&self, group: usize, left_out: Option<&str>, input: &[u8]) -> Result<Option<String>> {
        self.working.iter().find_map(|validator| validator.objection(group, left_out, input).transpose()).transpose()
    }

    pub fn accept(&self, group: usize, input: &str) -> Result<bool> {
        Ok(self.objection(group, input.as_bytes())?.is_none())
    }
}
