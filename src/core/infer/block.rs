//! The layout that a statement's input block shows, in the statement's own names.
//!
//! A block writes out the first and the last line of each list or grid, with dots between. So lines with the same
//! names form a *run*, whose last subscripts give its size. What the block leaves open, the samples decide.

use std::collections::BTreeSet;

use super::patterns::pattern;
use super::sheet::Sheet;
use crate::core::base::text::{Snippet, regex};
use crate::core::model::input::InputSpec;
use crate::core::model::input::notation::read_layout;
use crate::core::statement::{DOTS, Part, Sentence};

/// A longer name with no subscript is a word of prose.
const LONGEST_NAME: usize = 3;

/// A grid of up to this many layers, where that is a constant, is read as so many grids.
const MOST_SEPARATE_LAYERS: usize = 4;

/// A name with its subscripts, such as `A_{1,W}`.
#[derive(Clone)]
struct Item {
    stem: String,
    subscripts: Vec<String>,
}

struct BlockLine {
    items: Vec<Item>,
    has_dots: bool,
}

/// Lines in a row that have the same names.
struct Run {
    lines: Vec<BlockLine>,
    /// Whether dots stand between its lines.
    is_open: bool,
}

impl Item {
    /// Its name where it is a single integer, as `H_1` is.
    fn name(&self) -> String {
        if self.subscripts.is_empty() {
            self.stem.clone()
        } else {
            format!("{}_{}", self.stem, self.subscripts.concat())
        }
    }

    /// Its subscripts in a grid. Old statements leave out the comma of `a_{H,W}`.
    fn place(&self) -> Vec<String> {
        match &self.subscripts[..] {
            [both] if both.len() == 2 && both.is_ascii() => both.chars().map(String::from).collect(),
            subscripts => subscripts.to_vec(),
        }
    }
}

impl BlockLine {
    fn read(text: &str) -> Option<Self> {
        let item = regex(r"([A-Za-z]+)(?:_(\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z0-9])|((?:\[[^\]]*\])+))?");
        if !item.replace_all(text, "").replace(DOTS, "").trim_matches([' ', '\\']).is_empty() {
            return None;
        }
        let mut items = Vec::new();
        for found in item.captures_iter(text) {
            let subscript = found.get(2).or(found.get(3)).map_or("", |subscript| subscript.as_str());
            let subscript = subscript.replace("][", ",").replace(['{', '}', '[', ']', ' '], "");
            if subscript.is_empty() && found[1].len() > LONGEST_NAME {
                return None;
            }
            let subscripts = subscript.split_terminator(',').map(str::to_owned).collect();
            items.push(Item { stem: found[1].to_owned(), subscripts });
        }
        Some(Self { items, has_dots: text.contains(DOTS) })
    }

    fn stems(&self) -> Vec<&str> {
        let mut stems: Vec<&str> = self.items.iter().map(|item| &item.stem[..]).collect();
        stems.dedup();
        stems
    }

    fn is_indexed(&self) -> bool {
        self.items.iter().all(|item| !item.subscripts.is_empty())
    }
}

/// How many indices there are from `first` to `last`.
fn span(first: &str, last: &str) -> String {
    match 1 - first.parse::<i64>().unwrap_or(1) {
        0 => last.to_owned(),
        1 => last.strip_suffix("-1").map_or_else(|| format!("{last}+1"), str::to_owned),
        more => format!("{last}{more:+}"),
    }
}

impl Run {
    fn first(&self) -> &Item {
        &self.lines[0].items[0]
    }

    fn last(&self) -> &Item {
        let items = &self.lines[self.lines.len() - 1].items;
        &items[items.len() - 1]
    }

    /// Its number of lines, or of the items of its one line.
    fn length(&self) -> String {
        let [first, last] = [self.first(), self.last()].map(|item| item.subscripts.concat());
        span(&first, &last)
    }

    /// Whether `line` goes on with it.
    fn takes(&self, line: &BlockLine) -> bool {
        line.is_indexed() && self.lines[0].is_indexed() && line.stems() == self.lines[0].stems()
    }

    fn is_called(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.first().stem.to_lowercase().starts_with(word))
    }
}

fn runs(sentences: &[Sentence]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let of_input = sentences.iter().filter(|sentence| sentence.part == Part::Input);
    // Old statements have a colon for the dots between lines.
    for line in
        of_input.filter_map(|sentence| BlockLine::read(if sentence.text == ":" { DOTS } else { &sentence.text }))
    {
        match runs.last_mut() {
            Some(run) if line.items.is_empty() => run.is_open = true,
            Some(run) if run.takes(&line) => run.lines.push(line),
            _ if line.items.is_empty() => {}
            _ => runs.push(Run { lines: vec![line], is_open: false }),
        }
    }
    runs
}

/// The layout of the input block among `sentences`, if there is one and it explains all `sheets`.
pub fn layout(sentences: &[Sentence], sheets: &[Sheet]) -> Option<InputSpec> {
    let mut builder = Builder { sentences, sheets, cases: None, lines: Vec::new(), integers: Vec::new() };
    let mut runs = runs(sentences).into_iter();
    while let Some(run) = runs.next() {
        if run.is_called(&["case", "test"]) {
            builder.cases = Some(builder.lines.pop()?);
            builder.integers.clear();
        } else if run.is_called(&["query", "op", "event"]) {
            let forms = builder.commands().or_else(|| Some(names_of(&runs.next()?.lines[0])))?;
            builder.add(vec![format!("{forms} ({} lines)", run.length())])?;
        } else {
            builder.add_run(&run)?;
        }
    }
    let layout = builder.read(&builder.lines.join("\n"))?;
    if sheets.iter().all(|sheet| sheet.read(&layout).is_ok()) { Some(layout) } else { None }
}

fn names_of(line: &BlockLine) -> String {
    line.items.iter().map(Item::name).collect::<Vec<_>>().join(" ")
}

/// A layout that grows by a line at a time, and always fits the start of the samples.
struct Builder<'a> {
    sentences: &'a [Sentence],
    sheets: &'a [Sheet<'a>],
    /// The name of the number of cases.
    cases: Option<String>,
    lines: Vec<String>,
    /// The single integers so far, those of the latest line first.
    integers: Vec<String>,
}

impl Builder<'_> {
    fn read(&self, text: &str) -> Option<InputSpec> {
        read_layout(Snippet::alone(text), self.cases.as_deref().map(Snippet::alone)).ok()
    }

    /// Adds the first of `choices` that the samples go on with.
    fn add(&mut self, choices: Vec<String>) -> Option<()> {
        let fits = |choice: &String| {
            let layout = self.read(&format!("{}\n{choice}", self.lines.join("\n")));
            layout.is_some_and(|layout| self.sheets.iter().all(|sheet| sheet.starts_with(&layout)))
        };
        self.lines.push(choices.into_iter().find(fits)?);
        Some(())
    }

    fn add_run(&mut self, run: &Run) -> Option<()> {
        let line = &run.lines[0];
        let stem = &run.first().stem;
        let has_one_name = line.is_indexed() && line.stems().len() == 1;
        let is_repeated = run.is_open || run.lines.len() > 1;
        if has_one_name && (run.first().subscripts.len() > 1 || (is_repeated && line.items.len() > 1)) {
            return self.add_grids(run);
        }
        if has_one_name && !is_repeated && line.has_dots {
            let length = run.length();
            return self.add(vec![format!("{stem}[{length}]"), format!("{stem}[1][{length}]")]);
        }
        if has_one_name && is_repeated {
            return self.add(self.rows_or_list(stem, &run.length()));
        }
        if run.is_open && line.is_indexed() {
            return self.add(vec![format!("{} ({} lines)", line.stems().join(" "), run.length())]);
        }
        run.lines.iter().try_for_each(|line| self.add_single_values(line))
    }

    fn add_single_values(&mut self, line: &BlockLine) -> Option<()> {
        let names = names_of(line);
        let word = format!("{names} (word)");
        if line.items.len() == 1 && self.is_string(&line.items[0].stem) {
            return self.add(vec![word, names]);
        }
        self.integers.splice(0..0, line.items.iter().map(Item::name));
        self.add(vec![names, word])
    }

    fn add_grids(&mut self, run: &Run) -> Option<()> {
        let stem = &run.first().stem;
        let sides: Vec<String> =
            run.first().place().iter().zip(run.last().place()).map(|(first, last)| span(first, &last)).collect();
        let bound = regex(&format!(r"\b{stem}[_\[].* <= "));
        let has_numbers =
            self.sentences.iter().any(|sentence| bound.is_match(&sentence.text) && !sentence.text.contains('`'));
        let either_spacing = |name: &str, sides: &[String]| {
            let grid = format!("{name}[{}]", sides.join("]["));
            let spaced = format!("{grid} spaced");
            // Samples of one column fit either way.
            if has_numbers { vec![spaced, grid] } else { vec![grid, spaced] }
        };
        match (sides.len(), sides.first()?.parse()) {
            (3, Ok(layers @ 1..=MOST_SEPARATE_LAYERS)) => {
                (1..=layers).try_for_each(|layer| self.add(either_spacing(&format!("{stem}_{layer}"), &sides[1..])))
            }
            _ => self.add(either_spacing(stem, &sides)),
        }
    }

    /// The ways to read so many `lines` of one token each: as the rows of a grid of some width, or as a list.
    fn rows_or_list(&self, stem: &str, lines: &str) -> Vec<String> {
        let length = pattern(&format!(r"(?:\b{stem}(?:_|\b).*(?:length(?: of)?|長さ) ?|\|{stem}_[^|]*\| ?= ?)({{E}})"));
        let stated = self.sentences.iter().filter_map(|sentence| Some(length.captures(&sentence.text)?[1].to_owned()));
        let others = self.integers.iter().filter(|&name| name != lines).cloned();
        let constants = self.sheets[0].rows.iter().map(|row| row.tokens[0].chars().count().to_string());
        let constants: BTreeSet<String> = constants.collect();
        let widths = stated.chain(others).chain([lines.to_owned()]).chain(constants);
        let mut choices: Vec<String> = widths.map(|width| format!("{stem}[{lines}][{width}]")).collect();
        let place_of_list = if self.is_string(stem) { choices.len() } else { 0 };
        choices.insert(place_of_list, format!("{stem} ({lines} lines)"));
        choices
    }

    /// Whether the statement calls `stem` a string.
    fn is_string(&self, stem: &str) -> bool {
        let name = regex(&format!(r"\b{stem}(?:_|\b)"));
        let string = regex("string|characters|consist|文字列|からなる|문자열");
        // The name of its length comes later in such a sentence.
        let end_of_subject = regex(r" is | are |consist|length|は|은|는");
        let says_so = |sentence: &Sentence| {
            let subject = end_of_subject.split(&sentence.text).next().unwrap_or_default();
            name.is_match(subject) && string.is_match(&sentence.text)
        };
        self.sentences.iter().filter(|sentence| matches!(sentence.part, Part::Input | Part::Constraints)).any(says_so)
    }

    /// The forms of a query, such as `1 l r`, as the commands of a layout.
    fn commands(&self) -> Option<String> {
        let form = regex(r"(?:^|`)([0-9])((?: [A-Za-z](?:_[a-z])?)*)(?:$|`| ?:)");
        let mut forms: Vec<(String, String)> = Vec::new();
        let is_in_block = |sentence: &&Sentence| sentence.part == Part::Input;
        for sentence in self.sentences.iter().filter(is_in_block).chain(self.sentences) {
            for found in form.captures_iter(&sentence.text) {
                let is_a_form = !found[2].is_empty() || sentence.text == found[1] || sentence.text.contains(':');
                if is_a_form && forms.iter().all(|(known, _)| *known != found[1]) {
                    forms.push((found[1].to_owned(), found[2].replace("_i", "")));
                }
            }
        }
        let forms: Vec<String> = forms.iter().map(|(value, names)| format!("type={value}{names}")).collect();
        if forms.is_empty() { None } else { Some(forms.join(" | ")) }
    }
}
