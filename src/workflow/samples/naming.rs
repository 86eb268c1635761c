//! How contestants' tools name the two files of a sample.

use crate::core::base::text::{natural_key, regex};

/// The name of an input and that of its output. `#` stands for the sample's number, and `*` for its source's stem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Naming(&'static str, &'static str);

const NAMINGS: [Naming; 6] = [
    // atcoder-tools
    Naming("in_#.txt", "out_#.txt"),
    // cf-tool
    Naming("in#.txt", "ans#.txt"),
    Naming("in#.txt", "out#.txt"),
    Naming("input#.txt", "output#.txt"),
    // CompetiTest
    Naming("*_input#.txt", "*_output#.txt"),
    // USACO
    Naming("I.#", "O.#"),
];

/// A sample whose files are named in one of those ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    naming: Naming,
    pub stem: String,
    number: String,
}

/// The stem and the number in `name`, if it has the form of `pattern`.
fn parts(pattern: &str, name: &str) -> Option<(String, String)> {
    let pattern = pattern.replace('.', r"\.").replace('*', "(?<stem>.+)").replace('#', r"(?<number>\d{1,9})");
    let found = regex(&format!("^{pattern}$")).captures(name)?;
    Some((found.name("stem").map_or("", |stem| stem.as_str()).to_owned(), found["number"].to_owned()))
}

pub fn is_an_output(name: &str) -> bool {
    NAMINGS.iter().any(|Naming(_, output)| parts(output, name).is_some())
}

impl Named {
    /// The sample whose input is called `name`. Where two tools name it so, the output that `exists` decides.
    pub fn of_input(name: &str, exists: impl Fn(&str) -> bool) -> Option<Self> {
        let read = |naming: &Naming| parts(naming.0, name).map(|(stem, number)| Self { naming: *naming, stem, number });
        NAMINGS.iter().filter_map(read).min_by_key(|named| !exists(&named.output()))
    }

    /// The samples among the files that have these `names`, in the order of their numbers.
    pub fn all_in(names: &[String]) -> Vec<Self> {
        let exists = |name: &str| names.iter().any(|known| known == name);
        let may_be_input = |name: &&String| name.contains("in") || name.starts_with("I.");
        let mut all: Vec<Self> =
            names.iter().filter(may_be_input).filter_map(|name| Self::of_input(name, exists)).collect();
        all.sort_by_cached_key(|named| natural_key(&named.input()));
        all
    }

    fn spelt(&self, pattern: &str) -> String {
        pattern.replace('#', &self.number).replace('*', &self.stem)
    }

    pub fn input(&self) -> String {
        self.spelt(self.naming.0)
    }

    pub fn output(&self) -> String {
        self.spelt(self.naming.1)
    }

    /// The samples that would follow it.
    pub fn following(&self) -> impl Iterator<Item = Self> {
        let number: u64 = self.number.parse().unwrap_or(0);
        (number + 1..).map(|number| Self { number: number.to_string(), ..self.clone() })
    }
}
