//! A value of the wrong type, and a type that cannot do what is asked of it.

use super::draft::Draft;
use super::members::closest_variant;
use super::problem::{Label, Problem};
use super::source::{Source, TokenKind};
use super::vocabulary::VOCABULARY;
use std::ops::Range;

const WHOLE_TYPES: [&str; 7] = ["i32", "u32", "usize", "i64", "u64", "u8", "{integer}"];
const DECIMAL_TYPES: [&str; 3] = ["f32", "f64", "{float}"];
const NEEDS_POINT: &str = "Places, sizes and speeds are `f32`, so this number needs a point.";
const NEEDS_CALL: &str = "This is a function, and so is each tweak. It needs `()` after its name.";
const JOIN_TEXT: &str =
    "Rust does not join text with `+`. Write `format!(\"Score: {}\", value)`, with a `{}` for each value.";

pub fn explain(problem: &Problem) -> Option<Draft> {
    let (source, at) = (problem.source, problem.at());
    if matches!(problem.code, "E0308" | "E0277" | "E0369") && problem.suggests("()") {
        return Some(problem.as_suggested(problem.say(NEEDS_CALL)));
    }
    match problem.code {
        "E0308" => explain_array(problem).or_else(|| explain_statement(problem)).or_else(|| explain_mismatch(problem)),
        "E0277" => explain_derive(problem).or_else(|| explain_trait(problem)),
        "E0369" | "E0368" if problem.names.iter().any(|name| name == "&str") => Some(problem.say(JOIN_TEXT)),
        "E0369" if problem.word() == "^" => Some(problem.say("In Rust, `^` is not a power. Write `pow(x, 2.0)`, or just `x * x`.")),
        "E0369" if matches!(problem.word(), "==" | "!=") => add_derive(problem, problem.name(1), "PartialEq", "compared"),
        "E0369" if problem.name(1) == "Vec2" => Some(problem.say("A `Vec2` is two numbers. Compare its `.x` or its `.y`.")),
        "E0600" if problem.word() == "-" => Some(problem.say(format!("A `{}` is never below 0. For a number that can be, make it an `i32`.", problem.name(1)))),
        "E0689" => Some(problem.say("Rust does not know yet which kind of number this is. Write its type where it is made, as in `let x: f32 = 1.0;`.")),
        "E0618" if source.word(at + 1) == "(" || source.word(problem.tokens.end) == "(" => {
            Some(problem.say("This is a value and not a function, so it has no `(`. An item of a list is `list[0]`, and to multiply you need `*`."))
        }
        "E0070" if matches!(source.word(source.start_of_statement(at)), "if" | "while") => explain_statement(problem),
        _ => None,
    }
}

/// Advice for an array whose length differs from its type's, as in `const NAME: [Item; 3] = [one, two];`.
fn explain_array(problem: &Problem) -> Option<Draft> {
    let (source, at) = (problem.source, problem.at());
    if source.word(at) != "["
        || source.before(at, 2) != "]"
        || source.before(at, 4) != ";"
        || source.find(at..source.partner(at)?, ";").is_some()
    {
        return None;
    }
    let said: usize = source.before(at, 3).parse().ok()?;
    let is_first_of_item = |index: &usize| {
        *index == at + 1 || source.before(*index, 1) == "," && source.within(index - 1) == Some(at)
    };
    let count = (at + 1..source.partner(at)?).filter(is_first_of_item).count();
    let text = format!(
        "The type says {said} items, and the array has {count}. Change the number after the `;` to {count}."
    );
    (said != count).then(|| problem.say_of(at - 3..at - 2, text).write(count.to_string()))
}

/// Mismatches that come from the shape of a statement, and not from one value.
fn explain_statement(problem: &Problem) -> Option<Draft> {
    let source = problem.source;
    let first = source.start_of_statement(problem.at());
    let keyword = first + usize::from(source.word(first) == "else");
    if matches!(source.word(keyword), "if" | "while") && source.word(keyword + 1) != "let" {
        let block = source.block_after(keyword)?;
        if let Some(sign) = source.find(keyword..block, "=") {
            return Some(
                problem
                    .say_of(sign..sign + 1, "One `=` changes a value. To compare two values, write `==`.")
                    .write("=="),
            );
        }
    }
    let label = problem.labels.first()?;
    let needs = |kind: &str| label.names.first().is_some_and(|name| name == kind);
    if source.before(problem.at(), 1) == "->" {
        let body = source.block_after(problem.at())?;
        let last = source.partner(body)? - 1;
        let text = "The last line of this function is its answer, so it must have no semicolon.";
        return Some(match problem.suggests("") {
            true => problem.say_of(last..last + 1, text).write(""),
            false => problem.say(format!(
                "This function must give a `{}`. Make that its last line, with no semicolon.",
                problem.word()
            )),
        });
    }
    let function = problem.function()?;
    let is_last_in_block = source.word(problem.tokens.end) == "}" && first == problem.at();
    if needs("()") && (is_last_in_block || source.word(first) == "return") {
        let gives_answer = source
            .find(function.parameters.last().copied().unwrap_or(0)..function.body.start, "->")
            .is_some();
        return Some(match (gives_answer, label.names.get(1)) {
            (true, _) => problem
                .say("Only the last line of a function is its answer by itself. Here, write `return`.")
                .insert(problem.bytes.start, "return ")
                .insert(problem.bytes.end, ";"),
            (false, found) => {
                let found = found.map_or("f32", String::as_str);
                problem.say(format!("If this is the function's answer, write `-> {found}` before the function's `{{`. If not, end this line with `;`."))
            }
        });
    }
    let is_in_chain = matches!(problem.word(), "update" | "view" | "watch")
        && source.before(problem.at(), 2) == problem.word();
    is_in_chain.then(|| {
        problem.say(match problem.word() {
            "update" => "`update` must begin exactly so: `fn update(game: &mut Game, model: &mut Model) {`.",
            "view" => "`view` must begin exactly so: `fn view(canvas: &mut Canvas, model: &Model) {`. To change the model, use `update`.",
            _ => "`watch` must begin exactly so: `fn watch(watch: &mut Watch, model: &Model) {`.",
        })
    })
}

fn is_one(source: &Source, tokens: &Range<usize>, kind: TokenKind) -> bool {
    let first = tokens.start + usize::from(source.word(tokens.start) == "-");
    first + 1 == tokens.end && source.kind(first) == kind
}

fn explain_mismatch(problem: &Problem) -> Option<Draft> {
    let source = problem.source;
    let Label { tokens, names } = problem.labels.iter().find(|label| !label.names.is_empty())?;
    let (needed, found) = (&names[0][..], names.get(1).map_or("", String::as_str));
    let value = source.text_of(tokens);
    let inside = value.trim_matches(['"', '\'']);
    let say = |text: &str| problem.say_of(tokens.clone(), text);
    let is = |kind| is_one(source, tokens, kind);
    let is_number = |kind: &str| WHOLE_TYPES.contains(&kind) || DECIMAL_TYPES.contains(&kind);
    let variants: Vec<&str> = VOCABULARY.names_of(needed).collect();
    Some(match needed {
        _ if is(TokenKind::Whole) && (DECIMAL_TYPES.contains(&needed) || needed.is_empty()) => {
            let wholes = problem.labels.iter().filter(|label| {
                label.names.first() == names.first() && is_one(source, &label.tokens, TokenKind::Whole)
            });
            wholes
                .fold(say(NEEDS_POINT), |draft, label| draft.insert(source.bytes_of(&label.tokens).end, ".0"))
        }
        _ if is(TokenKind::Decimal) && WHOLE_TYPES.contains(&needed) => {
            let draft =
                say(&format!("This must be a whole number, with no point, because its type is `{needed}`."));
            value.strip_suffix(".0").into_iter().fold(draft, Draft::write)
        }
        _ if is_number(needed)
            && !needed.starts_with('{')
            && (is_number(found) || found.is_empty() && !is(TokenKind::Text)) =>
        {
            convert(problem, tokens, needed)
        }
        _ if is_number(needed) && is(TokenKind::Text) && inside.parse::<f32>().is_ok() => {
            say("In quotes, this is text. A number has no quotes.").write(inside)
        }
        "f32" if found == "Vec2" => {
            say("This must be one number, and a `Vec2` is two. Write `.x` or `.y` after it.")
        }
        "Color" if source.is_number(tokens.start) && value.starts_with("0x") => {
            say("A number is not a colour yet.").write(format!("hex({value})"))
        }
        "Color" if source.is_number(tokens.start) => {
            say("A number is not a colour yet. `gray` makes one, from 0 for black to 255 for white.")
                .write(format!("gray({value})"))
        }
        "Color" if value.starts_with('(') => {
            say("Three numbers are not a colour yet.").write(format!("rgb{value}"))
        }
        "Color" if inside.starts_with('#') && inside.len() == 7 => {
            say("A colour is not text.").write(format!("hex(0x{})", &inside[1..]))
        }
        "Color" => match VOCABULARY.get("", &inside.to_uppercase().replace("GREY", "GRAY")) {
            Some(color) => say("A colour's name is written in capitals, with no quotes.").write(&color.name),
            None => say("This must be a colour, such as `RED` or `rgb(255, 128, 0)`."),
        },
        "Key" | "Sound" | "Mode" if is(TokenKind::Text) || is(TokenKind::Letter) => {
            let draft = say(&format!(
                "This must be a `{needed}`, such as `{needed}::{}`, and not text.",
                variants.first()?
            ));
            let near = closest_variant(if inside == " " { "Space" } else { inside }, &variants);
            near.into_iter().fold(draft, |draft, near| draft.write(format!("{needed}::{near}")))
        }
        "String" if is(TokenKind::Text) => {
            say("Text in quotes is not a `String` yet. `String::from` makes it one.")
                .write(format!("String::from({value})"))
        }
        "char" if is(TokenKind::Text) && inside.chars().count() == 1 => {
            say("This must be one letter, so it needs single quotes.").write(format!("'{inside}'"))
        }
        "&str" if source.before(tokens.start, 1) == "+" => say(JOIN_TEXT),
        "&str" if is(TokenKind::Letter) => {
            say("This must be text, so it needs double quotes.").write(format!("\"{inside}\""))
        }
        "Vec2" if value.starts_with(['(', '[']) && source.items(tokens.start).len() == 2 => {
            say("Two numbers are not a `Vec2` yet.").write(format!("vec2({})", &value[1..value.len() - 1]))
        }
        "Vec2" if is_number(found) || source.is_number(tokens.start) => say(
            "This must be a `Vec2`, which is two numbers: `vec2(x, y)`. To use only one, write `.x` or `.y` after the other value.",
        ),
        "bool" if is_number(found) => say(&format!(
            "Rust needs a question here, and a number is not one. Write `{value} > 0`, or another comparison."
        )),
        "bool" if found.starts_with("Vec<") => {
            say("Rust needs a question here, and a list is not one.").write(format!("!{value}.is_empty()"))
        }
        "bool" if found == "Key" => say("A key is not a question. Ask the game whether it is down.")
            .write(format!("{}.held({value})", if problem.can_use("game") { "game" } else { "canvas" })),
        _ if needed.starts_with("Vec<") && value.starts_with('[') => {
            say("A list that can grow needs `vec!` before its `[`.").write(format!("vec!{value}"))
        }
        _ if needed.starts_with("&mut Vec<") && source.before(tokens.start, 2) == "append" => problem
            .say_of(tokens.start - 2..tokens.start - 1, "To add one item to a list, Rust has `push`.")
            .write("push"),
        _ if needed.strip_prefix("&mut ") == Some(found) && source.before(tokens.start, 1) == "=" => {
            let target = source.start_of_statement(tokens.start);
            let text = format!(
                "`{0}` only points to a `{found}`. Write `*{0}` to replace what it points to.",
                source.word(target)
            );
            problem.say_of(target..target + 1, text).insert(source.bytes(target).start, "*")
        }
        _ if needed.strip_prefix('&') == Some(found) || needed == "&_" && problem.suggests("&") => {
            say("This value is only lent here, so it needs `&` before it.").write(format!("&{value}"))
        }
        _ if found.trim_start_matches("&mut ").trim_start_matches('&') == needed
            && problem.is_suggestion_certain =>
        {
            problem.as_suggested(say(&format!(
                "This only points to a `{needed}`, and Rust needs the value itself."
            )))
        }
        _ if found == format!("Option<{needed}>") => say(
            "This is an `Option`, so it may be `None`. Take its value out first, with `if let Some(value) = … { … }`.",
        ),
        _ if needed == format!("&[{}]", found.trim_start_matches('&')) => say(
            "Rust needs a list here, and this is one item. A part of a list has two dots, as in `&list[1..]`.",
        ),
        _ if !found.is_empty() && !found.contains("fn(") => {
            say(&format!("Rust needs the type `{needed}` here, and this has the type `{found}`."))
        }
        _ => return None,
    })
}

/// Advice to write `as` after a value.
fn convert(problem: &Problem, tokens: &Range<usize>, kind: &str) -> Draft {
    let source = problem.source;
    let value = source.text_of(tokens);
    let is_chain = source.chain_from(tokens.start) == *tokens;
    let new = if is_chain { format!("{value} as {kind}") } else { format!("({value}) as {kind}") };
    // rustc reads `x as f32 < y` as the start of generic arguments, so the cast needs brackets.
    let new = if source.word(tokens.end) == "<" { format!("({new})") } else { new };
    let text = format!(
        "Rust never mixes two kinds of number, and this must be {} `{kind}`. `as {kind}` changes its kind.",
        if kind.starts_with('u') { "a" } else { "an" }
    );
    problem.say_of(tokens.clone(), text).write(new)
}

fn explain_trait(problem: &Problem) -> Option<Draft> {
    let (source, at) = (problem.source, problem.at());
    let is_operator = problem.tokens.len() == 1 && source.kind(at) == TokenKind::Sign;
    if is_operator {
        return explain_arithmetic(problem);
    }
    if source.before(at, 1) == "[" && source.word(problem.tokens.end) == "]" {
        return Some(convert(problem, &problem.tokens, "usize"));
    }
    if source.before(at, 1) == "in" {
        let value = source.text_of(&problem.tokens);
        return Some(match WHOLE_TYPES.contains(&problem.name(0)) {
            true => problem.say("`for` needs a range or a list, and this is one number.").write(format!("0..{value}")),
            false if value.contains("..") => problem.say("A range counts only whole numbers. For numbers with a point, write `for x in steps(0, 600, 50)`."),
            false => problem.say(format!("`for` needs a range or a list, and this is a `{}`.", problem.name(0))),
        });
    }
    let cannot_be_shown = problem.names.iter().any(|name| name == "Display");
    cannot_be_shown.then(|| {
        problem.say(format!(
            "A `{}` cannot be written as plain text. Write `format!(\"{{:?}}\", value)`.",
            problem.name(0)
        ))
    })
}

fn explain_arithmetic(problem: &Problem) -> Option<Draft> {
    let (source, sign) = (problem.source, problem.at());
    // rustc writes a function's type with its name in braces.
    let is_function = |index: &usize| {
        let braced = format!("{{{}}}", source.word(*index));
        problem.names.iter().any(|name| name.contains("fn()") && name.contains(&braced))
    };
    if let Some(function) = [sign + 1, sign - 1].into_iter().find(is_function) {
        return Some(
            problem.say_of(function..function + 1, NEEDS_CALL).insert(source.bytes(function).end, "()"),
        );
    }
    // rustc's label names the types of both operands, as in `f32 * {integer}`.
    let sum = problem.labels.first()?.names.first()?;
    let [left, _, right] = sum.split(' ').map(|kind| kind.trim_start_matches('&')).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let before = source.start_of_chain(sign - 1)..sign;
    let after = sign + 1..source.chain_from(sign + 1 + usize::from(source.word(sign + 1) == "-")).end;
    let is_decimal = |kind| DECIMAL_TYPES.contains(&kind) || kind == "Vec2";
    let is_assignment = problem.word().len() == 2 && !matches!(problem.word(), "<=" | ">=" | "==" | "!=");
    if [left, right].contains(&"Vec2") && left != right && problem.word().starts_with(['+', '-']) {
        return Some(problem.say("A `Vec2` is two numbers, and the other side is one. Write `.x` or `.y` after it, or make both sides a `vec2(x, y)`."));
    }
    let whole = match (WHOLE_TYPES.contains(&left), WHOLE_TYPES.contains(&right)) {
        (true, false) if is_decimal(right) && is_assignment => {
            return Some(problem.say_of(after, "The left side is a whole number, so this must be one too. To keep parts, make the left side an `f32`."));
        }
        (true, false) if is_decimal(right) => before,
        (false, true) if is_decimal(left) => after,
        _ => return None,
    };
    // In `a + b * 2.0`, the right operand of `+` is more than the chain `b`, so converting `b` alone would be wrong.
    let is_whole_side = |tokens: &Range<usize>| {
        ![source.before(tokens.start, 1), source.word(tokens.end)]
            .iter()
            .zip([tokens.start - 1, tokens.end])
            .any(|(word, index)| index != sign && matches!(*word, "*" | "/" | "%"))
    };
    Some(match (is_one(source, &whole, TokenKind::Whole), is_whole_side(&whole)) {
        (true, true) => problem.say_of(whole.clone(), NEEDS_POINT).insert(source.bytes_of(&whole).end, ".0"),
        (false, true) => convert(problem, &whole, "f32"),
        (_, false) => problem.say("Rust never mixes two kinds of number, and one side of this sign is whole. Put that side in brackets, with `as f32` after them."),
    })
}

/// A struct of the student's that lacks a `derive`.
fn explain_derive(problem: &Problem) -> Option<Draft> {
    let (subject, wanted) = problem.name(0).split_once(": ").unwrap_or((problem.name(0), problem.name(1)));
    let purpose = match wanted {
        "Clone" => "copied, which rewinding needs",
        "Serialize" => "watched or saved",
        "Debug" => "printed",
        _ => return None,
    };
    add_derive(problem, subject, wanted, purpose)
}

fn add_derive(problem: &Problem, subject: &str, wanted: &str, purpose: &str) -> Option<Draft> {
    let source = problem.source;
    let name = subject.trim_end_matches('>').rsplit(['<', '&', ' ']).next()?;
    let text = format!("`{name}` cannot be {purpose}. It needs `#[derive({wanted})]` on the line above it.");
    let declared = ["struct", "enum"]
        .into_iter()
        .find_map(|keyword| source.find(source.all(), &format!("{keyword} {name}")));
    let Some(keyword) = declared else { return Some(problem.say(text)) };
    let first = keyword - usize::from(source.before(keyword, 1) == "pub");
    let draft = problem.say_of(keyword..keyword + 2, text);
    let list = source.partner(first.wrapping_sub(2)).filter(|open| source.before(*open, 1) == "derive");
    Some(match list {
        Some(open) if source.find(open..first, wanted).is_some() => return None,
        Some(_) => draft.insert(source.bytes(first - 2).start, format!(", {wanted}")),
        None => draft.insert(source.bytes(first).start, format!("#[derive({wanted})]\n")),
    })
}
