//! The scenes of `sketchcade.rs`, as nannou's guide would draw them.

use nannou::prelude::*;
use std::time::Instant;

struct Model {
    kind: u32,
    count: u32,
    frame: u32,
    began: Instant,
    sprite: wgpu::Texture,
}

fn main() {
    nannou::app(model).update(update).run();
}

fn model(app: &App) -> Model {
    let surface = window::SurfaceConfigurationBuilder::new().present_mode(wgpu::PresentMode::AutoNoVsync);
    app.new_window().size(1200, 800).surface_conf_builder(surface).view(view).build().unwrap();
    let [kind, count] = ["KIND", "COUNT"].map(|name| std::env::var(name).unwrap().parse().unwrap());
    let sprite = wgpu::Texture::from_path(app, "assets/enemy.png").unwrap();
    Model { kind, count, frame: 0, began: Instant::now(), sprite }
}

/// Rust needs no long warming up, and a slow scene would take minutes.
fn update(_: &App, model: &mut Model, _: Update) {
    model.frame += 1;
    match (model.frame, model.began.elapsed().as_secs_f32()) {
        (2, _) => println!("shown"),
        (3, _) => model.began = Instant::now(),
        (4.., seconds @ 2.0..) => {
            println!("{}", 1000.0 * seconds / (model.frame - 3) as f32);
            std::process::exit(0);
        }
        _ => {}
    }
}

fn view(app: &App, model: &Model, surface: Frame) {
    let (draw, frame) = (app.draw(), model.frame);
    let shade = 20 + frame as u8 % 2;
    draw.background().color(rgb8(shade, shade, shade));
    for i in 0..model.count {
        let x = ((i * 37 % 1200) as f32 + (frame * (1 + i % 5)) as f32 * 0.7) % 1200.0;
        let y = ((i * 91 % 797) as f32 + (frame * (1 + i % 3)) as f32 * 0.3) % 800.0;
        let (at, color) = (vec2(x - 600.0, 400.0 - y), rgb8(i as u8, 150, 255 - (i % 200) as u8));
        let corners = [(0.0, 9.0), (9.0, 2.0), (5.0, -8.0), (-5.0, -8.0), (-9.0, 2.0)];
        let angle = (i + frame) as f32 * -0.05;
        match if model.kind == 6 { i % 6 } else { model.kind } {
            0 => draw.ellipse().xy(at).w_h(8.0, 8.0).color(color).finish(),
            1 => draw
                .rect()
                .xy(at)
                .w_h(16.0, 10.0)
                .rotate(angle)
                .color(color)
                .stroke(WHITE)
                .stroke_weight(1.0)
                .finish(),
            2 => draw.line().start(at).end(at + vec2(20.0, 20.0 - (i % 41) as f32)).color(color).finish(),
            3 => draw.texture(&model.sprite).xy(at).w_h(24.0, 24.0).finish(),
            4 => draw.text(&((i + frame) % 1000).to_string()).xy(at).font_size(12).color(color).finish(),
            _ => draw.polygon().color(color).points(corners.map(|corner| at + Vec2::from(corner))).finish(),
        }
    }
    draw.to_frame(app, &surface).unwrap();
}
