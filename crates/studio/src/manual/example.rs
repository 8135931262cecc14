//! Makes the few lines in a call's doc comment into a whole sketch.

use sketchcade_command::advice::vocabulary::Item;

/// The sketches that an example is put into. In each, the example replaces the line `// EXAMPLE`.
const IN_VIEW: &str = include_str!("in_view.rs");
const IN_UPDATE: &str = include_str!("in_update.rs");
const IN_MAIN: &str = "use sketchcade::prelude::*;\n\nfn main() {\n    // EXAMPLE\n}\n";

pub struct Example {
    /// The lines that a reader sees.
    pub code: String,
    frame: &'static str,
}

impl Example {
    /// The lines that rustdoc hides tell in which function the example belongs.
    pub fn of(item: &Item) -> Option<Example> {
        if let Some(text) = item.value.as_ref().filter(|_| item.module == "sprites") {
            return Some(Example::of_sprite(&item.name, text));
        }
        let block = item.docs.split("```").nth(1).filter(|_| item.parameters.is_some())?;
        let (hidden, shown): (Vec<&str>, Vec<&str>) =
            block.lines().skip(1).partition(|line| line.starts_with("# "));
        let hidden = hidden.concat();
        let frame = if hidden.contains("let canvas") {
            IN_VIEW
        } else if hidden.contains("fn update") {
            IN_UPDATE
        } else {
            IN_MAIN
        };
        Some(Example { code: shown.join("\n") + "\n", frame })
    }

    fn of_sprite(name: &str, text: &str) -> Example {
        let picture = if text.trim().lines().any(|row| row.trim().contains(' ')) {
            format!("sprite_frames(sprites::{name}).animation(&[0, 1], 20, canvas.tick())")
        } else {
            format!("sprite(sprites::{name})")
        };
        let code =
            format!("let picture = {picture};\ncanvas.image_sized(&picture, 86.0, 36.0, 128.0, 128.0);\n");
        Example { code, frame: IN_VIEW }
    }

    pub fn sketch(&self) -> String {
        let indented: String = self.code.lines().map(|line| format!("    {line}\n")).collect();
        self.frame.replace("    // EXAMPLE\n", &indented)
    }
}
