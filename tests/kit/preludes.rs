use sketchcade::nannou::prelude::*;
use sketchcade::prelude::*;

#[test]
fn a_name_that_both_preludes_know_is_ours() {
    let colors: [Color; 19] = [
        BLACK,
        BLUE,
        BROWN,
        CORAL,
        CYAN,
        GOLD,
        GRAY,
        GREEN,
        MAGENTA,
        ORANGE,
        ORCHID,
        PINK,
        PURPLE,
        RED,
        WHITE,
        YELLOW,
        rgb(1, 2, 3),
        rgba(1, 2, 3, 4),
        gray(5),
    ];
    let mut canvas = Canvas::new(20, 20);
    canvas.centred_draw().rect().xy(pt2(0.0, 0.0) + vec2(pow(2.0, 2.0), PI - TAU / 2.0)).color(colors[16]);
    assert_eq!((canvas.get(10, 10), Key::Left.name()), (rgb(1, 2, 3), "Left"));
    assert_eq!(map_range(1.0, 0.0, 2.0, 0.0, 10.0), 5.0);
}
