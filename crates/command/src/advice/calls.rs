//! Calls with too many or too few values.

use super::draft::Draft;
use super::problem::Problem;
use super::source::TokenKind;
use super::vocabulary::{Item, VOCABULARY};

pub fn explain(problem: &Problem) -> Option<Draft> {
    if problem.code != "E0061" {
        return None;
    }
    let source = problem.source;
    let name_token = problem.tokens.end.checked_sub(1)?;
    let (name, open) = (source.word(name_token), name_token + 1);
    let given = source.items(open);
    let inside = source.bytes(open).end..source.bytes(source.partner(open)?).start;
    let values = &source.text[inside.clone()];
    if let Some(function) = source.functions().find(|function| function.name == name) {
        let names =
            function.parameters.iter().map(|index| source.word(*index)).filter(|name| *name != "self");
        let usage = format!("{name}({})", names.collect::<Vec<_>>().join(", "));
        return Some(
            problem.say(format!("Your function is `{usage}`, and here it gets {}.", count_of(given.len()))),
        );
    }
    let item = our_item(problem, name_token)?;
    let parameters = item.parameters.as_ref()?;
    let say = |text: String| Draft::new(inside.clone(), text);
    if matches!(&parameters[..], [(_, kind)] if kind == "Color") && given.len() > 1 {
        let first = source.text_of(&given[0]);
        let color = match given.len() {
            2 if source.is_number(given[0].start) => {
                format!("gray({first}).with_alpha({})", source.text_of(&given[1]))
            }
            2 => format!("{first}.with_alpha({})", source.text_of(&given[1])),
            3 => format!("rgb({values})"),
            _ => format!("rgba({values})"),
        };
        return Some(
            say(format!("`{name}` takes one colour, so the numbers must first be made into a colour."))
                .write(color),
        );
    }
    let usage =
        format!("`{}` takes {}, and here it gets {}.", item.usage(), count_of(parameters.len()), given.len());
    // The library's other forms of a call have longer names, such as `rounded_rect` and `image_sized`.
    let fits = |other: &&Item| other.parameters.as_ref().is_some_and(|theirs| theirs.len() == given.len());
    let mut forms = VOCABULARY.of(&item.owner).filter(|other| other.name.split('_').any(|part| part == name));
    if let Some(form) = forms.find(fits).filter(|_| !given.is_empty()) {
        return Some(problem.say(format!("{usage} For that, there is `{}`.", form.usage())));
    }
    let x = parameters.iter().position(|(name, _)| name == "x");
    if let Some(place) = x.and_then(|x| given.get(x)).filter(|_| given.len() + 1 == parameters.len()) {
        let last = source.word(place.end - 1);
        if source.kind(place.end - 1) == TokenKind::Word
            && source.fields_of("Model").contains(&(last, "Vec2"))
        {
            let point = source.text_of(place);
            let text = format!("{usage} Give the x and the y of `{point}` one by one.");
            return Some(problem.say_of(place.clone(), text).write(format!("{point}.x, {point}.y")));
        }
    }
    if matches!(&parameters[..], [(_, kind)] if kind == "Vec2") && given.len() == 2 {
        return Some(
            say(format!("{usage} Make the two numbers into one `Vec2`.")).write(format!("vec2({values})")),
        );
    }
    Some(problem.say(usage))
}

fn count_of(count: usize) -> String {
    format!("{count} value{}", if count == 1 { "" } else { "s" })
}

/// The library call that is named at this token. `None` after an unknown receiver, whose type could be any.
fn our_item(problem: &Problem, name_token: usize) -> Option<&'static Item> {
    let source = problem.source;
    let name = source.word(name_token);
    let owner = match (source.before(name_token, 2), source.before(name_token, 1)) {
        ("canvas", ".") => "Canvas",
        ("game", ".") => "Game",
        ("watch", ".") => "Watch",
        (_, ".") => return None,
        (owner, "::") => {
            return VOCABULARY.items.iter().find(|item| item.owner == owner && item.name == name);
        }
        _ => "",
    };
    VOCABULARY.get(owner, name)
}
