//! A person's pictures, sounds and other files in `assets`.

use crate::desk::{Desk, put};
use crate::http::{Answered, Reply, not_found, refuse};
use crate::limits::{MOST_ASSETS, MOST_PIXELS};
use sketchcade_command::new::check_name;
use sketchcade_command::sandbox::files::files_in;
use sketchcade_command::web::assets::{PICTURES, SOUNDS_AND_FONTS, has_ending};
use sketchcade_engine::system::asset_name::key;
use sketchcade_engine::system::files::write_new;
use std::io::Cursor;
use std::path::{Path, PathBuf};

const TEXTS: [&str; 4] = ["TXT", "JSON", "CSV", "TSV"];

/// Each asset's name and path.
pub fn list(root: &Path) -> Vec<(String, PathBuf)> {
    let folder = root.join("assets");
    let name = |file: &Path| file.strip_prefix(&folder).unwrap_or(file).to_string_lossy().replace('\\', "/");
    files_in(&folder).into_iter().map(|file| (name(&file), file)).collect()
}

fn find(desk: &Desk, name: &str) -> Option<PathBuf> {
    list(&desk.root).into_iter().find(|(other, _)| key(other) == key(name)).map(|(_, path)| path)
}

/// Serves an asset. Only raster pictures get their real content type, so a browser never runs a script from an upload.
pub fn show(desk: &Desk, name: &str) -> Answered {
    let bytes = std::fs::read(find(desk, name).ok_or_else(not_found)?).map_err(|cause| cause.to_string())?;
    Ok(Reply::of(
        image::guess_format(&bytes).map_or("application/octet-stream", |format| format.to_mime_type()),
        bytes,
    ))
}

/// Stores an upload and returns its name, which is simplified to be easy to type and valid on every file system.
pub fn add(desk: &mut Desk, given_name: &str, bytes: &[u8]) -> Answered<String> {
    let (stem, ending) = given_name.rsplit_once('.').unwrap_or((given_name, ""));
    let is_kind = |kinds: &[&str]| has_ending(&key(given_name), kinds);
    if !is_kind(&PICTURES) && !is_kind(&SOUNDS_AND_FONTS) && !is_kind(&TEXTS) {
        let kinds = [&PICTURES[..], &SOUNDS_AND_FONTS, &TEXTS].concat().join(", ");
        return Err(refuse(415, format!("A game cannot use this kind of file. These work: {kinds}.")));
    }
    // Pictures are recognised by content and not by extension, so the size limit is checked for every file.
    let reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    match reader.ok().and_then(|reader| reader.into_dimensions().ok()) {
        Some((width, height)) if u64::from(width) * u64::from(height) > MOST_PIXELS => {
            return Err(refuse(
                413,
                format!("This picture is {width} by {height}. Make it smaller than 4096 by 4096."),
            ));
        }
        None if is_kind(&PICTURES) => {
            return Err(refuse(415, "This file is not a picture that can be read."));
        }
        _ => {}
    }
    let words =
        stem.split(|letter: char| !letter.is_alphanumeric() && letter != '-').filter(|word| !word.is_empty());
    let mut stem: String = words.collect::<Vec<_>>().join("_").to_lowercase().chars().take(40).collect();
    if stem.is_empty()
        || stem.starts_with(char::is_alphabetic) && stem.is_ascii() && check_name(&stem).is_err()
    {
        stem.insert_str(0, "my_");
    }
    let name = format!("{stem}.{}", ending.to_lowercase());
    let old = find(desk, &name);
    if old.is_none() && list(&desk.root).len() >= MOST_ASSETS {
        return Err(refuse(
            403,
            format!("You can have {MOST_ASSETS} pictures and sounds. Remove one first."),
        ));
    }
    desk.make_room(bytes.len() as u64)?;
    if let Some(old) = &old {
        set_aside(desk, old)?;
    }
    put(&old.unwrap_or(desk.root.join("assets").join(&name)), bytes)?;
    Ok(name)
}

pub fn remove(desk: &mut Desk, name: &str) -> Answered<()> {
    let path = find(desk, name).ok_or_else(not_found)?;
    set_aside(desk, &path)?;
    Ok(std::fs::remove_file(path).map_err(|cause| cause.to_string())?)
}

/// Backs up an asset before it is replaced or removed. Only a project needs this, as the file may be the only
/// copy. A student in a class still has the file that they uploaded.
fn set_aside(desk: &mut Desk, path: &Path) -> Answered<()> {
    if desk.project().is_some() {
        let [stem, ending] =
            [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        let bytes = std::fs::read(path).map_err(|cause| cause.to_string())?;
        write_new(&desk.root.join("captures/replaced"), &stem, &ending, &bytes)?;
    }
    Ok(())
}
