//! One part of the puzzle with the map boiled away: keys, their order and their distances.

mod distances;
mod lanes;
mod prerequisites;
mod tagged;

pub use distances::Doors;
pub use lanes::{FAR, Lanes, Row};
pub use tagged::Tagged;

use fearless_simd::Simd;

use super::graph::Graph;
use super::map::{Floor, KEYS, KeySet, SPOTS, Spot, State};
use super::tuning::{Tuning, Work};
use crate::error::Error;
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
    region_keys: [KeySet; SPOTS],
    /// [`Prerequisites::before`], for lanes.
    before: Row,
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

/// Where one robot can go next.
pub struct Choices {
    pub keys: KeySet,
    pub costs: Row,
}

impl Problem {
    /// `None` if some of `keys` cannot be collected.
    pub fn new(
        graph: &Graph,
        keys: KeySet,
        floor: impl FnOnce() -> Result<Floor, Error>,
        tuning: Tuning,
        resources: &Resources,
    ) -> Result<Option<Self>, Error> {
        resources.begin("prerequisites");
        let order =
            (graph.keys == keys).then(|| Prerequisites::new(graph, tuning.drops_keys_on_the_way));
        let Some(order) = order.flatten() else { return Ok(None) };
        resources.begin("distances");
        let distances = Distances::new(graph, floor, &order, tuning, resources)?;

        let mut regions: Vec<Region> = Vec::with_capacity(graph.robots);
        let (mut region_keys, mut before) = ([KeySet::EMPTY; SPOTS], Row::ZERO);
        for start in KEYS..KEYS + graph.robots {
            let keys = order.wanted.filter(|key| distances.least[start][key] < FAR);
            region_keys[start] = keys;
            if let Some(shared) = regions.iter_mut().find(|region| region.keys == keys) {
                *shared = Region { keys, lone_robot: None, last_keys: keys };
            } else if !keys.is_empty() {
                let last_keys = keys.filter(|key| (order.after[key] & keys).is_empty());
                regions.push(Region { keys, lone_robot: Some(start), last_keys });
                for key in keys.iter() {
                    (region_keys[key], before[key]) = (keys, order.before[key].0 as i32);
                }
            }
        }
        let start = State::start(graph.robots, order.wanted);
        let lone = regions.iter().filter(|region| region.lone_robot.is_some());
        let lone_keys = lone.fold(KeySet::EMPTY, |keys, region| keys | region.keys);
        Ok(Some(Self { start, order, distances, regions, lone_keys, region_keys, before }))
    }

    #[inline(always)]
    pub fn region_keys(&self, spot: Spot) -> KeySet {
        self.region_keys[spot]
    }

    /// The keys of `wanted` that have no prerequisite in it.
    #[inline(always)]
    pub fn ready<S: Simd>(&self, simd: S, wanted: KeySet) -> KeySet {
        wanted & (self.before.load(simd) & wanted.0 as i32).below(Lanes::splat(simd, 1))
    }

    /// The moves of the robot at `spot` in `state`.
    #[inline(always)]
    pub fn choices<S: Simd>(&self, simd: S, state: State, spot: Spot, work: &mut Work) -> Choices {
        let ready = self.ready(simd, state.wanted()) & self.region_keys[spot];
        let costs = self.distances.costs(simd, spot, ready, state.wanted(), work);
        Choices { keys: costs.load(simd).below(Lanes::splat(simd, FAR)), costs }
    }
}
