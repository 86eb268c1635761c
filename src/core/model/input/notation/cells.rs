//! Reading `[cells]`: symbols, classes of letters and ranges of numbers.

use super::tokens::Tokens;
use crate::core::base::text::{Mistake, Position, Refusal, Snippet, suggest};
use crate::core::model::grid::Kind;
use crate::core::model::input::{
    Alphabet, Expr, GridSpec, InputSpec, Line, MAX_INTEGER, Rule, Spacing, Span, Standard,
};

/// The most values in the list of one class.
const MAX_SPANS: usize = 256;

/// The most values of all classes together: as many as one grid can have.
const MAX_VALUES: usize = 64 * MAX_SPANS;

/// The symbol of a cell that is written as nothing but a blank.
const BLANK: &str = " ";

/// One line of `[cells]`.
pub struct CellClass<'a> {
    /// The grid that it is for, or else it is for every grid that has none of its own.
    pub grid: Option<&'a str>,
    pub name: &'a str,
    pub position: Position,
    pub values: Vec<String>,
}

impl Span {
    /// One symbol, as it stands.
    pub fn token(text: &str) -> Result<Self, Refusal> {
        let invisible =
            |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{fffd}');
        if text.is_empty() || text.len() > 32 || text.contains(invisible) {
            return Err(Refusal::new("this is not a single token", "use 1 to 32 bytes of visible characters"));
        }
        Ok(Self::Token(text.to_owned()))
    }

    /// Refuses a span that cannot be written with no blanks between its cells.
    pub fn check_packed(&self) -> Result<(), Refusal> {
        match self.ends().into_iter().find(|end| end.chars().count() > 1) {
            Some(long) => Err(Refusal::new(
                format!("`{long}` has several characters, but the cells are packed"),
                "use one character, or make the grid `spaced`",
            )),
            None => Ok(()),
        }
    }
}

/// `a-f` or `1-9`, if `text` has that form.
pub fn letter_range(text: &str) -> Option<Result<(u8, u8), Refusal>> {
    let &[first, b'-', last] = text.as_bytes() else { return None };
    if !first.is_ascii_alphanumeric() || !last.is_ascii_alphanumeric() {
        return None;
    }
    let sorts = [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit];
    let are_of_one_sort = sorts.iter().any(|is_of_sort| is_of_sort(&first) && is_of_sort(&last));
    if first > last || !are_of_one_sort {
        return Some(Err(not_a_range(text, "go upwards, within a-z, A-Z or 0-9")));
    }
    Some(Ok((first, last)))
}

fn not_a_range(text: &str, remedy: impl Into<String>) -> Refusal {
    Refusal::new(format!("`{text}` is not a range"), remedy)
}

fn size(spec: &InputSpec, text: &str) -> Result<Expr, Refusal> {
    let size = Tokens::whole(spec, Snippet::alone(text), text, Tokens::size);
    size.map_err(|mistake| Refusal::new(mistake.cause, mistake.remedy))
}

/// One value, and its top if that is a name. Such a range of numbers is left one long until its top is known.
fn span(spec: &InputSpec, text: &str) -> Result<(Span, Option<Expr>), Refusal> {
    if text == BLANK {
        return Ok((Span::Token(BLANK.to_owned()), None));
    }
    if let Some((count, letters)) = text.strip_prefix("first ").and_then(|rest| rest.split_once(" of ")) {
        return match letter_range(letters).transpose()? {
            Some((first, last)) if !first.is_ascii_digit() => {
                Ok((Span::Letters(first, last), Some(size(spec, count)?)))
            }
            _ => Err(not_a_range(letters, "write letters, as in \"first K of A-Z\", or numbers, as in \"1..K\"")),
        };
    }
    if let Some(range) = letter_range(text) {
        let (first, last) = range?;
        let digit = |byte: u8| i64::from(byte - b'0');
        let span =
            if first.is_ascii_digit() { Span::Numbers(digit(first), digit(last)) } else { Span::Letters(first, last) };
        return Ok((span, None));
    }
    let Some((first, last)) = text.split_once("..").filter(|(first, last)| !first.is_empty() && !last.is_empty())
    else {
        let is_number = |end: &str| end.parse::<u64>().is_ok();
        if text.split_once('-').is_some_and(|(first, last)| is_number(first) && is_number(last)) {
            return Err(not_a_range(text, format!("write \"{}\"", text.replace('-', ".."))));
        }
        return Ok((Span::token(text)?, None));
    };
    // `A..K` is the first K letters, unless the layout has an integer of that name.
    if let (&[letter @ (b'A' | b'a')], None) = (first.as_bytes(), spec.find(first)) {
        return Ok((Span::Letters(letter, letter + (b'z' - b'a')), Some(size(spec, last)?)));
    }
    let first = size(spec, first)?.constant();
    let last = size(spec, last)?;
    let limits = i128::from(-MAX_INTEGER)..=MAX_INTEGER.into();
    match (first.filter(|first| limits.contains(first)), last.constant()) {
        (Some(first), None) => Ok((Span::Numbers(first as i64, first as i64), Some(last))),
        (Some(first), Some(last)) if first <= last && limits.contains(&last) => {
            Ok((Span::Numbers(first as i64, last as i64), None))
        }
        _ => Err(not_a_range(text, "start at a constant, and go upwards")),
    }
}

/// Refuses too many values, and classes of a grid that the layout does not print.
fn check_classes(spec: &InputSpec, classes: &[CellClass]) -> Result<(), Mistake> {
    let mut values = 0;
    for class in classes {
        values += class.values.len();
        if values > MAX_VALUES {
            let cause = format!("the cells are over the limit of {MAX_VALUES} values");
            return Err(class.position.mistake(cause, "use ranges"));
        }
        if let Some(name) = class.grid
            && spec.grids.iter().all(|grid| grid.name != name)
        {
            let remedy = suggest(name, spec.grids.iter().map(|grid| &grid.name[..]));
            return Err(class.position.mistake(format!("the layout has no grid `{name}`"), remedy));
        }
        if !spec.prints_board() && ![Kind::Open.name(), Kind::Wall.name()].contains(&class.name) {
            let cause = "no grid is printed, so it has no such cells";
            return Err(class.position.mistake(cause, "name this under [points]"));
        }
    }
    Ok(())
}

/// Gives each grid its alphabet. A board that is not printed has one already.
pub fn read(spec: &mut InputSpec, classes: &[CellClass], layout: Snippet) -> Result<(), Mistake> {
    check_classes(spec, classes)?;
    if !spec.prints_board() {
        return Ok(());
    }
    for index in 0..spec.grids.len() {
        // Grids that share the common cells share the work.
        let is_common = |grid: &GridSpec| classes.iter().all(|class| class.grid != Some(&grid.name[..]));
        let own = &spec.grids[index];
        let twin = spec.grids[..index].iter().find(|other| other.spacing == own.spacing && is_common(other));
        spec.grids[index].alphabet = match twin {
            Some(twin) if is_common(own) && glue_of(spec, index).is_none() => twin.alphabet.clone(),
            _ => alphabet(spec, index, classes, |_| None)?,
        };
        if spec.grids[index].alphabet.classes().is_empty() {
            let cause = format!("nothing says what the cells of `{}` hold", spec.grids[index].name);
            return Err(layout.mistake(layout.text, cause, "add a [cells] table, as in `open = \".\"`"));
        }
    }
    for grid in 0..spec.grids.len() {
        keep_within_tops(spec, grid, classes);
    }
    Ok(())
}

/// States what each range of the grid at `grid` that ends at a name promises.
fn keep_within_tops(spec: &mut InputSpec, grid: usize, classes: &[CellClass]) {
    for (index, class) in spec.grids[grid].alphabet.clone().classes().iter().enumerate() {
        let Some(top) = &class.top else { continue };
        let position = classes.iter().find(|written| written.name == class.name).map(|written| written.position);
        let mut rules = vec![Rule::WithinTop(index).about_grid(grid)];
        match class.spans[0] {
            Span::Numbers(first, _) => rules.push(Rule::at_most(Expr::Number(first.saturating_sub(1)), top.clone())),
            _ => rules.extend([Rule::at_most(0, top.clone()), Rule::at_most(top.clone(), class.symbols as usize)]),
        }
        for rule in rules {
            spec.constrain(rule, Standard::Legal, position);
        }
    }
}

/// Widens each range that ends at a name to the most that the constraints let that name be.
pub fn close_ranges(spec: &mut InputSpec, classes: &[CellClass]) -> Result<(), Mistake> {
    for grid in 0..spec.grids.len() {
        if spec.grids[grid].alphabet.classes().iter().any(|class| class.top.is_some())
            && let Ok(domains) = spec.domains(Standard::Legal)
        {
            let highest = |top: &Expr| Some(domains.of(top).high.min(MAX_INTEGER.into()) as i64);
            spec.grids[grid].alphabet = alphabet(spec, grid, classes, highest)?;
        }
    }
    spec.focused.take();
    Ok(())
}

/// The alphabet of the grid at `grid`. `highest` gives the most that the top of a range may be, once that is known.
fn alphabet(
    spec: &InputSpec,
    grid: usize,
    classes: &[CellClass],
    highest: impl Fn(&Expr) -> Option<i64>,
) -> Result<Alphabet, Mistake> {
    let name = &spec.grids[grid].name[..];
    let has_own_classes = classes.iter().any(|class| class.grid == Some(name));
    let owner = if has_own_classes { Some(name) } else { None };
    let mut own: Vec<&CellClass> = classes.iter().filter(|class| class.grid == owner).collect();
    // The classes with names of the user's own come last, as `Alphabet::add` asks.
    own.sort_by_key(|class| Kind::ALL.iter().position(|kind| kind.name() == class.name).unwrap_or(Kind::ALL.len()));
    let mut alphabet = Alphabet::default();
    for class in own {
        let locate = |refusal: Refusal| class.position.mistake(refusal.cause, refusal.remedy);
        let (spans, top) = class_spans(spec, grid, class, &highest).map_err(locate)?;
        alphabet.add(class.name, spans, top).map_err(locate)?;
    }
    Ok(alphabet)
}

/// The values of `class` in the grid at `grid`, and its top if that is a name.
fn class_spans(
    spec: &InputSpec,
    grid: usize,
    class: &CellClass,
    highest: &impl Fn(&Expr) -> Option<i64>,
) -> Result<(Vec<Span>, Option<Expr>), Refusal> {
    if !(1..=MAX_SPANS).contains(&class.values.len()) {
        return Err(Refusal::new(format!("a kind of cell has 1 to {MAX_SPANS} values"), "use a range"));
    }
    let mut spans = Vec::new();
    let mut top = None;
    for text in &class.values {
        let (span, own_top) = span(spec, text)?;
        spans.push(span);
        top = top.or(own_top);
    }
    if let Some(top) = &top {
        match &mut spans[..] {
            [Span::Numbers(first, last)] => *last = highest(top).unwrap_or(*last).max(*first),
            [_] => {}
            _ => return Err(Refusal::new("a range that ends at a name must stand alone", "end it at a constant")),
        }
    }
    check_gaps(spec, grid, &spans)?;
    if spec.grids[grid].spacing == Spacing::Packed {
        for span in &spans {
            span.check_packed()?;
        }
    }
    Ok((spans, top))
}

/// What parts the fields of a cell, if the grid at `grid` is one of those.
fn glue_of(spec: &InputSpec, grid: usize) -> Option<&str> {
    spec.lines.iter().find_map(|line| match line {
        Line::Fields { grids, glue } if grids.contains(&grid) => Some(&glue[..]),
        _ => None,
    })
}

/// Refuses a symbol that could be taken for the gap between two cells of the grid at `grid`, or two of their fields.
fn check_gaps(spec: &InputSpec, grid: usize, spans: &[Span]) -> Result<(), Refusal> {
    let glue = glue_of(spec, grid);
    let has_blanks = glue.is_some() || spec.grids[grid].spacing == Spacing::Spaced;
    for symbol in spans.iter().flat_map(Span::ends) {
        if symbol == BLANK && has_blanks {
            return Err(Refusal::new("a cell cannot be a blank where blanks part the cells", "use a packed grid"));
        }
        if glue.is_some_and(|glue| !glue.is_empty() && symbol.contains(glue)) {
            return Err(Refusal::new(format!("`{symbol}` has the sign that parts the fields"), "change one of them"));
        }
    }
    Ok(())
}
