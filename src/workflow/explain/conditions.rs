//! What the failing inputs share and the passing ones lack, in the problem's own names.
//!
//! Failing inputs are bred from one another, and so share much by descent. A condition is therefore told only after
//! neighbours of theirs that break it have been tried, and have all passed.

use std::collections::BTreeSet;

use super::clock::Timer;
use super::pool::{Example, Pool};
use crate::core::model::grid::Cell;
use crate::core::model::input::{Case, Cases, Input, InputSpec, Kinds, Use, Var};

const MOST_CONDITIONS: usize = 3;

/// With fewer failing inputs than this, anything may be shared by chance.
const LEAST_FAILING: usize = 5;

/// A condition must rule out so many of the passing inputs that the earlier ones leave, and one part in so many.
const LEAST_RULED_OUT: usize = 10;
const LEAST_SHARE: usize = 4;

/// It must also be this unlikely that so many inputs would all keep it, were it nothing to do with the failure.
const MOST_CHANCE: f64 = 1e-3;

/// Each round of challenges tries so many neighbours for each condition.
const ROUNDS: usize = 5;
const CHALLENGERS: usize = 24;

/// A condition stands once so many of those have broken it and passed, or so many inputs in all.
const LEAST_CHALLENGERS: usize = 5;
const ENOUGH_BREAKERS: usize = 30;

/// More integers than this are not compared with one another.
const MOST_NAMES: usize = 8;

/// A threshold on a quantity is a little harder to take in than a relation, and must rule out more to be preferred.
const FOR_A_THRESHOLD: f64 = 0.85;

/// A longer answer is not quoted.
const LONGEST_ANSWER: usize = 20;

/// A test of one case.
type CaseTest<'a> = Box<dyn Fn(&Case) -> bool + 'a>;

enum Subject<'a> {
    /// It holds of an input if it does of any of its cases.
    Case(CaseTest<'a>),
    Input(fn(&Input) -> bool),
    Answer(Box<dyn Fn(&str) -> bool>),
}

struct Condition<'a> {
    words: String,
    subject: Subject<'a>,
    /// How much each input that it rules out counts.
    weight: f64,
    /// Whether it is about the input itself, so that a failure's neighbours mostly inherit it.
    is_inherited: bool,
}

/// A number that each case has, and its name.
struct Quantity<'a> {
    name: String,
    of: Box<dyn Fn(&Case) -> i64 + 'a>,
}

impl<'a> Condition<'a> {
    fn of_case(words: String, weight: f64, test: impl Fn(&Case) -> bool + 'a) -> Self {
        Self { words: format!("only when {words}"), subject: Subject::Case(Box::new(test)), weight, is_inherited: true }
    }

    fn of_answer(words: String, weight: f64, test: impl Fn(&str) -> bool + 'static) -> Self {
        Self {
            words: format!("only when the answer is {words}"),
            subject: Subject::Answer(Box::new(test)),
            weight,
            is_inherited: false,
        }
    }

    /// Nothing, if it takes the answer to tell.
    fn holds_of_input(&self, input: &Input) -> Option<bool> {
        match &self.subject {
            Subject::Case(test) => Some(input.cases.iter().any(test)),
            Subject::Input(test) => Some(test(input)),
            Subject::Answer(_) => None,
        }
    }

    fn holds(&self, example: &Example) -> bool {
        match &self.subject {
            Subject::Answer(test) => test(example.expected.trim()),
            _ => self.holds_of_input(&example.input) == Some(true),
        }
    }
}

/// The conditions under which the program fails, the most telling first. The `pool` gains the inputs that challenge them.
pub fn find(pool: &mut Pool, timer: Timer) -> Vec<String> {
    let spec = &pool.judge.problem.spec;
    pool.judge.progress().begin("testing what the failing inputs share", 0);
    let mut challenged = BTreeSet::new();
    for _ in 0..ROUNDS {
        let fresh: Vec<Condition> =
            telling(spec, pool).into_iter().filter(|condition| !challenged.contains(&condition.words)).collect();
        for condition in &fresh {
            if !timer.is_over() {
                let challengers = pool.neighbours(CHALLENGERS, |input| condition.holds_of_input(input) != Some(true));
                let known = pool.passing.len();
                pool.add(challengers, timer);
                // Every small input that breaks it may have been run already, and then few new ones are found.
                let breakers =
                    |from: usize| pool.passing[from..].iter().filter(|example| !condition.holds(example)).count();
                if breakers(known) >= LEAST_CHALLENGERS || breakers(0) >= ENOUGH_BREAKERS {
                    challenged.insert(condition.words.clone());
                }
            }
        }
    }
    telling(spec, pool)
        .into_iter()
        .map(|condition| condition.words)
        .filter(|words| challenged.contains(words))
        .collect()
}

/// A few conditions that all failing inputs keep, each of which rules out many passing ones that the others do not.
fn telling<'a>(spec: &'a InputSpec, pool: &Pool) -> Vec<Condition<'a>> {
    if pool.failing.len() < LEAST_FAILING {
        return Vec::new();
    }
    let mut candidates = candidates(spec, &pool.failing);
    candidates.retain(|condition| pool.failing.iter().all(|example| condition.holds(example)));
    let mut left: Vec<&Example> = pool.passing.iter().collect();
    let mut chosen = Vec::new();
    while chosen.len() < MOST_CONDITIONS {
        let ruled_out = |condition: &Condition| left.iter().filter(|example| !condition.holds(example)).count();
        let worth = |index: &usize| candidates[*index].weight * ruled_out(&candidates[*index]) as f64;
        let Some(best) = (0..candidates.len()).rev().max_by(|one, other| worth(one).total_cmp(&worth(other))) else {
            break;
        };
        let gain = ruled_out(&candidates[best]);
        let keeping = (left.len() - gain + pool.failing.len()) as f64 / (left.len() + pool.failing.len()) as f64;
        let witnesses = if candidates[best].is_inherited { unrelated_failures(spec, pool) } else { pool.failing.len() };
        let chance = keeping.powi(witnesses as i32);
        if gain < LEAST_RULED_OUT || LEAST_SHARE * gain < left.len() {
            break;
        }
        let condition = candidates.remove(best);
        if chance > MOST_CHANCE {
            continue;
        }
        left.retain(|example| condition.holds(example));
        chosen.push(condition);
    }
    chosen
}

/// How many of the failing inputs owe nothing to one another: those that were drawn afresh, or else those that differ
/// in their single integers.
fn unrelated_failures(spec: &InputSpec, pool: &Pool) -> usize {
    let integers = |example: &Example| -> Vec<i64> {
        let scalars = spec.vars().filter(|&var| spec.usage(var) == Use::Scalar);
        scalars.map(|var| example.input.cases[0].get(var, 0)).collect()
    };
    let distinct: BTreeSet<Vec<i64>> = pool.failing.iter().map(integers).collect();
    distinct.len().max(pool.drawn_failures)
}

/// All that might be said of the `failing` inputs, the plainest first.
fn candidates<'a>(spec: &'a InputSpec, failing: &[Example]) -> Vec<Condition<'a>> {
    let mut conditions = Vec::new();
    if spec.cases != Cases::One {
        let words = "only from the second case on".to_owned();
        conditions.push(Condition {
            words,
            subject: Subject::Input(|input| input.cases.len() > 1),
            weight: 2.0,
            is_inherited: false,
        });
    }
    conditions.extend(of_answers(failing));
    let names: Vec<Var> = spec.vars().filter(|&var| spec.usage(var) == Use::Scalar).take(MOST_NAMES).collect();
    for (index, &one) in names.iter().enumerate() {
        for &other in &names[index + 1..] {
            conditions.extend(relations(spec, one, other));
        }
        for (word, remainder) in [("even", 0), ("odd", 1)] {
            let words = format!("{} is {word}", spec.name(one));
            conditions.push(Condition::of_case(words, FOR_A_THRESHOLD, move |case| {
                case.get(one, 0).rem_euclid(2) == remainder
            }));
        }
    }
    for quantity in quantities(spec, &names) {
        conditions.extend(thresholds(quantity, failing));
    }
    conditions.extend(of_corners(spec, &failing[0].input.cases[0]));
    conditions
}

fn relations(spec: &InputSpec, one: Var, other: Var) -> impl Iterator<Item = Condition<'_>> {
    type Relation = fn(&i64, &i64) -> bool;
    let all: [(&str, Relation); 6] =
        [("=", i64::eq), (">", i64::gt), ("<", i64::lt), ("!=", i64::ne), (">=", i64::ge), ("<=", i64::le)];
    all.into_iter().map(move |(sign, holds)| {
        let words = format!("{} {sign} {}", spec.name(one), spec.name(other));
        Condition::of_case(words, 1.0, move |case| holds(&case.get(one, 0), &case.get(other, 0)))
    })
}

/// The integers with these `names`, the length of each word, and the number of cells of each kind.
fn quantities<'a>(spec: &'a InputSpec, names: &[Var]) -> Vec<Quantity<'a>> {
    let mut quantities = Vec::new();
    for &var in names {
        quantities.push(Quantity { name: spec.name(var).to_owned(), of: Box::new(move |case| case.get(var, 0)) });
    }
    for word in spec.words() {
        let of = Box::new(move |case: &Case| case.values[word.0].len() as i64);
        quantities.push(Quantity { name: format!("the length of {}", spec.name(word)), of });
    }
    let alphabet = spec.alphabet();
    if spec.prints_board() && alphabet.classes().len() > 1 {
        for (index, class) in alphabet.classes().iter().enumerate() {
            let of = Box::new(move |case: &Case| spec.cells(case).count(alphabet, Kinds::only(index)) as i64);
            quantities.push(Quantity { name: format!("the number of {} cells", class.describe()), of });
        }
    }
    quantities
}

/// The tightest bounds on `quantity` that some case of each failing input keeps.
fn thresholds<'a>(Quantity { name, of }: Quantity<'a>, failing: &[Example]) -> Vec<Condition<'a>> {
    let of = std::rc::Rc::new(of);
    let values = |example: &Example| example.input.cases.iter().map(|case| of(case)).collect::<Vec<_>>();
    let least = failing.iter().filter_map(|example| values(example).into_iter().max()).min().unwrap_or(0);
    let most = failing.iter().filter_map(|example| values(example).into_iter().min()).max().unwrap_or(0);
    let within = |words: String, low: i64, high: i64| {
        let of = of.clone();
        Condition::of_case(words, FOR_A_THRESHOLD, move |case| (low..=high).contains(&of(case)))
    };
    let mut conditions = vec![within(format!("{name} = {least}"), least, least)];
    // Where few of them reach a bound, it is just the end of what happened to be drawn.
    let is_reached =
        |bound: i64| failing.iter().filter(|example| values(example).contains(&bound)).count() >= LEAST_FAILING;
    if is_reached(least) {
        conditions.push(within(format!("{name} >= {least}"), least, i64::MAX));
    }
    if is_reached(most) {
        conditions.push(within(format!("{name} <= {most}"), i64::MIN, most));
    }
    conditions
}

/// That a corner of the board holds what it does in the case `first`.
fn of_corners<'a>(spec: &'a InputSpec, first: &Case) -> Vec<Condition<'a>> {
    if !spec.prints_board() || spec.board().layers().is_some() {
        return Vec::new();
    }
    let corners = [
        ("top-left", false, false),
        ("bottom-right", true, true),
        ("top-right", false, true),
        ("bottom-left", true, false),
    ];
    let condition = |(name, is_bottom, is_right): (&str, bool, bool)| {
        let class_at = move |case: &Case| {
            let size = case.shape.size;
            let cell = Cell::new(if is_bottom { size.rows - 1 } else { 0 }, if is_right { size.cols - 1 } else { 0 });
            spec.alphabet().class_of(spec.cells(case).get(cell))
        };
        let class = class_at(first);
        let words = format!("the {name} cell is {}", spec.alphabet().classes()[class].describe());
        Condition::of_case(words, FOR_A_THRESHOLD, move |case| class_at(case) == class)
    };
    corners.into_iter().map(condition).collect()
}

fn of_answers(failing: &[Example]) -> Vec<Condition<'static>> {
    let is_wide = |answer: &str| {
        // A row of a map may be made of digits too.
        let is_a_row =
            |word: &str| word.starts_with('0') || (answer.contains('\n') && word.bytes().all(|digit| digit <= b'1'));
        let is_a_number = |word: &&str| !is_a_row(word);
        let mut numbers = answer.split_whitespace().filter(is_a_number);
        numbers.any(|word| word.parse::<i64>().is_ok() && word.parse::<i32>().is_err())
    };
    let mut conditions = vec![Condition::of_answer("over 2^31".to_owned(), 2.0, is_wide)];
    let first = failing[0].expected.trim().to_owned();
    if first.len() <= LONGEST_ANSWER && !first.contains('\n') {
        conditions.push(Condition::of_answer(format!("`{first}`"), 1.1, move |answer| answer == first));
    }
    for refusal in ["-1", "0"] {
        conditions.push(Condition::of_answer(format!("not `{refusal}`"), 1.0, move |answer| answer != refusal));
    }
    conditions
}
