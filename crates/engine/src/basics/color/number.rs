//! Lets the calls that take colours and pixels accept any number type, because sketches use both whole
//! numbers and floats for them.

/// `f32`, `i32`, `usize`, `u8` or any other plain number.
#[diagnostic::on_unimplemented(
    message = "a number is needed here, not `{Self}`",
    label = "not a number",
    note = "if this is a reference to a number, put a `*` before it"
)]
pub trait Number: Copy + Sealed {
    /// The nearest `f32`.
    fn to_f32(self) -> f32;

    /// The index of the pixel that this coordinate lies in. A negative number or NaN gives an index far past
    /// the end of any picture.
    fn to_index(self) -> usize;
}

mod sealed {
    pub enum NumberKind {
        Float,
        Signed,
        Unsigned,
    }

    pub trait Sealed {
        const KIND: NumberKind;
    }
}
use sealed::{NumberKind, Sealed};

const OUTSIDE: usize = i32::MAX as usize;

// This runs four times for each pixel that a sketch reads and sets, and `as` would test the range again.
macro_rules! index_of_float {
    ($number:ident) => {
        // SAFETY: the number is finite, and fits an `i32`.
        if (0.0..2e9).contains(&$number) {
            unsafe { $number.to_int_unchecked::<i32>() as u32 as usize }
        } else {
            OUTSIDE
        }
    };
}

macro_rules! index_of_whole {
    ($number:ident) => {
        usize::try_from($number).map_or(OUTSIDE, |index| index.min(OUTSIDE))
    };
}

macro_rules! numbers {
    ($kind:ident, $to_index:ident: $($number:ty),*) => {$(
        impl Sealed for $number {
            const KIND: NumberKind = NumberKind::$kind;
        }

        impl Number for $number {
            #[inline(always)]
            fn to_f32(self) -> f32 {
                self as f32
            }

            #[inline(always)]
            fn to_index(self) -> usize {
                $to_index!(self)
            }
        }
    )*};
}
numbers!(Float, index_of_float: f32, f64);
numbers!(Signed, index_of_whole: i8, i16, i32, i64, isize);
numbers!(Unsigned, index_of_whole: u8, u16, u32, u64, usize);

/// The whole part of `number`, kept within 0 to 255. NaN gives 0.
///
/// `const RED: Color = rgb(255, 0, 0)` needs this to be `const`, and a `const fn` may call no method of
/// a trait. So it finds the number's type from its kind and size.
#[inline]
pub const fn to_channel<N: Number>(number: N) -> u8 {
    // SAFETY: `N` is one of the types listed above, and each arm reads it as a type of its own size.
    let whole = unsafe {
        match (N::KIND, size_of::<N>()) {
            (NumberKind::Float, 4) => return read::<N, f32>(number) as u8,
            (NumberKind::Float, _) => return read::<N, f64>(number) as u8,
            (NumberKind::Unsigned, 1) => return read::<N, u8>(number),
            (NumberKind::Unsigned, 2) => read::<N, u16>(number) as i128,
            (NumberKind::Unsigned, 4) => read::<N, u32>(number) as i128,
            (NumberKind::Unsigned, _) => read::<N, u64>(number) as i128,
            (NumberKind::Signed, 1) => read::<N, i8>(number) as i128,
            (NumberKind::Signed, 2) => read::<N, i16>(number) as i128,
            (NumberKind::Signed, 4) => read::<N, i32>(number) as i128,
            (NumberKind::Signed, _) => read::<N, i64>(number) as i128,
        }
    };
    match whole {
        ..0 => 0,
        256.. => 255,
        _ => whole as u8,
    }
}

/// # Safety
/// `N` and `T` must be plain numbers of the same size and alignment.
#[inline(always)]
const unsafe fn read<N: Copy, T: Copy>(number: N) -> T {
    unsafe { *(&raw const number).cast::<T>() }
}
