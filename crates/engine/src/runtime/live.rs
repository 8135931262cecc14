//! Numbers that change with no build. `watch` and the studio compile a copy of the source in which each number
//! is a call of [`live`].

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A sketch with more numbers has only its first ones live.
pub const MOST_NUMBERS: usize = 4096;

/// Whatever a copy adds to a line is padded with spaces to this width. So the remainder of a column in the copy
/// is the column in the user's own source, and no table of places is needed.
pub const ADDED_WIDTH: usize = 1024;

/// For each number: whether it is set, and its bits as an `f32`, as an `f64` and as an `i64`. Each is read from
/// the digits, as the compiler would read it.
static NUMBERS: [[AtomicU64; 4]; MOST_NUMBERS] = [const { [const { AtomicU64::new(0) }; 4] }; MOST_NUMBERS];

/// The user's own column, from one in a copy. Both count from 1.
pub fn own_column(column: usize) -> usize {
    column.saturating_sub(1) % ADDED_WIDTH + 1
}

/// A type that a number in the source can have.
pub trait Live: Copy {
    /// The present value of the number at `index`, which was `self` when it was compiled.
    fn or_changed(self, index: usize) -> Self;
}

macro_rules! live {
    ($slot:literal, |$bits:ident| $read:expr, $($kind:ty),*) => {$(
        impl Live for $kind {
            // A page's sketch is optimised, so it gains by this. An unoptimised sketch must call the library's
            // optimised code instead.
            #[cfg_attr(target_family = "wasm", inline(always))]
            #[cfg_attr(not(target_family = "wasm"), inline(never))]
            fn or_changed(self, index: usize) -> $kind {
                if NUMBERS[index][0].load(Relaxed) == 0 {
                    return self;
                }
                let $bits = NUMBERS[index][$slot].load(Relaxed);
                $read.unwrap_or(self)
            }
        }
    )*};
}

live!(1, |bits| u32::try_from(bits).map(f32::from_bits), f32);
live!(2, |bits| Some(f64::from_bits(bits)), f64);
// A number that its type cannot hold stays as it was, until the build that follows says why.
live!(3, |bits| narrowed(bits as i64), i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

#[inline(always)]
fn narrowed<T: TryFrom<i64>>(whole: i64) -> Option<T> {
    whole.try_into().ok()
}

/// The number at `index` of the source. Its type is inferred as that of the plain number is.
#[inline(always)]
pub fn live<T: Live>(index: usize, compiled: T) -> T {
    compiled.or_changed(index)
}

/// The digits of a whole number as the source spells them, with no suffix.
pub fn whole_of(spelling: &str) -> Option<i64> {
    let plain = spelling.replace('_', "");
    let (sign, rest) = plain.strip_prefix('-').map_or((1, &plain[..]), |rest| (-1, rest));
    let (radix, digits) = match rest.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, rest),
    };
    Some(sign * i64::from_str_radix(digits, radix).ok()?)
}

/// Gives these numbers new digits, and all others those that they were compiled with.
pub fn set(changed: &[(usize, String)]) {
    // Only those that are set are written, so that a sketch with none touches no memory.
    for number in NUMBERS.iter().filter(|number| number[0].load(Relaxed) != 0) {
        number[0].store(0, Relaxed);
    }
    for (index, spelling) in changed {
        let digits = spelling.replace('_', "");
        let bits = [
            1,
            digits.parse::<f32>().unwrap_or(0.0).to_bits().into(),
            digits.parse::<f64>().unwrap_or(0.0).to_bits(),
            whole_of(spelling).unwrap_or(0) as u64,
        ];
        for (slot, bits) in NUMBERS.get(*index).into_iter().flatten().zip(bits) {
            slot.store(bits, Relaxed);
        }
    }
}
