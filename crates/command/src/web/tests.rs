use super::left_out::left_out;
use super::module::Module;
use super::pack::Pack;
use super::{check_destination, html};
use sketchcade_engine::system::plain_picture;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const PICTURE: &[u8] = sketchcade_engine::system::assets::BUILT_IN[0].1;

fn home_with(files: &[(&str, &[u8])]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    home
}

fn pack(home: &Path, source: &str) -> crate::Result<Pack> {
    fs::write(home.join("game.rs"), source).unwrap();
    Pack::new(
        "game",
        Module { wasm: b"code".into(), sources: vec![home.join("game.rs")], hint: None },
        &[home],
    )
}

#[test]
fn a_page_takes_the_assets_that_the_source_can_name() {
    let home = home_with(&[
        ("assets/Hero.PNG", PICTURE),
        ("assets/other.png", PICTURE),
        ("assets/walk/1.png", PICTURE),
        ("assets/walk/2.png", PICTURE),
        ("assets/my tune.ogg", b"Ogg\0"),
        ("assets/level.txt", b"sky = walk/2.png\r\n"),
        ("assets/list.txt", b"\xFF\xFEo\0t\0h\0e\0r\0.\0p\0n\0g\0"),
        ("beside.png", PICTURE),
        ("other.png", b"hidden by the one in assets"),
        ("marks.csv", b"private"),
    ]);
    let cases: [(&str, &[&str]); 13] = [
        (r#"f("hero.png")"#, &["Hero.PNG"]),
        (r#"f(r"walk\1.png", "./My Tune.ogg")"#, &["my tune.ogg", "walk/1.png"]),
        (r#"format!("walk/{step:02}.png")"#, &["walk/1.png", "walk/2.png"]),
        (r#"format!("walk/{}", name)"#, &["walk/1.png", "walk/2.png"]),
        (r#"name + ".ogg""#, &["my tune.ogg"]),
        (r#"format!("{name}.png")"#, &["Hero.PNG", "other.png", "player.png", "enemy.png"]),
        (r#"f("level.txt")"#, &["level.txt", "walk/2.png"]),
        (r#"f("list.txt")"#, &["list.txt", "other.png"]),
        (r#"f("assets/hero.png", "beside.png")"#, &["assets/Hero.PNG", "beside.png"]),
        (r#"f("enemy.png")"#, &["enemy.png"]),
        (r#"f("{}", "{}.{}", "{} points", ".", "/", "marks.csv", "../game.rs", "game.rs")"#, &[]),
        ("/// Once it was hero.png.\n// \"other.png\"\nfn f() {}", &[]),
        ("", &[]),
    ];
    for (source, names) in cases {
        let assets = pack(home.path(), source).unwrap().assets;
        assert_eq!(assets.iter().map(|asset| &asset.name).collect::<Vec<_>>(), names, "{source}");
        assert!(assets.iter().all(|asset| asset.warning.is_none()), "{source}");
    }
}

fn names_in(pack: &Pack) -> Vec<&str> {
    pack.assets.iter().map(|asset| asset.name.as_str()).collect()
}

fn missing_from(home: &Path, pack: &Pack) -> Vec<String> {
    left_out(home, &[home.join("game.rs")], &pack.assets).into_iter().collect()
}

#[test]
fn a_folder_and_a_file_may_be_named_apart() {
    let home = home_with(&[
        ("assets/enemies/bat.bmp", b""),
        ("assets/big foes/cave/troll.bmp", b""),
        ("assets/of another game/bat.bmp", b""),
        ("assets/waves.csv", b"tick,kind\n60,enemies/bat\n"),
    ]);
    let cases: [(&str, &[&str]); 6] = [
        (r#"f("enemies/bat"); format!("{name}.bmp")"#, &["enemies/bat.bmp"]),
        (r#"f(r"Big Foes\cave\troll"); name + ".bmp""#, &["big foes/cave/troll.bmp"]),
        (r#"f("enemies", "bat.bmp"); format!("{folder}/{file}")"#, &["enemies/bat.bmp"]),
        (r#"Path::new("enemies").join("bat.bmp")"#, &["enemies/bat.bmp"]),
        (r#"f("waves.csv"); format!("{kind}.bmp")"#, &["waves.csv", "enemies/bat.bmp"]),
        (r#"f("3 enemies")"#, &[]),
    ];
    for (source, names) in cases {
        assert_eq!(names_in(&pack(home.path(), source).unwrap()), names, "{source}");
    }
}

#[test]
fn a_file_that_the_sketch_may_load_is_packed_or_named() {
    let outside = home_with(&[
        ("art/hero.png", PICTURE),
        ("game/assets/bat.png", PICTURE),
        ("game/assets/cave/troll.png", PICTURE),
        ("game/assets/notes.md", b""),
        ("game/levels/1.txt", b""),
        ("game/beside.gif", b""),
    ]);
    let home = outside.path().join("game");
    let absolute = outside.path().join("art").join("hero.png").display().to_string();
    let cases: [(&str, &[&str]); 9] = [
        (r#"f("bat", "png"); format!("{name}.{ending}")"#, &["bat.png", "cave/troll.png"]),
        (r#"format!("{place:?}/{kind:?}") + ".png""#, &["cave/troll.png"]),
        (r#"f("levels/1.txt")"#, &["levels/1.txt"]),
        (r#"format!("levels/{number}.txt")"#, &["levels/1.txt"]),
        (r#"format!("{name}.gif")"#, &["beside.gif"]),
        (r#"f("../art/hero.png", "bat.png", "cave/troll.png")"#, &["../art/hero.png"]),
        (&format!(r#"f({absolute:?}, "bat.png", "cave/troll.png")"#), &[&absolute]),
        (r#"f("bat.png", "beside.gif", "Game over.", "game.rs")"#, &[]),
        (r#"f("assets/bat.png")"#, &[]),
    ];
    for (source, names) in cases {
        assert_eq!(missing_from(&home, &pack(&home, source).unwrap()), names, "{source}");
    }
}

#[test]
fn a_sound_that_does_not_play_everywhere_is_named() {
    let opus = [b"OggS", &[0; 24][..], b"OpusHead"].concat();
    let home = home_with(&[
        ("assets/a.ogg", include_bytes!("../../../desktop/src/sound/half_second_of_a.ogg")),
        ("assets/b.ogg", &opus),
        ("assets/c.m4a", b"\0\0\0\x1CftypM4A "),
        ("assets/d.wav", b"RIFF\0\0\0\0WAVE"),
    ]);
    let assets = pack(home.path(), r#"f("a.ogg", "b.ogg", "c.m4a", "d.wav")"#).unwrap().assets;
    for (asset, words) in assets.iter().zip(["only from version 18.4", "an Opus file", "an M4A"]) {
        assert!(asset.warning.as_ref().is_some_and(|warning| warning.contains(words)), "{}", asset.name);
    }
    assert_eq!(assets[3].warning, None);
}

#[cfg(unix)]
#[test]
fn a_link_brings_nothing_in() {
    let home = home_with(&[("assets/a.txt", b"")]);
    let elsewhere = home_with(&[("b.txt", b"private")]);
    std::os::unix::fs::symlink(elsewhere.path().join("b.txt"), home.path().join("assets/b.txt")).unwrap();
    let linked = pack(home.path(), r#"f("b.txt")"#).unwrap();
    assert!(linked.assets.is_empty() && missing_from(home.path(), &linked).contains(&"b.txt".into()));
    fs::remove_dir_all(home.path().join("assets")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), home.path().join("assets")).unwrap();
    assert!(pack(home.path(), r#"f("b.txt")"#).unwrap().assets.is_empty());
}

#[test]
fn a_picture_has_the_desktops_pixels_or_the_desktops_complaint() {
    let home = home_with(&[("assets/whole.png", PICTURE), ("assets/cut.png", &PICTURE[..200])]);
    let assets = pack(home.path(), r#"f("cut.png", "whole.png")"#).unwrap().assets;
    assert!(plain_picture::split(&assets[0].bytes).unwrap_err().contains("damaged or cut short"));
    assert!(assets[0].warning.is_some());
    assert_eq!(
        plain_picture::split(&assets[1].bytes).unwrap().2,
        image::load_from_memory(PICTURE).unwrap().into_rgba8().into_raw()
    );
}

#[test]
fn only_letters_beyond_the_latin_font_bring_the_whole_one() {
    let home = home_with(&[]);
    let is_whole = |source| pack(home.path(), source).unwrap().has_whole_font;
    assert!(!is_whole(r#"f("Łódź · 5 € — 你好 🚀\n")"#));
    assert!(is_whole(r#"f("Привет")"#) && is_whole(r"f('\u{3C0}')") && is_whole(r#"f("Việt")"#));
}

#[test]
fn a_title_stays_text_and_only_a_page_of_ours_is_replaced() {
    let home = home_with(&[("mine.html", b"<p>Mine</p>")]);
    let page = html::page(&pack(home.path(), r#"sketch(model).title("<i>\"@@pack@@&")"#).unwrap());
    assert!(page.contains("<title>&lt;i&gt;&quot;@@pack@@&amp;</title>") && !page.contains("<i>"));
    fs::write(home.path().join("ours.html"), page).unwrap();
    let may_write = |name| check_destination(&home.path().join(name)).is_ok();
    assert_eq!(["ours.html", "new.HTML", "mine.html", "game.rs"].map(may_write), [true, true, false, false]);
}

#[test]
fn the_styles_and_the_scripts_arrive_whole() {
    let page = html::live_page("game");
    assert!(page.contains(sketchcade_web::CSS));
    for (name, text) in sketchcade_web::SCRIPTS {
        // Either would change where the browser ends the script's element.
        assert!(page.contains(text) && !text.contains("</script") && !text.contains("<!--"), "{name}");
    }
}
