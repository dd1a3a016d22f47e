//! The Assets tab: the images and fonts of the scene and its imports.

use egui::{
    Align2, Color32, ColorImage, Context, FontId, Panel, Rect, ScrollArea, Sense, TextureHandle, TextureOptions, Ui,
    vec2,
};
use hudlight_engine::SpriteImage;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::asset_import::AssetImport;
use super::{heading, slices};
use crate::document::{Id, PRESETS};
use crate::fields::{Choices, Control, Field, fields_of, rows};
use crate::workspace::Workspace;

const TILE: f32 = 62.0;

/// An image or a font family that is being dragged to a field or the stage.
#[derive(Clone, PartialEq)]
pub struct DraggedAsset {
    /// The key of the field that accepts it: `image` or `font`.
    pub key: &'static str,
    pub name: String,
}

impl DraggedAsset {
    /// Applies the asset to `target`. An image that is dropped where nothing can show it becomes a new element.
    pub fn drop_on(&self, target: Option<Id>, workspace: &mut Workspace) {
        let node = target.and_then(|id| workspace.document.element(id).components.node);
        match target.zip(node) {
            Some((id, _)) if self.key == "font" => {
                _ = workspace.run(|it| it.set_field(id, "UINode", "font", Some(self.name.as_str().into())))
            }
            Some((id, node)) if node.kind != hudlight_engine::Kind::Text => {
                _ = workspace.run(|it| slices::set_image(it, id, &self.name))
            }
            _ if self.key == "image" => {
                workspace.selection.clear();
                if let Some(preset) = PRESETS.iter().find(|preset| preset.name == "Image") {
                    let parent = workspace.parent_for_new();
                    workspace.create(|document| document.create(preset, parent));
                }
                if let Some(id) = workspace.selection.pop() {
                    workspace.run(|document| slices::set_image(document, id, &self.name));
                    workspace.select(vec![id]);
                }
            }
            _ => {}
        }
    }
}

#[derive(Clone, PartialEq)]
enum SelectedAsset {
    Image(String),
    /// An index into the library's fonts, where the scene's own come first.
    Font(usize),
}

#[derive(Default)]
pub struct Assets {
    pub asset_import: AssetImport,
    chosen: Option<SelectedAsset>,
    /// Thumbnails, by the id of their image.
    textures: FxHashMap<u64, TextureHandle>,
}

impl Assets {
    /// Shows the tab, and returns whether the user asked to add a file.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        if let Some(chosen) = self.chosen.clone() {
            Panel::right("asset").exact_size((ui.available_width() * 0.6).min(380.0)).show(ui, |ui| match chosen {
                SelectedAsset::Image(id) => self.image(ui, workspace, &id),
                SelectedAsset::Font(index) => self.font(ui, workspace, index),
            });
        }
        let mut wants_file = false;
        ScrollArea::vertical().id_salt("assets").auto_shrink(false).show(ui, |ui| {
            let library = workspace.document.library();
            ui.horizontal_wrapped(|ui| {
                wants_file =
                    ui.button("Add…").on_hover_text("Or drop images, fonts or a Unity pack on the window").clicked();
                for (index, face) in library.scene.fonts.iter().enumerate() {
                    let (family, weight, _) = face.resolve();
                    let title = format!("Aa  {family} {}", serde_json::json!(weight).to_string().replace('"', ""));
                    let response = ui.add(
                        egui::Button::new(title)
                            .selected(self.chosen == Some(SelectedAsset::Font(index)))
                            .sense(Sense::click_and_drag()),
                    );
                    self.respond(
                        &response,
                        SelectedAsset::Font(index),
                        DraggedAsset { key: "font", name: family.into() },
                    );
                }
            });
            ui.horizontal_wrapped(|ui| {
                for image in &library.scene.ui_images {
                    self.tile(ui, &library.ui, &image.id);
                }
            });
            self.asset_import.show(ui, workspace);
        });
        wants_file
    }

    fn respond(&mut self, response: &egui::Response, chosen: SelectedAsset, asset: DraggedAsset) {
        if response.clicked() {
            self.chosen = Some(chosen).filter(|chosen| self.chosen.as_ref() != Some(chosen));
        }
        response.dnd_set_drag_payload(asset);
    }

    fn tile(&mut self, ui: &mut Ui, library: &hudlight_engine::Ui, id: &str) {
        let (rect, response) = ui.allocate_exact_size(vec2(TILE, TILE + 8.0), Sense::click_and_drag());
        if ui.is_rect_visible(rect) {
            let (painter, visuals) = (
                ui.painter_at(rect),
                ui.style().interact_selectable(&response, self.chosen == Some(SelectedAsset::Image(id.into()))),
            );
            painter.rect_filled(rect, 5.0, visuals.weak_bg_fill);
            if let Some(texture) = library.image(id).ok().and_then(|image| self.texture(ui.ctx(), image)) {
                let size = texture.resolution_vec2() * (TILE - 18.0) / texture.resolution_vec2().max_elem();
                egui::Image::new(&texture).paint_at(ui, Rect::from_center_size(rect.center() - vec2(0.0, 7.0), size));
            }
            painter.text(
                rect.center_bottom() - vec2(0.0, 3.0),
                Align2::CENTER_BOTTOM,
                id,
                FontId::proportional(10.0),
                visuals.text_color(),
            );
        }
        self.respond(
            &response.on_hover_text(id),
            SelectedAsset::Image(id.into()),
            DraggedAsset { key: "image", name: id.into() },
        );
    }

    fn texture(&mut self, context: &Context, image: SpriteImage) -> Option<TextureHandle> {
        const SIDE: usize = 256;
        if let Some(texture) = self.textures.get(&image.id()) {
            return Some(texture.clone());
        }
        let pixels = image.thumbnail(SIDE as f32 / 2.0 / image.size().max_element())?;
        let [width, height] = pixels.size.map(|side| side as usize);
        let step = width.max(height).div_ceil(SIDE);
        let kept = pixels.data.chunks(width * 4).step_by(step).flat_map(|row| row.as_chunks().0.iter().step_by(step));
        let colors = kept.map(|&[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a)).collect();
        let texture = context.load_texture(
            "asset",
            ColorImage::new([width, height].map(|side| side.div_ceil(step)), colors),
            TextureOptions::LINEAR,
        );
        Some(self.textures.entry(image.id()).or_insert(texture).clone())
    }

    fn image(&mut self, ui: &mut Ui, workspace: &mut Workspace, id: &str) {
        let found =
            workspace.document.library().ui.image(id).map(|image| (image.size(), self.texture(ui.ctx(), image)));
        self.title(ui, workspace, id, slices::entry(&workspace.document, id).map(|index| ("uiImages", index)));
        match found {
            Ok((size, Some(texture))) => slices::show(ui, workspace, id, size, &texture),
            Ok(_) => {}
            Err(error) => _ = ui.label(error.to_string()),
        }
    }

    fn font(&mut self, ui: &mut Ui, workspace: &mut Workspace, index: usize) {
        let Some(face) = workspace.document.library().scene.fonts.get(index).cloned() else {
            return self.chosen = None;
        };
        let is_own = workspace.document.get(Id::SCENE, &["fonts", &index.to_string()]).is_some();
        self.title(ui, workspace, &face.src.chars().take(60).collect::<String>(), is_own.then_some(("fonts", index)));
        let key = if face.other.contains_key("license") { "license" } else { "licence" };
        let help = "Kept with the project, and not shipped.".into();
        let licence =
            Field { key: key.into(), help, default: Value::Null, control: Control::Optional(Control::Text.into()) };
        let fields = fields_of("FontFace").iter().filter(|field| field.key != "src").chain([&licence]);
        if is_own && self.chosen.is_some() {
            header_fields(ui, workspace, &["fonts", &index.to_string()], fields);
        }
    }

    /// Shows an asset's name and its Remove button. `entry` is its list in the header and its index there, or `None` if
    /// it is imported.
    fn title(&mut self, ui: &mut Ui, workspace: &mut Workspace, name: &str, entry: Option<(&str, usize)>) {
        ui.horizontal(|ui| {
            heading(ui, name);
            match entry {
                Some((list, index)) if ui.small_button("Remove").on_hover_text("Its file is kept").clicked() => {
                    workspace.run(|document| document.set(Id::SCENE, &[list, &index.to_string()], None));
                    self.chosen = None;
                }
                Some(_) => {}
                None => _ = ui.weak("from an import"),
            }
        });
    }
}

/// Shows the fields of an object in the scene's header, and applies their changes.
pub fn header_fields<'a>(
    ui: &mut Ui,
    workspace: &mut Workspace,
    object: &[&str],
    fields: impl IntoIterator<Item = &'a Field>,
) {
    let document = &workspace.document;
    let value_of = |field: &Field| {
        let given = document.get(Id::SCENE, &[object, &[&field.key]].concat());
        (given.unwrap_or(&field.default).clone(), given.is_some())
    };
    if let Some((key, value)) = rows(ui, fields, &Choices(document), value_of) {
        workspace.run(|document| {
            document.set_unless_default(Id::SCENE, &[object, &[key]].concat(), value.filter(|value| !value.is_null()))
        });
    }
}
