use super::*;
use crate::core::model::input::Standard;
use crate::core::testing::{first_problems, in_format_1};

#[test]
fn each_entry_agrees_with_its_file_and_has_a_sample() {
    for entry in ENTRIES {
        let problem = entry.load().unwrap();
        assert_eq!((&problem.name[..], problem.aliases.join(" ")), (entry.name, entry.ids.to_owned()));
        assert!(!problem.samples.is_empty(), "{}", entry.name);
        let with_reference = entry.file_with_references(&["a \"b\".py".into()]);
        let programs = Problem::from_toml(with_reference.as_bytes(), Path::new("")).unwrap().programs;
        assert_eq!(programs.references[0], Path::new("a \"b\".py"), "{}", entry.name);
        assert_eq!(problem.rules.is_none(), entry.topic.contains("reference"), "{}", entry.name);
        for name in entry.aliases().chain([entry.name, entry.url]) {
            assert_eq!(super::entry(name).unwrap().name, entry.name);
        }
    }
}

#[test]
fn people_who_never_stop_moving_are_refused() {
    // With L = 0, which the constraints forbid, equal neighbours unite every day.
    assert_eq!(migration::objection(b"2 0 5\n1 1\n1 1\n").unwrap(), "people move on more than 2000 days");
    assert_eq!(migration::objection(b"2 1 50\n10 20\n30 90\n"), None);
    assert!(load("boj-16234").unwrap().validator.is_some());
}

#[test]
fn a_plain_board_is_the_same_problem_in_both_formats() {
    for new in first_problems() {
        let old = in_format_1(&new.name);
        for standard in [Standard::Legal, Standard::Defined] {
            assert!(new.spec.rules(standard).eq(old.spec.rules(standard)), "{}", new.name);
        }
        let lowered = |problem: &Problem| {
            let Problem { spec, terrain, rules, .. } = problem;
            format!("{:?} {terrain:?} {rules:?}", (&spec.variables, &spec.lines, &spec.grids, &spec.points))
        };
        assert_eq!(lowered(&new), lowered(&old));
        assert!(new.has_digest(&old.digest), "{}", new.name);
    }
}

#[test]
fn a_changed_problem_loses_its_digest_of_format_1() {
    let digest = in_format_1("tomato").digest;
    for (old, new) in [
        ("rows <= 1000", "rows <= 999"),
        ("rows <= 1000", "rows <= 1000; rows * cols <= 5000"),
        ("rows <= 1000", "rows <= 1000; rows <= cols"),
        ("rows <= 1000", "rows <= 1000; at(1, 1) = source"),
        ("1 <= count", "2 <= count"),
        ("[input]", "[input]\nimplied = 'adjacent'"),
        ("[input]", "[input]\nvalidator = 'check.py'"),
        ("open = \"0\"", "open = [\"0\", \"2\"]"),
        ("moves = 4", "moves = 8"),
    ] {
        let file = entry("tomato").unwrap().file.replace(old, new);
        assert!(!Problem::from_toml(file.as_bytes(), Path::new("")).unwrap().has_digest(&digest), "{new}");
    }
}
