//! The display and the graphics adapter, and what to do when one is missing.

use nannou::wgpu;
use sketchcade_engine::basics::calls::catch;

/// Advice for a machine on which no window opens.
pub const NO_DISPLAY: &str = "no window could be opened. Run this from a desktop (over SSH, use `ssh -X`). \
    A bare Linux also needs the packages libxcursor1, libxi6, libxrandr2 and libx11-xcb1. \
    With --headless, a sketch needs no display, even for --screenshot and --gif.";

/// Advice for a machine with no graphics driver.
pub const NO_GRAPHICS: &str = if cfg!(target_os = "linux") {
    "no graphics driver works here. Install Mesa's, which needs no graphics card: \
    `sudo apt install mesa-vulkan-drivers` or `sudo dnf install mesa-vulkan-drivers`. \
    With --headless, a sketch needs no driver, even for --screenshot and --gif."
} else {
    "no graphics driver works here. Install the system's updates, or the driver from the maker of \
    the graphics card. With --headless, a sketch needs no driver, even for --screenshot and --gif."
};

/// All that nannou would try, or the one that WGPU_BACKEND names.
pub fn backends() -> wgpu::Backends {
    wgpu::util::backend_bits_from_env().unwrap_or(wgpu::DEFAULT_BACKENDS)
}

/// The adapter that a window would most likely get.
pub fn any_adapter() -> Option<wgpu::Adapter> {
    let instance =
        wgpu::Instance::new(::wgpu::InstanceDescriptor { backends: backends(), ..Default::default() });
    futures::executor::block_on(instance.request_adapter(&Default::default()))
}

/// Asks for no more than an old OpenGL machine has, but for textures as large as it allows.
pub fn modest_device(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    wgpu::DeviceDescriptor { label: None, features: wgpu::Features::empty(), limits }
}

/// Left to itself, nannou makes a texture that is one pixel high one-dimensional.
pub fn flat_texture(size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureBuilder {
    wgpu::TextureBuilder::new().size(size).dimension(wgpu::TextureDimension::D2).format(format)
}

/// Connects to the display, which a program can do only once.
pub fn try_display() -> Result<(), String> {
    prefer_xwayland();
    catch(|| drop(nannou::winit::event_loop::EventLoop::new())).map_err(|cause| format!("{cause:?}"))
}

/// This winit's own Wayland code aborts on newer compositors, and cannot place a window.
pub fn prefer_xwayland() {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && is_set("DISPLAY") && !is_set("WINIT_UNIX_BACKEND") {
        // SAFETY: the library has started no thread yet.
        unsafe { std::env::set_var("WINIT_UNIX_BACKEND", "x11") };
        // Graphics drivers look for Wayland all the same, and print errors if there is no folder to look in.
        if !is_set("XDG_RUNTIME_DIR") && !is_set("WAYLAND_DISPLAY") {
            // SAFETY: as above.
            unsafe { std::env::set_var("WAYLAND_DISPLAY", "/dev/null") };
        }
    }
}
