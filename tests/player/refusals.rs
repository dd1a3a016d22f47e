//! Small files that ask for too much, given to the command under a cap on memory and time.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

/// What `hudlight check` says, with 2 GB and 20 seconds of CPU.
fn refusal(project: &Project) -> String {
    let mut capped = Command::new("sh");
    capped.args(["-c", "ulimit -v 2000000; ulimit -t 20; exec \"$0\" check scene.json"]);
    let outcome = capped.arg(player([""; 0]).get_program()).current_dir(project.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&outcome.stderr).into_owned();
    assert_eq!(outcome.status.code(), Some(1), "{said}");
    said
}

fn project(mut scene: Value, file: &str) -> Project {
    scene["entities"] = scene.get("entities").cloned().unwrap_or(json!([]));
    Project::with(&[("scene.json", &scene.to_string()), ("file", file)])
}

#[test]
fn a_vast_scene_is_refused() {
    let crowd = format!(r#"{{"entities": [{}{{}}]}}"#, "{},".repeat(3_000_000));
    assert_says(&refusal(&Project::with(&[("scene.json", &crowd)])), &["at most 1000000 entities"]);

    let essay = json!({"entities": [{"name": "Essay", "components": {"UINode": {"text": "word ".repeat(1_000_000)}}}]});
    assert_says(&refusal(&project(essay, "")), &["Essay", "UINode.text", "1 MB"]);

    let named = project(json!({"fonts": [{"src": "file"}]}), "");
    for name in ["file", "scene.json"] {
        std::fs::File::create(named.path(name)).unwrap().set_len(3 << 30).unwrap();
        assert_says(&refusal(&named), &[name, "larger than 1 GB"]);
    }

    let imports: Vec<_> = (0..1001).map(|index| format!("{index}.json")).collect();
    assert_says(&refusal(&project(json!({"imports": imports}), "")), &["\"1000.json\" and those after it"]);
}

#[test]
fn templates_that_multiply_are_refused() {
    let bomb = |leaf: Value, levels: usize, copies: usize| {
        let tenfold = |level| json!({"name": format!("T{level}"), "children": vec![json!({"template": format!("T{}", level - 1)}); 10]});
        let templates: Vec<_> =
            [json!({"name": "T0", "components": leaf})].into_iter().chain((1..=levels).map(tenfold)).collect();
        project(
            json!({"templates": templates, "entities": vec![json!({"template": format!("T{levels}")}); copies]}),
            "",
        )
    };
    assert_says(&refusal(&bomb(json!({}), 9, 1000)), &["too many elements"]);
    assert_says(&refusal(&bomb(json!({"Note": "a".repeat(50_000)}), 5, 1)), &["too many elements"]);
}

#[test]
fn an_svg_that_would_take_too_much_is_refused() {
    let tenfold = |level| format!("<g id='a{level}'>{}</g>", format!("<use href='#a{}'/>", level - 1).repeat(10));
    let layers: String = (1..=5).map(tenfold).collect();
    // Only the header of a PNG of 30,000 × 30,000.
    let vast = "iVBORw0KGgoAAAANSUhEUgAAdTAAAHUwAQAAAABOXMUXAAKkFklEQVR4";
    for (body, cause) in [
        (format!("<defs><rect id='a0' width='99' height='99' opacity='.5'/>{layers}</defs><use href='#a5'/>"), "too long to draw"),
        ("<pattern id='p' width='20000' height='20000' patternUnits='userSpaceOnUse'><rect width='5' height='5'/></pattern><rect width='99' height='99' fill='url(#p)'/>".into(), "vast pattern"),
        (format!("<image width='99' height='99' href='data:image/png;base64,{vast}'/>"), "64 million pixels"),
    ] {
        let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' width='99' height='99'>{body}</svg>");
        assert_says(&refusal(&project(json!({"uiImages": [{"id": "art", "src": "file"}]}), &svg)), &["\"art\"", cause]);
    }
}

#[test]
fn nesting_that_a_parser_would_overflow_on_is_refused() {
    for body in [
        format!("return a{};", "+a".repeat(20_000)),
        format!("return {}a{};", "(".repeat(90), format!("{})", "+a".repeat(100)).repeat(90)),
        format!("return a{};", ".rgba".repeat(20_000)),
        format!("if true {{}}{} return a;", " else if true {}".repeat(10_000)),
    ] {
        let wgsl = format!("fn paint(in: Fragment) -> vec4f {{ let a = in.color; {body} }}");
        assert_says(
            &refusal(&project(json!({"uiShaders": [{"id": "s", "src": "file"}]}), &wgsl)),
            &["file:1:", "over 200 operators"],
        );
    }
    for opening in ["{", "\nF(\"))\", "] {
        let fluent = format!("a = {{{}", opening.repeat(100_000));
        assert_says(
            &refusal(&project(json!({"translations": [{"locale": "en", "src": "file"}]}), &fluent)),
            &["500 brackets"],
        );
    }
}

#[test]
fn one_file_under_many_ids_is_read_once() {
    let images: Vec<_> = (0..500).map(|id| json!({"id": id.to_string(), "src": "a.png"})).collect();
    let scene = Scene::from_json(&json!({"uiImages": images, "entities": []}).to_string()).unwrap();
    let reads = std::cell::Cell::new(0);
    Ui::new().load_with(scene, &|_: &str| {
        reads.update(|count| count + 1);
        Ok(png(1, 1, |_, _| RED).into())
    });
    assert_eq!(reads.get(), 1);
}

#[test]
fn a_shaders_comments_and_long_lists_are_not_taken_for_nesting() {
    let (stars, table, terms) = ("*".repeat(300), "-0.5, ".repeat(500), "+ (a.r * a.g - a.b) * a ".repeat(40));
    let wgsl = format!(
        "/{stars} No override here /* nor (here */ {stars}/
        const TABLE = array({table});
        fn paint(in: Fragment) -> vec4f {{ let a = in.color; {} return a {terms}; }} // /* the end",
        "if a.r > 0.5 { return a; }".repeat(300)
    );
    let mut ui = Ui::new();
    assert!(ui.add_shader("s", &wgsl), "{}", messages(ui.take_problems()));
}
