//! Hands pixels straight to the X server. Where the graphics adapter is only software, it takes
//! several times as long to copy a picture as we take to draw one.

use super::layout::Placement;
use crate::raster::pixmap::Pixmap;
use nannou::window::Window;
use softbuffer::{Context, Rect, Surface};
use std::num::NonZero;

pub struct Shortcut {
    surface: Surface,
    /// The window still shows what the surface's buffer holds.
    pub is_in_step: bool,
}

impl Shortcut {
    /// `None` on Wayland.
    pub fn open(window: &Window) -> Option<Shortcut> {
        // SAFETY: the window and its display last until the process exits.
        let surface =
            unsafe { Surface::new(&Context::new(window.winit_window()).ok()?, window.winit_window()) };
        Some(Shortcut { surface: surface.ok()?, is_in_step: false })
    }

    /// Sends the rows that changed. `None` if the picture does not lie wholly in the window.
    pub fn show(&mut self, picture: &Pixmap, at: Placement) -> Option<()> {
        let [width, height, left, top] =
            [at.window.x, at.window.y, at.corner.x, at.corner.y].map(|n| n as usize);
        if left + picture.width > width || top + picture.height > height {
            return None;
        }
        let side = |pixels: usize| NonZero::new(pixels as u32);
        self.surface.resize(side(width)?, side(height)?).ok()?;
        let mut buffer = self.surface.buffer_mut().ok()?;
        let is_whole = !std::mem::replace(&mut self.is_in_step, true) || buffer.age() == 0;
        let mut damage: Vec<Rect> = Vec::new();
        for (y, row) in (top..).zip(picture.rows()) {
            let shown = &mut buffer[y * width + left..][..row.len()];
            if is_whole || shown != row {
                shown.copy_from_slice(row);
                match damage.last_mut() {
                    Some(band) if band.y + band.height.get() == y as u32 => {
                        band.height = band.height.saturating_add(1)
                    }
                    _ => damage.push(Rect {
                        x: left as u32,
                        y: y as u32,
                        width: side(row.len())?,
                        height: side(1)?,
                    }),
                }
            }
        }
        buffer.present_with_damage(&damage).ok()
    }
}
