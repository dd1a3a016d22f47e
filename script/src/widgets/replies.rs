//! What a widget's hooks return, from its JSON to the engine's types. `hudlight.d.ts` documents each.

use hudlight_engine::accesskit::{Node, Orientation, Role};
use hudlight_engine::component::ranges;
use hudlight_engine::widget::{HitShape, NaturalSize, PartPlacement, PartStyle, Size, States, WidgetStyle};
use hudlight_engine::{Cursor, Element, Rect, SmolStr, TextAlign, TextVAlign, Vec2, WidgetValue};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::api::with_nearest_variant;

/// The most elements in one widget's default parts.
const MAX_PARTS: usize = 1000;

pub(super) fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| {
        // The place is in a text that the widget's author never sees.
        let place = format!(" at line {} column {}", error.line(), error.column());
        with_nearest_variant(error.to_string().replace(&place, ""))
    })
}

pub(super) fn from_json<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    T::deserialize(json).map_err(|error| with_nearest_variant(error.to_string()))
}

/// A number that is held within what layout can work with.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(from = "f32")]
pub(super) struct Number(pub f32);

impl From<f32> for Number {
    fn from(number: f32) -> Self {
        Self(number.clamp(*ranges::ANY.start(), *ranges::ANY.end()))
    }
}

/// The fields that a hook changed.
pub(super) type Changes = Vec<(String, Value)>;

/// What `sync`, `event` or `tick` did.
#[derive(Deserialize)]
pub(super) struct Outcome {
    pub fields: Changes,
    pub state: String,
    pub commands: Vec<Command>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Command {
    StylePart(String, PartStyleReply),
    RequestAnimationFrame,
    SetTimeout(Option<Number>),
    Submit,
    Focus,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PartStyleReply {
    slide: Option<Slide>,
    span: Option<Span>,
    rect: Option<Exact>,
    rotation: Number,
    hidden: bool,
    handle: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Slide {
    x: Option<Number>,
    y: Option<Number>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Span {
    from: Number,
    to: Number,
    #[serde(default)]
    vertical: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Exact {
    x: Number,
    y: Number,
    w: Number,
    h: Number,
}

impl From<PartStyleReply> for PartStyle {
    fn from(PartStyleReply { slide, span, rect, rotation, hidden, handle }: PartStyleReply) -> Self {
        let share = |number: Number| number.0.clamp(0.0, 1.0);
        let slide = slide.map(|Slide { x, y }| PartPlacement::Slide { x: x.map(share), y: y.map(share) });
        let span = span.map(|Span { from, to, vertical }| PartPlacement::Span {
            vertical,
            from: share(from).min(share(to)),
            to: share(from).max(share(to)),
        });
        let rect = rect.map(|Exact { x, y, w, h }| {
            PartPlacement::Exact(Rect { x: x.0, y: y.0, w: w.0.max(0.0), h: h.0.max(0.0) })
        });
        Self {
            placement: rect.or(span).or(slide),
            rotation: rotation.0,
            scale: None,
            is_hidden: hidden,
            is_handle: handle,
        }
    }
}

/// What `value`, `measure` and `hitShape` give, which depends on the fields alone.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Derived {
    value: Option<WidgetValue>,
    size: Option<Measure>,
    shape: Option<Shape>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a size: an object with a width or a height")]
struct Measure {
    width: Option<Number>,
    height: Option<Number>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Shape {
    Box,
    Ellipse,
    Ring(Number),
    Polygon(Vec<[Number; 2]>),
}

impl Derived {
    pub fn value(&self) -> Option<WidgetValue> {
        Some(match self.value.clone()? {
            WidgetValue::Number(number) => Number::from(number).0.into(),
            WidgetValue::Vector(vector) => vector.map(|number| Number::from(number).0).into(),
            other => other,
        })
    }

    pub fn natural_size(&self) -> NaturalSize {
        let side = |side: Option<Number>| side.map_or(Size::Content, |px| Size::Px(px.0.max(0.0)));
        self.size.map(|size| NaturalSize { width: side(size.width), height: side(size.height) }).unwrap_or_default()
    }

    pub fn hit_shape(&self) -> HitShape {
        match &self.shape {
            None | Some(Shape::Box) => HitShape::Box,
            Some(Shape::Ellipse) => HitShape::Ellipse,
            Some(Shape::Ring(hole)) => HitShape::Ring(hole.0),
            Some(Shape::Polygon(corners)) => {
                HitShape::Polygon(corners.iter().map(|[x, y]| Vec2::new(x.0, y.0)).collect())
            }
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Style {
    text: Option<SmolStr>,
    hides_text: bool,
    text_align: Option<TextAlign>,
    text_v_align: Option<TextVAlign>,
    cursor: Option<Cursor>,
    states: std::collections::BTreeMap<State, Option<bool>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
enum State {
    Checked,
    Focused,
    Accepting,
    Hovered,
    Held,
    Disabled,
}

impl Style {
    /// Leaves what it does not set, which another of the element's widgets may have.
    pub fn apply(self, style: &mut WidgetStyle) {
        style.text = self.text.or(style.text.take());
        style.hides_text |= self.hides_text;
        style.text_align = self.text_align.or(style.text_align);
        style.text_v_align = self.text_v_align.or(style.text_v_align);
        style.cursor = self.cursor.or(style.cursor);
        for (state, is_on) in self.states {
            let state = match state {
                State::Checked => States::CHECKED,
                State::Focused => States::FOCUSED,
                State::Accepting => States::ACCEPTING,
                State::Hovered => States::HOVERED,
                State::Held => States::HELD,
                State::Disabled => States::DISABLED,
            };
            match is_on {
                Some(true) => style.states_on |= state,
                Some(false) => style.states_off |= state,
                None => {}
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Accessibility {
    role: AriaRole,
    value_text: Option<String>,
    value: Option<f64>,
    min: Option<f64>,
    max: Option<f64>,
    step: Option<f64>,
    checked: Option<bool>,
    vertical: Option<bool>,
    description: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum AriaRole {
    Button,
    Checkbox,
    Group,
    Img,
    Link,
    Meter,
    Progressbar,
    Radio,
    Slider,
    Spinbutton,
    Status,
    Switch,
    Tab,
    Timer,
}

impl Accessibility {
    pub fn apply(self, node: &mut Node) {
        node.set_role(match self.role {
            AriaRole::Button => Role::Button,
            AriaRole::Checkbox => Role::CheckBox,
            AriaRole::Group => Role::Group,
            AriaRole::Img => Role::Image,
            AriaRole::Link => Role::Link,
            AriaRole::Meter => Role::Meter,
            AriaRole::Progressbar => Role::ProgressIndicator,
            AriaRole::Radio => Role::RadioButton,
            AriaRole::Slider => Role::Slider,
            AriaRole::Spinbutton => Role::SpinButton,
            AriaRole::Status => Role::Status,
            AriaRole::Switch => Role::Switch,
            AriaRole::Tab => Role::Tab,
            AriaRole::Timer => Role::Timer,
        });
        let numbers = [
            (self.value, Node::set_numeric_value as fn(&mut Node, f64)),
            (self.min, Node::set_min_numeric_value),
            (self.max, Node::set_max_numeric_value),
            (self.step, Node::set_numeric_value_step),
        ];
        for (number, set) in numbers {
            if let Some(number) = number {
                set(node, number);
            }
        }
        if let Some(text) = self.value_text {
            node.set_value(text);
        }
        if let Some(is_checked) = self.checked {
            node.set_toggled(is_checked.into());
        }
        if let Some(is_vertical) = self.vertical {
            node.set_orientation(if is_vertical { Orientation::Vertical } else { Orientation::Horizontal });
        }
        if let Some(description) = self.description {
            node.set_description(description);
        }
    }
}

/// Templates and scripts' components are refused, since through them a widget could be among its own parts.
pub(super) fn parts(json: &str) -> Result<Vec<Element>, String> {
    let parts: Option<Vec<Value>> = parse(json)?;
    let parts = parts.iter().flatten().map(|part| Element::from_value(part).map_err(|error| error.to_string()));
    let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
    let mut waiting: Vec<_> = parts.iter().collect();
    for _ in 0..=MAX_PARTS {
        let Some(part) = waiting.pop() else { return Ok(parts) };
        if let Some(key) =
            part.other.keys().map(String::as_str).chain((!part.template.is_empty()).then_some("template")).next()
        {
            return Err(format!("a part has a name, components and children, and no {key:?}"));
        }
        if let Some(name) = part.components.other.keys().next() {
            return Err(format!("a part can have only components that are written in Rust, and {name:?} is not one"));
        }
        waiting.extend(&part.children);
    }
    Err(format!("a widget may have up to {MAX_PARTS} parts"))
}
