//! Another function of the library, or other arguments for one.

use tree_sitter::Node;

use super::EditKind::{Call, DroppedPart};
use super::offers::{Odds, Offers};
use crate::host::instrument::Grammar;
use crate::host::instrument::tree::field;

/// The functions of each group are mistaken for one another.
const CONFUSED: [&[&str]; 24] = [
    &["copy", "deepcopy"],
    &["min", "max"],
    &["any", "all"],
    &["pop", "popleft"],
    &["append", "appendleft"],
    &["push_back", "push_front"],
    &["pop_back", "pop_front"],
    &["front", "back"],
    &["addFirst", "addLast"],
    &["offerFirst", "offerLast"],
    &["pollFirst", "pollLast"],
    &["removeFirst", "removeLast"],
    &["lower_bound", "upper_bound"],
    &["bisect_left", "bisect_right"],
    &["floor", "ceil"],
    &["higher", "ceiling"],
    &["higherKey", "ceilingKey"],
    &["lowerKey", "floorKey"],
    &["sort", "reverse"],
    &["sorted", "list"],
    &["first", "last"],
    &["index", "rindex"],
    &["find", "rfind"],
    &["indexOf", "lastIndexOf"],
];

/// These give a value like their argument, so the call may be one too many.
const NEEDLESS: [&str; 6] = ["abs", "sorted", "reversed", "min", "max", "set"];

/// What Python's sorting may have to be told.
const ORDERS: [&str; 3] = ["reverse=True", "key=lambda item: item[1]", "key=lambda item: item[0]"];

const UNUSUAL: f64 = 1.0;

pub fn add(offers: &mut Offers) {
    let source = offers.source;
    for node in offers.nodes() {
        let Some((name, arguments)) = source.call(node) else { continue };
        let called = source.of(name);
        for group in CONFUSED.iter().filter(|group| group.contains(&called)) {
            for other in group.iter().filter(|other| has_function(source.grammar, other)) {
                offers.rewrite(Call, node, name.byte_range(), other);
            }
        }
        if NEEDLESS.contains(&called) {
            for &argument in arguments.iter().filter(|argument| argument.kind() != "keyword_argument") {
                offers.replace(Odds(DroppedPart, UNUSUAL), node, source.of(argument));
            }
        }
        match source.grammar {
            Grammar::Python => of_python(offers, node, called, &arguments),
            Grammar::Java if called == "print" => offers.rewrite(Call, node, name.byte_range(), "println"),
            Grammar::Java if called == "println" && arguments.len() == 1 => {
                offers.rewrite(Call, node, name.byte_range(), "print")
            }
            _ => {}
        }
    }
}

/// Whether the library of `grammar` has a function of this `name` that takes the same arguments as its rival.
fn has_function(grammar: Grammar, name: &str) -> bool {
    match name {
        "popleft" | "appendleft" | "list" | "rindex" | "deepcopy" => grammar == Grammar::Python,
        "reverse" => grammar != Grammar::Java,
        _ => true,
    }
}

fn of_python<'a>(offers: &mut Offers<'a>, call: Node<'a>, called: &str, arguments: &[Node<'a>]) {
    let source = offers.source;
    let Some(list) = field(call, "arguments").filter(|list| list.kind() == "argument_list") else { return };
    let end = arguments.last().map_or(list.start_byte() + 1, Node::end_byte);
    let comma = if arguments.is_empty() { "" } else { ", " };
    let further: &[&str] = match called {
        "print" => &["sep=\"\"", "end=\"\"", "end=\" \"", "sep=\"\\n\""],
        "sort" | "sorted" => &ORDERS,
        "pop" if arguments.is_empty() => &["0"],
        _ => &[],
    };
    for argument in further {
        let keyword = argument.split_inclusive('=').next().unwrap_or_default();
        if !source.of(list).contains(keyword) {
            offers.rewrite(Odds(Call, UNUSUAL), call, end..end, &format!("{comma}{argument}"));
        }
    }
    if let [.., before, last] = arguments {
        offers.rewrite(Odds(DroppedPart, UNUSUAL), call, before.end_byte()..last.end_byte(), "");
    }
    match (called, arguments) {
        ("range", &[limit]) => offers.replace(Odds(Call, UNUSUAL), limit, &format!("1, {}", source.of(limit))),
        ("range", &[first, second]) => {
            offers.rewrite(Odds(Call, UNUSUAL), call, first.start_byte()..second.start_byte(), "")
        }
        ("print", &[only]) if only.kind() == "identifier" => {
            offers.replace(Odds(Call, UNUSUAL), only, &format!("*{}", source.of(only)))
        }
        ("pop" | "sort" | "split", &[only]) => offers.replace(Call, only, ""),
        _ => {}
    }
    if called == "range" {
        offers.replace(Odds(Call, 2.0 * UNUSUAL), call, &format!("reversed({})", source.of(call)));
    }
}
