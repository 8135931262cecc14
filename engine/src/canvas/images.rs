//! Drawing pictures.

use super::Canvas;
use super::scene::{DrawCommand, Shape};
use super::sprite_key::{Placed, SpriteKey};
use super::style::Mode;
use crate::basics::maths::{Vec2, vec2};
use crate::raster::image::Image;
use crate::raster::outline::bounds;

impl Canvas {
    /// Draws a picture at its own size.
    #[track_caller]
    pub fn image(&mut self, image: &Image, x: f32, y: f32) {
        self.checksum.add([x, y]);
        let is_centred = matches!(self.style.image_mode, Mode::Center | Mode::Radius);
        let mode = if is_centred { Mode::Center } else { Mode::Corner };
        self.place_image(image, mode.corner_and_size(x, y, image.width(), image.height()));
    }

    /// Draws a picture stretched to a size.
    #[track_caller]
    pub fn image_sized(&mut self, image: &Image, x: f32, y: f32, width: f32, height: f32) {
        self.checksum.add([x, y, width, height]);
        self.place_image(image, self.style.image_mode.corner_and_size(x, y, width, height));
    }

    #[track_caller]
    fn place_image(&mut self, image: &Image, (corner, size): (Vec2, Vec2)) {
        let place = self.style.place;
        let origin = place.transform_point2(corner.min(corner + size));
        let (across, down) = (place.matrix2.x_axis * size.x.abs(), place.matrix2.y_axis * size.y.abs());
        if !self.can_draw("image", &[origin, across, down]) {
            return;
        }
        let [origin, across, down] = snap(origin, across, down);
        let [low, high] = bounds(&[origin, origin + across, origin + down, origin + across + down]);
        let (mut low, mut high) = (low.floor(), high.ceil());
        let canvas = (self.size * self.density).ceil();
        if across.perp_dot(down) == 0.0 || !(low.cmplt(canvas) & high.cmpgt(Vec2::ZERO)).all() {
            return;
        }
        // A sprite of the whole picture serves wherever it moves, but a vast one is cut to the canvas.
        if (high - low).cmpgt(canvas * 1.5).any() {
            (low, high) = (low.max(Vec2::ZERO), high.min(canvas));
        }
        let [origin, across, down] =
            [origin - low, across, down].map(|vector| [vector.x, vector.y].map(|along| (along * 4.0) as i32));
        let size = [(high.x - low.x) as usize, (high.y - low.y) as usize];
        let key = SpriteKey::Picture(Box::new(Placed { image: image.clone(), origin, across, down, size }));
        let shape = Shape::Sprite(key, [low.x as i32, low.y as i32]);
        self.scene.commands.push(DrawCommand { shape, pixel: self.style.tint, blend: self.style.blend });
    }
}

/// An upright picture lands on whole pixels, so it is crisp and tiles meet. A turned one keeps its
/// centre on a whole pixel, so it does not wobble.
fn snap(origin: Vec2, across: Vec2, down: Vec2) -> [Vec2; 3] {
    let whole = |point: Vec2| (point + vec2(0.501, 0.501)).floor();
    if across.abs().min_element() < 0.25 && down.abs().min_element() < 0.25 {
        return [whole(origin), whole(origin + across) - whole(origin), whole(origin + down) - whole(origin)];
    }
    let centre = whole(origin + (across + down) / 2.0);
    let [across, down] = [across, down].map(|side| whole(side * 2.0) / 2.0);
    [centre - (across + down) / 2.0, across, down]
}
