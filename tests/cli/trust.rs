//! How sure a finding is: degrees of evidence, statements, votes, and ways to compare outputs.

use serde_json::json;

use crate::support::*;

const STRESS: &str = "stress test/ mine.py --reference ref.py --cases 150";

fn fault(name: &str) -> Work {
    let work = Work::new();
    work.copy(&format!("tests/faults/{name}"), ".");
    work
}

/// With samples of two integers and their sum, and `right.py`.
fn sums() -> Work {
    let work = Work::new();
    work.write("test/1.in", "3 9\n")
        .write("test/1.out", "12\n")
        .write("test/2.in", "9 2\n")
        .write("test/2.out", "11\n");
    work.write("right.py", adding("a + b"));
    work
}

fn adding(answer: &str) -> String {
    format!("a, b = map(int, input().split())\nprint({answer})\n")
}

#[test]
fn a_right_solution_is_not_blamed_for_an_input_unlike_the_samples() {
    needs!("python3");
    let distinct = "The first line has H W M (2 ≤ H, W ≤ 10, 1 ≤ M ≤ 10). Each line has r c z (1 ≤ r ≤ H, 1 ≤ c ≤ W, 1 ≤ z ≤ 100). All z are different.";
    for (name, constraints) in [
        ("distinct-column", distinct),
        ("permutation-list", ""),
        ("paired-cells", ""),
        ("fixed-pair", ""),
        ("side-below-samples", ""),
        ("count-limit", "1 ≤ H, W ≤ 8. Cells 1 to 5 are cameras. There are at most 8 cameras."),
    ] {
        let report = fault(name).run(&format!("{STRESS} --constraints '{constraints}' --json")).exits(0).json();
        assert!(report["cases"].as_u64().unwrap() > 100, "{name}: {report}");
    }
}

#[test]
fn a_failure_on_a_doubtful_input_is_a_finding_only_if_a_validator_allows_that() {
    needs!("python3");
    let work = fault("paired-cells");
    let doubtful = &work.run(&format!("{STRESS} --json")).exits(0).says("is doubtful").json()["doubtful"][0];
    assert_eq!(doubtful["degree"], "doubtful");
    assert!(doubtful["breaks"].as_str().unwrap().contains("j % 2"), "{doubtful}");
    assert_eq!(
        work.run(&format!("{STRESS} --validator /bin/true --json")).exits(1).json()["failure"]["degree"],
        "known"
    );
    work.run("replay test/ mine.py --reference ref.py --validator /bin/true").exits(1);
    work.run(&format!("{STRESS} --validator /bin/true")).exits(1).says("found with: the record");
}

#[test]
fn a_sample_that_fails_is_shown_before_any_shrunk_input() {
    needs!("python3");
    let work = fault("shrink-leaves-legal");
    // The second run has the record of the first.
    for _ in 0..2 {
        let failure = &work.run(&format!("{STRESS} --json")).exits(1).json()["failure"];
        assert_eq!((&failure["input"], &failure["degree"]), (&json!(work.read("test/1.in")), &json!("known")));
        assert_eq!(failure["smaller"]["degree"], "likely");
    }
}

#[test]
fn a_bound_on_the_cells_is_read_in_a_formula_and_in_prose() {
    needs!("python3");
    for (name, constraints) in [
        ("abs-cell-bound", r"$|A_{i,j}| \leq 10^9$"),
        ("prose-cell-bound", "H와 W는 각각 10 이하의 자연수이고, 각 칸의 수는 1000 이하의 자연수이다."),
    ] {
        let stress = format!("{STRESS} --shrink-time 1s --constraints '{constraints}'");
        fault(name).run(&stress).exits(1).says("likely to be legal");
    }
}

#[test]
fn unusual_samples_get_their_true_layout_and_cells() {
    fault("lines-per-item").run("infer test/").exits(0).says("(4*K lines)");
    fault("lone-hash-is-a-wall").run("infer test/").exits(0).says("mark = \"#\"").says("count(mark) = 1");
    let work = Work::new();
    let clean = work.write("1.in", "2 3\n.#.\n...\n").write("1.out", "1").run("infer 1.in").exits(0).stdout;
    assert_eq!(work.write("1.in", "2 3\n\n.#.\n\n...\n\n").run("infer 1.in").exits(0).stdout, clean);
}

#[test]
fn a_statement_serves_beside_samples_or_alone() {
    needs!("python3");
    let work = sums();
    let statement = "Time Limit: 1 sec\nConstraints\n1 ≤ A, B ≤ 10^9\nA and B are lucky.\nInput\nA B\nOutput\nPrint the sum.\nSample Input 1\n3 9\nSample Output 1\n12\n";
    work.write("sum.txt", statement).write("sum.md", statement).write("mine.py", adding("(a + b) % 2**30"));
    work.run("stress test/ mine.py --reference right.py --cases 50").exits(0).says("but the bounds are guessed");
    for problem in ["test/ --statement sum.txt", "sum.txt", "sum.md"] {
        let stress = format!("stress {problem} mine.py --reference right.py --cases 50 --shrink-time 0.2s");
        let ran = work.run(&format!("{stress} --drop 'A and B are'")).exits(1);
        work.shell(ran.stdout.lines().find_map(|line| line.strip_prefix("replay: ")).unwrap()).exits(1);
    }
    work.run("infer --statement sum.txt").exits(0).says("time = \"1000ms\"");
    work.run("gen treasure-island maze --statement sum.txt").exits(2).says("are for samples");
    work.write("sum.pdf", "%PDF").run("infer test/ --statement sum.pdf").exits(2).says("save its text");
    work.write("none.md", "Add them.").run("infer none.md").exits(2).says("no example was found in none.md");
}

#[test]
fn a_guessed_limit_gives_no_verdict() {
    needs!("g++");
    let work = sums();
    let slow = "#include <stdio.h>\nint main() { volatile int a, b; scanf(\"%d %d\", &a, &b); while (a == 9 && b == 2); printf(\"%d\", a + b); }";
    work.write("slow.c", slow).write("right.c", edited(slow, &[("a == 9 && b == 2", "0")]));
    let stress = "stress test/ slow.c --reference right.c --cases 10";
    work.run(stress).exits(0).says("took too long to get a verdict").says("no time limit is known");
    work.run(&format!("{stress} --time-limit 0.2s --shrink-time 0.1s")).exits(1).says("TLE");
    work.run("judge test/ test/ slow.c --reference right.c").exits(2).says("the limit is only a guess");
}

#[test]
fn references_vote() {
    needs!("python3");
    let work = fault("wrong-reference");
    let stress = format!("{STRESS} --constraints '1 ≤ H, W ≤ 5'");
    work.run(&stress).exits(1).says("either program may be wrong");
    let split = work.run(&format!("{stress} --reference third.py")).exits(0);
    split.says("have no majority").says("mine.py agrees with third.py, which outvotes ref.py");
    work.write("fourth.py", work.read("third.py")).write("useless.py", "print(-7)");
    let voted =
        work.run(&format!("{stress} --reference useless.py --reference third.py --reference fourth.py")).exits(0);
    voted.says("the reference ref.py is outvoted").says("useless.py has no vote, as it fails a sample");
}

#[test]
fn an_input_with_no_majority_is_never_judge_data() {
    needs!("python3");
    let work = sums();
    work.write("odd.py", adding("a + b + (a == b)")).write("also.py", adding("b + a"));
    let file = "format = 2\nname = 'sum'\n[input]\nlayout = 'a b'\nconstraints = '1 <= a, b <= 3'\n[goal]\nreference = ['odd.py', 'right.py']";
    work.write("sum.toml", file);
    let numbers = |folder: &str| -> Vec<[u32; 3]> {
        let files = work.suite(folder);
        let inputs = files.keys().filter(|name| name.ends_with(".in"));
        let texts = inputs.map(|name| {
            work.read(&format!("{folder}/{name}")) + &work.read(&format!("{folder}/{}", name.replace(".in", ".out")))
        });
        texts
            .map(|text| Vec::from_iter(text.split_whitespace().map(|word| word.parse().unwrap())).try_into().unwrap())
            .collect()
    };
    work.run("build sum.toml -o two --effort 0.05").exits(0).says("have no majority");
    assert!(!numbers("two").is_empty() && numbers("two").iter().all(|[a, b, sum]| a != b && a + b == *sum));
    let three = "build sum.toml -o three --effort 0.05 --reference odd.py --reference right.py --reference also.py";
    work.run(three).exits(0).says("odd.py is outvoted");
    assert!(
        numbers("three").iter().any(|[a, b, _]| a == b) && numbers("three").iter().all(|[a, b, sum]| a + b == *sum)
    );
}

#[test]
fn a_reference_that_was_outvoted_never_decides_alone() {
    needs!("g++");
    let work = Work::new();
    let brute = "#include <stdio.h>\nint main() { long long n; volatile long long sum = 0; scanf(\"%lld\", &n); while (n--) sum++; printf(\"%lld\", sum); }";
    work.write("a.c", brute)
        .write("b.c", brute)
        .write("wrong.c", edited(brute, &[("while (n--) sum++", "sum = n + 1")]));
    work.write(
        "count.toml",
        "format = 2\nname = 'count'\n[input]\nlayout = 'n'\nconstraints = '1 <= n <= 10^18'\n[limits]\ntime = '100ms'",
    );
    let stress = "stress count.toml --cmd cat --reference wrong.c --reference a.c --reference b.c --cases 12";
    work.run(stress).exits(0).says("wrong.c is outvoted").says("no majority");
}

#[test]
fn a_brute_force_is_used_on_the_sizes_that_it_can_do() {
    needs!("g++");
    let work = Work::new();
    let brute = "#include <stdio.h>\nint main() { long long n; volatile long long sum = 0; scanf(\"%lld\", &n); while (n--) sum++; printf(\"%lld\", sum); }";
    work.write("brute.c", brute);
    work.write(
        "count.toml",
        "format = 2\nname = 'count'\n[input]\nlayout = 'n'\nconstraints = '1 <= n <= 10^18'\n[limits]\ntime = '100ms'",
    );
    let report = work.run("stress count.toml --cmd cat --reference brute.c --cases 80 --json").exits(0);
    let report = report.says("the reference ran out of time").json();
    assert!(report["cases"].as_u64().unwrap() >= 20 && report["not_judged"].as_u64().unwrap() >= 10, "{report}");
}

#[test]
fn outputs_that_differ_only_in_case_or_rounding_are_named_so() {
    needs!("python3");
    let work = fault("any-letter-case");
    let stress = "stress test/ upper.py --reference accepted.py --cases 10";
    work.run(stress).exits(0).says("differs only in letter case");
    work.run("stress test/ accepted.py --reference upper.py --cases 10").exits(0).says("differs only in letter case");
    work.run(&format!("{stress} --compare tokens")).exits(1).says("which --compare any-case ignores");
    work.run("build test/ --reference upper.py -o data").exits(2).says("is not that of a sample");
    assert!(!work.run(&format!("{stress} --compare any-case")).exits(0).stderr.contains("letter case"));

    let work = sums();
    work.write("near.py", adding("a + b + 1e-8")).write("far.py", adding("a + b + 1e-3"));
    work.run("stress test/ near.py --reference right.py --cases 10").exits(0).says("differs only in rounding");
    work.run("stress test/ far.py --reference right.py --cases 10").exits(1);
    work.run("stress test/ far.py --reference right.py --cases 10 --compare 1e-2").exits(0);
    work.run("stress test/ far.py --reference right.py --compare close").exits(2).says("a tolerance");
}

#[test]
fn where_several_outputs_are_right_none_is_called_wrong() {
    needs!("python3");
    let work = Work::new();
    work.write("test/1.in", "3 9\n").write("test/1.out", "3 9\n");
    work.write("same.py", adding("a, b")).write("swapped.py", adding("b, a")).write("none.py", adding("-1"));
    work.run("build test/ --reference swapped.py -o data").exits(2).says("is not that of a sample");
    work.write("any.md", "Output\nPrint the two in any order.");
    for flags in ["--reference same.py --statement any.md", "--reference swapped.py"] {
        for solution in ["same.py", "swapped.py"] {
            work.run(&format!("stress test/ {solution} {flags} --cases 10")).exits(0).says("several outputs are right");
        }
        work.run(&format!("stress test/ none.py {flags} --cases 10")).exits(1).says("whether there is an answer");
    }
}

#[test]
fn a_pass_of_too_few_cases_is_not_called_accepted() {
    let work = sums();
    work.write("right.sh", "#!/bin/sh\nread a b\nsleep 0.1\necho $((a + b))\n").shell("chmod +x right.sh");
    let ran =
        work.run("stress test/ right.sh --reference right.sh --time 0.3s --constraints '1 <= A, B <= 999'").exits(0);
    assert!(ran.stdout.starts_with("no verdict: "), "{}", ran.stdout);
}

#[test]
fn a_rare_tie_is_found_by_the_solutions_own_mutants() {
    needs!("g++");
    fault("rare-tie-at-exit").run("stress wait.toml wrong.cpp --cases 20 --effort 1").exits(1).says("WA");
}

#[test]
fn a_reference_may_take_its_whole_allowance_on_a_sample() {
    needs!("python3");
    let work = sums();
    let slow = "import time\na, b = map(int, input().split())\nwhile a == 3 and b == 9 and time.process_time() < 4:\n    pass\nprint(a + b)\n";
    work.write("slow.py", slow).write("wrong.py", adding("a"));
    work.run("stress test/ wrong.py --reference slow.py --time-limit 1s --cases 2").exits(1).says("WA");
}

#[test]
fn a_statement_that_is_silent_may_still_allow_several_outputs() {
    needs!("python3");
    let work = Work::new();
    work.write("test/1.in", "3 9\n")
        .write("test/1.out", "ok 3 9\n")
        .write("silent.md", "Output\nPrint ok and the two.");
    work.write("same.py", adding("'ok', a, b")).write("swapped.py", adding("'ok', b, a"));
    let stress = "stress test/ same.py --reference swapped.py --statement silent.md --cases 10";
    work.run(stress).exits(0).says("several outputs are right");
    work.run(&format!("{stress} --compare tokens")).exits(2).says("check that it solves this problem");
}

#[test]
fn a_failure_that_may_break_an_unread_promise_is_shown_and_blames_nobody() {
    needs!("python3");
    let work = sums();
    let statement =
        "Constraints\n1 ≤ A, B ≤ 99\nA is lucky.\nB isn't `13`'s double.\nInput\nA B\nOutput\nPrint the sum.";
    work.write("sum.txt", statement).write("mine.py", adding("a + b + (b > 20)"));
    let stress = "stress test/ mine.py --reference right.py --statement sum.txt --cases 100";
    let ran = work.run(stress).exits(0).says("no verdict").says("input (doubtful):\n  1 21\nexpected: 22");
    let flags = ran.stderr.split_once("if the input keeps that, pass ").unwrap().1.split_once(", or remove").unwrap().0;
    work.shell(&format!("gridsmith {stress} {flags}")).exits(1).says("likely to be legal");
    work.run(&format!("{stress} --drop 'B is'")).exits(0).says("no verdict");

    work.write("mine.py", adding("a - b"));
    work.run(stress).exits(1).says("known to be legal");
}

/// With three samples of a board of digits and their sum, and `right.py`.
fn digit_sums() -> Work {
    let work = Work::new();
    for (number, board) in (1..).zip(["3 2\n1 9\n5 2\n3 7\n", "2 2\n4 1\n8 8\n", "2 3\n9 3 6\n2 7 5\n"]) {
        let sum: u32 = board.split_whitespace().skip(2).map(|cell| cell.parse::<u32>().unwrap()).sum();
        work.write(&format!("test/{number}.in"), board).write(&format!("test/{number}.out"), format!("{sum}\n"));
    }
    work.write("right.py", summing("s"));
    work
}

fn summing(answer: &str) -> String {
    format!("h, w, *cells = map(int, open(0).read().split())\ns = sum(cells)\nprint({answer})\n")
}

#[test]
fn a_side_that_no_sample_shows_to_be_allowed_blames_nobody() {
    needs!("python3");
    let work = digit_sums();
    let stress = "stress test/ mine.py --reference right.py --cases 300";
    work.write("mine.py", summing("s + (w > 6)"));
    work.run(stress).exits(0).says("no verdict").says("no failure was found with sides of up to 5");
    work.run(&format!("{stress} --constraints '2 <= H, W <= 8'")).exits(1);
    work.write("mine.py", summing("s + (w > 4)"));
    work.run(stress).exits(1);
}

#[test]
fn failing_nearly_all_but_the_samples_points_at_an_unknown_promise() {
    needs!("python3");
    let work = digit_sums();
    let stress = "stress test/ mine.py --reference right.py --cases 300";
    work.write("mine.py", summing("s if s in (21, 27, 32) else 0"));
    work.run(stress).exits(0).says("no verdict").says("the samples may keep a promise that was not found");
    work.run(&format!("{stress} --constraints '2 <= H, W <= 8'")).exits(1);
}

#[test]
fn a_floating_point_infinity_is_no_answer() {
    needs!("python3");
    let work = sums();
    work.write("ref.py", adding("float('inf') if a == 5 else a + b")).write("mine.py", adding("a + b"));
    work.run(STRESS).exits(0).says("infinity");
}

#[test]
fn a_promise_in_the_story_is_shown_if_it_is_not_read() {
    for promise in ["돌은 항상 빈 칸에만 던진다.", "Stones are always thrown only at empty cells."] {
        let work = sums();
        work.write("story.md", format!("{promise}\n\nInput\nTwo integers.\nOutput\nPrint the sum."));
        work.run("infer test/ --statement story.md -o saved.toml").exits(0).says(&format!("not read  {promise}"));
        work.run("validate saved.toml test/1.in").says(&format!("not read  {promise}"));
    }
}

#[test]
fn a_limit_on_things_with_no_symbol_may_be_on_any_kind() {
    let work = Work::new();
    work.write("test/1.in", "3\n0 1 0\n2 0 0\n0 1 2\n").write("test/1.out", "1\n");
    work.write("houses.md", "Input\nThe first line has N (2 ≤ N ≤ 50). There are at most 5 houses.\nOutput\nPrint it.");
    work.run("infer test/ --statement houses.md").exits(0).says("count(wall) <= 5").says("count(mark) <= 5");
}
