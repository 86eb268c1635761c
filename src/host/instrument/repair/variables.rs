//! The variables of a source: where each may be used, and roughly what it holds.
//!
//! Python declares nothing, so there a variable's type is guessed from how deeply it is ever subscripted.

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Node;

use crate::host::instrument::Grammar;
use crate::host::instrument::tree::{Parsed, children, descendants, field, is_function, is_number, unbracketed};

/// Names that are declared after so many others are not offered.
const MOST_VARIABLES: usize = 2000;

/// What a variable holds, once all its subscripts are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base<'a> {
    Int,
    Long,
    Char,
    Other(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type<'a> {
    pub base: Base<'a>,
    /// The subscripts that it takes.
    pub depth: usize,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub holds: Type<'a>,
    /// The name where it is declared, or first set.
    pub origin: Node<'a>,
    /// The type as it is written there.
    pub written_type: Option<Node<'a>>,
    /// Whether Java would refuse to read it before it is assigned.
    pub starts_unset: bool,
    scope: Range<usize>,
}

pub struct Variables<'a> {
    source: &'a Parsed<'a>,
    /// In the order of the text.
    all: Vec<Variable<'a>>,
}

const INT: Type = Type { base: Base::Int, depth: 0 };
const LONG: Type = Type { base: Base::Long, depth: 0 };

/// In Python, what is neither subscripted nor plainly a number.
const OBJECT: Base = Base::Other("object");

impl Type<'_> {
    pub fn is_number(self) -> bool {
        self == INT || self == LONG
    }

    /// Whether a value of this type can stand where one of the `wanted` type does.
    pub fn serves_as(self, wanted: Self) -> bool {
        let is_unknown = self.base == Base::Other("auto");
        (self == wanted && !is_unknown) || (self == INT && wanted == LONG)
    }
}

impl<'a> Variables<'a> {
    pub fn of(source: &'a Parsed<'a>) -> Self {
        let mut all = if source.grammar == Grammar::Python { bound(source) } else { declared(source) };
        all.truncate(MOST_VARIABLES);
        Self { source, all }
    }

    /// Those that may be used at this `place` of the text, the latest first.
    pub fn at(&self, place: usize) -> Vec<&Variable<'a>> {
        let mut visible: Vec<&Variable> = Vec::new();
        for variable in self.all.iter().rev().filter(|variable| variable.scope.contains(&place)) {
            if visible.iter().all(|inner| inner.name != variable.name) {
                visible.push(variable);
            }
        }
        visible
    }

    pub fn find(&self, name: &str, place: usize) -> Option<&Variable<'a>> {
        self.all.iter().rev().find(|variable| variable.name == name && variable.scope.contains(&place))
    }

    /// The variable that `node` uses, if it is such a use.
    pub fn used_by(&self, node: Node) -> Option<&Variable<'a>> {
        let is_member = ["attribute", "field", "name"].iter().any(|part| self.source.is_field(node, part));
        if node.kind() != "identifier" || is_member {
            return None;
        }
        self.find(self.source.of(node), node.start_byte()).filter(|variable| variable.origin != node)
    }

    /// The variable whose declaration names it as `node`.
    pub fn declared_by(&self, node: Node) -> Option<&Variable<'a>> {
        self.all.iter().find(|variable| variable.origin == node)
    }

    /// Whether the source names `variable` only where it is first set.
    pub fn is_never_used(&self, variable: &Variable) -> bool {
        let words = self.source.text.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter(|word| *word == variable.name).count() == 1
    }

    /// Whether every variable that `node` uses is the same one at this other `place`.
    pub fn can_be_moved(&self, node: Node, place: usize) -> bool {
        descendants(node, |_| true).into_iter().filter_map(|part| self.used_by(part)).all(|variable| {
            let there = self.find(variable.name, place);
            there.is_some_and(|there| there.holds == variable.holds)
        })
    }

    /// The type of the expression `node`, where that is plain.
    pub fn type_of(&self, node: Node) -> Option<Type<'a>> {
        let source = self.source;
        let node = unbracketed(node);
        if is_number(node) {
            return Some(if source.of(node).ends_with(['l', 'L']) { LONG } else { INT });
        }
        if let Some((array, index)) = source.subscript(node) {
            let array = self.type_of(array).filter(|_| index.kind() != "slice")?;
            return Some(Type { depth: array.depth.checked_sub(1)?, ..array });
        }
        if let [[left, operator, right]] = source.operations(node)[..]
            && matches!(source.of(operator), "+" | "-" | "*" | "/" | "//" | "%")
        {
            let sides = [self.type_of(left)?, self.type_of(right)?];
            let is_arithmetic = sides.iter().all(|side| side.is_number());
            return is_arithmetic.then_some(if sides.contains(&LONG) { LONG } else { INT });
        }
        if let Some((name, arguments)) = source.call(node) {
            return match source.of(name) {
                "len" | "size" | "length" | "int" | "ord" | "sum" | "count" | "nextInt" | "parseInt" => Some(INT),
                "min" | "max" | "abs" => self.type_of(*arguments.last()?).filter(|last| last.is_number()),
                "charAt" => Some(Type { base: Base::Char, depth: 0 }),
                _ => None,
            };
        }
        match field(node, "field") {
            Some(member) if source.of(member) == "length" => Some(INT),
            _ => self.used_by(node).map(|variable| variable.holds),
        }
    }

    pub fn is_number(&self, node: Node) -> bool {
        self.type_of(node).is_some_and(Type::is_number)
    }
}

/// The type that is `written` in C, C++ or Java.
fn parse_type<'a>(written: &'a str, grammar: Grammar) -> Type<'a> {
    let words: Vec<&str> = written.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let has = |names: &[&str]| words.iter().any(|word| names.contains(word));
    let containers = words.iter().filter(|word| matches!(**word, "vector" | "array" | "string")).count();
    let is_of_another_template = written.matches('<').count() > containers - usize::from(has(&["string"]));
    let base = match () {
        _ if is_of_another_template => return Type { base: Base::Other(written), depth: written.matches('[').count() },
        _ if has(&["long", "ll", "int64_t"]) && grammar == Grammar::Java => Base::Long,
        _ if has(&["unsigned", "size_t"]) => Base::Other("unsigned"),
        // C converts between its signed integers unasked.
        _ if has(&["int", "long", "ll", "int64_t"]) => Base::Int,
        _ if has(&["char", "string"]) => Base::Char,
        _ => Base::Other(written.trim_end_matches(['[', ']', ' '])),
    };
    Type { base, depth: containers + written.matches('[').count() }
}

/// The variables that C, C++ or Java declare.
fn declared<'a>(source: &'a Parsed<'a>) -> Vec<Variable<'a>> {
    let mut variables = Vec::new();
    for declaration in source.all_nodes() {
        let (Some(written_type), Some(parent)) = (field(declaration, "type"), source.parent(declaration)) else {
            continue;
        };
        let scope = match declaration.kind() {
            "declaration" | "local_variable_declaration" => declaration.end_byte()..parent.end_byte(),
            "field_declaration" => parent.byte_range(),
            "parameter_declaration" | "formal_parameter" => {
                source.ancestors(declaration).find(|&outer| is_function(outer)).map_or(0..0, |owner| owner.byte_range())
            }
            "enhanced_for_statement" | "for_range_loop" => {
                field(declaration, "body").map_or(0..0, |body| body.byte_range())
            }
            _ => continue,
        };
        let holds = parse_type(source.of(written_type), source.grammar);
        let mut declarators: Vec<Node> =
            declaration.children_by_field_name("declarator", &mut declaration.walk()).collect();
        declarators.extend(field(declaration, "name"));
        for declarator in declarators {
            let starts_unset =
                declaration.kind() == "local_variable_declaration" && field(declarator, "value").is_none();
            for (origin, dimensions) in names_in(source, declarator) {
                // The parts of a structure that is taken apart are nearly always coordinates and counts.
                let is_a_part =
                    source.parent(origin).is_some_and(|parent| parent.kind() == "structured_binding_declarator");
                let holds = if is_a_part { INT } else { Type { depth: holds.depth + dimensions, ..holds } };
                let (name, written_type, scope) = (source.of(origin), Some(written_type), scope.clone());
                variables.push(Variable { name, holds, origin, written_type, starts_unset, scope });
            }
        }
    }
    variables
}

/// The names that `declarator` declares, each with the dimensions that are written after it.
fn names_in<'t>(source: &Parsed, declarator: Node<'t>) -> Vec<(Node<'t>, usize)> {
    let (inner, dimensions) = match declarator.kind() {
        "identifier" | "field_identifier" => return vec![(declarator, 0)],
        "structured_binding_declarator" => return children(declarator).into_iter().map(|name| (name, 0)).collect(),
        "array_declarator" | "pointer_declarator" => (field(declarator, "declarator"), 1),
        "init_declarator" => (field(declarator, "declarator"), 0),
        // The parser takes `vector<int> seen(rows * cols);` for a function.
        "function_declarator" if source.ancestors(declarator).any(is_function) => (field(declarator, "declarator"), 0),
        "reference_declarator" => (declarator.named_child(0), 0),
        "variable_declarator" => {
            let brackets = field(declarator, "dimensions").map_or("", |dimensions| source.of(dimensions));
            (field(declarator, "name"), brackets.matches('[').count())
        }
        _ => return Vec::new(),
    };
    let names = inner.map_or(Vec::new(), |inner| names_in(source, inner));
    names.into_iter().map(|(name, more)| (name, dimensions + more)).collect()
}

/// The variables that Python binds, each where that first happens in its function.
fn bound<'a>(source: &'a Parsed<'a>) -> Vec<Variable<'a>> {
    let types = python_types(source);
    let mut variables: Vec<Variable> = Vec::new();
    for binding in source.all_nodes() {
        let function = source.ancestors(binding).find(|&outer| is_function(outer));
        let end = function.map_or(source.text.len(), |function| function.end_byte());
        let (target, scope) = match (binding.kind(), source.parent(binding)) {
            ("assignment", _) => (field(binding, "left"), binding.end_byte()..end),
            ("for_statement", _) => {
                (field(binding, "left"), field(binding, "body").map_or(end, |body| body.start_byte())..end)
            }
            ("for_in_clause", Some(owner)) => (field(binding, "left"), owner.byte_range()),
            ("parameters" | "lambda_parameters", Some(owner)) => (Some(binding), owner.byte_range()),
            _ => continue,
        };
        let is_pattern = |node: Node| !matches!(node.kind(), "subscript" | "attribute" | "type");
        let parts =
            target.filter(|&target| is_pattern(target)).map_or(Vec::new(), |target| descendants(target, is_pattern));
        for origin in parts.into_iter().filter(|part| part.kind() == "identifier") {
            let name = source.of(origin);
            let is_known = |known: &Variable| known.name == name && known.scope.end == scope.end;
            if variables.len() < MOST_VARIABLES && name != "_" && name != "self" && !variables.iter().any(is_known) {
                let holds = types.get(name).copied().unwrap_or(INT);
                variables.push(Variable {
                    name,
                    holds,
                    origin,
                    written_type: None,
                    starts_unset: false,
                    scope: scope.clone(),
                });
            }
        }
    }
    // A function may use a global that is set further down.
    let mut early = Vec::new();
    for function in children(source.all_nodes()[0]).into_iter().filter(|&node| is_function(node)) {
        let is_later_global =
            |known: &&Variable| known.scope.end == source.text.len() && known.scope.start > function.end_byte();
        let words: Vec<&str> = descendants(function, |_| true).into_iter().map(|part| source.of(part)).collect();
        for global in variables.iter().filter(is_later_global).filter(|global| words.contains(&global.name)) {
            early.push(Variable { scope: function.byte_range(), ..*global });
        }
    }
    early.extend(variables);
    early
}

/// The types of the names that Python uses as something other than a number.
fn python_types<'a>(source: &'a Parsed<'a>) -> BTreeMap<&'a str, Type<'a>> {
    let mut types: BTreeMap<&str, Type> = BTreeMap::new();
    for name in source.all_nodes().into_iter().filter(|node| node.kind() == "identifier") {
        let (mut whole, mut depth) = (name, 0);
        while let Some(outer) =
            source.parent(whole).filter(|&outer| source.subscript(outer).is_some_and(|(array, _)| array == whole))
        {
            (whole, depth) = (outer, depth + 1);
        }
        let parent = source.parent(name);
        let is_iterated =
            parent.is_some_and(|parent| parent.kind().starts_with("for_")) && source.is_field(name, "right");
        let value = parent
            .filter(|parent| parent.kind() == "assignment" && source.is_field(name, "left"))
            .and_then(|parent| field(parent, "right"));
        let is_set_to_a_collection = value.is_some_and(|value| {
            matches!(
                value.kind(),
                "list" | "list_comprehension" | "set" | "dictionary" | "string" | "lambda" | "attribute"
            )
        });
        let is_object = is_iterated
            || is_set_to_a_collection
            || source.is_field(name, "object")
            || source.is_field(name, "function");
        if depth > 0 || is_object {
            let known = types.entry(source.of(name)).or_insert(Type { base: OBJECT, depth: 0 });
            if depth > known.depth {
                *known = Type { base: Base::Int, depth };
            }
        }
    }
    types
}
