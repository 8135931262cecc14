//! The child processes that the supervisor has asked for.

use super::engine_process::EngineProcess;
use super::inbox::Address;
use sketchcade_engine::native::pipe::Request;
use sketchcade_engine::session::supervisor::{BuildId, EngineId};
use sketchcade_engine::system::written::Ledger;
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::Command;

#[derive(Default)]
pub struct Engines {
    pub processes: BTreeMap<EngineId, EngineProcess>,
    /// The files that the sketch has written. Each new engine is sent this list.
    pub ledger: Ledger,
    /// Under `watch`, the project's folder, where a sketch looks for its assets.
    pub project: Option<PathBuf>,
    programs: Vec<PathBuf>,
}

impl Engines {
    pub fn add_build(&mut self, program: PathBuf) -> BuildId {
        self.programs.push(program);
        self.programs.len() - 1
    }

    pub fn start(&mut self, id: EngineId, build: BuildId, address: &Address) -> io::Result<()> {
        let mut command = Command::new(&self.programs[build]);
        if let Some(project) = &self.project {
            command.env("CARGO_MANIFEST_DIR", project);
        }
        self.processes.insert(id, EngineProcess::start(command, id, address)?);
        self.send(id, &Request::Ledger(self.ledger.clone()))
    }

    pub fn send(&self, id: EngineId, request: &Request) -> io::Result<()> {
        Ok(self.processes.get(&id).map_or(Ok(()), |process| process.send(request))?)
    }
}
