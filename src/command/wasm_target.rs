//! Whether this Rust can build for a web page.

use crate::Result;
use crate::project::tool;
use std::path::Path;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// An error gives the command that installs what is missing.
pub fn check() -> Result<()> {
    let output = tool("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let output = output.map_err(|cause| format!("cannot run rustc: {cause}"))?;
    // rustc names the folder whether or not it is there.
    if Path::new(String::from_utf8_lossy(&output.stdout).trim_end()).is_dir() {
        Ok(())
    } else {
        Err(format!("this Rust cannot build web pages yet. Run `rustup target add {TARGET}`."))
    }
}
