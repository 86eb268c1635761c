use std::collections::BTreeSet;

use super::*;
use crate::core::base::rng::StableRng;
use crate::core::testing::pin;

const CPP: &str = "#include <cstdio>
#define rep(i, n) for (int i = 0; i < (n); i++)
const int INF = 1e9;
constexpr int dx[] = {1, 0, -1, 0};
int dist[100][100];
int main() {
    int h, w, best = INF;
    scanf(\"%d %d\", &h, &w);
    rep(y, h) rep(x, w) {
        if (x + dx[y % 4] >= w || dist[y][x]) continue;
        best = min(best, dist[y][x]);
        dist[y][x] += h;
    }
}
";

const PYTHON: &str = "from __future__ import annotations
def count(rows: int, cols: int) -> int:
    seen = 0
    for r in range(rows):
        if 0 <= r < cols and r != 2: seen += r
        else:
            break
    return seen
print(f'{count(3, 4) + 1}')
";

const JAVA: &str = "class Main {
    static final int MAX = 500;
    public static void main(String[] words) {
        int[] queue = new int[MAX];
        int tail = 0;
        while (true) {
            if (tail > 3) System.exit(0); else tail++;
        }
    }
}
";

fn outlines() -> [Outline; 3] {
    [(CPP, Grammar::Cpp), (PYTHON, Grammar::Python), (JAVA, Grammar::Java)]
        .map(|(text, grammar)| Outline::new(text, grammar).unwrap())
}

#[test]
fn each_operator_makes_its_mutants() {
    let line = |mutant: &Mutant| format!("{} {:?}: {}\n", mutant.diff.line, mutant.operator, mutant.diff.after);
    pin("source-mutants", &outlines().iter().flat_map(|outline| &outline.mutants).map(line).collect::<String>());
}

#[test]
fn a_loop_macro_has_its_blocks_counted() {
    let schema = outlines()[0].schema(&BTreeSet::new());
    assert!(schema.contains("rep(y, h) { gs_step(1); rep(x, w) { gs_step(2); {"), "{schema}");
}

#[test]
fn an_error_is_blamed_on_the_mutant_of_its_line_or_else_on_its_site() {
    let outline = &outlines()[0];
    let of_site = |mutant: &usize| outline.mutants[*mutant].diff.after.starts_with("best = ");
    let kept: BTreeSet<usize> = (0..outline.mutants.len())
        .filter(of_site)
        .filter(|&mutant| outline.mutants[mutant].operator == Operator::Call)
        .collect();
    let schema = outline.schema(&kept);
    let line_of = |text: &str| 1 + schema.lines().position(|line| line.contains(text)).unwrap();
    let first = *kept.first().unwrap();
    assert_eq!(blamed_on_line(&schema, line_of(&format!("gs_on[{first}]"))), [first]);
    assert_eq!(BTreeSet::from_iter(blamed_on_line(&schema, line_of("(min(best"))), kept);
    assert_eq!(blamed_on_line(&schema, line_of("scanf(\"%d %d\"")), [0; 0]);
}

#[test]
fn no_damage_to_a_source_makes_a_panic() {
    let mut rng = StableRng::new(0, "damage");
    for (text, grammar) in [(CPP, Grammar::C), (CPP, Grammar::Cpp), (PYTHON, Grammar::Python), (JAVA, Grammar::Java)] {
        for _ in 0..60 {
            let mut letters: Vec<char> = text.chars().collect();
            for _ in 0..3 {
                let at = rng.below(letters.len() - 8);
                let noise = rng.pick(&["", "가", "{", ")", "\n", "9223372036854775807", "1 << 99", "-"]).chars();
                letters.splice(at..at + rng.below(8), noise);
            }
            let outline = Outline::new(&String::from_iter(letters), grammar).unwrap();
            let schema = outline.schema(&(0..outline.mutants.len()).collect());
            assert!(schema.contains(CONTROL_FILE));
        }
    }
}

#[test]
fn deep_nesting_is_refused_first() {
    let nested = |depth: usize| format!("int main() {{ return {}1{}; }}", "(".repeat(depth), ")".repeat(depth));
    assert!(Outline::new(&nested(1000), Grammar::Cpp).is_none());
    assert!(Outline::new(&format!("x = 1{}", " + y".repeat(5000)), Grammar::Python).is_none());
    assert!(Outline::new(&nested(200).repeat(200), Grammar::Cpp).is_none());
    assert_eq!(Outline::new(&nested(100), Grammar::Cpp).unwrap().mutants.len(), 2);
}

#[test]
fn comments_only_move_the_mutants() {
    let code = PYTHON.split_once('\n').unwrap().1;
    let diffs = |comments: usize| {
        let outline =
            Outline::new(&format!("import sys\n{}{code}", "# x\n".repeat(comments)), Grammar::Python).unwrap();
        Vec::from_iter(outline.mutants.into_iter().map(|mutant| (mutant.diff.line - comments, mutant.diff.after)))
    };
    assert_eq!(diffs(20_000), diffs(0));
}

#[test]
#[cfg(target_os = "linux")]
fn turns_give_what_runs_of_their_own_give() {
    use std::process::Command;

    if which::which("g++").is_err() {
        return assert!(std::env::var_os("CI").is_none(), "CI must have g++");
    }
    let source = "#include <iostream>
int n, x, calls, sum;
int main() {
    std::ios::sync_with_stdio(false);
    std::cin >> n;
    while (n > 0) {
        std::cin >> x;
        calls += 1;
        sum += x * calls;
        n -= 1;
    }
    std::cout << sum;
}";
    let outline = Outline::new(source, Grammar::Cpp).unwrap();
    let all: BTreeSet<usize> = (0..outline.mutants.len()).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("a.cpp"), outline.schema(&all)).unwrap();
    std::fs::write(path("input"), "3 2 2 1").unwrap();
    assert!(Command::new("g++").args(["-w", "a.cpp"]).current_dir(&folder).status().unwrap().success());
    let run = |control: String| {
        std::fs::write(path(CONTROL_FILE), format!("100 {control}")).unwrap();
        let input = std::fs::File::open(path("input")).unwrap();
        let ended = Command::new(path("a.out")).current_dir(&folder).stdin(input).output().unwrap();
        ended.status.success().then(|| String::from_utf8(ended.stdout).unwrap())
    };
    let alone: Vec<Option<String>> = all.iter().map(|mutant| run(mutant.to_string())).collect();
    assert!(alone.contains(&None) && BTreeSet::from_iter(&alone).len() > 3, "{alone:?}");
    let printed = run(all.iter().map(|mutant| format!("{mutant} {END_OF_TURN} ")).collect()).unwrap();
    assert_eq!(turns_in(&printed), Vec::from_iter(alone.iter().map(Option::as_deref)));
}
