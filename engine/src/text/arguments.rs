//! Puts arguments into rich text and messages, so that none can affect the words around it or grow without limit.

use std::borrow::Cow;

use serde_json::Value;
use unicode_bidi::{Direction, get_base_direction};

use super::{escape_markup, may_run_right_to_left, parse_markup};

pub(crate) use hudlight_core::widget::MAX_TEXT;

/// The limit in bytes for all the texts that elements show in place of their own. Shaped, a text takes some 30 times
/// its bytes.
pub(crate) const MAX_TOTAL_TEXT: usize = 4 << 20;

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';
const POP_EMBEDDING: char = '\u{202c}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

/// A text would pass [`MAX_TEXT`] or [`MAX_TOTAL_TEXT`].
#[derive(Debug, thiserror::Error)]
#[error("filled in, it would pass the limit of 1 MB for a text, or of 4 MB for all elements' texts")]
pub(crate) struct TooLong;

/// A text that is being put together from an author's words and arguments.
pub(crate) struct Expansion {
    text: String,
    /// How many more bytes it may show.
    room: usize,
    is_markup: bool,
    is_in_tag: bool,
}

impl Expansion {
    pub fn new(room: usize, is_markup: bool) -> Self {
        Self { text: String::new(), room, is_markup, is_in_tag: false }
    }

    /// Counts `bytes` toward the limit.
    pub fn spend(&mut self, bytes: usize) -> Result<(), TooLong> {
        self.room = self.room.checked_sub(bytes).ok_or(TooLong)?;
        Ok(())
    }

    /// Adds the author's own words, which may have markup.
    pub fn push(&mut self, words: &str) -> Result<(), TooLong> {
        self.spend(words.len())?;
        if self.is_markup
            && let Some(bracket) = words.rfind(['<', '>'])
        {
            self.is_in_tag = words[bracket..].strip_prefix('<').is_some_and(|tag| tag.starts_with(char::is_alphabetic));
        }
        self.text += words;
        Ok(())
    }

    /// Whether the next argument is the value of a tag, as in `<size={size}>`.
    pub fn is_in_tag(&self) -> bool {
        self.is_in_tag
    }

    /// Adds an argument as text. Unless it `is_alone` in the whole text, its direction is isolated as by HTML's `<bdi>`.
    pub fn push_argument(&mut self, argument: &str, is_alone: bool) -> Result<(), TooLong> {
        self.spend(argument.len())?;
        let needs_escapes = self.is_markup && argument.contains(['<', '>', '"', '&']);
        let argument = if needs_escapes { Cow::Owned(escape_markup(argument)) } else { Cow::Borrowed(argument) };
        // A newline ends every isolate, so each line gets its own.
        for line in argument.split_inclusive('\n') {
            let content = line.strip_suffix('\n').map(|content| content.strip_suffix('\r').unwrap_or(content));
            if !is_alone {
                self.push_control(FIRST_STRONG_ISOLATE)?;
            }
            self.push_balanced(content.unwrap_or(line))?;
            if !is_alone {
                self.push_control(POP_ISOLATE)?;
            }
            if content.is_some() {
                self.break_line()?;
            }
        }
        Ok(())
    }

    /// Starts a line for an argument's newline. A sentence that runs right to left goes on doing so.
    fn break_line(&mut self) -> Result<(), TooLong> {
        let line = self.text.rsplit('\n').next().unwrap_or_default();
        let is_right_to_left = may_run_right_to_left(line) && {
            let shown = if self.is_markup {
                Cow::Owned(parse_markup(line, &|value| Ok(value.clone()), drop).0)
            } else {
                Cow::Borrowed(line)
            };
            get_base_direction(&*shown) == Direction::Rtl
        };
        self.text.push('\n');
        if is_right_to_left { self.push_control(RIGHT_TO_LEFT_MARK) } else { Ok(()) }
    }

    /// Adds a line, closing the isolates, embeddings and overrides that it leaves open, and dropping what would close
    /// one that it did not open.
    fn push_balanced(&mut self, line: &str) -> Result<(), TooLong> {
        let mut closers = Vec::new();
        let mut open_isolates = 0_usize;
        for mut letter in line.chars() {
            match letter {
                '\u{2066}'..='\u{2068}' => {
                    closers.push(POP_ISOLATE);
                    open_isolates += 1;
                }
                '\u{202a}' | '\u{202b}' | '\u{202d}' | '\u{202e}' => closers.push(POP_EMBEDDING),
                POP_ISOLATE if open_isolates == 0 => continue,
                POP_ISOLATE => {
                    while closers.pop() == Some(POP_EMBEDDING) {}
                    open_isolates -= 1;
                }
                POP_EMBEDDING if closers.last() != Some(&POP_EMBEDDING) => continue,
                POP_EMBEDDING => _ = closers.pop(),
                // These start no new line, but to the bidirectional algorithm they end a paragraph.
                '\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2029}' => letter = ' ',
                _ => {}
            }
            self.text.push(letter);
        }
        closers.into_iter().rev().try_for_each(|closer| self.push_control(closer))
    }

    fn push_control(&mut self, control: char) -> Result<(), TooLong> {
        self.spend(control.len_utf8())?;
        self.text.push(control);
        Ok(())
    }

    /// The length of the text so far, in bytes.
    pub fn position(&self) -> usize {
        self.text.len()
    }

    /// Takes back what has been added since `position`. It still counts toward the limit.
    pub fn take_from(&mut self, position: usize) -> String {
        self.text.split_off(position)
    }

    /// Markup keeps its isolates until it is parsed, since they stop an argument after a `<` from naming a tag.
    pub fn finish(mut self) -> String {
        if !self.is_markup && !may_run_right_to_left(&self.text) {
            self.text.retain(|letter| !is_isolate(letter));
        }
        self.text
    }
}

/// Whether it opens or closes an isolate. Those are left out where all of a text runs left to right.
pub(super) fn is_isolate(letter: char) -> bool {
    ('\u{2066}'..=POP_ISOLATE).contains(&letter)
}

/// An argument as text, in no language's way.
pub(crate) fn plain(value: &Value) -> Cow<'_, str> {
    match (value, value.as_f64().filter(|_| value.is_f64())) {
        (Value::String(text), _) => text.into(),
        (_, Some(number)) => float_text(number).into(),
        _ => value.to_string().into(),
    }
}

/// Arguments are kept as `f64`, where the `f32` 0.1 of a slider or a game is 0.10000000149011612.
fn float_text(number: f64) -> String {
    /// An `f64` that merely fits in an `f32`, such as 1234567.125, is seldom this much longer to write.
    const MIN_NOISE_DIGITS: usize = 5;
    let (text, narrow) = (number.to_string(), number as f32);
    if f64::from(narrow) == number && number.fract() != 0.0 {
        let short = narrow.to_string();
        if short.len() + MIN_NOISE_DIGITS <= text.len() {
            return short;
        }
    }
    text
}
