//! Packages for judges. Start at `phases`.
//!
//! Each judge has a file that defines its [`Layout`]. To add one, write that file, declare it here, and give it a row
//! in [`LAYOUTS`].

// The judges.
mod cms;
mod dmoj;
mod hydro;
mod kattis;
mod luogu;
mod plain;
mod polygon;

// What they share.
mod checker;
mod contents;
mod cpp;
mod input_section;
mod layout;
mod package;
mod phases;
mod programs;
mod render;
mod statement;
mod submissions;
mod tex;
mod vetting;

use clap::builder::PossibleValue;

pub use layout::Layout;
pub use phases::{Request, export};
pub use vetting::Unfit;

/// Every value of `--format`, in the order of `--help`.
const LAYOUTS: &[Layout] = &[
    plain::FLAT,
    kattis::LEGACY,
    kattis::OF_2025,
    kattis::DOMJUDGE,
    polygon::POLYGON,
    dmoj::DMOJ,
    cms::CMS,
    hydro::HYDRO,
    luogu::LUOGU,
    hydro::NUMBERED,
];

impl clap::ValueEnum for Layout {
    fn value_variants<'a>() -> &'a [Self] {
        LAYOUTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.help))
    }
}

/// Writes all that is made from a problem's spec, for the fuzzer.
#[cfg(any(test, fuzzing))]
pub fn exercise(problem: &crate::core::model::problem::Problem) {
    assert!(
        cpp::input_validator(problem, &[], cpp::Harness::Alone).contains("int main")
            && statement::skeleton(problem).contains("Input")
    );
    assert!(problem.rules.iter().all(|rules| cpp::solution(problem, rules).contains("int main")));
}
