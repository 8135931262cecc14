//! The `sketchcade` command with the server in `crates/studio`. The plain command builds and starts this one.

fn main() -> std::process::ExitCode {
    sketchcade_command::run(env!("CARGO_MANIFEST_DIR"), Some(sketchcade_studio::serve))
}
