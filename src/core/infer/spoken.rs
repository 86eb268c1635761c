//! Promises that are made in words: how often a symbol occurs, that things differ, what a cell holds, and parity.
//!
//! No sentence is parsed. Its key words and the things that it mentions *propose* constraints, and the samples decide
//! among those. A constraint is stated if the sentence names all of it. Otherwise it is a guess, though a good one.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::names::{Names, grid_of, parts};
use super::patterns::{map_names, pattern};
use super::sampled::{Sampled, about_grid, quoted};
use crate::core::model::grid::Kind;
use crate::core::model::input::{Class, InputSpec, Use};
use crate::core::statement::DOTS;

const NUMBER_WORDS: [(&str, &str); 18] = [
    ("once", "1"),
    ("one", "1"),
    ("a single", "1"),
    ("twice", "2"),
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("하나", "1"),
    ("한", "1"),
    ("둘", "2"),
    ("두", "2"),
    ("세", "3"),
    ("네", "4"),
    ("empty", "1"),
    ("空", "1"),
    ("一", "1"),
    ("二", "2"),
    ("三", "3"),
];

/// The ways to say how many. Each has a `number`, and may have words `before` and `after` it.
const QUANTITIES: [&str; 8] = [
    r"(?i:(?<before>exactly|only|at least|at most|no more than|up to|not exceed)) (?<number>a single|{E})",
    r"\b(?<number>{E}) (?<after>or more|or fewer|or less)",
    r"(?:\b(?<number>once|twice)\b|(?<before>not |non-?)(?<also>empty))",
    r"and (?<number>{E}) (?<after>`)",
    r"(?<before>적어도|최소|최대)? ?(?<number>하나|[한두세네] ?[개번마명곳]리?|{E} ?[개번마명]리?)(?<after> ?이상| ?이하|[을를] 넘지|[^의째]|$)",
    r"(?<number>{E})개? ?보다 (?<after>[크많작적]거나)",
    r"(?<before>高々|少なくとも)? ?(?<number>[一二三]|{E}) ?(?:個|つ|回|箇所|マス)(?<after>以上|以下)?",
    r"(?<number>空)(?<after>で)は?ない",
];

const AT_LEAST: &str = "(?i)least|or more|^not $|non|적어도|최소|이상|[크많]거나|少なくとも|以上|^で$";
const AT_MOST: &str = "(?i)most|no more|up to|exceed|fewer|less|최대|이하|넘지|[작적]거나|高々|以下";

struct Patterns {
    quantities: [Regex; QUANTITIES.len()],
    at_least: Regex,
    at_most: Regex,
    symbol: Regex,
    name: Regex,
    tuple: Regex,
    formula: Regex,
    differ: Regex,
    /// The cells of any one row, written out. It captures the grid's name.
    whole_row: Regex,
    off_the_diagonal: Regex,
    negation: Regex,
    parities: [(Regex, u8); 2],
    total: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    quantities: QUANTITIES.map(pattern),
    at_least: pattern(AT_LEAST),
    at_most: pattern(AT_MOST),
    symbol: pattern(r"`([^` ])`|(?:^| )([!-~])(?: ?[은는이가와과을를으로はがと]|,| occurs| appears)"),
    name: pattern("{n}"),
    tuple: pattern(r"\( ?({E}) ?, ?({E}) ?\)"),
    formula: pattern(r"^({E} ?(?:<=|>=|!=|<|>|=) ?{E})(?: \(.*\)| for (?:all|every) .*)?\.?$"),
    differ: pattern(
        r"(?i)distinct|different|unique|no two|permutation|each of .* once|서로 다|중복|같은.*없|異な|\bi != j|\(i, ?j\) != ",
    ),
    whole_row: pattern(&format!(r"([A-Za-z])_\{{i, ?1\}}[^…]*{DOTS}")),
    off_the_diagonal: pattern(r"\bi != j"),
    negation: pattern(r"\bnot\b|\bnever\b|!= ?`|아[니닌]|ない"),
    parities: [(pattern(r"\bodd\b|홀수|奇数"), 1), (pattern(r"\beven\b|짝수|偶数"), 0)],
    total: pattern("sum|합|和"),
});

/// What one sentence was read to promise.
#[derive(Default)]
pub struct Promised {
    pub stated: Vec<String>,
    pub guessed: Vec<String>,
}

struct Listener<'a> {
    sentence: &'a str,
    sampled: &'a Sampled,
    spec: &'a InputSpec,
    promised: Promised,
}

/// How many times something occurs.
struct Quantity {
    /// Its place in the sentence.
    place: std::ops::Range<usize>,
    relation: &'static str,
    number: String,
}

pub fn read(sentence: &str, sampled: &Sampled) -> Promised {
    let mut listener = Listener { sentence, sampled, spec: &sampled.problem.spec, promised: Promised::default() };
    listener.formula();
    listener.counts();
    listener.commands();
    listener.differences();
    listener.particular_cells();
    listener.parity();
    listener.promised
}

/// `symbol` as a cell is compared with it.
pub fn as_a_cell(symbol: &str) -> String {
    if symbol.parse::<u8>().is_ok() { symbol.to_owned() } else { quoted(symbol) }
}

impl Quantity {
    fn new(found: &Captures) -> Option<Self> {
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let says = |words: &Regex| words.is_match(part("before")) || words.is_match(part("after"));
        let relation = match (says(&PATTERNS.at_least), says(&PATTERNS.at_most)) {
            (_, true) => "<=",
            (true, _) => ">=",
            _ => "=",
        };
        let number = found.name("number").or(found.name("also"))?;
        let bare = number.as_str().trim_end_matches([' ', '개', '번', '마', '리', '명', '곳']);
        let digits = NUMBER_WORDS.iter().find(|(word, _)| *word == bare).map_or(bare, |(_, digits)| digits);
        Some(Self { place: number.range(), relation, number: digits.to_owned() })
    }
}

impl Listener<'_> {
    fn names(&self) -> Names<'_> {
        Names(Some(self.spec))
    }

    fn plain(&self, text: &str) -> String {
        map_names(text, |name| self.names().plain(name))
    }

    /// The first of `alternatives` that every sample keeps.
    fn first_kept(&self, alternatives: impl IntoIterator<Item = String>) -> Option<String> {
        alternatives.into_iter().find(|constraint| self.sampled.keep(constraint))
    }

    fn state(&mut self, alternatives: impl IntoIterator<Item = String>) {
        self.promised.stated.extend(self.first_kept(alternatives));
    }

    fn guess(&mut self, alternatives: impl IntoIterator<Item = String>) {
        self.promised.guessed.extend(self.first_kept(alternatives));
    }

    fn printed_grids(&self) -> std::ops::Range<usize> {
        0..if self.spec.prints_board() { self.spec.grids.len() } else { 0 }
    }

    /// The symbols in `text`: those in quotes, and those of a grid that stand alone as a subject does.
    fn symbols(&self, text: &str) -> Vec<String> {
        let is_of_a_grid = |symbol: &str| self.spec.grids.iter().any(|grid| grid.alphabet.find(symbol).is_some());
        let symbol = |found: Captures| {
            let bare = found.get(2).filter(|bare| is_of_a_grid(bare.as_str()) && !self.names().has(bare.as_str()));
            Some(found.get(1).or(bare)?.as_str().to_owned())
        };
        PATTERNS.symbol.captures_iter(text).filter_map(symbol).collect()
    }

    /// The name of the kind that is just `symbol` in the grid at this index.
    fn kind_of(&self, grid: usize, symbol: &str) -> Option<&str> {
        let alphabet = &self.spec.grids[grid].alphabet;
        let class = &alphabet.classes()[alphabet.class_of(alphabet.find(symbol)?)];
        if class.symbols == 1 { Some(&class.name) } else { None }
    }

    /// A sentence may be a formula about cells, which the notation can take as it is.
    fn formula(&mut self) {
        let Some(found) = PATTERNS.formula.captures(self.sentence) else { return };
        let in_notation = |name: &str| match parts(name) {
            (stem, subscripts) if subscripts.len() == 2 => {
                let grid = &self.spec.grids[self.grid_called(stem)].name;
                format!("{grid}[{}][{}]", self.plain(&subscripts[0]), self.plain(&subscripts[1]))
            }
            _ => self.names().plain(name),
        };
        self.state([map_names(&found[1], in_notation)]);
    }

    /// The sentence's quantities, in its order.
    fn quantities(&self) -> Vec<Quantity> {
        let found = PATTERNS.quantities.iter().flat_map(|quantity| quantity.captures_iter(self.sentence));
        let mut quantities: Vec<Quantity> = found.filter_map(|found| Quantity::new(&found)).collect();
        quantities.sort_by_key(|quantity| quantity.place.start);
        quantities.dedup_by(|later, earlier| later.place.start < earlier.place.end);
        quantities
    }

    /// Each quantity is of the symbols before it. If the first has none there, each is of those after it.
    fn counts(&mut self) {
        let quantities = self.quantities();
        let Some(first) = quantities.first() else { return };
        let subject_is_first = !self.symbols(&self.sentence[..first.place.start]).is_empty();
        for (index, Quantity { place, relation, number }) in quantities.iter().enumerate() {
            let clause = if subject_is_first {
                index.checked_sub(1).map_or(0, |earlier| quantities[earlier].place.end)..place.start
            } else {
                place.end..quantities.get(index + 1).map_or(self.sentence.len(), |later| later.place.start)
            };
            let amount = format!("{relation} {}", self.plain(number));
            let symbols = self.symbols(&self.sentence[clause]);
            for symbol in &symbols {
                self.count_of_symbol(symbol, &amount);
            }
            if symbols.is_empty() {
                self.count_of_something(relation, &amount);
            }
        }
    }

    fn count_of_symbol(&mut self, symbol: &str, amount: &str) {
        let spec = self.spec;
        for grid in self.printed_grids() {
            let count = match self.kind_of(grid, symbol) {
                Some(kind) => about_grid(spec, grid, &format!("count({kind})")),
                None => format!("count({}[i][j] = {} for i, j)", spec.grids[grid].name, as_a_cell(symbol)),
            };
            self.state([format!("{count} {amount}")]);
        }
        for word in spec.words() {
            self.state([format!("count({}[k] = {} for k) {amount}", spec.name(word), quoted(symbol))]);
        }
    }

    /// The sentence names what it counts in words of its own, so that may be any kind which has this `amount`.
    fn count_of_something(&mut self, relation: &str, amount: &str) {
        let spec = self.spec;
        for grid in self.printed_grids() {
            let classes = spec.grids[grid].alphabet.classes();
            let count = |kinds: &[&str]| about_grid(spec, grid, &format!("count({}) {amount}", kinds.join(", ")));
            let is_a_thing = |class: &&Class| ![Kind::Open.name(), Kind::Wall.name()].contains(&&class.name[..]);
            let things: Vec<&str> = classes.iter().filter(is_a_thing).map(|class| &class.name[..]).collect();
            if relation == "<=" {
                match self.first_kept([count(&things)]) {
                    Some(together) => self.promised.guessed.push(together),
                    None => {
                        for &thing in &things {
                            self.guess([count(&[thing])]);
                        }
                    }
                }
                // What is taken for a wall may as well be the thing that is counted.
                self.guess([count(&[Kind::Wall.name()])]);
            } else if classes.len() > 1 {
                for class in classes {
                    self.guess([count(&[&class.name])]);
                }
            }
        }
    }

    /// A quantity may be of the lines with a command that the sentence quotes.
    fn commands(&mut self) {
        let spec = self.spec;
        let Some(Quantity { relation, number, .. }) = self.quantities().pop() else { return };
        for list in &spec.lists {
            for command in
                list.commands.iter().filter(|command| self.sentence.contains(&format!("`{} ", command.value)))
            {
                self.state([format!("count({} = {}) {relation} {number}", spec.name(list.vars[0]), command.value)]);
            }
        }
    }

    /// The pairs in brackets, each with its two parts in the layout's names.
    fn tuples(&self) -> Vec<[String; 2]> {
        let tuples = PATTERNS.tuple.captures_iter(self.sentence);
        tuples.map(|found| [self.plain(&found[1]), self.plain(&found[2])]).collect()
    }

    fn differences(&mut self) {
        let spec = self.spec;
        let tuples: Vec<String> = self.tuples().iter().map(|tuple| tuple.join(", ")).collect();
        if let [.., one, other] = &tuples[..]
            && one != other
            && self.sentence.contains(") != (")
        {
            self.state([format!("({one}) != ({other})")]);
        }
        if !PATTERNS.differ.is_match(self.sentence) {
            return;
        }
        if let Some(distinct) = self.first_kept(tuples.iter().map(|tuple| format!("distinct({tuple})"))) {
            self.promised.stated.push(distinct);
            return;
        }
        let mut names: Vec<String> =
            PATTERNS.name.find_iter(self.sentence).map(|name| self.plain(name.as_str())).collect();
        // A list may be written out, from its first item to its last.
        if self.sentence.contains(DOTS) {
            names.extend(PATTERNS.name.find_iter(self.sentence).map(|name| parts(name.as_str()).0.to_owned()));
        }
        names.sort();
        names.dedup();
        let is_scalar =
            |name: &&String| spec.find(name).is_some_and(|var| spec.usage(var) == Use::Scalar && !spec.is_size(var));
        let scalars: Vec<&str> = names.iter().filter(is_scalar).map(String::as_str).collect();
        if scalars.len() > 1 {
            self.state([format!("distinct({})", scalars.join(", "))]);
        }
        for name in &names {
            if spec.find(name).is_some_and(|var| matches!(spec.usage(var), Use::Item(_) | Use::Word)) {
                self.state([format!("distinct({name})")]);
            } else if let Some(stem) = grid_of(name).filter(|_| spec.prints_board() && !self.sentence.contains('`')) {
                let grid = self.grid_called(stem);
                let each = |count| {
                    about_grid(spec, grid, &format!("each({}) {count}", spec.grids[grid].alphabet.classes()[0].name))
                };
                self.state([each("= 1"), format!("distinct({})", spec.grids[grid].name)]);
            }
        }
        if let Some(row) = PATTERNS.whole_row.captures(self.sentence).filter(|_| spec.prints_board()) {
            self.state([format!("distinct(row i of {})", spec.grids[self.grid_called(&row[1])].name)]);
        }
    }

    /// The index of the grid that the statement calls `stem`. That is the board, unless another has this name.
    fn grid_called(&self, stem: &str) -> usize {
        self.spec.grids.iter().position(|grid| grid.name == stem).unwrap_or(0)
    }

    /// Cells such as `A_{1,N}`, `A_{i,i}` and `(2, 2)` hold the symbols that the sentence mentions, or any one kind.
    fn particular_cells(&mut self) {
        if !self.spec.prints_board() || !self.quantities().is_empty() || PATTERNS.formula.is_match(self.sentence) {
            return;
        }
        let mut places: Vec<(usize, [String; 2])> = Vec::new();
        if !self.sentence.contains(") != (") && !PATTERNS.differ.is_match(self.sentence) {
            places.extend(self.tuples().into_iter().map(|tuple| (0, tuple)));
        }
        for name in PATTERNS.name.find_iter(self.sentence) {
            let (stem, subscripts) = parts(name.as_str());
            if let [row, col] = &subscripts[..] {
                places.push((self.grid_called(stem), [self.plain(row), self.plain(col)]));
            }
        }
        let without_places = PATTERNS.tuple.replace_all(self.sentence, "");
        let symbols = self.symbols(&PATTERNS.name.replace_all(&without_places, |name: &Captures| {
            if name[0].contains(['_', '[']) { String::new() } else { name[0].to_owned() }
        }));
        for (grid, place) in places {
            self.cell(grid, &place, &symbols);
        }
    }

    /// What the cell in this row and column of the grid at index `grid` holds, where the sentence mentions `symbols`.
    fn cell(&mut self, grid: usize, [row, col]: &[String; 2], symbols: &[String]) {
        let spec = self.spec;
        let relation = if PATTERNS.negation.is_match(self.sentence) { "!=" } else { "=" };
        let at = |kind: &str| about_grid(spec, grid, &format!("at({row}, {col}) {relation} {kind}"));
        let cell = format!("{}[{row}][{col}]", spec.grids[grid].name);
        let quoted_symbols: Vec<String> = symbols.iter().map(|symbol| as_a_cell(symbol)).collect();
        let among = format!("{cell} in {}", quoted_symbols.join(", "));
        match symbols {
            _ if PATTERNS.off_the_diagonal.is_match(self.sentence) => self.state([format!("if i != j then {among}")]),
            _ if self.names().is_idle(row) && row != col => {}
            [] => self.guess(
                spec.grids[grid]
                    .alphabet
                    .classes()
                    .iter()
                    .filter(|class| class.symbols == 1)
                    .map(|class| at(&class.name)),
            ),
            _ => {
                let by_kind = symbols.iter().filter_map(|symbol| self.kind_of(grid, symbol)).map(at);
                let by_symbol = quoted_symbols.iter().map(|symbol| format!("{cell} {relation} {symbol}"));
                self.state(Vec::from_iter(by_kind.chain(by_symbol)));
            }
        }
    }

    fn parity(&mut self) {
        let spec = self.spec;
        for (_, remainder) in PATTERNS.parities.iter().filter(|(words, _)| words.is_match(self.sentence)) {
            let mut names: Vec<String> =
                PATTERNS.name.find_iter(self.sentence).map(|name| self.plain(name.as_str())).collect();
            names.dedup();
            for name in names {
                let subject = match (grid_of(&name), PATTERNS.total.is_match(self.sentence)) {
                    (Some(stem), true) => format!("total({})", spec.grids[self.grid_called(stem)].name),
                    (None, true) if spec.find(&name).is_some_and(|var| spec.usage(var) == Use::Scalar) => continue,
                    (None, true) => format!("total({name})"),
                    (_, false) => name,
                };
                self.state([format!("{subject} % 2 = {remainder}")]);
            }
        }
    }
}
