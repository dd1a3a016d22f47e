//! An SVG's CSS, and the limits on what it expands to.

use super::showing;
use crate::support::*;

const GOLD: [u8; 4] = [224, 160, 32, 255];

fn svg(content: &str) -> String {
    let namespaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
    format!(r#"<svg {namespaces} width="20" height="20">{content}</svg>"#)
}

fn draw(content: &str) -> RgbaImage {
    let mut ui = showing(svg(content).into(), [20.0; 2]);
    let picture = ui.picture();
    ui.assert_no_problems();
    picture
}

/// `BOX` stands for the start of a rect that covers the picture.
#[track_caller]
fn assert_draws(content: &str, color: [u8; 4]) {
    let found = pixel(&draw(&content.replace("BOX", r#"rect width="20" height="20""#)), 10, 10);
    assert!(found.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 2), "{content} drew {found:?}, and not {color:?}");
}

#[track_caller]
fn assert_refused(content: &str, cause: &str) {
    let mut ui = showing(svg(content).into(), [20.0; 2]);
    let allocated = allocation_counter::measure(|| _ = ui.exact_draw_list());
    assert_says(&messages(ui.take_problems()), &["\"sprite\"", "\"image\"", cause]);
    assert!(allocated.bytes_max < 200 << 20, "{cause}: {allocated:?}");
}

fn data_url(svg: &str) -> String {
    svg.bytes().fold("data:image/svg+xml,".into(), |url, byte| url + &format!("%{byte:02x}"))
}

#[test]
fn custom_properties_cascade_and_fall_back() {
    for content in [
        r#"<BOX fill="var(--fill, #E0A020)"/>"#,
        r#"<BOX fill="VAR( --a , var(--b, rgb(224, 160, 32)) )"/>"#,
        r#"<BOX style="--a: #e0a020; fill: var(--a, red)"/>"#,
        r#"<BOX style="--unused: 1; fill: #e0a020"/>"#,
        r#"<g style="--a: #e0a020"><g style="--b: var(--a)"><BOX style="--a: red" fill="var(--b)"/></g></g>"#,
        r#"<style>:root { --a: #e0a020 } .box { fill: var(--a) }</style><BOX class="box" fill="red"/>"#,
        r#"<style>:root { fill: #e0a020 }</style><BOX/>"#,
        r#"<style><![CDATA[ /* } */ #a { --c: #e0a020 } svg > rect, g { --c: red; fill: var(--c) } ]]></style><BOX id="a"/>"#,
        r#"<style>rect { --c: #e0a020 !important }</style><BOX style="--c: red; fill: var(--c)"/>"#,
        r#"<style>svg { --c: #e0a020 } @media (prefers-color-scheme: dark) { svg { --c: red } }</style><BOX fill="var(--c)"/>"#,
        r#"<style>rect { animation: a cubic-bezier(0, calc(1), 1, 1) [x]; fill: var(--c, #e0a020) }</style><BOX/>"#,
        r#"<BOX style="--channels: 224 160 32; fill: rgb(var(--channels))"/>"#,
        r#"<BOX style="--a: var(--b); --b: var(--a); fill: var(--a, #e0a020)"/>"#,
        r##"<g fill="#e0a020"><BOX fill="red" style="fill: var(--missing)"/></g>"##,
        r##"<BOX color="#e0a020" fill="var(--missing, currentColor)"/>"##,
        r##"<path d="M0 10H20" stroke="#e0a020" stroke-width="var(--width, 8)"/>"##,
        r#"<linearGradient id="g"><stop stop-color="var(--c, #e0a020)"/></linearGradient><BOX fill="var(--p, url(#g))"/>"#,
    ] {
        assert_draws(content, GOLD);
    }
    assert_draws(
        &format!(
            r#"<image width="20" height="20" href="{}"/>"#,
            data_url(&svg(r#"<circle r="30" fill="var(--c, red)"/>"#))
        ),
        RED,
    );
}

#[test]
fn each_use_gives_its_own_custom_properties_to_what_it_shows() {
    let picture = draw(
        r##"<symbol id="dot"><rect width="5" height="20" fill="var(--c, lime)"/></symbol>
        <defs><g id="pair"><use href="#dot"/><use href="#pair"/></g></defs>
        <use href="#dot" style="--c: red"/><use xlink:href="#dot" x="5"/><use href="#pair" x="10" style="--c: blue"/>"##,
    );
    assert_eq!([2, 7, 12, 17].map(|x| pixel(&picture, x, 10)), [RED, GREEN, BLUE, CLEAR]);
}

#[test]
fn modern_colours_are_drawn() {
    for (color, expected) in [
        ("color(srgb 1 0 0)", RED),
        ("color(display-p3 0.9175 0.2003 0.1386)", RED),
        ("color(display-p3 0 1 0)", GREEN),
        ("oklch(62.8% 0.2577 29.23)", RED),
        ("lab(54.29 80.8 69.89)", RED),
        ("hsl(120 100 50)", GREEN),
        ("rgb(0 0 255 / 50%)", [0, 0, 255, 128]),
        ("rgba(0, 0, 255, 50%)", [0, 0, 255, 128]),
        ("rgb(from red g b r)", BLUE),
        ("light-dark(rgb(255 0 0), blue)", RED),
        ("rebeccapurple", [0x66, 0x33, 0x99, 255]),
        ("color-mix(in srgb, red 25%, rgb(0 0 255))", [64, 0, 191, 255]),
        ("color-mix(in oklab, red, transparent)", [255, 0, 0, 128]),
        ("color-mix(in hsl, red, blue)", [255, 0, 255, 255]),
        ("color-mix(in oklch, oklch(0.7 0.1 340), oklch(0.7 0.1 20))", [210, 132, 156, 255]),
    ] {
        assert_draws(&format!(r#"<BOX fill="{color}"/>"#), expected);
    }
    assert_draws(r#"<BOX style="fill: blue; fill: color(display-p3 0 1 0); fill-opacity: 1"/>"#, GREEN);
    assert_draws(r#"<BOX style="fill: blue; fill: color(unheard-of 0 1 0)"/>"#, BLUE);
}

#[test]
fn a_custom_property_that_nothing_reads_changes_no_picture() {
    let text = r##"<style>.a { font-family: "A; B" } [lang="x"] { fill: red }</style>
        <text class="a" lang="x" y="15" font-size="14" xml:space="preserve"> &lt;<tspan fill="blue">&amp;</tspan></text>"##;
    for file in [svg(text), String::from_utf8(read("conformance/assets/images/shield.svg")).unwrap()] {
        let marked = file.replace("</svg>", r#"<g style="--unused: 1"/></svg>"#);
        let [plain, rewritten] = [file, marked].map(|file| showing(file.into(), [80.0; 2]).picture());
        assert!(ink(&plain) > 50.0);
        assert_alike(&plain, &rewritten, "with a custom property");
    }
}

#[test]
fn ordinary_dashes_markers_and_filters_are_drawn() {
    assert_eq!(ink(&draw(r#"<path d="M0 10H20" stroke="red" stroke-width="2" stroke-dasharray="1"/>"#)), 20.0);
    let marker = r#"<marker id="m" markerUnits="userSpaceOnUse"><rect width="2" height="2"/></marker>"#;
    assert_eq!(ink(&draw(&format!(r#"{marker}<path d="M0 0H5H10H15" fill="none" style="marker: url(#m)"/>"#))), 16.0);
    assert_draws(r#"<filter id="f"><feFlood flood-color="oklch(1 0 0)"/></filter><BOX filter="url(#f)"/>"#, WHITE);
}

#[test]
fn what_expands_is_refused_before_it_is_made() {
    let dashed = r#"<path d="M0 0L20 20" stroke="red" stroke-dasharray="0.002" stroke-linecap="round"/>"#;
    assert_refused(&dashed.repeat(30), "100000 dashes");
    assert_refused(r#"<path d="M0 0H9" pathLength="1e6" stroke="red" stroke-dasharray="1"/>"#, "100000 dashes");
    assert_refused(r#"<text y="15" stroke="red" stroke-dasharray="0.0001">Hello</text>"#, "100000 dashes");

    let zigzag = format!("M0 0{}", "l1 1 -1 -1".repeat(500));
    let chain = |count: u32, link: &dyn Fn(u32, u32) -> String| (0..count).map(|n| link(n, n + 1)).collect::<String>();
    let markers = chain(4, &|n, next| format!(r#"<marker id="m{n}"><path class="p{next}" d="{zigzag}"/></marker>"#));
    let rules = chain(4, &|n, _| format!(".p{n} {{ marker-mid: url(#m{n}) }}"));
    assert_refused(&format!(r#"<style>{rules}</style>{markers}<path class="p0" d="{zigzag}"/>"#), "over");

    let uses = |count| {
        chain(count, &|n, next| format!(r#"<g id="u{n}">{}</g>"#, format!(r##"<use href="#u{next}"/>"##).repeat(10)))
    };
    assert_refused(&format!(r#"{}<path id="u5" d="{zigzag}"/>"#, uses(5)), "64 MB");
    assert_refused(&format!(r#"{}<text id="u4">{}</text>"#, uses(4), "word".repeat(50)), "64 MB");
    assert_refused(&uses(9), "500000 elements");
    assert_refused(&format!(r#"<image width="9" height="9" href="{}"/>"#, data_url(&svg(&uses(9)))), "500000 elements");
    assert_refused(&chain(300, &|n, next| format!(r##"<use id="u{n}" href="#u{next}"/>"##)), "256 deep");

    let tile = |next| format!(r#"<rect width="1" height="1" fill="url(#p{next})"/>"#).repeat(10);
    let patterns = chain(8, &|n, next| format!(r#"<pattern id="p{n}" width="1" height="1">{}</pattern>"#, tile(next)));
    assert_refused(&format!("{patterns}{}", tile(0)), "500000 elements");

    let backtracking = format!("<style>a {} rect {{ fill: red }}</style>", "g ".repeat(20));
    assert_refused(&format!("{backtracking}{}<rect/>{}", "<g>".repeat(60), "</g>".repeat(60)), "steps to match");

    let doubling = chain(40, &|n, next| format!("--v{next}: var(--v{n}) var(--v{n});"));
    assert_refused(&format!(r#"<g style="--v0: red; {doubling}" fill="var(--v40)"/>"#), "64 MB");

    for primitives in
        [r#"<feGaussianBlur stdDeviation="1"/>"#.repeat(2000), r#"<feTurbulence baseFrequency="0.1"/>"#.repeat(2000)]
    {
        assert_refused(
            &format!(r#"<filter id="f">{primitives}</filter><circle r="20" filter="url(#f)"/>"#),
            "too long to draw",
        );
    }
}

#[test]
fn scraps_of_css_never_crash_the_reader() {
    let scraps = [
        "var(",
        "--a",
        "--b",
        ":",
        ";",
        ",",
        "(",
        ")",
        "{",
        "}",
        "[",
        "'",
        "\\",
        "/*",
        "*/",
        "é",
        " ",
        "fill",
        "red",
        "!important",
        "color-mix(in srgb",
        "rgb(",
        "50%",
        "@media",
        ":root",
        "rect",
        "url(#a)",
    ];
    let mut rng = fastrand::Rng::with_seed(7);
    let mut ui = Ui::new();
    for _ in 0..500 {
        let mut text = || (0..rng.usize(..16)).map(|_| scraps[rng.usize(..scraps.len())]).collect::<String>();
        let content = format!(r#"<style>{}</style><rect id="a" style="{}" fill="{}"/>"#, text(), text(), text());
        ui.add_image("image", svg(&content).into_bytes());
        assert!(ui.image("image").is_ok(), "{content}");
    }
}
