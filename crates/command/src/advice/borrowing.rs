//! Advice for borrow errors: changing a value that is not mutable, and using a value that has been moved.

use super::draft::Draft;
use super::problem::Problem;

pub fn explain(problem: &Problem) -> Option<Draft> {
    match problem.code {
        "E0594" | "E0596" | "E0384" => explain_change(problem),
        "E0502" | "E0499" | "E0506" => explain_loop(problem),
        "E0507" | "E0382" => Some(explain_move(problem)),
        _ => None,
    }
}

fn explain_change(problem: &Problem) -> Option<Draft> {
    let (source, function) = (problem.source, problem.function()?);
    let name =
        source.word(problem.tokens.clone().find(|index| !matches!(source.word(*index), "*" | "&" | "mut"))?);
    let made = (function.body.start..problem.at()).rev().find(|index| {
        source.reads(*index, &format!("let {name}")) || source.reads(*index, &format!("for {name} in"))
    });
    let is_of_model = name == "model" || made.is_some_and(|made| source.reads(made, "for _ in & model"));
    if is_of_model && matches!(function.name, "view" | "watch") {
        let text = format!(
            "`{}` may only look at the model, and this line changes it. Move the line to `fn update`.",
            function.name
        );
        return Some(problem.say(text));
    }
    match made {
        Some(made) if source.word(made) == "let" => {
            let text = format!("`{name}` changes later, so it must be made with `let mut`.");
            Some(problem.say_of(made..made + 2, text).insert(source.bytes(made + 1).start, "mut "))
        }
        Some(made) if source.reads(made + 3, "& _") && source.word(made + 4) != "mut" => {
            let text = format!("This loop only reads the list, but it changes `{name}`. It needs `&mut`.");
            Some(problem.say_of(made + 3..made + 4, text).write("&mut "))
        }
        Some(_) => None,
        None => {
            let parameter = *function.parameters.iter().find(|index| source.word(**index) == name)?;
            let borrow = if name == "self" { parameter - 1 } else { parameter + 2 };
            let text = format!("`{}` changes `{name}`, so it must borrow it with `&mut`.", function.name);
            (source.word(borrow) == "&").then(|| problem.say_of(borrow..borrow + 1, text).write("&mut "))
        }
    }
}

/// A list that is changed inside a loop over it.
fn explain_loop(problem: &Problem) -> Option<Draft> {
    let source = problem.source;
    let is_list_of_loop = |first: &usize| source.before(*first, 1) == "in";
    let list = problem.labels.iter().map(|label| label.tokens.start).find(is_list_of_loop)?;
    let item = source.before(list, 2);
    let name = source.text_of(&problem.labels.iter().find(|label| label.tokens.start == list)?.tokens);
    let name = name.trim_start_matches("&mut ").trim_start_matches('&');
    let calls = |word| source.find(problem.line.clone(), word).is_some();
    Some(problem.say(match (calls("push"), calls("remove") || calls("retain")) {
        (true, _) => format!("A list cannot grow while `for` goes through it. Write `let mut more = Vec::new();` before the loop, push into `more`, and write `{name}.extend(more);` after the loop."),
        (_, true) => format!("A list cannot shrink while `for` goes through it. In place of the loop, write `{name}.retain(|{item}| …);` with the question that is true for what stays."),
        _ => format!("The loop is using `{name}`, so nothing else can change it meanwhile. Go through a copy: `for {item} in {name}.clone()`."),
    }))
}

fn explain_move(problem: &Problem) -> Draft {
    let source = problem.source;
    // After E0382, rustc points at the later use, but the cure is where the value was given away.
    let earlier =
        problem.labels.iter().map(|label| &label.tokens).filter(|tokens| tokens.end <= problem.at());
    let given = earlier
        .filter(|tokens| problem.code == "E0382" && source.text_of(tokens) == problem.name(0))
        .max_by_key(|tokens| tokens.start);
    let tokens = given.unwrap_or(&problem.tokens).clone();
    let value = source.text_of(&tokens);
    let text = |cure: &str| format!("This would take `{value}` away from where it lives. {cure}");
    match (source.before(tokens.start, 2), source.before(tokens.start, 1)) {
        (_, "in") if problem.function().is_some_and(|function| function.name != "view") => problem.say_of(
            tokens,
            text(&format!("Write `&{value}` to read its items, or `&mut {value}` to change them.")),
        ),
        (_, "in") | ("text" | "text_box" | "text_width", "(") => {
            problem.say_of(tokens, text("`&` only borrows it.")).write(format!("&{value}"))
        }
        _ if problem.code == "E0382" && given.is_none() => problem.say(format!(
            "`{}` was given away before this line. Give a copy there, with `.clone()`.",
            problem.name(0)
        )),
        _ => problem.say_of(tokens, text("`.clone()` makes a copy.")).write(format!("{value}.clone()")),
    }
}
