//! The parts of the search over orders. `day18::tests` checks its answers.

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;

use super::branch::Branch;
use super::hungarian::{Assignment, Costs, LARGEST_COST, NO_WAY, NO_WAYS};
use super::lagrangian::{Relaxation, SetMultipliers, Units};
use super::visit::components;
use crate::day18::map::KeySet;
use crate::day18::problem::Needs;
use crate::day18::tests::problem;
use crate::puzzle::Part;
use crate::testing::seeded;

/// The least cost of spots for `keys` that are not `used`, by trying every way.
fn cheapest(costs: &Costs, keys: usize, used: u64) -> Option<i32> {
    let Some(key) = keys.checked_sub(1) else { return Some(0) };
    let spots = (0..38).filter(|&spot| used >> spot & 1 == 0 && costs[key][spot] != NO_WAY);
    spots.filter_map(|spot| Some(costs[key][spot] + cheapest(costs, key, used | 1 << spot)?)).min()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_assignment_is_the_cheapest_and_no_reduced_cost_is_negative(
        keys in 1..7_usize,
        ways in prop::collection::vec((0..6_usize, 0..7_usize, -4..=4), 0..40),
        unit in prop::sample::select(vec![1, LARGEST_COST / 4]),
    ) {
        let mut costs = NO_WAYS;
        for &(key, spot, cost) in &ways {
            costs[key][6 * spot] = cost * unit;
        }
        let all = KeySet((1 << keys) - 1);
        let found = dispatch!(Level::new(), simd => Assignment::cheapest(simd, &costs, all));
        prop_assert_eq!(found.as_ref().map(Assignment::cost), cheapest(&costs, keys, 0));
        if let Some(found) = found {
            for key in all.iter() {
                let reduced = |spot: usize| found.reduced_cost(key, spot, costs[key][spot]);
                prop_assert_eq!(reduced(found.spot_of[key].into()), 0);
                prop_assert!((0..38).all(|spot| reduced(spot) >= 0));
            }
        }
    }
}

#[test]
fn subtours_are_the_cycles_among_the_needs() {
    // 0 → 1 → 2 → 0 has the shortcut 1 → 0. Key 3 waits for them, and is on a cycle with 4.
    let mut needs = Needs::NONE;
    for (key, keys) in [0b10, 0b101, 0b1, 0b1_0100, 0b1000, 0b1000].into_iter().enumerate() {
        needs.set(key, KeySet(keys));
    }
    let found = dispatch!(Level::new(), simd => components(simd, &needs, KeySet(0b11_1111)));
    assert_eq!(found, [KeySet(0b111), KeySet(0b1_1000)]);
}

#[test]
fn a_multiplier_lifts_the_bound_from_a_subtour_to_the_route() {
    // From a to b and back costs 4, and the route takes 6.
    let problem = problem("a#@\n...\nb##", Part::One).unwrap();
    let branch = Branch::root(&problem, 100).unwrap();
    let units = Units::new(&problem, 100).unwrap();
    let mut relaxation = Relaxation::new(&problem.resources);
    relaxation.lay_out(&branch.candidates, &units).unwrap();
    let mut multipliers = SetMultipliers::default();
    let mut subtour = Needs::NONE;
    subtour.set(0, KeySet::only(1));
    subtour.set(1, KeySet::only(0));
    let bounds = [(); 4].map(|()| {
        dispatch!(Level::new(), simd => {
            let relaxed = relaxation.solve(simd, &branch.candidates, &multipliers, &mut 0).unwrap();
            multipliers.consider(KeySet(0b11));
            multipliers.adjust(simd, &subtour, units.scale as f32);
            units.base as i32 + relaxed.bound / units.scale
        })
    });
    assert_eq!(bounds, [4, 5, 6, 6]);
}

#[test]
fn an_order_rules_out_ways_and_a_circular_one_the_branch() {
    let problem = problem("a.b\n.@.\nc..", Part::One).unwrap();
    let mut branch = Branch::root(&problem, 100).unwrap();
    branch.add_order(0, 1);
    branch.add_order(1, 2);
    assert!(branch.propagate(&problem, &mut 0).unwrap());
    // No way leads back to an earlier key. Spot 26 is the start.
    let ways: Vec<_> = branch.candidates.iter().map(|way| (way.from, way.key)).collect();
    assert_eq!(ways, [(26, 0), (0, 1), (26, 1), (0, 2), (1, 2), (26, 2)]);
    branch.add_order(2, 0);
    assert!(!branch.propagate(&problem, &mut 0).unwrap());
}
