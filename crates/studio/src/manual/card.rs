//! One page to print, with the calls that the course uses.

use super::{Entry, entries};
use sketchcade_command::project::Project;
use sketchcade_command::sandbox::files::{files_in, name_of, read_source};

/// The Markdown of `docs/card.md`.
pub fn page(course: &Project) -> String {
    let lessons = course.root.join("lessons");
    let is_taught = |file: &std::path::PathBuf| {
        file.starts_with(lessons.join("solutions"))
            || name_of(file).starts_with(|first: char| first.is_ascii_digit())
    };
    let texts = files_in(&lessons).into_iter().filter(is_taught).filter_map(|file| read_source(&file).ok());
    let code: String = texts.collect();
    let used: Vec<Entry> = entries().into_iter().filter(|entry| is_used(entry, &code)).collect();
    let mut page = "# The course's calls\n\nThe origin is top left, y points down, and there are 60 ticks a \
        second. Places and sizes need a point, as in `10.0`.\n\n"
        .to_string();
    for group in used.chunk_by(|one, other| one.group == other.group) {
        page += &format!("#### {}\n\n", group[0].group);
        for entry in group {
            page += &format!("- [`{}`](calls.md#{}) {}\n", entry.usage(), entry.id, entry.item.summary);
        }
        page += "\n";
    }
    page
}

fn is_used(entry: &Entry, code: &str) -> bool {
    let prefix = entry.prefix();
    let call = format!("{}(", entry.item.name);
    if prefix.is_empty() {
        return code.contains(&format!(" {call}")) || code.contains(&format!("&{call}"));
    }
    // A variable may have any name, so a method counts as used if its type is also named somewhere in the code.
    let has_own_name =
        !["canvas.", "game.", "game.camera.", "watch."].contains(&&*prefix) && !prefix.ends_with(':');
    if has_own_name && prefix != "." && !code.contains(&format!("{}::", entry.item.owner)) {
        return false;
    }
    code.contains(&format!("{}{call}", if has_own_name { "." } else { &prefix }))
}
