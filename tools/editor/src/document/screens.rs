//! The list of screens, and the commands on it.

use hudlight_engine::UIScreen;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;

use super::{Document, Id, number};

/// A line of the Screens tab.
#[derive(Clone, Debug, PartialEq)]
pub struct ScreenRow {
    /// The screen, or `None` for the row of UI that is under no screen.
    pub id: Option<Id>,
    /// The screen's name, followed by its range of views if another screen has the same name.
    pub title: String,
    /// Any of `hidden`, `pinned`, `name clash` and `N dup`.
    pub tags: Vec<String>,
}

fn limits(screen: &UIScreen) -> [f32; 4] {
    [screen.min_aspect, screen.max_aspect, screen.min_height, screen.max_height]
}

/// Describes the aspects and heights that a screen is for, such as `0.62–1` or `≥ 1, h < 560`.
pub fn range_of(screen: &UIScreen) -> String {
    let span = |prefix: &str, min: f32, max: f32| match (min > 0.0, max > 0.0) {
        (true, true) => Some(format!("{prefix}{min}–{max}")),
        (true, false) => Some(format!("{prefix}≥ {min}")),
        (false, has_max) => has_max.then(|| format!("{prefix}< {max}")),
    };
    let spans = [span("", screen.min_aspect, screen.max_aspect), span("h ", screen.min_height, screen.max_height)];
    spans.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

impl Document {
    /// Whether an element has `component`, itself or from its template.
    pub(crate) fn has_component(&self, id: Id, component: &str) -> bool {
        let is_instance = || self.get(id, &["template"]).is_some();
        let inherits = || serde_json::json!(self.element(id).components).get(component).is_some();
        self.get(id, &["components", component]).is_some_and(|it| !it.is_null()) || (is_instance() && inherits())
    }

    /// The nearest screen among an element and its ancestors.
    pub fn screen_of(&self, id: Id) -> Option<Id> {
        self.tree.ancestors(id).find(|above| self.has_component(*above, "UIScreen"))
    }

    /// Whether both are screens, for different ranges of views. Two screens with the same name and range clash instead.
    pub(super) fn is_variant(&self, one: Id, other: Id) -> bool {
        let [one, other] = [one, other].map(|id| self.element(id).components.screen);
        one.zip(other).is_some_and(|(one, other)| limits(&one) != limits(&other))
    }

    /// The rows of the Screens tab: each screen in scene order, and then the UI that is under no screen.
    pub fn screens(&self) -> Vec<ScreenRow> {
        let (mut screens, mut owners, mut users) =
            (Vec::new(), FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for id in self.elements() {
            let own = self.has_component(id, "UIScreen").then(|| self.element(id).components.screen).flatten();
            let owner = own.as_ref().map(|_| id).or_else(|| *owners.get(&self.tree[id].parent?)?);
            owners.insert(id, owner);
            screens.extend(own.map(|screen| (id, screen)));
            if !self.name(id).is_empty() && self.has_component(id, "UINode") {
                users.entry(self.name(id)).or_default().push(owner);
            }
        }
        // A name may be used once in each variant of one screen.
        let mut duplicates = FxHashMap::<_, usize>::default();
        for owners in users.values().filter(|owners| owners.len() > 1) {
            let (distinct, name_of): (FxHashSet<_>, _) =
                (owners.iter().copied().collect(), |owner: &Option<Id>| owner.map(|it| self.name(it)));
            if distinct.len() < owners.len() || distinct.iter().any(|owner| name_of(owner) != name_of(&owners[0])) {
                for owner in distinct {
                    *duplicates.entry(owner).or_default() += 1;
                }
            }
        }

        let duplicated = |owner| duplicates.get(&owner).map(|count| format!("{count} dup"));
        let row = |(id, screen): &(Id, UIScreen)| {
            let name = self.name(*id);
            let mut namesakes = screens
                .iter()
                .filter(|(other, _)| other != id && !name.is_empty() && self.name(*other) == name)
                .peekable();
            let range = namesakes.peek().map(|_| range_of(screen)).unwrap_or_default();
            let clashes = namesakes.any(|(_, other)| limits(other) == limits(screen));
            let tags =
                [(!screen.visible || !screen.enabled, "hidden"), (screen.pinned, "pinned"), (clashes, "name clash")];
            let tags =
                tags.into_iter().filter(|(is_so, _)| *is_so).map(|(_, tag)| tag.into()).chain(duplicated(Some(*id)));
            ScreenRow { id: Some(*id), title: format!("{name}  {range}").trim().into(), tags: tags.collect() }
        };
        let loose = ScreenRow { id: None, title: "(Loose nodes)".into(), tags: duplicated(None).into_iter().collect() };
        screens.iter().map(row).chain([loose]).collect()
    }

    /// The top-level entities that hold UI which is under no screen, and so could become screens.
    pub fn loose_groups(&self) -> Vec<Id> {
        let is_loose = |id: Id| self.has_component(id, "UINode") && self.screen_of(id).is_none();
        self.tree[Id::SCENE]
            .children
            .iter()
            .copied()
            .filter(|top| self.tree.descendants(*top).into_iter().any(is_loose))
            .collect()
    }

    /// Adds a `UIScreen` to an element. Nothing is moved or renamed.
    pub fn make_screen(&mut self, id: Id) -> Result<(), String> {
        self.set(id, &["components", "UIScreen"], Some(json!({})))
    }

    /// Copies a screen under the same name, and gives the copy the narrower part of its range of aspects.
    pub fn add_variant(&mut self, id: Id) -> Result<Id, String> {
        let screen = self.element(id).components.screen.ok_or("only a screen can have variants")?;
        let name = Some(self.name(id))
            .filter(|name| !name.is_empty())
            .ok_or("variants share a name, so name the screen first")?
            .to_owned();
        let copy = self.duplicate(&[id]).pop().ok_or("the screen cannot be copied")?;
        self.set_name(copy, &name);
        let (min, max) = (screen.min_aspect, if screen.max_aspect > 0.0 { screen.max_aspect } else { f32::INFINITY });
        // Between upright and wide, then between phones and tablets, and then between desktops.
        let split = [1.0, 0.62, 1.5, 2.0].into_iter().find(|split| min < *split && *split < max);
        let split = split.unwrap_or(if max.is_finite() { min.midpoint(max) } else { min * 1.5 });
        self.set_field(id, "UIScreen", "minAspect", Some(number(split)))?;
        self.set_field(copy, "UIScreen", "maxAspect", Some(number(split)))?;
        if split == 1.0 && screen.design_width > screen.design_height && screen.design_height > 0.0 {
            self.set_field(copy, "UIScreen", "designWidth", Some(number(screen.design_height)))?;
            self.set_field(copy, "UIScreen", "designHeight", Some(number(screen.design_width)))?;
        }
        Ok(copy)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::document::tests::parse;

    #[test]
    fn screens_are_listed_with_their_ranges_and_tags() {
        let screen = |name: &str, fields: Value, child: &str| json!({"name": name, "components": {"UIScreen": fields}, "children": [{"name": child, "components": {"UINode": {}}}]});
        let entities = [
            screen("HUD", json!({"pinned": true}), "Score"),
            screen("Pause", json!({"visible": false}), "Back"),
            screen("Twin", json!({}), "Back"),
            screen("Twin", json!({}), "Only"),
            json!({"name": "Stray", "children": [{"name": "Label", "components": {"UINode": {}}}]}),
        ];
        let mut document = parse(&json!({"entities": entities}).to_string());
        let [hud, pause, stray] = ["HUD", "Pause", "Stray"].map(|name| document.find(name).unwrap());
        let upright = document.add_variant(hud).unwrap();
        document.add_variant(upright).unwrap();
        document.duplicate(&[pause]);
        assert_eq!(document.loose_groups(), [stray]);
        document.make_screen(stray).unwrap();
        let rows: Vec<_> =
            document.screens().iter().map(|row| format!("{}: {}", row.title, row.tags.join(", "))).collect();
        let expected = [
            "HUD  ≥ 1: pinned",
            "HUD  0.62–1: pinned",
            "HUD  < 0.62: pinned",
            "Pause: hidden, 1 dup",
            "Pause 2: hidden, 1 dup",
            "Twin: name clash, 1 dup",
            "Twin: name clash",
            "Stray: ",
            "(Loose nodes): ",
        ];
        assert_eq!(rows, expected);
    }
}
