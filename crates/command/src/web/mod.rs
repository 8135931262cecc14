//! `web`: a sketch as one HTML file.
//!
//! `module` compiles a sketch to WebAssembly, `mentions` reads its source, `assets` chooses its files,
//! `pack` joins them, and `html` wraps that in the page, whose own code is the crate in `web`.
//! `left_out` names the files that the page may lack.

pub mod assets;
pub mod highlight;
pub mod html;
mod left_out;
pub mod mentions;
pub mod module;
pub mod pack;
mod wanted;

#[cfg(test)]
mod tests;

use crate::Result;
use crate::advice::Advice;
use crate::compile::{Effort, for_terminal, page};
use crate::project::{Project, shown};
use left_out::left_out;
use module::Module;
use pack::Pack;
use sketchcade_engine::system::files::{check_writable, write_whole};
use sketchcade_engine::system::identity;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub fn run(name: &str, out: Option<PathBuf>) -> Result<ExitCode> {
    let project = Project::required()?;
    let out = out.unwrap_or(format!("{name}.html").into());
    let subject = Subject::find(&project, name)?;
    check_destination(&out)?;
    let pack = subject.pack(&project, Effort::Smallest).map_err(|error| for_terminal(&project, &error))?;
    let page = html::page(&pack);
    write_whole(&out, page.as_bytes())?;
    println!("Made {} ({}). It holds:", shown(&out), kilobytes(page.len()));
    println!("  the code of {name}, and the built-in font");
    for asset in &pack.assets {
        println!("  {} ({})", asset.name, kilobytes(asset.file_length));
    }
    for warning in pack.assets.iter().filter_map(|asset| asset.warning.as_ref()) {
        eprintln!("warning: {warning}");
    }
    let missing = left_out(&project.root, &pack.sources, &pack.assets);
    if !missing.is_empty() {
        eprintln!("warning: these files are left out, so the page cannot load them:");
        missing.iter().for_each(|name| eprintln!("  {name}"));
        eprintln!(
            "If the game needs one, copy it into `assets`, and write its whole name from there in the sketch."
        );
    }
    println!("Open it with a double click, send it, or put it on any web site.");
    Ok(ExitCode::SUCCESS)
}

fn kilobytes(bytes: usize) -> String {
    format!("{} kB", bytes.div_ceil(1000))
}

/// Fails if the page cannot be written to `out`. Only a page that `web` made may be replaced, as any other is
/// somebody's work.
fn check_destination(out: &Path) -> Result<()> {
    let refusal = |cause: &str| Err(format!("{}: {cause}", shown(out)));
    let ending = out.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "html" && ending != "htm" {
        return refusal("the name must end in .html");
    }
    if std::fs::read(out).is_ok_and(|old| !old.is_empty() && !html::is_ours(&old)) {
        return refusal("that file is there already, and `web` did not make it; choose another with --out");
    }
    check_writable(out)
}

/// A sketch or an exercise of a project.
pub struct Subject {
    name: String,
    source: PathBuf,
    is_exercise: bool,
}

impl Subject {
    pub fn find(project: &Project, name: &str) -> Result<Subject> {
        let source = project.source_of(name)?;
        let is_exercise = project.sketch(name).is_err();
        page::check_target()?;
        Ok(Subject { name: name.into(), source, is_exercise })
    }

    pub fn pack(&self, project: &Project, effort: Effort) -> Result<Pack, Advice> {
        let mut pack = Pack::new(&self.name, self.build(project, effort)?, &[&project.root])?;
        pack.store = identity::store_name(&project.root, &self.name)?;
        Ok(pack)
    }

    fn build(&self, project: &Project, effort: Effort) -> Result<Module, Advice> {
        if self.is_exercise {
            Module::of_loose_file(project, &self.source, effort)
        } else {
            Module::of_sketch(project, project.sketch(&self.name)?, effort)
        }
    }
}
