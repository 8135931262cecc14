//! The pages that are made from the library's doc comments: every call with its example, and the card.

pub mod card;
pub mod example;

use example::Example;
use sketchcade_command::advice::vocabulary::{Item, VOCABULARY, without_links};

/// Each group's title, and the modules whose calls it has. `module:Owner` is only that owner's calls.
const GROUPS: [(&str, &[&str]); 20] = [
    ("A sketch", &["sketch", "watch", "pilot"]),
    ("Shapes and the canvas", &["shapes", "canvas"]),
    ("Colours", &["color", "parts"]),
    ("Style", &["style"]),
    ("Text", &["text:Canvas", "font_file"]),
    ("Sprites", &["sprite", "sprites"]),
    ("Pictures", &["images", "picture_file", "sheet", "image"]),
    ("Keys and the mouse", &["input", "direction", "turns"]),
    ("Time and chance", &["context", "step_timer"]),
    ("Winning, losing and menus", &["arcade", "buttons", "saved"]),
    ("Sounds and effects", &["effects", "music"]),
    ("Boxes and collisions", &["hitbox", "bounce", "platforms", "draw_boxes"]),
    ("Tile maps and platforms", &["text", "tile_map", "slide", "walk", "ways", "numbers"]),
    ("The camera", &["camera"]),
    ("Actors and boards", &["player", "enemy", "bullet", "disk", "grid", "draw_boards"]),
    ("Moving and turning", &["transform", "stack"]),
    ("Maths", &["maths", "easing", "noise", "steps:"]),
    ("Shapes of your own", &["vertices", "tile", "decoration"]),
    ("Pixels and layers", &["pixels", "steps", "layer"]),
    ("Files", &["text_file", "json_file", "table_file", "saving"]),
];

/// A call, or a ready-made sprite.
pub struct Entry {
    pub item: &'static Item,
    /// Its anchor, and the name of its picture.
    pub id: String,
    pub group: &'static str,
    pub example: Example,
}

/// In the manual's order.
pub fn entries() -> Vec<Entry> {
    let mut placed: Vec<((usize, usize), Entry)> = Vec::new();
    for item in &VOCABULARY.items {
        let (Some(place), Some(example)) = (place_of(item), Example::of(item)) else { continue };
        let id = format!("{}-{}", item.owner, item.name).trim_start_matches('-').to_lowercase();
        placed.push((place, Entry { item, id, group: GROUPS[place.0].0, example }));
    }
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, entry)| entry).collect()
}

pub fn entry(id: &str) -> Option<Entry> {
    entries().into_iter().find(|entry| entry.id == id)
}

fn place_of(item: &Item) -> Option<(usize, usize)> {
    let with_owner = format!("{}:{}", item.module, item.owner);
    GROUPS.iter().enumerate().find_map(|(group, (_, modules))| {
        Some((
            group,
            modules.iter().position(|name| [&item.module, &with_owner].contains(&&name.to_string()))?,
        ))
    })
}

impl Entry {
    /// What comes before its name in a sketch, such as `canvas.`.
    pub fn prefix(&self) -> String {
        let Item { owner, name, .. } = self.item;
        match owner.as_str() {
            "" => String::new(),
            _ if self.example.code.contains(&format!("{owner}::{name}")) => format!("{owner}::"),
            "Sketch" => ".".into(),
            "Input" => "game.".into(),
            "Camera" => "game.camera.".into(),
            "TileMap" => "level.".into(),
            "DiskFactory" => "factory.".into(),
            "StepTimer" => "timer.".into(),
            _ => format!("{}.", owner.to_lowercase()),
        }
    }

    /// The example as the files of a sketch.
    pub fn files(&self) -> Vec<(String, String)> {
        vec![("main.rs".into(), self.example.sketch())]
    }

    pub fn usage(&self) -> String {
        self.prefix() + &self.item.usage()
    }

    /// In Markdown. Its title has the other words that the call can be found by.
    fn link(&self) -> String {
        let Item { name, summary, .. } = self.item;
        let mut title = summary.replace('`', "");
        let words = VOCABULARY.processing_words(name);
        if !words.is_empty() {
            title += &format!(" In Processing: {}", words.join(", "));
        }
        let title = title.replace('\\', "\\\\").replace('"', "\\\"");
        format!("[{}{name}](calls.md#{} \"{title}\")", self.prefix(), self.id)
    }
}

/// The Markdown of `docs/calls.md`.
pub fn calls_page() -> String {
    let entries = entries();
    let groups = || entries.chunk_by(|one, other| one.group == other.group);
    let mut page = "# Every call\n\nEach has an example and its picture. [The reference](reference.md) sets them \
        beside Processing's, [the kit](kit.md) has the rules for games, and [the card](card.md) has those that the \
        course uses.\n\n"
        .to_string();
    for group in groups() {
        let links: Vec<String> = group.iter().map(Entry::link).collect();
        page += &format!("**{}:** {}\n\n", group[0].group, links.join(", "));
    }
    for group in groups() {
        page += &format!("## {}\n\n", group[0].group);
        for entry in group {
            let Entry { id, example, .. } = entry;
            let words = without_links(entry.item.docs.split("```").next().unwrap_or(""));
            page += &format!("#### `{}` {{#{id}}}\n\n{words}\n", entry.usage());
            page += &format!("![](../examples/{id}.png)\n\n```rust\n{}```\n\n", example.code);
            page += &format!("[Try it](../examples/{id}.rs)\n\n");
        }
    }
    page
}
