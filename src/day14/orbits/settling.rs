//! Finds the groups of movers that have closed into orbits, and lets them sleep, as a physics
//! engine does its *islands* (Catto, "Simulation islands", 2023).
//!
//! The movers that are awake spin for a *window*. In its last spins each lays a *claim* on the piles
//! that it touches, and movers whose claims meet form a group. Each group is then replayed alone,
//! and sleeps if it comes back. The grouping is only a guess at what will: the replay is the proof.
//!
//! # Why the order of steps does not matter
//! A step changes one cell of a tilt's input, and gives the one cell that changes in its output.
//! It reads and writes only its own pile's top. So any order of steps ends at the true tops, and
//! its outputs add up to the true movers, provided that each minus finds a rock and each plus a
//! hole. That holds if each tilt takes its movers in the order in which the tilt before gave them.
//!
//! # Why a group that repeats alone repeats beside the others
//! Call the piles that a replay touches its *footprint*. The replay succeeds only if the group's
//! movers and all tops of the footprint are back. Those are all that its steps read, so it repeats
//! for as long as no other mover steps into the footprint. The sleeper claims all of it, and every
//! mover that is awake looks for such a claim before each step, so none steps in unseen. No
//! sleeper steps in at all, since a replay fails at any pile that another has claimed. That also
//! keeps the replay's own steps sound while the others stand still: they have claimed the piles
//! that they last came out of, so the group never comes out on a cell that one of them stands on.
//!
//! # Why a woken sleeper may make the whole spin first
//! A mover wakes a sleeper before the first foreign step into its footprint. The steps that
//! others have made in this spin lie outside the footprint, and so commute with all of the
//! sleeper's. So we may take the order in which the sleeper goes first in every tilt of this spin.
//! It then moves on tops that nobody has touched, as in its replay, and joins the others after it.

use std::mem;
use std::ops::ControlFlow;

use ahash::AHashMap;
use bitvec::vec::BitVec;

use super::groups::UnionFind;
use super::movers::{Movers, all_pair_up, empty_set};
use super::segments::Segments;
use super::spin::{Sleeper, Sleeping};
use super::tables::{Pile, SegmentTables};
use crate::day14::meter::Meter;
use crate::error::Result;
use crate::limits::{Lease, Progress};

/// A step that lays a claim costs several plain ones, so only one part in this many of a window
/// lays claims.
const CLAIMING_PART: u64 = 16;
/// Opposite movers are cancelled once in this many spins, and at the end of a window.
const CANCEL_EVERY: u64 = 8;

/// An index into [`Claims::sleepers`], and a node of its union-find.
type ClaimId = u32;

struct Claims<T: Segments> {
    /// For each claim, the sleeper that holds it, if one does.
    sleepers: Vec<Option<Box<Sleeper<T>>>>,
    groups: UnionFind,
    /// The latest claim on each pile, of this window or of a sleeper.
    owners: AHashMap<Pile, ClaimId>,
    owners_lease: Lease,
    /// Has every pile that a sleeper has claimed. A mover that lays no claims looks only here.
    guarded: BitVec,
    lease: Lease,
}

impl<T: Segments> Claims<T> {
    fn add(&mut self) -> Result<ClaimId> {
        self.lease.push(&mut self.sleepers, None)?;
        self.groups.add(1)
    }

    /// Lays a `claim` on `pile`, and gives the one that was there.
    fn replace(&mut self, pile: Pile, claim: ClaimId) -> Result<Option<ClaimId>> {
        self.owners_lease.reserve_entries(&mut self.owners, 1)?;
        Ok(self.owners.insert(pile, claim))
    }

    /// Lays a `claim` on `pile`, and joins it to the one that was there. If that was a sleeper's,
    /// gives up the sleeper.
    fn join(&mut self, pile: Pile, claim: &mut ClaimId) -> Result<Option<Box<Sleeper<T>>>> {
        self.guarded.set(pile as usize, false);
        let Some(owner) = self.replace(pile, *claim)? else { return Ok(None) };
        *claim = self.groups.unite(*claim, owner);
        Ok(self.sleepers[owner as usize].take())
    }

    /// Forgets all claims but the sleepers'.
    fn lapse(&mut self, meter: &Meter) -> Result<()> {
        let _lease = mem::replace(&mut self.owners_lease, meter.lease());
        let owners = mem::take(&mut self.owners);
        self.owners_lease.reserve_entries(&mut self.owners, owners.len())?;
        self.owners.extend(
            owners.into_iter().filter(|&(_, owner)| self.sleepers[owner as usize].is_some()),
        );
        Ok(())
    }
}

/// A board on its way to being all orbits.
pub struct Settling<'a, T: Segments> {
    tables: SegmentTables<T>,
    spins: u64,
    /// The spins of the next window. It doubles.
    pub window: u64,
    /// The fewest spins that lay claims: all of the first window.
    fewest_claiming: u64,
    pub awake: Movers<T::Number>,
    /// The last spin whose movers have since grown fewer. On the cycle they never do, so it starts
    /// no sooner.
    not_before: u64,
    claims: Claims<T>,
    /// The piles that the replay under way has touched.
    replayed: BitVec,
    meter: &'a Meter,
}

impl<'a, T: Segments> Settling<'a, T> {
    pub fn new(
        (tables, awake): (SegmentTables<T>, Movers<T::Number>),
        spins: u64,
        window: u64,
        meter: &'a Meter,
    ) -> Result<Self> {
        let mut lease = meter.lease();
        let guarded = empty_set(tables.pile_count(), &mut lease)?;
        let replayed = empty_set(tables.pile_count(), &mut lease)?;
        let claims = Claims {
            sleepers: Vec::new(),
            groups: UnionFind::new(meter),
            owners: AHashMap::new(),
            owners_lease: meter.lease(),
            guarded,
            lease,
        };
        Ok(Self {
            tables,
            spins,
            window,
            fewest_claiming: window,
            awake,
            not_before: 0,
            claims,
            replayed,
            meter,
        })
    }

    /// Spins for one window. The search is over once all movers sleep or `limit` spins are done.
    pub fn advance(mut self, limit: u64) -> Result<ControlFlow<Sleeping<T>, Self>> {
        let movers = self.spin_window(self.window.min(limit - self.spins))?;
        if self.spins < limit {
            self.put_to_sleep(&movers)?;
        }
        if self.awake.count() > 0 {
            self.window = self.window.saturating_mul(2);
            return Ok(ControlFlow::Continue(self));
        }
        let mut sleepers = Vec::new();
        for sleeper in self.claims.sleepers.into_iter().flatten() {
            self.meter.kept().push(&mut sleepers, *sleeper)?;
        }
        let Self { tables, not_before, .. } = self;
        Ok(ControlFlow::Break(Sleeping { tables, sleepers, not_before, log: None }))
    }

    /// Puts each group of `movers` that repeats to sleep, and keeps the others awake.
    fn put_to_sleep(&mut self, movers: &Movers<(T::Number, ClaimId)>) -> Result<()> {
        let (groups, _lease) = self.claims.groups.group(movers, |mover| mover, self.meter)?;
        for (root, movers) in groups {
            let claim = self.claims.add()?;
            // More plus than minus movers add rocks at each spin, so they cannot repeat.
            let is_even = movers.minus.len() == movers.plus.len();
            if is_even && let Some(period) = self.replay(&movers, root, claim)? {
                self.claims.lease.charge::<Sleeper<T>>(1)?;
                let sleeper = Sleeper { movers, period, since: self.spins };
                self.claims.sleepers[claim as usize] = Some(Box::new(sleeper));
            } else {
                self.awake.extend(&movers, |cell| cell)?;
            }
        }
        self.claims.lapse(self.meter)
    }

    /// Gives the movers that are then awake, each with the claim that it lays.
    fn spin_window(&mut self, length: u64) -> Result<Movers<(T::Number, ClaimId)>> {
        let Self { tables, spins, claims, meter, .. } = self;
        let mut movers = Movers::new(meter);
        movers.extend(&mem::replace(&mut self.awake, Movers::new(meter)), |cell| (cell, 0))?;
        for (_, claim) in movers.minus.iter_mut().chain(&mut movers.plus) {
            *claim = claims.add()?;
        }
        let end = *spins + length;
        let claiming = (length / CLAIMING_PART).max(self.fewest_claiming);
        let mut last_cancelled = *spins;
        while *spins < end && movers.count() > 0 {
            let is_claiming = end - *spins <= claiming;
            *spins += 1;
            let mut woken = None;
            tables.spin_visiting(
                &mut movers,
                |(cell, _)| cell,
                meter,
                #[inline(always)]
                |tables, _, pile, (_, claim)| {
                    if (is_claiming || claims.guarded[pile as usize])
                        && let Some(mut sleeper) = claims.join(pile, claim)?
                    {
                        sleeper.turn_to(*spins, tables, meter)?;
                        let woken = woken.get_or_insert_with(|| Movers::new(meter));
                        woken.extend(&sleeper.movers, |cell| (cell, *claim))?;
                    }
                    Ok(true)
                },
            )?;
            if let Some(woken) = woken {
                // The woken went first, so another minus may have emptied a cell that they filled.
                // Such a pair must cancel now, or the next spin would take its minus first.
                movers.extend(&woken, |mover| mover)?;
            } else if *spins < end.min(last_cancelled + CANCEL_EVERY) {
                continue;
            }
            let count = movers.count();
            tables.cancel(&mut movers, |(cell, _)| cell);
            if movers.count() < count {
                self.not_before = last_cancelled;
            }
            last_cancelled = *spins;
            meter.resources.report(Progress::Spins(*spins))?;
        }
        Ok(movers)
    }

    /// The period of `start` alone, if it closes within a window. It may touch only piles that
    /// are free or belong to the group `root`, and if it closes, it lays a `claim` on them. The tables
    /// are left as they were.
    fn replay(
        &mut self,
        start: &Movers<T::Number>,
        root: ClaimId,
        claim: ClaimId,
    ) -> Result<Option<u64>> {
        let Self { tables, claims, replayed, meter, .. } = self;
        let load = tables.load;
        let mut movers = Movers::new(meter);
        movers.extend(start, |cell| cell)?;
        // Each pile, with its top before the replay.
        let mut footprint = Vec::new();
        let mut lease = meter.lease();
        let mut period = None;
        for spins in 1..=self.window {
            let is_alone = tables.spin_visiting(
                &mut movers,
                |cell| cell,
                meter,
                #[inline(always)]
                |tables, _, pile, _| {
                    if replayed[pile as usize] {
                        return Ok(true);
                    }
                    replayed.set(pile as usize, true);
                    lease.push(&mut footprint, (pile, *tables.top(pile)))?;
                    Ok(claims
                        .owners
                        .get(&pile)
                        .is_none_or(|&owner| claims.groups.root(owner) == root))
                },
            )?;
            // The movers are as many as those of `start`, which has no duplicates, so pairing up
            // proves their cells equal. With the tops back, each cell has the same sign too.
            let is_back = is_alone
                && tables.load == load
                && footprint.iter().all(|&(pile, top)| *tables.top(pile) == top)
                && all_pair_up(&mut tables.marks, start.iter().chain(movers.iter()));
            if is_back || !is_alone {
                period = is_back.then_some(spins);
                break;
            }
        }
        tables.load = load;
        for (pile, top) in footprint {
            *tables.top(pile) = top;
            replayed.set(pile as usize, false);
            if period.is_some() {
                claims.replace(pile, claim)?;
                claims.guarded.set(pile as usize, true);
            }
        }
        Ok(period)
    }
}
