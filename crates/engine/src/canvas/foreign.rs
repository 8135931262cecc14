//! Drawing by another library, such as nannou, in call order with our own.

use super::Canvas;
use super::scene::{DrawCommand, Scene, Shape};
use crate::basics::maths::Vec2;
use crate::raster::blend::Blend;
use crate::raster::pixmap::Pixmap;
use std::any::Any;

/// A sequence of another library's calls, with none of ours in between.
pub trait ForeignDrawing: Any {
    /// Paints the calls on `target`.
    fn paint(&self, target: &mut Pixmap, density: f32);
    /// The checksum of what was painted, which is the same at any density. It is known only after
    /// [`paint`](ForeignDrawing::paint).
    fn checksum(&self) -> u32;
}

/// Another library's drawing, as a shape in a scene.
pub struct Foreign(pub Box<dyn ForeignDrawing>);

/// Foreign drawings cannot be compared, so a scene that has one always counts as changed.
impl PartialEq for Foreign {
    fn eq(&self, _: &Foreign) -> bool {
        false
    }
}

/// The drawing to add calls to: the canvas's last command if that is an unpainted foreign drawing, or else a
/// new one.
pub fn latest<T: ForeignDrawing + Default>(canvas: &mut Canvas) -> &mut T {
    canvas.checksum.has_foreign = true;
    canvas.record_pixels();
    let commands = &mut canvas.scene.commands;
    let is_painted = canvas.surface.get_mut().painted == commands.len();
    if is_painted || !matches!(commands.last(), Some(DrawCommand { shape: Shape::Foreign(_), .. })) {
        let shape = Shape::Foreign(Foreign(Box::new(T::default())));
        commands.push(DrawCommand { shape, pixel: 0, blend: Blend::Normal });
    }
    let Some(DrawCommand { shape: Shape::Foreign(Foreign(drawing)), .. }) = commands.last_mut() else {
        unreachable!("it was just pushed")
    };
    (&mut **drawing as &mut dyn Any).downcast_mut().expect("only one other library draws")
}

/// The checksum of the foreign drawings in a scene that has been painted. `None` if it has none.
pub fn checksum(scene: &Scene) -> Option<u32> {
    let sums = scene.commands.iter().filter_map(|command| match &command.shape {
        Shape::Foreign(Foreign(drawing)) => Some(drawing.checksum()),
        _ => None,
    });
    sums.reduce(|all, sum| all.rotate_left(1) ^ sum)
}

/// Where the x axis, the y axis and the origin lie under the present transform, in canvas pixels from the
/// middle of what is painted.
pub fn transform(canvas: &Canvas) -> [Vec2; 3] {
    let [across, down, origin] = canvas.transform.on_canvas.to_cols_array_2d().map(Vec2::from);
    let [near, far] = canvas.painted_part();
    [across, down, origin - (near + far) / 2.0]
}
