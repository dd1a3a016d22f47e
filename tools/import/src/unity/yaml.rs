//! Unity's YAML. A whole file is not valid YAML, so it is split at its document headers first.

use std::borrow::Cow;
use std::path::Path;

use libyaml_safer::{EventData, Parser};

use super::{Guid, Reference, Value};

pub struct Document {
    pub class: u32,
    pub id: i64,
    /// Whether the document is only a placeholder for an object of a prefab instance.
    pub is_stripped: bool,
    /// The name of the object's class.
    pub class_name: String,
    /// The object's fields. For a class that was not wanted, only `m_GameObject`.
    pub fields: Value,
}

/// Each document of a file. One that is damaged goes to `report`, and the rest are still read.
pub fn read_documents(
    path: &Path,
    is_wanted: impl Fn(u32) -> bool,
    report: &mut dyn FnMut(String),
) -> Result<Vec<Document>, String> {
    let bytes = std::fs::read(path).map_err(|cause| format!("it cannot be read: {cause}"))?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    if text.starts_with("version https://git-lfs") {
        return Err("it is only a Git LFS pointer; run `git lfs pull` in its repository".into());
    } else if !text.starts_with("%YAML") {
        return Err(
            "it is saved in binary, or is not Unity's; in Unity, set Project Settings > Editor > Asset Serialization \
                    to Force Text"
                .into(),
        );
    }
    let mut read = |piece: &str| {
        let (header, rest) = piece.split_once('\n')?;
        let (class_name, body) = rest.split_once('\n').unwrap_or((rest, ""));
        let mut words = header.split_whitespace();
        let (class, id) = (words.next()?.parse().ok()?, words.next()?.strip_prefix('&')?.parse().ok()?);
        let fields = if is_wanted(class) { parse(body) } else { Ok(owner_in(body)) };
        let fields = fields.map_err(|(line, cause)| {
            let before = &text[..body.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())];
            report(format!(
                "an object is skipped, since line {} is damaged: {cause}",
                before.lines().count() + line + 1
            ));
        });
        let class_name = class_name.trim().trim_end_matches(':').into();
        Some(Document { class, id, is_stripped: words.next() == Some("stripped"), class_name, fields: fields.ok()? })
    };
    Ok(text.split("\n--- !u!").skip(1).filter_map(&mut read).collect())
}

/// A component's `m_GameObject` alone, which is among its first fields. Finding it costs far less than parsing them all.
fn owner_in(body: &str) -> Value {
    let id =
        body.lines().take(8).find_map(|line| line.trim().strip_prefix("m_GameObject: {fileID: ")?.strip_suffix('}'));
    let owner = id.and_then(|id| id.parse().ok()).map(Value::local);
    owner.map_or(Value::Null, |owner| Value::Map(vec![("m_GameObject".into(), owner)].into()))
}

/// Reads a `.meta` file. A missing one reads as null, which gives every setting its default.
pub fn parse_meta(path: &Path) -> Result<Value, String> {
    let text = std::fs::read(path).unwrap_or_default();
    parse(&String::from_utf8_lossy(&text))
        .map_err(|(line, cause)| format!("line {} of its .meta is damaged: {cause}", line + 1))
}

/// Parses one document. An error has its line, counted from 0.
fn parse(text: &str) -> Result<Value, (usize, String)> {
    const MAX_DEPTH: usize = 64;
    let text = without_surrogates(text);
    let mut parser = Parser::new();
    parser.set_input(text.as_bytes());
    let mut open = vec![Vec::new()];
    for event in parser {
        let event = event
            .map_err(|error| (error.problem_mark().map_or(0, |mark| mark.line as usize), error.problem().into()))?;
        let value = match event.data {
            EventData::MappingStart { .. } | EventData::SequenceStart { .. } if open.len() > MAX_DEPTH => {
                return Err((event.start_mark.line as usize, "it is nested too deeply".into()));
            }
            EventData::MappingStart { .. } | EventData::SequenceStart { .. } => {
                open.push(Vec::new());
                continue;
            }
            EventData::Scalar { value, .. } => Value::Text(value.into()),
            EventData::Alias { .. } => Value::Null,
            EventData::SequenceEnd => Value::List(open.pop().unwrap_or_default().into()),
            EventData::MappingEnd => mapping(open.pop().unwrap_or_default()),
            _ => continue,
        };
        if let Some(items) = open.last_mut() {
            items.push(value);
        }
    }
    Ok(open.into_iter().flatten().next().unwrap_or_default())
}

fn mapping(keys_and_values: Vec<Value>) -> Value {
    let mut items = keys_and_values.into_iter();
    let entries = std::iter::from_fn(|| Some((items.next()?.text().into(), items.next()?)));
    let map = Value::Map(entries.collect::<Vec<_>>().into());
    match map["fileID"].text().parse() {
        Ok(id) => Value::Reference(Reference { id, guid: Guid::parse(map["guid"].text()).filter(|guid| guid.0 != 0) }),
        Err(_) => map,
    }
}

/// Rewrites UTF-16 surrogate pairs as `\U` escapes. Unity escapes an emoji as a pair, which YAML does not allow.
fn without_surrogates(text: &str) -> Cow<'_, str> {
    if !text.contains("\\uD") {
        return text.into();
    }
    let unit = |text: &str, at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut mended, mut rest) = (String::new(), text);
    while let Some(at) = rest.find("\\uD") {
        let is_escape = rest[..at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 0;
        let units = [unit(rest, at), unit(rest, at + 6)].into_iter().map_while(|unit| unit.filter(|_| is_escape));
        let (escape, length) = match char::decode_utf16(units).next() {
            Some(Ok(letter)) => (format!("\\U{:08X}", u32::from(letter)), 6 * letter.len_utf16()),
            Some(Err(_)) => ("\\uFFFD".into(), 6),
            None => ("\\uD".into(), 3),
        };
        mended.extend([&rest[..at], &escape]);
        rest = &rest[at + length..];
    }
    (mended + rest).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surrogate_pair_is_one_character_and_half_of_one_is_replaced() {
        let fields = parse(r#"{pair: "\uD83D\uDE00", half: "\uD83D!", escaped: "\\uD83D"}"#).unwrap();
        assert_eq!(fields["pair"].text(), "\u{1f600}");
        assert_eq!(fields["half"].text(), "\u{fffd}!");
        assert_eq!(fields["escaped"].text(), r"\uD83D");
    }

    #[test]
    fn a_map_with_a_file_id_is_a_reference() {
        let fields = parse("own: {fileID: 7}\nnone: {fileID: 0}\n").unwrap();
        assert_eq!(fields["own"].reference(), Some(Reference { id: 7, guid: None }));
        assert_eq!(fields["none"].reference(), None);
    }

    #[test]
    fn nesting_is_bounded() {
        let (_, cause) = parse(&("[".repeat(100) + &"]".repeat(100))).unwrap_err();
        assert_eq!(cause, "it is nested too deeply");
    }
}
