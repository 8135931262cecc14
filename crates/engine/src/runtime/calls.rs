//! Every call into a sketch's own code goes through here. A panic is returned as a `Failure`. A listener is
//! told about each call before it begins, so a call that never returns can still be reported.

use super::failure::{Cause, Failure, Function};
use super::live;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Why a tick is being run. Only the present tick may print or write files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    /// The tick is being played.
    #[default]
    Present,
    /// The tick is run again: on the way to another tick, or to draw or check it.
    Repeat,
    /// A future tick is run ahead of time, to draw the ghosts.
    Ghost,
}

impl Purpose {
    /// Every purpose, in the order of declaration.
    pub const ALL: [Purpose; 3] = [Purpose::Present, Purpose::Repeat, Purpose::Ghost];
}

/// One call into a sketch's code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub function: Function,
    pub tick: u32,
    pub purpose: Purpose,
}

thread_local! {
    static PURPOSE: Cell<Purpose> = const { Cell::new(Purpose::Present) };
    static LISTENER: Cell<fn(Option<Call>)> = const { Cell::new(|_| {}) };
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: Cell<Option<Cause>> = const { Cell::new(None) };
    static FATAL: RefCell<Vec<Failure>> = const { RefCell::new(Vec::new()) };
    static RETRIES_FATAL: Cell<bool> = const { Cell::new(false) };
}

/// Sets the listener. It is called with each call before that call begins, and with `None` when it has ended.
pub fn listen(listener: fn(Option<Call>)) {
    LISTENER.set(listener);
}

/// Why the current tick is being run.
pub fn purpose() -> Purpose {
    PURPOSE.get()
}

/// Runs `work` with this purpose, and then restores the previous purpose.
pub fn with_purpose<T>(purpose: Purpose, work: impl FnOnce() -> T) -> T {
    let outer = PURPOSE.replace(purpose);
    let result = work();
    PURPOSE.set(outer);
    result
}

/// Runs `work` so that it cannot print or write files. The purpose stays `Ghost` if it is that, and otherwise
/// becomes `Repeat`.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    with_purpose(if purpose() == Purpose::Ghost { Purpose::Ghost } else { Purpose::Repeat }, work)
}

/// Records the calls that killed an earlier engine. This engine does not run them, and returns their failure
/// at once.
pub fn set_fatal_calls(fatal: Vec<Failure>) {
    FATAL.set(fatal);
    RETRIES_FATAL.set(false);
}

/// From now on, the fatal calls are run again, except for ghosts.
pub fn retry_fatal() {
    RETRIES_FATAL.set(true);
}

fn known_failure(call: Call) -> Option<Failure> {
    FATAL.with_borrow(|fatal| {
        if fatal.is_empty() || RETRIES_FATAL.get() && call.purpose != Purpose::Ghost {
            return None;
        }
        let same_function = || fatal.iter().filter(|failure| failure.function == call.function);
        // A `view` that has failed at two ticks in a row most likely fails at every tick, so it is not run again.
        let is_hopeless = |failure: &Failure| {
            call.function == Function::View && same_function().any(|other| other.tick + 1 == failure.tick)
        };
        same_function().find(|failure| failure.tick == call.tick || is_hopeless(failure)).cloned()
    })
}

/// Runs `code`, which calls the sketch's `function`. A panic is returned as a failure.
pub fn call<T>(function: Function, tick: u32, code: impl FnOnce() -> T) -> Result<T, Failure> {
    let call = Call { function, tick, purpose: purpose() };
    if let Some(failure) = known_failure(call) {
        return Err(failure);
    }
    LISTENER.get()(Some(call));
    live::set_drawing(function == Function::View);
    let result = catch(code);
    live::set_drawing(false);
    LISTENER.get()(None);
    result.map_err(|cause| Failure { function, tick, cause })
}

/// Runs `code`. If it panics, the panic is returned and is not printed.
pub fn catch<T>(code: impl FnOnce() -> T) -> Result<T, Cause> {
    static HOOK: Once = Once::new();
    // On a platform where a panic aborts, nothing can be caught, so the platform's own hook stays in place.
    if cfg!(panic = "unwind") {
        HOOK.call_once(install_hook);
    }
    let outer = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    IS_CATCHING.set(outer);
    result.map_err(|_| CAUGHT.take().unwrap_or(Cause::Crash("another thread panicked".into())))
}

fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_CATCHING.get() { CAUGHT.set(Some(Cause::of_panic(panic))) } else { usual(panic) }
    }));
}
