//! The files that Hudlight embeds.

/// Inter 4.1 with its weight axis, at the text optical size. Under the SIL Open Font License: `fonts/OFL-Inter.txt`.
pub static DEFAULT_FONT: &[u8] = include_bytes!("../fonts/Inter.ttf");

/// [`DEFAULT_FONT`] with only Latin letters up to U+017F, Romanian's, and common punctuation, at a fifth of the size.
/// `fonts/subset` makes it.
pub static DEFAULT_FONT_LATIN: &[u8] = include_bytes!("../fonts/Inter-Latin.ttf");

/// The text of that licence.
pub static DEFAULT_FONT_LICENCE: &str = include_str!("../fonts/OFL-Inter.txt");

/// The built-in themes, and the styles of the standard widgets, in the format of a scene file.
pub static DEFAULT_THEME: &str = include_str!("../themes/default.json");

/// The demo's scene file.
pub static DEMO_SCENE: &str = include_str!("../demo/scene.json");

/// The scene file of a gallery of every widget, container and style. It shares the demo's files.
pub static GALLERY_SCENE: &str = include_str!("../demo/gallery.json");

/// The files of a new project, by name.
pub static STARTER: &[(&str, &str)] = &[
    ("scene.json", include_str!("../starter/scene.json")),
    ("game.ts", include_str!("../starter/game.ts")),
    ("tsconfig.json", include_str!("../starter/tsconfig.json")),
];

/// The file that the demo's scene calls `src`.
pub fn demo_file(src: &str) -> Option<&'static [u8]> {
    macro_rules! embedded {
        ($($path:literal,)+) => {
            match src {
                $($path => Some(include_bytes!(concat!("../demo/", $path))),)+
                _ => None,
            }
        };
    }
    embedded! {
        "chat.ts",
        "chest.ts",
        "fonts/Fredoka-Variable.woff2",
        "fonts/NotoSansArabic-SemiBold.ttf",
        "fonts/NotoSansJP-SemiBold.ttf",
        "gallery.ts",
        "game.ts",
        "icons/bag.svg",
        "icons/bolt.svg",
        "icons/chat.svg",
        "icons/chest.svg",
        "icons/close.svg",
        "icons/drop.svg",
        "icons/flame.svg",
        "icons/gear.svg",
        "icons/gem.svg",
        "icons/key.svg",
        "icons/leaf.svg",
        "icons/magnet.svg",
        "icons/moon.svg",
        "icons/pause.svg",
        "icons/star.svg",
        "kit.json",
        "settings.ts",
        "skins/button.png",
        "skins/card.png",
        "sounds/chime.wav",
        "sounds/open.wav",
        "sounds/tap.wav",
        "sounds/tick.wav",
        "state.ts",
        "words/ar.ftl",
        "words/en.ftl",
        "words/es.ftl",
        "words/ja.ftl",
        "words/ru.ftl",
    }
}
