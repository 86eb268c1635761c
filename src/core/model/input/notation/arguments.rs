//! Reading `arguments`: for each argument of a function, a pattern of JSON with the layout's names in it.

use super::tokens::{Token, Tokens};
use crate::core::base::text::{Mistake, Snippet, excerpt};
use crate::core::model::input::{Argument, Cases, Expr, Form, InputSpec, Line, Quoting, Use, Var};

const PATTERNS: &str = r#"write `k`, `"word"`, `[a]`, `[r, c]`, `[[r, c]]`, `[[grid]]`, `[["grid"]]` or `["grid"]`"#;

/// The most arrays within each other.
const DEEPEST: usize = 2;

/// Names within some square brackets.
struct Pattern<'a> {
    depth: usize,
    names: Vec<&'a str>,
    is_quoted: bool,
}

pub fn read(spec: &mut InputSpec, text: Snippet) -> Result<(), Mistake> {
    for line in text.text.lines() {
        let mut tokens = Tokens::new(text, line)?;
        if tokens.peek() == Token::End {
            continue;
        }
        let own_name = if tokens.peek_at(1) == Token::Sign("=") { tokens.take_name() } else { None };
        tokens.accept("=");
        let pattern = pattern(&mut tokens)?;
        let refuse = |cause: &str| text.mistake(line.trim(), cause, PATTERNS);
        let form = form_of(spec, &pattern).ok_or_else(|| refuse("the layout has nothing of this form"))?;
        let name = own_name.unwrap_or(pattern.names[0]).to_owned();
        spec.arguments.push(Argument { name, form });
    }
    match objection(spec) {
        Some(cause) => Err(text.mistake(text.text, cause, "make the layout and the arguments agree")),
        None => Ok(()),
    }
}

fn pattern<'a>(tokens: &mut Tokens<'a>) -> Result<Pattern<'a>, Mistake> {
    let mut depth = 0;
    while depth < DEEPEST && tokens.accept("[") {
        depth += 1;
    }
    let is_quoted = matches!(tokens.peek(), Token::Quoted(_));
    let names = tokens.list(|tokens| match tokens.peek() {
        Token::Name(name) | Token::Quoted(name) => {
            tokens.take();
            Ok(name)
        }
        _ => Err(Mistake { remedy: PATTERNS.to_owned(), ..tokens.unexpected("a name") }),
    })?;
    for _ in 0..depth {
        tokens.expect("]")?;
    }
    tokens.end()?;
    Ok(Pattern { depth, names, is_quoted })
}

fn form_of(spec: &InputSpec, pattern: &Pattern) -> Option<Form> {
    let is_named = |grid: &usize| spec.prints_board() && pattern.names == [&spec.grids[*grid].name];
    if let Some(index) = (0..spec.grids.len()).find(is_named) {
        let quoting = match (pattern.depth, pattern.is_quoted) {
            (2, false) => Quoting::None,
            (2, true) => Quoting::Cells,
            (1, true) if spec.grids[index].alphabet.longest() == 1 => Quoting::Rows,
            _ => return None,
        };
        return spec.grids[index].layers().is_none().then_some(Form::Grid(index, quoting));
    }
    let vars: Vec<Var> = pattern.names.iter().map(|name| spec.find(name)).collect::<Option<_>>()?;
    let are_scalars = vars.iter().all(|&var| spec.usage(var) == Use::Scalar);
    match (spec.usage(vars[0]), pattern.depth, vars.len()) {
        (Use::Scalar, 0, 1) => Some(Form::Integer(vars[0])),
        (Use::Word, 0, 1) => Some(Form::Word(vars[0])),
        (Use::Scalar, 1, _) if are_scalars => Some(Form::Tuple(vars)),
        (Use::Item(index), depth, _) => {
            let list = &spec.lists[index];
            if list.printed() != vars || !list.commands.is_empty() || spec.own_list(index).is_some() {
                return None;
            }
            match (list.within.is_some(), depth) {
                (true, 1) if list.is_packed => Some(Form::Runs(index)),
                (true, 2) if !list.is_packed => Some(Form::Runs(index)),
                (false, 1) if vars.len() == 1 => Some(Form::List(index)),
                (false, 2) => Some(Form::Records(index)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Why a case could not be written as the arguments of `spec`, and read back.
fn objection(spec: &InputSpec) -> Option<String> {
    if !matches!(spec.cases, Cases::One | Cases::UntilEof) {
        return Some("calls follow each other with nothing between them, so `cases` can only be \"until eof\"".into());
    }
    if spec.arguments.is_empty() || spec.lines.iter().any(|line| matches!(line, Line::Fields { .. })) {
        return Some("a call needs an argument, and its cells have no fields".into());
    }
    let forms = || spec.arguments.iter().map(|argument| &argument.form);
    for (index, grid) in spec.grids.iter().enumerate().filter(|_| spec.prints_board()) {
        if forms().filter(|form| matches!(form, Form::Grid(found, _) if *found == index)).count() != 1 {
            return Some(format!("the grid {} must be in just one argument", excerpt(&grid.name, 1, 40)));
        }
    }
    let sides = spec.grids.iter().filter(|_| spec.prints_board()).flat_map(|grid| &grid.sides);
    let sizes: Vec<&Expr> = sides.chain(spec.lists.iter().map(|list| &list.length)).collect();
    let written: Vec<Var> = forms().flat_map(|form| form.vars(spec)).collect();
    let is_known = |&var: &Var| match written.iter().filter(|&&other| other == var).count() {
        0 => var == Var::CASES || spec.is_line_number(var) || sizes.contains(&&var.into()),
        times => times == 1,
    };
    let name = excerpt(spec.name(spec.vars().find(|var| !is_known(var))?), 1, 40);
    Some(format!("{name} must be in just one argument, or else be a side or a length"))
}
