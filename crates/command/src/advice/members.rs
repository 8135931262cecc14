//! Methods, fields and variants that a type does not have.

use super::draft::Draft;
use super::our_calls::{RECEIVERS, did_you_mean, explain_processing, our_call, wrong_function};
use super::problem::Problem;
use super::source::Source;
use super::vocabulary::VOCABULARY;
use sketchcade_engine::basics::suggest::near_miss;

/// Other languages' names for what lists and texts do, and Rust's.
const LIST_METHODS: [(&str, &str); 9] = [
    ("append", "push"),
    ("add", "push"),
    ("size", "len"),
    ("length", "len"),
    ("isEmpty", "is_empty"),
    ("includes", "contains"),
    ("upper", "to_uppercase"),
    ("lower", "to_lowercase"),
    ("toString", "to_string"),
];

/// A method or a field after a dot.
pub fn explain_member(problem: &Problem) -> Option<Draft> {
    let (source, at, name) = (problem.source, problem.at(), problem.word());
    let value = source.before(at, 2);
    let owner = problem.name(1).trim_start_matches("&mut ").trim_start_matches('&');
    let is_call = source.word(at + 1) == "(";
    if value == "model" && !problem.can_use("model") && owner.contains("fn(") {
        return Some(problem.say_of(at - 2..at - 1, match problem.function()?.name {
            "model" => "The model does not exist yet, because this function makes it. Give the field its value between `Model {` and `}`.",
            _ => "This function has no `model`. Give it a parameter `model: &mut Model`, and pass `model` where you call it.",
        }));
    }
    if problem.code == "E0616" && VOCABULARY.get(problem.name(1), name).is_some() {
        return Some(
            problem
                .say(format!("`{name}` is a function, so it needs `()` after its name."))
                .insert(problem.bytes.end, "()"),
        );
    }
    let fields = source.fields_of(owner);
    if !is_call && !fields.is_empty() {
        return Some(explain_field(problem, owner, &fields));
    }
    let is_list = owner.starts_with("Vec<") || matches!(owner, "String" | "str") || name == "toString";
    if let Some((_, ours)) = LIST_METHODS.iter().find(|(theirs, _)| *theirs == name).filter(|_| is_list) {
        let new = format!("{ours}{}", if is_call { "" } else { "()" });
        return Some(problem.say(format!("Rust calls this `{ours}`, and not `{name}`.")).write(new));
    }
    if owner.starts_with("Vec<") && !is_call {
        return Some(problem.say(format!("`{value}` is a whole list. Choose one item, as in `{value}[0].{name}`, or go through them with `for`.")));
    }
    if owner.starts_with('[') && owner.contains(';') && ["push", "append", "add", "retain"].contains(&name) {
        return Some(problem.say(
            "A list in plain `[ ]` cannot grow or shrink. Where you make it, write `vec!` before its `[`.",
        ));
    }
    if owner == "Vec2" && ["touch", "collide", "overlap", "hit"].iter().any(|verb| name.starts_with(verb)) {
        return Some(problem.say(
            "A `Vec2` is only a point. Ask how far apart two are, as in `one.distance(other) < 25.0`.",
        ));
    }
    let own_methods =
        source.functions().filter(|function| function.has(source, "self")).map(|function| function.name);
    if let Some(near) =
        near_miss(name, VOCABULARY.names_of(owner).chain(own_methods.filter(|_| !fields.is_empty())))
    {
        let needs_call =
            !is_call && VOCABULARY.get(owner, near).is_some_and(|item| item.parameters.is_some());
        let draft = did_you_mean(problem, near);
        return Some(if needs_call { draft.insert(problem.bytes.end, "()") } else { draft });
    }
    let is_receiver = RECEIVERS.iter().any(|(_, kind)| *kind == owner);
    if let Some((receiver, call)) = our_call(problem, name).filter(|_| is_receiver) {
        return Some(match problem.can_use(receiver) {
            true => problem
                .say_of(at - 2..at + 1, format!("`{call}` belongs to `{receiver}`."))
                .write(format!("{receiver}.{call}")),
            false => wrong_function(problem, receiver, call),
        });
    }
    if VOCABULARY.get("", name).is_some_and(|item| item.parameters.is_some()) && is_call {
        let usage = VOCABULARY.get("", name)?.usage();
        return Some(problem.say(format!("`{name}` is a plain function, with no dot before it: `{usage}`.")));
    }
    explain_processing(problem, Some(value)).filter(|_| is_receiver).or_else(|| {
        if is_receiver && source.reads(at + 1, "( Key") {
            return Some(problem.say(format!(
                "To ask about a key, write `{value}.held` for as long as it is down, or `{value}.pressed` for once."
            )));
        }
        let what = if is_call { "function" } else { "field" };
        let whose = if is_receiver { format!("`{value}`") } else { format!("A `{owner}`") };
        let is_plain = !owner.is_empty() && problem.code != "E0616" && problem.code != "E0610";
        is_plain
            .then(|| problem.say(format!("{whose} has no {what} `{name}`. The reference lists what it has.")))
    })
}

fn explain_field(problem: &Problem, owner: &str, fields: &[(&str, &str)]) -> Draft {
    let name = problem.word();
    let places: Vec<&str> =
        fields.iter().filter(|(_, kind)| *kind == "Vec2").map(|(field, _)| *field).collect();
    let inner = places.iter().find_map(|place| {
        match name.to_lowercase().strip_prefix(*place).unwrap_or(name).trim_start_matches('_') {
            axis @ ("x" | "y") if name.len() > 1 || places.len() == 1 => Some(format!("{place}.{axis}")),
            _ => None,
        }
    });
    match inner.as_deref().or(near_miss(name, fields.iter().map(|(field, _)| *field))) {
        Some(near) => did_you_mean(problem, near),
        None => problem.say(format!("`{owner}` has no field `{name}` yet. Add it to `struct {owner}` with its type, and give it a first value where the `{owner}` is made.")),
    }
}

pub fn explain_variant(problem: &Problem) -> Draft {
    let (source, name) = (problem.source, problem.word());
    let owner = source.before(problem.at(), 2);
    let mut known: Vec<&str> = VOCABULARY.names_of(owner).collect();
    known.extend(variants_of(source, owner));
    match closest_variant(name, &known) {
        Some(near) => did_you_mean(problem, near),
        None if (1..12).contains(&known.len()) => {
            problem.say(format!("There is no `{owner}::{name}`. There are `{}`.", known.join("`, `")))
        }
        None => problem.say(format!("There is no `{owner}::{name}`. The reference lists the names.")),
    }
}

fn variants_of<'a>(source: &'a Source, name: &str) -> Vec<&'a str> {
    let keyword = source.find(source.all(), &format!("enum {name} {{"));
    keyword
        .into_iter()
        .flat_map(|keyword| source.items(keyword + 2))
        .map(|item| source.word(item.start))
        .collect()
}

/// The variant that `name` probably means. Besides misspellings, it maps `RightArrow` to `Right` and
/// `spacebar` to `Space`.
pub fn closest_variant<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let lower = name.to_lowercase();
    let same =
        known.iter().find(|other| other.eq_ignore_ascii_case(name) || **other == format!("Digit{name}"));
    let parts = known.iter().filter(|other| other.len() > 1 && lower.contains(&other.to_lowercase()));
    same.or(parts.max_by_key(|other| other.len())).copied().or(near_miss(name, known.iter().copied()))
}
