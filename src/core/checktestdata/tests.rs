use super::Script;

fn accepts(script: &str, input: &str) -> bool {
    Script::parse(script).unwrap().objection(input.as_bytes()).unwrap().is_none()
}

#[test]
fn a_script_accepts_exactly_what_it_describes() {
    let board = "INT(1, 10^2, h) SPACE INT(1, 2 * h, w) NEWLINE # the sides\nSET(starts = 0)\n\
        REP(h) REP(w) REGEX(\"[.#S]\", c) IF(c == \"S\") SET(starts = starts + 1) END END NEWLINE END\n\
        ASSERT(starts == 1 && !(h == 1 && w == 1))";
    let points = "INT(0, 5, n) NEWLINE REPI(i, n, NEWLINE) INT(-3, 3, x[i]) SPACE INT(-3, 3, y[i]) END\n\
        ASSERT(UNIQUE(x, y) && !INARRAY(-2^1, x))";
    let rest = "WHILE(!ISEOF) IF(MATCH(\"ab\")) REGEX(\"[ab]+\", s) ASSERT(STRLEN(s) < 3) \
        ELSE FLOATP(0, 1.5, 0, 2, f, FIXED) END STRING(\"\\n\") END";
    let rows = [
        (board, "2 2\n.S\n##\n", true),
        (board, "2 2\n.S\n#S\n", false),
        (board, "1 1\nS\n", false),
        (board, "1 3\nS..\n", false),
        (board, "02 2\n.S\n##\n", false),
        (board, "2 2\n.S\n##", false),
        (board, "2 2\n.S\n##\n\n", false),
        (points, "2\n1 2\n2 1", true),
        (points, "2\n1 2\n1 2", false),
        (points, "1\n-2 2", false),
        (points, "1\n-0 2", false),
        (rest, "ab\n1.25\n0\n", true),
        (rest, "aba\n", false),
        (rest, "1.125\n", false),
        (rest, "1e0\n", false),
    ];
    for (script, input, is_legal) in rows {
        assert_eq!(accepts(script, input), is_legal, "{input:?}");
    }
}

#[test]
fn a_script_that_cannot_be_run_is_an_error() {
    for script in ["INT(1, 2", "LOOP(3) END", "REP(2) SPACE", "END", &format!("ASSERT({})", "(".repeat(5000))] {
        assert!(Script::parse(script).is_err(), "{script}");
    }
    assert!(Script::parse("INT(1, 10^99)").unwrap().objection(b"1").is_err());
}
