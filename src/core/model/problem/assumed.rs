//! What a problem file only guesses, so that a finding can show it.

use crate::core::model::input::notation::Description;
use crate::core::model::input::{Constraint, InputSpec, Point, Role};

#[derive(Clone, Debug)]
pub struct Assumptions {
    /// The layout on one line, as in `T: H W; grid[H][W]`.
    pub layout: String,
    /// The lines of `constraints`, which are no guesses.
    stated: Vec<String>,
    pub constraints: Vec<Assumption>,
    /// The other readings that fit the samples.
    pub doubts: Vec<String>,
    /// The sentences of the statement that look like promises, and were not understood.
    pub unread: Vec<String>,
    /// An input is legal only if no number in its answer is greater than this.
    pub greatest_answer: Option<u64>,
}

/// What an inferred problem has only a guess of. Such a guess never gives a verdict.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unstated {
    pub time_limit: bool,
    pub memory_limit: bool,
    pub comparison: bool,
    /// That one output alone is right. A statement may allow several and never say so.
    pub one_answer: bool,
    /// The constraints, which may allow less than the validator of the package that they were inferred from.
    pub constraints: bool,
}

/// One line of `assumed`.
#[derive(Clone, Debug)]
pub struct Assumption {
    /// Without its comment.
    pub text: String,
    /// Its line in the problem file.
    pub line: usize,
}

impl Assumption {
    /// Whether `constraint` comes from its line.
    pub fn states(&self, constraint: &Constraint) -> bool {
        constraint.position.is_some_and(|position| position.line == self.line)
    }
}

impl Assumptions {
    /// Nothing, if `description` assumes nothing.
    pub(super) fn of(description: &Description) -> Option<Self> {
        let assumed = description.assumed?;
        let lines =
            |text: &str| text.lines().map(bare).filter(|line| !line.is_empty()).map(str::to_owned).collect::<Vec<_>>();
        let assumption = |line| Assumption { text: bare(line).to_owned(), line: assumed.position(line).line };
        Some(Self {
            layout: description.cases.map_or(String::new(), |cases| format!("{}: ", cases.text))
                + &lines(description.layout.text).join("; "),
            stated: description.constraints.map_or(Vec::new(), |stated| lines(stated.text)),
            constraints: assumed.text.lines().filter(|line| !bare(line).is_empty()).map(assumption).collect(),
            doubts: Vec::new(),
            unread: Vec::new(),
            greatest_answer: None,
        })
    }

    /// Whether all that is known comes from the samples.
    pub fn states_nothing(&self) -> bool {
        self.stated.is_empty()
    }

    /// Each of them, after a word for its sort.
    pub fn describe(&self, spec: &InputSpec) -> Vec<(&'static str, String)> {
        let mut lines = vec![("layout", self.layout.clone())];
        if spec.is_of_calls() {
            let names: Vec<&str> = spec.arguments.iter().map(|argument| &argument.name[..]).collect();
            lines.insert(0, ("arguments", names.join(", ")));
        }
        if spec.prints_board() {
            let kinds = spec.alphabet().classes().iter().map(|class| format!("{} {}", class.name, class.describe()));
            lines.push(("cells", kinds.collect::<Vec<_>>().join(", ")));
        }
        if !spec.points.is_empty() {
            let point = |point: &Point| {
                let role = if matches!(point.role, Role::Paints(_)) { " cells" } else { "" };
                let place: Vec<String> = point.place.extents.iter().map(|extent| spec.show(&extent.first)).collect();
                format!("{}{role} ({})", point.name, place.join(", "))
            };
            let points = spec.points.iter().map(point).collect::<Vec<_>>().join(", ");
            lines.push(("points", format!("{points}; the row is first, and counted from {}", spec.origin)));
        }
        let assumed = self.constraints.iter().map(|found| found.text.clone()).collect();
        for (sort, texts) in [("stated", &self.stated), ("guessed", &assumed)] {
            if !texts.is_empty() {
                lines.push((sort, format!("`{}`", texts.join("`, `"))));
            }
        }
        lines.extend(self.doubts.iter().map(|doubt| ("doubt", doubt.clone())));
        lines.extend(self.unread.iter().map(|sentence| ("not read", sentence.clone())));
        lines
    }
}

/// `line` without any comment. A `#` in quotes starts none.
fn bare(line: &str) -> &str {
    let mut is_quoted = false;
    let end = line.find(|c| {
        is_quoted ^= c == '"';
        c == '#' && !is_quoted
    });
    line[..end.unwrap_or(line.len())].trim()
}
