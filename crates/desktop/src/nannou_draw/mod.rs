//! nannou's own `Draw`, laid over the canvas.

mod buffers;
mod flat;
mod gpu;
mod ovals;
mod triangles;

#[cfg(test)]
mod tests;

use nannou::Draw;
use nannou::glam::Mat4;
use sketchcade_engine::canvas::foreign::{self, ForeignDrawing};
use sketchcade_engine::raster::pixmap::Pixmap;
use sketchcade_engine::{Canvas, Vec2, vec2};
use std::cell::{Cell, RefCell};
use triangles::{Tools, Triangles};

thread_local! {
    static TOOLS: RefCell<Tools> = RefCell::default();
}

/// An unbroken run of calls on nannou's `Draw`.
#[derive(Default)]
struct Layer {
    root: Draw,
    placed: Draw,
    checksum: Cell<u32>,
}

impl ForeignDrawing for Layer {
    fn paint(&self, target: &mut Pixmap, density: f32) {
        TOOLS.with_borrow_mut(|tools| {
            let triangles = Triangles::of(&self.root, target, density, tools);
            self.checksum.set(triangles.checksum());
            if flat::can_paint(&triangles) {
                flat::paint(&triangles, &tools.letters.pixel_buffer, target);
            } else {
                gpu::paint(&self.root, triangles, target, density);
            }
        });
    }

    fn checksum(&self) -> u32 {
        self.checksum.get()
    }
}

/// Gives a [`Canvas`] its `draw` method.
pub trait NannouDraw {
    /// nannou's `Draw`, in the canvas's coordinates and under its transform, drawn in call order.
    ///
    /// Its cost grows with what it draws. Gradients, depth and nannou's blend modes need a graphics adapter.
    /// Each unbroken run of calls that uses one of them is sent to the adapter and read back, which is slow,
    /// so keep those calls together.
    ///
    /// ```
    /// # use sketchcade_desktop::NannouDraw;
    /// # use sketchcade_engine::prelude::*;
    /// # let mut canvas = Canvas::new(100, 100);
    /// canvas.draw().arrow().start(vec2(10.0, 10.0)).end(vec2(90.0, 50.0)).weight(4.0).color(GOLD);
    /// assert_eq!(canvas.get(50, 30), GOLD);
    /// ```
    fn draw(&mut self) -> &Draw;

    /// As [`draw`](NannouDraw::draw), in nannou's own coordinates: the origin is in the middle, and y points up.
    ///
    /// ```
    /// # use sketchcade_desktop::NannouDraw;
    /// # use sketchcade_engine::prelude::*;
    /// # let mut canvas = Canvas::new(100, 100);
    /// canvas.centred_draw().rect().x_y(0.0, 30.0).w_h(10.0, 10.0).color(GOLD);
    /// assert_eq!(canvas.get(50, 20), GOLD);
    /// ```
    fn centred_draw(&mut self) -> Draw;
}

impl NannouDraw for Canvas {
    fn draw(&mut self) -> &Draw {
        let [across, down, origin] = foreign::transform(self);
        let to_nannou = |vector: Vec2, w: f32| (vector * vec2(1.0, -1.0)).extend(0.0).extend(w);
        let place = Mat4::from_cols(
            to_nannou(across, 0.0),
            to_nannou(down, 0.0),
            Mat4::IDENTITY.z_axis,
            to_nannou(origin, 1.0),
        );
        let layer = foreign::latest::<Layer>(self);
        layer.placed = layer.root.transform(place);
        &layer.placed
    }

    fn centred_draw(&mut self) -> Draw {
        let middle = vec2(self.width(), self.height()) / 2.0;
        self.draw().xy(middle).scale_y(-1.0)
    }
}
