//! Names that Rust cannot find: ours, Processing's and the student's own.

use super::draft::Draft;
use super::habits;
use super::members::{explain_member, explain_variant};
use super::our_calls::{RECEIVERS, did_you_mean, explain_our_call, explain_processing};
use super::problem::Problem;
use super::source::{Source, TokenKind};
use super::vocabulary::VOCABULARY;
use sketchcade_engine::basics::suggest::near_miss;

pub fn explain(problem: &Problem) -> Option<Draft> {
    let source = problem.source;
    let name = problem.word();
    match problem.code {
        "E0423" if name.starts_with(char::is_uppercase) && source.word(problem.at() + 1) == "." => {
            let dot = problem.at() + 1;
            Some(
                problem
                    .say_of(dot..dot + 1, "After the name of a type, Rust has `::` in place of a dot.")
                    .write("::"),
            )
        }
        "E0425" | "E0412" | "E0573" if is_type(source, problem.at()) => Some(explain_type(problem)),
        "E0425" | "E0423" | "E0412" | "E0422" | "E0433" => Some(explain_unknown(problem)),
        "E0583" if source.text.contains("fn main") => {
            let module = source.word(problem.tokens.end.checked_sub(2)?);
            Some(
                problem.say(format!("This line needs a file `{module}.rs`, in the same folder as this one.")),
            )
        }
        "E0424" => Some(
            problem.say("There is no `self` here. The values of your game are in `model`.").write("model"),
        ),
        "E0599" | "E0609" | "E0610" | "E0616" if source.before(problem.at(), 1) == "." => {
            explain_member(problem)
        }
        "E0599" if source.before(problem.at(), 1) == "::" => Some(explain_variant(problem)),
        "E0615" => {
            let text = format!("`{name}` is a function, so it needs `()` after its name.");
            let is_assigned =
                source.word(problem.at() + 1).ends_with('=') && source.word(problem.at() + 1) != "==";
            Some(match is_assigned {
                true => problem.say(format!(
                    "`{name}` is a function. Give it the value between `(` and `)`, with no `=`."
                )),
                false => problem.say(text).insert(problem.bytes.end, "()"),
            })
        }
        "E0063" => Some(problem.say(format!(
            "The field `{0}` has no first value. Add a line `{0}: …,` between this `{{` and its `}}`.",
            problem.name(0)
        ))),
        "E0560" => {
            let owner = problem.name(0);
            let fields = source.fields_of(owner);
            Some(match near_miss(name, fields.iter().map(|(field, _)| *field)) {
                Some(near) => did_you_mean(problem, near),
                None => problem.say(format!("`struct {owner}` has no field `{name}`. Add it there too, with its type, as in `{name}: f32,`.")),
            })
        }
        "E0624" | "E0603" => Some(problem.say(format!(
            "`{name}` is private, so only its own file can use it. Write `pub` before it in that file."
        ))),
        "E0428" => Some(problem.say(format!(
            "There are two things called `{}`. Put their lines together, or give one another name.",
            problem.name(0)
        ))),
        "E0004" => Some(problem.say(format!(
            "This `match` has no branch for `{0}`. Add one: `{0} => {{ … }}`.",
            problem.name(0)
        ))),
        _ => None,
    }
}

/// Must the word at this index be a type?
fn is_type(source: &Source, index: usize) -> bool {
    let declares = source.within(index).is_some_and(|open| matches!(source.before(open, 2), "struct" | "fn"))
        && !source.functions().any(|function| function.body.contains(&index));
    match source.before(index, 1) {
        "->" | "as" => true,
        "<" => matches!(source.before(index, 2), "Vec" | "Option"),
        ":" => declares || matches!(source.before(index, 3), "let" | "mut" | "const"),
        _ => false,
    }
}

fn explain_type(problem: &Problem) -> Draft {
    let (source, name) = (problem.source, problem.word());
    if let Some((_, ours)) = habits::TYPES.iter().find(|(theirs, _)| *theirs == name) {
        return problem.say(format!("Rust calls this type `{ours}`, and not `{name}`.")).write(*ours);
    }
    let own = source.all().filter(|index| matches!(source.before(*index, 1), "struct" | "enum"));
    let ours = VOCABULARY.items.iter().map(|item| &item.owner[..]).filter(|owner| !owner.is_empty());
    let types = own.map(|index| source.word(index)).chain(ours).chain(habits::TYPES.map(|(_, ours)| ours));
    match near_miss(name, types) {
        Some(near) => did_you_mean(problem, near),
        None => problem.say(format!(
            "`{name}` is not a type. The usual ones are `f32`, `u32`, `bool`, `String`, `Vec2` and `Vec<Vec2>`."
        )),
    }
}

fn explain_unknown(problem: &Problem) -> Draft {
    let (source, at, name) = (problem.source, problem.at(), problem.word());
    let underscored = problem.function().and_then(|function| {
        function.parameters.into_iter().find(|index| source.word(*index).strip_prefix('_') == Some(name))
    });
    if let Some(parameter) = underscored {
        let text = format!("This is called `_{name}`, as it was not used. Take the `_` away to use it.");
        return problem.say_of(parameter..parameter + 1, text).write(name);
    }
    let found = explain_receiver(problem)
        .or_else(|| explain_own_name(problem))
        .or_else(|| explain_our_call(problem))
        .or_else(|| explain_processing(problem, None));
    if let Some(draft) = found {
        return draft;
    }
    let is_call = source.word(at + 1) == "(";
    let ours =
        VOCABULARY.of("").filter(|item| item.parameters.is_some() == is_call).map(|item| &item.name[..]);
    if let Some(near) = near_miss(name, own_names(problem).into_iter().chain(ours)) {
        return did_you_mean(problem, near);
    }
    let open = source.within(at).unwrap_or(at);
    problem.say(match (source.before(open, 1), source.word(at + 1)) {
        ("retain", _) => format!("`retain` needs a name for each item, between two bars. Write `|{name}|` after `retain(`."),
        (_, "(") => format!("There is no function `{name}`. Check its spelling in the reference, or write it yourself with `fn`."),
        (_, "=") => format!("There is no `{name}` yet. Write `let mut {name} = …` for a value in this tick. One that must last belongs in `struct Model`."),
        ("fill" | "stroke" | "background", _) => format!("There is no colour `{name}`. Mix your own with `rgb(255, 128, 0)`."),
        ("text", ",") if open + 1 == at => format!("There is no `{name}`. To write that word itself, put it in quotes: `\"{name}\"`."),
        _ if name.starts_with(char::is_uppercase) => format!("There is no `{name}`. Check its spelling, or write the `struct` or `const` that you mean."),
        _ => format!("There is no `{name}` here. Make it with `let {name} = …;` above this line, or add it to `struct Model` and write `model.{name}`."),
    })
}

/// The functions and constants of the file, and the variables of this function.
fn own_names<'a>(problem: &Problem<'a>) -> Vec<&'a str> {
    let source = problem.source;
    let (parameters, body) =
        problem.function().map_or((Vec::new(), 0..0), |function| (function.parameters, function.body));
    let is_declared = |index: &usize| match source.before(*index, 1) {
        "fn" | "const" | "struct" | "enum" => true,
        "let" | "mut" | "for" => body.contains(index) && *index < problem.at(),
        _ => false,
    };
    let declared = source.all().filter(is_declared).chain(parameters);
    declared.filter(|index| source.kind(*index) == TokenKind::Word).map(|index| source.word(index)).collect()
}

/// Advice for `game` or `canvas` in a function that has no such parameter.
fn explain_receiver(problem: &Problem) -> Option<Draft> {
    let (name, function) = (problem.word(), problem.function()?);
    let call = problem.source.word(problem.at() + 2);
    let (other, kind) =
        RECEIVERS.into_iter().find(|(other, _)| *other != name && problem.can_use(other)).unwrap_or_default();
    let place = function.name;
    Some(match (name, place) {
        ("game" | "canvas", _) if !kind.is_empty() && VOCABULARY.get(kind, call).is_some() => {
            problem.say(format!("`{place}` has no `{name}`. Ask `{other}` instead.")).write(other)
        }
        ("game", "view" | "watch") => problem.say(format!(
            "`{place}` has no `game`, because it only shows the model. Move this line to `fn update`."
        )),
        ("canvas", "update" | "model" | "main") => problem.say(format!(
            "`{place}` has no `canvas`, because only `view` draws. Move this line to `fn view`."
        )),
        ("game" | "canvas", _) => {
            let (_, kind) = RECEIVERS.into_iter().find(|(receiver, _)| *receiver == name)?;
            problem.say(format!("`{place}` has no `{name}`. Give it a parameter `{name}: &mut {kind}`, and pass `{name}` where you call it."))
        }
        _ => return None,
    })
}

fn explain_own_name(problem: &Problem) -> Option<Draft> {
    let (source, name) = (problem.source, problem.word());
    let has_field = |owner: &str| source.fields_of(owner).iter().any(|(field, _)| *field == name);
    let own_type = source.all().take(problem.at()).rfind(|index| source.word(*index) == "impl");
    for (value, owner) in
        [("self", own_type.map_or("", |keyword| source.word(keyword + 1))), ("model", "Model")]
    {
        if has_field(owner) && problem.can_use(value) {
            let text = format!("`{name}` is a field of `{owner}`, so it needs `{value}.` before it.");
            return Some(problem.say(text).insert(problem.bytes.start, format!("{value}.")));
        }
    }
    let is_made_here = |index: &usize| {
        source.word(*index) == name && matches!(source.before(*index, 1), "let" | "mut" | "for")
    };
    let made = source.all().find(is_made_here)?;
    let line = source.line_number(source.bytes(made).start);
    let is_same_function = problem.function()?.body.contains(&made);
    Some(problem.say(match (is_same_function, made > problem.at()) {
        (true, true) => format!("`{name}` is made only later, in line {line}. Move that line above this one."),
        (true, false) => format!("`{name}` from line {line} lasts only until the `}}` of its block. Make it before that block, with `let mut`."),
        (false, _) => format!("`{name}` from line {line} lives only in that function. To share it, make it a field of `struct Model`, and write `model.{name}`."),
    }))
}
