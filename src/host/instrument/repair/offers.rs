//! What every kind of edit is added to.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use tree_sitter::Node;

use super::edit::{Change, Edit, EditKind, changed};
use super::variables::Variables;
use crate::core::base::text::regex;
use crate::host::instrument::Grammar;
use crate::host::instrument::mutant::{Form, Switch};
use crate::host::instrument::tree::{Parsed, descendants, field, is_function};

/// No more edits than this are made, however long the source is.
const MOST_EDITS: usize = 60_000;

/// Nor are more nodes than this changed.
const MOST_NODES: usize = 12_000;

/// A schema holds a copy of the site for each edit, so a longer site gets none.
const LONGEST_SITE: usize = 400;

/// The names of the classes and functions for quick input and output, which contestants paste and do not write.
const READERS: &str = r"(?i)scanner|reader|writer|printer|stream|^(?:fast|contest)?(?:io|in|out|input|output)\w?$|^(?:has)?next(?:byte|char|int|long|double|line|token|string)?$|^read(?:byte|char|int|long)$";

/// The calls whose arguments are never edited, since another name or mode could cost the user a file.
const FILE_CALLS: &str = r"open$|File|^(?:remove|unlink|rename|rmtree|system|Path)$";

/// How much rarer an edit is on a line that reads the input. It may undo a mistake that is made further down.
const WHERE_INPUT_IS_READ: f64 = 0.8;

/// Whether this line of `code` seems to read the input.
pub fn reads_input(code: &str) -> bool {
    static READING: LazyLock<Regex> = LazyLock::new(|| regex(r"input|next[A-Z(]|read|scanf|\bcin\b"));
    READING.is_match(code)
}

/// What is known of the problem, beside the source. None of it comes from a reference's text.
#[derive(Default)]
pub struct Clues {
    /// The words that right outputs are made of, such as `Yes`.
    pub words: Vec<String>,
    /// The characters that they are made of, if those are few, as on a map.
    pub letters: Vec<char>,
    /// The greatest values that the input may have.
    pub bounds: Vec<i64>,
}

pub struct Offers<'a> {
    pub source: &'a Parsed<'a>,
    pub clues: &'a Clues,
    pub variables: Variables<'a>,
    /// The nodes that the failing run comes to.
    nodes: Vec<Node<'a>>,
    edits: Vec<Edit>,
}

/// A kind of edit, and how much rarer than the usual one of that kind this one is.
#[derive(Clone, Copy)]
pub struct Odds(pub EditKind, pub f64);

impl From<EditKind> for Odds {
    fn from(kind: EditKind) -> Self {
        Self(kind, 0.0)
    }
}

impl<'a> Offers<'a> {
    pub fn new(source: &'a Parsed<'a>, clues: &'a Clues, is_unreached: &dyn Fn(usize) -> bool) -> Self {
        let (reader, files) = (regex(READERS), regex(FILE_CALLS));
        let is_plumbing = |node: &Node| {
            let is_named_so = field(*node, "name").is_some_and(|name| reader.is_match(source.of(name)));
            let is_definition = is_function(*node) || node.kind().starts_with("class_");
            let callee = source
                .call(*node)
                .map(|(name, _)| name)
                .or(field(*node, "type").filter(|_| node.kind().contains("creation")));
            let touches_files = callee.is_some_and(|callee| files.is_match(source.of(callee)));
            // Java must see a final field set exactly once.
            let sets_final_fields = node.kind() == "constructor_declaration"
                && source.parent(*node).is_some_and(|class| source.of(class).contains("final "));
            touches_files
                || sets_final_fields
                || node.kind().contains("import")
                || node.kind() == "package_declaration"
                || (is_definition && is_named_so)
        };
        let plumbing: Vec<Range<usize>> =
            source.nodes().into_iter().filter(is_plumbing).map(|node| node.byte_range()).collect();
        let is_wanted = |node: &Node| {
            !is_unreached(node.start_byte()) && !plumbing.iter().any(|extent| extent.contains(&node.start_byte()))
        };
        let nodes = source.nodes().into_iter().filter(is_wanted).take(MOST_NODES).collect();
        Self { source, clues, variables: Variables::of(source), nodes, edits: Vec::new() }
    }

    pub fn nodes(&self) -> Vec<Node<'a>> {
        self.nodes.clone()
    }

    pub fn is_python(&self) -> bool {
        self.source.grammar == Grammar::Python
    }

    /// An edit with `text` in place of all of `node`.
    pub fn replace(&mut self, odds: impl Into<Odds>, node: Node<'a>, text: &str) {
        self.rewrite(odds, node, node.byte_range(), text);
    }

    /// An edit with `text` in place of a `part` of `node`.
    pub fn rewrite(&mut self, odds: impl Into<Odds>, node: Node<'a>, part: Range<usize>, text: &str) {
        if self.source.text[part.clone()] != *text {
            self.change(odds, node, vec![Change::new(part, text)]);
        }
    }

    /// An edit of these `changes`, which lie within `node`.
    pub fn change(&mut self, odds: impl Into<Odds>, node: Node<'a>, changes: Vec<Change>) {
        let site = if self.is_python() { None } else { self.site_around(node) };
        let is_refused = |(site, form): (Node, Form)| match form {
            Form::Expression => self.decides_flow(site),
            _ => changes[0].part.start < self.end_of_first_settings(site),
        };
        if site.is_some_and(is_refused) {
            return;
        }
        let switch = site.map(|(site, form)| {
            let code = changed(self.source.text, site.byte_range(), &changes);
            Switch { site: site.byte_range(), form, code }
        });
        let line = self.source.line_number(changes[0].part.start);
        self.add(odds, line, changes, Vec::from_iter(switch));
    }

    /// An edit that is reported on `line`. Python runs the changed text, and so needs no `switches`.
    pub fn add(&mut self, odds: impl Into<Odds>, line: usize, mut changes: Vec<Change>, switches: Vec<Switch>) {
        let Odds(kind, excess) = odds.into();
        let start = changes[0].part.start;
        let reads = [self.source.line_before(start), self.source.line_after(start)].into_iter().any(reads_input);
        let excess = excess + if reads && kind != EditKind::Size { WHERE_INPUT_IS_READ } else { 0.0 };
        let is_usable = |switch: &Switch| switch.code.len() <= LONGEST_SITE && switch.fits_one_line();
        if self.edits.len() == MOST_EDITS || (!self.is_python() && !switches.iter().all(is_usable)) {
            return;
        }
        changes.sort_by_key(|change| change.part.start);
        let switches =
            if self.is_python() { Vec::new() } else { switches.into_iter().map(Switch::on_one_line).collect() };
        self.edits.push(Edit { kind, line, rarity: kind.rarity() + excess, changes, switches });
    }

    /// Whether Java relies on the expression `site` to know that a variable is set, or that a loop never ends.
    fn decides_flow(&self, site: Node) -> bool {
        let is_effect = |part: &Node| matches!(part.kind(), "assignment_expression" | "instanceof_expression");
        let is_endless = site.kind() == "true" && is_condition(self.source, site);
        self.source.grammar == Grammar::Java && (is_endless || descendants(site, |_| true).iter().any(is_effect))
    }

    /// Where `statement` has named the last variable that Java knows to be set only by it, or 0 if there is none.
    pub fn end_of_first_settings(&self, statement: Node) -> usize {
        let assignments =
            descendants(statement, |_| true).into_iter().filter(|part| part.kind() == "assignment_expression");
        let targets = assignments.filter_map(|assignment| field(assignment, "left"));
        let starts_unset =
            |target: &Node| self.variables.used_by(*target).is_some_and(|variable| variable.starts_unset);
        targets.filter(starts_unset).map(|target| target.end_byte()).max().unwrap_or(0)
    }

    /// The least expression or statement round `node` whose type stays the same whatever is changed in it.
    ///
    /// A switch makes its alternatives the arms of one `?:`. With arms of other types, that would change what the
    /// program does even while no edit is on.
    fn site_around(&self, node: Node<'a>) -> Option<(Node<'a>, Form)> {
        let source = self.source;
        let is_in_function = source.ancestors(node).any(is_function);
        let is_in_table = source.ancestors(node).any(|outer| outer.kind() == "initializer_list");
        let may_be_computed = match source.grammar {
            Grammar::C => source.is_computed(node),
            Grammar::Cpp => is_in_function || is_in_table,
            Grammar::Java | Grammar::Python => true,
        };
        if !may_be_computed {
            return None;
        }
        for site in std::iter::once(node).chain(source.ancestors(node)) {
            let parent = source.parent(site)?;
            let is_list = matches!(site.kind(), "initializer_list" | "array_initializer" | "argument_list");
            let is_argument_of_declaration = parent.kind() == "argument_list" && source.is_field(parent, "value");
            let is_initial_value = (source.is_field(site, "value") && !parent.kind().contains("cast"))
                || matches!(parent.kind(), "initializer_list" | "array_initializer")
                || is_argument_of_declaration;
            let is_macro_bound = field(parent, "right") == Some(site) && parent.kind() == "comma_expression";
            let is_deduced = source
                .parent(parent)
                .and_then(|owner| field(owner, "type"))
                .is_some_and(|written| matches!(source.of(written), "auto" | "var"));
            match site.kind() {
                _ if is_initial_value && is_deduced => return None,
                "expression_statement" | "return_statement" => return Some((site, Form::Statement)),
                kind if kind.ends_with("_statement") || kind.ends_with("declaration") => return None,
                _ if is_list => {}
                _ if is_test(source, site) || is_initial_value || is_macro_bound => {
                    return Some((site, Form::Expression));
                }
                _ => {}
            }
        }
        None
    }

    pub fn into_edits(self) -> Vec<Edit> {
        let mut edits = self.edits;
        edits.sort_by(|one, other| one.rarity.total_cmp(&other.rarity));
        let mut seen = HashSet::new();
        edits.retain(|edit| seen.insert(edit.changes.clone()));
        edits
    }
}

pub const RELATIONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

pub fn is_comparison(source: &Parsed, node: Node) -> bool {
    node.kind() == "comparison_operator"
        || source.operations(node).iter().any(|link| RELATIONS.contains(&source.of(link[1])))
}

pub fn is_connective(source: &Parsed, node: Node) -> bool {
    source.operations(node).iter().any(|link| matches!(source.of(link[1]), "&&" | "||" | "and" | "or"))
}

/// Whether `node` is the whole condition of a branch or a loop, without the brackets that its statement needs.
pub fn is_condition(source: &Parsed, node: Node) -> bool {
    let Some(parent) = source.parent(node) else { return false };
    let is_bracket = |node: Node| matches!(node.kind(), "parenthesized_expression" | "condition_clause");
    match parent.kind() {
        "if_clause" => true,
        "conditional_expression" if source.grammar == Grammar::Python => parent.named_child(1) == Some(node),
        "switch_statement" | "switch_expression" => false,
        _ if is_bracket(parent) => {
            let is_of_a_switch = source.parent(parent).is_some_and(|owner| owner.kind().starts_with("switch"));
            source.is_field(parent, "condition") && !is_of_a_switch && node.kind() != "declaration"
        }
        _ => source.is_field(node, "condition") && !is_bracket(node),
    }
}

/// Whether the value of `node` is only ever true or false.
fn is_test(source: &Parsed, node: Node) -> bool {
    is_comparison(source, node) || is_connective(source, node) || is_condition(source, node)
}
