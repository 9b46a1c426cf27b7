//! The search over states: best first, through the keys that are wanted and the robots' spots.
//!
//! A move sends one robot to one key. A real map has some 230,000 states. A few ideas leave a few
//! dozen of them to expand, or about a hundred at worst, and each is exact on every map:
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
//! The search is Dijkstra's algorithm. A [`Guide`](guide::Guide) adds to each state a *bound*, a
//! cost that no route from there can beat, which makes it A*. It also withholds moves that no best
//! route needs.
//!
//! | guide | [`bounds`] | [`rules`] | used by |
//! | --- | --- | --- | --- |
//! | [`Blind`] | 0 | none | `dijkstra` |
//! | [`Quick`] | cuts | detours, goes first | `astar`, at first |
//! | [`Thorough`] | also Held–Karp | the same | `astar`, if loops or shared regions hold it up |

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
