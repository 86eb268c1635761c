//! The layouts that explain every sample, or else the row that none explains.

use anyhow::{Error, Result, anyhow};

use super::forms::Price;
use super::hints::Hints;
use super::outline;
use super::search::{self, Failure};
use super::sheet::Sheet;
use crate::core::base::text::excerpt;
use crate::core::model::input::InputSpec;

/// The layouts that fit, with their prices: the user's, or else that of the input `block`, or else those that a search
/// finds.
pub fn layouts(sheets: &[Sheet], hints: &Hints, block: Option<&InputSpec>) -> Result<Vec<(Price, InputSpec)>> {
    match (&hints.layout, block) {
        (Some(text), _) => written(text, sheets),
        (None, Some(layout)) => Ok(vec![(0, layout.clone())]),
        (None, None) => search::layouts(sheets)
            .map_err(|failure| unexplained(sheets, failure.map(|failure| *failure), "the nearest layout")),
    }
}

/// The layout that the user's `text` means.
fn written(text: &str, sheets: &[Sheet]) -> Result<Vec<(Price, InputSpec)>> {
    let mut nearest: Option<Failure> = None;
    for layout in outline::meant(text, sheets)? {
        let misfit = sheets.iter().enumerate().find_map(|(index, sheet)| Some((index, sheet.read(&layout).err()?)));
        let Some((sheet, misfit)) = misfit else { return Ok(vec![(0, layout)]) };
        // The nearest layout is the one that gets furthest through the samples.
        if nearest.as_ref().is_none_or(|known| (known.sheet, known.misfit.0) < (sheet, misfit.0)) {
            nearest = Some(Failure { layout, sheet, misfit });
        }
    }
    Err(unexplained(sheets, nearest, "the layout"))
}

/// The error for samples that no layout fits. `label` is what it calls the layout of the `failure`.
fn unexplained(sheets: &[Sheet], failure: Option<Failure>, label: &str) -> Error {
    let remedy = "correct the sample, or give the layout as in --layout 'H W; grid[H][W]'";
    let (sheet, row) = match &failure {
        Some(failure) => (&sheets[failure.sheet], failure.misfit.0),
        None => (&sheets[0], 0),
    };
    let layout = match failure {
        Some(Failure { mut layout, .. }) => {
            outline::name_all(&mut layout, None);
            format!("{label}, `{}`", outline::one_line(&layout))
        }
        None => "any layout".to_owned(),
    };
    let name = &sheet.name;
    let Some(row) = sheet.rows.get(row) else {
        let last = sheet.rows.last().map_or(1, |row| row.number);
        return anyhow!("{name}:{last}: the sample ends too soon for {layout}; {remedy}");
    };
    let text = excerpt(&row.tokens.join(" "), 1, 40);
    anyhow!("{name}:{}: `{text}` is not explained by {layout}; {remedy}", row.number)
}
