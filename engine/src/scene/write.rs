use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};

use hudlight_core::Element;
use serde::Serialize;
use serde_json::Value;

use super::{Scene, SceneError, rewrite};

impl Scene {
    /// The scene as the text of a file. Fields at their defaults are left out. Comments that it was read with stay.
    pub fn to_json(&self) -> Result<String, SceneError> {
        let mut bytes = Vec::new();
        let written = self.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Layout::default()));
        written.map_err(|error| {
            SceneError::Unwritable(format!("{}{error}", first_unwritable_element(&self.entities).unwrap_or_default()))
        })?;
        let text = String::from_utf8_lossy(&bytes) + "\n";

        // What cannot be read back must not replace a good file.
        let unreadable = |error: &dyn std::fmt::Display| SceneError::Unwritable(error.to_string());
        Self::from_json(&text).map_err(|error| unreadable(&error))?;
        let commented = self.source.0.as_ref().filter(|source| source.contains("//") || source.contains("/*"));
        let Some(original) = commented else { return Ok(text.into_owned()) };
        let value: Value =
            jsonc_parser::parse_to_serde_value(&text, &crate::jsonc::DIALECT).map_err(|error| unreadable(&error))?;
        rewrite(original, &value)
    }

    /// Writes a scene file, whole or not at all. Each `src` is written as it is, so save beside the assets.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        let path = path.as_ref();
        replace_file(path, self.to_json()?.as_bytes()).map_err(|cause| SceneError::Io { path: path.into(), cause })
    }
}

fn first_unwritable_element(elements: &[Element]) -> Option<String> {
    elements.iter().find_map(|element| match serde_json::to_writer(io::sink(), &element.components) {
        Ok(()) => first_unwritable_element(&element.children),
        Err(_) => Some(format!("element {:?}: ", element.name)),
    })
}

/// Writes a file whole or not at all, keeping the permissions of one that is there. It writes through a symbolic link,
/// and refuses a folder, a device or a pipe.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = link_target(path)?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    // Before writing, so that a private file's contents are never readable by others.
    if let Some(old) = &old {
        file.as_file().set_permissions(old.permissions())?;
    }
    // Not through the wrapper, whose errors name the temporary file.
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    // Windows replaces no file that is read-only, and there `persist` makes the new one writable.
    let read_only = old.map(|old| old.permissions()).filter(|old| cfg!(windows) && old.readonly());
    if let Some(mut writable) = read_only.clone() {
        #[expect(clippy::permissions_set_readonly_false, reason = "this is only reached on Windows")]
        writable.set_readonly(false);
        std::fs::set_permissions(&path, writable)?;
    }
    let replaced = file.persist(&path);
    read_only.map_or(Ok(()), |read_only| std::fs::set_permissions(&path, read_only))?;
    Ok(replaced.map(drop)?)
}

/// Where the symbolic links at `path` lead. Unlike with `canonicalize`, no file need be there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links lead in a circle"))
}

/// Each list's objects on lines of their own, and the rest inline: one line to an element, so that diffs are short.
#[derive(Default)]
struct Layout {
    /// For each open container, whether it is broken over lines.
    broken: Vec<bool>,
    /// Whether an array's item comes next, and if it is the first. Its type decides the spacing.
    pending_item: Option<bool>,
}

impl Layout {
    fn new_line<W: ?Sized + Write>(&self, writer: &mut W) -> io::Result<()> {
        write!(writer, "\n{}", "  ".repeat(self.broken.iter().filter(|broken| **broken).count()))
    }

    fn close<W: ?Sized + Write>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.broken.pop() == Some(true) {
            self.new_line(writer)?;
        }
        writer.write_all(bracket)
    }
}

impl serde_json::ser::Formatter for Layout {
    fn write_f32<W: ?Sized + Write>(&mut self, writer: &mut W, value: f32) -> io::Result<()> {
        write!(writer, "{value}")
    }

    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.broken.push(false);
        writer.write_all(b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.pending_item = Some(first);
        writer.write_all(match self.broken.last() {
            _ if first => b"",
            Some(true) => b",",
            _ => b", ",
        })
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.pending_item = None;
        Ok(())
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close(writer, b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        if let (Some(first), Some(broken)) = (self.pending_item.take(), self.broken.last_mut()) {
            *broken |= first;
            if *broken {
                self.new_line(writer)?;
            }
        }
        self.broken.push(self.broken.is_empty());
        writer.write_all(b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        writer.write_all(if first { b"" } else { b"," })?;
        match self.broken.last() {
            Some(true) => self.new_line(writer),
            _ => writer.write_all(if first { b"" } else { b" " }),
        }
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close(writer, b"}")
    }
}
