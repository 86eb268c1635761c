//! A statement that is one too many, out of its place, or missing: a jump, a reset, or the other answer.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use super::EditKind::{AddedStatement, DroppedStatement, Jump, MovedStatement};
use super::edit::Change;
use super::offers::{Odds, Offers, reads_input};
use super::variables::Variable;
use crate::host::instrument::Grammar;
use crate::host::instrument::mutant::{Form, Switch};
use crate::host::instrument::tree::{Parsed, children, descendants, field, is_function, is_loop};

/// How many of the program's own statements are tried again at one place, the nearest first.
const MOST_COPIES: usize = 6;

/// Each is this much rarer than the one before.
const NEXT_COPY: f64 = 0.2;

/// A longer statement is not copied.
const LONGEST_COPY: usize = 100;

pub fn add(offers: &mut Offers) {
    let source = offers.source;
    let resets = resets(offers);
    for block in offers.nodes().into_iter().filter(|&node| is_block(node)) {
        let statements = children(block);
        for (index, &statement) in statements.iter().enumerate() {
            drop_or_turn(offers, statement, statements.len() == 1);
            of_missing_else(offers, statement);
            if let Some(&next) = statements.get(index + 1) {
                swap(offers, statement, next);
                move_in(offers, statement, next);
            }
            if index == 0 && owner_of(source, block).is_some_and(|owner| is_loop(source, owner) || is_function(owner)) {
                repeat(offers, Place::Before(statement), &resets);
            }
        }
        if let (Some(&last), Some(owner)) = (statements.last(), owner_of(source, block)) {
            move_out(offers, last, owner, statements.len() == 1);
            if !is_jump(last) && !is_function(owner) {
                jump_after(offers, last);
                repeat(offers, Place::After(last), &resets);
            }
        }
    }
    let is_unbraced = |node: &Node| is_simple(*node) && source.parent(*node).is_some_and(|parent| !is_block(parent));
    for statement in offers.nodes().into_iter().filter(is_unbraced) {
        drop_or_turn(offers, statement, true);
    }
}

pub fn is_block(node: Node) -> bool {
    matches!(node.kind(), "block" | "compound_statement" | "module")
}

fn is_jump(node: Node) -> bool {
    matches!(node.kind(), "break_statement" | "continue_statement" | "return_statement" | "throw_statement")
}

fn is_simple(node: Node) -> bool {
    node.kind() == "expression_statement" || is_jump(node)
}

/// The loop, branch or function whose body `block` is.
fn owner_of<'a>(source: &Parsed<'a>, block: Node<'a>) -> Option<Node<'a>> {
    source.ancestors(block).find(|outer| !matches!(outer.kind(), "else_clause" | "elif_clause"))
}

fn is_in_loop(source: &Parsed, node: Node) -> bool {
    source.ancestors(node).take_while(|&outer| !is_function(outer)).any(|outer| is_loop(source, outer))
}

/// The jumps that may stand at `node`. Java may need a `return` after a loop that only a `break` can end.
fn jumps_of_loop(source: &Parsed, node: Node) -> &'static [&'static str] {
    let innermost =
        source.ancestors(node).take_while(|&outer| !is_function(outer)).find(|&outer| is_loop(source, outer));
    let is_endless = |owner: Node| {
        owner.kind() != "enhanced_for_statement"
            && field(owner, "condition").is_none_or(|test| source.of(test).contains("true"))
    };
    match innermost {
        None => &[],
        Some(owner) if source.grammar == Grammar::Java && is_endless(owner) => &["continue"],
        Some(_) => &["break", "continue"],
    }
}

/// Where a new statement goes.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Before(Node<'a>),
    After(Node<'a>),
}

impl<'a> Place<'a> {
    pub fn neighbour(self) -> Node<'a> {
        let (Self::Before(neighbour) | Self::After(neighbour)) = self;
        neighbour
    }

    /// The change that puts `statement` here, and its switch. Python needs a neighbour that starts its line.
    fn insertion(self, source: &Parsed, statement: &str) -> Option<(Change, Switch)> {
        let neighbour = self.neighbour();
        let separator = match source.indentation(neighbour) {
            Some(blanks) => format!("\n{blanks}"),
            None if source.grammar == Grammar::Python => return None,
            None => " ".to_owned(),
        };
        let (at, text) = match self {
            Self::Before(_) => (neighbour.start_byte(), format!("{statement}{separator}")),
            Self::After(_) => (neighbour.end_byte(), format!("{separator}{statement}")),
        };
        Some((Change::new(at..at, text), Switch { site: at..at, form: Form::Insertion, code: statement.to_owned() }))
    }

    /// The line before which a statement goes here, or the last if it goes at the end.
    fn line(self, source: &Parsed) -> usize {
        match self {
            Self::Before(neighbour) => source.line_number(neighbour.start_byte()),
            Self::After(neighbour) if source.indentation(neighbour).is_none() => {
                source.line_number(neighbour.end_byte())
            }
            Self::After(neighbour) => (source.line_number(neighbour.end_byte()) + 1).min(source.text.lines().count()),
        }
    }
}

/// An edit that adds `statement`, which has its semicolon where it needs one.
pub fn insert(offers: &mut Offers, odds: Odds, place: Place, statement: &str) {
    if let Some((change, switch)) = place.insertion(offers.source, statement) {
        offers.add(odds, place.line(offers.source), vec![change], vec![switch]);
    }
}

/// The change that takes `statement` away, with its line if that has nothing else. It may be `alone` in its block.
fn removal(source: &Parsed, statement: Node, is_alone: bool) -> Change {
    let Range { start, end } = statement.byte_range();
    let has_own_lines = source.indentation(statement).is_some() && source.line_after(end).trim().is_empty();
    if has_own_lines && !is_alone {
        let line_end = (end + source.line_after(end).len() + 1).min(source.text.len());
        return Change::new(start - source.line_before(start).len()..line_end, "");
    }
    Change::new(start..end, if source.grammar == Grammar::Python { "pass" } else { ";" })
}

/// Whether Java may find a variable unset, or a method with no result, once `statement` is gone.
fn is_needed_to_compile(offers: &Offers, statement: Node) -> bool {
    let sets_a_local = statement.kind() == "expression_statement" && offers.end_of_first_settings(statement) > 0;
    let gives_a_result = statement.kind() == "return_statement" && statement.named_child_count() > 0;
    offers.source.grammar == Grammar::Java && (sets_a_local || gives_a_result || statement.kind() == "throw_statement")
}

fn drop_or_turn<'a>(offers: &mut Offers<'a>, statement: Node<'a>, is_alone: bool) {
    let source = offers.source;
    let line = source.line_number(statement.start_byte());
    let is_a_guard = statement.kind() == "if_statement"
        && field(statement, "alternative").is_none()
        && !source.is_macro_loop(statement);
    if (is_simple(statement) || is_a_guard) && !is_needed_to_compile(offers, statement) {
        let switch = Switch::statement(statement, ";".to_owned());
        offers.add(DroppedStatement, line, vec![removal(source, statement, is_alone)], vec![switch]);
    }
    if is_jump(statement) && !is_needed_to_compile(offers, statement) {
        for jump in jumps_of_loop(source, statement).iter().map(|jump| ended(source, jump)) {
            if jump != source.of(statement) {
                let switch = Switch::statement(statement, jump.clone());
                offers.add(Jump, line, vec![Change::new(statement.byte_range(), jump)], vec![switch]);
            }
        }
    }
}

/// `statement` with a semicolon, where the language needs one.
pub fn ended(source: &Parsed, statement: &str) -> String {
    if source.grammar == Grammar::Python { statement.to_owned() } else { format!("{statement};") }
}

fn jump_after<'a>(offers: &mut Offers<'a>, last: Node<'a>) {
    let source = offers.source;
    let function = source.ancestors(last).find(|&outer| is_function(outer));
    let result = function.and_then(|function| field(function, "type")).map(|result| source.of(result));
    let leaving = match (source.grammar, function, result) {
        (Grammar::Python, None, _) => Some("exit()"),
        (Grammar::Python, ..) | (_, _, Some("void")) => Some("return"),
        (Grammar::C | Grammar::Cpp, _, Some("int")) => Some("return 0"),
        _ => None,
    };
    for jump in jumps_of_loop(source, last).iter().copied().chain(leaving) {
        insert(offers, AddedStatement.into(), Place::After(last), &ended(source, jump));
    }
}

fn swap<'a>(offers: &mut Offers<'a>, first: Node<'a>, second: Node<'a>) {
    let source = offers.source;
    let is_short_branch = |node: Node| {
        node.kind() == "if_statement" && !descendants(node, |_| true).into_iter().any(|part| is_loop(source, part))
    };
    let is_movable = |node: Node| {
        (node.kind() == "expression_statement" || is_short_branch(node)) && !is_needed_to_compile(offers, node)
    };
    if !is_movable(first) || !is_movable(second) || !is_in_loop(source, first) || !source.can_be_switched(first) {
        return;
    }
    let changes =
        vec![Change::new(first.byte_range(), source.of(second)), Change::new(second.byte_range(), source.of(first))];
    let switches =
        vec![Switch::statement(first, source.code_of(second)), Switch::statement(second, source.code_of(first))];
    offers.add(Odds(MovedStatement, 0.5), source.line_number(first.start_byte()), changes, switches);
}

/// An edit that takes `statement` to another `place`.
fn move_to<'a>(offers: &mut Offers<'a>, statement: Node<'a>, place: Place<'a>, is_alone: bool) {
    let source = offers.source;
    let (Some(from), Some(to)) = (source.indentation(statement), source.indentation(place.neighbour())) else { return };
    let is_movable =
        offers.is_python() || (statement.kind() == "expression_statement" && !is_needed_to_compile(offers, statement));
    let keeps_its_variables =
        offers.is_python() || offers.variables.can_be_moved(statement, place.neighbour().start_byte());
    if !is_movable || is_alone || !keeps_its_variables {
        return;
    }
    let text = source.of(statement).replace(&format!("\n{from}"), &format!("\n{to}"));
    let Some((inserted, switch)) = place.insertion(source, &text) else { return };
    let changes = if offers.is_python() {
        // It stays on its lines, and only their indentation changes.
        vec![Change::new(statement.start_byte() - from.len()..statement.end_byte(), format!("{to}{text}"))]
    } else {
        vec![removal(source, statement, false), inserted]
    };
    let switches = vec![Switch::statement(statement, ";".to_owned()), switch];
    offers.add(MovedStatement, source.line_number(statement.start_byte()), changes, switches);
}

/// The `last` statement of a body may belong after its `owner`.
fn move_out<'a>(offers: &mut Offers<'a>, last: Node<'a>, owner: Node<'a>, is_alone: bool) {
    let ends_its_owner =
        offers.source.text[last.end_byte()..owner.end_byte()].trim_matches([' ', '\t', '\n', '}']).is_empty();
    let is_in_a_block = offers.source.parent(owner).is_some_and(is_block);
    if ends_its_owner && is_in_a_block && !is_function(owner) {
        move_to(offers, last, Place::After(owner), is_alone);
    }
}

/// The `next` statement after a loop or a branch may belong at the end of its body.
fn move_in<'a>(offers: &mut Offers<'a>, compound: Node<'a>, next: Node<'a>) {
    let last_part = children(compound).pop().filter(|_| !is_function(compound));
    let body = last_part
        .and_then(|part| if is_block(part) { Some(part) } else { children(part).pop().filter(|&body| is_block(body)) });
    if let Some(last) = body.and_then(|body| children(body).pop()).filter(|&last| !is_jump(last)) {
        move_to(offers, next, Place::After(last), false);
    }
}

/// A statement that a program may need once more, and the node that has its variables.
struct Reset<'a> {
    origin: Node<'a>,
    statement: String,
}

/// The program's own assignments, and what would set each of its variables back to how it was declared.
fn resets<'a>(offers: &Offers<'a>) -> Vec<Reset<'a>> {
    let source = offers.source;
    let mut resets = Vec::new();
    for node in offers.nodes() {
        let text = source.of(node);
        let is_declared = matches!(node.kind(), "init_declarator" | "variable_declarator");
        let name = field(node, "name").or(field(node, "declarator")).filter(|name| name.kind() == "identifier");
        let is_assignment = node.kind() == "expression_statement"
            && node.named_child(0).is_some_and(|effect| field(effect, "left").is_some());
        let is_a_fill = node.kind() == "expression_statement"
            && ["memset", "fill", "clear", "add(", "assign"].iter().any(|word| text.contains(word));
        let is_fixed = |declaration: Node| {
            source.qualifiers(declaration).any(|word| matches!(word, "final" | "const" | "constexpr"))
        };
        let is_constant =
            is_declared && (source.parent(node).is_some_and(is_fixed) || !source.ancestors(node).any(is_function));
        if text.len() > LONGEST_COPY || text.contains('\n') || reads_input(text) || is_constant {
            continue;
        }
        match (name, field(node, "value")) {
            (Some(name), Some(value))
                if is_declared && !value.kind().contains("initializer") && value.kind() != "argument_list" =>
            {
                resets.push(Reset { origin: value, statement: format!("{} = {};", source.of(name), source.of(value)) });
            }
            _ if is_assignment || is_a_fill => resets.push(Reset { origin: node, statement: text.to_owned() }),
            _ => {}
        }
    }
    resets
}

/// What would empty each global of C or C++ that can be used at `place`.
fn clearings(offers: &Offers, place: Place) -> BTreeSet<String> {
    let source = offers.source;
    let Some(block) = source.parent(place.neighbour()).filter(|_| source.is_c_family()) else { return BTreeSet::new() };
    let visible = offers.variables.at(block.start_byte());
    let globals = visible.into_iter().filter(|variable| !source.ancestors(variable.origin).any(is_function));
    let clearing = |variable: &Variable| {
        let name = variable.name;
        let declarator = source.parent(variable.origin)?;
        let is_preset = source.ancestors(variable.origin).any(|outer| outer.kind() == "init_declarator");
        match declarator.kind() {
            _ if is_preset => None,
            "array_declarator" => Some(format!("__builtin_memset({name}, 0, sizeof {name});")),
            _ if variable.holds.is_number() => Some(format!("{name} = 0;")),
            _ => Some(format!("{name} = {{}};")),
        }
    };
    let has_memset =
        source.text.contains("bits/stdc++.h") || source.text.contains("string.h>") || source.text.contains("<cstring>");
    globals.filter_map(clearing).map(|text| if has_memset { text.replace("__builtin_", "") } else { text }).collect()
}

fn repeat<'a>(offers: &mut Offers<'a>, place: Place<'a>, resets: &[Reset<'a>]) {
    let source = offers.source;
    let at = place.neighbour().start_byte();
    let is_usable = |reset: &&Reset| {
        let target = reset.statement.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let is_visible = reset.origin.kind() == "expression_statement" || offers.variables.find(target, at).is_some();
        is_visible && reset.origin != place.neighbour() && offers.variables.can_be_moved(reset.origin, at)
    };
    let mut usable: Vec<&Reset> = resets.iter().filter(is_usable).collect();
    usable.sort_by_key(|reset| reset.origin.start_byte().abs_diff(at));
    let mut statements: Vec<String> = usable.iter().take(MOST_COPIES).map(|reset| reset.statement.clone()).collect();
    if matches!(place, Place::Before(_)) && source.is_c_family() {
        statements.splice(0..0, clearings(offers, place).into_iter().take(MOST_COPIES));
    }
    for (rank, statement) in (0..).zip(statements) {
        insert(offers, Odds(AddedStatement, f64::from(rank) * NEXT_COPY), place, &statement);
    }
}

/// A Python branch that prints one answer may lack an `else` that prints another.
fn of_missing_else<'a>(offers: &mut Offers<'a>, branch: Node<'a>) {
    let source = offers.source;
    let has_else = children(branch).last().is_some_and(|last| last.kind() == "else_clause");
    if !offers.is_python() || branch.kind() != "if_statement" || has_else || !source.of(branch).contains("print(") {
        return;
    }
    let Some(blanks) = source.indentation(branch) else { return };
    let answers = offers.clues.words.iter().map(|word| format!("\"{word}\"")).chain(["-1".to_owned()]);
    for answer in Vec::from_iter(answers) {
        insert(offers, AddedStatement.into(), Place::After(branch), &format!("else:\n{blanks}    print({answer})"));
    }
}
