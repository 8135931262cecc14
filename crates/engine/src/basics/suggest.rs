//! The error message for a misspelt name.

/// A message that there is no `kind` called `name`. It suggests the most similar name in `known`.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let name = excerpt(name);
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    match known.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a))) {
        Some(nearest) => format!("there is no {kind} `{name}`; the nearest is `{nearest}`"),
        None => format!("there is no {kind} `{name}`, nor any other"),
    }
}

/// The known name that `name` is most likely a slip for: it differs by a letter or two, not counting letter
/// case and underscores.
pub fn near_miss<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| excerpt(name).to_lowercase().replace('_', "");
    let typed = plain(name);
    let most = if typed.len() < 3 { 0 } else { 1 + usize::from(typed.len() > 6) };
    let others = known.into_iter().filter(|other| *other != name);
    let near = others.map(|other| (strsim::osa_distance(&typed, &plain(other)), other));
    near.filter(|(distance, _)| *distance <= most)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, other)| other)
}

/// A user's text, made fit to quote in a message: the first 60 characters, with `?` for control characters.
pub fn excerpt(text: &str) -> String {
    text.chars().take(60).map(|letter| if letter.is_control() { '?' } else { letter }).collect()
}
