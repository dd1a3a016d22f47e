//! Edits to animation clips. Clips, tracks and keys are addressed by their indices.

use hudlight_engine::Prop;
use serde_json::{Value, json};

use super::{Document, Id, number, unique_name};

impl Document {
    /// Adds an empty clip with a unique name, and returns its index.
    pub fn add_clip(&mut self) -> Result<usize, String> {
        let clips = self.clips();
        let name =
            unique_name("Clip", |name| clips.iter().chain(&self.library.scene.ui_clips).any(|clip| clip.name == name));
        self.push(&["uiClips"], json!({"name": name, "duration": 1, "tracks": []}))
    }

    /// Renames a clip, and updates the animators that play it.
    pub fn rename_clip(&mut self, clip: usize, name: &str) -> Result<(), String> {
        let (clips, path) = (self.clips(), ["components", "UIAnimator", "clip"]);
        let old = clips.get(clip).ok_or("there is no such clip")?.name.as_str();
        if name != old && (name.is_empty() || clips.iter().any(|other| other.name == name)) {
            return Err("a clip needs a name that no other has".into());
        }
        self.set(Id::SCENE, &["uiClips", &clip.to_string(), "name"], Some(name.into()))?;
        let mut players = self.tree.all_ids();
        players.retain(|id| self.get(*id, &path).is_some_and(|played| played == old));
        players.into_iter().try_for_each(|id| self.set(id, &path, Some(name.into())))
    }

    /// Sets a property's value at `time`, adding the track and the key if needed. Returns the track's and the key's
    /// indices.
    pub fn set_key(
        &mut self,
        clip: usize,
        (target, prop): (&str, Prop),
        time: f32,
        value: f32,
    ) -> Result<[usize; 2], String> {
        let (clips, clip_step, prop) = (self.clips(), clip.to_string(), self.resolved(prop));
        let tracks = &clips.get(clip).ok_or("there is no such clip")?.tracks;
        let track = match tracks.iter().position(|track| track.target == target && track.prop == prop) {
            Some(track) => track,
            None if target.is_empty() => {
                self.push(&["uiClips", &clip_step, "tracks"], json!({"prop": prop, "keys": []}))?
            }
            None => {
                self.push(&["uiClips", &clip_step, "tracks"], json!({"target": target, "prop": prop, "keys": []}))?
            }
        };
        let known = tracks.get(track).and_then(|track| track.keys.iter().position(|key| (key.t - time).abs() < 1e-3));
        let key = match known {
            Some(key) => key,
            None => self.push(
                &["uiClips", &clip_step, "tracks", &track.to_string(), "keys"],
                json!({"t": number(time), "v": 0}),
            )?,
        };
        self.edit_key([clip, track, key], |key| key["v"] = number(value)).map(|key| [track, key])
    }

    /// Edits a key's JSON, keeps the track sorted by time, and returns the key's new index.
    pub fn edit_key(&mut self, [clip, track, key]: [usize; 3], edit: impl FnOnce(&mut Value)) -> Result<usize, String> {
        let path = ["uiClips", &clip.to_string(), "tracks", &track.to_string(), "keys"];
        let mut keys = self
            .get(Id::SCENE, &path)
            .and_then(Value::as_array)
            .filter(|keys| key < keys.len())
            .ok_or("there is no such key")?
            .clone();
        let mut edited = keys.remove(key);
        edit(&mut edited);
        let place = keys.iter().take_while(|other| other["t"].as_f64() <= edited["t"].as_f64()).count();
        keys.insert(place, edited);
        self.set(Id::SCENE, &path, Some(keys.into())).map(|()| place)
    }
}
