use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert};
use egui::{
    Align2, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Painter, Pos2, RichText, Stroke,
    TextStyle, Visuals, vec2,
};

pub const ACCENT: Color32 = Color32::from_rgb(77, 141, 255);

pub fn apply_theme(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("Inter".into(), Arc::new(FontData::from_static(hudlight_assets::DEFAULT_FONT)));
    fonts
        .families
        .extend([FontFamily::Proportional, FontFamily::Monospace].map(|family| (family, vec!["Inter".into()])));
    context.set_fonts(fonts);

    let grey = |level: u8| Color32::from_rgb(level, level + 2, level + 9);
    let mut visuals =
        Visuals { panel_fill: grey(29), window_fill: grey(36), extreme_bg_color: grey(17), ..Visuals::dark() };
    visuals.selection.bg_fill = Color32::from_rgb(47, 92, 176);
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.widgets.noninteractive.bg_stroke.color = grey(46);
    visuals.widgets.noninteractive.fg_stroke.color = grey(158);
    visuals.widgets.inactive.fg_stroke.color = grey(208);
    for (widget, level) in
        [(&mut visuals.widgets.inactive, 46), (&mut visuals.widgets.hovered, 62), (&mut visuals.widgets.open, 54)]
    {
        widget.bg_fill = grey(level);
        widget.weak_bg_fill = grey(level);
        widget.corner_radius = 4.into();
    }
    // A field must commit its text before the click selects something else.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.visuals = visuals.clone();
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.text_styles.extend([TextStyle::Body, TextStyle::Button].map(|text| (text, FontId::proportional(12.5))));
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
    });
}

/// Makes egui draw the characters that Inter lacks in the fonts that `scene` would use for them.
pub fn set_fallback_fonts(context: &Context, scene: &hudlight_engine::Ui) {
    let find = scene.font_finder();
    context.set_font_providers(vec![Arc::new(move |request: &FallbackRequest| {
        let (file, index) = find(request.cluster.chars().next()?)?;
        Some(FontInsert::new(request.cluster, FontData::from_blob(Arc::new(file), index), Vec::new()))
    })]);
}

pub fn heading(ui: &mut egui::Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).size(10.5).extra_letter_spacing(0.8));
}

/// Draws a small label that ends at `right`, and returns where the next one should end.
pub fn tag(painter: &Painter, right: Pos2, text: &str, color: Color32) -> Pos2 {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(10.0), color);
    let rect = Align2::RIGHT_CENTER.anchor_size(right - vec2(5.0, 0.0), galley.size());
    painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 6.0, Color32::from_rgb(40, 43, 54));
    painter.galley(rect.min, galley, color);
    rect.left_center() - vec2(7.0, 0.0)
}
