//! A checksum inside a generated file, by which a later run can tell that nobody has edited it.

/// A format of file, which decides where the checksum goes and how it is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Stamp {
    /// A `tEXt` chunk after the header.
    Png,
    /// A comment on the first line.
    TypeScript,
    /// A `$comment` as the first key.
    JsonSchema,
}

impl Stamp {
    /// `contents`, with its checksum in it.
    pub fn apply(self, contents: &[u8]) -> Vec<u8> {
        let (before, after) = contents.split_at(self.offset().min(contents.len()));
        [before, &self.encode(self.checksum(contents)), after].concat()
    }

    /// Whether `contents` is as [`apply`](Self::apply) gave it.
    pub fn is_intact(self, contents: &[u8]) -> bool {
        let contents = self.normalized(contents);
        let (start, end) = (self.offset(), self.offset() + self.encode(0).len());
        contents.len() >= end && self.apply(&[&contents[..start], &contents[end..]].concat()) == *contents
    }

    pub fn checksum(self, contents: &[u8]) -> u32 {
        crc32fast::hash(&self.normalized(contents))
    }

    /// Git on Windows changes the line endings of text, which is no edit.
    fn normalized(self, contents: &[u8]) -> std::borrow::Cow<'_, [u8]> {
        match self {
            Self::Png => contents.into(),
            _ => contents.iter().copied().filter(|byte| *byte != b'\r').collect(),
        }
    }

    fn offset(self) -> usize {
        match self {
            // The signature, and the `IHDR` chunk.
            Self::Png => 8 + 25,
            Self::TypeScript => 0,
            Self::JsonSchema => "{".len(),
        }
    }

    fn encode(self, checksum: u32) -> Vec<u8> {
        let note = format!("Written by Hudlight, with checksum {checksum:08x}.");
        match self {
            Self::Png => {
                let chunk = format!("tEXtComment\0{note}").into_bytes();
                let length = (chunk.len() - "tEXt".len()) as u32;
                [&length.to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
            Self::TypeScript => format!("// {note}\n").into(),
            Self::JsonSchema => format!("\n  \"$comment\": \"{note}\",").into(),
        }
    }
}
