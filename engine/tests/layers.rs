//! Each layer imports only from those before it.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 10] =
    ["basics", "raster", "system", "canvas", "game", "timeline", "render", "session", "native", "web"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| !path.file_stem().unwrap().to_string_lossy().ends_with("tests"));
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

#[test]
fn imports_point_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for file in sources(&root).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let own = file.strip_prefix(&root).unwrap().iter().next().unwrap();
        let rank = LAYERS.iter().position(|layer| own == *layer).expect("a folder that is no layer");
        let text = std::fs::read_to_string(&file).unwrap();
        // Strings hold messages, and `$crate` belongs to the sketch that uses a macro.
        let code = text.lines().filter(|line| !line.trim().starts_with("//") && !line.contains(['"', '$']));
        for path in code.flat_map(|line| line.split("crate::").skip(1)) {
            let is_allowed = LAYERS[..=rank].iter().any(|layer| path.starts_with(layer)) || path == "tweaks;";
            assert!(is_allowed, "{} imports crate::{path}", file.display());
            imports += 1;
        }
    }
    assert!(imports > 100);
}
