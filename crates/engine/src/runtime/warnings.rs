//! Warnings about a sketch's mistakes. They wait here until a terminal or a page shows them.

use rustc_hash::FxHashSet;
use std::cell::RefCell;

thread_local! {
    static SAID: RefCell<FxHashSet<String>> = RefCell::default();
    static WAITING: RefCell<Vec<String>> = RefCell::default();
}

/// Warns only once for each `subject`, because the same mistake is repeated in every tick.
#[cold]
pub fn warn_once(subject: &str, message: impl FnOnce() -> String) {
    if !SAID.with_borrow(|said| said.contains(subject)) {
        SAID.with_borrow_mut(|said| said.insert(subject.into()));
        WAITING.with_borrow_mut(|waiting| waiting.push(message()));
    }
}

/// The warnings since the last call.
pub fn take() -> Vec<String> {
    WAITING.take()
}
