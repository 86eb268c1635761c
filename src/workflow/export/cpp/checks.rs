//! The C++ that checks a problem's constraints. Each arm is the twin of one in `input::check`.

use super::claims;
use super::reader::function;
use super::syntax::{add_cells, arithmetic, ends, for_lines, kinds, list, literal, plain, steps, strings, values};
use crate::core::model::grid::Kind;
use crate::core::model::input::{Expr, InputSpec, Measure, Reach, Relation, Role, Rule, Standard, Term, Var};

/// The names that a judge may give to the group of the samples, which has no constraints of its own.
pub const SAMPLE_GROUPS: [&str; 3] = ["samples", "0", "examples"];

const CHECKS: &str = "// Two functions for each case, and one for after the last.
struct Checks {
    bool needs_cells;
    void (*integers)(const Case &, Int), (*cells)(const Case &, Int), (*totals)(Int);
};
const Checks NO_CHECKS = {false, [](const Case &, Int) {}, [](const Case &, Int) {}, [](Int) {}};
";

/// `WHOLE`, the checks of `spec`; and `GROUPS`, those that each of `groups` adds, by its name and by its number.
pub fn write(spec: &InputSpec, groups: &[(&str, InputSpec)]) -> String {
    let mut parts = vec![CHECKS.to_owned(), in_namespace("whole", spec)];
    let mut by_name = Vec::new();
    let mut by_number = Vec::new();
    for (number, (name, narrowed)) in (1..).zip(groups) {
        let added = narrowed.keeping(|_, constraint| spec.rules(Standard::Legal).all(|rule| *rule != constraint.rule));
        parts.push(in_namespace(&format!("group_{number}"), &added));
        by_name.push(format!("{{{}, group_{number}::CHECKS}}", literal(name)));
        by_number.push(format!("{{\"{number}\", group_{number}::CHECKS}}"));
    }
    // Of two entries with one key, a map keeps the first.
    let samples = SAMPLE_GROUPS.map(|name| format!("{{{}, NO_CHECKS}}", literal(name)));
    let entries = list([by_name, by_number, samples.to_vec()].concat());
    parts.push(format!("const Checks WHOLE = whole::CHECKS;\nconst map<string, Checks> GROUPS = {entries};\n"));
    parts.join("\n")
}

fn in_namespace(name: &str, spec: &InputSpec) -> String {
    let mut sums: Vec<&Expr> = Vec::new();
    let mut integers = Vec::new();
    let mut cells = Vec::new();
    let mut totals = Vec::new();
    // The other constraints bound the work of a search.
    let mut rules: Vec<&Rule> = spec.rules(Standard::Legal).collect();
    rules.sort_by_key(|rule| rule.is_about_walks());
    for rule in rules {
        for term in rule.terms() {
            if let Term::Sum(inner) = term
                && !sums.contains(&&**inner)
            {
                let add = format!("totals[{0}] = add(totals[{0}], {1});", sums.len(), measured(spec, inner, &sums));
                cells.push(with_measures(spec, &inner.terms(), &for_lines(spec, &[inner], &add)));
                sums.push(inner);
            }
        }
        let statement = check(spec, rule, &sums);
        match rule {
            _ if rule.is_total() => totals.push(statement),
            _ if rule.is_about_cells() => cells.push(statement),
            _ => integers.push(statement),
        }
    }
    let is_measure = |term: &&Term| matches!(term, Term::Measure(_));
    let needs_cells = cells.len() > sums.len() || sums.iter().any(|inner| inner.terms().iter().any(is_measure));
    [
        format!("namespace {name} {{\nvector<Int> totals({});\n", sums.len()),
        function("void check_integers([[maybe_unused]] const Case &c, [[maybe_unused]] Int cases)", &integers),
        function("void check_cells([[maybe_unused]] const Case &c, [[maybe_unused]] Int cases)", &cells),
        function("void check_totals([[maybe_unused]] Int cases)", &totals),
        format!("const Checks CHECKS = {{{needs_cells}, check_integers, check_cells, check_totals}};\n}}\n"),
    ]
    .join("\n")
}

/// The name of the local that holds `measure`.
fn local(measure: Measure) -> String {
    let (name, of, moves) = match measure {
        Measure::Each(_) => return "each".to_owned(),
        Measure::Length(word) => return format!("length_{}", word.0),
        Measure::Place(of, axis) => return format!("place_{}_{}", kinds(of), axis as usize),
        Measure::Count(of) => ("count", of, None),
        Measure::Islands(of, moves) => ("islands", of, Some(moves)),
        Measure::Largest(of, moves) => ("largest", of, Some(moves)),
        Measure::Enclosed(of, moves) => ("enclosed", of, Some(moves)),
    };
    format!("{name}_{}{}", kinds(of), moves.map_or("", |moves| moves.name()))
}

/// `statement`, after locals for the measures among `terms`. With an `each`, it is repeated for every symbol.
fn with_measures(spec: &InputSpec, terms: &[&Term], statement: &str) -> String {
    let mut locals = Vec::new();
    let mut statement = statement.to_owned();
    let mut measures: Vec<Measure> = Vec::new();
    for term in terms {
        if let Term::Measure(measure) = term
            && !measures.contains(measure)
        {
            measures.push(*measure);
        }
    }
    for measure in measures {
        let value = match measure {
            Measure::Count(of) => format!("c.board.cells({}).size()", kinds(of)),
            Measure::Islands(of, moves) => format!("islands(c.board, {}, {}).size()", kinds(of), steps(moves)),
            Measure::Largest(of, moves) => format!("largest(c.board, {}, {})", kinds(of), steps(moves)),
            Measure::Enclosed(of, moves) => format!("enclosed(c.board, {}, {})", kinds(of), steps(moves)),
            Measure::Length(word) => format!("{}.size()", values(word)),
            Measure::Place(of, axis) => {
                format!("place_of(c.board, {}, {}) + {}", kinds(of), axis as usize, spec.origin)
            }
            Measure::Each(of) => {
                let each = |class| {
                    format!("for (Int each : tally(c.board, {class}, {})) {{ {statement} }}", allowed(spec, class))
                };
                statement = of.classes().map(each).collect::<Vec<_>>().join(" ");
                continue;
            }
        };
        locals.push(format!("const Int {} = {value}; ", local(measure)));
    }
    if locals.is_empty() { statement } else { format!("{{ {}{statement} }}", locals.concat()) }
}

/// How many symbols of a class the case may use.
fn allowed(spec: &InputSpec, class: usize) -> String {
    let class = &spec.alphabet().classes()[class];
    format!("least({}, {}ULL)", plain(spec, &class.allowed()), class.symbols)
}

fn measured(spec: &InputSpec, expr: &Expr, sums: &[&Expr]) -> String {
    arithmetic(spec, expr, &|term| match term {
        Term::Measure(measure) => local(*measure),
        _ => format!(
            "totals[{}]",
            sums.iter().position(|&inner| *term == Term::Sum(Box::new(inner.clone()))).unwrap_or(0)
        ),
    })
}

fn check(spec: &InputSpec, rule: &Rule, sums: &[&Expr]) -> String {
    let require = |holds: &str| format!("require({holds}, {});", literal(&rule.describe(spec)));
    let value = |expr: &Expr| measured(spec, expr, sums);
    let tuple = |exprs: &[Expr]| format!("vector<Int>{}", list(exprs.iter().map(value)));
    let on_each_line = |holds: String| for_lines(spec, &rule.exprs(), &require(&holds));
    let land = kinds(spec.alphabet().not_walls());
    let [sources, targets] = [Kind::Source, Kind::Target].map(|kind| match spec.point(Role::Marks(kind)) {
        Some(_) => format!("{}s(c)", kind.name()),
        None => format!("c.board.cells({})", kinds(spec.alphabet().role(kind))),
    });
    let statement = match rule {
        Rule::Compare(a, relation, b) => {
            let sign = if *relation == Relation::Equal { "==" } else { relation.sign() };
            on_each_line(format!("{} {sign} {}", value(a), value(b)))
        }
        Rule::OneOf(one, choices) => on_each_line(
            choices
                .iter()
                .map(|choice| format!("{} == {}", value(one), value(choice)))
                .collect::<Vec<_>>()
                .join(" || "),
        ),
        Rule::Differ(a, b) => match spec.list_of(a).zip(spec.list_of(b)).filter(|(a, b)| a != b) {
            Some(_) => {
                let fill = for_lines(spec, &Vec::from_iter(a), &format!("seen.insert({});", tuple(a)));
                let look = for_lines(spec, &Vec::from_iter(b), &require(&format!("!seen.count({})", tuple(b))));
                format!("{{ set<vector<Int>> seen; {fill} {look} }}")
            }
            None => on_each_line(format!("{} != {}", tuple(a), tuple(b))),
        },
        Rule::Holds(condition) => on_each_line(format!("{} != 0", value(condition))),
        Rule::Every(claim) => {
            let statement = claims::check(spec, claim, &|term| value(&Expr::Term(term.clone())));
            with_measures(spec, &claim.terms(), &statement)
        }
        Rule::Forms(of, figure) => {
            require(&format!("forms(c.board, {}, {})", kinds(*of), figure.name().to_uppercase()))
        }
        Rule::Fits(of, [rows, cols]) => {
            require(&format!("fits(c.board, {}, {}, {})", kinds(*of), value(rows), value(cols)))
        }
        Rule::Apart(place, gap) => {
            let keeps_apart = require(&format!("take_block(c.board, taken, {}, {})", ends(spec, place), gap.cells()));
            format!(
                "{{ vector<bool> taken(c.board.size()); {} }}",
                for_lines(spec, &Vec::from_iter(place.exprs()), &keeps_apart)
            )
        }
        Rule::Within(grid, rule) => {
            let check = check(spec.focus(*grid), rule, sums);
            format!(
                "{{ Case focused = c; swap(focused.board, focused.others[{}]); const Case &c = focused; {check} }}",
                grid - 1
            )
        }
        Rule::Distinct(vars) => {
            let columns = list(vars.iter().map(|&var| format!("&{}", values(var))));
            in_each_run(spec, vars[0], &require(&format!("are_distinct({columns}, first, end)")))
        }
        Rule::Sorted(var) => in_each_run(spec, *var, &require(&format!("never_falls({}, first, end)", values(*var)))),
        Rule::Spelt(word, spelling) => {
            let letters = literal(&spelling.letters.iter().collect::<String>());
            require(&format!("is_spelt({}, {letters}, {})", values(*word), strings(&spelling.instead)))
        }
        Rule::At(place, of) => {
            format!(
                "{{ vector<long> found; {} {} }}",
                add_cells(spec, place),
                require(&format!("all_are(c.board, found, {})", kinds(*of)))
            )
        }
        Rule::NotSentinel => "// `read_cases` takes the last line for the end, wherever it stands.".to_owned(),
        Rule::Border(of) => require(&format!("border_is(c.board, {})", kinds(*of))),
        Rule::Solvable(Reach::Target, moves) => {
            require(&format!("reached(c.board, {land}, {}, {sources}, {targets}) > 0", steps(*moves)))
        }
        Rule::Solvable(Reach::Everything, moves) => {
            let all = format!("c.board.cells({land})");
            require(&format!("reached(c.board, {land}, {}, {sources}, {all}) == {all}.size()", steps(*moves)))
        }
        Rule::Solvable(Reach::Together(of), moves) => {
            let marked: String = spec.marked_places().map(|place| add_cells(spec, place) + " ").collect();
            let joined =
                format!("are_joined(c.board, {land}, {}, c.board.cells({}), found)", steps(*moves), kinds(*of));
            format!("{{ vector<long> found; {marked}{} }}", require(&joined))
        }
        Rule::Walkable(_) => require("all_queries(c, true)"),
        Rule::Unwalkable(_) => require("all_queries(c, false)"),
        Rule::Adjacent(moves) => require(&format!("largest(c.board, {land}, {}) >= 2", steps(*moves))),
        Rule::Stacked(of) => require(&format!("is_stacked(c.board, {})", kinds(*of))),
        Rule::WithinTop(class) => require(&format!("is_within_top(c.board, {class}, {})", allowed(spec, *class))),
    };
    with_measures(spec, &rule.terms(), &statement)
}

/// `statement`, for the items of `var` from `first` up to `end`: all of them, or those of each line that they stand on.
fn in_each_run(spec: &InputSpec, var: Var, statement: &str) -> String {
    let list = spec.list_of([&var.into()]).map(|list| &spec.lists[list]);
    let Some((list, outer)) = list.and_then(|list| Some((list, list.within?))) else {
        return format!("{{ const size_t first = 0, end = {}.size(); {statement} }}", values(var));
    };
    let run = format!(
        "{{ const size_t first = end; end += static_cast<size_t>({}); {statement} }}",
        plain(spec, &list.length)
    );
    format!("{{ size_t end = 0; {} }}", for_lines(spec, &[&spec.lists[outer].vars[0].into()], &run))
}
