//! Panics in a sketch's own code, caught and turned into values.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Why a run cannot go on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Failure {
    pub message: String,
    /// File, line and column.
    pub place: String,
    pub function: &'static str,
    pub tick: u32,
    /// The cause is something missing from the machine, not a bug in the sketch.
    pub is_refusal: bool,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Failure { message, place, function, tick, is_refusal } = self;
        match is_refusal {
            true => write!(out, "{message}"),
            false => write!(out, "`{function}` panicked at tick {tick}, in {place}: {message}"),
        }
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Failure> = RefCell::default();
}

/// Runs `code`, which belongs to `function`, and returns its panic instead of printing it.
pub fn catch<T>(function: &'static str, tick: u32, code: impl FnOnce() -> T) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    CATCHING.set(outer);
    result.map_err(|_| Failure { function, tick, ..CAUGHT.take() })
}

/// Stops the sketch with a plain message, from a call that has no `Result` to return.
#[track_caller]
pub fn refuse(message: String) -> ! {
    CAUGHT.with_borrow_mut(|caught| caught.is_refusal = CATCHING.get());
    panic!("{message}")
}

fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !CATCHING.get() {
            return usual(info);
        }
        let payload = info.payload();
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        CAUGHT.with_borrow_mut(|caught| {
            caught.message = text.unwrap_or("no message").to_string();
            caught.place = info.location().map(ToString::to_string).unwrap_or_default();
        });
    }));
}
