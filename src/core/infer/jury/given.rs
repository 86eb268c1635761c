//! What inference is given of a jury.

use anyhow::Result;

/// Whether the jury's validator accepts an input.
pub type Accepts<'a> = &'a (dyn Fn(&str) -> Result<bool> + Sync);

/// What a jury has beside its samples.
pub struct Jury<'a> {
    /// The names of all its tests, the smallest first.
    pub tests: &'a [String],
    /// The input of the test at an index. They are read one at a time, as together they may be huge.
    pub read: &'a (dyn Fn(usize) -> Result<String> + Sync),
    pub validator: Option<Accepts<'a>>,
}
