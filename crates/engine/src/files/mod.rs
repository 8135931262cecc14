//! The pictures, fonts, texts, JSON and tables that a sketch loads, and all the files that it saves.

mod font_file;
pub mod json_file;
mod picture_file;
pub mod saving;
pub mod table_file;
mod text_file;

/// The names from this module that a sketch can use.
pub mod prelude {
    pub use super::font_file::load_font;
    pub use super::json_file::{load_json, save_json};
    pub use super::picture_file::{load_image, load_sheet, load_spaced_sheet};
    pub use super::saving::save_strings;
    pub use super::table_file::{load_table, save_table};
    pub use super::text_file::{load_strings, load_text};
    pub use serde::{Deserialize, Serialize};
}
