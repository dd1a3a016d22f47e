//! The fonts, images, templates and clips that a scene's header and its imports provide.

use std::path::Path;

use hudlight_engine::{Scene, UIClip, Ui};
use serde::Deserialize;

use super::{Document, Id, Revisions, Tree};

/// Tracks which revision of a document's header a `Ui` has loaded.
#[derive(Default)]
pub struct LoadedHeader(Option<Revisions>);

impl LoadedHeader {
    /// Loads the header's changes into `ui`, and returns whether there were any. Loading may destroy the entities of
    /// `ui`.
    pub fn sync(&mut self, ui: &mut Ui, document: &Document) -> bool {
        self.follow(ui, &document.tree, &document.path, document.revisions)
    }

    fn follow(&mut self, ui: &mut Ui, tree: &Tree, path: &Path, revisions: Revisions) -> bool {
        let now = Revisions { structure: 0, ..revisions };
        match self.0.replace(now) {
            Some(old) if old == now => return false,
            // Templates and clips can change in each frame of a drag, and a full load would read the fonts again.
            Some(old) if old.settings == now.settings => {
                let Scene { templates, ui_clips, .. } = tree.header(path);
                for template in templates.into_iter().rev() {
                    ui.add_template(template);
                }
                for clip in ui_clips.into_iter().rev() {
                    ui.add_clip(clip);
                }
            }
            _ => {
                let header = tree.header(path);
                let assets = header.assets();
                ui.load(header);
                hudlight_script::load_widgets(ui, assets);
            }
        }
        true
    }
}

#[derive(Default)]
pub struct Library {
    /// A `Ui` with the header loaded and no entities, for expanding templates and reading images.
    pub ui: Ui,
    /// The header, with all that it imports.
    pub scene: Scene,
    loaded: LoadedHeader,
    listed: Option<u64>,
}

impl Document {
    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// Brings the library up to date. [`commit`](Self::commit) does this too, so call it only to expand templates in
    /// the middle of a step.
    pub(crate) fn refresh_library(&mut self) {
        self.library.loaded.follow(&mut self.library.ui, &self.tree, &self.path, self.revisions);
        if self.library.listed.replace(self.revisions.settings) != Some(self.revisions.settings) {
            let mut header = self.tree.header(&self.path);
            header.ui_clips.clear();
            self.library.scene = header.with_imports(&header.assets(), drop);
        }
    }

    /// Reads fonts, images and imports again, since they may have changed on disk.
    pub(crate) fn reread_assets(&mut self) {
        self.revisions.settings += 1;
        self.refresh_library();
    }

    /// The scene's own clips, without those of its imports.
    pub fn clips(&self) -> Vec<UIClip> {
        let clips = self.get(Id::SCENE, &["uiClips"]).and_then(|clips| Vec::deserialize(clips).ok());
        let mut clips: Vec<UIClip> = clips.unwrap_or_default();
        for track in clips.iter_mut().flat_map(|clip| &mut clip.tracks) {
            track.prop = self.resolved(track.prop);
        }
        clips
    }
}
