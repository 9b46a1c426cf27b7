//! Finds the groups of movers that have closed into orbits, and lets them sleep.
//!
//! The movers that are awake spin for a *window*, and each lays a *claim* on the segments that it
//! touches. Movers whose claims meet form a group. Each group is then replayed alone. If it comes
//! back to the very same tops and cells, without touching a segment that another has claimed, it
//! will do so for ever or until an outsider touches one of its segments. It sleeps till then.
//!
//! The grouping is only a good guess at what will close: the replay is the proof.

use std::mem;

use super::movers::{Dish, Movers, Sign};
use super::number::Number;
use crate::day14::direction::Tilt;
use crate::error::Error;
use crate::limits::{Progress, Resources};

/// A group of movers that repeats by itself.
pub struct Sleeper<N> {
    pub movers: Movers<N>,
    pub period: u64,
    /// The spin after which its movers and its segments' tops were as they are stored.
    since: u64,
}

impl<N: Number> Sleeper<N> {
    /// Moves round the orbit to where it is after `spins`, which may lie in the past.
    pub fn turn_to(&mut self, spins: u64, dish: &mut Dish<N>) {
        let steps = (i128::from(spins) - i128::from(self.since)).rem_euclid(self.period.into());
        dish.spin(&mut self.movers, steps as u64);
        self.since = spins;
    }
}

/// An index into [`Settling::claims`].
type ClaimId = u32;

/// Movers that are awake, each with the claim that it lays.
type Claimants<N> = Movers<(N, ClaimId)>;

enum Claim<N> {
    /// From an earlier window.
    Lapsed,
    /// A node in the union-find of this window's groups.
    Awake {
        parent: ClaimId,
    },
    Asleep(Box<Sleeper<N>>),
}

/// A board on its way to being all orbits.
pub struct Settling<N> {
    pub dish: Dish<N>,
    pub spins: u64,
    awake: Movers<N>,
    claims: Vec<Claim<N>>,
    /// For each tilt and segment, the latest claim on it.
    owners: [Vec<ClaimId>; 4],
}

impl<N: Number> Settling<N> {
    pub fn new(mut dish: Dish<N>, awake: Movers<N>, spins: u64) -> Self {
        let owners = Tilt::SPIN.map(|tilt| vec![0; dish.tops(tilt).len()]);
        Self { dish, spins, awake, claims: vec![Claim::Lapsed], owners }
    }

    /// Spins, in windows that double, until all movers sleep or `limit` spins are done.
    pub fn run(&mut self, limit: u64, mut window: u64, resources: &Resources) -> Result<(), Error> {
        resources.begin("orbits");
        while !self.awake.is_empty() && self.spins < limit {
            resources.reserve(self.bytes(window))?;
            let movers = self.spin_window(window.min(limit - self.spins), resources)?;
            for (root, group) in self.groups(movers) {
                self.try_to_sleep(root, group, window);
            }
            for claim in self.claims.iter_mut().filter(|claim| matches!(claim, Claim::Awake { .. }))
            {
                *claim = Claim::Lapsed;
            }
            window = window.saturating_mul(2);
        }
        Ok(())
    }

    pub fn sleepers(&mut self) -> (impl Iterator<Item = &mut Sleeper<N>>, &mut Dish<N>) {
        let sleepers = self.claims.iter_mut().filter_map(|claim| match claim {
            Claim::Asleep(sleeper) => Some(&mut **sleeper),
            _ => None,
        });
        (sleepers, &mut self.dish)
    }

    /// Moves every sleeper to where it is after `spins`.
    pub fn turn_to(&mut self, spins: u64) {
        let (sleepers, dish) = self.sleepers();
        sleepers.for_each(|sleeper| sleeper.turn_to(spins, dish));
    }

    pub fn wake_all(&mut self) {
        self.turn_to(self.spins);
        for claim in &mut self.claims {
            if let Claim::Asleep(sleeper) = mem::replace(claim, Claim::Lapsed) {
                self.awake.append(sleeper.movers);
            }
        }
    }

    /// An upper bound on the memory after one more `window`.
    pub fn bytes(&self, window: u64) -> u64 {
        /// A mover with its claim, its place in a group and its share of a sleeper.
        const MOVER_BYTES: usize = 96;
        let segments: usize = self.owners.iter().map(Vec::len).sum();
        let touches = segments.min((4 * self.awake.len()).saturating_mul(window as usize));
        let asleep = self.claims.iter().map(|claim| match claim {
            Claim::Asleep(sleeper) => sleeper.movers.len(),
            _ => 0,
        });
        self.dish.bytes()
            + (segments * size_of::<ClaimId>()
                + touches * size_of::<Touch<N>>()
                + self.claims.len() * size_of::<Claim<N>>()
                + (self.awake.len() + asleep.sum::<usize>()) * MOVER_BYTES) as u64
    }

    fn new_claim(&mut self) -> ClaimId {
        let id = self.claims.len() as ClaimId;
        self.claims.push(Claim::Awake { parent: id });
        id
    }

    fn root(&mut self, mut id: ClaimId) -> ClaimId {
        while let Claim::Awake { parent } = self.claims[id as usize]
            && parent != id
        {
            // Halving the path keeps the trees flat.
            if let Claim::Awake { parent: grandparent } = self.claims[parent as usize] {
                self.claims[id as usize] = Claim::Awake { parent: grandparent };
            }
            id = parent;
        }
        id
    }

    fn spin_window(&mut self, spins: u64, resources: &Resources) -> Result<Claimants<N>, Error> {
        let mut movers = mem::take(&mut self.awake).map(|cell| (cell, self.new_claim()));
        for _ in 0..spins {
            let mut woken = Movers::default();
            self.tilt_claiming(Tilt::North, &mut movers, &mut woken);
            self.tilt_claiming(Tilt::West, &mut movers, &mut woken);
            self.tilt_claiming(Tilt::South, &mut movers, &mut woken);
            self.tilt_claiming(Tilt::East, &mut movers, &mut woken);
            for (minus, plus) in movers.minus.iter().zip(&movers.plus) {
                self.dish.sums = self.dish.moved(self.dish.sums, minus.0, plus.0);
            }
            movers.append(woken);
            self.dish.cancel(&mut movers, |(cell, _)| cell);
            self.spins += 1;
            if self.spins.is_multiple_of(64) {
                resources.report(Progress::Spins(self.spins))?;
            }
            if movers.is_empty() {
                break;
            }
        }
        Ok(movers)
    }

    #[inline(always)]
    fn tilt_claiming(&mut self, tilt: Tilt, movers: &mut Claimants<N>, woken: &mut Claimants<N>) {
        for (sign, list) in movers.by_sign() {
            for (cell, claim) in list {
                let segment = self.dish.segment(tilt, *cell);
                let owner = mem::replace(&mut self.owners[tilt as usize][segment], *claim);
                if owner != *claim {
                    *claim = self.meet(*claim, owner, woken);
                }
                *cell = self.dish.roll(tilt, segment, sign);
            }
        }
    }

    /// Joins a mover's group to that of a segment's `owner`, and gives the joint claim.
    fn meet(&mut self, claim: ClaimId, owner: ClaimId, woken: &mut Claimants<N>) -> ClaimId {
        if matches!(self.claims[owner as usize], Claim::Lapsed) {
            return claim;
        }
        let (root, other) = (self.root(claim), self.root(owner));
        let joined = mem::replace(&mut self.claims[other as usize], Claim::Awake { parent: root });
        if let Claim::Asleep(mut sleeper) = joined {
            // Nothing has touched its segments yet, so it can make all of this spin first.
            sleeper.turn_to(self.spins + 1, &mut self.dish);
            woken.append(sleeper.movers.map(|cell| (cell, root)));
        }
        root
    }

    fn groups(&mut self, mut movers: Claimants<N>) -> Vec<(ClaimId, Movers<N>)> {
        let mut sorted = Vec::with_capacity(movers.len());
        for (sign, list) in movers.by_sign() {
            sorted.extend(list.iter().map(|&(cell, claim)| (self.root(claim), cell, sign)));
        }
        sorted.sort_unstable_by_key(|&(root, cell, _)| (root, cell));
        let groups = sorted.chunk_by(|one, other| one.0 == other.0).map(|group| {
            let cells = |sign| group.iter().filter(|m| m.2 == sign).map(|m| m.1).collect();
            (group[0].0, Movers { minus: cells(Sign::Minus), plus: cells(Sign::Plus) })
        });
        groups.collect()
    }

    /// Replays a group, whose cells are sorted, and leaves the dish as it was.
    fn try_to_sleep(&mut self, root: ClaimId, movers: Movers<N>, window: u64) {
        // More plus than minus movers add rocks at each spin, so they cannot repeat.
        if movers.minus.len() != movers.plus.len() {
            return self.awake.append(movers);
        }
        let claim = self.new_claim();
        self.claims[claim as usize] = Claim::Awake { parent: root };
        let mut footprint = Vec::new();
        let period = self.replay(&movers, claim, window, &mut footprint);
        for Touch { tilt, segment, top } in footprint {
            self.dish.tops(tilt)[segment as usize] = top;
        }
        match period {
            Some(period) => {
                let sleeper = Sleeper { movers, period, since: self.spins };
                self.claims[claim as usize] = Claim::Asleep(Box::new(sleeper));
            }
            None => self.awake.append(movers),
        }
    }

    /// The period of `start` alone, if it closes within `window` spins on segments of its own.
    fn replay(
        &mut self,
        start: &Movers<N>,
        claim: ClaimId,
        window: u64,
        footprint: &mut Vec<Touch<N>>,
    ) -> Option<u64> {
        let (root, mut sums, mut movers) = (self.root(claim), self.dish.sums, start.clone());
        for spins in 1..=window {
            for (sign, list) in movers.by_sign() {
                for cell in list {
                    for tilt in Tilt::SPIN {
                        let segment = self.dish.segment(tilt, *cell);
                        let owner = self.owners[tilt as usize][segment];
                        if owner != claim {
                            let is_free = matches!(self.claims[owner as usize], Claim::Lapsed);
                            if !is_free && self.root(owner) != root {
                                return None;
                            }
                            self.owners[tilt as usize][segment] = claim;
                            let top = self.dish.tops(tilt)[segment];
                            footprint.push(Touch { tilt, segment: segment as u32, top });
                        }
                        *cell = self.dish.roll(tilt, segment, sign);
                    }
                }
            }
            for (&minus, &plus) in movers.minus.iter().zip(&movers.plus) {
                sums = self.dish.moved(sums, minus, plus);
            }
            if self.dish.sums == sums && footprint.iter().all(|touch| touch.holds(&mut self.dish)) {
                movers.minus.sort_unstable();
                movers.plus.sort_unstable();
                if movers == *start {
                    return Some(spins);
                }
            }
        }
        None
    }
}

/// A segment's top before a replay first touched it.
struct Touch<N> {
    tilt: Tilt,
    segment: u32,
    top: N,
}

impl<N: Number> Touch<N> {
    fn holds(&self, dish: &mut Dish<N>) -> bool {
        dish.tops(self.tilt)[self.segment as usize] == self.top
    }
}
