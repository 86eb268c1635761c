//! The problem file of a function.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, anyhow};
use toml::Value;

use super::signature::{Parameter, Shape, Signature};
use super::symbols::{self, Domain};
use crate::core::base::text::{Mistake, Snippet, regex, sha256};
use crate::core::infer::draft::{Guess, HASH_DIGITS, assumed_lines, block, unread_key};
use crate::core::infer::sampled::quoted;
use crate::core::model::input::Quoting;
use crate::core::model::input::notation::read_layout;
use crate::core::model::problem::Problem;

/// All that describes the input.
#[derive(Clone)]
pub struct Draft<'a> {
    pub signature: &'a Signature,
    /// How many calls one process may get.
    pub most_calls: usize,
    /// By the name of the argument.
    pub domains: BTreeMap<String, Domain>,
    /// The rows and the columns of a board that is in no argument.
    pub board: Option<[String; 2]>,
    pub points: Vec<[String; 2]>,
    pub constraints: Vec<String>,
    pub assumed: Vec<Guess>,
    /// The sentences that promise something, and were not understood.
    pub unread: Vec<String>,
    /// The page's bound on the result.
    pub greatest_answer: Option<u64>,
}

fn refusal(mistake: Mistake) -> anyhow::Error {
    anyhow!("the examples cannot be described: {}; {}", mistake.cause, mistake.remedy)
}

/// `constraints`, with each `1 <= m` joined to the `m <= 9` that follows it.
fn chained(constraints: &[String]) -> Vec<String> {
    let from_a_number = regex(r"^-?\d[\d^]* <=? ([^<>=]+)$");
    let mut left = constraints.to_vec();
    let mut lines = Vec::new();
    while !left.is_empty() {
        let mut line = left.remove(0);
        let middle = from_a_number.captures(&line).map(|found| found[1].to_owned());
        let start = middle
            .and_then(|middle| Some((left.iter().position(|next| next.starts_with(&format!("{middle} <")))?, middle)));
        if let Some((index, middle)) = start {
            line += &left.remove(index)[middle.len()..];
        }
        lines.push(line);
    }
    lines
}

impl Parameter {
    fn layout_line(&self) -> String {
        let names = self.fields.join(" ");
        match (self.shape, &self.sizes[..]) {
            (Shape::Word, _) => format!("{names} (word)"),
            (Shape::Grid(Quoting::Rows), [rows, cols]) => format!("{names}[{rows}][{cols}]"),
            (Shape::Grid(_), [rows, cols]) if self.symbols().contains(" ") => format!("{names}[{rows}][{cols}]"),
            (Shape::Grid(_), [rows, cols]) => format!("{names}[{rows}][{cols}] spaced"),
            (Shape::Records(_), [length]) => format!("{names} ({length} lines)"),
            (Shape::Runs, [length, width]) => format!("{width} {names}[{width}] ({length} lines)"),
            (Shape::Words, [length, width]) => format!("{width} {names}[{width}] packed ({length} lines)"),
            (_, [length]) => format!("{names}[{length}]"),
            _ => names,
        }
    }

    /// Its line of `arguments`.
    fn pattern(&self) -> String {
        let names = self.fields.join(", ");
        let pattern = match self.shape {
            Shape::Integer => names.clone(),
            Shape::Word => format!("\"{names}\""),
            Shape::Tuple(_) | Shape::Integers => format!("[{names}]"),
            Shape::Letters | Shape::Words | Shape::Grid(Quoting::Rows) => format!("[\"{names}\"]"),
            Shape::Records(_) | Shape::Runs | Shape::Grid(Quoting::None) => format!("[[{names}]]"),
            Shape::Grid(Quoting::Cells) => format!("[[\"{names}\"]]"),
        };
        if names == self.name { pattern } else { format!("{} = {pattern}", self.name) }
    }
}

impl<'a> Draft<'a> {
    pub fn new(signature: &'a Signature, most_calls: usize) -> Self {
        Self {
            signature,
            most_calls,
            domains: BTreeMap::new(),
            board: None,
            points: Vec::new(),
            constraints: Vec::new(),
            assumed: Vec::new(),
            unread: Vec::new(),
            greatest_answer: None,
        }
    }

    pub fn domain(&self, parameter: &Parameter) -> Domain {
        self.domains.get(&parameter.name).cloned().unwrap_or_default()
    }

    /// The single integers come first, as any of them may be a size.
    fn layout(&self) -> Vec<String> {
        let is_single = |parameter: &&Parameter| matches!(parameter.shape, Shape::Integer | Shape::Tuple(_));
        let (single, others): (Vec<_>, Vec<_>) = self.signature.parameters.iter().partition(is_single);
        let sizes = Some(self.signature.unwritten.join(" ")).filter(|line| !line.is_empty());
        sizes.into_iter().chain(single.into_iter().chain(others).map(Parameter::layout_line)).collect()
    }

    /// The constraints that list the letters of strings.
    fn spellings(&self) -> Vec<String> {
        let spelling = |parameter: &Parameter| {
            let stated = self.domain(parameter).symbols;
            let letters = if stated.is_empty() { parameter.symbols() } else { stated };
            let listed = if parameter.shape == Shape::Word {
                // A dash that is last starts no range.
                let (dash, others): (Vec<_>, Vec<_>) = letters.into_iter().partition(|letter| letter == "-");
                quoted(&(others.concat() + &dash.concat()))
            } else {
                Vec::from_iter(letters.iter().map(|letter| quoted(letter))).join(", ")
            };
            format!("{} in {listed}", parameter.fields[0])
        };
        self.signature.parameters.iter().filter(|parameter| parameter.is_spelt()).map(spelling).collect()
    }

    fn cells(&self) -> Result<String> {
        let layout = read_layout(Snippet::alone(&self.layout().join("\n")), None).map_err(refusal)?;
        let mut text = String::new();
        for (index, grid) in self.signature.grids().enumerate() {
            let _ = match index {
                0 => writeln!(text, "\n[cells]   # the roles only steer the generator"),
                _ => writeln!(text, "\n[cells.{}]", grid.fields[0]),
            };
            for (name, values) in symbols::kinds(grid, index, &layout, &self.domain(grid)) {
                let value = if let [only] = &values[..] { Value::from(&only[..]) } else { Value::from(values) };
                let _ = writeln!(text, "{name} = {value}");
            }
        }
        Ok(text)
    }

    /// Its part of a problem file, from the format on.
    pub fn text(&self, heading_keys: &str) -> Result<String> {
        let layout = block(self.layout());
        let arguments = block(self.signature.parameters.iter().map(Parameter::pattern));
        let cells = self.cells()?;
        let spellings = self.spellings();
        // Saved inputs are filed under the problem's name, so that has a hash of all that decides how one is read.
        let identity = sha256(format!("{layout}{arguments}{cells}{spellings:?}{}", self.most_calls > 1));
        let mut text = format!("format = 2\nname = \"inferred-{}\"\n{heading_keys}", &identity[..HASH_DIGITS]);
        text += "\n[input]\norigin = 0\n";
        let mut constraints = [spellings, chained(&self.constraints)].concat();
        if self.most_calls > 1 {
            text += "cases = \"until eof\"   # the site makes all its calls in one process\n";
            constraints.insert(0, format!("cases <= {}", self.most_calls));
        }
        if let Some([rows, cols]) = &self.board {
            let _ = writeln!(text, "board = \"{rows} {cols}\"");
        }
        let _ = writeln!(text, "layout = {layout}\narguments = {arguments}\nconstraints = {}", block(constraints));
        let _ = write!(text, "assumed = {}\n{}", block(assumed_lines(&self.assumed)), unread_key(&self.unread));
        if let Some(greatest) = self.greatest_answer {
            let _ = writeln!(text, "greatest_answer = {greatest}");
        }
        text += &cells;
        if !self.points.is_empty() {
            text += "\n[points]   # the row, then the column\n";
        }
        for (number, [row, col]) in (1..).zip(&self.points) {
            let _ = writeln!(text, "point{number} = \"{row} {col}\"");
        }
        Ok(text)
    }

    /// The problem that it describes, with no samples.
    pub fn problem(&self) -> Result<Problem> {
        Problem::from_toml(self.text("")?.as_bytes(), Path::new("")).map_err(refusal)
    }
}
