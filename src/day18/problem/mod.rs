//! One part of the puzzle with the map boiled away: keys, their order and their distances.

mod distances;
mod lanes;
mod network;
mod pareto;
mod prerequisites;

pub use lanes::{FAR, Lanes, Needs, Row, Tagged};
pub use network::Doors;

use fearless_simd::Simd;

use super::graph::Graph;
use super::map::{Floor, KEYS, KeySet, SPOTS, Spot, State};
use super::tuning::{Tuning, Work};
use crate::error::Result;
use crate::limits::Resources;
use distances::Distances;
use prerequisites::Prerequisites;

pub struct Problem {
    pub start: State,
    pub order: Prerequisites,
    pub distances: Distances,
    /// Those that have a wanted key.
    pub regions: Vec<Region>,
    /// The wanted keys in the regions that have only one robot.
    pub lone_keys: KeySet,
    /// The wanted keys in each spot's region.
    pub region_keys: [KeySet; SPOTS],
    /// The limits on searches for its route.
    pub resources: Resources,
}

/// A connected part of the map, with all doors open.
#[derive(Clone, Copy)]
pub struct Region {
    pub keys: KeySet,
    /// The start of its robot, if it has only one.
    pub lone_robot: Option<Spot>,
    /// The keys that can be the last that one of its robots collects.
    pub last_keys: KeySet,
}

impl Problem {
    /// `None` if some key cannot be collected.
    pub fn new(
        graph: &Graph<'_>,
        floor: impl FnOnce() -> Result<Floor>,
        tuning: Tuning,
    ) -> Result<Option<Self>> {
        let resources = graph.resources;
        resources.begin("prerequisites");
        if graph.keys != graph.vault.keys {
            return Ok(None);
        }
        let order = Prerequisites::new(graph, tuning.drops_keys_on_the_way)?;
        let Some(order) = order else { return Ok(None) };
        resources.begin("distances");
        let distances = Distances::new(graph, floor, &order, tuning)?;

        let mut regions: Vec<Region> = Vec::with_capacity(graph.robots);
        let mut region_keys = [KeySet::EMPTY; SPOTS];
        for start in KEYS..KEYS + graph.robots {
            let keys = order.wanted.filter(|key| distances.least[start][key] < FAR);
            region_keys[start] = keys;
            if let Some(shared) = regions.iter_mut().find(|region| region.keys == keys) {
                *shared = Region { keys, lone_robot: None, last_keys: keys };
            } else if !keys.is_empty() {
                let mut last_keys = keys;
                for key in keys.iter() {
                    region_keys[key] = keys;
                    last_keys -= order.before.of(key);
                }
                regions.push(Region { keys, lone_robot: Some(start), last_keys });
            }
        }
        let start = State::start(graph.robots, order.wanted);
        let lone = regions.iter().filter(|region| region.lone_robot.is_some());
        let lone_keys = KeySet::union(lone.map(|region| region.keys));
        let resources = resources.clone();
        Ok(Some(Self { start, order, distances, regions, lone_keys, region_keys, resources }))
    }

    /// The keys of `wanted` that have no prerequisite in it.
    #[inline(always)]
    pub fn ready<S: Simd>(&self, simd: S, wanted: KeySet) -> KeySet {
        self.order.before.free_in(simd, wanted)
    }

    /// What the moves of the robot at `spot` cost in `state`. It is [`FAR`] where there is none.
    #[inline(always)]
    pub fn costs<S: Simd>(
        &self,
        simd: S,
        state: State,
        spot: Spot,
        work: &mut Work,
    ) -> Result<Lanes<S>> {
        let keys = self.ready(simd, state.wanted()) & self.region_keys[spot];
        Ok(match &self.distances.round_doors {
            None => self.distances.least[spot].load(simd).only(keys, FAR),
            Some(round_doors) => round_doors.costs(spot, keys, state.wanted(), work)?.load(simd),
        })
    }
}
