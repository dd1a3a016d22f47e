//! Strings of which only parts are known, and the paths that they match.

/// In a pattern, stands for any text.
pub(crate) const ANY: &str = "\u{0}";
/// In a pattern, stands for text with no `/`. Alone, it is a number or a boolean.
pub(crate) const WORD: &str = "\u{1}";
const WILDCARDS: [char; 2] = ['\u{0}', '\u{1}'];

pub(crate) fn is_exact(pattern: &str) -> bool {
    !pattern.contains(WILDCARDS)
}

/// What comes before the first wildcard.
pub(crate) fn fixed_start(pattern: &str) -> &str {
    pattern.split(WILDCARDS).next().unwrap_or_default()
}

/// What comes after the last wildcard.
pub(crate) fn fixed_end(pattern: &str) -> &str {
    pattern.rsplit(WILDCARDS).next().unwrap_or_default()
}

/// Joins two patterns. Wildcards that meet become one, so that the sum of two numbers is a number.
pub(crate) fn concat(left: &str, right: &str) -> String {
    match (left.strip_suffix(WILDCARDS), right.strip_prefix(WILDCARDS)) {
        (Some(before), Some(after)) => {
            let wildcard = if left.ends_with(ANY) || right.starts_with(ANY) { ANY } else { WORD };
            [before, wildcard, after].concat()
        }
        _ => [left, right].concat(),
    }
}

/// One pattern that matches all that these do: the start and the end that they share, around a wildcard.
pub(crate) fn widen(patterns: &[&str]) -> String {
    let [first, others @ ..] = patterns else { return ANY.into() };
    if others.is_empty() {
        return (*first).into();
    }
    let (mut start, mut end) = (fixed_start(first), fixed_end(first));
    for other in others {
        let pairs = start.chars().zip(other.chars());
        start = &start[..pairs.take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()];
        let pairs = end.chars().rev().zip(other.chars().rev());
        end = &end[end.len() - pairs.take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum::<usize>()..];
    }
    // In a short pattern the two must not overlap.
    let shortest = patterns.iter().map(|pattern| pattern.len()).min().unwrap_or_default();
    if start.len() + end.len() > shortest {
        end = "";
    }
    [start, ANY, end].concat()
}

/// Converts a glob to a pattern: `*` matches within a name, and `**` across folders.
pub(crate) fn from_glob(glob: &str) -> String {
    glob.replace("**/*", ANY).replace("**", ANY).replace('*', WORD)
}

pub(crate) fn to_glob(pattern: &str) -> String {
    pattern.replace(WILDCARDS, "*")
}

pub(crate) fn matches(pattern: &str, path: &str) -> bool {
    let path = path.as_bytes();
    // For each length, whether the pattern so far matches that much of the path.
    let mut reached = vec![false; path.len() + 1];
    reached[0] = true;
    for byte in pattern.bytes() {
        let is_any = ANY.as_bytes() == [byte];
        if is_any || WORD.as_bytes() == [byte] {
            for (index, letter) in path.iter().enumerate() {
                reached[index + 1] |= reached[index] && (is_any || *letter != b'/');
            }
        } else {
            for (index, letter) in path.iter().enumerate().rev() {
                reached[index + 1] = reached[index] && *letter == byte;
            }
            reached[0] = false;
        }
    }
    reached[path.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_path(rng: &mut fastrand::Rng) -> String {
        (0..rng.usize(..7)).map(|_| ['a', 'b', '/', 'é', 'è'][rng.usize(..5)]).collect()
    }

    #[test]
    fn one_star_stays_in_its_folder_and_two_cross_folders() {
        assert!(matches(&from_glob("levels/*.json"), "levels/one.json"));
        assert!(!matches(&from_glob("levels/*.json"), "levels/old/one.json"));
        assert!(matches(&from_glob("levels/**/*.json"), "levels/old/one.json"));
        assert!(!matches(&from_glob("levels/**/*.json"), "levels/one.jsonc"));
    }

    #[test]
    fn an_exact_pattern_matches_only_itself() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (pattern, path) = (random_path(&mut rng), random_path(&mut rng));
            assert_eq!(matches(&pattern, &path), pattern == path, "{pattern:?} against {path:?}");
        }
    }

    #[test]
    fn a_widened_pattern_matches_every_path_that_it_came_from() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let paths: Vec<_> = (0..rng.usize(1..4)).map(|_| random_path(&mut rng)).collect();
            let widened = widen(&paths.iter().map(String::as_str).collect::<Vec<_>>());
            for path in &paths {
                assert!(matches(&widened, path), "{widened:?} from {paths:?}");
            }
        }
    }

    #[test]
    fn joined_patterns_match_joined_paths() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let [a, b, c, d] = [(); 4].map(|()| random_path(&mut rng));
            let joined = concat(&format!("{a}{ANY}"), &format!("{WORD}{d}"));
            let path = format!("{a}{b}{}{d}", c.replace('/', ""));
            assert!(matches(&joined, &path), "{joined:?} against {path:?}");
        }
    }
}
