//! Every snippet in the manual is compiled, loaded or run, and every link leads somewhere.

mod rust;

use std::collections::BTreeMap;

use crate::support::*;

fn text(relative: &str) -> String {
    String::from_utf8(read(relative)).unwrap().replace("\r\n", "\n")
}

/// By their paths from `tests/`.
fn pages() -> BTreeMap<String, String> {
    let names =
        path("../docs").read_dir().unwrap().map(|entry| format!("../docs/{}", entry.unwrap().file_name().display()));
    let names = names.filter(|name| name.ends_with(".md")).chain(["../README.md".into(), "../CONTRIBUTING.md".into()]);
    names.map(|name| (name.clone(), text(&name))).collect()
}

fn snippets_in(page: &str, language: &str) -> Vec<String> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.into()))
        .collect()
}

fn snippets(language: &str) -> Vec<(String, String)> {
    let of_page =
        |(name, page): (String, String)| snippets_in(&page, language).into_iter().map(move |it| (name.clone(), it));
    let all: Vec<_> = pages().into_iter().flat_map(of_page).collect();
    assert!(!all.is_empty(), "the manual has no {language}");
    all
}

#[test]
fn its_rust_and_typescript_are_in_files_that_are_compiled() {
    let squeezed = |code: &str| code.replace("#[test]", "").split_whitespace().collect::<String>();
    let scripts = ["rating", "snippets", "timer", "tutorial"].map(|name| text(&format!("manual/{name}.ts"))).concat();
    for (language, compiled) in [("rust", text("player/manual/rust.rs")), ("ts", scripts)] {
        for (page, snippet) in snippets(language) {
            assert!(
                squeezed(&compiled).contains(&squeezed(&snippet)),
                "copy this from {page} into the tests:\n{snippet}"
            );
        }
    }
}

#[test]
fn its_json_wgsl_and_fluent_load() {
    let files = [("shine.wgsl", "wgsl"), ("en.ftl", "ftl"), ("ru.ftl", "ftl")]
        .map(|(name, language)| (name, snippets(language).remove(0).1));
    for (page, snippet) in snippets("json") {
        let (start, end) = match snippet.trim_start_matches(['{', '\n', ' ']) {
            _ if snippet.starts_with("{\n") => ("", ""),
            rest if rest.starts_with("\"name\"") => (r#"{"entities": ["#, "]}"),
            _ if snippet.starts_with('{') => (r#"{"entities": [{"components": "#, "}]}"),
            rest if rest.starts_with("\"UIBox") => {
                (r#"{"entities": [{"components": {"UINode": {"kind": "panel", "text": ""}, "#, "}}]}")
            }
            rest if rest.starts_with("\"UI") => (r#"{"entities": [{"components": {"#, "}}]}"),
            rest if rest.contains("\"entities\"") => ("{", "}"),
            _ => (r#"{"entities": [], "#, "}"),
        };
        let scene =
            Scene::from_json(&[start, &snippet, end].concat()).unwrap_or_else(|fault| panic!("{page}: {fault}"));
        let mut ui = Ui::new();
        ui.load_with(scene, &|name: &str| {
            let file = files.iter().find(|(known, _)| *known == name).ok_or(std::io::ErrorKind::NotFound)?;
            Ok(file.1.clone().into_bytes().into())
        });
        // A snippet may name what is not in it.
        let mut problems = ui.check();
        problems.retain(|it| {
            !["cannot be read", "cannot be used", "no UI image", "no font family", "no template", "no shader"]
                .iter()
                .any(|gap| it.message.contains(gap))
        });
        assert_eq!(messages(problems), "", "{page}:\n{snippet}");
    }
}

#[test]
fn its_commands_parse_and_its_crates_are_where_it_says() {
    for (page, snippet) in snippets("sh") {
        let commands = snippet.lines().flat_map(|line| line.split('#').next().unwrap().split("&& "));
        for words in commands.filter_map(|command| command.strip_prefix("hudlight ")) {
            assert_eq!(run(&mut player(words.split_whitespace().chain(["--help"]))).code, 0, "{page}: {words}");
        }
    }
    for (name, folder) in snippets("toml")[0].1.lines().filter_map(|line| line.split_once(" = { path = \"hudlight/")) {
        assert_says(
            &text(&format!("../{}/Cargo.toml", folder.split('"').next().unwrap())),
            &[&format!("name = \"{name}\"")],
        );
    }
}

#[test]
fn its_links_lead_somewhere() {
    let anchor = |title: &str| {
        title
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|it: char| it != '-' && !it.is_alphanumeric(), "")
    };
    for (name, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        for link in
            prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()).filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { name.clone() } else { format!("{}/{file}", name.rsplit_once('/').unwrap().0) };
            assert!(path(&target).exists(), "{name}: {link}");
            assert!(
                section.is_empty()
                    || text(&target).lines().any(|line| line.starts_with('#') && anchor(line) == section),
                "{name}: {link}"
            );
        }
    }
}

#[test]
fn the_tutorial_makes_the_game_that_it_shows() {
    let (project, page) = (Project::with(&[]), text("../docs/tutorial.md"));
    stdout(&mut project.player("new my-game"));
    let [bar, pause] = <[_; 2]>::try_from(snippets_in(&page, "json")).unwrap();
    let scene = std::fs::read_to_string(project.path("my-game/scene.json")).unwrap();
    project.write(
        "my-game/scene.json",
        scene
            .replace(r#"{"name": "Score""#, &format!(r#"{bar}{{"name": "Score""#))
            .replace(r#"{"name": "Game""#, &format!(r#"{pause}{{"name": "Game""#)),
    );
    project.write("my-game/game.ts", &snippets_in(&page, "ts")[0]);
    assert_says(&stdout(&mut project.player("check my-game/scene.json")), &["0 errors, 0 warnings"]);

    let mut game = Harness::open(project.path("my-game/scene.json")).with_view(View::new(640.0, 400.0));
    ["Start", "Collect", "Collect"].iter().for_each(|name| game.click(name));
    game.wait(3.0);
    game.key("p");
    game.wait(20.0);
    game.spawn(Element::new("", UINode::panel().size(1.0, 1.0).z(-1.0).bg(hudlight_editor::BACKDROP).opacity(1.0)));
    // `docs/images/draw` takes it from there.
    game.picture().save(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial.png")).unwrap();
    game.click("Resume");
    game.wait(8.0);
    assert_eq!(game.text("Title"), "You got 2");
}
