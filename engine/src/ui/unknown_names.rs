//! Reports the names that verbs and handlers were given and that match nothing.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use hudlight_core::Severity;
use hudlight_core::model::Kind;
use hudlight_core::spelling::{did_you_mean, nearest_word};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use crate::document::Document;
use crate::problem::Problem;
use crate::tree::{Slot, Target, Tree};

/// What a call wanted of the name that it was given.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Needs {
    Entity,
    Element,
    Screen,
    Widget,
    List,
    /// The call is fine on nothing, as reading or destroying is. Only what looks like a typo is reported.
    Nothing,
    /// A handler, which may be for something that is spawned later. Only what looks like a typo is reported.
    Handler,
    /// An image's id, which may be that of a texture that is made later.
    Image,
}

struct Miss {
    name: SmolStr,
    needs: Needs,
    /// Whether something had the name, but was not what the call needs.
    is_wrong_kind: bool,
    place: Option<(PathBuf, [u32; 2])>,
}

#[derive(Default)]
struct Misses {
    seen: FxHashSet<(SmolStr, Needs)>,
    untold: Vec<Miss>,
    /// How many of `untold` have been offered a place.
    located: usize,
}

/// The names that matched nothing. They are behind a lock, since reads take `&self`. Only a miss takes it.
#[derive(Default)]
pub(super) struct UnknownNames(Mutex<Misses>);

impl UnknownNames {
    const MAX_REMEMBERED: usize = 10_000;
    /// Each miss is compared with all the scene's names. Past this many comparisons, the rest wait for the next report.
    pub const MAX_COMPARISONS: usize = 200_000;
    /// The same for a report that a frame makes, which must not be a hitch.
    pub const MAX_COMPARISONS_IN_FRAME: usize = 4000;
    /// The longest name that is remembered, in bytes. A longer one is cut, so that remembering it takes little memory.
    const MAX_NAME: usize = 128;

    fn get_mut(&mut self) -> &mut Misses {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, name: &str, needs: Needs, is_wrong_kind: bool) {
        let mut misses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Calls that are usually fine must leave room for those that never are.
        let is_harmless = matches!(needs, Needs::Nothing | Needs::Handler | Needs::Image);
        if misses.seen.len() >= Self::MAX_REMEMBERED * if is_harmless { 1 } else { 2 } {
            return;
        }
        let name = SmolStr::new(&name[..name.floor_char_boundary(Self::MAX_NAME)]);
        let kind = if is_wrong_kind || is_harmless { needs } else { Needs::Entity };
        if misses.seen.insert((name.clone(), kind)) {
            misses.untold.push(Miss { name, needs, is_wrong_kind, place: None });
        }
    }

    /// Records a call that found nothing to act on. An entity that has gone is no mistake in spelling, and is let be.
    #[cold]
    pub fn note_miss(&self, tree: &Tree, target: Target, needs: Needs) {
        let Target::Name(name) = target else { return };
        // Scripts pass this for an entity that has gone.
        if name.is_empty() {
            return;
        }
        let exists = tree.named(name).next().is_some();
        if !exists || !matches!(needs, Needs::Entity | Needs::Nothing | Needs::Handler) {
            self.add(name, needs, exists);
        }
    }

    /// Records an unknown image id that a verb was given. Painting reports it too, but a host may only lay the UI out.
    pub fn note_unknown_image(&self, id: &str) {
        self.add(id, Needs::Image, false);
    }

    /// Reports an unknown image in the words that painting uses, so that it is reported only once.
    fn report_unknown_image(document: &mut Document, id: &str) {
        let is_drawn = |slot: &Slot| {
            let is_shown = document.layout.is_shown(&document.tree, *slot);
            is_shown && document.tree.node(*slot).is_some_and(|node| node.kind != Kind::Text)
        };
        if let Some(slot) =
            document.tree.users_of_image(id).find(is_drawn).filter(|_| document.images.get(id).is_none())
        {
            document.problems.error(Some(document.tree.name(slot)), document.images.unknown(id));
        }
    }

    /// Gives the misses that have no place yet the one that `place` finds.
    #[inline]
    pub fn locate(&mut self, place: impl FnOnce() -> Option<(PathBuf, [u32; 2])>) {
        let Misses { untold, located, .. } = self.get_mut();
        if *located < untold.len() {
            let place = place();
            for miss in &mut untold[*located..] {
                miss.place.clone_from(&place);
            }
            *located = untold.len();
        }
    }

    #[inline]
    pub fn has_unlocated(&mut self) -> bool {
        let Misses { untold, located, .. } = self.get_mut();
        *located < untold.len()
    }

    /// Whether any miss has yet to be reported.
    #[inline]
    pub fn has_untold(&mut self) -> bool {
        !self.get_mut().untold.is_empty()
    }

    /// Adds the misses to the document's problems.
    pub fn report(&mut self, document: &mut Document, comparisons: usize) {
        let misses = self.get_mut();
        let count = misses.untold.len().min(1 + comparisons / (1 + document.tree.name_count()));
        misses.located = misses.untold.len() - count;
        for miss in misses.untold.drain(..count).collect::<Vec<_>>() {
            if miss.needs == Needs::Image {
                Self::report_unknown_image(document, &miss.name);
                continue;
            }
            let Some(message) = Self::describe_miss(document, &miss) else { continue };
            let (file, position) = miss.place.unzip();
            let file = file.or_else(|| document.problems.file.clone());
            document.problems.add(Problem { severity: Severity::Warning, file, position, element: None, message });
        }
    }

    /// The message for a miss, or `None` if it was no mistake.
    fn describe_miss(document: &Document, Miss { name, needs, is_wrong_kind, .. }: &Miss) -> Option<String> {
        if *is_wrong_kind {
            let is_screen = document.tree.named(name).any(|slot| document.tree.links()[slot].is_screen);
            let wanted = match needs {
                Needs::Screen => "a screen",
                Needs::Widget => "a widget with a value",
                Needs::List => "a list",
                _ if is_screen => "an element, but a screen, which the screen verbs show and hide",
                _ => "an element",
            };
            return Some(format!("{name:?} is not {wanted}, so the call did nothing"));
        }
        // The rows of a list, and other copies of a template, come and go.
        if document.templates.has_element(name) {
            return None;
        }
        let others = document.tree.names().filter(|other| other != name);
        if !matches!(needs, Needs::Nothing | Needs::Handler) {
            return Some(format!("nothing is named {name:?}, so the call did nothing{}", did_you_mean(name, others)));
        }
        if document.tree.named(name).next().is_some() {
            return None;
        }
        let is_unhandled = |other: &&str| {
            *needs != Needs::Handler || document.events.subscriptions.of_name(other) == Default::default()
        };
        // With no other sign of a mistake, only a very near name counts: "Stats" is no misspelling of "Start".
        let nearest = nearest_word(name, others.filter(|other| !is_of_series(name, other)).filter(is_unhandled), 8)?;
        let subject = if *needs == Needs::Handler { ", which has a handler" } else { "" };
        Some(format!("nothing is named {name:?}{subject}; did you mean {nearest:?}?"))
    }
}

/// Whether two names differ only in a number or a short tag, as "Enemy 1" and "Enemy 2" do, or "HP" and "MP". That is no typo.
fn is_of_series(name: &str, other: &str) -> bool {
    fn stem(name: &str) -> impl Iterator<Item = char> {
        let words = name.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2);
        words.flat_map(str::chars)
    }
    stem(name).eq(stem(other)) && !name.replace(' ', "").eq_ignore_ascii_case(&other.replace(' ', ""))
}
