//! Solving each chosen test twice, and staging its files.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;

use crate::core::base::progress::lock;
use crate::core::base::text::sha256;
use crate::core::model::input::Sizes;
use crate::core::testcase::Test;
use crate::host::judge::{Judge, summary};
use crate::host::store::StagedFolder;
use crate::workflow::suite::manifest;
use crate::workflow::suite::plan::Plan;

/// A reference's answer to an input of this many bytes is worth keeping in the cache.
const EXPENSIVE_INPUT: usize = 50_000;

/// An answer, and the second solver that confirms it or else the reason why none does.
type Confirmed = (String, Result<String, String>);

/// Stages the files of every test. Also returns why some answer is not confirmed, if one is not.
pub fn stage_tests(
    judge: &Judge,
    plan: &Plan,
    drafts: &[Test],
    staged: &mut StagedFolder,
    records: &Path,
) -> Result<(Vec<manifest::ListedTest>, Option<String>)> {
    judge.progress().begin("solving twice", drafts.len());
    let staged = Mutex::new(staged);
    let stage = |draft| stage_test(judge, plan, draft, &staged, records);
    let results: Vec<_> = drafts.par_iter().with_max_len(1).map(stage).collect();
    let (tests, doubts): (Vec<_>, Vec<_>) = results.into_iter().collect::<Result<Vec<_>>>()?.into_iter().unzip();
    Ok((tests, doubts.into_iter().flatten().next()))
}

/// Solves `draft`, whose text is `input`, twice. The cache keeps what references have said, where that takes long.
fn solve(judge: &Judge, draft: &Test, input: &str, records: &Path) -> Result<Confirmed> {
    let place = format!("the test {}", draft.name);
    let afresh = || {
        let answer = judge.answers.expected(&draft.input).context(place.clone())?;
        let confirmation = judge.answers.double_check(&draft.input, &answer, &place, records)?;
        Ok((answer, confirmation.map(str::to_owned).map_err(str::to_owned)))
    };
    let takes_long = input.len() >= EXPENSIVE_INPUT || judge.answers.has_cross_check();
    if judge.answers.reference().is_some() && takes_long {
        judge.remembered(&format!("answer {}", sha256(input)), &[], afresh)
    } else {
        afresh()
    }
}

/// Solves a test twice and stages its files. Returns its entry, and the reason if it is unconfirmed.
fn stage_test(
    judge: &Judge,
    plan: &Plan,
    draft: &Test,
    staged: &Mutex<&mut StagedFolder>,
    records: &Path,
) -> Result<(manifest::ListedTest, Option<String>)> {
    let input = judge.problem.spec.write(&draft.input);
    // The text is read back, so that no fault in making a test can put an illegal one in the folder.
    let read_back = judge.problem.spec.read_legal(input.as_bytes(), Sizes::Any);
    read_back.map_err(|mistake| mistake.in_file(format!("the test {}", draft.name)))?;
    let (answer, confirmation) = solve(judge, draft, &input, records)?;
    if let Some(why) = judge.answers.check(input.as_bytes(), &answer, answer.as_bytes())? {
        return Err(anyhow!(
            "the reference's own answer to the test {} is rejected: {why}; fix the reference or the checker",
            draft.name
        ));
    }
    for (extension, text) in [("in", &input), ("out", &answer)] {
        lock(staged).add(format!("{}.{extension}", draft.name), text.as_bytes(), false)?;
    }
    judge.progress().advance();
    let entry = manifest::ListedTest {
        name: draft.name.clone(),
        sample: draft.group.is_none(),
        group: draft.group.map(|group| plan.groups[group].name.clone()).filter(|name| !name.is_empty()),
        origin: draft.origin.in_manifest(),
        recipe: draft.seeded.as_ref().map(|seeded| seeded.recipe.to_string()),
        size: draft.input.size().to_string(),
        seed: draft.seeded.as_ref().map(|seeded| seeded.seed),
        sha256: sha256(&input),
        answer: summary(&answer),
        answer_sha256: sha256(&answer),
        engines: [judge.answers.primary().to_owned()].into_iter().chain(confirmation.clone()).collect(),
        confirmed: confirmation.is_ok(),
    };
    Ok((entry, confirmation.err()))
}
