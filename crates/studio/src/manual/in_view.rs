use sketchcade::prelude::*;

fn main() {
    sketch(|_| ()).size(300, 200).view(view).run();
}

fn view(canvas: &mut Canvas, _model: &()) {
    canvas.background(NIGHT);
    canvas.fill(GOLD);
    canvas.stroke(CREAM);
    canvas.text_size(22.0);

    // EXAMPLE
}
