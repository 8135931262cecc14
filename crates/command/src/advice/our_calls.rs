//! A name that is nearly one of our calls: in the wrong place, with no receiver, or as Processing has it.

use super::draft::Draft;
use super::problem::Problem;
use super::vocabulary::VOCABULARY;

/// The parameters that sketches have, with their types.
pub const RECEIVERS: [(&str, &str); 2] = [("game", "Game"), ("canvas", "Canvas")];

pub fn did_you_mean(problem: &Problem, near: &str) -> Draft {
    let name = problem.word();
    let text = match name.eq_ignore_ascii_case(near) {
        true => format!("Capital letters matter in Rust: it is `{near}`, and not `{name}`."),
        false => format!("There is no `{name}`. Did you mean `{near}`?"),
    };
    problem.say_of(problem.at()..problem.at() + 1, text).write(near)
}

/// The receiver and the spelling of the library call `name`, ignoring case and underscores. A receiver that
/// the student's function has is preferred.
pub fn our_call(problem: &Problem, name: &str) -> Option<(&'static str, &'static str)> {
    let mut receivers = RECEIVERS;
    receivers.sort_by_key(|(receiver, _)| !problem.can_use(receiver));
    receivers.into_iter().find_map(|(receiver, kind)| {
        let is_same = |ours: &&str| ours.replace('_', "").eq_ignore_ascii_case(&name.replace('_', ""));
        Some((receiver, VOCABULARY.names_of(kind).find(is_same)?))
    })
}

pub fn wrong_function(problem: &Problem, receiver: &str, call: &str) -> Draft {
    let home = if receiver == "canvas" { "view" } else { "update" };
    problem.say(format!(
        "This is `{receiver}.{call}`, and there is no `{receiver}` here. It belongs in `fn {home}`."
    ))
}

/// One of our calls, without its `canvas.` or `game.`.
pub fn explain_our_call(problem: &Problem) -> Option<Draft> {
    let (source, at, name) = (problem.source, problem.at(), problem.word());
    if matches!(source.word(at + 1), "::" | "." | "=") || name == "size" && source.word(at + 2) != ")" {
        return None;
    }
    let (receiver, call) = our_call(problem, name)?;
    let kind = if receiver == "canvas" { "Canvas" } else { "Game" };
    let is_called = source.word(at + 1) == "(";
    let takes_nothing = VOCABULARY.get(kind, call)?.parameters.as_ref()?.is_empty();
    if !is_called && !takes_nothing {
        return None;
    }
    if !problem.can_use(receiver) {
        return Some(wrong_function(problem, receiver, call));
    }
    let new = format!("{receiver}.{call}{}", if is_called { "" } else { "()" });
    Some(problem.say(format!("`{name}` belongs to the {receiver}, so it is written `{new}`.")).write(new))
}

/// `receiver` is what the student has written before the name.
pub fn explain_processing(problem: &Problem, receiver: Option<&str>) -> Option<Draft> {
    let name = problem.word();
    let ours = VOCABULARY.translate(name).filter(|ours| *ours != "the same")?;
    let code = ours.trim_matches('`');
    let call = code.split('(').next().unwrap_or("");
    let is_exact = code.contains("()") && !code.contains('`') && problem.source.word(problem.at() + 1) != "(";
    Some(match our_call(problem, call).filter(|_| !code.contains('`')) {
        Some((owner, _)) if receiver.is_some() || problem.can_use(owner) => {
            let draft =
                problem.say(format!("Processing's `{name}` is `{}.{code}` here.", receiver.unwrap_or(owner)));
            let new = if receiver.is_some() { code.into() } else { format!("{owner}.{code}") };
            if is_exact { draft.write(new) } else { draft }
        }
        _ => problem.say(format!("`{name}` is Processing's word. Here: {}.", ours.trim_end_matches('.'))),
    })
}
