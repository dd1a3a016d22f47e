//! The families that phones prefer for each script. cosmic-text has such lists for desktops only, and in order of name a phone
//! would draw Japanese in Hong Kong's forms, and Latin in a script face.

use unicode_script::Script;

/// Whose forms of the Han ideographs a text takes.
enum Region {
    China,
    Taiwan,
    Japan,
    Korea,
}

/// `None` for a script that is not written with ideographs. Punctuation, which has no script, goes by the locale.
fn region(script: Script, locale: &str) -> Option<Region> {
    Some(match (script, locale) {
        (Script::Hiragana | Script::Katakana, _) | (Script::Han | Script::Common, "ja") => Region::Japan,
        (Script::Hangul, _) | (Script::Han | Script::Common, "ko") => Region::Korea,
        (Script::Bopomofo, _) | (Script::Han | Script::Common, "zh-TW") => Region::Taiwan,
        (Script::Han, _) => Region::China,
        _ => return None,
    })
}

pub(super) fn android(script: Script, locale: &str) -> Vec<String> {
    let own = match (region(script, locale), script) {
        (Some(Region::China), _) => "Noto Sans CJK SC".into(),
        (Some(Region::Taiwan), _) => "Noto Sans CJK TC".into(),
        (Some(Region::Japan), _) => "Noto Sans CJK JP".into(),
        (Some(Region::Korea), _) => "Noto Sans CJK KR".into(),
        (None, Script::Arabic) => "Noto Naskh Arabic".into(),
        (None, _) => format!("Noto Sans {}", script.full_name().replace('_', " ")),
    };
    let common = ["Noto Color Emoji", "Noto Color Emoji Flags", "Noto Sans Symbols", "Noto Sans CJK SC"];
    ["Roboto".into(), own].into_iter().chain(common.map(String::from)).collect()
}

pub(super) fn ios(script: Script, locale: &str) -> Vec<String> {
    // Where PingFang's outlines cannot be read, Hiragino has most of its ideographs.
    let own: &[&str] = match (region(script, locale), script) {
        (Some(Region::China), _) => &["PingFang SC", "Hiragino Sans GB", "Heiti SC", "Hiragino Sans"],
        (Some(Region::Taiwan), _) => &["PingFang TC", "Heiti TC", "Hiragino Sans"],
        (Some(Region::Japan), _) => &["Hiragino Sans"],
        (Some(Region::Korea), _) => &["Apple SD Gothic Neo"],
        (None, Script::Arabic) => &["Geeza Pro"],
        (None, Script::Bengali) => &["Kohinoor Bangla"],
        (None, Script::Devanagari) => &["Kohinoor Devanagari"],
        (None, Script::Hebrew) => &["Arial Hebrew"],
        (None, Script::Tamil) => &["Tamil Sangam MN"],
        (None, Script::Telugu) => &["Kohinoor Telugu"],
        (None, Script::Thai) => &["Thonburi"],
        (None, _) => &[],
    };
    let common = ["Apple Color Emoji", "Apple Symbols", "Hiragino Sans"];
    ["Helvetica Neue"].iter().chain(own).chain(&common).map(ToString::to_string).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ideographs_follow_the_locale_and_other_scripts_do_not() {
        for (script, locale, on_android, on_ios) in [
            (Script::Han, "ja", "Noto Sans CJK JP", "Hiragino Sans"),
            (Script::Han, "zh-TW", "Noto Sans CJK TC", "PingFang TC"),
            (Script::Han, "en", "Noto Sans CJK SC", "PingFang SC"),
            (Script::Hangul, "ja", "Noto Sans CJK KR", "Apple SD Gothic Neo"),
            (Script::Thai, "ja", "Noto Sans Thai", "Thonburi"),
        ] {
            assert_eq!(android(script, locale)[1], on_android);
            assert_eq!(ios(script, locale)[1], on_ios);
        }
    }
}
