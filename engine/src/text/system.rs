//! The system's fonts: the last resort, and slow to list, so nothing here runs until a glyph or a family is missing.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::fontdb::{Database, Stretch, Style, Weight};
use cosmic_text::{Fallback, Font, FontSystem, PlatformFallback};
use unicode_script::Script;

use super::book::{Face, Family, can_draw};
use super::{FontKey, FontWeight, phone_fallback};

struct SystemFonts {
    faces: Vec<Face>,
    families: BTreeMap<String, Family>,
    loader: Mutex<FontSystem>,
}

static SYSTEM: LazyLock<SystemFonts> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    if cfg!(target_os = "android") {
        database.load_fonts_dir("/system/fonts");
    } else if cfg!(target_os = "ios") {
        database.load_fonts_dir("/System/Library/Fonts");
    }
    let (mut faces, mut families) = (Vec::new(), BTreeMap::new());
    for (index, info) in (0..=u16::MAX).zip(database.faces().filter(|info| info.stretch == Stretch::Normal)) {
        faces.push(Face {
            id: info.id,
            number: index,
            weight: FontWeight::Fixed(info.weight.0),
            is_italic: info.style != Style::Normal,
            is_bitmap: false,
        });
        if let Some((name, _)) = info.families.first() {
            families
                .entry(name.clone())
                .or_insert_with(|| Family { name: name.into(), faces: Vec::new() })
                .faces
                .push(index);
        }
    }
    SystemFonts { faces, families, loader: Mutex::new(FontSystem::new_with_locale_and_db(String::new(), database)) }
});

/// A face from each family: the platform's usual ones for `script` first.
pub(super) fn fallback_order(script: Script, locale: &str, weight: u16, is_italic: bool) -> Vec<FontKey> {
    let usual: Vec<String> = if cfg!(target_os = "android") {
        phone_fallback::android(script, locale)
    } else if cfg!(target_os = "ios") {
        phone_fallback::ios(script, locale)
    } else {
        let names = PlatformFallback.script_fallback(script, locale).iter().chain(PlatformFallback.common_fallback());
        names.map(ToString::to_string).collect()
    };
    let families = usual.iter().filter_map(|name| SYSTEM.families.get(name)).chain(SYSTEM.families.values());
    let allowed = families.filter(|family| !PlatformFallback.forbidden_fallback().contains(&family.name.as_str()));
    allowed.filter_map(|family| family.choose(&SYSTEM.faces, weight, is_italic, true)).collect()
}

/// The place of an installed family among them all.
pub(super) fn family_index(name: &str) -> Option<usize> {
    SYSTEM.families.keys().position(|own| own.eq_ignore_ascii_case(name))
}

/// A face of the installed family at `index`.
pub(super) fn choose(index: usize, weight: u16, is_italic: bool) -> Option<FontKey> {
    SYSTEM.families.values().nth(index)?.choose(&SYSTEM.faces, weight, is_italic, true)
}

pub(super) fn load(key: FontKey) -> Option<Arc<Font>> {
    let id = SYSTEM.faces.get(usize::from(key.face))?.id;
    let font = SYSTEM.loader.lock().unwrap_or_else(PoisonError::into_inner).get_font(id, Weight(key.weight));
    font.filter(|font| can_draw(font.as_swash()))
}
