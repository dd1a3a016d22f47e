use smol_str::SmolStr;

use super::component::component;

component! {
    /// Changes how keys and gamepads reach a control. Without one, focus moves by position.
    UINavigation {
        /// Off keeps focus from this entity and everything under it.
        focusable "focusable": bool = true;
        /// Whether it takes focus when it appears and nothing has focus, or when its modal screen opens.
        autofocus "autofocus": bool = false;
        /// Whether the back action clicks it.
        back "back": bool = false;
        /// The name of the control that up leads to.
        up "up": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The name of the control that down leads to.
        down "down": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The name of the control that left leads to.
        left "left": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The name of the control that right leads to.
        right "right": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
    }
}
