//! What `solvable` promises where a problem has rules of its own, or walls between its cells.

use std::sync::Arc;

use crate::core::model::grid::{Kind, Moves};
use crate::core::model::input::notation::{Meaning, Solvable};
use crate::core::model::input::{Case, InputSpec, Queries, Walks};
use crate::core::model::rules::{Piece, Question, Rules, Spot, Template};

/// A solver's word on whether every query of a case is as promised under some rules.
pub type HasAnswers = fn(&InputSpec, &Rules, &Case, Queries) -> Option<bool>;

/// A meaning for reading constraints before the rules are known, as those are read in the constraints' names.
pub fn provisional(moves: Moves) -> Meaning {
    Meaning { moves, solvable: Solvable::ByRules, walks: Some(Walks(Arc::new(|_, _| Some(true)))) }
}

/// `rules`, with a question that has an answer just where `solvable` holds. Nothing if no walk starts anywhere.
pub fn promised(rules: &Rules) -> Option<Rules> {
    rules.start?;
    let mut promised = rules.clone();
    if rules.trying.is_none() && !rules.output.asks_farthest_of_kinds() {
        let question = if rules.end.is_some() { Piece::Reachable } else { Question::Farthest.into() };
        promised.output.print = Template(vec![question]);
    }
    Some(promised)
}

/// What `solvable` and `joined` mean in the constraints of a problem with these rules.
pub fn meaning_of(rules: &Rules, spec: &InputSpec, has_answers: HasAnswers) -> Meaning {
    let walks = promised(rules).map(|promised| {
        let spec = spec.clone();
        Walks(Arc::new(move |case, queries| has_answers(&spec, &promised, case, queries)))
    });
    let solvable = if walks.is_some() && depends_on_the_rules(rules, spec) {
        Solvable::ByRules
    } else if rules.output.spreads_everywhere() {
        Solvable::Everywhere
    } else {
        Solvable::ToTheEnd
    };
    Meaning { moves: rules.usual_moves(spec).unwrap_or(Moves::Four), solvable, walks }
}

/// Whether `solvable` takes more than a way round walls between the usual cells.
fn depends_on_the_rules(rules: &Rules, spec: &InputSpec) -> bool {
    let target = Spot::usual(spec, Kind::Target);
    let has_own_end = rules.end.is_some_and(|end| end != Spot::Anywhere) && rules.end != target;
    let seeks_kinds = rules.visit.is_some() || rules.output.asks_farthest_of_kinds();
    let is_usual_walk = rules.only_walls_block(spec) && rules.usual_moves(spec).is_some();
    let has_only_a_source = Spot::usual(spec, Kind::Source).is_some() && target.is_none();
    if has_only_a_source && !has_own_end && !rules.output.spreads_everywhere() && spec.fences.is_none() {
        // It then says that all cells but the open ones are joined, which is enough for a usual walk to reach any.
        return seeks_kinds && !is_usual_walk;
    }
    has_own_end || seeks_kinds || !is_usual_walk || !rules.has_usual_ends(spec)
}
