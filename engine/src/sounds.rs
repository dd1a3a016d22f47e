//! The sounds that the UI asks for. The engine plays none itself.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use hudlight_core::component::AnyComponent;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::model::UISound;
use hudlight_core::spelling::did_you_mean;
use legion::Entity;
use rustc_hash::FxHashMap;
use serde_json::Value;
use smol_str::{SmolStr, format_smolstr};

use crate::assets::Bytes;
use crate::scene::SoundFile;
use crate::style::Styles;
use crate::tree::{Slot, Tree};

/// A sound to play once, now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// What the theme, the element or the script calls it.
    pub id: SmolStr,
    /// How loud it is, with the player's volumes applied. 1 is as loud as its file.
    pub volume: f32,
    /// The name of the volume that it is under, besides `master`.
    pub bus: SmolStr,
    /// The element that made it.
    pub entity: Option<Entity>,
    /// The contents of its file, if it is one of the scene's `uiSounds`.
    pub file: Option<Arc<Bytes>>,
}

#[derive(Default)]
pub(crate) struct Sounds {
    pub files: FxHashMap<SmolStr, (SoundFile, Arc<Bytes>)>,
    /// Whether any theme names a sound.
    pub is_themed: bool,
    waiting: VecDeque<Sound>,
    /// The last that an element made, and when.
    last: (SmolStr, Duration),
}

/// What choosing a sound goes by.
pub(crate) struct SoundContext<'a> {
    pub tree: &'a Tree,
    pub styles: &'a Styles,
    /// The player's, by the names of buses.
    pub volumes: &'a Value,
    pub clock: Duration,
}

/// The field of a `UISound` that an event goes by.
pub(crate) fn cue_of(event: &UiEvent) -> Option<&'static str> {
    Some(match event.kind {
        UiEventKind::Entered => "hover",
        UiEventKind::Focused if event.navigation.is_some() => "focus",
        UiEventKind::Pressed => "press",
        UiEventKind::Clicked => "click",
        UiEventKind::Changed => "change",
        UiEventKind::Submitted => "submit",
        UiEventKind::DragStarted => "drag",
        UiEventKind::Dropped => "drop",
        _ => return None,
    })
}

impl Sounds {
    pub fn play(&mut self, id: SmolStr, volume: f32, entity: Option<Entity>, volumes: &Value) {
        /// A game that has no sound never takes them.
        const MAX_WAITING: usize = 64;
        let (listed, file) = self.files.get(&id).map(|(listed, file)| (listed, Arc::clone(file))).unzip();
        let bus = listed.and_then(|listed| listed.bus.clone()).unwrap_or("effects".into());
        let setting = |bus: &str| volumes[bus].as_f64().unwrap_or(1.0).clamp(0.0, 1.0) as f32;
        let volume =
            volume * listed.and_then(|listed| listed.volume).unwrap_or(1.0) * setting("master") * setting(&bus);
        if volume > 0.0 {
            if self.waiting.len() == MAX_WAITING {
                self.waiting.pop_front();
            }
            self.waiting.push_back(Sound { id, volume: volume.min(4.0), bus, entity, file });
        }
    }

    /// Plays what the element names for `cue`, or else, if it `uses_theme`, what the theme does.
    pub fn cue(&mut self, slot: Slot, cue: &str, uses_theme: bool, cx: &SoundContext) {
        /// A dragged slider changes in every frame, and layout variants open together.
        const MIN_INTERVAL: Duration = Duration::from_millis(50);
        let own = cx.tree.get::<UISound>(slot).and_then(|sounds| sounds.field(cue).ok()).filter(|id| id != "");
        let themed =
            || (uses_theme && self.is_themed).then(|| cx.styles.variable(&format_smolstr!("--sound-{cue}")))?;
        let named = own.or_else(themed);
        let Some(id) = named.as_ref().and_then(Value::as_str).filter(|id| !matches!(*id, "" | "none")) else { return };
        let is_repeat =
            matches!(cue, "change" | "open" | "close") && self.last.0 == id && cx.clock < self.last.1 + MIN_INTERVAL;
        if !is_repeat {
            self.last = (id.into(), cx.clock);
            self.play(id.into(), 1.0, cx.tree.entity(slot), cx.volumes);
        }
    }

    /// Describes an id that none of the files has. A scene with no files leaves all its sounds to the game.
    pub fn unknown(&self, id: &str) -> Option<String> {
        let is_known = self.files.is_empty() || self.files.contains_key(id) || matches!(id, "" | "none");
        (!is_known)
            .then(|| format!("no sound has the id {id:?}{}", did_you_mean(id, self.files.keys().map(SmolStr::as_str))))
    }

    pub fn take(&mut self) -> Vec<Sound> {
        self.waiting.drain(..).collect()
    }
}
