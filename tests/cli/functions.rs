//! Problems whose solutions are functions.

use crate::support::*;

const QUICK: &str = "--cases 60 --json";

const JAVA: &str = "class Solution {
    public int largestIsland(char[][] grid) {
        System.out.print(\"debugging\");
        int best = 0;
        for (int r = 0; r < grid.length; r++) for (int c = 0; c < grid[0].length; c++) best = Math.max(best, sink(grid, r, c));
        return new ArrayList<>(Arrays.asList(best)).get(0);
    }
    int sink(char[][] grid, int r, int c) {
        if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length || grid[r][c] != '1') return 0;
        grid[r][c] = '0';
        return 1 + sink(grid, r + 1, c) + sink(grid, r - 1, c) + sink(grid, r, c + 1) + sink(grid, r, c - 1);
    }
}
";

const JAVASCRIPT: &str = "function sink(grid, r, c) {
    if (r < 0 || r >= grid.length || grid[r][c] !== '1') return 0;
    grid[r][c] = '0';
    return 1 + sink(grid, r + 1, c) + sink(grid, r - 1, c) + sink(grid, r, c + 1) + sink(grid, r, c - 1);
}
var largestIsland = function (grid) {
    console.log(grid.length);
    return Math.max(...grid.flatMap((row, r) => row.map((_, c) => sink(grid, r, c))));
};
";

/// The manual's example, with a right solution in Python too.
fn islands() -> Work {
    let work = Work::new();
    work.copy("docs/examples/islands", ".").write("mine.py", work.read("solution.py"));
    work.write("right.py", edited(&work.read("mine.py"), &[("c < m", "c < n"), ("list[list", "List[List")]));
    work
}

#[test]
fn each_language_runs_as_it_is_pasted_and_an_error_has_its_own_line() {
    needs!("g++", "python3", "javac", "node");
    let work = islands();
    work.write("a.java", JAVA).write("a.js", JAVASCRIPT);
    for (name, right, wrong, line) in [
        ("a.java", "r >= grid.length", "r > grid.length", ".java:9)"),
        ("a.js", "r >= grid.length", "r > grid.length", ".cjs:2:"),
        ("right.py", "r < m", "r <= m", "line 6, in sink"),
        ("accepted.cpp", "return best;", "return bets;", "8 |         return bets;"),
    ] {
        let pass = work.run(&format!("stress examples.txt {name} --reference right.py {QUICK}")).exits(0).json();
        assert_eq!(pass["warm_cases"].as_u64().unwrap() > 0, name != "a.js", "{name}");
        work.write(&format!("wrong-{name}"), edited(&work.read(name), &[(right, wrong)]));
        work.run(&format!("stress examples.txt wrong-{name} --reference right.py --cases 60")).exits(1).says(line);
    }
}

#[test]
fn a_counterexample_can_be_pasted_and_explain_mends_it() {
    needs!("python3");
    let work = islands();
    let report = work.run("explain examples.txt mine.py --reference right.py --json").exits(1).json();
    let input = report["failure"]["input"].as_str().unwrap();
    assert!(serde_json::from_str::<Vec<Vec<String>>>(input).is_ok() && input.lines().count() == 1, "{input}");
    assert_eq!(report["lines"][0]["line"], 6);
    assert!(report["fix"]["diff"].as_str().unwrap().contains("c < n"), "{report}");
}

#[test]
fn what_one_call_leaves_counts_on_leetcode_and_not_on_programmers() {
    needs!("python3");
    let work = Work::new();
    let stale = "seen = []\ndef solution(grid):\n    seen.extend(map(sum, grid))\n    return sum(seen)\n";
    work.write("stale.py", stale).write("right.py", "def solution(grid):\n    return sum(map(sum, grid))\n");
    let bounds = "1 <= grid.length, grid[i].length <= 5\n0 <= grid[i][j] <= 9\n";
    work.write("leetcode.txt", format!("Input: grid = [[1,2]]\nOutput: 3\nConstraints:\n{bounds}"));
    work.write("programmers.txt", format!("제한사항\n{bounds}입출력 예\ngrid\tresult\n[[1,2]]\t3\n"));
    work.run("stress programmers.txt stale.py --reference right.py --cases 200").exits(0);
    work.run("stress leetcode.txt stale.py --reference right.py --cases 200").exits(1).says("is not reset");
}

#[test]
fn a_result_may_be_changed_in_place_in_any_order_or_near_enough() {
    needs!("g++", "python3");
    let work = Work::new();
    let page = |story: &str, output: &str| {
        format!(
            "{story}\nInput: k = 2, rows = [[1,2],[4,3]]\nOutput: {output}\nConstraints:\n1 <= k, rows.length, rows[i].length <= 4\n1 <= rows[i][j] <= 9"
        )
    };
    work.write("turn.txt", page("Turn it over.", "[[4,3],[1,2]]"));
    work.write("any.txt", page("Return the rows in any order.", "[[4,3],[1,2]]"));
    work.write("mean.txt", page("Answers within 10-5 are right.", "0.50000"));
    work.write(
        "turn.cpp",
        "struct Solution { void f(int k, vector<vector<int>>& a) { reverse(a.begin(), a.end()); puts(\"x\"); } };",
    );
    let python = |body: &str| format!("class Solution:\n    def f(self, k, a):\n        {body}\n");
    work.write("turn.py", python("a.reverse()")).write("same.py", python("return a"));
    work.write("mean.py", python("return a[0][0] / k")).write("near.py", python("return a[0][0] / k + 1e-7"));
    work.write("far.py", python("return round(a[0][0] / k, 2)"));
    for (line, code) in [
        ("turn.txt turn.cpp --reference turn.py", 0),
        ("turn.txt same.py --reference turn.py", 1),
        ("any.txt same.py --reference turn.py", 0),
        ("turn.txt mean.py --reference same.py", 1),
        ("mean.txt near.py --reference mean.py", 0),
        ("mean.txt far.py --reference mean.py", 1),
    ] {
        work.run(&format!("stress {line} --cases 150")).exits(code);
    }
    // A reference with another order than the example may be wrong, so agreeing with it is no pass.
    let line = "stress turn.txt same.py --reference same.py --cases 150";
    work.run(line).exits(0).says("no verdict").says("the order of the items was not compared");
    assert!(work.run(&format!("{line} --compare any-order --json")).exits(0).json()["thin"].is_null());
}

#[test]
fn a_constraint_that_is_not_understood_leaves_a_failure_in_doubt() {
    needs!("python3");
    let work = islands();
    work.write(
        "odd.txt",
        work.read("examples.txt").replace("[[\"0\",\"0\"]]", "[[\"0\"]]") + "No island has a lake.\n",
    );
    let line = "stress odd.txt mine.py --reference right.py --cases 200";
    work.run(line).exits(0).says("no verdict").says("the constraint `No island has a lake` was not understood");
    work.run(&format!("{line} --drop 'No island'")).exits(1);
    work.run("infer odd.txt -o saved.toml").exits(0);
    work.run(&line.replace("odd.txt", "saved.toml")).exits(0).says("no verdict");
}

#[test]
fn a_sentence_of_the_story_that_may_be_a_promise_is_shown_beside_a_finding() {
    needs!("python3");
    let work = islands();
    work.write("story.txt", format!("An island never has a lake.\n{}", work.read("examples.txt")));
    work.run("stress story.txt mine.py --reference right.py --cases 200").exits(1).says("never has a lake");
}

#[test]
fn a_bound_on_the_answer_excuses_a_large_sum_but_no_leaked_infinity() {
    needs!("python3");
    let work = Work::new();
    work.write(
        "page.txt",
        "Input: grid = [[1,2]]\nOutput: 3\nConstraints:\n1 <= grid.length, grid[i].length <= 5\n\
         0 <= grid[i][j] <= 10^9\nThe answer fits in a 32-bit integer.\n",
    );
    let python = |result: &str| format!("def solution(grid):\n    total = sum(map(sum, grid))\n    return {result}\n");
    work.write("exact.py", python("total")).write("wraps.py", python("total % 2**31"));
    work.write("leaks.py", python("total or 10**18")).write("always.py", python("10**18"));
    work.run("infer page.txt -o saved.toml").exits(0);
    for problem in ["page.txt", "saved.toml"] {
        for (programs, code) in [
            ("exact.py --reference wraps.py", 0),
            ("wraps.py --reference exact.py", 0),
            ("leaks.py --reference exact.py", 1),
            ("always.py --reference exact.py", 1),
        ] {
            work.run(&format!("stress {problem} {programs} --cases 70")).exits(code);
        }
    }
}

#[test]
fn what_is_no_single_function_is_refused_with_the_reason() {
    needs!("python3");
    let work = islands();
    work.write("class.txt", "Input\n[\"Board\",\"get\"]\n[[[[1]]],[0,0]]\nOutput\n[null,1]\n");
    work.run("stress class.txt mine.py --reference right.py").exits(2).says("a class with several operations");
    for (text, why) in [
        ("class Solution:\n    def f(self, a, b):\n        pass\n", "takes 2 arguments, but the problem has 1"),
        ("class Solution:\n    def f(self, a) -> 'ListNode':\n        pass\n", "a linked list or a tree"),
        ("def f(a):\n    pass\n", "has no class Solution"),
    ] {
        work.write("odd.py", text).run("stress examples.txt odd.py --reference right.py").exits(2).says(why);
    }
}

#[test]
fn lines_of_json_and_leetgos_file_are_samples() {
    needs!("python3");
    let work = Work::new();
    work.write("mine.py", "def solution(maps):\n    return sum(maps[0]) + sum(maps[-1])\n");
    work.write("right.py", "def solution(maps):\n    return sum(map(sum, maps))\n");
    work.write("test/1.in", "[[1,0,1],[1,1,1]]\n").write("test/1.out", "5\n");
    work.write("test/2.in", "[[1,1],[0,0],[0,1]]\n").write("test/2.out", "3\n");
    work.run("stress test/ mine.py --reference right.py --cases 200").exits(1);
    let cases = "input:\n[[1,0,1],[1,1,1]]\noutput:\n5\n\ninput:\n[[1,1],[0,0],[0,1]]\noutput:\n";
    work.write("go/testcases.txt", cases);
    work.run("stress go mine.py --reference right.py --cases 200 --save-to go").exits(1);
    assert!(work.read("go/testcases.txt").starts_with(cases));
    let again = work.run("stress go mine.py --reference right.py --records other --json").exits(1).json();
    assert_eq!(again["failure"]["origin"], "sample 2");
}

#[test]
fn a_problem_file_may_declare_arguments_and_answer_by_its_rules() {
    needs!("python3");
    let work = Work::new();
    let file = "format = 2\nname = 'a'\n[input]\nlayout = \"m n\\ngrid[m][n] spaced\"\narguments = '[[\"grid\"]]'\n\
        constraints = '1 <= m, n <= 9'\n[cells]\nopen = '1'\nwall = '0'\n[goal]\nprint = '{regions}'\n";
    work.write("a.toml", file)
        .write("bad.in", "\n[[\"1\",\"2\"]]\n")
        .write("good.in", "grid = [[\"1\", \"0\", \"1\"]]");
    assert_eq!(work.run("solve a.toml good.in").exits(0).stdout, "2\n");
    assert_eq!(work.run("gen a.toml full --size 1x2").exits(0).stdout, "[[\"1\",\"1\"]]\n");
    work.run("validate a.toml bad.in").exits(1).says("bad.in:2:1: in grid, row 1 has the cell `2`");
    work.write("land.py", "def solution(grid):\n    return int(any('1' in row for row in grid))\n");
    work.run("build a.toml -o tests --effort 0").exits(0);
    work.run("judge a.toml tests land.py").exits(1).says("WA");
    work.run("export a.toml tests --format flat -o flat").exits(0);
    work.run("export a.toml tests --format kattis -o kattis").exits(2).says("runs whole programs");
    work.write("b.toml", file.replace("m n\\n", "m n k\\n"));
    work.run("gen b.toml full").exits(2).says("k must be in just one argument");
}
