//! `explain`: when a program fails, the faulty line, and a fix that has been tested.

use serde_json::{Value, json};

use crate::support::*;

/// The sum of a grid of numbers, and a reference for it.
fn sums(top: &str) -> Work {
    let work = Work::new();
    let input = "layout = '''\nH W\nA[H][W] spaced\n'''\nconstraints = '1 <= H, W <= 9'";
    work.write(
        "sum.toml",
        format!("format = 2\nname = 'sum'\n[input]\n{input}\n[cells]\nopen = '0..{top}'\n[goal]\nkind = 'external'\nreference = 'right.c'\n"),
    );
    work.write("right.c", "#include <stdio.h>\nint main() { long long a, s = 0; scanf(\"%*d %*d\"); while (scanf(\"%lld\", &a) == 1) s += a; printf(\"%lld\\n\", s); }");
    work
}

const PYTHON: &str = "h, w = map(int, input().split())
# 합을 구한다
grid = [list(map(int, input().split())) for _ in range(h)]
total = 0
for r in range(h):
    for c in range(w):
        total += grid[r][c]
print(total)
";

const JAVA: &str = "import java.util.*;
public class Main {
    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        int h = in.nextInt(), w = in.nextInt();
        long total = 0;
        for (int r = 0; r < h; r++) {
            for (int c = 0; c < w; c++) {
                total += in.nextInt();
            }
        }
        System.out.println(total);
    }
}
";

const CPP: &str = "#include <cstdio>
int cells[9][9];
int main() {
    int h, w;
    scanf(\"%d %d\", &h, &w);
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) scanf(\"%d\", &cells[r][c]);
    long long total = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) total += cells[r][c];
    printf(\"%lld\\n\", total);
}
";

fn explained(work: &Work, name: &str, source: &str, changes: &[(&str, &str)]) -> Value {
    work.write(name, edited(source, changes));
    work.run(&format!("explain sum.toml {name} --cases 60 --json")).exits(1).json()
}

#[track_caller]
fn assert_mends(report: &Value, line: u64, added: &str) {
    assert_eq!((&report["lines"][0]["line"], &report["fix"]["line"]), (&json!(line), &json!(line)), "{report:#}");
    assert!(report["fix"]["diff"].as_str().unwrap().contains(added), "{report:#}");
}

#[test]
fn a_swapped_side_gets_its_condition_its_line_and_its_fix() {
    needs!("gcc", "python3");
    let report = explained(&sums("9"), "mine.py", PYTHON, &[("c in range(w)", "c in range(min(h, w))")]);
    assert_eq!(report["conditions"], json!(["only when H < W", "it prints too small a number"]), "{report:#}");
    assert_mends(&report, 6, "+    for c in range(");
}

#[test]
fn the_patch_applies_to_the_file_as_it_was_saved_and_that_is_left_alone() {
    needs!("gcc", "python3", "patch");
    let work = sums("9");
    let saved = |text: &str| {
        encoding_rs::EUC_KR.encode(&format!("# coding: cp949\n\n\n{text}").replace('\n', "\r\n")).0.into_owned()
    };
    let wrong = saved(&edited(PYTHON, &[("total = 0", "total = 1")]));
    work.write("mine.py", &wrong);
    let explain = "explain sum.toml mine.py --cases 40 --patch";
    work.run(&format!("{explain} mine.py")).exits(2).says("is not a diff");
    work.run(&format!("{explain} fix.diff"))
        .exits(1)
        .says("it prints one too many")
        .says("mine.py:7: ")
        .says("    7 | total = 1");
    assert_eq!(work.files("")["mine.py"], wrong);
    work.shell("patch --binary mine.py fix.diff").exits(0);
    assert_eq!(work.files("")["mine.py"], saved(PYTHON));
    let ran = work.run(&format!("{explain} fix.diff")).exits(0).says("there is no fix");
    assert!(ran.stdout.starts_with("no failure to explain\n"), "{}", ran.stdout);
}

#[test]
fn the_patch_applies_to_a_file_with_line_ends_of_both_sorts() {
    needs!("gcc", "python3", "patch");
    let work = sums("9");
    work.write("mine.py", edited(PYTHON, &[("total = 0\n", "total = 1\r\n")]));
    work.run("explain sum.toml mine.py --cases 40 --patch fix.diff").exits(1);
    work.shell("patch --binary mine.py fix.diff").exits(0);
    assert_eq!(work.files("")["mine.py"], PYTHON.replace('\n', "\r\n").as_bytes());
}

#[test]
fn a_right_program_and_one_that_does_not_compile_have_the_keys_too() {
    needs!("gcc");
    let work = sums("9");
    work.write("broken.c", "int main( {");
    for (solution, status) in [("right.c", 0), ("broken.c", 1)] {
        let report = work.run(&format!("explain sum.toml {solution} --cases 20 --json")).exits(status).json();
        assert_eq!(
            [report.get("conditions"), report.get("lines"), report.get("fix")],
            [Some(&json!([])), Some(&json!([])), Some(&Value::Null)]
        );
    }
}

#[test]
fn an_overflow_in_java_is_traced_and_the_declaration_widened() {
    needs!("gcc", "javac");
    let report = explained(&sums("1000000000"), "Main.java", JAVA, &[("long total", "int total")]);
    assert_eq!(report["conditions"][0], "only when the answer is over 2^31", "{report:#}");
    assert_mends(&report, 6, "+        long total = 0;");
    assert_eq!(report["lines"][1], json!({ "line": 9, "reason": "the first overflow is here: integer overflow" }));
}

#[test]
fn a_bound_in_java_is_mended() {
    needs!("gcc", "javac");
    assert_mends(&explained(&sums("9"), "Main.java", JAVA, &[("int c = 0", "int c = 1")]), 8, "int c = 1; c <= w");
}

#[test]
fn cpp_has_a_wrong_index_mended_and_a_short_array_traced() {
    needs!("g++");
    let work = sums("9");
    assert_mends(&explained(&work, "a.cpp", CPP, &[("+= cells[r][c]", "+= cells[c][r]")]), 10, "+= cells[r][c]");
    let report = explained(&work, "b.cpp", CPP, &[("[9][9]", "[9][4]")]);
    assert_mends(&report, 2, "+int cells[9][14];");
    assert!(report["lines"][1]["reason"].as_str().unwrap().contains("out of bounds"), "{report:#}");
}

#[test]
fn cpp_has_a_condition_mended_that_gets_dozens_of_edits() {
    needs!("g++");
    let guarded = "+= cells[r][c] * (c >= 0 && r < h && c < w && cells[r][c] >= 0 && r > 0)";
    let report = explained(&sums("9"), "a.cpp", CPP, &[("+= cells[r][c]", guarded)]);
    assert_eq!(report["fix"]["line"], 10, "{report:#}");
}

#[test]
fn an_edit_that_only_suits_small_inputs_is_no_fix() {
    needs!("gcc", "python3");
    let second_bug = "import zlib\nprint(total + (zlib.crc32(bytes([h, w])) == zlib.crc32(bytes([9, 9]))) * len(str(total)) + sum(grid[-1][8:]) * len(grid[8:]))";
    let report = explained(&sums("9"), "mine.py", PYTHON, &[("total = 0", "total = 1"), ("print(total)", second_bug)]);
    assert_eq!((&report["fix"], &report["lines"][0]["line"]), (&Value::Null, &json!(4)), "{report:#}");
}

#[test]
fn no_line_is_named_where_nothing_points_at_one() {
    needs!("gcc", "python3");
    let work = sums("1000000000");
    work.write("mine.py", "import zlib\ntext = open(0).read()\nword = text.encode()\nprint(hex(zlib.crc32(word)))\n");
    work.run("explain sum.toml mine.py --cases 20").exits(1).says("too weak to name a line").says("no fix");
}

#[test]
fn a_crash_names_its_line() {
    needs!("gcc", "python3");
    let report = explained(&sums("9"), "mine.py", PYTHON, &[("print(total)", "print({1: total}[h])")]);
    assert_eq!(report["lines"][0]["line"], 8, "{report:#}");
    assert!(report["lines"][0]["reason"].as_str().unwrap().contains("the run crashes here: KeyError"), "{report:#}");
}

#[test]
fn a_time_out_names_the_loop_and_its_growth() {
    needs!("gcc");
    let work = Work::new();
    let slow = "#include <stdio.h>
char rows[1000][1001];
int main() {
    int h, w;
    scanf(\"%d %d\", &h, &w);
    for (int r = 0; r < h; r++) scanf(\"%s\", rows[r]);
    volatile long pairs = 0;
    for (int a = 0; a < h * w; a++)
        for (int b = 0; b < h * w; b++) pairs++;
    printf(\"%ld\\n\", pairs);
}
";
    let input = "layout = '''\nH W\nA[H][W]\n'''\nconstraints = '1 <= H, W <= 1000; H = W'";
    work.write("slow.c", slow)
        .write("right.c", edited(slow, &[("for (int b = 0; b < h * w; b++) pairs++", "pairs += h * w")]));
    work.write(
        "rows.toml",
        format!(
            "format = 2\nname = 'rows'\n[input]\n{input}\n[cells]\nopen = '.'\nwall = '#'\n[limits]\ntime = '200ms'"
        ),
    );
    let report =
        work.run("explain rows.toml slow.c --reference right.c --cases 20 --shrink-time 0.1s --json").exits(1).json();
    assert_eq!(report["lines"][0]["line"], 9, "{report:#}");
    assert!(report["lines"][0]["reason"].as_str().unwrap().contains("the square of the input's size"), "{report:#}");
}

#[test]
fn any_language_gets_its_conditions_and_its_picture() {
    needs!("gcc", "awk");
    let work = sums("9");
    work.write("mine.awk", "NR == 1 { h = $1 } NR > 1 { for (i = 1; i <= NF; i++) s += $i } END { print s + (h > 2) }");
    let awk = format!("--cmd 'awk -f {}'", work.path("mine.awk").display());
    work.run(&format!("stress sum.toml {awk} --cases 60")).exits(1).says("explain: gridsmith explain sum.toml --cmd");
    let ran = work.run(&format!("explain sum.toml {awk} --cases 60")).exits(1);
    ran.says("on case 1 ")
        .says("only when H >= 3")
        .says("· makes no difference")
        .says("only in a source in C, C++, Java or Python");
}

#[test]
fn a_reference_that_crashes_while_a_fix_is_tested_does_not_cost_the_counterexample() {
    needs!("gcc", "python3");
    let work = sums("9");
    work.write("right.c", edited(&work.read("right.c"), &[("printf(", "if (s > 600) return 3; printf(")]));
    work.write("mine.py", edited(PYTHON, &[("total = 0", "total = 1")]));
    let ran = work.run("explain sum.toml mine.py --cases 20").exits(1).says("WA: ").says("mine.py:4: ");
    ran.says("cut short: the reference").says("could not be tested further");
}
