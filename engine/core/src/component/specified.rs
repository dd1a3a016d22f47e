//! Which of a component's fields someone gave a value.

/// The fields of a component that were set, by a file, a setter or a verb, even if to their defaults.
///
/// A template or a widget's default look supplies the fields that were not, so "0.5, which happens to be the default"
/// has to be told from "not set". A field that differs from its default counts as set without being recorded here.
#[derive(Clone, Copy, Default)]
pub struct Specified(u64);

/// It says where values came from, and is no part of a component's value.
impl PartialEq for Specified {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Components that are equal print alike.
impl std::fmt::Debug for Specified {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

impl Specified {
    /// Has the recorded fields serialised even at their defaults. No component has this many fields.
    const KEEPS_DEFAULTS: u64 = 1 << 63;

    /// Whether the field at this index is recorded.
    #[inline]
    pub fn contains(self, field: usize) -> bool {
        self.0 & 1 << field != 0
    }

    /// Records the field at this index.
    #[inline]
    pub fn insert(&mut self, field: usize) {
        self.0 |= 1 << field;
    }

    pub(crate) fn remove(&mut self, field: usize) {
        self.0 &= !(1 << field);
    }

    /// Has the recorded fields that pass `matters` written to a file, though they are at their defaults.
    pub(crate) fn keep_when_saving(&mut self, matters: impl Fn(usize) -> bool) {
        let kept = (0..63).filter(|field| self.contains(*field) && matters(*field));
        self.0 = kept.fold(Self::KEEPS_DEFAULTS, |bits, field| bits | 1 << field);
    }

    #[inline]
    pub(crate) fn is_saved(self, field: usize) -> bool {
        self.0 & Self::KEEPS_DEFAULTS != 0 && self.contains(field)
    }
}
