//! The shape of each argument, and the layout's names for its sizes and its fields.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use serde_json::Value;

use super::calls::Given;
use super::formulas::{Line, TERM};
use crate::core::base::text::regex;
use crate::core::model::input::Quoting;

/// A longer array of a fixed length is no point or record.
const MOST_FIELDS: usize = 6;

/// The words that mean something else in the notation, or name a kind of cell. A page's name is capitalised there.
const RESERVED: &str = "i j cases row column layer count each total sum len at border min max abs in if then else and \
    or not for distinct sorted increasing permutation around islands largest enclosed solvable adjacent joined stacked \
    rectangle rectangles segments fits disjoint apart open wall source target value item mark up down left right digit";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Integer,
    Word,
    /// So many integers, as a point has.
    Tuple(usize),
    Integers,
    /// Strings of one character.
    Letters,
    /// Tuples of so many integers.
    Records(usize),
    /// Lists of integers, of different lengths.
    Runs,
    Words,
    Grid(Quoting),
}

pub struct Parameter {
    /// As the page has it.
    pub name: String,
    pub shape: Shape,
    pub values: Vec<Value>,
    /// The layout's name for it, or for each of its fields.
    pub fields: Vec<String>,
    /// Its length and that of its items, as far as it has them, in the layout's names.
    pub sizes: Vec<String>,
}

pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// The single integers that are in no argument, as they are sizes.
    pub unwritten: Vec<String>,
    /// What each further name of the page stands for.
    pub aliases: BTreeMap<String, Vec<String>>,
    taken: BTreeSet<String>,
}

/// Sizes, names and numbers that the page says are equal.
#[derive(Default)]
struct Equalities(Vec<Vec<String>>);

/// How the page would write a size of the argument `name`: its length, or at `depth` 1 that of its items.
fn size_term(name: &str, depth: usize) -> String {
    format!("{name}{}.length", "[i]".repeat(depth))
}

impl Equalities {
    fn add(&mut self, one: &str, other: &str) {
        let any_item = regex(r"\[\w*\]\.length$");
        let mut class = Vec::from([one, other].map(|term| any_item.replace(term, "[i].length").into_owned()));
        let new = class.clone();
        class.splice(..0, self.0.extract_if(.., |known| new.iter().any(|term| known.contains(term))).flatten());
        self.0.push(class);
    }

    fn of(&self, term: &str) -> Vec<String> {
        self.0.iter().find(|class| class.iter().any(|known| known == term)).cloned().unwrap_or(vec![term.to_owned()])
    }

    fn constant(&self, term: &str) -> Option<usize> {
        self.of(term).iter().find_map(|other| other.parse().ok())
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The length of an array or of a string.
fn length(value: &Value) -> usize {
    value.as_str().map_or(items(value).len(), |text| text.chars().count())
}

fn only<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut distinct = BTreeSet::from_iter(values);
    distinct.pop_first().filter(|_| distinct.is_empty())
}

/// The names that `text` gives to the fields of the argument `name`, as in `hits[i] = [xi, yi]`.
fn field_names(name: &str, text: &str) -> Vec<String> {
    let link = r"(?:\[\w*\])? ?(?:=|[은는])[ 가-힣]*";
    let pattern = regex(&format!(r"\b{name}{link}[\[(]([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]"));
    let names = pattern.captures(text).map_or(String::new(), |found| found[1].to_owned());
    names.split_terminator(',').map(|name| name.trim().to_owned()).collect()
}

/// What is known of an argument beside its values.
struct Clues<'a> {
    name: &'a str,
    equalities: &'a Equalities,
    /// All that the page says, spelt plainly.
    text: &'a str,
    follows_a_grid: bool,
    /// Whether two integers come before it, which may be the sides of a board.
    follows_sides: bool,
}

fn shape_of(values: &[Value], clues: &Clues) -> Result<Shape> {
    let inner: Vec<&Value> = values.iter().flat_map(items).collect();
    let cells: Vec<&Value> = inner.iter().flat_map(|row| items(row)).collect();
    let are_arrays = values.iter().all(Value::is_array) && !inner.is_empty();
    let are_matrices = are_arrays && inner.iter().all(|row| row.is_array()) && !cells.is_empty();
    let is_even = |value: &Value| only(items(value).iter().map(length)).is_some_and(|width| width > 0);
    let are_even = values.iter().all(is_even);
    let fields = field_names(clues.name, clues.text).len();
    let fixed = |depth| clues.equalities.constant(&size_term(clues.name, depth));
    Ok(if values.iter().all(Value::is_i64) {
        Shape::Integer
    } else if values.iter().all(Value::is_string) {
        Shape::Word
    } else if are_arrays && inner.iter().all(|item| item.is_i64()) {
        let is_fixed =
            |&length: &usize| length == fields || fixed(0) == Some(length) || (clues.text.is_empty() && length == 2);
        let length = only(values.iter().map(length)).filter(|length| (2..=MOST_FIELDS).contains(length));
        length.filter(is_fixed).map_or(Shape::Integers, Shape::Tuple)
    } else if are_arrays && inner.iter().all(|item| item.is_string()) {
        let strings = || inner.iter().filter_map(|item| item.as_str());
        let are_words = strings().all(|word| word.chars().all(|letter| letter.is_ascii_alphabetic()));
        match (are_even, clues.follows_a_grid) {
            (true, false) => Shape::Grid(Quoting::Rows),
            _ if strings().all(|word| word.len() == 1 && word != " ") => Shape::Letters,
            _ if are_words => Shape::Words,
            (true, true) if !strings().any(|row| row.contains(' ')) => Shape::Grid(Quoting::Rows),
            _ => bail!("the strings of {} are neither rows of a grid nor words, so none can be made", clues.name),
        }
    } else if are_matrices && cells.iter().all(|cell| cell.is_i64()) {
        let is_unexplained = !clues.text.contains(&format!("{}[i]", clues.name))
            && clues.equalities.of(&size_term(clues.name, 1)).len() == 1;
        let are_records = |&width: &usize| {
            let is_stated = width == fields || (fixed(1) == Some(width) && fixed(0).is_none());
            is_stated
                || (is_unexplained
                    && (clues.follows_a_grid || (clues.follows_sides && width == 2) || !values.iter().all(is_even)))
        };
        match only(inner.iter().map(|row| length(row))).filter(|width| (2..=MOST_FIELDS).contains(width)) {
            Some(width) if are_records(&width) => Shape::Records(width),
            _ if are_even => Shape::Grid(Quoting::None),
            _ => Shape::Runs,
        }
    } else if are_matrices && are_even && cells.iter().all(|cell| cell.is_boolean()) {
        Shape::Grid(Quoting::None)
    } else if are_matrices && are_even && cells.iter().all(|cell| cell.is_string()) {
        Shape::Grid(Quoting::Cells)
    } else if are_matrices && !are_even && cells.iter().all(|cell| cell.is_string()) {
        bail!("the rows of {} differ in length in an example; correct that example, or remove it", clues.name)
    } else {
        bail!(
            "the argument {} is no integer, string, list or matrix, or is empty in every example, so none can be made",
            clues.name
        )
    })
}

impl Parameter {
    pub fn is_grid(&self) -> bool {
        matches!(self.shape, Shape::Grid(_))
    }

    /// Whether its values are written as strings, which the layout must list the letters of.
    pub fn is_spelt(&self) -> bool {
        matches!(self.shape, Shape::Word | Shape::Letters | Shape::Words)
    }

    /// Its cells, letters or integers in one call, as they are written.
    pub fn symbols_of(&self, value: &Value) -> Vec<String> {
        match value {
            Value::Array(items) => items.iter().flat_map(|item| self.symbols_of(item)).collect(),
            Value::String(cell) if self.shape == Shape::Grid(Quoting::Cells) => vec![cell.clone()],
            Value::String(text) => text.chars().map(String::from).collect(),
            other => vec![other.to_string()],
        }
    }

    pub fn symbols(&self) -> BTreeSet<String> {
        self.values.iter().flat_map(|value| self.symbols_of(value)).collect()
    }

    /// Its length in each call, or at `depth` 1 that of its first item.
    fn lengths(&self, depth: usize) -> Vec<usize> {
        let length_in = |value| if depth == 0 { length(value) } else { items(value).first().map_or(0, length) };
        self.values.iter().map(length_in).collect()
    }

    /// How many of its sizes are the same all through a call.
    fn depths(&self) -> usize {
        match self.shape {
            Shape::Integer | Shape::Word | Shape::Tuple(_) => 0,
            Shape::Grid(_) => 2,
            _ => 1,
        }
    }
}

impl Signature {
    /// That of the arguments which are `given`. The page has these constraints, and says all of `text`.
    pub fn new(given: Vec<Given>, lines: &[Line], text: &str) -> Result<Self> {
        let mut equalities = Equalities::default();
        for link in lines.iter().flat_map(|line| &line.links).filter(|link| link.relation == "=") {
            equalities.add(&link.left, &link.right);
        }
        let taken = RESERVED.split(' ').map(str::to_owned).collect();
        let mut signature = Self { parameters: Vec::new(), unwritten: Vec::new(), aliases: BTreeMap::new(), taken };
        for (number, Given { name, values }) in (1..).zip(given) {
            let follows_a_grid = signature.parameters.iter().any(Parameter::is_grid);
            let usual =
                if follows_a_grid || !values[0].is_array() { format!("arg{number}") } else { "grid".to_owned() };
            let name = name.unwrap_or(usual);
            let follows_sides = signature.parameters.iter().filter(|known| known.shape == Shape::Integer).count() >= 2;
            let shape = shape_of(
                &values,
                &Clues { name: &name, equalities: &equalities, text, follows_a_grid, follows_sides },
            )?;
            let fields = if matches!(shape, Shape::Tuple(_) | Shape::Records(_)) {
                vec![]
            } else {
                vec![signature.claim(&name)]
            };
            signature.parameters.push(Parameter { name, shape, values, fields, sizes: Vec::new() });
        }
        signature.add_story_sides(&mut equalities, text);
        signature.name_sizes(&mut equalities, text);
        signature.name_fields(text);
        Ok(signature)
    }

    /// A name of the layout that is free, and as like `name` as can be.
    fn claim(&mut self, name: &str) -> String {
        let capitalised = name[..1].to_uppercase() + &name[1..];
        let numbered = (2..).map(|number| format!("{name}{number}"));
        let mut names = [name.to_owned(), capitalised].into_iter().chain(numbered);
        let free = names.find(|name| !self.taken.contains(name)).unwrap_or_default();
        self.taken.insert(free.clone());
        free
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    pub fn grids(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.is_grid())
    }

    /// What the examples have for `term` in each call, if it is a size, an integer argument or a number.
    fn seen(&self, term: &str) -> Option<Vec<usize>> {
        let calls = self.parameters[0].values.len();
        for parameter in &self.parameters {
            if parameter.name == term && parameter.shape == Shape::Integer {
                return parameter.values.iter().map(|value| value.as_u64().map(|value| value as usize)).collect();
            }
            if let Some(depth) = (0..parameter.depths()).find(|&depth| size_term(&parameter.name, depth) == term) {
                return Some(parameter.lengths(depth));
            }
        }
        Some(vec![term.parse().ok()?; calls])
    }

    /// Takes the sides of each grid from the story's `m x n`, where the constraints have none and the examples agree.
    fn add_story_sides(&self, equalities: &mut Equalities, text: &str) {
        let product = regex(r"\b([A-Za-z]\w*)(?: x | ?\* ?)([A-Za-z]\w*)\b");
        let Some(found) = product.captures_iter(text).find(|found| found[1].len() == 1 || found[2].len() <= 4) else {
            return;
        };
        for grid in self.grids() {
            for (depth, name) in [&found[1], &found[2]].into_iter().enumerate() {
                let term = size_term(&grid.name, depth);
                let known = equalities.of(name).iter().find_map(|other| self.seen(other));
                if equalities.of(&term).len() == 1 && known.is_none_or(|known| known == grid.lengths(depth)) {
                    equalities.add(&term, name);
                }
            }
        }
    }

    /// Gives each size the name, the number or the arithmetic that the page equates it with, or else a new name.
    fn name_sizes(&mut self, equalities: &mut Equalities, text: &str) {
        let sizes: Vec<(usize, usize)> = (0..self.parameters.len())
            .flat_map(|index| (0..self.parameters[index].depths()).map(move |depth| (index, depth)))
            .collect();
        let terms: Vec<String> =
            sizes.iter().map(|&(index, depth)| size_term(&self.parameters[index].name, depth)).collect();
        // Sizes that the page never mentions, and that always agree, are taken to be one. That only leaves inputs out.
        for term in &terms {
            let scalars = self.parameters.iter().filter(|known| known.shape == Shape::Integer).map(|known| &known.name);
            let mut others = scalars.chain(terms.iter().take_while(|&other| other != term));
            if let Some(other) = others.find(|other| self.seen(other) == self.seen(term))
                && equalities.of(term).len() == 1
                && !regex(r"\[\w*\]\.length").replace_all(text, "[i].length").contains(term)
            {
                equalities.add(term, other);
            }
        }
        let is_a_name = regex(r"^[A-Za-z]\w*$");
        let mut named: BTreeMap<String, String> = BTreeMap::new();
        let mut computed = Vec::new();
        for (term, &(index, depth)) in terms.iter().zip(&sizes) {
            if named.contains_key(term) {
                continue;
            }
            let mut class = equalities.of(term);
            class.retain(|other| self.seen(other).is_none_or(|seen| Some(seen) == self.seen(term)));
            let scalar = class.iter().find_map(|other| Some(self.parameter(other)?.fields.first()?.clone()));
            let constant = class.iter().find(|other| other.parse::<u32>().is_ok_and(|number| number > 0)).cloned();
            let alias = class.iter().find(|other| is_a_name.is_match(other));
            let arithmetic = class.iter().find(|other| other.contains(['*', '+', '-']) && !other.contains(['.', '[']));
            if let (None, None, Some(arithmetic)) = (&constant, alias, arithmetic) {
                computed.push((term, index, depth, arithmetic.clone()));
                continue;
            }
            let name = scalar.or(constant).unwrap_or_else(|| self.new_size(alias, index, depth));
            for other in class
                .iter()
                .filter(|other| is_a_name.is_match(other) && self.parameter(other).is_none())
                .cloned()
                .collect::<Vec<_>>()
            {
                self.aliases.insert(other, vec![name.clone()]);
            }
            named.extend(class.into_iter().map(|other| (other, name.clone())));
        }
        for (term, index, depth, arithmetic) in computed {
            let size = self.in_own_names(&arithmetic).unwrap_or_else(|| self.new_size(None, index, depth));
            named.insert(term.clone(), size);
        }
        for (term, (index, _)) in terms.iter().zip(sizes) {
            self.parameters[index].sizes.push(named[term].clone());
        }
    }

    fn new_size(&mut self, alias: Option<&String>, index: usize, depth: usize) -> String {
        let parameter = &self.parameters[index];
        let usual = match (parameter.is_grid(), depth) {
            (true, 0) => "rows".to_owned(),
            (true, _) => "columns".to_owned(),
            (false, _) => format!("{}Length", parameter.name),
        };
        let name = self.claim(alias.unwrap_or(&usual));
        self.unwritten.push(name.clone());
        name
    }

    /// `arithmetic` in the layout's names, if it has only single integers.
    fn in_own_names(&self, arithmetic: &str) -> Option<String> {
        let term = regex(TERM);
        let own = |name: &str| match self.parameter(name) {
            Some(parameter) => parameter.fields.first().filter(|_| parameter.shape == Shape::Integer).cloned(),
            None => self.aliases.get(name)?.first().cloned(),
        };
        term.find_iter(arithmetic).try_for_each(|name| own(name.as_str()).map(drop))?;
        Some(term.replace_all(arithmetic, |name: &regex_lite::Captures| own(&name[0]).unwrap_or_default()).into_owned())
    }

    /// Names the fields of tuples and records, and the lengths of the items that each have their own.
    fn name_fields(&mut self, text: &str) {
        for index in 0..self.parameters.len() {
            let name = self.parameters[index].name.clone();
            match self.parameters[index].shape {
                Shape::Tuple(width) | Shape::Records(width) => {
                    let stated = field_names(&name, text);
                    for place in 0..width {
                        let alias = stated.get(place).filter(|_| stated.len() == width);
                        let field = self.claim(alias.unwrap_or(&format!("{name}{place}")));
                        if let Some(alias) = alias {
                            self.aliases.entry(alias.clone()).or_default().push(field.clone());
                        }
                        self.parameters[index].fields.push(field);
                    }
                }
                Shape::Runs | Shape::Words => {
                    let width = self.claim(&format!("{name}Width"));
                    self.parameters[index].sizes.push(width);
                }
                _ => {}
            }
        }
    }
}
