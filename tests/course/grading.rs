use crate::*;

#[test]
fn a_class_is_marked_whatever_it_hands_in() {
    let (right, wrong) = (solution("own_velocity"), exercise("own_velocity"));
    let with = |code: &str| {
        edited(&right, "    if game.pressed", &format!("    {code}\n    if game.pressed")).into_bytes()
    };
    let hand_ins: [(&str, &str, Vec<u8>, &str); 13] = [
        ("007", "own_velocity.rs", right.clone().into(), "pass"),
        ("=1+1", "own_velocity.rs", wrong.clone().into(), "wrong"),
        ("broken", "own_velocity.rs", with("let x: u8 = \"\";"), "does not compile"),
        ("copied", "checkout/lessons/solutions/own_velocity.rs", right.clone().into(), "missing"),
        ("endless", "own_velocity.rs", with("while game.tick() == 3 {}"), "loops for ever"),
        (
            "flood",
            "own_velocity.rs",
            with("while game.tick() == 3 { println!(\"{:9999}\", 1); }"),
            "floods its output",
        ),
        (
            "greedy",
            "own_velocity.rs",
            with("let mut all = vec![]; while game.tick() == 3 { all.push([1u8; 99999]); }"),
            "loops for ever",
        ),
        (
            "nested, \"twice\"",
            "a b/c/Own_Velocity (1).rs.txt",
            format!("\u{FEFF}{}", right.replace('\n', "\r\n")).into(),
            "pass",
        ),
        ("panic", "own_velocity.rs", with("model.bullets.remove(5);"), "panics"),
        ("two", "own_velocity.rs", right.clone().into(), "several files"),
        (
            "utf16",
            "own_velocity.rs",
            format!("\u{FEFF}{right}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "pass",
        ),
        ("zip", "work.zip", Vec::new(), "missing"),
        ("学生 甲", "own_velocity.rs", [right.as_bytes(), b"// \xB5\xC3\xB7\xD6"].concat(), "pass"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let (class, csv) = (folder.path().join("export/Week 4"), folder.path().join("marks.csv"));
    hand_ins.iter().for_each(|(student, file, bytes, _)| write(class.join(student).join(file), bytes));
    write(class.join("two/own_velocity (2).rs"), &wrong);
    write(class.join("007/__MACOSX/._own_velocity.rs"), "\0");
    let count = || walkdir::WalkDir::new(&class).into_iter().count();
    let (before, arguments) =
        (count(), ["grade", class.parent().unwrap().to_str().unwrap(), "--csv", csv.to_str().unwrap()]);

    command(&arguments).says(0, &["[13/13]", "学生 甲"]);
    let text = read(&csv);
    assert!(text.starts_with("\u{FEFF}student,passed,own_velocity,own_velocity detail\r\n"));
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), hand_ins.len());
    for (row, (student, _, _, verdict)) in rows.iter().zip(&hand_ins) {
        assert_eq!((row[0].trim_start_matches('\''), &row[2]), (*student, *verdict), "{row:?}");
    }
    assert_eq!([&rows[0][0], &rows[1][0]], ["'007", "'=1+1"]);
    assert!(rows[2][3].starts_with("own_velocity.rs:"), "{:?}", rows[2]);
    assert!(
        count() == before
            && hand_ins
                .iter()
                .all(|(student, file, bytes, _)| std::fs::read(class.join(student).join(file)).unwrap()
                    == *bytes)
    );
    command(&arguments).says(2, &["there already"]);
    command(&["grade", "--help"]).says(0, &["runs students' code"]);
}

#[test]
fn marks_are_saved_though_nobody_reads_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let (class, csv) = (folder.path().join("class"), folder.path().join("marks.csv"));
    write(class.join("first/own_velocity.rs"), solution("own_velocity"));
    write(class.join("second/notes.txt"), "");
    let arguments = ["grade", class.to_str().unwrap(), "--csv", csv.to_str().unwrap()];
    assert_eq!(run_unread("sketchcade", &arguments), Some(0));
    assert!(read(&csv).contains("first,1,pass"));
}
