//! Arithmetic and logic over an input's integers, over measures of its cells, and over what a claim looks at.
//!
//! A condition is a number: 1 if it is true, and 0 if it is false. Nothing can fail: results stop at ±[`MAX_RESULT`], division rounds down, and dividing by 0 gives 0. The
//! exported validator does the same.

use super::{Kinds, Relation};
use crate::core::model::grid::{Axis, Moves};

/// The largest integer that an input or a constraint may hold, with either sign.
pub const MAX_INTEGER: i64 = i64::MAX;

/// The largest result of arithmetic.
pub const MAX_RESULT: i128 = 10_i128.pow(36);

/// The precedences of the signs. A higher one binds more tightly.
const CONDITIONAL: u8 = 1;
const DISJUNCTION: u8 = 2;
const CONJUNCTION: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const POWER: u8 = 7;

/// A name of the layout, by its place in [`super::InputSpec::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Var(pub usize);

impl Var {
    /// The number of cases in the file, whether that is printed or not.
    pub const CASES: Self = Self(0);
}

/// A number that is counted in a case, and not read from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Count(Kinds),
    /// The count of each symbol of these kinds in turn.
    Each(Kinds),
    Islands(Kinds, Moves),
    /// The cells of the largest island.
    Largest(Kinds, Moves),
    /// The islands that touch no border.
    Enclosed(Kinds, Moves),
    /// The letters of a word.
    Length(Var),
    /// A coordinate of the first cell of these kinds, or one less than the first coordinate if there is none.
    Place(Kinds, Axis),
}

/// What only a [`Claim`](super::Claim) can look at. It has no value where it names something that is not there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    /// The value of the index in this slot.
    Index(usize),
    /// The number that is written there. Any other symbol has none.
    Number(Address),
    /// The [code](super::code_of) of the symbol that is written there.
    Symbol(Address),
    /// A symbol, by its code.
    Code(i128),
    /// Whether a cell is of these kinds.
    IsOf(Address, Kinds),
    Fold(Fold),
}

/// One cell, item or letter. Subscripts count from the spec's origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub holder: Holder,
    pub subscripts: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    /// A word or a list. Of a list on each line of another, it is that on the present line.
    Values(Var),
    /// By its index.
    Grid(usize),
}

/// Something that runs from `first` to `last`. The first slots are those of the lists, for which it is the present item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Index {
    pub slot: usize,
    pub first: Expr,
    pub last: Expr,
}

/// One number that is made from `value`, over all values of `indices` for which `filter` holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold {
    pub aggregate: Aggregate,
    pub indices: Vec<Index>,
    pub filter: Expr,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    /// Their sum, which for a condition is how often it holds.
    Total,
    /// How many of them repeat an earlier one.
    Repeats,
    /// How many of them repeat an earlier one, or are not from 1 to their number.
    Misfits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Var(Var),
    Measure(Measure),
    /// A total over all cases, and over all lines of a list.
    Sum(Box<Expr>),
    Look(Box<Look>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Compare(Relation),
    And,
    Or,
    Implies,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i64),
    Term(Term),
    Abs(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
}

impl Op {
    #[inline]
    pub fn apply(self, a: i128, b: i128) -> i128 {
        let result = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a.saturating_mul(b),
            Self::Divide | Self::Remainder if b == 0 => 0,
            Self::Divide => (a * b.signum()).div_euclid(b.abs()),
            Self::Remainder => a.rem_euclid(b),
            Self::Power if b < 0 => 0,
            // Any base but -1, 0 and 1 is past the limit by then, so only the exponent's parity still counts.
            Self::Power => a.saturating_pow(b.min(128 + b % 2) as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Compare(relation) => relation.holds(a, b).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Or => (a != 0 || b != 0).into(),
            Self::Implies => (a == 0 || b != 0).into(),
        };
        result.clamp(-MAX_RESULT, MAX_RESULT)
    }

    /// What is written between its operands and its precedence, unless it is written as a function.
    fn sign(self) -> Option<(String, u8)> {
        let (sign, precedence) = match self {
            Self::Add => (" + ", SUM),
            Self::Subtract => (" - ", SUM),
            Self::Multiply => ("*", PRODUCT),
            Self::Divide => ("/", PRODUCT),
            Self::Remainder => (" % ", PRODUCT),
            Self::Power => ("^", POWER),
            Self::Compare(relation) => return Some((format!(" {} ", relation.sign()), COMPARISON)),
            Self::And => (" and ", CONJUNCTION),
            Self::Or => (" or ", DISJUNCTION),
            Self::Implies => (" then ", CONDITIONAL),
            Self::Min | Self::Max => return None,
        };
        Some((sign.to_owned(), precedence))
    }
}

impl Look {
    /// The expressions that stand directly in it.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Index(_) | Self::Code(_) => Vec::new(),
            Self::Number(address) | Self::Symbol(address) | Self::IsOf(address, _) => {
                address.subscripts.iter().collect()
            }
            Self::Fold(Fold { indices, filter, value, .. }) => {
                indices.iter().flat_map(|index| [&index.first, &index.last]).chain([filter, value]).collect()
            }
        }
    }

    pub fn address(&self) -> Option<&Address> {
        match self {
            Self::Number(address) | Self::Symbol(address) | Self::IsOf(address, _) => Some(address),
            Self::Index(_) | Self::Code(_) | Self::Fold(_) => None,
        }
    }
}

impl Term {
    pub fn look(&self) -> Option<&Look> {
        if let Self::Look(look) = self { Some(look) } else { None }
    }

    /// The variable that it reads, whole or by a subscript.
    pub fn var(&self) -> Option<Var> {
        match (self, self.look().and_then(Look::address)) {
            (&Self::Var(var), _) | (_, Some(&Address { holder: Holder::Values(var), .. })) => Some(var),
            _ => None,
        }
    }
}

impl From<Look> for Expr {
    fn from(look: Look) -> Self {
        Self::Term(Term::Look(Box::new(look)))
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self::Term(Term::Var(var))
    }
}

impl From<Measure> for Expr {
    fn from(measure: Measure) -> Self {
        Self::Term(Term::Measure(measure))
    }
}

impl From<usize> for Expr {
    fn from(number: usize) -> Self {
        Self::Number(i64::try_from(number).unwrap_or(MAX_INTEGER))
    }
}

impl Expr {
    pub fn with(self, op: Op, other: Self) -> Self {
        Self::Binary(op, Box::new(self), Box::new(other))
    }

    pub fn compared(self, relation: Relation, other: Self) -> Self {
        self.with(Op::Compare(relation), other)
    }

    pub fn negated(self) -> Self {
        self.with(Op::Implies, Self::Number(0))
    }

    /// All of `parts` with `op` between them, nested no deeper than they must be. There must be at least one.
    pub fn joined(op: Op, mut parts: Vec<Self>) -> Self {
        if parts.len() <= 1 {
            return parts.pop().unwrap_or(Self::Number(0));
        }
        let later = parts.split_off(parts.len().div_ceil(2));
        Self::joined(op, parts).with(op, Self::joined(op, later))
    }

    /// Whether it is true or false, and no other number.
    pub fn is_condition(&self) -> bool {
        matches!(self, Self::Binary(Op::Compare(_) | Op::And | Op::Or | Op::Implies, ..))
            || matches!(self.look(), Some(Look::IsOf(..)))
    }

    /// What it looks at, if that is all that it is.
    pub fn look(&self) -> Option<&Look> {
        if let Self::Term(term) = self { term.look() } else { None }
    }

    /// Its terms, and all those within what it looks at.
    pub fn all_terms(&self) -> Vec<&Term> {
        let mut all = Vec::new();
        for term in self.terms() {
            all.push(term);
            all.extend(term.look().iter().flat_map(|look| look.parts()).flat_map(Self::all_terms));
        }
        all
    }

    /// How many numbers and terms it has, at any depth.
    pub fn size(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::Term(Term::Sum(inner)) | Self::Abs(inner) => inner.size(),
            Self::Term(term) => 1 + term.look().iter().flat_map(|look| look.parts()).map(Self::size).sum::<usize>(),
            Self::Binary(_, a, b) => a.size() + b.size(),
        }
    }

    pub fn plus(self, offset: i64) -> Self {
        match (self, offset) {
            (Self::Number(number), _) => Self::Number(number.saturating_add(offset)),
            (expr, 0) => expr,
            (expr, ..0) => expr.with(Op::Subtract, Self::Number(-offset)),
            (expr, _) => expr.with(Op::Add, Self::Number(offset)),
        }
    }

    pub fn value(&self, term: &impl Fn(&Term) -> i128) -> i128 {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Term(leaf) => term(leaf),
            Self::Abs(inner) => inner.value(term).abs(),
            Self::Binary(op, a, b) => op.apply(a.value(term), b.value(term)),
        }
    }

    /// The same, unless a result that stopped at [`MAX_RESULT`] could have changed it.
    pub fn exact_value(&self, term: &impl Fn(&Term) -> i128) -> Option<i128> {
        // A minimum or a maximum can tell that an operand is too large without knowing by how much.
        let bounded = |expr: &Self| {
            let has_stopped = |value: &i128| value.abs() == MAX_RESULT;
            expr.exact_value(term).or_else(|| Some(expr.value(term)).filter(has_stopped))
        };
        let value = match self {
            Self::Number(_) | Self::Term(_) => self.value(term),
            Self::Abs(inner) => inner.exact_value(term)?.abs(),
            Self::Binary(op @ (Op::Min | Op::Max), a, b) => op.apply(bounded(a)?, bounded(b)?),
            Self::Binary(op, a, b) => op.apply(a.exact_value(term)?, b.exact_value(term)?),
        };
        (value.abs() < MAX_RESULT).then_some(value)
    }

    /// Its terms, from left to right. What lies within a sum or a look is not listed.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Term(term) => vec![term],
            Self::Abs(inner) => inner.terms(),
            Self::Binary(_, a, b) => [a.terms(), b.terms()].concat(),
        }
    }

    /// The names that it uses outside measures and sums.
    pub fn vars(&self) -> Vec<Var> {
        self.terms().into_iter().filter_map(|term| if let Term::Var(var) = term { Some(*var) } else { None }).collect()
    }

    /// The same arithmetic on other terms.
    pub fn replace(&self, term: &mut impl FnMut(&Term) -> Self) -> Self {
        match self {
            Self::Number(_) => self.clone(),
            Self::Term(leaf) => term(leaf),
            Self::Abs(inner) => Self::Abs(Box::new(inner.replace(term))),
            Self::Binary(op, a, b) => a.replace(term).with(*op, b.replace(term)),
        }
    }

    /// Its value, if that depends on nothing.
    pub fn constant(&self) -> Option<i128> {
        if self.terms().is_empty() { Some(self.value(&|_| 0)) } else { None }
    }

    /// Its only name, if it has just one.
    pub fn sole_var(&self) -> Option<Var> {
        match self {
            Self::Term(Term::Var(var)) => Some(*var),
            _ => {
                let terms = self.terms();
                let &&Term::Var(var) = terms.first()? else { return None };
                terms.iter().all(|term| **term == Term::Var(var)).then_some(var)
            }
        }
    }

    /// The value of its only name that makes it `wanted`. It must grow with that name, as `2*N + 1` does.
    pub fn solve(&self, wanted: i128) -> Option<(Var, i64)> {
        let var = self.sole_var()?;
        let at = |value: i128| self.value(&|_| value);
        // Most are the name plus a constant. Any other takes a bisection.
        let mut guess = wanted - at(0);
        if at(guess) != wanted {
            let mut high = i128::from(MAX_INTEGER);
            guess = 0;
            while guess < high {
                let middle = guess.midpoint(high);
                if at(middle) < wanted {
                    guess = middle + 1;
                } else {
                    high = middle;
                }
            }
        }
        let is_solution = at(guess) == wanted && guess.abs() <= MAX_INTEGER.into();
        if is_solution { Some((var, guess as i64)) } else { None }
    }

    /// As a problem file would have it, where `own_way` writes every term, and may write any other part.
    pub fn write(&self, own_way: &impl Fn(&Self) -> Option<String>) -> String {
        if let Some(text) = own_way(self) {
            return text;
        }
        // An operand gets brackets if its own precedence is below `least`.
        let within = |expr: &Self, least: u8| match expr {
            Self::Binary(op, ..) if op.sign().is_some_and(|(_, precedence)| precedence < least) => {
                format!("({})", expr.write(own_way))
            }
            Self::Number(..0) if least > SUM => format!("({})", expr.write(own_way)),
            _ => expr.write(own_way),
        };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Term(_) => String::new(),
            Self::Abs(inner) => format!("abs({})", inner.write(own_way)),
            Self::Binary(Op::Subtract, zero, b) if **zero == Self::Number(0) => format!("-{}", within(b, POWER)),
            Self::Binary(Op::Implies, a, b) if **b == Self::Number(0) => format!("not {}", within(a, SUM)),
            Self::Binary(Op::Implies, a, b) => format!("if {} then {}", within(a, DISJUNCTION), b.write(own_way)),
            Self::Binary(op, a, b) => match op.sign() {
                Some((sign, precedence)) => {
                    // A power of a power gets brackets on either side, as readers differ on how it groups.
                    let left = if precedence == POWER { POWER + 1 } else { precedence };
                    format!("{}{sign}{}", within(a, left), within(b, precedence + 1))
                }
                None => format!(
                    "{}({}, {})",
                    if *op == Op::Min { "min" } else { "max" },
                    a.write(own_way),
                    b.write(own_way)
                ),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_never_fails() {
        assert_eq!([Op::Divide.apply(-7, 2), Op::Divide.apply(7, -2), Op::Divide.apply(7, 0)], [-4, -4, 0]);
        assert_eq!([Op::Remainder.apply(-7, 2), Op::Power.apply(-1, MAX_RESULT - 1)], [1, -1]);
        assert_eq!([Op::Power.apply(-2, 1001), Op::Multiply.apply(MAX_RESULT, MAX_RESULT)], [-MAX_RESULT, MAX_RESULT]);
    }

    #[test]
    fn a_side_gives_its_name() {
        let side = Expr::Number(2).with(Op::Multiply, Var(1).into()).plus(1);
        assert_eq!([side.solve(9), side.solve(8)], [Some((Var(1), 4)), None]);
    }
}
