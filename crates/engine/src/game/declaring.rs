//! `tweaks!`, and how a sketch finds the blocks in all of its files.

use super::tweak::{Tweak, Value};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use inventory::submit;

/// Declares tweaks. Each becomes a function that gives its present value.
///
/// The kinds are `f32`, whole numbers (`i32`, `u32`, `usize`), `bool`, [`Color`](crate::Color), `Vec2`, `&str`
/// and plain enums. After a comma, a number takes its range, an enum its list, and a text may take a function
/// that says what is wrong with it. Any file may have tweaks, and the panel shows each file's as a group.
///
/// ```
/// # extern crate sketchcade_engine as sketchcade;
/// use sketchcade::prelude::*;
///
/// tweaks! {
///     /// Pixels a tick.
///     speed: f32 = 5.0, 0.0..=20.0;
///     /// The ball's colour.
///     paint: Color = hex(0xF7C51E);
///     /// How the trail mixes with the sky.
///     mixing: Blend = Blend::Add, [Blend::Normal, Blend::Add];
/// }
///
/// # fn main() {
/// assert_eq!(speed(), 5.0);
/// # }
/// ```
#[macro_export]
macro_rules! tweaks {
    ($($lines:tt)*) => { $crate::__tweak_lines! { [0] $($lines)* } };
}

/// Takes one line of `tweaks!` at a time. The sum in brackets counts them.
#[doc(hidden)]
#[macro_export]
macro_rules! __tweak_lines {
    ([$($order:tt)*]) => {};
    ([$($order:tt)*] $(#[doc = $help:literal])* $name:ident: &str = $default:expr $(, $check:expr)?; $($rest:tt)*) => {
        $crate::__tweak! {
            [$($order)*] [$($help)*] $name: &'static str = $default,
            $crate::game::tweakable::TEXT $(, |tweak, _| tweak.checked($check))?
        }
        $crate::__tweak_lines! { [$($order)* + 1] $($rest)* }
    };
    ([$($order:tt)*] $(#[doc = $help:literal])* $name:ident: $kind:ty = $default:expr, [$($choice:expr),+ $(,)?]; $($rest:tt)*) => {
        $crate::__tweak! {
            [$($order)*] [$($help)*] $name: $kind = $default,
            {
                fn choices() -> ::std::vec::Vec<(&'static str, $kind)> {
                    vec![$((stringify!($choice), $choice)),+]
                }
                $crate::game::tweakable::Conversions {
                    to_value: |choice| $crate::game::tweakable::name_of(choice, choices()),
                    from_value: |value| $crate::game::tweakable::choice_of(value, choices()),
                }
            },
            |tweak, _| tweak.chosen_from(&[$(stringify!($choice)),+])
        }
        $crate::__tweak_lines! { [$($order)* + 1] $($rest)* }
    };
    ([$($order:tt)*] $(#[doc = $help:literal])* $name:ident: $kind:ty = $default:expr $(, $range:expr)?; $($rest:tt)*) => {
        $crate::__tweak! {
            [$($order)*] [$($help)*] $name: $kind = $default,
            <$kind as $crate::game::tweakable::Tweakable>::KIND,
            |tweak, kind| {
                tweak.spanning(&kind, None)
                    $(.spanning(&kind, Some(kind.ends_of($range))))?
            }
        }
        $crate::__tweak_lines! { [$($order)* + 1] $($rest)* }
    };
}

/// Each part that the user wrote is checked by the compiler in just one place, so a mistake gives one error.
#[doc(hidden)]
#[macro_export]
macro_rules! __tweak {
    ([$($order:tt)*] [$($help:literal)*] $name:ident: $kind:ty = $default:expr, $table:expr $(, $finish:expr)?) => {
        $(#[doc = $help])*
        #[allow(private_interfaces, clippy::redundant_closure_call)]
        pub(crate) fn $name() -> $kind {
            use $crate::game::{declaring::Declared, tweak::Tweak, tweakable::Conversions};
            const KIND: Conversions<$kind> = $table;
            fn declared_default() -> $kind {
                $default
            }
            static DECLARED: Declared = Declared::new(module_path!(), file!(), [line!(), $($order)*], cfg!(test), || {
                let default = (KIND.to_value)(declared_default());
                let mut tweak = Tweak::new(stringify!($name), concat!($($help),*), default, stringify!($default));
                // A web page must not reveal the folder in which it was built.
                tweak.package = if cfg!(target_family = "wasm") { None } else { option_env!("CARGO_MANIFEST_DIR") };
                $(
                    let finish: fn(Tweak, Conversions<$kind>) -> Tweak = $finish;
                    tweak = finish(tweak, KIND);
                )?
                tweak
            });
            $crate::game::declaring::submit! { $crate::game::declaring::Entry(&DECLARED) }
            match DECLARED.value().and_then(KIND.from_value) {
                Some(value) => value,
                None => declared_default(),
            }
        }
    };
}

/// One line of a `tweaks!` block.
pub struct Declared {
    module: &'static str,
    file: &'static str,
    /// The line of its block, and its place in that block.
    order: [u32; 2],
    is_in_test: bool,
    describe: fn() -> Tweak,
    /// Its place among all the tweaks of the program.
    index: AtomicUsize,
}

/// What each line of `tweaks!` hands in before `main` runs.
pub struct Entry(pub &'static Declared);

inventory::collect!(Entry);

thread_local! {
    /// The index of the running sketch's first tweak, and the values from there on.
    static PRESENT: RefCell<(usize, Rc<[Value]>)> = RefCell::default();
}

/// The tweaks of one sketch.
#[derive(Default)]
pub struct Declaration {
    pub tweaks: Vec<Tweak>,
    first_index: usize,
}

impl Declared {
    #[doc(hidden)]
    pub const fn new(
        module: &'static str,
        file: &'static str,
        order: [u32; 2],
        is_in_test: bool,
        describe: fn() -> Tweak,
    ) -> Declared {
        Declared { module, file, order, is_in_test, describe, index: AtomicUsize::new(usize::MAX) }
    }

    /// `None` unless a sketch that has this tweak is running.
    pub fn value(&self) -> Option<Value> {
        PRESENT
            .with_borrow(|(first, values)| values.get(self.index.load(Relaxed).checked_sub(*first)?).copied())
    }
}

impl Declaration {
    /// The tweaks of the sketch whose `main` is in this file.
    pub fn gather(main_file: &str) -> Declaration {
        let all = all_in_order();
        // A test program may hold several sketches, each in a module with its own tweaks.
        let own = all.iter().find(|line| line.is_in_test && line.file == main_file);
        let is_ours = |line: &&&Declared| {
            own.is_none_or(|own| {
                line.module
                    .strip_prefix(own.module)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
            })
        };
        let root = own.map_or(0, |own| own.module.len());
        let mut tweaks = Vec::new();
        for line in all.iter().filter(is_ours) {
            let mut tweak = (line.describe)();
            tweak.file = line.file;
            if let Some((_, group)) = line.module[root..].split_once("::") {
                tweak.name = format!("{}.{}", group.replace("::", "."), tweak.name).leak();
            }
            tweaks.push(tweak);
        }
        let first_index = all.iter().position(|line| is_ours(&line)).unwrap_or(0);
        Declaration { tweaks, first_index }
    }

    /// Makes `values` what the tweak functions return on this thread.
    pub fn install(&self, values: &Rc<[Value]>) {
        PRESENT.set((self.first_index, values.clone()));
    }
}

/// A module's tweaks come just before those of the modules inside it.
fn all_in_order() -> &'static [&'static Declared] {
    static ALL: OnceLock<Vec<&Declared>> = OnceLock::new();
    ALL.get_or_init(|| {
        let mut all: Vec<&Declared> = Vec::new();
        for Entry(line) in inventory::iter::<Entry> {
            let key = |line: &Declared| (line.module.replace("::", " "), line.order);
            all.insert(all.partition_point(|other| key(other) < key(line)), line);
        }
        for (index, line) in all.iter().enumerate() {
            line.index.store(index, Relaxed);
        }
        all
    })
}
