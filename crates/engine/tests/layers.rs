//! Each layer of the engine, and each part of the command, imports only from those before it.

use proc_macro2::{TokenStream, TokenTree};
use std::path::{Path, PathBuf};

const ENGINE: &str = "runtime basics raster system canvas files game timeline render session native web";
const COMMAND: &str = "origin project process saves advice compile new_file web sandbox course playtest gallery new watch serving doctor";

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| !path.file_stem().unwrap().to_string_lossy().ends_with("tests"));
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

/// The first word of each path that leads out of a file's own layer, which lies `depth` modules up.
fn imports(tokens: TokenStream, depth: usize, found: &mut Vec<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let words: Vec<String> = tokens.iter().map(ToString::to_string).collect();
    let to_top: Vec<&str> = ["super", ":", ":"].repeat(depth + 1);
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_inline_module = index >= 2 && words[index - 2] == "mod";
            imports(group.stream(), depth + usize::from(is_inline_module), found);
        }
        let before: Vec<&str> = words[..index].iter().map(String::as_str).collect();
        // `$crate` in a macro stands in the sketch that uses the macro.
        let is_from_top =
            before.ends_with(&["crate", ":", ":"]) && !before.ends_with(&["$", "crate", ":", ":"]);
        if is_from_top || before.ends_with(&to_top) {
            match token {
                TokenTree::Group(list) => {
                    let paths = list.stream().to_string();
                    found.extend(
                        paths.split(',').filter_map(|path| path.split_whitespace().next().map(String::from)),
                    );
                }
                word => found.push(word.to_string()),
            }
        }
    }
}

fn check(source: &str, layers: &str, from_the_top: &[&str]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let layers: Vec<&str> = layers.split(' ').collect();
    let mut count = 0;
    for file in
        sources(&root).into_iter().filter(|file| !file.ends_with("lib.rs") && !file.ends_with("starter.rs"))
    {
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let own = module.iter().next().unwrap();
        let rank =
            layers.iter().position(|layer| own == *layer).unwrap_or_else(|| panic!("{own:?} is no layer"));
        let depth = module.iter().filter(|part| *part != "mod").count() - 1;
        let mut found = Vec::new();
        imports(std::fs::read_to_string(&file).unwrap().parse().unwrap(), depth, &mut found);
        for name in &found {
            let is_allowed = layers[..=rank].contains(&&name[..]) || from_the_top.contains(&&name[..]);
            assert!(is_allowed, "{} imports crate::{name}", file.display());
        }
        count += found.len();
    }
    assert!(count > 50);
}

#[test]
fn the_engines_imports_point_one_way() {
    check("src", ENGINE, &["tweaks"]);
}

#[test]
fn the_commands_imports_point_one_way() {
    check("../command/src", COMMAND, &["Result", "own_name"]);
}
