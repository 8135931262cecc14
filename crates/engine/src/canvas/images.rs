//! Drawing pictures.

use super::Canvas;
use super::checksum::Checksum;
use super::modes::Mode;
use super::scene::{DrawCommand, Shape};
use super::sprite_key::{Placed, SpriteKey};
use crate::basics::maths::{Vec2, vec2};
use crate::raster::blend::faded;
use crate::raster::image::Image;
use crate::raster::outline::bounds;
use crate::raster::resample::stretched;
use glam::Affine2;
use std::borrow::Cow;
use std::ops::Deref;

/// What [`Canvas::image`] can draw: an [`Image`], or another canvas such as a [layer](Canvas::layer).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a picture",
    label = "not a picture",
    note = "use `load_image(\"name.png\")`, a sheet's `frame(0)`, or a `Canvas::layer`"
)]
pub trait Picture {
    #[doc(hidden)]
    fn picture(&self) -> Cow<'_, Image>;
    #[doc(hidden)]
    fn add_to(&self, checksum: &mut Checksum);
}

impl Picture for Image {
    #[inline]
    fn picture(&self) -> Cow<'_, Image> {
        Cow::Borrowed(self)
    }

    #[inline]
    fn add_to(&self, checksum: &mut Checksum) {
        checksum.add_detail(self.checksum());
    }
}

impl Picture for Canvas {
    fn picture(&self) -> Cow<'_, Image> {
        Cow::Owned(self.to_image())
    }

    fn add_to(&self, checksum: &mut Checksum) {
        checksum.add_detail(self.checksum.whole());
        checksum.has_layer = true;
        checksum.has_foreign |= self.checksum.has_foreign;
    }
}

/// Accepts a reference to a picture, so that an extra `&` still compiles.
#[diagnostic::do_not_recommend]
impl<T: Deref<Target: Picture>> Picture for T {
    fn picture(&self) -> Cow<'_, Image> {
        (**self).picture()
    }

    fn add_to(&self, checksum: &mut Checksum) {
        (**self).add_to(checksum);
    }
}

impl Image {
    /// Makes the picture clear where `mask`, a picture or a layer, is black or clear, and leaves it where
    /// `mask` is white. As in Processing, the mask's blue counts. A mask of another size is stretched to fit.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut stripes = Image::from_fn(300, 200, |x, _| hsb(x, 80, 100));
    /// let mut hole = Canvas::layer(300, 200);
    /// hole.circle(150.0, 100.0, 160.0);
    /// stripes.mask(&hole);
    /// canvas.image(&stripes, 0.0, 0.0);
    /// ```
    pub fn mask(&mut self, mask: &impl Picture) {
        self.mask_with(&mask.picture());
    }

    fn mask_with(&mut self, mask: &Image) {
        let pixmap = self.edit();
        let mask = stretched(mask, [pixmap.width, pixmap.height]);
        for (pixel, level) in pixmap.pixels.iter_mut().zip(&mask.pixmap().pixels) {
            *pixel = faded(*pixel, *level as u8);
        }
    }
}

impl Canvas {
    /// Draws a picture or a layer at its own size.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.image(&load_image("player.png"), 50.0, 0.0);
    /// ```
    #[track_caller]
    pub fn image(&mut self, image: &impl Picture, x: f32, y: f32) {
        self.draw_image(image, vec2(x, y), None);
    }

    /// Draws a picture or a layer stretched to a size.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.image_sized(&load_image("player.png"), 30.0, 50.0, 240.0, 100.0);
    /// ```
    #[track_caller]
    pub fn image_sized(&mut self, image: &impl Picture, x: f32, y: f32, width: f32, height: f32) {
        self.draw_image(image, vec2(x, y), Some(vec2(width, height)));
    }

    /// Draws the part of a picture that the first four numbers give, in the place that the last four give.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let ship = load_image("player.png").resized(100, 100);
    /// canvas.copy(
    ///     &ship,
    ///     0.0,
    ///     0.0,
    ///     ship.width() / 2.0,
    ///     ship.height(),
    ///     100.0,
    ///     20.0,
    ///     80.0,
    ///     160.0,
    /// );
    /// ```
    #[track_caller]
    #[expect(clippy::too_many_arguments, reason = "Processing's own")]
    pub fn copy(
        &mut self,
        image: &impl Picture,
        from_x: f32,
        from_y: f32,
        from_width: f32,
        from_height: f32,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
    ) {
        self.draw_part(image, [from_x, from_y, from_width, from_height], [x, y, width, height]);
    }

    #[track_caller]
    fn draw_part(&mut self, image: &dyn Picture, from: [f32; 4], to: [f32; 4]) {
        image.add_to(&mut self.checksum);
        self.checksum.add(from);
        self.checksum.add(to);
        let corner = vec2(to[0], to[1]);
        let size = vec2(to[2], to[3]);
        if self.can_draw("copy", &[vec2(from[0], from[1]), vec2(from[2], from[3])])
            && from[2].min(from[3]) >= 1.0
        {
            self.place_image(&image.picture().part(from[0], from[1], from[2], from[3]), corner, size);
        }
    }

    #[track_caller]
    fn draw_image(&mut self, image: &dyn Picture, at: Vec2, size: Option<Vec2>) {
        image.add_to(&mut self.checksum);
        self.checksum.add([at.x, at.y]);
        if let Some(size) = size {
            self.checksum.add([size.x, size.y]);
        }
        if self.only_sums {
            return;
        }
        let image = image.picture();
        let mode = match (self.style.image_mode, size) {
            (mode, Some(_)) => mode,
            (Mode::Center | Mode::Radius, None) => Mode::Center,
            (Mode::Corner | Mode::Corners, None) => Mode::Corner,
        };
        let size = size.unwrap_or_else(|| image.size());
        let (corner, size) = mode.corner_and_size(at.x, at.y, size.x, size.y);
        self.place_image(&image, corner, size);
    }

    #[track_caller]
    fn place_image(&mut self, image: &Image, corner: Vec2, size: Vec2) {
        let place = self.transform.place;
        let far = corner + size;
        self.note_picture(corner, far);
        let reach = [corner, far, vec2(corner.x, far.y)].map(|corner| place.transform_point2(corner));
        if self.can_draw("image", &reach) {
            self.add_picture(
                image,
                [corner.min(far), corner.max(far)],
                place,
                self.style.tint,
                self.style.is_smooth && !image.is_sharp,
            );
        }
    }

    /// Adds a picture whose top left and bottom right corners are moved by `place`.
    pub(super) fn add_picture(
        &mut self,
        image: &Image,
        [near, far]: [Vec2; 2],
        place: Affine2,
        tint: u32,
        is_smooth: bool,
    ) {
        let [origin, across, down] = snap(
            [near, vec2(far.x, near.y), vec2(near.x, far.y)].map(|corner| place.transform_point2(corner)),
        );
        let [low, high] = bounds(&[origin, origin + across, origin + down, origin + across + down]);
        let (mut low, mut high) = (floor(low), -floor(-high));
        let canvas = -floor(-self.room());
        if across.perp_dot(down) == 0.0 || !(low.cmplt(canvas) & high.cmpgt(Vec2::ZERO)).all() {
            return;
        }
        if self.svg.is_some() {
            self.record_picture(image, [near, far], place, tint, is_smooth);
        }
        // A sprite of the whole picture can be reused at any position, but a very large one is cropped to the
        // canvas.
        if (high - low).cmpgt(canvas * 1.5).any() && vec2(across.x, down.y) != image.size() {
            low = low.max(Vec2::ZERO);
            high = high.min(canvas);
        }
        let [origin, across, down] =
            [origin - low, across, down].map(|vector| [vector.x, vector.y].map(|along| (along * 4.0) as i32));
        let size = [(high.x - low.x) as i32 as usize, (high.y - low.y) as i32 as usize];
        let placed = Placed { image: image.clone(), origin, across, down, size, is_smooth };
        let shape = Shape::Sprite(SpriteKey::Picture(Box::new(placed)), [low.x as i32, low.y as i32]);
        self.scene.commands.push(DrawCommand { shape, pixel: tint, blend: self.style.blend });
    }
}

/// Snaps a picture to pixels. Takes three corners, and returns the first corner and the two side vectors.
///
/// Each corner of an upright picture lands on its nearest whole pixel, so it is crisp, and tiles that
/// share a corner meet. A turned one keeps its centre on a whole pixel, so it does not wobble.
fn snap([origin, right, below]: [Vec2; 3]) -> [Vec2; 3] {
    let (across, down) = (right - origin, below - origin);
    if across.abs().min_element() < 0.25 && down.abs().min_element() < 0.25 {
        let whole = nearest_pixel(origin);
        // Rounding must not give a side a slope.
        let straight = |side: Vec2, end: Vec2| {
            (nearest_pixel(end) - whole) * if side.x.abs() > side.y.abs() { Vec2::X } else { Vec2::Y }
        };
        return [whole, straight(across, right), straight(down, below)];
    }
    let centre = nearest_pixel(origin + (across + down) / 2.0);
    let [across, down] = [across, down].map(|side| nearest_pixel(side * 2.0) / 2.0);
    [centre - (across + down) / 2.0, across, down]
}

/// Rounds to a whole pixel. The threshold is slightly off 0.5, so that rounding errors cannot separate two
/// edges that meet on a half.
#[inline]
pub(super) fn nearest_pixel(point: Vec2) -> Vec2 {
    floor(point + Vec2::splat(0.5071))
}

/// Rounds down. The numbers must fit an `i32`. `f32::floor` is a slow call on processors without SSE4.
#[inline]
fn floor(point: Vec2) -> Vec2 {
    let floor = |along: f32| {
        let whole = along as i32 as f32;
        if whole > along { whole - 1.0 } else { whole }
    };
    vec2(floor(point.x), floor(point.y))
}
