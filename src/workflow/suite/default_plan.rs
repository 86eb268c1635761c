//! The plan that `init` writes and that `build` follows when it is given none.

use std::fmt::Write;

use crate::core::base::rng::Fraction;
use crate::core::base::text::free_name;
use crate::core::generate::common::{INTEGERS, Integers};
use crate::core::generate::families::{islands, spot};
use crate::core::generate::param::Domain;
use crate::core::generate::{Bound, Recipe, Wanted, bounds};
use crate::core::model::grid::{Kind, Size};
use crate::core::model::input::{Cases, Term, Var};
use crate::core::model::problem::{AnswerSource, Problem};
use crate::core::model::rules::Rules;

/// The settings, and the comments that explain them.
const HEAD: &str = include_str!("default_plan_head.toml");

/// The text of the default plan for `problem`.
pub fn default_plan(problem: &Problem) -> String {
    let name = &problem.name;
    let head =
        format!("# A test plan for {name}. Build it with: gridsmith build PROBLEM -o DIR --plan THIS_FILE\n{HEAD}");
    let mut writer = PlanWriter { problem, text: head, reduced: 0 };
    match problem.own_rules() {
        Some(rules) => of_rules(problem, rules, &mut writer),
        _ if problem.spec.has_board() => of_terrain(problem, &mut writer),
        _ => {}
    }
    at_bounds(problem, &mut writer);
    if !problem.is_plain_board() {
        of_the_rest(problem, &mut writer);
    }
    writer.text
}

/// From this many cells up, only the tests that a suite must have are of the largest size.
const GREAT_AREA: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    No,
    Optional,
    /// Optional, but of no use at another size.
    AtItsSize,
    Demanded,
}

fn optional(applies: bool) -> Need {
    if applies { Need::Optional } else { Need::No }
}

fn demanded(applies: bool) -> Need {
    if applies { Need::Demanded } else { Need::No }
}

fn demanded_if(is_vital: bool) -> Need {
    if is_vital { Need::Demanded } else { Need::Optional }
}

/// How much a test is needed, and its name, recipe and size. No size is the largest.
type Entry<'a> = (Need, &'a str, &'a str, &'a str);

struct PlanWriter<'a> {
    problem: &'a Problem,
    text: String,
    /// How many tests have been given a medium size.
    reduced: usize,
}

impl PlanWriter<'_> {
    fn section(&mut self, comment: &str, tests: &[Entry]) {
        if tests.iter().any(|(need, ..)| *need != Need::No) {
            let _ = write!(self.text, "\n# {comment}");
        }
        for &(need, name, recipe, size) in tests.iter().filter(|(need, ..)| *need != Need::No) {
            let area = size.parse().map_or(if size.is_empty() { self.problem.largest().area() } else { 0 }, Size::area);
            // Under another name, since a name always has the same bytes.
            let (name, size) = if need == Need::Optional && area >= GREAT_AREA {
                (format!("{name}-medium"), self.medium_size().to_string())
            } else {
                (name.to_owned(), size.to_owned())
            };
            let size = if size.is_empty() { String::new() } else { format!("size = \"{size}\"\n") };
            let optional = if need == Need::Demanded { "" } else { "optional = true\n" };
            let _ = write!(self.text, "\n[[tests]]\nname = \"{name}\"\nrecipe = \"{recipe}\"\n{size}{optional}");
        }
    }

    /// About a twelfth of the largest size: by turns nearly square, with all its rows, and with all its columns.
    fn medium_size(&mut self) -> Size {
        let Size { rows, cols } = self.problem.largest();
        self.reduced += 1;
        let sizes =
            [(rows, cols / 12), (rows * 3 / 11, cols * 3 / 10), (rows / 12, cols), (rows * 3 / 10, cols * 3 / 11)];
        let (rows, cols) = sizes[self.reduced % sizes.len()];
        self.problem.fit(if self.problem.bounds().square {
            Size::new(sizes[1].0, sizes[1].0)
        } else {
            Size::new(rows, cols)
        })
    }

    /// The largest sizes that are not the most nearly square, and the tests with some but not all cells as sources.
    fn of_any_board(&mut self) {
        let (problem, bounds, largest) = (self.problem, self.problem.bounds(), self.problem.largest());
        let most_cells = problem.fit(bounds.most_cells());
        self.section(
            "The largest sizes of other shapes.",
            &[
                (demanded(problem.fit(bounds.tallest()) != largest), "tallest", "serpentine", "tallest"),
                (demanded(problem.fit(bounds.widest()) != largest), "widest", "spiral", "widest"),
                (
                    demanded(most_cells.area() > largest.area()),
                    "most-cells",
                    "islands:land=80%",
                    &most_cells.to_string(),
                ),
            ],
        );
        let spreads = problem.terrain.has(Kind::Source) && problem.terrain.guarantees.count(Kind::Source).max > 100;
        self.section(
            "Sources between one and all.",
            &[
                (optional(spreads), "sources-100", "full:sources=100", ""),
                (demanded(spreads), "sources-1-percent", "full:sources=1%", ""),
                (optional(spreads), "sources-10-percent", "islands:land=85%,connect,sources=10%", ""),
            ],
        );
    }
}

fn of_terrain(problem: &Problem, writer: &mut PlanWriter) {
    let (walls, sources) = (problem.terrain.has(Kind::Wall), problem.terrain.has(Kind::Source));
    let counts_regions =
        problem.goal().counts_islands() || (problem.answer_source() == AnswerSource::Reference && !sources);
    let largest = problem.largest();
    let sized = |rows: usize, cols: usize| problem.fit(Size::new(rows, cols)).to_string();
    let (short, narrow, small) =
        (sized(largest.rows - 1, largest.cols), sized(largest.rows, largest.cols - 1), sized(9, 12));
    // Noise that is not joined up would nearly always have the one answer, "unreachable".
    let joined = if walls && problem.goal().has_starts() { ",connect" } else { "" };
    let several = if walls && sources { ",sources=3" } else { "" };
    let ring = format!("loop:folded=false,width={}", (largest.rows.min(largest.cols) / 8).max(1));
    let checker = if problem.goal().searches_from_every_cell() { "checker:block=2" } else { "checker" };
    let is_oblong = problem.fit(problem.bounds().one_row()) != problem.fit(problem.bounds().one_column());
    writer.section(
        "The sizes at the bounds.",
        &[
            (Need::Demanded, "smallest", "full", "smallest"),
            (demanded_if(is_oblong), "fewest-rows", "full:sources=1,place=corner", "one-row"),
            (demanded_if(is_oblong), "fewest-columns", "full:sources=1,place=corner,rotate=180", "one-column"),
            (Need::Optional, "one-row-short", "maze:algorithm=kruskal,loops=10%", &short),
            (Need::Optional, "one-column-short", &format!("islands:land=65%{joined}"), &narrow),
        ],
    );
    writer.of_any_board();
    writer.section(
        "The extremes: of the answer, of the queue, of running time, and of each kind of cell.",
        &[
            (Need::Demanded, "largest-answer", "snake", ""),
            (
                demanded_if(!counts_regions && problem.answer_source() != AnswerSource::Reference),
                "largest-queue",
                "wide",
                "",
            ),
            (Need::Demanded, "slowest-open", "full:sources=1,place=corner,rotate=180", ""),
            (demanded(walls), "slowest-noise", &format!("islands:land=92%{joined}"), ""),
            (optional(walls), "most-walls", "full:invert", ""),
            (optional(sources), "most-sources", "full:sources=100%", ""),
            (optional(problem.terrain.has(Kind::Target)), "most-targets", "full:targets=100%", ""),
        ],
    );
    let places = if let Domain::Choice(places) = spot::AT.param.domain { places } else { &[] };
    let spots: Vec<_> = places.iter().map(|place| (format!("only-{place}"), format!("spot:at={place}"))).collect();
    writer.section(
        "Each corner, each edge and the interior as the only place that gives the answer.",
        &spots.iter().map(|(name, recipe)| (Need::Optional, &name[..], &recipe[..], "")).collect::<Vec<_>>(),
    );
    let ties = !walls || (problem.goal().searches_from_every_cell() && !problem.terrain.guarantees.connected);
    writer.section(
        "Near ties, which show a solution that overrates any place or overlooks the best.",
        &[
            (optional(ties), "ties-level", "ties:reach=5,lead=false", ""),
            (optional(ties), "ties-with-a-winner", "ties:reach=4", ""),
            (optional(!walls), "ties-close", "ties:reach=1", ""),
            (optional(!walls), "ties-near", "ties:reach=2", ""),
            (optional(!walls), "ties-far", "ties:reach=9", ""),
            (optional(!walls), "ties-level-far", "ties:reach=11,lead=false", ""),
        ],
    );
    writer.section(
        "The families.",
        &[
            (Need::Optional, "maze-perfect", "maze", ""),
            (Need::Optional, "maze-with-loops", &format!("maze:algorithm=prim,loops=25%{several}"), ""),
            (Need::Optional, "spiral", "spiral", ""),
            (Need::Optional, "spiral-two-arms", "spiral:arms=2,width=2,direction=ccw", ""),
            (Need::Optional, "serpentine", "serpentine:rotate=90", ""),
            (Need::Optional, "loop-thin", "loop", ""),
            (Need::Optional, "loop-thick", &ring, ""),
            (demanded_if(counts_regions), "chessboard", checker, ""),
            (optional(walls), "cycles-on-stems", "stems", ""),
            (Need::Optional, "islands-sparse", "islands:land=45%", ""),
            (Need::Optional, "islands-with-lakes", &format!("islands:count=5,lakes=6,smooth=2{joined}{several}"), ""),
            (optional(!walls), "few-points", "points:count=3", ""),
            (optional(!walls), "many-points", "points:count=2%", ""),
            (
                Need::Optional,
                "small-noise",
                &format!("islands:land={}{joined}{several}", if walls { "75%" } else { "5%" }),
                &small,
            ),
        ],
    );
}

/// Fewer tests of terrain than a plain goal has, which leaves room for those against the mutants of the rules.
fn of_rules(problem: &Problem, rules: &Rules, writer: &mut PlanWriter) {
    let (largest, walls, counts_regions) =
        (problem.largest(), problem.terrain.has(Kind::Wall), !rules.output.has_start());
    let sized = |rows: usize, cols: usize| problem.fit(Size::new(rows, cols)).to_string();
    let (short, narrow, medium) =
        (sized(largest.rows - 1, largest.cols), sized(largest.rows, largest.cols - 1), sized(23, 31));
    let walks = walls && rules.output.has_start();
    let (passes_walls, has_shades) = (walks && rules.moves.len() > 1, problem.spec.alphabet().variants(Kind::Open) > 1);
    let [tight, beyond] =
        ["tight", "beyond"].map(|pressure| if walks { format!(",connect,rules={pressure}") } else { String::new() });
    let is_oblong = problem.fit(problem.bounds().one_row()) != problem.fit(problem.bounds().one_column());
    writer.section(
        "The sizes at the bounds.",
        &[
            (Need::Demanded, "smallest", "full", "smallest"),
            (optional(walls), "smallest-walled", "full:invert", "smallest"),
            (demanded_if(is_oblong), "fewest-rows", "full:sources=1,place=corner", "one-row"),
            (demanded_if(is_oblong), "fewest-columns", "full:sources=1,place=corner,rotate=180", "one-column"),
            (Need::Optional, "one-row-short", &format!("maze:algorithm=kruskal,loops=10%{tight}"), &short),
            (Need::Optional, "one-column-short", &format!("islands:land=65%{tight}"), &narrow),
        ],
    );
    writer.of_any_board();
    writer.section(
        "The extremes: of the answer, of the queue, of running time, and of each kind of cell.",
        &[
            (Need::Demanded, "largest-answer", "snake:integers=min", ""),
            (demanded(walks), "largest-queue", "wide:integers=max", ""),
            (Need::Demanded, "slowest-open", "full:sources=1,place=corner,rotate=180", ""),
            (demanded(walls), "slowest-noise", &format!("islands:land=92%,integers=max{beyond}"), ""),
            (optional(walls), "most-walls", "full:invert", ""),
            (optional(rules.output.spreads_everywhere()), "many-sources", "full:sources=5%,integers=max", ""),
            (demanded_if(counts_regions), "chessboard", "checker", ""),
            (Need::Optional, "lattice", "points:step=2,integers=max", ""),
            (Need::Optional, "spiral", "spiral", ""),
            (optional(passes_walls), "thick-walls", "serpentine:gap=12,integers=max", ""),
            (optional(passes_walls), "stepping-stones", "serpentine:gap=3,dotted,integers=max", ""),
            (optional(has_shades && !walls), "winding-low-values", "serpentine:values=low", ""),
            (optional(has_shades), "highest-two-values", "islands:land=45%,values=high", ""),
            (optional(has_shades), "lowest-two-values", "islands:land=45%,values=low", ""),
            (Need::Optional, "islands-sparse", "islands:land=45%", ""),
            (optional(!walks), "islands-with-lakes", "islands:count=5,lakes=6,smooth=2", ""),
        ],
    );
    writer.section(
        "Obstacles that the rules only just let a walk get past, or only just do not.",
        &[
            (optional(walks), "only-just-open", "full:integers=max,rules=tight", ""),
            (optional(walks), "only-just-winding", "serpentine:width=2,integers=max,rules=tight", ""),
            (optional(walks), "only-just-to-and-fro", "serpentine:place=centre,integers=max,rules=tight", ""),
            (optional(passes_walls), "only-just-across", "serpentine:gap=12,integers=max,rules=tight", ""),
            (
                optional(passes_walls),
                "only-just-down-and-up",
                "serpentine:gap=12,rotate=90,mirror,integers=max,rules=tight",
                "",
            ),
            (optional(walks), "only-just-noise", "islands:land=75%,connect,integers=random,rules=tight", &medium),
            (optional(walks), "only-just-maze", "maze:loops=15%,integers=max,rules=tight", &medium),
            (demanded(walks), "no-way-open", "full:integers=max,rules=beyond", ""),
            (optional(walks), "no-way-maze", "maze:loops=15%,integers=max,rules=beyond", &medium),
        ],
    );
}

/// A test for each end of each number. On a plain board, the tests of terrain reach all but the stated counts.
fn at_bounds(problem: &Problem, writer: &mut PlanWriter) {
    let mut tests: Vec<(Need, [String; 3])> = Vec::new();
    for bound in bounds(problem).into_iter().filter(|bound| bound.is_stated || !problem.is_plain_board()) {
        let is_free = |name: &str| tests.iter().all(|(_, [known, ..])| !known.eq_ignore_ascii_case(name));
        let name = free_name(&name_of(problem, &bound), is_free);
        let size = if bound.seeded.size == problem.largest() { String::new() } else { bound.seeded.size.to_string() };
        tests.push((
            if bound.is_stated { Need::AtItsSize } else { Need::Optional },
            [name, bound.seeded.recipe.to_string(), size],
        ));
    }
    let entries: Vec<Entry> =
        tests.iter().map(|(need, [name, recipe, size])| (*need, &name[..], &recipe[..], &size[..])).collect();
    writer.section("Each integer, length, count and total at its bounds.", &entries);
}

/// "greatest-K", "least-count-key".
fn name_of(problem: &Problem, bound: &Bound) -> String {
    let written = if let Term::Sum(_) = bound.term { "total".to_owned() } else { problem.spec.show_term(&bound.term) };
    let words: Vec<&str> =
        written.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = if words.is_empty() { "number".to_owned() } else { words.join("-").chars().take(30).collect() };
    format!("{}-{stem}", if bound.end == Wanted::Max { "greatest" } else { "least" })
}

/// Tests for what an input has beside one plain board.
fn of_the_rest(problem: &Problem, writer: &mut PlanWriter) {
    let spec = &problem.spec;
    let [tiny, small] = [(4, 5), (9, 12)].map(|(rows, cols)| problem.fit(Size::new(rows, cols)).to_string());
    let has_shades = spec.alphabet().variants(Kind::Open) > 1;
    let (has_cases, has_layers) = (spec.cases != Cases::One, spec.board().layers().is_some());
    writer.section(
        "All integers at one bound together, and small ones.",
        &[
            (Need::Optional, "all-greatest", "maze:loops=10%,integers=max", ""),
            (Need::Optional, "all-least", "maze:loops=10%,integers=min", ""),
            (Need::Optional, "small-integers-maze", "maze:loops=20%,integers=small", &small),
            (Need::Optional, "small-integers-noise", "islands:land=55%,integers=small", &small),
            (Need::Optional, "small-integers-tiny", "islands:land=70%,integers=small", &tiny),
        ],
    );
    let noise =
        Recipe::new(&islands::FAMILY).with(&islands::LAND, Fraction::percent(70)).with(&INTEGERS, Integers::Random);
    let lengths: Vec<Var> =
        spec.lists.iter().filter_map(|list| list.length.sole_var()).filter(|&var| !spec.is_side(var)).collect();
    let longest = lengths.iter().fold(noise.clone(), |recipe, &var| recipe.fixing(spec, &Term::Var(var), Wanted::Max));
    let random = &noise.to_string();
    writer.section(
        "Integers from anywhere in their ranges.",
        &[
            (demanded(!lengths.is_empty()), "longest-lists", &longest.to_string(), ""),
            (optional(!spec.has_board()), "any-integers-1", random, ""),
            (optional(!spec.has_board()), "any-integers-2", random, ""),
            (optional(!spec.has_board()), "any-integers-3", random, ""),
        ],
    );
    writer.section(
        "Several cases. A large one before a small one shows state that is not reset.",
        &[
            (demanded(has_cases), "one-largest-case", "maze:loops=10%,cases=min", ""),
            (demanded(has_cases), "large-then-small", "islands:land=70%,sizes=falling", ""),
            (optional(has_cases), "open-then-small", "full:sizes=falling,integers=max", ""),
            (demanded(has_cases), "many-small-cases", "islands:land=70%,sizes=mixed,cases=max", &small),
            (optional(has_cases), "many-tiny-cases", "islands:land=60%,sizes=mixed,cases=max", &tiny),
        ],
    );
    writer.section(
        "A sample, brought to other sizes.",
        &[
            (optional(problem.gains_by_samples()), "from-a-sample", "full:from-sample", ""),
            (optional(problem.gains_by_samples()), "from-a-sample-small", "full:from-sample", &small),
        ],
    );
    let has_other_grids = spec.grids.len() > 1;
    writer.section(
        "Further grids that are like the first, and unlike it.",
        &[
            (optional(has_other_grids), "grids-the-same", "islands:other-grids=same", ""),
            (optional(has_other_grids), "grids-nearly-the-same", "maze:other-grids=near", ""),
            (optional(has_other_grids), "grids-nearly-the-same-small", "islands:other-grids=near", &small),
            (optional(has_other_grids), "grids-unlike", "islands:smooth=2,other-grids=terrain", ""),
        ],
    );
    writer.section(
        "Layers.",
        &[
            (optional(has_layers), "layers-winding", "serpentine:floors=solid", ""),
            (optional(has_layers), "layers-open", "islands:land=45%,floors=open", ""),
            (optional(has_layers), "layers-small", "islands:land=50%,floors=open,integers=max", &tiny),
        ],
    );
    writer.section(
        "Heights, costs and colours.",
        &[
            (optional(has_shades), "any-values", "full:values=any", ""),
            (optional(has_shades), "any-values-small", "full:values=any", &small),
            (optional(has_shades), "all-lowest", "flat:level=0%,integers=min", ""),
            (optional(has_shades), "all-highest", "flat:integers=min", ""),
            (optional(has_shades), "lowest-and-highest", "islands:values=extremes", ""),
            (optional(has_shades), "plateaus", "plateaus", ""),
            (optional(has_shades), "ridges", "ridges", ""),
            (optional(has_shades), "gradient", "gradient", ""),
        ],
    );
}
