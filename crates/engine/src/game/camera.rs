//! Drawing through the game's camera, and outside it.

use crate::canvas::Canvas;

impl Canvas {
    /// From here on, draws straight on the canvas: for the score, or a sky that stays still.
    /// It undoes every `translate`, `rotate` and `scale` too.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.circle(150.0, 100.0, 120.0);
    /// canvas.no_camera();
    /// canvas.text("This stays put", 10.0, 26.0);
    /// ```
    pub fn no_camera(&mut self) {
        self.reset_matrix();
    }

    /// From here on, draws in the world again, as `view` does at first.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.no_camera();
    /// canvas.text("This stays put", 10.0, 26.0);
    /// canvas.use_camera();
    /// canvas.circle(150.0, 100.0, 120.0);
    /// ```
    pub fn use_camera(&mut self) {
        self.reset_matrix();
        self.look_through(self.seen_through.transform());
    }
}
