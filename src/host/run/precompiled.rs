//! The whole C++ library as a precompiled header. Reading `bits/stdc++.h` is most of the time that GCC takes for a
//! solution, and the object code is the same either way.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::cache::{self, Build};
use super::deadline::Deadline;
use super::source::pattern;
use super::steps::{Aid, Steps};

const OBJECT: &str = "main.o";
const HEADER: &str = "gridsmith-library.h";
const HEADER_TEXT: &str = "#include <bits/stdc++.h>\n";

/// Only blanks and comments may stand before the library, as a macro or a pragma could change what it means.
const STARTS_WITH_LIBRARY: &str =
    r"\A(?:\s|//[^\n\\]*\n|/\*[^*]*\*+(?:[^*/][^*]*\*+)*/)*#\s*include\s*<bits/stdc\+\+\.h>";

/// Making one takes about as long as it saves in this many builds, so it is made only once they have wanted it.
const BUILDS_TO_PAY: usize = 3;

/// A compiler is not cut short, so none is made with less time than this before a deadline.
const TIME_TO_MAKE: Duration = Duration::from_secs(12);

/// Builds `steps`, whose first command has GCC compile the file called `source`. The header is used if it suits them.
pub fn build(steps: &Steps, source: &str, deadline: &Deadline) -> Result<Build> {
    steps.build_with(|| {
        let build = find_or_make(&header_steps(steps, source)?, deadline)?;
        // If GCC finds the precompiled header unfit, it reads the plain one beside it.
        let header = build.folder.join(HEADER).to_string_lossy().into_owned();
        // The last flag lists the headers within it, so that the cache sees when one of them changes.
        Some(Aid { flags: vec!["-include".to_owned(), header, "-fpch-deps".to_owned()], build })
    })
}

/// The steps that make the header, with the very flags of `steps`.
fn header_steps(steps: &Steps, source: &str) -> Option<Steps> {
    let command = steps.commands.first()?;
    let has = |word: &str| command.iter().any(|own| own == word);
    let is_plain = ["-c", source, OBJECT].into_iter().all(has) && !has("-include") && !has("-imacros");
    if !is_plain || !pattern(STARTS_WITH_LIBRARY).is_match(steps.files.get(Path::new(source))?) {
        return None;
    }
    let mut words = Vec::new();
    for word in command {
        match &word[..] {
            OBJECT => words.push(format!("{HEADER}.gch")),
            own if own == source => words.extend(["-MD", "-x", "c++-header", HEADER].map(str::to_owned)),
            _ => words.push(word.clone()),
        }
    }
    let files = BTreeMap::from([(HEADER.into(), HEADER_TEXT.to_owned())]);
    Some(Steps { files, commands: vec![words], ..steps.clone() })
}

/// The build of `header`, if the cache has it or it is now worth making.
fn find_or_make(header: &Steps, deadline: &Deadline) -> Option<Build> {
    let identity = header.full_identity();
    if let Some(build) = cache::find(&identity) {
        return Some(build);
    }
    let has_time = deadline.check().ok()?.is_none_or(|left| left >= TIME_TO_MAKE);
    let is_due = has_time && cache::count_occasion(&identity)?.is_multiple_of(BUILDS_TO_PAY);
    if is_due { header.build().ok() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_stand_before_the_library() {
        let starts_with_library = |start: &str| pattern(STARTS_WITH_LIBRARY).is_match(&format!("{start}{HEADER_TEXT}"));
        for start in ["", "\n  ", "// a\n/* b\n * c **/\n"] {
            assert!(starts_with_library(start), "{start}");
        }
        for start in
            ["#define int long\n", "#pragma GCC optimize(3)\n", "// ", "// a\\\n", "/* a */ int b; /* c */", "/*"]
        {
            assert!(!starts_with_library(start), "{start}");
        }
    }
}
