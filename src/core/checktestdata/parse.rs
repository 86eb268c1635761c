//! From the text of a script to its commands.

use anyhow::{Result, bail, ensure};

use crate::core::base::text::regex;

/// The deepest nesting of blocks and of operators, which keeps the stack small.
const MOST_DEPTH: usize = 100;

pub struct Script(pub(super) Vec<Command>);

pub(super) struct Command {
    pub line: usize,
    pub name: String,
    pub arguments: Vec<Expr>,
    /// The commands of a loop, or of an `IF` whose test holds.
    pub body: Vec<Command>,
    /// Those after `ELSE`, or the one between the rounds of a loop.
    pub other: Vec<Command>,
}

pub(super) enum Expr {
    Integer(i128),
    Float(f64),
    Text(String),
    /// With its indices, if it is an array.
    Variable(String, Vec<Expr>),
    /// A word in capitals, such as `STRLEN` or `ISEOF`, or an operator.
    Call(String, Vec<Expr>),
}

/// The binary operators, the loosest first.
const OPERATORS: [&[&str]; 6] =
    [&["="], &["&&", "||"], &["<", "<=", ">", ">=", "==", "!="], &["+", "-"], &["*", "/", "%"], &["^"]];

/// The levels of [`OPERATORS`] that `!` and a sign apply to.
const UNDER_NOT: usize = 2;
const UNDER_SIGN: usize = 5;

struct Parser<'a> {
    /// Each with its line.
    tokens: Vec<(usize, &'a str)>,
    next: usize,
    depth: usize,
}

impl Script {
    pub fn parse(text: &str) -> Result<Self> {
        let pattern = regex(r#"#.*|\n|"(?:[^"\\]|\\[\s\S])*"|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|\w+|[<>=!]=|&&|\|\||\S"#);
        let mut line = 1;
        let mut tokens = Vec::new();
        for token in pattern.find_iter(text).map(|found| found.as_str()) {
            if token != "\n" && !token.starts_with('#') {
                tokens.push((line, token));
            }
            line += token.matches('\n').count();
        }
        let mut parser = Parser { tokens, next: 0, depth: 0 };
        let commands = parser.block()?;
        ensure!(parser.peek().is_empty(), "line {}: `{}` ends no block", parser.line(), parser.peek());
        Ok(Self(commands))
    }
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.get(self.next).map_or("", |&(_, token)| token)
    }

    fn line(&self) -> usize {
        self.tokens.get(self.next).or(self.tokens.last()).map_or(1, |&(line, _)| line)
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.next += 1;
        token
    }

    fn skips(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(self.skips(token), "line {}: `{token}` is missing", self.line());
        Ok(())
    }

    fn go_deeper(&mut self) -> Result<()> {
        self.depth += 1;
        ensure!(self.depth <= MOST_DEPTH, "line {}: it is nested over {MOST_DEPTH} deep", self.line());
        Ok(())
    }

    fn block(&mut self) -> Result<Vec<Command>> {
        let mut commands = Vec::new();
        while !["", "END", "ELSE"].contains(&self.peek()) {
            commands.push(self.command()?);
        }
        Ok(commands)
    }

    fn command(&mut self) -> Result<Command> {
        self.go_deeper()?;
        let line = self.line();
        let name = self.take().to_owned();
        let mut command = Command { line, name, arguments: Vec::new(), body: Vec::new(), other: Vec::new() };
        match &command.name[..] {
            "SPACE" | "NEWLINE" | "EOF" => {}
            "INT" | "FLOAT" | "FLOATP" | "STRING" | "REGEX" | "ASSERT" | "SET" | "UNSET" => {
                command.arguments = self.list("(", ")")?;
            }
            "IF" => {
                command.arguments = self.list("(", ")")?;
                command.body = self.block()?;
                if self.skips("ELSE") {
                    command.other = self.block()?;
                }
                self.expect("END")?;
            }
            "REP" | "REPI" | "WHILE" | "WHILEI" => {
                self.expect("(")?;
                if command.name.ends_with('I') {
                    command.arguments.push(self.expression(0)?);
                    self.expect(",")?;
                }
                command.arguments.push(self.expression(0)?);
                if self.skips(",") {
                    command.other.push(self.command()?);
                }
                self.expect(")")?;
                command.body = self.block()?;
                self.expect("END")?;
            }
            unknown => bail!("line {line}: `{unknown}` is no command"),
        }
        self.depth -= 1;
        Ok(command)
    }

    fn list(&mut self, open: &str, close: &str) -> Result<Vec<Expr>> {
        self.expect(open)?;
        let mut items = vec![self.expression(0)?];
        while self.skips(",") {
            items.push(self.expression(0)?);
        }
        self.expect(close)?;
        Ok(items)
    }

    /// An expression whose operators are at this `level` or tighter.
    fn expression(&mut self, level: usize) -> Result<Expr> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let outer_depth = self.depth;
        let mut left = self.expression(level + 1)?;
        while operators.contains(&self.peek()) {
            self.go_deeper()?;
            let operator = self.take().to_owned();
            left = Expr::Call(operator, vec![left, self.expression(level + 1)?]);
        }
        self.depth = outer_depth;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr> {
        self.go_deeper()?;
        let line = self.line();
        let token = self.take();
        let operand = match token.as_bytes() {
            b"(" => {
                let inner = self.expression(0)?;
                self.expect(")")?;
                inner
            }
            b"!" => Expr::Call("!".to_owned(), vec![self.expression(UNDER_NOT)?]),
            b"-" => Expr::Call("-".to_owned(), vec![Expr::Integer(0), self.expression(UNDER_SIGN)?]),
            [b'"', .., b'"'] => Expr::Text(unescaped(&token[1..token.len() - 1])),
            [b'0'..=b'9', ..] if token.contains(['.', 'e', 'E']) => Expr::Float(token.parse()?),
            [b'0'..=b'9', ..] => Expr::Integer(token.parse()?),
            [b'a'..=b'z', ..] if self.peek() == "[" => Expr::Variable(token.to_owned(), self.list("[", "]")?),
            [b'a'..=b'z', ..] => Expr::Variable(token.to_owned(), Vec::new()),
            [b'A'..=b'Z', ..] if self.peek() == "(" => Expr::Call(token.to_owned(), self.list("(", ")")?),
            [b'A'..=b'Z', ..] => Expr::Call(token.to_owned(), Vec::new()),
            _ => bail!("line {line}: a value is missing before `{token}`"),
        };
        self.depth -= 1;
        Ok(operand)
    }
}

/// The text of a string. A backslash that starts no escape stands for itself.
fn unescaped(literal: &str) -> String {
    let replace = |found: &regex_lite::Captures| match &found[1] {
        "\n" => String::new(),
        "n" => "\n".to_owned(),
        "t" => "\t".to_owned(),
        "r" => "\r".to_owned(),
        "b" => "\u{8}".to_owned(),
        other => u8::from_str_radix(other, 8).map_or(other.to_owned(), |code| char::from(code).to_string()),
    };
    regex(r#"\\([0-7]{1,3}|[\nntrb"\\])"#).replace_all(literal, replace).into_owned()
}
