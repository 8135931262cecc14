//! The small macroquad sketch whose rebuild an edit is compared with.

use macroquad::prelude::*;

#[macroquad::main("ball")]
async fn main() {
    let mut ball = vec2(300.0, 200.0);
    loop {
        if is_key_down(KeyCode::Left) {
            ball.x -= 4.0;
        }
        if is_key_down(KeyCode::Right) {
            ball.x += 4.0;
        }
        clear_background(BLACK);
        draw_circle(ball.x, ball.y, 16.0, YELLOW);
        draw_text("The arrows move", 20.0, 30.0, 24.0, WHITE);
        next_frame().await;
    }
}
