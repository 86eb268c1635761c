//! What each judge needs of a package, as its own code reads one.

use crate::build::{GROUPS, grouped};
use crate::plans::forest;
use crate::support::*;

const ISLAND: &str = "treasure-island data";

/// Accepts an output that equals the answer, with testlib's arguments and exit codes.
const CHECKER_C: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    int got = -1, wanted = -2;
    if (argc < 4 || fscanf(fopen(argv[3], "r"), "%d", &wanted) != 1) return 3;
    fscanf(fopen(argv[2], "r"), "%d", &got);
    puts("the answer is secret");
    return got != wanted;
}
"#;

const CHECKER_PY: &str =
    "import sys\nwanted = int(open(sys.argv[3]).read())\nsys.exit(open(sys.argv[2]).read().split() != [str(wanted)])\n";

const CHECKER_JAVA: &str = r#"import java.nio.file.*;
public class Judge {
    public static void main(String[] files) throws Exception {
        System.exit(Files.readString(Path.of(files[1])).trim().equals(Files.readString(Path.of(files[2])).trim()) ? 0 : 1);
    }
}
"#;

fn one_test() -> Work {
    let work = Work::new();
    work.write("data/a.in", SAMPLE).write("data/a.out", "8\n").write("right", "8 \n").write("wrong", "none\n");
    work
}

/// Holds the checker in `file`, as it is adapted for CMS and HUSTOJ, against a right and a wrong output.
fn call_as_cms_and_hustoj(file: &str, text: &str) {
    let work = one_test();
    work.write(file, text);
    let build = if file.ends_with(".c") { "cc -std=c99 -o {} {}.c" } else { "test -x {}" };
    for (format, checker, replies) in
        [("cms", "check/checker", [(0, "1.0\n"), (0, "0.0\n")]), ("flat", "checker/spj", [(0, ""), (1, "")])]
    {
        work.run(&format!("export {ISLAND} --checker {file} --format {format} -o {format}")).exits(0);
        work.shell(&build.replace("{}", &format!("{format}/{checker}"))).exits(0);
        for (output, (code, score)) in ["right", "wrong"].into_iter().zip(replies) {
            let ran = work.shell(&format!("{format}/{checker} data/a.in data/a.out {output}")).exits(code);
            assert!(ran.stdout == score && !ran.stderr.contains("secret"), "{ran:?}");
        }
    }
}

/// Gives 10 points to a right output, and 1 to any other.
fn scoring_checker() -> String {
    let ending = r#"fprintf(stderr, "points %s secret\n", got == wanted ? "10" : "1"); return 7;"#;
    edited(CHECKER_C, &[("return got != wanted;", ending)])
}

#[test]
fn a_checker_is_called_as_cms_and_hustoj_call_one() {
    needs!("gcc", "python3");
    call_as_cms_and_hustoj("check.c", CHECKER_C);
    call_as_cms_and_hustoj("check.py", CHECKER_PY);
}

#[test]
fn an_adapted_checker_accepts_full_marks_and_no_less() {
    needs!("gcc", "python3");
    call_as_cms_and_hustoj("check.c", &scoring_checker());
    let partial = r#"if (got != wanted) fputs("partially correct (0)", stderr); return 0;"#;
    call_as_cms_and_hustoj("check.c", &edited(CHECKER_C, &[("return got != wanted;", partial)]));
    let scoring = format!("{CHECKER_PY}print('points', 9.5 if differs else 10, file=sys.stderr)\nsys.exit(7)\n");
    call_as_cms_and_hustoj("check.py", &edited(&scoring, &[("sys.exit(", "differs = (")]));
}

#[test]
fn a_testlib_checker_that_gives_points_is_adapted_or_never_called() {
    needs!("g++");
    let work = one_test();
    work.write("testlib.h", "// registerTestlibCmd\n");
    work.write("check.cpp", format!("#include \"testlib.h\"\n{}", scoring_checker()));
    let export = |format: &str| work.run(&format!("export {ISLAND} --checker check.cpp --format {format} -o {format}"));
    export("hydro").exits(0);
    assert!(work.read("hydro/config.yaml").contains("checker_type: testlib\n"));
    work.shell("g++ -std=c++14 -I. hydro/checker.cpp").exits(0);
    for (output, start) in [("right", "ok "), ("wrong", "wrong answer ")] {
        assert!(work.shell(&format!("./a.out data/a.in {output} data/a.out")).stderr.starts_with(start));
    }
    export("dmoj").exits(0).says("gives no verdict");
    for format in ["luogu", "polygon"] {
        export(format).exits(2).says("gives points to right answers");
    }
    work.write("check.cpp", format!("#include \"testlib.h\"\n// It never calls quitp(1).\n{CHECKER_C}"));
    assert!(!export("luogu").exits(0).stderr.contains("points"));
}

#[test]
fn no_judge_compares_outputs_in_the_place_of_a_checker() {
    needs!("gcc", "javac");
    let work = one_test();
    work.write("Judge.java", CHECKER_JAVA).write("check.c", CHECKER_C);
    for format in ["dmoj", "hydro", "cms"] {
        work.run(&format!("export {ISLAND} --checker Judge.java --format {format} -o {format}"))
            .exits(0)
            .says("gives no verdict");
    }
    assert!(work.read("dmoj/init.yml").starts_with("checker: checker_for_dmoj.py\n"));
    assert!(work.read("hydro/config.yaml").contains("checker_type: hustoj\nsubtasks:"));
    work.run(&format!("export {ISLAND} --checker check.c --format cms -o unbuilt")).exits(0);
    for folder in ["cms", "unbuilt"] {
        work.shell(&format!("{folder}/check/checker data/a.in data/a.out right")).exits(1).says("not been built");
    }
}

#[test]
fn a_package_turns_on_no_hacks_and_shows_no_answers() {
    needs!("gcc");
    let work = one_test();
    work.write("check.c", CHECKER_C);
    for format in ["hydro", "numbered", "dmoj"] {
        work.run(&format!("export {ISLAND} --checker check.c --format {format} -o {format}")).exits(0);
    }
    for format in ["hydro", "numbered"] {
        let config = work.read(&format!("{format}/config.yaml"));
        assert!(config.contains("checker: ") && config.contains("detail: false\n") && !config.contains("validator"));
    }
    assert!(work.read("dmoj/init.yml").contains("    feedback: false\noutput_prefix_length: 0\n"));
}

#[test]
fn answers_in_any_letter_case_pass_here_and_on_a_judge() {
    needs!("g++");
    let work = Work::new();
    work.write("data/a.in", "1 2\nsg\n").write("data/a.out", "Yes\n");
    work.run("judge depth-first-search data --cmd 'echo yES'").exits(1);
    work.run("judge depth-first-search data --cmd 'echo yES' --compare any-case").exits(0);
    work.run("judge depth-first-search data --cmd 'echo no' --compare any-case").exits(1);
    work.run("export depth-first-search data --compare any-case --format kattis -o kattis").exits(0);
    work.shell("kattis/output_validators/checker/build").exits(0);
    for (output, code) in [("yES", 42), ("No\n", 43)] {
        work.write("output", output);
        work.shell("kattis/output_validators/checker/run data/a.in data/a.out . < output").exits(code);
    }
}

#[test]
fn numbers_within_a_tolerance_pass_on_a_judge() {
    needs!("g++");
    let work = Work::new();
    work.write("data/a.in", SAMPLE).write("data/a.out", "8\n");
    work.run("export treasure-island data --compare yes-no --format kattis -o kattis").exits(2).says("pass --checker");
    work.run("export treasure-island data --compare 1e-3 --format kattis -o kattis").exits(0);
    work.shell("kattis/output_validators/checker/build").exits(0);
    for (output, code) in [("8.007", 42), ("8.009", 43), ("nan", 43), ("0x8", 43), ("8 8", 43), ("", 43)] {
        work.write("output", output);
        work.shell("kattis/output_validators/checker/run data/a.in data/a.out . < output").exits(code);
    }
}

#[test]
fn a_judge_that_compares_tokens_gets_a_checker_of_lines() {
    needs!("g++");
    let work = Work::new();
    work.write("data/a.in", "2 2\n2 1\n1 1\n").write("data/a.out", "0 1\n1 2\n");
    for format in ["kattis", "dmoj"] {
        work.run(&format!("export easy-shortest-distance data --compare lines --format {format} -o {format}")).exits(0);
    }
    assert_eq!(work.read("dmoj/checker.cpp"), work.read("kattis/output_validators/checker/checker.cpp"));
    work.shell("kattis/output_validators/checker/build").exits(0);
    for (output, code) in [("0 1 \r\n1 2", 42), ("0 1 1 2\n", 43), ("0 1\n", 43)] {
        work.write("output", output);
        work.shell("kattis/output_validators/checker/run data/a.in data/a.out . < output").exits(code);
    }
}

#[test]
fn polygons_importers_each_find_a_statement_and_a_compiler_of_64_bits() {
    let work = one_test();
    work.write("mine.pdf", "%PDF");
    let ran = work.run(&format!("export {ISLAND} --format polygon -o package --statement mine.pdf")).exits(0);
    assert!(!ran.stderr.contains("CMS"));
    assert_eq!(work.read("package/statements/.pdf/english/problem.pdf"), "%PDF");
    assert_eq!(work.json("package/statements/english/problem-properties.json")["name"], "Treasure Island");
    let xml = work.read("package/problem.xml");
    assert!(xml.contains(r#"path="statements/english/problem.tex" type="application/x-tex""#));
    assert!(!xml.contains("cpp.g++") && !work.read("package/files/validator.cpp").contains("__int128"));
}

#[test]
fn a_checker_that_only_imitates_testlib_is_adapted_or_refused() {
    needs!("g++");
    let work = one_test();
    work.write("check.cpp", CHECKER_C);
    work.run(&format!("export {ISLAND} --checker check.cpp --format hydro -o hydro")).exits(0);
    assert!(work.read("hydro/config.yaml").contains("checker_type: hustoj\nchecker: \"checker.cpp\""));
    work.shell("g++ -std=c++14 hydro/checker.cpp && ./a.out data/a.in data/a.out right").exits(0);
    for format in ["luogu", "polygon"] {
        work.run(&format!("export {ISLAND} --checker check.cpp --format {format} -o a.zip")).exits(2).says("testlib.h");
    }
}

#[test]
fn a_kattis_checker_is_built_as_it_was_here() {
    needs!("g++", "javac");
    let modern = format!("#include \"lib/same.h\"\n{}", CHECKER_C.replace("got != wanted", "differ(got, wanted)"));
    for (file, text) in [("my checker.java", CHECKER_JAVA), ("check.cpp", &modern)] {
        let work = one_test();
        work.write(
            "lib/same.h",
            "template <class T> concept Any = true;\nbool differ(Any auto a, int b) { return a != b; }",
        );
        work.write(file, text).run(&format!("export {ISLAND} --checker '{file}' --format kattis -o package")).exits(0);
        work.shell("rm -r lib; package/output_validators/checker/build").exits(0);
        for (output, code) in [("right", 42), ("wrong", 43)] {
            work.shell(&format!("package/output_validators/checker/run data/a.in data/a.out . < {output}")).exits(code);
        }
    }
}

#[test]
fn an_accepted_solution_goes_in_whole_or_with_a_note() {
    needs!("gcc", "javac", "python3");
    let work = one_test();
    work.write("eight.h", "#define EIGHT 8").write("Main.java", source("tests/solutions/Island.java"));
    work.write("header.c", "#include <stdio.h>\n#include \"eight.h\"\nint main(void) { printf(\"%d\", EIGHT); }");
    work.write("file.py", "open('input.txt').read()\nprint(8)");
    work.write("slow.py", "import time\nwhile time.process_time() < 0.3: pass\nprint(8)");
    let accepted = "--accepted header.c --accepted file.py --accepted slow.py --accepted Main.java";
    work.run(&format!("export {ISLAND} --format domjudge -o a.kpp --time-limit 200ms {accepted}"))
        .exits(0)
        .says("file.py opens input.txt")
        .says("a judge that gives its language only 200 ms will fail it");
    let mut zip = zip::ZipArchive::new(std::fs::File::open(work.path("a.kpp")).unwrap()).unwrap();
    assert!(zip.by_name("submissions/accepted/Main/").unwrap().is_dir());
    let shipped = std::io::read_to_string(zip.by_name("submissions/accepted/header.c").unwrap()).unwrap();
    work.write("alone/main.c", shipped).run(&format!("judge {ISLAND} alone/main.c")).exits(0);
}

#[test]
fn a_solution_that_fails_in_two_ways_goes_where_each_tool_allows_that() {
    needs!("gcc");
    let work = grouped();
    work.write(
        "both.c",
        "#include <stdio.h>\nint main(void) { int rows; scanf(\"%d\", &rows); puts(\"-1\"); return rows == 12; }",
    );
    work.write(
        "plan.toml",
        format!("{GROUPS}[[solutions]]\nfile = 'both.c'\nverdict = 'WA'\n").replace("points = 30", "points = 0"),
    );
    work.run("build treasure-island -o data --plan plan.toml --max-size 12x12").exits(0);
    for (format, places) in [
        ("kattis", ["accepted/right.c", "partially_accepted/odd.c", "wrong_answer/both.c"]),
        ("kattis-2025", ["accepted/right.c", "rejected/both.c", "wrong_answer/odd.c"]),
        ("domjudge", ["accepted/right.c", "mixed/both.c", "wrong_answer/odd.c"]),
    ] {
        work.run(&format!("export {ISLAND} --max-size 12x12 --time-limit 1.5s --format {format} -o {format}")).exits(0);
        assert_eq!(Vec::from_iter(work.files(&format!("{format}/submissions")).into_keys()), places);
    }
    assert!(
        work.read("domjudge/submissions/mixed/both.c").ends_with("// @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR\n")
    );
    assert!(work.read("kattis-2025/problem.yaml").contains("time_limit: 1.5\n  time_resolution: 0.5\n"));
}

#[test]
fn the_exported_validator_knows_each_group_and_each_judge_its_inclusions() {
    needs!("g++");
    let work = forest();
    for format in ["kattis", "kattis-2025", "polygon", "hydro"] {
        work.run(&format!("export forest.toml data --format {format} -o {format}")).exits(0);
    }
    assert!(work.read("kattis-2025/data/secret/02-single/test_group.yaml").contains("require_pass: [secret/01-line]"));
    assert!(work.read("polygon/problem.xml").contains("<dependencies><dependency group=\"line\"/></dependencies>"));
    assert!(work.read("hydro/config.yaml").contains("score: 30\n    type: min\n    if: [1]\n"));
    work.shell("g++ -Wall -Wextra -Werror kattis/input_validators/validate/validate.cpp").exits(0);
    work.write("tall", "1\n2 1 1\nT\nT\n1 1\n").write("two", "1\n1 2 2\nTT\n1 1\n1 2\n");
    for (group, codes) in [("01-line", [43, 43]), ("02-single", [42, 43]), ("03-full", [42, 42])] {
        let settings = work.read(&format!("kattis/data/secret/{group}/testdata.yaml"));
        let flags = settings.lines().find_map(|line| line.strip_prefix("input_validator_flags: ")).unwrap();
        assert_eq!(["tall", "two"].map(|input| work.shell(&format!("./a.out {flags} < {input}")).code), codes);
    }
    work.shell(
        "g++ kattis-2025/answer_validators/validate/validate.cpp && ./a.out data/sample-1.in < data/sample-1.out",
    )
    .exits(42);
}

#[test]
fn a_reference_that_goes_in_as_accepted_gets_the_same_notes() {
    needs!("python3");
    let work = one_test();
    work.write("big.py", "open('input.txt').read()\nroom = b'x' * (80 << 20)\nprint(8)");
    work.run(&format!("export {ISLAND} --format domjudge -o a.zip --reference big.py --memory-limit 64MB"))
        .exits(0)
        .says("big.py opens input.txt")
        .says("a judge that gives its language only 64 MB will fail it");
}

#[test]
fn an_answer_in_other_lines_gets_a_note() {
    let (work, export) = (Work::new(), "export easy-shortest-distance data --format flat -o flat");
    work.write("data/a.in", "2 2\n2 1\n1 1\n").write("data/a.out", "0 1 \n1 2\n");
    assert!(!work.run(export).exits(0).stderr.contains("compares lines"));
    work.write("data/a.out", "0 1 1 2\n").run(export).exits(0).says("a judge that compares lines will fail");
}

#[test]
fn what_kattis_judges_otherwise_is_fitted_or_placed_apart() {
    needs!("gcc", "javac");
    let work = Work::new();
    work.write("floods.c", "#include <stdio.h>\nint main(void) { for (;;) printf(\"%9999d\", 0); }");
    work.write(
        "Main.java",
        "// The class Main prints {8}.\npublic class Main {\n    public static void main(String[] arguments) {\n\
         System.out.println(Boolean.getBoolean(\"ONLINE_JUDGE\") ? 8 : 0);\n}\n}",
    );
    work.write("one/a.in", SAMPLE).write("one/a.out", "8\n");
    work.run("export treasure-island one --format kattis -o java --accepted Main.java").exits(0);
    assert_eq!(work.shell("java java/submissions/accepted/Main/Main.java").stdout, "8\n");
    work.write("guard.c", format!("#ifdef ONLINE_JUDGE\n{}\n#endif", source("tests/solutions/island.c")));
    work.write(
        "plan.toml",
        "format = 1\nharden = false\ntests = [{ name = 'a', recipe = 'maze' }]\n\
         solutions = [{ file = 'guard.c', verdict = 'AC' }, { file = 'floods.c', verdict = 'OLE' }]",
    );
    work.run("build treasure-island -o data --plan plan.toml --effort 0 --time-limit 9s").exits(0);
    work.run(&format!("export {ISLAND} --format kattis -o old"))
        .says("floods.c is left out")
        .says("`verifyproblem -t 1`");
    assert_eq!(work.shell("cc old/submissions/accepted/guard.c && ./a.out < one/a.in").stdout, "8\n");
    work.run(&format!("export {ISLAND} --format kattis-2025 -o new")).exits(0);
    assert!(work.path("new/submissions/rejected/floods.c").exists());
}

#[test]
fn a_checker_that_gives_points_accepts_in_a_package_what_it_does_here() {
    needs!("gcc");
    let work = one_test();
    work.write("check.c", edited(&scoring_checker(), &[("\"1\"", "\"9.5\"")]));
    work.run(&format!("export {ISLAND} --checker check.c --format kattis -o package")).exits(0);
    work.shell("package/output_validators/checker/build").exits(0);
    for (output, code) in [("right", 42), ("wrong", 43)] {
        work.shell(&format!("package/output_validators/checker/run data/a.in data/a.out . < {output}")).exits(code);
    }
}

#[test]
fn the_built_folder_is_no_target_and_an_emptied_group_gets_a_note() {
    let work = Work::new();
    work.write("plan.toml", "format = 1\nmax_tests = 4\ngroups = [{ name = 'row', points = 40, max_size = '1x5' }, { name = 'all', points = 60 }]");
    work.run("build treasure-island -o data --plan plan.toml --effort 0").exits(0);
    work.run(&format!("export {ISLAND} --format hydro -o ./data")).exits(2).says("holds the built tests");
    work.shell("rm data/row-*").exits(0);
    work.run(&format!("export {ISLAND} --format dmoj -o dmoj")).exits(0).says("its 40 points are left out");
}

#[test]
fn no_group_depends_on_an_emptied_one_and_hydro_still_runs_the_samples() {
    let work = Work::new();
    work.write(
        "plan.toml",
        "format = 1\nharden = false\ngroups = [{ name = 'row', points = 10 }, \
         { name = 'gone', points = 30, include = ['row'] }, { name = 'all', points = 60, include = ['gone'] }]\n\
         tests = [{ name = 'a', group = 'row', recipe = 'maze' }, { name = 'gone-b', group = 'gone', recipe = 'comb' }, \
         { name = 'c', group = 'all', recipe = 'rings' }]",
    );
    work.run("build treasure-island -o data --plan plan.toml --max-size 7x7").exits(0);
    work.shell("rm data/gone-*").exits(0);
    for format in ["polygon", "kattis-2025", "hydro"] {
        assert!(
            !work.run(&format!("export {ISLAND} --format {format} -o {format}")).exits(0).stderr.contains("and gone")
        );
    }
    let xml = work.read("polygon/problem.xml");
    assert!(xml.contains("<dependencies><dependency group=\"row\"/></dependencies>") && !xml.contains("gone"));
    assert!(!work.read("polygon/statements/english/problem.tex").contains("30 points"));
    assert!(work.read("kattis-2025/data/secret/03-all/test_group.yaml").contains("require_pass: [secret/01-row]\n"));
    let samples = "  - id: 3\n    score: -1\n    type: sum\n    cases:\n      - {input: 1.in, output: 1.out}\n";
    assert!(work.read("hydro/config.yaml").ends_with(samples));
}
