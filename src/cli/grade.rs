//! How `build` and `audit` tell of a suite's grade.

use serde_json::{Value, json};

use crate::search::{Fate, Grade, Score};

/// The number of mutants of each fate.
pub fn counts(grade: &Grade) -> Value {
    let count = |fate| grade.with_fate(fate).count();
    json!({
        "source": grade.source,
        "killed": count(Fate::Killed),
        "survive": count(Fate::Survives),
        "killed_by_sample": count(Fate::KilledBySample),
        "survive_everything": count(Fate::SurvivesEverything),
        "do_not_build": count(Fate::DoesNotBuild),
    })
}

/// The grade in words. Unless some answer `is_confirmed`, it comes with what it cannot show.
pub fn describe(mutants: Option<&Grade>, unseen: Option<Score>, is_confirmed: bool) -> String {
    let mut text = String::new();
    if let Some(grade) = mutants {
        let [sample, everything, unbuilt] = [Fate::KilledBySample, Fate::SurvivesEverything, Fate::DoesNotBuild]
            .map(|fate| grade.with_fate(fate).count());
        text += &format!("mutants of {} killed: {}\n", grade.source, grade.all());
        text += &format!(
            "  not counted: {sample} fail a sample, {everything} fail no known input, {unbuilt} do not build\n"
        );
    }
    if let Some(score) = unseen {
        let percent = 100 * score.killed / score.of;
        text += &match is_confirmed {
            true => format!("grade, on those that hardening did not see: {score} ({percent}%)\n"),
            false => format!(
                "no grade, as no answer is confirmed: the tests kill {score} mutants that hardening did not see, \
                 but the reference itself may be wrong; add a second --reference\n"
            ),
        };
    }
    text
}
