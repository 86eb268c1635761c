//! Turning a problem file of any format into a [`Problem`], and refusing one that contradicts itself.

use std::path::Path;
use std::time::Duration;

use super::lowered::{FORMAT, Lowered};
use super::values::text_of;
use super::{HasAnswers, Problem, Programs, Sample, Terrain, Unstated, as_format1, format1, format2, schema};
use crate::core::base::text::stored::Toml;
use crate::core::base::text::{self, Mistake, units};
use crate::core::model::input::{InputSpec, Sizes};

/// The keys that say nothing of inputs and answers.
const NOT_IN_DIGEST: [&str; 5] = ["title", "aliases", "source", "summary", "limits"];

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);
const GUESSED_TIME_LIMIT: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY_LIMIT: u64 = 256 * units::MB;

/// The most cases of all samples together. Each is kept in memory.
const MAX_SAMPLE_CASES: usize = 100_000;

impl Problem {
    /// The work of [`Self::from_toml`], which passes the solver that a `solvable` may need.
    pub(in crate::core) fn read_file(bytes: &[u8], folder: &Path, has_answers: HasAnswers) -> Result<Self, Mistake> {
        let toml = Toml::short(bytes);
        let lowered =
            if toml.version(FORMAT)? == 1 { format1::lower(&toml) } else { format2::lower(&toml, has_answers) };
        let Lowered { common: file, spec, goal, rules, solvable_under, meaning, validator, assumptions } = lowered?;
        let name = file.name.get_ref().clone();
        if !text::is_plain_name(&name) {
            return Err(toml.mistake(&file.name, "the name cannot be used in file names", text::PLAIN_NAME_RULE));
        }
        let beside = |path: &Option<_>| path.as_ref().map(|path| folder.join(path));
        let time_limit = match &file.limits.time {
            Some(time) => toml.convert(time, units::parse_duration)?,
            None if assumptions.is_some() => GUESSED_TIME_LIMIT,
            None => DEFAULT_TIME_LIMIT,
        };
        let memory_limit = match &file.limits.memory {
            Some(memory) => toml.convert(memory, units::parse_memory)?,
            None => DEFAULT_MEMORY_LIMIT,
        };
        let references = file.goal.reference.iter().flat_map(schema::Paths::as_slice);
        let is_inferred = assumptions.is_some();
        let unstated = Unstated {
            constraints: false,
            time_limit: is_inferred && file.limits.time.is_none(),
            memory_limit: is_inferred && file.limits.memory.is_none(),
            comparison: is_inferred && file.goal.compare.is_none(),
            one_answer: is_inferred,
        };
        let terrain = Terrain::new(&spec, goal);
        Ok(Self {
            title: file.title.unwrap_or_else(|| name.clone()),
            name,
            aliases: file.aliases,
            source: file.source,
            summary: file.summary.trim().to_owned(),
            programs: Programs {
                references: references.map(|path| folder.join(path)).collect(),
                slow_reference: beside(&file.goal.slow_reference),
                checker: beside(&file.goal.checker),
                checker_style: file.goal.checker_style,
                checker_arguments: Vec::new(),
                validator_arguments: Vec::new(),
                validator: beside(&validator),
            },
            validator: None,
            assumptions,
            unstated,
            comparison: file.goal.compare.unwrap_or_default(),
            time_limit,
            memory_limit,
            samples: samples(&toml, &file.samples, &spec)?,
            digest: toml.digest(&NOT_IN_DIGEST),
            digest_in_format_1: digest_in_format_1(&toml, &spec, &terrain),
            terrain,
            rules,
            solvable_under,
            meaning,
            spec,
        })
    }
}

fn digest_in_format_1(toml: &Toml, spec: &InputSpec, terrain: &Terrain) -> Option<String> {
    if !terrain.leaves_nothing_out {
        return None;
    }
    let document = as_format1::translate(toml.parse(FORMAT).ok()?, spec, terrain)?;
    Some(Toml::digest_of(document, &NOT_IN_DIGEST))
}

fn samples(toml: &Toml, written: &[schema::Sample], spec: &InputSpec) -> Result<Vec<Sample>, Mistake> {
    let mut samples = Vec::new();
    let mut cases = 0;
    for raw in written {
        let in_sample = |inner: Mistake| {
            let cause = format!("in this sample, line {}, column {}: {}", inner.line, inner.column, inner.cause);
            toml.mistake(&raw.input, cause, inner.remedy)
        };
        let file = spec.open(raw.input.get_ref().as_bytes()).map_err(in_sample)?;
        cases += file.count();
        if cases > MAX_SAMPLE_CASES {
            let cause = format!("the samples are over the limit of {MAX_SAMPLE_CASES} cases in all");
            return Err(toml.mistake(&raw.input, cause, "make the large ones tests of a plan"));
        }
        file.check(Sizes::Bounded).map_err(in_sample)?;
        let output = text_of(toml, &raw.output)?.trim().to_owned() + "\n";
        samples.push(Sample { input: file.into_input(), output, line: toml.position(&raw.output).line });
    }
    Ok(samples)
}
