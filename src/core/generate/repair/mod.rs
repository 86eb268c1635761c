//! Meeting the constraints on a case's cells by changing few of them, for any alphabet and shape.
//!
//! Each kind of constraint has a repair that takes time in proportion to its check. One may undo another, so they run
//! for a few rounds. The cells that `at`, `border` and an opened way need are pinned, so that no later repair changes
//! their kind. A repair may fail, so the caller checks the case afterwards.

mod anchors;
mod claims;
mod counts;
mod editing;
mod figures;
mod regions;
mod replacing;
mod walkable;

use anchors::Anchors;
use editing::CellRepair;
use figures::is_a_place;

use super::draft::CaseDraft;
use crate::core::model::grid::{Cell, Grid};
use crate::core::model::input::{Claim, Kinds, Measure, Rule, Symbol, Term, Use};

/// How often the repairs are run before the case is left as it is.
const ROUNDS: usize = 6;

/// Changes cells of the draft's board until the constraints on them hold, if that can be done in a few rounds.
pub fn cells(draft: &mut CaseDraft) {
    let mut repair = CellRepair::new(draft);
    repair.pin_fixed_cells();
    repair.pin_by_claims();
    for _ in 0..ROUNDS {
        let mut is_changed = repair.balance_counts();
        for rule in repair.rules.clone() {
            if !repair.scope().holds(rule) {
                repair.meet(rule);
                is_changed = true;
            }
        }
        if repair.draft.request.fixes.iter().any(|(term, _)| is_a_place(term)) {
            repair.move_marks();
        }
        for (term, _) in repair.draft.request.fixes {
            is_changed |= repair.meet_measure(term);
        }
        if !is_changed {
            break;
        }
    }
}

/// Meets the claims about the commands of `list`, or about the lengths of the lists on its lines. This is for a list that
/// has just been filled, since those values cannot change once the rest of the case depends on them.
pub fn shapes_of_lines(draft: &mut CaseDraft, list: usize) {
    let spec = draft.spec;
    let is_known = |term: &&Term| match term.var() {
        Some(var) => [Use::Scalar, Use::Item(list)].contains(&spec.usage(var)),
        None => term.look().is_some_and(|look| look.address().is_none()),
    };
    let is_about_shapes = |claim: &&Claim| {
        let terms = claim.terms();
        terms.iter().all(is_known) && terms.into_iter().filter_map(Term::var).any(|var| spec.shapes_its_line(var))
    };
    for claim in spec.rules(draft.request.standard).filter_map(Rule::claim).filter(is_about_shapes) {
        CellRepair { may_reshape_lines: true, ..CellRepair::new(draft) }.meet_claim(claim);
    }
}

impl<'a, 'b> CellRepair<'a, 'b> {
    fn new(draft: &'b mut CaseDraft<'a>) -> Self {
        let spec = draft.spec;
        Self {
            alphabet: spec.alphabet(),
            shape: draft.case.shape,
            rules: spec.rules(draft.request.standard).filter(|rule| rule.is_about_cells()).collect(),
            pins: Vec::new(),
            anchors: Anchors::new(spec, draft.request.standard, &draft.case),
            allowed: spec.alphabet().all().classes().map(|class| draft.allowed(class)).collect(),
            may_reshape_lines: false,
            draft,
        }
    }

    /// Pins the cells that `at` and `border` constraints name.
    fn pin_fixed_cells(&mut self) {
        let shape = self.shape;
        let size = shape.stacked();
        for rule in self.rules.clone() {
            match rule {
                Rule::At(place, kinds) => {
                    let cells = Grid::from_cells(size, self.draft.spec.cells_at(place, &self.draft.case));
                    self.pin(cells, *kinds);
                }
                Rule::Border(kinds) => self.pin(Grid::from_fn(size, |cell| shape.is_on_border(cell)), *kinds),
                _ => {}
            }
        }
    }

    /// Runs the repair for `rule`, which does not hold.
    fn meet(&mut self, rule: &Rule) {
        match *rule {
            Rule::Solvable(reach, moves) => self.open_ways(reach, moves),
            Rule::Walkable(_) => self.make_walkable(rule),
            Rule::Unwalkable(_) => self.flood_until(rule),
            Rule::Adjacent(moves) => self.grow_an_island(self.alphabet.not_walls(), moves, 2),
            Rule::Stacked(kinds) => self.let_fall(kinds),
            Rule::WithinTop(class) => self.lower(class),
            Rule::Every(ref claim) => self.meet_claim(claim),
            Rule::Forms(kinds, figure) => self.cut_into_figures(kinds, figure),
            Rule::Fits(kinds, ref sides) => self.clear_a_block(kinds, sides),
            Rule::Within(grid, _) => _ = self.draft.with_focus(grid, cells),
            Rule::Compare(..) | Rule::OneOf(..) | Rule::Differ(..) | Rule::Holds(_) => match rule.each() {
                Some(kinds) => self.balance_symbols(kinds),
                None if rule.terms().into_iter().any(is_a_place) => self.move_marks(),
                None => {
                    for term in rule.terms() {
                        self.meet_measure(term);
                    }
                }
            },
            Rule::At(..)
            | Rule::Apart(..)
            | Rule::Border(_)
            | Rule::Distinct(_)
            | Rule::Sorted(_)
            | Rule::Spelt(..)
            | Rule::NotSentinel => {}
        }
    }

    /// Brings a measure of islands to the nearest value that it may have. Returns whether it had to change.
    fn meet_measure(&mut self, term: &Term) -> bool {
        let Term::Measure(
            measure @ (Measure::Islands(kinds, moves)
            | Measure::Largest(kinds, moves)
            | Measure::Enclosed(kinds, moves)),
        ) = *term
        else {
            return false;
        };
        let found = self.scope().measure(measure);
        let mut domains = self.draft.domains.clone();
        let Some(wanted) = domains.unknown(term).and_then(|unknown| domains.fix_near(unknown, found as i128)) else {
            return false;
        };
        let wanted = wanted as usize;
        match measure {
            _ if wanted == found => {}
            Measure::Largest(..) if wanted < found => self.cut_islands(kinds, moves, wanted),
            Measure::Largest(..) => self.grow_an_island(kinds, moves, wanted),
            Measure::Islands(..) if wanted == 1 && found > 1 => self.join_islands(kinds, moves),
            _ if wanted < found => self.drop_islands(measure, kinds, moves, found - wanted),
            _ => self.add_islands(measure, kinds, moves, wanted - found),
        }
        wanted != found
    }

    /// Drops the cells of `kinds` to the bottom of their columns, in their order.
    fn let_fall(&mut self, kinds: Kinds) {
        let shape = self.shape;
        for layer in 0..shape.layers {
            for col in 0..shape.size.cols {
                let cells: Vec<Cell> = (0..shape.size.rows).map(|row| shape.join(layer, Cell::new(row, col))).collect();
                let mut symbols: Vec<Symbol> = cells.iter().map(|&cell| self.cells().get(cell)).collect();
                symbols.sort_by_key(|&symbol| kinds.has(self.alphabet.class_of(symbol)));
                for (cell, symbol) in cells.into_iter().zip(symbols) {
                    self.set(cell, symbol);
                }
            }
        }
    }

    /// Wraps the symbols of `class` round to those that this case may use. If it may use none, the cells are cleared.
    fn lower(&mut self, class: usize) {
        let own = &self.alphabet.classes()[class];
        let allowed = self.allowed[class];
        for cell in self.select(Kinds::only(class)).cells() {
            let index = self.cells().get(cell).variant - own.first.variant;
            if let Some(index) = index.checked_rem(allowed) {
                self.set(cell, own.symbol(index));
            } else {
                self.clear(cell, Kinds::only(class));
            }
        }
    }
}
