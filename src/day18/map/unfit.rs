//! Why a part does not apply to a map.

/// Why the rules do not set a part for a map. The *block* is the 3×3 cells round its one robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Unfit {
    /// Part 1 needs a single robot.
    #[error("the map has several robots, which is part 2")]
    SeveralRobots,
    /// The robot stands at the map's edge.
    #[error("the 3x3 block round the robot leaves the map")]
    BlockLeavesMap,
    /// A split would wall up a key or a door, or put a robot on it.
    #[error("the 3x3 block round the robot holds a key or a door")]
    BlockHoldsKeyOrDoor,
    /// A split would put a robot in a wall.
    #[error("the 3x3 block round the robot has a wall in a corner")]
    BlockHasWalledCorner,
}
