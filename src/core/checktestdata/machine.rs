//! Running a script on an input.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;

use super::parse::{Command, Expr, Script};
use crate::core::base::text::regex;

/// The most rounds of all loops together, so that a script which never ends is stopped.
const MOST_ROUNDS: u64 = 500_000_000;

#[derive(Clone, Debug)]
enum Value {
    Integer(i128),
    Float(f64),
    Text(String),
}

/// The error of an input that the script does not accept.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Rejected(String);

struct Machine<'a> {
    /// What is left of the input.
    rest: &'a str,
    /// The values of each variable by their indices. A plain one has an empty list of those.
    variables: HashMap<&'a str, BTreeMap<Vec<i128>, Value>>,
    patterns: HashMap<String, Regex>,
    rounds: u64,
    line: usize,
}

impl Script {
    /// Why it rejects `input`, if it does. A script that cannot be run to its end is an error.
    pub fn objection(&self, input: &[u8]) -> Result<Option<String>> {
        let Ok(rest) = str::from_utf8(input) else { return Ok(Some("it is not text".to_owned())) };
        let mut machine = Machine { rest, variables: HashMap::new(), patterns: HashMap::new(), rounds: 0, line: 1 };
        let outcome = machine.run_all(&self.0).and_then(|()| demand(machine.rest.is_empty(), "the end of the input"));
        match outcome {
            Ok(()) => Ok(None),
            Err(error) if error.is::<Rejected>() => Ok(Some(format!("line {}: {error}", machine.line))),
            Err(error) => Err(error.context(format!("line {}", machine.line))),
        }
    }
}

fn demand(holds: bool, what: &str) -> Result<()> {
    ensure!(holds, Rejected(format!("it expects {what}")));
    Ok(())
}

impl Value {
    fn integer(&self) -> Result<i128> {
        match self {
            Self::Integer(integer) => Ok(*integer),
            _ => bail!("an integer is needed"),
        }
    }

    fn float(&self) -> Result<f64> {
        match self {
            Self::Integer(integer) => Ok(*integer as f64),
            Self::Float(float) => Ok(*float),
            Self::Text(_) => bail!("a number is needed"),
        }
    }

    fn text(self) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text),
            _ => bail!("a string is needed"),
        }
    }

    fn order(&self, other: &Self) -> Result<Ordering> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Ok(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => Ok(a.cmp(b)),
            _ => self.float()?.partial_cmp(&other.float()?).context("a number is undefined"),
        }
    }

    fn combined(&self, operator: &str, other: &Self) -> Result<Self> {
        if let (&Self::Integer(a), &Self::Integer(b)) = (self, other) {
            let result = match operator {
                "+" => a.checked_add(b),
                "-" => a.checked_sub(b),
                "*" => a.checked_mul(b),
                "/" => a.checked_div(b),
                "%" => a.checked_rem(b),
                "^" => u32::try_from(b).ok().and_then(|power| a.checked_pow(power)),
                _ => bail!("`{operator}` gives no number"),
            };
            return result.map(Self::Integer).context("an integer is undefined, or over 128 bits");
        }
        let (a, b) = (self.float()?, other.float()?);
        Ok(Self::Float(match operator {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => a / b,
            "^" => a.powf(b),
            _ => bail!("`{operator}` does not apply to fractions"),
        }))
    }
}

impl<'a> Machine<'a> {
    fn run_all(&mut self, commands: &'a [Command]) -> Result<()> {
        commands.iter().try_for_each(|command| self.run(command))
    }

    fn run(&mut self, command: &'a Command) -> Result<()> {
        self.line = command.line;
        match (&command.name[..], &command.arguments[..]) {
            ("SPACE", []) => self.read_exactly(" "),
            ("NEWLINE", []) => self.read_exactly("\n"),
            ("EOF", []) => demand(self.rest.is_empty(), "the end of the input"),
            ("STRING", [text]) => self.read_exactly(&self.value(text)?.text()?),
            ("INT", [least, most, name @ ..]) => {
                let value = self.read_integer()?;
                self.keep_if_within(value, [least, most], name.first())
            }
            ("FLOAT", [least, most, rest @ ..]) => {
                let (value, _) = self.read_float(rest.get(1))?;
                self.keep_if_within(value, [least, most], rest.first())
            }
            ("FLOATP", [least, most, fewest_decimals, most_decimals, rest @ ..]) => {
                let (value, decimals) = self.read_float(rest.get(1))?;
                self.keep_if_within(decimals, [fewest_decimals, most_decimals], None)?;
                self.keep_if_within(value, [least, most], rest.first())
            }
            ("REGEX", [pattern, name @ ..]) => {
                let text = self.read_matching(self.value(pattern)?.text()?)?;
                name.first().map_or(Ok(()), |name| self.assign(name, Value::Text(text.to_owned())))
            }
            ("ASSERT", [test]) => demand(self.holds(test)?, "its assertion to hold"),
            ("SET", assignments) => assignments.iter().try_for_each(|assignment| self.set(assignment)),
            ("UNSET", names) => names.iter().try_for_each(|name| {
                self.variables.remove(name_of(name)?);
                Ok(())
            }),
            ("IF", [test]) if self.holds(test)? => self.run_all(&command.body),
            ("IF", [_]) => self.run_all(&command.other),
            ("REP" | "REPI", [counter @ .., times]) => {
                let times = self.value(times)?.integer()?;
                self.repeat(command, counter.first(), |_, round| Ok(round < times))
            }
            ("WHILE" | "WHILEI", [counter @ .., test]) => {
                self.repeat(command, counter.first(), |machine, _| machine.holds(test))
            }
            (name, _) => bail!("{name} has the wrong arguments"),
        }
    }

    fn repeat(
        &mut self,
        command: &'a Command,
        counter: Option<&'a Expr>,
        goes_on: impl Fn(&Self, i128) -> Result<bool>,
    ) -> Result<()> {
        for round in 0.. {
            if let Some(counter) = counter {
                self.assign(counter, Value::Integer(round))?;
            }
            if !goes_on(self, round)? {
                break;
            }
            self.rounds += 1;
            ensure!(self.rounds <= MOST_ROUNDS, "the loop does not end");
            if round > 0 {
                self.run_all(&command.other)?;
            }
            self.run_all(&command.body)?;
        }
        Ok(())
    }

    fn read_exactly(&mut self, text: &str) -> Result<()> {
        let Some(rest) = self.rest.strip_prefix(text) else { return demand(false, &format!("{text:?}")) };
        self.rest = rest;
        Ok(())
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn read_integer(&mut self) -> Result<Value> {
        let sign = usize::from(self.rest.starts_with('-'));
        let text = self.take(sign + self.rest.bytes().skip(sign).take_while(u8::is_ascii_digit).count());
        // Only its one true spelling is an integer: not `007`, and not `-0`.
        let integer = text.parse::<i128>().ok().filter(|integer| integer.to_string() == text);
        integer.map(Value::Integer).ok_or_else(|| Rejected("it expects an integer".to_owned()).into())
    }

    /// A fraction in this `notation`, and the number of its decimals.
    fn read_float(&mut self, notation: Option<&Expr>) -> Result<(Value, Value)> {
        static FLOAT: LazyLock<Regex> = LazyLock::new(|| regex(r"^-?(?:0|[1-9]\d*)(?:\.(\d+))?([eE][+-]?\d+)?"));
        let found = FLOAT.captures(self.rest).ok_or_else(|| Rejected("it expects a number".to_owned()))?;
        if let Some(Expr::Call(notation, _)) = notation {
            demand(found.get(2).is_some() == (notation == "SCIENTIFIC"), "the other notation of a number")?;
        }
        let decimals = found.get(1).map_or(0, |digits| digits.len());
        Ok((Value::Float(self.take(found[0].len()).parse()?), Value::Integer(decimals as i128)))
    }

    fn read_matching(&mut self, pattern: String) -> Result<&'a str> {
        if !self.patterns.contains_key(&pattern) {
            self.patterns.insert(pattern.clone(), Regex::new(&format!("^(?s:{pattern})"))?);
        }
        match self.patterns[&pattern].find(self.rest) {
            Some(found) => Ok(self.take(found.end())),
            None => bail!(Rejected(format!("it expects a match of {pattern:?}"))),
        }
    }

    fn keep_if_within(&mut self, value: Value, [least, most]: [&Expr; 2], name: Option<&'a Expr>) -> Result<()> {
        let is_within = value.order(&self.value(least)?)?.is_ge() && value.order(&self.value(most)?)?.is_le();
        demand(is_within, "a number within its bounds")?;
        name.map_or(Ok(()), |name| self.assign(name, value))
    }

    fn set(&mut self, assignment: &'a Expr) -> Result<()> {
        match assignment {
            Expr::Call(operator, sides) if operator == "=" => self.assign(&sides[0], self.value(&sides[1])?),
            _ => bail!("SET needs `name = value`"),
        }
    }

    fn assign(&mut self, variable: &'a Expr, value: Value) -> Result<()> {
        let Expr::Variable(name, indices) = variable else { bail!("a variable is needed") };
        let indices = self.indices(indices)?;
        self.variables.entry(name).or_default().insert(indices, value);
        Ok(())
    }

    fn indices(&self, indices: &[Expr]) -> Result<Vec<i128>> {
        indices.iter().map(|index| self.value(index)?.integer()).collect()
    }

    fn array(&self, name: &Expr) -> Result<impl Iterator<Item = &Value>> {
        Ok(self.variables.get(name_of(name)?).into_iter().flat_map(BTreeMap::values))
    }

    fn value(&self, expr: &Expr) -> Result<Value> {
        match expr {
            Expr::Integer(integer) => Ok(Value::Integer(*integer)),
            Expr::Float(float) => Ok(Value::Float(*float)),
            Expr::Text(text) => Ok(Value::Text(text.clone())),
            Expr::Variable(name, indices) => {
                let indices = self.indices(indices)?;
                let value = self.variables.get(&name[..]).and_then(|values| values.get(&indices));
                value.cloned().ok_or_else(|| Rejected(format!("it uses `{name}`, which has no value")).into())
            }
            Expr::Call(name, arguments) => match (&name[..], &arguments[..]) {
                ("STRLEN", [text]) => Ok(Value::Integer(self.value(text)?.text()?.len() as i128)),
                (operator, [a, b]) => self.value(a)?.combined(operator, &self.value(b)?),
                _ => bail!("{name} gives no value"),
            },
        }
    }

    fn holds(&self, test: &Expr) -> Result<bool> {
        let Expr::Call(name, arguments) = test else { bail!("a test is needed") };
        Ok(match (&name[..], &arguments[..]) {
            ("!", [inner]) => !self.holds(inner)?,
            ("&&", [a, b]) => self.holds(a)? && self.holds(b)?,
            ("||", [a, b]) => self.holds(a)? || self.holds(b)?,
            ("ISEOF", []) => self.rest.is_empty(),
            ("MATCH", [letters]) => {
                let letters = self.value(letters)?.text()?;
                self.rest.starts_with(|next| letters.contains(next))
            }
            ("INARRAY", [sought, name]) => {
                let sought = self.value(sought)?;
                self.array(name)?.any(|value| value.order(&sought).is_ok_and(Ordering::is_eq))
            }
            ("UNIQUE", names) => self.are_unique(names)?,
            (relation, [a, b]) => {
                let order = self.value(a)?.order(&self.value(b)?)?;
                match relation {
                    "<" => order.is_lt(),
                    "<=" => order.is_le(),
                    ">" => order.is_gt(),
                    ">=" => order.is_ge(),
                    "==" => order.is_eq(),
                    "!=" => order.is_ne(),
                    _ => bail!("`{relation}` is no test"),
                }
            }
            _ => bail!("{name} is no test"),
        })
    }

    /// Whether the tuples of these arrays all differ.
    fn are_unique(&self, names: &[Expr]) -> Result<bool> {
        let mut tuples: Vec<String> = Vec::new();
        for name in names {
            for (index, value) in self.array(name)?.enumerate() {
                tuples.resize(tuples.len().max(index + 1), String::new());
                tuples[index] += &format!("{value:?}");
            }
        }
        Ok(tuples.iter().collect::<HashSet<_>>().len() == tuples.len())
    }
}

fn name_of(variable: &Expr) -> Result<&str> {
    match variable {
        Expr::Variable(name, _) => Ok(name),
        _ => bail!("a variable is needed"),
    }
}
