//! What other threads tell the shell.

use sketchcade_engine::native::pipe::Answer;
use sketchcade_engine::runtime::advice::Advice;
use sketchcade_engine::session::notice::Notice;
use sketchcade_engine::session::numbers::{LiveFile, Texts};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};

pub enum Letter {
    /// From the engine of this number.
    Answer(u32, Answer),
    /// This engine has exited.
    Ended(u32),
    Build(Build),
    Notice(Notice),
}

/// News from `sketchcade watch`.
pub enum Build {
    /// The source was saved, and now reads so.
    Edited(Texts),
    Started,
    Failed(Advice),
    /// This program, with these live numbers, takes over.
    Done(PathBuf, Vec<LiveFile>),
    /// A likely mistake in that program's source.
    Hint(Advice),
    /// These files in `assets` have changed, and nothing else has.
    NewAssets(Vec<PathBuf>),
    /// The same source, optimised.
    Faster(PathBuf),
    /// The same source, with these live numbers. It waits until one of them changes.
    LiveCopy(PathBuf, Vec<LiveFile>),
    /// The same again, to take over now.
    LiveSuccessor(PathBuf, Vec<LiveFile>),
}

pub struct Inbox {
    pub(super) letters: Receiver<Letter>,
    pub address: Address,
}

#[derive(Clone)]
pub struct Address {
    letters: Sender<Letter>,
    wake: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
}

impl Default for Inbox {
    fn default() -> Inbox {
        let (sender, letters) = channel();
        Inbox { letters, address: Address { letters: sender, wake: Arc::default() } }
    }
}

impl Address {
    pub fn send(&self, letter: Letter) {
        self.send_quietly(letter);
        if let Some(wake) = self.wake.get() {
            wake();
        }
    }

    /// For a letter that can wait until the next.
    pub fn send_quietly(&self, letter: Letter) {
        self.letters.send(letter).ok();
    }

    /// From now on, each letter calls `wake`.
    pub fn wake_with(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake.get_or_init(|| Box::new(wake));
    }
}
