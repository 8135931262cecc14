//! Chooses a GIF frame's colours by median cut. Areas of flat colour, which fill most sketches, keep their
//! colour.

/// Index 255 is left for pixels that did not change.
pub const UNCHANGED: u8 = 255;

/// Pixels that are alike in the top five bits of each channel.
#[derive(Clone, Copy, Default)]
struct Bin {
    count: u64,
    sums: [u64; 3],
}

impl Bin {
    fn mean(&self, channel: usize) -> u8 {
        ((self.sums[channel] + self.count / 2) / self.count.max(1)) as u8
    }
}

/// The colours of one frame.
pub struct Palette {
    /// Red, green and blue for each of 256 indexes.
    pub colors: Vec<u8>,
    index_of_bin: Vec<u8>,
}

fn bin_of(pixel: u32) -> usize {
    (pixel >> 9 & 0x7C00 | pixel >> 6 & 0x03E0 | pixel >> 3 & 0x001F) as usize
}

impl Palette {
    /// Chooses up to 255 colours for these pixels.
    pub fn new(pixels: impl Iterator<Item = u32>) -> Palette {
        let mut bins = vec![Bin::default(); 1 << 15];
        pixels.for_each(|pixel| {
            let bin = &mut bins[bin_of(pixel)];
            let [_, red, green, blue] = pixel.to_be_bytes();
            bin.count += 1;
            bin.sums[0] += u64::from(red);
            bin.sums[1] += u64::from(green);
            bin.sums[2] += u64::from(blue);
        });
        let mut used: Vec<(usize, [u8; 3])> = Vec::new();
        for (number, bin) in bins.iter().enumerate().filter(|(_, bin)| bin.count > 0) {
            used.push((number, [0, 1, 2].map(|channel| bin.mean(channel))));
        }

        let mut groups = vec![Group::new(&mut used, &bins)];
        while groups.len() < usize::from(UNCHANGED)
            && let Some(worst) = (0..groups.len())
                .filter(|&index| groups[index].members.len() > 1)
                .max_by_key(|&index| groups[index].badness)
        {
            let Group { members, widest, .. } = groups.swap_remove(worst);
            members.sort_unstable_by_key(|(_, color)| color[widest]);
            let middle = members[0].1[widest].midpoint(members[members.len() - 1].1[widest]);
            let (low, high) =
                members.split_at_mut(members.partition_point(|(_, color)| color[widest] <= middle));
            groups.extend([Group::new(low, &bins), Group::new(high, &bins)]);
        }

        let mut palette = Palette { colors: vec![0; 256 * 3], index_of_bin: vec![0; bins.len()] };
        for (index, group) in groups.iter().enumerate() {
            palette.colors[index * 3..][..3]
                .copy_from_slice(&[0, 1, 2].map(|channel| group.total.mean(channel)));
            for (number, _) in group.members.iter() {
                palette.index_of_bin[*number] = index as u8;
            }
        }
        palette
    }

    /// The index of the colour for a pixel that was given to `new`.
    pub fn index_of(&self, pixel: u32) -> u8 {
        self.index_of_bin[bin_of(pixel)]
    }
}

/// Bins that will share one colour.
struct Group<'a> {
    members: &'a mut [(usize, [u8; 3])],
    total: Bin,
    widest: usize,
    badness: u64,
}

impl<'a> Group<'a> {
    fn new(members: &'a mut [(usize, [u8; 3])], bins: &[Bin]) -> Group<'a> {
        let mut total = Bin::default();
        let mut low = [u8::MAX; 3];
        let mut high = [0; 3];
        for (number, color) in members.iter() {
            total.count += bins[*number].count;
            for channel in 0..3 {
                total.sums[channel] += bins[*number].sums[channel];
                low[channel] = low[channel].min(color[channel]);
                high[channel] = high[channel].max(color[channel]);
            }
        }
        let (spread, widest) = (0..3)
            .map(|channel| (high[channel].saturating_sub(low[channel]), channel))
            .max()
            .unwrap_or_default();
        Group { members, total, widest, badness: u64::from(spread).pow(2) * total.count.isqrt() }
    }
}
