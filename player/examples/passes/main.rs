//! The UI among a game's own passes. Each example draws one picture, with no window:
//! `cargo run --example passes -- lens lens.png`.

mod game;
mod hdr;
mod lens;
mod split_screen;
mod texture;

fn main() -> game::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let draw = match arguments.first().filter(|_| arguments.len() == 2).map(String::as_str) {
        Some("hdr") => hdr::draw,
        Some("lens") => lens::draw,
        Some("split-screen") => split_screen::draw,
        Some("texture") => texture::draw,
        _ => return Err("give one of hdr, lens, split-screen and texture, and then a PNG to write".into()),
    };
    Ok(draw(&hudlight_render::Gpu::headless()?)?.save(&arguments[1])?)
}
