//! Converts Unity's rich text to the engine's markup. Unity's tags need not nest, so each run of text gets tags of its
//! own.

use std::collections::BTreeSet;

use hudlight_engine::{Color, escape_markup};

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    AsWritten,
    Upper,
    Lower,
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub has_tags: bool,
    /// Whether the text is TextMeshPro's, which has many more tags.
    pub is_pro: bool,
    pub has_escapes: bool,
    pub case: Case,
}

#[derive(Default)]
pub struct Text {
    pub plain: String,
    /// The markup, if any of the text is styled.
    pub markup: Option<String>,
    /// The tags that have no counterpart.
    pub dropped: BTreeSet<String>,
}

/// TextMeshPro's tags that the engine has no counterpart for. They are dropped, since Unity would not show them as
/// text.
const WITHOUT_COUNTERPART: &str = "a align alpha cspace font font-weight gradient indent line-height line-indent link margin margin-left \
    margin-right mark mspace nobr page pos rotate s space sprite strikethrough style sub sup u voffset width";

pub fn convert(source: &str, dialect: Dialect, size: f32) -> Text {
    let mut source = source.replace("\r\n", "\n").replace('\r', "\n");
    if dialect.has_escapes {
        source = source.replace("\\n", "\n").replace("\\t", "\t");
    }
    let mut writer =
        Writer { text: Text::default(), markup: String::new(), open: Vec::new(), cases: vec![dialect.case] };
    let mut rest = source.as_str();
    while let Some((before, after)) = rest.split_once('<').filter(|_| dialect.has_tags) {
        writer.write(before);
        let tagged = after.find(['<', '>']).and_then(|end| Some((&after[..end], after[end..].strip_prefix('>')?)));
        rest = match tagged {
            Some(("noparse", after)) if dialect.is_pro => {
                let (raw, after) = after.split_once("</noparse>").unwrap_or((after, ""));
                writer.write(raw);
                after
            }
            Some((tag, after)) if writer.apply_tag(tag, dialect.is_pro, size).is_some() => after,
            _ => {
                writer.write("<");
                after
            }
        };
    }
    writer.write(rest);
    let is_styled = writer.markup != escape_markup(&writer.text.plain);
    Text { markup: is_styled.then_some(writer.markup), ..writer.text }
}

struct Writer {
    text: Text,
    markup: String,
    /// The engine's tags that are open: each one's name, and what follows the name.
    open: Vec<(&'static str, String)>,
    cases: Vec<Case>,
}

impl Writer {
    fn write(&mut self, words: &str) {
        let words = match self.cases.last() {
            _ if words.is_empty() => return,
            Some(Case::Upper) => words.to_uppercase(),
            Some(Case::Lower) => words.to_lowercase(),
            _ => words.into(),
        };
        let innermost = |name: &str| self.open.iter().rfind(|(other, _)| *other == name);
        let tags: Vec<_> = ["b", "i", "color", "size"].into_iter().filter_map(innermost).collect();
        self.markup.extend(tags.iter().map(|(name, value)| format!("<{name}{value}>")));
        self.markup += &escape_markup(&words);
        self.markup.extend(tags.iter().rev().map(|(name, _)| format!("</{name}>")));
        self.text.plain += &words;
    }

    /// Applies a tag. Returns `None` if Unity would show it as text.
    fn apply_tag(&mut self, tag: &str, is_pro: bool, size: f32) -> Option<()> {
        let tag = if is_pro && tag.starts_with('#') { format!("color={tag}") } else { tag.to_ascii_lowercase() };
        let (name, value) = tag.split_once(['=', ' ']).unwrap_or((&tag, ""));
        let (is_end, name, value) =
            (name.starts_with('/'), name.trim_start_matches('/'), value.trim_matches(['"', '\'', ' ']));
        match (["b", "i", "color", "size"].into_iter().find(|ours| *ours == name), name) {
            (Some(name), _) if is_end => {
                drop(self.open.iter().rposition(|(other, _)| *other == name).map(|at| self.open.remove(at)))
            }
            (Some("color"), _) => {
                let css = color(value, is_pro)?;
                let is_translucent =
                    value.starts_with('#') && value[css.len()..].chars().any(|digit| !digit.eq_ignore_ascii_case(&'f'));
                self.text.dropped.extend(is_translucent.then(|| "alpha".into()));
                self.open.push(("color", format!("={css}")));
            }
            (Some("size"), _) => self.open.push(("size", format!("={}", length(value, size)?.clamp(1.0, 10_000.0)))),
            (Some(name), _) => self.open.push((name, String::new())),
            (_, "material" | "quad") => drop(self.text.dropped.insert(name.into())),
            _ if !is_pro => return None,
            (_, "br") => self.write("\n"),
            (_, "uppercase" | "allcaps" | "smallcaps" | "lowercase") if is_end => {
                self.cases.truncate((self.cases.len() - 1).max(1))
            }
            (_, "uppercase" | "allcaps" | "smallcaps") => self.cases.push(Case::Upper),
            (_, "lowercase") => self.cases.push(Case::Lower),
            _ => drop(
                self.text.dropped.insert(WITHOUT_COUNTERPART.split_whitespace().find(|known| *known == name)?.into()),
            ),
        }
        Some(())
    }
}

/// Converts a tag's colour to CSS, without its alpha.
fn color(value: &str, is_pro: bool) -> Option<&str> {
    let css = match (value, value.len()) {
        ("green", _) if is_pro => "lime",
        (hex, 5) if hex.starts_with('#') => hex.get(..4)?,
        (hex, 9) if hex.starts_with('#') => hex.get(..7)?,
        _ => value,
    };
    css.parse::<Color>().ok().filter(|_| css.chars().all(|it| it == '#' || it.is_ascii_alphanumeric())).map(|_| css)
}

fn length(value: &str, base: f32) -> Option<f32> {
    let digits = value.trim_end_matches(|it: char| it == '%' || it.is_ascii_alphabetic());
    let number = digits.parse().ok().filter(|number: &f32| number.is_finite())?;
    Some(match &value[digits.len()..] {
        "%" => base * number / 100.0,
        "em" => base * number,
        _ if value.starts_with(['+', '-']) => base + number,
        _ => number,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRO: Dialect = Dialect { has_tags: true, is_pro: true, has_escapes: true, case: Case::AsWritten };

    #[test]
    fn tags_that_overlap_become_tags_that_nest() {
        let text = convert("<b>one<i>two</b>three</i>", PRO, 20.0);
        assert_eq!(text.plain, "onetwothree");
        assert_eq!(text.markup.unwrap(), "<b>one</b><b><i>two</i></b><i>three</i>");
    }

    #[test]
    fn a_tag_with_no_counterpart_is_dropped_only_where_unity_knows_it() {
        let text = convert("<u>one</u> <two>", PRO, 20.0);
        assert_eq!(text.plain, "one <two>");
        assert_eq!(Vec::from_iter(text.dropped), ["u"]);
        assert_eq!(convert("<u>one</u>", Dialect { is_pro: false, ..PRO }, 20.0).plain, "<u>one</u>");
    }

    #[test]
    fn sizes_can_be_relative() {
        for (value, expected) in
            [("30", Some(30.0)), ("150%", Some(30.0)), ("2em", Some(40.0)), ("-4", Some(16.0)), ("big", None)]
        {
            assert_eq!(length(value, 20.0), expected, "{value}");
        }
    }
}
