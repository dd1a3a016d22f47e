//! Where each language puts its percent sign, from CLDR 48. ICU4X has this only in its experimental crate.

use icu_locale_core::LanguageIdentifier;

/// The languages that put a no-break space before the sign.
const SPACED: [&str; 42] = [
    "bas", "be", "br", "bua", "ca", "ce", "cs", "cv", "da", "de", "dsb", "dua", "dz", "es", "fi", "fo", "fr", "gl",
    "gsw", "hr", "hsb", "kl", "ksh", "lb", "lt", "mk", "nb", "nds", "nn", "no", "qu", "rn", "ro", "ru", "se", "sk",
    "sl", "smn", "sv", "tk", "tt", "zgh",
];

const AMERICAS: [&str; 23] = [
    "419", "AR", "BO", "BR", "BZ", "CL", "CO", "CR", "CU", "DO", "EC", "GT", "HN", "MX", "NI", "PA", "PE", "PR", "PY",
    "SV", "US", "UY", "VE",
];

/// What goes before and after the digits. `zero` is that digit as it is written, since some digits have their own sign.
pub(super) fn affixes(locale: &LanguageIdentifier, zero: &str) -> [&'static str; 2] {
    const ARABIC: &str = "\u{660}";
    const PERSIAN: &str = "\u{6f0}";
    let region = locale.region.as_ref().map_or("", |region| region.as_str());
    match (locale.language.as_str(), region, zero) {
        ("ckb", _, ARABIC) => ["", "\u{a0}\u{66a}"],
        (_, _, ARABIC) => ["", "\u{66a}\u{61c}"],
        ("ur", ..) => ["", "%"],
        (_, _, PERSIAN) | ("ar", "SA" | "SO", _) => ["", "\u{66a}"],
        ("ar", ..) => ["", "\u{200e}%\u{200e}"],
        ("ku" | "tr", ..) => ["%", ""],
        ("blo" | "eu", ..) => ["%\u{a0}", ""],
        ("oc", ..) => ["", "\u{202f}%"],
        ("de" | "fr", "CH" | "LI", _) => ["", "%"],
        ("es", ..) if AMERICAS.contains(&region) => ["", "%"],
        ("en", "AT" | "DE" | "DK" | "FI" | "NO" | "SE", _) => ["", "\u{a0}%"],
        (language, ..) if SPACED.contains(&language) => ["", "\u{a0}%"],
        _ => ["", "%"],
    }
}
