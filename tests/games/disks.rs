use crate::*;
use sketchcade::prelude::{Disk, DiskKind, from_angle, radians, vec2};

#[test]
fn a_disk_flies_as_worked_out() {
    let mut disk = Disk {
        position: vec2(-16.0, 3.0),
        velocity: from_angle(radians(30.0)) * 6.0,
        ..Disk::new(DiskKind::Blue)
    };
    let mut path = vec![disk.position];
    while disk.position.y >= -10.0 {
        disk.fly(5.0, 0.02);
        path.push(disk.position);
    }
    assert!(path[50].distance(vec2(-10.8038, 3.45)) < 1e-3 && path[100].distance(vec2(-5.6077, -1.1)) < 1e-3);
    assert_eq!(path.len() - 1, 148);
}

#[test]
fn each_round_follows_its_ruler() {
    assert_eq!(last("disks", "50 end")["state"], "ready");
    let ticks = trace("disks", "5 click 9 9; 3300 end");
    let launches = changes(&ticks, "trial");
    assert_eq!((launches.len(), launches[0]), (30, 5));
    for (index, &tick) in launches.iter().enumerate() {
        let (round, trial) = (index / 10, index % 10);
        assert_eq!((&ticks[tick]["round"], &ticks[tick]["trial"]), (&json!(round + 1), &json!(trial + 1)));
        assert!(launches.get(index + 1).is_none_or(|next| next - tick == [150, 100, 50][round]));
        let disks = list(&ticks[tick]["disks"]).iter().enumerate();
        let new: Vec<_> = disks.filter(|(_, disk)| [0.0, 1280.0].contains(&number(&disk["at"][0]))).collect();
        assert!((1..=round + 1).contains(&new.len()));
        let rulers = [
            ("blue", 1.0..=5.0, 5.0..=7.0, 25.0..=30.0),
            ("green", 2.0..=3.0, 10.0..=12.0, 15.0..=17.0),
            ("red", 5.0..=6.0, 15.0..=20.0, 10.0..=12.0),
        ];
        let (kind, heights, speeds, angles) = &rulers[trial % (round + 1)];
        for (place, disk) in new {
            let (from, later) = (&disk["at"], list(&ticks[tick + 1]["disks"]));
            let to = &later[later.len() + place - list(&ticks[tick]["disks"]).len()]["at"];
            let (across, up) = (
                (number(&to[0]) - number(&from[0])).abs() / 0.8,
                (number(&from[1]) - number(&to[1])) / 0.8 + 0.1,
            );
            assert!(disk["kind"] == *kind && heights.contains(&(10.0 - number(&from[1]) / 40.0)));
            assert!(speeds.contains(&across.hypot(up)) && angles.contains(&up.atan2(across).to_degrees()));
        }
    }
    let end = *changes(&ticks, "state").last().unwrap();
    assert_eq!((&ticks[end]["state"], &ticks[end]["disks"]), (&json!("lost"), &json!([])));
    assert!(!list(&ticks[end - 1]["disks"]).is_empty() && number(&ticks[end]["made"]) <= 12.0);
}

#[test]
fn a_click_hits_within_half_the_width_of_where_the_disk_was_drawn() {
    let at = last("disks", "1 tap Space; 60 end")["disks"][0]["at"].take();
    let click = |gap: f64| {
        last(
            "disks",
            &format!(
                "0 set blue_points 7; 1 tap Space; 61 click {0} {1}; 63 click {0} {1}",
                at[0],
                number(&at[1]) + gap
            ),
        )
    };
    assert_eq!((&click(47.9)["score"], &click(47.9)["disks"]), (&json!(7), &json!([])));
    assert_eq!(click(-48.1)["score"], 0);
}

#[test]
fn hitting_all_thirty_scores_44_with_three_disks_made() {
    let end = demo("disks", 1, "0 set max_disks 1", &[]).remove(1);
    assert_eq!((&end["score"], &end["state"], &end["made"]), (&json!(44), &json!("won"), &json!(3)));
}

#[test]
fn half_of_the_disks_win() {
    let start = "0 set max_disks 1; 1 tap Space; 3300 end";
    let ticks = trace("disks", start);
    let click = |&launch: &usize| {
        let at = &list(&ticks[launch + 20]["disks"]).last().unwrap()["at"];
        format!("; {} click {} {}", launch + 21, at[0], at[1])
    };
    let launches = [vec![1], changes(&ticks, "trial")].concat();
    let state = |hits: usize| {
        last("disks", &(start.to_string() + &launches[..hits].iter().map(click).collect::<String>()))["state"]
            .take()
    };
    assert_eq!([state(14), state(15)], ["lost", "won"]);
}
