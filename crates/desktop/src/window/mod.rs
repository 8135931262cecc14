//! The shell's window, on `nannou::app`.

mod compose;
mod events;
mod frame_loop;
mod gui;
mod layout;
mod meshes;
mod screen;
mod waker;
#[cfg(target_os = "linux")]
mod x11_blit;

use super::shell::Shell;
use crate::graphics::{self, NO_DISPLAY, NO_GRAPHICS};
use frame_loop::FrameLoop;
use layout::Contents;
use nannou::event::{LoopEvent, Update};
use nannou::winit::event::Event;
use nannou::{App, LoopMode, wgpu};
use screen::Screen;
use sketchcade_engine::native::Stop;
use sketchcade_engine::runtime::calls::catch;
use sketchcade_engine::runtime::failure::Cause;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

/// nannou's model.
type Model = RefCell<FrameLoop>;

/// How much of the start-up has succeeded.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Nothing,
    Display,
    Window,
}

/// Opens the window once the sketch has reported its size, or has failed to build. It returns only if no
/// window can be opened.
pub fn show(mut shell: Shell) -> Result<(), Stop> {
    while !shell.has_begun() && shell.builds.error.is_none() {
        shell.listen(Duration::from_millis(5));
        if shell.ending.is_some() {
            shell.finish();
        }
    }
    graphics::prefer_xwayland();
    let progress = Rc::new(Cell::new(Progress::Nothing));
    let shell = Rc::new(RefCell::new(shell));
    let (its_progress, its_shell) = (progress.clone(), shell.clone());
    let builder = nannou::app::Builder::new_async(move |app| {
        Box::new(async move {
            its_progress.set(Progress::Display);
            let (window, screen) = open(app, &its_shell).await;
            its_progress.set(Progress::Window);
            RefCell::new(FrameLoop::new(app, window, screen, its_shell))
        })
    });
    // nannou's own updates would redraw after every event. With none, `FrameLoop` sets the pace.
    let builder = builder.backends(graphics::backend_to_try()).loop_mode(LoopMode::loop_ntimes(0));
    // winit and wgpu panic instead of returning errors, so the advice is chosen by how far the start-up got.
    let (cause, is_winits) = match catch(|| builder.event(turn).run()) {
        Err(Cause::Panic { message, place }) => (message, !place.file.contains("wgpu")),
        _ => ("unknown".into(), true),
    };
    let shell = &mut *shell.borrow_mut();
    if progress.get() == Progress::Window {
        eprintln!("error: the window failed: {cause}");
        shell.finish();
    }
    shell.close();
    if progress.get() == Progress::Nothing && is_winits {
        return Err(format!("{NO_DISPLAY}\n(The cause: {cause})").into());
    }
    graphics::start_again_with_next_backend();
    Err(format!("{NO_GRAPHICS}\n(The cause: {cause})").into())
}

async fn open(app: &App, shell: &RefCell<Shell>) -> (nannou::window::Id, Screen) {
    app.set_exit_on_escape(false);
    // We bind F11 on every system. nannou's own shortcut is F11 too on Linux, and Cmd-F on macOS.
    app.set_fullscreen_on_shortcut(cfg!(target_os = "macos"));
    let (title, size, is_uncapped) = {
        let shell = shell.borrow();
        let description = &shell.mirror().description;
        let has_panel = shell.options.at.is_some();
        let size = layout::fitting_size(
            app.available_monitors().first(),
            Contents { canvas: description.size, has_panel },
        );
        (frame_loop::title(description), size, shell.options.uncapped)
    };
    let adapters: Vec<_> = app.instance().enumerate_adapters(wgpu::Backends::all()).collect();
    let backend = adapters.first().expect("wgpu found no adapter").get_info().backend;
    // `AutoVsync` would choose `FifoRelaxed`, which tears. Only DirectX is sure to have `Mailbox`.
    let present_mode = match backend {
        _ if is_uncapped => wgpu::PresentMode::AutoNoVsync,
        wgpu::Backend::Dx12 => wgpu::PresentMode::Mailbox,
        _ => wgpu::PresentMode::Fifo,
    };
    let surface =
        nannou::window::SurfaceConfigurationBuilder::new().format(screen::FORMAT).present_mode(present_mode);
    let id = app
        .new_window()
        .title(title)
        .size(size.x as u32, size.y as u32)
        .power_preference(wgpu::PowerPreference::LowPower)
        .device_descriptor(graphics::device_for_any(&adapters))
        .surface_conf_builder(surface)
        .raw_event(|app, model: &mut Model, event| model.get_mut().event(app, event))
        .raw_view(|app, model: &Model, frame| model.borrow_mut().draw(app, &frame))
        .build_async()
        .await
        .unwrap_or_else(|cause| panic!("{cause}"));
    let is_software = adapters.iter().all(|adapter| adapter.get_info().device_type == wgpu::DeviceType::Cpu);
    (id, Screen::new(&app.window(id).expect("it has just opened"), is_software))
}

/// The moments of the event loop that matter here.
enum Turn {
    Woken,
    EventsRead,
    FrameShown,
    /// The loop is ending. On macOS, this is the only event that Cmd-Q sends.
    Destroyed,
}

impl From<Update> for Turn {
    fn from(_: Update) -> Turn {
        Turn::EventsRead
    }
}

impl LoopEvent for Turn {
    fn from_winit_event<T>(event: &Event<T>, _: &App) -> Option<Turn> {
        match event {
            Event::NewEvents(_) => Some(Turn::Woken),
            Event::MainEventsCleared => Some(Turn::EventsRead),
            Event::RedrawEventsCleared => Some(Turn::FrameShown),
            Event::LoopDestroyed => Some(Turn::Destroyed),
            _ => None,
        }
    }
}

fn turn(app: &App, model: &mut Model, turn: Turn) {
    let frame_loop = model.get_mut();
    match turn {
        Turn::Woken => frame_loop.waker.note_awake(),
        Turn::EventsRead => frame_loop.advance(app),
        Turn::FrameShown => frame_loop.rest(),
        Turn::Destroyed => frame_loop.shell.borrow_mut().finish(),
    }
}
