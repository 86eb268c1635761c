use std::path::Path;

use super::*;
use crate::core::base::rng::StableRng;
use crate::core::model::input::{Case, Input};
use crate::core::model::problem::Problem;

fn problem(input: &str) -> Problem {
    Problem::from_toml(format!("format = 2\nname = 'p'\n[input]\n{input}").as_bytes(), Path::new("")).unwrap()
}

fn maze() -> Problem {
    problem(
        "layout = '''N M\ngrid[N][M]'''\nconstraints = '1 <= N, M <= 400; N*M <= 10000; count(source), count(target) = 1'\n\
         [cells]\nopen = '.'\nwall = '#'\nitem = 'o'\nsource = 'S'\ntarget = 'T'",
    )
}

fn case(problem: &Problem, text: &str) -> Case {
    problem.spec.read(text.as_bytes()).unwrap().cases.remove(0)
}

#[test]
fn the_extremes_are_the_corners_of_the_bounds() {
    let sizes: Vec<String> = extremes(&maze()).iter().map(Extreme::describe).collect();
    assert_eq!(sizes, ["100x100", "400x25", "25x400", "400x1", "1x400"]);
}

#[test]
fn a_resized_case_has_each_mark_once_at_any_size() {
    let problem = maze();
    let seed = case(&problem, "3 4\nS.#.\n.o#.\n...T\n");
    for extreme in extremes(&problem) {
        for (number, growth) in (0..).zip(Growth::ALL.repeat(4)) {
            let resized =
                resize(&problem.spec, &seed, &extreme.values, growth, &mut StableRng::new(number, "")).unwrap();
            assert!(extreme.is_reached_by(&resized));
            assert_eq!(problem.spec.illegal(&resized.into()), None, "{growth:?} to {}", extreme.describe());
        }
    }
}

#[test]
fn words_and_lists_follow_the_integers_that_give_their_lengths() {
    let problem = problem(
        "layout = '''N K\ns (word)\nx (K lines)'''\nconstraints = '1 <= N, K <= 9; len(s) = N; s in \"ab\"; 1 <= x <= 99'",
    );
    let [length, lines] = ["N", "K"].map(|name| problem.spec.find(name).unwrap());
    let seed = case(&problem, "2 2\nab\n1\n5\n");
    let resized = resize(&problem.spec, &seed, &[(length, 4), (lines, 3)], Growth::Tile, &mut StableRng::new(0, ""));
    assert_eq!(problem.spec.write(&resized.unwrap().into()), "4 3\nabab\n1\n5\n5\n");
    let shifted = resize(&problem.spec, &seed, &[(lines, 3)], Growth::Shift, &mut StableRng::new(0, ""));
    assert_eq!(problem.spec.write(&shifted.unwrap().into()), "2 3\nab\n1\n5\n61\n");
}

#[test]
fn the_copies_of_a_list_fill_its_range_and_keep_their_remainders() {
    let problem = problem("layout = '''K\nx (K lines)'''\nconstraints = '1 <= K <= 9; 1 <= x <= 1000'");
    let lines = problem.spec.find("K").unwrap();
    let seed = case(&problem, "2\n4\n6\n");
    let shifted = resize(&problem.spec, &seed, &[(lines, 6)], Growth::Shift, &mut StableRng::new(0, ""));
    assert_eq!(problem.spec.write(&shifted.unwrap().into()), "6\n4\n6\n304\n306\n604\n606\n");
}

#[test]
fn each_texture_is_told_from_the_others_and_keeps_the_marks() {
    let problem = maze();
    let spec = &problem.spec;
    let mut rng = StableRng::new(0, "");
    let seed = case(&problem, "2 2\nS.\n.T\n");
    let large = resize(spec, &seed, &extremes(&problem)[0].values, Growth::Spread, &mut rng).unwrap();
    let textures = Texture::all(spec, &large);
    assert_eq!(textures.len(), 7);
    for texture in textures.repeat(3) {
        let painted = repaint(spec, &large, texture, Region::All, &mut rng);
        assert_eq!(Texture::of(spec, &painted), Some(texture));
        assert_eq!(spec.illegal(&Input::from(painted)), None);
    }
}

#[test]
fn marks_are_set_evenly_apart_on_one_symbol() {
    let problem = maze();
    let spec = &problem.spec;
    let seed = case(&problem, "1 7\nSoT....\n");
    let walls = Texture::of_walls(spec, &seed).unwrap();
    let apart = marks_apart(spec, &seed, walls, &mut StableRng::new(0, "")).unwrap();
    let text = spec.write(&apart.into());
    assert_eq!(text.replace(['S', 'o', 'T'], "m"), "1 7\nm##m##m\n");
    assert!(['S', 'o', 'T'].iter().all(|&mark| text.contains(mark)));
}
