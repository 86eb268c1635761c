//! How an output is compared with the answer, where there is no checker.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use toml::Value;

use crate::core::base::text::Refusal;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub enum Comparison {
    /// The same tokens, whatever the white space.
    #[default]
    Tokens,
    /// The same lines, but for white space at their ends and after the last.
    Lines,
    /// The same tokens, with English letters in upper or lower case.
    AnyCase,
    /// The same tokens, but a number may have this absolute or relative error.
    Within(f64),
    /// Several outputs are right, so only the lines that say whether there is an answer are compared.
    YesNo,
    /// The same lines in any order. Of a function's result, the same items.
    AnyOrder,
}

impl FromStr for Comparison {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let named = [Self::Tokens, Self::Lines, Self::AnyCase, Self::AnyOrder, Self::YesNo];
        let tolerance = text.parse().ok().filter(|&tolerance| 0.0 < tolerance && tolerance < 1.0);
        let found = named.into_iter().find(|known| known.to_string() == text).or(tolerance.map(Self::Within));
        let remedy = "write tokens, lines, any-case, any-order, yes-no, or a tolerance between 0 and 1 such as 1e-6";
        found.ok_or_else(|| Refusal::new("this is no way to compare outputs", remedy))
    }
}

impl TryFrom<Value> for Comparison {
    type Error = Refusal;

    fn try_from(value: Value) -> Result<Self, Refusal> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tokens => f.write_str("tokens"),
            Self::Lines => f.write_str("lines"),
            Self::AnyCase => f.write_str("any-case"),
            Self::Within(tolerance) => write!(f, "{tolerance:e}"),
            Self::AnyOrder => f.write_str("any-order"),
            Self::YesNo => f.write_str("yes-no"),
        }
    }
}
