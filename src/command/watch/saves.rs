//! Notices saved files. Folders are watched, not files, as many editors save by rename.

use crate::Result;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// One save is several events, and a burst of saves needs only one build.
const QUIET: Duration = Duration::from_millis(8);
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Each calls for all that those before it do.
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
    pending: Option<Saved>,
}

impl Saves {
    pub fn watch(given_root: &Path, source: &Path) -> Result<Saves> {
        let (sender, events) = channel();
        let begin = || {
            // Some systems report files by their real paths.
            let root = &if cfg!(windows) { given_root.into() } else { given_root.canonicalize()? };
            let mut watcher = notify::recommended_watcher(sender)?;
            let assets = root.join("assets");
            watcher.watch(root, RecursiveMode::NonRecursive)?;
            let own_folder =
                root.join(source.strip_prefix(given_root).unwrap_or(source).parent().unwrap_or(root));
            let library = ["src", "engine/src"].map(|folder| root.join(folder));
            for folder in [&own_folder, &assets].into_iter().chain(&library) {
                if folder.is_dir() && folder != root {
                    watcher.watch(folder, RecursiveMode::Recursive)?;
                }
            }
            Ok(Saves { watcher, events, assets, library, own_folder, pending: None })
        };
        begin().map_err(|cause: notify::Error| format!("cannot watch for saves: {cause}"))
    }

    /// Waits a moment for a save.
    pub fn next(&mut self) -> Option<Saved> {
        while let Ok(event) =
            self.events.recv_timeout(if self.pending.is_some() { QUIET } else { LONGEST_WAIT })
        {
            self.note(event);
        }
        self.pending.take()
    }

    pub fn is_pending(&mut self) -> bool {
        while let Ok(event) = self.events.try_recv() {
            self.note(event);
        }
        self.pending.is_some()
    }

    fn note(&mut self, event: notify::Result<Event>) {
        for path in event.iter().filter(|event| !event.kind.is_access()).flat_map(|event| &event.paths) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_in_library = self.library.iter().any(|folder| path.starts_with(folder));
            let saved = match path.extension().and_then(|ending| ending.to_str()) {
                // An editor's own scraps.
                _ if name.starts_with(['.', '#']) || name.ends_with('~') => continue,
                _ if path.starts_with(&self.assets) => Saved::Asset,
                Some("toml") => Saved::Library,
                Some("rs") if is_in_library && !path.starts_with(&self.own_folder) => Saved::Library,
                Some("rs") => Saved::Source,
                _ => continue,
            };
            if *path == self.assets {
                self.watcher.watch(path, RecursiveMode::Recursive).ok();
            }
            self.pending = self.pending.max(Some(saved));
        }
    }
}
