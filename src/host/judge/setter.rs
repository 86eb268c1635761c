//! Building the setter's own programs, and the limits that they and the solutions run under.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::core::base::text::units::MB;
use crate::core::model::grid::MAX_CELLS;
use crate::core::model::input::Standard;
use crate::core::model::problem::Problem;
use crate::host::run::{Limits, Options, Program, Solution};

/// The least memory that a program of the setter's may use.
pub const ROOMY_MEMORY: u64 = 2048 * MB;

/// What a solution may use where no limit is stated.
const MEMORY_WITH_NO_LIMIT: u64 = 1024 * MB;

/// A program of the setter's may take this many times a solution's time, and never has less than the least.
const ROOMY_TIME_FACTOR: u32 = 10;
const LEAST_ROOMY_TIME: Duration = Duration::from_secs(10);

/// Any program may print this much.
const LEAST_OUTPUT: u64 = 64 * MB;

/// It may also print this many bytes for each cell of the largest grid, which is room for a map of distances.
const OUTPUT_FOR_EACH_CELL: u64 = 12;

/// The limits of a solution.
pub fn limits(problem: &Problem) -> Limits {
    let spec = &problem.spec;
    let layers = spec.board().layers().and_then(|layers| Some(spec.domains(Standard::Legal).ok()?.of(layers).high));
    let cells = (problem.bounds().max_cells as i128).saturating_mul(layers.unwrap_or(1)).min(MAX_CELLS as i128);
    let output = LEAST_OUTPUT.max(OUTPUT_FOR_EACH_CELL * cells as u64);
    let memory = if problem.unstated.memory_limit { MEMORY_WITH_NO_LIMIT } else { problem.memory_limit };
    Limits::new(problem.time_limit, memory, output)
}

/// Builds one of the setter's programs. It is given room, as its speed is not what is being judged.
pub fn build(problem: &Problem, path: &Path, role: &str, options: &Options) -> Result<Program> {
    let usual = limits(problem);
    let time = (ROOMY_TIME_FACTOR * usual.time).max(LEAST_ROOMY_TIME);
    let roomy = Limits::new(time, usual.memory.max(ROOMY_MEMORY), usual.output);
    build_within(roomy, path, role, options)
}

pub fn build_within(limits: Limits, path: &Path, role: &str, options: &Options) -> Result<Program> {
    let options = Options { language: None, standard: None, sanitize: false, no_allowance: false, ..options.clone() };
    let error = match Solution::File(path.to_owned()).build(limits, &options) {
        Ok(program) => return Ok(program),
        Err(error) => error,
    };
    let heading = format!("the {role} cannot be used");
    // A caller explains a write that met the shell's limit, and knows it by its kind.
    if error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::FileTooLarge) {
        return Err(error.context(heading));
    }
    // A compile error here is no contestant's, so it must not keep its type.
    Err(anyhow!("{heading}: {error:#}"))
}
