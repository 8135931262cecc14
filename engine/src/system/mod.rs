//! Files and assets.

mod asset_folders;
pub mod asset_name;
pub mod assets;
#[cfg(not(target_family = "wasm"))]
pub mod files;
pub(crate) mod picture_formats;
