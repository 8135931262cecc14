//! Support for calling a sketch's code: the purpose of a call, what it asks about, failures, warnings and the
//! memory limit.

pub mod advice;
pub mod asked;
pub mod calls;
pub mod failure;
pub mod laps;
pub mod live;
pub mod memory;
pub mod tested;
pub mod typo;
pub mod warnings;
