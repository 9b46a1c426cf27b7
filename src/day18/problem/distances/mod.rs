//! How far each key is from each spot.
//!
//! Without loops there is one way between two spots. Its doors are all prerequisites, so it is
//! open whenever the search takes it. With loops a short way can be shut while a long one is open,
//! and the cost of a move depends on the keys that are held.

mod sweep;
mod ways;

use fearless_simd::{Simd, dispatch};

use super::lanes::{FAR, Row, Table};
use super::prerequisites::Prerequisites;
use crate::day18::graph::Graph;
use crate::day18::map::{KeySet, SPOTS, Spot};
use crate::day18::tuning::Tuning;
use crate::limits::Resources;
use ways::{Network, Way};

pub struct Distances {
    /// With every door open.
    pub least: Box<Table>,
    doors: Doors,
}

/// What shut doors add to the distances.
enum Doors {
    NeverInTheWay,
    /// For each key and spot, the ways that no other beats in both length and doors.
    Listed {
        ways: Vec<[Vec<Way>; SPOTS]>,
        most: Box<Table>,
    },
    /// There are too many ways to list, so each state searches the graph.
    Searched(Box<Network>),
}

impl Distances {
    pub fn new(
        graph: &Graph,
        order: &Prerequisites,
        tuning: Tuning,
        resources: &Resources,
    ) -> Self {
        let wanted = order.wanted;
        if graph.nodes() <= tuning.swept_nodes && (graph.core_doors() & wanted).is_empty() {
            let least = dispatch!(resources.level(), simd => sweep::sweep(simd, graph, wanted));
            return Self { least, doors: Doors::NeverInTheWay };
        }
        let network = Network::new(graph, wanted);
        if let Some(ways) = network.ways_to_each_key(order, tuning.ways_per_node, resources) {
            let least = table(&ways, <[Way]>::first);
            let most = table(&ways, <[Way]>::last);
            return Self { least, doors: Doors::Listed { ways, most } };
        }
        let least = network.open_distances(resources);
        Self { least, doors: Doors::Searched(Box::new(network)) }
    }

    /// What a move from `spot` can cost at most, if it can be made at all.
    #[inline(always)]
    pub fn most(&self, spot: Spot) -> &Row {
        match &self.doors {
            Doors::NeverInTheWay => &self.least[spot],
            Doors::Listed { most, .. } => &most[spot],
            Doors::Searched(_) => &Row::FAR,
        }
    }

    /// What the moves from `spot` to `keys` cost while the doors `shut` are. It is [`FAR`] where
    /// there is no way, and for other keys.
    #[inline(always)]
    pub fn costs<S: Simd>(&self, simd: S, spot: Spot, keys: KeySet, shut: KeySet) -> Row {
        let costs = match &self.doors {
            Doors::NeverInTheWay => self.least[spot].load(simd),
            Doors::Listed { ways, .. } => {
                let mut costs = Row::FAR;
                for key in keys.iter() {
                    let open = ways[key][spot].iter().find(|way| (way.doors & shut).is_empty());
                    costs[key] = open.map_or(FAR, |way| way.length);
                }
                return costs;
            }
            Doors::Searched(network) => network.distances_from(spot, keys, shut).load(simd),
        };
        costs.only(keys, FAR).store()
    }
}

fn table(ways: &[[Vec<Way>; SPOTS]], pick: fn(&[Way]) -> Option<&Way>) -> Box<Table> {
    let mut table = Box::new([Row::FAR; SPOTS]);
    for (key, ways) in ways.iter().enumerate() {
        for (row, ways) in table.iter_mut().zip(ways) {
            row[key] = pick(ways).map_or(FAR, |way| way.length);
        }
    }
    table
}
