//! No files import each other in a circle. A `mod.rs` counts as importing all of its folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// A module's path from the root of its crate.
type Module = Vec<String>;

fn read(folder: &Path, module: &[String], sources: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module, &[name.to_owned()]].concat();
        match name {
            "bin" | "tests" | "testing" => {}
            _ if path.is_dir() => read(&path, &child, sources),
            "lib" | "main" | "mod" => _ = sources.insert(module.to_vec(), shipped(&path)),
            _ => _ = sources.insert(child, shipped(&path)),
        }
    }
}

fn shipped(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
}

fn imports(module: &Module, sources: &BTreeMap<Module, String>) -> Vec<Module> {
    let paths = sources[module].lines().filter_map(|line| {
        let path = line.strip_prefix("use ").or_else(|| line.strip_prefix("pub use "))?;
        (path.starts_with("crate::") || path.starts_with("super::")).then_some(path)
    });
    // `super::{a, b}` is `super::a` and `super::b`.
    let paths = paths.flat_map(|path| {
        let (start, names) = path.split_once('{').unwrap_or(("", path));
        names.split(", ").map(move |name| format!("{start}{name}"))
    });
    let used = paths.map(|path| {
        let mut target = module.clone();
        for name in path.trim_end_matches(['}', ';']).split("::") {
            match name {
                "crate" => target.clear(),
                "super" => _ = target.pop(),
                _ => target.push(name.to_owned()),
            }
        }
        while !sources.contains_key(&target) {
            target.pop();
        }
        target
    });
    let children = sources.keys().filter(|it| it.len() > module.len() && it.starts_with(module));
    used.chain(children.cloned()).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in ["src", "src/bin/rollkey"] {
        let mut sources = BTreeMap::new();
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root), &[], &mut sources);
        assert!(sources.len() > 20);
        let mut left: BTreeMap<_, _> =
            sources.keys().map(|it| (it, imports(it, &sources))).collect();
        // Peel off the files that import none that are left.
        while let Some((&file, _)) =
            left.iter().find(|(_, imports)| imports.iter().all(|it| !left.contains_key(it)))
        {
            left.remove(file);
        }
        let names: Vec<_> = left.keys().map(|module| module.join("::")).collect();
        assert!(names.is_empty(), "in {root}, these are on a circle or import one: {names:#?}");
    }
}
