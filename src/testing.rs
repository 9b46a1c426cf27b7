//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests that try the same `cases` on every run, unless `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1418), failure_persistence: None, ..Config::default() }
}
