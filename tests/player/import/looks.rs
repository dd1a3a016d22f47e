use super::*;

fn sprite(number: u32, id: i64) -> String {
    format!("m_Sprite: {{fileID: {id}, guid: {}, type: 3}}", guid(number))
}

#[test]
fn a_sheets_sprite_is_sliced_by_its_own_border_at_its_pixels_per_unit() {
    let project = Project::with(&[]);
    // The sprite is the top right quarter: red, with a green left border of 2 and a blue top one of 1.
    let sheet = png(16, 16, |x, y| {
        if y == 0 {
            BLUE
        } else if (8..10).contains(&x) {
            GREEN
        } else if x >= 8 && y < 8 {
            RED
        } else {
            WHITE
        }
    });
    let settings = "TextureImporter:\n  fileIDToRecycleName:\n    21300006: frame\n  spriteMode: 2\n  spritePixelsToUnits: 20\n  \
        textureSettings: {filterMode: 0}\n  spriteSheet:\n    sprites:\n    - name: frame\n      \
        rect: {x: 8, y: 8, width: 8, height: 8}\n      border: {x: 2, y: 1, z: 1, w: 1}\n";
    add(&project, "Art/sheet.png", 1, sheet, settings);
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    for (name, x, form) in [
        ("Sliced", 0.0, "m_Type: 1"),
        ("Hollow", 100.0, "m_Type: 1; m_FillCenter: 0"),
        ("Filled", 200.0, "m_Type: 3; m_FillOrigin: 1; m_FillAmount: 0.25"),
    ] {
        let object = unity.object(name, canvas, [x, 0.0, 100.0, 100.0]);
        unity.script(object, IMAGE, &format!("{}; {form}", sprite(1, 21_300_006)));
    }
    let picture = imported_with(&project, unity, false).0.picture();
    let seen = [(9, 50), (11, 50), (50, 4), (50, 6), (105, 50), (150, 50), (270, 50), (280, 50)]
        .map(|(x, y)| pixel(&picture, x, y));
    assert_eq!(seen, [GREEN, RED, BLUE, RED, GREEN, CLEAR, CLEAR, RED]);
}

#[test]
fn photoshop_files_and_unitys_own_sprites_are_drawn() {
    let project = Project::with(&[]);
    let header =
        [&b"8BPS\0\x01\0\0\0\0\0\0"[..], &[0, 4, 0, 0, 0, 1, 0, 0, 0, 2, 0, 8, 0, 3], &[0; 12], &[0, 1], &[0; 8]]
            .concat();
    // Two pixels of half-transparent red, blended with white.
    add(&project, "red.psd", 1, [header, vec![255, 255, 255, 127, 1, 127, 127, 255, 128]].concat(), "");
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let own = format!("m_Type: 1; m_Sprite: {{fileID: 10905, guid: {:032x}, type: 0}}", 0xf_u64 << 60);
    for (x, fields) in [(0.0, sprite(1, 21_300_000)), (100.0, own), (200.0, sprite(2, 21_300_000))] {
        let object = unity.object(&format!("At {x}"), canvas, [x, 0.0, 100.0, 100.0]);
        unity.script(object, IMAGE, &fields);
    }
    let (mut ui, report) = imported_with(&project, unity, false);
    assert_eq!([50, 150, 250].map(|x| pixel(&ui.picture(), x, 50)), [[255, 0, 0, 128], WHITE, CLEAR]);
    assert_says(&report, &["Main.prefab: element \"At 200\": its sprite", "is missing"]);
}

#[test]
fn text_keeps_its_font_style_and_markup() {
    let project = Project::with(&[]);
    add(
        &project,
        "Fonts/Noto-SemiBold.ttf",
        1,
        hudlight_assets::demo_file("fonts/NotoSansArabic-SemiBold.ttf").unwrap(),
        "",
    );
    let mut asset = Unity::default();
    asset.document(
        114,
        "1",
        "m_SourceFontFileGUID: 77; m_FaceInfo: {m_FamilyName: Noto, m_PointSize: 50, m_Scale: 2, m_LineHeight: 75}",
    );
    add(&project, "Fonts/SDF.asset", 2, asset.finish(), "");
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let [old, pro] = ["Old", "Pro"].map(|name| unity.stretched(name, canvas));
    let data = format!(
        "m_Font: {{fileID: 1, guid: {}}}, m_Alignment: 5, m_BestFit: 1, m_MinSize: 9, m_MaxSize: 30, m_FontStyle: 2",
        guid(1)
    );
    let script = "m_Script: {fileID: 708705254, guid: f5f67c52d1564df4a8936ccd202a3bd8}";
    unity.component(old, 114, &format!("{script}; m_FontData: {{{data}}}; m_Text: \"1 < 2 <name> \\uD83D\\uDE00\""));
    unity.script(
        old,
        "e19747de3f5aca642ab2be37e372fb86",
        "m_EffectColor: {r: 1, g: 0, b: 0, a: 1}; m_EffectDistance: {x: 2, y: -2}",
    );
    let fields = "m_fontSize: 10; m_textAlignment: 1026; m_fontStyle: 16; m_text: '<#ff000080>a<b>b</color>c</b><size=150%><u>d'";
    unity.script(pro, DERIVED, &format!("m_fontAsset: {{fileID: 1, guid: {}}}; {fields}", guid(2)));
    let (ui, report) = imported_with(&project, unity, false);

    let (node, style) = (ui.node("Old").unwrap(), ui.get::<UITextStyle>("Old").unwrap());
    assert_eq!(
        (ui.text("Old"), &*node.font, node.font_weight, node.font_size),
        ("1 < 2 <name> 😀", "Noto", 600.0, 30.0)
    );
    assert_eq!((node.text_align, node.text_v_align), (TextAlign::Right, TextVAlign::Middle));
    assert_eq!((style.overflow, style.min_font_size, style.italic, style.outline), (Overflow::Shrink, 9.0, true, 2.0));
    let node = ui.node("Pro").unwrap();
    assert_eq!((&*node.font, node.font_size, node.text_v_align), ("Noto", 20.0, TextVAlign::Bottom));
    let markup = "<color=#ff0000>A</color><b><color=#ff0000>B</color></b><b>C</b><u><size=30>D</size></u>";
    assert_eq!(ui.get::<UIRichText>("Pro").unwrap().markup, markup);
    assert!(!report.contains("<u>"), "{report}");
}

#[test]
fn a_mask_clips_and_a_faded_group_lets_presses_through() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let mask = unity.object("Mask", canvas, [0.0, 0.0, 50.0, 50.0]);
    unity.fill(mask, WHITE);
    unity.script(mask, DERIVED, "m_ShowMaskGraphic: 0");
    let [under, cover] = [unity.object("Under", mask, [25.0, 0.0, 100.0, 100.0]), unity.stretched("Cover", canvas)];
    for object in [under, cover] {
        unity.fill(object, RED);
        unity.script(object, DERIVED, "m_OnClick: {}; m_Interactable: 1");
    }
    unity.component(cover, 225, "m_Alpha: 0; m_BlocksRaycasts: 0");
    let mut ui = imported(unity);
    assert_eq!([10, 40, 60].map(|x| pixel(&ui.picture(), x, 10)), [CLEAR, RED, CLEAR]);
    assert_eq!(ui.hit_test([40.0, 10.0]), Some("Under"));
}

#[test]
fn the_oldest_alignments_of_text_mesh_pro_are_converted() {
    let cases = [
        (0, TextAlign::Left, TextVAlign::Top),
        (2, TextAlign::Right, TextVAlign::Top),
        (5, TextAlign::Center, TextVAlign::Middle),
        (10, TextAlign::Right, TextVAlign::Bottom),
        (17, TextAlign::Center, TextVAlign::Middle),
        (200, TextAlign::Left, TextVAlign::Top),
    ];
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    for (number, ..) in cases {
        let label = unity.stretched(&format!("L{number}"), canvas);
        unity.script(label, DERIVED, &format!("m_fontAsset: {{fileID: 0}}; m_text: A; m_textAlignment: {number}"));
    }
    let ui = imported(unity);
    for (number, across, down) in cases {
        let node = ui.node(&format!("L{number}")).unwrap();
        assert_eq!((node.text_align, node.text_v_align), (across, down), "{number}");
    }
}

#[test]
fn what_is_not_as_unity_has_it_is_listed_by_file_and_element() {
    const SHADOW: &str = "cfabb0440166ab443bba8876756fdfa9";
    const OUTLINE: &str = "e19747de3f5aca642ab2be37e372fb86";
    let project = Project::with(&[("pack/ProjectSettings/ProjectSettings.asset", "  m_ActiveColorSpace: 1\n")]);
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    for (name, script, fields) in [
        ("Shaded", SHADOW, "m_EffectDistance: {x: 1, y: -1}"),
        ("Outlined", OUTLINE, "m_EffectDistance: {x: 1, y: -1}; m_EffectColor: {a: 0.5}"),
        ("Go", DERIVED, "m_OnClick: {}; m_Interactable: 1"),
    ] {
        let object = unity.stretched(name, canvas);
        unity.text(object, "Words");
        unity.script(object, script, fields);
    }
    let (sparks, toggle) = (unity.stretched("Sparks", canvas), unity.stretched("Toggle", canvas));
    unity.component(sparks, 198, "lengthInSec: 5");
    unity.script(toggle, DERIVED, "m_IsOn: 1; graphic: {fileID: 0}");
    let report = imported_with(&project, unity, false).1;
    assert_says(
        &report,
        &[
            "ProjectSettings.asset: the colour space is Linear",
            "Main.prefab: element \"Shaded\": its Shadow falls straight down",
            "\"Outlined\": its text's translucent outline",
            "\"Go\": while it is held",
            "\"Sparks\": its Object is not converted",
            "\"Toggle\": it takes presses over its whole box",
        ],
    );
}
