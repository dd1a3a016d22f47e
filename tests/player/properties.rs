//! Rules that hold for all inputs to the command, tried on seeded random ones.

use serde_json::{Value, json};

use crate::support::random::{self, number, pick, seeds};
use crate::support::*;

#[test]
fn any_replay_is_played_or_refused_by_name() {
    let (project, mut played) = (Project::with(&[]), 0);
    for (seed, mut rng) in seeds(12) {
        let mut event = |_| {
            let point = json!([number(&mut rng), number(&mut rng)]);
            match rng.u8(..12) {
                0..6 => json!({pick(&mut rng, &["move", "down", "up", "cancel", "wheel"]): point}),
                6 => json!({"down": [400, 200], "touch": number(&mut rng).abs() as u64}),
                7 => json!({"up": point, "button": rng.u8(..)}),
                8 => json!({pick(&mut rng, &["text", "composition"]): random::unicode(&mut rng)}),
                9 if rng.u8(..4) == 0 => json!({"key": random::unicode(&mut rng)}),
                9 | 10 => {
                    json!({pick(&mut rng, &["key", "keyDown", "keyUp"]): pick(&mut rng, &["Tab", "Enter", "Shift++", "End"])})
                }
                _ => json!({"wait": pick(&mut rng, &[0.0, 1e-30, 0.3, 0.3, 0.3, -1.0, 3e38])}),
            }
        };
        project.write("input.json", Value::from_iter((0..20).map(&mut event)).to_string());
        let outcome = run(&mut project.player("layout --gallery --input input.json"));
        assert!(
            outcome.code == 0 || (outcome.code == 1 && outcome.stderr.contains("input.json")),
            "seed {seed}: {}",
            outcome.stderr
        );
        played += u32::from(outcome.code == 0);
    }
    assert!(played > 2);
}
