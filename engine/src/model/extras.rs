//! The components that few elements have. This one list gives each its place in files, storage, the world and scripts.

use std::borrow::{BorrowMut, Cow};
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::*;

/// A component that goes beside a [`UINode`], or in the world: see [`Ui::get`](crate::Ui::get) and
/// [`Element::with`](crate::Element::with).
pub trait Extra: Component {
    #[doc(hidden)]
    const BIT: Has;

    #[doc(hidden)]
    fn within(components: &Components) -> &Option<Box<Self>>;

    #[doc(hidden)]
    fn within_mut(components: &mut Components) -> &mut Option<Box<Self>>;

    #[doc(hidden)]
    fn table(tables: &Tables) -> &Table<Self>;

    #[doc(hidden)]
    fn table_mut(tables: &mut Tables) -> &mut Table<Self>;
}

pub type Table<T> = rustc_hash::FxHashMap<crate::tree::Slot, T>;

/// Calls `$callback!` with every extra component: its field, type, name in a file, and flag.
macro_rules! list_extras {
    ($callback:ident $($arguments:tt)*) => {
        $callback! { $($arguments)*
            container UIContainer "UIContainer" CONTAINER 0,
            layout_item UILayoutItem "UILayoutItem" LAYOUT_ITEM 1,
            rect_transform RectTransform "RectTransform" RECT_TRANSFORM 2,
            safe_area SafeArea "SafeArea" SAFE_AREA 3,
            scroll UIScroll "UIScroll" SCROLL 4,
            list UIList "UIList" LIST 5,
            group UIGroup "UIGroup" GROUP 6,
            box_style UIBoxStyle "UIBoxStyle" BOX_STYLE 7,
            sprite_style UISpriteStyle "UISpriteStyle" SPRITE_STYLE 8,
            text_style UITextStyle "UITextStyle" TEXT_STYLE 9,
            rich_text UIRichText "UIRichText" RICH_TEXT 10,
            localized UILocalized "UILocalized" LOCALIZED 11,
            states UIStates "UIStates" STATES 12,
            checkbox UICheckbox "UICheckbox" CHECKBOX 13,
            slider UISlider "UISlider" SLIDER 14,
            dropdown UIDropdown "UIDropdown" DROPDOWN 15,
            progress UIProgress "UIProgress" PROGRESS 16,
            text_field UITextField "UITextField" TEXT_FIELD 17,
            tooltip UITooltip "UITooltip" TOOLTIP 18,
            draggable UIDraggable "UIDraggable" DRAGGABLE 19,
            drop_target UIDropTarget "UIDropTarget" DROP_TARGET 20,
            part UIPart "UIPart" PART 21,
            navigation UINavigation "UINavigation" NAVIGATION 22,
            shader UIShader "UIShader" SHADER 23,
            follow UIFollow "UIFollow" FOLLOW 24,
            surface UISurface "UISurface" SURFACE 25,
            canvas Canvas "Canvas" CANVAS 26,
            transform Transform "Transform" TRANSFORM 27,
            camera Camera "Camera" CAMERA 28,
            sprite Sprite "Sprite" SPRITE 29,
            shape Shape2D "Shape2D" SHAPE 30,
        }
    };
}

/// Repeats `$body` with `$alias` standing for each extra component's type in turn.
macro_rules! for_each_extra {
    (@ $alias:ident $body:block $($field:ident $type:ident $name:literal $flag:ident $bit:literal,)+) => {
        $({
            type $alias = $crate::$type;
            $body
        })+
    };
    ($alias:ident => $body:block) => {{
        $crate::model::list_extras!(for_each_extra @ $alias $body);
    }};
}

pub(crate) use {for_each_extra, list_extras};

macro_rules! define {
    ($($field:ident $type:ident $name:literal $flag:ident $bit:literal,)+) => {
        /// The components of an [`Element`](crate::Element).
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(expecting = "an object of components, by name")]
        pub struct Components {
            /// Makes it a screen.
            #[serde(rename = "UIScreen", skip_serializing_if = "Option::is_none")]
            pub screen: Option<UIScreen>,
            /// Makes it draw.
            #[serde(rename = "UINode", skip_serializing_if = "Option::is_none")]
            pub node: Option<UINode>,
            /// Plays a clip on it.
            #[serde(rename = "UIAnimator", skip_serializing_if = "Option::is_none")]
            pub animator: Option<UIAnimator>,
            $(
                #[doc = concat!("Its [`", $name, "`].")]
                #[serde(rename = $name, skip_serializing_if = "Option::is_none")]
                pub $field: Option<Box<$type>>,
            )+
            /// Components that are not the engine's, such as `Script`.
            #[serde(flatten)]
            pub other: BTreeMap<String, Value>,
        }

        impl Components {
            /// The names of the engine's own.
            pub const NAMES: &[&str] = &["UINode", "UIScreen", "UIAnimator", $($name),+];

            #[inline]
            pub(crate) fn has_extras(&self) -> bool {
                false $(| self.$field.is_some())+
            }

            pub(crate) fn mask(&self) -> Has {
                Has::empty() $(| if self.$field.is_some() { Has::$flag } else { Has::empty() })+
            }
        }

        bitflags::bitflags! {
            /// Which extra components an entity has, so that asking costs one that has none a single test.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct Has: u32 {
                $(const $flag = 1 << $bit;)+
            }
        }

        #[derive(Default)]
        pub struct Tables {
            $(pub $field: Table<$type>,)+
        }

        $(impl Extra for $type {
            const BIT: Has = Has::$flag;

            fn within(components: &Components) -> &Option<Box<Self>> {
                &components.$field
            }

            fn within_mut(components: &mut Components) -> &mut Option<Box<Self>> {
                &mut components.$field
            }

            #[inline]
            fn table(tables: &Tables) -> &Table<Self> {
                &tables.$field
            }

            fn table_mut(tables: &mut Tables) -> &mut Table<Self> {
                &mut tables.$field
            }
        })+
    };
}

list_extras!(define);

impl Has {
    pub(crate) const SCROLLS: Self = Self::SCROLL.union(Self::LIST);
    /// Widgets that hold a value for the player to change.
    pub(crate) const INPUT: Self = Self::CHECKBOX.union(Self::SLIDER).union(Self::DROPDOWN).union(Self::TEXT_FIELD);
    /// Widgets that a [`UIPart`] can belong to.
    pub(crate) const OWNS_PARTS: Self = Self::INPUT.union(Self::SCROLLS);
    /// Those under which everything follows its parent.
    pub(crate) const ARRANGES: Self = Self::CONTAINER.union(Self::SCROLLS).union(Self::SAFE_AREA).union(Self::FOLLOW);
    /// Those whose look may depend on a control's state.
    pub(crate) const STATEFUL: Self = Self::STATES.union(Self::PART).union(Self::DROPDOWN).union(Self::TEXT_FIELD);
    /// Those that need a box, and get a blank one on an entity with no [`UINode`].
    pub(crate) const NEEDS_BOX: Self =
        Self::OF_UI.difference(Self::NAVIGATION.union(Self::TOOLTIP).union(Self::STATES).union(Self::SURFACE));
    pub(crate) const FIGURE: Self = Self::SPRITE.union(Self::SHAPE);
    /// Those that leave the element beside them as it is.
    pub(crate) const OF_WORLD: Self = Self::FIGURE.union(Self::TRANSFORM).union(Self::CAMERA).union(Self::CANVAS);
    pub(crate) const OF_UI: Self = Self::all().difference(Self::OF_WORLD);
    /// Those that depend on a place in the world.
    pub(crate) const SPATIAL: Self = Self::OF_WORLD.union(Self::FOLLOW).union(Self::SURFACE);
}

impl Components {
    /// Sets a field by its path: `"text"` for one of [`UINode`]'s, and otherwise as in `"UISlider.value"`. The component is
    /// added if it is missing, unless the field is refused.
    pub fn set_path(&mut self, path: &str, value: &Value) -> Result<(), String> {
        fn set<C: Component, Stored: BorrowMut<C> + Default>(
            own: &mut Option<Stored>,
            key: &str,
            value: &Value,
        ) -> Result<(), String> {
            let was_missing = own.is_none();
            let outcome = own.get_or_insert_default().borrow_mut().set_field(key, value);
            own.take_if(|_| was_missing && outcome.is_err());
            outcome
        }
        let (component, key) = split_path(path);
        match component {
            "UINode" => return set::<UINode, _>(&mut self.node, key, value),
            "UIScreen" => return set::<UIScreen, _>(&mut self.screen, key, value),
            "UIAnimator" => return set::<UIAnimator, _>(&mut self.animator, key, value),
            _ => for_each_extra!(T => {
                if component == T::NAME {
                    return set::<T, _>(T::within_mut(self), key, value);
                }
            }),
        }
        let fields = self.other.get_mut(component).and_then(Value::as_object_mut);
        fields.ok_or_else(|| unknown_component(component))?.insert(key.into(), value.clone());
        Ok(())
    }

    /// The field at that path as a file would have it, if it has the component and that is the engine's.
    pub fn path(&self, path: &str) -> Option<Value> {
        let (component, key) = split_path(path);
        for_each_extra!(T => {
            if component == T::NAME {
                return T::within(self).as_ref()?.field(key).ok();
            }
        });
        match component {
            "UINode" => self.node.as_ref()?.with_widget_defaults(self.mask()).field(key).ok(),
            "UIScreen" => self.screen.as_ref()?.field(key).ok(),
            "UIAnimator" => self.animator.as_ref()?.field(key).ok(),
            _ => None,
        }
    }

    pub(crate) fn repair(&mut self, report: &mut dyn FnMut(String)) {
        self.node.iter_mut().for_each(|node| node.repair(report));
        self.screen.iter_mut().for_each(|screen| screen.repair(report));
        self.animator.iter_mut().for_each(|animator| animator.repair(report));
        for_each_extra!(T => { T::within_mut(self).iter_mut().for_each(|component| component.repair(report)) });
    }

    /// Takes the components of `over`, field by field where it has them already.
    pub(crate) fn overlay(&mut self, over: &Self) {
        fn overlay<C: Component, Stored: BorrowMut<C> + Clone>(own: &mut Option<Stored>, over: &Option<Stored>) {
            match (own.as_mut(), over) {
                (Some(own), Some(over)) => own.borrow_mut().overlay(over.borrow()),
                (None, Some(_)) => own.clone_from(over),
                (_, None) => {}
            }
        }
        overlay::<UINode, _>(&mut self.node, &over.node);
        overlay::<UIScreen, _>(&mut self.screen, &over.screen);
        overlay::<UIAnimator, _>(&mut self.animator, &over.animator);
        for_each_extra!(T => { overlay::<T, _>(T::within_mut(self), T::within(over)) });
        for (name, fields) in &over.other {
            match (self.other.entry(name.clone()).or_default(), fields) {
                (Value::Object(old), Value::Object(new)) => old.extend(new.clone()),
                (old, new) => old.clone_from(new),
            }
        }
    }

    /// As a file should have them. Fields at their defaults are left out, unless that would read back as something else:
    /// where they override a template's or a widget's default look, or turn a canvas's letterbox on.
    pub(crate) fn to_save(&self, is_instance: bool) -> Cow<'_, Self> {
        fn keep_all(component: Option<&mut impl Component>) {
            if let Some(component) = component {
                component.specified_mut().keep_when_saving(|_| true);
            }
        }
        let has = self.mask();
        if !is_instance && !has.intersects(Has::OWN_DEFAULTS | Has::CANVAS) {
            return Cow::Borrowed(self);
        }
        let mut saved = self.clone();
        if is_instance {
            keep_all(saved.node.as_mut());
            keep_all(saved.screen.as_mut());
            keep_all(saved.animator.as_mut());
            for_each_extra!(T => { keep_all(T::within_mut(&mut saved).as_deref_mut()) });
            return Cow::Owned(saved);
        }
        if let Some(canvas) = &mut saved.canvas {
            canvas.specified.keep_when_saving(|field| field == Canvas::BACKGROUND_COLOR);
        }
        if let Some(node) = &mut saved.node {
            let supplied = node.widget_defaults(has);
            node.specified.keep_when_saving(|field| supplied.is_specified(field));
        }
        Cow::Owned(saved)
    }

    /// The path and value of each field that is not as it is in `base`.
    pub(crate) fn changes_from(&self, base: &Self) -> Vec<(String, Value)> {
        fn add<C: Component>(new: Option<&C>, old: Option<&C>, changes: &mut Vec<(String, Value)>) {
            let (Some(new), default) = (new.filter(|new| Some(*new) != old), C::default()) else { return };
            for (key, _) in C::CHANNELS.iter().filter(|(key, _)| new.field(key) != old.unwrap_or(&default).field(key)) {
                let path = if C::NAME == UINode::NAME { (*key).into() } else { format!("{}.{key}", C::NAME) };
                changes.extend(new.field(key).map(|value| (path, value)));
            }
        }
        let mut changes = Vec::new();
        let [new, old] = [self, base].map(|it| it.node.as_ref().map(|node| node.with_widget_defaults(self.mask())));
        add(new.as_ref(), old.as_ref(), &mut changes);
        add(self.screen.as_ref(), base.screen.as_ref(), &mut changes);
        add(self.animator.as_ref(), base.animator.as_ref(), &mut changes);
        for_each_extra!(T => { add(T::within(self).as_deref(), T::within(base).as_deref(), &mut changes) });
        changes
    }
}

/// A field's component and key.
pub(crate) fn split_path(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or(("UINode", path))
}

pub(crate) fn unknown_component(name: &str) -> String {
    format!("there is no component {name:?}{}", did_you_mean(name, Components::NAMES.iter().copied()))
}
