//! Edits 9-slice insets on an image's thumbnail. Insets are a field of each element, so a change goes to every element
//! that shows the image.

use egui::{Color32, CursorIcon, Rect, Sense, Stroke, TextureHandle, Ui, pos2, vec2};
use hudlight_engine::{Insets, UISpriteStyle, Vec2};
use serde::Deserialize;
use serde_json::Value;

use super::ACCENT;
use crate::document::{Document, Id, to_json};
use crate::fields::{Choices, Control, edit};
use crate::workspace::Workspace;

/// The index of `image` among the scene's own images.
pub fn entry(document: &Document, image: &str) -> Option<usize> {
    document.get(Id::SCENE, &["uiImages"])?.as_array()?.iter().position(|entry| entry["id"] == image)
}

/// The elements that show `image`. Templates come first, so that their instances need no insets of their own.
fn users(document: &Document, image: &str) -> impl Iterator<Item = Id> {
    let shows_it = move |id: &Id| match document.get(*id, &["components", "UINode", "image"]) {
        Some(shown) => shown == image,
        None => {
            document.get(*id, &["template"]).is_some()
                && document.element(*id).components.node.is_some_and(|it| it.image == image)
        }
    };
    [Id::TEMPLATES, Id::SCENE].into_iter().flat_map(|root| document.tree().descendants(root)).filter(shows_it)
}

fn insets_of(document: &Document, id: Id) -> Insets {
    let components = document.element(id).components;
    components
        .get::<UISpriteStyle>()
        .and_then(|style| style.slices)
        .unwrap_or(components.node.map_or(0.0, |node| node.slice).into())
}

/// The insets of the first element that shows `image`, or else those saved with the image for future elements.
fn insets(document: &Document, image: &str) -> [f32; 4] {
    let of_user = users(document, image).next().map(|id| insets_of(document, id));
    let noted = || {
        Insets::deserialize(document.get(Id::SCENE, &["uiImages", &entry(document, image)?.to_string(), "slices"])?)
            .ok()
    };
    of_user.or_else(noted).unwrap_or_default().into()
}

fn apply(document: &mut Document, id: Id, insets: [f32; 4]) -> Result<(), String> {
    document.refresh_library();
    if insets_of(document, id) == insets.into() {
        return Ok(());
    }
    document.set_field(id, "UINode", "slice", None)?;
    let is_needed = insets != [0.0; 4] || document.get(id, &["template"]).is_some();
    document.set_field(id, "UISpriteStyle", "slices", is_needed.then(|| to_json(&insets)))
}

fn set_insets(document: &mut Document, image: &str, insets: [f32; 4]) -> Result<(), String> {
    match (Vec::from_iter(users(document, image)), entry(document, image)) {
        (users, Some(index)) if users.is_empty() => {
            document.set(Id::SCENE, &["uiImages", &index.to_string(), "slices"], Some(to_json(&insets)))
        }
        (users, None) if users.is_empty() => Err("an imported image's insets need an element that shows it".into()),
        (users, _) => users.into_iter().try_for_each(|id| apply(document, id, insets)),
    }
}

/// Sets an element's image, and gives the element that image's insets.
pub fn set_image(document: &mut Document, id: Id, image: &str) -> Result<(), String> {
    let insets = insets(document, image);
    document.set_field(id, "UINode", "image", Some(image.into()))?;
    if insets == [0.0; 4] { Ok(()) } else { apply(document, id, insets) }
}

/// Shows the insets of `image` as numbers and as draggable lines. `size` is in source pixels.
pub fn show(ui: &mut Ui, workspace: &mut Workspace, image: &str, size: Vec2, texture: &TextureHandle) {
    let old = insets(&workspace.document, image);
    let mut new = old;
    ui.horizontal(|ui| {
        ui.label("9-slice").on_hover_text("Top, right, bottom and left, in source pixels");
        let typed = edit(ui, "", &Control::Numbers(4), &to_json(&old), &Choices(&workspace.document));
        new = typed.and_then(|typed: Value| <[f32; 4]>::deserialize(typed).ok()).unwrap_or(old);
    });
    let room = ui.available_rect_before_wrap().shrink(6.0);
    let zoom = (room.width() / size.x).min(room.height() / size.y).max(0.01);
    let picture = Rect::from_center_size(room.center(), vec2(size.x, size.y) * zoom);
    ui.painter().rect_filled(picture, 0.0, Color32::from_gray(70));
    egui::Image::new(texture).paint_at(ui, picture);
    for (side, (axis, edge, inward)) in
        [(1, picture.top(), 1.0), (0, picture.right(), -1.0), (1, picture.bottom(), -1.0), (0, picture.left(), 1.0)]
            .into_iter()
            .enumerate()
    {
        let at = edge + inward * old[side] * zoom;
        let ends = if axis == 0 {
            [pos2(at, picture.top()), pos2(at, picture.bottom())]
        } else {
            [pos2(picture.left(), at), pos2(picture.right(), at)]
        };
        let response =
            ui.interact(Rect::from_points(&ends).expand(4.0), ui.make_persistent_id(("slice", side)), Sense::drag());
        let response = response.on_hover_cursor([CursorIcon::ResizeHorizontal, CursorIcon::ResizeVertical][axis]);
        ui.painter()
            .line_segment(ends, Stroke::new(if response.hovered() || response.dragged() { 2.5 } else { 1.5 }, ACCENT));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            new[side] = ((pointer[axis] - edge) * inward / zoom).round().min(size[axis] - old[(side + 2) % 4]);
        }
    }
    if new != old {
        workspace.run(|document| set_insets(document, image, new.map(|inset| inset.max(0.0))));
    }
}
