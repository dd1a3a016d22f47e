//! The icons that widgets bring with them.

use hudlight_engine::component;
use hudlight_engine::widget::{Icon, Widget};

use crate::support::*;

const LINE: Icon = Icon { id: "line", path: "M6 12.5l4.2 4.2L18 8", stroke: Some(3.0) };
const BLOT: Icon = Icon { id: "blot", path: "M2 12Q12 0 22 12C18 24 6 24 2 12Z", stroke: None };

component! {
    /// Does nothing but bring its icons.
    IconBearer: Widget {}
}

impl Widget for IconBearer {
    type State = ();
    const ICONS: &[Icon] = &[LINE, BLOT];
}

/// How much of each pixel of a black view is covered by `image`, when it is stretched over all of it.
fn coverage(image: &str, svg: Option<String>, [width, height]: [f32; 2]) -> Vec<u8> {
    let mut ui = sized(width, height);
    ui.spawn(Element::new("bearer", UINode::panel().size(0.0, 0.0).opacity(0.0)).with(IconBearer::default()));
    put(&mut ui, "black", UINode::panel().size(width, height).bg(Color::BLACK).opacity(1.0).corner_radius(0.0));
    if let Some(svg) = svg {
        ui.add_image(image, svg.into_bytes());
    }
    put(&mut ui, "sprite", UINode::sprite(image).size(width, height));
    ui.picture().pixels().map(|pixel| pixel[0]).collect()
}

#[test]
fn an_icon_looks_as_an_svg_of_its_path_does() {
    let line = r#"fill="none" stroke="white" stroke-width="3" stroke-linecap="round" stroke-linejoin="round""#;
    for (Icon { id, path, .. }, paint) in [(LINE, line), (BLOT, r#"fill="white""#)] {
        for size in [[24.0, 24.0], [200.0, 120.0]] {
            let svg = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{path}" {paint}/></svg>"#
            );
            let (icon, svg) = (coverage(id, None, size), coverage("file", Some(svg), size));
            let ink: u32 = svg.iter().copied().map(u32::from).sum();
            let difference: u32 = icon.iter().zip(&svg).map(|(icon, svg)| u32::from(icon.abs_diff(*svg))).sum();
            assert!(difference * 12 < ink, "{id} at {size:?} differs by {difference} in {ink}");
        }
    }
}
