//! What one tick has drawn, and the robot's queries about it.

use sketchcade_engine::canvas::marks::MarkKind;
use sketchcade_engine::prelude::{Color, Key, Vec2};
use sketchcade_engine::runtime::advice::Place;
use sketchcade_engine::session::probe::Look;

/// More keys than this are not tried.
const MOST_KEYS: usize = 24;

/// One shape, picture or text, in canvas pixels.
#[derive(Clone)]
pub struct Drawn {
    pub centre: Vec2,
    pub size: Vec2,
    pub kind: MarkKind,
    pub line: Place,
}

pub struct Sight {
    pub size: Vec2,
    pub background: Option<Color>,
    /// Everything that was drawn, even outside the canvas.
    pub drawn: Vec<Drawn>,
    pub keys: Vec<Key>,
    pub tweaks: Vec<(String, String)>,
    camera: [Vec2; 2],
}

impl Drawn {
    pub fn covers(&self, point: Vec2, margin: f32) -> bool {
        ((point - self.centre).abs() - self.size / 2.0).max_element() <= margin
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, MarkKind::Text(_))
    }

    pub fn is_square(&self) -> bool {
        self.size.max_element() < self.size.min_element() * 1.5
    }

    pub fn is_wide(&self) -> bool {
        self.size.x >= self.size.y * 1.5 && !self.is_text()
    }
}

impl Sight {
    pub fn new(Look { size, marks, camera, mut keys, tweaks, .. }: Look) -> Sight {
        let drawn = marks.shown.into_iter().filter_map(|mark| {
            let [low, high] = mark.corners?;
            Some(Drawn { centre: (low + high) / 2.0, size: high - low, kind: mark.kind, line: mark.place })
        });
        keys.truncate(MOST_KEYS);
        Sight {
            size,
            background: marks.background.map(|(color, _)| color),
            drawn: drawn.collect(),
            keys,
            tweaks,
            camera,
        }
    }

    /// Where the camera shows a point of the world.
    pub fn on_canvas(&self, point: Vec2) -> Vec2 {
        let across = self.camera[1] - self.camera[0];
        self.camera[0] + across * point.x + across.perp() * point.y
    }

    pub fn is_on_canvas(&self, point: Vec2) -> bool {
        (point.cmpge(Vec2::ZERO) & point.cmple(self.size)).all()
    }

    /// The shapes whose centres are on the canvas, except backdrops that fill most of it.
    pub fn things(&self) -> impl Iterator<Item = &Drawn> {
        let is_thing =
            |drawn: &&Drawn| (drawn.size / self.size).min_element() < 0.6 && drawn.size.max_element() > 0.0;
        self.drawn.iter().filter(|drawn| self.is_on_canvas(drawn.centre)).filter(is_thing)
    }

    /// Is something small drawn at this point of the world?
    pub fn has_thing_at(&self, point: Vec2) -> bool {
        let point = self.on_canvas(point);
        self.drawn
            .iter()
            .any(|drawn| drawn.covers(point, 1.0) && (drawn.size / self.size).max_element() < 0.5)
    }

    /// The text in sight that has this number in it.
    pub fn label_of(&self, number: f32) -> Option<&Drawn> {
        let has_number = |text: &str| {
            text.split(|letter: char| !letter.is_ascii_digit())
                .any(|part| part.parse() == Ok(number.abs().floor()))
        };
        self.things().find(|drawn| matches!(&drawn.kind, MarkKind::Text(text) if has_number(text)))
    }

    /// What each line of the source has drawn, with the largest group first.
    pub fn groups(&self) -> Vec<Vec<&Drawn>> {
        let mut groups: Vec<Vec<&Drawn>> = Vec::new();
        for drawn in &self.drawn {
            match groups.iter_mut().rev().take(100).find(|group| group[0].line == drawn.line) {
                Some(group) => group.push(drawn),
                None => groups.push(vec![drawn]),
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }
}
