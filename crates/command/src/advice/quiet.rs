//! Mistakes that compile, and then do nothing or never end.

use super::draft::Draft;
use super::problem::Problem;
use super::source::{Source, TokenKind};
use sketchcade_engine::basics::suggest::near_miss;
use std::ops::Range;

/// Calls whose results do not change within a tick, unless the loop's body changes the value that they are called on.
const PURE_CALLS: [&str; 7] = ["held", "pressed", "released", "len", "is_empty", "width", "height"];

pub fn explain_warning(problem: &Problem) -> Option<Draft> {
    let (source, name) = (problem.source, problem.word());
    match problem.code {
        "dead_code" if source.before(problem.at(), 1) == "fn" && source.within(problem.at()).is_none() => {
            let run = source.find(source.all(), ". run ( )")?;
            match name {
                "update" | "view" | "watch" | "setup" => {
                    let text = format!("Your `{name}` never runs, because the chain in `main` lacks `.{name}({name})`.");
                    Some(problem.say_of(run..run + 4, text).insert(source.bytes(run).start, format!(".{name}({name})")))
                }
                "draw" => Some(problem.say("`draw` never runs. Here the function that draws is `view`, so move these lines there.")),
                "keyPressed" | "key_pressed" | "mousePressed" | "mouse_pressed" | "mouseClicked" => Some(problem.say(format!(
                    "`{name}` never runs. Ask in `update` instead, with `if game.pressed(Key::Space)` or `Key::Mouse`."
                ))),
                _ => None,
            }
        }
        "unused_must_use" if name == "sketch" => Some(
            problem
                .say("The sketch never starts, because the chain lacks `.run()`.")
                .insert(problem.bytes.end, ".run()"),
        ),
        "unused_must_use" => {
            let sign = problem.tokens.clone().find(|index| {
                matches!(source.word(*index), "==" | "+" | "-" | "*")
                    && source.within(*index) == source.within(problem.at())
            })?;
            let new = if source.word(sign) == "==" { "=".into() } else { format!("{}=", source.word(sign)) };
            let text = format!(
                "This line works out an answer, and changes nothing. To change the value, write `{new}`."
            );
            Some(problem.say_of(sign..sign + 1, text).write(new))
        }
        _ => None,
    }
}

pub fn search(source: &Source, assets: &[String]) -> Option<Draft> {
    source.all().find_map(|index| match source.word(index) {
        "while" | "loop" => endless_loop(source, index),
        "let" => shadow(source, index),
        "fill" | "stroke" if source.before(index, 2) == "canvas" => unused_color(source, index),
        "rgb" | "rgba" if source.word(index + 1) == "(" => dark_color(source, index),
        "rotate" if source.reads(index + 1, "( _ )") => degrees(source, index + 2),
        "pop" | "pop_matrix" if source.before(index, 2) == "canvas" => pop_without_push(source, index),
        "=" if matches!(source.word(index + 1), "-" | "+") => swapped_signs(source, index),
        name if name.starts_with("load_") || name.starts_with("play_") => {
            misspelt_asset(source, index + 2, assets)
        }
        _ => None,
    })
}

fn has(source: &Source, tokens: &Range<usize>, word: &str) -> bool {
    source.find(tokens.clone(), word).is_some()
}

fn endless_loop(source: &Source, keyword: usize) -> Option<Draft> {
    let open = source.block_after(keyword)?;
    let (question, body) = (keyword + 1..open, open..source.partner(open)?);
    let is_call = |index: &usize| source.kind(*index) == TokenKind::Word && source.word(index + 1) == "(";
    let is_steady = question.clone().filter(is_call).all(|index| PURE_CALLS.contains(&source.word(index)));
    if !is_steady
        || has(source, &question, "let")
        || ["break", "return", "!", "?"].iter().any(|word| has(source, &body, word))
    {
        return None;
    }
    for first in question
        .clone()
        .filter(|index| source.kind(*index) == TokenKind::Word && source.before(*index, 1) != ".")
    {
        let (name, field) = (source.word(first), source.word(first + 2));
        let has_field = source.word(first + 1) == "." && source.word(first + 3) != "(";
        // Changing another field of the same value cannot change the loop's condition.
        let is_other_field = |index: usize| {
            has_field
                && source.word(index + 1) == "."
                && source.word(index + 2) != field
                && source.word(index + 3) != "("
        };
        let may_change = |index: usize| source.word(index) == name && !is_other_field(index);
        if !matches!(name, "game" | "Key") && body.clone().any(may_change) {
            return None;
        }
    }
    let say = |text| Draft::new(source.bytes(keyword), text);
    Some(match source.word(keyword + 1) {
        "{" | "true" => say("This loop never ends, so the game stops. `update` already runs in every tick: keep the lines, and take the loop away."),
        _ => say("Nothing inside this `while` changes its question, so it never ends. To ask once in each tick, write `if`.").write("if"),
    })
}

/// A `let` inside a block, where the student meant to change a value outside it.
fn shadow(source: &Source, keyword: usize) -> Option<Draft> {
    let name_of = |keyword: usize| keyword + 1 + usize::from(source.word(keyword + 1) == "mut");
    let name_token = name_of(keyword);
    let name = source.word(name_token);
    let block = source.within(keyword)?;
    let end = (keyword..source.partner(block)?)
        .find(|index| source.word(*index) == ";" && source.within(*index) == Some(block))?;
    // Search the text and not the tokens, as `format!` can use a name inside a string.
    let is_used = source.text[source.bytes_of(&(end..source.partner(block)?))].contains(name);
    if is_used || source.word(name_token + 1) != "=" || name.starts_with('_') {
        return None;
    }
    let blocks: Vec<usize> =
        std::iter::successors(source.within(block), |open| source.within(*open)).collect();
    let is_outer = |index: &usize| {
        source.word(*index) == "let"
            && source.word(name_of(*index)) == name
            && source.within(*index).is_some_and(|open| blocks.contains(&open))
    };
    let marked = source.bytes_of(&(keyword..name_token + 1));
    if let Some(outer) = (0..keyword).rev().find(is_outer) {
        let text = format!(
            "This `let` makes a second `{name}`, which is gone at the next `}}`. To change the first, take this `let` away, and make the first with `let mut`."
        );
        return Some(
            Draft::new(marked, text)
                .write(name)
                .replace(source.bytes_of(&(outer..name_of(outer))), "let mut"),
        );
    }
    let is_field = source.fields_of("Model").iter().any(|(field, _)| *field == name);
    let is_in_update = source.function_around(keyword)?.name == "update";
    (is_field && is_in_update).then(|| {
        let text = format!("This `let` makes a new `{name}`, and the one in the model stays as it is.");
        Draft::new(marked, text).write(format!("model.{name}"))
    })
}

fn unused_color(source: &Source, call: usize) -> Option<Draft> {
    let name = source.word(call);
    let end = source.partner(call + 1).filter(|close| source.word(close + 1) == ";")? + 2;
    let function = source.function_around(call)?;
    let is_last = function.name == "view" && end + 1 == function.body.end;
    let is_replaced = source.reads(end, &format!("canvas . {name} ("));
    let has_drawn = (function.body.start..call - 2)
        .any(|index| source.reads(index, "canvas .") && source.word(index + 2) != "background");
    // A last colour is reported only if something was drawn before it. Otherwise the student may be just
    // about to type the first shape.
    (is_last && has_drawn || is_replaced).then(|| {
        let text = format!("Nothing is drawn with this `{name}`. It colours only the shapes after it, so move it above the shape.");
        Draft::new(source.bytes_of(&(call - 2..end)), text)
    })
}

fn dark_color(source: &Source, call: usize) -> Option<Draft> {
    let parts = source.items(call + 1);
    let number = |part: &Range<usize>| {
        source.text_of(part).parse::<f32>().ok().filter(|number| (0.0..=1.0).contains(number))
    };
    let numbers: Vec<f32> = parts.iter().map(number).collect::<Option<_>>()?;
    let scaled: Vec<String> = numbers.iter().map(|number| (number * 255.0).round().to_string()).collect();
    numbers.iter().any(|number| *number > 0.0).then(|| {
        let inside = call + 2..parts.last().map_or(call + 2, |last| last.end);
        Draft::new(
            source.bytes_of(&inside),
            "This colour is almost black. Its parts go from 0 to 255, and not from 0 to 1.",
        )
        .write(scaled.join(", "))
    })
}

fn degrees(source: &Source, angle: usize) -> Option<Draft> {
    let number: f32 = source.word(angle).parse().ok()?;
    (number >= 10.0 && number % 5.0 == 0.0).then(|| {
        let text =
            "Angles are radians, in which a whole turn is about 6.28. `radians` makes them from degrees.";
        Draft::new(source.bytes(angle), text).write(format!("radians({})", source.word(angle)))
    })
}

fn pop_without_push(source: &Source, call: usize) -> Option<Draft> {
    let push = source.word(call).replace("pop", "push");
    let text = format!(
        "This has nothing to go back to. Write `canvas.{push}();` before the lines that it should undo."
    );
    (!has(source, &source.all(), &format!("canvas . {push}"))).then(|| Draft::new(source.bytes(call), text))
}

fn swapped_signs(source: &Source, equals: usize) -> Option<Draft> {
    let (bytes, sign) = (source.bytes_of(&(equals..equals + 2)), source.word(equals + 1));
    let is_one_sign = bytes.len() == 2 && source.text[bytes.end..].starts_with(' ');
    let text = format!("`={sign}` sets the value. To change it by some amount, the `{sign}` comes first.");
    is_one_sign.then(|| Draft::new(bytes, text).write(format!("{sign}=")))
}

fn misspelt_asset(source: &Source, text: usize, assets: &[String]) -> Option<Draft> {
    let name = source.word(text).strip_prefix('"')?.strip_suffix('"')?;
    let key = sketchcade_engine::system::asset_name::key;
    if assets.iter().any(|asset| key(asset) == key(name) || key(&format!("assets/{asset}")) == key(name)) {
        return None;
    }
    let stem = |name: &str| name.split('.').next().map(key);
    let same_stem = assets.iter().find(|asset| stem(asset) == stem(name)).map(String::as_str);
    let near = same_stem.or(near_miss(name, assets.iter().map(String::as_str)))?;
    Some(
        Draft::new(
            source.bytes(text),
            format!("There is no file `{name}` in `assets`. Did you mean `{near}`?"),
        )
        .write(format!("{near:?}")),
    )
}
