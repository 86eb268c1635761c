use crate::core::infer::{Hints, Inferred, Sample, Samples, infer};
use crate::core::model::input::Sizes;
use crate::core::model::problem::Comparison;
use crate::core::statement::Statement;

fn of_page(text: &str) -> anyhow::Result<Inferred> {
    let statement = Statement::read(text);
    let all =
        statement.examples.iter().map(|found| Sample::new("a".into(), &found.input, Some(&found.output))).collect();
    let samples = Samples { all, statement: Some(statement), ..Samples::default() };
    infer(&samples, &Hints::default(), None, str::to_owned)
}

/// The page's problem must allow each of the `legal` inputs, and none of the `illegal`.
#[track_caller]
fn check(page: &str, legal: &[&str], illegal: &[&str]) -> Inferred {
    let inferred = of_page(page).unwrap();
    let read = |input: &str| inferred.problem.spec.read_legal(input.as_bytes(), Sizes::Bounded);
    legal.iter().for_each(|input| assert!(read(input).is_ok(), "{input}: {:?}\n{}", read(input), inferred.file));
    illegal.iter().for_each(|input| assert!(read(input).is_err(), "{input}\n{}", inferred.file));
    inferred
}

fn unread(inferred: &Inferred) -> &[String] {
    &inferred.problem.assumptions.as_ref().unwrap().unread
}

const POINTS: &str = "Each hits[i] = [xi, yi] is a cell, and start = [row, col] is another.
Input: grid = [[1,0,7],[0,0,3]], hits = [[0,1],[1,0]], start = [0,2], k = 2
Output: [1,0]
Constraints:
m == grid.length
n == grid[i].length
1 <= m, n <= 105
2 <= m * n <= 105
0 <= grid[i][j] <= 109
0 <= hits.length <= 4
hits[i].length == 2
0 <= xi, row < m
0 <= yi, col <= n - 1
All (xi, yi) are unique.
grid[row][col] > 0
1 <= k <= n2";

#[test]
fn sizes_points_and_flattened_powers_are_read() {
    let inferred = check(
        POINTS,
        &["[[0,1000000000]]\n[]\n[0,1]\n4", "grid = [[5],[0]], hits = [[1,0]], start = [0,0], k = 1"],
        &[
            "[[1]]\n[]\n[0,0]\n1",
            "[[0,1000000001]]\n[]\n[0,1]\n1",
            "[[0,1]]\n[]\n[0,0]\n1",
            "[[0,1]]\n[[1,0]]\n[0,1]\n1",
            "[[0,1]]\n[[0,0],[0,0]]\n[0,1]\n1",
            "[[0,1]]\n[]\n[0,1]\n5",
            "[[0,1],[1]]\n[]\n[0,1]\n1",
        ],
    );
    assert_eq!(unread(&inferred), [""; 0]);
    assert_eq!(inferred.problem.bounds().max_cells, 100_000);
    let distinct = POINTS.replace("[[1,0,7],[0,0,3]]", "[[1,2,7],[0,4,3]]") + "\nAll the integers of grid are unique.";
    check(&distinct, &["[[0,1]]\n[]\n[0,1]\n1"], &["[[1,1]]\n[]\n[0,1]\n1"]);
}

#[test]
fn a_page_gives_one_problem_as_text_markdown_or_html() {
    let markdown = POINTS.replace("Input:", "**Input:**").replace("Output:", "**Output:**").replace('[', "\\[");
    let html = POINTS.replace('<', "&lt;").replace("105", "10<sup>5</sup>").replace("109", "10<sup>9</sup>");
    let html: String =
        html.replace("n2", "n<sup>2</sup>").lines().map(|line| format!("<li><code>{line}</code></li>")).collect();
    let file = of_page(POINTS).unwrap().file;
    for page in [markdown, html, POINTS.replace('\n', "\r\n\r\n").replace(' ', "\u{a0}")] {
        assert_eq!(of_page(&page).unwrap().file, file);
    }
}

#[test]
fn strings_have_the_listed_letters() {
    let page =
        "Return them in any order.\nInput: board = [[\"a\",\" \"],[\"#\",\"b\"]], words = [\"ab\",\"b\"], turn = \"L\"
Output: [\"b\"]\nConstraints:\n1 <= board.length, board[i].length <= 4
board[i][j] is ' ', '#', or a lowercase English letter.\n1 <= words.length <= 3\n1 <= words[i].length <= 4
words[i] consists of lowercase English letters.\nturn is either 'L' or 'R'.";
    let legal = ["[[\"z\",\" \",\"#\",\"q\"]]\n[\"zzzz\"]\n\"R\""];
    let illegal = ["[[\"A\"]]\n[\"a\"]\n\"R\"", "[[\"a\"]]\n[\"aaaaa\"]\n\"R\"", "[[\"a\"]]\n[\"a\"]\n\"LR\""];
    let problem = check(page, &legal, &illegal).problem;
    assert_eq!(problem.comparison, Comparison::AnyOrder);
    // No letter follows `z`, whatever a search makes of it.
    let mut input = problem.spec.read(legal[0].as_bytes()).unwrap();
    let words = problem.spec.find("words").unwrap();
    assert!(problem.is_valid(&input));
    input.cases[0].set(words, 0, 26);
    assert!(!problem.is_valid(&input));
}

#[test]
fn promises_in_words_are_kept_or_shown() {
    let page = "Input: maze = [\"S.#\",\"..#\"], costs = [1,2,2]\nOutput: 1\nConstraints:\n1 <= maze.length <= 9
1 <= n == maze[i].length <= 9\nn is odd.\nmaze[i][j] is one of 'S', '.' or '#'.\nThere is exactly one 'S' in the grid.
1 <= costs.length, costs[i] <= 9\ncosts is sorted in non-decreasing order.\nEach wall casts a shadow.";
    let illegal = ["[\"S.\"]\n[1]", "[\"S.S\"]\n[1]", "[\"S\"]\n[2,1]"];
    let inferred = check(page, &["[\"S..\",\"...\"]\n[3,3]"], &illegal);
    assert_eq!(unread(&inferred), ["Each wall casts a shadow"]);
}

#[test]
fn a_sum_and_a_number_of_islands_are_promises() {
    let page = "Input: grid = [[1,0,1]]\nOutput: 1\nConstraints:\n1 <= grid.length, grid[i].length <= 9
grid[i][j] is 0 or 1.\nThere are exactly two islands in grid.\nSum of grid[i][j] is equal to 2.";
    assert_eq!(unread(&check(page, &["[[1,0],[0,1]]"], &["[[1,1]]", "[[1,1,0,1]]"])), [""; 0]);
}

#[test]
fn a_list_that_is_understood_whole_leaves_nothing_assumed() {
    let examples = ["[[2,1,1],[1,0,1]]", "[[2,1],[0,1]]", "[[0,2]]", "[[2,1,0,0]]"];
    let examples = examples.map(|grid| format!("Input: grid = {grid}, start = [0,1]\nOutput: 1\n")).concat();
    let page = format!(
        "It spreads once a minute.\n{examples}Constraints:\n1 <= grid.length, grid[i].length <= 9
grid[i][j] == 0, 1 or 2\nstart.length == 2\n0 <= start[0] < grid.length\n0 <= start[1] < grid[0].length"
    );
    check(&page, &["[[2,2]]\n[0,0]", "[[0]]\n[0,0]"], &["[[3]]\n[0,0]"]);
    let page = page.replace("[[0,2]]", "[[2,1]]") + "\nstart will always be a fresh cell.";
    check(&page, &["[[1,2]]\n[0,0]"], &["[[1,2]]\n[0,1]"]);
}

#[test]
fn a_table_of_programmers_is_read_with_one_call_a_process() {
    let page = include_str!("../../../../tests/fuzz/statement/programmers");
    let call = "[\"X59\",\"1X2\"]\n[[0,1],[1,0]]\n2\n";
    check(page, &[call], &["[\"X5\"]\n[[0,1],[1,0]]\n2", "[\"X0\",\"1X\"]\n[[0,1],[1,0]]\n2", &call.repeat(2)]);
}

#[test]
fn what_cannot_be_made_is_refused_with_its_name() {
    let error = of_page("Input: weights = [[[1.5]]]\nOutput: 1").err().unwrap();
    assert!(error.to_string().contains("the argument weights is no integer"), "{error}");
}
