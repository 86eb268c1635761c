use super::samples::Sample;
use super::*;
use crate::core::base::rng::StableRng;
use crate::core::generate::random_recipe;
use crate::core::model::catalogue;
use crate::core::model::problem::Problem;

/// Each sample is its input with `/` between the lines, and then `=>` and its output.
fn samples(texts: &[&str]) -> Samples {
    let sample = |(number, text): (usize, &&str)| {
        let text = text.replace('/', "\n");
        let (input, output) = text.split_once("=>").unwrap_or((&text, "1"));
        Sample::new(format!("{number}.in"), input, Some(output.trim()))
    };
    Samples { all: (1..).zip(texts).map(sample).collect(), ..Samples::default() }
}

fn inferred(texts: &[&str], layout: Option<&str>, constraints: &str) -> Result<Inferred> {
    let hints = Hints { layout: layout.map(str::to_owned), constraints: constraints.to_owned(), dropped: Vec::new() };
    infer(&samples(texts), &hints, None, |word| crate::core::base::text::posix_word(word))
}

fn layout(texts: &[&str]) -> String {
    inferred(texts, None, "").unwrap().problem.assumptions.unwrap().layout
}

fn guesses(inferred: &Inferred) -> Vec<&str> {
    inferred.problem.assumptions.iter().flat_map(|all| &all.constraints).map(|guess| &guess.text[..]).collect()
}

#[test]
fn each_form_of_line_and_of_case_is_found() {
    for (texts, wanted) in [
        (&["2 3/..#/#.."][..], "H W; grid[H][W]"),
        (&["3 2/0 0 1/1 0 0"], "W H; grid[H][W] spaced"),
        (&["3 7/010/001/100"], "N K; grid[N][N]"),
        (&["2/1 2/.#/2 1/./#"], "T: H W; grid[H][W]"),
        (&["2//1 2/.#//2 1/./#"], "T: (blank); H W; grid[H][W]"),
        (&["1 2/.#/2 3/.../#../0 0"], "until 0 0: H W; grid[H][W]"),
        (&["1 2/.#/2 3/.../#.."], "until eof: H W; grid[H][W]"),
        (&["2 1 3/S.#//..E//0 0 0"], "until 0 0 0: L H W; grid[L][H][W] blank-after-layer"),
        (&["2 4 3/..../#.../1 1/1 4/2 2"], "H W K; grid[H][W]; r c (K lines)"),
        (&["4 3/1 3/3 1/.#./.../#../..."], "H W; r1 c1; r2 c2; grid[H][W]"),
        (&["2 3/.#./.../5/LRRUD"], "H W; grid[H][W]; K; word (word)"),
        (&["2 3/.#./.../4/7 1 1 2"], "H W; grid[H][W]; K; a[K]"),
        (&["9/3/2 L/5 R/6 L"], "N; K; a b (K lines)"),
        (&["2 3/.#./.../123/456"], "H W; grid[H][W]; grid2[H][W]"),
        (&["1 2/+-+-+/|...|/+-+-+"], "H W; grid[2*H + 1][2*W + 1]"),
        (&["..../.#../...#"], "grid[3][4]"),
        (&["1 0 3/4 2 5/7 8 6"], "grid[3][3] spaced"),
    ] {
        assert_eq!(layout(texts), wanted);
        assert_eq!(inferred(texts, Some(wanted), "").unwrap().problem.assumptions.unwrap().layout, wanted);
    }
}

#[test]
fn what_every_sample_keeps_is_assumed_and_nothing_else() {
    for (texts, kept, not_kept) in [
        (&["3 4/####/#SG#/####", "3 5/#####/#S.G#/#####"][..], "border = wall", "count(open) >= 1"),
        (&["2 3/S.G/...", "2 3/S#G/..."], "solvable", "count(wall) >= 1"),
        (&["2 3/S.G/...", "2 3/S#G/... => -1"], "count(source) = 1", "solvable"),
        (&["2 4/SaaG/bbcc", "2 4/S.aG/#a.."], "each(small-letter) in 0, 2", "each(small-letter) = 1"),
        (&["2 3/C#./..C", "1 3/C.C"], "count(mark) = 2", "count(source) = 1"),
        (&["2 3/010/000", "3 2/01/11/10"], "at(H, W) = open", "solvable"),
        (&["2 4 3/..../#.../1 1/1 4/2 2"], "distinct(r, c)", "border = wall"),
        (&["2 4 3/..../#.../1 1/2 2/2 2"], "at(point1) = open", "distinct(r, c)"),
        (&["2 4/RDDL/UUUU", "2 3/RDL/ULU"], "at(H, 1..W) != down", "at(H, 1..W) != up"),
        (&["2 3 2/S1./.#2", "2 4 3/S13./..#2"], "each(digit) = 1", "count(digit) >= 1"),
    ] {
        let inferred = inferred(texts, None, "").unwrap();
        let guesses = guesses(&inferred);
        assert!(guesses.contains(&kept) && !guesses.contains(&not_kept), "{texts:?}: {guesses:?}");
    }
}

#[test]
fn a_square_leaves_a_doubt_that_its_flags_settle() {
    let square = ["3 3/.#./.../#.."];
    let doubts = inferred(&square, None, "").unwrap().problem.assumptions.unwrap().doubts;
    assert_eq!(doubts[0], "the samples also fit --layout 'W H; grid[H][W]'");
    let settled = inferred(&square, Some("W H\ngrid[H][W]"), "").unwrap().problem.assumptions.unwrap();
    assert_eq!((&settled.layout[..], settled.doubts.len()), ("W H; grid[H][W]", 0));
    let from_zero = inferred(&["3 4/1 2/..../..../...."], Some("H W; c r; grid[H][W]"), "0 <= r").unwrap();
    assert!(from_zero.file.contains("origin = 0") && from_zero.file.contains("source = \"r c\""), "{}", from_zero.file);
}

#[test]
fn a_line_that_nothing_explains_is_named() {
    for (text, wanted) in [
        ("3 4/..../.#./....", "1.in:3: `.#.` is not explained by the nearest layout, `H W; grid[H][W]`"),
        (
            "3 4/0 0 0 1/0 1 0/0 0 0 0",
            "1.in:3: `0 1 0` is not explained by the nearest layout, `H W; grid[H][W] spaced`",
        ),
        ("4 5/...../.#.../.....", "1.in:4: the sample ends too soon for the nearest layout, `H W; grid[H][W]`"),
        ("2 3/.../.#./the end, 1.5", "1.in:4: `the end, 1.5` is not explained"),
        ("5/01010/01010/0101/01010/00000", "1.in:4: `0101` is not explained by the nearest layout, `N; grid[N][N]`"),
        ("3 3/.../.#./.../...", "1.in:5: `...` is not explained by the nearest layout, `H W; grid[H][W]`"),
        ("hello, world", "1.in:1: `hello, world` is not explained"),
    ] {
        let message = inferred(&[text], None, "").err().unwrap().to_string();
        assert!(message.starts_with(wanted), "{message}");
    }
}

#[test]
fn a_power_that_lost_its_superscript_is_restored_or_doubted_and_never_in_silence() {
    let (read, doubted) = (Some("is read as"), Some("is taken as it stands"));
    for (text, wanted, note) in [
        ("H, W ≤ 105, H × W ≤ 2 × 105", "H <= 10^5, W <= 10^5, H*W <= 2*10^5", read),
        ("−109 ≤ A ≤ 109", "-10^9 <= A, A <= 10^9", read),
        ("K ≤ 1018, N ≤ 106", "K <= 10^18, N <= 10^6", read),
        ("K < 109+7", "K < 10^9+7", read),
        ("K ≤ 231-1", "K <= 2^31-1", read),
        ("1000 ≤ N ≤ 105", "1000 <= N, N <= 10^5", read),
        ("H, W ≤ 105; HW ≤ 200000", "H <= 10^5, W <= 10^5, H*W <= 200000", read),
        ("H, W ≤ 105; HW ≤ 5000", "H <= 105, W <= 105, H*W <= 5000", doubted),
        ("N ≤ 105", "N <= 105", doubted),
        ("N ≤ 105, K ≤ 10^9, Q ≤ 2·105", "N <= 105, K <= 10^9, Q <= 2*10^5", doubted),
        (
            "N ≤ 100, M ≤ 2 × 100, K ≤ 1000, A105 ≤ 231, Q ≤ 100+9",
            "N <= 100, M <= 2*100, K <= 1000, A105 <= 231, Q <= 100+9",
            None,
        ),
    ] {
        let pasted = Pasted::read(text, &[], Names(None));
        let found: Vec<String> = pasted.comparisons.iter().map(ToString::to_string).collect();
        assert_eq!(found.join(", ").replace(" * ", "*"), wanted);
        match note {
            Some(words) => assert!(pasted.notes.concat().contains(words), "{text}: {:?}", pasted.notes),
            None => assert_eq!(pasted.notes, [""; 0]),
        }
    }
}

#[test]
fn bounds_are_found_in_what_people_paste() {
    for (text, wanted) in [
        ("N(1 ≤ N ≤ 1,000), K(1 ≤ K ≤ 10)이 주어진다.", "1 <= N, N <= 1,000, 1 <= K, K <= 10"),
        (
            "(3 ≤ n, m ≤ 9, 1 ≤ k ≤ min(n·m, 100 000)) — the sizes",
            "3 <= n, 3 <= m, n <= 9, m <= 9, 1 <= k, k <= min(n*m, 100000)",
        ),
        (r"$1 \leq r_i \leq H$, $HW \le 10^{6}$, $W \ge 2$", "1 <= r, r <= H, H*W <= 10^{6}, W >= 2"),
        ("w와 h는 50보다 작거나 같은 양의 정수이다.", "1 <= w, 1 <= h, w <= 50, h <= 50"),
        ("N은 2 이상 100 이하의 정수이다. N = 0이면 끝난다.", "2 <= N, N <= 100"),
        ("(2 ≤ N ≤ 20, 1 ≤ M ≤ N2) (0 ≤ A[r][c] ≤ 9)", "2 <= N, N <= 20, 1 <= M, M <= N^2, 0 <= cell_A, cell_A <= 9"),
        ("The sum of n over all test cases does not exceed 2·10^5.", "sum(n) <= 2*10^5"),
        ("x_1 ≠ x_2 or y_1 ≠ y_2", ""),
        ("(x1 ≤ x2, y1 ≤ y2)", "x1 <= x2, y1 <= y2"),
        (r"$|A_{i,j}| \leq 10^9$", "-10^9 <= cell_A, cell_A <= 10^9"),
        ("각 칸의 수는 1,000을 넘지 않는 자연수이다.", "1 <= cell, cell <= 1,000"),
        ("세로와 가로의 길이는 최대 100이다.", "side <= 100"),
        ("H, W は 2 以上 30 以下の整数", "2 <= H, 2 <= W, H <= 30, W <= 30"),
        ("K is a non-negative integer that does not exceed 50.", "0 <= K, K <= 50"),
        ("N×M은 1만을 넘지 않는다.", "N*M <= 10000"),
        ("k is strictly between 0 and 10.", "0+1 <= k, k <= 10-1"),
        ("R is not less than 3 and does not exceed 30.", "3 <= R, R <= 30"),
        ("If n > 10, then m ≤ 20.", ""),
        (r"0 \le M \le \frac{N(N-1)}{2}", "0 <= M, M <= N*(N-1)/(2)"),
        ("Adjacent cells differ in height by at most 5.", ""),
        ("The number of keys is at most 6.", ""),
    ] {
        let found: Vec<String> =
            Pasted::read(text, &[], Names(None)).comparisons.iter().map(ToString::to_string).collect();
        assert_eq!(found.join(", "), wanted);
    }
}

#[test]
fn pasted_names_find_their_integers_and_replace_the_guesses() {
    let text =
        "1 ≤ N, M ≤ 500\n1 ≤ sr, tr ≤ N\n1 ≤ sc, tc ≤ M\n0 ≤ D ≤ 10^9\n1 ≤ Z ≤ 2\nNo two are equal.\ncount(wall) >= 0";
    let inferred = inferred(&["2 4 7/1 4/2 1/.#../...."], None, text).unwrap();
    assert_eq!(inferred.problem.assumptions.as_ref().unwrap().layout, "N M D; sr sc; tr tc; grid[N][M]");
    assert_eq!(inferred.problem.largest().to_string(), "500x500");
    assert!(guesses(&inferred).contains(&"(sr, sc) != (tr, tc)"), "{}", inferred.file);
    assert!(inferred.notes[0].contains("`Z <= 2`"), "{:?}", inferred.notes);
    let doubts = inferred.problem.assumptions.unwrap().doubts;
    assert!(doubts.contains(&"No two are equal. (taken to mean `(sr, sc) != (tr, tc)`)".to_owned()), "{doubts:?}");
}

/// What is inferred from `texts` and a statement with these `constraints` and this input `block`, whose lines end at `/`.
fn with_statement(texts: &[&str], constraints: &str, block: &str) -> Problem {
    let text = format!(
        "## Constraints\n{}\n## Input\n```\n{}\n```\n## Output\nPrint it.",
        constraints.replace(" / ", "\n\n"),
        block.replace('/', "\n")
    );
    let samples = Samples { statement: Some(crate::core::statement::Statement::read(&text)), ..samples(texts) };
    infer(&samples, &Hints::default(), None, str::to_owned).unwrap().problem
}

fn allows(problem: &Problem, text: &str) -> bool {
    problem.spec.read(text.replace('/', "\n").as_bytes()).is_ok_and(|input| problem.is_valid(&input))
}

#[test]
fn an_input_block_gives_the_layout_and_its_names() {
    for (sample, block, wanted) in [
        ("2 2/.#/..", "W H/S_{1,1} ... S_{1,W}/:/S_{H,1} ... S_{H,W}", "W H; S[H][W]"),
        (
            "1 2/5 6/2 1/7/8",
            "H_A W_A/A_{1,1} ... A_{H_A,W_A}/H_B W_B/B_{1,1} ... B_{H_B,W_B}",
            "H_A W_A; A[H_A][W_A] spaced; H_B W_B; B[H_B][W_B] spaced",
        ),
        (
            "3/1 2/3 4/5 6/7 8 9",
            "N/R_{1,1} ... R_{1,N-1}/.../R_{N,1} ... R_{N,N-1}/d_1 ... d_N",
            "N; R[N][N - 1] spaced; d[N]",
        ),
        ("3/4 5/6 7", "N/x_2 y_2/.../x_N y_N", "N; x y (N - 1 lines)"),
        ("1/2 3", "T/case_1/.../case_T/H W", "T: H W"),
        ("2/1 5 6/2 7", "Q/query_1/.../query_Q/1 a b/2 c", "Q; type=1 a b | type=2 c (Q lines)"),
        (
            "#./../../.#",
            "P_{1,1,1}P_{1,1,2}/P_{1,2,1}P_{1,2,2}/P_{2,1,1}P_{2,1,2}/P_{2,2,1}P_{2,2,2}",
            "P_1[2][2]; P_2[2][2]",
        ),
    ] {
        assert_eq!(with_statement(&[sample], "1 <= B_{i,j} <= 99", block).assumptions.unwrap().layout, wanted);
    }
}

#[test]
fn a_string_of_the_output_makes_no_word_of_an_integer() {
    let text = "## Constraints\n0 <= N <= 6\n## Input\n```\nN\n```\n## Output\nLine 3^N has a string of length 3^N.";
    let samples = Samples { statement: Some(crate::core::statement::Statement::read(text)), ..samples(&["1", "2"]) };
    assert!(allows(&infer(&samples, &Hints::default(), None, str::to_owned).unwrap().problem, "0"));
}

#[test]
fn what_a_statement_promises_is_kept_and_nothing_more() {
    let square = "N/c_{1,1} ... c_{1,N}/:/c_{N,1} ... c_{N,N}";
    let list = "N/t_1 x_1/:/t_N x_N";
    for (sample, constraints, block, legal, illegal) in [
        (
            "1 1/5 6/7 8",
            "1 <= R,C <= 2 / 0 <= A_{i,j} <= 10^{12}",
            "R C/A_{1,1} A_{1,2}/A_{2,1} A_{2,2}",
            "2 2/0 0/0 1000000000000",
            "3 1/5 6/7 8",
        ),
        (
            "2/2 1",
            "1 <= N <= 9 / (P_1, ..., P_N) is a permutation of (1, ..., N).",
            "N/P_1 ... P_N",
            "5/5 4 3 1 2",
            "2/1 1",
        ),
        ("2/RB/BR", "1 <= N <= 9 / c_{1,1} and c_{N,N} are `R`.", square, "2/RR/RR", "2/RB/BB"),
        ("2/*./..", "1 <= N <= 9 / The character `*` occurs exactly once.", square, "1/*", "2/*./.*"),
        ("2/*./..", "1 <= N <= 9 / `*` はちょうど 1 個存在する", square, "1/*", "2/../.."),
        ("2/-W/L-", "2 <= N <= 9 / c_{i,i} is `-`. / c_{i,j} is `W` or `L`, for i != j.", square, "2/-W/W-", "2/--/L-"),
        ("2/1 1/1 1", "1 <= N <= 9 / 1 <= c_{i,j} <= N", square, "2/2 2/2 2", "2/3 1/1 1"),
        (
            "2/1 2/3 4",
            "1 <= N <= 9 / 1 <= c_{i,j} <= 99 / All c_{i,j} are distinct.",
            square,
            "2/9 2/99 4",
            "2/1 1/3 4",
        ),
        (
            "2/1 2/2 1",
            "1 <= N <= 9 / 1 <= c_{i,j} <= N / c_{i,1}, \\ldots, c_{i,N} contain each of 1, \\ldots, N exactly once.",
            square,
            "2/1 2/1 2",
            "2/1 1/2 2",
        ),
        ("2/1 2/3 5", "1 <= N <= 9 / |c_{i,j}| <= 99 / The sum of c_{i,j} is odd.", square, "1/-99", "1/2"),
        (
            "2/1 2/2 7",
            "1 <= N <= 9 / t_i \\in \\{1,2\\} / 1 <= x_i <= N if t_i = 1 / 1 <= x_i <= 50 if t_i = 2",
            list,
            "1/2 50",
            "1/1 2",
        ),
        (
            "2/1 2/2 7",
            "1 <= N <= 9 / 1 <= t_i, x_i <= 9 / i != j \\Rightarrow (t_i, x_i) != (t_j, x_j)",
            list,
            "2/1 2/1 3",
            "2/1 2/1 2",
        ),
    ] {
        let problem = with_statement(&[sample], constraints, block);
        let described = problem.assumptions.as_ref().unwrap().describe(&problem.spec);
        assert!(allows(&problem, legal) && !allows(&problem, illegal), "{constraints}: {described:?}");
        assert!(problem.assumptions.unwrap().unread.is_empty(), "{constraints}");
    }
}

#[test]
fn cells_keep_to_the_letters_and_the_formulas_of_the_statement() {
    let square = "N/c_{1,1} ... c_{1,N}/:/c_{N,1} ... c_{N,N}";
    for (sample, constraint, legal, illegal) in [
        ("2/ab/ba", "The grid consists of lowercase letters from `a` to `e`.", "1/e", "1/f"),
        ("2/RG/GR", "c_{i,j} is one of the uppercase letters `R`, `G` or `B`.", "1/B", "1/A"),
        ("2/0 5/5 0", "0 <= c_{i,j} <= 99 / c_{i,j} = c_{j,i}", "2/1 2/2 1", "2/0 1/2 0"),
        ("2/0 5/5 0", "0 <= c_{i,j} <= 99 / c_{i,i} = 0", "2/0 1/2 0", "1/1"),
    ] {
        let problem = with_statement(&[sample], &format!("1 <= N <= 9 / {constraint}"), square);
        assert!(allows(&problem, legal) && !allows(&problem, illegal), "{constraint}");
    }
}

#[test]
fn a_promise_that_is_not_understood_is_never_passed_over() {
    for sentence in ["K is an integer that divides N.", "If N > 5, then K <= 2.", "K <= ((N+1)*(N+2))^2"] {
        let problem = with_statement(&["4 2"], &format!("1 <= N, K <= 9 / {sentence}"), "N K");
        assert_eq!(problem.assumptions.unwrap().unread, [sentence]);
    }
}

#[test]
fn a_description_of_the_cells_or_of_the_answer_is_no_promise() {
    for (sample, sentence) in [
        ("2/0 1/1 1", "c_{i,j} = 0 or c_{i,j} = 1"),
        ("2/0 1/1 1", "c_{i,j} \\in \\lbrace 0,1 \\rbrace"),
        ("2/0 1/1 1", "It is guaranteed that c_{i,j} is either 0 or 1."),
        ("2/ab/zb", "c_{i,j} is a lowercase English letter."),
        ("2/0 1/1 1", "With two coprime integers P and Q, there is exactly one integer R."),
    ] {
        let problem = with_statement(
            &[sample],
            &format!("1 <= N <= 9 / {sentence}"),
            "N/c_{1,1} ... c_{1,N}/:/c_{N,1} ... c_{N,N}",
        );
        assert_eq!(problem.assumptions.unwrap().unread, [""; 0]);
    }
}

#[test]
fn a_sentence_is_understood_only_if_each_of_its_clauses_is() {
    let boards = ["3 1/0 1 0/0 2 0/1 0 2", "3 2/2 1 0/0 2 0/0 2 1"];
    let bounds = "N(2 ≤ N ≤ 9)과 K(1 ≤ K ≤ 5)가 주어진다.";
    let read = |promise: &str| inferred(&boards, None, &format!("{bounds} {promise}")).unwrap().problem;

    let problem = read("우물의 개수는 K보다 크거나 같고, 4보다 작거나 같다.");
    assert!(allows(&problem, "3 2/2 1 0/0 2 0/0 0 1"));
    assert!(!allows(&problem, "3 2/2 1 0/0 0 0/0 0 1") && !allows(&problem, "3 1/2 1 2/0 2 0/2 2 1"));
    let assumptions = problem.assumptions.unwrap();
    assert!(assumptions.unread.is_empty() && assumptions.doubts.iter().any(|doubt| doubt.contains("taken to mean")));

    for sentence in [
        "우물은 4개를 넘지 않으며, 마을은 항상 목마르다.",
        "`1` occurs at most 4 times, and the king is never in check.",
    ] {
        assert_eq!(read(sentence).assumptions.unwrap().unread, [sentence]);
    }
}

#[test]
fn a_bound_that_a_sample_breaks_is_not_used() {
    let problem = with_statement(&["3 7"], "1 <= A <= 2 / 1 <= B <= 100", "A B");
    assert!(allows(&problem, "3 100") && !allows(&problem, "3 101"));
}

/// Whatever is inferred from a problem's inputs must read them, and must generate.
#[test]
fn the_inputs_of_every_census_problem_are_explained() {
    let mut rng = StableRng::new(1, "infer");
    for problem in crate::core::testing::census_ids().iter().map(|id| catalogue::load(id).unwrap()) {
        let inputs = (0..40).filter_map(|_| random_recipe(&problem, 7, &mut rng).generate(&problem).ok());
        let texts: Vec<String> =
            inputs.map(|input| problem.spec.write(&input)).filter(|text| text.len() < 2000).take(4).collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let guessed = inferred(&texts, None, "").unwrap_or_else(|error| panic!("{}: {error}", problem.name)).problem;
        assert_eq!(guessed.samples.len(), texts.len());
        assert!((0..20).any(|number| crate::core::seeds::small(&guessed, 0, number).is_some()), "{}", problem.name);
    }
}
