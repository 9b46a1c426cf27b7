//! The bounds and the dominance rules against the true cost of every state.

use ahash::AHashMap;
use fearless_simd::{Level, dispatch};
use proptest::prelude::*;
use proptest::sample::select;

use super::cuts::Cuts;
use super::held_karp::{FIRST_TUNING, Multipliers};
use super::heuristic::{Arrival, Heuristic, expand};
use super::pattern::Pattern;
use crate::day18::map::{KEYS, KeySet, State};
use crate::day18::problem::Problem;
use crate::day18::tests::{any_map, problem, tuned_problem};
use crate::day18::tuning::Tuning;
use crate::day18::{Recipe, generate};
use crate::puzzle::Part;
use crate::testing::seeded;

/// The moves that the dominance rules leave, each with its bound.
fn standing(heuristic: &Heuristic<'_>, state: State) -> Vec<Arrival> {
    let mut children = Vec::new();
    let parent = Arrival::at(state);
    dispatch!(Level::new(), simd => {
        expand(simd, heuristic.problem, Some(heuristic), &parent, &mut children, &mut 0).unwrap();
    });
    children
}

fn true_cost(problem: &Problem, state: State, known: &mut AHashMap<State, u32>) -> u32 {
    if let Some(&cost) = known.get(&state) {
        return cost;
    }
    let next = Arrival::at(state).children(problem).unwrap().into_iter();
    let cost = next.map(|child| child.cost + true_cost(problem, child.state, known)).min();
    known.insert(state, cost.unwrap_or(0));
    cost.unwrap_or(0)
}

fn check_every_state(problem: &Problem) -> Result<(), TestCaseError> {
    let mut costs = AHashMap::new();
    true_cost(problem, problem.start, &mut costs);

    let mut cuts = Cuts::empty();
    dispatch!(Level::new(), simd => cuts.fill(simd, problem));
    let [quick, mut slow, mut patterned] = [(); 3].map(
        |()| dispatch!(Level::new(), simd => Heuristic::new(simd, problem, &cuts, KeySet::ALL)),
    );
    slow.add_held_karp();
    for (&state, &cost) in costs.iter().filter(|(state, _)| !state.wanted().is_empty()) {
        let standing = standing(&quick, state);
        prop_assert!(standing.iter().all(|child| child.bound <= costs[&child.state]));
        prop_assert!(standing.iter().any(|child| child.cost + costs[&child.state] == cost));
        prop_assert!((1..=cost).contains(&slow.tuned(state, Multipliers::NONE, FIRST_TUNING).0));
    }

    // The pattern databases, at each size.
    for keys in 1..=problem.order.wanted.len() {
        patterned.grow_patterns(1 << keys, costs[&problem.start].into());
        for (&state, &cost) in &costs {
            prop_assert!(patterned.tuned(state, Multipliers::NONE, FIRST_TUNING).0 <= cost);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_bound_passes_the_true_cost_and_a_best_move_stands(text in any_map(0..=5, 1..=4)) {
        if let Some(problem) = problem(&text, Part::Two).or_else(|| problem(&text, Part::One)) {
            check_every_state(&problem)?;
        }
    }

    #[test]
    fn that_holds_where_the_ways_are_not_all_listed(
        text in any_map(2..=6, 1..=1),
        ways_per_node in 0..3_usize,
    ) {
        let tuning = Tuning { ways_per_node, ..Tuning::TUNED };
        if let Some(problem) = tuned_problem(&text, Part::One, tuning) {
            check_every_state(&problem)?;
        }
    }

    #[test]
    fn a_pattern_of_all_keys_gives_the_true_cost(text in any_map(1..=8, 1..=1)) {
        if let Some(problem) = problem(&text, Part::One) {
            let mut costs = AHashMap::new();
            let best = u64::from(true_cost(&problem, problem.start, &mut costs));
            // If the best route is said to be 2¹⁶ times as long, no bound may pass the true cost.
            let [exact, scaled] = [best, best << 16].map(|best| {
                let mut pattern = Pattern::new(&problem, KEYS, best).unwrap();
                pattern.grow_to(u64::MAX);
                pattern
            });
            for (state, cost) in costs {
                let spot = state.spots().next().unwrap();
                prop_assert_eq!(exact.bound(state.wanted(), spot), cost);
                prop_assert!(scaled.bound(state.wanted(), spot) <= cost);
            }
        }
    }

    #[test]
    fn the_same_holds_round_an_open_centre(
        seed: u64,
        width in 7..20_usize,
        keys in 2..9_usize,
        loops in select(vec![0.0, 0.0, 0.1]),
    ) {
        let recipe = Recipe { seed, width, height: 11, keys, loops, ..Recipe::default() };
        check_every_state(&problem(&generate(&recipe).unwrap(), Part::One).unwrap())?;
    }
}
