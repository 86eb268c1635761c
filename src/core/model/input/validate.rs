//! Checking a file: against the constraints, and byte for byte, as a judge's validator does.

use super::check::Breach;
use super::{ABSENT, CaseFile, Cases, Constraint, Input, InputSpec, Rule, Standard};
use crate::core::base::text::{self, Mistake, Position};

const FIX: &str = "`gridsmith validate --fix` rewrites the file in the exact format";

/// Whether the bounds on the board's size count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    Bounded,
    Any,
}

impl InputSpec {
    /// Whether `input` keeps every constraint of `standard`.
    pub fn meets(&self, input: &Input, standard: Standard) -> bool {
        let allows_its_cases = self.cases != Cases::One || input.cases.len() == 1;
        allows_its_cases
            && self.has_only_known_labels(input)
            && self.breach(input, self.constraints(standard)).is_none()
    }

    /// Whether each value of a name with labels stands for one. A file can have no other, but a changed case may.
    fn has_only_known_labels(&self, input: &Input) -> bool {
        let labelled = self.variables.iter().enumerate().filter(|(_, variable)| !variable.labels.is_empty());
        labelled.into_iter().all(|(index, variable)| {
            let mut values = input.cases.iter().flat_map(|case| &case.values[index]);
            values.all(|&value| value == ABSENT || (0..variable.labels.len() as i64).contains(&value))
        })
    }

    /// Whether `input` keeps the constraints that [`Self::read_legal`] asks it to.
    pub fn allows(&self, input: &Input, sizes: Sizes) -> bool {
        self.breach(input, self.demanded(sizes)).is_none()
    }

    /// The first of `constraints` that `input` breaks.
    pub fn breach<'a>(&self, input: &Input, constraints: impl Iterator<Item = &'a Constraint>) -> Option<Breach<'a>> {
        self.breach_among(input.cases.iter(), input.cases.len(), constraints)
    }

    /// The constraints that a legal input must keep.
    fn demanded(&self, sizes: Sizes) -> impl Iterator<Item = &Constraint> {
        self.constraints(Standard::Legal).filter(move |known| sizes == Sizes::Bounded || !known.bounds_size)
    }

    /// The constraints that the statement only takes for granted.
    fn implied(&self) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().filter(|constraint| constraint.standard == Standard::Defined)
    }

    /// What was found, and in which case.
    fn finding(&self, breach: &Breach) -> String {
        self.in_case(breach.case) + &breach.fact
    }

    /// Why the statement gives no answer for `input`, if it gives none.
    pub fn undefined(&self, input: &Input) -> Option<String> {
        self.breach(input, self.implied()).map(|breach| self.finding(&breach))
    }

    /// Which constraint `input` breaks, if any, and how.
    pub fn illegal(&self, input: &Input) -> Option<String> {
        let breach = self.breach(input, self.constraints(Standard::Legal))?;
        Some(format!("`{}` does not hold ({})", breach.constraint.rule.describe(self), self.finding(&breach)))
    }

    /// Reads an input as people save it, and refuses one that is not legal.
    pub fn read_legal(&self, bytes: &[u8], sizes: Sizes) -> Result<Input, Mistake> {
        let file = self.open_keeping(bytes, usize::MAX)?;
        file.check(sizes)?;
        Ok(file.into_input())
    }

    /// Reads an input that must be legal, and written exactly as [`Self::write`] writes it.
    #[cfg(any(test, fuzzing))]
    pub fn validate(&self, bytes: &[u8]) -> Result<Input, Mistake> {
        let file = self.open_keeping(bytes, usize::MAX)?;
        file.validate()?;
        Ok(file.into_input())
    }

    /// What the broken constraint asks for, as a clause.
    pub fn demand(&self, rule: &Rule) -> String {
        format!("the problem requires `{}`", rule.describe(self))
    }

    /// The mistake at the first place where `bytes` are not the `exact` text.
    fn first_difference(&self, bytes: &[u8], exact: &str) -> Option<Mistake> {
        if bytes == exact.as_bytes() {
            return None;
        }
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
            let is_utf8 = encoding == encoding_rs::UTF_8;
            let cause = if is_utf8 { "the file starts with a byte-order mark" } else { "the file is in UTF-16" };
            return Some(Position::START.mistake(cause, FIX));
        }
        let text = text::decode(bytes);
        let same: usize = text.chars().zip(exact.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum();
        let in_case = if self.is_of_calls() { String::new() } else { self.in_case(self.case_at(&text, same)) };
        let cause = format!("{in_case}expected {}, found {}", describe(&exact[same..]), describe(&text[same..]));
        Some(Mistake::at(&text, same, cause, FIX))
    }
}

impl CaseFile<'_> {
    /// Refuses it unless it is legal.
    pub fn check(&self, sizes: Sizes) -> Result<(), Mistake> {
        let spec = self.spec;
        let Some(breach) = spec.breach_among(self.cases(), self.count(), spec.demanded(sizes)) else { return Ok(()) };
        let position = match breach.case {
            Some(case) if spec.is_of_calls() => spec.locate_argument(&self.text, case, breach.site),
            Some(case) => spec.locate(&self.text, case, breach.site),
            None => Position::START,
        };
        Err(position.mistake(spec.finding(&breach), spec.demand(&breach.constraint.rule)))
    }

    /// Refuses it unless it is legal, and written exactly as [`InputSpec::write`] writes it.
    pub fn validate(&self) -> Result<(), Mistake> {
        if let Some(mistake) = self.spec.first_difference(self.bytes, &self.exact()) {
            return Err(mistake);
        }
        self.check(Sizes::Bounded)
    }

    /// Why the statement gives no answer for it, if it gives none.
    pub fn undefined(&self) -> Option<String> {
        let spec = self.spec;
        spec.breach_among(self.cases(), self.count(), spec.implied()).map(|breach| spec.finding(&breach))
    }
}

/// What `rest` starts with, in words.
fn describe(rest: &str) -> String {
    match rest.chars().next() {
        None => "the end of the file".to_owned(),
        Some('\n') => "a line end (LF)".to_owned(),
        Some('\r') if rest.starts_with("\r\n") => "a Windows line end (CRLF)".to_owned(),
        Some('\r') => "a carriage return (CR)".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some('\t') => "a tab".to_owned(),
        Some('\u{a0}') => "a no-break space".to_owned(),
        Some(c) if c.is_ascii_graphic() || c.is_alphanumeric() => format!("`{c}`"),
        Some(c) => format!("U+{:04X}", u32::from(c)),
    }
}
