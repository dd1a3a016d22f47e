use hudlight_core::model::Orientation;
use hudlight_core::view::View;

/// What a [`ScreenInfo`] tells its listeners of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScreenEvent {
    /// Every update.
    Resize,
    /// An update, other than the first, that flips the orientation.
    OrientationChange,
}

/// Names a listener, to [remove](ScreenInfo::off) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription(u64);

type Listener = Box<dyn FnMut(&View) + Send>;

/// Is fed a screen's size, and tells listeners when that changes or turns.
///
/// ```
/// # use hudlight_engine::*;
/// let mut screen = ScreenInfo::default();
/// screen.on(ScreenEvent::OrientationChange, |view| println!("{:?}", view.orientation()));
/// screen.update(View::new(844.0, 390.0));
/// assert_eq!(screen.update(View::new(390.0, 844.0)), [ScreenEvent::Resize, ScreenEvent::OrientationChange]);
/// ```
#[derive(Default)]
pub struct ScreenInfo {
    view: Option<View>,
    listeners: Vec<(Subscription, ScreenEvent, Listener)>,
    subscriptions: u64,
}

impl std::fmt::Debug for ScreenInfo {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("ScreenInfo").field("view", &self.view).finish_non_exhaustive()
    }
}

impl ScreenInfo {
    /// The size and dpr that it was last fed. Before any, 0 by 0.
    pub fn view(&self) -> View {
        self.view.unwrap_or_default()
    }

    /// The orientation of the last view.
    pub fn orientation(&self) -> Orientation {
        self.view().orientation()
    }

    /// Calls `listener` with the new view on each such event.
    pub fn on(&mut self, event: ScreenEvent, listener: impl FnMut(&View) + Send + 'static) -> Subscription {
        self.subscriptions += 1;
        self.listeners.push((Subscription(self.subscriptions), event, Box::new(listener)));
        Subscription(self.subscriptions)
    }

    /// Removes a listener.
    pub fn off(&mut self, subscription: Subscription) {
        self.listeners.retain(|(own, ..)| *own != subscription);
    }

    /// Takes the screen as it is now, calls the listeners, and returns the events.
    pub fn update(&mut self, view: View) -> &'static [ScreenEvent] {
        let has_turned = self.view.replace(view).is_some_and(|old| old.orientation() != view.orientation());
        let events = &[ScreenEvent::Resize, ScreenEvent::OrientationChange][..1 + usize::from(has_turned)];
        for event in events {
            self.listeners.iter_mut().filter(|(_, own, _)| own == event).for_each(|(.., listener)| listener(&view));
        }
        events
    }
}
