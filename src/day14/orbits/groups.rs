//! Sorts movers into groups, by union-find with path halving (Tarjan and van Leeuwen, "Worst-case
//! analysis of set union algorithms", 1984).

use ahash::AHashMap;

use super::movers::{Movers, Number, Sign};
use crate::day14::meter::Meter;
use crate::error::Result;
use crate::limits::Lease;

/// The movers of each set that has any, with its root.
type Groups<N> = Vec<(u32, Movers<N>)>;

pub struct UnionFind {
    /// A root is its own parent.
    parents: Vec<u32>,
    lease: Lease,
}

impl UnionFind {
    pub fn new(meter: &Meter) -> Self {
        Self { parents: Vec::new(), lease: meter.lease() }
    }

    /// Adds so many `nodes`, each in a set of its own, and gives the first.
    pub fn add(&mut self, nodes: usize) -> Result<u32> {
        let first = self.parents.len() as u32;
        self.lease.reserve(&mut self.parents, nodes)?;
        self.parents.extend(first..first + nodes as u32);
        Ok(first)
    }

    pub fn root(&mut self, mut node: u32) -> u32 {
        while self.parents[node.get()] != node {
            let grandparent = self.parents[self.parents[node.get()].get()];
            self.parents[node.get()] = grandparent;
            node = grandparent;
        }
        node
    }

    /// Joins two sets, and gives the root of the first, which stays the root.
    pub fn unite(&mut self, one: u32, other: u32) -> u32 {
        let (root, other) = (self.root(one), self.root(other));
        self.parents[other as usize] = root;
        root
    }

    /// `split` gives a mover's cell and its node. The lease is that of the list of groups.
    pub fn group<M: Copy, N: Copy + Default>(
        &mut self,
        movers: &Movers<M>,
        split: impl Fn(M) -> (N, u32),
        meter: &Meter,
    ) -> Result<(Groups<N>, Lease)> {
        let mut groups = Vec::new();
        let mut index_of_root = AHashMap::new();
        let mut lease = meter.lease();
        for (sign, list) in [(Sign::Minus, &movers.minus), (Sign::Plus, &movers.plus)] {
            for (cell, node) in list.iter().map(|&mover| split(mover)) {
                let root = self.root(node);
                lease.reserve_entries(&mut index_of_root, 1)?;
                let index = *index_of_root.entry(root).or_insert(groups.len());
                if index == groups.len() {
                    lease.push(&mut groups, (root, Movers::new(meter)))?;
                }
                groups[index].1.push(sign, cell)?;
                meter.work(1)?;
            }
        }
        Ok((groups, lease))
    }
}
