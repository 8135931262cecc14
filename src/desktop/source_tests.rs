use super::*;
use crate::kit::color::rgba;

const SOURCE: &str = "\u{FEFF}// speed: f32 = 5.0; 得分\r\nconst NOTE: &str = \"tweaks! { speed: f32 = 5.0; }\";\r\n\
    tweaks! {\r\n    /// Was 5.0; speed: 5.0.\r\n    top_speed: f32 = 5.0;\r\n    speed: f32 =  5.0 /* px */, -5.0..=5.0;\r\n\
    label: &str = \"a;b,c\";\r\n    paint: Color = rgb(1, 2, 3);\r\n}\r\nfn f() -> f32 { 5.0 }";

#[test]
fn only_the_defaults_change() {
    let changes = [
        Change { name: "speed", old: "5.0", new: Value::Number(-2.0) },
        Change { name: "paint", old: "rgb(1,2,3)", new: Value::Color(rgba(9, 8, 7, 6)) },
    ];
    let expected = SOURCE.replace("=  5.0 /*", "=  -2.0 /*").replace("rgb(1, 2, 3)", "rgba(9, 8, 7, 6)");
    assert_eq!(rewrite(SOURCE, &changes).unwrap(), expected);
}

#[test]
fn any_text_stays_one_literal_and_can_be_saved_over() {
    for text in ["\"; evil(); \"", "back\\", "two\r\nlines\0", "得分 \u{202E}", "}", ""] {
        let saved =
            rewrite(SOURCE, &[Change { name: "label", old: "\"a;b,c\"", new: Value::Text(text) }]).unwrap();
        let old = spell(Value::Text(text));
        assert!(old.parse::<proc_macro2::Literal>().is_ok() && !old.contains(['\r', '\u{202E}']));
        assert_eq!(
            rewrite(&saved, &[Change { name: "label", old: &old, new: Value::Text("a;b,c") }]).unwrap(),
            SOURCE
        );
    }
}

#[test]
fn an_edited_or_absent_source_is_refused() {
    let change = [Change { name: "speed", old: "4.0", new: Value::Number(1.0) }];
    assert!(rewrite(SOURCE, &change).unwrap_err().contains("`speed` was edited"));
    assert!(rewrite("fn main() {", &change).unwrap_err().contains("unclosed"));
    assert!(
        save(&Declaration { file: "gone.rs", ..Declaration::default() }, &change)
            .unwrap_err()
            .contains("gone.rs")
    );
}
