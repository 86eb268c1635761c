//! A full cache must give what an empty one gives, whatever has changed in between.

use crate::support::*;

const PROBLEM: &str = "format = 2\nname = 'dots'\n[input]\nlayout = \"H W\\ngrid[H][W]\"\n\
    constraints = '1 <= H, W <= 250'\n[cells]\nopen = '.'\nwall = '#'\n";

/// One test, which is large enough for its answer to be worth keeping.
const PLAN: &str = "format = 1\nharden = false\n[[tests]]\nname = 'big'\nrecipe = 'full'\n";

fn dots() -> Work {
    let work = Work::new();
    work.write("p.toml", PROBLEM).write("plan.toml", PLAN);
    work
}

fn build(work: &Work, variables: &str, flags: &str) {
    let command = format!("gridsmith build p.toml --plan plan.toml -o data {flags}");
    work.shell(&format!("XDG_CACHE_HOME=$PWD/cache {variables} {command}")).exits(0);
}

fn kept_results(work: &Work) -> usize {
    work.files("cache").keys().filter(|name| name.ends_with("result.json")).count()
}

#[test]
fn an_answer_follows_a_library_that_the_reference_imports() {
    needs!("python3");
    let work = dots();
    work.write("ref.py", "import sys, library\nprint(sys.stdin.read().count('.') + library.extra)");
    for (extra, answer) in [(1000, "63500\n"), (0, "62500\n")] {
        work.write("lib/library.py", format!("extra = {extra}"));
        build(&work, "PYTHONPATH=$PWD/lib PYTHONDONTWRITEBYTECODE=1", "--reference ref.py");
        assert_eq!(work.read("data/big.out"), answer);
    }
}

#[test]
fn an_answer_follows_a_file_that_the_reference_opens() {
    needs!("g++", "python3");
    let references = [
        ("ref.py", "print(open('TABLE').read())"),
        ("ref.c", "#include <stdio.h>\nint main() { putchar(getc(fopen(\"TABLE\", \"r\"))); }"),
        ("ref.cpp", "#include <fstream>\n#include <cstdio>\nint main() { putchar(std::ifstream(\"TABLE\").get()); }"),
    ];
    for (name, text) in references {
        let work = dots();
        work.write(name, text.replace("TABLE", work.path("table").to_str().unwrap()));
        for answer in ["1\n", "2\n"] {
            build(work.write("table", answer), "", &format!("--reference {name}"));
            assert_eq!(work.read("data/big.out"), answer, "{name}");
        }
    }
}

#[test]
fn the_answers_of_a_reference_that_reads_only_its_input_are_kept() {
    needs!("g++", "python3");
    let references = [
        ("ref.py", "import sys\nprint(sys.stdin.read().count('.'))"),
        ("ref.c", "#include <stdio.h>\nint main() { int h, w; scanf(\"%d %d\", &h, &w); printf(\"%d\", h * w); }"),
        ("ref.cpp", "#include <iostream>\nint main() { int h, w; std::cin >> h >> w; std::cout << h * w; }"),
    ];
    for (name, text) in references {
        let work = dots();
        build(work.write(name, text), "env -u PYTHONPATH", &format!("--reference {name}"));
        assert_eq!(work.read("data/big.out"), "62500\n");
        assert_eq!(kept_results(&work), 1, "{name}");
    }
}

#[test]
fn the_chosen_tests_follow_what_the_validator_includes_or_opens() {
    needs!("gcc");
    let counts_walls = "int main() { int c, n = 0; while ((c = getchar()) > 0) n += c == '#'; return n > MOST; }";
    let opens = "#define MOST (getc(fopen(\"LIMIT\", \"r\")) == '3' ? 3 : 100)";
    for (start, text_before_limit) in [("#include \"limit.h\"", "#define MOST "), (opens, "")] {
        let work = Work::new();
        let start = start.replace("LIMIT", work.path("limit.h").to_str().unwrap());
        work.write("v.c", format!("#include <stdio.h>\n{start}\n{counts_walls}"));
        work.write("p.toml", PROBLEM.replace("250", "6") + "[goal]\nkind = 'components'\n");
        let tests = "[[tests]]\nname = 'a'\nrecipe = 'full'\n";
        work.write("plan.toml", format!("format = 1\neffort = 0\nmax_tests = 12\ndefault_tests = false\n{tests}"));
        for (limit, may_have_more) in [(3, false), (100, true), (3, false)] {
            build(work.write("limit.h", format!("{text_before_limit}{limit}\n")), "", "--validator v.c");
            let inputs = work.files("data").into_iter().filter(|(name, _)| name.ends_with(".in"));
            let most_walls = inputs.map(|(_, input)| input.iter().filter(|&&cell| cell == b'#').count()).max();
            assert_eq!(most_walls > Some(3), may_have_more, "{start}, {limit}");
        }
    }
}

#[test]
fn a_test_follows_the_name_of_its_file() {
    let work = Work::new();
    work.write("p.toml", PROBLEM.replace("250", "3") + "[goal]\nkind = 'components'\n");
    let tests = "[[tests]]\nname = 'own'\nfile = 'hand/*.in'\n";
    work.write("plan.toml", format!("format = 1\neffort = 0\nmax_tests = 2\ndefault_tests = false\n{tests}"));
    build(work.write("hand/old.in", "1 2\n.#\n"), "", "");
    std::fs::rename(work.path("hand/old.in"), work.path("hand/new.in")).unwrap();
    build(&work, "", "");
    assert_eq!(work.read("data/own-new.in"), "1 2\n.#\n");
}

#[test]
fn a_precompiled_library_changes_no_program_and_no_error() {
    needs!("g++");
    let work = dots();
    let source = |answer: &str| format!("// Dots.\n#include <bits/stdc++.h>\nint main() {{ std::cout << {answer}; }}");
    let solve = "XDG_CACHE_HOME=$PWD/cache gridsmith solve p.toml one.in --reference ref.cpp";
    let headers = || work.shell("find cache -name '*.gch' | wc -l").exits(0).stdout.trim().to_owned();
    work.write("one.in", "1 1\n.\n");
    for (edit, made) in [(101, "0"), (102, "0"), (103, "1"), (104, "1")] {
        work.write("ref.cpp", source(&edit.to_string())).shell(solve).exits(0).says(&edit.to_string());
        assert_eq!(headers(), made);
    }
    work.write("ref.cpp", source("absent")).shell(&format!("{solve} --std 20")).says("ref.cpp:3:");
    let checked = "#define _GLIBCXX_ASSERTIONS\n".to_owned() + &source("std::vector<int>(1)[1]");
    work.write("ref.cpp", checked).shell(solve).exits(2);
    work.shell("for header in cache/*/*/*.gch; do echo damaged > $header; done").exits(0);
    work.write("ref.cpp", source("105")).shell(solve).exits(0).says("105");
}
