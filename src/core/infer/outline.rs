//! A layout in words: its names, its lines, and the one line that `--layout` takes and messages show.

use anyhow::{Result, anyhow, ensure};

use super::coordinates::Coordinates;
use super::search::framings;
use super::sheet::Sheet;
use crate::core::base::text::Snippet;
use crate::core::model::input::notation::read_layout;
use crate::core::model::input::{Cases, Command, InputSpec, Line, List, Spacing, Use, Var};

/// Gives an unnamed `var` the first of `names` that is free. If all are taken, it gets the first one with a number.
fn name_if_unnamed(layout: &mut InputSpec, var: Var, names: &[&str]) {
    if layout.name(var).is_empty() {
        let numbered = (2..).map(|number| format!("{}{number}", names[0]));
        let mut choices = names.iter().map(|&name| name.to_owned()).chain(numbered);
        layout.variables[var.0].name = choices.find(|name| layout.find(name).is_none()).unwrap_or_default();
    }
}

/// Gives each unnamed variable and grid the name that statements usually have for its role.
pub fn name_all(layout: &mut InputSpec, coordinates: Option<&Coordinates>) {
    let mut boards: Vec<Vec<Var>> =
        layout.grids.iter().map(|grid| grid.sides.iter().flat_map(|side| side.sole_var()).collect()).collect();
    if let Some(sides) = coordinates.and_then(|coordinates| coordinates.board) {
        boards.push(sides.to_vec());
    }
    for mut sides in boards {
        sides.dedup();
        let names = if sides.len() == 1 { &["N"][..] } else { &["L", "H", "W"][3 - sides.len()..] };
        for (var, name) in sides.into_iter().zip(names) {
            name_if_unnamed(layout, var, &[name]);
        }
    }
    let pairs: Vec<_> = coordinates.iter().flat_map(|coordinates| coordinates.all_pairs()).collect();
    for (number, pair) in (1..).zip(&pairs) {
        let number = if pairs.len() == 1 { String::new() } else { number.to_string() };
        name_if_unnamed(layout, pair.row, &[&format!("r{number}")]);
        name_if_unnamed(layout, pair.col, &[&format!("c{number}")]);
    }
    for var in layout.vars() {
        let names: &[&str] = match layout.usage(var) {
            Use::Word => &["word"],
            Use::Item(_) => &["a", "b", "d", "e", "f"],
            _ => &["K", "Q", "P", "X", "Y", "Z"],
        };
        name_if_unnamed(layout, var, names);
    }
    for (number, grid) in (1..).zip(&mut layout.grids).filter(|(_, grid)| grid.name.is_empty()) {
        grid.name = if number == 1 { "grid".to_owned() } else { format!("grid{number}") };
    }
}

/// Whether `layout` has only the forms of line that inference reads.
fn has_only_simple_lines(layout: &InputSpec) -> bool {
    let has_numbered_commands = |list: &List| layout.variables[list.vars[0].0].labels.is_empty();
    let is_simple = |list: &List| list.within.is_none() && list.number.is_none() && has_numbered_commands(list);
    layout.lists.iter().all(|list| is_simple(list) && !list.is_packed)
        && !layout.lines.iter().any(|line| matches!(line, Line::IntegersAndList(..) | Line::Fields { .. }))
}

/// The lines of `layout`, which must all be simple, as a problem file has them.
pub fn lines(layout: &InputSpec) -> Vec<String> {
    let show = |line: &Line| match line {
        Line::Blank => "(blank)".to_owned(),
        Line::Integers(vars) => layout.show_line(vars),
        Line::IntegersAndList(..) | Line::Fields { .. } => String::new(),
        Line::Word(var) => format!("{} (word)", layout.name(*var)),
        Line::List(index) => {
            let list = &layout.lists[*index];
            let command = |Command { value, vars }: &Command| {
                format!("{}={value} {}", layout.name(vars[0]), layout.show_line(&vars[1..])).trim_end().to_owned()
            };
            let commands: Vec<String> = list.commands.iter().map(command).collect();
            let names = if commands.is_empty() { layout.show_line(&list.vars) } else { commands.join(" | ") };
            let length = layout.show(&list.length);
            if list.on_one_line { format!("{names}[{length}]") } else { format!("{names} ({length} lines)") }
        }
        Line::Grid(index) => {
            let grid = &layout.grids[*index];
            let sides: String = grid.sides.iter().map(|side| format!("[{}]", layout.show(side))).collect();
            let spaced = if grid.spacing == Spacing::Spaced { " spaced" } else { "" };
            format!("{}{sides}{spaced}{}", grid.name, if grid.blank_after_layer { " blank-after-layer" } else { "" })
        }
    };
    layout.lines.iter().map(show).collect()
}

/// The value of a problem file's `cases`.
pub fn cases(layout: &InputSpec) -> Option<String> {
    match &layout.cases {
        Cases::One => None,
        Cases::Counted => Some(layout.name(Var::CASES).to_owned()),
        Cases::Until(sentinel) => Some(format!("until {}", sentinel.join(" "))),
        Cases::UntilEof => Some("until eof".to_owned()),
    }
}

/// The whole layout on one line, such as `T: H W; grid[H][W]`.
pub fn one_line(layout: &InputSpec) -> String {
    cases(layout).map_or(String::new(), |cases| format!("{cases}: ")) + &lines(layout).join("; ")
}

/// The layouts that the user's `text` may mean. It may leave out how cases end, and that a grid is spaced.
pub fn meant(text: &str, sheets: &[Sheet]) -> Result<Vec<InputSpec>> {
    let text = text.replace("\\n", "\n").replace(" / ", "\n").replace(';', "\n");
    let (cases, body) = text.split_once(':').map_or((None, &text[..]), |(cases, body)| (Some(cases), body));
    let read = |body: &str, cases: Option<&str>| read_layout(Snippet::alone(body), cases.map(Snippet::alone));
    let written = read(body, cases).map_err(|mistake| anyhow!("--layout: {}; {}", mistake.cause, mistake.remedy))?;
    ensure!(
        has_only_simple_lines(&written),
        "--layout takes lines of integers, words, lists, numbered commands and grids; for this layout, write a problem file as docs/inputs.md says"
    );
    let mut layouts = vec![written.clone()];
    if cases.is_none() {
        // The first line may be the number of cases.
        if let Some((counter, rest)) = body.trim().split_once('\n') {
            layouts.extend(read(rest, Some(counter)).ok());
        }
        // The first framing is a single case, which is the layout as it was written.
        for (_, cases) in framings(sheets).into_iter().skip(1) {
            let mut framed = written.clone();
            if cases == Cases::Counted && framed.find("T").is_none() {
                framed.variables[Var::CASES.0].name = "T".to_owned();
            }
            framed.cases = cases;
            layouts.push(framed);
        }
    }
    for mut layout in layouts.clone() {
        for grid in &mut layout.grids {
            grid.spacing = Spacing::Spaced;
        }
        layouts.push(layout);
    }
    // The samples say where the empty lines are.
    for layout in &mut layouts {
        layout.lines.retain(|line| *line != Line::Blank);
    }
    Ok(layouts)
}
