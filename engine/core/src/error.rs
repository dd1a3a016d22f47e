//! How calls fail.

/// How many entities may stand one above another. It bounds every recursion over the hierarchy.
pub const MAX_DEPTH: u16 = 128;

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Probably not what the author meant.
    Warning,
    /// Something is not drawn as written.
    Error,
}

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum UiError {
    /// A name or entity matched nothing.
    #[error("there is no entity {0}")]
    NotFound(String),
    /// The hierarchy would have a cycle, or be too deep.
    #[error("{0:?} cannot go there: it would be under itself, or more than {MAX_DEPTH} entities deep")]
    Nesting(String),
    /// A list's row, or another element that a widget made, was to be moved.
    #[error("{0:?} cannot be moved, since a widget or a repeat made it; for a row, change the data")]
    Made(String),
    /// A component or field was unknown, or the value did not suit it.
    #[error("{0}")]
    Field(String),
    /// A template was unknown, or could not be copied as asked.
    #[error("{0}")]
    Template(String),
    /// A Fluent file or a language tag was not usable.
    #[error("{0}")]
    Translation(String),
    /// A theme or one of its variables was unknown.
    #[error("{0}")]
    Theme(String),
    /// A path in the data led nowhere, or a value had no form in JSON.
    #[error("{0}")]
    Data(String),
    /// A key's or a control's name was unknown.
    #[error("{0}")]
    Key(String),
    /// An image's file was not usable.
    #[error("{0}")]
    Image(String),
    /// A font's bytes were not usable.
    #[error("the font {src} cannot be used: {cause}")]
    Font {
        /// The face's `src`.
        src: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A texture's size was not usable.
    #[error("the texture {id:?} is {} × {}; each side must be 1 to 16384, with 4 bytes for each pixel", size[0], size[1])]
    Texture {
        /// The texture's id.
        id: String,
        /// The size given.
        size: [u32; 2],
    },
}
