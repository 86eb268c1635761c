//! A source with all that its site would put round it.

use super::entry::{Entry, Tongue};
use crate::core::base::text::regex;

const JAVA_DRIVER: &str = "GridsmithCall";

/// These all stand on the source's first line.
const JAVA_IMPORTS: &str =
    "import java.math.*; import java.util.*; import java.util.function.*; import java.util.stream.*; ";

/// How a source gets its driver.
pub enum Driven {
    /// The script of this name and text is started in its place, and runs it.
    Launched(&'static str, String),
    /// The file of this name and text is compiled in its place. The compiler still quotes the source in its errors.
    Wrapped(&'static str, String),
    /// This takes the place of its text, and has the class to start.
    Extended { text: String, main_class: &'static str },
}

/// `text` as a string of Python or JavaScript.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Entry {
    /// What a launcher is told of it.
    fn as_arguments(&self) -> String {
        format!("{}, {}, {}", quoted(self.class.as_deref().unwrap_or_default()), quoted(&self.name), self.arity)
    }

    /// A Python script that drives `text`, for a process that the launcher has started.
    pub fn as_script(&self, text: &str) -> String {
        format!("__import__('__main__').run({}, 'main.py', {})\n", quoted(text), self.as_arguments())
    }
}

/// `text`, whose function is `entry`, with its driver. It is to be saved as `copy`.
pub fn drive(entry: &Entry, text: &str, copy: &str) -> Driven {
    let launch = format!("main({}, {})\n", quoted(copy), entry.as_arguments());
    let launched = |name, script: &str| Driven::Launched(name, format!("{script}\n\n{launch}"));
    match entry.tongue {
        Tongue::Python => launched("gridsmith_call.py", include_str!("call.py")),
        Tongue::JavaScript => launched("gridsmith_call.cjs", include_str!("call.cjs")),
        Tongue::Cpp => Driven::Wrapped("gridsmith_call.cpp", in_cpp(entry, text, copy)),
        Tongue::Java => Driven::Extended { text: in_java(entry, text), main_class: JAVA_DRIVER },
    }
}

fn in_cpp(Entry { class, name, .. }: &Entry, text: &str, copy: &str) -> String {
    // A bare function has its own includes, and may use names that the rest of the library takes.
    let has_own_library = class.is_none() && text.contains("using namespace std");
    let library = if has_own_library { "" } else { "#include <bits/stdc++.h>\nusing namespace std;\n" };
    let function = class.as_ref().map_or(name.clone(), |class| format!("{class}::{name}"));
    format!(
        "{library}{}#define main gridsmith_own_main\n#line 1 \"{copy}\"\n{text}\n#undef main\n\
         signed main() {{ gridsmith::serve(&{function}); }}\n",
        include_str!("call.hpp")
    )
}

fn in_java(Entry { class, name, arity, .. }: &Entry, text: &str) -> String {
    let source = regex(r"(?m)^[ \t]*package\s[\w. \t]*;").replace(text, "");
    let lacks_pairs = text.contains("Pair<") && !regex(r"(?:class|record) Pair\b").is_match(text);
    let pair = if lacks_pairs { include_str!("Pair.java") } else { "" };
    // A schema reports its counts as `main` ends.
    let ending = if text.contains("GridsmithProbe") { "GridsmithProbe.finish();" } else { "" };
    let owner = class.as_deref().unwrap_or_default();
    format!(
        "{JAVA_IMPORTS}{source}\n{pair}\nfinal class GridsmithEntry {{ static final Class<?> OWNER = {owner}.class; \
         static final java.lang.String NAME = \"{name}\"; static final int ARITY = {arity}; \
         static void finish() {{ {ending} }} }}\n{}",
        include_str!("GridsmithCall.java")
    )
}
