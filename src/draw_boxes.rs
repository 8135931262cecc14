//! Drawing a box, and the part of a tile map that is in sight.

use sketchcade::prelude::*;
use std::borrow::Borrow;

/// Gives a [`Canvas`] the methods that draw a [`Hitbox`] and a [`TileMap`].
pub trait DrawBoxes {
    /// Draws a box as a rectangle, whatever the [`rect_mode`](Canvas::rect_mode).
    /// `impl Borrow<Hitbox>` means that both `hitbox` and `&hitbox` are accepted.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let block = Hitbox::new(vec2(150.0, 100.0), vec2(120.0, 60.0));
    /// canvas.hitbox(block);
    /// ```
    fn hitbox(&mut self, hitbox: impl Borrow<Hitbox>);

    /// Draws a picture on a box, stretched to its size.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let hero = Hitbox::new(vec2(150.0, 100.0), vec2(96.0, 96.0));
    /// canvas.image_on(&sprite(sprites::HERO), hero);
    /// ```
    fn image_on(&mut self, picture: &Image, hitbox: impl Borrow<Hitbox>);

    /// Draws a map from [`load_tiled_map`] or [`load_ldtk_map`] with the frames of a sheet. A tile that
    /// [`set`](TileMap::set) has given another letter looks like the map's first tile with that letter.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = load_tiled_map("examples/tiled.csv", 50.0, |_| '#');
    /// canvas.no_smooth();
    /// canvas.map(&level, &load_spaced_sheet("examples/tiles.png", 8, 8, 1, 2));
    /// ```
    fn map(&mut self, map: &TileMap, sheet: &Sheet);

    /// Draws a square for each tile with this letter.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// ```
    fn tiles(&mut self, map: &TileMap, letter: char);

    /// Draws a picture on each tile with this letter, stretched to the tile's size.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tile_images(&level, '#', &sprite(sprites::WALL));
    /// canvas.tile_images(&level, 'o', &sprite(sprites::COIN));
    /// ```
    fn tile_images(&mut self, map: &TileMap, letter: char, picture: &Image);
}

// With `track_caller`, a warning names the sketch's line and not one of these.
impl DrawBoxes for Canvas {
    #[track_caller]
    fn hitbox(&mut self, hitbox: impl Borrow<Hitbox>) {
        let hitbox = hitbox.borrow();
        self.push();
        self.rect_mode(Mode::Center);
        self.rect(hitbox.position.x, hitbox.position.y, hitbox.size.x, hitbox.size.y);
        self.pop();
    }

    #[track_caller]
    fn image_on(&mut self, picture: &Image, hitbox: impl Borrow<Hitbox>) {
        let Hitbox { position, size } = *hitbox.borrow();
        self.push();
        self.image_mode(Mode::Center);
        self.image_sized(picture, position.x, position.y, size.x, size.y);
        self.pop();
    }

    #[track_caller]
    fn map(&mut self, map: &TileMap, sheet: &Sheet) {
        assert!(
            !map.is_typed(),
            "this map has letters and no numbers. Draw it with `tiles` or `tile_images`"
        );
        for (cell, look) in map.looks_within(in_sight(self, map)) {
            let tile = map.box_of(cell);
            let picture = sheet.frame(look.frame);
            if look.is_flipped_diagonally {
                // Swapping x and y is a quarter turn and a flip. The turn also swaps the other two flips.
                let flipped = picture.flip_x(look.is_flipped_y).flip_y(!look.is_flipped_x);
                self.push();
                self.translate(tile.position.x, tile.position.y);
                self.rotate(PI / 2.0);
                self.image_on(&flipped, Hitbox::new(Vec2::ZERO, tile.size));
                self.pop();
            } else {
                self.image_on(&picture.flip_x(look.is_flipped_x).flip_y(look.is_flipped_y), tile);
            }
        }
    }

    #[track_caller]
    fn tiles(&mut self, map: &TileMap, letter: char) {
        for cell in tiles_in_sight(self, map, letter) {
            let tile = map.box_of(cell);
            self.tile(tile.position, tile.size.x);
        }
    }

    #[track_caller]
    fn tile_images(&mut self, map: &TileMap, letter: char, picture: &Image) {
        self.push();
        self.image_mode(Mode::Corner);
        for cell in tiles_in_sight(self, map, letter) {
            let tile = map.box_of(cell);
            self.image_sized(picture, tile.left(), tile.top(), tile.size.x, tile.size.y);
        }
        self.pop();
    }
}

fn tiles_in_sight(canvas: &Canvas, map: &TileMap, letter: char) -> Vec<Cell> {
    map.touching(in_sight(canvas, map), letter)
}

fn in_sight(canvas: &Canvas, map: &TileMap) -> Hitbox {
    let [top_left, bottom_right] = canvas.corners_in_sight();
    // One more tile on each side, because the stroke of a tile that is just out of sight may still show.
    let margin = map.box_of(cell(0, 0)).size * 2.0;
    let centre = (top_left + bottom_right) / 2.0;
    Hitbox::new(centre, bottom_right - top_left + margin)
}

#[test]
fn a_huge_map_costs_what_is_in_sight() {
    let map = TileMap::new(&("#".repeat(999) + "\n").repeat(999), 10.0, "#");
    let mut canvas = Canvas::new(100, 100);
    canvas.translate(-5000.0, -5000.0);
    assert_eq!(tiles_in_sight(&canvas, &map, '#').len(), 12 * 12);
}
