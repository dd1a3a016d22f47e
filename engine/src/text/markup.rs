//! Rich text's markup. Only [`UIRichText`](crate::UIRichText) and rich messages come through here.

use hudlight_core::component::{Args, ResolveVariables, parse_variable};
use hudlight_core::model::Color;
use hudlight_core::spelling::did_you_mean;
use serde::Deserialize;
use smol_str::SmolStr;

use super::arguments::{Expansion, TooLong, is_isolate, plain};
use crate::tree::Span;

/// What an icon is in the text.
const ICON: char = '\u{fffc}';

const ENTITIES: [(&str, char); 5] = [("&lt;", '<'), ("&gt;", '>'), ("&quot;", '"'), ("&#123;", '{'), ("&amp;", '&')];

/// Markup that shows exactly `text`.
pub fn escape_markup(text: &str) -> String {
    ENTITIES.iter().rev().fold(text.into(), |text, (entity, letter)| text.replace(*letter, entity))
}

fn unescape(markup: &str) -> String {
    ENTITIES.iter().fold(markup.into(), |text, (entity, letter)| text.replace(entity, &letter.to_string()))
}

/// Puts each argument in place of its `{name}`, as text, within `room` bytes. Also gives the first name that has none.
pub(crate) fn substitute<'a>(markup: &'a str, args: &Args, room: usize) -> Result<(String, Option<&'a str>), TooLong> {
    let (mut filled, mut unfilled) = (Expansion::new(room, true), None);
    let mut pieces = markup.split('{');
    filled.push(pieces.next().unwrap_or_default())?;
    for piece in pieces {
        let placeholder = piece.split_once('}');
        if let Some((value, rest)) = placeholder.and_then(|(name, rest)| Some((args.get(name)?, rest))) {
            filled.push_argument(&plain(value), false)?;
            filled.push(rest)?;
        } else {
            unfilled = unfilled.or(placeholder.map(|(name, _)| name));
            filled.push("{")?;
            filled.push(piece)?;
        }
    }
    Ok((filled.finish(), unfilled))
}

/// Braces may be meant as text, so a `{name}` with no argument is a fault only if one with a like name goes unused.
pub(crate) fn misspelt_argument(name: &str, markup: &str, args: &Args) -> Option<String> {
    const MAX_COMPARED: usize = 16;
    let given = args.keys().take(MAX_COMPARED).map(|given| given.as_str());
    let hint = did_you_mean(name, given.filter(|given| !markup.contains(&format!("{{{given}}}"))));
    (!hint.is_empty()).then(|| format!("its rich text has no argument named {name:?}{hint}"))
}

/// The text and its spans. A tag that is not understood stays as text, and is described to `report`.
pub(crate) fn parse(markup: &str, resolve: &ResolveVariables, mut report: impl FnMut(String)) -> (String, Vec<Span>) {
    let (mut text, mut spans) = (String::new(), Vec::<Span>::new());
    let needs_isolates = super::may_run_right_to_left(markup);
    let mut add = |words: &str, style: &mut Span| {
        let start = text.len();
        if let Some((first, _)) = &mut style.ruby {
            *first = (*first).min(start as u32);
        }
        text.extend(words.split(|letter| !needs_isolates && is_isolate(letter)));
        spans.extend((text.len() > start).then(|| Span { end: text.len() as u32, ..style.clone() }));
    };
    let (mut open, mut style) = (Vec::<(&str, Span)>::new(), Span::default());
    let mut pieces = markup.split('<');
    add(&unescape(pieces.next().unwrap_or_default()), &mut style);
    for piece in pieces {
        let tagged = piece
            .split_once('>')
            .filter(|(tag, _)| tag.starts_with(|first: char| first == '/' || first.is_alphabetic()));
        let Some((tag, rest)) = tagged else {
            add(&format!("<{}", unescape(piece)), &mut style);
            continue;
        };
        let (name, value) = tag.split_once('=').unwrap_or((tag, ""));
        let outcome = match name.strip_prefix('/') {
            Some(name) => match open.pop_if(|(last, _)| last.eq_ignore_ascii_case(name)) {
                Some((_, outer)) => Ok(outer),
                None => Err("it does not close the last tag that was opened".into()),
            },
            None => styled(&style, name, &unescape(&value.trim_matches('"').replace(is_isolate, "")), resolve),
        };
        match outcome {
            Ok(mut inner) if inner.icon.is_some() => add(&ICON.to_string(), &mut inner),
            Ok(inner) if name.starts_with('/') => style = inner,
            Ok(inner) => open.push((name, std::mem::replace(&mut style, inner))),
            Err(cause) => {
                report(format!("the tag <{tag}> is shown as text: {cause}"));
                add(&format!("<{tag}>"), &mut style);
            }
        }
        add(&unescape(rest), &mut style);
    }
    (text, spans)
}

fn styled(outer: &Span, tag: &str, written: &str, resolve: &ResolveVariables) -> Result<Span, String> {
    let is_text = ["link", "ruby"].iter().any(|name| tag.eq_ignore_ascii_case(name));
    let value = if parse_variable(written).is_some() && !is_text { resolve(&written.into())? } else { written.into() };
    let number = |most: f32| {
        let number = value.as_f64().map(|number| number as f32).or_else(|| value.as_str()?.parse().ok());
        let number = number.filter(|number| (1.0..=most).contains(number));
        number.ok_or(format!("it needs a number from 1 to {most}"))
    };
    let reach = |usual: f32| match written {
        "" => Ok(usual),
        _ => {
            written.parse().ok().filter(|ems| (0.0..=0.5).contains(ems)).ok_or("it takes a distance from 0 to 0.5 ems")
        }
    };
    let name = || {
        value
            .as_str()
            .filter(|name| !name.is_empty())
            .map(SmolStr::from)
            .ok_or(format!("it needs a value, as in <{tag}=…>"))
    };
    let mut inner = outer.clone();
    match tag.to_ascii_lowercase().as_str() {
        "b" => inner.weight = Some(800),
        "i" => inner.is_italic = true,
        "color" => inner.color = Some(Color::deserialize(&value).map_err(|fault| fault.to_string())?),
        "weight" => inner.weight = Some(number(1000.0)? as u16),
        "size" => inner.size = Some(number(10_000.0)?),
        "icon" => inner.icon = Some(value.as_str().unwrap_or_default().into()),
        "u" => inner.is_underlined = true,
        "s" => inner.is_struck = true,
        "font" => inner.family = Some(name()?),
        "wave" => inner.wave = reach(0.12)?,
        "shake" => inner.shake = reach(0.06)?,
        // Where it starts is filled in by the first text that is added.
        "ruby" => inner.ruby = Some((u32::MAX, written.into())),
        "link" => {
            inner.link = Some(written.into());
            inner.is_underlined = true;
            inner.color =
                resolve(&"var(--link)".into()).ok().and_then(|color| Color::deserialize(color).ok()).or(outer.color);
        }
        _ => {
            const TAGS: &str = "b, i, u, s, color, weight, size, font, icon, link, ruby, wave and shake";
            return Err(format!("the tags are {TAGS}; write &lt; for a plain <"));
        }
    }
    Ok(inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text and spans of `markup`, and what was reported.
    fn parsed(markup: &str) -> (String, Vec<Span>, Vec<String>) {
        let mut reports = Vec::new();
        let (text, spans) = parse(markup, &|value| Ok(value.clone()), |report| reports.push(report));
        (text, spans, reports)
    }

    #[test]
    fn nested_tags_add_to_the_style_around_them() {
        let (text, spans, reports) = parsed("a<b>b<i>c</i>d</B>e");
        assert_eq!(text, "abcde");
        let styles: Vec<_> = spans.iter().map(|span| (span.end, span.weight, span.is_italic)).collect();
        let bold = Some(800);
        assert_eq!(styles, [(1, None, false), (2, bold, false), (3, bold, true), (4, bold, false), (5, None, false)]);
        assert!(reports.is_empty());
    }

    #[test]
    fn an_icon_is_one_character_and_needs_no_closing_tag() {
        let (text, spans, _) = parsed("<icon=\"coin\">5");
        assert_eq!(text, format!("{ICON}5"));
        let icons: Vec<_> = spans.iter().map(|span| span.icon.as_deref()).collect();
        assert_eq!(icons, [Some("coin"), None]);
    }

    #[test]
    fn a_bad_tag_stays_as_text_and_is_reported() {
        for markup in ["<blink>x", "<size=0>x", "<color=nope>x", "x</b>"] {
            let (text, _, reports) = parsed(markup);
            assert_eq!(text, markup);
            assert_eq!(reports.len(), 1, "{markup}");
        }
    }

    #[test]
    fn a_less_than_sign_that_starts_no_tag_is_text() {
        let (text, _, reports) = parsed("1 < 2 > 0 <3");
        assert_eq!(text, "1 < 2 > 0 <3");
        assert!(reports.is_empty());
    }

    #[test]
    fn escaped_text_comes_back_as_it_was() {
        for text in ["<b>bold</b>", "&lt; is <", "&amp;amp;", "\"quoted\" & <icon=x>"] {
            assert_eq!(parsed(&escape_markup(text)).0, text);
        }
    }

    #[test]
    fn an_argument_is_never_markup() {
        let args = Args::from([("name".into(), "<i>{other}".into())]);
        let (markup, unfilled) = substitute("<b>{name}</b> {gold}", &args, 1000).unwrap();
        assert_eq!(parsed(&markup).0, "<i>{other} {gold}");
        assert_eq!(unfilled, Some("gold"));
    }
}
