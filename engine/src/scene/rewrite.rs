//! Writes a value in the words of the file that it came from, so that only what changed is spelt anew.

use std::collections::{HashMap, VecDeque};

use jsonc_parser::ast;
use jsonc_parser::common::{Range, Ranged};
use serde_json::Value;

use super::SceneError;
use crate::jsonc::DIALECT;

/// A key for [`rewrite`], which never writes it. Its value is the JSON pointer of an object in a list of the original, whose
/// comments and layout this object is to keep wherever it has gone. Without it, objects are paired by name.
pub const WAS_AT: &str = "\0was at";

/// `value` as the text of a file, with the comments, spacing and spellings of `original` wherever the two agree.
pub fn rewrite(original: &str, value: &Value) -> Result<String, SceneError> {
    let text = original.trim_start_matches('\u{feff}');
    let tree = jsonc_parser::parse_to_ast(text, &Default::default(), &DIALECT);
    let root = tree.map_err(|fault| SceneError::Unwritable(fault.to_string()))?.value;
    let root = root.ok_or(SceneError::Unwritable("the original is empty".into()))?;
    let writer = Writer { text, root: &root, newline: if text.contains("\r\n") { "\r\n" } else { "\n" } };
    let before = &original[..original.len() - text.len() + root.start()];
    Ok([before, &writer.value(Some(&root), value, ""), &text[root.end()..]].concat())
}

struct Writer<'a> {
    text: &'a str,
    root: &'a ast::Value<'a>,
    newline: &'a str,
}

/// An item or a field of the original, with the space and comments that belong to it.
#[derive(Clone, Copy, Default)]
struct Entry<'a> {
    /// The space and comments before the entry, from the end of the line before.
    lead: &'a str,
    /// A field's name and colon.
    key: &'a str,
    value: Option<&'a ast::Value<'a>>,
    before_comma: &'a str,
    has_comma: bool,
    /// The rest of its line.
    trail: &'a str,
}

/// What is to be written: an entry of the original or a blank one, a field's name, and the value now.
type Planned<'a, 'b> = (Entry<'a>, Option<&'b str>, &'b Value);

impl<'a> Writer<'a> {
    /// `indent` is that of the line that it starts on, as the original has it.
    fn value(&self, old: Option<&'a ast::Value<'a>>, new: &Value, indent: &str) -> String {
        let old = old.filter(|old| is_alike(old, new));
        let (planned, brackets): (Vec<Planned>, _) = match new {
            Value::Object(fields) => {
                let mut planned = Vec::new();
                for (index, field) in
                    old.and_then(ast::Value::as_object).iter().flat_map(|it| it.properties.iter().enumerate())
                {
                    let now = fields.get_key_value(field.name.as_str());
                    planned.extend(
                        now.zip(old).map(|((name, value), old)| (self.entry(old, index), Some(name.as_str()), value)),
                    );
                }
                let is_new = |name: &String| {
                    name != WAS_AT && old.and_then(ast::Value::as_object).is_none_or(|it| it.get(name).is_none())
                };
                let added = fields
                    .iter()
                    .filter(|(name, _)| is_new(name))
                    .map(|(name, value)| (Entry::default(), Some(name.as_str()), value));
                // A long list reads best at the end.
                let at = planned.len()
                    - usize::from(
                        planned.last().is_some_and(|(_, name, _)| matches!(name, Some("children" | "entities"))),
                    );
                planned.splice(at..at, added);
                (planned, ['{', '}'])
            }
            Value::Array(items) => (
                self.pair(old, items).into_iter().zip(items).map(|(entry, item)| (entry, None, item)).collect(),
                ['[', ']'],
            ),
            _ => return old.map_or_else(|| new.to_string(), |old| old.text(self.text).into()),
        };
        format!("{}{}{}", brackets[0], self.inside(old, &planned, indent), brackets[1])
    }

    /// All that goes between a pair of brackets.
    fn inside(&self, old: Option<&'a ast::Value<'a>>, planned: &[Planned<'a, '_>], indent: &str) -> String {
        let count = old.map_or(0, |old| count(old));
        let entry = |index: usize| old.filter(|_| index < count).map(|old| self.entry(old, index));
        let (first, last) = (entry(0), entry(count.wrapping_sub(1)));
        let gap = |index| old.map_or("", |old| self.gap(old, index));
        let (opening, mut closing) = (
            split_line(gap(0)).0,
            split_line(if count == 0 { gap(0) } else { split_comma(gap(count)).2 }).1.to_owned(),
        );
        // How one that has no place yet is set off from the one before.
        let mut usual = last.and_then(|last| indent_in(last.lead)).map(|indent| format!("{}{indent}", self.newline));
        if count == 0 && planned.iter().any(|(_, name, value)| name.is_none() && value.is_object()) {
            usual = Some(format!("{}{indent}  ", self.newline));
            closing = format!("{}{}{indent}", closing.trim_end(), self.newline);
        }

        let (mut text, mut line_indent, mut is_in_comment) =
            (opening.to_owned(), indent.to_owned(), opening.contains("//"));
        for (index, (entry, name, value)) in planned.iter().enumerate() {
            let is_own = entry.value.zip(old).is_some_and(|(value, old)| self.holds(old, value));
            let mut lead = match (&usual, first) {
                _ if is_own
                    && (entry.lead.contains(['\n', '/'])
                        || (index == 0) == (first.is_some_and(|it| std::ptr::eq(it.lead, entry.lead)))) =>
                {
                    entry.lead.into()
                }
                (Some(usual), _) if index > 0 || first.is_none_or(|first| first.lead.contains('\n')) => usual.clone(),
                (_, first) if index == 0 => {
                    first.map_or("", |first| first.lead).chars().take_while(|it| *it == ' ').collect()
                }
                _ => " ".to_owned(),
            };
            if is_in_comment && !lead.starts_with(['\r', '\n']) {
                lead = format!("{}{line_indent}{}", self.newline, lead.trim_start());
            }
            line_indent = indent_in(&lead).map_or(line_indent, String::from);
            let key = name.filter(|_| entry.key.is_empty()).map(|name| format!("{}: ", Value::from(name)));
            let body = match entry.value.filter(|_| !is_own) {
                // It has come from another list, with the comments above it.
                Some(moved) => {
                    let old_indent = indent_in(&self.text[..moved.start()]).unwrap_or_default();
                    let comments = if entry.lead.contains('\n') { entry.lead.trim_start() } else { "" };
                    [comments, &self.value(Some(moved), value, old_indent)]
                        .concat()
                        .replace(&format!("\n{old_indent}"), &format!("\n{line_indent}"))
                }
                None => self.value(entry.value, value, &line_indent),
            };
            let has_comma = index + 1 < planned.len() || last.is_some_and(|last| last.has_comma);
            text.extend([
                lead.as_str(),
                key.as_deref().unwrap_or(entry.key),
                &body,
                entry.before_comma,
                if has_comma { "," } else { "" },
                entry.trail,
            ]);
            is_in_comment = entry.trail.contains("//");
        }
        if is_in_comment && !closing.starts_with(['\r', '\n']) {
            closing = format!("{}{indent}{closing}", self.newline);
        }
        text + &closing
    }

    fn holds(&self, container: &ast::Value, value: &ast::Value) -> bool {
        let items = container.as_array().map(|array| array.elements.as_ptr_range());
        items.is_none_or(|items| items.contains(&std::ptr::from_ref(value).cast()))
    }

    /// For each of `items`, the entry of the original that it is.
    fn pair(&self, old: Option<&'a ast::Value<'a>>, items: &[Value]) -> Vec<Entry<'a>> {
        const NAME_KEYS: [&str; 5] = ["name", "id", "src", "prop", "t"];
        let elements = old.and_then(ast::Value::as_array).map_or(&[][..], |array| &array.elements);
        let mut unclaimed = HashMap::<_, VecDeque<_>>::new();
        let is_told = items.iter().any(|item| item.get(WAS_AT).is_some());
        for (index, element) in elements.iter().enumerate().filter(|_| !is_told) {
            let name = element
                .as_object()
                .and_then(|object| NAME_KEYS.iter().find_map(|key| Some(object.get(key)?.value.text(self.text))));
            unclaimed.entry(name.map(String::from)).or_default().push_back(index);
        }
        let name_of = |item: &Value| NAME_KEYS.iter().find_map(|key| Some(item.get(key)?.to_string()));
        let mut paired: Vec<_> = items.iter().map(|item| unclaimed.get_mut(&name_of(item))?.pop_front()).collect();
        // Where as many have gone as have come, they were renamed.
        let mut rest: Vec<_> = unclaimed.into_values().flatten().collect();
        rest.sort_unstable();
        if rest.len() == paired.iter().filter(|index| index.is_none()).count() {
            for (slot, index) in paired.iter_mut().filter(|index| index.is_none()).zip(rest) {
                *slot = Some(index);
            }
        }
        let found = |(item, index): (&Value, Option<usize>)| {
            let (list, index) = item[WAS_AT].as_str().and_then(|pointer| self.find(pointer)).or(old.zip(index))?;
            Some(self.entry(list, index))
        };
        items.iter().zip(paired).map(|pair| found(pair).unwrap_or_default()).collect()
    }

    /// The list, and the place in it.
    fn find(&self, pointer: &str) -> Option<(&'a ast::Value<'a>, usize)> {
        let (path, index) = pointer.rsplit_once('/')?;
        let list = path.split('/').skip(1).try_fold(self.root, |value, step| match value {
            ast::Value::Array(array) => array.elements.get(step.parse::<usize>().ok()?),
            _ => Some(&value.as_object()?.get(step)?.value),
        })?;
        index.parse().ok().filter(|index| list.as_array().is_some() && *index < count(list)).map(|index| (list, index))
    }

    /// The text before the entry at `index`, or after the last.
    fn gap(&self, container: &ast::Value, index: usize) -> &'a str {
        let start = index
            .checked_sub(1)
            .and_then(|index| member(container, index))
            .map_or(container.start() + 1, |(range, _)| range.end);
        &self.text[start..member(container, index).map_or(container.end() - 1, |(range, _)| range.start)]
    }

    fn entry(&self, container: &'a ast::Value<'a>, index: usize) -> Entry<'a> {
        let Some((range, value)) = member(container, index) else { return Entry::default() };
        let (before, (before_comma, has_comma, after)) =
            (self.gap(container, index), split_comma(self.gap(container, index + 1)));
        let lead = split_line(if index == 0 { before } else { split_comma(before).2 }).1;
        Entry {
            lead,
            key: &self.text[range.start..value.start()],
            value: Some(value),
            before_comma,
            has_comma,
            trail: split_line(after).0,
        }
    }
}

fn count(container: &ast::Value) -> usize {
    container
        .as_array()
        .map(|array| array.elements.len())
        .or(container.as_object().map(|object| object.properties.len()))
        .unwrap_or(0)
}

fn member<'a>(container: &'a ast::Value<'a>, index: usize) -> Option<(Range, &'a ast::Value<'a>)> {
    match container {
        ast::Value::Array(array) => array.elements.get(index).map(|item| (item.range(), item)),
        _ => container.as_object()?.properties.get(index).map(|field| (field.range(), &field.value)),
    }
}

/// Whether they are one plain value, or containers of one kind.
fn is_alike(old: &ast::Value, new: &Value) -> bool {
    match (old, new) {
        (ast::Value::Object(_), Value::Object(_))
        | (ast::Value::Array(_), Value::Array(_))
        | (ast::Value::NullKeyword(_), Value::Null) => true,
        (ast::Value::StringLit(old), Value::String(new)) => old.value == **new,
        (ast::Value::BooleanLit(old), Value::Bool(new)) => old.value == *new,
        (ast::Value::NumberLit(old), Value::Number(new)) => old.value.parse().ok() == new.as_f64(),
        _ => false,
    }
}

/// Where `wanted` first is in `gap`, outside any comment. The end of a line comment is outside it.
fn find_outside_comments(gap: &str, wanted: &[char]) -> Option<usize> {
    let mut at = 0;
    while let Some(letter) = gap[at..].chars().next() {
        at += match &gap[at..] {
            _ if wanted.contains(&letter) => return Some(at),
            rest if rest.starts_with("//") => rest.find(['\r', '\n'])?,
            rest if rest.starts_with("/*") => rest[2..].find("*/")? + 4,
            _ => letter.len_utf8(),
        };
    }
    None
}

fn split_comma(gap: &str) -> (&str, bool, &str) {
    find_outside_comments(gap, &[',']).map_or(("", false, gap), |at| (&gap[..at], true, &gap[at + 1..]))
}

/// What ends a line and what follows that. With no line's end in it, it all follows.
fn split_line(gap: &str) -> (&str, &str) {
    gap.split_at(find_outside_comments(gap, &['\r', '\n']).unwrap_or(0))
}

/// The indent of the last line of `text`, if it has more than one line.
fn indent_in(text: &str) -> Option<&str> {
    let (_, line) = text.rsplit_once('\n')?;
    Some(&line[..line.len() - line.trim_start_matches([' ', '\t']).len()])
}
