//! Fit the falling pieces into full rows. One question, `fits`, decides every move, turn and fall.
//! Left and Right move, Down hurries, Up and Z turn, Space drops, and C holds a piece for later.

use sketchcade::prelude::*;

tweaks! {
    /// Whether a piece that cannot turn where it is tries the places nearby.
    kicks: bool = true;
    /// An order to repeat, such as IOT. Empty is random.
    pieces: &str = "", check_pieces;
    /// Rows that a game starts with, such as ####..####/####..####
    board: &str = "", check_board;
}

/// Each piece's letter, its box, and its colour.
const SHAPES: [(char, &str, Color); 7] = [
    ('I', "..../####/..../....", SKY),
    ('J', "#../###/...", OCEAN),
    ('L', "..#/###/...", AMBER),
    ('S', ".##/##./...", MINT),
    ('T', ".#./###/...", ORCHID),
    ('Z', "##./.##/...", CORAL),
    ('O', "##/##", CREAM),
];

/// The places to try, with y up, when turning clockwise from each of the four ways round.
const KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const LONG_KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

const WELL: Grid = Grid::new(10, 20, vec2(340.0, 336.0), 32.0);

#[derive(Clone, Copy, Default)]
struct Piece {
    letter: char,
    cells: [Cell; 4],
    /// The top left of the box in which it turns, and that box's side.
    corner: Cell,
    side: i32,
    /// Quarter turns clockwise, 0 to 3.
    turns: usize,
}

#[derive(Clone, Default)]
struct Model {
    /// Rows from the top. A cell is `.`, or the letter of the piece that filled it.
    well: Vec<Vec<char>>,
    piece: Piece,
    coming: Vec<char>,
    held: Option<char>,
    has_held: bool,
    fall: StepTimer,
    /// Ticks since the piece touched down, how often that count began again, and its lowest row.
    rested: u32,
    restarts: u32,
    lowest: i32,
    score: u32,
    lines: u32,
    seconds: u32,
}

fn main() {
    sketch(model)
        .size(680, 700)
        .update(update)
        .view(view)
        .watch(watch)
        .arcade(|model| model.score)
        .controls("Arrows move  ·  Up, Z turn  ·  Space drop  ·  C hold")
        .autopilot(autopilots::falling_blocks::play)
        .run();
}

fn model(game: &mut Game) -> Model {
    let mut model = Model::default();
    for row in board().split_terminator('/') {
        model.well.push(row.trim().chars().collect());
    }
    top_up(&mut model.well);
    next_piece(game, &mut model);
    model
}

fn update(game: &mut Game, model: &mut Model) {
    model.seconds = game.play_ticks() / 60;
    if game.pressed(Key::C) && !model.has_held {
        return hold(game, model);
    }
    steer(game, model);
    if game.pressed(Key::Space) {
        model.piece = landed(&model.well, model.piece);
        return lock(game, model);
    }
    fall(game, model);
    if model.rested > 30 && !fits(&model.well, moved(model.piece, 0, 1)) {
        lock(game, model);
    }
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.board(&WELL, SLATE);
    canvas.no_stroke();
    canvas.rect_mode(Mode::Center);
    canvas.text_align(AlignX::Center, AlignY::Center);
    for cell in WELL.free_cells(&[]) {
        let letter = model.well[cell.row as usize][cell.column as usize];
        if letter != '.' {
            draw_block(canvas, WELL.centre_of(cell), letter, 255);
        }
    }
    for (piece, alpha) in [(landed(&model.well, model.piece), 60), (model.piece, 255)] {
        for cell in piece.cells {
            draw_block(canvas, WELL.centre_of(cell), piece.letter, alpha);
        }
    }
    draw_shelf(canvas, "Hold", model.held.as_slice(), 90.0);
    draw_shelf(canvas, "Next", &model.coming[..3], 590.0);
    draw_number(canvas, "Score", model.score.to_string(), 90.0, 300.0);
    draw_number(canvas, "Rows", model.lines.to_string(), 90.0, 390.0);
    draw_number(canvas, "Level", level(model).to_string(), 90.0, 480.0);
    draw_number(canvas, "Time", format!("{}:{:02}", model.seconds / 60, model.seconds % 60), 90.0, 570.0);
}

fn watch(watch: &mut Watch, model: &Model) {
    let mut cells = model.piece.cells;
    cells.sort_by_key(|cell| (cell.row, cell.column));
    let mut rows = Vec::new();
    for row in &model.well {
        rows.push(String::from_iter(row.iter().map(|&letter| if letter == '.' { '.' } else { '#' })));
    }
    watch.add("score", &model.score);
    watch.add("lines", &model.lines);
    watch.add("level", &level(model));
    watch.add("piece", &cells);
    watch.add("board", &rows);
}

fn level(model: &Model) -> u32 {
    u32::min(1 + model.lines / 10, 15)
}

/// Above the well, every cell is free.
fn fits(well: &[Vec<char>], piece: Piece) -> bool {
    piece.cells.iter().all(|cell| {
        WELL.contains(Cell { row: cell.row.max(0), ..*cell })
            && (cell.row < 0 || well[cell.row as usize][cell.column as usize] == '.')
    })
}

fn moved(piece: Piece, right: i32, down: i32) -> Piece {
    Piece {
        cells: piece.cells.map(|cell| cell.moved(right, down)),
        corner: piece.corner.moved(right, down),
        ..piece
    }
}

fn landed(well: &[Vec<char>], mut piece: Piece) -> Piece {
    while fits(well, moved(piece, 0, 1)) {
        piece = moved(piece, 0, 1);
    }
    piece
}

fn turned_clockwise(piece: Piece) -> Piece {
    let corner = piece.corner;
    let turn =
        |cell: Cell| corner.moved(piece.side - 1 - (cell.row - corner.row), cell.column - corner.column);
    Piece { cells: piece.cells.map(turn), turns: (piece.turns + 1) % 4, ..piece }
}

/// The piece after a quarter turn, clockwise for a `way` of 1 and back for -1, if it fits anywhere.
fn turned(well: &[Vec<char>], before: Piece, way: i32) -> Option<Piece> {
    let mut after = turned_clockwise(before);
    if way < 0 {
        after = turned_clockwise(turned_clockwise(after));
    }
    let table = if before.letter == 'I' { LONG_KICKS } else { KICKS };
    let places = table[if way > 0 { before.turns } else { after.turns }];
    let tries = places.map(|(right, up)| moved(after, right * way, -up * way));
    tries.into_iter().take(if kicks() { 5 } else { 1 }).find(|&piece| fits(well, piece))
}

fn is_asked(game: &Game, direction: Direction) -> bool {
    direction.keys().iter().any(|&key| game.repeated(key, 10, 2))
}

fn steer(game: &mut Game, model: &mut Model) {
    for (key, way) in [(Key::Up, 1), (Key::W, 1), (Key::Z, -1)] {
        if game.pressed(key)
            && let Some(piece) = turned(&model.well, model.piece, way)
        {
            shift_to(game, model, piece);
        }
    }
    for (direction, right) in [(Direction::Left, -1), (Direction::Right, 1)] {
        if is_asked(game, direction) && fits(&model.well, moved(model.piece, right, 0)) {
            shift_to(game, model, moved(model.piece, right, 0));
        }
    }
}

fn shift_to(game: &mut Game, model: &mut Model, piece: Piece) {
    model.piece = piece;
    game.play(Sound::Blip);
    if model.rested > 0 && model.restarts < 15 {
        model.rested = 0;
        model.restarts += 1;
    }
}

fn fall(game: &Game, model: &mut Model) {
    let mut seconds = 1.0;
    for _ in 1..level(model) {
        seconds *= 0.8 - 0.007 * (level(model) - 1) as f32;
    }
    for _ in 0..model.fall.tick(seconds * 60.0) + u32::from(is_asked(game, Direction::Down)) {
        if fits(&model.well, moved(model.piece, 0, 1)) {
            model.piece = moved(model.piece, 0, 1);
        }
    }
    for cell in model.piece.cells {
        if cell.row > model.lowest {
            (model.lowest, model.rested, model.restarts) = (cell.row, 0, 0);
        }
    }
    if model.rested > 0 || !fits(&model.well, moved(model.piece, 0, 1)) {
        model.rested += 1;
    }
}

fn lock(game: &mut Game, model: &mut Model) {
    game.play(Sound::Thud);
    if model.piece.cells.iter().any(|cell| cell.row < 0) {
        return game.lose();
    }
    for cell in model.piece.cells {
        model.well[cell.row as usize][cell.column as usize] = model.piece.letter;
    }
    clear_rows(game, model);
    model.has_held = false;
    next_piece(game, model);
}

fn clear_rows(game: &mut Game, model: &mut Model) {
    for row in 0..WELL.rows {
        if !model.well[row as usize].contains(&'.') {
            for column in [1, WELL.columns / 2 - 1, WELL.columns - 2] {
                game.burst(
                    WELL.centre_of(cell(column, row)),
                    color_of(model.well[row as usize][column as usize]),
                );
            }
        }
    }
    model.well.retain(|row| row.contains(&'.'));
    let cleared = WELL.rows as usize - model.well.len();
    top_up(&mut model.well);
    if cleared > 0 {
        let points = [100, 300, 500, 800][cleared - 1] * level(model);
        model.score += points;
        model.lines += cleared as u32;
        game.popup(WELL.centre_of(model.piece.cells[0]), format!("+{points}"));
        game.play(Sound::Chime);
    }
}

fn top_up(well: &mut Vec<Vec<char>>) {
    while well.len() < WELL.rows as usize {
        well.insert(0, vec!['.'; WELL.columns as usize]);
    }
}

fn hold(game: &mut Game, model: &mut Model) {
    if let Some(letter) = model.held.replace(model.piece.letter) {
        model.coming.insert(0, letter);
    }
    model.has_held = true;
    game.play(Sound::Blip);
    next_piece(game, model);
}

fn next_piece(game: &mut Game, model: &mut Model) {
    while model.coming.len() < 4 {
        let mut bag = letters(pieces());
        if bag.is_empty() {
            bag = letters("IJLSTZO");
            game.shuffle(&mut bag);
        }
        model.coming.extend(bag);
    }
    model.piece = new_piece(model.coming.remove(0));
    (model.fall, model.rested, model.restarts, model.lowest) = (StepTimer::default(), 0, 0, 0);
    if !fits(&model.well, model.piece) {
        game.lose();
    }
}

fn new_piece(letter: char) -> Piece {
    let (_, drawing, _) = SHAPES.into_iter().find(|shape| shape.0 == letter).unwrap_or(SHAPES[0]);
    let side = drawing.split('/').count() as i32;
    let corner = cell((WELL.columns - side) / 2, if letter == 'I' { -1 } else { 0 });
    let mut piece = Piece { letter, corner, side, ..Piece::default() };
    for (number, (place, _)) in drawing.replace('/', "").match_indices('#').enumerate() {
        piece.cells[number] = corner.moved(place as i32 % side, place as i32 / side);
    }
    piece
}

fn letters(text: &str) -> Vec<char> {
    text.to_uppercase().replace([' ', ','], "").chars().collect()
}

fn check_pieces(text: &str) -> Result<(), String> {
    match letters(text).iter().find(|&&letter| !"IJLSTZO".contains(letter)) {
        Some(letter) => Err(format!("`{letter}` is not one of the pieces I, J, L, S, T, Z and O")),
        None => Ok(()),
    }
}

fn check_board(text: &str) -> Result<(), String> {
    for (number, row) in (1..).zip(text.split_terminator('/').map(str::trim)) {
        if number > WELL.rows {
            return Err(format!("the well has only {} rows", WELL.rows));
        } else if let Some(other) = row.chars().find(|&letter| letter != '.' && letter != '#') {
            return Err(format!("row {number} has `{other}`, but a cell is . or #"));
        } else if row.len() != WELL.columns as usize {
            return Err(format!("row {number} has {} cells, not {}", row.len(), WELL.columns));
        } else if !row.contains('.') {
            return Err(format!("row {number} is full, so it would be cleared already"));
        }
    }
    Ok(())
}

fn color_of(letter: char) -> Color {
    SHAPES.iter().find(|shape| shape.0 == letter).map_or(gray(130), |shape| shape.2)
}

/// The letter tells pieces apart for those who cannot tell the colours.
fn draw_block(canvas: &mut Canvas, at: Vec2, letter: char, alpha: u8) {
    canvas.fill(color_of(letter).with_alpha(alpha));
    canvas.rounded_rect(at.x, at.y, 30.0, 30.0, 7.0);
    canvas.fill(NIGHT.with_alpha(alpha / 3));
    canvas.text_size(16.0);
    canvas.text(letter, at.x, at.y);
}

fn draw_shelf(canvas: &mut Canvas, title: &str, letters: &[char], x: f32) {
    draw_number(canvas, title, String::new(), x, 36.0);
    for (index, &letter) in letters.iter().enumerate() {
        let piece = new_piece(letter);
        let shelf = Grid::new(piece.side, 2, vec2(x, 100.0 + 96.0 * index as f32), WELL.cell_size);
        for cell in piece.cells {
            draw_block(canvas, shelf.centre_of(cell.moved(-piece.corner.column, 0)), letter, 255);
        }
    }
}

fn draw_number(canvas: &mut Canvas, title: &str, number: String, x: f32, y: f32) {
    canvas.fill(CREAM);
    canvas.text_size(18.0);
    canvas.text(title, x, y);
    canvas.fill(GOLD);
    canvas.text_size(30.0);
    canvas.text(number, x, y + 32.0);
}

/// What plays the game with `--demo`.
mod autopilots {
    pub mod falling_blocks;
}
