//! Records the boxes that a tick tests for collisions, so that a frozen frame can outline them.

use glam::Vec2;
use std::cell::{Cell, RefCell};

const MOST_BOXES: usize = 100_000;

thread_local! {
    static IS_NOTING: Cell<bool> = const { Cell::new(false) };
    static BOXES: RefCell<Vec<[Vec2; 2]>> = const { RefCell::new(Vec::new()) };
}

/// Tells the library that the box around `centre` is being tested, so that *Hitboxes* in the panel outlines it.
#[inline]
pub fn note_tested(centre: Vec2, size: Vec2) {
    if IS_NOTING.get() {
        keep([centre, size]);
    }
}

#[cold]
fn keep(tested: [Vec2; 2]) {
    BOXES.with_borrow_mut(|boxes| {
        if boxes.len() < MOST_BOXES && !boxes.iter().rev().take(64).any(|other| *other == tested) {
            boxes.push(tested);
        }
    });
}

/// The centre and the size of each box that `work` tests.
pub fn during(work: impl FnOnce()) -> Vec<[Vec2; 2]> {
    IS_NOTING.set(true);
    work();
    IS_NOTING.set(false);
    BOXES.take()
}
