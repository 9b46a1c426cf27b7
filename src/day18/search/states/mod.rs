//! The solvers `astar` and `dijkstra`: one best-first search over the order of the keys.
//!
//! A [`State`] is the keys that are still wanted and the spots where robots stand, and a move
//! sends one robot to one key. A real map has 230,000 such states. A few ideas leave under a
//! hundred, and each is exact on every map:
//!
//! ```text
//!     ###########
//!     #d.C.b.@.c#      b lies on the way to d: it is dropped            (prerequisites)
//!     #######.###      d waits for c: no move to it is tried before     (prerequisites)
//!     #e......a.#      the corridor to d is walked once if d is last,
//!     ###########      and else twice: add that up for every corridor   (cuts)
//!                      a is one step off the way to e: fetch it now     (detours)
//! ```
//!
//! The search is Dijkstra's algorithm. A [`Guide`] adds to each state a *bound*, a cost that no
//! route from there can beat, which makes it A*, and withholds moves that no best route needs.
//!
//! | guide | bound | withholds | used by |
//! | --- | --- | --- | --- |
//! | [`Blind`] | 0 | nothing but what waits for a prerequisite | `dijkstra` |
//! | [`Quick`] | [`cuts`] | [`detours`], and other robots while one [`goes_first`] | `astar`, at first |
//! | [`Thorough`] | also [`held_karp`] | [`detours`] and [`bans`] | `astar`, if loops or shared regions hold it up |

mod best_first;
mod bounds;
mod frontier;
mod guide;
mod quick;
mod rules;
#[cfg(test)]
mod tests;
mod thorough;

pub use best_first::BestFirst;
pub use guide::Blind;
pub use quick::Quick;
pub use thorough::Thorough;
