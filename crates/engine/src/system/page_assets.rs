//! On a page, this takes the place of `asset_folders`: the host holds the assets.

use super::asset_name::key;
use super::page_host::{Question, ask};

/// Asks the host for an asset. `None` if the page does not have it.
pub fn read(name: &str) -> Result<Option<Vec<u8>>, String> {
    Ok(ask(Question::Asset, key(name).as_bytes()))
}

/// The error message for a file that [`read`] did not find.
pub fn missing(name: &str) -> String {
    format!(
        "cannot find `{name}` in this page. In the studio, add it under Pictures and sounds. Otherwise put it \
        in `assets`, write its name in quotes in the sketch, and make the page again."
    )
}
