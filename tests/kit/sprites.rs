//! Typed sprites, sheets with gaps, and maps from editors.

use sketchcade::prelude::*;

fn refusal<T>(call: impl FnOnce() -> T + std::panic::UnwindSafe) -> String {
    *std::panic::catch_unwind(call).err().unwrap().downcast::<String>().unwrap()
}

fn pixels(picture: &Image) -> Vec<Color> {
    picture.pixels().map(|(x, y)| picture.get(x, y)).collect()
}

#[test]
fn a_sprite_is_the_same_however_it_is_typed() {
    for text in ["r.\n.b", "\n    r.\n    .b\n    ", "\u{FEFF}r. \r\n\r\n\t.b\r\n", "x = #e5533d\nx.\n.b"] {
        assert_eq!(pixels(&sprite(text)), [CORAL, Color::default(), Color::default(), SKY], "{text:?}");
    }
    let frames = sprite_frames("ry  bw\nr = #000000");
    assert_eq!([0, 1].map(|number| pixels(&frames.frame(number))), [[BLACK, GOLD], [SKY, CREAM]]);
}

#[test]
fn a_mistake_in_a_sprite_names_its_line() {
    for (text, words) in [
        ("\n  rr\n  rq", "line 2 of the sprite, `rq`, has 'q'"),
        ("rr\nrr\nr", "line 3 of the sprite, `r`, has `r`, but each row of each frame must be 2 wide"),
        ("rrr\nr r", "line 2 of the sprite, `r r`, is in 2 part(s)"),
        ("x = red\nx", "line 1 of the sprite, `x = red`, should be one letter and its colour"),
        (" \n", "has no pixels"),
    ] {
        let message = refusal(|| sprite(text));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_sprite_stays_sharp_when_it_is_flipped_and_drawn_on_a_box() {
    let mut canvas = Canvas::new(100, 10);
    canvas.image_on(&sprite("rb").flip_x(true), Hitbox::new(vec2(50.0, 5.0), vec2(100.0, 10.0)));
    assert_eq!([0, 49, 50, 99].map(|x| canvas.get(x, 5)), [SKY, SKY, CORAL, CORAL]);
}

#[test]
fn a_sheet_with_a_margin_and_gaps_is_cut_between_them() {
    let sheet = load_spaced_sheet("examples/tiles.png", 8, 8, 1, 2);
    assert_eq!(sheet.count(), 3);
    assert_eq!(pixels(&sheet.frame(2)), pixels(&sprite(sprites::COIN)));
    assert!(refusal(|| load_sheet("examples/tiles.png", 8, 8)).contains("would take it with a margin of"));
    assert!(
        refusal(|| load_spaced_sheet("examples/tiles.png", 8, 8, 0, 4)).contains("margin of 0 and gaps of 4")
    );
    assert_eq!(load_spaced_sheet("examples/tiles.png", 10, 9, 0, 0).count(), 3, "a spare strip is left");
}

#[test]
fn maps_from_both_editors_have_their_letters_and_a_taken_tile_is_not_drawn() {
    let mut tiled = load_tiled_map("examples/tiled.csv", 1.0, |number| if number == 2 { 'o' } else { '#' });
    let ldtk = load_ldtk_map("examples/ldtk.csv", 1.0, |value| if value == 2 { 'o' } else { '#' });
    let typed = Vec::from(load_map("examples/level.txt", 1.0, "#o"));
    assert_eq!([Vec::from(tiled.clone()), Vec::from(ldtk.clone())], [typed.clone(), typed]);
    assert_eq!(tiled.take(tiled.boxes('o', Vec2::ONE)[0], 'o'), 1);
    tiled.set(cell(0, 3), 'o');
    let drawn = |map: &TileMap| {
        let mut canvas = Canvas::layer(6, 4);
        canvas.map(map, &sprite_frames("r b y"));
        [(0, 3), (3, 1), (1, 2), (4, 0)].map(|(x, y)| canvas.get(x, y))
    };
    assert_eq!(drawn(&tiled), [GOLD, SKY, GOLD, Color::default()]);
    assert_eq!(drawn(&ldtk), [CORAL, CORAL, SKY, SKY]);
}

#[test]
fn a_file_for_another_loader_names_that_loader() {
    assert!(refusal(|| load_tiled_map("examples/ldtk.csv", 1.0, |_| '#')).contains("`load_ldtk_map`"));
    assert!(refusal(|| load_ldtk_map("examples/tiled.csv", 1.0, |_| '#')).contains("`load_tiled_map`"));
    assert!(refusal(|| load_tiled_map("examples/level.txt", 1.0, |_| '#')).contains("`load_map`"));
    assert!(refusal(|| load_tiled_map("level.TMX", 1.0, |_| '#')).contains("Export the map as CSV"));
}

#[test]
fn tiles_are_flipped_and_turned_as_in_tiled() {
    // No flip, then each mix of the bits for diagonal, y and x.
    static FLIPS: [(&str, &[u8]); 1] = [(
        "flips.csv",
        b"0,536870912,1073741824,1610612736,-2147483648,-1610612736,-1073741824,3758096384\r\n",
    )];
    sketchcade::helping::bundle_assets(&FLIPS);
    let mut canvas = Canvas::layer(16, 2);
    canvas.map(&load_tiled_map("flips.csv", 2.0, |_| '#'), &sprite_frames("ry\nbw"));
    assert_eq!(pixels(&canvas.to_image()), pixels(&sprite("ryrbbwywyrbrwbwy\nbwywryrbwbwyyrbr")));
}
