//! A robot with nothing to wait for moves before the others.
//!
//! Say that a robot is alone in its region, and each key that it could collect next is open now
//! *by the shortest way there is*. Then its next move in a best route costs no more if it is made
//! before all others, and holding that key sooner shuts no door for them.
//!
//! "Could collect next" must include a key that only waits for another region. That the robot can
//! reach its keys is not enough: in `.a#@C.B/@d#cDb.` the other is about to open a shorter way.

use fearless_simd::Simd;

use crate::day18::map::{Spot, State};
use crate::day18::problem::{Choices, Problem};

/// Whether the robot at `spot`, which has keys left to collect, may move first.
#[inline(always)]
pub fn goes_first<S: Simd>(
    simd: S,
    problem: &Problem,
    state: State,
    spot: Spot,
    choices: &Choices,
) -> bool {
    let keys = problem.region_keys(spot) & state.wanted();
    let longer = problem.distances.least[spot].load(simd).below(choices.costs.load(simd));
    keys.is_within(problem.lone_keys) & (problem.ready(simd, keys) & longer).is_empty()
}
