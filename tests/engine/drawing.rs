//! Paths, masks, sprite sheets and `currentColor`. The conformance suite compares paths and masks with Chromium's.

use serde_json::json;

use crate::support::*;

fn path(name: &str, path: UIPath) -> Element {
    Element::new(name, placed(UINode::label(""), [0.0, 0.0, 100.0, 100.0])).with(path)
}

#[test]
fn a_path_is_clipped_and_keeps_its_place_in_paint_order() {
    let mut ui = sized(100.0, 100.0);
    put(&mut ui, "Under", block([0.0, 0.0, 20.0, 100.0]).bg([0.0, 0.0, 1.0]));
    let mut line = path("Line", UIPath::default().d("M0 50H100").stroke([1.0, 0.0, 0.0]).stroke_width(10.0));
    line.components.get_or_default::<UINode>().follow_parent = true;
    ui.spawn(
        Element::new("Clip", placed(UINode::label(""), [0.0, 0.0, 80.0, 100.0]))
            .with(UIGroup::default().clip(true))
            .child(line),
    );
    put(&mut ui, "Over", block([40.0, 0.0, 20.0, 100.0]));
    assert_eq!([10, 50, 70, 90].map(|x| pixel(&ui.picture(), x, 50)), [RED, WHITE, RED, CLEAR]);
}

#[test]
fn a_path_is_drawn_wherever_it_reaches_outside_its_box() {
    let mut ui = sized(100.0, 100.0);
    let off_the_view = placed(UINode::label(""), [-500.0, 0.0, 10.0, 10.0]);
    ui.spawn(Element::new("Line", off_the_view).with(UIPath::default().points([[0.0, 50.0], [600.0, 50.0]])));
    assert_eq!(pixel(&ui.picture(), 50, 50), WHITE);
}

#[test]
fn any_filled_triangle_covers_its_area() {
    let (mut ui, mut random) = (sized(100.0, 100.0), fastrand::Rng::with_seed(1));
    ui.spawn(path("Shape", UIPath::default().fill(Color::WHITE).stroke_width(0.0)));
    for _ in 0..40 {
        let [a, b, c] = [(); 3].map(|()| Vec2::new(random.f32(), random.f32()) * 96.0 + 2.0);
        ui.modify("Shape", |path: &mut UIPath| path.points = [a, b, c].map(Into::into).into());
        let around = a.distance(b) + b.distance(c) + c.distance(a);
        assert_near([ink(&ui.picture())], [(b - a).perp_dot(c - a).abs() / 2.0], f64::from(around) * 0.15);
    }
}

#[test]
fn a_translucent_fill_is_blended_once_under_a_ragged_edge() {
    let (mut ui, mut random) = (sized(100.0, 100.0), fastrand::Rng::with_seed(1));
    ui.spawn(path("Graph", UIPath::default().range([0.0, 1.0]).fill(Color::WHITE).fill_opacity(0.5).stroke_width(0.0)));
    for _ in 0..10 {
        let values: Vec<_> =
            (0..200).map(|index| 0.7 + 0.2 * (index as f32 / 20.0).sin() + 0.05 * random.f32()).collect();
        ui.modify("Graph", |path: &mut UIPath| path.values = values.as_slice().into());
        let picture = ui.picture();
        for x in 2..98 {
            let under_the_edge = 108 - (values[2 * x as usize] * 100.0) as u32;
            assert!(pixels(&picture, x..x + 1, under_the_edge..99).all(|pixel| pixel[3].abs_diff(128) <= 1), "at {x}");
        }
    }
}

#[test]
fn a_graph_follows_its_data_with_no_layout() {
    let mut ui = sized(100.0, 100.0);
    ui.set_data("readings", &[0, 0, 0]).unwrap();
    ui.spawn(path("Graph", UIPath::default().range([0.0, 10.0])).with(UIBind::new("UIPath.values", "readings")));
    let work = work_of(&mut ui, |ui| ui.set_data("readings", &[2, 2, 8, 8]).unwrap());
    assert_eq!((work.measured, work.arranged, work.painted), (0, 0, 1));
    assert_eq!([[10, 80], [90, 20], [90, 80]].map(|[x, y]| pixel(&ui.picture(), x, y)), [WHITE, WHITE, CLEAR]);
}

#[test]
fn a_path_that_is_wrong_or_endless_is_reported() {
    let mut ui = sized(100.0, 100.0);
    ui.spawn(path("Typo", UIPath::default().d("M0 0 X5")));
    ui.spawn(path("Dust", UIPath::default().d("M0 0 H1000000").dash([0.01; 2])));
    ui.draw_list();
    assert_says(
        &messages(ui.take_problems()),
        &["\"Typo\": UIPath.d is not SVG path data", "\"Dust\": its path comes to over"],
    );
}

#[test]
fn a_mask_multiplies_all_that_is_inside_by_its_alpha() {
    let mut ui = sized(90.0, 30.0);
    ui.add_image("steps", png(90, 30, |x, _| [0, 255, 0, [255, 128, 0][x as usize / 30]]));
    let inside = [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]
        .map(|color| Element::new("Fill", block([0.0, 0.0, 1.0, 1.0]).bg(color).follow_parent(true)));
    ui.spawn(
        Element::new("Mask", stretched("steps", [0.0, 0.0, 90.0, 30.0]))
            .with(UIGroup::default().mask(true))
            .children(inside),
    );
    let seen = |ui: &mut Harness| [15, 45, 75].map(|x| pixel(&ui.picture(), x, 15));
    assert_eq!(seen(&mut ui), [RED, [255, 0, 0, 128], CLEAR]);
    ui.edit("Mask", |mask| mask.scale_x = -1.0);
    assert_eq!(seen(&mut ui), [CLEAR, [255, 0, 0, 128], RED]);
    ui.modify("Mask", |group: &mut UIGroup| group.mask = false);
    assert_eq!(seen(&mut ui), [RED; 3]);
}

/// A frame that is red over green, stored turned and trimmed, and a blue one.
fn sheet() -> (serde_json::Value, Vec<u8>) {
    let turned = json!({"frame": {"x": 0, "y": 0, "w": 10, "h": 20}, "rotated": true, "trimmed": true, "duration": 100,
        "spriteSourceSize": {"x": 10, "y": 0, "w": 10, "h": 20}, "sourceSize": {"w": 20, "h": 20}});
    let plain = json!({"frame": {"x": 20, "y": 0, "w": 20, "h": 20}, "duration": 300});
    let meta =
        json!({"image": "sheet.png", "frameTags": [{"name": "blink", "from": 0, "to": 1, "direction": "forward"}]});
    (
        json!({"frames": {"flag.png": turned, "sky.png": plain}, "meta": meta}),
        png(40, 20, |x, _| [GREEN, RED, BLUE, BLUE][x as usize / 10]),
    )
}

#[test]
fn a_sheets_frames_are_upright_and_untrimmed_and_its_tags_play() {
    let (data, picture) = sheet();
    let scene = json!({"uiImages": [{"id": "art", "src": "art/sheet.json"}], "entities": []});
    let project = Project::with(&[("scene.json", &scene.to_string()), ("art/sheet.json", &data.to_string())]);
    project.write("art/sheet.png", picture);
    let mut ui = Harness::open(project.path("scene.json")).with_view(View::new(20.0, 20.0));
    put(&mut ui, "Sprite", stretched("art/flag", [0.0, 0.0, 20.0, 20.0]));
    assert_eq!([[5, 5], [15, 5], [15, 15]].map(|[x, y]| pixel(&ui.picture(), x, y)), [CLEAR, RED, GREEN]);
    ui.set_image("Sprite", "art/blink");
    let after = |seconds| (ui.wait(seconds), pixel(&ui.picture(), 15, 5)).1;
    assert_eq!([0.0, 0.15, 0.2, 0.1].map(after), [RED, BLUE, BLUE, RED]);
    assert!(ui.asset_sources().any(|src| src == "art/sheet.png"));
    ui.assert_no_problems();
}

#[test]
fn a_sheet_that_does_not_fit_its_picture_is_reported() {
    let (mut ui, (data, _)) = (sized(20.0, 20.0), sheet());
    ui.add_sprite_sheet("art", data.to_string().as_bytes(), png(8, 8, |_, _| RED)).unwrap();
    put(&mut ui, "Sprite", stretched("art/sky", [0.0, 0.0, 20.0, 20.0]));
    assert_eq!(ink(&ui.picture()), 0.0);
    assert_says(&messages(ui.take_problems()), &["art/sky"]);
    assert_says(&ui.add_sprite_sheet("art", b"{}", Vec::new()).unwrap_err().to_string(), &["\"art\"", "frames"]);
}

#[test]
fn what_an_svg_draws_in_current_color_takes_the_elements_colour() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1"><rect width="2" height="1" fill="currentColor"/>
        <rect x="1" width="2" height="1" fill="blue"/></svg>"#;
    let mut ui = sized(60.0, 20.0);
    ui.add_image("icon", svg.as_bytes().to_vec());
    put(&mut ui, "Icon", stretched("icon", [0.0, 0.0, 60.0, 20.0]));
    for color in [RED, GREEN] {
        ui.edit("Icon", |icon| icon.color = Color::new(f32::from(color[0] / 255), f32::from(color[1] / 255), 0.0));
        assert_eq!([10, 30, 50].map(|x| pixel(&ui.picture(), x, 10)), [color, BLUE, BLUE]);
    }
}
