//! Samples in the place of a problem.

use serde_json::json;

use crate::support::*;

/// Prints the steps from `S` to `G`, or -1. `HEADER` reads the sides.
const WALK: &str = "import sys
HEADER
cells = ''.join(sys.stdin.read().split())
far = {cells.index('S'): 0}
for at in (queue := list(far)):
    for to in at - cols, at + cols, at - (at % cols > 0), at + (at % cols < cols - 1):
        if 0 <= to < rows * cols and cells[to] != '#' and to not in far:
            far[to] = far[at] + 1
            queue.append(to)
print(far.get(cells.index('G'), -1))
";

const ROWS_FIRST: (&str, &str) = ("HEADER", "rows, cols = map(int, input().split())");

/// With one sample, whose target can be reached, and `right.py`.
fn walk() -> Work {
    let work = Work::new();
    work.write("test/1.in", "3 3\nS#G\n.#.\n...\n").write("test/1.out", "6\n");
    work.write("right.py", edited(WALK, &[ROWS_FIRST]));
    work
}

#[test]
fn however_a_sample_was_saved_the_file_is_the_same() {
    let work = walk();
    let clean = work.run("infer test").exits(0).stdout;
    pin("inferred-file", &clean);
    for input in [
        "3 3\r\nS#G\r\n.#.\r\n...\r\n",
        "3 3 \nS#G\t\n.#.  \n...\n\n\n",
        "\u{feff}3  3\nS#G\n.#.\n...",
        "\n3 3\rS#G\r.#.\r...\r",
    ] {
        work.write("test/1.in", input).write("test/1.out", "6 \r\n");
        for samples in ["test", "test/1.in", "test/1.in test/1.out"] {
            assert_eq!(work.run(&format!("infer {samples}")).exits(0).stdout, clean, "{input:?}");
        }
    }
    work.write("a.prob", json!({ "tests": [{ "id": 1, "input": "3 3\nS#G\n.#.\n...", "output": "6" }] }).to_string());
    assert_eq!(work.run("infer a.prob").exits(0).stdout, clean);
}

#[test]
fn the_reference_tells_the_order_of_the_sides_of_a_square() {
    needs!("python3");
    let work = walk();
    work.write("swapped.py", edited(WALK, &[("HEADER", "cols, rows = map(int, input().split())")]));
    for (reference, layout) in [("right.py", "H W; grid[H][W]"), ("swapped.py", "W H; grid[H][W]")] {
        let assumptions =
            &work.run(&format!("infer test --reference {reference} --json")).exits(0).json()["assumptions"];
        assert_eq!((&assumptions["layout"], &assumptions["doubts"]), (&json!(layout), &json!([])));
    }
    work.run("gen test maze").exits(0).says("the samples also fit --layout 'W H; grid[H][W]'");
}

#[test]
fn a_bug_behind_an_assumption_is_a_note_until_that_is_dropped() {
    needs!("python3");
    let work = walk();
    work.write("mine.py", edited(WALK, &[ROWS_FIRST, ("'G'), -1", "'G'), 0")]));
    let stress = "stress test mine.py --reference right.py --layout 'H W; grid[H][W]' --cases 60";
    work.run(stress).exits(0).says("breaks the assumption `solvable`").says("--drop solvable");
    work.run(&format!("{stress} --drop soluble")).exits(2).says("`soluble` is not assumed");
    let ran = work.run(&format!("{stress} --drop solvable")).exits(1).says("expected: -1").says("`count(source) = 1`");
    work.shell(ran.stdout.lines().find_map(|line| line.strip_prefix("replay: ")).unwrap())
        .exits(1)
        .says("0 of 1 record");
}

#[test]
fn an_input_that_the_reference_fails_on_blames_nobody() {
    needs!("g++", "python3");
    let work = Work::new();
    work.write("test/1.in", "2 3\n.#.\n...\n").write("test/1.out", "2 3\n");
    // Past 4 rows the reference writes beside its array and goes on. With 5 to 7 columns it fails in three other ways.
    let reference = "#include <stdio.h>\n#include <stdlib.h>\nint main() { int h, w; scanf(\"%d %d\", &h, &w);
        volatile char *rows = malloc(5); rows[h] = 1; if (w == 5) abort(); if (w == 6) return puts(\"1000000000\"), 0;
        if (w == 7 && h == 2) for (;;) rows[0]++;
        printf(\"%d %d\\n\", h, w); return 0; }";
    work.write("reference.c", reference);
    work.write(
        "mine.py",
        "h, w = map(int, input().split())\nprint(h if h <= 4 and w not in (5, 6) and (h, w) != (2, 7) else 0, w)",
    );
    work.run("stress test mine.py --reference reference.c --cases 120")
        .exits(0)
        .says("gave no verdict, as the reference failed on them: they are probably illegal");
    work.write("mine.py", "h, w = map(int, input().split())\nprint(h if h <= 3 else 0, w)");
    work.run("stress test mine.py --reference reference.c --cases 200").exits(1).says("expected: 4 2");
}

#[test]
fn a_counterexample_joins_the_users_tests() {
    needs!("python3");
    let work = walk();
    work.write(
        "mine.py",
        edited(WALK, &[ROWS_FIRST, ("at - cols, at + cols", "at - cols, at + cols, at + 2 * (at == 1)")]),
    );
    let theirs = json!({ "id": 1, "input": "3 3\nS#G\n.#.\n...\n", "output": "6\n", "colour": "red" });
    let cph = json!({ "name": "Walk", "timeLimit": 3000, "srcPath": "mine.py", "tests": [theirs] });
    work.write(".cph/.mine.py_0.prob", cph.to_string());
    let stress = |samples: &str| {
        let flags = format!("--reference right.py --layout 'H W; grid[H][W]' --save-to {samples} --json");
        work.run(&format!("stress {samples} mine.py {flags}")).exits(1).json()
    };
    let (before, found) = (work.files("test"), stress("test"));
    assert_eq!(work.read(found["saved"].as_str().unwrap()), found["failure"]["input"]);
    assert_eq!(stress("test")["saved"], found["saved"]);
    assert_eq!(work.files("test").len(), 4);
    assert!(before.iter().all(|(name, bytes)| work.files("test")[name] == *bytes));
    work.run("judge test test right.py --reference right.py").exits(0);
    let found = [(); 2].map(|()| stress(".cph/.mine.py_0.prob"));
    let added = json!({ "id": 2, "input": found[0]["failure"]["input"], "output": format!("{}\n", found[0]["failure"]["expected"].as_str().unwrap()) });
    assert_eq!(
        work.json(".cph/.mine.py_0.prob"),
        json!({ "name": "Walk", "timeLimit": 3000, "srcPath": "mine.py", "tests": [theirs, added] })
    );
    work.write("broken.prob", "{")
        .run("stress test mine.py --reference right.py --save-to broken.prob")
        .exits(2)
        .says("not a CPH file");
    assert_eq!(work.read("broken.prob"), "{");
}

#[test]
fn a_written_file_works_from_anywhere_and_still_shows_its_guesses() {
    needs!("python3");
    let work = walk();
    work.run("infer test --reference right.py -o problems/walk.toml").exits(0).says("`solvable`");
    work.run("infer test -o problems/walk.toml").exits(2).says("was left as it is");
    work.run("stress problems/walk.toml --cmd 'echo 6'").exits(1).says("`solvable`").says("correct the problem file");
    work.run("gen problems/walk.toml maze --drop solvable").exits(2).says("are for samples");
}

#[test]
fn the_published_samples_of_a_built_in_problem_stand_for_it() {
    let work = Work::new();
    work.write("test/1.in", SAMPLE.replace('\n', " \r\n")).write("test/1.out", "8");
    let report = work.run("infer test --json").exits(0).says("`treasure-island`").json();
    assert_eq!(report["catalogue"], json!(["treasure-island"]));
    assert_eq!(report["file"], work.run("problems treasure-island --json").json()["file"]);
    work.run("stress test --cmd 'echo 8'").exits(1).says("so that is used");
    work.run("stress test --cmd true --no-catalogue").exits(2).says("pass --reference");
    work.run("stress test --cmd true --drop 'count(wall) >= 1'").exits(2).says("leave out --constraints");
}

#[test]
fn samples_that_only_fit_a_built_in_problem_are_not_taken_for_it() {
    let work = Work::new();
    let known = || work.run("infer test --json").exits(0).json()["catalogue"].clone();
    work.write("test/1.in", "3 3\nS..\n##.\nG..\n").write("test/1.out", "6\n");
    assert_eq!(known(), json!([]));
    work.write("test/1.in", SAMPLE).write("test/1.out", "9\n");
    assert_eq!(known(), json!([]));
    work.run("stress test --cmd true --reference /bin/cat").exits(2).says("check that it solves this problem");
    // Another version of the problem has the same sample, and one more with another answer.
    work.write("test/1.out", "8\n").write("test/2.in", "1 3\nLLL\n").write("test/2.out", "3\n");
    assert_eq!(known(), json!([]));
    work.write("test/2.out", "2\n");
    assert_eq!(known(), json!(["treasure-island"]));
}

#[test]
fn the_address_of_a_built_in_problem_in_a_cph_file_stands_for_it() {
    let work = Work::new();
    let tests = json!([{ "input": "1 2\nJ.\n", "output": "1\n" }, { "input": "1 2\nJJ\n", "output": "1\n" }]);
    work.write("a.prob", json!({ "url": "https://www.acmicpc.net/problem/4179", "tests": tests }).to_string());
    work.run("stress a.prob --cmd 'echo 1'").exits(1).says("`fire`").says("a sample is left out");
}

#[test]
fn the_address_in_a_cph_file_gives_that_judges_allowances() {
    needs!("python3");
    let work = walk();
    for (url, seconds) in [("https://www.acmicpc.net/problem/1", 5.0), ("/home/me/a.py", 12.0)] {
        let tests = [json!({ "input": "3 3\nS#G\n.#.\n...\n", "output": "6\n" })];
        work.write("a.prob", json!({ "url": url, "timeLimit": 1000, "tests": tests }).to_string());
        let stress = "stress a.prob right.py --reference right.py --layout 'H W; grid[H][W]' --time 1ms --json";
        assert_eq!(work.run(stress).exits(0).json()["slowest"]["limit_seconds"], seconds);
    }
}
