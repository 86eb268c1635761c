//! A jury's package as a problem: reading it, auditing it, and adding the tests that it lacks.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::*;

const HARDEN: &str = "harden flood/ --effort 0.05 --json";

/// The example package, without the accepted submission that is wrong.
fn flood() -> Work {
    let work = Work::new();
    work.copy("docs/examples/flood", "flood").shell("mv flood/submissions/accepted/flat.c .").exits(0);
    work
}

fn fault(name: &str) -> Work {
    let work = Work::new();
    work.copy(&format!("tests/faults/{name}"), ".");
    work
}

fn messages<'a>(report: &'a Value, check: &str) -> Vec<&'a str> {
    let findings = report["findings"].as_array().unwrap().iter().filter(|finding| finding["check"] == check);
    findings.map(|finding| finding["message"].as_str().unwrap()).collect()
}

/// The files of `after` that `before` lacks. All of those of `before` must be as they were.
fn gained(before: &BTreeMap<String, Vec<u8>>, mut after: BTreeMap<String, Vec<u8>>) -> BTreeMap<String, Vec<u8>> {
    for (name, bytes) in before {
        assert_eq!(after.remove(name).as_ref(), Some(bytes), "{name}");
    }
    after
}

#[test]
fn an_outvoted_submission_is_named_and_its_test_is_added_once() {
    needs!("cc");
    let work = flood();
    work.shell("mv flat.c flood/submissions/accepted").exits(0);
    let before = work.files("flood");
    work.run("harden flood/ --effort 0.05 --dry-run").exits(1).says("accepted/flat.c is outvoted").says("would add");
    assert_eq!(work.files("flood"), before);

    let report = work.run(HARDEN).exits(1).json();
    let first = &report["findings"][0];
    assert_eq!(first["check"], "outvoted");
    assert!(first["input"].as_str().unwrap().starts_with("2 2\n"), "{first}");
    let new = gained(&before, work.files("flood"));
    assert_eq!(new.len(), 3 * report["added"].as_array().unwrap().len());
    assert!(new.keys().all(|name| name.starts_with("data/secret/") && name.contains("-gridsmith-")));
    assert!(new.keys().any(|name| name.starts_with("data/secret/04-")), "the numbers go on");
    assert!(new.values().any(|input| input.starts_with(b"60 1\n")), "the thinnest board is among them");
    work.run("validate flood/ flood/data").exits(0);
    work.run("judge flood/ flood/data flood/submissions/accepted/queue.c").exits(0);

    let hardened = work.files("flood");
    let again = work.run(HARDEN).exits(1).json();
    assert!(messages(&again, "outvoted")[0].starts_with("accepted/flat.c prints"));
    assert_eq!(work.files("flood"), hardened);
}

#[test]
fn an_input_with_no_majority_is_reported_and_never_written() {
    needs!("cc");
    let work = flood();
    work.shell("mv flat.c flood/submissions/accepted/queue.c").exits(0);
    let report = work.run(HARDEN).exits(1).json();
    assert_eq!(messages(&report, "no-majority").len(), 1);
    assert!(!report["added"].as_array().unwrap().is_empty());
    work.run("judge flood/ flood/data flood/submissions/accepted/queue.c flood/submissions/accepted/depth.c").exits(0);
}

/// It takes `most=N`, the longest side of a group, and does nothing with any further argument.
const VALIDATOR: &str = r#"#include <stdio.h>
#include <string.h>
int main(int count, char **arguments) {
    int most = 60, rows, cols, starts = 0;
    char row[100];
    if (count < 2) return 43;
    sscanf(arguments[1], "most=%d", &most);
    if (scanf("%d %d", &rows, &cols) != 2 || rows < 1 || cols < 1 || rows > most || cols > most) return 43;
    while (rows--) {
        if (scanf("%99s", row) != 1 || (int) strlen(row) != cols || (int) strspn(row, ".#S") != cols) return 43;
        for (int col = 0; col < cols; col++) starts += row[col] == 'S';
    }
    return starts == 1 ? 42 : 43;
}
"#;

#[test]
fn a_subtask_gets_only_what_its_validator_allows_and_wider_groups_link_to_that() {
    needs!("cc");
    let work = flood();
    work.write("flood/input_validators/check/check.c", VALIDATOR).write("flood/data/generator.sh", "");
    work.write("flood/data/testdata.yaml", "input_validator_flags: most=60\n");
    work.write("flood/data/secret/g1/testdata.yaml", "input_validator_flags: \"most=6\"  # small\n");
    work.write("flood/data/secret/g2/testdata.yaml", "input_validator_flags: most=9 unique=true\n");
    let arrange = "cd flood; rm input_validators/*.ctd; cd data/secret; mkdir g3; cp 0[12]* g2; mv 0[12]* g1; mv 03* g3
        cd g3; ln -s ../g1/0* .";
    work.shell(arrange).exits(0);

    let report = work.run(HARDEN).exits(0).json();
    assert_eq!(messages(&report, "duplicate"), [""; 0], "a link is no duplicate");
    assert!(report["script"].as_str().unwrap().contains("tc_manual ../manual_tests/"));
    assert!(report["groups"][1]["untouched"].is_string());
    assert_eq!(work.files("flood/data/secret/g2").len(), 5);
    let small = work.files("flood/data/secret/g1");
    let inputs: Vec<(&String, &Vec<u8>)> = small.iter().filter(|(name, _)| name.ends_with(".in")).collect();
    assert!(inputs.iter().any(|(_, input)| input.starts_with(b"6 6\n")));
    for (name, input) in inputs {
        assert!(input[0] <= b'6' && input[1] == b' ' && input[2] <= b'6' && input[3] == b'\n', "{name}");
        let link = std::fs::read_link(work.path(&format!("flood/data/secret/g3/{name}"))).unwrap();
        assert_eq!(link.to_str().unwrap(), format!("../g1/{name}"));
    }

    let audit = work.run("audit flood/ --json").exits(1).json();
    assert!(messages(&audit, "validator")[0].contains("a further line"));
    work.write("flood/input_validators/other.viva", "<n>;");
    work.run(HARDEN).exits(2).says("other.viva cannot be used here").says("No test is added");
}

#[test]
fn an_audit_leads_with_what_was_never_reached_and_changes_nothing() {
    needs!("cc");
    let work = flood();
    work.write("flood/data/secret/03-bend.ans", "6\n").write("flood/data/secret/04-two.in", "1 2\nSS\n");
    let before = work.files("flood");
    let printed = work.run("audit flood/ --effort 0.05").exits(1).stdout;
    let place = |words: &str| printed.find(words).unwrap_or_else(|| panic!("no `{words}` in:\n{printed}"));
    let order =
        ["invalid input: secret/04-two", "wrong answer: secret/03-bend", "never reached: 60x60", "5 tests, 4 faults"];
    assert!(order.map(place).is_sorted(), "{printed}");
    assert_eq!(work.files("flood"), before);
    work.run("audit flood/ --reference flat.c").exits(2).says("its own programs");
}

#[test]
fn any_command_takes_a_package_for_its_problem() {
    needs!("cc");
    let work = flood();
    work.run("infer flood/").exits(0).says("1 <= H <= 60").says("count(source) = 1");
    work.run("stress flood/ flat.c --cases 300").exits(1).says("WA");
    assert_eq!(work.run("gen flood/ full --size 60x60").exits(0).stdout.len(), 6 + 60 * 61);
    work.write("flood/gridsmith.toml", edited(&work.run("infer flood/").stdout, &[("H <= 60", "H <= 9")]));
    work.run("gen flood/ full --size 60x60").exits(2);

    for broken in ["name: [Flood\n".to_owned(), "- ".repeat(300_000)] {
        work.write("flood/problem.yaml", broken);
        work.run("infer flood/").exits(2).says("problem.yaml");
    }
    work.write("flood/problem.yaml", "validation: custom interactive\n");
    work.run("infer flood/").exits(2).says("interactive");
}

const PROBLEM_XML: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="flood">
  <judging>
    <testset name="tests">
      <time-limit>2000</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>1</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true"/>
      </tests>
    </testset>
  </judging>
  <assets>
    <validators><validator><source path="files/check.c"/></validator></validators>
    <solutions><solution tag="main"><source path="solutions/depth.c"/></solution></solutions>
  </assets>
</problem>
"#;

#[test]
fn a_zip_of_each_format_is_hardened_in_place() {
    needs!("cc", "python3");
    let work = flood();
    work.write("flood/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: '2.5'}\n");
    work.write("polygon/problem.xml", PROBLEM_XML)
        .write("polygon/files/check.c", edited(VALIDATOR, &[("? 42", "? 0")]));
    work.write("polygon/tests/01", work.read("flood/data/sample/1.in")).write("polygon/tests/01.a", "4\n");
    work.write("polygon/solutions/depth.c", work.read("flood/submissions/accepted/depth.c"));
    work.shell("python3 -m zipfile -c kattis.zip flood; cd polygon; python3 -m zipfile -c ../polygon.zip *").exits(0);
    for (format, tests, files_of_a_test) in [("polygon", 1, 2), ("kattis", 4, 3)] {
        let unpack = |to: &str| {
            work.shell(&format!("rm -rf {to}; python3 -m zipfile -e {format}.zip {to}")).exits(0);
            work.files(to)
        };
        let mut before = unpack("before");
        let harden = format!("harden {format}.zip --effort 0.02 --json");
        let added = work.run(&harden).exits(0).json()["added"].as_array().unwrap().len();
        assert!(added > 0);
        let mut after = unpack("after");
        if before.remove("problem.xml").is_some() {
            let list = String::from_utf8(after.remove("problem.xml").unwrap()).unwrap();
            let old_lines: String = list.split_inclusive('\n').filter(|line| !line.contains("gridsmith")).collect();
            assert_eq!(old_lines, edited(PROBLEM_XML, &[("count>1<", &format!("count>{}<", tests + added))]));
        }
        assert_eq!(gained(&before, after).len(), files_of_a_test * added);
        let again = work.run(&harden).exits(0).json();
        assert_eq!(again["time_limit_seconds"], if format == "kattis" { 2.5 } else { 2.0 });
        assert_eq!((again["tests"].as_u64(), again["lacking"].as_u64()), (Some((tests + added) as u64), Some(0)));
    }
}

#[test]
fn a_kill_or_a_full_disk_leaves_every_test_whole() {
    needs!("cc", "strace");
    let work = flood();
    work.shell("rm flood/submissions/wrong_answer/* flood/submissions/accepted/queue.c; cp -a flood before").exits(0);
    let before = work.files("flood");
    // With the programs in the cache, the first renames of the main thread are those of the new tests.
    let harden = "gridsmith harden flood/ --effort 0.01 --jobs 1";
    work.shell(&format!("{harden} --dry-run")).exits(0);
    let renames = "?rename,?renameat,?renameat2";
    let mut partial_states = 0;
    for (calls, fault) in
        [("fsync", "error=ENOSPC:when=2"), (renames, "error=ENOSPC:when=5"), (renames, "signal=KILL:when=6")]
    {
        work.shell("rm -r flood; cp -a before flood").exits(0);
        assert_ne!(work.shell(&format!("strace -o /dev/null -e 'inject={calls}:{fault}' {harden}")).code, 0);
        let new = gained(&before, work.files("flood"));
        assert!(new.is_empty() || fault.contains("KILL"), "{fault}");
        partial_states += usize::from(!new.is_empty());
        work.run("judge flood/ flood/data flood/submissions/accepted/depth.c").exits(0);
        assert!(
            new.keys().filter_map(|name| name.strip_suffix(".in")).all(|name| new.contains_key(&format!("{name}.ans")))
        );
    }
    assert_eq!(partial_states, 1);
    work.shell(harden).exits(0);
    let files = work.files("flood/data");
    assert!(
        files.keys().filter_map(|name| name.strip_suffix(".ans")).all(|name| files.contains_key(&format!("{name}.in")))
    );
}

#[test]
fn a_link_between_groups_is_no_duplicate() {
    needs!("python3");
    let work = fault("symlinks-are-duplicates");
    work.write("data/g1/a.in", "1 1\n.\n").write("data/g1/a.ans", "1 1\n");
    work.shell("mkdir data/g2; cd data/g2; ln -s ../g1/a.* .").exits(0);
    let audit = "audit problem.toml data --reference right.py --json";
    assert!(messages(&work.run(audit).json(), "duplicate").is_empty());
    work.shell("cp data/g1/a.in data/g2/b.in").exits(0);
    assert_eq!(messages(&work.run(audit).json(), "duplicate").len(), 1);
    work.run("validate problem.toml data").exits(0).says("3 of 3 inputs valid");
}

#[test]
fn a_validator_gets_the_arguments_that_follow_its_name() {
    needs!("python3");
    let work = fault("validator-flags");
    work.run("gen problem.toml full --size 3x3 --validator check.py").exits(2).says("if it needs arguments");
    work.run("gen problem.toml full --size 3x3 --validator 'check.py group=1'").exits(0);
}

#[test]
fn a_folder_with_all_its_answers_is_judged_with_no_reference_and_up_to_the_first_failure() {
    needs!("python3");
    let work = fault("judge-needs-reference");
    work.run("judge problem.toml tests right.py").exits(0);
    work.shell("cp tests/a.in tests/b.in; cp tests/a.out tests/b.out").exits(0);
    let tests_run = |flag: &str| {
        let report = work.run(&format!("judge problem.toml tests --cmd 'echo 0' --json {flag}")).exits(1).json();
        report["solutions"][0]["tests"].as_array().unwrap().len()
    };
    assert_eq!([tests_run(""), tests_run("--stop-at-first")], [2, 1]);
    work.shell("rm tests/b.out; gridsmith judge problem.toml tests right.py").exits(2).says("--reference");
}

#[test]
fn a_checker_is_tried_on_an_input_that_the_validator_accepts() {
    needs!("g++");
    let work = fault("checker-probe-stops-build");
    work.write("plan.toml", "format = 1\nharden = false\ntests = [{ name = 'door', file = 'legal.in' }]");
    work.run("build problem.toml --reference ref.cpp --checker checker.cpp --plan plan.toml -o tests").exits(0);
}

#[test]
fn a_checker_that_is_too_strict_or_too_lax_is_a_finding() {
    needs!("python3");
    let work = fault("checker-not-probed");
    work.run("build route.toml --plan plan.toml -o tests").exits(0).says("a right output with no final newline");
    work.run("audit route.toml tests --checker lax.py")
        .exits(1)
        .says("faulty checker: the checker lax.py accepts an empty output");
}

#[test]
fn a_group_with_one_answer_is_a_finding() {
    let work = fault("one-answer-subtask");
    let words = "every answer in the group few-walls is `Yes`";
    work.run("build reach.toml --plan plan.toml -o tests").exits(0).says(words);
    work.run("audit reach.toml tests").exits(1).says(words);
}

#[test]
fn rays_may_be_solvable_and_letters_may_end_at_a_name() {
    fault("solvable-refused-for-ray").run("gen problem.toml full --size 3x3").exits(0);
    let work = fault("letters-up-to-k");
    work.run("gen problem.toml full --size 3x3").exits(0);
    work.write("1.in", "1 2 2\nAB\n").write("2.in", "1 3 2\nABC\n");
    work.run("validate problem.toml 1.in 2.in").exits(1).says("1 of 2 inputs valid");
}

#[test]
fn a_build_gives_no_grade_until_an_accepted_solution_confirms_its_answers() {
    needs!("cc");
    let work = flood();
    work.shell("gridsmith infer flood/ -o flood.toml").exits(0);
    let build = "build flood.toml --reference flood/submissions/accepted/depth.c -o data --effort 0.05";
    work.run(build).exits(0).says("confirmed by a second solver: 0 of").says("no grade, as no answer is confirmed");
    assert!(work.files("data").keys().any(|name| name.starts_with("column-two-symbols-")));
    work.write("plan.toml", "format = 1\nsolutions = [{ file = 'flood/submissions/accepted/queue.c', verdict = 'AC' }]\n[[groups]]\nname = 'all'");
    work.run(&format!("{build} --plan plan.toml")).exits(0).says("\ngrade, on those");
    assert!(work.json("data/manifest.json")["tests"].as_array().unwrap().iter().all(|test| test["confirmed"] == true));
}

#[test]
fn a_slow_submission_votes_so_that_copies_of_one_flaw_outvote_no_one() {
    needs!("cc");
    let work = flood();
    let arrange = "cd flood/submissions; mkdir time_limit_exceeded; mv accepted/depth.c time_limit_exceeded
        cp ../../flat.c accepted; cp ../../flat.c accepted/copy.c";
    work.shell(arrange).exits(0);
    let report = work.run(HARDEN).exits(1).json();
    assert!(messages(&report, "outvoted").is_empty());
    assert!(messages(&report, "no-majority")[0].contains("accepted/queue.c and time_limit_exceeded/depth.c"));
    work.run("judge flood/ flood/data flood/submissions/accepted/queue.c").exits(0);
}

#[test]
fn an_input_on_which_the_majority_leaves_its_arrays_is_never_written() {
    needs!("cc");
    let work = flood();
    // The statement would promise that the water does not start in the first column, as it never does in these tests.
    let peek = "char *left = malloc(cols); left[0] = 0; volatile char seen = left[col - 1]; (void) seen; printf(";
    let depth = edited(
        &work.read("flood/submissions/accepted/depth.c"),
        &[("printf(", &format!("{{ {peek}")), ("col));", "col)); }")],
    );
    work.write("flood/submissions/accepted/depth.c", format!("#include <stdlib.h>\n{depth}"));
    work.write("flood/data/sample/1.in", "2 3\n.S#\n..#\n");
    let report = work.run(HARDEN).exits(1).json();
    assert!(messages(&report, "no-majority")[0].contains("outside its arrays"));
    assert!(!report["added"].as_array().unwrap().is_empty());
    assert_eq!(work.shell("grep -l '^S' flood/data/secret/*.in").stdout, "");
}

#[test]
fn a_size_that_the_sides_allow_and_no_board_reached_is_told() {
    needs!("cc");
    let work = flood();
    let validator = "flood/input_validators/board.ctd";
    work.write(validator, work.read(validator) + "ASSERT(rows * cols <= 120)\n");
    for command in ["harden --dry-run", "audit"] {
        work.run(&format!("{command} flood/ --effort 0.05")).says("no board of over 120 cells could be made");
    }
}

/// Accepts a board of up to 9x9 on which each digit counts the neighbours that come earlier in some order of the cells.
const ORDER_VALIDATOR: &str = r#"#include <stdio.h>
char earlier[12][64];
int main(void) {
    int rows, cols, taken = 0;
    if (scanf("%d %d", &rows, &cols) != 2 || rows < 1 || rows > 9 || cols < 1 || cols > 9) return 43;
    for (int r = 1; r <= rows; r++) if (scanf("%60s", earlier[r] + 1) != 1 || earlier[r][cols + 1]) return 43;
    for (int round = 0; round < 81; round++) for (int r = 1; r <= rows; r++) for (int c = 1; c <= cols; c++) {
        if (earlier[r][c] != '0') continue;
        char *around[] = {&earlier[r - 1][c], &earlier[r + 1][c], &earlier[r][c - 1], &earlier[r][c + 1]};
        for (int k = 0; k < 4; k++) if (*around[k] && (*around[k])-- == '0') return 43;
        earlier[r][c] = 0;
        taken++;
    }
    return taken == rows * cols ? 42 : 43;
}
"#;

#[test]
fn a_board_whose_cells_tell_of_their_neighbours_is_padded_to_the_greatest_sides() {
    needs!("cc");
    let work = Work::new();
    work.write("order/problem.yaml", "name: Order\n");
    work.write("order/input_validators/order.c", ORDER_VALIDATOR);
    let area = "#include <stdio.h>\nint main(void) { int h, w; scanf(\"%d %d\", &h, &w); printf(\"%d\\n\", h * w); }\n";
    work.write("order/submissions/accepted/area.c", area);
    for (name, input, answer) in [("1", "2 3\n011\n122\n", "6\n"), ("2", "3 2\n21\n11\n02\n", "6\n")] {
        work.write(&format!("order/data/sample/{name}.in"), input);
        work.write(&format!("order/data/sample/{name}.ans"), answer);
    }
    work.run("validate order/ order/data").exits(0);

    work.run("harden order/ --effort 0.1").exits(0);
    assert!(work.files("order/data/secret").values().any(|input| input.starts_with(b"9 9\n")));
    work.run("validate order/ order/data").exits(0);
}

#[test]
fn two_words_may_both_be_long_as_their_lengths_are_no_sides_of_a_board() {
    needs!("cc");
    let work = Work::new();
    work.write("words/problem.yaml", "name: Words\n");
    let validator = r#"#include <stdio.h>
#include <string.h>
char one[7000002], other[7000002];
int main(void) {
    size_t n, m;
    if (scanf("%zu %zu %7000001s %7000001s", &n, &m, one, other) != 4 || n > 20000 || m > 20000) return 43;
    return strlen(one) == n && strspn(one, "ab") == n && strlen(other) == m && strspn(other, "ab") == m ? 42 : 43;
}
"#;
    work.write("words/input_validators/words.c", validator);
    work.write("words/submissions/accepted/one.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n");
    for (name, input) in [("1", "2 3\nab\nbab\n"), ("2", "5 4\nabbaa\nbbab\n"), ("3", "1 6\na\nababbb\n")] {
        work.write(&format!("words/data/sample/{name}.in"), input);
        work.write(&format!("words/data/sample/{name}.ans"), "1\n");
    }
    work.run("infer words/ -o words.toml").exits(0);
    work.write("long/1.in", format!("20000 20000\n{0}\n{0}\n", "ab".repeat(10_000)));
    work.run("validate words.toml long").exits(0);
}

#[test]
fn the_validator_tells_that_a_point_counts_from_zero() {
    needs!("cc");
    let work = Work::new();
    work.write("zero/problem.yaml", "name: Zero\n");
    let validator = r#"#include <stdio.h>
int main(void) {
    int h, w, r, c;
    if (scanf("%d %d %d %d", &h, &w, &r, &c) != 4 || h > 30 || w > 30) return 43;
    return 0 <= r && r < h && 0 <= c && c < w ? 42 : 43;
}
"#;
    work.write("zero/input_validators/zero.c", validator);
    work.write("zero/submissions/accepted/one.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n");
    for (name, input) in [("1", "4 5\n3 4\n.##..\n.##..\n.#...\n..#..\n"), ("2", "2 6\n1 5\n.....#\n...###\n")] {
        work.write(&format!("zero/data/sample/{name}.in"), input);
        work.write(&format!("zero/data/sample/{name}.ans"), "1\n");
    }
    work.run("infer zero/ -o zero.toml").exits(0);
    work.write("thin/1.in", "2 1\n0 0\n.\n#\n");
    work.run("validate zero.toml thin").exits(0);
}
