//! The layout and the constraints of an input, as a statement in TeX words them.

use super::tex::{code, escaped, itemize, listed};
use crate::core::model::grid::Moves;
use crate::core::model::input::{
    Cases, Class, Command, Expr, Fences, Figure, Gap, GridSpec, InputSpec, Kinds, Line, Measure, Op, Place, Reach,
    Relation, Rule, Spacing, Span, Standard, Term, Use, Var,
};

pub struct Writer<'a>(pub &'a InputSpec);

impl Writer<'_> {
    fn name(&self, var: Var) -> String {
        match self.0.name(var) {
            name if name.len() == 1 && name != "_" => name.to_owned(),
            name => format!("\\textit{{{}}}", escaped(name)),
        }
    }

    fn names(&self, vars: &[Var]) -> String {
        listed(&vars.iter().map(|&var| format!("${}$", self.name(var))).collect::<Vec<_>>(), "and")
    }

    /// The symbols of `kinds`, as text.
    fn symbols(&self, kinds: Kinds) -> String {
        let spans = kinds.classes().flat_map(|class| &self.0.alphabet().classes()[class].spans);
        if self.0.prints_board() {
            listed(&spans.map(span).collect::<Vec<_>>(), "or")
        } else {
            escaped(&self.0.alphabet().names(kinds))
        }
    }

    /// `expr` for maths mode.
    fn maths(&self, expr: &Expr) -> String {
        let bracketed = |expr: &Expr| match expr {
            Expr::Binary(Op::Min | Op::Max, ..) | Expr::Number(0..) | Expr::Term(_) | Expr::Abs(_) => self.maths(expr),
            _ => format!("({})", self.maths(expr)),
        };
        let factor = |expr: &Expr| {
            if let Expr::Binary(Op::Multiply | Op::Power, ..) = expr { self.maths(expr) } else { bracketed(expr) }
        };
        let clause =
            |expr: &Expr| if let Expr::Binary(Op::Compare(_), ..) = expr { self.maths(expr) } else { bracketed(expr) };
        match expr {
            Expr::Number(number) => number.to_string(),
            Expr::Term(term) => self.term(term),
            Expr::Abs(inner) => format!("|{}|", self.maths(inner)),
            Expr::Binary(op, a, b) => match op {
                Op::Add => format!("{} + {}", self.maths(a), factor(b)),
                Op::Subtract if **a == Expr::Number(0) => format!("-{}", factor(b)),
                Op::Subtract => format!("{} - {}", self.maths(a), factor(b)),
                Op::Multiply => format!("{} \\cdot {}", factor(a), factor(b)),
                Op::Divide => format!("\\lfloor {} / {} \\rfloor", factor(a), bracketed(b)),
                Op::Remainder => format!("{} \\bmod {}", factor(a), bracketed(b)),
                Op::Power => format!("{}^{{{}}}", bracketed(a), self.maths(b)),
                Op::Min => format!("\\min({}, {})", self.maths(a), self.maths(b)),
                Op::Max => format!("\\max({}, {})", self.maths(a), self.maths(b)),
                Op::Compare(relation) => match self.0.labelled(expr) {
                    Some((var, label)) => format!("{} = \\mbox{{{}}}", self.name(var), code(label)),
                    None => format!("{} {} {}", self.maths(a), sign(*relation), self.maths(b)),
                },
                Op::And => format!("{} \\mbox{{ and }} {}", clause(a), clause(b)),
                Op::Or => format!("{} \\mbox{{ or }} {}", clause(a), clause(b)),
                Op::Implies if **b == Expr::Number(0) => format!("\\mbox{{not }} {}", bracketed(a)),
                Op::Implies => format!("\\mbox{{if }} {} \\mbox{{ then }} {}", clause(a), clause(b)),
            },
        }
    }

    fn term(&self, term: &Term) -> String {
        let joined = |moves| match moves {
            Moves::Four => "joined by sides",
            Moves::Eight => "joined by sides or corners",
            Moves::Knight => "joined by knight's moves",
        };
        let words = match *term {
            Term::Var(var) => return self.name(var),
            Term::Sum(ref inner) => return format!("\\sum ({})", self.maths(inner)),
            Term::Measure(Measure::Length(word)) => return format!("|{}|", self.name(word)),
            Term::Measure(Measure::Place(..)) | Term::Look(_) => code(&self.0.show_term(term)),
            Term::Measure(Measure::Count(kinds)) => format!("the number of {} cells", self.symbols(kinds)),
            Term::Measure(Measure::Each(kinds)) => format!("the count of each symbol of {}", self.symbols(kinds)),
            Term::Measure(Measure::Islands(kinds, moves)) => {
                format!("the number of groups of {} cells {}", self.symbols(kinds), joined(moves))
            }
            Term::Measure(Measure::Largest(kinds, moves)) => {
                format!("the largest group of {} cells {}", self.symbols(kinds), joined(moves))
            }
            Term::Measure(Measure::Enclosed(kinds, moves)) => {
                format!("the number of groups of {} cells {} that touch no edge", self.symbols(kinds), joined(moves))
            }
        };
        format!("\\mbox{{{words}}}")
    }

    fn tuple<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> String {
        format!("({})", exprs.into_iter().map(|expr| self.maths(expr)).collect::<Vec<_>>().join(", "))
    }

    fn place(&self, place: &Place) -> String {
        let first = self.tuple(place.extents.iter().map(|extent| &extent.first));
        if !place.is_block() {
            return format!("the cell ${first}$");
        }
        let last = self.tuple(place.extents.iter().map(|extent| extent.last()));
        format!("the block from ${first}$ to ${last}$")
    }

    pub fn cases(&self) -> String {
        let between = if self.0.blank_between { " An empty line stands between two cases." } else { "" };
        match &self.0.cases {
            Cases::One => "The input has, in this order:\n".to_owned(),
            Cases::Counted => format!(
                "The first line has the number of cases, ${}$.{between} Each case has:\n",
                self.name(Var::CASES)
            ),
            Cases::Until(sentinel) => {
                format!("The line {} follows the last case.{between} Each case has:\n", code(&sentinel.join(" ")))
            }
            Cases::UntilEof => format!("Cases follow each other to the end of the input.{between} Each case has:\n"),
        }
    }

    pub fn lines(&self) -> String {
        let describe = |line: &Line| match *line {
            Line::Integers(ref vars) => format!("a line with {}", self.names(vars)),
            Line::Word(var) => format!("a line with the word {}", self.names(&[var])),
            Line::List(index) if self.0.lists[index].on_one_line => format!("a line with {}", self.run(index)),
            Line::List(index) => self.repeated(index),
            Line::IntegersAndList(ref vars, index) => {
                format!("a line with {}, and then {}", self.names(vars), self.run(index))
            }
            Line::Grid(index) => self.grid(&self.0.grids[index]),
            Line::Fields { ref grids, ref glue } => self.fields(&self.0.grids[grids.clone()], glue),
            Line::Blank => "an empty line".to_owned(),
        };
        itemize(self.0.lines.iter().map(describe).collect())
    }

    /// The items of a list on one line.
    fn run(&self, index: usize) -> String {
        let list = &self.0.lists[index];
        let gap = if list.is_packed { ", with nothing between them" } else { "" };
        format!("${}$ values {}{gap}", self.maths(&list.length), self.names(&list.vars))
    }

    /// A list that has a line for each item.
    fn repeated(&self, index: usize) -> String {
        let list = &self.0.lists[index];
        let command = |command: &Command| {
            let label = self.0.variables[list.vars[0].0].labels.get(command.value as usize);
            let first = code(label.unwrap_or(&command.value.to_string()));
            format!("{} where ${}$ is {first}", self.names(&command.vars), self.name(list.vars[0]))
        };
        let mut parts = vec![self.names(list.printed())];
        if !list.commands.is_empty() {
            parts = vec![list.commands.iter().map(command).collect::<Vec<_>>().join("; or ")];
        }
        parts.extend(self.0.own_list(index).map(|own| self.run(own)));
        parts.retain(|part| !part.is_empty());
        let number =
            list.number.map_or(String::new(), |number| format!(", numbered by ${}$ from 1", self.name(number)));
        format!("${}$ lines{number}, each with {}", self.maths(&list.length), parts.join(", and then "))
    }

    fn grid(&self, grid: &GridSpec) -> String {
        let is_named = self.0.grids.len() > 1 || self.0.has_claims();
        let name = if is_named { format!("{}: ", code(&grid.name)) } else { String::new() };
        format!("{name}{}. A cell is {}", self.rows(grid), legend(grid))
    }

    fn fields(&self, grids: &[GridSpec], glue: &str) -> String {
        let gap = match glue {
            " " => "a space".to_owned(),
            "" => "nothing".to_owned(),
            sign => code(sign),
        };
        let fields: Vec<String> =
            grids.iter().map(|grid| format!("{}, which is {}", escaped(&grid.name), legend(grid))).collect();
        format!(
            "{}. A cell has these fields, with {gap} between them: {}",
            self.rows(&grids[grids.len() - 1]),
            fields.join("; ")
        )
    }

    fn rows(&self, grid: &GridSpec) -> String {
        let layers = grid.layers().map_or(String::new(), |layers| format!("${}$ layers of ", self.maths(layers)));
        let gap =
            if grid.spacing == Spacing::Spaced { "separated by single spaces" } else { "with nothing between them" };
        let blank = if grid.blank_after_layer { ", and an empty line after each layer" } else { "" };
        format!("{layers}${}$ rows of ${}$ cells, {gap}{blank}", self.maths(grid.rows()), self.maths(grid.cols()))
    }

    pub fn points(&self) -> String {
        let spec = self.0;
        let mut sentences = Vec::new();
        if spec.has_board() && !spec.prints_board() {
            sentences.push(format!(
                "The board has ${}$ rows and ${}$ columns.",
                self.maths(spec.board().rows()),
                self.maths(spec.board().cols())
            ));
        }
        if !spec.places().is_empty() {
            let order =
                if spec.board().layers().is_some() { "its layer, row and column" } else { "its row and column" };
            sentences.push(format!("A cell is named by {order}, counted from {}.", spec.origin));
        }
        for point in &spec.points {
            let each = if spec.list_of(point.place.exprs()).is_some() { ", for each such line" } else { "" };
            sentences.push(format!("``{}'' is {}{each}.", escaped(&point.name), self.place(&point.place)));
        }
        sentences.extend(spec.fences.as_ref().map(|fences| self.fences(fences)));
        sentences.into_iter().map(|sentence| sentence + "\n").collect()
    }

    fn fences(&self, fences: &Fences) -> String {
        match fences {
            Fences::Bits(values) => {
                let sides = ["above it", "below it", "to its left", "to its right"].into_iter().zip(values);
                let parts: Vec<String> = sides
                    .filter(|(_, value)| **value != 0)
                    .map(|(side, value)| format!("{value} for a wall {side}"))
                    .collect();
                format!("A cell's number is the sum of {}.", listed(&parts, "and"))
            }
            Fences::Between([a, b]) => {
                format!("A wall stands between {} and {}, for each such line.", self.place(a), self.place(b))
            }
            Fences::Along([a, b]) => {
                format!(
                    "A wall runs from the corner ${}$ to the corner ${}$, for each such line.",
                    self.tuple(a),
                    self.tuple(b)
                )
            }
        }
    }

    pub fn constraints(&self) -> String {
        let mut items = Vec::new();
        let mut rules: Vec<&Rule> = self.0.rules(Standard::Legal).collect();
        // The numbers that stand for a name's tokens are not in the input.
        let has_labels = |value: &Expr| value.sole_var().is_some_and(|var| !self.0.variables[var.0].labels.is_empty());
        rules.retain(|rule| !matches!(rule, Rule::OneOf(value, _) if has_labels(value)));
        for (var, variable) in self.0.vars().zip(&self.0.variables).filter(|(_, variable)| !variable.labels.is_empty())
        {
            items.push(format!(
                "${}$ is {}",
                self.name(var),
                listed(&variable.labels.iter().map(|label| code(label)).collect::<Vec<_>>(), "or")
            ));
        }
        while !rules.is_empty() {
            let rule = rules.remove(0);
            // `1 <= N` and `N <= 50` are written as one chain.
            let sequel = rules.iter().position(|next| {
                matches!((rule, next), (Rule::Compare(Expr::Number(_), Relation::AtMost, middle), Rule::Compare(same, Relation::AtMost, _)) if middle == same)
            });
            items.push(match (rule, sequel.map(|index| rules.remove(index))) {
                (Rule::Compare(low, _, middle), Some(Rule::Compare(_, _, high))) => {
                    format!("${} \\le {} \\le {}$", self.maths(low), self.maths(middle), self.maths(high))
                }
                _ => self.rule(rule),
            });
        }
        let sums =
            if self.0.rules(Standard::Legal).any(Rule::is_total) { " A sum is over the whole input." } else { "" };
        if items.is_empty() {
            String::new()
        } else {
            format!("\nThe following is guaranteed.{sums}\n{}", itemize(items))
        }
    }

    /// What narrows a promise about the items of `var`, if those stand on each line of another list.
    fn extent(&self, var: Var) -> &'static str {
        match self.0.usage(var) {
            Use::Item(list) if self.0.lists[list].within.is_some() => " of a line",
            _ => "",
        }
    }

    pub fn rule(&self, rule: &Rule) -> String {
        match rule {
            Rule::Compare(a, relation, b) => format!("${} {} {}$", self.maths(a), sign(*relation), self.maths(b)),
            Rule::Holds(condition) => format!("${}$", self.maths(condition)),
            Rule::Every(claim) => format!("{} holds throughout", code(&claim.text)),
            Rule::Forms(kinds, figure) => {
                let figures = match figure {
                    Figure::Rectangle => "one filled rectangle",
                    Figure::Rectangles => "filled rectangles that do not touch, even at a corner",
                    Figure::Segments => "straight segments that do not touch, even at a corner",
                };
                format!("the {} cells form {figures}", self.symbols(*kinds))
            }
            Rule::Fits(kinds, [rows, cols]) => {
                format!(
                    "some ${}$ by ${}$ block has only {} cells",
                    self.maths(rows),
                    self.maths(cols),
                    self.symbols(*kinds)
                )
            }
            Rule::Apart(place, gap) => {
                let verb = if *gap == Gap::Apart { "overlaps or touches" } else { "overlaps" };
                format!("on no line {} {verb} that of another line", self.place(place))
            }
            Rule::Within(grid, rule) => {
                format!("in {}, {}", escaped(&self.0.grids[*grid].name), Writer(self.0.focus(*grid)).rule(rule))
            }
            Rule::OneOf(value, choices) => {
                format!(
                    "${}$ is {}",
                    self.maths(value),
                    listed(&choices.iter().map(|choice| format!("${}$", self.maths(choice))).collect::<Vec<_>>(), "or")
                )
            }
            Rule::Differ(a, b) => format!("${} \\ne {}$", self.tuple(a), self.tuple(b)),
            Rule::Distinct(vars) if self.0.words().any(|word| word == vars[0]) => {
                format!("no letter of {} repeats", self.names(vars))
            }
            Rule::Distinct(vars) => format!("no two items{} have the same {}", self.extent(vars[0]), self.names(vars)),
            Rule::Sorted(var) => {
                format!("{} never falls from one item{} to the next", self.names(&[*var]), self.extent(*var))
            }
            Rule::Spelt(word, spelling) => {
                let instead: String = spelling.instead.iter().map(|word| format!(", or is {}", code(word))).collect();
                format!(
                    "{} is made of the letters {}{instead}",
                    self.names(&[*word]),
                    code(&spelling.letters.iter().collect::<String>())
                )
            }
            Rule::At(place, kinds) => format!("{} is {}", self.place(place), self.symbols(*kinds)),
            Rule::Border(kinds) => format!("each of the outermost cells is {}", self.symbols(*kinds)),
            Rule::Solvable(Reach::Target, _) => "the target can be reached".to_owned(),
            Rule::Solvable(Reach::Everything, _) => "every cell that is not a wall can be reached".to_owned(),
            Rule::Solvable(Reach::Together(kinds), _) => {
                format!("all {} cells can be reached from each other", self.symbols(*kinds))
            }
            Rule::Walkable(_) => "there is a way that keeps the rules".to_owned(),
            Rule::Unwalkable(_) => "no way that keeps the rules leads to the end".to_owned(),
            Rule::NotSentinel => "no case starts with the line that ends the input".to_owned(),
            Rule::Adjacent(_) => "some two cells that are not walls are one move apart".to_owned(),
            Rule::Stacked(kinds) => {
                format!("each {} cell is on the bottom row or on another such cell", self.symbols(*kinds))
            }
            Rule::WithinTop(class) => {
                let class = &self.0.alphabet().classes()[*class];
                let top = class.top.as_ref().map(|top| self.maths(top)).unwrap_or_default();
                match class.spans[0] {
                    Span::Numbers(..) => format!("no {} is over ${top}$", escaped(&class.name)),
                    _ => format!("each {} is one of the first ${top}$ letters", escaped(&class.name)),
                }
            }
        }
    }
}

fn sign(relation: Relation) -> &'static str {
    ["<", "\\le", "=", "\\ne", "\\ge", ">"][relation as usize]
}

/// What a cell of `grid` may be.
fn legend(grid: &GridSpec) -> String {
    let class = |class: &Class| {
        format!("{} ({})", class.spans.iter().map(span).collect::<Vec<_>>().join(", "), escaped(&class.name))
    };
    listed(&grid.alphabet.classes().iter().map(class).collect::<Vec<_>>(), "or")
}

fn span(span: &Span) -> String {
    match span.ends() {
        [first, _] if first == " " => "a space".to_owned(),
        [first, last] if first == last => code(&first),
        [first, last] => format!("{} to {}", code(&first), code(&last)),
    }
}
