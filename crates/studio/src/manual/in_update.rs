use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    ball: Vec2,
    score: u32,
}

fn main() {
    sketch(model).update(update).view(view).arcade(|model| model.score).run();
}

fn model(game: &mut Game) -> Model {
    Model { ball: game.size() / 2.0, score: 0 }
}

fn update(game: &mut Game, model: &mut Model) {
    // EXAMPLE
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.board(&Grid::new(30, 10, vec2(600.0, 200.0), 40.0), SLATE);
    canvas.fill(GOLD);
    canvas.circle(model.ball.x, model.ball.y, 40.0);
    canvas.scoreboard(&[format!("Score {}", model.score)]);
}
