//! A watched value as the panel shows it. Unlike JSON, it keeps a NaN and the order of a struct's fields.

use serde::ser::{self, Serializer};
use serde::{Deserialize, Serialize};
use serde_json::Error;
use std::fmt::Display;

/// The most parts of one value that are shown, at all depths together.
const MOST_PARTS: usize = 5000;
const LONGEST_SUMMARY: usize = 80;

/// A value, or a part of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub name: String,
    /// Its beginning, on one line.
    pub summary: String,
    pub parts: Vec<Shown>,
}

impl Shown {
    /// `value` under this name.
    pub fn of(name: &str, value: &(impl Serialize + ?Sized)) -> Shown {
        let shown = value.serialize(Builder::new(&mut { MOST_PARTS })).unwrap_or_else(Shown::text);
        Shown { name: name.into(), ..shown }
    }

    /// A value with no parts.
    pub fn text(text: impl Display) -> Shown {
        Shown { summary: text.to_string().chars().take(4 * LONGEST_SUMMARY).collect(), ..Shown::default() }
    }
}

/// Two decimals are enough to follow by eye, but a small number keeps its first two digits.
fn rounded(number: f64) -> f64 {
    let mut scale = 100.0;
    while scale < 1e9 && (number * scale).abs() < 10.0 {
        scale *= 10.0;
    }
    (number * scale).round() / scale
}

struct Builder<'a> {
    /// How many more parts may be shown.
    room: &'a mut usize,
    opening: String,
    closing: char,
    parts: Vec<Shown>,
    count: usize,
    /// The key of a map's next value.
    key: String,
}

impl<'a> Builder<'a> {
    fn new(room: &'a mut usize) -> Builder<'a> {
        Builder {
            room,
            opening: String::new(),
            closing: ' ',
            parts: Vec::new(),
            count: 0,
            key: String::new(),
        }
    }

    fn open(self, variant: &str, [opening, closing]: [char; 2]) -> Result<Builder<'a>, Error> {
        Ok(Builder { opening: format!("{variant}{opening}"), closing, ..self })
    }

    /// A part with no name is called by its place.
    fn add(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        if *self.room > 0 {
            *self.room -= 1;
            let part = value.serialize(Builder::new(self.room))?;
            self.keep(name, part);
        }
        self.count += 1;
        Ok(())
    }

    fn keep(&mut self, name: &str, part: Shown) {
        let name = if name.is_empty() { self.count.to_string() } else { name.into() };
        self.parts.push(Shown { name, ..part });
    }

    fn finish(self) -> Result<Shown, Error> {
        let Builder { opening, closing, mut parts, count, .. } = self;
        let mut summary = if closing == ']' { format!("{count} {opening}") } else { opening };
        let mut listed = 0;
        while listed < parts.len() && summary.len() < LONGEST_SUMMARY {
            let Shown { name, summary: part, .. } = &parts[listed];
            summary += if listed == 0 { "" } else { ", " };
            summary += &if closing == '}' { format!("{name}: {part}") } else { part.clone() };
            listed += 1;
        }
        summary.push(if listed < count { '…' } else { closing });
        if parts.len() < count {
            parts.push(Shown::text(format!("and {} more", count - parts.len())));
        } else if closing == ')' && listed == count && parts.iter().all(|part| part.parts.is_empty()) {
            // The summary of a point says it all.
            parts.clear();
        }
        Ok(Shown { name: String::new(), summary, parts })
    }
}

macro_rules! as_text {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method(self, value: $kind) -> Result<Shown, Error> {
            Ok(Shown::text(value))
        }
    )*};
}

macro_rules! opens {
    ($($method:ident($($argument:ident: $kind:ty),*) => $variant:expr, $brackets:expr;)*) => {$(
        fn $method(self, $($argument: $kind),*) -> Result<Self, Error> {
            self.open($variant, $brackets)
        }
    )*};
}

type Name = &'static str;

impl Serializer for Builder<'_> {
    type Ok = Shown;
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    as_text!(serialize_bool: bool, serialize_char: char, serialize_unit_struct: Name);
    as_text!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    as_text!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);

    opens! {
        serialize_seq(_length: Option<usize>) => "", ['[', ']'];
        serialize_tuple(_length: usize) => "", ['(', ')'];
        serialize_tuple_struct(_name: Name, _length: usize) => "", ['(', ')'];
        serialize_tuple_variant(_name: Name, _index: u32, variant: Name, _length: usize) => variant, ['(', ')'];
        serialize_map(_length: Option<usize>) => "", ['{', '}'];
        serialize_struct(_name: Name, _length: usize) => "", ['{', '}'];
        serialize_struct_variant(_name: Name, _index: u32, variant: Name, _length: usize) => variant, ['{', '}'];
    }

    fn serialize_f32(self, number: f32) -> Result<Shown, Error> {
        Ok(Shown::text(rounded(number.into()) as f32))
    }

    fn serialize_f64(self, number: f64) -> Result<Shown, Error> {
        Ok(Shown::text(rounded(number)))
    }

    fn serialize_str(self, text: &str) -> Result<Shown, Error> {
        Ok(Shown::text(format!("\"{text}\"")))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Shown, Error> {
        bytes.serialize(self)
    }

    fn serialize_none(self) -> Result<Shown, Error> {
        Ok(Shown::text("None"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Shown, Error> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<Shown, Error> {
        Ok(Shown::text("()"))
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<Shown, Error> {
        Ok(Shown::text(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<Shown, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, value: &T) -> Result<Shown, Error>
    where
        T: Serialize + ?Sized,
    {
        let mut builder = self.open(variant, ['(', ')'])?;
        builder.add("", value)?;
        builder.finish()
    }
}

macro_rules! with_parts {
    ($($kind:ident: $method:ident($($name:ident)?);)*) => {$(
        impl ser::$kind for Builder<'_> {
            type Ok = Shown;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Result<(), Error> {
                self.add([$($name,)? ""][0], value)
            }

            fn end(self) -> Result<Shown, Error> {
                self.finish()
            }
        }
    )*};
}

with_parts! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStruct: serialize_field(name);
    SerializeStructVariant: serialize_field(name);
}

impl ser::SerializeMap for Builder<'_> {
    type Ok = Shown;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = key.serialize(Builder::new(self.room))?.summary.trim_matches('"').into();
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let key = std::mem::take(&mut self.key);
        self.add(&key, value)
    }

    fn end(self) -> Result<Shown, Error> {
        self.finish()
    }
}

#[test]
fn fields_keep_their_order_and_numbers_are_rounded() {
    #[derive(Serialize)]
    struct Ball {
        speed: f32,
        at: glam::Vec2,
        owner: Option<u8>,
        drag: f64,
    }
    let ball = Ball { speed: f32::NAN, at: glam::vec2(1.23456, -1e6), owner: None, drag: 0.001234 };
    let shown = Shown::of("ball", &ball);
    assert_eq!(shown.summary, "{speed: NaN, at: (1.23, -1000000), owner: None, drag: 0.0012}");
    assert!(shown.parts[1].name == "at" && shown.parts[1].parts.is_empty());
    let long = Shown::of("list", &vec![7; 6000]);
    assert!(long.summary.starts_with("6000 [7, 7, ") && long.summary.ends_with('…'));
    assert_eq!(long.parts.last().unwrap().summary, "and 1000 more");
}
