//! A run in a window, on `nannou::app`.

pub mod controls;
mod gui;
mod hands;
mod keyboard;
mod layout;
pub mod link;
mod notices;
mod pace;
mod panel;
pub mod saving;
mod screen;
mod session;
#[cfg_attr(not(target_os = "linux"), path = "no_shortcut.rs")]
mod shortcut;
mod stage;

#[cfg(test)]
mod tests;

use crate::launch::Stop;
use crate::launch::options::Options;
use crate::machine::graphics::{NO_DISPLAY, NO_GRAPHICS, backends, modest_device, prefer_xwayland};
use crate::tick::failure::catch;
use crate::tick::run::Run;
use crate::tick::sketch::Program;
use link::{Frame, Handover};
use nannou::event::{LoopEvent, Update};
use nannou::winit::event::Event;
use nannou::{App, LoopMode, wgpu};
use screen::Screen;
use session::Session;
use stage::Stage;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// nannou's model.
type Shared = RefCell<Stage>;

pub fn run(program: &'static Program, options: Options) -> Result<(), Stop> {
    prefer_xwayland();
    let handover = options.handover.as_deref().and_then(Handover::read);
    let replay =
        handover.as_ref().map_or_else(|| options.opening(program), |handover| handover.replay(program))?;
    let run = Run::new(program, replay);
    run.world.failure().filter(|failure| failure.is_refusal).cloned().map_or(Ok(()), Err)?;

    let mut session = Session::new(run, options)?;
    session.arrive();
    match (&handover, session.options.at) {
        (Some(handover), _) => handover.resume(&mut session),
        (None, Some(tick)) => {
            session.seek(tick);
            session.shows_panel = true;
        }
        (None, None) => {}
    }

    // winit and wgpu panic where they could return errors, so the advice goes by how far they got.
    let (advice, session) = (Rc::new(Cell::new(NO_DISPLAY)), Rc::new(RefCell::new(session)));
    let (progress, shared) = (advice.clone(), session.clone());
    let builder = nannou::app::Builder::new_async(move |app| {
        Box::new(async move {
            progress.set(NO_GRAPHICS);
            let opening = open(app, &shared.borrow(), handover.map(|handover| handover.frame));
            let (window, screen) = opening.await;
            let stage = Stage::new(window, screen, shared);
            progress.set("the window failed.");
            RefCell::new(stage)
        })
    });
    // nannou's own updates would redraw after every event. With none, `Stage` sets the pace.
    let failure =
        catch("", 0, || builder.backends(backends()).loop_mode(LoopMode::loop_ntimes(0)).event(turn).run())
            .err()
            .unwrap_or_default();
    if session.borrow().run.end > 0 && session.borrow().painter.painted().is_some() {
        session.borrow_mut().finish()?;
    }
    Err(Stop::Refused(format!("{}\n(The cause: {})", advice.get(), failure.message)))
}

fn open<'a>(
    app: &'a App,
    session: &Session,
    frame: Option<Frame>,
) -> impl Future<Output = (nannou::window::Id, Screen)> + use<'a> {
    let (program, is_uncapped) = (session.run.world.program, session.options.uncapped);
    let size = layout::fitting_size(app.available_monitors().first(), program.size, session.shows_panel);
    async move {
        app.set_exit_on_escape(false);
        let adapter =
            app.instance().request_adapter(&Default::default()).await.expect("wgpu found no adapter");
        let present_mode =
            if is_uncapped { wgpu::PresentMode::AutoNoVsync } else { wgpu::PresentMode::AutoVsync };
        let mut window = nannou::winit::window::WindowBuilder::new();
        window = match frame {
            Some(Frame { place: Some(place), .. }) => {
                window.with_position(nannou::winit::dpi::PhysicalPosition::<i32>::from(place))
            }
            _ => window,
        };
        let builder = app.new_window().window(window).title(format!("{} - F1 to tweak", program.name));
        let builder = match frame {
            Some(Frame { size: (width, height), .. }) => builder.size_pixels(width, height),
            None => builder.size(size.x as u32, size.y as u32),
        };
        let id = builder
            .power_preference(wgpu::PowerPreference::LowPower)
            .device_descriptor(modest_device(&adapter))
            .surface_conf_builder(
                nannou::window::SurfaceConfigurationBuilder::new()
                    .format(screen::FORMAT)
                    .present_mode(present_mode),
            )
            .raw_event(|app, stage: &mut Shared, event| stage.get_mut().event(app, event))
            .raw_view(|app, stage: &Shared, frame| stage.borrow_mut().draw(app, &frame))
            .build_async()
            .await
            .unwrap_or_else(|cause| panic!("{cause}"));
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        (id, Screen::new(&app.window(id).expect("it has just opened"), is_software))
    }
}

/// The two moments of the event loop that matter here.
enum Turn {
    EventsRead,
    FrameShown,
}

impl From<Update> for Turn {
    fn from(_: Update) -> Turn {
        Turn::EventsRead
    }
}

impl LoopEvent for Turn {
    fn from_winit_event<T>(event: &Event<T>, _: &App) -> Option<Turn> {
        match event {
            Event::MainEventsCleared => Some(Turn::EventsRead),
            Event::RedrawEventsCleared => Some(Turn::FrameShown),
            _ => None,
        }
    }
}

fn turn(app: &App, stage: &mut Shared, turn: Turn) {
    match turn {
        Turn::EventsRead => stage.get_mut().advance(app),
        Turn::FrameShown => {
            stage.get_mut().rest();
            // From this thread only: called from another, nannou's `wakeup` can miss for good.
            app.create_proxy().wakeup().ok();
        }
    }
}
