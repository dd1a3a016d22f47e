//! The files that Hudlight embeds.

/// Inter 4.1 with its weight axis, at the text optical size. Under the SIL Open Font License: `fonts/OFL-Inter.txt`.
pub static DEFAULT_FONT: &[u8] = include_bytes!("../fonts/Inter.ttf");

/// The demo's scene file.
pub static DEMO_SCENE: &str = include_str!("../demo/scene.json");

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
        "fonts/Fredoka-Variable.woff2",
        "fonts/NotoSansArabic-SemiBold.ttf",
        "fonts/NotoSansJP-SemiBold.ttf",
        "game.ts",
        "icons/bag.svg",
        "icons/bolt.svg",
        "icons/close.svg",
        "icons/drop.svg",
        "icons/flame.svg",
        "icons/gem.svg",
        "icons/magnet.svg",
        "icons/pause.svg",
        "icons/star.svg",
        "languages.ts",
        "skins/button.png",
        "skins/card.png",
    }
}
