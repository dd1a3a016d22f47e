//! Converts Unity's rich text to the engine's markup. Unity's tags need not nest, so each run of text gets tags of its
//! own.

use std::collections::BTreeSet;

use hudlight_engine::{Color, SmolStr, escape_markup};

use crate::assets::SpriteChoice;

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
const WITHOUT_COUNTERPART: &str = "align alpha cspace font font-weight gradient indent line-height line-indent margin margin-left \
    margin-right mark mspace nobr page pos rotate space style sub sup voffset width";

/// Gives the id of the image for a `<sprite>` tag, from the name of its asset, if it has one, and its choice.
pub type FindSprite<'a> = dyn FnMut(Option<&str>, SpriteChoice) -> Option<SmolStr> + 'a;

pub fn convert(source: &str, dialect: Dialect, size: f32, find_sprite: &mut FindSprite) -> Text {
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
            Some((tag, after))
                if dialect.is_pro && attributes(tag).next().is_some_and(|(name, _)| name == "sprite") =>
            {
                let (asset, choice) = sprite_of(tag);
                writer.markup.extend(find_sprite(asset, choice).map(|id| format!("<icon={}>", escape_markup(&id))));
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
        let tags: Vec<_> = ["link", "b", "i", "u", "s", "color", "size"].into_iter().filter_map(innermost).collect();
        self.markup.extend(tags.iter().map(|(name, value)| format!("<{name}{value}>")));
        self.markup += &escape_markup(&words);
        self.markup.extend(tags.iter().rev().map(|(name, _)| format!("</{name}>")));
        self.text.plain += &words;
    }

    /// Applies a tag. Returns `None` if Unity would show it as text.
    fn apply_tag(&mut self, tag: &str, is_pro: bool, size: f32) -> Option<()> {
        // A link's id keeps its case.
        let link = attributes(tag).find(|(name, _)| name == "link" || name == "href").map_or("", |(_, id)| id);
        let tag = if is_pro && tag.starts_with('#') { format!("color={tag}") } else { tag.to_ascii_lowercase() };
        let (name, value) = tag.split_once(['=', ' ']).unwrap_or((&tag, ""));
        let (is_end, name, value) =
            (name.starts_with('/'), name.trim_start_matches('/'), value.trim_matches(['"', '\'', ' ']));
        let ours = match name {
            "a" | "link" if is_pro => Some("link"),
            "s" | "strikethrough" if is_pro => Some("s"),
            "u" if is_pro => Some("u"),
            _ => ["b", "i", "color", "size"].into_iter().find(|ours| *ours == name),
        };
        match (ours, name) {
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
            (Some("link"), _) => self.open.push(("link", format!("={}", escape_markup(link)))),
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

/// The `name=value` pairs of a tag, its own name first. Names come in lower case, and a value may be in quotes.
fn attributes(mut tag: &str) -> impl Iterator<Item = (String, &str)> {
    std::iter::from_fn(move || {
        let rest = Some(tag.trim_start()).filter(|rest| !rest.is_empty())?;
        let (name, rest) = rest.split_at(rest.find(['=', ' ']).unwrap_or(rest.len()));
        let value;
        (value, tag) = match (rest.strip_prefix("=\""), rest.strip_prefix('=')) {
            (Some(quoted), _) => quoted.split_once('"').unwrap_or((quoted, "")),
            (None, Some(bare)) => bare.split_once(' ').unwrap_or((bare, "")),
            (None, None) => ("", rest),
        };
        Some((name.to_ascii_lowercase(), value))
    })
}

/// Reads `<sprite=3>`, `<sprite name="coin">` and `<sprite="Asset" index=3>`.
fn sprite_of(tag: &str) -> (Option<&str>, SpriteChoice<'_>) {
    let (mut asset, mut choice) = (None, SpriteChoice::Index(0));
    for (name, value) in attributes(tag) {
        match (name.as_str(), value.parse()) {
            ("sprite" | "index", Ok(index)) => choice = SpriteChoice::Index(index),
            ("sprite", Err(_)) if !value.is_empty() => asset = Some(value),
            ("name", _) => choice = SpriteChoice::Name(value),
            _ => {}
        }
    }
    (asset, choice)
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

    fn convert(source: &str, dialect: Dialect, size: f32) -> Text {
        super::convert(source, dialect, size, &mut |asset, choice| {
            Some(format!("{asset:?} {choice:?}").replace('"', "").into())
        })
    }

    #[test]
    fn links_lines_and_sprites_are_kept() {
        let markup = |source| convert(source, PRO, 20.0).markup.unwrap();
        assert_eq!(
            markup(r#"<link="Old Mill">a<U>b</link>c"#),
            "<link=Old Mill>a</link><link=Old Mill><u>b</u></link><u>c</u>"
        );
        assert_eq!(
            markup(r#"<sprite=3><sprite="My Icons" name="Coin">"#),
            "<icon=None Index(3)><icon=Some(My Icons) Name(Coin)>"
        );
    }

    #[test]
    fn tags_that_overlap_become_tags_that_nest() {
        let text = convert("<b>one<i>two</b>three</i>", PRO, 20.0);
        assert_eq!(text.plain, "onetwothree");
        assert_eq!(text.markup.unwrap(), "<b>one</b><b><i>two</i></b><i>three</i>");
    }

    #[test]
    fn a_tag_with_no_counterpart_is_dropped_only_where_unity_knows_it() {
        let text = convert("<mark>one</mark> <two>", PRO, 20.0);
        assert_eq!(text.plain, "one <two>");
        assert_eq!(Vec::from_iter(text.dropped), ["mark"]);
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
