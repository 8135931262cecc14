//! Slips of the fingers: characters, brackets and punctuation.

use super::draft::Draft;
use super::problem::Problem;
use super::source::{Source, TokenKind};

/// The words that can begin a line outside every function.
const ITEM_WORDS: &str = "fn struct enum impl use mod const static pub trait type # tweaks extern";

/// Advice for stray characters and for unmatched quotes or brackets. These come first, as they make rustc
/// misread the rest of the file.
pub fn explain_characters(problem: &Problem) -> Option<Draft> {
    if !problem.code.is_empty() && problem.code != "E0765" {
        return explain_lesson_signs(problem);
    }
    explain_look_alikes(problem)
        .or_else(|| explain_lesson_signs(problem))
        .or_else(|| explain_quotes(problem.source))
        .or_else(|| explain_brackets(problem.source))
}

/// The plain character that a word processor or an input method has turned into this one.
fn plain_twin(letter: char) -> Option<char> {
    match letter {
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '−' | '–' | '—' => Some('-'),
        '×' => Some('*'),
        '÷' => Some('/'),
        '。' => Some('.'),
        '\u{A0}' | '\u{3000}' => Some(' '),
        '！'..='～' => char::from_u32(letter as u32 - 0xFEE0),
        _ => None,
    }
}

fn explain_look_alikes(problem: &Problem) -> Option<Draft> {
    let source = problem.source;
    let letter = source.text[problem.bytes.start..].chars().next()?;
    let plain = plain_twin(letter)?;
    let text = format!(
        "This `{letter}` looks like `{plain}`, but it is another character. Type it again, with an English keyboard."
    );
    let mut draft = Draft::new(problem.bytes.start..problem.bytes.start + letter.len_utf8(), text);
    let mut is_in_quotes = false;
    for index in problem.line.clone() {
        let twin = source.word(index).chars().next().and_then(plain_twin);
        is_in_quotes ^= twin == Some('"');
        if let Some(twin) = twin.filter(|twin| !is_in_quotes || *twin == '"') {
            draft = draft.replace(source.bytes(index), twin);
        }
    }
    Some(draft)
}

fn explain_lesson_signs(problem: &Problem) -> Option<Draft> {
    let source = problem.source;
    let first = problem.line.start;
    let line = source.line_around(problem.bytes.start);
    let say = |text| Draft::new(source.bytes(first), text);
    let is_between_statements = matches!(source.before(first, 1), ";" | "{" | "}" | "," | "");
    match source.word(first) {
        "@" => Some(
            say("In a lesson, a line with `@@` only says where to type. Do not type it.").replace(line, ""),
        ),
        "+" if is_between_statements => {
            Some(say("In a lesson, `+` only marks a new line. Do not type it.").write(""))
        }
        "-" if is_between_statements && source.text[line.clone()].starts_with("-  ") => {
            Some(say("In a lesson, `-` marks a line to remove.").replace(line, ""))
        }
        _ => None,
    }
}

fn explain_quotes(source: &Source) -> Option<Draft> {
    let texts = || source.all().filter(|index| source.kind(*index) == TokenKind::Text);
    let last = source.word(texts().next_back()?);
    if last.len() > 1 && last.trim_end_matches('#').ends_with('"') {
        return None;
    }
    // After a missing quote, strings are read as code and code as strings. So the first string that spans
    // lines is the faulty one, unless it begins with a new line, as a level's map does.
    let runs_on =
        |index: &usize| source.word(*index).contains('\n') && !source.word(*index).starts_with("\"\n");
    let line = source.line_around(source.bytes(texts().find(runs_on)?).start);
    let quote = line.start + source.text[line].rfind('"')?;
    Some(Draft::new(
        quote..quote + 1,
        "This `\"` has no partner. Text needs a `\"` at its start and at its end.",
    ))
}

/// Indentation shows where the student meant a block to end.
fn explain_brackets(source: &Source) -> Option<Draft> {
    let closer_of =
        |open: usize| ["()", "[]", "{}"].into_iter().find_map(|pair| pair.strip_prefix(source.word(open)));
    let is_closer = |index: usize| matches!(source.word(index), ")" | "]" | "}");
    let is_paired = |index: usize| match source.partner(index) {
        Some(partner) => closer_of(index.min(partner)) == Some(source.word(index.max(partner))),
        None => !is_closer(index) && closer_of(index).is_none(),
    };
    let unpaired = source.all().find(|index| !is_paired(*index))?;
    let depth_of = |index: usize| source.indentation(index).replace('\t', "    ").len();
    let mut open: Vec<usize> = Vec::new();
    for index in source.all().chain([usize::MAX]) {
        let word = source.word(index);
        match open.last().map(|last| (*last, closer_of(*last).unwrap_or(""))) {
            Some((last, closer))
                if closer != "}" && (word == ";" && closer == ")" || is_closer(index) && word != closer) =>
            {
                let draft = Draft::new(
                    source.bytes(last),
                    format!("This `{}` is never closed. Add a `{closer}`.", source.word(last)),
                );
                let is_only_one = open.len() < 2 || source.word(open[open.len() - 2]) == "{";
                let is_simple = is_only_one && !(last + 1..index).any(|inner| source.word(inner) == "(");
                return Some(if word == ";" && is_simple {
                    draft.insert(source.bytes(index).start, closer)
                } else {
                    draft
                });
            }
            Some((_, "}")) if word == ")" || word == "]" => return Some(one_too_many(source, index)),
            Some((last, "}")) if word.is_empty() || source.begins_line(index) => {
                let has_left =
                    depth_of(index) < depth_of(last) || depth_of(index) == depth_of(last) && word != "}";
                if has_left && source.partner(unpaired).is_none() && !is_closer(unpaired) {
                    let end = source.line_around(source.bytes(index.min(source.all().end) - 1).end).end;
                    let text = format!(
                        "This `{{` is never closed. Add a `}}` where its lines end, which seems to be after line {}.",
                        source.line_number(end)
                    );
                    return Some(
                        Draft::new(source.bytes(last), text)
                            .insert(end, format!("\n{}}}", source.indentation(last))),
                    );
                }
                if word == "}" && depth_of(index) > depth_of(last) && is_closer(unpaired) {
                    return Some(one_too_many(source, index));
                }
            }
            None if is_closer(index) => return Some(one_too_many(source, index)),
            _ => {}
        }
        if is_closer(index) {
            open.pop();
        } else if !word.is_empty() && closer_of(index).is_some() {
            open.push(index);
        }
    }
    None
}

fn one_too_many(source: &Source, index: usize) -> Draft {
    let closer = source.word(index);
    let opener = ["()", "[]", "{}"].into_iter().find_map(|pair| pair.strip_suffix(closer)).unwrap_or("");
    Draft::new(
        source.bytes(index),
        format!(
            "This `{closer}` closes nothing. Delete it, or add the `{opener}` that is missing before it."
        ),
    )
}

pub fn explain_punctuation(problem: &Problem) -> Option<Draft> {
    let source = problem.source;
    let first = problem.line.start;
    if !problem.code.is_empty() {
        return None;
    }
    // Most macros may stand outside a function, and then their error is about something else.
    let is_macro = source.word(first + 1) == "!" && !source.word(first).starts_with("print");
    let is_item = is_macro || ITEM_WORDS.split(' ').any(|word| word == source.word(first));
    if source.within(first).is_none() && !is_item {
        return Some(problem.say_of(problem.line.clone(), match source.word(first) {
            "let" => "`let` works only inside a function. A value that changes belongs in `struct Model`. One that never changes is written `const SPEED: f32 = 3.0;`.",
            _ => "This line is outside every function. Move it above the `}` that closes the function.",
        }));
    }
    if source.reads(first, ". _ (") && source.before(first, 1) == ";" {
        let text = "This `;` ends the chain of calls too early. Only the last call has a semicolon.";
        return Some(problem.say_of(first - 1..first, text).write(""));
    }
    if problem.word() == "." && source.kind(problem.at() + 1) == TokenKind::Whole {
        return Some(
            problem.say("A number needs a digit before its point.").insert(problem.bytes.start, "0"),
        );
    }
    if source.before(problem.at(), 2) == "let"
        && source.kind(problem.at()) == TokenKind::Word
        && source.word(problem.at() + 1) == "="
    {
        let text = format!(
            "A name cannot have a space in it. Write `{}_{}` each time.",
            source.before(problem.at(), 1),
            problem.word()
        );
        return Some(problem.say_of(problem.at() - 1..problem.at() + 1, text));
    }
    let is_in_signature =
        source.within(problem.at().wrapping_sub(1)).is_some_and(|open| source.before(open, 2) == "fn");
    if is_in_signature
        && matches!(problem.word(), "," | ")")
        && matches!(source.before(problem.at(), 2), "," | "(")
    {
        let text = format!("Each parameter needs its type, as in `{}: f32`.", source.before(problem.at(), 1));
        return Some(problem.say_of(problem.at() - 1..problem.at(), text));
    }
    if source.find(problem.line.clone(), "[ - _ ]").is_some() {
        return Some(
            problem.say("An index cannot be below 0. The last item has the index `list.len() - 1`."),
        );
    }
    if source.reads(first, "const _ =") {
        let draft = problem.say_of(
            first + 1..first + 2,
            "A `const` must have its type written down, after its name and a `:`.",
        );
        let suggested = problem.suggestion.iter().filter(|(_, kind)| !kind.contains('<'));
        return Some(suggested.fold(draft, |draft, (bytes, kind)| {
            draft.replace(bytes.clone(), kind.replace("sketchcade::", "").replace("f64", "f32"))
        }));
    }
    let [(bytes, new)] = &problem.suggestion[..] else { return explain_missing_sign(problem) };
    let (old, new) = (source.text[bytes.clone()].trim(), new.trim());
    let text = match (old, new) {
        ("", ";") => "A `;` is missing here. Each instruction ends with a semicolon.".into(),
        ("", ",") => {
            "A `,` is missing here. Rust needs a comma between two values, and between two fields.".into()
        }
        (";" | "," | "=" | ":" | ".", ";" | "," | "=" | ":") => {
            format!("Rust needs `{new}` here, and not `{old}`.")
        }
        _ => return explain_missing_sign(problem),
    };
    Some(problem.as_suggested(Draft::new(bytes.clone(), text)))
}

/// rustc points at the token after the gap, which may be on the next line.
fn explain_missing_sign(problem: &Problem) -> Option<Draft> {
    let (source, at) = (problem.source, problem.at());
    let end = source.bytes(at.checked_sub(1)?).end;
    let ends_value = source.kind(at - 1) != TokenKind::Sign || matches!(source.before(at, 1), ")" | "]");
    let expects = |sign: &str| problem.names.iter().any(|name| name == sign);
    if ends_value && source.begins_line(at) && expects(";") {
        let text = "A `;` is missing here. Each instruction ends with a semicolon.";
        return Some(Draft::new(end..end, text).write(";"));
    }
    let statement = source.start_of_statement(at - 1);
    let keyword = source.word(statement);
    let is_block_missing = matches!(keyword, "if" | "else" | "for" | "while") && problem.name(0) == "{";
    is_block_missing.then(|| {
        let text = format!(
            "The lines that belong to `{keyword}` must be between `{{` and `}}`, even if there is only one."
        );
        problem.say_of(statement..at, text)
    })
}
