//! Files that parse and make no sense: every field of every component, at values that nobody would write.

use fastrand::Rng;
use serde_json::{Value, json};

use super::random::{self, NAMES, number, pick};
use super::{extras, seeds};
use crate::support::*;

fn markup(rng: &mut Rng) -> String {
    let pieces = [
        "<b>",
        "</b>",
        "<i>",
        "<color=red>",
        "</color>",
        "<size=0>",
        "<size=9999>",
        "</size>",
        "<weight=1>",
        "<u>",
        "<s>",
        "<link=a>",
        "</link>",
        "<ruby=שם a>",
        "</ruby>",
        "<wave>",
        "<shake=0.5>",
        "<font=Fredoka>",
        "<icon=coin.png>",
        "<icon=",
        "<",
        ">",
        "&lt;",
        "&",
        "{a}",
        "{",
        "\n",
    ];
    (0..rng.u8(..9)).map(|_| if rng.u8(..3) == 0 { random::unicode(rng) } else { pick(rng, &pieces).into() }).collect()
}

/// Something that fits `schema` in all but its range.
fn value(rng: &mut Rng, schema: &Value, definitions: &Value) -> Value {
    let mut any = |key: &str| rng.choice(schema[key].as_array()?);
    if let Some(choice) = any("enum") {
        return choice.clone();
    }
    let named = schema["$ref"].as_str().map(|path| &definitions[path.rsplit('/').next().unwrap()]);
    if let Some(inner) = named.or(any("anyOf")).or(any("allOf")) {
        return value(rng, inner, definitions);
    }
    match any("type").unwrap_or(&schema["type"]).as_str().unwrap_or_default() {
        "boolean" => rng.bool().into(),
        "number" => number(rng).into(),
        "integer" => (number(rng).abs() as u32).into(),
        "string" if rng.bool() => markup(rng).into(),
        "string" => pick(
            rng,
            &[
                "a",
                "b",
                "Row",
                "sway",
                "dim",
                "frame.png",
                "shield.svg",
                "red",
                "M 0 0 L 1e30 9 Z",
                "M 0 0 A 9 9 0 1 1 5 5",
            ],
        )
        .into(),
        "array" => (0..schema["maxItems"].as_u64().unwrap_or(rng.u64(..5)))
            .map(|_| value(rng, &schema["items"], definitions))
            .collect(),
        "object" => {
            let fields = schema["properties"].as_object().into_iter().flatten();
            let some = fields.filter_map(|(key, schema)| {
                if rng.u8(..3) == 0 { Some((key.clone(), value(rng, schema, definitions))) } else { None }
            });
            Value::Object(some.collect())
        }
        _ => Value::Null,
    }
}

fn element(rng: &mut Rng, depth: u8, definitions: &Value) -> Element {
    let mut components = json!({});
    for name in ["UINode"].into_iter().chain([0; 3].map(|_| {
        pick(
            rng,
            &component::ComponentType::all()
                .iter()
                .filter(|kind| kind.is_standard())
                .map(|kind| kind.name)
                .collect::<Vec<_>>(),
        )
    })) {
        let mut tries = (0..9).map(|_| value(rng, &definitions[name], definitions));
        components[name] =
            tries.find(|it| Element::from_value(&json!({"components": {name: it}})).is_ok()).unwrap_or(json!({}));
    }
    let made = Element::from_value(&json!({"name": pick(rng, &NAMES), "components": components})).unwrap();
    made.children(Vec::from_iter((0..rng.u8(..=depth)).map(|_| element(rng, depth - 1, definitions))))
}

#[test]
fn any_values_are_checked_played_drawn_and_saved() {
    let (schema, mut quads) = (Scene::json_schema(), 0);
    for (seed, mut rng) in seeds(100) {
        let (mut ui, mut listener) = (extras::stage(), None);
        (0..3).for_each(|_| _ = ui.spawn(element(&mut rng, 2, &schema["definitions"])));
        println!("seed {seed}");
        for step in 0..12 {
            extras::play(&mut rng, &mut ui);
            quads += ui.draw_list().quads.len();
            listener = listener.or((step == 6).then(|| crate::support::accessibility::Listener::new(&mut ui)));
        }
        ui.check();
        ui.frame();
        Scene::from_json(&ui.to_scene().to_json().unwrap()).unwrap();
    }
    assert!(quads > 1000);
}

#[test]
fn any_markup_is_drawn_and_escaped_text_is_itself() {
    let mut ui = random::stage();
    put(&mut ui, "label", UINode::label("").wrap(true).size(90.0, 0.0));
    for (seed, mut rng) in seeds(400) {
        let text = markup(&mut rng);
        ui.insert("label", UIRichText::default().markup(text.as_str()));
        ui.draw_list();
        ui.insert("label", UIRichText::default().markup(escape_markup(&text)));
        // These show nothing, and are dropped where all the text runs one way.
        let [shown, given] = [ui.text("label"), &text].map(|text| text.replace(['\u{2068}', '\u{2069}'], ""));
        assert_eq!(shown, given, "seed {seed}");
    }
}
