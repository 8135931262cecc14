//! Draws the manual's pictures by running their code. Each is kept in the build folder.

use crate::desk::put;
use crate::manual::Entry;
use sketchcade_command::Result;
use sketchcade_command::course::guided::GuidedGame;
use sketchcade_command::project::Project;
use sketchcade_command::sandbox::Sandbox;
use sketchcade_command::sandbox::run::{Assets, Wishes};
use sketchcade_command::web::pack::Pack;
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::system::picture_formats::rgb_to_png;
use std::path::{Path, PathBuf};

/// A step or an example is shown at this tick.
const PICTURED_TICK: u32 = 35;
/// A game is shown after its autopilot has played this many ticks.
const DEMO_TICKS: u32 = 600;

/// A sketch's files, each with its name.
pub type Files = Vec<(String, String)>;

pub struct Pictures<'a> {
    pub project: &'a Project,
    pub sandbox: &'a Sandbox,
}

impl Pictures<'_> {
    pub fn of_example(&self, entry: &Entry) -> Result<Vec<u8>> {
        self.of_files(&entry.files())
    }

    pub fn of_step(&self, game: &GuidedGame, step: usize) -> Result<Vec<u8>> {
        self.of_files(&game.files_after(self.project, step)?)
    }

    pub fn of_game(&self, name: &str) -> Result<Vec<u8>> {
        self.draw(&self.project.source_of(name)?, &self.project.root, DEMO_TICKS)
    }

    /// The PNG of these files, if it has been drawn.
    pub fn kept(&self, files: &Files) -> Option<Vec<u8>> {
        std::fs::read(self.file_for(files).ok()?).ok()
    }

    pub fn of_files(&self, files: &Files) -> Result<Vec<u8>> {
        if let Some(png) = self.kept(files) {
            return Ok(png);
        }
        let folder = self.project.scratch()?;
        files.iter().try_for_each(|(name, text)| put(&folder.path().join(name), text.as_bytes()))?;
        let png = self.draw(&folder.path().join("main.rs"), folder.path(), PICTURED_TICK)?;
        put(&self.file_for(files)?, &png)?;
        Ok(png)
    }

    fn file_for(&self, files: &Files) -> Result<PathBuf> {
        // A new library may draw the same code in another way, and this program is built with the library.
        let built = std::env::current_exe().and_then(|program| program.metadata()?.modified()).ok();
        let sum = crc32fast::hash(format!("{built:?}{files:?}").as_bytes());
        Ok(self.project.workshop()?.join(format!("pictures/{sum:08x}.png")))
    }

    fn draw(&self, main: &Path, root: &Path, demo_ticks: u32) -> Result<Vec<u8>> {
        let compiled =
            self.sandbox.compile(self.project, "picture", main, root)?.map_err(|verdict| verdict.detail)?;
        let assets =
            Assets::new(&Pack::new("picture", compiled.module()?, &[root, &self.project.root])?.assets);
        let run = |demo, ticks| {
            let opening = Opening { seed: Some(1), demo, ticks: Some(ticks), ..Opening::default() };
            compiled.run(opening, Wishes { picture: true, ..Wishes::default() }, &assets)
        };
        // A sketch with no autopilot refuses a demo.
        let picture = match run(true, demo_ticks).ok().and_then(|played| played.picture) {
            Some(picture) => picture,
            None => run(false, PICTURED_TICK)?.picture.ok_or("it stops before it has drawn a picture")?,
        };
        rgb_to_png(&picture)
    }
}
