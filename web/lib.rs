//! The files of a [sketchcade](https://docs.rs/sketchcade) web page, for the command that makes one.

/// The page, with a gap between each pair of `@@`.
pub const HTML: &str = include_str!("page.html");

/// Its styles.
pub const CSS: &str = concat!(include_str!("page.css"), include_str!("panel.css"));

macro_rules! scripts {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!($name, ".js")))),*] };
}

/// The name and the text of each script. A module imports another as `#name`.
pub const SCRIPTS: &[(&str, &str)] = scripts![
    "address", "coder", "dom", "engine", "exports", "gamepads", "keyboard", "link", "live", "main", "mirror",
    "notices", "pack", "panel", "pointer", "screen", "sharing", "shell", "speaker", "store", "text", "touch",
    "tweaks", "wasm", "watched", "worker"
];

/// The files of the studio, which is one page around a game's.
pub mod studio {
    /// What every page of the studio has around its body, with a gap between each pair of `@@`.
    pub const FRAME: &str = include_str!("studio/frame.html");
    /// The body with the lesson, the editor and the game.
    pub const STUDIO: &str = include_str!("studio/studio.html");
    /// The body with which a student joins a class.
    pub const JOIN: &str = include_str!("studio/join.html");
    /// The body of the teacher's page.
    pub const TEACHER: &str = include_str!("studio/teacher.html");
    /// The versions and the checksums of the editor's packages.
    pub const PACKAGE_LOCK: &str = include_str!("studio/package-lock.json");

    macro_rules! files {
        ($($name:literal),*) => { &[("dom.js", include_str!("dom.js")), $(($name, include_str!(concat!("studio/", $name)))),*] };
    }

    /// The name and the text of each script and style sheet.
    pub const FILES: &[(&str, &str)] = files![
        "api.js",
        "code.js",
        "completion.js",
        "decorating.js",
        "dialogs.js",
        "dragging.js",
        "drawing.js",
        "drawings.js",
        "editor.js",
        "files.js",
        "game.js",
        "join.js",
        "lesson.js",
        "main.js",
        "page_links.js",
        "pixels.js",
        "problem.js",
        "studio.css",
        "teacher.js",
        "tools.js"
    ];
}

/// The files of the site that `docs` makes.
pub mod site {
    /// Its styles.
    pub const CSS: &str = include_str!("site/site.css");
    /// The script behind its search field.
    pub const SEARCH: &str = include_str!("site/search.js");
}
