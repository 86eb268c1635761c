//! An assignment that was made a comment, perhaps along with some lines for debugging, and never brought back.
//!
//! One that calls anything stays a comment. Its author chose not to run that call, which may delete or write a file.

use std::sync::LazyLock;

use regex_lite::Regex;
use tree_sitter::Node;

use super::EditKind::AddedStatement;
use super::edit::Change;
use super::offers::{Odds, Offers};
use super::statements::is_block;
use crate::core::base::text::regex;
use crate::host::instrument::mutant::{Form, Switch};
use crate::host::instrument::tree::children;

/// So many lines above a statement are looked at.
const MOST_LINES: usize = 12;

/// The author wrote this statement for this very place, so it is likelier than others that might be added.
const OWN_WORDS: f64 = -1.2;

/// A line of comment that holds an assignment. It captures that.
static HIDDEN: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"^\s*(?://|#)\s*(\w+(?:\[[^"]*\])*(?: ?[-+*/%|&^]?=[^="]+|\+\+;|--;))\s*$"#));

static CALL: LazyLock<Regex> = LazyLock::new(|| regex(r"[\w\])>]\s*\("));

/// A name that is not a member. It captures that, and a dot that follows.
static NAME: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|[^\w.])([A-Za-z_]\w*)(\.?)"));

pub fn add(offers: &mut Offers) {
    for block in offers.nodes().into_iter().filter(|&node| is_block(node)) {
        for statement in children(block) {
            above(offers, statement);
        }
    }
}

/// Brings back each assignment in the comments just above `statement`.
fn above<'a>(offers: &mut Offers<'a>, statement: Node<'a>) {
    let source = offers.source;
    let Some(blanks) = source.indentation(statement) else { return };
    let at = statement.start_byte();
    let mut end = at - blanks.len();
    for line in source.text[..end].split_inclusive('\n').rev().take(MOST_LINES) {
        let start = end - line.len();
        end = start;
        let is_idle =
            line.trim().is_empty() || line.trim_start().starts_with(if offers.is_python() { "#" } else { "//" });
        if !is_idle {
            return;
        }
        let Some(hidden) = HIDDEN.captures(line) else { continue };
        let code = hidden[1].trim_end();
        if !CALL.is_match(code) && would_compile(offers, code, at) {
            let change = Change::new(start..start + line.trim_end().len(), format!("{blanks}{code}"));
            let switch = Switch { site: at..at, form: Form::Insertion, code: code.to_owned() };
            offers.add(Odds(AddedStatement, OWN_WORDS), source.line_number(start), vec![change], vec![switch]);
        }
    }
}

/// Whether `code` is one whole statement, whose variables all exist `at` this offset.
fn would_compile(offers: &Offers, code: &str, at: usize) -> bool {
    let pairs_up = |[open, close]: [char; 2]| code.matches(open).count() == code.matches(close).count();
    let is_whole = [['(', ')'], ['[', ']']].into_iter().all(pairs_up) && !code.contains(['{', '}']);
    let is_ended = offers.is_python() || code.find(';') == Some(code.len() - 1);
    let is_known = |name: regex_lite::Captures| {
        let is_of_a_library = &name[2] == "." && name[1].starts_with(char::is_uppercase);
        let is_a_constant = ["true", "false"].contains(&&name[1].to_lowercase()[..]);
        is_of_a_library || is_a_constant || offers.variables.find(&name[1], at).is_some()
    };
    is_whole && is_ended && NAME.captures_iter(code).all(is_known)
}
