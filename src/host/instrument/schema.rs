//! Writing the one program that holds every mutant, and talking to it.
//!
//! It reads [`CONTROL_FILE`]: the most blocks that it may enter, and then the numbers of the mutants that are on. It
//! exits with an error past that limit. With no mutant on, it ends by writing its counts to standard error.
//!
//! In C and C++ on Linux, the file may list several sets of mutants, each with [`END_OF_TURN`] after it. The program then
//! takes a turn with each set on the same input, which spares all but one exchange with the helper process.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::mutant::{Form, Switch};
use super::repair::Edit;
use super::{Grammar, Outline};

pub const CONTROL_FILE: &str = "gridsmith.control";

pub const END_OF_TURN: &str = "-1";

/// What is printed after each turn. Then comes a 0 if that ended cleanly, and otherwise a 1.
const TURN_MARK: &str = "\u{1e}gridsmith-turn ";

const COUNTS_MARK: &str = "gridsmith-counts ";

/// What stands before a mutant's number in a schema.
const SWITCH_MARK: &str = "gs_on[";

/// GCC can take gigabytes for one chain of a hundred `?:`, so a longer one than this is cut into groups.
const LONGEST_CHAIN: usize = 24;
const ARMS_IN_A_GROUP: usize = 12;

/// What a site holds while the mutant of this number is on.
struct Arm<'a> {
    number: usize,
    code: &'a str,
}

/// Text to go before and after a part of the source.
struct Wrap {
    extent: Range<usize>,
    form: Form,
    before: String,
    after: String,
}

/// Text to go in place of a part of the source, which may be empty.
struct Change {
    part: Range<usize>,
    /// Orders the changes that start at one place. Wraps close from the inside out, and open from the outside in.
    order: (Turn, Reverse<usize>, isize),
    text: String,
}

/// The kinds of change, in the order in which they are made at one place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Close,
    Insert,
    Open,
    Replace,
}

/// The count of each block and then the peak of each sum, from what a schema wrote to standard error.
pub fn counts_in(stderr: &str) -> Option<Vec<u64>> {
    serde_json::from_str(stderr.rsplit_once(COUNTS_MARK)?.1.lines().next()?).ok()
}

/// The output of each turn in what a schema `printed`, or nothing for one that did not end cleanly.
pub fn turns_in(mut printed: &str) -> Vec<Option<&str>> {
    let mut turns = Vec::new();
    while let Some((output, rest)) = printed.split_once(TURN_MARK) {
        turns.push(rest.starts_with('0').then_some(output));
        printed = rest.get(1..).unwrap_or_default();
    }
    turns
}

/// The mutants to blame for a compiler's error on this line of `schema`: its own, or else those of the sites around it.
pub fn blamed_on_line(schema: &str, line: usize) -> Vec<usize> {
    let mutant_on = |text: &str| text.strip_prefix("/**/")?.split_once(SWITCH_MARK)?.1.split(']').next()?.parse().ok();
    let lines: Vec<Option<usize>> = schema.lines().map(mutant_on).collect();
    let Some((above, [own, below @ ..])) = lines.split_at_checked(line.saturating_sub(1)) else { return Vec::new() };
    if let Some(own) = *own {
        return vec![own];
    }
    let just_above = above.iter().rev().map_while(|mutant| *mutant);
    let just_below = below.iter().map_while(|mutant| *mutant);
    just_above.chain(just_below).collect()
}

impl Outline {
    /// The program, with these of the mutants in it.
    pub fn schema(&self, kept: &BTreeSet<usize>) -> String {
        self.schema_with(kept.iter().map(|&number| (number, &self.mutants[number].switches[..])), self.mutants.len())
    }

    /// The program with some of the `edits` in it, in place of mutants. Their numbers are their places in that list.
    pub fn schema_of_edits(&self, edits: &[Edit], kept: &BTreeSet<usize>) -> String {
        self.schema_with(kept.iter().map(|&number| (number, &edits[number].switches[..])), edits.len())
    }

    /// The program with these `switches`, each after its number. All numbers are below `numbers`.
    fn schema_with<'s>(&self, switches: impl Iterator<Item = (usize, &'s [Switch])>, numbers: usize) -> String {
        let mut changes = Vec::new();
        for Wrap { extent, form, before, after } in self.block_wraps().into_iter().chain(self.switch_wraps(switches)) {
            let Range { start, end } = extent;
            if form == Form::Insertion {
                changes.push(Change { part: extent, order: (Turn::Insert, Reverse(0), -1), text: before });
                continue;
            }
            let rank = form as isize;
            changes.push(Change { part: end..end, order: (Turn::Close, Reverse(start), -rank), text: after });
            changes.push(Change { part: start..start, order: (Turn::Open, Reverse(end), rank), text: before });
        }
        for (part, text) in &self.fixtures {
            let turn = if part.is_empty() { Turn::Insert } else { Turn::Replace };
            changes.push(Change { part: part.clone(), order: (turn, Reverse(0), 0), text: text.clone() });
        }
        changes.sort_by_key(|change| (change.part.start, change.order));
        let mut program = String::new();
        let mut copied = 0;
        for Change { part, text, .. } in changes {
            program += &self.text[copied..part.start.max(copied)];
            program += &text;
            copied = copied.max(part.end);
        }
        self.with_probe(program + &self.text[copied..], numbers)
    }

    fn with_probe(&self, program: String, numbers: usize) -> String {
        let blocks = (self.blocks.len() + self.sums.len()).max(1);
        let mutants = numbers.max(1);
        match self.grammar {
            Grammar::C | Grammar::Cpp => {
                let sizes = format!("#define GS_BLOCKS {blocks}\n#define GS_MUTANTS {mutants}");
                format!("{sizes}\n{}{program}", include_str!("probe.c"))
            }
            Grammar::Java => {
                let sizes = format!("interface GridsmithSizes {{ int BLOCKS = {blocks}, MUTANTS = {mutants}; }}");
                format!("{program}\n{sizes}\n{}", include_str!("GridsmithProbe.java"))
            }
            Grammar::Python => {
                let futures = self.text.lines().filter(|line| line.starts_with("from __future__ import "));
                let start = format!("_gs_step, _gs_peak, _gs_on = _gs_start({blocks}, {mutants})");
                format!("{}\n{}{start}\n{program}", futures.collect::<Vec<_>>().join("\n"), include_str!("probe.py"))
            }
        }
    }

    fn block_wraps(&self) -> Vec<Wrap> {
        let mut wraps = Vec::new();
        for (number, block) in self.blocks.iter().enumerate() {
            let (before, after) = match self.grammar {
                Grammar::C | Grammar::Cpp => (format!("{{ gs_step({number}); "), " }"),
                Grammar::Java => (format!("{{ GridsmithProbe.step({number}); "), " }"),
                Grammar::Python => (format!("_gs_step({number}){}", block.separator), ""),
            };
            wraps.push(Wrap { extent: block.extent.clone(), form: Form::Block, before, after: after.to_owned() });
        }
        for (number, sum) in (self.blocks.len()..).zip(&self.sums) {
            let function = match self.grammar {
                Grammar::C | Grammar::Cpp => "gs_peak",
                Grammar::Java => "GridsmithProbe.peak",
                Grammar::Python => "_gs_peak",
            };
            wraps.push(Wrap {
                extent: sum.clone(),
                form: Form::Sum,
                before: format!("{function}({number}, "),
                after: ")".to_owned(),
            });
        }
        wraps
    }

    fn switch_wraps<'s>(&self, switches: impl Iterator<Item = (usize, &'s [Switch])>) -> Vec<Wrap> {
        let mut sites: BTreeMap<(usize, usize, Form), Vec<Arm>> = BTreeMap::new();
        for (number, switches) in switches {
            for switch in switches {
                let arms = sites.entry((switch.site.start, switch.site.end, switch.form)).or_default();
                arms.push(Arm { number, code: &switch.code });
            }
        }
        let wrap = |((start, end, form), arms): ((usize, usize, Form), Vec<Arm>)| {
            let is_c = matches!(self.grammar, Grammar::C | Grammar::Cpp);
            let cases: String = if is_c && form == Form::Expression && arms.len() > LONGEST_CHAIN {
                arms.chunks(ARMS_IN_A_GROUP).map(group_of).collect()
            } else {
                arms.iter().map(|arm| self.case(arm, form, start)).collect()
            };
            let (before, after) = match (self.grammar, form) {
                (Grammar::Python, Form::Expression) => (format!("({cases}("), "))"),
                (Grammar::Python, _) => (format!("{cases}se: "), ""),
                (_, Form::Expression) => (format!("(\n{cases}("), "))"),
                (_, Form::Insertion) => (format!("\n{cases}"), ""),
                (_, _) => (format!("{{\n{cases}"), " }"),
            };
            Wrap { extent: start..end, form, before, after: after.to_owned() }
        };
        sites.into_iter().map(wrap).collect()
    }

    /// The text that chooses `arm` while it is on, at a site of this `form` and `start`.
    fn case(&self, &Arm { number, code }: &Arm, form: Form, start: usize) -> String {
        let owner = if self.grammar == Grammar::Java { "GridsmithProbe." } else { "" };
        match (self.grammar, form) {
            (Grammar::Python, Form::Expression) => format!("({code}) if _{SWITCH_MARK}{number}] else "),
            (Grammar::Python, _) => {
                let blanks = self.text[..start].rsplit('\n').next().unwrap_or_default();
                format!("if _{SWITCH_MARK}{number}]: {code}\n{blanks}el")
            }
            (_, Form::Expression) => format!("/**/ {owner}{SWITCH_MARK}{number}] ? ({code}) :\n"),
            (_, Form::Insertion) => format!("/**/ if ({owner}{SWITCH_MARK}{number}]) {{ {code} }}\n"),
            (_, _) => format!("/**/ if ({owner}{SWITCH_MARK}{number}]) {{ {code} }} else\n"),
        }
    }
}

/// Several `arms` of an expression in C or C++ as one. Each line still starts with the switch of its own arm.
fn group_of(arms: &[Arm]) -> String {
    let switches: Vec<String> = arms.iter().map(|arm| format!("{SWITCH_MARK}{}]", arm.number)).collect();
    let cases: Vec<String> = arms.iter().zip(&switches).map(|(arm, on)| format!("{on} ? ({}) :", arm.code)).collect();
    // One of them is on, so this only completes the last `?:`.
    let unreached = arms.last().map_or("", |arm| arm.code);
    format!("/**/ {} ? ({} ({unreached})) :\n", switches.join(" | "), cases.join("\n/**/ "))
}
