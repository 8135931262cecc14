//! Long work that the panel asks for, a little in each frame: an export, or the search for a watched value's
//! next change. Each works on a copy of the run.

use super::Session;
use super::notice::{Notice, Topic};
use crate::basics::TICKS_PER_SECOND;
use crate::game::watch::Watch;
use crate::render::export::{Export, Format};
use crate::runtime::calls::{Purpose, with_purpose};
use crate::timeline::world::World;

/// A search covers at least this many ticks, even past the end of the recording.
const LEAST_SEARCHED: u32 = 10 * TICKS_PER_SECOND;

pub(super) struct ChangeSearch {
    world: World,
    last: u32,
    /// Collects only the watched value that is being searched.
    watch: Watch,
    at_first: Option<String>,
}

/// The first part of a capture's file name.
pub fn capture_name(sketch: &str, seed: impl std::fmt::Display) -> String {
    format!("{sketch}-seed{seed}")
}

impl Session {
    pub(super) fn begin_export(&mut self, format: Format) {
        let begun = match self.export {
            Some(_) => Err("the last picture is still being made".into()),
            None => with_purpose(Purpose::Repeat, || Export::new(&self.run, format)),
        };
        match begun {
            Ok(export) => {
                self.export = Some((export, capture_name(&self.run.world.program.name, self.run.replay.seed)))
            }
            Err(cause) => self.say(Topic::File, format!("Not saved: {cause}")),
        }
    }

    pub(super) fn begin_search(&mut self, name: String) {
        self.freeze(true);
        let mut watch = Watch::default();
        watch.only = vec![name];
        let last = self.run.replay.end.max(self.run.tick() + LEAST_SEARCHED);
        let world = self.run.world.clone();
        self.search = self.can_run_again().then_some(ChangeSearch { world, last, watch, at_first: None });
    }

    pub(super) fn run_errands(&mut self) {
        with_purpose(Purpose::Repeat, || self.work_on_export());
        with_purpose(Purpose::Ghost, || self.work_on_search());
    }

    fn work_on_export(&mut self) {
        let Some((mut export, name)) = self.export.take() else { return };
        match export.work(&|| self.host.has_time()) {
            Ok(piece) => {
                if piece.as_ref().is_none_or(|piece| !piece.is_last()) {
                    self.export = Some((export, name.clone()));
                }
                piece.into_iter().for_each(|piece| self.host.keep(&name, piece));
            }
            Err(cause) => self.say(Topic::File, format!("Not saved: {cause}")),
        }
    }

    fn work_on_search(&mut self) {
        let Some(mut search) = self.search.take().filter(|_| self.playback.frozen) else { return };
        while self.host.has_time() {
            let has_failed = search.world.watch(&mut search.watch).is_err();
            let value = search.watch.line(0);
            if has_failed || *search.at_first.get_or_insert(value.clone()) != value {
                return self.freeze_at(search.world.tick());
            }
            if search.world.tick() >= search.last {
                let text = format!("`{}` stays the same up to tick {}.", search.watch.only[0], search.last);
                return self.say(Topic::Tweak, text);
            }
            search.world.step(&self.run.replay);
        }
        self.search = Some(search);
    }

    pub(super) fn say(&self, topic: Topic, text: String) {
        self.host.report(super::protocol::Report::Notice(Notice::new(topic, text)));
    }
}
