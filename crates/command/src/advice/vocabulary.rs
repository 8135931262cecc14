//! Our own names, read from the library's source and from the reference, so that they cannot go stale.

use crate::origin::source_folder;
use serde::Serialize;
use sketchcade_engine::system::files::read_text;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;
use walkdir::WalkDir;

/// The pages whose tables set our names beside Processing's.
const PAGES: [&str; 2] = ["reference.md", "from-processing.md"];

/// The vocabulary lacks the library's items if cargo has cleared our source from its cache. The advice is
/// then less helpful, but never wrong.
pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::read);

#[derive(Default)]
pub struct Vocabulary {
    pub items: Vec<Item>,
    /// A word of Processing's, and what the docs have in its place.
    translations: Vec<(String, String)>,
}

/// A function, a method, a constant, a type, a field or a variant.
#[derive(Clone, Default, Serialize)]
pub struct Item {
    /// The type that the item belongs to. Empty for a free function, a constant or a type.
    pub owner: String,
    pub name: String,
    /// Each parameter's name and type, without `self`. `None` if the item is not a function.
    pub parameters: Option<Vec<(String, String)>>,
    /// The first sentence of its docs.
    pub summary: String,
    /// All of its docs, as Markdown.
    #[serde(skip)]
    pub docs: String,
    /// The name of its file without `.rs`, or of the folder for a `mod.rs`.
    #[serde(skip)]
    pub module: String,
    /// For a ready-made sprite its text, and for a named colour its hexadecimal digits.
    #[serde(skip)]
    pub value: Option<String>,
}

impl Item {
    /// Such as `circle(x, y, across)` or `bounce(&mut velocity, walls)`.
    pub fn usage(&self) -> String {
        let Some(parameters) = &self.parameters else { return self.name.clone() };
        let as_passed = |(name, kind): &(String, String)| {
            if kind.starts_with("&mut ") { format!("&mut {name}") } else { name.clone() }
        };
        let names: Vec<String> = parameters.iter().map(as_passed).collect();
        format!("{}({})", self.name, names.join(", "))
    }
}

impl Vocabulary {
    fn read() -> Vocabulary {
        let root = Path::new(source_folder());
        let engine = Path::new(sketchcade_engine::SOURCE_FOLDER).join("src");
        let mut vocabulary = Vocabulary::default();
        let folders = ["basics", "canvas", "files", "game", "raster/image.rs"];
        let mut preludes = String::new();
        for folder in folders.map(|folder| engine.join(folder)).into_iter().chain([root.join("src")]) {
            for file in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
                let Some(module) = module_of(file.path()) else { continue };
                let source = read_text(file.path()).unwrap_or_default();
                vocabulary.add_items(&source, module);
                preludes += prelude_in(&source);
            }
        }
        // The engine has public items that are not meant for sketches, so keep only what a prelude exports.
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let paths = preludes.split(|letter| !is_in_word(letter) && letter != ':');
        let words: BTreeSet<&str> = paths.filter_map(|path| path.rsplit("::").next()).collect();
        vocabulary.items.retain(|item| {
            let name = if item.owner.is_empty() { &item.name } else { &item.owner };
            words.contains(name.as_str()) || preludes.contains(&format!("::{}::*", item.module))
        });
        let pages = PAGES.map(|page| read_text(&root.join("docs").join(page)).unwrap_or_default()).concat();
        vocabulary.items.extend(sketchcade_engine::basics::key::names().map(|name| Item {
            owner: "Key".into(),
            name: name.into(),
            ..Item::default()
        }));
        vocabulary.add_translations(&pages);
        vocabulary
    }

    /// Adds the public items of one file. Reading line by line is enough, as rustfmt fixes the layout. Items
    /// without docs are skipped, as they are not meant for sketches.
    fn add_items(&mut self, source: &str, module: &str) {
        let (mut owner, mut is_all_public) = ("", false);
        let mut docs = String::new();
        let mut rest = source;
        for line in source.split_inclusive('\n') {
            let (from_here, code) = (rest, line.trim());
            rest = &rest[line.len()..];
            if let Some(sentence) = code.strip_prefix("///") {
                docs += sentence.strip_prefix(' ').unwrap_or(sentence);
                docs.push('\n');
                continue;
            }
            if code.starts_with("#[") && code != "#[doc(hidden)]" {
                continue;
            }
            let docs = std::mem::take(&mut docs);
            let is_inner = line.starts_with(' ');
            let words: Vec<&str> =
                code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
            let mut names =
                words.iter().filter(|word| !["pub", "const", "fn", "struct", "enum", ""].contains(word));
            let is_public = code.starts_with("pub ") || is_inner && is_all_public;
            if let Some(name) =
                names.next().filter(|_| is_public && !docs.is_empty() && !words.contains(&"trait"))
            {
                let paragraph = docs.split("\n\n").next().unwrap_or("").replace('\n', " ");
                let summary = paragraph.split_inclusive(". ").next().unwrap_or("").trim();
                let outer_owner = if module == "sprites" { module } else { "" };
                self.items.push(Item {
                    owner: if is_inner { owner } else { outer_owner }.into(),
                    name: name.to_string(),
                    parameters: words.contains(&"fn").then(|| parameters_in(from_here)),
                    summary: without_links(summary),
                    module: module.into(),
                    docs,
                    value: value_in(from_here, module).map(String::from),
                });
            }
            if !is_inner && code.ends_with('{') {
                is_all_public = code.starts_with("pub enum") || code.starts_with("pub trait");
                owner = owner_of(code, source);
            }
        }
    }

    fn add_translations(&mut self, pages: &str) {
        let mut is_ours_first = true;
        for row in pages.lines().filter(|line| line.starts_with("| ")) {
            let cells: Vec<&str> = row.trim_matches('|').split(" | ").map(str::trim).collect();
            let [first, second, ..] = cells[..] else { continue };
            if !row.contains('`') {
                is_ours_first = !first.ends_with("Processing");
            }
            let (ours, theirs) = if is_ours_first { (first, second) } else { (second, first) };
            let code_in =
                |cell: &'_ str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
            let (our_code, their_code) = (code_in(ours), code_in(theirs));
            for (index, code) in their_code.iter().enumerate() {
                let word = code.split(['(', '[', '.']).next().unwrap_or("");
                let is_side_by_side = is_ours_first && our_code.len() == their_code.len();
                let meaning = if is_side_by_side { format!("`{}`", our_code[index]) } else { ours.into() };
                self.translations.push((word.into(), without_links(&meaning).replace("\\|", "|")));
            }
        }
    }

    /// What can follow `owner.` or `owner::`. With no owner, the names of the prelude.
    pub fn of<'a>(&'a self, owner: &'a str) -> impl Iterator<Item = &'a Item> {
        let reads_input = ["Canvas", "Game"].contains(&owner);
        self.items.iter().filter(move |item| item.owner == owner || reads_input && item.owner == "Input")
    }

    pub fn names_of<'a>(&'a self, owner: &'a str) -> impl Iterator<Item = &'a str> {
        self.of(owner).map(|item| &item.name[..])
    }

    pub fn get<'a>(&'a self, owner: &'a str, name: &str) -> Option<&'a Item> {
        self.of(owner).find(|item| item.name == name)
    }

    pub fn translate(&self, word: &str) -> Option<&str> {
        self.translations.iter().find(|(theirs, _)| theirs == word).map(|(_, ours)| &ours[..])
    }

    /// Processing's words for our call of this name.
    pub fn processing_words(&self, name: &str) -> Vec<&str> {
        let calls = [format!("`{name}("), format!(".{name}(")];
        let meant = self.translations.iter().filter(|(_, ours)| calls.iter().any(|call| ours.contains(call)));
        meant.map(|(theirs, _)| &theirs[..]).filter(|theirs| *theirs != name).collect()
    }
}

fn module_of(file: &Path) -> Option<&str> {
    let name = file.file_name()?.to_str()?.strip_suffix(".rs")?;
    if name == "mod" { file.parent()?.file_name()?.to_str() } else { Some(name) }
}

fn prelude_in(source: &str) -> &str {
    let rest = source.split_once("pub mod prelude {").map_or("", |(_, rest)| rest);
    rest.split_once("\n}").map_or(rest, |(block, _)| block)
}

/// The type whose items follow a line such as `impl<M> Sketch<M> {`. For a trait, it is the type that
/// implements the trait.
fn owner_of<'a>(line: &'a str, source: &'a str) -> &'a str {
    let last_name = |line: &'a str| line.trim_end_matches(['{', ' ']).rsplit(' ').next().unwrap_or("");
    let name = last_name(line);
    let implementation = source.lines().find(|line| line.starts_with(&format!("impl {name} for ")));
    implementation.map_or(name, last_name).split('<').next().unwrap_or("")
}

/// `source` begins with a function's signature.
fn parameters_in(source: &str) -> Vec<(String, String)> {
    let mut parameters = vec![String::new()];
    let mut depth = 0;
    for letter in source.chars().skip_while(|letter| *letter != '(').skip(1) {
        match letter {
            ')' if depth == 0 => break,
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ',' if depth == 0 => parameters.push(String::new()),
            _ => {}
        }
        parameters.last_mut().into_iter().for_each(|last| last.push(letter));
    }
    let pairs = parameters.iter().filter_map(|parameter| parameter.trim_start_matches(',').split_once(':'));
    pairs.map(|(name, kind)| (name.trim().trim_start_matches("mut ").into(), kind.trim().into())).collect()
}

/// The value of the item that `source` begins with, in the two modules whose values the studio shows.
fn value_in<'a>(source: &'a str, module: &str) -> Option<&'a str> {
    match module {
        "sprites" => source.split('"').nth(1),
        "palette" => source.split_once("hex(0x")?.1.get(..6),
        _ => None,
    }
}

/// Turns `[text](address)` and a link to an item, as rustdoc writes it, into their words.
pub fn without_links(markdown: &str) -> String {
    let mut plain = String::new();
    let mut rest = markdown;
    while let Some((before, after)) = rest.split_once("](") {
        let (outside, text) = before.rsplit_once('[').unwrap_or((before, ""));
        plain += outside;
        plain += text;
        rest = after.split_once(')').map_or(after, |(_, rest)| rest);
    }
    (plain + rest).replace("[`", "`").replace("`]", "`")
}
