//! The `hudlight` command, with a widget of the game's own in it.
//!
//! ```sh
//! cargo run --example knob -- play player/examples/knob/scene.json
//! cargo run --example knob -- edit player/examples/knob/scene.json
//! ```

mod knob;

fn main() -> std::process::ExitCode {
    hudlight::main()
}
