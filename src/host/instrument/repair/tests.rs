use std::collections::BTreeSet;

use super::*;
use crate::core::base::rng::StableRng;
use crate::host::instrument::{Outline, blamed_on_line};

const PYTHON: &str = "h, w = map(int, input().split())
grid = [input() for _ in range(h)]
steps = [(0, 1), (1, 0), (0, -1)]
best = 99
for r in range(h):
    run = 0
    for c in range(w):
        if grid[r][c] == '#':
            run == 0
        run += 1
    best = min(best, run)
if best > 1:
    print('YES')
print(*grid)
";

const JAVA: &str = "class Main {
    public static void main(String[] words) {
        int h = words.length, w = 3;
        String first = words[0];
        int[][] cost = new int[h][w];
        int total = 0;
        for (int r = 0; r < h; r++) {
            for (int c = 0; c < w; c++) {
                if (first == words[1]) break;
                total += cost[c][r] * h;
            }
        }
        System.out.println(total);
    }
}
";

const CPP: &str = "#include <cstring>
int seen[100][100], h, w;
int main() {
    for (int round = 0; round < h; round++) {
        int r = round + 1;
        if (seen[r][0]) continue;
        seen[r][0] = 1;
    }
}
";

fn all_edits(text: &str, grammar: Grammar) -> Vec<Edit> {
    edits(
        text,
        grammar,
        &Clues { words: vec!["Yes".to_owned(), "No".to_owned()], letters: vec!['x'], bounds: vec![500] },
        &|_| false,
    )
}

fn assert_offers(text: &str, grammar: Grammar, fixes: &[(&str, &str)]) {
    let edited: BTreeSet<String> = all_edits(text, grammar).iter().map(|edit| edit.apply(text)).collect();
    for (old, new) in fixes {
        assert!(text.contains(old) && edited.contains(&text.replacen(old, new, 1)), "no edit makes `{new}` of `{old}`");
    }
}

#[test]
fn a_statement_comes_back_from_a_comment_only_if_it_would_compile() {
    let comments = "//   total += cost[r][c];\n// gone = r;\n// total = twice(r\n                if (first";
    let java = JAVA.replace("                if (first", comments);
    assert_offers(&java, Grammar::Java, &[("//   total += cost[r][c];", "                total += cost[r][c];")]);
    let removes_a_comment = |edit: &&Edit| edit.apply(&java).matches("//").count() < 3;
    assert_eq!(all_edits(&java, Grammar::Java).iter().filter(removes_a_comment).count(), 1);

    let python = PYTHON.replace("        run += 1", "        # run = c\n        run += 1");
    assert_offers(&python, Grammar::Python, &[("# run = c", "run = c")]);
}

#[test]
fn a_call_never_comes_back_from_a_comment() {
    let calls = ["Files.delete(first);", "first.delete();", "total = wipe(first);", "cost[wipe (r)][c] = 1;"];
    for call in calls {
        let java = JAVA.replace("                if (first", &format!("// {call}\n                if (first"));
        assert!(all_edits(&java, Grammar::Java).iter().all(|edit| edit.apply(&java).contains("// ")), "{call}");
    }
}

#[test]
fn two_points_swap_together_and_a_letter_becomes_a_variable() {
    let text = "import copy\nx1, y1, x2, y2 = input().split()\nrow = copy.copy([])\nfor old in input():\n    row.append('#')\n";
    let fixes = [("x1, y1, x2, y2", "y1, x1, y2, x2"), ("'#'", "old"), (".copy(", ".deepcopy(")];
    assert_offers(text, Grammar::Python, &fixes);
}

#[test]
fn the_fixes_that_people_make_are_offered() {
    assert_offers(
        PYTHON,
        Grammar::Python,
        &[
            ("run == 0", "run = 0"),
            ("best = 99", "best = 10**18"),
            ("(0, -1)]", "(0, -1), (-1, 0)]"),
            ("c in range(w)", "c in range(h)"),
            ("grid[r][c]", "grid[c][r]"),
            ("    best = min", "        best = min"),
            ("'YES'", "'Yes'"),
            ("'YES')", "'YES')\nelse:\n    print(\"No\")"),
            ("*grid", "*grid, sep=\"\\n\""),
            ("best > 1", "best >= 1"),
        ],
    );
    assert_offers(
        JAVA,
        Grammar::Java,
        &[
            ("first == words[1]", "java.util.Objects.equals(first, words[1])"),
            ("break;", "continue;"),
            ("c < w", "c < w - 1"),
        ],
    );
    assert_offers(
        CPP,
        Grammar::Cpp,
        &[
            ("seen[100]", "seen[505]"),
            ("if (seen", "if (r < h && seen"),
            ("int r =", "memset(seen, 0, sizeof seen);\n        int r ="),
        ],
    );
}

#[test]
fn java_gets_no_variable_of_another_type_or_scope() {
    for edit in all_edits(JAVA, Grammar::Java) {
        let edited = edit.apply(JAVA);
        for nonsense in ["c < first", "cost[words]", "println(r)", "int total = c"] {
            assert!(!edited.contains(nonsense), "{nonsense}");
        }
    }
}

#[test]
fn code_that_is_not_reached_is_not_edited() {
    let loops = PYTHON.find("for r").unwrap()..PYTHON.find("if best").unwrap();
    let edits = edits(PYTHON, Grammar::Python, &Clues::default(), &|offset| loops.contains(&offset));
    assert!(edits.iter().any(|edit| edit.line == 12));
    assert!(edits.iter().all(|edit| !(6..=10).contains(&edit.line)));
}

#[test]
fn an_overflow_is_mended_at_the_declaration_or_in_the_product() {
    let edited: Vec<(usize, String)> =
        widenings(JAVA, Grammar::Java, 10).iter().map(|edit| (edit.line, edit.apply(JAVA))).collect();
    assert_eq!(edited[0], (6, JAVA.replace("int total", "long total")));
    assert_eq!(edited[1], (10, JAVA.replace("+= cost", "+= 1L * cost")));
    let exact = with_exact_arithmetic(JAVA).unwrap();
    let checked =
        "total = GridsmithExact.kept(total, GridsmithExact.add(total, GridsmithExact.multiply(cost[c][r] , h)));";
    assert_eq!(exact.lines().nth(9).unwrap().trim(), checked);
}

#[test]
fn no_damage_to_a_source_makes_a_panic() {
    let mut rng = StableRng::new(0, "damage");
    for (text, grammar) in [(CPP, Grammar::C), (CPP, Grammar::Cpp), (PYTHON, Grammar::Python), (JAVA, Grammar::Java)] {
        for _ in 0..80 {
            let mut letters: Vec<char> = text.chars().collect();
            for _ in 0..3 {
                let at = rng.below(letters.len() - 8);
                let noises =
                    ["", "가", "{", ")", "\n", "9223372036854775807", "-9223372036854775808", "'", "<>", "[가,나]"];
                letters.splice(at..at + rng.below(8), rng.pick(&noises).chars());
            }
            let damaged = String::from_iter(letters);
            let mut edits = all_edits(&damaged, grammar);
            edits.extend((1..12).flat_map(|line| widenings(&damaged, grammar, line)));
            for edit in &edits {
                assert!(edit.line <= damaged.lines().count() + 1 && !edit.describe(&damaged).is_empty());
                edit.apply(&damaged);
            }
            Outline::new(&damaged, grammar).unwrap().schema_of_edits(&edits, &(0..edits.len()).collect());
            with_exact_arithmetic(&damaged);
        }
    }
}

#[test]
fn no_edit_changes_how_a_file_is_opened() {
    let text = "import sys\nmark = 'w'\nsys.stdin = open('/in.txt', 'r')\n";
    assert!(all_edits(text, Grammar::Python).iter().all(|edit| !edit.apply(text).contains("txt', 'w'")));
    assert_offers(&text.replace("open", "pair"), Grammar::Python, &[("'r'", "'w'")]);
}

#[test]
fn slips_in_what_is_set_and_printed_are_mended() {
    let python = "mod = 7\nb = 0\nB = 2\nprint(b)\nprint('*')\n";
    assert_offers(python, Grammar::Python, &[("B = 2", "b = 2"), ("print(b)", "print(b % mod)"), ("'*'", "'x'")]);
    let java = "class A { final int x; A(int j) { x = j; } void f(int j) { System.out.print(j + \" \"); } }";
    assert_offers(java, Grammar::Java, &[("print(j +", "print((j + 1) +")]);
    assert!(all_edits(java, Grammar::Java).iter().all(|edit| edit.apply(java).contains("{ x = j; }")));
}

#[test]
fn cpp_uses_no_variable_before_it_is_declared_or_as_a_number_that_it_is_not() {
    let text = "#define DEBUG 2\nint main() {\n    int n;\n    vector<int> seen(n * n);\n    seen[0] = 1;\n    for (auto &line : rows) {\n        if (n) use(line);\n    }\n}\n";
    let edits = all_edits(text, Grammar::Cpp);
    assert!(edits.len() > 10);
    for edited in edits.iter().map(|edit| edit.apply(text)) {
        assert!(edited.starts_with("#define DEBUG 2\n") && !edited.contains("line == 0"), "{edited}");
        assert!(edited.find("seen(") < edited.find("seen[").or(Some(usize::MAX)), "{edited}");
    }
}

#[test]
fn a_long_chain_of_edits_is_cut_into_groups_and_each_keeps_its_own_line() {
    let cpp = CPP.replace("(seen[r][0])", "(r < 0 || round >= h || seen[round][r] || seen[r][w])");
    let edits: Vec<Edit> = all_edits(&cpp, Grammar::Cpp).into_iter().filter(Edit::fits_a_schema).collect();
    let numbers: BTreeSet<usize> = (0..edits.len()).collect();
    let schema = Outline::new(&cpp, Grammar::Cpp).unwrap().schema_of_edits(&edits, &numbers);
    assert!(schema.contains("] | gs_on["));
    let of_switches = (1..).zip(schema.lines()).filter(|(_, line)| line.starts_with("/**/"));
    let blamed = of_switches.flat_map(|(line, _)| blamed_on_line(&schema, line));
    assert_eq!(BTreeSet::from_iter(blamed), numbers);
}
