//! What the cells of a grid may hold: named classes of symbols, letters and numbers.

use std::fmt::Write;

use super::{Expr, Kinds, MAX_INTEGER};
use crate::core::base::text::Refusal;
use crate::core::model::grid::Kind;

/// The most classes of one grid, as [`Kinds`] has one bit for each.
const MAX_CLASSES: usize = 64;

/// The most symbols of one grid.
const MAX_SYMBOLS: u64 = 1 << 63;

/// The least code of a symbol that is no number.
pub const NOT_A_NUMBER: i128 = 1 << 64;

/// A number that stands for a symbol in any grid: the number that it is written as, or else one past all those.
/// The exported validator has the twin of this, with the same hash (FNV-1a).
pub fn code_of(symbol: &str) -> i128 {
    match symbol.parse::<i64>() {
        Ok(number) if number >= -MAX_INTEGER && Span::Numbers(number, number).find(symbol).is_some() => number.into(),
        _ => {
            let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            NOT_A_NUMBER + i128::from(symbol.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
        }
    }
}

/// What one cell holds. A simpler symbol sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol {
    /// Its part in the terrain. Any class with a name of the user's own is open.
    pub kind: Kind,
    /// Its place among the symbols of that kind.
    pub variant: u64,
}

impl From<Kind> for Symbol {
    fn from(kind: Kind) -> Self {
        Self { kind, variant: 0 }
    }
}

/// One value under `[cells]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Token(String),
    /// ASCII letters, from the first to the last.
    Letters(u8, u8),
    Numbers(i64, i64),
}

impl Span {
    pub fn count(&self) -> u64 {
        match self {
            Self::Token(_) => 1,
            Self::Letters(first, last) => u64::from(last - first) + 1,
            Self::Numbers(first, last) => last.abs_diff(*first) + 1,
        }
    }

    /// The place of `word` in it.
    pub fn find(&self, word: &str) -> Option<u64> {
        match (self, word.as_bytes()) {
            (Self::Token(token), _) => (token == word).then_some(0),
            (Self::Letters(first, last), [letter]) if (first..=last).contains(&letter) => Some((letter - first).into()),
            (Self::Letters(..), _) => None,
            // A number has one spelling, with no plus sign and no leading zero.
            (Self::Numbers(..), [b'+', ..] | [b'0', _, ..] | [b'-', b'0', ..]) => None,
            (Self::Numbers(first, last), _) => {
                let number: i64 = word.parse().ok()?;
                if (*first..=*last).contains(&number) { Some(first.abs_diff(number)) } else { None }
            }
        }
    }

    /// Writes its symbol at `index` at the end of `text`.
    pub fn push(&self, index: u64, text: &mut String) {
        match self {
            Self::Token(token) => {
                // Most tokens are a character or two, too short to be worth a call to copy them.
                for c in token.chars() {
                    text.push(c);
                }
            }
            Self::Letters(first, _) => text.push(char::from(first + index as u8)),
            Self::Numbers(first, _) => _ = write!(text, "{}", first + index as i64),
        }
    }

    pub fn symbol(&self, index: u64) -> String {
        let mut text = String::new();
        self.push(index, &mut text);
        text
    }

    /// The number that its symbol at `index` is written as, if it is one.
    fn number(&self, index: u64) -> Option<i64> {
        match self {
            Self::Token(token) => token.parse().ok().filter(|&number| number >= -MAX_INTEGER),
            Self::Letters(first, _) => char::from(first + index as u8).to_digit(10).map(i64::from),
            Self::Numbers(first, _) => Some(first + index as i64),
        }
    }

    /// Its first and last symbols. No other is longer than both.
    pub fn ends(&self) -> [String; 2] {
        [self.symbol(0), self.symbol(self.count() - 1)]
    }

    /// As a problem file has it.
    pub fn describe(&self) -> String {
        let [first, last] = self.ends();
        match self {
            Self::Token(_) => first,
            Self::Letters(..) => format!("{first}-{last}"),
            Self::Numbers(..) => format!("{first}..{last}"),
        }
    }
}

/// A symbol that two of `spans` have, if there is one. They are sorted for this, as there may be thousands.
fn shared_symbol<'a>(spans: impl Iterator<Item = &'a Span>) -> Option<String> {
    let mut ranges: Vec<(i64, i64)> = Vec::new();
    let mut words: Vec<String> = Vec::new();
    for span in spans {
        if let Span::Numbers(first, last) = *span {
            ranges.push((first, last));
            continue;
        }
        for word in (0..span.count()).map(|index| span.symbol(index)) {
            match word.parse::<i64>() {
                Ok(number) if number.to_string() == word => ranges.push((number, number)),
                _ => words.push(word),
            }
        }
    }
    ranges.sort_unstable();
    words.sort_unstable();
    if let Some(overlap) = ranges.windows(2).find(|pair| pair[1].0 <= pair[0].1) {
        return Some(overlap[1].0.to_string());
    }
    words.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0].clone())
}

/// One named kind of cell, with all the symbols that stand for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub name: String,
    pub spans: Vec<Span>,
    /// Where that depends on the case: its last number, as in `1..P`, or how many letters it has.
    pub top: Option<Expr>,
    /// Its first symbol. The others follow it.
    pub first: Symbol,
    /// How many symbols it has.
    pub symbols: u64,
}

impl Class {
    pub fn symbol(&self, index: u64) -> Symbol {
        Symbol { variant: self.first.variant + index, ..self.first }
    }

    /// Its symbol that is written `word`.
    #[inline]
    fn find(&self, word: &str) -> Option<Symbol> {
        let mut before = 0;
        for span in &self.spans {
            if let Some(index) = span.find(word) {
                return Some(self.symbol(before + index));
            }
            before += span.count();
        }
        None
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        symbol.kind == self.first.kind && symbol.variant.wrapping_sub(self.first.variant) < self.symbols
    }

    /// The least and the greatest of its symbols that are numbers.
    pub fn numbers(&self) -> Option<[i64; 2]> {
        let ends = self.spans.iter().flat_map(|span| [span.number(0), span.number(span.count() - 1)]).flatten();
        Some([ends.clone().min()?, ends.max()?])
    }

    /// How many of its symbols a case may use.
    pub fn allowed(&self) -> Expr {
        match (&self.top, &self.spans[..]) {
            (Some(top), &[Span::Numbers(first, _)]) => top.clone().plus(1_i64.saturating_sub(first)),
            (Some(top), _) => top.clone(),
            _ => Expr::Number(i64::try_from(self.symbols).unwrap_or(MAX_INTEGER)),
        }
    }

    pub fn describe(&self) -> String {
        self.spans.iter().map(|span| format!("`{}`", span.describe())).collect::<Vec<_>>().join(" ")
    }
}

/// The classes of one grid. No two of them share a symbol.
#[derive(Clone, Debug)]
pub struct Alphabet {
    classes: Vec<Class>,
    /// The symbol that each byte is by itself.
    by_byte: Vec<Option<Symbol>>,
    /// The bytes of the longest symbol.
    longest: usize,
}

impl Default for Alphabet {
    fn default() -> Self {
        Self { classes: Vec::new(), by_byte: vec![None; 256], longest: 0 }
    }
}

impl Alphabet {
    /// Adds a class. `open` must come before those with names of the user's own.
    pub fn add(&mut self, name: &str, spans: Vec<Span>, top: Option<Expr>) -> Result<(), Refusal> {
        if self.classes.len() == MAX_CLASSES {
            return Err(Refusal::new(format!("a grid has at most {MAX_CLASSES} kinds of cell"), "join some in a list"));
        }
        if let Some(shared) = shared_symbol(self.classes.iter().flat_map(|class| &class.spans).chain(&spans)) {
            let cause = format!("`{shared}` stands for two kinds of cell");
            return Err(Refusal::new(cause, "give each kind its own symbol"));
        }
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name).unwrap_or(Kind::Open);
        let variant = self.variants(kind);
        let symbols = spans.iter().map(Span::count).fold(0, u64::saturating_add);
        let earlier: u64 = self.classes.iter().map(|class| class.symbols).sum();
        if symbols.saturating_add(earlier) > MAX_SYMBOLS {
            return Err(Refusal::new("the cells have over 2^63 values, which is the limit", "narrow the range"));
        }
        self.longest = spans.iter().flat_map(Span::ends).map(|end| end.len()).fold(self.longest, usize::max);
        let class = Class { name: name.to_owned(), spans, top, first: Symbol { kind, variant }, symbols };
        for byte in b' '..=b'~' {
            if let Some(symbol) = class.find(char::from(byte).encode_utf8(&mut [0])) {
                self.by_byte[usize::from(byte)] = Some(symbol);
            }
        }
        self.classes.push(class);
        Ok(())
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub fn longest(&self) -> usize {
        self.longest
    }

    /// How many symbols are of `kind`.
    pub fn variants(&self, kind: Kind) -> u64 {
        self.classes.iter().filter(|class| class.first.kind == kind).map(|class| class.symbols).sum()
    }

    /// Whether a cell's kind tells its symbol.
    pub fn is_plain(&self) -> bool {
        self.classes.iter().all(|class| class.symbols == 1 && class.first.variant == 0)
    }

    /// Whether some variant needs more than 32 bits.
    pub fn is_wide(&self) -> bool {
        Kind::ALL.into_iter().any(|kind| self.variants(kind) > u32::MAX.into())
    }

    pub fn all(&self) -> Kinds {
        (0..self.classes.len()).collect()
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.classes.iter().position(|class| class.name == name)
    }

    /// The class that is named after `kind`, as a set of one or of none.
    pub fn role(&self, kind: Kind) -> Kinds {
        self.named(kind.name()).into_iter().collect()
    }

    pub fn not_walls(&self) -> Kinds {
        self.all().without(self.role(Kind::Wall))
    }

    pub fn class_of(&self, symbol: Symbol) -> usize {
        self.classes.iter().position(|class| class.has(symbol)).unwrap_or(0)
    }

    #[inline]
    pub fn of_byte(&self, byte: u8) -> Option<Symbol> {
        self.by_byte[usize::from(byte)]
    }

    /// Whether a cell may be written as a blank.
    pub fn has_blank(&self) -> bool {
        self.of_byte(b' ').is_some()
    }

    /// The symbol that is written `word`.
    #[inline]
    pub fn find(&self, word: &str) -> Option<Symbol> {
        match word.as_bytes() {
            &[byte] => self.of_byte(byte),
            bytes if bytes.len() > self.longest => None,
            _ => self.search(word),
        }
    }

    /// The symbols that differ from `word` in letter case at most.
    pub fn ignoring_case(&self, word: &str) -> impl Iterator<Item = Symbol> {
        let spelling_in = move |span: &Span| match span {
            Span::Token(token) if token.eq_ignore_ascii_case(word) => Some(token.clone()),
            Span::Token(_) => None,
            Span::Letters(..) | Span::Numbers(..) => {
                let spellings = [word.to_ascii_lowercase(), word.to_ascii_uppercase()];
                spellings.into_iter().find(|spelling| span.find(spelling).is_some())
            }
        };
        let spans = self.classes.iter().flat_map(|class| &class.spans);
        spans.filter_map(spelling_in).filter_map(|spelling| self.find(&spelling))
    }

    fn search(&self, word: &str) -> Option<Symbol> {
        self.classes.iter().find_map(|class| class.find(word))
    }

    /// The span that has `symbol`, and its place there.
    #[inline]
    fn locate(&self, symbol: Symbol) -> Option<(&Span, u64)> {
        let class = self.classes.iter().find(|class| class.has(symbol))?;
        let mut index = symbol.variant - class.first.variant;
        for span in &class.spans {
            if index < span.count() {
                return Some((span, index));
            }
            index -= span.count();
        }
        None
    }

    /// Writes `symbol` at the end of `text`.
    pub fn push(&self, symbol: Symbol, text: &mut String) {
        match self.locate(symbol) {
            Some((span, index)) => span.push(index, text),
            None => text.push('?'),
        }
    }

    /// The number that `symbol` is written as, if it is one.
    pub fn number(&self, symbol: Symbol) -> Option<i64> {
        self.locate(symbol).and_then(|(span, index)| span.number(index))
    }

    /// See [`code_of`].
    pub fn code(&self, symbol: Symbol) -> i128 {
        match self.locate(symbol) {
            Some((Span::Numbers(first, _), index)) => i128::from(*first) + i128::from(index),
            Some((Span::Token(token), _)) => code_of(token),
            Some((Span::Letters(first, _), index)) => code_of(char::from(first + index as u8).encode_utf8(&mut [0; 4])),
            None => NOT_A_NUMBER,
        }
    }

    pub fn text(&self, symbol: Symbol) -> String {
        let mut text = String::new();
        self.push(symbol, &mut text);
        text
    }

    /// The names of `kinds`, as a constraint lists them.
    pub fn names(&self, kinds: Kinds) -> String {
        kinds.classes().map(|class| &self.classes[class].name[..]).collect::<Vec<_>>().join(", ")
    }
}
