//! A source with all that its schema is made from.

use std::collections::HashSet;
use std::ops::Range;

use super::blocks::{self, Block};
use super::found::Found;
use super::tree::{Parsed, children, field};
use super::{Grammar, Mutant, Syntax, constants, expressions, names, statements};
use crate::core::base::rng::StableRng;

/// Of more mutants than this, a fixed sample is kept.
const MOST_MUTANTS: usize = 700;

/// A source with its blocks and its mutants, which are numbered by their places here.
pub struct Outline {
    pub(super) text: String,
    pub(super) grammar: Grammar,
    pub(super) blocks: Vec<Block>,
    /// The sums whose greatest values a schema reports.
    pub(super) sums: Vec<Range<usize>>,
    /// Text that every schema has in place of a part of the source.
    pub(super) fixtures: Vec<(Range<usize>, String)>,
    pub mutants: Vec<Mutant>,
}

impl Outline {
    /// The blocks of `text` and its mutants, unless it is too long or nests too deeply.
    pub fn new(text: &str, grammar: Grammar) -> Option<Self> {
        let syntax = Syntax::new(text, grammar)?;
        let parsed = Parsed::new(text, grammar, &syntax)?;
        let mut mutants = mutants_of(&parsed);
        let blocks = blocks::find(&parsed);
        for mutant in &mut mutants {
            if let [only] = &mutant.switches[..] {
                mutant.block = blocks.iter().rposition(|block| block.extent.contains(&only.site.start));
            }
        }
        Some(Self {
            text: text.to_owned(),
            grammar,
            blocks,
            sums: blocks::sums(&parsed),
            fixtures: fixtures(&parsed),
            mutants,
        })
    }

    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    pub fn block(&self, number: usize) -> &Block {
        &self.blocks[number]
    }

    /// The number of the innermost block that holds this `offset` of the text.
    pub fn block_at(&self, offset: usize) -> Option<usize> {
        self.blocks.iter().rposition(|block| block.extent.contains(&offset))
    }

    /// Whether two mutants change the same place, so that switching both on would hide one.
    pub fn overlap(&self, first: usize, second: usize) -> bool {
        let sites = |mutant: usize| self.mutants[mutant].switches.iter().map(|switch| &switch.site);
        sites(first).any(|a| sites(second).any(|b| a.start < b.end && b.start < a.end))
    }
}

/// The distinct mutants of `source`, or a fixed sample of them, in the order of the text.
fn mutants_of(source: &Parsed) -> Vec<Mutant> {
    let mut found = Found { source, mutants: Vec::new() };
    for operator in [expressions::add, constants::add, names::add, statements::add] {
        operator(&mut found);
    }
    let mut mutants = found.mutants;
    let mut seen = HashSet::new();
    mutants
        .retain(|mutant| seen.insert((mutant.diff.line, mutant.diff.after.clone(), mutant.switches[0].site.clone())));
    StableRng::new(0, "mutants").shuffle(&mut mutants);
    mutants.truncate(MOST_MUTANTS);
    mutants.sort_by_key(|mutant| (mutant.diff.line, mutant.place(), mutant.diff.after.clone()));
    mutants
}

/// What a schema needs changed in `source`, whichever mutants it has.
fn fixtures(source: &Parsed) -> Vec<(Range<usize>, String)> {
    let mut fixtures = Vec::new();
    for node in source.all_nodes() {
        let is_main = field(node, "name").is_some_and(|name| source.of(name) == "main");
        match node.kind() {
            "declaration" if source.is_table_declaration(node) => {
                let qualifiers = children(node).into_iter().filter(|&word| source.of(word) == "constexpr");
                fixtures.extend(qualifiers.map(|word| (word.byte_range(), "const".to_owned())));
            }
            "method_declaration" if is_main => {
                let Some(body) = field(node, "body") else { continue };
                let start = body.start_byte() + 1;
                let end = body.end_byte() - 1;
                fixtures.push((start..start, "try {".to_owned()));
                fixtures.push((end..end, "} finally { GridsmithProbe.finish(); }".to_owned()));
            }
            "method_invocation" if source.of(node).starts_with("System.exit") => {
                fixtures.push((node.start_byte()..node.start_byte() + "System".len(), "GridsmithProbe".to_owned()));
            }
            // It must come first, and so cannot follow the probe.
            "future_import_statement" => fixtures.push((node.byte_range(), "pass".to_owned())),
            _ => {}
        }
    }
    fixtures
}
