//! Checksums of one tick's watched values and drawing. Replays store them, so the way they are computed must
//! never change.

use super::checks::join_sums;
use super::crc::crc32;
use super::world::World;
use crate::canvas::Canvas;
use crate::canvas::checksum::Checksum;
use crate::game::watch::Watch;
use crate::runtime::calls::quietly;
use serde::{Deserialize, Serialize};

/// A checksum for each watched value of a tick, used to find which value differs in another build.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub tick: u32,
    pub sums: Vec<(String, u32)>,
    /// How many random numbers the rules have used.
    pub dice: u32,
}

impl Sample {
    /// Names the first thing that differs. A value that is in only one of the two samples is ignored.
    pub fn difference(&self, other: &Sample) -> Option<String> {
        for (name, sum) in &self.sums {
            if other.sums.iter().any(|(same_name, other_sum)| same_name == name && other_sum != sum) {
                return Some(format!("`{name}`"));
            }
        }
        (self.dice != other.dice).then(|| "the random numbers".into())
    }
}

/// Computes checksums, and reuses its buffers. The result is `None` if the sketch's function fails.
#[derive(Default)]
pub struct Checksummer {
    /// The watched values from the last call of `values`.
    pub watch: Watch,
    canvas: Option<Canvas>,
}

impl Checksummer {
    /// See [`CheckKind::Rules`](super::checks::CheckKind::Rules).
    pub fn rules(&mut self, world: &World) -> Option<u32> {
        let values = self.values(world)?;
        let score = quietly(|| world.score()).unwrap_or(0);
        let [width, height] = world.program.size;
        Some(join_sums([values, score, world.game.state() as u32, width, height]))
    }

    /// The checksum of the watched values, and of how many random numbers were used.
    pub fn values(&mut self, world: &World) -> Option<u32> {
        quietly(|| world.watch(&mut self.watch)).ok()?;
        let text = format!("{}{}", self.watch.line(world.tick()), world.game.rng.borrow().get_word_pos());
        Some(crc32(text.as_bytes()))
    }

    /// A sample of the watched values from the last call of `values`.
    pub fn sample(&self, world: &World) -> Sample {
        let sums = self.watch.values().map(|(name, json)| (name.into(), crc32(json.as_bytes())));
        Sample {
            tick: world.tick(),
            sums: sums.collect(),
            dice: world.game.rng.borrow().get_word_pos() as u32,
        }
    }

    /// See [`Checksum::sum`].
    pub fn drawing(&mut self, world: &World) -> Option<u32> {
        self.view(world).map(Checksum::sum)
    }

    /// Runs `view` without painting, and returns its checksum.
    pub fn view(&mut self, world: &World) -> Option<&Checksum> {
        if self.canvas.is_none() {
            self.canvas = Canvas::without_pixels(world.program.size).ok();
        }
        let canvas = self.canvas.as_mut()?;
        canvas.only_sums = true;
        quietly(|| world.view(canvas)).ok()?;
        Some(&canvas.checksum)
    }
}
