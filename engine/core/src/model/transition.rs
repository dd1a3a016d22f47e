use std::sync::Arc;

use smol_str::SmolStr;

use super::Ease;
use crate::component;

component! {
    /// How an element looks at the start of its entrance, or at the end of its exit.
    GroupLook: Record {
        /// The alpha of it and all that follows it.
        opacity: f32 = 0.0, in UNIT;
        /// How far it is from its place, rightward and downward.
        offset: [f32; 2] = [0.0; 2];
        /// Its scale about its centre.
        scale: f32 = 1.0;
    }
}

component! {
    /// Animates an element's changes, as CSS transitions do: a field has its new value at once, and is drawn on its way there.
    UITransition as TRANSITION {
        /// How many seconds a change, an entrance or an exit takes.
        duration: f32 = 0.2, in POSITIVE;
        /// How many seconds a change or an entrance waits first.
        delay: f32 = 0.0, in POSITIVE;
        /// How it gets from one value to the next.
        ease: Ease = Ease::OUT;
        /// The paths of the fields to animate. With none, all numbers and colours are.
        fields: Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>>;
        /// The look that it comes from when it is added or shown, or when its screen is shown.
        enter: Option<GroupLook> = None, from GroupLook;
        /// The look that it goes to before it is removed or hidden, or before its screen is hidden.
        exit: Option<GroupLook> = None, from GroupLook;
        /// How many seconds more it waits for each sibling that began to enter before it in the same frame.
        stagger: f32 = 0.0, in POSITIVE;
        /// Whether it glides to its new place when a container or a list moves it.
        glide: bool = true;
    }
}
