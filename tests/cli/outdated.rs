//! A folder of tests, and what has happened to it or to its sources since the build.

use crate::plans::{FOREST, SUBTASKS, forest};
use crate::support::*;

const BUILD: &str = "build forest.toml -o data --plan plan.toml";

#[test]
fn an_edit_without_a_build_makes_the_tests_out_of_date() {
    let work = forest();
    work.run("snapshot record forest.toml data").exits(0);
    work.write("plan.toml", format!("\u{feff}# A remark.\n{SUBTASKS}").replace('\n', "\r\n"));
    work.run("snapshot check forest.toml data").exits(0);
    for (file, text, change, name) in [
        ("forest.toml", FOREST, ("K <= 5", "K <= 6"), "the problem"),
        ("plan.toml", SUBTASKS, ("max_tests = 10", "max_tests = 11"), "plan.toml"),
    ] {
        let message = format!("{name} has changed since the build");
        work.write(file, edited(text, &[change]));
        work.run("snapshot check forest.toml data").exits(1).says(&message);
        work.run("audit forest.toml data").exits(1).says(&message);
        work.run("export forest.toml data --format flat -o flat").exits(0).says("out of date").says(&message);
        work.write(file, text);
    }
    work.shell(
        "mkdir moved && mv data plan.toml forest.* moved && cd moved && gridsmith snapshot check forest.toml data",
    )
    .exits(0);
}

#[test]
fn a_build_names_the_plan_that_it_drops_and_never_loses_an_input() {
    let work = forest();
    work.write("other.toml", "format = 1\n[[tests]]\nname = 'kept'\nfile = 'data/line-smallest.in'");
    work.run("build forest.toml -o data --plan other.toml").exits(2).says("which this build would remove");
    work.run("build forest.toml -o data").exits(0).says("followed plan.toml").says("line-smallest").says("--plan");
}

#[test]
fn an_edited_manifest_is_not_overwritten() {
    let work = forest();
    let manifest = edited(&work.read("data/manifest.json"), &[("\"points\": 20", "\"points\": 25")]);
    work.write("data/manifest.json", &manifest).run(BUILD).exits(2).says("manifest.json was changed");
    assert_eq!(work.read("data/manifest.json"), manifest);
}

#[test]
fn the_folder_itself_is_kept_and_what_a_kill_left_is_removed() {
    let work = forest();
    work.shell("chmod 2750 data; mkdir .gridsmith-tmp-left; ls -ldi data | cut -d ' ' -f 1,2 > before").exits(0);
    work.run(&format!("{BUILD} --seed 1")).exits(0);
    assert_eq!(work.shell("ls -ldi data | cut -d ' ' -f 1,2").stdout, work.read("before"));
    assert!(!work.path(".gridsmith-tmp-left").exists());
}

#[test]
fn a_package_among_the_tests_is_not_one_and_a_dangling_link_is_a_finding() {
    let work = Work::new();
    work.write("a.in", SAMPLE).write("a.out", "8\n");
    for format in ["kattis", "kattis", "hydro", "flat"] {
        work.run(&format!("export treasure-island . --format {format} -o {format}")).exits(0).says("wrote 1 test ");
    }
    work.shell("ln -s nowhere b.in && gridsmith audit treasure-island . --effort 0").exits(1).says("b.in");
}
