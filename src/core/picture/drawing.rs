//! One case, with its points and with what gives its answer.

use super::frame::{Framed, frame};
use super::pixel::{Numbering, Pixel};
use super::walk::{RulesSketch, numbering_of};
use crate::core::base::text::count;
use crate::core::model::grid::{Board, Cell, Grid, Size, flood};
use crate::core::model::input::{Case, InputSpec, Role};
use crate::core::model::problem::{Answer, Goal, Problem, UNREACHED};
use crate::core::solve::packed;

pub struct Picture<'a> {
    pub(super) spec: &'a InputSpec,
    pub(super) size: Size,
    pub(super) pixels: Vec<Pixel>,
    pub(super) numbering: Option<Numbering>,
    /// What stands for the first and the last cell of the path. Neither is a symbol of the problem.
    pub(super) ends: [char; 2],
    /// What gives the answer, in a sentence.
    pub caption: String,
    /// How the board was cropped, scaled or laid out, if it was.
    pub(super) framing: Option<String>,
}

/// Whether `glyph` may be drawn without being taken for one of the problem's symbols.
pub(super) fn is_free(spec: &InputSpec, glyph: char) -> bool {
    spec.alphabet().find(glyph.encode_utf8(&mut [0; 4])).is_none()
}

impl<'a> Picture<'a> {
    /// A picture of at most `room` places.
    pub fn new(problem: &'a Problem, case: &Case, room: Size) -> Self {
        let spec = &problem.spec;
        let goal = problem.goal();
        // The path of a built-in goal would mislead where the setter's program gives the answers.
        let has_reference = !problem.programs.references.is_empty();
        let draws_plain_goal = goal.is_plain() && !has_reference;
        let pairs = [['A', 'B'], ['@', '$'], ['<', '>'], ['(', ')']];
        let ends = pairs.into_iter().find(|pair| pair.iter().all(|&glyph| is_free(spec, glyph))).unwrap_or(['◁', '▷']);
        let mut cells = symbols_and_points(problem, case, draws_plain_goal);
        let ((path, caption), numbering) = match problem.own_rules() {
            Some(rules) if !has_reference => {
                (RulesSketch { spec, rules, case, ends, pixels: &mut cells }.explain(), numbering_of(rules))
            }
            _ if draws_plain_goal => (explain(goal, &problem.board(case), ends, &mut cells), plain_numbering(goal)),
            _ => Default::default(),
        };
        let Framed { size, pixels, note: framing } = frame(&cells, case.shape, &path, room);
        Self { spec, size, pixels, numbering, ends, caption, framing }
    }

    /// A picture of the cells and points alone, in which the `idle` cells are dimmed.
    pub fn dimming(problem: &'a Problem, case: &Case, idle: &[Cell], room: Size) -> Self {
        let mut cells = symbols_and_points(problem, case, false);
        for &cell in idle {
            let pixel = &mut cells[case.shape.stacked().index(cell)];
            if !matches!(pixel, Pixel::Point(_)) {
                *pixel = Pixel::Idle;
            }
        }
        let Framed { size, pixels, note: framing } = frame(&cells, case.shape, &[], room);
        let caption = "It still fails if any one of the dimmed cells is changed.".to_owned();
        Self { spec: &problem.spec, size, pixels, numbering: None, ends: ['◁', '▷'], caption, framing }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks(self.size.cols)
    }
}

/// A pixel for each cell of `case`, with its points drawn over its symbols. An earlier point hides a later one.
fn symbols_and_points(problem: &Problem, case: &Case, draws_plain_goal: bool) -> Vec<Pixel> {
    let spec = &problem.spec;
    let size = case.shape.stacked();
    let symbols = spec.cells(case);
    let mut cells: Vec<Pixel> = size.cells().map(|cell| Pixel::of(spec, symbols.get(cell))).collect();
    for (index, point) in spec.points.iter().enumerate().rev() {
        let is_drawn = match point.role {
            Role::Paints(_) => false,
            // A built-in goal draws its own corners, as the ends of its path.
            Role::Marks(kind) => !draws_plain_goal || problem.terrain.marked_by_points.contains(&kind),
            Role::Other => true,
        };
        if is_drawn {
            for cell in spec.cells_at(&point.place, case) {
                cells[size.index(cell)] = Pixel::Point(index as u8);
            }
        }
    }
    cells
}

/// Draws what gives `board` its answer. Returns the path that was drawn, if any, and a caption.
fn explain(goal: &Goal, board: &Board, ends: [char; 2], cells: &mut [Pixel]) -> (Vec<Cell>, String) {
    let size = board.size();
    let evidence = packed::evidence(goal, board);
    if goal.counts_islands() {
        let islands = number_islands(cells, goal, board);
        let verb = if islands == 1 { "is" } else { "are" };
        return (Vec::new(), format!("There {verb} {}.", count(islands, "island")));
    }
    let stranded_cells_matter = !goal.ignore_unreachable && (!goal.seeks_end() || evidence.path.is_empty());
    let stranded = if stranded_cells_matter { evidence.stranded } else { None };
    let seeks_farthest_cell = goal.has_starts() && !goal.seeks_end() && !goal.prints_map();
    let path = if seeks_farthest_cell && stranded.is_some() { Vec::new() } else { evidence.path };
    for cell in stranded.iter().flat_map(Grid::cells).filter(|&cell| !board.targets.get(cell)) {
        cells[size.index(cell)] = Pixel::Stranded;
    }
    if goal.prints_map() {
        number_distances(cells, goal, board);
    } else {
        for &cell in &path {
            cells[size.index(cell)] = Pixel::Path;
        }
    }
    let Some((&start, &end)) = path.first().zip(path.last()) else {
        let caption = match stranded {
            _ if goal.seeks_end() => "There is no way to the goal.".to_owned(),
            Some(stranded) => format!("{} cannot be reached.", count(stranded.count(), "cell")),
            None => "There is no path to measure.".to_owned(),
        };
        return (path, caption);
    };
    cells[size.index(start)] = Pixel::Start;
    cells[size.index(end)] = Pixel::End;
    let caption = describe_path(goal, &path, ends);
    (path, caption)
}

fn describe_path(goal: &Goal, path: &[Cell], [first, last]: [char; 2]) -> String {
    let cells = if goal.counts_cells { format!(" ({})", count(path.len(), "cell")) } else { String::new() };
    let length = count(path.len() - 1, "step") + &cells;
    let (start, end) = (format!("{first} ({})", path[0]), format!("{last} ({})", path[path.len() - 1]));
    let span = if path.len() == 1 { format!("and is just {end}") } else { format!("from {start} to {end}") };
    if goal.searches_from_every_cell() {
        format!("The longest shortest path has {length}, {span}.")
    } else if goal.seeks_end() {
        format!("The shortest path has {length}, {span}.")
    } else if path.len() == 1 {
        format!("The farthest cell is {end}, which is a start itself.")
    } else {
        format!("The farthest cell is {end}, {length} from its nearest start {start}.")
    }
}

fn plain_numbering(goal: &Goal) -> Option<Numbering> {
    if goal.counts_islands() {
        Some(Numbering::Islands)
    } else if goal.prints_map() {
        Some(Numbering::Distances)
    } else {
        None
    }
}

/// Numbers the open cells by island, and returns the number of islands.
fn number_islands(cells: &mut [Pixel], goal: &Goal, board: &Board) -> usize {
    let mut islands = 0;
    for island in flood::islands(&board.land, goal.moves) {
        for cell in island {
            cells[board.size().index(cell)] = Pixel::island(islands);
        }
        islands += 1;
    }
    islands
}

fn number_distances(cells: &mut [Pixel], goal: &Goal, board: &Board) {
    let Some(Answer::Map(map)) = packed::solve(goal, board) else { return };
    for (pixel, steps) in cells.iter_mut().zip(map) {
        if matches!(pixel, Pixel::Open(_)) && steps != UNREACHED {
            *pixel = Pixel::distance((steps + u32::from(goal.counts_cells)).into());
        }
    }
}
