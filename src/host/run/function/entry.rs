//! Which function of a source is the solution.

use anyhow::{Result, bail, ensure};
use tree_sitter::{Node, Parser};

use crate::core::base::text::{count, regex};
use crate::host::instrument::Grammar;
use crate::host::run::language::Language;
use crate::host::run::source::Source;

/// What the sites call the class, and what Programmers calls the function.
const USUAL_CLASS: &str = "Solution";
const USUAL_FUNCTION: &str = "solution";

const FUNCTIONS: [&str; 4] = ["function_definition", "method_declaration", "function_declaration", "method_definition"];
const ANONYMOUS_FUNCTIONS: [&str; 2] = ["function_expression", "arrow_function"];
const CLASSES: [&str; 4] = ["class_definition", "class_declaration", "class_specifier", "struct_specifier"];

/// The words of a whole program, which reads its input itself.
const READS_INPUT: &str = r"\bmain\b|\binput\b|stdin|readFileSync|\bopen\(0";

/// The languages that have a driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tongue {
    Cpp,
    Java,
    JavaScript,
    Python,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) tongue: Tongue,
    /// Nothing for a bare function.
    pub(super) class: Option<String>,
    pub(super) name: String,
    pub(super) arity: usize,
}

/// A function that is within no other.
struct Declared<'a> {
    class: Option<&'a str>,
    name: &'a str,
    arity: usize,
    /// Its text up to its body, and that body.
    head: &'a str,
    body: &'a str,
}

impl Tongue {
    fn of(language: &Language) -> Option<Self> {
        match language.grammar {
            Some(Grammar::Cpp) => Some(Self::Cpp),
            Some(Grammar::Java) => Some(Self::Java),
            Some(Grammar::Python) => Some(Self::Python),
            Some(Grammar::C) => None,
            None => language.source.ends_with("js").then_some(Self::JavaScript),
        }
    }

    fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::JavaScript => tree_sitter_javascript::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
        }
    }
}

impl Entry {
    /// The function of `source` that takes `arity` arguments. Nothing, if the source is a whole program.
    pub fn find(source: &Source, language: &Language, arity: usize) -> Result<Option<Self>> {
        let Source { path, text } = source;
        let is_whole = regex(READS_INPUT).is_match(text);
        let Some(tongue) = Tongue::of(language) else {
            ensure!(
                is_whole,
                "{} is in {}, and a function can be called only in C++, Java, JavaScript or Python; make it a whole \
                 program, which reads each argument as a line of JSON",
                path.display(),
                language.name
            );
            return Ok(None);
        };
        let mut parser = Parser::new();
        parser.set_language(&tongue.grammar())?;
        let Some(tree) = parser.parse(text, None) else { return Ok(None) };
        let declared = functions_under(tree.root_node(), text, tongue);
        let is_usual = |function: &Declared| function.name == USUAL_FUNCTION || function.class == Some(USUAL_CLASS);
        let is_bare_script = tongue == Tongue::JavaScript && !is_whole;
        let is_a_candidate = |function: &&Declared| {
            let is_special = ["main", USUAL_CLASS].contains(&function.name) || function.name.starts_with("__");
            !is_special && (is_usual(function) || (is_bare_script && function.class.is_none()))
        };
        let is_a_helper = |function: &Declared| {
            let mention = regex(&format!(r"\b{}\(", regex_lite::escape(function.name)));
            let others = declared.iter().filter(is_a_candidate).filter(|other| other.name != function.name);
            others.into_iter().any(|other| mention.is_match(other.body)) || function.head.starts_with("private")
        };
        let rank =
            |function: &&Declared| (function.name != USUAL_FUNCTION, is_a_helper(function), function.arity != arity);
        let Some(function) = declared.iter().filter(is_a_candidate).min_by_key(rank) else {
            // The compiler tells best what is wrong with a source that does not parse.
            ensure!(
                is_whole || tree.root_node().has_error(),
                "{} has no class {USUAL_CLASS} and no function {USUAL_FUNCTION}; save it as the site takes it",
                path.display()
            );
            return Ok(None);
        };
        let place = format!("{} in {}", function.name, path.display());
        if regex(r"\b(?:List|Tree)?Node\b").is_match(function.head) {
            bail!(
                "{place} takes or returns a linked list or a tree, and only numbers, strings and arrays can be passed"
            );
        }
        ensure!(
            function.arity == arity || tree.root_node().has_error(),
            "{place} takes {}, but the problem has {arity}; check that it solves this problem",
            count(function.arity, "argument")
        );
        Ok(Some(Self { tongue, class: function.class.map(str::to_owned), name: function.name.to_owned(), arity }))
    }
}

/// The functions under `root` that are within no other, in the order of the text.
fn functions_under<'a>(root: Node, text: &'a str, tongue: Tongue) -> Vec<Declared<'a>> {
    let mut found = Vec::new();
    let mut pending = vec![(root, None)];
    while let Some((node, class)) = pending.pop() {
        let value = node.child_by_field_name("value").filter(|value| ANONYMOUS_FUNCTIONS.contains(&value.kind()));
        if let Some(function) = value.or(Some(node).filter(|node| FUNCTIONS.contains(&node.kind()))) {
            found.extend(declared(node, function, class, text, tongue));
            continue;
        }
        let own_class = node.child_by_field_name("name").filter(|_| CLASSES.contains(&node.kind()));
        let class = own_class.and_then(|name| text.get(name.byte_range())).or(class);
        let children: Vec<Node> = node.named_children(&mut node.walk()).collect();
        pending.extend(children.into_iter().rev().map(|child| (child, class)));
    }
    found
}

/// `function`, which the node `named` gives its name.
fn declared<'a>(
    named: Node,
    function: Node,
    class: Option<&'a str>,
    text: &'a str,
    tongue: Tongue,
) -> Option<Declared<'a>> {
    // In C++, the name and the parameters are in a declarator, which may be within that of a pointer or a reference.
    let mut holder = function;
    while tongue == Tongue::Cpp && holder.kind() != "function_declarator" {
        holder = holder.child_by_field_name("declarator").or_else(|| holder.named_child(0))?;
    }
    let name = named.child_by_field_name("name").or_else(|| holder.child_by_field_name("declarator"))?;
    let parameters = match holder.child_by_field_name("parameters") {
        Some(list) => list.named_children(&mut list.walk()).filter(|parameter| !parameter.is_extra()).count(),
        // An arrow function may have one, with no brackets.
        None => 1,
    };
    let body = function.child_by_field_name("body")?;
    let has_self = tongue == Tongue::Python && class.is_some();
    Some(Declared {
        class,
        name: text.get(name.byte_range())?,
        arity: parameters.saturating_sub(usize::from(has_self)),
        head: text.get(named.start_byte()..body.start_byte())?,
        body: text.get(body.byte_range())?,
    })
}
