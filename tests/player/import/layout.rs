use super::*;

fn element(unity: &mut Unity, parent: i64, name: &str, fields: &str) -> i64 {
    let object = unity.object(name, parent, [0.0, 0.0, 30.0, 20.0]);
    unity.script(object, "306cc8c2b49d7114eaa3623786fc2126", fields);
    object
}

const FITS_BOTH: &str = "m_HorizontalFit: 2; m_VerticalFit: 2";
const UNEXPANDED: &str = "m_ChildForceExpandWidth: 0; m_ChildForceExpandHeight: 0";

#[test]
fn anchors_pivots_turns_and_active_flags_are_kept_with_y_flipped() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let corner =
        "m_AnchorMin: {x: 1, y: 0}; m_AnchorMax: {x: 1, y: 0}; m_Pivot: {x: 1, y: 0}; m_SizeDelta: {x: 80, y: 40}";
    unity.posed("Corner", canvas, &format!("{corner}; m_AnchoredPosition: {{x: -10, y: 20}}"));
    let quarter_turn = "m_LocalRotation: {x: 0, y: 0, z: 0.70710677, w: 0.70710677}; m_LocalScale: {x: 2, y: 1, z: 1}";
    unity.posed("Turned", canvas, &format!("m_Pivot: {{x: 0, y: 0}}; m_SizeDelta: {{x: 30, y: 10}}; {quarter_turn}"));
    let hidden = unity.stretched("-Hidden", canvas);
    unity.stretched("Inside", hidden);
    let mut ui = imported(unity);
    assert_eq!(
        (rect(&mut ui, "Corner"), rect(&mut ui, "Turned")),
        ([310.0, 240.0, 80.0, 40.0], [190.0, 90.0, 10.0, 60.0])
    );
    assert_eq!(ui.rect("Inside"), None);
    let mut ui = ui.with_view(View::new(800.0, 900.0));
    assert_eq!((rect(&mut ui, "Corner"), ui.screen_visible("HUD")), ([710.0, 840.0, 80.0, 40.0], true));
}

#[test]
fn a_canvas_scales_as_its_scaler_says_and_a_bare_prefab_by_1080() {
    let reference = "m_UiScaleMode: 1; m_ReferenceResolution: {x: 100, y: 300}";
    for (scaler, scale) in [
        (format!("{reference}; m_MatchWidthOrHeight: 0"), 4.0),
        (format!("{reference}; m_MatchWidthOrHeight: 1"), 1.0),
        (format!("{reference}; m_MatchWidthOrHeight: 0.5"), 2.0),
        (format!("{reference}; m_ScreenMatchMode: 1"), 1.0),
        (format!("{reference}; m_ScreenMatchMode: 2"), 4.0),
        ("m_UiScaleMode: 0; m_ScaleFactor: 2; m_ReferenceResolution: {x: 800, y: 600}".into(), 2.0),
    ] {
        let mut unity = Unity::default();
        let canvas = unity.canvas("HUD");
        unity.script(canvas, DERIVED, &scaler);
        unity.object("Box", canvas, [5.0, 0.0, 10.0, 10.0]);
        let mut ui = imported(unity);
        assert_near(rect(&mut ui, "Box"), [5.0 * scale, 0.0, 10.0 * scale, 10.0 * scale], 0.02);
        assert_near(rect(&mut ui, "HUD"), [0.0, 0.0, 400.0, 300.0], 0.02);
    }
    let mut unity = Unity::default();
    unity.object("Card", 0, [0.0, 0.0, 108.0, 54.0]);
    assert_near(rect(&mut imported(unity), "Card"), [0.0, 0.0, 30.0, 15.0], 0.02);
}

#[test]
fn spare_room_is_shared_out_on_top_of_preferred_sizes_at_any_width() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let row = unity.stretched("Row", canvas);
    unity.script(
        row,
        ROW,
        &format!("m_Padding: {{m_Left: 10, m_Top: 4}}; m_Spacing: 5; m_ChildAlignment: 6; {UNEXPANDED}"),
    );
    element(&mut unity, row, "Set", "m_PreferredWidth: 100; m_MinHeight: 30");
    element(&mut unity, row, "Ignored", "m_IgnoreLayout: 1");
    element(&mut unity, row, "One", "m_PreferredWidth: 40; m_FlexibleWidth: 1; m_FlexibleHeight: 1");
    element(&mut unity, row, "Two", "m_FlexibleWidth: 2; m_PreferredHeight: 50");
    let mut ui = imported(unity);
    for (name, expected) in [
        ("Set", [10.0, 270.0, 100.0, 30.0]),
        ("Ignored", [0.0, 0.0, 30.0, 20.0]),
        ("One", [115.0, 4.0, 120.0, 296.0]),
        ("Two", [240.0, 250.0, 160.0, 50.0]),
    ] {
        assert_near(rect(&mut ui, name), expected, 0.1);
    }
}

#[test]
fn a_fitted_column_of_labels_goes_on_arranging() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let column = unity.object("Column", canvas, [10.0, 10.0, 0.0, 0.0]);
    unity.script(column, COLUMN, &format!("m_Spacing: 7; {UNEXPANDED}"));
    unity.script(column, DERIVED, FITS_BOTH);
    for name in ["First", "-Later", "Last"] {
        let label = unity.object(name, column, [0.0; 4]);
        unity.text(label, "Words");
    }
    let mut ui = imported(unity);
    assert_near([rect(&mut ui, "Last")[1], rect(&mut ui, "Column")[3]], [10.0 + 23.0 + 7.0, 53.0], 1.0);
    let width = rect(&mut ui, "Column")[2];
    ui.show("Later");
    ui.set_text("Last", "Many more words");
    assert_near([rect(&mut ui, "Last")[1]], [70.0], 1.5);
    assert!(rect(&mut ui, "Column")[2] > 2.0 * width);
}

#[test]
fn a_grid_fills_from_its_corner_along_its_axis() {
    for (fields, expected) in [
        ("m_StartCorner: 0", [0.0, 25.0]),
        ("m_StartCorner: 3; m_ChildAlignment: 4", [55.0, 27.5]),
        ("m_StartCorner: 0; m_StartAxis: 1; m_Constraint: 2; m_ConstraintCount: 2", [50.0, 0.0]),
    ] {
        let mut unity = Unity::default();
        let canvas = unity.canvas("HUD");
        let grid = unity.object("Grid", canvas, [0.0, 0.0, 100.0, 100.0]);
        unity.script(grid, DERIVED, &format!("m_CellSize: {{x: 40, y: 20}}; m_Spacing: {{x: 10, y: 5}}; {fields}"));
        for name in ["A", "B", "C"] {
            unity.object(name, grid, [0.0; 4]);
        }
        assert_eq!(rect(&mut imported(unity), "C"), [expected[0], expected[1], 40.0, 20.0], "{fields}");
    }
}

pub fn random_tree(seed: u64) -> (Unity, usize) {
    let (mut random, mut unity) = (fastrand::Rng::with_seed(seed), Unity::default());
    let mut parents = vec![unity.canvas("HUD")];
    unity.script(parents[0], DERIVED, "m_UiScaleMode: 1; m_ReferenceResolution: {x: 400, y: 300}");
    for index in 0..14 {
        let mut number = |most: u32| random.u32(..=most);
        let anchors = [number(2), number(2), number(2), number(2)].map(|half| half as f32 / 2.0);
        let pose = format!(
            "m_AnchorMin: {{x: {}, y: {}}}; m_AnchorMax: {{x: {}, y: {}}}; m_Pivot: {{x: {}, y: {}}}; m_SizeDelta: {{x: {}, y: {}}}",
            anchors[0].min(anchors[1]),
            anchors[2].min(anchors[3]),
            anchors[1],
            anchors[3],
            anchors[2],
            anchors[0],
            10 + number(90),
            10 + number(90),
        );
        let object = unity.posed(&format!("N{index}"), parents[number(parents.len() as u32 - 1) as usize], &pose);
        unity.fill(object, RED);
        let flags = ["ControlWidth", "ControlHeight", "ForceExpandWidth", "ForceExpandHeight"]
            .map(|key| format!("m_Child{key}: {}", number(1)));
        let shared = format!(
            "m_Spacing: {}; m_ChildAlignment: {}; m_Padding: {{m_Left: {}, m_Bottom: 3}}",
            number(8),
            number(8),
            number(9)
        );
        match number(5) {
            0 => drop(unity.script(object, ROW, &format!("{shared}; {}", flags.join("; ")))),
            1 => drop(unity.script(object, COLUMN, &format!("{shared}; {}", flags.join("; ")))),
            2 => drop(unity.script(
                object,
                DERIVED,
                &format!("{shared}; m_CellSize: {{x: 30, y: 20}}; m_StartCorner: {}", number(3)),
            )),
            _ => {}
        }
        let sizes =
            format!("m_MinWidth: 4; m_MinHeight: 4; m_PreferredWidth: {}; m_FlexibleHeight: {}", number(80), number(2));
        unity.script(object, DERIVED, &format!("m_IgnoreLayout: {}; {sizes}", number(9) / 9));
        unity.script(
            object,
            DERIVED,
            &format!("m_HorizontalFit: {}; m_VerticalFit: {}", number(5) / 2 % 3 * number(1), number(4) / 4 * 2),
        );
        parents.push(object);
    }
    (unity, 14)
}

/// The flat form is the importer's own layout, and the other is the engine's, through anchors and containers.
#[test]
fn the_hierarchy_and_the_flat_form_put_everything_in_the_same_place() {
    let project = Project::with(&[]);
    for seed in 0..60 {
        let [mut whole, mut flat] =
            [false, true].map(|flatten| imported_with(&project, random_tree(seed).0, flatten).0);
        for name in (0..random_tree(seed).1).map(|index| format!("N{index}")) {
            let node = flat.node(&name).unwrap();
            assert!(node.anchor == Anchor::Center && !node.follow_parent);
            let [whole, flat] = [&mut whole, &mut flat].map(|ui| rect(ui, &name));
            assert!(
                whole.iter().zip(flat).all(|(a, b)| (a - b).abs() < 1.0),
                "seed {seed}, {name}: {whole:?} and {flat:?}"
            );
        }
    }
}

#[test]
fn children_are_measured_from_a_box_of_negative_size() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let bar = unity.object("Bar", canvas, [100.0, 0.0, 8.0, 200.0]);
    let inset = |by: i32| {
        format!("m_AnchorMin: {{x: 0, y: 0}}; m_AnchorMax: {{x: 1, y: 1}}; m_SizeDelta: {{x: {by}, y: {by}}}")
    };
    let area = unity.posed("Area", bar, &inset(-20));
    unity.posed("Handle", area, &inset(20));
    assert_eq!(rect(&mut imported(unity), "Handle"), [100.0, 0.0, 8.0, 200.0]);
}

#[test]
fn wrapped_text_in_a_fitted_column_grows_as_the_window_narrows() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let column =
        unity.posed("Column", canvas, "m_AnchorMin: {x: 0, y: 1}; m_AnchorMax: {x: 0.9, y: 1}; m_Pivot: {x: 0, y: 1}");
    unity.script(
        column,
        COLUMN,
        "m_ChildControlWidth: 1; m_ChildControlHeight: 1; m_ChildForceExpandWidth: 1; m_ChildForceExpandHeight: 1",
    );
    unity.script(column, DERIVED, "m_HorizontalFit: 0; m_VerticalFit: 2");
    for name in ["First", "Last"] {
        let label = unity.object(name, column, [0.0; 4]);
        unity.text(label, &"Some words. ".repeat(18));
    }
    let mut ui = imported(unity);
    let [_, y, _, h] = rect(&mut ui, "Last");
    assert!(y > 5.0 * 20.0 && rect(&mut ui, "Column")[3] == y + h);
}

#[test]
fn canvases_are_drawn_in_their_sorting_order_wherever_they_are() {
    let mut unity = Unity::default();
    let holder = unity.posed("Holder", 0, "m_Pivot: {x: 0, y: 0}");
    for (order, color) in [(10, RED), (0, BLUE)] {
        let canvas = unity.posed("Canvas", holder, "m_Pivot: {x: 0, y: 0}");
        unity.component(canvas, 223, &format!("m_SortingOrder: {order}"));
        unity.fill(canvas, color);
    }
    let project = Project::with(&[]);
    add(&project, "Level.unity", 1, unity.finish(), "");
    import(&project.path("pack"), &project.path("out"), Options::default(), &|_, _| {}).unwrap();
    assert_eq!(pixel(&Harness::open(project.path("out/Level.json")).picture(), 5, 5), RED);
}

#[test]
fn a_prefab_whose_canvas_was_made_to_go_inside_another_keeps_its_anchors() {
    let anchors = |bottom: f32| format!("m_AnchorMin: {{x: 0, y: {bottom}}}; m_AnchorMax: {{x: 1, y: 1}}");
    let bar = format!("{}; m_Pivot: {{x: 0.5, y: 1}}; m_SizeDelta: {{x: -36, y: 108}}", anchors(1.0));
    let corner =
        "m_AnchorMin: {x: 1, y: 0}; m_AnchorMax: {x: 1, y: 0}; m_Pivot: {x: 1, y: 0}; m_SizeDelta: {x: 72, y: 36}";
    for (pose, canvas, expected) in [
        (anchors(0.0), "m_RenderMode: 2", [0.0, 0.0, 400.0, 300.0]),
        (bar.clone(), "m_RenderMode: 2", [5.0, 0.0, 390.0, 30.0]),
        (bar, "m_RenderMode: 0", [5.0, 0.0, 390.0, 30.0]),
        (corner.into(), "m_RenderMode: 2; m_OverrideSorting: 1", [380.0, 290.0, 20.0, 10.0]),
    ] {
        let mut unity = Unity::default();
        let root = unity.posed("Overlay", 0, &pose);
        unity.component(root, 223, canvas);
        assert_near(rect(&mut imported(unity), "Overlay"), expected, 0.05);
    }
}

#[test]
fn a_grid_uses_all_of_its_fixed_rows_or_columns() {
    for (lines, count, expected) in
        [(3, 4, &[2, 1, 1][..]), (4, 9, &[3, 3, 2, 1]), (5, 6, &[2, 1, 1, 1, 1]), (3, 2, &[1, 1])]
    {
        for axis in 0..2 {
            let mut unity = Unity::default();
            let canvas = unity.canvas("HUD");
            let grid = unity.object("Grid", canvas, [0.0, 0.0, 100.0, 100.0]);
            let constraint = format!("m_StartAxis: {axis}; m_Constraint: {}; m_ConstraintCount: {lines}", 2 - axis);
            unity.script(grid, DERIVED, &format!("m_CellSize: {{x: 10, y: 10}}; m_StartCorner: 0; {constraint}"));
            (0..count).for_each(|index| _ = unity.object(&format!("C{index}"), grid, [0.0; 4]));
            let mut ui = imported(unity);
            let cells = (0..).zip(expected).flat_map(|(line, cells)| (0..*cells).map(move |along| [along, line]));
            for (index, cell) in cells.enumerate() {
                let corner = rect(&mut ui, &format!("C{index}"));
                assert_eq!(
                    [corner[axis], corner[1 - axis]],
                    cell.map(|it: i32| it as f32 * 10.0),
                    "{index} of {count}"
                );
            }
        }
    }
}

#[test]
fn a_sliced_or_tiled_image_asks_only_for_its_border() {
    for (form, border, width) in [(0, 0, 40.0), (1, 0, 0.0), (2, 0, 0.0), (1, 3, 6.0)] {
        let (project, mut unity) = (Project::with(&[]), Unity::default());
        let settings = format!("TextureImporter:\n  spriteBorder: {{x: {border}, y: 0, z: {border}, w: 0}}\n");
        add(&project, "red.png", 1, png(40, 40, |_, _| RED), &settings);
        let canvas = unity.canvas("HUD");
        let row = unity.stretched("Row", canvas);
        unity.script(row, ROW, UNEXPANDED);
        let image = unity.object("Image", row, [0.0; 4]);
        unity.script(image, IMAGE, &format!("m_Sprite: {{fileID: 21300000, guid: {}}}; m_Type: {form}", guid(1)));
        element(&mut unity, row, "Next", "m_PreferredWidth: 10");
        assert_near([rect(&mut imported_with(&project, unity, false).0, "Next")[0]], [width], 0.05);
    }
}

#[test]
fn a_maximum_limits_a_preferred_size_and_a_clamped_fit() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let row = unity.stretched("Row", canvas);
    unity.script(row, ROW, UNEXPANDED);
    element(&mut unity, row, "Member", "m_PreferredWidth: 100; m_MaxWidth: 60; m_PreferredHeight: 10; m_MaxHeight: -1");
    for (name, limits, fit) in [
        ("Down", "m_MaxWidth: 25; m_MaxHeight: 15", 3),
        ("Up", "m_MinWidth: 50; m_MinHeight: 40", 3),
        ("Within", "m_MinWidth: 5; m_MaxWidth: 90; m_PreferredWidth: 70", 3),
        ("Preferred", "m_PreferredWidth: 70; m_MaxWidth: 45; m_PreferredHeight: 5", 2),
    ] {
        let object = element(&mut unity, canvas, name, limits);
        unity.script(object, DERIVED, &format!("m_HorizontalFit: {fit}; m_VerticalFit: {fit}"));
    }
    let label = element(&mut unity, canvas, "Label", "m_MaxWidth: 120");
    unity.text(label, "Short");
    unity.script(label, DERIVED, FITS_BOTH);
    let mut ui = imported(unity);
    let sizes = ["Member", "Down", "Up", "Within", "Preferred"].map(|name| rect(&mut ui, name)[2..].to_vec());
    assert_eq!(sizes, [[60.0, 10.0], [25.0, 15.0], [50.0, 40.0], [30.0, 20.0], [45.0, 5.0]]);
    ui.set_text("Label", "Far too many words for one line of it");
    assert_eq!(rect(&mut ui, "Label")[2], 120.0);
}
