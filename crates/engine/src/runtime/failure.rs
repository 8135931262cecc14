//! Why a run cannot go on.

use super::advice::Place;
use super::typo::Typo;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One of a sketch's own functions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Function {
    #[default]
    Main,
    Model,
    Update,
    View,
    Watch,
    Score,
    Autopilot,
}

impl Function {
    /// Every function, in the order of declaration.
    pub const ALL: [Function; 7] = {
        use Function::*;
        [Main, Model, Update, View, Watch, Score, Autopilot]
    };
}

impl fmt::Display for Function {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}`", format!("{self:?}").to_lowercase())
    }
}

/// What went wrong in a call into the sketch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Panic {
        message: String,
        place: Place,
    },
    /// The library could not do as it was asked at this place, as when a picture is missing.
    Refusal(Typo, Place),
    /// The call ran for so long that it was stopped.
    Stopped,
    StackOverflow,
    OutOfMemory,
    Exit(i32),
    /// Any other crash, as the operating system describes it.
    Crash(String),
}

/// What went wrong, in which function and at which tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub function: Function,
    pub tick: u32,
    pub cause: Cause,
}

impl Failure {
    /// True if the cause is a [`Cause::Refusal`].
    pub fn is_refusal(&self) -> bool {
        matches!(self.cause, Cause::Refusal(..))
    }

    /// Where it happened, if that is known.
    pub fn place(&self) -> Option<&Place> {
        match &self.cause {
            Cause::Panic { place, .. } | Cause::Refusal(_, place) => Some(place),
            _ => None,
        }
    }

    /// The wrong line of a typed sprite, map or tune, if this source file has it.
    pub fn typo_in(&self, file: &str, source: &str) -> Option<Place> {
        match &self.cause {
            Cause::Refusal(typo, _) => typo.place_in(file, source),
            _ => None,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Failure { function, tick, cause } = self;
        match cause {
            Cause::Refusal(typo, place) => write!(out, "{}\nThe call is in {place}.", typo.message),
            Cause::Panic { message, place } => {
                write!(out, "{function} panicked at tick {tick}, in {place}: {message}")?;
                explain_panic(message).map_or(Ok(()), |advice| write!(out, ".\n{advice}"))
            }
            Cause::Stopped => write!(
                out,
                "{function} did not finish at tick {tick}, and was stopped. Look for a loop that cannot end."
            ),
            Cause::StackOverflow => write!(
                out,
                "{function} overflowed its stack at tick {tick}. Look for a function that calls itself without end."
            ),
            Cause::OutOfMemory => write!(
                out,
                "{function} ran out of memory at tick {tick}: the limit is {} MB. \
                Look for a loop that cannot end, or a list that only grows.",
                super::memory::LIMIT >> 20
            ),
            Cause::Exit(status) => write!(out, "{function} called `exit({status})` at tick {tick}."),
            Cause::Crash(how) => write!(out, "{function} crashed at tick {tick}: {how}"),
        }
    }
}

/// Plain words for the panics that beginners meet. A panic has no error code, so these match parts of the
/// standard library's messages.
fn explain_panic(message: &str) -> Option<&'static str> {
    const ADVICE: [(&str, &str); 8] = [
        (
            "the len is 0 ",
            "The list is empty. If it comes from a map's `boxes` or `find`, the map has no tile with that letter.",
        ),
        (
            "index out of bounds",
            "The list has no item with that index. Indexes count from 0, so the last is `len() - 1`. \
            To remove items while you go through a list, use `retain`.",
        ),
        ("removal index", "The list has no item with that index. To remove items by a rule, use `retain`."),
        (
            "subtract with overflow",
            "A `u32` or a `usize` cannot go below 0. Give it a larger value first, or subtract only inside an `if` that checks it.",
        ),
        ("with overflow", "The answer is too large for this kind of number. Stop it sooner with an `if`."),
        ("divide by zero", "Divide only inside an `if` that checks that the number is not 0."),
        ("divisor of zero", "Use `%` only inside an `if` that checks that the number is not 0."),
        ("`None` value", "There was nothing to unwrap. Write `if let Some(value) = …` instead."),
    ];
    ADVICE.iter().find(|(words, _)| message.contains(words)).map(|(_, advice)| *advice)
}

/// Stops the sketch with a plain message, from a call that has no `Result` to return.
#[track_caller]
pub fn refuse(message: String) -> ! {
    refuse_typo(message.into())
}

/// As [`or_refuse`], for a text that is typed in the source. Its wrong line is shown.
#[track_caller]
pub fn or_refuse_typo<T>(result: Result<T, Typo>) -> T {
    match result {
        Ok(value) => value,
        Err(typo) => refuse_typo(typo),
    }
}

#[track_caller]
fn refuse_typo(typo: Typo) -> ! {
    let message = typo.message.clone();
    REFUSED.set(Some(typo));
    panic!("{message}")
}

thread_local! {
    /// Tells the panic hook that the panic on its way is a refusal.
    static REFUSED: std::cell::Cell<Option<Typo>> = const { std::cell::Cell::new(None) };
}

impl Cause {
    /// The cause of a panic. A panic from [`refuse`] becomes a refusal.
    pub fn of_panic(panic: &std::panic::PanicHookInfo) -> Cause {
        let payload = panic.payload();
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message").to_string();
        let place = panic.location().map(Place::from).unwrap_or_default();
        match REFUSED.take() {
            Some(typo) => Cause::Refusal(typo, place),
            None => Cause::Panic { message, place },
        }
    }
}

/// Returns the value, or calls [`refuse`] with the error message.
#[track_caller]
pub fn or_refuse<T>(result: Result<T, String>) -> T {
    or_refuse_typo(result.map_err(Typo::from))
}
