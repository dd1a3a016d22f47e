use smol_str::SmolStr;

use crate::component;

component! {
    /// Changes how keys and gamepads reach a control. Without one, focus moves by position.
    UINavigation as NAVIGATION {
        /// Off keeps focus from this entity and everything under it.
        focusable: bool = true;
        /// Whether it takes focus when it appears and nothing has focus, or when its modal screen opens.
        autofocus: bool = false;
        /// Whether the back action clicks it.
        back: bool = false;
        /// The name of one of the game's actions that clicks it, while it is within reach.
        action: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The one local player, counted from 0, whose focus can go to this entity and what is under it.
        player: Option<u32> = None, in 0.0..=7.0, from u32;
        /// The name of the control that up leads to.
        up: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The name of the control that down leads to.
        down: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The name of the control that left leads to.
        left: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The name of the control that right leads to.
        right: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
    }
}
