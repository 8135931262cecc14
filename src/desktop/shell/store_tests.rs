use super::*;

fn store_in<T: Contents>(folder: &Path) -> Store<T> {
    Store { folder: Some(folder.into()), ..Store::new("game") }
}

fn offer(folder: &Path, best: u32) -> (u32, Vec<String>) {
    let (mut store, mut said) = (store_in(folder), Vec::new());
    let best = store.merge(Best { best }, &mut |message| said.push(message)).best;
    store.merge(Best::default(), &mut |message| said.push(message));
    (best, said)
}

#[test]
fn a_version_1_file_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.json"), "\u{FEFF}{\"version\":1,\"best\":42}\r\n").unwrap();
    assert_eq!(offer(folder.path(), 7), (42, vec![]));
}

#[test]
fn games_that_end_together_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    std::thread::scope(|scope| {
        (1..=24).rev().for_each(|score| drop(scope.spawn(move || offer(path, score))))
    });
    assert_eq!(offer(path, 0), (24, vec![]));
}

#[test]
fn a_damaged_file_is_kept_aside_and_a_later_one_is_left_alone() {
    for (text, kept_as) in [
        ("", "game-damaged-1.json"),
        ("{\"best\":", "game-damaged-1.json"),
        ("{\"version\":2,\"best\":1}", "game.json"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.json"), text).unwrap();
        let (best, said) = offer(folder.path(), 5);
        assert_eq!(
            (best, said.len(), fs::read_to_string(folder.path().join(kept_as)).unwrap()),
            (5, 1, text.into())
        );
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_mentioned_once() {
    let in_the_way = tempfile::NamedTempFile::new().unwrap();
    let (best, said) = offer(&in_the_way.path().join("scores"), 5);
    assert_eq!((best, said.len()), (5, 1));
}

#[test]
fn a_score_that_could_not_be_saved_is_saved_with_the_next() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("scores");
    let mut scores = store_in(&folder);
    fs::write(&folder, "in the way").unwrap();
    assert_eq!([50, 10].map(|best| scores.merge(Best { best }, &mut drop).best), [50, 50]);
    fs::remove_file(&folder).unwrap();
    assert_eq!(scores.merge(Best { best: 20 }, &mut drop).best, 50);
    assert_eq!(offer(&folder, 0), (50, vec![]));
}

#[test]
fn saved_data_of_version_1_opens_and_keeps_what_a_run_does_not_change() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.saved.json");
    fs::write(&file, r#"{"version":1,"data":{"level":2,"names":[["得分",7]]}}"#).unwrap();
    let change = SavedData { data: [("level".into(), 3.into())].into() };
    let all = store_in(folder.path()).merge(change, &mut |message| panic!("{message}"));
    assert_eq!(serde_json::json!(all.data), serde_json::json!({"level": 3, "names": [["得分", 7]]}));
    assert!(store_in(folder.path()).merge(SavedData::default(), &mut drop) == all);
}
