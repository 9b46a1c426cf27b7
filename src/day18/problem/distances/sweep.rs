//! All distances in a small graph: one search from every key at once, each in its own lane.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::day18::graph::Graph;
use crate::day18::map::{KEYS, KeySet};
use crate::day18::problem::lanes::{Row, Table, far_table};

#[simd]
pub fn sweep<S: Simd>(simd: S, graph: &Graph, wanted: KeySet) -> Box<Table> {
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
    let (offered, known) = (rows[from as usize].load(simd) + length, rows[to as usize].load(simd));
    rows[to as usize] = offered.min(known).store();
    offered.below(known)
}
