use sketchcade::nannou::prelude::*;
use sketchcade::prelude::*;

fn view(canvas: &mut Canvas, _model: &()) {
    canvas.background(NIGHT);
    let draw = canvas.centred_draw();
    draw.ellipse().x_y(0.0, 80.0).radius(40.0).color(STEELBLUE);
    draw.text("Above the middle").y(150.0).color(WHITE);
}
