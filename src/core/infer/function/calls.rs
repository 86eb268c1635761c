//! Samples as calls of a function.

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::core::base::text::{NamedValue, count, leading_values};
use crate::core::infer::samples::{Sample, Samples};

/// The most arguments of a function.
const MOST_ARGUMENTS: usize = 16;

/// One argument, in all the calls.
pub struct Given {
    /// Nothing, if no example or page names it.
    pub name: Option<String>,
    pub values: Vec<Value>,
}

/// The values of `sample`, if it has nothing else, and each has a name or a line of its own.
fn values_of(sample: &Sample) -> Option<Vec<NamedValue>> {
    let (values, rest) = leading_values(&sample.input);
    let starts_a_line = |value: &NamedValue| {
        let before = sample.input[..value.offset].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    };
    let are_apart = values.iter().all(|value| value.name.is_some() || starts_a_line(value));
    (rest.is_empty() && are_apart && !values.is_empty()).then_some(values)
}

/// The number of arguments of a call, if `samples` are calls.
pub fn arity_of(samples: &Samples) -> Option<usize> {
    if let Some(example) = samples.page().and_then(|page| page.examples.first()) {
        return Some(example.arguments.len());
    }
    let all: Vec<Vec<NamedValue>> = samples.all.iter().map(values_of).collect::<Option<_>>()?;
    // `[]` may well be two cells of a grid.
    let has_items = |value: &NamedValue| value.value.as_array().is_some_and(|items| !items.is_empty());
    all.iter().flatten().find(|value| has_items(value))?;
    // A sample of several calls has a result for each.
    let arity = |(sample, values): (&Sample, &Vec<NamedValue>)| {
        let results = sample.output.as_deref().map_or(1, |output| leading_values(output).0.len().max(1));
        if values.len().is_multiple_of(results) { values.len() / results } else { values.len() }
    };
    samples.all.iter().zip(&all).map(arity).min()
}

/// Each of the `arity` arguments of `samples`.
pub fn arguments(samples: &Samples, arity: usize) -> Result<Vec<Given>> {
    ensure!(arity <= MOST_ARGUMENTS, "a call has {arity} arguments, which is over the limit of {MOST_ARGUMENTS}");
    let on_page = samples.page().and_then(|page| page.examples.first());
    let name_on_page = |index: usize| on_page?.arguments.get(index)?.name.clone();
    let mut all: Vec<Given> = (0..arity).map(|index| Given { name: name_on_page(index), values: Vec::new() }).collect();
    for sample in &samples.all {
        let Some(values) = values_of(sample) else {
            bail!("{} is no call of a function; write each argument as JSON, on a line of its own", sample.name);
        };
        ensure!(
            values.len().is_multiple_of(arity),
            "{} has {}, but a call has {arity}; correct it",
            sample.name,
            count(values.len(), "value")
        );
        for (index, NamedValue { name, value, .. }) in values.into_iter().enumerate() {
            let given = &mut all[index % arity];
            given.name = given.name.take().or(name);
            given.values.push(value);
        }
    }
    Ok(all)
}
