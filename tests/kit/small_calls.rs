//! What the smaller calls give back.

use sketchcade::prelude::*;

#[test]
fn values_of_lerp_color() {
    assert_eq!(lerp_color(gray(0), gray(200), 0.5), gray(100));
}

#[test]
fn values_of_hsb() {
    assert_eq!(hsb(120.0, 100.0, 100.0), rgb(0, 255, 0));
}

#[test]
fn values_of_hex() {
    assert_eq!(hex(0xF7C51E), rgb(247, 197, 30));
}

#[test]
fn values_of_rgb() {
    const RUST: Color = rgb(255, 127, 0);
    assert_eq!(rgb(300, 127.5, -4), RUST);
}

#[test]
fn values_of_hue() {
    let moss = rgb(51, 102, 51);
    assert_eq!([hue(moss), saturation(moss), brightness(moss)], [120.0, 50.0, 40.0]);
}

#[test]
fn values_of_red() {
    assert_eq!(gray(red(GOLD) + 50.0), WHITE);
}

#[test]
fn values_of_input_any_key_held() {
    let mut input = Input::default();
    input.press(Key::Mouse);
    assert!(!input.any_key_held());
    input.press(Key::Q);
    input.next_tick();
    assert!(input.any_key_held());
}

#[test]
fn values_of_limit() {
    assert_eq!(limit(vec2(0.0, 8.0), 3.0), vec2(0.0, 3.0));
}

#[test]
fn values_of_normalize() {
    assert_eq!(normalize(vec2(0.0, 8.0)), vec2(0.0, 1.0));
    assert_eq!(normalize(Vec2::ZERO), Vec2::ZERO);
}

#[test]
fn values_of_rotated() {
    assert_eq!(rotated(vec2(3.0, 1.0), HALF_PI).round(), vec2(-1.0, 3.0));
}

#[test]
fn values_of_heading() {
    assert_eq!(heading(vec2(0.0, 5.0)), HALF_PI);
}

#[test]
fn values_of_from_angle() {
    assert_eq!(from_angle(0.0), vec2(1.0, 0.0));
}

#[test]
fn values_of_pow() {
    assert_eq!(pow(2.0, 10.0), 1024.0);
}

#[test]
fn values_of_atan2() {
    assert_eq!(atan2(5.0, 0.0), HALF_PI);
}

#[test]
fn values_of_bezier_point() {
    assert_eq!(bezier_point(10.0, 90.0, 90.0, 10.0, 0.5), 70.0);
}

#[test]
fn values_of_dist() {
    assert_eq!(dist(0.0, 0.0, 3.0, 4.0), 5.0);
}

#[test]
fn values_of_constrain() {
    assert_eq!(constrain(12.0, 0.0, 10.0), 10.0);
    assert_eq!(constrain(7, 5, 1), 5);
    assert_eq!(constrain(f32::NAN, 0.0, 10.0), 10.0);
}

#[test]
fn values_of_lerp() {
    assert_eq!(lerp(10.0, 20.0, 0.25), 12.5);
}

#[test]
fn values_of_map() {
    assert_eq!(map(5.0, 0.0, 10.0, 100.0, 200.0), 150.0);
    assert_eq!(map(5, 1, 1, 100, 200.0), 100.0);
}

#[test]
fn values_of_noise_loop() {
    assert_eq!(noise_loop(1.3, 2.4, 7, 120), noise_loop(1.3, 2.4, 127, 120));
    assert!((noise_loop(1.3, 2.4, 119, 120) - noise_loop(1.3, 2.4, 0, 120)).abs() < 0.02);
    assert_ne!(noise_loop(1.3, 2.4, 7, 120), noise_loop(1.3, 2.4, 67, 120));
}

#[test]
fn values_of_noise_with() {
    assert_eq!(noise_with(1.3, 2.4, 0.0, 8, 0.0), noise_with(1.3, 2.4, 0.0, 1, 0.5));
    assert!(noise_with(1.3, 2.4, 0.0, 8, 0.6) > noise_2d(1.3, 2.4));
}

#[test]
fn values_of_noise() {
    assert!((noise(3.0) - noise(3.001)).abs() < 0.01);
}

#[test]
fn values_of_canvas_layer() {
    let mut badge = Canvas::layer(40, 40);
    badge.fill(RED);
    badge.circle(20.0, 20.0, 30.0);

    let mut canvas = Canvas::new(100, 100);
    canvas.background(BLUE);
    canvas.image(&badge, 0.0, 0.0);
    assert_eq!([canvas.get(20, 20), canvas.get(1, 1)], [RED, BLUE]);
}

#[test]
fn values_of_canvas_to_image() {
    let mut tile = Canvas::new(20, 20);
    tile.circle(10.0, 10.0, 16.0);
    assert_eq!(tile.to_image().get(10, 10), WHITE);
}

#[test]
fn values_of_steps() {
    assert_eq!(steps(0, 50, 20).collect::<Vec<f32>>(), [0.0, 20.0, 40.0]);
    assert_eq!(steps(3, 0, -1.5).collect::<Vec<f32>>(), [3.0, 1.5]);
    assert_eq!(steps(0, TAU, TAU / 7.0).count(), 7);
    assert_eq!(steps(5, 0, 1).count(), 0);
}

#[test]
fn values_of_image_pixels() {
    let mut ramp = Image::new(256, 10);
    for (x, y) in ramp.pixels() {
        ramp.set(x, y, gray(x));
    }
    assert_eq!(ramp.get(255, 9), WHITE);
}

#[test]
fn values_of_image_flip_x() {
    let ramp = Image::from_fn(10, 1, |x, _| gray(x));
    assert_eq!(ramp.flip_x(true).get(0, 0), gray(9));
}

#[test]
fn values_of_image_set() {
    let mut ship = load_image("player.png");
    ship.set(3, 4, RED);
    assert_eq!(ship.get(3, 4), RED);
    assert_ne!(load_image("player.png").get(3, 4), RED);
}

#[test]
fn values_of_image_from_fn() {
    let ramp = Image::from_fn(256, 10, |x, _y| gray(x));
    let turned = Image::from_fn(ramp.height(), ramp.width(), |x, y| ramp.get(y, x));
    assert_eq!(turned.get(5, 100), gray(100));
}

#[test]
fn values_of_load_image() {
    let ship = load_image("player.png");
    assert_eq!(ship.width(), ship.height());
}

#[test]
fn values_of_hitbox_bounce() {
    let mut bricks = vec![Hitbox::new(vec2(100.0, 50.0), vec2(60.0, 20.0))];
    let mut ball = Hitbox::new(vec2(140.0, 71.0), vec2(20.0, 20.0));
    let mut velocity = vec2(-3.0, -2.0);
    if let Some(hit) = ball.bounce(&mut velocity, &bricks) {
        bricks.remove(hit.index);
    }
    assert!(bricks.is_empty() && velocity == vec2(-3.0, 2.0));
}

#[test]
fn values_of_cell_step() {
    assert_eq!(cell(5, 5).step(Direction::Up), cell(5, 4));
}
