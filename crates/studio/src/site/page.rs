//! A page of Markdown as a page of the site.

use crate::lessons::{Lessons, anchor_of, events_of};
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
use serde::Serialize;
use sketchcade_command::web::highlight::highlight;
use sketchcade_command::web::html::escape;

const MENU: [(&str, &str); 5] = [
    ("lessons/README.html", "Course"),
    ("docs/calls.html", "Every call"),
    ("docs/card.html", "Card"),
    ("docs/kit.html", "Game kit"),
    ("docs/teaching.html", "For teachers"),
];

pub struct Page {
    pub address: String,
    pub html: String,
    pub sections: Vec<Section>,
}

/// What the search looks through: the text from one heading to the next.
#[derive(Default, Serialize)]
pub struct Section {
    address: String,
    page: String,
    title: String,
    text: String,
}

impl Page {
    /// `names` are all the site's pages. A link to any other file of the repository is left as its words.
    pub fn new(name: &str, markdown: &str, names: &[String], lessons: &Lessons) -> Page {
        let address = name.replace(".md", ".html");
        let mut sections: Vec<Section> = Vec::new();
        let mut body: Vec<Event> = Vec::new();
        let mut events = events_of(markdown).map(|(event, _)| event);
        while let Some(event) = events.next() {
            let mut until = |end: TagEnd| -> Vec<Event> {
                events.by_ref().take_while(|event| *event != Event::End(end)).collect()
            };
            let part = match event {
                Event::Start(Tag::Heading { level, id, .. }) => {
                    let inner = until(TagEnd::Heading(level));
                    let title = text_of(&inner);
                    let id = id.map_or_else(|| anchor_of(&title), String::from);
                    body.extend(picture_after(sections.last(), lessons));
                    body.push(html(format!(r#"<{level} id="{}">{}</{level}>"#, escape(&id), escape(&title))));
                    let page = sections.first().map_or("", |first| &first.title).into();
                    sections.push(Section {
                        address: format!("{address}#{id}"),
                        page,
                        title,
                        text: String::new(),
                    });
                    continue;
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    vec![html(listing(&language, &text_of(&until(TagEnd::CodeBlock))))]
                }
                Event::Start(Tag::Link { dest_url, .. }) => link(&dest_url, until(TagEnd::Link), name, names),
                event => vec![event],
            };
            if let Some(section) = sections.last_mut() {
                section.text += &text_of(&part);
                if matches!(part[..], [Event::End(_) | Event::SoftBreak]) {
                    section.text.push(' ');
                }
            }
            body.extend(part);
        }
        body.extend(picture_after(sections.last(), lessons));
        let mut main = String::new();
        pulldown_cmark::html::push_html(&mut main, body.into_iter());
        let main = main.replace("<img ", r#"<img loading="lazy" "#) + &next_lesson(name, names);
        let title = sections.first().map_or("", |first| &first.title);
        let class = name.trim_end_matches(".md").rsplit('/').next().unwrap_or("");
        let html = framed(title, "../", true, &format!(r#"<main class="{}">{main}</main>"#, escape(class)));
        // Leave the card and the index of calls out of the search, as they only repeat other sections.
        sections.retain(|section| name != "docs/card.md" && section.address != "docs/calls.html#every-call");
        Page { address, html, sections }
    }
}

pub fn front(game_cards: &str, has_course: bool) -> String {
    let opening = if has_course {
        r#"<h1>Learn Rust by making games</h1><p>Play one, then <a href="lessons/README.html">begin the course</a>.</p>"#
    } else {
        "<h1>Games</h1>"
    };
    let main = format!(r#"<main class="front">{opening}<div class="games">{game_cards}</div></main>"#);
    framed(if has_course { "sketchcade" } else { "Games" }, "", has_course, &main)
}

/// Wraps `main` in a whole page. `top` is the relative path from the page to the site's root.
fn framed(title: &str, top: &str, has_menu: bool, main: &str) -> String {
    let links: String =
        MENU.iter().map(|(address, words)| format!(r#"<a href="{top}{address}">{words}</a>"#)).collect();
    let header = format!(
        r#"<header><a class="logo" href="{top}index.html">sketch<b>cade</b></a><nav>{links}</nav>
<input id="search" type="search" placeholder="Search" aria-label="Search" autocomplete="off"></header>
<ol id="found" data-top="{top}" aria-live="polite" hidden></ol>
<script defer src="{top}sections.js"></script><script defer src="{top}search.js"></script>"#
    );
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{top}site.css">
<title>{}</title>
{}
{main}
</html>
"#,
        escape(title),
        if has_menu { &header } else { "" }
    )
}

fn html(text: String) -> Event<'static> {
    Event::InlineHtml(text.into())
}

fn text_of(events: &[Event]) -> String {
    let words = events.iter().filter_map(|event| match event {
        Event::Text(words) | Event::Code(words) => Some(&words[..]),
        _ => None,
    });
    words.collect()
}

fn link<'a>(target: &str, words: Vec<Event<'a>>, from: &str, names: &[String]) -> Vec<Event<'a>> {
    let path = target.split('#').next().unwrap_or("");
    let folder = from.split('/').next().unwrap_or("");
    let from_top = path.strip_prefix("../").map_or(format!("{folder}/{path}"), String::from);
    if from_top.starts_with("examples/") {
        return vec![html(format!(r#"<a href="{}" download>Download it as a sketch</a>"#, escape(target)))];
    }
    let address = if target.starts_with("https://") || path.is_empty() {
        target.into()
    } else if names.contains(&from_top) {
        target.replacen(".md", ".html", 1)
    } else {
        return words;
    };
    [vec![html(format!(r#"<a href="{}">"#, escape(&address)))], words, vec![html("</a>".into())]].concat()
}

fn listing(language: &str, code: &str) -> String {
    let changed_line = |line: &str| {
        let (tag, code) = match line.split_at_checked(1) {
            Some(("+", code)) => ("ins", code),
            Some(("-", code)) => ("del", code),
            Some((" ", code)) => ("span", code),
            _ => ("span", line),
        };
        format!(r#"<{tag} class="line">{}</{tag}>"#, escape(code))
    };
    let inner = match language {
        "rust" => highlight(code),
        "diff" => code.lines().map(changed_line).collect(),
        _ => escape(code),
    };
    format!("<pre>{inner}</pre>")
}

/// The picture that ends a section, if that is a step of a guided game.
fn picture_after(section: Option<&Section>, lessons: &Lessons) -> Option<Event<'static>> {
    let (game, step) = lessons.step_headed(&section?.title)?;
    Some(html(format!(
        r#"<p><img src="../steps/{}/{}.png" alt="The game after this step"></p>"#,
        game.name, step.number
    )))
}

fn next_lesson(name: &str, names: &[String]) -> String {
    let is_lesson =
        |name: &str| name.strip_prefix("lessons/").is_some_and(|file| file.starts_with(char::is_numeric));
    match names.iter().filter(|other| is_lesson(name) && is_lesson(other) && other.as_str() > name).min() {
        Some(next) => {
            format!(r#"<p><a href="../{}">The next lesson</a></p>"#, escape(&next.replace(".md", ".html")))
        }
        None => String::new(),
    }
}
