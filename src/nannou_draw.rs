//! nannou's own `Draw`, laid over the canvas.

mod flat;
mod gpu;

use nannou::Draw;
use nannou::draw::DrawCommand;
use nannou::glam::Mat4;
use sketchcade_engine::canvas::foreign::{self, ForeignDrawing};
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::{Canvas, Vec2, vec2};

/// An unbroken run of calls on nannou's `Draw`.
#[derive(Default)]
struct Layer {
    root: Draw,
    placed: Draw,
}

impl ForeignDrawing for Layer {
    fn paint(&self, target: &mut Pixmap, density: f32) {
        let commands: Vec<DrawCommand> = self.root.drain_commands().collect();
        match flat::Triangles::of(&self.root, &commands) {
            Some(triangles) => triangles.paint(target, density),
            None => gpu::paint(&self.root, commands, target, density),
        }
    }
}

/// Gives a [`Canvas`] its `draw` method.
pub trait NannouDraw {
    /// nannou's `Draw`, in the canvas's coordinates and under its transform, drawn in call order.
    ///
    /// Its ellipses, rectangles, triangles, quads, lines and arrows cost in step with their size. A run
    /// of calls with anything else in it needs a graphics adapter, and a trip there and back for the
    /// whole canvas, so keep those calls together.
    ///
    /// ```
    /// # use sketchcade::prelude::*;
    /// # let mut canvas = Canvas::new(100, 100);
    /// canvas.draw().arrow().start(vec2(10.0, 10.0)).end(vec2(90.0, 50.0)).weight(4.0).color(GOLD);
    /// assert_eq!(canvas.get(50, 30), GOLD);
    /// ```
    fn draw(&mut self) -> &Draw;
}

impl NannouDraw for Canvas {
    fn draw(&mut self) -> &Draw {
        let [across, down, origin] = foreign::transform(self);
        let to_nannou = |vector: Vec2, w: f32| (vector * vec2(1.0, -1.0)).extend(0.0).extend(w);
        let place = Mat4::from_cols(
            to_nannou(across, 0.0),
            to_nannou(down, 0.0),
            Mat4::IDENTITY.z_axis,
            to_nannou(origin - vec2(self.width(), self.height()) / 2.0, 1.0),
        );
        let layer = foreign::latest::<Layer>(self);
        layer.placed = layer.root.transform(place);
        &layer.placed
    }
}
