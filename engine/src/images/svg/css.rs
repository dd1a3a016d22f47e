//! Just enough CSS syntax to find rules, declarations and functions. usvg's own parser stops at a custom property.

use std::borrow::Cow;

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
}

/// Each character that is outside strings and is not escaped, with its offset and how many brackets are open around it.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, u8, usize)> {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    text.bytes().enumerate().filter_map(move |(offset, byte)| {
        if std::mem::take(&mut is_escaped) {
            return None;
        }
        match (quote, byte) {
            (_, b'\\') => is_escaped = true,
            (Some(open), _) if byte == open || byte == b'\n' => quote = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => {
                depth += 1;
                return Some((offset, byte, depth - 1));
            }
            (None, b')' | b']' | b'}') => {
                depth = depth.saturating_sub(1);
                return Some((offset, byte, depth));
            }
            (None, _) => return Some((offset, byte, depth)),
        }
        None
    })
}

/// The first of `wanted` that is outside all brackets and strings.
fn find_outside(text: &str, wanted: &[u8]) -> Option<usize> {
    unquoted(text).find(|(_, byte, depth)| *depth == 0 && wanted.contains(byte)).map(|(offset, ..)| offset)
}

/// Splits at the first `separator` that is outside all brackets and strings.
pub(super) fn split_once(text: &str, separator: u8) -> Option<(&str, &str)> {
    find_outside(text, &[separator]).map(|offset| (&text[..offset], &text[offset + 1..]))
}

/// Splits at each `separator` that is outside all brackets and strings, and trims the parts.
pub(super) fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((first, others)) = split_once(text, separator) else { return Some(text.trim()) };
        rest = Some(others);
        Some(first.trim())
    })
}

/// For text that starts with a bracket: what is inside, and what comes after. The end of the text closes it too.
fn bracketed(text: &str) -> (&str, &str) {
    find_outside(text, b")]}").map_or((&text[1..], ""), |end| (&text[1..end], &text[end + 1..]))
}

pub(super) fn without_comments(mut text: &str) -> Cow<'_, str> {
    if !text.contains("/*") {
        return text.into();
    }
    let mut kept = String::new();
    while let Some((start, ..)) =
        unquoted(text).find(|(offset, byte, _)| *byte == b'/' && text[*offset..].starts_with("/*"))
    {
        kept.push_str(&text[..start]);
        text = text[start + 2..].split_once("*/").map_or("", |(_, after)| after);
    }
    (kept + text).into()
}

/// Each rule's selectors and declarations, as text. At-rules are skipped, as usvg skips them.
pub(super) fn rules(mut sheet: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        loop {
            let end = find_outside(sheet, b"{;")?;
            let (selectors, rest) = (sheet[..end].trim(), &sheet[end..]);
            if let Some(after) = rest.strip_prefix(';') {
                sheet = after;
                continue;
            }
            let block;
            (block, sheet) = bracketed(rest);
            if !selectors.starts_with('@') {
                return Some((selectors, block));
            }
        }
    })
}

pub(super) fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(block, b';').filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let important = value.rsplit_once('!').filter(|(_, flag)| flag.trim().eq_ignore_ascii_case("important"));
        let value = important.map_or(value, |(value, _)| value).trim();
        Some(Declaration { name: name.trim(), value, is_important: important.is_some() })
    })
}

/// A call such as `var(--ink, red)`, and the text around it.
pub(super) struct Function<'a> {
    pub before: &'a str,
    pub name: &'a str,
    pub arguments: &'a str,
    pub after: &'a str,
}

/// The first call of any of `names`, however deep in brackets it is.
pub(super) fn find_function<'a>(value: &'a str, names: &[&str]) -> Option<Function<'a>> {
    unquoted(value).filter(|(_, byte, _)| *byte == b'(').find_map(|(bracket, ..)| {
        let before = value[..bracket].trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '-');
        let name = &value[before.len()..bracket];
        names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name)).then(|| {
            let (arguments, after) = bracketed(&value[bracket..]);
            Function { before, name, arguments, after }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_in_brackets_and_strings_do_not_split() {
        let parts: Vec<_> = split(r#"rgb(1, 2, 3), "a,b" , c\,d"#, b',').collect();
        assert_eq!(parts, ["rgb(1, 2, 3)", r#""a,b""#, r"c\,d"]);
    }

    #[test]
    fn comments_go_unless_they_are_in_a_string() {
        assert_eq!(without_comments("a/* one */b'/* two */'c/* open"), "ab'/* two */'c");
    }

    #[test]
    fn at_rules_are_skipped_and_the_end_closes_a_block() {
        let sheet = "@import 'x'; a{fill:red} @media print{b{fill:blue}} c{fill:green";
        assert_eq!(rules(sheet).collect::<Vec<_>>(), [("a", "fill:red"), ("c", "fill:green")]);
    }
}
