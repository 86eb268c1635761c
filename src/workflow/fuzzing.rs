//! What `scripts/fuzz` runs. Each parser must refuse its input or give something that works, and never panic.

use std::path::Path;
use std::sync::LazyLock;

use crate::core::generate::SeededRecipe;
use crate::core::infer::{Hints, Sample, Samples};
use crate::core::model::catalogue;
use crate::core::model::grid::Size;
use crate::core::model::input::{Domains, Standard, Var};
use crate::core::model::problem::Problem;
use crate::core::solve::{BuiltIn, packed, path};
use crate::core::statement::Statement;
use crate::host::inbox;
use crate::workflow::samples::{companion, zipped};
use crate::workflow::snapshot::Snapshot;
use crate::workflow::suite::plan::Plan;

/// Problems that are a plain board and nothing else.
static PROBLEMS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let problems = catalogue::ENTRIES.iter().map(|entry| entry.load().expect("the catalogue is tested"));
    problems.filter(|problem| problem.is_plain_board() && problem.goal().is_plain()).collect()
});

/// Problems that between them have every kind of line.
static LAYOUTS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let ids =
        ["boj-1012", "boj-6593", "boj-9328", "boj-16920", "boj-2583", "cf-598d", "boj-2468", "spoj-bitmap", "abc176-d"];
    let mut problems = Vec::from(ids.map(|id| catalogue::load(id).expect("the catalogue is tested")));
    problems.push(catalogue::parse(RARER_LINES.as_bytes(), Path::new("")).expect("this file is tested"));
    problems
});

/// The kinds of line that no built-in problem has.
const RARER_LINES: &str = r##"format = 2
name = "a"
[input]
layout = """
N d[N] packed
g[N][N]
(p, q)[N][2] joined
k x[k] (N lines)
a[n] (N lines numbered n)
t=1 u v | t=2 u (N lines)
"""
constraints = "1 <= N <= 4; 0 <= d, k <= 3; distinct(x); u < v; g[i][j] = g[j][i]"
[cells]
open = " "
wall = "#"
[cells.p]
kind = "A-B"
[cells.q]
size = "0..N"
"##;

/// A problem that has every form of argument.
static CALLS: LazyLock<[Problem; 1]> =
    LazyLock::new(|| [catalogue::parse(ARGUMENTS.as_bytes(), Path::new("")).expect("this file is tested")]);

const ARGUMENTS: &str = r##"format = 2
name = "a"
[input]
cases = "until eof"
layout = """
m n q k r c
g[m][n] spaced
h[m][n]
a[q]
x y (q lines)
w z[w] packed (k lines)
s (word)
"""
arguments = """
[[g]]
["h"]
k
at = [r, c]
[a]
hits = [[x, y]]
["z"]
"s"
"""
constraints = "1 <= m, n <= 4; 0 <= q, k, w <= 3; z in 'a', 'b'; s in 'a-c'"
[cells]
height = "-1..20"
[cells.h]
open = " "
wall = '"'
"##;

/// What the `notation` parser's bytes are put in: its lines before `---` are the layout, and the rest the constraints.
const FRAME: &str =
    "format = 2\nname = 'a'\n[cells]\nopen = '.'\nwall = '#'\nsource = 'S'\ntarget = 'T'\nkey = 'a-c'\n[input]\n";

/// The same for `rules`, whose lines after `---` are what is printed.
const RULED: &str = "format = 2\nname = 'a'\n[input]\nlayout = \"H W K Q\\ngrid[H][W]\\nr c (Q lines)\"\n\
    constraints = \"1 <= H, W <= 6\\n0 <= K <= 2\\n1 <= Q <= 2\\n1 <= r <= H\\n1 <= c <= W\\ncount(key) <= 4\"\n\
    [cells]\nopen = '.'\nwall = '#'\nsource = 'S'\ntarget = 'T'\nkey = 'a-b'\ndoor = 'A-B'\nheight = '0..3'\n\
    [points]\nhere = 'r c'\n[goal]\n";

/// Gives `bytes` to the parser of this name.
pub fn exercise(parser: &str, bytes: &[u8]) {
    // A hash of the bytes makes every other choice, so that one input always does the same.
    let mixed = bytes.iter().fold(0_usize, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let size = Size::new(mixed / 8 % 13 + 1, mixed / 128 % 13 + 1);
    let text = String::from_utf8_lossy(bytes);
    match parser {
        "grid" => read_as_each(&PROBLEMS, bytes),
        "input" => read_as_each(&LAYOUTS, bytes),
        "recipe" => {
            let problems: Vec<&Problem> = PROBLEMS.iter().chain(&*LAYOUTS).collect();
            generate(problems[mixed % problems.len()], &text, size);
        }
        "problem" => load(bytes, size, mixed),
        "notation" => {
            let (layout, constraints) = text.split_once("---").unwrap_or((&text, ""));
            let cases = ["", "cases = 'T'\n"][mixed % 2];
            load(
                format!("{FRAME}{cases}layout = '''{layout}'''\nconstraints = '''{constraints}'''").as_bytes(),
                size,
                mixed,
            );
        }
        "rules" => {
            let (rules, print) = text.split_once("---").unwrap_or((&text, "{distance}"));
            load(format!("{RULED}rules = '''{rules}'''\nprint = '''{print}'''").as_bytes(), size, mixed);
        }
        "samples" => infer(&text),
        "statement" => infer_from_statement(&text),
        "calls" => read_as_each(&*CALLS, bytes),
        "zip" => _ = zipped::read_bytes(Path::new("a.zip"), bytes.to_vec(), &mut Samples::default()),
        "request" => {
            if let Ok(Some(place)) = inbox::place_of_message(bytes) {
                _ = companion::read(&bytes[place.start..place.end.min(bytes.len())]);
            }
        }
        "plan" => _ = Plan::parse(bytes, Path::new(""), &PROBLEMS[0], None),
        "snapshot" => {
            if let Ok(snapshot) = Snapshot::parse(bytes) {
                assert!(snapshot.changes(&snapshot).is_empty());
            }
        }
        _ => panic!("there is no parser {parser}"),
    }
}

fn load(bytes: &[u8], size: Size, mixed: usize) {
    let Ok(problem) = catalogue::parse(bytes, Path::new("")) else { return };
    let bounds = problem.bounds();
    let problem = problem.without_validator();
    assert!(
        [bounds.largest(), bounds.tallest(), bounds.widest(), bounds.one_row()]
            .into_iter()
            .all(|size| bounds.allows(size))
    );
    crate::workflow::export::exercise(&problem);
    // The fuzzer's time goes to the parsers, and not to inputs that must be large.
    let sizes = problem
        .spec
        .grids
        .iter()
        .flat_map(|grid| &grid.sides)
        .chain(problem.spec.lists.iter().map(|list| &list.length));
    let least = |domains: &Domains| {
        let lengths = sizes
            .map(|size| domains.of(size))
            .chain(problem.spec.words().chain([Var::CASES]).map(|var| domains.get(var)));
        lengths.fold(1_i128, |all, length| all.saturating_mul(length.low.max(1)))
    };
    if problem.fit(size).area() < 1000
        && problem.spec.domains(Standard::Legal).is_ok_and(|domains| least(domains) < 1000)
    {
        let recipe = ["islands:integers=small", "maze:defined,integers=min", "full:invert,integers=small"][mixed % 3];
        generate(&problem, recipe, problem.fit(size));
    }
}

/// `text` is samples with `===` between them, and then any pasted bounds and any layout, each after a `---`.
fn infer(text: &str) {
    let mut parts = text.split("---");
    let inputs = parts.next().unwrap_or_default().split("===").take(4);
    let all: Vec<Sample> = inputs.map(|input| Sample::new("a".to_owned(), input, Some("1"))).collect();
    let constraints = parts.next().unwrap_or_default().to_owned();
    let hints = Hints { constraints, layout: parts.next().map(str::to_owned), dropped: Vec::new() };
    check_inferred(&Samples { all, ..Samples::default() }, &hints);
}

fn infer_from_statement(text: &str) {
    let statement = Statement::read(text);
    let examples = statement.examples.iter().take(4);
    let all: Vec<Sample> =
        examples.map(|example| Sample::new("a".to_owned(), &example.input, Some(&example.output))).collect();
    if !all.is_empty() && all.iter().all(|sample| !sample.input.is_empty()) {
        check_inferred(&Samples { all, statement: Some(statement), ..Samples::default() }, &Hints::default());
    }
}

fn check_inferred(samples: &Samples, hints: &Hints) {
    if let Ok(inferred) = crate::core::infer::infer(samples, hints, None, |word| word.to_owned()) {
        assert!(inferred.problem.samples.iter().all(|sample| inferred.problem.is_valid(&sample.input)));
    }
}

fn read_as_each(problems: &[Problem], bytes: &[u8]) {
    for problem in problems {
        read(problem, bytes);
    }
}

fn read(problem: &Problem, bytes: &[u8]) {
    let spec = &problem.spec;
    let is_valid = spec.validate(bytes).is_ok();
    let Ok(input) = spec.read(bytes) else { return assert!(!is_valid) };
    let exact = spec.write(&input);
    assert_eq!(is_valid, exact.as_bytes() == bytes && problem.is_valid(&input));
    assert_eq!(spec.read(exact.as_bytes()).ok().as_ref(), Some(&input));
    if input.volume() >= 200 {
        return;
    }
    let fast = BuiltIn::fast(packed::solve).output(problem, &input);
    match (BuiltIn::ORACLE.output(problem, &input), problem.path_rules(), &fast) {
        // The two solvers may print different paths that are both right.
        (Ok(slow), Some(rules), Ok(fast)) => assert_eq!(path::objection(spec, rules, &input, &slow, fast), None),
        (slow, ..) => assert_eq!(fast, slow),
    }
}

fn generate(problem: &Problem, recipe: &str, size: Size) {
    let Ok(recipe) = recipe.parse() else { return };
    let Ok(input) = (SeededRecipe { recipe, size, seed: 0 }).generate(problem) else { return };
    let exact = problem.spec.write(&input);
    assert_eq!(problem.spec.validate(exact.as_bytes()).ok(), Some(input));
    read(problem, exact.as_bytes());
}

#[test]
fn the_seeds_and_all_that_fuzzing_has_found_pass() {
    for parser in [
        "grid",
        "input",
        "recipe",
        "problem",
        "notation",
        "rules",
        "samples",
        "statement",
        "calls",
        "zip",
        "request",
        "plan",
        "snapshot",
    ] {
        let files: Vec<_> =
            std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz").join(parser)).unwrap().collect();
        assert!(!files.is_empty());
        for file in files {
            exercise(parser, &std::fs::read(file.unwrap().path()).unwrap());
        }
    }
}
