//! Pieces of TeX that hold users' text.

/// `text` with nothing left in it that TeX would act on.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", escaped(text))
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String], last: &str) -> String {
    match items {
        [rest @ .., final_item] if !rest.is_empty() => format!("{} {last} {final_item}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn itemize(items: Vec<String>) -> String {
    format!(
        "\\begin{{itemize}}\n{}\\end{{itemize}}\n",
        items.iter().map(|item| format!("  \\item {item}\n")).collect::<String>()
    )
}
