use hudlight_render::{Offscreen, Renderer};

use crate::support::*;

fn load(ui: &mut Ui, scene: &str) {
    ui.load(Scene::load(path(&format!("conformance/scenes/{scene}.json"))).unwrap());
    ui.set_view(View::new(640.0, 400.0));
}

fn picture(renderer: &mut Renderer, ui: &mut Ui) -> (RgbaImage, u64) {
    let gpu = hudlight_harness::gpu();
    let (target, mut encoder) =
        (Offscreen::new(&gpu, [640, 400]).unwrap(), gpu.device.create_command_encoder(&Default::default()));
    let stats = renderer.render(&mut encoder, target.view(), ui.exact_draw_list()).unwrap();
    (RgbaImage::from_raw(640, 400, target.read(encoder).unwrap()).unwrap(), stats.uploaded_bytes)
}

fn renderer() -> Renderer {
    let gpu = hudlight_harness::gpu();
    Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT)
}

#[test]
fn a_second_ui_with_the_same_files_makes_and_uploads_no_bitmaps() {
    let (mut first, mut renderer) = (Ui::new(), renderer());
    let mut second = first.sibling();
    [&mut first, &mut second].into_iter().for_each(|ui| load(ui, "mixed-01"));
    let ((expected, all), (actual, own)) =
        (picture(&mut renderer, &mut first), picture(&mut renderer.sibling(), &mut second));
    assert!(first.stats().rasterized > 20 && expected == actual);
    assert_eq!((second.stats().rasterized, all - own), (0, first.memory().bitmaps as u64));
}

#[test]
fn one_uis_churn_takes_nothing_from_another_and_is_freed_when_it_goes() {
    let (mut still, mut renderer) = (Ui::new(), renderer());
    let (mut busy, mut sibling) = (still.sibling(), renderer.sibling());
    load(&mut still, "mixed-01");
    load(&mut busy, "mixed-02");
    let before = picture(&mut renderer, &mut still).0;
    put(&mut busy, "Huge", flat("Sphinx of black quartz"));
    for size in 0..150 {
        busy.edit("Huge", |node| node.font_size = 100.0 + size as f32);
        sibling.prepare(busy.exact_draw_list()).unwrap();
    }
    assert!(picture(&mut renderer, &mut still).0 == before && busy.memory().bitmaps < 24 << 20);
    drop((busy, sibling));
    assert!(picture(&mut renderer, &mut still).0 == before);
}

#[test]
fn sibling_renderers_keep_unrelated_uis_apart() {
    let (mut first, mut second, mut renderer) = (Ui::new(), Ui::new(), renderer());
    load(&mut first, "mixed-01");
    load(&mut second, "mixed-02");
    let before = picture(&mut renderer, &mut first).0;
    picture(&mut renderer.sibling(), &mut second);
    assert!(picture(&mut renderer, &mut first) == (before, 0));
}
