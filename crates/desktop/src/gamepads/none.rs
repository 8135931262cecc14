//! A system whose gamepads we cannot read.

use sketchcade_engine::session::pads::Pad;

pub struct Reader;

impl Reader {
    pub fn new() -> Option<Reader> {
        None
    }

    pub fn read(&mut self) -> Vec<Pad> {
        Vec::new()
    }
}
