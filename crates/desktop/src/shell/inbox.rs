//! What other threads tell the shell.

use sketchcade_engine::native::pipe::Answer;
use sketchcade_engine::runtime::advice::Advice;
use sketchcade_engine::session::notice::Notice;
use sketchcade_engine::session::numbers::{LiveFile, Texts};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};

pub enum Letter {
    /// An answer, with the id of the engine that sent it.
    Answer(u32, Answer),
    /// This engine has exited.
    Ended(u32),
    Build(Build),
    Notice(Notice),
}

/// News from `sketchcade watch`.
pub enum Build {
    /// The source was saved. Holds the new text of its files.
    Edited(Texts),
    Started,
    Failed(Advice),
    /// A build has succeeded, and is to take over the run. Holds its executable and its live numbers.
    Done(PathBuf, Vec<LiveFile>),
    /// A likely mistake in the source of the last successful build.
    Hint(Advice),
    /// These files in `assets` have changed, and nothing else has.
    NewAssets(Vec<PathBuf>),
    /// An optimised build of the same source.
    Faster(PathBuf),
    /// A build of the same source in which these numbers are live. It waits until one of them changes.
    LiveCopy(PathBuf, Vec<LiveFile>),
    /// As `LiveCopy`, but it takes over at once.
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

    /// Sends a letter without waking the event loop. It is read when the loop next wakes.
    pub fn send_quietly(&self, letter: Letter) {
        self.letters.send(letter).ok();
    }

    /// From now on, [`send`](Address::send) calls `wake` after each letter.
    pub fn wake_with(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake.get_or_init(|| Box::new(wake));
    }
}
