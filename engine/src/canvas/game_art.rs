//! Ready-made drawings that several games share. Each leaves the style as it found it, and adds only
//! its own arguments to the checksum, so that its look can change without a replay seeming to differ.

use super::prelude::*;
use crate::basics::prelude::*;

impl Canvas {
    /// A row of labels along the top, each on a dark plate.
    pub fn scoreboard(&mut self, labels: &[String]) {
        labels.iter().for_each(|label| self.checksum.add_text(label));
        if self.only_sums {
            return;
        }
        let checksum = self.checksum.clone();
        self.push();
        self.reset_matrix();
        self.no_stroke();
        self.rect_mode(Mode::Corner);
        self.text_size(20.0);
        self.text_align(AlignX::Left, AlignY::Center);
        let mut x = 10.0;
        for (index, label) in labels.iter().enumerate() {
            let width = self.text_width(label) + 28.0;
            self.fill(SLATE.with_alpha(230));
            self.rounded_rect(x, 10.0, width, 36.0, 14.0);
            self.fill(if index == 0 { GOLD } else { CREAM });
            self.text(label, x + 14.0, 28.0);
            x += width + 8.0;
        }
        self.pop();
        self.checksum = checksum;
    }

    /// A chequered board in two shades of `color`.
    pub fn board(&mut self, grid: &Grid, color: Color) {
        self.checksum.add([
            grid.centre.x,
            grid.centre.y,
            grid.cell_size,
            grid.columns as f32,
            grid.rows as f32,
        ]);
        self.checksum.add_color(color);
        if self.only_sums {
            return;
        }
        let checksum = self.checksum.clone();
        self.push();
        self.no_stroke();
        self.rect_mode(Mode::Center);
        self.fill(color);
        let (centre, side) = (grid.centre, grid.cell_size);
        self.rect(centre.x, centre.y, grid.columns as f32 * side, grid.rows as f32 * side);
        self.fill(lerp_color(color, CREAM, 0.035));
        for cell in grid.free_cells(&[]).into_iter().filter(|cell| (cell.column + cell.row) % 2 == 0) {
            let at = grid.centre_of(cell);
            self.square(at.x, at.y, side);
        }
        self.pop();
        self.checksum = checksum;
    }

    /// A snake on a board, looking along `heading`. Its body is given neck first.
    pub fn snake(&mut self, grid: &Grid, head: Cell, body: &[Cell], heading: Option<Direction>) {
        for cell in body.iter().chain([&head]) {
            self.checksum.add([cell.column as f32, cell.row as f32]);
        }
        if self.only_sums {
            return;
        }
        let checksum = self.checksum.clone();
        self.push();
        self.ellipse_mode(Mode::Center);
        self.no_stroke();
        let side = grid.cell_size;
        let along = |index: usize| index as f32 / body.len().max(8) as f32;
        let width = |index: usize| side * lerp(0.8, 0.58, along(index));
        for (index, &cell) in body.iter().enumerate().rev() {
            let color = lerp_color(MINT, OCEAN, along(index + 1));
            let (from, to) =
                (grid.centre_of(cell), grid.centre_of(if index == 0 { head } else { body[index - 1] }));
            self.dot(from, width(index + 1), color);
            if from.distance(to) < side * 1.5 {
                self.link([from, to], [width(index + 1), width(index)]);
            } else {
                // A link that wraps round the board is a stub at each edge.
                let out = normalize(from - to) * side / 2.0;
                self.link([from, from + out], [width(index + 1); 2]);
                self.link([to, to - out], [width(index); 2]);
            }
        }
        let (at, forward) = (grid.centre_of(head), heading.unwrap_or(Direction::Up).vector() * side);
        self.dot(at, side * 0.98, MINT);
        for eye in [0.22, -0.22].map(|aside| at + forward * 0.12 + forward.perp() * aside) {
            self.dot(eye, side * 0.36, CREAM);
            self.dot(eye + forward * 0.06, side * 0.18, NIGHT);
        }
        self.pop();
        self.checksum = checksum;
    }

    fn link(&mut self, [from, to]: [Vec2; 2], widths: [f32; 2]) {
        let [near, far] = widths.map(|width| normalize(to - from).perp() * width / 2.0);
        let [a, b, c, d] = [from - near, to - far, to + far, from + near];
        self.quad(a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
    }

    fn dot(&mut self, at: Vec2, across: f32, color: Color) {
        self.fill(color);
        self.circle(at.x, at.y, across);
    }
}
