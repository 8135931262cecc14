//! Moves a box through a map, and stops it at the walls.

use crate::axis::Axis;
use sketchcade::helping::warn_once;
use sketchcade::prelude::*;
use std::ops::Range;

/// The most tiles by which `slide` pushes a box out of a wall.
const LONGEST_PUSH: f32 = 8.0;

/// Which ways a box was going when something stopped it. `down` means that it stands on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Bumps {
    /// It met a wall on its left.
    pub left: bool,
    /// It met a wall on its right.
    pub right: bool,
    /// It met a ceiling.
    pub up: bool,
    /// It met a floor.
    pub down: bool,
}

impl Bumps {
    /// `lost` is the part of a velocity that has been stopped.
    pub(crate) fn of(lost: Vec2) -> Bumps {
        Bumps { left: lost.x < 0.0, right: lost.x > 0.0, up: lost.y < 0.0, down: lost.y > 0.0 }
    }
}

impl TileMap {
    /// The same map, in which the tiles with these letters stop a box only from above, so that it can jump up
    /// through them. List them in `solid` too. To drop down through them, leave them out of it.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n......\n.====.", 50.0, "=").one_way("=");
    /// let mut hero = Hitbox::new(vec2(60.0, 190.0), vec2(16.0, 16.0));
    /// let mut velocity = vec2(14.0, -48.0);
    /// canvas.tiles(&level, '=');
    /// for _ in 0..13 {
    ///     velocity.y += 6.0;
    ///     level.slide(&mut hero, &mut velocity, "=");
    ///     canvas.hitbox(hero);
    /// }
    /// ```
    #[must_use = "this gives back the changed map"]
    pub fn one_way(self, letters: &str) -> TileMap {
        TileMap { one_way: letters.into(), ..self }
    }

    /// Moves a box by `velocity`, however fast, and slides it along the tiles whose letters are in
    /// `solid`. The part of the velocity that runs into a tile becomes 0.
    ///
    /// A box that begins in such a tile is first pushed out, by the shortest way. With no room, it stays still.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// let mut hero = Hitbox::new(vec2(10.0, 10.0), vec2(16.0, 16.0));
    /// for _ in 0..10 {
    ///     level.slide(&mut hero, &mut vec2(20.0, 14.0), "#");
    ///     canvas.hitbox(hero);
    /// }
    /// canvas.tiles(&level, '#');
    /// ```
    pub fn slide(&self, hitbox: &mut Hitbox, velocity: &mut Vec2, solid: &str) -> Bumps {
        self.slide_among(hitbox, velocity, solid, &[])
    }

    /// As [`slide`](TileMap::slide), and `boxes` stop it too. They may move: see [`Hitbox::carry`].
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// let mut hero = Hitbox::new(vec2(10.0, 10.0), vec2(16.0, 16.0));
    /// let block = Hitbox::new(vec2(180.0, 80.0), vec2(30.0, 40.0));
    /// for _ in 0..10 {
    ///     level.slide_among(&mut hero, &mut vec2(20.0, 14.0), "#", &[block]);
    ///     canvas.hitbox(hero);
    /// }
    /// canvas.hitbox(block);
    /// canvas.tiles(&level, '#');
    /// ```
    pub fn slide_among(
        &self,
        hitbox: &mut Hitbox,
        velocity: &mut Vec2,
        solid: &str,
        boxes: &[Hitbox],
    ) -> Bumps {
        let before = *velocity;
        hitbox.leave(boxes);
        if self.is_in_wall(*hitbox, solid) && !self.push_out(hitbox, solid) {
            warn_once("no room to slide", || {
                let Hitbox { position, size } = *hitbox;
                format!(
                    "`slide` cannot move the box at {position}: its size is {size}, and the tiles leave no room"
                )
            });
            *velocity = Vec2::ZERO;
        }
        // The box moves along x and then along y. Steps of at most half a tile keep it near the straight path.
        let steps = (2.0 * velocity.abs().max_element() / self.tile_size).ceil().clamp(1.0, 10_000.0);
        for _ in 0..steps as u32 {
            for axis in [Axis::X, Axis::Y] {
                if self.move_along(hitbox, axis, axis.of(*velocity) / steps, solid, boxes) {
                    axis.set(velocity, 0.0);
                }
            }
        }
        hitbox.note_tested();
        Bumps::of(before - *velocity)
    }

    /// Does the tile in this cell stop a box?
    fn is_wall(&self, cell: Cell, solid: &str, is_falling: bool) -> bool {
        let letter = self.get(cell);
        solid.contains(letter) && (is_falling || !self.one_way.contains(letter))
    }

    pub(super) fn is_in_wall(&self, hitbox: Hitbox, solid: &str) -> bool {
        let skin = Vec2::splat(self.skin(hitbox));
        let from = ((hitbox.top_left() + skin) / self.tile_size).floor();
        let to = ((hitbox.bottom_right() - skin) / self.tile_size).ceil();
        for row in self.clipped(from.y, to.y, Axis::Y) {
            for column in self.clipped(from.x, to.x, Axis::X) {
                if self.is_wall(cell(column, row), solid, false) {
                    return true;
                }
            }
        }
        false
    }

    /// Moves a box to the nearest place where it is in no wall. Returns false if there is no such place.
    // `cold` tells the compiler that this is rarely called, which keeps `slide` fast.
    #[cold]
    fn push_out(&self, hitbox: &mut Hitbox, solid: &str) -> bool {
        let Hitbox { position, size } = *hitbox;
        // The box is pushed by at most half its size, so that it cannot come out on the far side of a wall. If its
        // centre is inside the wall, that is not enough, and it may go one tile farther.
        let is_buried = self.is_wall(self.cell_at(position), solid, false);
        let spare = if is_buried { self.tile_size } else { self.skin(*hitbox) };
        let xs = self.resting_places(*hitbox, Axis::X, spare);
        let ys = self.resting_places(*hitbox, Axis::Y, spare);
        let mut places = Vec::new();
        for &x in &xs {
            for &y in &ys {
                places.push(vec2(x, y));
            }
        }
        // Distances are measured from just above the box, so that up wins if two ways are equally short.
        let start = position - vec2(0.0, self.skin(*hitbox));
        places.sort_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
        for place in places {
            if !self.is_in_wall(Hitbox::new(place, size), solid) {
                hitbox.position = place;
                return true;
            }
        }
        false
    }

    /// The centres to try along one axis: the present one, and each that puts a side of the box on a tile's edge.
    /// None is farther away than half the box and `spare` pixels.
    pub(super) fn resting_places(&self, hitbox: Hitbox, axis: Axis, spare: f32) -> Vec<f32> {
        let centre = axis.of(hitbox.position);
        let half = axis.of(hitbox.half());
        let reach = (half + spare).min(LONGEST_PUSH * self.tile_size);
        let mut places = vec![centre];
        for side in [half, -half] {
            let first = ((centre + side - reach) / self.tile_size).ceil() as i32;
            let last = ((centre + side + reach) / self.tile_size).floor() as i32;
            for edge in first..=last {
                places.push(edge as f32 * self.tile_size - side);
            }
        }
        places
    }

    /// Moves a box `distance` pixels along one axis. Returns true if a tile or one of `boxes` stopped it.
    fn move_along(
        &self,
        hitbox: &mut Hitbox,
        axis: Axis,
        distance: f32,
        solid: &str,
        boxes: &[Hitbox],
    ) -> bool {
        let centre = axis.of(hitbox.position);
        let stop = hitbox.stop_among(boxes, axis, distance);
        // Only a wall that comes before that stop matters.
        let distance = stop.map_or(distance, |stop| (stop - centre).abs().copysign(distance));
        let centre_to_front = axis.of(hitbox.half()) * distance.signum();
        let wall = self.first_wall(*hitbox, axis, centre + centre_to_front, distance, solid);
        let new_centre = match wall {
            Some(edge) => edge as f32 * self.tile_size - centre_to_front,
            None => stop.unwrap_or(centre + distance),
        };
        axis.set(&mut hitbox.position, new_centre);
        wall.is_some() || stop.is_some()
    }

    /// The near edge of the first wall that the `front` of a box meets within `distance`. The edge is counted in
    /// tiles from the origin. Here a line is a column for `Axis::X`, and a row for `Axis::Y`.
    fn first_wall(&self, hitbox: Hitbox, axis: Axis, front: f32, distance: f32, solid: &str) -> Option<i32> {
        let skin = self.skin(hitbox);
        let beside = self.covered(hitbox, axis.other());
        if distance > 0.0 {
            let from = ((front - skin) / self.tile_size).ceil();
            let to = ((front + distance) / self.tile_size).floor() + 1.0;
            for line in self.clipped(from, to, axis) {
                if self.has_wall(axis, line, beside.clone(), solid, matches!(axis, Axis::Y)) {
                    return Some(line);
                }
            }
        } else if distance < 0.0 {
            let from = ((front + distance) / self.tile_size).ceil() - 1.0;
            let to = ((front + skin) / self.tile_size).floor();
            for line in self.clipped(from, to, axis).rev() {
                if self.has_wall(axis, line, beside.clone(), solid, false) {
                    // Going left or up, the box meets the tile's right or bottom edge.
                    return Some(line + 1);
                }
            }
        }
        None
    }

    /// Is there a solid tile in this `part` of a column (for `Axis::X`) or of a row (for `Axis::Y`)?
    fn has_wall(&self, axis: Axis, line: i32, part: Range<i32>, solid: &str, is_falling: bool) -> bool {
        for beside in part {
            if self.is_wall(axis.cell(line, beside), solid, is_falling) {
                return true;
            }
        }
        false
    }
}
