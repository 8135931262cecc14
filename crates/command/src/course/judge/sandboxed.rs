//! Runs a hand-in in the sandbox, with the course's assets.

use super::built::{Backend, Built, Link, Play, Playable, REPLAY_NAME, code_in, ticks_in};
use super::{Mark, Verdict};
use crate::Result;
use crate::course::rule::Trace;
use crate::project::Project;
use crate::sandbox::files::files_in;
use crate::sandbox::run::{Assets, Runner, Wishes};
use crate::sandbox::{Compiled, Sandbox};
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::session::probe::{Answer, Ask};
use sketchcade_engine::system::assets::BUILT_IN;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

pub struct SandboxBackend {
    pub sandbox: Sandbox,
    assets: Arc<Assets>,
}

impl SandboxBackend {
    pub fn new(project: &Project) -> Result<SandboxBackend> {
        let folder = project.root.join("assets");
        let mut names: BTreeSet<String> = BUILT_IN.iter().map(|(name, _)| name.to_string()).collect();
        for file in files_in(&folder) {
            names.insert(file.strip_prefix(&folder).unwrap_or(&file).to_string_lossy().into());
        }
        let assets = Assets::new(&crate::web::assets::gather(&[&project.root], &mut names)?);
        let mut sandbox = Sandbox::new(project)?;
        sandbox.is_for_robots = true;
        Ok(SandboxBackend { sandbox, assets: Arc::new(assets) })
    }

    /// Builds `source`, which may use no file outside the folder `hand_in`.
    pub fn build_in(
        &self,
        project: &Project,
        name: &str,
        source: &Path,
        hand_in: &Path,
    ) -> Result<Result<Built, Verdict>> {
        let compiled = self.sandbox.compile(project, name, source, hand_in)?;
        Ok(compiled.map(|compiled| Built::in_sandbox(compiled, self.assets.clone())))
    }
}

impl Built {
    pub fn in_sandbox(compiled: Compiled, assets: Arc<Assets>) -> Built {
        let hint = compiled.hint.clone();
        let code = code_in(&compiled.sources);
        Built { program: Box::new(Sandboxed { compiled, assets }), code, warnings: String::new(), hint }
    }
}

/// Builds the teacher's solution, so that it runs exactly as a hand-in does.
impl Backend for SandboxBackend {
    fn build(&self, project: &Project, name: &str, source: &Path) -> Result<Result<Built, Verdict>> {
        self.build_in(project, name, source, &project.root)
    }

    fn kind(&self) -> &'static str {
        "wasm"
    }
}

struct Sandboxed {
    compiled: Compiled,
    assets: Arc<Assets>,
}

impl Playable for Sandboxed {
    fn play(&self, replay: &str, seed: u64, wants_picture: bool) -> Result<Play> {
        let replay = Some((REPLAY_NAME.into(), replay.into()));
        let opening = Opening { replay, seed: Some(seed), ..Opening::default() };
        let run = self.compiled.run(
            opening,
            Wishes { every_line: true, picture: wants_picture, fonts: false },
            &self.assets,
        )?;
        let ticks = ticks_in(run.lines.iter().map(String::as_str));
        Ok(Play { trace: Trace { ticks, picture: run.picture }, accident: run.accident })
    }

    fn connect(&self) -> Result<Box<dyn Link + '_>> {
        Ok(Box::new(Probing { runner: self.compiled.start("sketchcade_probe")?, assets: &self.assets }))
    }
}

struct Probing<'a> {
    runner: Runner,
    assets: &'a Assets,
}

impl Link for Probing<'_> {
    fn ask(&mut self, ask: Option<&Ask>) -> Result<Answer, Verdict> {
        let request = serde_json::json!(ask).to_string();
        let told = self.runner.converse(request.as_bytes(), self.assets);
        let answer = told.map_err(|trouble| Verdict::new(Mark::NotMarked, trouble))?;
        let output = &mut self.runner.output;
        // In WebAssembly a panic ends the probe. A native probe answers with the panic, so give the same answer.
        let answer = answer.and_then(|json| serde_json::from_slice(&json).ok());
        answer.or(output.panic.take().map(Answer::Failed)).ok_or_else(|| {
            output.accident.clone().unwrap_or(Verdict::new(Mark::Crashes, "it stops without a word"))
        })
    }
}
