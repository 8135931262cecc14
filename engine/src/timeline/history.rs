//! One number for each watched value at each tick: enough to plot it, and to compare two runs.

use super::world::World;
use crate::game::watch::Watch;

/// A plot leaves a gap here. Real numbers never have these bits all set.
const NOT_A_NUMBER: u32 = 0x7FC0_0000;

#[derive(Default)]
pub struct History {
    /// A number is its `f32` bits. Anything else is a checksum, in the spare bits of a NaN.
    pub columns: Vec<(String, Vec<u32>)>,
    ticks: usize,
    watch: Watch,
}

impl History {
    /// Adds `world` if it is the first tick not yet known.
    pub fn record(&mut self, world: &World) {
        if world.tick() as usize != self.ticks || world.watch(&mut self.watch).is_err() {
            return;
        }
        self.ticks += 1;
        for (name, json) in self.watch.values() {
            let index = self.columns.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
                self.columns.push((name.into(), Vec::new()));
                self.columns.len() - 1
            });
            let bits =
                json.parse().map_or_else(|_| crc32fast::hash(json.as_bytes()) | NOT_A_NUMBER, f32::to_bits);
            let column = &mut self.columns[index].1;
            column.resize(self.ticks - 1, NOT_A_NUMBER);
            column.push(bits);
        }
    }

    pub fn forget_from(&mut self, tick: u32) {
        self.ticks = self.ticks.min(tick as usize);
        self.columns.iter_mut().for_each(|(_, column)| column.truncate(self.ticks));
    }

    pub fn column(&self, name: &str) -> &[u32] {
        self.columns.iter().find(|(known, _)| known == name).map_or(&[], |(_, column)| column)
    }

    /// The first tick at which a value that both runs watch differs, and that value's name.
    pub fn first_difference<'a>(&self, other: &'a [(String, Vec<u32>)]) -> Option<(usize, &'a str)> {
        let difference = |(name, theirs): &'a (String, Vec<u32>)| {
            Some((self.column(name).iter().zip(theirs).position(|(a, b)| a != b)?, name.as_str()))
        };
        other.iter().filter_map(difference).min()
    }
}
