//! What a scene's header gives its elements: fonts, images, templates and clips, its imports' too.

use std::path::Path;

use hudlight_engine::{Scene, UIClip, Ui};
use serde::Deserialize;

use super::{Document, Id, Revisions, Tree};

/// How much of a document's header a UI has.
#[derive(Default)]
pub struct Loaded(Option<Revisions>);

impl Loaded {
    /// Gives `ui` what has changed, and returns whether anything had. Its entities may be gone.
    pub fn catch_up(&mut self, ui: &mut Ui, document: &Document) -> bool {
        self.follow(ui, &document.tree, &document.path, document.revisions)
    }

    fn follow(&mut self, ui: &mut Ui, tree: &Tree, path: &Path, revisions: Revisions) -> bool {
        let now = Revisions { structure: 0, ..revisions };
        match self.0.replace(now) {
            Some(old) if old == now => return false,
            // These two can change in each frame of a drag, and reading the fonts again is slow.
            Some(old) if old.settings == now.settings => {
                let Scene { templates, ui_clips, .. } = tree.header(path);
                for template in templates.into_iter().rev() {
                    ui.add_template(template);
                }
                for clip in ui_clips.into_iter().rev() {
                    ui.add_clip(clip);
                }
            }
            _ => ui.load(tree.header(path)),
        }
        true
    }
}

#[derive(Default)]
pub struct Library {
    /// It has no entities.
    pub ui: Ui,
    /// The header, with all that it imports.
    pub scene: Scene,
    loaded: Loaded,
    listed: Option<u64>,
}

impl Document {
    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// [`commit`](Self::commit) does this. In the middle of a step, call it before reading what templates make.
    pub(crate) fn refresh_library(&mut self) {
        self.library.loaded.follow(&mut self.library.ui, &self.tree, &self.path, self.revisions);
        if self.library.listed.replace(self.revisions.settings) != Some(self.revisions.settings) {
            let mut header = self.tree.header(&self.path);
            header.ui_clips.clear();
            self.library.scene = header.with_imports(&header.assets(), drop);
        }
    }

    /// Has fonts, images and imports read again, since they may have changed on disk.
    pub(crate) fn reread_assets(&mut self) {
        self.revisions.settings += 1;
        self.refresh_library();
    }

    /// Its own.
    pub fn clips(&self) -> Vec<UIClip> {
        self.get(Id::SCENE, &["uiClips"]).and_then(|clips| Vec::deserialize(clips).ok()).unwrap_or_default()
    }
}
