//! A parsed source, and the questions that every operator asks of it in any of the grammars.
//!
//! Operators ask them of every node, so none may take longer in a longer source. `Node::parent` does, as it searches
//! down from the root: use [`Parsed::parent`].

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use super::{Diff, Grammar, Syntax};

/// What these hold is not code that runs, or must be constant.
const INERT: [&str; 21] = [
    "ERROR",
    "annotation",
    "array_declarator",
    "assert_statement",
    "attribute_specifier",
    "bitfield_clause",
    "case_pattern",
    "decltype",
    "decorator",
    "enum_declaration",
    "enum_specifier",
    "parameter_list",
    "preproc_def",
    "preproc_function_def",
    "sizeof_expression",
    "static_assert_declaration",
    "string",
    "switch_label",
    "template_argument_list",
    "template_parameter_list",
    "type",
];

/// How much of a long line a diff shows on each side of the change.
const CONTEXT: usize = 45;

/// A source that nests deeper is not a contest solution, and is left alone.
const DEEPEST: usize = 250;

/// Nor is one whose nodes' depths add up to more. Questions about a node take time in proportion to its depth.
const MOST_NESTING: usize = 1_000_000;

/// An operation, a subscript or a call with more parts than this is not changed.
const MOST_PARTS: usize = 32;

/// How many bytes at the start of a declaration may hold its qualifiers.
const QUALIFIERS_LENGTH: usize = 80;

pub struct Parsed<'a> {
    pub text: &'a str,
    pub grammar: Grammar,
    syntax: &'a Syntax,
    /// By the id of each named node.
    parents: HashMap<usize, Node<'a>>,
    /// The nodes that are part of code that runs.
    running: Vec<Node<'a>>,
    line_starts: Vec<usize>,
}

impl<'a> Parsed<'a> {
    /// Nothing, if it nests too deeply.
    pub fn new(text: &'a str, grammar: Grammar, syntax: &'a Syntax) -> Option<Self> {
        let root = syntax.root();
        let mut parents = HashMap::new();
        let mut waiting = vec![(root, 0)];
        let mut nesting = 0;
        while let Some((node, depth)) = waiting.pop() {
            nesting += depth;
            if depth > DEEPEST || nesting > MOST_NESTING {
                return None;
            }
            for child in children(node) {
                parents.insert(child.id(), node);
                waiting.push((child, depth + 1));
            }
        }
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut parsed = Self { text, grammar, syntax, parents, running: Vec::new(), line_starts };
        parsed.running = descendants(root, |node| !parsed.is_inert(node));
        Some(parsed)
    }

    pub fn parent(&self, node: Node) -> Option<Node<'a>> {
        self.parents.get(&node.id()).copied()
    }

    pub fn ancestors(&self, node: Node) -> impl Iterator<Item = Node<'a>> + use<'_, 'a> {
        std::iter::successors(self.parent(node), |&inner| self.parent(inner))
    }

    /// Whether `node` is this field of its parent.
    pub fn is_field(&self, node: Node, name: &str) -> bool {
        self.parent(node).and_then(|parent| field(parent, name)).is_some_and(|found| found.id() == node.id())
    }

    /// The words with which `declaration` starts, such as `static` and `const`.
    pub fn qualifiers(&self, declaration: Node) -> impl Iterator<Item = &'a str> + use<'a> {
        let whole = self.of(declaration);
        let end = whole.char_indices().nth(QUALIFIERS_LENGTH).map_or(whole.len(), |(at, _)| at);
        whole[..end].split_whitespace().take(3)
    }

    /// The number of the line that holds `offset`, counted from 1.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn line_before(&self, offset: usize) -> &'a str {
        &self.text[self.line_starts[self.line_number(offset) - 1]..offset]
    }

    pub fn line_after(&self, offset: usize) -> &'a str {
        let end = self.line_starts.get(self.line_number(offset)).map_or(self.text.len(), |next| next - 1);
        &self.text[offset..end]
    }

    pub fn is_c_family(&self) -> bool {
        matches!(self.grammar, Grammar::C | Grammar::Cpp)
    }

    pub fn of(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of `node` without its comments.
    pub fn code_of(&self, node: Node) -> String {
        let mut code = String::new();
        let mut copied = node.start_byte();
        let mut waiting = vec![node];
        while let Some(part) = waiting.pop() {
            if part.kind().ends_with("comment") {
                code += &self.text[copied..part.start_byte()];
                copied = part.end_byte();
            }
            waiting.extend(part.named_children(&mut part.walk()).collect::<Vec<_>>().into_iter().rev());
        }
        code + &self.text[copied..node.end_byte()]
    }

    /// Every named node, each before those within it.
    pub fn all_nodes(&self) -> Vec<Node<'a>> {
        descendants(self.syntax.root(), |_| true)
    }

    /// Those that are part of code that runs.
    pub fn nodes(&self) -> Vec<Node<'a>> {
        self.running.clone()
    }

    fn is_inert(&self, node: Node) -> bool {
        let is_field_of = |kind: &str, field: &str| {
            self.parent(node).is_some_and(|parent| parent.kind().starts_with(kind) && self.is_field(node, field))
        };
        let is_constant = matches!(node.kind(), "declaration" | "field_declaration" | "function_definition")
            && children(node).iter().any(|child| self.of(*child) == "constexpr")
            && !self.is_table_declaration(node);
        INERT.contains(&node.kind())
            || is_constant
            || is_field_of("case_statement", "value")
            || is_field_of("preproc_", "condition")
            || (self.is_field(node, "condition") && self.parent(node).is_some_and(|parent| self.is_macro_loop(parent)))
    }

    /// Whether `node` declares something in braces.
    pub fn is_table_declaration(&self, node: Node) -> bool {
        let value = field(node, "declarator").and_then(|declarator| field(declarator, "value"));
        node.kind() == "declaration" && value.is_some_and(|value| value.kind() == "initializer_list")
    }

    pub fn is_macro_loop(&self, node: Node) -> bool {
        node.kind() == "if_statement" && self.syntax.macro_loops.contains(&node.start_byte())
    }

    /// Whether `node` is computed at run time. C demands a constant outside functions.
    pub fn is_computed(&self, node: Node) -> bool {
        let fixes =
            |word: &str| word == "static" || (matches!(word, "const" | "final") && self.is_field(node, "value"));
        let is_constant = |outer: Node| {
            matches!(outer.kind(), "declaration" | "field_declaration" | "local_variable_declaration")
                && self.qualifiers(outer).any(fixes)
        };
        match self.grammar {
            Grammar::Python => true,
            _ => self.ancestors(node).any(is_function) && !self.ancestors(node).any(is_constant),
        }
    }

    /// Whether `statement` can be put under a condition. In Python it must have its lines to itself.
    pub fn can_be_switched(&self, statement: Node) -> bool {
        let rest = self.line_after(statement.end_byte()).trim_start();
        let is_alone = self.indentation(statement).is_some() && (rest.is_empty() || rest.starts_with('#'));
        self.grammar != Grammar::Python || is_alone
    }

    /// The blanks before `node`, if it is the first thing on its line.
    pub fn indentation(&self, node: Node) -> Option<&'a str> {
        let before = self.line_before(node.start_byte());
        if before.trim_end().is_empty() { Some(before) } else { None }
    }

    /// The left operand, the operator and the right operand of each link in `node`. Only Python chains them.
    pub fn operations<'t>(&self, node: Node<'t>) -> Vec<[Node<'t>; 3]> {
        if !matches!(node.kind(), "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator")
        {
            return Vec::new();
        }
        if node.child_count() > MOST_PARTS {
            return Vec::new();
        }
        let parts: Vec<Node> = node.children(&mut node.walk()).filter(|child| !child.is_extra()).collect();
        parts.windows(3).step_by(2).map(|link| [link[0], link[1], link[2]]).collect()
    }

    /// The array and the index of a subscript.
    pub fn subscript<'t>(&self, node: Node<'t>) -> Option<(Node<'t>, Node<'t>)> {
        if !matches!(node.kind(), "subscript_expression" | "array_access" | "subscript")
            || node.child_count() > MOST_PARTS
        {
            return None;
        }
        let [array, index] = children(node)[..] else { return None };
        Some((array, if index.kind() == "subscript_argument_list" { index.named_child(0)? } else { index }))
    }

    /// The last name of the function that `node` calls, and the arguments.
    pub fn call<'t>(&self, node: Node<'t>) -> Option<(Node<'t>, Vec<Node<'t>>)> {
        if !matches!(node.kind(), "call_expression" | "method_invocation" | "call") {
            return None;
        }
        let arguments = field(node, "arguments").filter(|list| list.named_child_count() <= MOST_PARTS)?;
        let mut name = field(node, "name").or(field(node, "function"))?;
        while let Some(last) = ["field", "attribute", "name"].into_iter().find_map(|part| field(name, part)) {
            name = last;
        }
        Some((name, children(arguments)))
    }

    /// The words for `value`.
    pub fn truth(&self, value: bool) -> &'static str {
        let words = match self.grammar {
            Grammar::C => ["0", "1"],
            Grammar::Cpp | Grammar::Java => ["false", "true"],
            Grammar::Python => ["False", "True"],
        };
        words[usize::from(value)]
    }

    /// The line or lines of `part`, before and after `shown` takes its place.
    pub fn diff(&self, part: Range<usize>, shown: &str) -> Diff {
        let head = self.line_before(part.start).trim_start();
        let tail = self.line_after(part.end).trim_end();
        let kept_head = &head[head.char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at)..];
        let kept_tail = &tail[..tail.char_indices().nth(CONTEXT).map_or(tail.len(), |(at, _)| at)];
        let dots = |kept: &str, all: &str| if kept.len() < all.len() { "..." } else { "" };
        let line = |middle: &str| {
            let whole = [dots(kept_head, head), kept_head, middle, kept_tail, dots(kept_tail, tail)].concat();
            whole.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let number = self.line_number(part.start);
        Diff { line: number, before: line(&self.text[part]), after: line(shown) }
    }
}

/// `root` and the named nodes within it, in the order of the text, as far as `enters` lets the walk go.
pub fn descendants<'t>(root: Node<'t>, enters: impl Fn(Node) -> bool) -> Vec<Node<'t>> {
    let mut found = Vec::new();
    let mut waiting = vec![root];
    while let Some(node) = waiting.pop() {
        found.push(node);
        waiting.extend(children(node).into_iter().rev().filter(|&child| enters(child)));
    }
    found
}

/// The named children, without comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.kind().ends_with("comment")).collect()
}

pub fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

pub fn is_function(node: Node) -> bool {
    matches!(
        node.kind(),
        "function_definition" | "method_declaration" | "lambda_expression" | "constructor_declaration"
    )
}

pub fn is_loop(source: &Parsed, node: Node) -> bool {
    let kinds = ["for_statement", "for_range_loop", "enhanced_for_statement", "while_statement", "do_statement"];
    kinds.contains(&node.kind()) || source.is_macro_loop(node)
}

pub fn is_number(node: Node) -> bool {
    matches!(node.kind(), "number_literal" | "integer" | "float")
        || node.kind().contains("_integer_literal")
        || node.kind() == "decimal_floating_point_literal"
}

/// What is inside any brackets around `node`.
pub fn unbracketed(mut node: Node<'_>) -> Node<'_> {
    while matches!(node.kind(), "parenthesized_expression" | "condition_clause")
        && let [inner] = children(node)[..]
    {
        node = inner;
    }
    node
}
