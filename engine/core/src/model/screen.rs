use crate::component;

component! {
    /// Groups the elements under an entity into one screen, which shows, hides and scales as a whole.
    ///
    /// Screens with one name and different limits are layout variants: see `choose_variant`.
    /// A limit or design size of 0 is not set.
    UIScreen as SCREEN {
        /// The component's enable checkbox. Off hides the screen, and no verb turns it on.
        enabled: bool = true;
        /// What the screen verbs set.
        visible: bool = true;
        /// Whether it stays up when another screen is switched to.
        pinned: bool = false;
        /// Whether, while it shows, it is on top, and nothing outside it takes presses or focus or is read out.
        modal: bool = false;
        /// The least view height it is for, in CSS px.
        min_height: f32 = 0.0, in POSITIVE;
        /// The greatest view height it is for, in CSS px.
        max_height: f32 = 0.0, in POSITIVE;
        /// The least view width over height it is for.
        min_aspect: f32 = 0.0, in POSITIVE;
        /// The greatest view width over height it is for.
        max_aspect: f32 = 0.0, in POSITIVE;
        /// How much of the top edge it keeps out of the game area.
        inset_top: f32 = 0.0;
        /// How much of the right edge it keeps out of the game area.
        inset_right: f32 = 0.0;
        /// How much of the bottom edge it keeps out of the game area.
        inset_bottom: f32 = 0.0;
        /// How much of the left edge it keeps out of the game area.
        inset_left: f32 = 0.0;
        /// The view width it was laid out for.
        design_width: f32 = 0.0, in POSITIVE;
        /// The view height it was laid out for.
        design_height: f32 = 0.0, in POSITIVE;
        /// Whether it shows only while the screen above it shows and no element above it is hidden.
        follow_parent: bool = false;
    }
}

impl UIScreen {
    /// A new screen as an editor makes it: it follows its parent.
    pub fn new() -> Self {
        Self::default().follow_parent(true)
    }

    /// Sets the design width and height.
    #[must_use]
    pub fn design_size(self, design_width: f32, design_height: f32) -> Self {
        Self { design_width, design_height, ..self }
    }
}
