//! Applies the screen rules to the tree.

use glam::Vec2;
use hudlight_core::component::Change;
use hudlight_core::view::View;
use rustc_hash::FxHashMap;

use super::screen_rules::Limits;
use super::surfaces::Surfaces;
use super::{Scaling, choose_variant, ui_scale};
use crate::tree::{Slot, Tree};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ScreenState {
    pub showing: bool,
    pub scale: f64,
    /// What it is drawn on, if not the view.
    pub surface: Option<Slot>,
}

/// How much of a screen is to be laid out again.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    #[default]
    None,
    /// The view has another size. The boxes that are placed in it pass that on as far as it matters.
    Outermost,
    /// Every length is different.
    All,
}

#[derive(Default)]
pub(crate) struct Screens {
    states: FxHashMap<Slot, ScreenState>,
    /// The state of what is on no screen.
    loose: ScreenState,
    /// What hidden screens have missed.
    missed: FxHashMap<Slot, Staleness>,
    /// Every screen, in scene order.
    pub ordered: Vec<Slot>,
    /// Rises whenever a screen shows or hides.
    pub switches: u64,
    pub surfaces: Surfaces,
    view: View,
}

impl Screens {
    /// The state of an element's nearest screen.
    #[inline]
    pub fn state(&self, screen: Option<Slot>) -> ScreenState {
        screen.map_or(self.loose, |screen| self.states.get(&screen).copied().unwrap_or_default())
    }

    /// Decides every screen again, and marks the elements of those that look different for it.
    pub fn resolve(&mut self, tree: &mut Tree, view: View, scaling: Scaling) {
        let old = std::mem::replace(&mut self.view, view);
        let view_changed = match (old.dpr, old.safe_area) == (view.dpr, view.safe_area) {
            true if old == view => Staleness::None,
            true => Staleness::Outermost,
            false => Staleness::All,
        };
        self.missed.retain(|slot, _| tree.screens().contains_key(slot));
        self.states.retain(|slot, _| tree.screens().contains_key(slot));
        self.ordered.clear();
        tree.mark_access_dirty(Slot::ROOT, Change::LAYOUT);
        tree.invalidate_input_scope();
        self.ordered.extend(tree.screens().keys());
        self.ordered.sort_by_cached_key(|&slot| tree.links().scene_order(slot));

        let resized = self.surfaces.resolve(tree);

        let loose = ScreenState { showing: true, scale: ui_scale(None, view.size, scaling), surface: None };
        self.set(tree, Slot::ROOT, loose, view_changed);
        let mut modals = Vec::new();
        for (index, fits) in self.fitting(tree).into_iter().enumerate() {
            let slot = self.ordered[index];
            let (screen, surface) = (&tree.screens()[&slot], tree.surface_of(slot));
            let showing = fits
                && ((screen.enabled && screen.visible) || tree.is_leaving(slot))
                && (!screen.follow_parent || self.shows_above(tree, slot))
                && surface.is_none_or(|surface| {
                    if surface == slot { !tree.is_hidden_in_world(slot) } else { self.state(Some(surface)).showing }
                });
            let scaling = if surface.is_some() { Scaling::default() } else { scaling };
            let scale = ui_scale(Some(screen), self.view_of(surface).size, scaling);
            modals.extend((showing && screen.modal && surface.is_none()).then_some(slot));
            tree.mark_access_dirty(slot, Change::ORDER);
            let of_surface = |surface| if resized.contains(&surface) { Staleness::All } else { Staleness::None };
            self.set(tree, slot, ScreenState { showing, scale, surface }, surface.map_or(view_changed, of_surface));
        }
        tree.stack_modals(modals);
    }

    /// The view of a surface, or with `None` the view itself.
    #[inline]
    pub fn view_of(&self, surface: Option<Slot>) -> &View {
        surface.and_then(|surface| self.surfaces.get(surface)).map_or(&self.view, |surface| &surface.view)
    }

    /// For each screen, whether it has the limits of the variant chosen for its name. Copies have, and show together.
    fn fitting(&self, tree: &Tree) -> Vec<bool> {
        let mut namesakes = FxHashMap::<_, Vec<_>>::default();
        for (index, &slot) in self.ordered.iter().enumerate() {
            let name = tree.name(slot).as_str();
            let key = (name, name.is_empty().then_some(slot), tree.surface_of(slot));
            namesakes.entry(key).or_default().push((index, &tree.screens()[&slot]));
        }
        let mut fits = vec![self.view.size == Vec2::ZERO; self.ordered.len()];
        for ((.., surface), variants) in &namesakes {
            let size = self.view_of(*surface).size;
            if let Some(chosen) = choose_variant(variants.iter().map(|(_, screen)| *screen), size) {
                for (index, screen) in variants {
                    fits[*index] |= Limits::of(screen) == Limits::of(variants[chosen].1);
                }
            }
        }
        fits
    }

    fn shows_above(&self, tree: &Tree, screen: Slot) -> bool {
        let parent = tree.links()[screen].parent;
        self.state(tree.links()[parent].screen).showing
            && tree.links().ancestry(parent).all(|above| tree.node(above).is_none_or(|node| node.visible))
    }

    fn set(&mut self, tree: &mut Tree, screen: Slot, new: ScreenState, mut staleness: Staleness) {
        let state = if screen == Slot::ROOT { &mut self.loose } else { self.states.entry(screen).or_default() };
        let old = std::mem::replace(state, new);
        if old.showing != new.showing {
            self.switches += 1;
            tree.invalidate_figures();
            tree.mark_outermost(screen, Change::VISIBILITY);
        }
        if (old.scale, old.surface) != (new.scale, new.surface) {
            staleness = Staleness::All;
        }
        match staleness.max(self.missed.remove(&screen).unwrap_or_default()) {
            Staleness::None => {}
            missed if !new.showing => _ = self.missed.insert(screen, missed),
            Staleness::Outermost => tree.mark_outermost(screen, Change::LAYOUT),
            Staleness::All => {
                let mut next = Some(screen);
                while let Some(slot) = next {
                    let is_ours = slot == screen || !tree.links()[slot].is_screen;
                    if is_ours && tree.links()[slot].is_node {
                        tree.mark_layout_dirty(slot, Change::LAYOUT);
                    }
                    next = tree.links().successor(slot, screen, is_ours);
                }
            }
        }
    }
}
