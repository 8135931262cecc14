//! What needs a tick or a density, which a sketch cannot set.

use super::prelude::*;
use super::*;
use crate::basics::prelude::*;
use crate::system::assets;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

fn begin(canvas: &mut Canvas) {
    canvas.begin_tick(Moment { input: &Input::default(), tick: 1, state: State::Playing, seed: 1 });
}

/// One whole tick on a black canvas.
fn tick(density: f32, view: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::without_pixels([96, 64]).unwrap();
    canvas.blank(density, BLACK);
    begin(&mut canvas);
    view(&mut canvas);
    canvas.end_tick();
    canvas.paint_scene_and_keep_it();
    canvas
}

fn pixels(canvas: &Canvas) -> Vec<u32> {
    canvas.pixmap.rows().flatten().copied().collect()
}

#[test]
fn tiles_have_no_seams_no_soft_pixels_and_nothing_of_their_neighbours() {
    let chequer = |x: f32, y: f32| if (x + y) % 2.0 == 0.0 { GOLD } else { SKY };
    let picture =
        Image::from_fn(
            24,
            24,
            |x, y| if [x, y].map(|at| at as u32 / 8) == [1, 1] { chequer(x, y) } else { RED },
        );
    let (sheet, rng) = (Sheet::new(&picture, 8, 8), &mut ChaCha8Rng::seed_from_u64(1));
    for round in 0..120 {
        let (density, zoom) = (rng.gen_range(0.6..3.0), rng.gen_range(0.7..4.0));
        let scroll = vec2(rng.gen_range(-1000.0..-990.0), rng.gen_range(-9.0..0.0));
        let canvas = tick(density, |canvas| {
            canvas.no_smooth();
            canvas.no_stroke();
            canvas.fill(GOLD);
            canvas.scale(zoom);
            match round % 2 {
                0 => canvas.translate(scroll.x, scroll.y),
                _ => canvas.look_through(Affine2::from_translation(scroll)),
            }
            for (column, row) in (120..146).flat_map(|column| (0..14).map(move |row| (column, row))) {
                let (x, y) = (column as f32 * 8.0, row as f32 * 8.0);
                match (column + row) % 3 {
                    0 => canvas.square(x, y, 8.0),
                    kind => canvas.image(&sheet.frame(4).flip_x(kind == 1), x, y),
                }
            }
        });
        let is_right = |pixel: &u32| [GOLD, SKY].map(to_pixel).contains(pixel);
        assert!(pixels(&canvas).iter().all(is_right), "at density {density}, zoom {zoom} and {scroll}");
    }
}

#[test]
fn a_camera_is_remembered_and_can_be_replaced() {
    let (own, other) =
        (Affine2::from_translation(vec2(-5.0, 0.0)), Affine2::from_translation(vec2(7.0, 0.0)));
    let mut canvas = tick(2.0, |canvas| {
        canvas.scale(2.0);
        canvas.look_through(own);
        assert_eq!(canvas.screen_point(6.0, 1.0), vec2(2.0, 2.0));
    });
    assert_eq!(canvas.camera.unwrap().transform_point2(vec2(6.0, 1.0)), vec2(2.0, 2.0));
    canvas.camera_override = Some(other);
    begin(&mut canvas);
    assert_eq!(canvas.camera, None);
    canvas.look_through(own);
    assert_eq!(canvas.screen_point(6.0, 1.0), vec2(13.0, 1.0));
}

fn a_bit_of_everything(canvas: &mut Canvas) -> (Vec2, f32) {
    canvas.background(NIGHT);
    canvas.translate(3.3, 0.7);
    canvas.rotate(0.3);
    canvas.look_through(Affine2::from_translation(vec2(0.4, 0.1)));
    canvas.text_box("one two three", 0.0, 0.0, 40.0, 40.0);
    canvas.decoration(&[super::decoration::Fact::Text("7")], |canvas| canvas.text("Score 7", 5.0, 15.0));
    canvas.image(&assets::image("enemy.png").unwrap(), 5.0, 5.0);
    canvas.triangle(0.0, 0.0, 30.0, 0.0, 9.0, 9.0);
    (0..400).for_each(|x| canvas.set(x % 90, 3, gray(x)));
    canvas.filter(Filter::Invert);
    (canvas.screen_point(17.1, 9.9), canvas.text_width("Wave"))
}

#[test]
fn the_checksum_and_what_a_sketch_reads_are_the_same_at_any_density_and_with_no_pixels() {
    let mut bare = Canvas::without_pixels([96, 64]).unwrap();
    bare.only_sums = true;
    begin(&mut bare);
    let read = a_bit_of_everything(&mut bare);
    assert!(bare.scene.commands.is_empty());
    for density in [1.0, 1.37, 3.0] {
        let canvas = tick(density, |canvas| assert_eq!(a_bit_of_everything(canvas), read));
        assert_eq!(canvas.checksum.sum(), bare.checksum.sum());
    }
    bare.set(1, 1, RED);
    assert_ne!(tick(1.0, |canvas| _ = a_bit_of_everything(canvas)).checksum.sum(), bare.checksum.sum());
}

#[test]
fn a_ghosts_canvas_has_no_pixels_and_takes_every_call_on_them() {
    for density in [1.0, 2.0] {
        let mut canvas = Canvas::without_pixels([96, 64]).unwrap();
        canvas.density = density;
        begin(&mut canvas);
        canvas.pixels().for_each(|(x, y)| canvas.set(x, y, RED));
        assert_eq!(canvas.get(95, 63).alpha, 0);
        [Filter::Blur(3.0), Filter::Erode, Filter::Gray].into_iter().for_each(|filter| canvas.filter(filter));
        canvas.image_sized(&canvas.to_image(), 0.0, 0.0, 9.0, 9.0);
        canvas.end_tick();
        assert!(canvas.was_read && canvas.pixmap.pixels.is_empty());
    }
}

#[test]
fn reading_a_pixel_changes_no_picture() {
    for density in [1.0, 1.5, 2.0] {
        let [plain, read] = [false, true].map(|reads| {
            let rng = &mut ChaCha8Rng::seed_from_u64(2);
            tick(density, |canvas| {
                for index in 0..600 {
                    let (x, y) = (rng.gen_range(0.0..96.0), rng.gen_range(0.0..64.0));
                    let color = hsb(index, 90, 90).with_alpha(if index % 2 == 0 { 255 } else { 99 });
                    match index % 7 {
                        0 => canvas.circle(x, y, 5.0),
                        _ => canvas.set(x, y, color),
                    }
                    if reads && index % 14 == 2 {
                        assert_eq!(canvas.get(x, y), color);
                    }
                }
            })
        });
        assert!(pixels(&plain) == pixels(&read), "at density {density}");
    }
}

#[test]
fn a_long_run_of_set_gives_what_single_ones_do() {
    for density in [0.8, 1.0, 1.25, 2.0] {
        let [long, single] = [false, true].map(|is_single| {
            let rng = &mut ChaCha8Rng::seed_from_u64(3);
            tick(density, |canvas| {
                for _ in 0..20_000 {
                    let (x, y) = (rng.gen_range(-2.0..99.0), rng.gen_range(-2.0..66.0));
                    match rng.gen_range(0..4000) {
                        0 => canvas.background(hsb(x, 90, 90)),
                        1..9 => canvas.circle(x, y, 25.0),
                        9..20 => canvas.set(x, y, RED.with_alpha(99)),
                        _ => canvas.set(x, y, rgb(x, y, canvas.get(y, x).red)),
                    }
                    if is_single {
                        canvas.dots = dots::Dots::default();
                    }
                }
            })
        });
        assert!(pixels(&long) == pixels(&single), "at density {density}");
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn every_width_of_processor_paints_the_same_pixels() {
    use crate::raster::lanes::LEVEL;
    use fearless_simd::Level;
    let best = Level::new();
    let narrower = [best.as_sse2().map(Level::Sse2), best.as_avx2().map(Level::Avx2)];
    for seed in 0..60 {
        let paint = |level: Level| {
            LEVEL.set(level);
            pixels(&tick(1.0 + seed as f32 / 20.0, |canvas| {
                any_drawing(canvas, &mut ChaCha8Rng::seed_from_u64(seed))
            }))
        };
        assert!(narrower.into_iter().flatten().all(|level| paint(level) == paint(best)), "seed {seed}");
    }
}

#[cfg(target_arch = "x86_64")]
fn any_drawing(canvas: &mut Canvas, rng: &mut ChaCha8Rng) {
    use Blend::*;
    // A new picture each time, so that no sprite of it is left from another width.
    let picture = Image::from_fn(9, 7, |x, y| rgba(x * 25.0, y * 30.0, 99, x * y * 9.0));
    for _ in 0..12 {
        let [a, b, c, d, e, f] = [(); 6].map(|()| rng.gen_range(-60.0..60.0));
        let mut color = || Color { alpha: *[255, 90].choose(rng).unwrap(), ..hex(rng.gen_range(0..1 << 24)) };
        canvas.fill(color());
        canvas.stroke(color());
        canvas.stroke_weight(rng.gen_range(0.0..5.0));
        canvas.blend_mode(
            *[Normal, Normal, Normal, Add, Subtract, Multiply, Screen, Lightest, Darkest, Difference]
                .choose(rng)
                .unwrap(),
        );
        canvas.reset_matrix();
        canvas.translate(rng.gen_range(0.0..96.0), rng.gen_range(0.0..64.0));
        canvas.rotate(rng.gen_range(-3.0..3.0f32).max(0.0));
        match rng.gen_range(0..10) {
            0 => canvas.rect(0.0, 0.0, a, b / 3.0),
            1 => canvas.ellipse(0.0, 0.0, a, b),
            2 => canvas.circle(0.0, 0.0, a),
            3 => canvas.line(a, b, c, d),
            4 => canvas.triangle(a, b, c, d, e, f),
            5 => canvas.bezier(0.0, 0.0, a, b, c, d, e, f),
            6 => canvas.rounded_rect(0.0, 0.0, a, b / 3.0, 5.0),
            7 => canvas.image_sized(&picture, 0.0, 0.0, a, b),
            8 => canvas.text("Wave", 0.0, 0.0),
            _ => canvas.filter(Filter::Blur(a / 60.0)),
        }
    }
}

#[test]
fn a_tick_stands_alone_unless_it_reads_before_its_background() {
    let stands_alone = |view: fn(&mut Canvas)| tick(1.0, view).stands_alone;
    assert!(stands_alone(|canvas| {
        canvas.background(RED);
        canvas.fill(canvas.get(1, 1));
    }));
    assert!(!stands_alone(|canvas| canvas.background(canvas.get(1, 1))));
}

#[test]
fn a_layer_that_is_never_shown_does_not_grow() {
    let mut layer = Canvas::layer(20, 20);
    layer.no_stroke();
    (0..3 * LONGEST_LAYER_SCENE)
        .for_each(|index| layer.circle(if index == 0 { 3.0 } else { 15.0 }, 9.0, 4.0));
    assert!(layer.scene.commands.len() <= LONGEST_LAYER_SCENE + 1);
    assert_eq!([layer.get(3, 9), layer.get(15, 9)], [WHITE; 2]);
}
