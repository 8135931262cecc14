//! What the robot has pressed, for a person and as a replay.

use sketchcade_engine::basics::input::Action;
use sketchcade_engine::session::probe::trial::Script;
use sketchcade_engine::timeline::transcript::action_text;

const MOST_TOLD: usize = 10;

pub fn story_of(script: &Script) -> String {
    let mut deeds = Vec::new();
    for (index, (tick, action)) in script.events.iter().enumerate() {
        deeds.push(match action {
            Action::Down(key) => {
                match script.events[index..].iter().find(|(_, later)| *later == Action::Up(*key)) {
                    Some((end, _)) if *end <= tick + 1 => format!("press {key:?} at tick {tick}"),
                    Some((end, _)) => format!("hold {key:?} from tick {tick} to tick {end}"),
                    None => format!("hold {key:?} from tick {tick} on"),
                }
            }
            Action::Tap(key) => format!("press {key:?} at tick {tick}"),
            Action::Click(at) => format!("click at ({}, {}) at tick {tick}", at.x, at.y),
            Action::Move(to) => format!("move the mouse to ({}, {}) at tick {tick}", to.x, to.y),
            Action::Wheel(_) => format!("turn the wheel at tick {tick}"),
            Action::Type(text) => format!("type {text:?} at tick {tick}"),
            Action::Up(_) | Action::Unfocus | Action::Saved(_) => continue,
        });
    }
    let Script { seed, end, .. } = script;
    match deeds.len() {
        0 => format!("To get there with seed {seed}, press nothing and wait until tick {end}."),
        count if count > MOST_TOLD => format!(
            "To get there with seed {seed}, it takes {count} moves. At the end, {}.",
            deeds[count - MOST_TOLD / 2..].join(", ")
        ),
        _ => format!("To get there with seed {seed}, {}.", deeds.join(", ")),
    }
}

pub fn replay_of(script: &Script) -> String {
    let events = script.events.iter().map(|(tick, action)| format!("{tick} {}\n", action_text(action)));
    format!("seed {}\n{}{} end\n", script.seed, events.collect::<String>(), script.end.max(1))
}
