//! Where the links of a label are, which the engine tells the widget that makes them work.

use std::sync::Arc;

use smol_str::SmolStr;

use super::{Widget, WidgetFlags};
use crate::component;
use crate::model::UINode;

component! {
    /// One link in a text.
    TextLink: Record {
        /// What its markup calls it.
        id: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Its first byte in the text that is shown.
        start: u32 = 0;
        /// The byte after its last.
        end: u32 = 0;
    }
}

component! {
    /// The engine puts it on each label whose text has links.
    TextLinks: Widget {
        /// In the order of the text.
        links: Arc<[TextLink]> = Arc::default(), from impl Into<Arc<[TextLink]>>;
    }
}

impl Widget for TextLinks {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::UNSAVED;

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }
}
