//! What `ARCHITECTURE.md` says of imports holds, file by file.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// From the bottom up. A module imports only from its own line and those before it.
const LAYERS: [&str; 11] = [
    "clock ids sync tls error texts workers shared_body budget limiter metrics",
    "auth files cluster webhook_sender",
    "store",
    "streams",
    "app",
    "services",
    "jobs",
    "http",
    "pages",
    "server",
    "cli",
];

/// A path from the crate's root.
type Name = Vec<String>;

struct Source {
    /// Without its comments, tests and `use` lines.
    code: String,
    /// By the name that each goes by in the file.
    imports: Vec<(String, Name)>,
    reexports: BTreeSet<String>,
}

/// Every file of `api/src` but its tests, by its module.
fn sources() -> BTreeMap<Name, Source> {
    fn walk(folder: &Path, module: &[String], found: &mut BTreeMap<Name, Source>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let name = if stem == "mod" { module.to_vec() } else { [module, std::slice::from_ref(&stem)].concat() };
            match &*stem {
                "tests" | "lib" | "main" => {}
                _ if path.is_dir() => walk(&path, &name, found),
                _ => _ = found.insert(name.clone(), parse(&name, &fs::read_to_string(path).unwrap())),
            }
        }
    }
    let mut found = BTreeMap::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut found);
    found
}

fn parse(module: &[String], text: &str) -> Source {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let mut source = Source { code: String::new(), imports: Vec::new(), reexports: BTreeSet::new() };
    while let Some(line) = lines.next() {
        let Some((visibility, tree)) =
            line.split_once("use ").filter(|(start, _)| ["", "pub ", "pub(super) ", "pub(crate) "].contains(start))
        else {
            source.code += &format!("{line}\n");
            continue;
        };
        let mut tree = tree.to_owned();
        while !tree.ends_with(';') {
            tree += lines.next().unwrap();
        }
        for leaf in leaves(tree.trim_end_matches(';')) {
            let path = leaf.split(" as ").next().unwrap().trim_end_matches("::self");
            let alias = leaf.split_once(" as ").map_or(path.rsplit("::").next().unwrap(), |(_, alias)| alias);
            source.imports.push((alias.to_owned(), absolute(module, path)));
            source.reexports.extend((!visibility.is_empty()).then(|| alias.to_owned()));
        }
    }
    source
}

/// `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn leaves(tree: &str) -> Vec<String> {
    let (mut found, mut prefixes, mut leaf) = (Vec::new(), vec![String::new()], String::new());
    for letter in tree.chars().chain([',']) {
        match letter {
            '{' => prefixes.push(prefixes.last().unwrap().clone() + std::mem::take(&mut leaf).trim()),
            ',' | '}' => {
                let name = std::mem::take(&mut leaf);
                found.extend((!name.trim().is_empty()).then(|| prefixes.last().unwrap().clone() + name.trim()));
                prefixes.truncate(prefixes.len() - usize::from(letter == '}'));
            }
            _ => leaf.push(letter),
        }
    }
    found
}

/// A path into another crate comes out as one under `module` that names no file.
fn absolute(module: &[String], path: &str) -> Name {
    let mut name = module.to_vec();
    for part in path.split("::") {
        match part {
            "crate" => name.clear(),
            "super" => _ = name.pop(),
            "self" => {}
            _ => name.push(part.to_owned()),
        }
    }
    name
}

/// The files that define what `name` names, through any re-exports. A module's own name is no use of anything.
fn definers(sources: &BTreeMap<Name, Source>, name: &[String]) -> Vec<Name> {
    let Some(length) = (1..=name.len()).rev().find(|&length| sources.contains_key(&name[..length])) else {
        return Vec::new();
    };
    let (module, [item, rest @ ..]) = name.split_at(length) else {
        // A function that is re-exported may be called what its file is.
        let (last, parent) = name.split_last().unwrap();
        let is_function = sources.get(parent).is_some_and(|parent| parent.reexports.contains(last));
        return Vec::from_iter(is_function.then(|| name.to_vec()));
    };
    let source = &sources[module];
    let is_meant = |alias: &String| alias == item || (item == "*" && source.reexports.contains(alias));
    let onward: Vec<_> = source.imports.iter().filter(|(alias, to)| is_meant(alias) && !name.starts_with(to)).collect();
    let is_foreign = |to: &Name| to.starts_with(module) && !sources.contains_key(&to[..=module.len()]);
    let found =
        onward.iter().filter(|(_, to)| !is_foreign(to)).flat_map(|(_, to)| definers(sources, &[to, rest].concat()));
    if onward.is_empty() { vec![module.to_vec()] } else { found.collect() }
}

/// For each file, those that it uses something of. What a folder's `mod.rs` holds is its files' own, and does not count.
fn uses() -> BTreeMap<Name, BTreeSet<Name>> {
    let sources = sources();
    let of = |(module, source): (&Name, &Source)| {
        let imported = source.imports.iter().filter(|(alias, _)| !source.reexports.contains(alias));
        let words = source.code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        let written = words.filter(|word| word.contains("::")).map(|path| absolute(module, path));
        let names = imported.map(|(_, name)| name.clone()).chain(written);
        let files = names.flat_map(|name| definers(&sources, &name)).filter(|file| !module.starts_with(file));
        (module.clone(), files.collect())
    };
    sources.iter().map(of).collect()
}

#[test]
fn the_reader_of_imports_follows_modules_and_reexports() {
    let (uses, name) = (uses(), |path| absolute(&[], path));
    let used = &uses[&name("services::matches::change")];
    for file in ["services::tournaments::play", "auth::rules", "store::transaction", "services::matches::read"] {
        assert!(used.contains(&name(file)), "{file} is not among {used:?}");
    }
}

#[test]
fn imports_point_down() {
    let layer = |name: &Name| {
        let found = LAYERS.iter().position(|layer| layer.split(' ').any(|module| module == name[0]));
        found.unwrap_or_else(|| panic!("{} has no layer", name[0]))
    };
    let mut upward = Vec::new();
    for (file, used) in uses() {
        let above = used.iter().filter(|used| layer(used) > layer(&file));
        upward.extend(above.map(|used| format!("{} uses {}", file.join("::"), used.join("::"))));
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    fn visit<'a>(
        uses: &'a BTreeMap<Name, BTreeSet<Name>>,
        path: &mut Vec<&'a Name>,
        done: &mut BTreeSet<&'a Name>,
        circles: &mut Vec<String>,
    ) {
        for next in &uses[*path.last().unwrap()] {
            if let Some(start) = path.iter().position(|&file| file == next) {
                circles.push(path[start..].iter().map(|file| file.join("::")).collect::<Vec<_>>().join(" → "));
            } else if done.insert(next) {
                path.push(next);
                visit(uses, path, done, circles);
                path.pop();
            }
        }
    }
    let (uses, mut circles) = (uses(), Vec::new());
    let mut done = BTreeSet::new();
    for file in uses.keys() {
        if done.insert(file) {
            visit(&uses, &mut vec![file], &mut done, &mut circles);
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_game_never_calls_into_tournaments() {
    let tournaments = absolute(&[], "services::tournaments");
    let games =
        ["services::rebellion", "services::bell::log", "services::bell::tables"].map(|game| absolute(&[], game));
    for (file, used) in uses().iter().filter(|(file, _)| games.iter().any(|game| file.starts_with(game))) {
        assert!(!used.iter().any(|used| used.starts_with(&tournaments)), "{file:?}");
    }
}

#[test]
fn libraries_and_refusals_stay_where_they_belong() {
    let homes: [(&str, &[&str]); 4] = [
        ("diesel", &["store"]),
        ("actix_", &["http", "pages"]),
        // The cookie's guard judges the browser and not the caller, and the referee's refusals are rules of the game.
        ("new(&codes::FORBIDDEN", &["auth", "http::cookie"]),
        ("log::write(", &["streams::change"]),
    ];
    for (module, source) in sources() {
        let imports: Vec<_> = source.imports.iter().map(|(_, name)| name.join("::")).collect();
        for (word, homes) in homes {
            let is_at_home = homes.iter().any(|home| module.starts_with(&absolute(&[], home)));
            assert!(is_at_home || !(source.code.clone() + &imports.concat()).contains(word), "{module:?} has {word}");
        }
    }
}
