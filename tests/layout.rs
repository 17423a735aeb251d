//! The modules of a crate form no import cycle.
//!
//! It compares siblings: `a` depends on `b` if any file under `a` imports from any file under `b`,
//! whether by its own path or through a re-export.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

type ModulePath = Vec<String>;

/// The paths of one `use` tree.
fn paths(tree: &str) -> Vec<ModulePath> {
    let words = |path: &str| -> ModulePath {
        let path = path.split(" as ").next().unwrap();
        path.split("::").map(str::trim).filter(|word| !word.is_empty()).map(Into::into).collect()
    };
    let Some((prefix, inside)) = tree.split_once('{') else { return vec![words(tree)] };
    let mut depth = 0;
    let branches = inside.trim_end().strip_suffix('}').unwrap().split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    let branches = branches.filter(|branch| !branch.trim().is_empty()).flat_map(paths);
    branches.map(|rest| [words(prefix), rest].concat()).collect()
}

/// What each module imports from its own crate, by paths from the crate's root.
#[derive(Default)]
struct Imports(BTreeMap<ModulePath, Vec<ModulePath>>);

impl Imports {
    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let module = [parent, &[name.into()]].concat();
            match name {
                "tests" | "fuzz" | "main" => {}
                _ if path.is_dir() => self.read(&path, &module),
                "mod" | "lib" => self.add(parent, &fs::read_to_string(&path).unwrap()),
                _ => self.add(&module, &fs::read_to_string(&path).unwrap()),
            }
        }
    }

    fn add(&mut self, module: &[String], source: &str) {
        let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = String::from_iter(
            source.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]),
        );
        let trees = code
            .split(';')
            .filter_map(|item| Some(format!(" {item}").rsplit_once(" use ")?.1.to_owned()))
            // The word may also stand in a message.
            .filter(|tree| !tree.contains('"'));
        let from_root = |path: ModulePath| {
            let ups = path.iter().take_while(|word| *word == "super").count();
            match path[0].as_str() {
                "crate" => path[1..].to_vec(),
                _ => [&module[..module.len() - ups], &path[ups..]].concat(),
            }
        };
        self.0.insert(module.into(), trees.flat_map(|tree| paths(&tree)).map(from_root).collect());
    }

    /// The module that defines what a path names.
    fn home<'a>(&'a self, path: &'a [String]) -> &'a [String] {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth])).unwrap();
        let is_source =
            |import: &&ModulePath| import.last() == path.get(depth) && !path.starts_with(import);
        self.0[&path[..depth]]
            .iter()
            .find(is_source)
            .map_or(&path[..depth], |source| self.home(source))
    }

    /// The dependencies that lie on a cycle, or between two.
    fn cycles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (module, imports) in &self.0 {
            for home in imports.iter().map(|path| self.home(path)) {
                if let Some(fork) = module.iter().zip(home).position(|(own, other)| own != other) {
                    edges.insert((module[..=fork].join("::"), home[..=fork].join("::")));
                }
            }
        }
        loop {
            let all = edges.clone();
            edges.retain(|(from, to)| {
                all.iter().any(|it| it.0 == *to) && all.iter().any(|it| it.1 == *from)
            });
            if edges == all {
                return edges.iter().map(|(from, to)| format!("{from} -> {to}")).collect();
            }
        }
    }
}

#[test]
fn no_crate_has_an_import_cycle() {
    for folder in fs::read_dir("crates").unwrap().map(|entry| entry.unwrap().path()) {
        let mut imports = Imports::default();
        imports.read(&folder.join("src"), &[]);
        assert!(imports.0.len() > 1);
        assert_eq!(imports.cycles(), [""; 0], "{}", folder.display());
    }
}

#[test]
fn a_cycle_through_a_re_export_is_found() {
    let mut imports = Imports::default();
    imports.add(&[], "pub use a::A; pub use b::{B, inner::C};");
    imports.add(&["a".into()], "use crate::C;");
    imports.add(&["b".into()], "");
    imports.add(&["b".into(), "inner".into()], "use std::fmt;");
    assert_eq!(imports.cycles(), [""; 0]);
    imports.add(&["b".into(), "inner".into()], "use super::super::A;");
    assert_eq!(imports.cycles(), ["a -> b", "b -> a"]);
}
