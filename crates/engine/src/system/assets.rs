//! A sketch's pictures and sounds, by name.

use super::asset_folders;
use super::asset_name::key;
#[cfg(not(target_family = "wasm"))]
use super::picture_formats::decode;
#[cfg(target_family = "wasm")]
use super::plain_picture::decode;
use crate::raster::image::Image;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::OnceLock;

/// Pictures that are compiled into the program, so that an installed game needs no folder.
pub const BUILT_IN: [(&str, &[u8]); 2] = [
    ("player.png", include_bytes!("../../art/player.png")),
    ("enemy.png", include_bytes!("../../art/enemy.png")),
];

/// More compiled-in assets, given to [`bundle_assets`] by the program that contains the engine.
static BUNDLED: OnceLock<&[(&str, &[u8])]> = OnceLock::new();

/// Makes these files part of the program, each with its name. A file in `assets` still wins over its copy here.
pub fn bundle_assets(files: &'static [(&str, &[u8])]) {
    BUNDLED.get_or_init(|| files);
}

/// A picture of the assets, which is read only once.
pub fn image(name: &str) -> Result<Image, String> {
    load_once(name, (), || {
        decode(&read(name)?).map_err(|cause| format!("cannot load the picture `{name}`: {cause}"))
    })
}

/// The texts that a run has saved into `assets`, by their keys. They are part of each tick's world, so a
/// later tick loads what was saved, and a rewind does not.
pub type SavedAssets = Rc<FxHashMap<String, Rc<str>>>;

/// Runs a sketch's `code`. While it runs, the texts in `saved` can be loaded as assets, and new ones are
/// added to `saved`.
pub fn with_saved<T>(saved: &mut SavedAssets, code: impl FnOnce() -> T) -> T {
    SAVED.with_borrow_mut(|current| std::mem::swap(current, saved));
    let result = code();
    SAVED.with_borrow_mut(|current| std::mem::swap(current, saved));
    result
}

/// Records a text that the sketch has saved into `assets`, so that it can be loaded again.
pub fn note_saved(name: &str, text: &str) {
    SAVED.with_borrow_mut(|saved| Rc::make_mut(saved).insert(key(name), text.into()));
}

fn saved_text(name: &str) -> Option<Rc<str>> {
    SAVED.with_borrow(|saved| if saved.is_empty() { None } else { saved.get(&key(name)).cloned() })
}

thread_local! {
    /// The saved assets of the world whose code is running.
    static SAVED: RefCell<SavedAssets> = RefCell::default();
    /// The cache of `load_once`. For each asset's name it holds a list of `(details, result)` pairs.
    static LOADED: RefCell<FxHashMap<String, Vec<Box<dyn Any>>>> = RefCell::default();
}

/// Calls `make` to load an asset, or returns the cached result for the same `name` and `details`. No asset is
/// read twice, because after a rewind a tick must load what it loaded the first time.
pub fn load_once<D: PartialEq + 'static, T: Clone + 'static, E>(
    name: &str,
    details: D,
    make: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    if saved_text(name).is_some() {
        return make();
    }
    let known = LOADED.with_borrow(|loaded| {
        let mut pairs = loaded.get(name)?.iter().filter_map(|pair| pair.downcast_ref::<(D, T)>());
        pairs.find(|pair| pair.0 == details).map(|pair| pair.1.clone())
    });
    if let Some(made) = known {
        return Ok(made);
    }
    let made = make()?;
    LOADED.with_borrow_mut(|loaded| {
        loaded.entry(name.into()).or_default().push(Box::new((details, made.clone())))
    });
    Ok(made)
}

/// Empties the cache, so that each asset is read again.
pub fn forget() {
    LOADED.take();
}

/// The bytes of any asset. The sketch's own file wins over a built-in one.
pub fn read(name: &str) -> Result<Cow<'static, [u8]>, String> {
    if let Some(text) = saved_text(name) {
        return Ok(Cow::Owned(text.as_bytes().into()));
    }
    if let Some(bytes) = asset_folders::read(name)? {
        return Ok(Cow::Owned(bytes));
    }
    // A web page carries the built-in pictures that it needs among its other assets.
    let built_in = if cfg!(target_family = "wasm") { &[] } else { &BUILT_IN[..] };
    match built_in
        .iter()
        .chain(BUNDLED.get().copied().unwrap_or_default())
        .find(|(known, _)| key(known) == key(name))
    {
        Some((_, bytes)) => Ok(Cow::Borrowed(bytes)),
        None => Err(asset_folders::missing(name)),
    }
}
