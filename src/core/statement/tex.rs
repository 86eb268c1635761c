//! Formulas in one plain spelling, whether they came as TeX, as Unicode signs, or from copying a page.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::core::base::text::regex;

/// What every ellipsis becomes.
pub const DOTS: &str = "…";

/// Each pattern, and what it becomes.
const REWRITINGS: [(&str, &str); 32] = [
    // Markup that only styles or spaces.
    (r"\\(?:hspace|vspace|phantom)\*?\{[^}]*\}", " "),
    (r"_ *\\(?:math[a-z]+|text[a-z]*|rm)\{([^}]*)\}", "_{$1}"),
    (r"\\(?:math[a-z]+|text[a-z]*|operatorname|emph)\{([^}]*)\}", "$1"),
    (r"\\(?:q?quad|[ ;:])|~|\x{3000}", " "),
    (r"(\d) *\\, *(\d)", "$1$2"),
    (r"([A-Za-z0-9])\$([A-Za-z0-9])", "$1 $2"),
    (r"\$|\\(?:left|right|displaystyle|rm|it)\b|\\[,!()\[\]]|\x{200b}|\*\*\B|\B\*\*", ""),
    (r" *([_^]) +", "$1"),
    (r" +([_^])([{0-9])", "$1$2"),
    // Groups of digits, and subscripts that copying has flattened.
    (r"\{,\}", ","),
    (r"(\d)[ \x{2009}\x{202f}](000)(?:[ \x{2009}\x{202f}](000))?(?:[ \x{2009}\x{202f}](000))?\b", "$1$2$3$4"),
    (r"\b([A-Za-z])(?:r,c|i,j)\b", "${1}_{i,j}"),
    // The spellings of signs.
    (r" *(?:≤|≦|⩽|=<|\\leqslant|\\leqq|\\leq|\\le) *", " <= "),
    (r" *(?:≥|≧|⩾|\\geqslant|\\geqq|\\geq|\\ge) *", " >= "),
    (r" *(?:≠|\\neq|\\ne|\\not ?=) *", " != "),
    (r" *(?:＜|\\lt) *", " < "),
    (r" *(?:＞|\\gt) *", " > "),
    (r"\\dots[bcimo]\b|\\[lcvd]?dots|\.\.\.|⋯|⋮|⋱|︙", DOTS),
    (r"×|·|⋅|\\times|\\cdot", "*"),
    (r"−|–", "-"),
    (r"\\[lr]?vert *|∣", "|"),
    (r"\\(?:Rightarrow|implies)|⇒|⟹", " implies "),
    (r"\\in\b|∈", " in "),
    (r"\\lbrace|\\\{|\\lfloor|（", "("),
    (r"\\rbrace|\\\}|\\rfloor|）", ")"),
    (r"\\d?frac\{([^}]*)\}\{([^}]*)\}", "($1)/($2)"),
    (r"\\(min|max|sum)\b *", "$1"),
    (r"\\bmod\b|\bmod\b", "%"),
    ("，|、", ", "),
    // The signs of programming languages.
    (r"(\d)\*\*(\d)", "$1^$2"),
    ("==", "="),
    ("  +", " "),
];

/// `line` with its formulas spelt plainly, and each symbol that it quotes in backticks.
pub fn plain(line: &str) -> String {
    static PATTERNS: LazyLock<[(Regex, &str); REWRITINGS.len()]> =
        LazyLock::new(|| REWRITINGS.map(|(from, to)| (regex(from), to)));
    let mut plain = String::new();
    // Every second piece is quoted, and stays as it is.
    for (index, piece) in with_backticks(line).split('`').enumerate() {
        if index % 2 == 1 {
            plain += &format!("`{}`", piece.trim());
            continue;
        }
        let mut piece = piece.to_owned();
        for (from, to) in &*PATTERNS {
            piece = from.replace_all(&piece, *to).into_owned();
        }
        plain += &piece;
    }
    plain
}

fn with_backticks(line: &str) -> String {
    static TYPEWRITER: LazyLock<Regex> = LazyLock::new(|| regex(r"\\(?:texttt|mathtt|t)\{\\?([^}]*)\}"));
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?:``|['"‘“「])`?([^ `])`?(?:''|['"’”」])"#));
    // Some pages were escaped twice on their way to Markdown.
    let line = line.replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">").replace('\u{a0}', " ");
    QUOTED.replace_all(&TYPEWRITER.replace_all(&line, "`$1`"), "`$1`").into_owned()
}

/// Copying a formula from a page puts each subscript and each exponent on a line of its own. This puts them back.
pub fn mend_copied_scripts(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let text = regex(r"([A-Za-z]) \n([^\n]{1,12})\n\x{200b}\n ").replace_all(&text, "${1}_{$2}");
    regex(r"(\d) \n(-?\d{1,2})\n ").replace_all(&text, "$1^{$2}").into_owned()
}
