//! Works out where the ball will come down, and meets it with the part of the paddle that aims at a brick.

use crate::*;

pub fn play(pilot: &mut Pilot, game: &Game, model: &Model) {
    if model.way == Vec2::ZERO && game.tick().is_multiple_of(45) {
        pilot.tap(Key::Space);
    }
    let Some(brick) = model.bricks.last().filter(|_| model.way.y > 0.0) else { return };
    let height = model.paddle.top() - BALL / 2.0;
    let with_no_walls = model.ball.x + model.way.x / model.way.y * (height - model.ball.y).max(0.0);
    // Each wall is a mirror.
    let room = game.width() - BALL;
    let landing =
        game.width() - BALL / 2.0 - ((with_no_walls - BALL / 2.0).rem_euclid(2.0 * room) - room).abs();
    let angle = heading(brick.position - vec2(landing, height)) + HALF_PI;
    let goal = landing - constrain(angle / 2.2, -0.4, 0.4) * (paddle_width() + BALL);
    pilot.move_mouse(
        model.paddle.position + vec2(constrain(goal - model.paddle.position.x, -22.0, 22.0), 0.0),
    );
}
