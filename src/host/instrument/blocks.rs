//! The blocks that a schema counts: the body of each function and loop, and each branch.

use std::ops::{Range, RangeInclusive};

use tree_sitter::Node;

use super::Grammar;
use super::tree::{Parsed, children, field, is_function, is_loop};

pub struct Block {
    pub(super) extent: Range<usize>,
    /// The lines from the head of its loop, function or branch to its end, counted from 1.
    pub lines: RangeInclusive<usize>,
    /// Whether it is the body of a loop or a function, and so may run more often than what is round it.
    pub repeats: bool,
    /// In Python, what must come between the count and the block's first statement.
    pub(super) separator: String,
}

/// The blocks in the order of their starts, so that of those that hold some place, the last is the innermost.
pub fn find(source: &Parsed) -> Vec<Block> {
    let mut blocks = Vec::new();
    for body in source.nodes().into_iter().filter_map(|node| body_of(source, node)) {
        let first = match source.grammar {
            Grammar::Python => children(body).first().copied().unwrap_or(body),
            _ => body,
        };
        let separator = source.indentation(first).map_or("; ".to_owned(), |blanks| format!("\n{blanks}"));
        let owner = source.parent(body).unwrap_or(body);
        let lines = source.line_number(owner.start_byte())..=source.line_number(body.end_byte());
        let repeats = is_loop(source, owner) || is_function(owner);
        blocks.push(Block { extent: first.start_byte()..body.end_byte(), lines, repeats, separator });
    }
    blocks.sort_by_key(|block| (block.extent.start, std::cmp::Reverse(block.extent.end)));
    blocks
}

fn body_of<'t>(source: &Parsed, node: Node<'t>) -> Option<Node<'t>> {
    let body = match node.kind() {
        "for_statement" | "for_range_loop" | "enhanced_for_statement" | "while_statement" | "do_statement" => {
            field(node, "body")
        }
        "function_definition" | "method_declaration" | "lambda_expression" => {
            field(node, "body").filter(|body| matches!(body.kind(), "compound_statement" | "block"))
        }
        "if_statement" | "elif_clause" => field(node, "consequence"),
        "else_clause" => children(node).pop(),
        // Java's `else` has no node of its own.
        _ if source.grammar == Grammar::Java && source.is_field(node, "alternative") => {
            if source.parent(node)?.kind() == "if_statement" { Some(node) } else { None }
        }
        _ => None,
    }?;
    let is_sound = !body.is_missing() && !source.ancestors(body).any(|outer| outer.is_error());
    if is_sound && !body.byte_range().is_empty() { Some(body) } else { None }
}

/// Each `x + 1` that is kept or passed on, as a distance, a time or a size is.
pub fn sums(source: &Parsed) -> Vec<Range<usize>> {
    let is_step = |node: &Node| matches!(source.operations(*node)[..], [[_, plus, one]] if source.of(plus) == "+" && source.of(one) == "1");
    let is_kept = |node: &Node| {
        let kinds =
            ["assignment", "assignment_expression", "argument_list", "initializer_list", "tuple", "array_initializer"];
        source.parent(*node).is_some_and(|parent| kinds.contains(&parent.kind())) && source.is_computed(*node)
    };
    source.nodes().into_iter().filter(is_step).filter(is_kept).map(|node| node.byte_range()).collect()
}
