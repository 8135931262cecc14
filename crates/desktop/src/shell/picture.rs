//! The picture in the memory that the shell shares with an engine.

use sketchcade_engine::native::shared::Shared;
use sketchcade_engine::raster::pixmap::View;
use std::rc::Rc;

/// The last picture that an engine has shown. It keeps the shared memory mapped after that engine has exited.
#[derive(Default)]
pub struct Picture {
    pub memory: Option<Rc<Shared>>,
    pub page: usize,
    pub size: [usize; 2],
}

impl Picture {
    pub fn view(&self) -> View<'_> {
        let [width, height] = self.size;
        let pixels = self.memory.as_ref().map_or(&[][..], |memory| memory.page(self.page));
        View { width, height, stride: width, pixels }
    }
}
