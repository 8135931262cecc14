//! Drawing that is left out of the checksum, so that its look can change without failing a replay's checks.

use super::Canvas;
use crate::basics::color::Color;

/// Something that a [decoration](Canvas::decoration) shows.
#[derive(Clone, Copy, Debug)]
pub enum Fact<'a> {
    /// A place, a size or a count.
    Number(f32),
    /// A label.
    Text(&'a str),
    /// A colour.
    Color(Color),
}

impl Canvas {
    /// Draws between a `push` and a `pop`. A replay checks only the `facts`, and not how they are drawn.
    ///
    /// ```no_run
    /// # use sketchcade_engine::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.decoration(&[], |canvas| {
    ///     canvas.fill(SLATE);
    ///     canvas.rect(20.0, 20.0, 260.0, 160.0);
    /// });
    /// ```
    #[track_caller]
    pub fn decoration(&mut self, facts: &[Fact], draw: impl FnOnce(&mut Canvas)) {
        for fact in facts {
            match *fact {
                Fact::Number(number) => self.checksum.add([number]),
                Fact::Text(text) => self.checksum.add_text(text),
                Fact::Color(color) => self.checksum.add_color(color),
            }
        }
        if !self.only_sums {
            let checksum = self.checksum.clone();
            let first_mark = self.marks.as_ref().map_or(0, |marks| marks.shown.len());
            self.push();
            draw(self);
            self.claim_marks_from(first_mark);
            self.pop();
            self.checksum = checksum;
        }
    }
}
