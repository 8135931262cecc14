//! Notices saved files. Folders are watched, not files, as many editors save by rename.

use crate::Result;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// One save is several events, and a burst of saves needs only one build.
const QUIET: Duration = Duration::from_millis(8);
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Ordered by how much must be rebuilt.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Saved {
    Asset,
    Source,
    /// A manifest, or a file of sketchcade itself.
    Library,
}

pub struct Saves {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    assets: PathBuf,
    library: [PathBuf; 2],
    own_folder: PathBuf,
    /// Each file that a build has read, such as a module or an `include_str!` file.
    inputs: BTreeSet<PathBuf>,
    /// False from a save until its build has told which files it has read.
    knows_inputs: bool,
    /// The folders that are watched non-recursively.
    flat_folders: BTreeSet<PathBuf>,
    /// Set after a failed build, which may have lacked a file to include.
    pub awaits_new_file: bool,
    /// The files in `assets` that have changed, since the caller last emptied this list.
    pub changed_assets: Vec<PathBuf>,
    pending: Option<Saved>,
}

/// Some systems report files by their real paths.
fn as_reported(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() }
}

impl Saves {
    pub fn watch(given_root: &Path, source: &Path) -> Result<Saves> {
        let (sender, events) = channel();
        let begin = || {
            let root = &as_reported(given_root)?;
            let mut watcher = notify::recommended_watcher(sender)?;
            let assets = root.join("assets");
            watcher.watch(root, RecursiveMode::NonRecursive)?;
            let own_folder =
                root.join(source.strip_prefix(given_root).unwrap_or(source).parent().unwrap_or(root));
            let library = ["src", "crates"].map(|folder| root.join(folder));
            for folder in [&own_folder, &assets].into_iter().chain(&library) {
                if folder.is_dir() && folder != root {
                    watcher.watch(folder, RecursiveMode::Recursive)?;
                }
            }
            Ok(Saves {
                watcher,
                events,
                assets,
                library,
                own_folder,
                inputs: BTreeSet::new(),
                knows_inputs: false,
                flat_folders: BTreeSet::from([root.clone()]),
                awaits_new_file: false,
                changed_assets: Vec::new(),
                pending: None,
            })
        };
        begin().map_err(|cause: notify::Error| format!("cannot watch for saves: {cause}"))
    }

    /// From now on, saving any of these files counts as `Saved::Source`, wherever the file lies.
    pub fn follow(&mut self, inputs: &[PathBuf]) {
        for input in inputs.iter().filter_map(|input| as_reported(input).ok()) {
            let folder = input.parent().unwrap_or(&input);
            let mut deep_folders = [&self.own_folder, &self.assets].into_iter().chain(&self.library);
            let is_watched =
                deep_folders.any(|deep| folder.starts_with(deep) && !self.flat_folders.contains(deep));
            if !is_watched
                && self.flat_folders.insert(folder.into())
                && let Err(cause) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
            {
                eprintln!("warning: cannot watch {} for saves: {cause}", folder.display());
            }
            self.inputs.insert(input);
        }
        self.knows_inputs = true;
    }

    /// Waits briefly for a save. `glimpse` is called at each file event while a source file is being saved,
    /// so the file may be half written.
    pub fn next(&mut self, glimpse: impl Fn()) -> Option<Saved> {
        while let Ok(event) =
            self.events.recv_timeout(if self.pending.is_some() { QUIET } else { LONGEST_WAIT })
        {
            let is_change = event.as_ref().is_ok_and(|event| !event.kind.is_access());
            self.note(event);
            if is_change && self.pending == Some(Saved::Source) {
                glimpse();
            }
        }
        self.knows_inputs &= self.pending < Some(Saved::Source);
        self.pending.take()
    }

    pub fn is_pending(&mut self) -> bool {
        while let Ok(event) = self.events.try_recv() {
            self.note(event);
        }
        self.pending.is_some()
    }

    /// Is this a file of sketchcade itself, or of the project's own library?
    pub fn is_in_library(&self, path: &Path) -> bool {
        self.library.iter().any(|folder| path.starts_with(folder)) && !path.starts_with(&self.own_folder)
    }

    fn note(&mut self, event: notify::Result<Event>) {
        let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
        for path in &event.paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let saved = match path.extension().and_then(|ending| ending.to_str()) {
                // An editor's swap, lock and backup files.
                _ if name.starts_with(['.', '#']) || name.ends_with('~') => continue,
                Some("rs") if self.is_in_library(path) => Saved::Library,
                _ if self.inputs.contains(path) => Saved::Source,
                _ if path.starts_with(&self.assets) => Saved::Asset,
                Some("toml") => Saved::Library,
                Some("rs") if !self.knows_inputs || self.awaits_new_file => Saved::Source,
                _ if self.awaits_new_file && event.kind.is_create() => Saved::Source,
                _ => continue,
            };
            if saved == Saved::Asset {
                self.changed_assets.push(path.clone());
            }
            if *path == self.assets {
                self.watcher.watch(path, RecursiveMode::Recursive).ok();
            }
            self.pending = self.pending.max(Some(saved));
        }
    }
}

#[test]
fn another_sketch_in_the_same_folder_counts_only_until_the_inputs_are_known() {
    let root = tempfile::tempdir().unwrap();
    let source = root.path().join("own.rs");
    std::fs::write(&source, "").unwrap();
    let mut saves = Saves::watch(root.path(), &source).unwrap();
    let folder = saves.own_folder.clone();
    let counts = |saves: &mut Saves, name: &str| {
        saves.note(Ok(Event::default().add_path(folder.join(name))));
        saves.next(|| ()).is_some()
    };
    assert!(counts(&mut saves, "other.rs"));
    saves.follow(&[source]);
    assert!(!counts(&mut saves, "other.rs"));
    assert!(counts(&mut saves, "own.rs"));
    // That save may have made the other file a module.
    assert!(counts(&mut saves, "other.rs"));
}
