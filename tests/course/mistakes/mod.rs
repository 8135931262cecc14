//! The advice for beginners' mistakes. CI runs these on its oldest Rust too.

use crate::*;

fn said_about(source: &str, command_line: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("main.rs");
    write(&file, source);
    let ran = command(&[command_line, &[file.to_str().unwrap()]].concat());
    ran.err + &ran.out
}

/// The source with the cure that the advice gives, if that is one line.
fn cured(source: &str, said: &str) -> Option<String> {
    let (number, new) =
        said.lines().find_map(|line| line.strip_prefix("Change line ")?.split_once(" to: `"))?;
    let mut lines: Vec<&str> = source.lines().collect();
    lines[number.parse::<usize>().unwrap() - 1] = new.strip_suffix('`').unwrap();
    Some(lines.join("\n"))
}

#[test]
fn each_mistake_is_marked_and_explained_and_each_cure_compiles() {
    let base = include_str!("base.rs");
    let mistakes: toml::value::Table = toml::from_str(include_str!("mistakes.toml")).unwrap();
    try_all(&mistakes.iter().collect::<Vec<_>>(), |(name, mistake)| {
        let [old, new, words] = ["old", "new", "says"].map(|field| mistake[field].as_str().unwrap());
        let source = edited(base, old, new);
        let how: &[&str] = if mistake.get("runs").is_some() {
            &["playtest", "--seconds", "1"]
        } else {
            &["check", "paddle", "--file"]
        };
        let said = said_about(&source, how);
        let (_, advice) = said.rsplit_once("^\n").unwrap_or_else(|| panic!("{name} is not marked: {said}"));
        assert!(advice.contains(words) && !advice.contains("Rust says"), "{name}: {said}");
        if let Some(cured) = cured(&source, advice) {
            let said = said_about(&cured, how);
            assert!(!said.contains("error: ") && !said.contains("hint: "), "{name}, cured: {said}");
        }
    });
}

#[test]
fn the_place_is_right_in_a_file_with_a_byte_order_mark_tabs_and_windows_line_ends() {
    let source = edited(
        include_str!("base.rs"),
        "    canvas.fill(GOLD);",
        "\tcanvas.text(\"é😀\", 1.0, 1.0); canvas.fill(1, 2, 3);",
    );
    let said =
        said_about(&format!("\u{FEFF}{}", source.replace('\n', "\r\n")), &["check", "paddle", "--file"]);
    assert!(said.contains("`canvas.text(\"é😀\", 1.0, 1.0); canvas.fill(rgb(1, 2, 3));`"), "{said}");
}

#[test]
fn no_sketch_of_ours_gets_a_hint_or_has_an_accident() {
    // `own_velocity` does keep its bullets for ever, as it comes before the lesson on `retain`.
    let left_out = ["plain_nannou.rs", "own_velocity.rs"];
    let is_sketch =
        |file: &std::path::PathBuf| file.is_file() && !left_out.iter().any(|name| file.ends_with(name));
    let sketches: Vec<_> = [files_in("sketches"), files_in("lessons/solutions")]
        .concat()
        .into_iter()
        .filter(is_sketch)
        .collect();
    try_all(&sketches, |file| {
        let ran = command(&["playtest", file.to_str().unwrap(), "--seconds", "1"]);
        assert!(ran.status == Some(0) && !ran.err.contains("hint: "), "{}{}", ran.err, ran.out);
    });
}
