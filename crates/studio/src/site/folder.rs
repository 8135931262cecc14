//! The folder of a site. Only files that an earlier run wrote are ever replaced or removed.

use crate::desk::put;
use crate::locked;
use sketchcade_command::Result;
use sketchcade_command::project::shown;
use sketchcade_command::sandbox::files::{files_in, name_of};
use sketchcade_engine::system::files::read_text;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Has a line for each file that a run has written.
const LIST: &str = ".sketchcade-site";

pub struct Folder {
    root: PathBuf,
    earlier: BTreeSet<String>,
    /// The names of this run's files, and the open `LIST` file. Each name is appended at once, so an
    /// interrupted run still knows its files.
    written: Mutex<(BTreeSet<String>, File)>,
}

impl Folder {
    pub fn open(root: &Path) -> Result<Folder> {
        let list = root.join(LIST);
        let mut files = std::fs::read_dir(root).into_iter().flatten().flatten();
        if !list.exists() && files.any(|file| !name_of(&file.path()).starts_with('.')) {
            return Err(format!(
                "{} holds files that `docs` did not make; choose another folder",
                shown(root)
            ));
        }
        let earlier = read_text(&list).unwrap_or_default().lines().map(String::from).collect();
        let opened =
            std::fs::create_dir_all(root).and_then(|()| File::options().append(true).create(true).open(list));
        let list = opened.map_err(|cause| format!("cannot write in {}: {cause}", shown(root)))?;
        Ok(Folder { root: root.into(), earlier, written: Mutex::new((BTreeSet::new(), list)) })
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let file = self.root.join(name);
        let (names, list) = &mut *locked(&self.written);
        if file.exists() && !self.earlier.contains(name) && !names.contains(name) {
            return Err(format!("{} is there already, and `docs` did not make it", shown(&file)));
        }
        writeln!(list, "{name}")
            .map_err(|cause| format!("cannot write in {}: {cause}", shown(&self.root)))?;
        names.insert(name.into());
        put(&file, bytes.as_ref())
    }

    /// Removes what only earlier runs wrote, such as a game that is no longer to be public.
    pub fn finish(self) -> Result<()> {
        let names = std::mem::take(&mut locked(&self.written).0);
        drop(self.written);
        let stale: BTreeSet<PathBuf> =
            self.earlier.difference(&names).map(|name| self.root.join(name)).collect();
        // Remove only files found by walking the folder, so that a line in the list cannot delete anything outside it.
        for file in files_in(&self.root).into_iter().filter(|file| stale.contains(file)) {
            std::fs::remove_file(&file)
                .map_err(|cause| format!("cannot remove {}: {cause}", shown(&file)))?;
        }
        put(&self.root.join(LIST), names.into_iter().map(|name| name + "\n").collect::<String>().as_bytes())
    }
}
