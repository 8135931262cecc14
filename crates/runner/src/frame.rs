//! The frames that the runner and the command send each other, and the limits of a play.

use std::io::{self, Read, Write};

/// The most instructions for one call of a sketch's function, such as `update`.
pub const INSTRUCTIONS_FOR_A_CALL: u64 = 4_000_000_000;
/// The most instructions for a whole play.
pub const INSTRUCTIONS_FOR_A_PLAY: u64 = 100_000_000_000;
/// The most memory that a sketch may use, in bytes.
pub const MEMORY: usize = 512 << 20;

/// What a frame means.
#[derive(Clone, Copy, PartialEq)]
pub enum FrameKind {
    /// The sketch asks the question with this number. The command must reply with `Answer` or `NoAnswer`.
    Ask,
    /// The bytes answer the last question.
    Answer,
    /// The command has no answer to the last question.
    NoAnswer,
    /// The sketch sends the news with this number. It needs no reply.
    Tell,

    // Each kind from here on ends the play.
    /// The sketch ran to its end.
    Finished,
    /// One call used up `INSTRUCTIONS_FOR_A_CALL`.
    CallTooLong,
    /// The play used up `INSTRUCTIONS_FOR_A_PLAY`.
    PlayTooLong,
    /// The sketch asked for more than `MEMORY`.
    OutOfMemory,
    /// The sketch overflowed its stack, or reached outside its memory.
    StackOverflow,
    /// The sketch stopped for another reason. The bytes hold the error message.
    Trapped,
}

const KINDS: [FrameKind; 10] = {
    use FrameKind::*;
    [Ask, Answer, NoAnswer, Tell, Finished, CallTooLong, PlayTooLong, OutOfMemory, StackOverflow, Trapped]
};

/// Writes a frame: its kind, its number and the length of `bytes`, each as a little-endian `u32`, and then
/// `bytes`.
pub fn write(out: &mut impl Write, kind: FrameKind, number: u32, bytes: &[u8]) -> io::Result<()> {
    for word in [kind as u32, number, bytes.len() as u32] {
        out.write_all(&word.to_le_bytes())?;
    }
    out.write_all(bytes)
}

/// Reads a frame, and returns its kind, its number and its bytes.
pub fn read(input: &mut impl Read) -> io::Result<(FrameKind, u32, Vec<u8>)> {
    let mut header = [[0; 4]; 3];
    input.read_exact(header.as_flattened_mut())?;
    let [kind, number, length] = header.map(u32::from_le_bytes);
    let kind = *KINDS.get(kind as usize).ok_or(io::ErrorKind::InvalidData)?;
    let mut bytes = vec![0; length as usize];
    input.read_exact(&mut bytes)?;
    Ok((kind, number, bytes))
}
