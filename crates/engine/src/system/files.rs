//! Reading text in the encodings that editors use, and writing files so that none is ever half written.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::{NamedTempFile, PersistError};

/// In bytes. It is enough for a few million replay events.
const LARGEST_TEXT: u64 = 64 << 20;

/// Reads UTF-8, or UTF-16 with its byte-order mark, up to 64 MB. Other bytes become U+FFFD.
pub fn read_text(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_TEXT + 1).read_to_end(&mut bytes));
    match read.map_err(|cause| format!("cannot read {}: {cause}", path.display()))? as u64 {
        ..=LARGEST_TEXT => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        _ => Err(format!("{} is larger than the limit of {} MB", path.display(), LARGEST_TEXT >> 20)),
    }
}

/// When a file or a folder last changed. `None` if it is not there.
pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// Replaces a file by rename, keeping its permissions and any link to it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || {
        let existing = fs::metadata(path).ok();
        // A rename would replace a device or a pipe, such as /dev/stdout.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        let (target, draft) = draft_for(path, bytes)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        rename(draft, |draft| draft.persist(&target)).map_err(|failure| failure.error)
    };
    write().map_err(|cause| cannot_write(path, cause))
}

/// Writes a file unless it exists already. If two programs do this at once, one of them fails.
pub fn write_if_absent(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (target, draft) = draft_for(path, bytes)?;
    rename(draft, |draft| draft.persist_noclobber(&target)).map_err(|failure| failure.error)
}

/// Checks that a file could be written, so that a bad path is reported before the work is done.
pub fn check_writable(path: &Path) -> Result<(), String> {
    let checked = match fs::metadata(path) {
        _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => {
            Err(io::Error::other("it is a folder"))
        }
        Ok(existing) if !existing.is_file() => Ok(()),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        _ => draft_for(path, &[]).map(drop),
    };
    checked.map_err(|cause| cannot_write(path, cause))
}

/// Writes `folder/stem-N.extension` with the first N that is free.
pub fn write_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, String> {
    let write = || {
        fs::create_dir_all(folder)?;
        let mut draft = draft_in(folder, bytes)?;
        let mut number = 1;
        loop {
            let path = std::path::absolute(folder.join(format!("{stem}-{number}.{extension}")))?;
            match rename(draft, |draft| draft.persist_noclobber(&path)) {
                Ok(()) => return Ok(path),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    draft = taken.file;
                    number += 1;
                }
                Err(failure) => return Err(failure.error),
            }
        }
    };
    write().map_err(|cause| cannot_write(folder, cause))
}

/// Renames `draft` by calling `attempt`, and retries for about a second while another program has either file
/// open. On Windows, a virus scanner or OneDrive opens each newly written file, and renaming fails until it
/// is closed.
fn rename(
    mut draft: NamedTempFile,
    attempt: impl Fn(NamedTempFile) -> Result<File, PersistError>,
) -> Result<(), PersistError> {
    for milliseconds in [5, 10, 20, 40, 80, 160, 320, 640] {
        match attempt(draft) {
            Err(failure) if is_locked(&failure.error) => draft = failure.file,
            outcome => return outcome.map(drop),
        }
        std::thread::sleep(Duration::from_millis(milliseconds));
    }
    attempt(draft).map(drop)
}

fn is_locked(cause: &io::Error) -> bool {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    cfg!(windows) && matches!(cause.raw_os_error(), Some(5 | 32 | 33))
}

/// Returns the real path of the target, and a temporary file beside it that holds `bytes`.
fn draft_for(path: &Path, bytes: &[u8]) -> io::Result<(PathBuf, NamedTempFile)> {
    if fs::metadata(path).is_ok_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let draft = draft_in(target.parent().unwrap_or(&target), bytes)?;
    Ok((target, draft))
}

fn draft_in(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // The draft is created like an ordinary file, because a temporary file would be readable only by its
    // owner.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn cannot_write(path: &Path, cause: io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => format!("cannot write {}: its folder does not exist", path.display()),
        _ => format!("cannot write {}: {cause}", path.display()),
    }
}
