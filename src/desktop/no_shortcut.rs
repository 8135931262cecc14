//! Outside Linux, every picture goes through the graphics adapter.

use super::layout::Placement;
use crate::raster::pixmap::Pixmap;
use nannou::window::Window;

pub struct Shortcut {
    pub is_in_step: bool,
}

impl Shortcut {
    pub fn open(_window: &Window) -> Option<Shortcut> {
        None
    }

    pub fn show(&mut self, _picture: &Pixmap, _at: Placement) -> Option<()> {
        None
    }
}
