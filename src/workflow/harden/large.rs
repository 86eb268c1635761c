//! The large tests that the widest group lacks: the extremes of size in each texture, and what slows a submission.

use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::chosen::{Chosen, Why};
use super::data::Seen;
use super::settings::Settings;
use super::vote::{Agreed, Voters};
use crate::core::base::text::units::MB;
use crate::core::model::input::Input;
use crate::core::stretch::{Extreme, Texture};
use crate::search::crossing::{Corner, Coverage, main_case, pairs};

/// Where the data has every extreme of size, so many tests are added for its textures. Each that it lacks adds one.
const FEW: usize = 4;
const ROOM_IN_A_BARE_PACKAGE: usize = 36;

/// The most that the new large tests take in all.
const MOST_BYTES: u64 = 40 * MB;

/// An input is worth adding if a submission takes this many times as long as on any test, and this long at least.
const SLOWER: f64 = 1.5;
const NOTICEABLE: Duration = Duration::from_millis(200);

/// How many more inputs are drawn like the one that slows a submission most.
const CLIMBS: usize = 4;

/// The seconds for the walk to the extremes, for trying the textures, and for the climb.
const WALK: u64 = 12;
const CROSSING: u64 = 32;
const CLIMB: u64 = 6;

/// One input to try: a corner in a texture, or as it was grown.
#[derive(Clone, Copy)]
struct Plan {
    corner: usize,
    texture: Option<Texture>,
    variant: usize,
}

struct Tried {
    plan: Plan,
    input: Input,
    agreed: Agreed,
    /// The survivors that it fails, by their indices among the rejected submissions.
    fails: Vec<usize>,
}

/// What the walk has shown to be possible.
#[derive(Default)]
pub struct Reachable {
    pub extremes: Vec<Extreme>,
    /// Each pair of an extreme, by its index, and a texture of which a legal input was made, with the texture in words.
    pub pairs: Vec<(usize, Option<Texture>, String)>,
}

struct Crossing<'a> {
    voters: &'a Voters<'a>,
    corners: Vec<Corner>,
    survivors: &'a [usize],
    tried: Vec<Tried>,
}

/// Chooses large tests for the widest group, which has the tests that are `seen`. They are grown from `seeds`.
pub fn cross(
    voters: &Voters,
    seen: &[&Seen],
    seeds: &[&Input],
    survivors: &[usize],
    settings: Settings,
    chosen: &mut Chosen,
) -> Result<Reachable> {
    let bench = voters.bench;
    let problem = &bench.loaded.problem;
    bench.options.progress.begin("walking to the largest sizes", 0);
    let corners =
        bench.within(settings.seconds(WALK), || Corner::all(problem, seeds, settings.seed))?.unwrap_or_default();
    let extremes: Vec<Extreme> = corners.iter().map(|corner| corner.extreme.clone()).collect();
    let mut coverage = Coverage::default();
    for (case, texture) in seen.iter().flat_map(|seen| &seen.outline) {
        coverage.add(&extremes, case, *texture);
    }

    let painted = pairs(&problem.spec, &corners).into_iter().map(|(corner, texture)| Plan {
        corner,
        texture: Some(texture),
        variant: 0,
    });
    let mut plans: Vec<Plan> = painted.collect();
    let grown = (0..corners.len()).flat_map(|corner| {
        (0..corners[corner].legal.len()).map(move |variant| Plan { corner, texture: None, variant })
    });
    let (first, further): (Vec<Plan>, Vec<Plan>) = grown.partition(|plan| plan.variant == 0);
    let after_first_texture = plans.len().min(corners.len());
    plans.splice(after_first_texture..after_first_texture, first);
    plans.extend(further);
    plans.sort_by_key(|plan| {
        coverage.has(plan.corner, plan.texture) || (plan.texture.is_none() && coverage.has_size(plan.corner))
    });

    let mut crossing = Crossing { voters, corners, survivors, tried: Vec::new() };
    bench.options.progress.begin("trying large inputs", plans.len());
    bench.within(settings.seconds(CROSSING), || crossing.try_all(&plans))?;
    bench.within(settings.seconds(CLIMB), || crossing.climb())?;
    crossing.choose(&extremes, coverage, chosen)?;

    let pair = |tried: &Tried| {
        let case = main_case(&tried.input);
        let texture = Texture::of(&problem.spec, case);
        (tried.plan.corner, texture, texture.map_or(String::new(), |texture| texture.describe(&problem.spec, case)))
    };
    let mut pairs: Vec<_> = crossing.tried.iter().map(pair).collect();
    pairs.sort();
    pairs.dedup();
    Ok(Reachable { extremes, pairs })
}

impl Crossing<'_> {
    fn try_all(&mut self, plans: &[Plan]) -> Result<()> {
        for batch in plans.chunks(rayon::current_num_threads()) {
            let tried: Vec<Result<Option<Tried>>> = batch.par_iter().map(|&plan| self.try_one(plan)).collect();
            for one in tried {
                self.tried.extend(one?);
            }
        }
        Ok(())
    }

    fn try_one(&self, plan: Plan) -> Result<Option<Tried>> {
        let bench = self.voters.bench;
        let problem = &bench.loaded.problem;
        let corner = &self.corners[plan.corner];
        let input = match plan.texture {
            Some(texture) if plan.variant == 0 => match corner.with_marks_apart(problem, texture)? {
                None => corner.painted(problem, texture, plan.variant)?,
                apart => apart,
            },
            Some(texture) => corner.painted(problem, texture, plan.variant)?,
            None => corner.legal.get(plan.variant).cloned().map(Input::from),
        };
        bench.options.progress.advance();
        let Some(input) = input else { return Ok(None) };
        let Some(agreed) = self.voters.answer(&input)? else { return Ok(None) };
        let mut fails = Vec::new();
        for &index in self.survivors.iter().filter(|index| self.tried.iter().all(|tried| !tried.fails.contains(index)))
        {
            let text = problem.spec.write(&input);
            let outcome = bench.rejected[index].run(text.as_bytes(), self.voters.limit.time)?;
            if !bench.is_pass(text.as_bytes(), &agreed.answer, &outcome)? {
                fails.push(index);
            }
        }
        Ok(Some(Tried { plan, input, agreed, fails }))
    }

    /// The input on which the accepted submission at this index is slowest, if that is far slower than on the data.
    fn slowest_for(&self, entrant: usize) -> Option<&Tried> {
        let slowest = self.tried.iter().max_by_key(|tried| tried.agreed.times[entrant])?;
        let time = slowest.agreed.times[entrant];
        if time >= NOTICEABLE.max(self.voters.usual[entrant].mul_f64(SLOWER)) { Some(slowest) } else { None }
    }

    /// Draws more inputs like those that slow a submission most.
    fn climb(&mut self) -> Result<()> {
        let slowest: Vec<Plan> =
            (0..self.voters.usual.len()).filter_map(|entrant| Some(self.slowest_for(entrant)?.plan)).collect();
        let painted = slowest.iter().filter(|plan| plan.texture.is_some());
        let again = (1..=CLIMBS).flat_map(|variant| painted.clone().map(move |&plan| Plan { variant, ..plan }));
        self.try_all(&again.collect::<Vec<_>>())
    }

    fn choose(&self, extremes: &[Extreme], mut coverage: Coverage, chosen: &mut Chosen) -> Result<()> {
        let bench = self.voters.bench;
        let spec = &bench.loaded.problem.spec;
        let widest = bench.loaded.package.contents.widest_group();
        let lacking = (0..extremes.len()).filter(|&extreme| !coverage.has_size(extreme)).count();
        let is_bare = bench.loaded.package.contents.is_bare();
        let mut room = if is_bare { ROOM_IN_A_BARE_PACKAGE } else { FEW + lacking };

        let mut telling: Vec<(&Tried, Why)> = Vec::new();
        for tried in &self.tried {
            for entrant in tried.fails.iter().map(|&index| &bench.rejected[index]) {
                telling.push((tried, Why::failing(entrant)));
            }
        }
        for (index, entrant) in bench.accepted.iter().enumerate() {
            let why = Why::new("most-work", format!("It is the slowest input that was found for {}", entrant.name));
            telling.extend(self.slowest_for(index).map(|tried| (tried, why)));
        }
        for (tried, why) in telling {
            if chosen.add(widest, &tried.input, &tried.agreed, why)? {
                coverage.add_input(spec, extremes, &tried.input);
            }
        }

        // First each size that the data lacks, then each texture, and then in a bare package all the rest.
        let mut bytes = 0;
        for round in [Lack::Size, Lack::Texture, Lack::Variety] {
            for Tried { plan, input, agreed, .. } in &self.tried {
                let extreme = &extremes[plan.corner];
                let texture = Texture::of(spec, main_case(input));
                let is_lacking = match round {
                    Lack::Size => !coverage.has_size(plan.corner),
                    Lack::Texture => !coverage.has(plan.corner, texture),
                    Lack::Variety => is_bare,
                };
                if !is_lacking || room == 0 || bytes > MOST_BYTES {
                    continue;
                }
                let stem =
                    texture.map_or(extreme.name.to_owned(), |texture| format!("{}-{}", extreme.name, texture.name()));
                let filling = texture.map(|texture| format!(", with {}", texture.describe(spec, main_case(input))));
                let why =
                    Why::new(stem, format!("It has the extreme {}{}", extreme.describe(), filling.unwrap_or_default()));
                if chosen.add(widest, input, agreed, why)? {
                    coverage.add_input(spec, extremes, input);
                    room -= 1;
                    bytes +=
                        chosen.choices.last().map_or(0, |choice| choice.test.input.len() + agreed.answer.len()) as u64;
                }
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Lack {
    Size,
    Texture,
    Variety,
}
