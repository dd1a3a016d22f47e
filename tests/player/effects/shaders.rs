use std::time::Duration;

use crate::support::*;

fn shaded(node: UINode) -> Element {
    Element::new("Shaded", node).with(UIShader::default().shader("mine"))
}

fn with_body(body: &str) -> Harness {
    let mut ui = sized(100.0, 100.0);
    ui.add_shader("mine", &format!("fn paint(in: Fragment) -> vec4f {{ {body} }}"));
    ui
}

#[test]
fn it_colours_the_fill_in_the_elements_own_space_and_a_tween_drives_it() {
    let mut ui =
        with_body("return vec4(step(in.uv.x, in.params.x), in.size.y / 255.0, in.accent.b * in.extra.w, 1.0);");
    ui.set_reference_height(50.0);
    ui.spawn(shaded(block([5.0, 5.0, 40.0, 40.0]).corner_radius(10.0).rotation(90.0).text("I").color([0.0, 0.0, 1.0])));
    ui.modify("Shaded", |shader: &mut UIShader| shader.extra[3] = 0.2);
    ui.tween("Shaded", "UIShader.params0".parse().unwrap(), 1.0, Duration::from_secs(1), Ease::Linear);
    ui.wait(0.25);
    let picture = ui.picture();
    let expected = [CLEAR, [255, 40, 51, 255], [0, 40, 51, 255], BLUE];
    assert_eq!([(11, 11), (50, 29), (50, 31), (50, 50)].map(|(x, y)| pixel(&picture, x, y)), expected);
    ui.assert_no_problems();
}

#[test]
fn one_that_returns_its_input_changes_nothing() {
    let nodes = [
        UINode::label("Words 😀").font_size(30.0),
        UINode::button("Go").shadow(4.0).shadow_blur(3.0).opacity(0.6),
        stretched("skin", [9.0, 9.0, 70.0, 50.0]).slice(3.0).rotation(20.0),
        placed(UINode::sprite("skin").fit(Fit::Cover).tint([1.0, 0.5, 1.0]), [9.0, 9.0, 70.0, 50.0]),
    ];
    let mut ui = with_body("return in.color;");
    ui.background = Some(Color::hex(0x335577));
    ui.add_image("skin", png(9, 9, |x, y| [x as u8 * 28, y as u8 * 28, 99, 255 - x as u8 * 20]));
    for node in nodes {
        put(&mut ui, "Shaded", node);
        let plain = ui.picture();
        ui.insert("Shaded", UIShader::default().shader("mine"));
        assert_alike(&plain, &ui.picture(), "with a shader");
        ui.destroy("Shaded");
    }
}

#[test]
fn it_can_sample_its_sprite_elsewhere_and_is_cut_to_a_texts_letters() {
    let mut ui = with_body("return sprite(vec2(1.0 - in.uv.x, in.uv.y));");
    ui.add_image("halves", png(20, 2, |x, _| [RED, GREEN][x as usize / 10]));
    ui.spawn(shaded(stretched("halves", [0.0, 0.0, 100.0, 100.0])));
    assert_eq!([10, 90].map(|x| pixel(&ui.picture(), x, 50)), [GREEN, RED]);

    ui.edit("Shaded", |node| *node = flat("H").font_size(80.0));
    let white = ink(&ui.picture());
    ui.add_shader("mine", "fn paint(in: Fragment) -> vec4f { return vec4(0.0, 0.0, 1.0, 1.0); }");
    let picture = ui.picture();
    assert!(ink(&picture) == white && picture.pixels().all(|pixel| pixel[3] < 255 || pixel.0 == BLUE));
}

#[test]
fn elements_with_one_shader_share_a_draw_and_only_time_keeps_frames_coming() {
    let mut ui = with_body("return in.color; // in.time\n");
    (0..50).for_each(|_| _ = ui.spawn(shaded(UINode::button("Go"))));
    assert_eq!((ui.frame().draw_calls, ui.next_frame()), (1, None));
    ui.add_shader("mine", "fn paint(it: Fragment) -> vec4f { return vec4(it.time, 0.0, 0.0, 1.0); }");
    ui.edit("Shaded", |node| *node = block([0.0, 0.0, 1.0, 1.0]));
    ui.wait(0.2);
    assert_eq!((pixel(&ui.picture(), 5, 5), ui.next_frame()), ([51, 0, 0, 255], Some(Duration::ZERO)));
    ui.hide("Shaded");
    ui.draw_list();
    assert_eq!(ui.next_frame(), None);
}

#[test]
fn its_names_may_be_the_same_as_ours() {
    let mut ui = sized(4.0, 4.0);
    let source = "\u{feff}const TURN = 0.0;\r\nstruct Effect { view: f32 }\r\nvar<private> view: Effect;\r\n\
        fn saturate(x: f32) -> f32 { return x + view.view; }\r\nfn shade() -> vec4f { return vec4(TURN, saturate(1.0), 0.0, 1.0); }\r\n\
        fn paint(in: Fragment) -> vec4f { return shade() + fwidth(in.params.x); }";
    ui.add_shader("mine", source);
    ui.spawn(shaded(block([0.0, 0.0, 1.0, 1.0])));
    ui.assert_no_problems();
    assert_eq!(pixel(&ui.picture(), 2, 2), GREEN);
}

#[test]
fn one_that_does_not_compile_is_reported_with_its_line_and_the_node_draws_plain() {
    let scene = r#"{"uiShaders": [{"id": "mine", "src": "mine.wgsl"}], "entities": [{"components": {"UIShader": {"shader": "mine"},
        "UINode": {"kind": "panel", "text": "", "x": 0, "y": 0, "w": 1, "h": 1, "bg": "red", "opacity": 1}}}]}"#;
    let project = Project::with(&[("scene.json", scene)]);
    for (source, expected) in [
        (
            "// One\nfn paint(in: Fragment) -> vec4f {\n    return colour;\n}",
            "mine.wgsl:3:12: the shader \"mine\" does not compile",
        ),
        ("fn paint(in: Fragment) -> vec4f {\n    return in.color * in.uv;\n}", "mine.wgsl:2:"),
        (
            "fn paint(in: Fragment) -> vec4f {\n    return in.color;\n",
            "2:21: the shader \"mine\" does not compile: a `{` is not closed",
        ),
        ("fn main(in: Fragment) -> vec4f { return in.color; }", "fn paint(in: Fragment) -> vec4f"),
        (
            "@group(3) @binding(0) var<uniform> x: f32;\nfn paint(in: Fragment) -> vec4f { return vec4(x); }",
            "wgsl:1:1:",
        ),
        ("enable f16;\nfn paint(in: Fragment) -> vec4f { return in.color; }", "wgsl:1:8:"),
        ("fn paint(in: Fragment) -> vec4f {\n    return in.color.rgb;\n}", "a `return` is missing, or its type"),
    ] {
        project.write("mine.wgsl", source);
        let checked = run(&mut project.player("check scene.json"));
        assert_says(&checked.stderr, &[expected]);
        assert_eq!((checked.code, checked.stderr.lines().count()), (1, 1));
    }
    stdout(&mut project.player("render scene.json --size 30x30 -o out.png"));
    assert_eq!(pixel(&project.picture("out.png"), 15, 15), RED);
}

#[test]
fn a_chain_may_have_200_operators_whatever_its_operands_are() {
    let compiles =
        |body: String| Ui::new().add_shader("mine", &format!("fn paint(in: Fragment) -> vec4f {{ {body} }}"));
    for count in [200, 201] {
        for term in ["1.0", "in.uv.x", "-in.params[0]", "1e-3", "sin(in.time)", "vec2<f32>(1., 2.).x"] {
            let sum = vec![term; count + 1].join(" + ");
            assert_eq!(compiles(format!("return vec4({sum});")), count == 200, "{count} of {term}");
        }
        let all = vec!["(in.uv.x <= 1.0)"; count + 1].join(" && ");
        assert_eq!(compiles(format!("return vec4(f32({all}));")), count == 200, "{count} of &&");
        let branches = "if in.uv.x < 0.5 { return in.color; } else ".repeat(count);
        assert_eq!(compiles(format!("{branches} {{ return in.color; }}")), count == 200, "{count} of else");
    }
    for deep in ["-".repeat(5000) + "1.0", "in.color".to_owned() + &".xyzw".repeat(5000), "(".repeat(5000) + "1.0"] {
        assert!(!compiles(format!("return vec4({});", deep.replace('-', "- "))));
    }
}

#[test]
fn one_that_the_device_refuses_is_reported() {
    let shader = draw_list::Shader { id: "shine".into(), hash: 1, wgsl: "not what a device can compile".into() };
    let gpu = hudlight_harness::gpu();
    let mut renderer = hudlight_render::Renderer::new(&gpu.device, &gpu.queue, hudlight_render::Offscreen::FORMAT);
    renderer.prepare(&DrawList { shaders: vec![shader.into()], ..DrawList::default() }).unwrap();
    let said: String = renderer.problems().map(|problem| problem.to_string()).collect();
    assert_says(&said, &["cannot compile the shader \"shine\"", "drawn plain"]);
    renderer.prepare(&DrawList::default()).unwrap();
    assert_eq!(renderer.problems().count(), 0);
}
