//! Source files as people save them. The user's file is only ever read; a UTF-8 copy is compiled.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use encoding_rs::{EUC_KR, WINDOWS_1252};
use regex_lite::Regex;

use crate::store;
use crate::text;

/// Matches an `#include` in quotes, and captures the header's name.
pub(super) const QUOTED_INCLUDE: &str = r#"(?m)^\s*#\s*include\s*"([^"\n]+)""#;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// The text, with LF line ends and no byte-order mark.
    pub text: String,
}

/// The files that a program uses in place of the standard streams.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Redirects {
    pub inputs: Vec<String>,
    pub output: Option<String>,
    /// A file that it reads and that cannot be put in its scratch folder.
    pub elsewhere: Option<String>,
}

impl Redirects {
    /// Those of its files that are `is_live` on a judge, which gives a program none.
    pub fn live(&self, is_live: impl Fn(&str) -> bool) -> Vec<String> {
        self.inputs.iter().chain(&self.output).chain(&self.elsewhere).filter(|file| is_live(file)).cloned().collect()
    }

    /// What to tell the user of the program `name`, for each file that `is_live` on a judge.
    pub fn notes(&self, name: &str, is_live: impl Fn(&str) -> bool) -> Vec<String> {
        let given = self
            .inputs
            .iter()
            .map(|file| (file, "so each input is also put in that file; a judge gives only standard input"));
        let taken = self
            .output
            .iter()
            .map(|file| (file, "so that file counts where nothing is printed; a judge reads only standard output"));
        let lost = self.elsewhere.iter().map(|file| (file, "which it is not given; make it read standard input"));
        given
            .chain(taken)
            .chain(lost)
            .filter(|(file, _)| is_live(file))
            .map(|(file, consequence)| format!("{name} names {file}, {consequence}"))
            .collect()
    }
}

/// The classes that decide how a Java source is saved and started.
#[derive(Debug, PartialEq, Eq)]
pub struct Classes {
    pub public: String,
    /// With its package.
    pub main: String,
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns here are constant and tested")
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, &store::read(path, store::MAX_SOURCE)?))
    }

    fn new(path: &Path, bytes: &[u8]) -> Self {
        let (announced, mark) = text::sniff(bytes);
        // Korean editors save CP949, which is what encoding_rs calls EUC-KR. Any bytes are valid Windows-1252.
        let decoded = [announced, EUC_KR]
            .into_iter()
            .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]));
        let text = decoded
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(&bytes[mark..]).0)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        // Python would take the copy for the encoding that the original declares.
        let text = pattern(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+").replace(&text, "${1}utf-8").into_owned();
        Self { path: path.to_owned(), text }
    }

    /// The headers that the source includes in quotes, directly or not, by their paths.
    pub fn headers(&self) -> BTreeMap<PathBuf, String> {
        let include = pattern(QUOTED_INCLUDE);
        let (mut found, mut pending) = (BTreeMap::new(), vec![(self.path.clone(), self.text.clone())]);
        while let Some((path, text)) = pending.pop() {
            for name in include.captures_iter(&text) {
                let header = store::real(store::folder_of(&path).join(&name[1]))
                    .ok()
                    .filter(|header| header.is_file() && !found.contains_key(header));
                if let Some(header) = header.and_then(|header| Self::read(&header).ok()) {
                    found.insert(header.path.clone(), header.text.clone());
                    pending.push((header.path, header.text));
                }
            }
        }
        found
    }

    /// Whether each line that names `file` closely follows a test for the judge.
    pub fn guards(&self, file: &str) -> bool {
        let lines: Vec<&str> = self.text.lines().collect();
        let is_guarded =
            |row: usize| lines[row.saturating_sub(4)..=row].iter().any(|line| line.contains("ONLINE_JUDGE"));
        (0..lines.len()).filter(|&row| lines[row].contains(file)).all(is_guarded)
    }

    pub fn classes(&self) -> Classes {
        let noise = pattern(r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#);
        let code = noise.replace_all(&self.text, " ");
        let package = pattern(r"\bpackage\s+([^;]+);")
            .captures(&code)
            .map(|found| found[1].split_whitespace().collect::<String>() + ".");
        let token = pattern(
            r"[{}]|(\bpublic\s+(?:\w+\s+|@\w+\s*(?:\([^)]*\))?\s*)*?)?(?:^|[\s;]|\b)(?:class|interface|enum|record)\s+([^\s{<(;]+)|\bvoid\s+main\s*\(",
        );
        // One entry for each open brace, named if it opened a class.
        let (mut open, mut next): (Vec<Option<&str>>, _) = (Vec::new(), None);
        let (mut public, mut mains) = (None, Vec::new());
        for found in token.captures_iter(&code) {
            match (&found[0], found.get(2)) {
                ("{", _) => open.push(next.take()),
                ("}", _) => _ = open.pop(),
                (_, Some(name)) => {
                    next = Some(name.as_str());
                    if public.is_none() && open.is_empty() && found.get(1).is_some() {
                        public = next;
                    }
                }
                _ => mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$")),
            }
        }
        let main = mains.iter().find(|&main| main == "Main" || Some(main.as_str()) == public);
        let main = main.or_else(|| mains.iter().find(|&main| main == "Solution")).or(mains.first());
        let public = public.filter(|name| !name.contains('/')).unwrap_or("Main");
        Classes { public: public.to_owned(), main: package.unwrap_or_default() + main.map_or(public, String::as_str) }
    }

    /// A Java source without its `package` line.
    pub fn without_package(&self) -> String {
        pattern(r"(?m)^[ \t]*package\s[^;]*;").replace(&self.text, "").into_owned()
    }

    pub fn redirects(&self) -> Redirects {
        let live =
            pattern(r"(?s)/\*.*?\*/|(?m:^[ \t]*(?://|#[^\n\w]*(?:sys|input|f)\b)[^\n]*)").replace_all(&self.text, "");
        let mut redirects = Redirects::default();
        for found in pattern(r#"(?i)["']([^"'\n]+\.(?:txt|in|inp|out))["'](\s*,\s*["']w)?"#).captures_iter(&live) {
            let (name, path) = (found[1].to_owned(), Path::new(&found[1]));
            let is_inside = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            match (found.get(2).is_some() || file.ends_with(".out") || file.starts_with("out"), is_inside) {
                (true, true) => redirects.output = Some(name),
                (true, false) => {}
                (false, true) if redirects.inputs.contains(&name) => {}
                (false, true) => redirects.inputs.push(name),
                // Many programs read such a file only away from the judge.
                (false, false) if self.text.contains("/dev/stdin") => {}
                (false, false) => redirects.elsewhere = Some(name),
            }
        }
        redirects
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(text: &str) -> Source {
        Source::new(Path::new("a"), text.as_bytes())
    }

    #[test]
    fn java_classes_are_found_past_comments_strings_and_nesting() {
        let cases = [
            (
                "package a. b;\n// public class No {\nclass P {} public final class Q<T> { String s = \"}\"; static void main(String[] a) {} }",
                "Q",
                "a.b.Q",
            ),
            (
                "class A { char c = '{'; } class B { public static class C { public static void main(String... a) {} } }",
                "Main",
                "B$C",
            ),
            (
                "import x.y;public class 보물섬{ Object o = int.class; public static void main (String[] a) {} }",
                "보물섬",
                "보물섬",
            ),
            ("class A { void main() {} } class Solution { void main() {} }", "Main", "Solution"),
            ("public @SuppressWarnings(\"all\") class A { void main() {} }", "A", "A"),
        ];
        for (text, public, main) in cases {
            assert_eq!(source(text).classes(), Classes { public: public.to_owned(), main: main.to_owned() });
        }
    }

    #[test]
    fn cp949_becomes_utf8_and_says_so() {
        let bytes = [b"# -*- coding: cp949 -*-\r\n# ", &*EUC_KR.encode("똠 보물").0].concat();
        assert_eq!(Source::new(Path::new("a"), &bytes).text, "# -*- coding: utf-8 -*-\n# 똠 보물");
    }

    #[test]
    fn only_live_redirects_count() {
        let text = "// freopen(\"old.txt\")\n# sys.stdin = open('older.txt')\nfreopen(\"input.txt\", \"r\", stdin); freopen(\"a.txt\", \"w\", stdout); open('../x.in')";
        let expected = Redirects {
            inputs: vec!["input.txt".into()],
            output: Some("a.txt".into()),
            elsewhere: Some("../x.in".into()),
        };
        assert_eq!(source(text).redirects(), expected);
    }
}
