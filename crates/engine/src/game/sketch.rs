//! The builder that `main` uses, and the program that it describes.

use super::context::Game;
use super::declaring::Declaration;
use super::pilot::Pilot;
use super::tweak::Tweak;
use super::watch::Watch;
use super::words::Words;
use crate::basics::TICKS_PER_SECOND;
use crate::basics::color::{Color, gray};
use crate::canvas::Canvas;
use std::any::Any;
use std::marker::PhantomData;

/// A model of any type. Hiding the type keeps the library from being generic over it, so the library is not
/// compiled again with each sketch. That is what makes rebuilding a sketch quick.
pub trait AnyModel: Any {
    fn duplicate(&self) -> Box<dyn AnyModel>;
}

impl<M: Clone + 'static> AnyModel for M {
    fn duplicate(&self) -> Box<dyn AnyModel> {
        Box::new(self.clone())
    }
}

/// Any type with `#[derive(Clone)]`. This trait exists only to give a clearer compiler error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Clone`, so that the sketch can be rewound",
    label = "the model cannot be copied",
    note = "put `#[derive(Clone)]` on the line above `struct {Self}`, and above each type of yours that it holds"
)]
pub trait Rewindable: Clone + 'static {}

#[diagnostic::do_not_recommend]
impl<M: Clone + 'static> Rewindable for M {}

type Make = dyn Fn(&mut Game) -> Box<dyn AnyModel> + Send + Sync;
type Change = dyn Fn(&mut Game, &mut dyn Any) + Send + Sync;
type Show<To> = dyn Fn(&mut To, &dyn Any) + Send + Sync;
type Autopilot = dyn Fn(&mut Pilot, &Game, &dyn Any) + Send + Sync;
type Score = dyn Fn(&dyn Any) -> u32 + Send + Sync;

/// A sketch's settings and functions, with the model's type hidden.
pub struct Program {
    pub name: String,
    /// The source file that holds `main`.
    pub file: &'static str,
    pub title: Option<&'static str>,
    pub size: [u32; 2],
    pub background: Color,
    /// Ticks a second.
    pub frame_rate: u32,
    /// False for a still picture.
    pub loops: bool,
    pub setup: Option<fn(&mut Canvas)>,
    pub controls: &'static str,
    pub are_controls_brief: bool,
    pub words: Words,
    pub ready_prompt: Option<&'static str>,
    pub declaration: Declaration,
    pub model: Box<Make>,
    pub update: Box<Change>,
    pub menu: Option<Box<Change>>,
    pub view: Box<Show<Canvas>>,
    pub watch: Box<Show<Watch>>,
    pub autopilot: Option<Box<Autopilot>>,
    /// Gives the score. `None` unless the sketch is an arcade game.
    pub score: Option<Box<Score>>,
}

impl Program {
    /// The tweaks that the sketch declares.
    pub fn tweaks(&self) -> &[Tweak] {
        &self.declaration.tweaks
    }

    /// True if the sketch has called [`Sketch::arcade`].
    pub fn is_arcade(&self) -> bool {
        self.score.is_some()
    }
}

/// A sketch that is being put together. End it with [`run`](Sketch::run).
#[must_use = "a sketch does nothing until `.run()`"]
pub struct Sketch<M> {
    pub(crate) program: Program,
    launch: fn(Program),
    model: PhantomData<M>,
}

/// Starts the builder. Each platform's `sketch` function calls this, and passes the `launch` function that
/// `run` will call.
#[track_caller]
pub fn begin<M: Clone + 'static>(model: fn(&mut Game) -> M, launch: fn(Program)) -> Sketch<M> {
    let file = std::panic::Location::caller().file();
    let program = Program {
        name: String::new(),
        file,
        title: None,
        size: [600, 400],
        background: gray(204),
        frame_rate: TICKS_PER_SECOND,
        loops: true,
        setup: None,
        controls: "",
        are_controls_brief: false,
        words: Words::ENGLISH,
        ready_prompt: None,
        declaration: Declaration::gather(file),
        model: Box::new(move |game| Box::new(model(game))),
        update: Box::new(|_, _| {}),
        menu: None,
        view: Box::new(|_, _| {}),
        watch: Box::new(|_, _| {}),
        autopilot: None,
        score: None,
    };
    Sketch { program, launch, model: PhantomData }
}

const ONE_TYPE: &str = "a sketch has one type of model";

fn downcast<M: 'static>(model: &dyn Any) -> &M {
    model.downcast_ref().expect(ONE_TYPE)
}

impl<M: 'static> Sketch<M> {
    /// The canvas's size, which is otherwise 600 by 400. Each side is 1 to 4096.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ()).size(400, 100).background(CORAL).run();
    /// ```
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.program.size = [width, height];
        self
    }

    /// The name on the window and on the web page, which is otherwise the program's.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ()).title("Moon Hop").background(NIGHT).run();
    /// ```
    pub fn title(mut self, title: &'static str) -> Self {
        self.program.title = Some(title);
        self
    }

    /// The colour that the canvas starts with, which is otherwise grey 204.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ()).background(OCEAN).run();
    /// ```
    pub fn background(mut self, color: Color) -> Self {
        self.program.background = color;
        self
    }

    /// The drawing part of Processing's `setup`. What it draws is there from the start, and every tick
    /// begins with the style that it sets. It runs in every tick for that, so keep it short.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ())
    ///     .setup(|canvas| canvas.fill(CORAL))
    ///     .view(|canvas, _| canvas.circle(300.0, 200.0, 200.0))
    ///     .run();
    /// ```
    pub fn setup(mut self, setup: fn(&mut Canvas)) -> Self {
        self.program.setup = Some(setup);
        self
    }

    /// Makes it a still picture: `update` and `view` run once. Moving a tweak draws it afresh.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ())
    ///     .no_loop()
    ///     .view(|canvas, _| canvas.circle(canvas.random(100.0, 500.0), 200.0, 100.0))
    ///     .run();
    /// ```
    pub fn no_loop(mut self) -> Self {
        self.program.loops = false;
        self
    }

    /// Runs fewer ticks a second than 60, and at least 1. Whatever counts in ticks slows with it.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ())
    ///     .frame_rate(5)
    ///     .view(|canvas, _| canvas.circle(canvas.tick() as f32 * 15.0, 200.0, 40.0))
    ///     .run();
    /// ```
    pub fn frame_rate(mut self, ticks_a_second: u32) -> Self {
        self.program.frame_rate = ticks_a_second.clamp(1, TICKS_PER_SECOND);
        self
    }

    /// The function that changes the model, once a tick.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0.0)
    ///     .update(|_, x| *x += 10.0)
    ///     .view(|canvas, x| canvas.circle(*x, 200.0, 60.0))
    ///     .run();
    /// ```
    pub fn update(mut self, update: fn(&mut Game, &mut M)) -> Self {
        self.program.update =
            Box::new(move |game, model| update(game, model.downcast_mut().expect(ONE_TYPE)));
        self
    }

    /// The function that draws the model.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ())
    ///     .view(|canvas, _| canvas.circle(300.0, 200.0, 200.0))
    ///     .run();
    /// ```
    pub fn view(mut self, view: fn(&mut Canvas, &M)) -> Self {
        self.program.view = Box::new(move |canvas, model| view(canvas, downcast(model)));
        self
    }

    /// The function that names the values to show in the panel and with `--headless`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0.0)
    ///     .update(|_, x| *x += 10.0)
    ///     .view(|canvas, x| canvas.circle(*x, 200.0, 60.0))
    ///     .watch(|watch, x| watch.add("x", x))
    ///     .run();
    /// ```
    pub fn watch(mut self, watch: fn(&mut Watch, &M)) -> Self {
        self.program.watch = Box::new(move |values, model| watch(values, downcast(model)));
        self
    }

    /// The function that plays with `--demo`. It looks at one tick and chooses the input of the next.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| vec2(100.0, 100.0))
    ///     .update(|game, ball| *ball += game.direction() * 5.0)
    ///     .view(|canvas, ball| canvas.circle(ball.x, ball.y, 40.0))
    ///     .autopilot(|pilot, _, _| pilot.steer(vec2(1.0, 1.0)))
    ///     .run();
    /// ```
    pub fn autopilot(mut self, autopilot: fn(&mut Pilot, &Game, &M)) -> Self {
        self.program.autopilot =
            Some(Box::new(move |pilot, game, model| autopilot(pilot, game, downcast(model))));
        self
    }

    /// Makes it a game: Escape pauses, R restarts, M mutes, `state` is watched, and the best
    /// `score` is kept.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 7)
    ///     .arcade(|score| *score)
    ///     .update(|game, _| game.lose())
    ///     .run();
    /// ```
    pub fn arcade(mut self, score: fn(&M) -> u32) -> Self {
        self.program.score = Some(Box::new(move |model| score(downcast(model))));
        self
    }

    /// Begins in [`State::Ready`](crate::State::Ready), and shows `prompt` until [`Game::start`].
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0)
    ///     .background(NIGHT)
    ///     .arcade(|score| *score)
    ///     .ready("Press Space to begin")
    ///     .run();
    /// ```
    pub fn ready(mut self, prompt: &'static str) -> Self {
        self.program.ready_prompt = Some(prompt);
        self
    }

    /// A line about the keys, shown along the bottom.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0)
    ///     .background(NIGHT)
    ///     .arcade(|score| *score)
    ///     .controls("Arrows move   Space jumps")
    ///     .run();
    /// ```
    pub fn controls(mut self, line: &'static str) -> Self {
        self.program.controls = line;
        self
    }

    /// As [`controls`](Sketch::controls), for a game that needs the whole canvas: the line fades after
    /// the first seconds of play, and is back in a pause.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0)
    ///     .background(NIGHT)
    ///     .arcade(|score| *score)
    ///     .brief_controls("Arrows move")
    ///     .run();
    /// ```
    pub fn brief_controls(mut self, line: &'static str) -> Self {
        self.program.are_controls_brief = true;
        self.controls(line)
    }

    /// Other words for the pause and end cards and the key bar, in any language.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0)
    ///     .arcade(|score| *score)
    ///     .words(Words { lost: "FIN", restart: "Otra vez", ..Words::ENGLISH })
    ///     .update(|game, _| game.lose())
    ///     .run();
    /// ```
    pub fn words(mut self, words: Words) -> Self {
        self.program.words = words;
        self
    }

    /// Replaces the pause and end cards. This function runs in place of `update` while the game is
    /// paused, won or lost, and `view` draws whatever goes with it.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| 0)
    ///     .arcade(|score| *score)
    ///     .update(|game, _| game.lose())
    ///     .menu(|game, _| {
    ///         if game.button("New game", vec2(300.0, 200.0)) {
    ///             game.restart();
    ///         }
    ///     })
    ///     .run();
    /// ```
    pub fn menu(mut self, menu: fn(&mut Game, &mut M)) -> Self {
        self.program.menu =
            Some(Box::new(move |game, model| menu(game, model.downcast_mut().expect(ONE_TYPE))));
        self
    }

    /// Reads the command line, and runs the sketch until its window closes. See `--help`.
    ///
    /// ```no_run
    /// # use sketchcade_engine::{prelude::*, sketch};
    /// sketch(|_| ()).run();
    /// ```
    pub fn run(self) {
        (self.launch)(self.program)
    }
}
