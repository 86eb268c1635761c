//! The seeds of a search: the inputs that it starts from, made from the spec alone.
//!
//! Seeds are numbered, and each has its own random stream. So any of them can be made alone, on any thread. Unlike a
//! recipe's bytes, they are free to change from one release to the next.

use crate::core::base::rng::{Fraction, StableRng};
use crate::core::generate::common::{
    INTEGERS, INVERT, Integers, MIRROR, PLACE, Placement, ROTATE, Rotation, SOURCES, VALUES, Values,
};
use crate::core::generate::families::{WIDTH, checker, full, islands, points, serpentine, spiral, spot};
use crate::core::generate::param::{Amount, Setting};
use crate::core::generate::{Recipe, SeededRecipe, Wanted, quantities, random_recipe};
use crate::core::model::grid::Size;
use crate::core::model::input::{InputSpec, Measure, Standard, Term, Use, Var};
use crate::core::model::problem::Problem;
use crate::core::mutate::{has_trails, of_any_magnitude, redraw, with_trail};
use crate::core::testcase::{Origin, Test};

/// The longest sides of the small seeds, by turns.
const SIDES: [usize; 10] = [6, 9, 5, 12, 7, 16, 4, 10, 8, 22];

/// How many lengths the longest side of a little seed may have.
const LITTLE_SIDES: usize = 4;

/// A length that may be greater than the first is kept to the second, where that would make seeds huge.
const LONG: i128 = 1000;
const MODEST_LENGTH: i64 = 60;

/// The side of the model size. A board with layers gets the shorter, so that it has about as many cells.
const MODEL_SIDE: usize = 50;
const MODEL_SIDE_WITH_LAYERS: usize = 11;

/// The first recipes at the model size are so many plain shapes. Each comes in four variants: with the parameters at
/// either bound, and inverted or not.
const SHAPES: usize = 7;
const SHAPED_RECIPES: usize = 4 * SHAPES;

/// The most cases that a seed is made to have.
const MOST_CASES: usize = 8;

/// The size at which recipes are compared, to tell which of them deserve the largest.
pub fn model_size(problem: &Problem) -> Size {
    let side = if problem.spec.board().layers().is_some() { MODEL_SIDE_WITH_LAYERS } else { MODEL_SIDE };
    problem.fit(Size::new(side, side))
}

/// Whether `var` says how much there is to read, beside the board: the cases, a list's lines or another grid's side.
pub fn is_a_length(spec: &InputSpec, var: Var) -> bool {
    var == Var::CASES || (spec.is_size(var) && !spec.is_side(var))
}

/// `problem` with modest lengths, if its own seeds could be huge. A recipe keeps lengths in proportion to its board, but
/// not at the largest size, which may be that of a seed.
pub fn modest(problem: &Problem) -> Option<Problem> {
    let spec = &problem.spec;
    let domains = spec.domains(Standard::Legal).ok()?;
    let is_long = |var: Var| is_a_length(spec, var) && domains.get(var).high > LONG;
    if problem.is_built_in() || !spec.vars().any(is_long) {
        return None;
    }
    Some(problem.capped(|var| is_long(var).then_some(MODEST_LENGTH)))
}

/// The parameters of a problem: its single integers that are neither sizes nor coordinates.
pub fn parameters(spec: &InputSpec) -> Vec<Var> {
    let extents = spec.places().into_iter().flat_map(|place| &place.extents);
    let coordinates: Vec<Var> = extents.flat_map(|extent| extent.first.vars()).collect();
    spec.vars()
        .filter(|&var| spec.usage(var) == Use::Scalar && !spec.is_size(var) && !coordinates.contains(&var))
        .collect()
}

/// The small seed with this `number`, if it is legal.
pub fn small(problem: &Problem, seed: u64, number: usize) -> Option<Test> {
    let mut rng = StableRng::new(seed, &format!("pool {number}"));
    let seeded = any_recipe(problem, SIDES[number % SIDES.len()], None, &mut rng);
    let redrawing = [Redrawing::None, Redrawing::Trail, Redrawing::FewValues][number % 3];
    Some(redrawn(problem, Test::generate(problem, seeded)?, redrawing, rng))
}

/// The seed with this `number` among the very smallest, if it is legal. Two in eight have the greatest values, which
/// cost nothing at this size and find overflows.
pub fn little(problem: &Problem, seed: u64, number: usize) -> Option<Test> {
    let mut rng = StableRng::new(seed, &format!("little {number}"));
    let smallest = problem.bounds().smallest();
    let longest = smallest.rows.max(smallest.cols).max(2) + rng.below(LITTLE_SIDES);
    let mut seeded = any_recipe(problem, longest, None, &mut rng);
    let mut side = |least: usize| rng.between(least, longest);
    seeded.size = problem.fit(Size::new(side(smallest.rows), side(smallest.cols)));
    let redrawing = match number % 8 {
        _ if problem.is_plain_board() => Redrawing::None,
        turn @ (2 | 6) => {
            let values = if turn == 2 { Values::High } else { Values::Extremes };
            let end = if turn == 2 { Wanted::Max } else { *rng.pick(&[Wanted::Min, Wanted::Max]) };
            seeded.recipe = with_parameters(problem, seeded.recipe.with(&VALUES, values), end);
            Redrawing::None
        }
        turn @ (0 | 4 | 5) => {
            seeded.recipe = seeded.recipe.with(&INTEGERS, Integers::Small);
            if turn == 5 { Redrawing::FewValues } else { Redrawing::None }
        }
        _ => Redrawing::FewValues,
    };
    Some(redrawn(problem, Test::generate(problem, seeded)?, redrawing, rng))
}

/// The seed of plain noise at `size` with this `number`, if it is legal.
pub fn noise(problem: &Problem, seed: u64, number: usize, size: Size) -> Option<Test> {
    let mut rng = StableRng::new(seed, &format!("noise {number}"));
    let land = Fraction::percent(*rng.pick(&[30, 50, 70]));
    let recipe = Recipe::new(&islands::FAMILY).with(&islands::LAND, land).with(&INTEGERS, Integers::Random);
    Test::generate(problem, SeededRecipe { recipe, size, seed: rng.seed() })
}

/// The seed of the model size with this `number`, if it is legal.
pub fn medium(problem: &Problem, seed: u64, number: usize) -> Option<Test> {
    let mut rng = StableRng::new(seed, &format!("medium {number}"));
    let recipe_number = if rng.flip() { rng.below(SHAPED_RECIPES) } else { SHAPED_RECIPES + number };
    let test = Test::generate(problem, sized(problem, seed, recipe_number, model_size(problem)))?;
    let redrawing = [Redrawing::Trail, Redrawing::FewValues][number % 2];
    Some(redrawn(problem, test, redrawing, rng))
}

/// What is done to a seed after its recipe has made it.
#[derive(Clone, Copy)]
enum Redrawing {
    None,
    /// The points of its lists are laid along a trail. Where it has none, it gets a few values instead.
    Trail,
    /// Its cells and lists are drawn again from a few values.
    FewValues,
}

/// `test` after a `redrawing`, or as it is if that gives no legal input.
fn redrawn(problem: &Problem, test: Test, redrawing: Redrawing, mut rng: StableRng) -> Test {
    if problem.is_plain_board() {
        return test;
    }
    let changed = match redrawing {
        Redrawing::None => None,
        Redrawing::Trail if has_trails(&problem.spec) => {
            let length = 2 << rng.below(8);
            with_trail(problem, &test.input, length, &mut rng)
        }
        Redrawing::Trail | Redrawing::FewValues => redraw(problem, &test.input, &mut rng),
    };
    match changed {
        Some(input) if problem.is_valid_and_defined(&input) => Test::new(input, Origin::Redrawn),
        _ => test,
    }
}

/// What `seeded` gives, after the same with the longest trail where a list has points.
pub fn large(problem: &Problem, seeded: SeededRecipe) -> Vec<Test> {
    let mut rng = StableRng::new(seeded.seed, "trail");
    let Some(test) = Test::generate(problem, seeded) else { return Vec::new() };
    if has_trails(&problem.spec)
        && let Some(input) = with_trail(problem, &test.input, usize::MAX, &mut rng)
        && problem.is_valid_and_defined(&input)
    {
        return vec![Test::new(input, Origin::Redrawn), test];
    }
    vec![test]
}

/// `recipe` with all of the problem's parameters at one `end` of their ranges.
fn with_parameters(problem: &Problem, mut recipe: Recipe, end: Wanted) -> Recipe {
    for var in parameters(&problem.spec) {
        recipe = recipe.fixing(&problem.spec, &Term::Var(var), end);
    }
    recipe
}

/// `seeded` with another seed, and one or two other settings.
pub fn varied(problem: &Problem, seeded: &SeededRecipe, rng: &mut StableRng) -> SeededRecipe {
    let mut recipe = seeded.recipe.clone();
    let terms = quantities(&problem.spec);
    for _ in 0..rng.between(1, 2) {
        recipe = match rng.below(8) {
            0 => with_parameters(problem, recipe, *rng.pick(&[Wanted::Min, Wanted::Max])),
            1 => recipe.with(&VALUES, *rng.pick(&[Values::Low, Values::High, Values::Extremes])),
            2 => recipe.with(&PLACE, *rng.pick(&[Placement::Corner, Placement::Far])),
            3 => recipe.with(&SOURCES, Amount::Number(1)),
            4 => recipe.with(&ROTATE, *rng.pick(&Rotation::ALL)).with(&MIRROR, rng.flip()),
            5 => recipe.with(&INVERT, rng.flip()),
            _ => match terms.get(rng.below(terms.len())) {
                Some(term) if !problem.is_plain_board() => {
                    recipe.fixing(&problem.spec, term, *rng.pick(&[Wanted::Min, Wanted::Max]))
                }
                _ => recipe,
            },
        };
    }
    SeededRecipe { recipe, seed: rng.seed(), ..*seeded }
}

/// The recipe with this `number` at `size`.
pub fn sized(problem: &Problem, seed: u64, number: usize, size: Size) -> SeededRecipe {
    let is_model = size == model_size(problem);
    if is_model && number < SHAPED_RECIPES {
        return SeededRecipe { recipe: shaped_recipe(problem, number), size, seed };
    }
    let longest_side = if size == problem.largest() && !is_model { usize::MAX } else { size.rows };
    any_recipe(problem, longest_side, Some(size), &mut StableRng::new(seed, &format!("sized {number}")))
}

/// One variant of one plain shape. `number` is below [`SHAPED_RECIPES`].
fn shaped_recipe(problem: &Problem, number: usize) -> Recipe {
    let shapes: [Recipe; SHAPES] = [
        Recipe::new(&serpentine::FAMILY),
        Recipe::new(&full::FAMILY),
        Recipe::new(&spiral::FAMILY),
        Recipe::new(&checker::FAMILY),
        Recipe::new(&points::FAMILY),
        Recipe::new(&serpentine::FAMILY).with(&serpentine::GAP, 3),
        Recipe::new(&serpentine::FAMILY).with(&serpentine::GAP, 3).with(&serpentine::DOTTED, true),
    ];
    let shape = shapes[number / 4].clone().with(&PLACE, Placement::Corner).with(&VALUES, Values::Extremes);
    let end = [Wanted::Min, Wanted::Max][number % 2];
    let is_inverted = number % 4 >= 2;
    with_parameters(problem, shape, end).with(&INVERT, is_inverted)
}

/// A recipe of any family, at `size` or else at a random size. Often it has one number fixed somewhere in its range.
fn any_recipe(problem: &Problem, longest_side: usize, size: Option<Size>, rng: &mut StableRng) -> SeededRecipe {
    let drawn = random_recipe(problem, longest_side, rng);
    let size = size.unwrap_or(drawn.size);
    let mut recipe = special_recipe(rng).unwrap_or(drawn.recipe);
    if problem.is_plain_board() {
        return SeededRecipe { recipe, size, seed: drawn.seed };
    }
    let terms = quantities(&problem.spec);
    // Half of the draws name no term.
    if let Some(term) = terms.get(rng.below(2 * terms.len()))
        && let Ok(domains) = problem.spec.domains(Standard::Legal)
    {
        // A long list, many cases or many cells of a kind would make an input of another size.
        let most_things = size.area().min(longest_side.saturating_mul(longest_side));
        let most = match term {
            Term::Var(Var::CASES) => Some(MOST_CASES),
            Term::Var(var) if problem.spec.is_size(*var) => Some(most_things),
            Term::Measure(Measure::Count(_)) => Some(most_things),
            _ => None,
        };
        let mut range = domains.of_term(term);
        if let Some(most) = most {
            range.high = range.nearest(most as i128);
        }
        recipe = recipe.fixing(&problem.spec, term, Wanted::Exactly(of_any_magnitude(range, rng)));
    }
    SeededRecipe { recipe, size, seed: drawn.seed }
}

/// About one time in three, a recipe that random settings seldom give: open ground, or one place that matters.
fn special_recipe(rng: &mut StableRng) -> Option<Recipe> {
    Some(match rng.below(14) {
        0 => Recipe::new(&spot::FAMILY).with(&spot::AT, Setting::from_amount(Amount::Number(rng.below(9)))),
        1 => Recipe::new(&full::FAMILY).with(&VALUES, *rng.pick(&[Values::Low, Values::High, Values::Extremes])),
        2 => {
            let sources =
                [Amount::Number(100), Amount::Share(Fraction::percent(1)), Amount::Share(Fraction::percent(10))];
            let land = Fraction::percent(*rng.pick(&[100, 100, 80, 60]));
            Recipe::new(&islands::FAMILY).with(&islands::LAND, land).with(&SOURCES, *rng.pick(&sources))
        }
        3 => Recipe::new(&points::FAMILY).with(&points::COUNT, Amount::Number(rng.between(2, 9))),
        // These walls are too thick to jump or break, so the way must wind whatever the moves are.
        4 => Recipe::new(&serpentine::FAMILY)
            .with(&serpentine::GAP, rng.between(2, 4))
            .with(&WIDTH, rng.between(1, 3))
            .with(&INTEGERS, *rng.pick(&[Integers::Max, Integers::Small]))
            .with(&serpentine::DOTTED, rng.below(4) == 0)
            .with(&ROTATE, *rng.pick(&Rotation::ALL))
            .with(&MIRROR, rng.flip()),
        _ => return None,
    })
}
