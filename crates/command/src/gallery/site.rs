//! The site's pages. Whatever a student wrote goes into them through `escape`.

use super::GAMES;
use super::card::{Card, Problem};
use super::order::sort_key;
use super::replay::TriedReplay;
use crate::Result;
use crate::sandbox::write_scratch;
use crate::web::highlight::highlight;
use crate::web::html::escape;
use sketchcade_engine::basics::TICKS_PER_SECOND;
use std::path::Path;

/// The tag by which `gallery` recognises a site that it made.
pub const MARK: &str = r#"<meta name="generator" content="sketchcade gallery">"#;

/// In bytes. A longer file holds data, not code to read.
const LONGEST_SHOWN: usize = 300_000;

fn page(title: &str, body: &str) -> String {
    let title = escape(title);
    let style = include_str!("site.css");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
{MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}</style>
{body}
<footer>Written in Rust, with sketchcade.</footer>
</html>
"#
    )
}

pub fn index(class: &str, cards: &[Card]) -> String {
    let count = match cards.iter().filter(|card| card.problem.is_none()).count() {
        1 => "One game, made by us.".into(),
        count => format!("{count} games, made by us. Pick one and play."),
    };
    // A visitor sees the games first.
    let mut cards: Vec<&Card> = cards.iter().collect();
    cards.sort_by_cached_key(|card| (card.problem.is_some(), sort_key(&card.student), sort_key(&card.title)));
    // The search is an attribute, so that no page made here has a script element. A test can then treat any
    // `<script` as a student's text that was not escaped.
    let search = escape(include_str!("search.js"));
    let heading = escape(class);
    let list = cards.into_iter().map(tile).collect::<String>();
    let body = format!(
        r#"<header class="banner"><h1 dir="auto">{heading}</h1><p>{count}</p>
<input type="search" placeholder="Find a name or a game" aria-label="Find a name or a game" autocomplete="off"
 oninput="{search}"></header>
<main><ul class="cards">
{list}</ul><p class="nobody" role="status">No name or game matches that.</p></main>"#
    );
    page(class, &body)
}

fn tile(card: &Card) -> String {
    let [title, student, about] = [&card.title, &card.student, &card.about].map(|text| escape(text));
    let place = format!("{GAMES}/{}", card.address);
    let (picture, words) = match &card.problem {
        Some(Problem { heading, line, .. }) => (
            format!(r#"<span class="blank">{heading}</span>"#),
            format!(r#"<p class="error">{}</p>"#, escape(line)),
        ),
        None => (
            format!(
                r#"<img class="glow" src="{place}/picture.png" alt=""><img src="{place}/picture.png" alt=""><span class="go">Play</span>"#
            ),
            format!(r#"<p class="about" dir="auto">{about}</p>"#),
        ),
    };
    let replay = match card.replays.iter().min_by_key(|replay| replay.outcome.tone() != "good") {
        Some(replay) => format!(
            r#"<a class="{}" href="{place}/index.html#replays">Replay {}</a>"#,
            replay.outcome.tone(),
            replay.outcome.words()
        ),
        None => String::new(),
    };
    let source = if card.sources.is_empty() {
        String::new()
    } else {
        format!(r#"<a href="{place}/index.html#source">Source</a>"#)
    };
    format!(
        r#"<li class="card"><div class="picture">{picture}</div>
<h2 dir="auto"><a href="{place}/index.html">{title}</a></h2><p class="student" dir="auto">{student}</p>
{words}<p class="links">{source}{replay}</p></li>
"#
    )
}

/// Writes the game's page in its folder in `games`, and pages that redirect to it from its earlier address.
pub fn write_game(class: &str, card: &Card, games: &Path) -> Result<()> {
    write_scratch(&games.join(&card.address).join("index.html"), game_page(class, card))?;
    let Some(earlier) = &card.earlier_address else { return Ok(()) };
    for file in ["index.html", "play.html"] {
        let target =
            format!("../{}/{}", card.address, if card.problem.is_none() { file } else { "index.html" });
        let body = format!(
            r#"<body onload="location.replace('{target}' + location.hash)">
<p class="banner"><a href="{target}">{}</a></p>"#,
            escape(&card.title)
        );
        write_scratch(&games.join(earlier).join(file), page(&card.title, &body))?;
    }
    Ok(())
}

fn game_page(class: &str, card: &Card) -> String {
    let [class, title, student, about] = [class, &card.title, &card.student, &card.about].map(escape);
    let mut body = format!(
        r#"<header class="top"><a class="back" href="../../index.html">← <bdi>{class}</bdi></a>
<h1><bdi>{title}</bdi> <small>by <bdi>{student}</bdi></small></h1></header>
<main class="game">
"#
    );
    if card.problem.is_none() {
        // The game takes the keyboard at once, or the arrows would scroll this page.
        body += &format!(
            r#"<iframe src="play.html" title="{title}" allow="autoplay *; fullscreen *; clipboard-write *"
 onload="if (!location.hash) this.contentWindow.focus()"></iframe>
<div class="under"><p dir="auto">{about}</p><a class="button" href="play.html">Fill the window</a></div>
"#
        );
    }
    if let Some(Problem { heading, line, whole }) = &card.problem {
        body +=
            &format!(r#"<section class="problem"><h2>{heading}</h2><p class="error">{}</p>"#, escape(line));
        if !whole.is_empty() {
            body += &format!(r#"<pre tabindex="0">{}</pre>"#, escape(shown_part(whole)));
        }
        body += "</section>\n";
    }
    if !card.replays.is_empty() {
        let rows: String = card.replays.iter().enumerate().map(replay_row).collect();
        body += &format!("<section id=\"replays\"><h2>Replays</h2><ul>\n{rows}</ul></section>\n");
    }
    if !card.sources.is_empty() {
        let files: String = card.sources.iter().map(listing).collect();
        body += &format!("<section id=\"source\"><h2>Source</h2>\n{files}</section>\n");
    }
    page(&format!("{}, by {}", card.title, card.student), &(body + "</main>"))
}

fn replay_row((number, replay): (usize, &TriedReplay)) -> String {
    let name = escape(&replay.name);
    let tone = replay.outcome.tone();
    let words = replay.outcome.words();
    let seconds = replay.ticks.div_ceil(TICKS_PER_SECOND);
    let length = format!("{}:{:02}", seconds / 60, seconds % 60);
    let reason =
        replay.reason.as_deref().map_or(String::new(), |reason| format!("<small>{}</small>", escape(reason)));
    format!(
        r#"<li><a class="button" href="play.html#included={number}&amp;any-name">Watch {length}</a>
<p><a href="{number}.replay" download="{name}" dir="auto">{name}</a> <span class="{tone}">{words}</span>{reason}</p></li>
"#
    )
}

fn listing((name, text): &(String, String)) -> String {
    let lines = text.lines().count();
    let shown = shown_part(text);
    let numbers: String = (1..=shown.lines().count()).map(|number| format!("{number}\n")).collect();
    let cut = if shown.len() < text.len() { ", of which these are the first" } else { "" };
    format!(
        r#"<details open><summary><bdi>{}</bdi> <small>{lines} lines{cut}</small></summary>
<div class="listing" tabindex="0"><pre aria-hidden="true">{numbers}</pre><pre><code>{}</code></pre></div></details>
"#,
        escape(name),
        highlight(shown)
    )
}

fn shown_part(text: &str) -> &str {
    let end = (0..=LONGEST_SHOWN.min(text.len())).rfind(|end| text.is_char_boundary(*end));
    &text[..end.unwrap_or(0)]
}
