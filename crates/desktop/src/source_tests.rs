use super::*;

const NUMBER: TweakKind = TweakKind::Number { low: 0.0, high: 1.0, has_range: false };

const SOURCE: &str = "\u{FEFF}// speed: f32 = 5.0; 得分\r\nconst NOTE: &str = \"tweaks! { speed: f32 = 5.0; }\";\r\n\
    tweaks! {\r\n    /// Was 5.0; speed: 5.0.\r\n    top_speed: f32 = 5.0;\r\n    speed: f32 =  5.0 /* px */, -5.0..=5.0;\r\n\
    label: &str = \"a;b,c\";\r\n    paint: Color = rgb(1, 2, 3);\r\n}\r\nfn f() -> f32 { 5.0 }";

#[test]
fn only_the_defaults_change() {
    let changes = [
        Change { file: "gone.rs", name: "speed", old: "5.0", new: spell(NUMBER, &[], "-2") },
        Change {
            file: "gone.rs",
            name: "paint",
            old: "rgb(1,2,3)",
            new: spell(TweakKind::Color, &[], "#09080706"),
        },
    ];
    let expected = SOURCE.replace("=  5.0 /*", "=  -2.0 /*").replace("rgb(1, 2, 3)", "rgba(9, 8, 7, 6)");
    assert_eq!(rewrite(SOURCE, &changes).unwrap(), expected);
}

#[test]
fn any_text_stays_one_literal_and_can_be_saved_over() {
    for text in ["\"; evil(); \"", "back\\", "two\r\nlines\0", "得分 \u{202E}", "}", ""] {
        let saved = rewrite(
            SOURCE,
            &[Change {
                file: "gone.rs",
                name: "label",
                old: "\"a;b,c\"",
                new: spell(TweakKind::Text, &[], text),
            }],
        )
        .unwrap();
        let old = spell(TweakKind::Text, &[], text);
        assert!(old.parse::<proc_macro2::Literal>().is_ok() && !old.contains(['\r', '\u{202E}']));
        assert_eq!(
            rewrite(
                &saved,
                &[Change {
                    file: "gone.rs",
                    name: "label",
                    old: &old,
                    new: spell(TweakKind::Text, &[], "a;b,c")
                }]
            )
            .unwrap(),
            SOURCE
        );
    }
}

#[test]
fn an_edited_or_absent_source_is_refused() {
    let change = [Change { file: "gone.rs", name: "speed", old: "4.0", new: spell(NUMBER, &[], "1") }];
    assert!(rewrite(SOURCE, &change).unwrap_err().contains("`speed` was edited"));
    assert!(rewrite("fn main() {", &change).unwrap_err().contains("unclosed"));
    assert!(save(Path::new(""), &change, &[]).unwrap_err().contains("gone.rs"));
}

#[test]
fn numbers_and_tweaks_are_saved_together_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let other = "tweaks! { speed: f32 = 1.0; look: Look = Look::Dots, [Look::Dots, Look::Lines]; }";
    std::fs::write(folder.path().join("main.rs"), SOURCE).unwrap();
    std::fs::write(folder.path().join("other.rs"), other).unwrap();
    let choices = ["Look::Lines".to_string(), "evil(); Look::Evil".into()];
    assert_eq!(spell(TweakKind::Choice, &choices, "Evil"), "\"Evil\"");
    let changes = [
        Change { file: "main.rs", name: "top_speed", old: "5.0", new: spell(NUMBER, &[], "6") },
        Change {
            file: "other.rs",
            name: "look",
            old: "Look::Dots",
            new: spell(TweakKind::Choice, &choices, "Lines"),
        },
    ];
    let dragged = SOURCE.replace("{ 5.0 }", "{ 7.5 }");
    assert!(save(folder.path(), &changes, &[["main.rs", "an older text", &dragged]]).is_err());
    assert_eq!([read("main.rs"), read("other.rs")], [SOURCE, other]);
    save(folder.path(), &changes, &[["main.rs", SOURCE, &dragged]]).unwrap();
    assert_eq!(read("main.rs"), dragged.replace("top_speed: f32 = 5.0", "top_speed: f32 = 6.0"));
    assert_eq!(read("other.rs"), other.replace("= Look::Dots", "= Look::Lines"));
}

#[test]
fn a_dragged_number_outlasts_an_edit_of_another_file_but_not_of_its_own() {
    let texts = |one: &str, other: &str| vec![("a.rs".into(), one.into()), ("b.rs".into(), other.into())];
    let mut drags = Drags::default();
    drags.note(&texts("1", "2"), "a.rs", "9");
    assert_eq!(drags.over(&texts("1", "3")), texts("9", "3"));
    assert_eq!(drags.over(&texts("4", "3")), texts("4", "3"));
    assert_eq!(drags.over(&texts("1", "3")), texts("1", "3"));
}
