//! The types that a tweak can have, and how each becomes a [`Value`] and comes back.

use super::tweak::{Value, last_word};
use crate::basics::color::Color;
use crate::basics::maths::Vec2;
use std::mem::discriminant;
use std::ops::RangeInclusive;

/// The two conversions of one type.
pub struct Conversions<T> {
    pub to_value: fn(T) -> Value,
    /// `None` for a value that the type cannot hold.
    pub from_value: fn(Value) -> Option<T>,
}

/// A type that a tweak can have with no list of choices.
#[diagnostic::on_unimplemented(
    message = "a tweak cannot be a `{Self}`",
    note = "use f32, i32, u32, usize, bool, Color, Vec2 or &str. An enum needs its list: `look: Look = Look::Dots, [Look::Dots, Look::Lines];`"
)]
pub trait Tweakable: Sized {
    const KIND: Conversions<Self>;
}

/// What may follow a default of type `T`.
#[diagnostic::on_unimplemented(
    message = "this is not a range of `{T}`",
    note = "write both ends as the default is written, with `..=` between them, as in `0.0..=20.0`"
)]
pub trait Limit<T> {
    fn ends(self) -> [T; 2];
}

#[diagnostic::do_not_recommend]
impl<T> Limit<T> for RangeInclusive<T> {
    fn ends(self) -> [T; 2] {
        self.into_inner().into()
    }
}

impl<T> Conversions<T> {
    /// This is a method, as the compiler then points at a wrong range itself, and not at the whole macro.
    pub fn ends_of(&self, range: impl Limit<T>) -> [T; 2] {
        range.ends()
    }
}

macro_rules! kind {
    ($variant:ident) => {
        Conversions {
            to_value: Value::$variant,
            from_value: |value| if let Value::$variant(inner) = value { Some(inner) } else { None },
        }
    };
}

/// The conversions of `&str`.
pub const TEXT: Conversions<&'static str> = kind!(Text);

impl Tweakable for f32 {
    const KIND: Conversions<f32> = kind!(Number);
}

impl Tweakable for bool {
    const KIND: Conversions<bool> = kind!(Switch);
}

impl Tweakable for Color {
    const KIND: Conversions<Color> = kind!(Color);
}

impl Tweakable for Vec2 {
    const KIND: Conversions<Vec2> = kind!(Point);
}

macro_rules! whole {
    ($($kind:ty),*) => {$(
        impl Tweakable for $kind {
            const KIND: Conversions<$kind> = Conversions {
                to_value: |number| Value::Whole(number as i64),
                from_value: |value| if let Value::Whole(number) = value { number.try_into().ok() } else { None },
            };
        }
    )*};
}

whole!(i32, u32, usize);

/// The name of an enum's variant. It is empty if the list lacks that variant.
pub fn name_of<T>(choice: T, choices: Vec<(&'static str, T)>) -> Value {
    let found = choices.iter().find(|(_, other)| discriminant(other) == discriminant(&choice));
    Value::Text(found.map_or("", |(path, _)| last_word(path)))
}

/// The variant of this name.
pub fn choice_of<T>(value: Value, choices: Vec<(&'static str, T)>) -> Option<T> {
    choices.into_iter().find(|(path, _)| value == Value::Text(last_word(path))).map(|(_, choice)| choice)
}
