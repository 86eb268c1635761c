//! An island as a weighted graph: its junctions, and the chains of cells with two neighbours that join them.
//!
//! Where many loops tie for the longest path, each needs searches of its own. On this graph such a search costs a
//! step for each junction, and the longest path between two chains has a closed form.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::bfs::Bfs;
use super::tiles::Spot;

/// A corridor between two junctions, which may be one and the same.
struct Chain {
    /// By their numbers.
    ends: [usize; 2],
    steps: u32,
    /// The cell after its first end.
    second: Spot,
    /// Whether it has a cell that may be an end of a longer path than is known.
    is_candidate: bool,
}

pub struct Chains<'a> {
    bfs: &'a Bfs,
    junctions: Vec<Spot>,
    /// For each junction, where each of its chains leads, and in how many steps.
    ways: Vec<Vec<(u32, u32)>>,
    /// In the order of their first ends.
    chains: Vec<Chain>,
}

impl<'a> Chains<'a> {
    /// The island of `start`, which counts as a junction. Nothing if it has over `most` of them.
    pub fn of(bfs: &'a Bfs, start: Spot, most: usize, is_candidate: impl Fn(Spot) -> bool) -> Option<Self> {
        let mut graph = Self { bfs, junctions: vec![start], ways: Vec::new(), chains: Vec::new() };
        let mut numbers = HashMap::from([(start, 0)]);
        while let Some(&junction) = graph.junctions.get(graph.ways.len()) {
            let (own, mut ways, mut seconds) = (graph.ways.len(), Vec::new(), Vec::new());
            bfs.each_neighbour(junction, |spot| seconds.push(spot));
            for second in seconds {
                let (mut last, mut end, mut steps, mut has_candidate) = (junction, junction, 0, is_candidate(junction));
                for spot in graph.walk(junction, second) {
                    (last, end, steps) = (end, spot, steps + 1);
                    has_candidate |= is_candidate(spot);
                }
                let other = *numbers.entry(end).or_insert_with(|| {
                    graph.junctions.push(end);
                    graph.junctions.len() - 1
                });
                ways.push((other as u32, steps));
                // Each chain is walked from both ends, and kept once.
                if (own, second) < (other, last) {
                    graph.chains.push(Chain { ends: [own, other], steps, second, is_candidate: has_candidate });
                }
            }
            graph.ways.push(ways);
            if graph.junctions.len() > most {
                return None;
            }
        }
        Some(graph)
    }

    /// The cells from `second` to the next junction, leading away from `junction`.
    fn walk(&self, junction: Spot, second: Spot) -> impl Iterator<Item = Spot> + use<'a> {
        let (bfs, start, mut behind) = (self.bfs, self.junctions[0], junction);
        std::iter::successors(Some(second), move |&here| {
            let (mut neighbours, mut ahead) = (0, here);
            bfs.each_neighbour(here, |spot| {
                (neighbours, ahead) = (neighbours + 1, if spot == behind { ahead } else { spot })
            });
            behind = here;
            (neighbours == 2 && here != start).then_some(ahead)
        })
    }

    /// The steps from one junction to each, by Dijkstra's search.
    fn distances(&self, from: usize) -> Vec<u32> {
        let (mut steps, mut waiting) = (vec![u32::MAX; self.ways.len()], BinaryHeap::from([Reverse(from as u64)]));
        steps[from] = 0;
        while let Some(Reverse(entry)) = waiting.pop() {
            let (so_far, junction) = ((entry >> 32) as u32, entry as u32 as usize);
            if so_far > steps[junction] {
                continue;
            }
            for &(next, length) in &self.ways[junction] {
                if so_far + length < steps[next as usize] {
                    steps[next as usize] = so_far + length;
                    waiting.push(Reverse(u64::from(so_far + length) << 32 | u64::from(next)));
                }
            }
        }
        steps
    }

    /// An end of the longest shortest path, if that has over `best` steps.
    pub fn far_end(&self, mut best: u32) -> Option<Spot> {
        let candidates: Vec<&Chain> = self.chains.iter().filter(|chain| chain.is_candidate).collect();
        let (mut found, mut first, mut second) = (None, (usize::MAX, Vec::new()), (usize::MAX, Vec::new()));
        for (index, chain) in candidates.iter().enumerate() {
            for (known, end) in [(&mut first, chain.ends[0]), (&mut second, chain.ends[1])] {
                if known.0 != end {
                    *known = (end, self.distances(end));
                }
            }
            let (from_first, from_second) = (&first.1, &second.1);
            // It closes a loop with the shortest way between its ends.
            let within = ((chain.steps + from_first[chain.ends[1]]) / 2, 0);
            let others = candidates[index + 1..].iter().map(|other| {
                longest_between(chain.steps, other.steps, other.ends.map(|end| [from_first[end], from_second[end]]))
            });
            let (steps, place) = others.fold(within, Ord::max);
            if steps > best {
                (best, found) = (steps, Some((chain, place)));
            }
        }
        let (chain, place) = found?;
        let junction = self.junctions[chain.ends[0]];
        [junction].into_iter().chain(self.walk(junction, chain.second)).nth(place as usize)
    }
}

/// The steps of the longest shortest path from a chain of `own` steps to another of `other`, and how far along the first
/// it starts. `gaps[e]` has the distances from the first chain's two ends to the other's end `e`.
///
/// From a place whose distances to the other's ends are `c` and `d`, the farthest cell is `(c + d + other) / 2` away. That
/// sum is concave along the chain, and is greatest where the way to one of those ends changes sides.
fn longest_between(own: u32, other: u32, gaps: [[u32; 2]; 2]) -> (u32, u32) {
    let reach = |place: u32| {
        let [c, d] = gaps.map(|[from_first, from_second]| (place + from_first).min(own - place + from_second));
        ((c + d + other) / 2, place)
    };
    let twice_the_turn = own + gaps[0][1] - gaps[0][0];
    reach(twice_the_turn / 2).max(reach(twice_the_turn.div_ceil(2)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Cpu;
    use crate::grid::{Board, Grid, Moves, Size, flood};
    use crate::problem::Answer;
    use crate::rng::StableRng;
    use crate::solve::bounded;
    use crate::testing::noise;

    #[test]
    fn the_far_end_has_the_diameter_of_any_island() {
        let mut rng = StableRng::new(1, "chains");
        for moves in [Moves::Four, Moves::Eight, Moves::Knight].into_iter().cycle().take(900) {
            let size = Size::new(rng.between(1, 18), rng.between(1, 18));
            let land = noise(size, rng.between(25, 80) as u32, &mut rng).land;
            let Some(cells) = flood::islands(&land, moves).max_by_key(Vec::len).filter(|cells| cells.len() > 1) else {
                continue;
            };
            let island = Board::plain(Grid::from_cells(size, cells.iter().copied()));
            let mut bfs = Bfs::new(&island.land, moves, Cpu::best());
            let graph = Chains::of(&bfs, bfs.layout().spot(*rng.pick(&cells)), usize::MAX, |_| true).unwrap();
            let expected = bounded::diameter(&island, moves, u64::MAX);
            let Some(Answer::Steps(steps)) = expected else { panic!("{expected:?}") };
            let (end, none) = (graph.far_end(steps - 1).unwrap(), graph.far_end(steps));
            assert_eq!((bfs.run_from(end).depth, none), (steps, None), "{moves:?} {island:?}");
        }
    }
}
