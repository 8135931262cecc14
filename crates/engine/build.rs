//! Cuts the built-in font down for a web page. For the desktop it does nothing.

#[cfg(feature = "page")]
#[path = "src/canvas/font/latin.rs"]
mod latin;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "page")]
    cut_font().expect("the built-in font can be cut");
}

/// The cut font keeps its kerning, so it gives the same pixels as the whole one.
#[cfg(feature = "page")]
fn cut_font() -> Result<(), Box<dyn std::error::Error>> {
    use read_fonts::FontRef;
    use read_fonts::collections::IntSet;
    use read_fonts::types::{NameId, Tag};
    use skera::{Plan, SubsetFlags, subset_font};

    let font = FontRef::new(notosans::REGULAR_TTF)?;
    let letters = latin::LETTERS.into_iter().flatten().map(u32::from).collect();
    let dropped_tables = [b"GSUB", b"GDEF", b"gasp"].map(Tag::new).into();
    let features = [Tag::new(b"kern")].into();
    // The font's licence asks for these in every copy.
    let names = [NameId::COPYRIGHT_NOTICE, NameId::LICENSE_DESCRIPTION, NameId::LICENSE_URL].into();
    let plan = Plan::new(
        &IntSet::empty(),
        &letters,
        &font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING,
        &dropped_tables,
        &IntSet::all(),
        &features,
        &names,
        &IntSet::all(),
    );
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo names no folder")?);
    Ok(std::fs::write(folder.join("latin.ttf"), subset_font(&font, &plan)?)?)
}
