//! Building a schema again and again, without the changes that the compiler refuses.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::host::instrument::blamed_on_line;
use crate::host::run::{CompileError, Compiled, Limits, Options, Program};

const MOST_BUILDS: usize = 6;

/// Whether an index outside an array ends the run, in a language where it may not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArrayChecks {
    On,
    Off,
}

/// Some numbered changes of one source.
pub struct Pruning<'a> {
    /// The program that has those of these numbers.
    pub schema: &'a dyn Fn(&BTreeSet<usize>) -> String,
    /// Whether the one of this number can cause an error on any line, as a statement that is left out can.
    pub may_break_flow: &'a dyn Fn(usize) -> bool,
}

impl Pruning<'_> {
    /// The program, and those of the `wanted` changes that it has.
    pub fn build(
        &self,
        compiled: &Compiled,
        mut wanted: BTreeSet<usize>,
        checks: ArrayChecks,
        limits: Limits,
        options: &Options,
    ) -> Result<(Program, BTreeSet<usize>)> {
        for _ in 0..MOST_BUILDS {
            options.check_deadline()?;
            let schema = (self.schema)(&wanted);
            let error = match compiled.variant(schema.clone(), checks == ArrayChecks::On, limits, options) {
                Ok(program) => return Ok((program, wanted)),
                Err(error) => error.downcast::<CompileError>()?,
            };
            let mut blamed: Vec<usize> = error.lines.iter().flat_map(|&line| blamed_on_line(&schema, line)).collect();
            if blamed.is_empty() {
                blamed.extend(wanted.iter().filter(|&&number| (self.may_break_flow)(number)));
            }
            if blamed.is_empty() {
                break;
            }
            wanted.retain(|number| !blamed.contains(number));
        }
        bail!("it does not compile once it is changed")
    }
}
