//! The bounds against the true cost of every state.

use ahash::AHashMap;
use fearless_simd::dispatch;
use proptest::prelude::*;

use super::guide::{Arrival, Guide};
use super::*;
use crate::day18::graph::{Graph, Wiring};
use crate::day18::map::{Floor, State, Vault};
use crate::day18::problem::Problem;
use crate::day18::tests::any_map;
use crate::day18::tuning::Tuning;
use crate::limits::Resources;
use crate::puzzle::Part;
use crate::testing::seeded;

fn children<G: Guide>(guide: &mut G, problem: &Problem, state: State) -> Vec<Arrival<G::Note>> {
    let parent = Arrival { state, cost: 0, bound: 0, note: G::Note::default() };
    let mut children = Vec::new();
    dispatch!(Resources::default().level(), simd => guide.expand(simd, problem, &parent, &mut children));
    children
}

fn true_cost(problem: &Problem, state: State, known: &mut AHashMap<State, u32>) -> u32 {
    if let Some(&cost) = known.get(&state) {
        return cost;
    }
    let next = children(&mut Blind, problem, state).into_iter();
    let cost = next.map(|child| child.cost + true_cost(problem, child.state, known)).min();
    known.insert(state, cost.unwrap_or(0));
    cost.unwrap_or(0)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_bound_passes_the_true_cost_and_a_best_move_stands(text in any_map(5)) {
        let resources = Resources::default();
        let vault = Vault::parse(&text, &resources).unwrap();
        let setting = vault.setting(Part::Two).or(vault.setting(Part::One)).unwrap();
        let graph = Graph::new(&Wiring::new(&vault, &resources).unwrap(), &setting, &vault);
        let floor = || Floor::new(&vault, &setting, &resources);
        let Some(problem) = Problem::new(&graph, vault.keys, floor, Tuning::TUNED, &resources).unwrap() else {
            return Ok(());
        };
        let mut costs = AHashMap::new();
        true_cost(&problem, problem.start, &mut costs);

        let new_quick = || dispatch!(resources.level(), simd => Quick::new(simd, &problem));
        let (mut quick, mut thorough) = (new_quick(), Thorough::new(new_quick(), &problem));
        for (&state, &cost) in costs.iter().filter(|(state, _)| !state.wanted().is_empty()) {
            let standing = children(&mut quick, &problem, state);
            prop_assert!(standing.iter().all(|child| child.bound <= costs[&child.state]));
            prop_assert!(standing.iter().any(|child| child.cost + costs[&child.state] == cost));

            let mut arrival = Arrival { state, cost: 0, bound: 0, note: thorough::Note::default() };
            dispatch!(resources.level(), simd => thorough.reconsider(simd, &problem, &mut arrival));
            prop_assert!((1..=cost).contains(&arrival.bound));
        }
    }
}
