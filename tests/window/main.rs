//! Real windows, under Xvfb with software Vulkan, driven by xdotool. `.ci/run` installs those.

#[path = "../common/mod.rs"]
mod common;

mod desktop;
mod playing;
mod tweaking;
