//! The `sketchcade` command, which is the crate in `crates/command`.

fn main() -> std::process::ExitCode {
    sketchcade_command::run(env!("CARGO_MANIFEST_DIR"), None)
}
