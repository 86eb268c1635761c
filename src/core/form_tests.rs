//! Each form of the notation that goes beyond bounds and counts: it is read, generated at the largest size, and shrunk.

use rayon::prelude::*;

use crate::core::generate::SeededRecipe;
use crate::core::model::input::Input;
use crate::core::model::problem::Problem;
use crate::core::shrink::shrink;
use crate::core::testing::described;

pub struct Form {
    layout: &'static str,
    constraints: &'static str,
    /// What follows those two keys in the file.
    rest: &'static str,
    /// Inputs, with `|` for a line end.
    legal: &'static [&'static str],
    illegal: &'static [&'static str],
}

pub const FORMS: &[Form] = &[
    Form {
        layout: "N a[N]",
        constraints: "1 <= N <= 500; 1 <= a <= N; permutation(a)",
        rest: "",
        legal: &["3 2 3 1"],
        illegal: &["3 2 3 3", "3 1 2", "3|1 2 3"],
    },
    Form {
        layout: "N\nd[N] packed",
        constraints: "1 <= N <= 500; 0 <= d <= 2; d[i] != d[i+1]",
        rest: "",
        legal: &["3|010"],
        illegal: &["3|011", "3|0 1 0", "3|013"],
    },
    Form {
        layout: "N\nk x[k] (N lines)",
        constraints: "1 <= N <= 90; 0 <= k <= 9; 1 <= x <= N; distinct(x); total(k) <= 200",
        rest: "",
        legal: &["2|2 2 1|0", "2|1 1|1 1"],
        illegal: &["2|2 1 1|0", "2|1 3|0", "2|2 1|0"],
    },
    Form {
        layout: "N\na[i] (N lines numbered i)",
        constraints: "1 <= N <= 90; 0 <= a <= i",
        rest: "",
        legal: &["2|1|2 0"],
        illegal: &["2|2|0 0", "2|1|2"],
    },
    Form {
        layout: "M\nv (4*M lines)",
        constraints: "1 <= M <= 90; 0 <= v < 2^63",
        rest: "",
        legal: &["1|0|1|2|9223372036854775807"],
        illegal: &["1|0|1|2", "1|0|1|2|9223372036854775808"],
    },
    Form {
        layout: "Q\nt=1 x y | t=2 x (Q lines)",
        constraints: "1 <= Q <= 200; 1 <= x < y <= 99; if t = 2 then x <= 5; count(t = 2) >= 1",
        rest: "",
        legal: &["2|1 7 8|2 5"],
        illegal: &["1|1 7 8", "1|2 6", "1|2 1 2", "2|1 8 8|2 5", "1|3 1"],
    },
    Form {
        layout: "Q\nt='ADD' x | t='ASK' (Q lines)",
        constraints: "1 <= Q <= 200; 1 <= x <= 9; t[1] = 'ADD'",
        rest: "",
        legal: &["2|ADD 3|ASK"],
        illegal: &["2|ASK|ADD 3", "1|ADD"],
    },
    Form {
        layout: "N\ng[N][N] spaced",
        constraints: "2 <= N <= 60; g[i][j] = g[j][i]; if i = j then g[i][j] = 0 else g[i][j] >= 1",
        rest: "[cells]\nn = '0..N'",
        legal: &["2|0 2|2 0"],
        illegal: &["2|0 2|1 0", "2|1 2|2 0", "2|0 0|0 0", "2|0 3|3 0"],
    },
    Form {
        layout: "N\ng[N][N] spaced",
        constraints: "1 <= N <= 40; permutation(row i)",
        rest: "[cells]\nn = '1..N'",
        legal: &["2|1 2|1 2"],
        illegal: &["2|1 2|1 1"],
    },
    Form {
        layout: "H W\ng[H][W] spaced",
        constraints: "1 <= H, W <= 40; distinct(column j)",
        rest: "[cells]\nn = '0..1099511627776'",
        legal: &["2 2|1 1|1099511627776 2"],
        illegal: &["2 2|1 1|1 2"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "2 <= H, W <= 60; g[1][j] != '^'; g[H][j] != 'v'; g[i][1] != '<'; g[i][W] != '>'",
        rest: "[cells]\narrow = ['^', 'v', '<', '>']",
        legal: &["2 2|>v|^<"],
        illegal: &["2 2|^v|^<", "2 2|>>|^<"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "3 <= H, W <= 60; count(open in border) = 1; count(g[i][j] = open for i, j if j % 2 = 0) >= 1",
        rest: "[cells]\nopen = '.'\nwall = '#'",
        legal: &["3 3|###|..#|###"],
        illegal: &["3 3|###|#.#|###", "3 3|###|...|###", "3 3|###|.##|###"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 40; if g[i][j] = wall then count(wall in around(i, j, 8)) = 0",
        rest: "[cells]\nopen = '.'\nwall = '#'",
        legal: &["2 3|#..|..#"],
        illegal: &["2 2|#.|.#"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "2 <= H, W <= 60; column(source) = column(target); row(source) + 1 = row(target)",
        rest: "[cells]\nopen = '.'\nwall = '#'\nsource = 'S'\ntarget = 'T'",
        legal: &["2 2|.S|#T"],
        illegal: &["2 2|S.|#T", "2 2|.T|#S", "2 2|SS|TT"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 60; rectangle(wall); count(wall) >= 1",
        rest: "[cells]\nopen = '.'\nwall = '#'",
        legal: &["2 3|.##|.##"],
        illegal: &["2 3|.##|.#.", "1 3|#.#"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 60; rectangles(wall)",
        rest: "[cells]\nopen = '.'\nwall = '#'",
        legal: &["2 3|#.#|#.#"],
        illegal: &["2 2|#.|.#"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 60; segments(wall)",
        rest: "[cells]\nopen = '.'\nwall = '#'",
        legal: &["3 3|###|...|#.#"],
        illegal: &["2 2|##|##"],
    },
    Form {
        layout: "H W K\ng[H][W]",
        constraints: "1 <= K <= H, W <= 60; fits(K, K in open)",
        rest: "[cells]\nopen = '.'\nwall = '#'",
        legal: &["2 3 2|#..|#.."],
        illegal: &["2 3 2|#..|..#"],
    },
    Form {
        layout: "H W N\na b c d (N lines)",
        constraints: "1 <= H, W <= 60; 0 <= N <= 9; apart(wall)",
        rest: "board = 'H W'\n[points]\nwall = 'a..c b..d'",
        legal: &["3 3 2|1 1 1 3|3 1 3 1"],
        illegal: &["3 3 2|1 1 1 2|2 3 3 3"],
    },
    Form {
        layout: "H W N\na b c d (N lines)",
        constraints: "1 <= H, W <= 60; 0 <= N <= 9; disjoint(a..c, b..d)",
        rest: "board = 'H W'",
        legal: &["3 3 2|1 1 1 2|2 1 3 3"],
        illegal: &["3 3 2|1 1 2 2|2 2 3 3"],
    },
    Form {
        layout: "H W K\ng[H][W]",
        constraints: "1 <= H, W <= 60; 1 <= K <= 26; each(team) >= 1",
        rest: "[cells]\nteam = 'first K of A-Z'",
        legal: &["1 3 2|ABA"],
        illegal: &["1 3 2|ABC", "1 3 2|AAA"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 60; g[i][1] = wall",
        rest: "[cells]\nopen = ' '\nwall = '#'",
        legal: &["2 3|# #|#  "],
        illegal: &["1 3| ##"],
    },
    Form {
        layout: "H W\n(kind, size)[H][W] joined",
        constraints: "1 <= H, W <= 40; if kind[i][j] = 'A' then size[i][j] >= 10",
        rest: "[cells]\nletter = 'A-B'\n[cells.size]\nn = '0..99'",
        legal: &["1 2|A12 B3"],
        illegal: &["1 2|A2 B3", "1 2|A 12 B 3"],
    },
    Form {
        layout: "H W\n(p, q)[H][W] joined by '/'",
        constraints: "1 <= H, W <= 40; p[i][j] <= q[i][j]",
        rest: "[cells]\nn = '0..99'",
        legal: &["1 2|1/12 3/3"],
        illegal: &["1 1|2/1", "1 1|1 2"],
    },
    Form {
        layout: "H W\ng[H][W]\nh[H][W]",
        constraints: "2 <= H, W <= 60; count(source), count(target) = 1; in h: count(source) = 1; border != target",
        rest: "[cells]\nopen = '.'\nwall = '#'\nsource = 'S'\ntarget = 'T'",
        legal: &["2 2|S.|#T|..|S#"],
        illegal: &["2 2|S.|#T|..|.#", "2 2|S.|#T|T.|S#"],
    },
    Form {
        layout: "H W\ng[H][W] spaced",
        constraints: "1 <= H, W <= 40",
        rest: "walls = 'left 1, up 2, right 4, down 8, closed'\n[cells]\nn = '0..15'",
        legal: &["1 2|11 14"],
        illegal: &["1 2|15 14", "1 2|10 14"],
    },
    Form {
        layout: "H W M\na b c d (M lines)",
        constraints: "1 <= H, W <= 30; 0 <= M <= 2*H*W; solvable",
        rest: "board = 'H W'\nwalls = 'between a b and c d'\n[points]\nsource = '1 1'\ntarget = 'H W'\n[goal]\nprint = '{distance}'",
        legal: &["2 2 1|1 1 1 2"],
        illegal: &["2 2 2|1 1 1 2|2 1 1 1", "2 2 1|1 1 2 2"],
    },
    Form {
        layout: "H W M\na b c d (M lines)",
        constraints: "1 <= H, W <= 30; 0 <= M <= 2*H*W; solvable",
        rest: "board = 'H W'\nwalls = 'along a b to c d'\n[points]\nsource = '1 1'\ntarget = 'H W'\n[goal]\nprint = '{distance}'",
        legal: &["2 2 1|1 2 2 2"],
        illegal: &["2 2 1|1 2 3 2", "2 2 1|1 1 2 2"],
    },
    Form {
        layout: "H W\ng[2*H+1][2*W+1]",
        constraints: "1 <= H, W <= 30",
        rest: "walls = 'drawn \"+\" \"-\" \"|\"'\n[cells]\nopen = '.'\nwall = ['+', '-', '|']",
        legal: &["1 1|+-+|...|+.+"],
        illegal: &["1 1|+-+|.-.|+.+", "1 1|.-+|...|+.+"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 40; count(source), count(target) = 1; solvable",
        rest: "[cells]\nopen = '.'\nwall = '#'\nsource = 'S'\ntarget = 'T'\n[goal]\nrules = 'move 4 until blocked'\nprint = '{distance}'",
        legal: &["1 4|S.T#"],
        illegal: &["1 4|S.T."],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 40; count(source), count(target) = 1; solvable",
        rest: "[cells]\nopen = '.'\nwall = '#'\nsource = 'S'\ntarget = 'T'\n[goal]\nrules = 'move 4; move 4 onto wall at most once'",
        legal: &["1 4|S.#T"],
        illegal: &["1 4|S##T"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 40; count(source) = 1; solvable",
        rest: "[cells]\nopen = '.'\nwall = '#'\nsource = 'S'\n[goal]\nrules = 'end outside'\nprint = '{distance}'",
        legal: &["3 3|.#.|#S.|.#."],
        illegal: &["3 3|.#.|#S#|.#."],
    },
    Form {
        layout: "H W Q\ng[H][W]\nr c (Q lines)",
        constraints: "1 <= H, W <= 20; 1 <= Q <= 2; unsolvable",
        rest: "[cells]\nopen = '.'\nwall = '#'\n[points]\nhere = 'r c'\n[goal]\nrules = 'start at here; end outside; answer for each here'",
        legal: &["3 3 1|.#.|#.#|.#.|2 2"],
        illegal: &["3 3 2|.#.|#.#|.#.|2 2|1 1"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "2 <= H, W <= 40; unsolvable",
        rest: "[cells]\nleft = '<'\nright = '>'\n[goal]\nfrom = 'top-left'\nrules = 'move (0, 1) from right; move (0, -1) from left; end outside'",
        legal: &["2 2|><|<>"],
        illegal: &["2 2|>>|><"],
    },
    Form {
        layout: "H W\ng[H][W]",
        constraints: "1 <= H, W <= 60; count(red) = count(blue)",
        rest: "[cells]\nred = 'R'\nblue = 'B'",
        legal: &["1 2|RB"],
        illegal: &["1 2|RR"],
    },
];

impl Form {
    pub fn file(&self) -> String {
        let Self { layout, constraints, rest, .. } = self;
        format!("format = 2\nname = 'form'\n[input]\nlayout = {layout:?}\nconstraints = {constraints:?}\n{rest}")
    }

    pub fn problem(&self) -> Problem {
        let file = self.file();
        Problem::from_toml(file.as_bytes(), "".as_ref()).unwrap_or_else(|mistake| panic!("{mistake}\n{file}"))
    }

    /// The text of each input, and whether it is legal.
    pub fn examples(&self) -> impl Iterator<Item = (String, bool)> {
        let all = [(self.legal, true), (self.illegal, false)].into_iter();
        all.flat_map(|(texts, is_legal)| texts.iter().map(move |text| (text.replace('|', "\n") + "\n", is_legal)))
    }

    fn largest(&self, problem: &Problem, recipe: &str) -> Input {
        let seeded = SeededRecipe { recipe: recipe.parse().unwrap(), size: problem.largest(), seed: 1 };
        seeded.generate(problem).unwrap_or_else(|error| panic!("{seeded}: {error}\n{}", self.file()))
    }
}

#[test]
fn each_form_accepts_its_legal_inputs_and_no_others() {
    FORMS.par_iter().for_each(|form| {
        let spec = form.problem().spec;
        for (text, is_legal) in form.examples() {
            let written = spec.validate(text.as_bytes()).map(|input| spec.write(&input));
            assert_eq!(written.as_ref().ok(), is_legal.then_some(&text), "{written:?}\n{text}\n{}", form.file());
        }
    });
}

#[test]
fn each_form_is_generated_at_the_largest_size_and_shrinks_to_a_few_lines() {
    FORMS.par_iter().for_each(|form| {
        let problem = form.problem();
        for recipe in ["maze:integers=max", "islands:values=any"] {
            let input = form.largest(&problem, recipe);
            assert_eq!(problem.spec.validate(problem.spec.write(&input).as_bytes()).ok().as_ref(), Some(&input));
            let shrunk = shrink(&problem, input, &[], |trial| Some(problem.is_valid(trial)));
            let text = problem.spec.write(&shrunk);
            assert!(problem.spec.validate(text.as_bytes()).is_ok() && text.len() < 40, "{text}\n{}", form.file());
        }
    });
}

#[test]
fn a_range_that_could_be_for_one_index_or_for_two_is_refused() {
    let with = |ranges: &str| described("N|g[N][N]", &format!("for {ranges}: g[i][j] = 0"), "[cells]\nn = '0..9'");
    assert_eq!(with("i, j in 2..N").err().unwrap().cause, "it is not clear which indices this range is for");
    for ranges in ["i, j", "i, j in 1..i", "j in 2..N, i", "i in 2..N, j in 2..N"] {
        assert!(with(ranges).is_ok(), "{ranges}");
    }
}

#[test]
fn the_number_of_a_line_is_not_taken_for_an_index() {
    let with = |claim: &str| described("N|g[N][N]|a[i] (N lines numbered i)", claim, "[cells]\nn = '0..9'");
    assert_eq!(with("g[i][j] <= 5").err().unwrap().remedy, "give the index another name");
    assert!(with("a[k] <= g[i][k]").is_ok());
}

#[test]
fn unsolvable_needs_an_end_whatever_is_printed() {
    let with = |rules: &str| {
        let goal = format!("[goal]\nrules = '{rules}'\nprint = '{{reached}}'");
        described("H W|g[H][W]", "unsolvable", &format!("[cells]\nopen = '.'\nwall = '#'\nsource = 'S'\n{goal}"))
    };
    assert_eq!(with("move 4").err().unwrap().remedy, "add an `end` rule");
    let spec = with("end outside").unwrap().spec;
    assert!(spec.validate(b"3 3\n.#.\n#S#\n.#.\n").is_ok() && spec.validate(b"1 1\nS\n").is_err());
}

#[test]
fn solvable_is_about_the_visits_of_a_walk_with_no_end() {
    let rest = "[cells]\nopen = '.'\nwall = '#'\nsource = 'S'\ndirt = '*'\n\
                [goal]\nrules = 'move 4 until blocked; visit dirt'\nprint = '{distance}'";
    let spec = described("H W|g[H][W]", "count(dirt) <= 5; solvable", rest).unwrap().spec;
    assert!(spec.validate(b"1 3\nS.*\n").is_ok() && spec.validate(b"1 3\nS*.\n").is_err());
}

#[test]
fn a_value_that_a_recipe_fixes_is_on_some_command() {
    let form = FORMS.iter().find(|form| form.layout.contains("t=1 x y")).unwrap();
    let problem = form.problem();
    let text = problem.spec.write(&form.largest(&problem, "full:Q=9,y=77,integers=max"));
    assert!(text.contains(" 77\n"), "{text}");
}

#[test]
fn a_maze_of_walls_between_cells_joins_all_rooms_by_the_fewest_gaps() {
    let form = FORMS.iter().find(|form| form.rest.contains("left 1")).unwrap();
    let problem = form.problem();
    let text = problem.spec.write(&form.largest(&problem, "maze"));
    let rooms: Vec<u32> = text.split_whitespace().skip(2).map(|room| room.parse().unwrap()).collect();
    let open_sides: u32 = rooms.iter().map(|walls| 4 - walls.count_ones()).sum();
    assert_eq!(open_sides as usize, 2 * (rooms.len() - 1));
}
