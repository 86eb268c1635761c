//! Reading a constraint that is a condition, and making a claim of what plain arithmetic cannot check.

use super::indices::Indices;
use super::tokens::{Token, Tokens};
use crate::core::base::text::{Mistake, Refusal};
use crate::core::model::input::{
    Claim, Domains, Expr, Holder, Index, InputSpec, Interval, Look, MAX_INTEGER, Measure, Relation, Rule, Standard,
    Term, Var,
};

/// The most steps that checking one claim may take in the largest case: a few seconds' work.
const MAX_STEPS: i128 = 1 << 28;

impl Tokens<'_> {
    /// A condition, with any `for i in 1..N:` before it.
    pub(super) fn conditional_statement(&mut self, spec: &InputSpec) -> Result<Vec<Rule>, Mistake> {
        let start = self.mark();
        let whole = self.mistake("", "");
        self.indices = Some(Indices::new(spec));
        if self.peek() == Token::Name("for") && spec.find("for").is_none() {
            self.take();
            self.ranges(spec, 0)?;
            self.expect(":")?;
        }
        let conditions = self.conditions(spec)?;
        self.scope().check_ranges()?;
        let mut rules = Vec::new();
        for rule in conditions {
            if is_plain_arithmetic(spec, &rule) {
                add_counts_of_places(&rule.terms(), &mut rules);
                rules.push(rule);
                continue;
            }
            let condition = rule.condition();
            let slots = self.scope().left_by(spec, &condition);
            let indices = self.bind(spec, slots)?;
            let claim =
                Claim { indices, condition, names: self.scope().names(), text: self.text_since(start).to_owned() };
            check(spec, &claim).map_err(|Refusal { cause, remedy }| Mistake { cause, remedy, ..whole.clone() })?;
            add_counts_of_places(&claim.terms(), &mut rules);
            rules.push(Rule::Every(Box::new(claim)));
        }
        self.indices = None;
        Ok(rules)
    }
}

/// Whether `rule` needs no indices, or only the line of one list.
fn is_plain_arithmetic(spec: &InputSpec, rule: &Rule) -> bool {
    let is_of_one_list = match rule {
        Rule::Differ(a, b) => {
            let is_nested = spec
                .list_of(a)
                .zip(spec.list_of(b))
                .is_some_and(|(a, b)| a != b && [a, b].iter().any(|&list| spec.lists[list].within.is_some()));
            spec.one_list(a).is_ok() && spec.one_list(b).is_ok() && !is_nested
        }
        _ => spec.one_list(rule.exprs()).is_ok(),
    };
    is_of_one_list && rule.terms().iter().all(|term| term.look().is_none())
}

/// To speak of the place of a kind of cell is to promise that there is just one such cell.
fn add_counts_of_places(terms: &[&Term], rules: &mut Vec<Rule>) {
    for term in terms {
        if let Term::Measure(Measure::Place(kinds, _)) = term {
            rules.push(Rule::Compare(Measure::Count(*kinds).into(), Relation::Equal, Expr::Number(1)));
        }
    }
}

/// Refuses the number of a line where it was surely meant for an index, and would run over too few cells.
fn check_line_numbers(spec: &InputSpec, claim: &Claim) -> Result<(), Refusal> {
    let vars: Vec<Var> = claim.terms().into_iter().filter_map(Term::var).collect();
    for (index, list) in spec.lists.iter().enumerate() {
        let Some(number) = list.number.filter(|number| vars.contains(number)) else { continue };
        let own_items = spec.own_list(index).map_or(&[][..], |own| &spec.lists[own].vars);
        if !list.printed().iter().chain(own_items).any(|var| vars.contains(var)) {
            let cause = format!("`{}` numbers some lines, and nothing else here is of those", spec.name(number));
            return Err(Refusal::new(cause, "give the index another name"));
        }
    }
    Ok(())
}

fn check(spec: &InputSpec, claim: &Claim) -> Result<(), Refusal> {
    check_line_numbers(spec, claim)?;
    for term in claim.terms() {
        if let Term::Sum(_) | Term::Measure(Measure::Each(_)) = term {
            let remedy = "write `total(...)` or `count(...)`, which are about one case";
            return Err(Refusal::new("`sum` and `each` cannot stand beside a subscript or a second list", remedy));
        }
        if let Some(Look::Number(address)) = term.look()
            && let Holder::Grid(grid) = address.holder
            && spec.grids[grid].alphabet.classes().iter().all(|class| class.numbers().is_none())
        {
            let cause = format!("no cell of `{}` is a number", spec.grids[grid].name);
            return Err(Refusal::new(cause, "compare its cells only by `=`, `!=` and `in`"));
        }
    }
    Ok(())
}

/// Refuses a claim of `spec` that would take too long to check in its largest case.
pub fn check_work(spec: &InputSpec) -> Result<(), Mistake> {
    for constraint in spec.constraints(Standard::Defined) {
        let rule = if let Rule::Within(_, rule) = &constraint.rule { rule } else { &constraint.rule };
        let (Some(claim), Some(position)) = (rule.claim(), constraint.position) else { continue };
        let Ok(domains) = spec.domains(Standard::Legal) else { return Ok(()) };
        let steps =
            |is_high| Estimate { spec, domains, at: claim.slots(), is_high }.steps(&claim.indices, &[&claim.condition]);
        if steps(true).max(steps(false)) > MAX_STEPS {
            let cause = format!("in the largest case this is over the limit of {MAX_STEPS} (2^28) steps");
            return Err(position.mistake(cause, "bound its ranges, or check it in a `validator`"));
        }
    }
    Ok(())
}

/// The work of a claim where each integer is at its greatest, and each index at one of its ends.
struct Estimate<'a> {
    spec: &'a InputSpec,
    domains: &'a Domains,
    at: Vec<i128>,
    /// Whether that end is the last.
    is_high: bool,
}

impl Estimate<'_> {
    fn steps(&mut self, indices: &[Index], body: &[&Expr]) -> i128 {
        let mut values: i128 = 1;
        for index in indices {
            let first = self.range(&index.first).low;
            let last = self.range(&index.last).high;
            self.at[index.slot] = if self.is_high { last } else { first };
            values = values.saturating_mul((last - first + 1).max(1));
        }
        // Two indices that run over the board have no more values than that has cells.
        let runs_along = |index: &Index, side: &Expr| {
            index.last.vars() == side.vars() && self.range(&index.last).high <= self.range(side).high
        };
        if let [row, col] = indices
            && [row, col].iter().all(|index| self.range(&index.first).low >= 0)
            && runs_along(row, self.spec.board().rows())
            && runs_along(col, self.spec.board().cols())
        {
            values = values.min(self.spec.bounds().max_cells as i128);
        }
        let mut each: i128 = 1;
        for term in body.iter().flat_map(|expr| expr.terms()) {
            if let Some(Look::Fold(fold)) = term.look() {
                each = each.saturating_add(self.steps(&fold.indices, &[&fold.filter, &fold.value]));
            }
        }
        values.saturating_mul(each)
    }

    fn range(&self, expr: &Expr) -> Interval {
        expr.interval(&|term| match (term, term.look()) {
            (_, Some(Look::Index(slot))) => Interval::only(self.at[*slot]),
            (_, Some(_)) => Interval::ALL,
            (Term::Var(var), _) => Interval::only(self.greatest(*var)),
            (Term::Measure(Measure::Place(_, axis)), _) => {
                Interval::only(self.domains.of(&self.spec.board().side(*axis)).high)
            }
            _ => Interval::only(self.domains.of_term(term).high),
        })
    }

    /// A size with no bound is kept down by the length of the file. Any other integer with none is not.
    fn greatest(&self, var: Var) -> i128 {
        if self.spec.is_size(var) {
            self.domains.get(var).high
        } else {
            self.domains.stated(var).high.min(MAX_INTEGER.into())
        }
    }
}
