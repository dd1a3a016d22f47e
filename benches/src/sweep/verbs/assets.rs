//! Adding and removing what elements refer to. Nothing in the scene uses what is added, so the scene's size should not matter.

use hudlight_engine::{FontFace, HostTexture, Scene};

use super::keep;
use crate::sweep::operation::{Family, Operation as Op};
use crate::sweep::stage::{IMAGE, SHADER, clip, template};

pub fn families() -> Vec<Family> {
    vec![Family::new("assets", operations())]
}

fn operations() -> Vec<Op> {
    vec![
        Op::new("add_image, remove_image", |ui, it, on| {
            if on { ui.add_image(it.name.clone(), IMAGE.to_vec()) } else { keep(ui.remove_image(&it.name)) }
        })
        .untargeted(),
        Op::new("set_texture, remove_texture", |ui, it, on| {
            if on { keep(ui.set_texture(it.name.clone(), [1, 1], [255; 4])) } else { keep(ui.remove_texture(&it.name)) }
        })
        .script("on ? api.texture.create(it.name, 1, 1, [255, 255, 255, 255]) : api.texture.remove(it.name)")
        .untargeted(),
        Op::new("set_host_texture", |ui, _, on| {
            keep(ui.set_host_texture("minimap", HostTexture { id: on.into(), size: [64, 64] }));
        })
        .rare(),
        Op::new("add_clip", |ui, _, _| ui.add_clip(clip())).untargeted(),
        Op::new("add_template", |ui, _, _| ui.add_template(template())).untargeted(),
        Op::new("add_shader", |ui, _, _| keep(ui.add_shader("unused", SHADER))).rare(),
        Op::new("add_translation", |ui, _, _| keep(ui.add_translation("fr", "sample = Prêt"))).rare(),
        Op::new("asset_sources", |ui, _, _| ui.asset_sources().for_each(keep)).rare(),
        Op::new("reload_assets", |ui, _, _| keep(ui.reload_assets(&Scene::default().assets(), |_| false))).rare(),
        Op::new("font_finder", |ui, _, _| keep(ui.font_finder())).rare(),
        Op::new("add_sprite_sheet", |ui, _, _| {
            let sheet = br#"{"frames": {"a": {"frame": {"w": 4, "h": 4}}}, "meta": {"image": ""}}"#;
            keep(ui.add_sprite_sheet("unused", sheet, IMAGE.to_vec()));
        })
        .rare(),
        Op::new("add_bitmap_font", |ui, _, _| {
            let font = "info size=8\ncommon lineHeight=8 base=7\npage id=0 file=\"a.png\"\nchar id=65 width=4 height=4 xadvance=5";
            let pages = |_: &str| Ok(IMAGE.to_vec().into());
            keep(ui.add_bitmap_font(&FontFace::new("Unused.fnt"), font.as_bytes().to_vec(), &pages));
        })
        .rare()
        .once(),
        Op::new("add_font", |ui, _, _| {
            keep(ui.add_font(&FontFace::new("Unused.ttf"), hudlight_assets::DEFAULT_FONT.to_vec()))
        })
        .rare()
        .once(),
    ]
}
