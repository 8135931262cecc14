//! Walking as seen from above, where a box slips round corners.

use crate::axis::Axis;
use sketchcade::prelude::*;

impl TileMap {
    /// Moves a box by `step`, as [`slide`](TileMap::slide) does, for a game that is seen from above. A box that
    /// only just misses a corridor slips round the corner into it.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// let mut hero = Hitbox::new(vec2(15.0, 94.0), vec2(20.0, 20.0));
    /// canvas.tiles(&level, '#');
    /// canvas.fill(SKY);
    /// for _ in 0..60 {
    ///     level.walk(&mut hero, vec2(3.0, 0.0), "#");
    ///     canvas.hitbox(hero);
    /// }
    /// ```
    pub fn walk(&self, hitbox: &mut Hitbox, mut step: Vec2, solid: &str) -> Bumps {
        let speed = step.length();
        for axis in [Axis::X, Axis::Y] {
            if let Some(sideways) = self.way_round(*hitbox, axis, step, solid) {
                axis.other().set(&mut step, constrain(sideways, -speed, speed));
                break;
            }
        }
        self.slide(hitbox, &mut step, solid)
    }

    /// If a wall stops the box along `axis`, how far to the side it could get past.
    fn way_round(&self, hitbox: Hitbox, axis: Axis, step: Vec2, solid: &str) -> Option<f32> {
        let mut ahead = hitbox;
        let forwards = constrain(axis.of(step), -self.tile_size, self.tile_size);
        axis.set(&mut ahead.position, axis.of(hitbox.position) + forwards);
        if forwards == 0.0 || !self.is_in_wall(ahead, solid) {
            return None;
        }
        let side = axis.other();
        let skin = self.skin(hitbox);
        let mut shortest: Option<f32> = None;
        for place in self.resting_places(hitbox, side, skin) {
            let sideways = place - side.of(hitbox.position);
            // A box that is steered to the side is only helped to stop at a corridor that it would pass.
            let steered = side.of(step);
            let is_wanted = steered == 0.0 || (0.0..=1.0).contains(&(sideways / steered));
            let mut beside = hitbox;
            side.set(&mut beside.position, place);
            side.set(&mut ahead.position, place);
            let is_free = !self.is_in_wall(beside, solid) && !self.is_in_wall(ahead, solid);
            if is_wanted && is_free && shortest.is_none_or(|other| sideways.abs() < other.abs()) {
                shortest = Some(sideways);
            }
        }
        shortest
    }
}
