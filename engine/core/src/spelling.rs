//! Suggestions for misspelt names, for error messages.

/// A word without its letter case, hyphens, underscores and spaces.
pub(crate) fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|letter| !matches!(letter, '-' | '_' | ' ')).map(|letter| letter.to_ascii_lowercase())
}

/// A clause to end a message with, naming the `known` word that `word` most likely misspells. Empty if none is close.
///
/// ```
/// assert_eq!(hudlight_core::spelling::did_you_mean("Helth", ["Health", "Mana"]), r#"; did you mean "Health"?"#);
/// ```
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest_word(word, known, 4).map(|nearest| format!("; did you mean {nearest:?}?")).unwrap_or_default()
}

/// The one of `known` that `word` is most likely a misspelling of, allowing one edit for each `letters_per_edit`.
pub fn nearest_word<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
    letters_per_edit: usize,
) -> Option<&'a str> {
    /// A scene may make one mistake for each of its names, and each is compared with these.
    const MAX_COMPARED: usize = 1000;
    let plain: String = letters(word).take(64).collect();
    let (most, mut other) = (plain.len().div_ceil(letters_per_edit), String::new());
    let near = known.into_iter().filter_map(|known| {
        other.clear();
        other.extend(letters(known).take(64));
        (other.len().abs_diff(plain.len()) <= most).then(|| (strsim::osa_distance(&plain, &other), known))
    });
    near.take(MAX_COMPARED).min().filter(|(distance, _)| *distance <= most).map(|(_, known)| known)
}
