//! A frozen frame that is panned and zoomed, and what is outlined on it.

use crate::basics::prelude::*;
use crate::canvas::lens::Lens;
use crate::canvas::prelude::*;
use crate::raster::pixmap::Pixmap;
use crate::timeline::run::Run;
use serde::{Deserialize, Serialize};

/// The radius, in canvas pixels, of a `Vec2` tweak's handle.
pub const HANDLE_RADIUS: f32 = 9.0;

/// The pan and the zoom of a frozen frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Framing {
    /// The point of the canvas that is shown at the top left.
    corner: Vec2,
    pub zoom: f32,
}

impl Framing {
    /// The canvas as it is.
    pub const WHOLE: Framing = Framing { corner: Vec2::ZERO, zoom: 1.0 };

    /// Converts a point of the panned and zoomed picture to a point of the canvas.
    pub fn to_canvas(self, shown: Vec2) -> Vec2 {
        self.corner + shown / self.zoom
    }

    /// Where this point of the canvas is shown.
    pub fn to_shown(self, on_canvas: Vec2) -> Vec2 {
        (on_canvas - self.corner) * self.zoom
    }

    pub fn pan(&mut self, shown: Vec2) {
        self.corner -= shown / self.zoom;
    }

    /// Zooms about the point `around`, which does not move on screen.
    pub fn zoom_by(&mut self, factor: f32, around: Vec2) {
        let fixed = self.to_canvas(around);
        self.zoom = constrain(self.zoom * factor, 0.1, 16.0);
        self.corner = fixed - around / self.zoom;
    }

    /// The lens for a picture that has this density and size before any pan or zoom. `None` if there is no
    /// pan or zoom.
    pub fn lens(self, density: f32, size: [usize; 2]) -> Option<Lens> {
        let density = density * self.zoom;
        (self != Framing::WHOLE).then(|| Lens { density, corner: (self.corner * density).round(), size })
    }
}

/// Paints the present tick through a lens. `plain` is the painter's picture, with no pan or zoom.
pub fn paint(run: &Run, mut canvas: Canvas, lens: Lens, plain: &Pixmap) -> Pixmap {
    canvas.put_lens(lens);
    canvas.wipe(NIGHT);
    let is_drawn = run.world.view_with(&run.coming_tweaks().into(), &mut canvas).is_ok();
    // A tick that draws over earlier ticks, or reads pixels, cannot be drawn again through a lens. Its plain
    // picture is enlarged instead.
    if !is_drawn || !canvas.stands_alone || canvas.was_read {
        canvas.begin_tick(run.world.game.moment(run.world.seed));
        canvas.wipe(NIGHT);
        let mut pixels = plain.clone();
        pixels.clear_spare();
        canvas.image_sized(&Image::from_pixmap(pixels), 0.0, 0.0, canvas.width(), canvas.height());
    }
    canvas.paint_scene_and_keep_it();
    canvas.pixmap
}

/// What is drawn over a frame that is being inspected. Its points are given after the pan and the zoom.
#[derive(Default)]
pub struct Outlines {
    /// Each box's top left and bottom right corners, and its colour.
    pub boxes: Vec<([Vec2; 2], Color)>,
    pub handles: Vec<(Vec2, &'static str)>,
}

impl Outlines {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.no_fill();
        canvas.rect_mode(Mode::Corners);
        // A dark rim keeps each box visible on any background.
        for is_rim in [true, false] {
            canvas.stroke_weight(if is_rim { 3.5 } else { 1.5 });
            for ([near, far], color) in &self.boxes {
                canvas.stroke(if is_rim { NIGHT } else { *color });
                canvas.rect(near.x, near.y, far.x, far.y);
            }
        }
        canvas.text_size(13.0);
        canvas.text_align(AlignX::Left, AlignY::Center);
        canvas.stroke_weight(2.0);
        for (at, name) in &self.handles {
            let left = at.x + HANDLE_RADIUS + 3.0;
            canvas.no_stroke();
            canvas.fill(NIGHT.with_alpha(200));
            canvas.rounded_rect(left, at.y - 10.0, left + canvas.text_width(name) + 10.0, at.y + 10.0, 6.0);
            canvas.fill(CREAM);
            canvas.text(name, left + 5.0, at.y);
            canvas.fill(GOLD);
            canvas.stroke(NIGHT);
            canvas.circle(at.x, at.y, 2.0 * HANDLE_RADIUS);
        }
    }
}
