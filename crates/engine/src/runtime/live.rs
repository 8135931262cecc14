//! Numbers that change with no build. `watch` and the studio compile a copy of the source in which each number
//! is a call of [`live`].

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The most live numbers in a sketch. Any later numbers need a build to change.
pub const MOST_NUMBERS: usize = 4096;

/// Text that the copy inserts into a line is padded with spaces to this width. So a column of the copy,
/// modulo this width, is the column in the user's own source, and no table of places is needed.
pub const ADDED_WIDTH: usize = 1024;

/// For each number: its flags, and its bits as an `f32`, as an `f64` and as an `i64`. Each of the
/// three is parsed from the digits, so that it is rounded as the compiler would round it.
static NUMBERS: [[AtomicU64; 4]; MOST_NUMBERS] = [const { [const { AtomicU64::new(0) }; 4] }; MOST_NUMBERS];

/// The flag of a number that differs from the compiled one.
const CHANGED: u64 = 1;

/// The flag of a changed number that has been read outside `view`. Other numbers never get it, as that would
/// slow a heavy sketch in a page by half.
const IN_RULES: u64 = 2;

/// The flag that a changed number gets if it is read now.
static FLAG_OF_READ: AtomicU64 = AtomicU64::new(IN_RULES);

/// Says whether the numbers that are read from now on are read by `view`.
pub(super) fn set_drawing(is_drawing: bool) {
    FLAG_OF_READ.store(if is_drawing { 0 } else { IN_RULES }, Relaxed);
}

/// What a change of numbers can affect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// Only `view` has read them, so every tick that has been played would come out the same.
    Look,
    /// The run must be played again.
    Rules,
}

/// Converts a column of the copy to the column in the user's own source. Both count from 1.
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
            // A page's sketch is optimised, so inlining makes it faster. A native sketch is unoptimised, so
            // it is faster to call the library's optimised code.
            #[cfg_attr(target_family = "wasm", inline(always))]
            #[cfg_attr(not(target_family = "wasm"), inline(never))]
            fn or_changed(self, index: usize) -> $kind {
                if NUMBERS[index][0].load(Relaxed) == 0 {
                    return self;
                }
                NUMBERS[index][0].fetch_or(FLAG_OF_READ.load(Relaxed), Relaxed);
                let $bits = NUMBERS[index][$slot].load(Relaxed);
                $read.unwrap_or(self)
            }
        }
    )*};
}

live!(1, |bits| u32::try_from(bits).map(f32::from_bits), f32);
live!(2, |bits| Some(f64::from_bits(bits)), f64);
// A number that does not fit its type keeps its compiled value. The build that follows reports the error.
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

/// Parses an integer literal, which may have a sign, a radix prefix and underscores, but no type suffix.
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

/// Sets each number in `changed` from its new digits. All other numbers go back to their compiled values.
pub fn set(changed: &[(usize, String)]) -> Reach {
    let mut reach = Reach::Look;
    for (index, number) in NUMBERS.iter().enumerate() {
        let change = changed.iter().find(|(changed_index, _)| *changed_index == index);
        let [flags, values @ ..] = number;
        let old_flags = flags.load(Relaxed);
        let old = (old_flags != 0).then(|| values.each_ref().map(|value| value.load(Relaxed)));
        let new = change.map(|(_, spelling)| bits_of(spelling));
        if old == new {
            continue;
        }
        // Nothing is known of who read a number before its first change.
        if old_flags != CHANGED {
            reach = Reach::Rules;
        }
        flags.store(if new.is_some() { CHANGED } else { 0 }, Relaxed);
        for (value, bits) in values.iter().zip(new.unwrap_or_default()) {
            value.store(bits, Relaxed);
        }
    }
    reach
}

/// The three values that [`NUMBERS`] holds for these digits.
fn bits_of(spelling: &str) -> [u64; 3] {
    let digits = spelling.replace('_', "");
    [
        digits.parse::<f32>().unwrap_or(0.0).to_bits().into(),
        digits.parse::<f64>().unwrap_or(0.0).to_bits(),
        whole_of(spelling).unwrap_or(0) as u64,
    ]
}
