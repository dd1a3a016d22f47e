//! Turns the colours of CSS Color 4 and 5 into the hexadecimal ones that usvg reads.

use csscolorparser::Color;

use super::css;
use super::css::Function;

const FUNCTIONS: &[&str] =
    &["rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color", "color-mix", "light-dark"];
const MAX_NESTING: u32 = 16;

pub(super) fn is_color_property(name: &str) -> bool {
    matches!(name, "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "lighting-color" | "filter")
}

/// Whether `text` has a colour that usvg may misread. It reads the forms with commas.
pub(super) fn has_modern_color(mut text: &str) -> bool {
    if text.contains("rebeccapurple") {
        return true;
    }
    while let Some(Function { name, arguments, after, .. }) = css::find_function(text, FUNCTIONS) {
        let is_legacy =
            matches!(name, "rgb" | "rgba" | "hsl" | "hsla") && arguments.contains(',') && !arguments.ends_with('%');
        if !is_legacy {
            return true;
        }
        text = after;
    }
    false
}

/// `value` with each of its colours in hexadecimal, or `None` if one is not valid.
pub(super) fn to_hex(value: &str) -> Option<String> {
    if value.eq_ignore_ascii_case("rebeccapurple") {
        return Some("#663399".into());
    }
    replace(value, 0)
}

fn replace(mut value: &str, depth: u32) -> Option<String> {
    let mut replaced = String::new();
    while let Some(Function { before, name, arguments, after }) = css::find_function(value, FUNCTIONS) {
        if depth > MAX_NESTING {
            return None;
        }
        let color = match &*name.to_ascii_lowercase() {
            // An image is drawn as on a light page.
            "light-dark" => replace(css::split(arguments, b',').next()?, depth + 1)?,
            "color-mix" => mix(&replace(arguments, depth + 1)?)?.clamp().to_css_hex().to_string(),
            name => csscolorparser::parse(&format!("{name}({arguments})")).ok()?.clamp().to_css_hex().to_string(),
        };
        replaced.extend([before, &color]);
        value = after;
    }
    Some(replaced + value)
}

/// The arguments of a `color-mix()` whose own colours have no brackets. Hues go the shorter way round.
fn mix(arguments: &str) -> Option<Color> {
    let parts: Vec<_> = arguments.split(',').map(str::trim).collect();
    let (space, first, second) = match parts[..] {
        [method, first, second] => (method.strip_prefix("in")?.split_whitespace().next()?, first, second),
        [first, second] => ("oklab", first, second),
        _ => return None,
    };
    let [(first, first_weight), (second, second_weight)] = [color_and_weight(first)?, color_and_weight(second)?];
    let first_weight = first_weight.or(second_weight.map(|weight| 1.0 - weight)).unwrap_or(0.5);
    let total = Some(first_weight + second_weight.unwrap_or(1.0 - first_weight)).filter(|total| *total > 0.0)?;

    type Space = (fn(&Color) -> [f32; 4], fn(f32, f32, f32, f32) -> Color, Option<(usize, f32)>);
    // The last is which channel is a hue, and what a whole turn of it is.
    let (channels, from_channels, hue): Space = match space {
        "srgb" => (Color::to_array, Color::new, None),
        "srgb-linear" | "xyz" | "xyz-d50" | "xyz-d65" => (Color::to_linear_rgba, Color::from_linear_rgba, None),
        "display-p3" => (Color::to_display_p3, Color::from_display_p3, None),
        "lab" => (Color::to_laba, Color::from_laba, None),
        "oklab" => (Color::to_oklaba, Color::from_oklaba, None),
        "hsl" => (Color::to_hsla, Color::from_hsla, Some((0, 360.0))),
        "hwb" => (Color::to_hwba, Color::from_hwba, Some((0, 360.0))),
        "lch" => (Color::to_lcha, Color::from_lcha, Some((2, std::f32::consts::TAU))),
        "oklch" => (Color::to_oklcha, Color::from_oklcha, Some((2, std::f32::consts::TAU))),
        _ => return None,
    };
    let (from, to, along) = (channels(&first), channels(&second), 1.0 - first_weight / total);
    let alpha = first.a * (1.0 - along) + second.a * along;
    // Colours are mixed premultiplied.
    let weight = if alpha > 0.0 { second.a * along / alpha } else { along };
    let mut mixed = [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * weight);
    if let Some((channel, turn)) = hue {
        // A grey has no hue of its own.
        let is_grey = |color: &Color| color.r == color.g && color.g == color.b;
        let start = if is_grey(&first) { to[channel] } else { from[channel] };
        let way = if is_grey(&second) { 0.0 } else { (to[channel] - start + turn / 2.0).rem_euclid(turn) - turn / 2.0 };
        mixed[channel] = (start + way * along).rem_euclid(turn);
    }
    Some(from_channels(mixed[0], mixed[1], mixed[2], alpha * total.min(1.0)))
}

fn color_and_weight(text: &str) -> Option<(Color, Option<f32>)> {
    let (mut color, mut weight) = (None, None);
    for word in text.split_whitespace() {
        match word.strip_suffix('%') {
            Some(number) => weight = Some(number.parse::<f32>().ok()? / 100.0),
            None => color = Some(csscolorparser::parse(word).ok()?),
        }
    }
    Some((color?, weight))
}
