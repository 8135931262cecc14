//! Makes each `while` and `loop` of a sketch count its laps, so that an endless one ends and names its line.

use crate::advice::source::Source;
use sketchcade_engine::runtime::live::ADDED_WIDTH;

/// Every line keeps its number. `None` if there is no loop.
pub fn count_in(text: &str) -> Option<String> {
    let source = Source::new("", text);
    let functions: Vec<_> = source.functions().filter(|function| !function.is_const).collect();
    let mut counted = String::new();
    let mut copied = 0;
    for keyword in source.all().filter(|index| matches!(source.word(*index), "while" | "loop")) {
        let Some(open) = source.block_after(keyword) else { continue };
        // In `while let Point { x } = …` and `while match … {`, the first brace is not the loop's.
        let is_pattern = source.partner(open).is_some_and(|close| source.word(close + 1) == "=");
        let has_inner_block = (keyword..open).any(|index| matches!(source.word(index), "match" | "if"));
        let end = source.bytes(open).end;
        if functions.iter().any(|function| function.body.contains(&open))
            && !is_pattern
            && !has_inner_block
            && end > copied
        {
            counted += &format!("{}{:ADDED_WIDTH$}", &source.text[copied..end], "::sketchcade::__lap();");
            copied = end;
        }
    }
    (copied > 0).then(|| counted + &source.text[copied..])
}
