//! What students bring from Python, Scratch, JavaScript and Java.

use super::draft::Draft;
use super::problem::Problem;
use super::source::{Source, TokenKind};

/// Words and signs that only need to be replaced.
const TWINS: [(&str, &str); 13] = [
    ("and", "&&"),
    ("or", "||"),
    ("elif", "else if"),
    ("elseif", "else if"),
    ("True", "true"),
    ("False", "false"),
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("=<", "<="),
    ("null", "None"),
    ("this", "self"),
    ("function", "fn"),
];

/// Other languages' words, and what to do instead.
const IDEAS: [(&str, &str); 14] = [
    (
        "def void",
        "A function begins with `fn`, and its lines are between `{` and `}`: `fn jump(model: &mut Model) { … }`.",
    ),
    (
        "class",
        "Rust has no `class`. Write `struct Enemy { x: f32 }`, with `#[derive(Clone)]` on the line above it.",
    ),
    ("import from", "Rust has no `import`. All of sketchcade is there already, so delete this line."),
    (
        "global",
        "Rust has no `global`. What must last belongs in `struct Model`, and is used as `model.name`.",
    ),
    ("pass", "An empty block needs no `pass`. Delete this word."),
    ("switch", "Rust has no `switch`. Write `match value { 1 => { … } _ => { … } }`, or use `if`."),
    ("repeat", "To repeat some lines ten times, write `for _ in 0..10 { … }`."),
    (
        "forever",
        "No `forever` is needed, because `update` runs again in every tick. Put the lines straight into it.",
    ),
    ("when", "Rust has no `when`. Ask in `update` instead, as in `if game.pressed(Key::Space) { … }`."),
    (
        "wait sleep delay time",
        "A game cannot wait, as that would stop the picture too. To do something once a second, write `if game.every(60) { … }`.",
    ),
    ("set", "To set a value, write `model.lives = 3;`."),
    ("change", "To change a value by some amount, write `model.lives += 1;`."),
    ("then", "Rust has no `then`. Write `if question { … }`."),
    (
        "new",
        "Rust has no `new` before a type. Write `vec2(x, y)` for a place, `Vec::new()` for a list, and `Enemy { x: 1.0 }` for a struct.",
    ),
];

/// Type names that other languages write before a variable's name, each with the Rust type to use.
pub const TYPES: [(&str, &str); 9] = [
    ("float", "f32"),
    ("double", "f32"),
    ("int", "i32"),
    ("boolean", "bool"),
    ("bool", "bool"),
    ("String", "String"),
    ("color", "Color"),
    ("PVector", "Vec2"),
    ("var", "f32"),
];

/// Functions elsewhere that are methods in Rust.
const METHODS: [&str; 8] = ["len", "abs", "sqrt", "round", "floor", "ceil", "min", "max"];

pub fn explain(problem: &Problem) -> Option<Draft> {
    match problem.code {
        "" if problem.word() == "+" && problem.source.before(problem.at(), 1) == "=" => {
            let signs = problem.at() - 1..problem.at() + 1;
            Some(problem.say_of(signs, "To add to a value, the `+` comes first.").write("+="))
        }
        "" | "E0762" => explain_line(problem)
            .or_else(|| problem.line.clone().find_map(|index| explain_syntax(problem, index))),
        "E0425" | "E0423" | "E0412" | "E0433" | "E0422" => {
            explain_word(problem, problem.at()).or_else(|| explain_call(problem))
        }
        _ => None,
    }
}

fn explain_line(problem: &Problem) -> Option<Draft> {
    let source = problem.source;
    // Rust takes `then {` for the start of a struct, and complains only on the next line.
    let block = source.within(problem.at()).map_or(problem.at(), |open| open.wrapping_sub(1));
    if let Some(then) = [block, problem.at()].into_iter().find(|index| source.reads(*index, "then {")) {
        let draft =
            problem.say_of(then..then + 1, "Rust has no `then`. The `{` comes straight after the question.");
        return Some(draft.replace(source.bytes(then).start..source.bytes(then + 1).start, ""));
    }
    let line = problem.line.clone();
    let (first, last) = (line.start, line.end.checked_sub(1)?);
    let keyword = source.word(first + usize::from(source.word(first) == "}"));
    if source.word(last) == ":" && matches!(keyword, "if" | "elif" | "else" | "for" | "while") {
        let text =
            "In Rust a block does not begin with `:`. Write `{` here, and `}` after the block's last line.";
        return Some(problem.say_of(last..last + 1, text));
    }
    if source.reads(first, "for (") && source.find(line.clone(), ";").is_some() {
        return Some(problem.say_of(line, "To count from 0 to 9, Rust writes `for i in 0..10 { … }`."));
    }
    if source.reads(first, "for (") && source.find(line.clone(), ") in").is_none() {
        return Some(
            problem.say_of(line, "To go through a list, Rust writes `for item in &model.list { … }`."),
        );
    }
    let comparisons = line.clone().filter(|index| {
        matches!(source.word(*index), "<" | "<=" | ">" | ">=" | "==" | "&&" | "||" | "and" | "or")
    });
    let signs: Vec<&str> = comparisons.map(|index| source.word(index)).collect();
    if keyword == "if" && signs.len() == 2 && signs.iter().all(|sign| sign.contains(['<', '>', '='])) {
        return Some(problem.say("Rust compares only two values at a time. Join two questions with `&&`, as in `0.0 < x && x < 600.0`."));
    }
    let has = |word| source.find(first + 1..line.end, word).is_some();
    if has("?") && has(":") || has("if") && has("else") && !has("{") {
        return Some(problem.say_of(
            line,
            "To choose between two values, Rust writes `if question { one } else { other }`.",
        ));
    }
    let text = &source.text[source.line_around(problem.bytes.start)];
    let quoted =
        text.split('\'').nth(1).filter(|inside| inside.chars().count() > 1 && !inside.starts_with('\\'));
    let inside = quoted.filter(|_| text.matches('\'').count() == 2 && !text.contains('"'))?;
    let start = source.line_around(problem.bytes.start).start + text.find('\'')?;
    let advice = "Text needs double quotes. Single quotes are for exactly one letter.";
    Some(Draft::new(start..start + inside.len() + 2, advice).write(format!("\"{inside}\"")))
}

fn explain_syntax(problem: &Problem, index: usize) -> Option<Draft> {
    let source = problem.source;
    let (word, next) = (source.word(index), source.word(index + 1));
    let say = |text: &str| problem.say_of(index..index + 1, text);
    let is_declaration = source.begins_line(index) && source.kind(index + 1) == TokenKind::Word;
    match word {
        "++" | "--" => {
            let one = if is_decimal_field(source, source.before(index, 1)) { "1.0" } else { "1" };
            let sign = &word[..1];
            let draft = say(&format!("Rust has no `{word}`. Write `{sign}= {one}` after the name."));
            Some(if next == ";" { draft.write(format!(" {sign}= {one}")) } else { draft })
        }
        "**" => Some(say("Rust has no `**`. For a power, write `pow(x, 2.0)`, or just `x * x`.")),
        "=>" if source.word(problem.line.start) == "if" => {
            Some(say("\"More or equal\" is written `>=`.").write(">="))
        }
        "mod" if !source.begins_line(index) => {
            Some(say("The rest after a division is written `%`.").write("%"))
        }
        "not" if next != "in" => {
            let draft = say("Rust writes `!` for \"not\".");
            let is_one_value = matches!(source.word(source.chain_from(index + 1).end), "{" | "&&" | "||");
            Some(if is_one_value {
                draft.replace(source.bytes(index).start..source.bytes(index + 1).start, "!")
            } else {
                draft
            })
        }
        "in" if source.word(problem.line.start) == "if" => {
            Some(say("To ask whether a list has an item, write `list.contains(&item)`."))
        }
        "#" if next != "[" && next != "!" => Some(explain_hash(problem, index)),
        "f" if source.kind(index + 1) == TokenKind::Text => {
            Some(say("To put a value into text, write `format!(\"Lives: {}\", model.lives)`."))
        }
        _ if source.is_number(index) && word.ends_with('f') && !word.starts_with("0x") => {
            let number = word.trim_end_matches('f');
            let point = if number.contains('.') { "" } else { ".0" };
            Some(say("A number needs no `f` in Rust, only a point.").write(format!("{number}{point}")))
        }
        _ if is_declaration && let_type(word).is_some() => explain_declaration(problem, index),
        _ if matches!(source.before(index, 1), "." | "::" | "fn" | "let") || next == "." => None,
        _ if source.begins_line(index) || !matches!(word, "set" | "change" | "from" | "time") => {
            explain_word(problem, index)
        }
        _ => None,
    }
}

fn explain_word(problem: &Problem, index: usize) -> Option<Draft> {
    let word = problem.source.word(index);
    let say = |text: &str| problem.say_of(index..index + 1, text);
    if word == "this" && !problem.can_use("self") {
        return Some(say("Rust has no `this` here. The values of your game are in `model`.").write("model"));
    }
    if let Some((_, ours)) = TWINS.iter().find(|(theirs, _)| *theirs == word) {
        let draft = say(&format!("Rust writes `{ours}` for `{word}`."));
        return Some(if matches!(word, "null" | "function") { draft } else { draft.write(*ours) });
    }
    // An unknown `set` or `time` may be meant as a library call or as the student's own name, which other
    // rules explain.
    let is_used_as_value =
        !problem.code.is_empty() && !matches!(problem.source.word(index + 1), "(" | "{" | ".");
    if word == "set" && !problem.code.is_empty() || is_used_as_value && word != "pass" {
        return None;
    }
    let (_, advice) = IDEAS.iter().find(|(words, _)| words.split(' ').any(|theirs| theirs == word))?;
    Some(say(advice))
}

fn explain_hash(problem: &Problem, index: usize) -> Draft {
    let source = problem.source;
    let hash = source.bytes(index);
    let digits = source.text[hash.end..].split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or("");
    if digits.len() == 6 && digits.chars().all(|digit| digit.is_ascii_hexdigit()) {
        let text = format!("This colour is written `hex(0x{digits})`.");
        return Draft::new(hash.start..hash.end + 6, text).write(format!("hex(0x{digits})"));
    }
    Draft::new(hash, "In Rust a comment begins with `//`, and not with `#`.").write("//")
}

fn let_type(word: &str) -> Option<&'static str> {
    TYPES.iter().find(|(theirs, _)| *theirs == word).map(|(_, ours)| *ours)
}

fn explain_declaration(problem: &Problem, index: usize) -> Option<Draft> {
    let source = problem.source;
    let (name, kind) = (source.word(index + 1), let_type(source.word(index))?);
    let say = |text: String| problem.say_of(index..index + 1, text);
    if source.word(index + 2) == "(" {
        return Some(say(format!(
            "A function begins with `fn`, and its answer's type comes last: `fn {name}(x: f32) -> {kind}`."
        )));
    }
    Some(match source.within(index) {
        None => say(format!("Rust has no variables outside functions. Put `{name}: {kind},` into `struct Model`, and its first value into `fn model`.")),
        Some(open) if source.before(open, 2) == "struct" => {
            say("In a struct, a field's name comes first, and then its type.".into())
                .replace(source.bytes_of(&problem.line), format!("{name}: {kind},"))
        }
        Some(_) => say("A new variable begins with `let`, and with `let mut` if it will change. Rust works out its type.".into()).write("let mut"),
    })
}

fn is_decimal_field(source: &Source, name: &str) -> bool {
    matches!(name, "x" | "y") || source.fields_of("Model").contains(&(name, "f32"))
}

/// A call of one of another language's functions.
fn explain_call(problem: &Problem) -> Option<Draft> {
    let (source, at, word) = (problem.source, problem.at(), problem.word());
    if matches!(word, "math" | "Math" | "random") && matches!(source.word(at + 1), "." | "::") {
        return Some(problem.say(match word {
            "random" => "Random numbers come from the game: `game.random(0.0, 600.0)`, or `game.random_whole(1, 6)`.",
            _ => "There is no `Math` before these names. Write `sin(x)`, `PI`, `x.sqrt()`, `x.abs()` or `game.random(0.0, 1.0)`.",
        }));
    }
    if word == "console" {
        return Some(problem.say(
            "To print, write `println!(\"{}\", value);`. To see a value in the panel, add it in `fn watch`.",
        ));
    }
    let close = source.partner(at + 1).filter(|_| source.word(at + 1) == "(")?;
    let arguments = source.items(at + 1);
    let whole = |text: &str| problem.say_of(at..close + 1, text);
    let value = |index: usize| match &arguments[index] {
        tokens if source.chain_from(tokens.start) == *tokens => source.text_of(tokens).to_string(),
        tokens => format!("({})", source.text_of(tokens)),
    };
    match (word, arguments.len()) {
        ("range", 1) => Some(whole("Rust writes a range with two dots.").write(format!("0..{}", value(0)))),
        ("range", 2) => {
            Some(whole("Rust writes a range with two dots.").write(format!("{}..{}", value(0), value(1))))
        }
        ("range", _) => Some(whole("To count in steps, write `for x in steps(0, 600, 50)`.")),
        ("print" | "println", 1) => {
            let text = "To print, write `println!`, with a `{}` for each value.";
            Some(whole(text).write(format!("println!(\"{{:?}}\", {})", source.text_of(&arguments[0]))))
        }
        ("print" | "println", _) => Some(whole("To print, write `println!(\"Lives: {}\", model.lives);`.")),
        ("int", 1) => Some(
            whole("To make a whole number, write `as i32` after the value.")
                .write(format!("({} as i32)", value(0))),
        ),
        ("float", 1) => Some(
            whole("To make a number with a point, write `as f32` after the value.")
                .write(format!("({} as f32)", value(0))),
        ),
        ("str" | "String", 1) => Some(
            whole("To make text of a value, write `.to_string()` after it.")
                .write(format!("{}.to_string()", value(0))),
        ),
        (_, 1 | 2) if METHODS.contains(&word) => {
            let rest = arguments.get(1).map_or("", |tokens| source.text_of(tokens));
            let draft = whole(&format!("In Rust, `{word}` comes after the value, with a dot."));
            Some(if source.is_number(at + 2) {
                draft
            } else {
                draft.write(format!("{}.{word}({rest})", value(0)))
            })
        }
        _ => None,
    }
}
