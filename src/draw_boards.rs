//! Ready-made drawings that several games share.

use sketchcade::helping::Fact;
use sketchcade::prelude::*;

/// Gives a [`Canvas`] a scoreboard, a board and a snake. Each leaves the style as it found it.
pub trait DrawBoards {
    /// A row of labels along the top, each on a dark plate.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// canvas.scoreboard(&[format!("Score {}", 120), format!("Lives {}", 3)]);
    /// ```
    fn scoreboard(&mut self, labels: &[String]);

    /// A chequered board in two shades of `color`.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
    /// canvas.board(&grid, SLATE);
    /// ```
    fn board(&mut self, grid: &Grid, color: Color);

    /// A snake on a board, looking along `heading`. Its body is given neck first.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let grid = Grid::new(6, 4, vec2(150.0, 100.0), 40.0);
    /// canvas.board(&grid, SLATE);
    /// canvas.snake(
    ///     &grid,
    ///     cell(4, 1),
    ///     &[cell(3, 1), cell(2, 1), cell(2, 2)],
    ///     Some(Direction::Right),
    /// );
    /// ```
    fn snake(&mut self, grid: &Grid, head: Cell, body: &[Cell], heading: Option<Direction>);
}

// `decoration` adds only the facts to the checksum that a replay stores, and not each shape that is drawn.
// So the look of these drawings can change, and old replays still match.
impl DrawBoards for Canvas {
    fn scoreboard(&mut self, labels: &[String]) {
        let facts: Vec<Fact> = labels.iter().map(|label| Fact::Text(label)).collect();
        self.decoration(&facts, |canvas| draw_scoreboard(canvas, labels));
    }

    fn board(&mut self, grid: &Grid, color: Color) {
        let facts = [
            Fact::Number(grid.centre.x),
            Fact::Number(grid.centre.y),
            Fact::Number(grid.cell_size),
            Fact::Number(grid.columns as f32),
            Fact::Number(grid.rows as f32),
            Fact::Color(color),
        ];
        self.decoration(&facts, |canvas| draw_board(canvas, grid, color));
    }

    fn snake(&mut self, grid: &Grid, head: Cell, body: &[Cell], heading: Option<Direction>) {
        let mut facts = Vec::new();
        // The cells of the body, and then the head.
        for cell in body.iter().chain([&head]) {
            facts.push(Fact::Number(cell.column as f32));
            facts.push(Fact::Number(cell.row as f32));
        }
        self.decoration(&facts, |canvas| {
            canvas.ellipse_mode(Mode::Center);
            canvas.no_stroke();
            draw_body(canvas, grid, head, body);
            draw_head(canvas, grid, head, heading.unwrap_or(Direction::Up));
        });
    }
}

fn draw_scoreboard(canvas: &mut Canvas, labels: &[String]) {
    canvas.reset_matrix();
    canvas.no_stroke();
    canvas.rect_mode(Mode::Corner);
    canvas.text_size(20.0);
    canvas.text_align(AlignX::Left, AlignY::Center);
    let mut x = 10.0;
    for (index, label) in labels.iter().enumerate() {
        let width = canvas.text_width(label) + 28.0;
        canvas.fill(SLATE.with_alpha(230));
        canvas.rounded_rect(x, 10.0, width, 36.0, 14.0);
        canvas.fill(if index == 0 { GOLD } else { CREAM });
        canvas.text(label, x + 14.0, 28.0);
        x += width + 8.0;
    }
}

fn draw_board(canvas: &mut Canvas, grid: &Grid, color: Color) {
    let side = grid.cell_size;
    canvas.no_stroke();
    canvas.rect_mode(Mode::Center);
    canvas.fill(color);
    canvas.rect(grid.centre.x, grid.centre.y, grid.columns as f32 * side, grid.rows as f32 * side);
    canvas.fill(lerp_color(color, CREAM, 0.035));
    for cell in grid.free_cells(&[]) {
        if (cell.column + cell.row) % 2 == 0 {
            let at = grid.centre_of(cell);
            canvas.square(at.x, at.y, side);
        }
    }
}

/// Draws from the tail to the neck, so that each part lies over the one behind it.
fn draw_body(canvas: &mut Canvas, grid: &Grid, head: Cell, body: &[Cell]) {
    let side = grid.cell_size;
    let share_of_length = |index: usize| index as f32 / body.len().max(8) as f32;
    for index in (0..body.len()).rev() {
        let from = grid.centre_of(body[index]);
        let to = grid.centre_of(if index == 0 { head } else { body[index - 1] });
        let from_width = side * lerp(0.8, 0.58, share_of_length(index + 1));
        let to_width = side * lerp(0.8, 0.58, share_of_length(index));
        draw_dot(canvas, from, from_width, lerp_color(MINT, OCEAN, share_of_length(index + 1)));
        if from.distance(to) < side * 1.5 {
            draw_link(canvas, from, to, from_width, to_width);
        } else {
            // A link that wraps round the board is drawn as a short stub at each edge.
            let out = normalize(from - to) * side / 2.0;
            draw_link(canvas, from, from + out, from_width, from_width);
            draw_link(canvas, to, to - out, to_width, to_width);
        }
    }
}

fn draw_head(canvas: &mut Canvas, grid: &Grid, head: Cell, heading: Direction) {
    let side = grid.cell_size;
    let centre = grid.centre_of(head);
    let forward = heading.vector() * side;
    draw_dot(canvas, centre, side * 0.98, MINT);
    for aside in [0.22, -0.22] {
        let eye = centre + forward * 0.12 + forward.perp() * aside;
        draw_dot(canvas, eye, side * 0.36, CREAM);
        draw_dot(canvas, eye + forward * 0.06, side * 0.18, NIGHT);
    }
}

fn draw_link(canvas: &mut Canvas, from: Vec2, to: Vec2, from_width: f32, to_width: f32) {
    let sideways = normalize(to - from).perp();
    let near = sideways * from_width / 2.0;
    let far = sideways * to_width / 2.0;
    let [a, b, c, d] = [from - near, to - far, to + far, from + near];
    canvas.quad(a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
}

fn draw_dot(canvas: &mut Canvas, at: Vec2, across: f32, color: Color) {
    canvas.fill(color);
    canvas.circle(at.x, at.y, across);
}
