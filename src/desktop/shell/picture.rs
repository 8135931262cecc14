//! The memory that the shell shares with an engine, and the picture in it.

#[cfg(target_os = "linux")]
use super::memory_file::MemoryFile as SharedFile;
use sketchcade_engine::native::shared::{self, Shared};
use sketchcade_engine::raster::pixmap::View;
use std::io;
use std::rc::Rc;
#[cfg(not(target_os = "linux"))]
use tempfile::NamedTempFile as SharedFile;

pub struct Memory {
    pub shared: Shared,
    /// After `shared`, as Windows cannot remove a file that is mapped.
    pub file: SharedFile,
}

impl Memory {
    pub fn new() -> io::Result<Memory> {
        let file = SharedFile::new()?;
        file.as_file().set_len(shared::BYTES as u64)?;
        Ok(Memory { shared: Shared::map(file.as_file())?, file })
    }
}

/// The last that an engine has shown. It lasts when that engine has gone.
#[derive(Default)]
pub struct Picture {
    pub memory: Option<Rc<Memory>>,
    pub page: usize,
    pub size: [usize; 2],
}

impl Picture {
    pub fn view(&self) -> View<'_> {
        let [width, height] = self.size;
        let pixels = self.memory.as_ref().map_or(&[][..], |memory| memory.shared.page(self.page));
        View { width, height, stride: width, pixels }
    }
}
