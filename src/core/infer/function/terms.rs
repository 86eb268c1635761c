//! From the terms of a page's formulas, such as `grid[i].length` and `hits[i][0]`, to the notation.

use regex_lite::Captures;

use super::formulas::TERM;
use super::signature::{Parameter, Shape, Signature};
use crate::core::base::text::regex;
use crate::core::infer::comparison::Comparison;

const FUNCTIONS: [&str; 3] = ["min", "max", "abs"];

/// The notation's names for the indices of a cell.
const INDICES: [&str; 2] = ["i", "j"];

/// The most ways to read one side of a comparison, whose names may each stand for several.
const MOST_READINGS: usize = 12;

/// How the notation writes every cell of `grid`.
pub fn every_cell(grid: &Parameter) -> String {
    format!("{}[i][j]", grid.fields[0])
}

/// The name that `term` starts with, its subscripts, and whether it ends in `.length`.
fn parts(term: &str) -> (&str, Vec<&str>, bool) {
    let bare = term.trim_end_matches(".length");
    let mut pieces = bare.split('[').map(|piece| piece.trim_end_matches(']').trim());
    (pieces.next().unwrap_or_default(), pieces.collect(), bare.len() < term.len())
}

impl Signature {
    /// What `link` says in the notation. Nothing, if it has a name that stands for nothing.
    pub fn comparisons(&self, link: &Comparison) -> Option<Vec<Comparison>> {
        // `edges[i] = [u, v]` only names the fields.
        if link.relation == "=" && link.right.starts_with('[') {
            return Some(Vec::new());
        }
        let mut indices = Vec::new();
        let lefts = self.readings(&link.left, &mut indices)?;
        let rights = self.readings(&link.right, &mut indices)?;
        let pairs = lefts.iter().flat_map(|left| rights.iter().map(move |right| (left.clone(), right.clone())));
        let telling = pairs.filter(|(left, right)| left != right || link.relation != "=");
        let comparison = |(left, right)| Comparison { left, relation: link.relation.clone(), right }.rising();
        Some(telling.map(comparison).collect())
    }

    /// `side` in the notation, once for each thing that its names stand for. `indices` are those met so far.
    pub fn readings(&self, side: &str, indices: &mut Vec<String>) -> Option<Vec<String>> {
        if side.starts_with(['\'', '"']) {
            return Some(vec![side.to_owned()]);
        }
        // A field may be the subscript of a cell.
        let side = regex(r"\[(\w+\[\d\])\]").replace_all(side, |found: &Captures| {
            let fields = self.meanings(&found[1], &mut Vec::new()).unwrap_or_default();
            format!("[{}]", fields.concat())
        });
        let side = regex(r"\bsum\(").replace_all(&side, "total(");
        let mut readings = vec![String::new()];
        let mut done = 0;
        for term in regex(TERM).find_iter(&side) {
            let is_a_function = side[term.end()..].starts_with('(');
            if is_a_function && (FUNCTIONS.contains(&term.as_str()) || term.as_str() == "total") {
                continue;
            }
            let meanings = self.meanings(term.as_str(), indices)?;
            let between = &side[done..term.start()];
            let extended =
                |reading: &String| Vec::from_iter(meanings.iter().map(|new| format!("{reading}{between}{new}")));
            readings = readings.iter().flat_map(extended).collect();
            done = term.end();
            if readings.len() > MOST_READINGS {
                return None;
            }
        }
        Some(readings.into_iter().map(|reading| reading + &side[done..]).collect())
    }

    /// The argument that `term` is about. Pages often call their only grid by another name than the argument's.
    pub fn subject(&self, term: &str) -> Option<&Parameter> {
        let (stem, subscripts, is_length) = parts(term);
        let only_grid = if self.grids().count() == 1 { self.grids().next() } else { None };
        self.parameter(stem).or(only_grid.filter(|_| is_length || subscripts.len() == 2))
    }

    fn meanings(&self, term: &str, indices: &mut Vec<String>) -> Option<Vec<String>> {
        let (stem, mut subscripts, is_length) = parts(term);
        // Copying makes `numsi.length` of a subscript.
        let lowered =
            stem.strip_suffix('i').and_then(|name| self.parameter(name)).filter(|_| self.parameter(stem).is_none());
        subscripts.extend(lowered.map(|_| "i"));
        let Some(parameter) = lowered.or(self.subject(term)) else { return self.alias(term) };
        let fields = &parameter.fields;
        let field = |subscript: &str| match subscript.parse::<usize>() {
            Ok(place) => Some(vec![fields.get(place)?.clone()]),
            Err(_) => self.is_index(subscript).then(|| fields.clone()),
        };
        match (parameter.shape, &subscripts[..], is_length) {
            (Shape::Word, [], true) => Some(vec![format!("len({})", fields[0])]),
            (Shape::Tuple(width), [], true) | (Shape::Records(width), [_], true) => Some(vec![width.to_string()]),
            (_, _, true) => Some(vec![parameter.sizes.get(subscripts.len())?.clone()]),
            (Shape::Grid(_) | Shape::Records(_), [""], _) => {
                Some(if parameter.is_grid() { vec![every_cell(parameter)] } else { fields.clone() })
            }
            (Shape::Grid(_), [row, col], _) => {
                let [row, col] = [row, col].map(|subscript| self.subscript(subscript, indices));
                Some(vec![format!("{}[{}][{}]", fields[0], row?, col?)])
            }
            (Shape::Tuple(_), [place], _) => field(place),
            (Shape::Records(_), [item, place], _) if self.is_index(item) => field(place),
            (Shape::Integer | Shape::Integers | Shape::Grid(_), [], _) => Some(fields.clone()),
            (Shape::Integers, [item], _) if !self.is_index(item) || !indices.is_empty() => {
                Some(vec![format!("{}[{}]", fields[0], self.subscript(item, indices)?)])
            }
            (Shape::Integers, [_], _) => Some(fields.clone()),
            (Shape::Runs, [item, place], _) if self.is_index(item) && self.is_index(place) => Some(fields.clone()),
            _ => None,
        }
    }

    /// What a name that is no argument stands for. Copying makes `n2` of a square.
    fn alias(&self, name: &str) -> Option<Vec<String>> {
        let known = self.aliases.get(name).cloned();
        let own = self.parameters.iter().flat_map(|parameter| &parameter.fields).find(|field| *field == name);
        known.or(own.map(|field| vec![field.clone()])).or_else(|| {
            let sides = self.meanings(name.strip_suffix('2')?, &mut Vec::new())?;
            Some(sides.iter().map(|side| format!("{side}^2")).collect())
        })
    }

    /// Whether `subscript` runs over a whole side or list.
    fn is_index(&self, subscript: &str) -> bool {
        subscript.chars().all(|letter| letter.is_ascii_alphabetic())
            && self.parameter(subscript).is_none()
            && self.alias(subscript).is_none()
    }

    fn subscript(&self, subscript: &str, indices: &mut Vec<String>) -> Option<String> {
        let (name, offset) = subscript.split_at(subscript.find([' ', '+', '-']).unwrap_or(subscript.len()));
        if !self.is_index(name) {
            let [only] = &self.readings(subscript, indices)?[..] else { return None };
            return Some(only.clone());
        }
        if !indices.iter().any(|known| known == name) {
            indices.push(name.to_owned());
        }
        Some(format!("{}{offset}", INDICES.get(indices.iter().position(|known| known == name)?)?))
    }
}
