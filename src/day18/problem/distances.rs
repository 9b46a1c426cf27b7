//! How far each key is from each spot.
//!
//! Without loops there is one way between two spots. Its doors are all prerequisites, so it is
//! open whenever the search takes it. With loops a short way can be shut while a long one is open,
//! and the cost of a move depends on the keys that are held.
//!
//! | the distances with every door open | where |
//! | --- | --- |
//! | [`sweep`]: Bellman–Ford from all keys, one in each lane | a small graph, as of a real map |
//! | [`Network`]: Dijkstra's algorithm, a rayon task for each key | a large graph |
//! | breadth-first search on the cells, a rayon task for each key | an open floor |
//!
//! A [`Listing`] adds the ways round shut doors.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::lanes::{FAR, Row};
use super::network::{Doors, Network, Way};
use super::pareto::Listing;
use super::prerequisites::Prerequisites;
use crate::day18::graph::Graph;
use crate::day18::map::{Flood, Floor, KEYS, Key, KeySet, SPOTS, Spot, SpotSet, Then};
use crate::day18::tuning::{Tuning, Work};
use crate::error::{Error, Result};
use crate::limits::Resources;

/// From this many nodes on, a second thread gains more than it costs to wake.
const PARALLEL_NODES: usize = 400;

/// A length for each spot and wanted key. It is [`FAR`] where they are in different regions.
type Lengths = [Row; SPOTS];

pub struct Distances {
    /// With every door open.
    pub least: Box<Lengths>,
    /// `None` if no door is ever in the way.
    pub round_doors: Option<Box<RoundDoors>>,
}

/// What shut doors add to the distances.
pub struct RoundDoors {
    /// For each key.
    pub listings: Vec<Listing>,
    /// For the ways that are not listed.
    pub network: Network,
    most: Lengths,
}

impl Distances {
    /// It asks for the `floor` only where that is quicker to search than the graph.
    pub fn new(
        graph: &Graph<'_>,
        floor: impl FnOnce() -> Result<Floor>,
        order: &Prerequisites,
        tuning: Tuning,
    ) -> Result<Self> {
        let wanted = order.wanted;
        let cells = graph.vault.width * graph.vault.height;
        let spots = SpotSet::new(wanted, graph.robots);
        let mut network = None;
        let least = if graph.nodes() <= tuning.swept_nodes {
            dispatch!(graph.resources.level(), simd => sweep(simd, graph, wanted))
        } else if graph.nodes().saturating_mul(tuning.flooded_cells_per_node) >= cells {
            let floor = floor()?;
            table(graph, wanted, &|key| flood_from(&floor, key, spots))?
        } else {
            let network = &*network.insert(Network::new(graph, wanted)?);
            let doors = Doors { shut: KeySet::EMPTY, open: wanted };
            table(graph, wanted, &|key| {
                Ok(network.shortest_ways(key, spots, doors, &mut 0)?.map(|way| way.length))
            })?
        };
        if !graph.core_doors().meets(wanted) {
            return Ok(Self { least, round_doors: None });
        }
        let network = network.map_or_else(|| Network::new(graph, wanted), Ok)?;
        Ok(Self { least, round_doors: Some(RoundDoors::new(network, order, tuning)?) })
    }

    /// What a move from `spot` can cost at most, if it can be made at all.
    pub fn most(&self, spot: Spot) -> &Row {
        self.round_doors.as_ref().map_or(&self.least[spot], |doors| &doors.most[spot])
    }

    /// The listed ways from `spot` to `key`, shortest first.
    pub fn ways(&self, spot: Spot, key: Key) -> impl Iterator<Item = Way> {
        let only = Way { length: self.least[spot][key], doors: KeySet::EMPTY };
        let listed = self.round_doors.as_ref().map(|doors| &doors.listings[key].from[spot]);
        let only = (listed.is_none() && only.length < FAR).then_some(only);
        listed.into_iter().flatten().copied().chain(only)
    }

    /// No way from `spot` to `key` that is not listed is shorter than this. It is [`FAR`] if all
    /// are listed.
    pub fn unlisted(&self, spot: Spot, key: Key) -> i32 {
        let listing = self.round_doors.as_ref().map(|doors| &doors.listings[key]);
        let unfinished = listing.filter(|listing| listing.unfinished.contains(spot));
        unfinished.map_or(FAR, |listing| listing.reach.max(listing.from[spot][0].length))
    }

    /// The listed ways, and then one without doors that is no longer than any of the rest.
    pub fn relaxed_ways(&self, spot: Spot, key: Key) -> impl Iterator<Item = Way> {
        let rest = Way { length: self.unlisted(spot, key), doors: KeySet::EMPTY };
        self.ways(spot, key).chain((rest.length < FAR).then_some(rest))
    }
}

impl RoundDoors {
    fn new(network: Network, order: &Prerequisites, tuning: Tuning) -> Result<Box<Self>> {
        // Doors make a search several times as long, so threads pay on a smaller graph.
        let listings = for_each_key(4 * network.nodes(), &network.resources, &|key| {
            Listing::new(&network, order, key, tuning)
        })?;
        let mut most = [Row::FAR; SPOTS];
        for (key, listing) in listings.iter().enumerate() {
            for spot in network.spots.iter().filter(|&spot| !listing.unfinished.contains(spot)) {
                most[spot][key] = listing.from[spot].last().map_or(FAR, |way| way.length);
            }
        }
        Ok(Box::new(Self { listings, network, most }))
    }

    /// What the moves from `spot` to `keys` cost while the doors `shut` are. It is [`FAR`] where
    /// there is no way, and for other keys.
    pub fn costs(&self, spot: Spot, keys: KeySet, shut: KeySet, work: &mut Work) -> Result<Row> {
        let mut costs = Row::FAR;
        let mut unknown = SpotSet::default();
        for key in keys.iter() {
            let listing = &self.listings[key];
            let ways = &listing.from[spot];
            let open = ways.iter().position(|way| !way.doors.meets(shut));
            *work += 8 + open.unwrap_or(ways.len()) as Work;
            match open {
                Some(index) => costs[key] = ways[index].length,
                None if listing.unfinished.contains(spot) => unknown.insert(key),
                None => {}
            }
        }
        if !unknown.is_empty() {
            let doors = Doors { shut, open: KeySet::ALL };
            let ways = self.network.shortest_ways(spot, unknown, doors, work)?;
            unknown.iter().for_each(|key| costs[key] = ways[key].length);
        }
        Ok(costs)
    }
}

/// All distances in a small graph. The trees need one pass inwards and one outwards.
#[simd]
fn sweep<S: Simd>(simd: S, graph: &Graph<'_>, wanted: KeySet) -> Box<Lengths> {
    let mut rows = vec![Row::FAR; graph.nodes()];
    for key in wanted.iter() {
        rows[graph.node_of[key] as usize][key] = 0;
    }

    let (core, trees) = graph.edges.split_at(graph.core);
    for edge in trees.iter().rev() {
        relax(simd, &mut rows, edge.far, edge.near, edge.length);
    }
    let mut improved = KeySet::ALL;
    while !improved.is_empty() {
        improved = KeySet::EMPTY;
        for edge in core.iter().rev() {
            improved |= relax(simd, &mut rows, edge.far, edge.near, edge.length);
        }
        for edge in core {
            improved |= relax(simd, &mut rows, edge.near, edge.far, edge.length);
        }
    }
    for edge in trees {
        relax(simd, &mut rows, edge.near, edge.far, edge.length);
    }

    let mut table = far_table();
    for spot in wanted.iter().chain(KEYS..KEYS + graph.robots) {
        table[spot] = rows[graph.node_of[spot] as usize];
    }
    table
}

/// Goes along one edge in every lane, and gives the keys that it brings nearer.
#[inline(always)]
fn relax<S: Simd>(simd: S, rows: &mut [Row], from: u32, to: u32, length: i32) -> KeySet {
    let offered = rows[from as usize].load(simd) + length;
    let known = rows[to as usize].load(simd);
    rows[to as usize] = offered.min(known).store();
    offered.below(known)
}

/// How far each of `spots` is from `key`, with every door open.
fn flood_from(floor: &Floor, key: Key, mut spots: SpotSet) -> Result<[i32; SPOTS]> {
    // Reading the floor to find the spots would miss the cache at every cell. This filter fits in
    // it.
    const FILTER: usize = 1 << 14;
    let mut may_be_spot = [false; FILTER];
    spots.iter().for_each(|spot| may_be_spot[floor.positions[spot] as usize % FILTER] = true);
    let mut distances = [FAR; SPOTS];
    Flood::new(floor)?.run([floor.positions[key]], floor.keys, |at, distance| {
        if may_be_spot[at as usize % FILTER]
            && let Some(spot) = spots.iter().find(|&spot| floor.positions[spot] == at)
        {
            distances[spot] = distance as i32;
            spots.remove(spot);
        }
        if spots.is_empty() { Then::Stop } else { Then::GoOn }
    })?;
    Ok(distances)
}

/// `Box::new` would fill it on the stack and then copy it.
#[inline(always)]
fn far_table() -> Box<Lengths> {
    vec![Row::FAR; SPOTS].try_into().expect("it has a row for each spot")
}

/// The table whose column for each `wanted` key is what `search` gives.
fn table(
    graph: &Graph<'_>,
    wanted: KeySet,
    search: &(dyn Fn(Key) -> Result<[i32; SPOTS]> + Sync),
) -> Result<Box<Lengths>> {
    let column = |key| if wanted.contains(key) { search(key) } else { Ok([FAR; SPOTS]) };
    let mut table = far_table();
    for (key, column) in
        for_each_key(graph.nodes(), graph.resources, &column)?.into_iter().enumerate()
    {
        table.iter_mut().zip(column).for_each(|(row, length)| row[key] = length);
    }
    Ok(table)
}

/// Runs `task` for each key. A task that is refused memory beside the others runs again after them,
/// so threads never make a map need a higher limit.
fn for_each_key<T: Send>(
    nodes: usize,
    resources: &Resources,
    task: &(dyn Fn(Key) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    let task = |key| resources.check_interrupt().and_then(|()| task(key));
    if nodes < PARALLEL_NODES || resources.threads() == 1 {
        return (0..KEYS).map(task).collect();
    }
    let results: Vec<_> = (0..KEYS).into_par_iter().map(task).collect();
    let again = |(key, result)| match result {
        Err(Error::Memory { .. }) => task(key),
        other => other,
    };
    results.into_iter().enumerate().map(again).collect()
}
