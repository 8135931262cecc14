//! The four functions that a WebAssembly engine imports, from the module `sketchcade`. The engine has no
//! other way to reach its host. `web::protocol` describes the exports.
//!
//! | Import | What the host does |
//! |---|---|
//! | `ask(question: i32, start: i32, length: i32) -> i32` | Reads these bytes, keeps its answer to the [`Question`], and returns that answer's length, or -1 for none. |
//! | `take(start: i32)` | Copies the kept answer to this address. |
//! | `tell(news: i32, start: i32, length: i32)` | Reads these bytes, which are [`News`]. |
//! | `now() -> f64` | Returns milliseconds since any one moment. A headless run never asks. |

/// The key of the asset that holds the whole built-in font, if a sketch needs more than its Latin letters.
/// No file has a key that begins with `/`.
pub const FONT: &str = "/font";

/// What the engine can ask its host. All binary numbers are little-endian.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// Asks for the arguments of the export that is being called. The answer is JSON.
    Request = 0,
    /// Takes an asset's [key](super::asset_name::key), and gives its bytes. A picture is a
    /// [plain one](super::plain_picture).
    Asset = 1,
    /// Asks the browser to draw text. Takes `SIZE RED GREEN BLUE TEXT`. Gives three `f32`s and then a plain
    /// picture. The numbers are the advance, and the x and y offsets from the start of the baseline to the
    /// picture's top left. If there is no answer, a replacement mark is drawn.
    Text = 2,
}

/// What the engine can tell its host.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    /// One `Message`, as JSON.
    Message = 0,
    /// A [plain picture](super::plain_picture) of the canvas.
    Picture = 1,
    /// One of the sketch's functions begins. Three `u32`s: the index in `Function::ALL`, the tick, and the
    /// index in `Purpose::ALL`.
    Call = 2,
    /// The engine has asked for more memory than its limit, and is about to trap.
    OutOfMemory = 3,
    /// The result of `sketchcade_shell`, or an answer of `sketchcade_probe`.
    Result = 4,
    /// A file that the sketch has saved: its name, a zero, and a plain picture for a PNG or else its text.
    SavedFile = 5,
    /// A plain picture that belongs to the next message about an export.
    Exported = 6,
}

#[cfg(target_family = "wasm")]
pub use imports::{ask, now, read_request, tell};

#[cfg(target_family = "wasm")]
mod imports {
    use super::{News, Question};

    #[link(wasm_import_module = "sketchcade")]
    unsafe extern "C" {
        #[link_name = "ask"]
        fn host_ask(question: u32, start: *const u8, length: usize) -> i32;
        #[link_name = "take"]
        fn host_take(start: *mut u8);
        #[link_name = "tell"]
        fn host_tell(news: u32, start: *const u8, length: usize);
        pub safe fn now() -> f64;
    }

    /// Asks the host a question. `None` if it has no answer.
    pub fn ask(question: Question, bytes: &[u8]) -> Option<Vec<u8>> {
        // SAFETY: the host reads only `bytes`.
        let length = unsafe { host_ask(question as u32, bytes.as_ptr(), bytes.len()) };
        let mut answer = vec![0; usize::try_from(length).ok()?];
        // SAFETY: the host writes exactly the `length` bytes that it has just announced.
        unsafe { host_take(answer.as_mut_ptr()) };
        Some(answer)
    }

    /// The arguments of the export that is being called.
    pub fn read_request<T: serde::de::DeserializeOwned>() -> serde_json::Result<T> {
        // Read straight from the text, each type would bring a JSON parser of its own into the page.
        let json: serde_json::Value =
            serde_json::from_slice(&ask(Question::Request, &[]).unwrap_or_default())?;
        T::deserialize(&json)
    }

    /// Sends news to the host.
    pub fn tell(news: News, bytes: &[u8]) {
        // SAFETY: the host reads only `bytes`.
        unsafe { host_tell(news as u32, bytes.as_ptr(), bytes.len()) }
    }
}
