#!/usr/bin/env bash
# Races rollkey against itself without one of its packages. The column `× rollkey` is what it buys.
#
#     benches/without.sh rayon|ahash|mimalloc day14|day18 SOLVER FILE… [options of race]
set -euo pipefail
usage="usage: $0 rayon|ahash|mimalloc day14|day18 SOLVER FILE… [options of race]"
package=${1:?$usage} day=${2:?$usage} solver=${3:?$usage}
shift 3

root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
rollkey=$target/release/rollkey

# Builds the same source, with the package replaced by a crate of the same name whose code is $1.
build_with_stand_in() {
    local copy=$target/without/$package
    mkdir -p "$copy/stand-in/src"
    # Writing the same code again would make cargo build everything again.
    cmp -s - "$copy/stand-in/src/lib.rs" <<<"$1" || echo "$1" >"$copy/stand-in/src/lib.rs"
    cat >"$copy/stand-in/Cargo.toml" <<END
package = { name = "$package", edition = "2024" }
features = { std = [], no-rng = [], v2 = [] }
END
    ln -sf "$root"/{src,benches,tests,inputs} "$copy"
    cp "$root/Cargo.lock" "$copy"
    sed "/^$package = /s/version = \"[^\"]*\"/path = \"stand-in\"/" "$root/Cargo.toml" >"$copy/Cargo.toml"
    grep -q stand-in "$copy/Cargo.toml"
    cargo build --release --manifest-path "$copy/Cargo.toml" --target-dir "$target/without"
    without="'$target/without/release/rollkey' $day"
}

case $package in
rayon) without="'$rollkey' $day --threads 1" ;;
mimalloc) build_with_stand_in 'pub use std::alloc::System as MiMalloc;' ;;
ahash) build_with_stand_in '
    pub use std::collections::{HashMap as AHashMap, HashSet as AHashSet};
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

    pub struct RandomState(BuildHasherDefault<DefaultHasher>);

    impl RandomState {
        pub fn new() -> Self { Self(BuildHasherDefault::new()) }
        pub fn with_seed(_: usize) -> Self { Self::new() }
        pub fn hash_one(&self, value: impl Hash) -> u64 { self.0.hash_one(value) }
    }' ;;
*) echo "$usage" >&2 && exit 2 ;;
esac

cargo build --release --manifest-path "$root/Cargo.toml"
"$rollkey" race --in-process --solver "$solver" \
    --run "$without {} --solver $solver --json --repeat" --name "without $package" "$@"
