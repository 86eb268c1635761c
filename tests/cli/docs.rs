//! The manual's commands are run, and must print what it shows.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and a line of `...` stands for any
//! lines. A block whose language is followed by a file name is saved as that file.

use crate::support::*;

fn follow(page: &str) {
    follow_in("one-wall", page);
}

/// Runs the commands of `page` among the files of this `example`.
fn follow_in(example: &str, page: &str) {
    let (work, text) = (Work::new(), source(page));
    work.copy("docs/examples", "docs/examples").copy(&format!("docs/examples/{example}"), ".");
    let mut commands = 0;
    for (heading, body) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if let Some((_, file)) = heading.split_once(' ') {
            work.write(file, body);
        }
        for step in format!("\n{body}").split("\n$ ").skip(1).filter(|_| heading == "console") {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let printed = work.shell(&format!("({command}) 2>&1")).stdout;
            // Whether a run is long enough for a line of progress depends on the machine.
            let printed: String =
                printed.split_inclusive('\n').filter(|line| !line.starts_with("progress: ")).collect();
            let pattern: String = shown
                .trim_end()
                .lines()
                .map(|line| if line == "..." { "(?:.*\n)*".to_owned() } else { regex_lite::escape(line) + "\n" })
                .collect();
            assert!(
                regex_lite::Regex::new(&format!("^{pattern}$")).unwrap().is_match(&printed),
                "{page}: {command} printed:\n{printed}"
            );
            commands += 1;
        }
    }
    assert!(commands >= 3);
}

#[test]
fn the_readme_is_true() {
    needs!("g++", "python3");
    follow("README.md");
}

#[test]
fn the_korean_page_is_true() {
    needs!("g++", "python3");
    follow("docs/quick-start.ko.md");
}

#[test]
fn the_page_of_samples_is_true() {
    needs!("g++", "python3");
    follow("docs/samples.md");
}

#[test]
fn the_setters_page_is_true() {
    needs!("g++", "python3");
    follow("docs/new-problem.md");
}

#[test]
fn the_notations_page_is_true() {
    follow("docs/inputs.md");
}

#[test]
fn the_page_of_rules_is_true() {
    follow("docs/rules.md");
}

#[test]
fn the_picture_is_current_and_every_page_is_listed() {
    let (work, readme) = (Work::new(), source("README.md"));
    work.shell("gridsmith gen treasure-island islands:land=58%,smooth=1 --size 20x80 --max-size 20x80 --seed 4 | gridsmith show treasure-island -o a.svg").exits(0);
    assert_eq!(work.read("a.svg"), source("docs/picture.svg"));
    for page in work
        .copy("docs", "docs")
        .files("docs")
        .keys()
        .filter(|name| name.ends_with(".md") && !name.starts_with("examples/"))
    {
        assert!(readme.contains(&format!("(docs/{page})")), "{page}");
    }
}

#[test]
fn the_page_on_explaining_is_true() {
    needs!("g++", "python3", "patch");
    follow("docs/explain.md");
}

#[test]
fn the_page_on_packages_is_true() {
    needs!("cc");
    follow("docs/packages.md");
}

#[test]
fn the_page_on_functions_is_true() {
    needs!("g++", "python3");
    follow_in("islands", "docs/functions.md");
}
