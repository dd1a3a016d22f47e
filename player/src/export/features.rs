//! Which of the runtime's features a pack needs. A web page has no files or fonts but its pack's, so the rest can be left out.

use std::collections::BTreeSet;
use std::io::{self, Read};

use read_fonts::{FontRef, TableProvider};

const ALL: &[&str] =
    &["collation", "color-fonts", "line-dictionaries", "more-formats", "paths", "svg", "svg-text", "woff"];

/// It looks at every entry of the pack's archive, its scene included.
pub fn needed_by(pack: &[u8]) -> io::Result<BTreeSet<&'static str>> {
    let (mut archive, mut features) = (zip::ZipArchive::new(io::Cursor::new(pack))?, BTreeSet::new());
    for index in 0..archive.len() {
        let mut bytes = Vec::new();
        archive.by_index(index)?.read_to_end(&mut bytes)?;
        features.extend(needed_for(&bytes));
    }
    Ok(features)
}

/// It goes by a file's contents, as the engine does. Where it cannot tell, it asks for too much.
fn needed_for(bytes: &[u8]) -> Vec<&'static str> {
    let unpacked = match bytes.first_chunk() {
        Some(b"wOFF") => wuff::decompress_woff1(bytes).ok(),
        Some(b"wOF2") => wuff::decompress_woff2(bytes).ok(),
        _ => None,
    };
    if let Ok(font) = FontRef::from_index(unpacked.as_deref().unwrap_or(bytes), 0) {
        // The first letters of Thai, Lao, Khmer and Burmese.
        let has_letter = |letter| font.cmap().is_ok_and(|cmap| cmap.map_codepoint(letter).is_some());
        let is_unspaced = ['ก', 'ກ', 'ក', 'က'].into_iter().any(has_letter);
        return those_needed([
            ("woff", unpacked.is_some()),
            ("color-fonts", font.colr().is_ok()),
            ("line-dictionaries", is_unspaced),
        ]);
    }
    let text = match (image::guess_format(bytes), str::from_utf8(bytes)) {
        (Ok(image::ImageFormat::Png | image::ImageFormat::Gif), _) => return Vec::new(),
        (Ok(image::ImageFormat::Jpeg | image::ImageFormat::WebP), _) => return vec!["more-formats"],
        (_, Ok(text)) => text,
        _ if bytes.starts_with(b"RIFF") || bytes.starts_with(b"OggS") => return Vec::new(),
        _ => return ALL.into(),
    };
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    // A `data:` URL may hold any kind of file.
    if has_any(&["\"data:", "'data:"]) {
        return ALL.into();
    }
    those_needed([
        ("svg", has_any(&["<svg", ":svg"])),
        ("svg-text", has_any(&["<text", ":text ", ":text>"])),
        ("paths", has_any(&["UIPath"])),
        ("collation", has_any(&["Intl", "localeCompare", "toLocaleUpperCase", "toLocaleLowerCase"])),
    ])
}

fn those_needed<const N: usize>(needs: [(&'static str, bool); N]) -> Vec<&'static str> {
    needs.into_iter().filter_map(|(feature, is_needed)| is_needed.then_some(feature)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_asks_for_what_its_scene_and_its_files_need() {
        let scene =
            r#"{"uiImages": [{"id": "gem", "src": "icons/gem.svg"}], "entities": [{"components": {"UIPath": {}}}]}"#;
        let scene = hudlight_engine::Scene::from_json(scene).expect("the scene is valid");
        let pack = crate::commands::gather(&scene, &crate::files::Files::of_demo()).expect("the demo has the icon");
        let features = needed_by(&pack.to_bytes().expect("it is small")).expect("it is an archive");
        assert_eq!(Vec::from_iter(features), ["paths", "svg"]);
    }

    #[test]
    fn each_kind_of_file_asks_for_what_reads_it() {
        let of_demo = |src| needed_for(hudlight_assets::demo_file(src).expect("the demo has it"));
        assert_eq!(of_demo("fonts/Fredoka-Variable.woff2"), ["woff"]);
        assert_eq!(of_demo("icons/gem.svg"), ["svg"]);
        for src in ["fonts/NotoSansJP-SemiBold.ttf", "skins/card.png", "sounds/tap.wav", "game.ts", "kit.json"] {
            assert_eq!(of_demo(src), [""; 0], "{src}");
        }
        assert_eq!(needed_for(b"<svg><text>A</text></svg>"), ["svg", "svg-text"]);
        assert_eq!(needed_for(b"names.sort((a, b) => a.localeCompare(b))"), ["collation"]);
        assert_eq!(needed_for(b"\xff\xd8\xff\xe0"), ["more-formats"]);
        assert_eq!(needed_for(br#"{"src": "data:image/webp;base64,"}"#), ALL);
    }
}
